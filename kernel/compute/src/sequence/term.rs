//! A far term of a linear recurrence, as a coefficient of its generating function.

use dashu_int::ops::{BitTest, RemEuclid};
use dashu_int::{IBig, UBig};
use jacobian_values::{Budget, Error, Integer, Long, Rational, Stop};

use super::no_inverse;
use crate::combinatorics::long_fraction;
use crate::integer::big::{self, bits, to_big, to_natural};
use crate::integer::euclid::{extended_gcd, gcd};
use crate::integer::lists::cleared;
use crate::univariate::kronecker;

/// a(n), where a(n) = c1 a(n-1) + ... + cd a(n-d) after `initial`, which has at least d terms.
pub fn recurrence_term(
    coefficients: &[Rational],
    initial: &[Rational],
    n: &Integer,
    modulus: Option<&Integer>,
    budget: &Budget,
) -> Result<Long<Rational>, Error> {
    let (order, modulus) = (coefficients.len(), modulus.map(to_big));
    let ((mut weights, mut growth), (mut terms, mut below)) =
        (cleared(coefficients, budget)?, cleared(initial, budget)?);
    if let Some(modulus) = &modulus {
        for (numbers, denominator) in [(&mut weights, &mut growth), (&mut terms, &mut below)] {
            let [common, inverse, _] =
                extended_gcd(std::mem::replace(denominator, IBig::ONE), modulus.clone(), budget)?;
            if !common.is_one() {
                return Err(no_inverse());
            }
            numbers.iter_mut().for_each(|number| *number = (&*number * &inverse).rem_euclid(modulus).into());
        }
    }
    let above = if let Some(given) = usize::try_from(n).ok().filter(|n| *n < terms.len()) {
        terms.swap_remove(given)
    } else {
        // With D the coefficients' denominator, D^n a(n) follows a recurrence in integers.
        let mut terms = terms.split_off(terms.len() - order);
        let index = to_natural(n) - (initial.len() - order);
        let (mut denominator, mut scale) = (vec![IBig::ONE], IBig::ONE);
        for (weight, term) in weights.iter().zip(&mut terms) {
            denominator.push(-big::product(weight, &scale, budget)?);
            *term *= &scale;
            scale *= &growth;
        }
        if !growth.is_one() {
            below *= big::power(&growth, u32::try_from(&index).unwrap_or(u32::MAX), budget)?;
        }
        let numerator = product(&terms, &denominator, order, budget)?;
        far_coefficient(numerator, denominator, &index, modulus.as_ref(), budget)?
    };
    let common = if below.is_one() { IBig::ONE } else { gcd(&above, &below, budget)? };
    Ok(long_fraction(&(above / &common), &(below / common), budget)?)
}

/// The coefficient of x^index in a quotient whose denominator begins with 1.
///
/// Bostan and Mori's method: P(x)/Q(x) is P(x)Q(-x) over a polynomial in x^2, so the even or the odd half of that
/// numerator leaves the same problem at half the index.
pub(crate) fn far_coefficient(
    mut numerator: Vec<IBig>,
    mut denominator: Vec<IBig>,
    index: &UBig,
    modulus: Option<&IBig>,
    budget: &Budget,
) -> Result<IBig, Stop> {
    // left * even - x^shift * right * odd.
    let combined = |[left, right]: [&[IBig]; 2], [even, odd]: &[Vec<IBig>; 2], shift: usize, length: usize| {
        let (mut sums, taken) = (product(left, even, length, budget)?, product(right, odd, length - shift, budget)?);
        sums.resize(sums.len().max(taken.len() + shift), IBig::ZERO);
        sums[shift..].iter_mut().zip(taken).for_each(|(sum, part)| *sum -= part);
        for sum in &mut sums {
            budget.number(bits(sum))?;
            if let Some(modulus) = modulus {
                *sum = std::mem::take(sum).rem_euclid(modulus).into();
            }
        }
        while sums.pop_if(|lead| lead.is_zero()).is_some() {}
        Ok::<_, Stop>(sums)
    };
    for bit in 0..index.bit_len() {
        // No coefficient past the index that remains can matter.
        let left = index.bit_len() - bit - 1;
        let length = if left < 30 { usize::try_from(index >> (bit + 1)).unwrap_or(0) + 1 } else { 1 << 30 };
        let ([even, odd], halves) = (by_parity(numerator), by_parity(denominator));
        numerator = match index.bit(bit) {
            true => combined([&odd, &even], &halves, 0, length)?,
            false => combined([&even, &odd], &halves, 1, length)?,
        };
        denominator = combined([&halves[0], &halves[1]], &halves, 1, length)?;
    }
    let constant = numerator.into_iter().next().unwrap_or_default();
    Ok(modulus.map_or(constant.clone(), |modulus| constant.rem_euclid(modulus).into()))
}

fn by_parity(polynomial: Vec<IBig>) -> [Vec<IBig>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    polynomial.into_iter().enumerate().for_each(|(exponent, coefficient)| halves[exponent % 2].push(coefficient));
    halves
}

/// At most `length` coefficients of the product.
fn product(left: &[IBig], right: &[IBig], length: usize, budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let (left, right) = (&left[..left.len().min(length)], &right[..right.len().min(length)]);
    if left.len().min(right.len()) > 8 {
        let mut whole = kronecker::product(left, right, budget)?;
        whole.truncate(length);
        return Ok(whole);
    }
    let mut sums = vec![IBig::ZERO; length.min((left.len() + right.len()).saturating_sub(1))];
    for (shift, factor) in left.iter().enumerate() {
        for (sum, other) in sums[shift..].iter_mut().zip(right) {
            *sum += big::product(factor, other, budget)?;
        }
    }
    Ok(sums)
}
