//! Partial fractions in one variable, one irreducible factor of the denominator at a time.

use dashu_int::IBig;
use jacobian_values::{Error, Polynomial, Stop};

use super::division::{divide, known_quotient};
use super::operations::nonzero_divisor;
use super::ring::Ring;
use super::sparse::Sparse;

/// A numerator over a power of the factor at this position.
pub struct Fraction {
    pub numerator: Polynomial,
    pub factor: usize,
    pub power: u32,
}

/// The polynomial part, and the nonzero fractions by factor and rising power. `factors` are those of `right`.
pub fn partial_fractions(
    left: &Polynomial,
    right: &Polynomial,
    factors: &[(Polynomial, u32)],
    ring: &Ring,
) -> Result<(Polynomial, Vec<Fraction>), Error> {
    let right = nonzero_divisor(right, ring)?;
    let [whole, proper] = divide(&ring.read(left)?, &right, ring)?;
    let modulo =
        |polynomial: &Sparse, divisor: &Sparse| divide(polynomial, divisor, ring).map(|[_, remainder]| remainder);
    let mut fractions = Vec::new();
    for (position, (factor, multiplicity)) in factors.iter().enumerate() {
        let (factor, known) = (ring.read(factor)?, fractions.len());
        let highest = ring.power(&factor, *multiplicity)?;
        let (mut rest, others) =
            (modulo(&proper, &highest)?, modulo(&known_quotient(&right, &highest, ring)?, &highest)?);
        let inverse = inverse(modulo(&others, &factor)?, factor.clone(), ring)?;
        // The digits of rest/others in base `factor`, from the lowest.
        for power in (1..=*multiplicity).rev() {
            let digit = modulo(&ring.times(&modulo(&rest, &factor)?, &inverse)?, &factor)?;
            if power > 1 {
                rest = known_quotient(&ring.minus(rest, ring.times(&digit, &others)?)?, &factor, ring)?;
            }
            if !digit.is_zero() {
                fractions.push(Fraction { numerator: ring.write(digit)?, factor: position, power });
            }
            if rest.is_zero() {
                break;
            }
        }
        fractions[known..].reverse();
    }
    Ok((ring.write(whole)?, fractions))
}

/// Of a remainder that is prime to the modulus, by Euclid's algorithm.
fn inverse(mut small: Sparse, mut large: Sparse, ring: &Ring) -> Result<Sparse, Stop> {
    let (mut multiplier, mut earlier) = (Sparse::integer(IBig::ONE), Sparse::default());
    loop {
        let (content, primitive) = ring.primitive(small)?;
        multiplier = known_quotient(&multiplier, &content, ring)?;
        if primitive.is_constant() {
            return Ok(multiplier);
        }
        let [quotient, remainder] = divide(&large, &primitive, ring)?;
        let next = ring.minus(earlier, ring.times(&quotient, &multiplier)?)?;
        (large, small, earlier, multiplier) = (primitive, remainder, multiplier, next);
    }
}
