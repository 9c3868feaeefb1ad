//! Finding the smallest moves that leave no contact overlapping.
//!
//! This is projected Gauss-Seidel: each contact in turn adjusts its total push, which may shrink but never pull. Plain
//! sweeps carry pressure through a crowd so slowly that its middle collapses. So between sweeps every push is
//! extrapolated by Nesterov's momentum, with which the stiffness grows as the square of the number of sweeps.
//!
//! Contacts are sorted by graph colouring. Those of one colour share no body, so eight are solved at once. One contact
//! more must not reorder the rest, or a crowd would shiver. So there are many colours, and each contact tries first the
//! one that its two bodies hash to, which is seldom taken.

use glam::Vec3;

use crate::base::{Result, buffer, simd::*};

/// A contact that finds every colour taken is solved by itself.
const COLOURS: usize = u64::BITS as usize;
/// How much leaving obstacles may lengthen a move, as a factor of its limit. A square corner needs √2.
pub const DETOUR: f32 = 1.5;
/// The most sweeps over the obstacles alone. A wall or a square corner needs one, and a sharper corner more.
const OBSTACLE_SWEEPS: usize = 16;

/// A move, padded to fill a vector register.
type Move = [f32; 4];

/// One contact, or eight.
#[derive(Clone, Copy, Debug, Default)]
struct Constraint<Index, Value> {
    bodies: [Index; 2],
    /// From the first body to the second.
    normal: [Value; 3],
    /// Before any move. It is negative for bodies that are still apart.
    depth: Value,
    /// The part of a push that the second body takes. The first takes the rest.
    share: Value,
    /// How far it has parted its bodies, after the last sweep and after the one before.
    push: Value,
    earlier_push: Value,
}

type Single = Constraint<u32, f32>;
/// An unused lane has a normal of zero, and the ground as both bodies.
type Batch = Constraint<[u32; LANES], [f32; LANES]>;

#[derive(Debug, Default)]
pub struct Solver {
    /// For each colour, its batches and the number of contacts in them.
    colours: Vec<(Vec<Batch>, usize)>,
    /// Solved after the colours, in order.
    singles: Vec<Single>,
    any_overlap: bool,

    /// For each body and then for the ground: its move after the last sweep and after the one before.
    moves: Vec<Move>,
    earlier_moves: Vec<Move>,
    /// The longest move that the sweeps may give each: its size or its deepest overlap.
    limits: Vec<f32>,
    /// A bit for each colour that it has a contact in.
    taken: Vec<u64>,
}

impl Solver {
    /// Starts over, with bodies of these sizes and up to this many contacts between them.
    pub fn begin(&mut self, sizes: impl ExactSizeIterator<Item = f32>, pairs: usize) -> Result<()> {
        let count = sizes.len() + 1;
        for (batches, contacts) in buffer::scratch(&mut self.colours, COLOURS)? {
            // A colour holds each body once at most, and seldom half as many contacts again as the mean.
            buffer::reserve(batches, (count / 2).min(pairs / COLOURS * 3 / 2) / LANES + 4)?;
            batches.clear();
            *contacts = 0;
        }
        let singles = self.singles.len();
        buffer::keep_headroom(&mut self.singles, singles)?;
        self.singles.clear();
        self.any_overlap = false;
        refill(&mut self.limits, count, sizes.chain([0.0]))?;
        refill(&mut self.taken, count, std::iter::repeat_n(0, count))?;
        refill(&mut self.moves, count, std::iter::repeat_n([0.0; 4], count))?;
        refill(&mut self.earlier_moves, count, std::iter::repeat_n([0.0; 4], count))
    }

    /// The body that stands for all immovable ones.
    fn ground(&self) -> u32 {
        self.limits.len() as u32 - 1
    }

    /// No move of `body` is longer, with the contacts so far. It needs a contact with every obstacle this near.
    pub fn reach(&self, body: u32) -> f32 {
        DETOUR * self.limits[body as usize]
    }

    /// Adds a contact between two bodies that can move, of which the second takes `share` of any push.
    #[inline(always)]
    pub fn add(&mut self, bodies: [u32; 2], normal: Vec3, depth: f32, share: f32) -> Result<()> {
        let [a, b] = bodies.map(|body| body as usize);
        let taken = self.taken[a] | self.taken[b];
        if taken == u64::MAX {
            return self.add_single(bodies, normal, depth, share);
        }
        let preferred = (bodies[0].wrapping_mul(0x9e37_79b1) ^ bodies[1]).wrapping_mul(0x85eb_ca77) >> 26;
        let colour = (preferred + taken.rotate_right(preferred).trailing_ones()) as usize % COLOURS;
        self.note_depth(bodies, depth);
        self.taken[a] |= 1 << colour;
        self.taken[b] |= 1 << colour;
        let (ground, (batches, contacts)) = (self.ground(), &mut self.colours[colour]);
        let (place, lane) = (*contacts / LANES, *contacts % LANES);
        if lane == 0 {
            buffer::push(batches, Batch { bodies: [[ground; LANES]; 2], ..Batch::default() })?;
        }
        *contacts += 1;
        let batch = &mut batches[place];
        [batch.bodies[0][lane], batch.bodies[1][lane]] = bodies;
        [batch.normal[0][lane], batch.normal[1][lane], batch.normal[2][lane]] = normal.to_array();
        (batch.depth[lane], batch.share[lane]) = (depth, share);
        Ok(())
    }

    /// Adds a contact that pushes `body` out of an immovable one. These must be added after all others.
    pub fn add_obstacle(&mut self, body: u32, normal: Vec3, depth: f32) -> Result<()> {
        self.add_single([self.ground(), body], normal, depth, 1.0)
    }

    fn add_single(&mut self, bodies: [u32; 2], normal: Vec3, depth: f32, share: f32) -> Result<()> {
        self.note_depth(bodies, depth);
        buffer::push(&mut self.singles, Single { bodies, normal: normal.into(), depth, share, ..Single::default() })
    }

    #[inline(always)]
    fn note_depth(&mut self, bodies: [u32; 2], depth: f32) {
        self.any_overlap |= depth > 0.0;
        for body in bodies {
            let limit = &mut self.limits[body as usize];
            *limit = if depth > *limit { depth } else { *limit };
        }
    }

    pub fn solve(&mut self, level: SimdLevel, iterations: u32) {
        for iteration in (0..iterations).take_while(|_| self.any_overlap) {
            let done = iteration.saturating_sub(1) as f32;
            let (momentum, moves) = (done / (done + 3.0), &mut self.moves[..]);
            // A move is a sum of pushes, so extrapolating it is the same as extrapolating each of those.
            for (now, earlier) in moves.as_flattened_mut().iter_mut().zip(self.earlier_moves.as_flattened_mut()) {
                *now += momentum * (*now - std::mem::replace(earlier, *now));
            }
            dispatch!(level, simd => {
                for (batches, _) in &mut self.colours {
                    for batch in batches {
                        solve_batch(simd, batch, moves, momentum);
                    }
                }
            });
            self.singles.iter_mut().for_each(|single| solve_single(single, moves, momentum));
        }
        if self.any_overlap {
            for (by, &limit) in self.moves.iter_mut().zip(&self.limits) {
                shorten(by, limit);
            }
            self.leave_obstacles();
        }
    }

    /// Gives obstacles the last word, since a shortened move may end inside one.
    fn leave_obstacles(&mut self) {
        let ground = self.ground();
        let obstacles = &self.singles[self.singles.partition_point(|single| single.bodies[0] != ground)..];
        for _ in 0..OBSTACLE_SWEEPS {
            let mut is_settled = true;
            for &Single { bodies: [_, body], normal, depth, .. } in obstacles {
                let (normal, reach, by) = (Vec3::from(normal), self.reach(body), &mut self.moves[body as usize]);
                let left = depth - Vec3::from_slice(by).dot(normal);
                // Less than this is rounding.
                if left > 1e-6 * reach {
                    (Vec3::from_slice(by) + normal * left).write_to_slice(by);
                    shorten(by, reach);
                    is_settled = false;
                }
            }
            if is_settled {
                break;
            }
        }
    }

    pub fn move_of(&self, body: u32) -> Vec3 {
        Vec3::from_slice(&self.moves[body as usize])
    }
}

fn shorten(by: &mut Move, limit: f32) {
    Vec3::from_slice(by).clamp_length_max(limit).write_to_slice(by);
}

fn refill<T>(list: &mut Vec<T>, count: usize, items: impl Iterator<Item = T>) -> Result<()> {
    list.clear();
    buffer::keep_headroom(list, count)?;
    list.extend(items);
    Ok(())
}

fn solve_single(contact: &mut Single, moves: &mut [Move], momentum: f32) {
    let (normal, [a, b]) = (Vec3::from(contact.normal), contact.bodies.map(|body| body as usize));
    let (first, second) = (Vec3::from_slice(&moves[a]), Vec3::from_slice(&moves[b]));
    let extrapolated = contact.push + momentum * (contact.push - contact.earlier_push);
    let wanted = extrapolated + contact.depth - (second - first).dot(normal);
    (contact.earlier_push, contact.push) = (contact.push, if wanted > 0.0 { wanted } else { 0.0 });
    let change = contact.push - extrapolated;
    (first - normal * (change * (1.0 - contact.share))).write_to_slice(&mut moves[a]);
    (second + normal * (change * contact.share)).write_to_slice(&mut moves[b]);
}

/// As [`solve_single`], in each lane.
#[inline(always)]
fn solve_batch<S: Simd>(simd: S, batch: &mut Batch, moves: &mut [Move], momentum: f32) {
    let (mut first, mut second) = (gather(simd, moves, &batch.bodies[0]), gather(simd, moves, &batch.bodies[1]));
    let (push, share) = (f32x8::load_array_ref(simd, &batch.push), f32x8::load_array_ref(simd, &batch.share));
    let extrapolated = push + (push - f32x8::load_array_ref(simd, &batch.earlier_push)) * momentum;
    let mut wanted = extrapolated + f32x8::load_array_ref(simd, &batch.depth);
    for axis in 0..3 {
        wanted -= (second[axis] - first[axis]) * f32x8::load_array_ref(simd, &batch.normal[axis]);
    }
    let total = wanted.simd_gt(0.0).select(wanted, f32x8::splat(simd, 0.0));
    (batch.earlier_push, batch.push) = (batch.push, total.to_array());
    let change = total - extrapolated;
    let (of_first, of_second) = (change - change * share, change * share);
    for axis in 0..3 {
        let normal = f32x8::load_array_ref(simd, &batch.normal[axis]);
        first[axis] -= normal * of_first;
        second[axis] += normal * of_second;
    }
    scatter(simd, moves, &batch.bodies[0], first);
    scatter(simd, moves, &batch.bodies[1], second);
}

#[inline(always)]
fn gather<S: Simd>(simd: S, moves: &[Move], bodies: &[u32; LANES]) -> [f32x8<S>; 4] {
    let at = |lane: usize| &moves[bodies[lane] as usize];
    transpose(simd, [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)])
}

#[inline(always)]
fn scatter<S: Simd>(simd: S, moves: &mut [Move], bodies: &[u32; LANES], axes: [f32x8<S>; 4]) {
    for (lane, two) in transpose_halves(simd, axes).into_iter().enumerate() {
        [moves[bodies[lane] as usize], moves[bodies[lane + 4] as usize]] = bytemuck::cast(two.to_array());
    }
}
