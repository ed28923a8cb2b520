//! Vector instructions, chosen when the program runs.
//!
//! Code gets them only where it is inlined into [`run`], so a kernel and all that it calls are `#[inline(always)]`.

pub use pulp::{Simd, WithSimd};

/// Runs a kernel with the widest vectors of this machine.
#[inline]
pub fn run<K: WithSimd>(kernel: K) -> K::Output {
    pulp::Arch::new().dispatch(kernel)
}

/// Runs a closure, marked `#[inline(always)]`, whose plain loops the compiler can vectorise. This bound makes it one
/// that is called once. Any other is reached through a shim, which is not inlined.
#[inline(always)]
pub fn loops<R>(work: impl FnOnce() -> R) -> R {
    run(work)
}

/// `a*b + c`, fused where that is one instruction. Use it only where the product is exact, so that machines agree.
#[inline(always)]
pub fn multiply_add<S: Simd>(a: f64, b: f64, c: f64) -> f64 {
    if S::F64_LANES >= 4 || cfg!(target_arch = "aarch64") { a.mul_add(b, c) } else { a * b + c }
}

/// Adding this leaves no bits for a fraction.
pub const SHIFT: f64 = (3u64 << 51) as f64;

/// The nearest integer, for a magnitude below 2^51.
#[inline(always)]
pub fn rounded(number: f64) -> f64 {
    (number + SHIFT) - SHIFT
}

/// The nearest integer, for a magnitude below 2^51. Unlike `as`, which saturates, this vectorises.
#[inline(always)]
pub fn to_i64(number: f64) -> i64 {
    (number + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}
