//! Relations between polynomials in one variable.

mod gcd;

pub use gcd::{Cofactors, GCD, Pair};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&GCD];
