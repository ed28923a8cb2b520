//! Polynomials in one variable modulo a prime: coefficients from the constant up, with no leading zero.

mod coefficients;
mod division;
mod euclid;
mod factor;
pub mod small;

pub use coefficients::{Coefficients, Large, Word};
use dashu_int::IBig;
pub use division::{Divisor, divide};
pub use euclid::{gcd, inverse_modulo, resultant};
pub use factor::{Degrees, factor, square_free};
use jacobian_values::{Budget, Stop};
pub use small::Small;
use std::ops::Range;

use crate::univariate::kronecker;

pub type Poly<F> = Vec<<F as Coefficients>::Residue>;

pub fn trimmed<R: Default + PartialEq>(mut polynomial: Vec<R>) -> Vec<R> {
    while polynomial.pop_if(|lead| *lead == R::default()).is_some() {}
    polynomial
}

pub fn reduced<F: Coefficients>(field: &F, coefficients: &[IBig], budget: &Budget) -> Result<Poly<F>, Stop> {
    let residue =
        |number| budget.work(field.cost() + IBig::as_sign_words(number).1.len()).map(|()| field.reduce(number));
    coefficients.iter().map(residue).collect::<Result<_, _>>().map(trimmed)
}

/// With coefficients from 0 up to the prime.
pub fn lifted<F: Coefficients>(field: &F, polynomial: &[F::Residue]) -> Vec<IBig> {
    polynomial.iter().map(|residue| field.lift(residue)).collect()
}

pub fn monic<F: Coefficients>(field: &F, mut polynomial: Poly<F>) -> Poly<F> {
    if let Some(inverse) = polynomial.last().map(|lead| field.inverse(lead)) {
        field.mix(&mut polynomial, &inverse, []);
    }
    polynomial
}

pub fn derivative<F: Coefficients>(field: &F, polynomial: &[F::Residue]) -> Poly<F> {
    let terms = polynomial.iter().enumerate().skip(1);
    trimmed(terms.map(|(exponent, residue)| field.times(residue, &field.reduce(&exponent.into()))).collect())
}

pub fn difference<F: Coefficients>(field: &F, mut left: Poly<F>, right: &[F::Residue]) -> Poly<F> {
    left.resize(left.len().max(right.len()), Default::default());
    field.subtract(&mut left[..right.len()], right);
    trimmed(left)
}

pub fn product<F: Coefficients>(
    field: &F,
    left: &[F::Residue],
    right: &[F::Residue],
    budget: &Budget,
) -> Result<Poly<F>, Stop> {
    if left.is_empty() || right.is_empty() {
        return Ok(Vec::new());
    }
    product_part(field, left, right, 0..left.len() + right.len() - 1, budget)
}

/// The coefficients of the product at these exponents.
fn product_part<F: Coefficients>(
    field: &F,
    left: &[F::Residue],
    right: &[F::Residue],
    exponents: Range<usize>,
    budget: &Budget,
) -> Result<Poly<F>, Stop> {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    if short.len().min(exponents.len()) < F::SCHOOLBOOK_LIMIT {
        return field.convolve(short, long, exponents, budget);
    }
    let whole = kronecker::product(&lifted(field, short), &lifted(field, long), budget)?;
    Ok(exponents.map(|at| whole.get(at).map(|sum| field.reduce(sum)).unwrap_or_default()).collect())
}
