//! Prime certificates, for every domain that needs one.

use jacobian_check::integer::{Factored, PrimePower};
use jacobian_check::prime::{Curve, Neighbour, PrimeCertificate, Step};
use jacobian_compute::integer::{Factors, PrimeProof, PrimeSteps, certify_prime, is_probable_prime};
use jacobian_runtime::Job;
use jacobian_values::{Budget, Error, Modulus, Stop};

/// The certificate for a payload's `modulus`, which is empty if there is none. A composite one is an error.
pub fn modulus_certificate(modulus: &Option<Modulus>, job: &Job) -> Result<PrimeCertificate, Error> {
    let Some(modulus) = modulus else { return Ok(PrimeCertificate::default()) };
    let refusal = || Error::invalid("the modulus is not prime", "Use a prime, or leave `modulus` out.").at("modulus");
    if modulus.get().bits() > 64 && job.forgoes_certificate() {
        return is_probable_prime(modulus.get(), job.budget)?.then(PrimeCertificate::default).ok_or_else(refusal);
    }
    certify_prime(modulus.get(), job.budget)?.map(prime_certificate).ok_or_else(refusal)
}

pub fn prime_certificate(steps: PrimeSteps) -> PrimeCertificate {
    let step = |(n, proof)| {
        let blank = Step { n, minus_one: None, plus_one: None, curve: None };
        match proof {
            PrimeProof::MinusOne { base, primes } => Step { minus_one: Some(Neighbour { base, primes }), ..blank },
            PrimeProof::PlusOne { base, primes } => Step { plus_one: Some(Neighbour { base, primes }), ..blank },
            PrimeProof::Curve { a, x, y, order } => Step { curve: Some(Curve { a, x, y, order }), ..blank },
        }
    };
    PrimeCertificate(steps.into_iter().map(step).collect())
}

pub fn prime_powers(factors: &Factors) -> Vec<PrimePower> {
    factors.powers().map(|(prime, exponent)| PrimePower { prime, exponent }).collect()
}

pub fn factored(factors: &Factors, budget: &Budget) -> Result<Factored, Stop> {
    Ok(Factored { factors: prime_powers(factors), primes: prime_certificate(factors.prove(budget)?) })
}
