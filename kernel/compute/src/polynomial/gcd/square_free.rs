//! Square-free decomposition in several variables, by Musser's method, which also serves modulo a prime.

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Error, Monomial, Polynomial, Rational, Stop};

use super::certificate::{Separation, separate};
use super::gcd;
use crate::polynomial::division::known_quotient;
use crate::polynomial::ring::Ring;
use crate::polynomial::sparse::Sparse;

pub struct Decomposition {
    pub unit: Rational,
    /// By rising multiplicity.
    pub factors: Vec<(Polynomial, u32)>,
    /// Weights for the partial derivatives of the factors' product, whose sum is then coprime to it.
    pub evidence: Option<(BTreeMap<String, Polynomial>, Separation)>,
}

pub fn square_free(polynomial: &Polynomial, certify: bool, ring: &Ring) -> Result<Decomposition, Error> {
    let (unit, mut rest) = ring.primitive(ring.read(polynomial)?)?;
    let (mut factors, mut stride) = (BTreeMap::new(), 1);
    while !rest.is_constant() {
        let mut repeated = rest.clone();
        for variable in 0..ring.dimension() as u32 {
            repeated = gcd(&repeated, &ring.derivative(&rest, variable)?, ring)?;
        }
        // Each factor whose multiplicity the characteristic does not divide, once.
        let (mut simple, mut multiplicity) = (known_quotient(&rest, &repeated, ring)?, 0);
        while !simple.is_constant() {
            multiplicity += stride;
            let higher = gcd(&simple, &repeated, ring)?;
            if higher != simple {
                factors.insert(multiplicity, known_quotient(&simple, &higher, ring)?);
            }
            (repeated, simple) = (known_quotient(&repeated, &higher, ring)?, higher);
        }
        // What is left is a pth power, and a pth power only multiplies the exponents.
        let Some(prime) =
            ring.modulus.as_ref().and_then(|prime| u32::try_from(prime).ok()).filter(|_| !repeated.is_constant())
        else {
            break;
        };
        for (monomial, _) in &mut repeated.terms {
            *monomial =
                Monomial::new(monomial.powers().iter().map(|&(variable, exponent)| (variable, exponent / prime)));
        }
        (rest, stride) = (repeated, stride * prime);
    }
    let evidence = certify.then(|| direction(factors.values(), ring)).transpose()?;
    let factors = factors.into_iter().map(|(multiplicity, factor)| Ok((ring.write(factor)?, multiplicity)));
    Ok(Decomposition { unit: unit.to_rational(ring.budget)?, factors: factors.collect::<Result<_, Stop>>()?, evidence })
}

/// Almost any constants serve in a large field. A small one may need polynomials.
fn direction<'a>(
    mut factors: impl Iterator<Item = &'a Sparse>,
    ring: &Ring,
) -> Result<(BTreeMap<String, Polynomial>, Separation), Stop> {
    let product = factors.try_fold(Sparse::integer(IBig::ONE), |product, factor| ring.times(&product, factor))?;
    let (mut random, variables) = (fastrand::Rng::with_seed(1), 0..ring.dimension() as u32);
    for attempt in 0.. {
        let mut term = |_| {
            let monomial = Monomial::new(variables.clone().map(|variable| (variable, random.u32(..=attempt / 8))));
            Sparse::term(monomial, random.u16(..).into())
        };
        let weights = variables.clone().map(|_| ring.sum((0..=attempt / 4).map(&mut term).collect()));
        let weights = weights.collect::<Result<Vec<_>, _>>()?;
        let parts =
            (0..).zip(&weights).map(|(variable, weight)| ring.times(weight, &ring.derivative(&product, variable)?));
        let slope = ring.sum(parts.collect::<Result<_, _>>()?)?;
        if gcd(&product, &slope, ring)?.is_constant() {
            let weights = ring.variables().into_iter().cloned().zip(ring.write_all(weights)?).collect();
            return Ok((weights, separate([&product, &slope], ring)?));
        }
    }
    unreachable!("the budget ends first")
}
