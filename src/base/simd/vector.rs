//! Eight 3D vectors, one in each lane.

use std::ops::{Add, Mul, Sub};

use super::*;

#[derive(Clone, Copy)]
pub struct Vec3x8<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Vec3x8<S> {
    #[inline(always)]
    pub fn new([x, y, z]: [f32x8<S>; 3]) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn splat(simd: S, vector: impl Into<[f32; 3]>) -> Self {
        let [x, y, z] = vector.into();
        Self { x: f32x8::splat(simd, x), y: f32x8::splat(simd, y), z: f32x8::splat(simd, z) }
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> Self {
        Self::new([f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)])
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32x8<S>; 3] {
        [self.x, self.y, self.z]
    }

    /// `self` in the lanes of `mask`, and `other` in the rest.
    #[inline(always)]
    pub fn or(self, mask: mask32x8<S>, other: Self) -> Self {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y), z: mask.select(self.z, other.z) }
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs(), z: self.z.abs() }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    /// Each part times the other's.
    #[inline(always)]
    pub fn scaled(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    /// With zero in place of each negative part.
    #[inline(always)]
    pub fn positive(self) -> Self {
        Self { x: self.x.max(0.0), y: self.y.max(0.0), z: self.z.max(0.0) }
    }

    /// The nearest point of the box from `-half` to `half`.
    #[inline(always)]
    pub fn clamp(self, half: Self) -> Self {
        Self { x: clamp(self.x, half.x), y: clamp(self.y, half.y), z: clamp(self.z, half.z) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        (self.x * other.x + self.y * other.y) + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let Self { x, y, z } = self;
        Self { x: y * other.z - z * other.y, y: z * other.x - x * other.z, z: x * other.y - y * other.x }
    }

    /// For two vectors with no negative part, the most that the cross product can be with any signs on them.
    #[inline(always)]
    pub fn largest_cross(self, other: Self) -> Self {
        let Self { x, y, z } = self;
        Self { x: y * other.z + z * other.y, y: z * other.x + x * other.z, z: x * other.y + y * other.x }
    }

    #[inline(always)]
    pub fn sum(self) -> f32x8<S> {
        self.x + self.y + self.z
    }

    #[inline(always)]
    pub fn largest(self) -> f32x8<S> {
        self.x.max(self.y).max(self.z)
    }

    /// The lanes in which no part is above the other's, and none is NaN.
    #[inline(always)]
    pub fn is_within(self, other: Self) -> mask32x8<S> {
        self.x.simd_le(other.x) & self.y.simd_le(other.y) & self.z.simd_le(other.z)
    }
}

/// Limits a value to ±`limit`.
#[inline(always)]
pub fn clamp<S: Simd>(value: f32x8<S>, limit: f32x8<S>) -> f32x8<S> {
    value.max(-limit).min(limit)
}

impl<S: Simd> Add for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd, T: SimdInto<f32x8<S>, S>> Mul<T> for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        let factor = factor.simd_into(self.x.token());
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}
