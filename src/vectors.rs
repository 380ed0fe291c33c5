//! The vector instructions that the fast solvers may use.

use fearless_simd::Level;

/// Returns the name and `Level` of each SIMD instruction set that this processor supports, from the portable
/// fallback up to the widest.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let mut levels = vec![("portable", Some(Level::fallback()))];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend([
        ("sse2", Level::new().as_sse2().map(Level::Sse2)),
        ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        ("avx512", Level::new().as_avx512().map(Level::Avx512)),
    ]);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    levels.push(("native", Some(Level::new())));
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
