//! Which instructions the kernel runs on. It is written once, as loops that the compiler turns into
//! vectors: SSE2, NEON or WebAssembly's, and AVX2 as well where a processor may have it.

#[derive(Clone, Copy, Debug, Default)]
pub enum Path {
    #[default]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

/// Proof that this processor has AVX2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Path {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            return Self::Avx2(Avx2(()));
        }
        Self::Portable
    }

    /// Only what is inlined into `work` gets this path's instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            #[expect(unsafe_code, reason = "the benchmark's `paths` show the gain")]
            // SAFETY: an `Avx2` exists only if `fastest` has found the features.
            Self::Avx2(_) => unsafe { with_avx2(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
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
