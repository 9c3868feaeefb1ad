//! A probe, against any scene and against a host that answers anything.

use hitpair::ffi::*;

use crate::{
    bodies::{Batch, assert_direction},
    call,
    calls::{Handle, results},
    input::Input,
    sized, succeeds, terrain,
};

/// No update needs nearly so many.
const ROUNDS: usize = 200;

fn options(input: &mut Input) -> HitpairProbeOptions {
    let flags = input.number(2);
    let mut size = || if input.below(12) == 0 { input.size() } else { 0.0 };
    sized!(HitpairProbeOptions {
        flags,
        radius: size(),
        height: size(),
        crouch_height: size(),
        min_height: size(),
        step_height: size(),
        vault_height: size(),
        climb_height: size(),
        vault_depth: size(),
        max_drop: size(),
        max_slope: size() * 20.0,
        near_range: size(),
        middle_range: size(),
        far_range: size()
    })
}

pub fn run(input: &mut Input) {
    let world = Handle::new(|out| call!(hitpair_world_create(std::ptr::null(), out)), hitpair_world_destroy)
        .expect("there is memory");
    let (terrain, mut ids) = (terrain::terrain(), [0; 60]);
    call!(hitpair_world_add(world.0, &Batch::new(input, ids.len(), 0).raw, ids.as_mut_ptr()));
    terrain::set_tile(input, terrain.0);
    while input.has_more() {
        let options = options(input);
        let Some(probe) = Handle::new(|out| call!(hitpair_probe_create(&options, out)), hitpair_probe_destroy) else {
            continue;
        };
        for _ in 0..input.count() {
            let (feet, direction, mask, owner) =
                (input.point(), input.point(), input.number(8), input.number(3).into());
            if input.any() {
                call!(hitpair_probe_run(probe.0, feet.as_ptr(), direction.as_ptr(), world.0, terrain.0, mask, owner));
            } else if succeeds!(hitpair_probe_begin(probe.0, feet.as_ptr(), direction.as_ptr())) {
                answer(input, probe.0);
            }
            let trace: Vec<HitpairProbeCast> =
                results(|out, room, total| call!(hitpair_probe_trace(probe.0, out, std::ptr::null_mut(), room, total)));
            trace.into_iter().for_each(|cast| assert_direction(cast.direction));
            let mut result = sized!(HitpairTraversal { verdict: 0 });
            if succeeds!(hitpair_probe_result(probe.0, &raw mut result)) {
                let numbers = [result.ledge, result.landing, [result.distance, result.height, result.depth]];
                assert!(!numbers.as_flattened().iter().any(|number| number.is_nan()), "{result:?}");
                assert_direction(result.wall_normal);
            }
        }
    }
}

fn answer(input: &mut Input, probe: u64) {
    for _ in 0..ROUNDS {
        let casts = results(|out, capacity, total| call!(hitpair_probe_casts(probe, out, capacity, total)));
        let hit = |cast: &HitpairProbeCast| {
            assert_direction(cast.direction);
            let distance = cast.max_distance * input.size() / 4.0;
            let point = [0, 1, 2].map(|axis| cast.origin[axis] + cast.direction[axis] * distance);
            let normal = if input.any() { [0.0, 1.0, 0.0] } else { input.point() };
            HitpairProbeHit {
                found: input.number(2),
                distance,
                point: if input.is_odd() { input.point() } else { point },
                normal,
            }
        };
        let hits: Vec<_> = casts.iter().map(hit).collect();
        if casts.is_empty() || !succeeds!(hitpair_probe_answer(probe, hits.as_ptr(), hits.len() as u32)) {
            return;
        }
        if input.is_odd() {
            call!(hitpair_probe_shift_origin(probe, input.float(), input.float(), input.float()));
        }
    }
    panic!("the probe still wants casts after {ROUNDS} rounds");
}
