//! The elementary operations, from and to the trusted side's polynomials.

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Error, Monomial, Polynomial, Rational, Stop};
use rustc_hash::FxHashMap;

use super::division::divide;
use super::ring::Ring;
use super::sparse::Sparse;
use crate::integer::big;

/// The ring has the variables of the polynomial and of the images.
pub fn substitution(
    polynomial: &Polynomial,
    images: &BTreeMap<String, Polynomial>,
    ring: &Ring,
) -> Result<Polynomial, Error> {
    let image = |(rank, name)| images.get(name).map_or(Ok(Sparse::variable(rank)), |image| ring.read(image));
    let images = (0..).zip(ring.variables()).map(image).collect::<Result<Vec<_>, _>>()?;
    Ok(ring.write(ring.substitute(&ring.read(polynomial)?, &images)?)?)
}

/// The point has a coordinate for each variable, by rank.
pub fn value(polynomial: &Polynomial, point: &[Rational], ring: &Ring) -> Result<Rational, Error> {
    let images = point.iter().map(|coordinate| ring.constant(coordinate)).collect::<Result<Vec<_>, _>>()?;
    Ok(ring.substitute(&ring.read(polynomial)?, &images)?.to_rational(ring.budget)?)
}

/// In the ring's first variable.
pub fn derivative(polynomial: &Polynomial, ring: &Ring) -> Result<Polynomial, Error> {
    Ok(ring.write(ring.derivative(&ring.read(polynomial)?, 0)?)?)
}

/// In the ring's first variable. `None` if the modulus divides a new exponent.
pub fn antiderivative(polynomial: &Polynomial, ring: &Ring) -> Result<Option<Polynomial>, Error> {
    let (Sparse { terms, denominator }, variable) = (ring.read(polynomial)?, Monomial::new([(0, 1)]));
    // Each term keeps its own denominator, since their lcm would grow with the degree.
    let mut raised = Vec::with_capacity(terms.len());
    for (monomial, coefficient) in terms {
        let monomial = monomial.times(&variable)?;
        let below = &denominator * monomial.exponent(0);
        if ring.modulus.as_ref().is_some_and(|modulus| (&below % modulus).is_zero()) {
            return Ok(None);
        }
        let coefficient = ring.fraction(coefficient, below)?.to_rational(ring.budget)?;
        raised.push((monomial, coefficient));
    }
    Ok(Some(ring.write_terms(raised)?))
}

/// The content and the primitive part.
pub fn primitive_part(polynomial: &Polynomial, ring: &Ring) -> Result<(Rational, Polynomial), Error> {
    let (content, part) = ring.primitive(ring.read(polynomial)?)?;
    Ok((content.to_rational(ring.budget)?, ring.write(part)?))
}

/// The quotient and the remainder.
pub fn division(dividend: &Polynomial, divisor: &Polynomial, ring: &Ring) -> Result<[Polynomial; 2], Error> {
    let [quotient, remainder] = divide(&ring.read(dividend)?, &nonzero_divisor(divisor, ring)?, ring)?;
    Ok([ring.write(quotient)?, ring.write(remainder)?])
}

pub(super) fn nonzero_divisor(divisor: &Polynomial, ring: &Ring) -> Result<Sparse, Error> {
    let zero = || Error::new("division_by_zero", "the divisor is zero", "").at("right");
    Some(ring.read(divisor)?).filter(|divisor| !divisor.is_zero()).ok_or_else(zero)
}

/// Lagrange's formula, summed by halves. Each point is a pair, and the ring has one variable.
pub fn interpolation(points: &[Vec<Rational>], ring: &Ring) -> Result<Polynomial, Error> {
    let (mut seen, mut samples) = (FxHashMap::default(), Vec::new());
    for (index, point) in points.iter().enumerate() {
        let (x, y) = (ring.constant(&point[0])?, ring.constant(&point[1])?);
        let numerator = |constant: &Sparse| constant.terms.first().map_or(IBig::ZERO, |(_, value)| value.clone());
        let place = [numerator(&x), x.denominator];
        match seen.insert(place.clone(), y.clone()) {
            None => samples.push((place, y)),
            Some(earlier) if earlier == y => {}
            Some(_) => {
                return Err(Error::invalid("an earlier point has the same x and another y", "").at(index).at("points"));
            }
        }
    }
    let mut fractions = Vec::new();
    for (index, ([a, d], y)) in samples.iter().enumerate() {
        // With x = a/d, the product of the other factors d*x - a at this place.
        let (mut product, mut pending) = (IBig::ONE, IBig::ONE);
        for (_, ([other_a, other_d], _)) in samples.iter().enumerate().filter(|(other, _)| *other != index) {
            ring.budget.number(big::bits(a) + big::bits(other_a) + big::bits(d) + big::bits(other_d))?;
            pending *= other_d * a - other_a * d;
            if big::bits(&pending) > 96 {
                product =
                    ring.integer(big::product(&product, &std::mem::replace(&mut pending, IBig::ONE), ring.budget)?)?;
            }
        }
        let weight = ring.fraction(big::power(d, samples.len() as u32 - 1, ring.budget)?, product * pending)?;
        let factor = ring.minus(Sparse::term(Monomial::new([(0, 1)]), d.clone()), Sparse::integer(a.clone()))?;
        fractions.push([ring.times(y, &weight)?, factor]);
    }
    Ok(ring.write(sum_of_fractions(&fractions, ring)?.map_or_else(Sparse::default, |[numerator, _]| numerator))?)
}

/// Over the product of the denominators.
fn sum_of_fractions(fractions: &[[Sparse; 2]], ring: &Ring) -> Result<Option<[Sparse; 2]>, Stop> {
    if fractions.len() < 2 {
        return Ok(fractions.first().cloned());
    }
    let (left, right) = fractions.split_at(fractions.len() / 2);
    let (Some([a, b]), Some([c, d])) = (sum_of_fractions(left, ring)?, sum_of_fractions(right, ring)?) else {
        return Ok(None);
    };
    Ok(Some([ring.sum(vec![ring.times(&a, &d)?, ring.times(&c, &b)?])?, ring.times(&b, &d)?]))
}
