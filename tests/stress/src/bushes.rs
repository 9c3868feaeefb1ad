//! A bush map, and walkers that carry any state.

use hitpair::ffi::*;

use crate::{call, calls::Handle, input::Input, sized, succeeds};

pub fn run(input: &mut Input) {
    let map =
        Handle::new(|out| call!(hitpair_bush_map_create(out)), hitpair_bush_map_destroy).expect("there is memory");
    let mut dodges = [HitpairDodge::default(); 40];
    while input.has_more() {
        let (count, key) = (input.count(), input.number(4).into());
        let (positions, radii) = (input.column(count, 0, Input::point).0, input.column(count, 0, Input::size).0);
        match input.below(8) {
            0 | 1 => _ = call!(hitpair_bush_map_set_tile(map.0, key, &positions, &radii, count as u32)),
            2 => _ = call!(hitpair_bush_map_remove_tile(map.0, key)),
            3 => _ = call!(hitpair_bush_map_shift_origin(map.0, input.float(), input.float(), input.float())),
            _ => {
                dodges[0] = HitpairDodge {
                    side: input.any(),
                    time: input.float(),
                    bush: input.point(),
                    memory: [input.float(); 2],
                    offset: 0.0,
                };
                let [look_aheads, heights] = [(); 2].map(|()| input.column(count, 2, Input::size).0);
                let velocities = input.column(count, 0, Input::point).0;
                let walkers =
                    sized!(HitpairWalkers { count: count as u32, positions, velocities, radii, look_aheads, heights });
                if succeeds!(hitpair_bush_map_dodge(map.0, dodges.as_mut_ptr(), &walkers, input.size())) {
                    for dodge in &dodges[..count] {
                        assert!(
                            (-1..=1).contains(&dodge.side) && dodge.time >= 0.0 && dodge.offset.is_finite(),
                            "{dodge:?}"
                        );
                    }
                }
            }
        }
    }
}
