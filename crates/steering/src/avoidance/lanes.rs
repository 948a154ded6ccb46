//! Arithmetic on eight bodies at a time.

use throng_math::Vector2;
use throng_math::simd::{LANES, Select, Simd, SimdBase, f32x8, mask32x8};

/// Eight vectors on the ground.
#[derive(Clone, Copy)]
pub(super) struct Ground<S: Simd> {
    pub(super) x: f32x8<S>,
    pub(super) z: f32x8<S>,
}

impl<S: Simd> Ground<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, vector: Vector2<f32>) -> Self {
        Self { x: f32x8::splat(simd, vector.x), z: f32x8::splat(simd, vector.y) }
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }

    #[inline(always)]
    pub(super) fn sum(self) -> Vector2<f32> {
        Vector2::new(self.x.reduce_sum(), self.z.reduce_sum())
    }

    /// Turned a quarter turn to the right.
    #[inline(always)]
    pub(super) fn right(self) -> Self {
        Self { x: -self.z, z: self.x }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, array: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &array[first..first + LANES])
}

/// Zero in the lanes that are not chosen.
#[inline(always)]
pub(super) fn only<S: Simd>(chosen: mask32x8<S>, value: f32x8<S>) -> f32x8<S> {
    chosen.select(value, f32x8::splat(value.simd, 0.0))
}

/// The greater of each lane and zero. `max` would leave the sign of a zero to the CPU.
#[inline(always)]
pub(super) fn positive<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    only(value.simd_gt(0.0), value)
}
