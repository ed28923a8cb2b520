//! Algorithms on polynomials in any number of variables, over Q or modulo a prime.

mod blocks;
pub(crate) mod determinant;
mod digits;
mod division;
mod expand;
mod gcd;
mod groebner;
mod horner;
mod operations;
mod packing;
mod power;
mod product;
mod real;
pub(crate) mod ring;
mod shift;
mod sign;
pub(crate) mod sparse;

pub use expand::{Comparison, compare, expand};
pub use groebner::{Membership, Steps, groebner_basis, ideal_member};
pub use operations::{antiderivative, derivative, division, interpolation, primitive_part, substitution, value};
pub use real::{Census, Positivity, positivity, real_roots};
pub use ring::Ring;
