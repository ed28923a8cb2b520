//! Relations between residues, modulo any positive integer.

mod linear;
mod logarithm;
mod order;
mod square;

use jacobian_values::{Error, Integer, fields};
use num_traits::Signed;

use crate::AnyRelation;
pub use linear::*;
pub use logarithm::*;
pub use order::*;
pub use square::*;

pub(crate) static RELATIONS: &[&dyn AnyRelation] = &[
    &INVERSE,
    &POWER,
    &CHINESE_REMAINDER,
    &ORDER,
    &PRIMITIVE_ROOT,
    &DISCRETE_LOGARITHM,
    &SQUARE_ROOT,
    &JACOBI_SYMBOL,
    &QUADRATIC_RESIDUES,
];

fields! {
    pub struct Residue { n: Integer, modulus: Integer } => settle_residue;

    pub struct Residues { modulus: Integer } => settle_residues;
}

fn settle_residue(input: &mut Residue) -> Result<(), Error> {
    positive(&input.modulus).map_err(|error| error.at("modulus"))
}

fn settle_residues(input: &mut Residues) -> Result<(), Error> {
    positive(&input.modulus).map_err(|error| error.at("modulus"))
}

fn positive(modulus: &Integer) -> Result<(), Error> {
    if modulus.is_positive() { Ok(()) } else { Err(Error::invalid("a modulus must be positive", "")) }
}
