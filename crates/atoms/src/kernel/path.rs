//! What the processor can do. The kernel is written once, for vectors of eight numbers, and
//! `fearless_simd` turns those into SSE2, AVX2, NEON or WebAssembly's.

use fearless_simd::Level;

/// How many numbers a vector has.
pub const LANES: usize = 8;

/// Which instructions the kernel runs on. Only what is inlined into a `dispatch!` gets them.
#[derive(Clone, Copy)]
pub struct Path(pub Level);

impl Path {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            return Self(Level::Avx2(avx2));
        }
        Self::default()
    }
}

impl Default for Path {
    /// What every processor of this kind has.
    fn default() -> Self {
        Self(Level::baseline())
    }
}

/// Asks for memory that will soon be read, where the processor has a way to.
#[inline(always)]
pub fn fetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the kernel would otherwise spend most of its time waiting")]
    // SAFETY: every x86-64 has this hint, and it reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(place.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

/// Asks for the memory a few blocks on, since an x86 processor's own guess stops at each page's end.
#[inline(always)]
pub fn fetch_ahead<T>(block: &[T]) {
    for line in (0..size_of_val(block)).step_by(64) {
        fetch(block.as_ptr().wrapping_byte_add(line + 4096));
    }
}
