//! Capsules and boxes: overlaps, contacts and casts.

mod against_parry;
#[path = "../common/mod.rs"]
mod common;
mod exact_cases;

use common::body::{Body, batch};
use hitpair::{Column, Finder, Hit, Options, Queries, World};

fn overlap(a: Body, b: Body) -> bool {
    Finder::new(Options::default().threads(1)).find(&batch(&[a, b])).unwrap().len() == 1
}

fn cast(moving: Body, direction: [f32; 3], max_distance: f32, target: Body) -> Option<Hit> {
    let (mut world, moving, mut found) = (World::new(Options::default().threads(1)), [moving], None);
    target.add_to(&mut world);
    let queries = Queries::new(batch(&moving)).directions(Column::repeat(&direction));
    world.cast(&queries.max_distances(&[max_distance]), |hit| found = Some(hit)).unwrap();
    found
}
