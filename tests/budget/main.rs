//! The collider budget.

mod cases;
mod model;

use fastrand::Rng;
use hitpair::{BodyId, Budget, BudgetOptions, Column, Props};

/// Props of radius 1 over a square around the origin, one to every 16 square metres. Their user data are their indices.
fn field(options: BudgetOptions, side: f32) -> (Budget, Vec<[f32; 3]>, Vec<BodyId>) {
    let (rng, count) = (&mut Rng::with_seed(1), (side * side / 16.0) as usize);
    // Whole 64ths stay exact 10 km away.
    let mut along = || ((rng.f32() - 0.5) * side * 64.0).round() / 64.0;
    let positions: Vec<_> = (0..count).map(|_| [along(), 0.0, along()]).collect();
    let (mut budget, indices) = (Budget::new(options).unwrap(), Vec::from_iter(0..count as u64));
    let props = Props::new(count).positions(&positions).radii(Column::repeat(&1.0)).user_data(&indices);
    let ids = budget.add_props(&props).unwrap();
    (budget, positions, ids)
}

fn active(budget: &Budget) -> Vec<BodyId> {
    let mut ids: Vec<_> = budget.active().map(|prop| prop.id).collect();
    ids.sort();
    ids
}

fn toggles(budget: &Budget) -> usize {
    budget.switched_on().len() + budget.switched_off().len()
}
