//! The gcd by a sequence of primitive remainders. It is slow, but needs no points and so serves any field.

use dashu_int::IBig;
use jacobian_values::{Arrange, Monomial, Stop};

use super::gcd;
use crate::polynomial::division::known_quotient;
use crate::polynomial::ring::Ring;
use crate::polynomial::sparse::Sparse;

/// Up to a constant, for polynomials that are not constant.
pub fn by_remainders(left: &Sparse, right: &Sparse, ring: &Ring) -> Result<Sparse, Stop> {
    let variable = left.terms[0].0.powers()[0].0.min(right.terms[0].0.powers()[0].0);
    let degree = |polynomial: &Sparse| polynomial.terms[0].0.exponent(variable);
    let (left_content, mut left) = primitive(left, variable, ring)?;
    let (right_content, mut right) = primitive(right, variable, ring)?;
    while !right.is_zero() {
        let (_, lead) = right.coefficients(variable).swap_remove(0);
        while !left.is_zero() && degree(&left) >= degree(&right) {
            let (own, factor) = left.coefficients(variable).swap_remove(0);
            let shift = Sparse::term(Monomial::new([(variable, own - degree(&right))]), IBig::ONE);
            left = ring.minus(ring.times(&left, &lead)?, ring.times(&ring.times(&factor, &shift)?, &right)?)?;
        }
        (left, right) = (right, primitive(&left, variable, ring)?.1);
    }
    ring.times(&left, &gcd(&left_content, &right_content, ring)?)
}

/// The gcd of the coefficients in the highest variable, and the quotient by it, up to constants.
fn primitive(polynomial: &Sparse, variable: u32, ring: &Ring) -> Result<(Sparse, Sparse), Stop> {
    let mut coefficients = polynomial.coefficients(variable);
    coefficients.arrange_by_key(|(_, coefficient)| coefficient.terms.len());
    let content = coefficients.iter().try_fold(Sparse::default(), |content, (_, next)| gcd(&content, next, ring))?;
    let part = if content.is_constant() { polynomial.clone() } else { known_quotient(polynomial, &content, ring)? };
    Ok((content, ring.primitive(part)?.1))
}
