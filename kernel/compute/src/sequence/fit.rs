//! The shortest linear recurrence that fits some terms.

use dashu_int::IBig;
use jacobian_values::{Budget, Error, Integer, Rational, Stop};

use super::no_inverse;
use crate::integer::big::{bits, product, to_rational};
use crate::integer::lists::{cleared, dot};
use crate::modular::{Field, Remainders, smallest_fraction};

pub struct Fit {
    pub coefficients: Vec<Rational>,
    /// Over Q, a prime modulo which the terms have no shorter recurrence either.
    pub prime: Option<Integer>,
}

/// One with fewer than half as many coefficients as there are terms. The modulus is a prime below 2^62.
///
/// Over Q the recurrences modulo more and more primes are joined, until the result fits the terms.
pub fn shortest_recurrence(terms: &[Rational], modulus: Option<u64>, budget: &Budget) -> Result<Option<Fit>, Error> {
    let (numerators, common) = cleared(terms, budget)?;
    if let Some(field) = modulus.map(Field) {
        if field.reduce(&common) == 0 {
            return Err(no_inverse());
        }
        let found = massey(&numerators, field, budget)?;
        return Ok(
            found.map(|found| Fit { coefficients: found.into_iter().map(Rational::from).collect(), prime: None })
        );
    }
    let (mut fields, mut images, mut failures) = (Vec::new(), Vec::<Vec<u64>>::new(), 0);
    for field in Field::descending().filter(|field| field.reduce(&common) != 0) {
        let Some(image) = massey(&numerators, field, budget)? else {
            failures += 1;
            if failures == 2 {
                break;
            }
            continue;
        };
        // A prime that gives another length is unlucky, or all the earlier ones were.
        if images.last().is_some_and(|earlier| earlier.len() != image.len()) {
            (fields, images) = (Vec::new(), Vec::new());
        }
        if fields.len().is_power_of_two()
            && let Some(coefficients) = joined(&fields, &images, field, &image, budget)?
            && fits(&coefficients, &numerators, budget)?
        {
            return Ok(Some(Fit { coefficients, prime: Some(field.0.into()) }));
        }
        fields.push(field);
        images.push(image);
    }
    Ok(None)
}

fn fits(coefficients: &[Rational], terms: &[IBig], budget: &Budget) -> Result<bool, Stop> {
    let (weights, below) = cleared(coefficients, budget)?;
    for window in terms.windows(weights.len() + 1) {
        let (last, earlier) = window.split_last().expect("a window is not empty");
        if dot(earlier.iter().rev(), &weights, budget)? != product(last, &below, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The fractions with these images, if they also have the image `expected` in the field `last`.
fn joined(
    fields: &[Field],
    images: &[Vec<u64>],
    last: Field,
    expected: &[u64],
    budget: &Budget,
) -> Result<Option<Vec<Rational>>, Stop> {
    let (remainders, mut fractions) = (Remainders::new(fields, budget)?, Vec::new());
    for (place, expected) in expected.iter().enumerate() {
        let residues: Vec<_> = images.iter().map(|image| image[place]).collect();
        let [above, below] = smallest_fraction(&remainders.combine(&residues, budget)?, remainders.modulus(), budget)?;
        if last.reduce(&below) == 0 || last.reduce(&above) != last.times(last.reduce(&below), *expected) {
            return Ok(None);
        }
        fractions.push(to_rational(&above, &below, budget)?);
    }
    Ok(Some(fractions))
}

/// Berlekamp and Massey's algorithm, given up once the length reaches half the terms.
fn massey(terms: &[IBig], field: Field, budget: &Budget) -> Result<Option<Vec<u64>>, Stop> {
    let (mut current, mut previous, mut residues) = (vec![1], vec![1], Vec::with_capacity(terms.len()));
    let (mut shift, mut inverse) = (0, 1);
    for (index, term) in terms.iter().enumerate() {
        budget.work(30 + 5 * current.len() + bits(term) as usize / 32)?;
        residues.push(field.reduce(term));
        shift += 1;
        let products =
            current.iter().zip(residues.iter().rev()).map(|(left, right)| u128::from(*left) * u128::from(*right));
        // Taking off the multiple of the prime in the top word keeps the sum within 128 bits.
        let top = u128::from(field.0) << 64;
        let error = (products.fold(0, |sum, product| (sum + product).min((sum + product).wrapping_sub(top)))
            % u128::from(field.0)) as u64;
        if error == 0 {
            continue;
        }
        let (length, before) = (current.len() - 1, current.clone());
        if 2 * length <= index {
            if 2 * (index + 1 - length) >= terms.len() {
                return Ok(None);
            }
            current.resize(index + 2 - length, 0);
        }
        field.subtract_multiple(&mut current[shift..], field.times(error, inverse), &previous);
        if 2 * length <= index {
            (previous, shift, inverse) = (before, 0, field.inverse(error));
        }
    }
    Ok((!terms.is_empty()).then(|| current[1..].iter().map(|weight| field.minus(0, *weight)).collect()))
}
