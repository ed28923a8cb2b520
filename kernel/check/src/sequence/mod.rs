//! Sequences of rationals: recurrences, power series and differences.

mod recurrence;
mod series;

pub(crate) use recurrence::nth_term;
pub use recurrence::{Coprime, RECURRENCE, RECURRENCE_TERM, Recurrence, Terms};
pub use series::{DIFFERENCES, Differences, SERIES_COEFFICIENTS, Series};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] =
    &[&RECURRENCE_TERM, &RECURRENCE, &SERIES_COEFFICIENTS, &DIFFERENCES];
