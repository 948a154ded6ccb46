//! Eight numbers, or eight rotations, at a time.
//!
//! Kernels spell out what `array::map` and closures could say: those may be compiled apart from the kernel, without
//! its instruction set.

use std::ops::{Add, Mul};

use bytemuck::{Pod, Zeroable};
use throng_math::simd::*;

/// Eight numbers in memory.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Row(pub(crate) [f32; LANES]);

impl Row {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);
    pub(crate) const ONE: Self = Self([1.0; LANES]);

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, values: f32x8<S>) {
        values.store_array(&mut self.0);
    }
}

/// Eight quaternions.
#[derive(Clone, Copy)]
pub(crate) struct Quaternions<S: Simd> {
    pub(crate) x: f32x8<S>,
    pub(crate) y: f32x8<S>,
    pub(crate) z: f32x8<S>,
    pub(crate) w: f32x8<S>,
}

impl<S: Simd> Quaternions<S> {
    #[inline(always)]
    pub(crate) fn identity(simd: S) -> Self {
        Self::load(simd, &[Row::ZERO, Row::ZERO, Row::ZERO, Row::ONE])
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, [x, y, z, w]: &[Row; 4]) -> Self {
        Self { x: x.load(simd), y: y.load(simd), z: z.load(simd), w: w.load(simd) }
    }

    #[inline(always)]
    pub(crate) fn store(self, [x, y, z, w]: &mut [Row; 4]) {
        x.store(self.x);
        y.store(self.y);
        z.store(self.z);
        w.store(self.w);
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x8<S> {
        (self.x * other.x + self.y * other.y) + (self.z * other.z + self.w * other.w)
    }

    #[inline(always)]
    pub(crate) fn scaled(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor, w: self.w * factor }
    }

    #[inline(always)]
    pub(crate) fn conjugate(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    #[inline(always)]
    pub(crate) fn normalized(self) -> Self {
        self.scaled(1.0 / self.dot(self).sqrt())
    }

    /// Normalises quaternions that are within a two-thousandth of a known length, by one step of Newton's method.
    #[inline(always)]
    pub(crate) fn shrunk_to_unit(self, length: f32) -> Self {
        self.scaled(1.5 / length - self.dot(self) * (0.5 / length / length / length))
    }

    /// Adds a share of `other`, or of its negative if that is nearer, which is what keeps a blend on the short arc.
    #[inline(always)]
    pub(crate) fn plus_nearest(self, other: Self, share: f32x8<S>) -> Self {
        self + other.scaled(share.copysign(self.dot(other)))
    }

    /// For `t` in `0..=1`.
    #[inline(always)]
    pub(crate) fn nlerp(self, other: Self, t: f32x8<S>) -> Self {
        self.scaled(1.0 - t).plus_nearest(other, t).normalized()
    }
}

impl<S: Simd> Add for Quaternions<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z, w: self.w + other.w }
    }
}

impl<S: Simd> Mul for Quaternions<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            x: (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
            y: (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            z: (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
            w: (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
        }
    }
}
