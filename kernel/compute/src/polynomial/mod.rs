//! Algorithms on polynomials in any number of variables, over Q or modulo a prime.

mod blocks;
pub(crate) mod determinant;
mod digits;
mod division;
pub(crate) mod expand;
mod gcd;
mod groebner;
mod horner;
mod newton;
mod operations;
mod packing;
mod partial_fractions;
mod power;
mod product;
mod real;
mod resultant;
pub(crate) mod ring;
mod shift;
mod sign;
mod solution;
pub(crate) mod sparse;
mod syzygy;

pub use expand::{Comparison, compare, expand};
pub use gcd::{Separation, gcd_with_evidence, square_free};
pub use groebner::{Membership, Steps, groebner_basis, ideal_member};
pub use operations::{antiderivative, derivative, division, interpolation, primitive_part, substitution, value};
pub use partial_fractions::partial_fractions;
pub use real::{Census, Positivity, positivity, real_roots};
pub use resultant::{discriminant, resultant};
pub use ring::Ring;
pub use solution::find_solution;
pub use syzygy::syzygy;
