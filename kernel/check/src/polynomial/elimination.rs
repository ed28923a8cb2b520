//! Resultants and coprimality in several variables.

use std::collections::BTreeMap;

use jacobian_values::integer::product;
use jacobian_values::{Integer, Modulus, Monomial, Polynomial, Rational, fields, map_of};
use num_traits::Zero;

use super::evaluation::substitute;
use super::ring::Ring;
use crate::prime::PrimeCertificate;
use crate::{Checked, require};

fields! {
    /// For each variable, values of the others that leave two polynomials coprime. Over Q that is modulo `prime`,
    /// which is below 2^64.
    pub struct Separation { prime: Option<Modulus>, points: BTreeMap<String, BTreeMap<String, Integer>> }

    /// Weights for a polynomial's partial derivatives, whose sum is then coprime to it.
    pub struct Direction { weights: BTreeMap<String, Polynomial>, separation: Separation }
}

/// A common factor would hold some variable of both, and its lead in that variable would divide theirs. So at a point
/// where one of their leads is not zero it keeps its degree, and makes the resultant zero. By Gauss's lemma the same
/// goes modulo a prime that divides no denominator. The polynomials are reduced.
pub fn require_coprime(
    left: &Polynomial,
    right: &Polynomial,
    Separation { prime, points }: &Separation,
    ring: Ring,
) -> Checked {
    if left.is_zero() || right.is_zero() {
        let unit = |side: &Polynomial| side.as_constant().is_some_and(|constant| !constant.is_zero());
        return require(unit(left) || unit(right), "a factor is shared with zero");
    }
    require(prime.is_none() || ring.modulus.is_none(), "a second modulus is given")?;
    let field = if prime.is_some() { Ring::new(prime, &PrimeCertificate::default(), ring.budget)? } else { ring };
    let shared: Vec<_> = right.variables().collect();
    for name in left.variables().filter(|name| shared.contains(name)) {
        let values = points.get(name).into_iter().flatten().filter(|(other, _)| *other != name);
        let point = map_of(values.map(|(other, value)| (other.clone(), Polynomial::constant(value.clone()))));
        let images = [substitute(left, &point, field)?, substitute(right, &point, field)?];
        let kept = degree(&images[0], name) == degree(left, name) || degree(&images[1], name) == degree(right, name);
        require(kept, "both leads vanish at the point")?;
        let unit = images.iter().any(|image| !image.is_zero() && degree(image, name) == 0);
        require(
            unit || !resultant(&images[0], &images[1], name, field)?.is_zero(),
            "a common factor is not ruled out",
        )?;
    }
    Ok(())
}

/// A repeated factor would divide every partial derivative, and so any sum of their multiples.
pub fn require_square_free(
    polynomial: &Polynomial,
    Direction { weights, separation }: &Direction,
    ring: Ring,
) -> Checked {
    let partials = weights.keys().map(|name| ring.derivative(polynomial, name)).collect::<Checked<Vec<_>>>()?;
    require_coprime(polynomial, &ring.combination(weights.values().zip(&partials))?, separation, ring)
}

fn degree(polynomial: &Polynomial, name: &str) -> u32 {
    let Some(position) = polynomial.names().iter().position(|known| known == name) else { return 0 };
    polynomial.terms().iter().map(|(monomial, _)| monomial.exponent(position as u32)).max().unwrap_or(0)
}

/// The coefficients in one variable, from the constant up.
fn coefficients(polynomial: &Polynomial, name: &str, ring: Ring) -> Checked<Vec<Polynomial>> {
    let (names, length) = (polynomial.names(), u64::from(degree(polynomial, name)) + u64::from(!polynomial.is_zero()));
    ring.budget.allocate(length, 4 * size_of::<Polynomial>() as u64)?;
    let mut terms = vec![Vec::new(); length as usize];
    for (monomial, coefficient) in polynomial.terms() {
        let (own, others): (Vec<_>, _) =
            monomial.powers().iter().copied().partition(|(variable, _)| names[*variable as usize] == name);
        terms[own.first().map_or(0, |(_, exponent)| *exponent as usize)]
            .push((Monomial::new(others), coefficient.clone()));
    }
    terms.into_iter().map(|terms| Ok(Polynomial::new(names.clone(), terms, ring.budget)?)).collect()
}

/// Of reduced polynomials, by the subresultant sequence of Collins and Brown (Cohen, A Course in Computational
/// Algebraic Number Theory, algorithm 3.3.7). It is 0 if either is zero.
pub fn resultant(left: &Polynomial, right: &Polynomial, name: &str, ring: Ring) -> Checked<Polynomial> {
    let (mut a, mut b) = (coefficients(left, name, ring)?, coefficients(right, name, ring)?);
    let both_odd = |a: &[Polynomial], b: &[Polynomial]| a.len().is_multiple_of(2) && b.len().is_multiple_of(2);
    let mut negative = a.len() < b.len() && both_odd(&a, &b);
    if a.len() < b.len() {
        std::mem::swap(&mut a, &mut b);
    }
    // base^exponent / h^(exponent - 1).
    let next = |h: &Polynomial, base: &Polynomial, exponent: usize| match exponent as u32 {
        0 => Ok(h.clone()),
        exponent => quotient(&ring.power(base, exponent)?, &ring.power(h, exponent - 1)?, ring),
    };
    let (mut g, mut h) = (Polynomial::constant(1), Polynomial::constant(1));
    while b.len() > 1 {
        negative ^= both_odd(&a, &b);
        let gap = a.len() - b.len();
        let divisor = ring.times(&g, &ring.power(&h, gap as u32)?)?;
        let remainder = pseudo_remainder(a, &b, ring)?
            .iter()
            .map(|coefficient| quotient(coefficient, &divisor, ring))
            .collect::<Checked<_>>()?;
        (a, b) = (b, remainder);
        g = a[a.len() - 1].clone();
        h = next(&h, &g, gap)?;
    }
    let Some(last) = b.first() else { return Ok(Polynomial::default()) };
    let value = next(&h, last, a.len() - 1)?;
    ring.reduce(if negative { -value } else { value })
}

/// For a reduced f of degree n with the lead c, c times the discriminant is (-1)^(n(n-1)/2) times the resultant of f
/// and f', taken as of degree n - 1. It is 0 where f' is.
pub fn discriminant(polynomial: &Polynomial, name: &str, ring: Ring) -> Checked<Polynomial> {
    let slope = ring.derivative(polynomial, name)?;
    let Some(lead) = coefficients(polynomial, name, ring)?.pop().filter(|_| !slope.is_zero()) else { return Ok(slope) };
    let n = degree(polynomial, name);
    let whole =
        ring.times(&resultant(polynomial, &slope, name, ring)?, &ring.power(&lead, n - 1 - degree(&slope, name))?)?;
    quotient(&ring.reduce(if n % 4 < 2 { whole } else { -whole })?, &lead, ring)
}

/// The remainder of lead(b)^(deg a - deg b + 1) * a by b.
fn pseudo_remainder(mut a: Vec<Polynomial>, b: &[Polynomial], ring: Ring) -> Checked<Vec<Polynomial>> {
    let (lead, lower) = (&b[b.len() - 1], &b[..b.len() - 1]);
    while let Some(shift) = a.len().checked_sub(b.len()) {
        ring.budget.work(100 * a.len())?;
        let (top, zero) = (-a.pop().unwrap_or_default(), Polynomial::default());
        for (exponent, coefficient) in a.iter_mut().enumerate() {
            let other = exponent.checked_sub(shift).map_or(&zero, |index| &lower[index]);
            *coefficient = ring.combination([(&*coefficient, lead), (&top, other)])?;
        }
    }
    while a.pop_if(|lead| lead.is_zero()).is_some() {}
    Ok(a)
}

/// The quotient by a nonzero divisor that leaves no remainder.
fn quotient(dividend: &Polynomial, divisor: &Polynomial, ring: Ring) -> Checked<Polynomial> {
    let budget = ring.budget;
    let Some(inverse) = divisor.leading_coefficient().and_then(Rational::reciprocal) else {
        return require(false, "a divisor is zero").map(|()| Polynomial::default());
    };
    let scale = Polynomial::constant(ring.number(&inverse)?);
    if divisor.as_constant().is_some() {
        return ring.times(dividend, &scale);
    }
    // Cleared of denominators a monic divisor is primitive, so by Gauss's lemma the quotient is integral.
    let (names, monic) =
        (jacobian_values::merge_names(dividend.variables().chain(divisor.variables())), ring.times(divisor, &scale)?);
    let integral = |polynomial: &Polynomial| {
        let (numerators, denominator) = polynomial.cleared(budget)?;
        let terms = polynomial
            .terms_over(&names)
            .iter()
            .map(|(monomial, _)| monomial.clone())
            .zip(numerators)
            .collect::<Vec<_>>();
        Checked::Ok((terms, denominator))
    };
    let ((rest, denominator), (divisor, lead)) = (integral(dividend)?, integral(&monic)?);
    let (mut rest, mut terms) = (map_of(rest), Vec::new());
    while let Some((monomial, coefficient)) = rest.pop_last() {
        let coefficient = ring.integer(coefficient)?;
        if coefficient.is_zero() {
            continue;
        }
        let (factor, lowest) = (&coefficient / &lead, &divisor[0].0);
        let divides = lowest.powers().iter().all(|&(variable, exponent)| exponent <= monomial.exponent(variable));
        require(divides && product(&factor, &lead, budget)? == coefficient, "a division is not exact")?;
        let shift = Monomial::new(
            monomial.powers().iter().map(|&(variable, exponent)| (variable, exponent - lowest.exponent(variable))),
        );
        for (other, value) in &divisor[1..] {
            budget.work(100)?;
            *rest.entry(shift.times(other)?).or_default() -= product(&factor, value, budget)?;
        }
        terms.push((shift, Rational::new(coefficient, &denominator, budget)?));
    }
    ring.times(&Polynomial::new(names, terms, budget)?, &scale)
}
