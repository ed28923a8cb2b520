//! Exact linear algebra over Q, over Z and modulo a prime.
//!
//! A `modulus` is a prime that divides no denominator of an entry.

mod bounds;
mod determinant;
mod digits;
mod elimination;
mod float;
mod fraction_free;
mod fractions;
mod grid;
mod hermite;
mod krylov;
mod lifting;
mod linear;
mod operator;
mod product;
mod residues;
mod scalars;
mod smith;
mod spectrum;
mod symbolic;
mod system;
mod triangle;
mod words;

pub use determinant::{Divisor, determinant};
pub(crate) use fraction_free::triangulate;
pub use hermite::{Hermite, Minor, hermite_form};
pub use linear::{Adjugate, Ranked, Solved, adjugate, inverse, kernel, rank, rref, solve};
pub use product::{power, product};
pub use smith::{diagonal_factors, invariant_factors, smith_transforms, unimodular_inverse};
pub use spectrum::{Minimal, characteristic_polynomial, minimal_polynomial};
pub use symbolic::{polynomial_determinant, polynomial_product, sum};

fn prime_of(modulus: &Option<jacobian_values::Modulus>) -> Option<dashu_int::IBig> {
    modulus.as_ref().map(|modulus| crate::integer::big::to_big(modulus.get()))
}
