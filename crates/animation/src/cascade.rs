//! Forward kinematics: from local transforms to matrices in model space.

use throng_math::Affine;
use throng_math::simd::*;

use crate::Skeleton;
use crate::channels::{Block, Channels};
use crate::lanes::Quaternions;

/// Fills `matrices`, which has a place for each joint. Compiled once for each level.
#[inline(never)]
pub(crate) fn to_model_space<S: Simd>(simd: S, skeleton: &Skeleton, pose: &Channels, matrices: &mut [Affine]) {
    simd.vectorize(
        #[inline(always)]
        || {
            write_local_matrices(simd, pose.blocks(), matrices);
            for link in skeleton.links() {
                let (earlier, rest) = matrices.split_at_mut(usize::from(link.joint));
                rest[0] = multiply(simd, &earlier[usize::from(link.parent)], &rest[0]);
            }
        },
    );
}

#[inline(always)]
fn write_local_matrices<S: Simd>(simd: S, blocks: &[Block], matrices: &mut [Affine]) {
    let (whole, partial) = matrices.as_chunks_mut::<LANES>();
    for (block, matrices) in blocks.iter().zip(whole) {
        write_block(simd, block, matrices);
    }
    if let (Some(block), false) = (blocks.last(), partial.is_empty()) {
        write_block(simd, block, partial);
    }
}

/// Writes as many of a block's matrices as there is room for.
#[inline(always)]
fn write_block<S: Simd>(simd: S, block: &Block, matrices: &mut [Affine]) {
    let Quaternions { x, y, z, w } = Quaternions::load(simd, &block.rotation);
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, xz, yz) = (x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let rotation =
        [[1.0 - (yy + zz), xy - wz, xz + wy], [xy + wz, 1.0 - (xx + zz), yz - wx], [xz - wy, yz + wx, 1.0 - (xx + yy)]];
    let scale = [block.scale[0].load(simd), block.scale[1].load(simd), block.scale[2].load(simd)];
    for (row, [a, b, c]) in rotation.into_iter().enumerate() {
        let (first, third) = (a * scale[0], c * scale[2]);
        let (second, fourth) = (b * scale[1], block.translation[row].load(simd));
        // Two rounds of interleaving transpose the four columns into this row of two joints at a time.
        let ((odd_low, odd_high), (even_low, even_high)) = (first.interleave(third), second.interleave(fourth));
        let (low, high) = (odd_low.interleave(even_low), odd_high.interleave(even_high));
        for (pair, rows) in [low.0, low.1, high.0, high.1].into_iter().enumerate() {
            let (left, right) = rows.split();
            for (joint, values) in [(2 * pair, left), (2 * pair + 1, right)] {
                if let Some(matrix) = matrices.get_mut(joint) {
                    values.store_array(&mut matrix.rows[row]);
                }
            }
        }
    }
}

/// The map that applies `inner`, then `outer`.
#[inline(always)]
pub(crate) fn multiply<S: Simd>(simd: S, outer: &Affine, inner: &Affine) -> Affine {
    let x = f32x8::block_splat(f32x4::load_array_ref(simd, &inner.rows[0]));
    let y = f32x8::block_splat(f32x4::load_array_ref(simd, &inner.rows[1]));
    let z = f32x8::block_splat(f32x4::load_array_ref(simd, &inner.rows[2]));
    let last_only = u32x8::load_array(simd, [0, 0, 0, u32::MAX, 0, 0, 0, u32::MAX]);

    // The first two rows go side by side, and then the third alone.
    let mut product = Affine::IDENTITY;
    let rows = f32x8::from_slice(simd, outer.rows[..2].as_flattened());
    let translation = f32x8::from_bits(rows.to_bits() & last_only);
    let sum = (x * column(simd, rows, 0) + y * column(simd, rows, 1)) + (z * column(simd, rows, 2) + translation);
    sum.store_slice(product.rows[..2].as_flattened_mut());

    let row = f32x8::block_splat(f32x4::load_array_ref(simd, &outer.rows[2]));
    let translation = f32x8::from_bits(row.to_bits() & last_only);
    let sum = (x * column(simd, row, 0) + y * column(simd, row, 1)) + (z * column(simd, row, 2) + translation);
    sum.split().0.store_array(&mut product.rows[2]);
    product
}

/// Fills each of two rows with one of its own four numbers.
#[inline(always)]
fn column<S: Simd>(simd: S, rows: f32x8<S>, index: u8) -> f32x8<S> {
    let bytes = u32::from_ne_bytes([4 * index, 4 * index + 1, 4 * index + 2, 4 * index + 3]);
    rows.swizzle_dyn_within_blocks(u32x8::splat(simd, bytes).to_bytes())
}
