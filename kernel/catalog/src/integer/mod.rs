//! The capabilities on integers.

pub(crate) mod certificate;
mod euclid;
mod factorization;
mod power;
mod prime;

use jacobian_runtime::{Capability, Finding, Job};
use jacobian_values::{Error, Stop};

use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &euclid::GCD,
    &euclid::LCM,
    &euclid::EXTENDED_GCD,
    &prime::PRIME,
    &factorization::FACTORIZATION,
    &factorization::DIVISORS,
    &factorization::DIVISOR_COUNT,
    &factorization::DIVISOR_SUM,
    &factorization::EULER_TOTIENT,
    &factorization::MOBIUS,
    &factorization::RADICAL,
    &factorization::SQUAREFREE,
    &factorization::POWERFUL,
    &factorization::PERFECT,
    &Synonyms(&power::ROOT, &[("degree", "k"), ("exponent", "k")]),
    &Synonyms(&power::VALUATION, &[("prime", "base"), ("p", "base")]),
    &power::DIGITS,
    &power::SQUARE,
    &power::PERFECT_POWER,
    &prime::NEXT_PRIME,
    &prime::PREVIOUS_PRIME,
    &prime::NTH_PRIME,
    &prime::PRIME_COUNT,
    &prime::PRIMORIAL,
    &Synonyms(&euclid::CONTINUED_FRACTION, &[("n", "value")]),
];

/// An answer, whose certificate is made only if a checker will read it.
pub(crate) fn answer<A, C>(
    answer: A,
    job: &Job,
    certificate: impl FnOnce() -> Result<C, Stop>,
) -> Result<Finding<A, C>, Error> {
    Ok(Finding::Answer(answer, job.certify.then(certificate).transpose()?))
}
