//! A budget, whose toggles must add up to its active set and keep within its limit.

use std::collections::BTreeSet;

use hitpair::ffi::*;

use crate::{
    call,
    calls::{Handle, results},
    input::Input,
    sized, succeeds,
};

fn options(input: &mut Input) -> HitpairBudgetOptions {
    sized!(HitpairBudgetOptions {
        max_active: input.number(30),
        max_toggles: input.number(8),
        hysteresis: input.size(),
        range: input.size() * input.pick(&[0.0, 4.0])
    })
}

fn props(input: &mut Input, count: usize, absent: usize) -> HitpairProps {
    sized!(HitpairProps {
        count: count as u32,
        positions: input.column(count, absent, Input::point).0,
        radii: input.column(count, 2, Input::size).0,
        priorities: input.column(count, 2, Input::float).0,
        flags: input.column(count, 3, |it| it.number(2)).0
    })
}

fn list(budget: u64, list: u32) -> BTreeSet<u64> {
    results(|out, capacity, total| call!(hitpair_budget_props(budget, list, out, capacity, total)))
        .iter()
        .map(|prop| prop.id)
        .collect()
}

pub fn run(input: &mut Input) {
    let mut settings = options(input);
    let Some(budget) = Handle::new(|out| call!(hitpair_budget_create(&settings, out)), hitpair_budget_destroy) else {
        return;
    };
    let (mut known, mut active) = (Vec::new(), BTreeSet::new());
    while input.has_more() {
        match input.below(9) {
            0 | 1 => {
                let mut ids = vec![0; input.count()];
                if succeeds!(hitpair_budget_add_props(budget.0, &props(input, ids.len(), 0), ids.as_mut_ptr())) {
                    known.extend(ids);
                }
            }
            2 => {
                let ids = input.ids(&known);
                call!(hitpair_budget_update_props(budget.0, ids.as_ptr(), &props(input, ids.len(), 2)));
            }
            3 => {
                let ids = input.ids(&known);
                if succeeds!(hitpair_budget_remove_props(budget.0, ids.as_ptr(), ids.len() as u32)) {
                    known.retain(|id| !ids.contains(id));
                    active.retain(|id| !ids.contains(id));
                }
            }
            4 => {
                let changed = options(input);
                settings = if succeeds!(hitpair_budget_set_options(budget.0, &changed)) { changed } else { settings };
            }
            5 => _ = call!(hitpair_budget_shift_origin(budget.0, input.float(), input.float(), input.float())),
            _ => {
                update(input, budget.0, if settings.max_active == 0 { 1000 } else { settings.max_active }, &mut active)
            }
        }
        assert_eq!(list(budget.0, HITPAIR_PROPS_ACTIVE), active);
    }
}

fn update(input: &mut Input, budget: u64, limit: u32, active: &mut BTreeSet<u64>) {
    let (count, mut report) = (input.below(4), sized!(HitpairBudgetReport { active: 0 }));
    let [positions, velocities] = [0, 2].map(|absent| input.column(count, absent, Input::point).0);
    let [radii, look_aheads] = [(); 2].map(|()| input.column(count, 2, Input::size).0);
    let foci = sized!(HitpairFoci { count: count as u32, positions, velocities, radii, look_aheads });
    if succeeds!(hitpair_budget_update(budget, &foci, &raw mut report)) {
        assert!(list(budget, HITPAIR_PROPS_SWITCHED_OFF).iter().all(|id| active.remove(id)));
        assert!(list(budget, HITPAIR_PROPS_SWITCHED_ON).iter().all(|&id| active.insert(id)));
        assert!(report.active as usize == active.len() && report.active <= limit && report.missing <= report.needed);
    }
}
