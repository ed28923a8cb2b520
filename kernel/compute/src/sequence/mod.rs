//! Sequences of rationals: recurrences, power series and differences.

mod fit;
mod series;
mod term;

pub use fit::{Fit, shortest_recurrence};
pub use series::{differences, series_coefficients};
pub(crate) use term::far_coefficient;
pub use term::recurrence_term;

use jacobian_values::Error;

fn no_inverse() -> Error {
    Error::new("division_by_zero", "a denominator shares a factor with the modulus", "")
}
