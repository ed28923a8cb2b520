//! Sequences of rationals: recurrences, power series and differences.

mod fit;
mod series;
mod term;

pub use fit::{Fit, shortest_recurrence};
pub use series::{differences, series_coefficients};
pub(crate) use term::far_coefficient;
pub use term::recurrence_term;

use dashu_int::IBig;
use jacobian_values::{Budget, Error, Rational, Stop};

use crate::integer::big::{lcm, product, to_big};

/// The numerators over the least common denominator, and that denominator.
fn cleared(numbers: &[Rational], budget: &Budget) -> Result<(Vec<IBig>, IBig), Stop> {
    let common =
        numbers.iter().try_fold(IBig::ONE, |common, number| lcm(&common, &to_big(number.denominator()), budget))?;
    let numerator =
        |number: &Rational| product(&to_big(number.numerator()), &(&common / to_big(number.denominator())), budget);
    Ok((numbers.iter().map(numerator).collect::<Result<_, _>>()?, common))
}

fn no_inverse() -> Error {
    Error::new("division_by_zero", "a denominator shares a factor with the modulus", "")
}
