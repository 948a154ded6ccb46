//! A crowd's matrices have left the cache by the next frame. Asking for the next character's while this one is posed
//! hides the wait for memory behind that work.

use throng_math::Affine;
use throng_math::simd::*;

/// A hint, which changes no result. Only x86-64 has a way to give it without `unsafe`.
#[inline(always)]
pub(crate) fn prefetch<S: Simd>(simd: S, matrices: &[Affine]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch_lines(sse2, bytemuck::cast_slice(matrices));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (simd, matrices);
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline]
    fn prefetch_lines(_sse2: Sse2, bytes: &[u8]) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

        const CACHE_LINE: usize = 64;

        for line in bytes.chunks(CACHE_LINE) {
            _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast());
        }
    }
);
