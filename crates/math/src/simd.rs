//! SIMD lanes for the sibling crates, chosen at run time.
//!
//! A kernel is an `#[inline(always)]` function that is generic over [`Simd`], and so is everything that it calls. It
//! works on [`LANES`] lanes whatever the CPU, and is entered once a batch through [`dispatch!`]. Sums, products,
//! quotients and square roots give the same bits at every level; fused and approximate operations do not.

pub use fearless_simd::prelude::*;
pub use fearless_simd::{self, Level, dispatch, f32x4, f32x8, i32x8, mask32x8, u32x8};

/// The number of logical lanes, on every CPU.
pub const LANES: usize = 8;

/// Every level that this CPU can run, the plainest first, so that a test can show that they agree.
pub fn supported_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].into_iter().flatten());
    levels.push(best);
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
