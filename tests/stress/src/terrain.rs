//! A terrain, and a window over it.

use hitpair::ffi::*;

use crate::{
    bodies::{ask, assert_direction},
    call,
    calls::Handle,
    grids::grid,
    input::Input,
    sized,
};

pub fn terrain() -> Handle {
    Handle::new(|out| call!(hitpair_terrain_create(out)), hitpair_terrain_destroy).expect("there is memory")
}

pub fn set_tile(input: &mut Input, terrain: u64) {
    let (key, (grid, _)) = (input.number(4).into(), grid(input, false));
    call!(hitpair_terrain_set_tile(terrain, key, &grid));
    if input.any() {
        let (width, height) = (grid.width - 1 + u32::from(input.is_odd()), grid.height - 1);
        let surface: Vec<_> = (0..width * height).map(|_| input.below(4) as u8).collect();
        call!(hitpair_terrain_set_holes(terrain, key, input.keep(&surface), width, height));
    }
}

pub fn run(input: &mut Input) {
    let options = sized!(HitpairWindowOptions {
        threads: input.number(3),
        size: 15 + input.below(70) as u32,
        spacing: input.size() * input.pick(&[0.0, 1.0]),
        max_distance: input.size()
    });
    let window = Handle::new(|out| call!(hitpair_sdf_create_window(&options, out)), hitpair_sdf_destroy);
    let (terrain, window_id, mut obstacles) = (terrain(), window.as_ref().map_or(0, |it| it.0), Vec::new());
    while input.has_more() {
        match input.below(10) {
            0 => set_tile(input, terrain.0),
            1 => _ = call!(hitpair_terrain_remove_tile(terrain.0, input.number(12).into())),
            2 => _ = call!(hitpair_terrain_shift_origin(terrain.0, input.float(), input.float(), input.float())),
            3 => sample(input, terrain.0),
            4 | 5 => drop(ask(input, |queries, hits, room, total| {
                call!(hitpair_terrain_cast(terrain.0, queries, hits, room, total))
            })),
            6 => drop(ask(input, |queries, hits, room, total| {
                call!(hitpair_terrain_contacts(terrain.0, queries, hits, room, total))
            })),
            7 => {
                _ = call!(hitpair_sdf_follow(
                    window_id,
                    terrain.0,
                    input.float(),
                    input.float(),
                    input.float(),
                    input.number(2)
                ))
            }
            _ if window.is_some() => crate::sdf::use_once(input, window_id, &mut obstacles),
            _ => {}
        }
    }
}

fn sample(input: &mut Input, terrain: u64) {
    let count = input.count();
    let (mut heights, mut normals, positions) =
        (vec![0.0; count], vec![[0.0; 3]; count], input.column(count, 0, Input::point).0);
    call!(hitpair_terrain_sample(terrain, &positions, count as u32, heights.as_mut_ptr(), normals.as_mut_ptr().cast()));
    assert!(heights.iter().all(|&height| height < f32::INFINITY), "{heights:?}");
    normals.into_iter().for_each(assert_direction);
}
