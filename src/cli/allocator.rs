//! Fits the C library's allocator to a limit on address space, such as `ulimit -v`.

/// Keeps glibc from making more heaps than the limit has room for. It must be called before any thread starts.
///
/// glibc reserves 64 MiB of address space for each thread's heap. If that fails, it tries again at every
/// allocation and then maps a whole page for it, which soon uses up the limit and makes other mappings fail.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "`mallopt` is a C function")]
pub(super) fn fit_to_address_limit() {
    use std::ffi::c_int;

    use rustix::process::{Resource, getrlimit};

    const M_ARENA_MAX: c_int = -8;
    /// The heaps may reserve a quarter of the limit.
    const LIMIT_PER_HEAP: u64 = 256 << 20;
    unsafe extern "C" {
        fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }

    if let Some(limit) = getrlimit(Resource::As).current {
        let heaps = c_int::try_from(limit / LIMIT_PER_HEAP).unwrap_or(c_int::MAX).max(1);
        // SAFETY: the declaration matches glibc's, and any positive value is valid for this parameter.
        unsafe { mallopt(M_ARENA_MAX, heaps) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn fit_to_address_limit() {}
