//! Relations between polynomials.

mod gcd;
mod identity;
pub(crate) mod lemmas;

pub use gcd::{Cofactors, GCD, Pair};
pub use identity::{IDENTITY, NORMAL_FORM, Sides, Verdict, Written};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&GCD, &IDENTITY, &NORMAL_FORM];
