//! The numbers of a pose, laid out for SIMD.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use throng_math::simd::LANES;
use throng_math::{Quaternion, Transform, UnitQuaternion, Vector3};

use crate::lanes::Row;

/// The local transforms of eight joints, one in each lane.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Block {
    pub(crate) translation: [Row; 3],
    pub(crate) rotation: [Row; 4],
    pub(crate) scale: [Row; 3],
}

impl Block {
    pub(crate) const ROWS: usize = size_of::<Self>() / size_of::<Row>();
    pub(crate) const TRANSLATION_ROW: usize = 0;
    pub(crate) const ROTATION_ROW: usize = 3;
    pub(crate) const SCALE_ROW: usize = 7;

    /// What lanes without a joint hold, so that arithmetic on them stays finite.
    const IDENTITY: Self = Self {
        translation: [Row::ZERO; 3],
        rotation: [Row::ZERO, Row::ZERO, Row::ZERO, Row::ONE],
        scale: [Row::ONE; 3],
    };
}

/// Every number that a clip can set: blocks of joints, and then morph weights. A channel is an index into them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Channels {
    rows: Vec<Row>,
    block_count: usize,
}

impl Channels {
    pub(crate) fn new(joint_count: usize) -> Self {
        let block_count = joint_count.div_ceil(LANES);
        Self { rows: bytemuck::cast_slice(&[Block::IDENTITY]).repeat(block_count), block_count }
    }

    /// The channel of a joint in one of its block's rows.
    pub(crate) fn index(joint: usize, row: usize) -> usize {
        (joint / LANES * Block::ROWS + row) * LANES + joint % LANES
    }

    /// Adds morph weights, and says which channels they became.
    pub(crate) fn append(&mut self, weights: &[f32]) -> Range<usize> {
        let start = self.values().len();
        self.rows.resize(self.rows.len() + weights.len().div_ceil(LANES), Row::ZERO);
        self.values_mut()[start..][..weights.len()].copy_from_slice(weights);
        start..start + weights.len()
    }

    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
        self.block_count = other.block_count;
    }

    /// Takes another's size and morph weights, and gives its blocks to be written over.
    #[inline(always)]
    pub(crate) fn like(&mut self, other: &Self) -> &mut [Block] {
        self.rows.resize(other.rows.len(), Row::ZERO);
        self.block_count = other.block_count;
        let (joints, weights) = self.rows.split_at_mut(self.block_count * Block::ROWS);
        if !weights.is_empty() {
            weights.copy_from_slice(&other.rows[joints.len()..]);
        }
        bytemuck::cast_slice_mut(joints)
    }

    #[inline]
    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    #[inline]
    pub(crate) fn rows_mut(&mut self) -> &mut [Row] {
        &mut self.rows
    }

    #[inline]
    pub(crate) fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.rows)
    }

    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.rows)
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &[Block] {
        bytemuck::cast_slice(&self.rows[..self.block_count * Block::ROWS])
    }

    #[inline]
    pub(crate) fn blocks_mut(&mut self) -> &mut [Block] {
        bytemuck::cast_slice_mut(&mut self.rows[..self.block_count * Block::ROWS])
    }

    pub(crate) fn transform(&self, joint: usize) -> Transform {
        let (block, lane) = (&self.blocks()[joint / LANES], joint % LANES);
        Transform {
            translation: Vector3::from(block.translation.map(|row| row.0[lane])),
            rotation: UnitQuaternion::new_unchecked(Quaternion::from(block.rotation.map(|row| row.0[lane]))),
            scale: Vector3::from(block.scale.map(|row| row.0[lane])),
        }
    }

    pub(crate) fn set_transform(&mut self, joint: usize, transform: &Transform) {
        let Block { translation, rotation, scale } = &mut self.blocks_mut()[joint / LANES];
        let values = transform.translation.iter().chain(&transform.rotation.coords).chain(&transform.scale);
        for (row, value) in translation.iter_mut().chain(rotation).chain(scale).zip(values) {
            row.0[joint % LANES] = *value;
        }
    }
}
