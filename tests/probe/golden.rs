//! One hash of a probe's results and a walker's dodges. It must hold on every CPU.

use std::fmt::Write;

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{BushMap, Column, Dodge, ProbeOptions, Shape, Walkers};

use crate::{
    hash::Hash,
    stage::{Stage, probes},
};

const GOLDEN: u64 = 0x72f8_b619_7fd5_0330;

#[test]
fn the_golden_hash_holds() {
    let (mut rng, mut stage, mut hash) = (Rng::with_seed(9), Stage::flat(), Hash::default());
    let mut point = |size: f32| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * Vec3::new(size, 1.0, size);
    for shape in [Shape::BOX, Shape::CAPSULE, Shape::SPHERE].repeat(30) {
        stage.add(shape, point(30.0), point(3.0).abs(), Quat::from_vec4(point(1.0).extend(1.0)).normalize());
    }
    let (mut map, bushes) = (BushMap::default(), (0..400).map(|_| point(30.0).into()).collect::<Vec<_>>());
    map.set_tile(0, &bushes, Column::repeat(&0.3)).unwrap();
    let ([mut probe, _], mut dodges) = (probes(ProbeOptions::default()), [Dodge::default()]);
    for _ in 0..2000 {
        let (feet, velocity) = (point(30.0).with_y(0.0), point(8.0));
        map.dodge(&mut dodges, &Walkers::new(&[feet.into()], &[velocity.into()], &[0.3]), 0.15).unwrap();
        write!(hash, "{:?} {dodges:?}", stage.run(&mut probe, feet, velocity)).unwrap();
    }
    assert!(hash.0 == GOLDEN, "{:#x}", hash.0);
}
