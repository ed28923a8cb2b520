//! The cases in several variables of capabilities that are declared for one.

use std::slice::from_ref;

use jacobian_check::Only;
use jacobian_check::polynomial::{Direction, PrimeModulus, Separation, Variable};
use jacobian_check::univariate::{Cofactors, Factors, Power, SquareFree};
use jacobian_compute::polynomial as compute;
use jacobian_runtime::{Finding, Job};
use jacobian_values::{Error, Modulus, Polynomial};

use super::ring;

type Found<C> = Result<Finding<Only<Polynomial>, C>, Error>;

fn separation(compute::Separation { prime, points }: compute::Separation) -> Separation {
    Separation { prime: prime.and_then(Modulus::new), points }
}

pub fn gcd(left: &Polynomial, right: &Polynomial, modulus: &Option<Modulus>, job: &Job) -> Found<Cofactors> {
    let (ring, PrimeModulus { prime }) = ring([left, right], &[], modulus, job)?;
    let (value, evidence) = compute::gcd_with_evidence(left, right, job.certify, &ring)?;
    let cofactors = |([left, right], found): ([Polynomial; 2], _)| Cofactors {
        left,
        right,
        coprime_modulo: None,
        separation: Some(separation(found)),
        prime,
    };
    Ok(Finding::Answer(Only { value }, evidence.map(cofactors)))
}

pub fn resultant(
    left: &Polynomial,
    right: &Polynomial,
    variable: &Variable,
    modulus: &Option<Modulus>,
    job: &Job,
) -> Found<PrimeModulus> {
    let (ring, certificate) = ring([left, right], from_ref(&variable.0), modulus, job)?;
    Ok(Finding::certified(Only { value: compute::resultant(left, right, &ring)? }, certificate))
}

pub fn discriminant(
    polynomial: &Polynomial,
    variable: &Variable,
    modulus: &Option<Modulus>,
    job: &Job,
) -> Found<PrimeModulus> {
    let (ring, certificate) = ring([polynomial], from_ref(&variable.0), modulus, job)?;
    Ok(Finding::certified(Only { value: compute::discriminant(polynomial, &ring)? }, certificate))
}

pub fn square_free(
    polynomial: &Polynomial,
    modulus: &Option<Modulus>,
    job: &Job,
) -> Result<Finding<Factors, SquareFree>, Error> {
    let (ring, PrimeModulus { prime }) = ring([polynomial], &[], modulus, job)?;
    let found = compute::square_free(polynomial, job.certify, &ring)?;
    let value = found.factors.into_iter().map(|(factor, multiplicity)| Power { factor, multiplicity }).collect();
    let direction = found.evidence.map(|(weights, found)| Direction { weights, separation: separation(found) });
    let certificate = job.certify.then_some(SquareFree { coprime_modulo: None, direction, prime });
    Ok(Finding::Answer(Factors { value, unit: found.unit }, certificate))
}
