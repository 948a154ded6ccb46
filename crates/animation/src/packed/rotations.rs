//! Moving rotations.
//!
//! A key is `before * turn * after`. The two outer factors belong to the track, and are chosen so that the turns
//! centre on no rotation and spread most along X and least along Z: a knee or a finger needs bits for X alone. A turn
//! is stored as its stereographic projection (modified Rodrigues parameters), which has three numbers, covers every
//! rotation without a special case, and is undone with one division.

use throng_math::simd::*;

use super::bits::{BitWriter, Run, Words, middle_code};
use super::fit::{FittedRotation, round};
use super::short::{UNIT, widen};
use super::slerp::Slerp;
use crate::channels::Block;
use crate::lanes::{Quaternions, Row};

/// Eight joints.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RotationGroup {
    pub(super) joints: [u16; LANES],
    before: [[i16; LANES]; 4],
    after: [[i16; LANES]; 4],
    step: [f32; LANES],
    axes: [Run; 3],
}

impl RotationGroup {
    /// The bits that each axis of a group would take.
    pub(super) fn widths<'a>(lanes: impl IntoIterator<Item = &'a FittedRotation>) -> [u32; 3] {
        lanes.into_iter().fold([0; 3], |widest, lane| [0, 1, 2].map(|axis| widest[axis].max(lane.widths[axis])))
    }

    pub(super) fn pack(lanes: [&FittedRotation; LANES], writer: &mut BitWriter) -> Self {
        let axes = [0, 1, 2].map(|axis| {
            let width = Self::widths(lanes)[axis];
            writer.write(width, lanes[0].turns.len(), |lane, frame| {
                middle_code(width).saturating_add_signed(round(lanes[lane].turns[frame][axis] / lanes[lane].step))
            })
        });
        Self {
            joints: lanes.map(|lane| lane.joint),
            before: [0, 1, 2, 3].map(|component| lanes.map(|lane| lane.before[component])),
            after: [0, 1, 2, 3].map(|component| lanes.map(|lane| lane.after[component])),
            step: lanes.map(|lane| lane.step),
            axes,
        }
    }

    /// Writes the groups' rotations.
    ///
    /// One group is a single chain of dependent steps, too long for the CPU to look past. So several go through each
    /// step in turn, and overlap.
    #[inline(always)]
    pub(super) fn sample_all<S: Simd>(
        simd: S,
        groups: &[Self],
        words: &[Words],
        frame: usize,
        t: f32,
        blocks: &mut [Block],
    ) {
        const AT_ONCE: usize = 4;

        let slerp = Slerp::new(t);
        let mut work = [[[Row::ZERO; 4]; 2]; AT_ONCE];
        for groups in groups.chunks(AT_ONCE) {
            for (group, [turn, next]) in groups.iter().zip(&mut work) {
                let turns = group.read_turns(simd, words, frame);
                turns[0].store(turn);
                turns[1].store(next);
            }
            for [turn, next] in &mut work[..groups.len()] {
                slerp.between(Quaternions::load(simd, turn), Quaternions::load(simd, next)).store(turn);
            }
            for (group, [turn, _]) in groups.iter().zip(&mut work) {
                let rotation = widen(simd, &group.before) * Quaternions::load(simd, turn) * widen(simd, &group.after);
                rotation.shrunk_to_unit(UNIT * UNIT).store(turn);
            }
            for (group, [rotation, _]) in groups.iter().zip(&work) {
                for (lane, joint) in group.joints.into_iter().map(usize::from).enumerate() {
                    for (row, component) in blocks[joint / LANES].rotation.iter_mut().zip(rotation) {
                        row.0[joint % LANES] = component.0[lane];
                    }
                }
            }
        }
    }

    /// The turns at a frame and at the next.
    #[inline(always)]
    fn read_turns<S: Simd>(&self, simd: S, words: &[Words], frame: usize) -> [Quaternions<S>; 2] {
        let x = self.read_axis(simd, 0, words, frame);
        let y = self.read_axis(simd, 1, words, frame);
        let z = self.read_axis(simd, 2, words, frame);
        [unproject_lanes(x[0], y[0], z[0]), unproject_lanes(x[1], y[1], z[1])]
    }

    #[inline(always)]
    fn read_axis<S: Simd>(&self, simd: S, axis: usize, words: &[Words], frame: usize) -> [f32x8<S>; 2] {
        let [from, to] = self.axes[axis].read_pair(simd, words, frame);
        let (middle, step) = (self.axes[axis].middle(), f32x8::load_array_ref(simd, &self.step));
        [(from - middle) * step, (to - middle) * step]
    }
}

#[inline(always)]
fn unproject_lanes<S: Simd>(x: f32x8<S>, y: f32x8<S>, z: f32x8<S>) -> Quaternions<S> {
    let scale = 2.0 / ((x * x + y * y) + (z * z + 1.0));
    Quaternions { x: x * scale, y: y * scale, z: z * scale, w: scale - 1.0 }
}
