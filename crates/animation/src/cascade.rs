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
        let mut padded = [Affine::IDENTITY; LANES];
        write_block(simd, block, &mut padded);
        partial.copy_from_slice(&padded[..partial.len()]);
    }
}

#[inline(always)]
fn write_block<S: Simd>(simd: S, block: &Block, matrices: &mut [Affine; LANES]) {
    let Quaternions { x, y, z, w } = Quaternions::load(simd, &block.rotation);
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, xz, yz) = (x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let rotation =
        [[1.0 - (yy + zz), xy - wz, xz + wy], [xy + wz, 1.0 - (xx + zz), yz - wx], [xz - wy, yz + wx, 1.0 - (xx + yy)]];
    let scale = [block.scale[0].load(simd), block.scale[1].load(simd), block.scale[2].load(simd)];
    for (row, [a, b, c]) in rotation.into_iter().enumerate() {
        let by_joint = transpose(simd, [a * scale[0], b * scale[1], c * scale[2], block.translation[row].load(simd)]);
        for (joint, both_halves) in by_joint.into_iter().enumerate() {
            let (low, high) = both_halves.split();
            low.store_array(&mut matrices[joint].rows[row]);
            high.store_array(&mut matrices[joint + 4].rows[row]);
        }
    }
}

/// Transposes the low halves of four vectors, and the high halves. Each line compiles to one shuffle.
#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[inline(always)]
    fn zip<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
        [
            f32x8::load_array(simd, [a[0], b[0], a[1], b[1], a[4], b[4], a[5], b[5]]),
            f32x8::load_array(simd, [a[2], b[2], a[3], b[3], a[6], b[6], a[7], b[7]]),
        ]
    }
    let ([ac_low, ac_high], [bd_low, bd_high]) = (zip(simd, a, c), zip(simd, b, d));
    let ([first, second], [third, fourth]) = (zip(simd, ac_low, bd_low), zip(simd, ac_high, bd_high));
    [first, second, third, fourth]
}

/// The map that applies `inner`, then `outer`.
#[inline(always)]
pub(crate) fn multiply<S: Simd>(simd: S, outer: &Affine, inner: &Affine) -> Affine {
    let x = f32x4::load_array_ref(simd, &inner.rows[0]);
    let y = f32x4::load_array_ref(simd, &inner.rows[1]);
    let z = f32x4::load_array_ref(simd, &inner.rows[2]);
    let last_only = fearless_simd::u32x4::load_array(simd, [0, 0, 0, u32::MAX]);
    let mut product = Affine::IDENTITY;
    for (product, row) in product.rows.iter_mut().zip(&outer.rows) {
        let translation = f32x4::from_bits(f32x4::load_array_ref(simd, row).to_bits() & last_only);
        ((x * row[0] + y * row[1]) + (z * row[2] + translation)).store_array(product);
    }
    product
}
