//! Has glibc give the model's memory back to the system. It would keep much of it for the process.

#![allow(unsafe_code, reason = "only the C library can do it")]

use std::ffi::c_int;

const M_TRIM_THRESHOLD: c_int = -1;
const M_MMAP_THRESHOLD: c_int = -3;

// SAFETY: these are glibc's signatures, and both take the allocator's locks.
unsafe extern "C" {
    safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
    safe fn malloc_trim(keep: usize) -> c_int;
}

/// Left alone, both rise with the largest block ever freed, and each thread then keeps that much.
pub(crate) fn fix_thresholds() {
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
}

pub(crate) fn give_back() {
    malloc_trim(0);
}
