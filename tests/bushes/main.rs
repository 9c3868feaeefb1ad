//! The bush map.

mod map;
mod sides;

use glam::Vec3;
use hitpair::{BushMap, Dodge, Walkers};

const RADIUS: f32 = 0.25;
const FRAME: f32 = 1.0 / 60.0;

/// Each bush is an x, a z and a radius.
fn map_of(bushes: &[[f32; 3]]) -> BushMap {
    let (positions, radii): (Vec<_>, Vec<_>) = bushes.iter().map(|&[x, z, radius]| ([x, 0.0, z], radius)).unzip();
    let mut map = BushMap::default();
    map.set_tile(0, &positions, &radii).unwrap();
    map
}

/// One walker's dodge, a frame after `dodge`.
fn next(map: &BushMap, dodge: Dodge, position: Vec3, velocity: Vec3) -> Dodge {
    let mut dodges = [dodge];
    map.dodge(&mut dodges, &Walkers::new(&[position.into()], &[velocity.into()], &[RADIUS]), FRAME).unwrap();
    dodges[0]
}

/// What a walker at the origin is told when it sets off towards +z at 4 m/s.
fn first(map: &BushMap) -> Dodge {
    next(map, Dodge::default(), Vec3::ZERO, Vec3::Z * 4.0)
}
