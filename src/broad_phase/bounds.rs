//! The range of centres and radii in a group of spheres.

use glam::Vec3;

use crate::{
    base::{MAX_MAGNITUDE, simd::*},
    bvh::Aabb,
    shape::Sphere,
};

/// The least and greatest x, y, z and radius. They mean nothing if a sphere held a NaN.
#[derive(Clone, Copy, Debug)]
pub struct SphereBounds {
    pub min: [f32; 4],
    pub max: [f32; 4],
    has_nan: bool,
}

impl Default for SphereBounds {
    /// The bounds of no spheres.
    fn default() -> Self {
        Self { min: [f32::INFINITY; 4], max: [f32::NEG_INFINITY; 4], has_nan: false }
    }
}

impl SphereBounds {
    pub fn of_all(level: SimdLevel, spheres: &[Sphere]) -> Self {
        dispatch!(level, simd => Self::measure(simd, spheres, |sphere| *sphere))
    }

    pub fn of(level: SimdLevel, spheres: &[Sphere], ids: &[u32]) -> Self {
        dispatch!(level, simd => Self::measure(simd, ids, |&id| spheres[id as usize]))
    }

    #[inline(always)]
    fn measure<S: Simd, T: Copy>(simd: S, items: &[T], sphere: impl Fn(&T) -> Sphere) -> Self {
        let (mut min, mut max) = (f32x8::splat(simd, f32::INFINITY), f32x8::splat(simd, f32::NEG_INFINITY));
        let mut numbers = min.simd_eq(min);
        for items in items.chunks(LANES) {
            let eight = padded(items);
            let mut twos = [min; 4];
            for (two, items) in twos.iter_mut().zip(eight.as_chunks::<2>().0) {
                *two = f32x4::load_array(simd, *sphere(&items[0]).as_array())
                    .combine(f32x4::load_array(simd, *sphere(&items[1]).as_array()));
                numbers &= two.simd_eq(*two);
            }
            let [a, b, c, d] = twos;
            min = min.min(a.min(b).min(c.min(d)));
            max = max.max(a.max(b).max(c.max(d)));
        }
        let (min, max) = (min.split(), max.split());
        Self { min: min.0.min(min.1).to_array(), max: max.0.max(max.1).to_array(), has_nan: !numbers.all_true() }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: std::array::from_fn(|field| self.min[field].min(other.min[field])),
            max: std::array::from_fn(|field| self.max[field].max(other.max[field])),
            has_nan: self.has_nan || other.has_nan,
        }
    }

    /// The bounds of the same spheres with `margin` added to each radius.
    pub fn widened(mut self, margin: f32) -> Self {
        (self.min[3], self.max[3]) = (self.min[3] + margin, self.max[3] + margin);
        self
    }

    /// An AABB around all of the spheres, and `margin` more.
    pub fn aabb(&self, margin: f32) -> Aabb {
        let reach = Vec3::splat(self.max_radius() + margin);
        Aabb::new(Vec3::from_slice(&self.min), reach).union(Aabb::new(Vec3::from_slice(&self.max), reach))
    }

    pub fn has_nan(&self) -> bool {
        self.has_nan
    }

    /// Whether every sphere passes [`Sphere::is_valid`].
    pub fn all_valid(&self) -> bool {
        !self.has_nan
            && self.min_radius() >= 0.0
            && self.min.iter().all(|&value| value >= -MAX_MAGNITUDE)
            && self.max.iter().all(|&value| value <= MAX_MAGNITUDE)
    }

    pub fn min_radius(&self) -> f32 {
        self.min[3]
    }

    pub fn max_radius(&self) -> f32 {
        self.max[3]
    }

    /// How far the centres spread along `axis`.
    pub fn extent(&self, axis: usize) -> f64 {
        f64::from(self.max[axis]) - f64::from(self.min[axis])
    }
}
