//! Algorithms on polynomials in one variable.

mod gcd;
pub(crate) mod kronecker;

pub use gcd::{Coprimality, gcd, gcd_with_cofactors};
