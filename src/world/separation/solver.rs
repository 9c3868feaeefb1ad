//! Finding the smallest moves that leave no contact overlapping.
//!
//! This is projected Gauss-Seidel: each contact in turn adjusts its total push, which may shrink but never pull. Plain
//! sweeps carry pressure through a crowd so slowly that its middle collapses. So between sweeps every push is
//! extrapolated by Nesterov's momentum, with which the stiffness grows as the square of the number of sweeps.

use glam::Vec3;

use crate::{Result, buffer};

/// Padded, so that the compiler works on it in one vector register.
type Lanes = [f32; 4];

#[derive(Clone, Copy, Debug, Default)]
struct Constraint {
    /// From the first body to the second.
    normal: Lanes,
    bodies: [u32; 2],
    /// Before any move. It is negative for bodies that are still apart.
    depth: f32,
    /// The part of a push that the second body takes. The first takes the rest.
    share: f32,
    /// How far this contact has parted its bodies, after the last sweep and after the one before.
    push: f32,
    earlier_push: f32,
}

#[derive(Debug, Default)]
pub struct Solver {
    constraints: Vec<Constraint>,
    spare: Vec<Constraint>,
    /// For each body and then for the ground: its move after the last sweep and after the one before.
    moves: Vec<Lanes>,
    earlier_moves: Vec<Lanes>,
    /// The longest move of each: its size or its deepest overlap. A longer one could cross a wall that was not seen.
    limits: Vec<f32>,
}

impl Solver {
    /// Starts over, with bodies of these sizes and room for about this many contacts.
    pub fn begin(&mut self, sizes: impl ExactSizeIterator<Item = f32>, contacts: usize) -> Result<()> {
        self.constraints.clear();
        self.limits.clear();
        buffer::keep_headroom(&mut self.constraints, contacts)?;
        buffer::keep_headroom(&mut self.limits, sizes.len() + 1)?;
        self.limits.extend(sizes.chain([0.0]));
        Ok(())
    }

    /// The body that stands for all immovable ones.
    pub fn ground(&self) -> u32 {
        self.limits.len() as u32 - 1
    }

    #[inline(always)]
    pub fn add(&mut self, bodies: [u32; 2], normal: Vec3, depth: f32, share: f32) -> Result<()> {
        for body in bodies {
            let limit = &mut self.limits[body as usize];
            *limit = if depth > *limit { depth } else { *limit };
        }
        let normal = [normal.x, normal.y, normal.z, 0.0];
        buffer::push(&mut self.constraints, Constraint { normal, bodies, depth, share, push: 0.0, earlier_push: 0.0 })
    }

    /// Deals the contacts so far into groups. They arrive body by body, and a CPU can only overlap the work on contacts
    /// that share none.
    ///
    /// The group follows from the bodies alone. If one contact more could reorder the rest, a crowd would shiver.
    pub fn interleave(&mut self) -> Result<()> {
        const GROUPS: u32 = 8;
        buffer::reserve(&mut self.spare, self.constraints.capacity())?;
        self.spare.resize(self.constraints.len(), Constraint::default());
        buffer::counting_sort(&self.constraints, &mut self.spare, &mut [0; GROUPS as usize], |it| {
            it.bodies[1] % GROUPS
        });
        std::mem::swap(&mut self.constraints, &mut self.spare);
        Ok(())
    }

    pub fn solve(&mut self, iterations: u32) -> Result<()> {
        let count = self.limits.len();
        for list in [&mut self.moves, &mut self.earlier_moves] {
            list.clear();
            buffer::keep_headroom(list, count)?;
            list.resize(count, [0.0; 4]);
        }
        if self.constraints.iter().all(|constraint| constraint.depth <= 0.0) {
            return Ok(());
        }
        for iteration in 0..iterations {
            let done = iteration.saturating_sub(1) as f32;
            let momentum = done / (done + 3.0);
            // A move is a sum of pushes, so extrapolating it is the same as extrapolating each of those.
            for (now, earlier) in self.moves.as_flattened_mut().iter_mut().zip(self.earlier_moves.as_flattened_mut()) {
                *now += momentum * (*now - std::mem::replace(earlier, *now));
            }
            sweep(&mut self.constraints, &mut self.moves, momentum);
        }
        Ok(())
    }

    pub fn move_of(&self, body: u32) -> Vec3 {
        Vec3::from_slice(&self.moves[body as usize]).clamp_length_max(self.limits[body as usize])
    }
}

fn sweep(constraints: &mut [Constraint], moves: &mut [Lanes], momentum: f32) {
    for constraint in constraints {
        let Constraint { normal, bodies: [a, b], depth, share, push, earlier_push } = *constraint;
        let (first, second) = (moves[a as usize], moves[b as usize]);
        let parted: Lanes = std::array::from_fn(|axis| (second[axis] - first[axis]) * normal[axis]);
        let extrapolated = push + momentum * (push - earlier_push);
        let wanted = (extrapolated + depth) - ((parted[0] + parted[2]) + (parted[1] + parted[3]));
        let total = if wanted > 0.0 { wanted } else { 0.0 };
        (constraint.earlier_push, constraint.push) = (push, total);
        let change = total - extrapolated;
        let (of_second, of_first) = (change * share, change * (1.0 - share));
        moves[a as usize] = std::array::from_fn(|axis| first[axis] - normal[axis] * of_first);
        moves[b as usize] = std::array::from_fn(|axis| second[axis] + normal[axis] * of_second);
    }
}
