//! Euclid's algorithm, and what follows from its remainders.

use jacobian_values::{Budget, Stop};

use super::{Coefficients, Poly, difference, divide, monic, product, trimmed};

/// The remainder times a nonzero scale, and that scale. The usual step, with a quotient of degree 1, then needs one
/// pass and no inverse.
fn scaled_remainder<F: Coefficients>(
    field: &F,
    mut dividend: Poly<F>,
    divisor: &[F::Residue],
    budget: &Budget,
) -> Result<(Poly<F>, F::Residue), Stop> {
    let degree = divisor.len() - 1;
    if dividend.len() != degree + 2 || degree == 0 {
        let [_, remainder] = divide(field, dividend, divisor, budget)?;
        return Ok((remainder, field.one()));
    }
    budget.work(20 + degree * field.cost())?;
    let (top, lead) = (&dividend[degree + 1], &divisor[degree]);
    let (scale, linear) = (field.times(lead, lead), field.negative(&field.times(top, lead)));
    let constant = field.minus(&field.times(top, &divisor[degree - 1]), &field.times(&dividend[degree], lead));
    dividend.truncate(degree);
    dividend[0] = field.dot([(&scale, &dividend[0]), (&constant, &divisor[0])]);
    field.mix(&mut dividend[1..], &scale, [(&constant, &divisor[1..]), (&linear, divisor)]);
    Ok((trimmed(dividend), scale))
}

/// Monic, or zero.
pub fn gcd<F: Coefficients>(
    field: &F,
    mut left: Poly<F>,
    mut right: Poly<F>,
    budget: &Budget,
) -> Result<Poly<F>, Stop> {
    while right.len() > 1 {
        let (remainder, _) = scaled_remainder(field, left, &right, budget)?;
        (left, right) = (right, remainder);
    }
    Ok(if right.is_empty() { monic(field, left) } else { vec![field.one()] })
}

/// Zero if either is zero.
pub fn resultant<F: Coefficients>(
    field: &F,
    mut left: Poly<F>,
    mut right: Poly<F>,
    budget: &Budget,
) -> Result<F::Residue, Stop> {
    let (mut numerator, mut denominator) = (field.one(), field.one());
    while !left.is_empty() && !right.is_empty() {
        let (m, n) = (left.len() - 1, right.len() - 1);
        if n == 0 {
            return Ok(field.times(&field.times(&numerator, &field.power(&right[0], m)), &field.inverse(&denominator)));
        }
        let (remainder, scale) = scaled_remainder(field, left, &right, budget)?;
        let factor = field.power(&right[n], m + 1 - remainder.len());
        numerator = field.times(&numerator, &if m & n & 1 == 1 { field.negative(&factor) } else { factor });
        denominator = field.times(&denominator, &field.power(&scale, n));
        (left, right) = (right, remainder);
    }
    Ok(Default::default())
}

/// The inverse of a polynomial that is prime to the modulus.
pub fn inverse_modulo<F: Coefficients>(
    field: &F,
    polynomial: &[F::Residue],
    modulus: &[F::Residue],
    budget: &Budget,
) -> Result<Poly<F>, Stop> {
    let (mut large, mut small) = (polynomial.to_vec(), modulus.to_vec());
    let (mut earlier, mut multiplier) = (vec![field.one()], Vec::new());
    while small.len() > 1 {
        let [quotient, remainder] = divide(field, large, &small, budget)?;
        let next = difference(field, earlier, &product(field, &quotient, &multiplier, budget)?);
        (large, small, earlier, multiplier) = (small, remainder, multiplier, next);
    }
    field.mix(&mut multiplier, &field.inverse(&small[0]), []);
    Ok(multiplier)
}
