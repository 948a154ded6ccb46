//! Arithmetic on eight bodies at a time.

use throng_math::simd::{LANES, Select, Simd, SimdBase, SimdCombine, SimdFloat, f32x4, f32x8, mask32x8};

use super::sorted::{Record, SortedBodies};

/// Eight vectors on the ground.
#[derive(Clone, Copy)]
pub(super) struct Ground<S: Simd> {
    pub(super) x: f32x8<S>,
    pub(super) z: f32x8<S>,
}

impl<S: Simd> Ground<S> {
    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }

    #[inline(always)]
    pub(super) fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }

    #[inline(always)]
    pub(super) fn times(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, z: self.z * factor }
    }

    /// Turned a quarter turn to the right.
    #[inline(always)]
    pub(super) fn right(self) -> Self {
        Self { x: -self.z, z: self.x }
    }

    /// Each shortened to `most` if it is longer.
    #[inline(always)]
    pub(super) fn capped(self, most: f32x8<S>) -> Self {
        let squared = self.dot(self);
        self.times(squared.simd_gt(most * most).select(most / squared.sqrt(), f32x8::splat(most.simd, 1.0)))
    }
}

/// Eight bodies, as others see them.
pub(super) struct Bodies<S: Simd> {
    pub(super) position: Ground<S>,
    pub(super) velocity: Ground<S>,
    /// The unit vectors along their preferred velocities, or zero.
    pub(super) forward: Ground<S>,
    /// The speeds that they prefer.
    pub(super) speed: f32x8<S>,
    pub(super) radius: f32x8<S>,
    pub(super) priority: f32x8<S>,
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub(super) fn gather(simd: S, sorted: &SortedBodies, ranks: [usize; LANES]) -> Self {
        let (mut halves, mut speeds) = ([[f32x4::splat(simd, 0.0); LANES]; 2], [0.0; LANES]);
        for (lane, rank) in ranks.into_iter().enumerate() {
            let Record { position, velocity, forward, radius, priority } = sorted.records[rank];
            halves[0][lane] = f32x4::load_array(simd, [position.x, position.y, velocity.x, velocity.y]);
            halves[1][lane] = f32x4::load_array(simd, [forward.x, forward.y, radius, priority]);
            speeds[lane] = sorted.extras[rank].speed;
        }
        let ([x, z, velocity_x, velocity_z], [forward_x, forward_z, radius, priority]) =
            (transposed(halves[0]), transposed(halves[1]));
        Self {
            position: Ground { x, z },
            velocity: Ground { x: velocity_x, z: velocity_z },
            forward: Ground { x: forward_x, z: forward_z },
            speed: f32x8::load_array(simd, speeds),
            radius,
            priority,
        }
    }
}

/// The four columns of eight rows.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d, e, f, g, h]: [f32x4<S>; LANES]) -> [f32x8<S>; 4] {
    let (low, high) = (a.combine(b).deinterleave(c.combine(d)), e.combine(f).deinterleave(g.combine(h)));
    let ((first, third), (second, fourth)) = (low.0.deinterleave(high.0), low.1.deinterleave(high.1));
    [first, second, third, fourth]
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
