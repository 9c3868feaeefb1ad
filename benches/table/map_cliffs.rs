//! Inputs to shorelines, terrain and the budget that could cost far more than their size suggests.
#![expect(unsafe_code, reason = "it calls the C ABI")]

use std::ptr::null_mut;

use hitpair::ffi::*;

use crate::{
    budget,
    common::{
        abi::{api, call, column, repeat},
        shores::{PluginSdf, SHORES, Shore},
    },
    ms,
    race::alternate,
    rows, terrain,
};

api! {
    hitpair_sdf_add_obstacles(u64, *const HitpairBodies, *mut u64);
    hitpair_sdf_update_obstacles(u64, *const u64, *const HitpairBodies);
    hitpair_sdf_info(u64, *mut HitpairSdfInfo);
    hitpair_sdf_pack_changes(u64, u32, f32, u64, *mut u8, u32, *mut HitpairTexelArea, u32, *mut u32);
    hitpair_sdf_cast(u64, *const HitpairQueries, *mut HitpairHit, u32, *mut u32);
    hitpair_terrain_contacts(u64, *const HitpairQueries, *mut HitpairHit, u32, *mut u32);
    hitpair_terrain_destroy(u64);
}

/// The time of the case, and that of the comparison.
type Cliff = fn() -> [f64; 2];

const CLIFFS: [(&str, Cliff); 6] = [
    ("packing the changes as ten of 1,000 buoys move, or the whole field", buoys),
    ("a cast along a quay from where one stopped, or one unit out", quay),
    ("the contact of a box 200 cells wide on flat ground, or on hills", || boxes([400.0, 5.0, 400.0], 1, [0.0, 1.0])),
    ("the contacts of 1,000 crates on hills, or on flat ground", || boxes([0.5; 3], 1000, [1.0, 0.0])),
    ("200 boats in a field with no water, or afloat", stranded),
    ("adding 1M props to a budget, or 100,000", budget::adding),
];

pub fn print() {
    for (name, measure) in rows("maps", "The first, ms | The second, ms | Ratio", &CLIFFS) {
        let [case, usual] = measure();
        println!("| {name} | {} | {} | {:.3} |", ms(case), ms(usual), case / usual);
    }
}

fn bodies(positions: &[[f32; 3]]) -> HitpairBodies {
    let (struct_size, count) = (size_of::<HitpairBodies>() as u32, positions.len() as u32);
    HitpairBodies { struct_size, count, positions: column(positions), radii: repeat(&2f32), ..Default::default() }
}

fn queries(shapes: &HitpairBodies) -> HitpairQueries {
    HitpairQueries { struct_size: size_of::<HitpairQueries>() as u32, shapes, ..Default::default() }
}

fn buoys() -> [f64; 2] {
    let shore = SHORES[0].1(1024);
    let (sdf, mut places, mut ids) = (PluginSdf::new(&shore, 1), shore.scatter(1000), [0; 1000]);
    call!(hitpair_sdf_add_obstacles(sdf.0, &bodies(&places), ids.as_mut_ptr()));
    let [mut changed, mut whole] = [(); 2].map(|()| vec![[0u8; 4]; 1024 * 1024]);
    sdf.pack(&mut changed);
    let mut frame = || {
        let mut info = HitpairSdfInfo { struct_size: size_of::<HitpairSdfInfo>() as u32, ..Default::default() };
        call!(hitpair_sdf_info(sdf.0, &mut info));
        places[..10].iter_mut().for_each(|place| place[0] += 0.1);
        call!(hitpair_sdf_update_obstacles(sdf.0, ids.as_ptr(), &bodies(&places[..10])));
        let (texels, count) = (changed.as_mut_ptr().cast(), changed.len() as u32);
        call!(hitpair_sdf_pack_changes(sdf.0, 1, 128.0, info.revision, texels, count, null_mut(), 0, &mut 0));
    };
    let times = alternate([&mut frame, &mut || sdf.pack(&mut whole)]).map(|times| times.mean);
    sdf.pack(&mut whole);
    assert!(changed == whole, "the bytes differ");
    times
}

fn quay() -> [f64; 2] {
    let sdf = PluginSdf::new(&Shore::new(1024, |x, _| x as f32 - 500.3), 1);
    let cast = |x: f32, way: [f32; 3]| {
        let (from, mut hit, mut total) = ([[x, 0.0, 10.0]], HitpairHit::default(), 0);
        let shapes = bodies(&from);
        let queries = HitpairQueries { directions: repeat(&way), max_distances: repeat(&1000f32), ..queries(&shapes) };
        call!(hitpair_sdf_cast(sdf.0, &queries, &mut hit, 1, &mut total));
        (total == 1).then_some(hit.distance)
    };
    let stop = 400.0 + cast(400.0, [1.0, 0.0, 0.0]).expect("the quay is in the way");
    let along = |x| assert_eq!(cast(x, [0.0, 0.0, 1.0]), None);
    alternate([&mut || along(stop), &mut || along(stop - 1.0)]).map(|times| times.mean)
}

/// Boxes that are 5 cm deep at their centres, on hills that are scaled by each factor.
fn boxes(half_extents: [f32; 3], count: usize, reliefs: [f32; 2]) -> [f64; 2] {
    let hills = terrain::hills().expect("they are generated");
    let [first, second] = reliefs.map(|relief| {
        let heights: Vec<_> = hills.iter().map(|height| height * relief).collect();
        let place = |index: usize| {
            let [x, z] = [256 + index % 32, 256 + index / 32];
            let [along, across] = [x, z].map(|at| at as f32 * 2000.0 / 512.0 - 999.7);
            [along, heights[z * 513 + x] + half_extents[1] - 0.05, across]
        };
        (terrain::plugin(&heights, 1), (0..count).map(place).collect::<Vec<_>>())
    });
    let ask = |(terrain, places): &(u64, Vec<[f32; 3]>)| {
        let shapes =
            HitpairBodies { shapes: repeat(&HITPAIR_SHAPE_BOX), half_extents: repeat(&half_extents), ..bodies(places) };
        call!(hitpair_terrain_contacts(*terrain, &queries(&shapes), null_mut(), 0, &mut 0));
    };
    let times = alternate([&mut || ask(&first), &mut || ask(&second)]).map(|times| times.mean);
    [first, second].iter().for_each(|(terrain, _)| call!(hitpair_terrain_destroy(*terrain)));
    times
}

fn stranded() -> [f64; 2] {
    let [mut dry, mut afloat] = [Shore::new(1024, |_, _| 1.0), SHORES[0].1(1024)].map(|shore| {
        let (sdf, places) = (PluginSdf::new(&shore, 1), shore.scatter(200));
        let mut boats: Vec<_> =
            places.into_iter().map(|position| HitpairBoat { position, ..Default::default() }).collect();
        move || sdf.steer(&mut boats, &[[0.5, 0.0, 0.0]; 200])
    });
    alternate([&mut dry, &mut afloat]).map(|times| times.mean)
}
