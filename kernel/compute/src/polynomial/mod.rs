//! Algorithms on polynomials over Q.

pub(crate) mod determinant;
mod expand;
mod product;
pub(crate) mod sparse;

pub use expand::{Comparison, compare, expand};
