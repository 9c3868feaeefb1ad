//! The field at one point after another, obstacles included, for the code that walks through it.

use glam::DVec2;

use super::{Sdf, obstacles::ObstacleTree};
use crate::base::Result;

/// A step of this share of a distance cannot reach the shore: between exact texels the slope is at most √2.
pub const SAFE_SHARE: f64 = 0.7;

/// Points are in fixed coordinates.
pub struct Reader<'a> {
    texels: &'a [f32],
    stride: usize,
    corner: DVec2,
    size: DVec2,
    per_spacing: DVec2,
    last_cell: [i32; 2],
    pub obstacles: Option<ObstacleTree<'a>>,
    /// The larger spacing.
    pub texel: f64,
    pub diagonal: f64,
}

/// The four texels around the point of the grid that is nearest to some point.
struct Patch {
    corners: [f64; 4],
    fraction: DVec2,
    /// The way from there to the point.
    beyond: DVec2,
}

impl Sdf {
    pub(super) fn reader(&self) -> Result<Reader<'_>> {
        let last = [self.frame.width, self.frame.height].map(|side| side as i32 - 1);
        Ok(Reader {
            texels: &self.texels,
            stride: self.frame.width.max(2),
            corner: self.corner,
            size: DVec2::new(last[0].into(), last[1].into()) * self.spacing(),
            per_spacing: self.spacing().recip(),
            last_cell: last.map(|last| (last - 1).max(0)),
            obstacles: self.obstacles.tree()?,
            texel: self.frame.texel().into(),
            diagonal: self.frame.diagonal().into(),
        })
    }
}

impl Reader<'_> {
    #[inline(always)]
    fn patch(&self, point: DVec2) -> Patch {
        let local = point - self.corner;
        let nearest = local.max(DVec2::ZERO).min(self.size);
        let texel = nearest * self.per_spacing;
        let (x, z) = ((texel.x as i32).min(self.last_cell[0]), (texel.y as i32).min(self.last_cell[1]));
        let texels = &self.texels[z as usize * self.stride + x as usize..][..self.stride + 2];
        Patch {
            corners: [texels[0].into(), texels[1].into(), texels[self.stride].into(), texels[self.stride + 1].into()],
            fraction: texel - DVec2::new(x.into(), z.into()),
            beyond: local - nearest,
        }
    }

    pub fn is_outside(&self, point: DVec2) -> bool {
        self.patch(point).beyond != DVec2::ZERO
    }

    #[inline(always)]
    fn shore(&self, point: DVec2) -> f64 {
        let Patch { corners: [a, b, c, d], fraction, beyond } = self.patch(point);
        let (near, far) = (a + (b - a) * fraction.x, c + (d - c) * fraction.x);
        let distance = near + (far - near) * fraction.y;
        if beyond == DVec2::ZERO { distance } else { distance - beyond.length() }
    }

    /// The distance that [`Sdf::sample`] gives.
    #[inline(always)]
    pub fn distance(&self, point: DVec2) -> f64 {
        let shore = self.shore(point);
        self.obstacles.as_ref().and_then(|obstacles| obstacles.nearest(point, shore)).map_or(shore, |found| found.0)
    }

    /// The obstacle that is nearer than the shore, if any.
    pub fn obstacle(&self, point: DVec2) -> Option<usize> {
        Some(self.obstacles.as_ref()?.nearest(point, self.shore(point))?.1)
    }

    /// The unit direction in which the distance rises, or zero. Beyond the grid it leads back to it.
    pub fn normal(&self, point: DVec2) -> DVec2 {
        if let (Some(obstacles), Some(index)) = (&self.obstacles, self.obstacle(point)) {
            return obstacles.get(index).footprint.normal(point);
        }
        let Patch { corners: [a, b, c, d], fraction, beyond } = self.patch(point);
        let twist = (d - c) - (b - a);
        let slope = DVec2::new(b - a + twist * fraction.y, c - a + twist * fraction.x) * self.per_spacing;
        DVec2::select(beyond.cmpeq(DVec2::ZERO), slope, -beyond.normalize_or_zero()).normalize_or_zero()
    }

    /// The slope over `2 × reach`. Unlike the normal it has no jumps, and fades to zero in the middle of a channel.
    pub fn slope(&self, point: DVec2, reach: f64) -> DVec2 {
        let rise = |axis: DVec2| self.distance(point + axis * reach) - self.distance(point - axis * reach);
        DVec2::new(rise(DVec2::X), rise(DVec2::Y)) / (2.0 * reach)
    }
}
