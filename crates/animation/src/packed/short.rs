//! Rotations in four 16-bit numbers.

use throng_math::UnitQuaternion;
use throng_math::simd::*;

use crate::channels::Block;
use crate::lanes::Quaternions;

/// The length of a rounded quaternion, to within 1.
pub(super) const UNIT: f32 = i16::MAX as f32;

pub(super) fn round_to_i16(rotation: UnitQuaternion<f32>) -> [i16; 4] {
    rotation.coords.map(|component| (component * UNIT).round() as i16).into()
}

#[inline(always)]
pub(super) fn widen<S: Simd>(simd: S, [x, y, z, w]: &[[i16; LANES]; 4]) -> Quaternions<S> {
    #[inline(always)]
    fn row<S: Simd>(simd: S, numbers: &[i16; LANES]) -> f32x8<S> {
        let (low, high) = fearless_simd::i16x8::load_array_ref(simd, numbers).widen();
        low.combine(high).to_float()
    }
    Quaternions { x: row(simd, x), y: row(simd, y), z: row(simd, z), w: row(simd, w) }
}

/// The rotations that a clip holds still in one block of joints: a curled hand, say.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HeldRotations {
    block: u16,
    /// All four are zero in the lane of a joint that isn't held.
    components: [[i16; LANES]; 4],
}

impl HeldRotations {
    /// The most radians that rounding costs.
    pub(crate) const ERROR: f32 = 2.0 / UNIT;

    /// Joints must be added in order.
    pub(crate) fn add(list: &mut Vec<Self>, joint: usize, rotation: UnitQuaternion<f32>) {
        let block = (joint / LANES) as u16;
        let mut held = list.pop_if(|last| last.block == block).unwrap_or(Self { block, components: [[0; LANES]; 4] });
        for (row, number) in held.components.iter_mut().zip(round_to_i16(rotation)) {
            row[joint % LANES] = number;
        }
        list.push(held);
    }

    #[inline(always)]
    pub(super) fn write<S: Simd>(&self, simd: S, blocks: &mut [Block]) {
        let (rows, rounded) = (&mut blocks[usize::from(self.block)].rotation, widen(simd, &self.components));
        let kept = rounded.dot(rounded).simd_eq(0.0).select(f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
        (rounded.shrunk_to_unit(UNIT) + Quaternions::load(simd, rows).scaled(kept)).store(rows);
    }
}
