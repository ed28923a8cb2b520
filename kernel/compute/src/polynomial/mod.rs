//! Algorithms on polynomials over Q.

pub(crate) mod determinant;
mod expand;
mod gcd;
mod kronecker;
mod product;
pub(crate) mod sparse;

pub use expand::{Comparison, compare, expand};
pub use gcd::{Coprimality, gcd, gcd_with_cofactors};
