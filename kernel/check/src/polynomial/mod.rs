//! Relations between polynomials.

mod identity;
pub(crate) mod lemmas;

pub use identity::{IDENTITY, NORMAL_FORM, Sides, Verdict, Written};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&IDENTITY, &NORMAL_FORM];
