//! A validator for trees, and random edits against brute force.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::Vec3;

use super::{Aabb, Builder, Bvh, EditableBvh, Item, JoinBuffers, LEAF, edit::Link};
use crate::base::{Pair, simd::SimdLevel};

/// Checks that each child's AABB and layers are exactly those of what is below it. Collects the items and where each
/// child hangs, and returns the depth.
fn validate_below(tree: &Bvh, index: u32, items: &mut Vec<Item>, links: &mut Vec<(u32, Link)>) -> usize {
    let (node, mut depth) = (&tree.nodes[index], 0);
    assert!(node.used_lanes().count() >= if index == 0 { 1 } else { 2 });
    for lane in node.used_lanes() {
        let child = node.get(lane);
        links.push((child.id, Link::new(index, lane)));
        if child.id & LEAF == 0 {
            assert_eq!(child, tree.nodes[child.id].summary(child.id));
            depth = depth.max(validate_below(tree, child.id, items, links));
        } else {
            items.push(Item { id: child.id ^ LEAF, ..child });
        }
    }
    depth + 1
}

/// Checks that a tree is sound, holds just these items and finds them. Returns its depth, and where each child hangs.
fn validate(tree: &Bvh, expected: &BTreeMap<u32, Item>, rng: &mut Rng) -> (usize, Vec<(u32, Link)>) {
    let (mut items, mut links) = (Vec::new(), Vec::new());
    let depth = if tree.is_empty() { 0 } else { validate_below(tree, 0, &mut items, &mut links) };
    items.sort_by_key(|item| item.id);
    assert!(items.iter().eq(expected.values()));

    let queries: Vec<_> = (0..100).map(|id| random_item(rng, id, 0)).collect();
    let meets = |query: &Item, item: &Item| {
        query.layers & item.layers != 0
            && (query.aabb.min.cmple(item.aabb.max) & item.aabb.min.cmple(query.aabb.max)).all()
    };
    let pairs =
        queries.iter().flat_map(|query| items.iter().filter(|item| meets(query, item)).map(|it| (query.id, it.id)));
    let mut found = Vec::new();
    let collect = |pairs: &mut [Pair]| {
        found.extend(pairs.iter().map(|pair| (pair.a, pair.b)));
        Ok(())
    };
    tree.join(SimdLevel::default(), &queries, None, &mut JoinBuffers::default(), collect).unwrap();
    found.sort_unstable();
    assert!(found.into_iter().eq(pairs));
    (depth, links)
}

/// Scattered with sizes far apart, in a row, at one point, or at distances that double.
fn random_item(rng: &mut Rng, id: u32, layout: u32) -> Item {
    let mut vector = || Vec3::from([(); 3].map(|()| rng.f32()));
    let aabb = match layout {
        0 => Aabb::new(vector() * 100.0, vector().powf(20.0) * 50.0 + 1.0),
        1 => Aabb::new(Vec3::X * id as f32, Vec3::ZERO),
        2 => Aabb::new(Vec3::splat(50.0), Vec3::ONE),
        _ => Aabb::new(vector() * 2f32.powi(id as i32 % 59), Vec3::ONE),
    };
    Item { aabb, id, layers: rng.u32(..8) }
}

#[test]
fn both_builders_give_sound_trees() {
    let (rng, mut builder, mut tree) = (&mut Rng::with_seed(1), Builder::default(), Bvh::default());
    for (layout, count) in (0..4).flat_map(|layout| [0, 1, 8, 9, 65, 700, 5000].map(|count| (layout, count))) {
        let items = BTreeMap::from_iter((0..count).map(|id| (id, random_item(rng, id, layout))));
        for build in [Builder::build_morton, Builder::build_sah] {
            build(builder.load(items.values().copied()).unwrap(), &mut tree).unwrap();
            assert!(validate(&tree, &items, rng).0 < 40);
        }
    }
}

#[test]
fn a_tree_stays_sound_and_shallow_through_any_edits() {
    const BOUND: u32 = 6000;
    let (rng, builder) = (&mut Rng::with_seed(2), &mut Builder::default());
    for (layout, at_first) in (0..4).flat_map(|layout| [(layout, 0), (layout, 300)]) {
        let mut items = BTreeMap::from_iter((0..at_first).map(|id| (id, random_item(rng, id, layout))));
        let mut tree = EditableBvh::build(builder.load(items.values().copied()).unwrap(), BOUND as usize).unwrap();
        let first_depth = validate(tree.tree(), &items, rng).0;
        for first in (at_first..BOUND).step_by(300) {
            for item in (first..first + 300).map(|id| random_item(rng, id, layout)).collect::<Vec<_>>() {
                tree.extend(builder.load([item].into_iter()).unwrap(), BOUND as usize, drop).unwrap();
                items.insert(item.id, item);
            }
            let share = [0.0, 0.0, 0.1, 0.1, 0.5, 1.0][rng.usize(..6)];
            items.extract_if(.., |_, _| rng.f32() < share).for_each(|(id, _)| tree.remove(id));
            if rng.bool() {
                items.values_mut().for_each(|item| item.aabb.max += 0.5);
                tree.refit(&mut |id| items[&id].aabb);
            }
            let (depth, links) = validate(tree.tree(), &items, rng);
            assert!(depth <= first_depth + 8 && tree.len() == items.len(), "a depth of {depth}");
            assert!(links.into_iter().all(|(child, link)| *tree.link_mut(child) == link));
        }
    }
}
