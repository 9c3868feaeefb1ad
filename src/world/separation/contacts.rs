//! The contacts of a separation: among the members by a pair search, and with obstacles through two trees.
//!
//! Pairs that are apart by less than a margin get a speculative contact, so that a push out of one neighbour stops at
//! the next. An obstacle gets one if any move of the member could reach it.

use glam::Vec3;

use super::{Member, Separation, Separator, geometry};
use crate::{
    base::{Bodies, BodyFlags, Column, Pair, Result, buffer, simd::*},
    bvh::{Aabb, Node, Visitor},
    shape::{Plane, PosedShape, Primitive, contact, penetration_in_plane},
    world::{
        partition::Partition,
        store::{State, Store},
    },
};

/// As a share of a member's size. Packed circles then find their six neighbours, and not the next ring.
pub const MARGIN: f32 = 0.5;
/// The overlap that is left, as a share of the members' sizes. It keeps rounding from starting a push or an Exit.
pub const SLOP: f32 = 1e-4;
/// A surface whose normal leaves the plane by more than this sine, of 45°, may be a floor or a ceiling.
pub const STEEP: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// See [`Member::size`].
pub fn size(posed: &PosedShape) -> f32 {
    let [x, y, z] = posed.half.to_array();
    (posed.radius + x.min(y).max(x.max(y).min(z))) as f32
}

impl Separator {
    /// Gives the solver its contacts. Those with obstacles come last, so that no neighbour leaves a body in a wall.
    pub(super) fn find_contacts(
        &mut self,
        store: &Store,
        partition: &Partition,
        level: SimdLevel,
        settings: &Separation,
    ) -> Result<()> {
        self.build_obstacles(store, partition, settings.mask())?;
        let Self { members, bounds, finder, obstacles, stack, near, solver, peak, .. } = self;
        let spheres = Bodies::new(bounds.len())
            .positions(Column::field(bounds, 0)?)
            .radii(Column::field(bounds, size_of::<[f32; 3]>())?);
        let pairs = finder.find(&spheres)?;
        *peak = pairs.len().max(*peak);
        solver.begin(members.iter().map(|member| member.size), pairs.len())?;
        for pair in pairs {
            let (a, b) = (members[pair.a as usize], members[pair.b as usize]);
            let (found, size) = (penetration(store, a.slot, b.slot, settings.plane), a.size + b.size);
            if let Some((normal, depth)) = found.filter(|&(_, depth)| depth > -MARGIN * size) {
                let share_of_b = 1.0 / (1.0 + b.weight / a.weight);
                solver.add([a.leader, b.leader], normal, depth - SLOP * size, share_of_b)?;
            }
        }

        let trees = [(&obstacles.bvh, State::ALIVE), (partition.tree().tree(), State::RESTING)];
        if trees.iter().all(|(tree, _)| tree.is_empty()) {
            return Ok(());
        }
        // A deep overlap with an obstacle lengthens a body's reach, and the second pass adds what it can then meet.
        for _ in 0..2 {
            for Member { slot, leader, size, searched, .. } in members.iter_mut() {
                let reach = solver.reach(*leader);
                if reach <= *searched {
                    continue;
                }
                let posed = store.shapes().enclosure(*slot);
                let aabb = Aabb::around(&PosedShape { radius: posed.radius + f64::from(reach), ..posed });
                near.clear();
                for (tree, required) in trees.into_iter().filter(|(tree, _)| !tree.is_empty()) {
                    let visitors = &mut [Within { store, aabb, mask: settings.mask(), required, found: near }];
                    dispatch!(level, simd => tree.traverse(simd, std::array::from_mut(stack), visitors))?;
                }
                // Which tree holds a static body depends on earlier steps, and the result must not. Static bodies come
                // last, so that one that moves cannot press a member into a wall.
                near.sort_unstable_by_key(|&at| {
                    (store.filters()[at as usize].exclusive.contains(BodyFlags::STATIC), at)
                });
                for &obstacle in near.iter() {
                    let mut add = |(normal, depth): (Vec3, f32)| match (*searched..reach).contains(&-depth) {
                        true => solver.add_obstacle(*leader, normal, depth - SLOP * *size),
                        false => Ok(()),
                    };
                    if !store.has(obstacle, State::GEOMETRY) {
                        penetration(store, obstacle, *slot, settings.plane).map_or(Ok(()), add)?;
                    } else if store.exceptions().allow(Pair { a: obstacle, b: *slot }) {
                        geometry::pushes(store.shapes(), [obstacle, *slot], reach, settings.plane)
                            .into_iter()
                            .try_for_each(&mut add)?;
                    }
                }
                *searched = reach;
            }
        }
        Ok(())
    }

    fn build_obstacles(&mut self, store: &Store, partition: &Partition, mask: u32) -> Result<()> {
        let is_member = buffer::scratch(&mut self.is_member, store.ids().len())?;
        self.members.iter().for_each(|member| is_member[member.slot as usize] = true);
        let is_obstacle = |&slot: &u32| !is_member[slot as usize] && store.filters()[slot as usize].layers & mask != 0;
        let built = self.obstacles.build(store, partition.awake(store).filter(is_obstacle));
        self.members.iter().for_each(|member| is_member[member.slot as usize] = false);
        built
    }
}

/// The direction from `a` to `b`, and how far to part them along it, if they push each other.
#[inline(always)]
fn penetration(store: &Store, a: u32, b: u32, plane: Option<Plane>) -> Option<(Vec3, f32)> {
    if !store.exceptions().allow(Pair { a, b }) {
        return None;
    }
    if store.has(a, State::SHAPED) || store.has(b, State::SHAPED) {
        between_shapes(store, a, b, plane)
    } else {
        between_spheres(store, a, b, plane)
    }
}

#[inline(always)]
fn between_spheres(store: &Store, a: u32, b: u32, plane: Option<Plane>) -> Option<(Vec3, f32)> {
    let (first, second) = (store.spheres()[a as usize], store.spheres()[b as usize]);
    let (mut gap, mut reach) = (Vec3::from(second.centre) - Vec3::from(first.centre), first.radius + second.radius);
    let height = match plane {
        None => 0.0,
        Some(Plane::Xy) => std::mem::take(&mut gap.z),
        Some(Plane::Xz) => std::mem::take(&mut gap.y),
    };
    if height != 0.0 {
        reach = (height.abs() < reach).then(|| (reach * reach - height * height).sqrt())?;
    }
    let length = gap.length();
    Some((if length > 1e-18 { gap * (1.0 / length) } else { scatter(a, b, plane) }, reach - length))
}

fn between_shapes(store: &Store, a: u32, b: u32, plane: Option<Plane>) -> Option<(Vec3, f32)> {
    if store.either_has(Pair { a, b }, State::GEOMETRY) {
        return geometry::push(store.shapes(), [a, b], plane);
    }
    let (first, second) = (store.shapes().get(a), store.shapes().get(b));
    let (offset, has_box) =
        (second.centre - first.centre, first.kind == Primitive::Box || second.kind == Primitive::Box);
    let found = contact(&first, &second);
    let (normal, depth) = match plane.map(|plane| (plane, plane.normal_axis())) {
        Some((plane, up)) if found.normal[up] != 0.0 => {
            let radii = (first.radius + second.radius) as f32;
            let passes_over =
                found.depth < 0.0 && (found.normal[up] * (radii - found.depth)).abs() > radii + 1e-3 * -found.depth;
            let is_steep = has_box && found.normal[up].abs() > STEEP;
            if offset[up] != 0.0 && (passes_over || (is_steep && stands_on(&first, &second, up))) {
                return None;
            }
            let (normal, depth) = penetration_in_plane(&first, &second, plane);
            (normal.as_vec3(), depth as f32)
        }
        _ => (found.normal.into(), found.depth),
    };
    // Upright capsules at one point have no direction of their own, and would all leave along one line.
    let is_upright = |posed: &PosedShape| posed.kind == Primitive::Sphere || posed.axes.y_axis.y.abs() == 1.0;
    let is_tie = !has_box && plane != Some(Plane::Xy) && offset.x == 0.0 && offset.z == 0.0 && normal.y == 0.0;
    Some((if is_tie && is_upright(&first) && is_upright(&second) { scatter(a, b, plane) } else { normal }, depth))
}

/// Whether one of two shapes, of which at least one is a box, is on top of the other and not beside or inside it.
///
/// The feet may be below the top by half the larger size, so a wide floor allows much and a crate little. But a body
/// that has sunk by three quarters of its height is inside, unless it is a flat tile under a taller body.
fn stands_on(a: &PosedShape, b: &PosedShape, up: usize) -> bool {
    // Measured across the box's own top, which may be a ramp.
    let sunk_into = |posed: &PosedShape| {
        let top = posed.axes.col(posed.axes.row(up).abs().max_position());
        a.reach(top) + a.radius + b.reach(top) + b.radius - top.dot(b.centre - a.centre).abs()
    };
    let sunk = [a, b].into_iter().filter(|posed| posed.kind == Primitive::Box).map(sunk_into).fold(f64::MAX, f64::min);
    let (small, large) = if size(a) < size(b) { (a, b) } else { (b, a) };
    let is_buried = |posed: &PosedShape| sunk > 1.5 * posed.extents()[up];
    let is_inside = is_buried(small) && (is_buried(large) || sunk > f64::from(0.5 * size(small)));
    sunk <= f64::from(0.5 * size(large)) && !is_inside
}

/// A level direction for two bodies at one point. Each is taken to be off by a tiny amount that follows from its slot,
/// so that a whole heap spreads out like a cloud.
#[cold]
fn scatter(a: u32, b: u32, plane: Option<Plane>) -> Vec3 {
    let offset = |slot: u32| {
        let [x, other] = [0xc13f_a9a9u32, 0x91e1_0da5].map(|step| slot.wrapping_mul(step) as i32 as f32);
        if plane == Some(Plane::Xy) { Vec3::new(x, other, 0.0) } else { Vec3::new(x, 0.0, other) }
    };
    (offset(b) - offset(a)).normalize_or(Vec3::X)
}

/// Lists the bodies of a tree whose AABBs overlap another.
struct Within<'a> {
    store: &'a Store,
    aabb: Aabb,
    mask: u32,
    required: State,
    found: &'a mut Vec<u32>,
}

impl Visitor for Within<'_> {
    #[inline(always)]
    fn mask(&self) -> u32 {
        self.mask
    }

    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        node.overlap_distances(simd, &self.aabb)
    }

    #[inline(always)]
    fn t_max(&self) -> f32 {
        0.0
    }

    #[inline(always)]
    fn visit(&mut self, slot: u32) -> Result<()> {
        if self.store.has(slot, self.required) { buffer::push(self.found, slot) } else { Ok(()) }
    }
}
