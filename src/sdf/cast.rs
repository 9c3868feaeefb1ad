//! Rays and circles that move through a field.

use glam::{DVec2, Vec3Swizzles};

use super::{
    Sdf,
    reader::{Reader, SAFE_SHARE},
};
use crate::{
    base::{CastStart, Hit, Queries, Result, error::require, to_f64},
    shape::SLIDING,
};

/// A cast stops this many texels short. A grazing one takes a step for each such length that it stays that close.
const TOLERANCE: f64 = 0.004;

impl Sdf {
    /// Moves each query's point or circle across the XZ plane, and calls `visit` with where it first meets the shore or
    /// an obstacle, within a hundredth of a texel. For the shore, the hit's body is 0.
    ///
    /// The y of a direction is ignored. A cast that starts aground hits at distance 0, or nothing with
    /// [`Queries::skip_inside`]. With [`Queries::skip_leaving`] it hits only if it heads further aground, and otherwise goes
    /// on to where it is deeper than at the start or, once afloat, to the next shore. Beyond the grid, it hits where land can no longer be ruled out.
    ///
    /// # Errors
    /// A column is missing or malformed, a query is not a sphere, or memory ran out.
    pub fn cast(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check()?;
        queries.check_directions()?;
        require!(
            !queries.shapes.has_other_shapes(),
            "queries.shapes has a capsule, a box or a geometry, but a field casts only circles"
        );
        let reader = self.reader()?;
        for query in queries.valid() {
            let (start, radius) = (self.origin.fixed_xz(query.sphere.centre), f64::from(query.sphere.radius));
            let displacement = to_f64(query.direction).xz().normalize_or_zero();
            let limit = if displacement == DVec2::ZERO { 0.0 } else { query.max_distance.into() };
            let distance = match query.start {
                CastStart::Hit => reader.cast(start, displacement, radius, limit),
                CastStart::SkipInside if reader.distance(start) <= radius => None,
                CastStart::SkipInside => reader.cast(start, displacement, radius, limit),
                CastStart::SkipLeaving => reader.cast_leaving(start, displacement, radius, limit),
            };
            let Some(distance) = distance else { continue };
            let centre = start + displacement * distance;
            let normal = reader.normal(centre);
            let [x, z] = self.origin.current_xz(centre - normal * radius);
            let obstacle = reader.obstacles.as_ref().zip(reader.obstacle(centre));
            let (body, user_data) = obstacle.map(|(all, at)| (all.id(at), all.get(at).user_data)).unwrap_or_default();
            let (point, normal) = ([x, query.sphere.centre[1], z], [normal.x as f32, 0.0, normal.y as f32]);
            visit(Hit { body, user_data, query: query.index, distance: distance as f32, point, normal });
        }
        Ok(())
    }
}

impl Reader<'_> {
    fn cast_leaving(&self, start: DVec2, displacement: DVec2, radius: f64, limit: f64) -> Option<f64> {
        let (clearance, tolerance) = (self.distance(start), TOLERANCE * self.texel);
        if clearance > radius + tolerance {
            return self.cast(start, displacement, radius, limit);
        }
        if displacement.dot(self.normal(start)) < -SLIDING {
            return Some(0.0);
        }
        // Strides of half a texel cannot pass over a shore. They are few, since it soon floats or leaves the grid.
        let (stride, mut gone) = (0.5 * self.texel, 0.0);
        while gone < limit.min(self.diagonal) {
            let next = (gone + stride).min(limit);
            let here = self.distance(start + displacement * next);
            if here < clearance.min(radius) - tolerance {
                let shrunk = clearance.min(radius) - 2.0 * tolerance;
                return Some(
                    gone + self
                        .cast(start + displacement * gone, displacement, shrunk, next - gone)
                        .unwrap_or(next - gone),
                );
            }
            gone = next;
            if here > radius + tolerance {
                return self
                    .cast(start + displacement * gone, displacement, radius, limit - gone)
                    .map(|more| gone + more);
            }
        }
        None
    }

    fn cast(&self, start: DVec2, displacement: DVec2, radius: f64, limit: f64) -> Option<f64> {
        // Enough to graze a shore across the whole grid. Only steps that are lost in rounding can use them up.
        let steps = (self.diagonal / self.texel + 8.0) / (SAFE_SHARE * 0.25 * TOLERANCE);
        let (tolerance, mut gone, mut before) = (TOLERANCE * self.texel, 0.0, f64::NAN);
        for _ in 0..steps as usize {
            let gap = self.distance(start + displacement * gone) - radius;
            // Within the tolerance, only a cast that is closing in hits. So the next can leave from where one stopped.
            if gap <= 0.0 || (gap <= tolerance && gap < before) {
                break;
            }
            if gone >= limit {
                return None;
            }
            (gone, before) = ((gone + SAFE_SHARE * gap.max(0.25 * tolerance)).min(limit), gap);
        }
        Some(gone)
    }
}
