//! Proofs that numbers are prime.

mod curve;
mod neighbour;
pub(crate) mod ring;

use std::collections::BTreeSet;

use jacobian_values::{Budget, Error, Integer, Json, Modulus, Reader, Stop, Value, fields};
use num_integer::Integer as _;
use num_traits::ToPrimitive;

use crate::{Checked, Refusal, require};
pub use curve::Curve;
pub use neighbour::Neighbour;
use ring::Ring;

/// Steps that each rest on earlier ones and on primes below 2^64, which need none. With no steps it is left out.
#[derive(Default)]
pub struct PrimeCertificate(pub Vec<Step>);

fields! {
    /// One of three proofs that `n` is prime.
    pub struct Step { n: Integer, minus_one: Option<Neighbour>, plus_one: Option<Neighbour>, curve: Option<Curve> }
}

impl Value for PrimeCertificate {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        Ok(PrimeCertificate(Option::<Vec<Step>>::read(json, reader)?.unwrap_or_default()))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        if self.0.is_empty() { Ok(Json::Null) } else { self.0.write(budget) }
    }

    fn schema() -> Json {
        Vec::<Step>::schema()
    }

    fn absent() -> Option<Self> {
        Some(PrimeCertificate::default())
    }
}

pub fn require_prime(n: &Integer, certificate: &PrimeCertificate, budget: &Budget) -> Checked {
    Primes::proved_by(certificate, budget)?.require(n, budget)
}

/// The modulus is prime, if there is one.
pub fn require_prime_modulus(modulus: &Option<Modulus>, certificate: &PrimeCertificate, budget: &Budget) -> Checked {
    modulus.as_ref().map_or(Ok(()), |modulus| require_prime(modulus.get(), certificate, budget))
}

/// The numbers that a certificate has proved prime.
pub(crate) struct Primes<'a>(BTreeSet<&'a Integer>);

impl<'a> Primes<'a> {
    pub fn proved_by(certificate: &'a PrimeCertificate, budget: &Budget) -> Checked<Self> {
        let mut primes = Primes(BTreeSet::new());
        for Step { n, minus_one, plus_one, curve } in &certificate.0 {
            require(*n > Integer::from(3) && n.is_odd(), "a step is not about an odd number above 3")?;
            let ring = Ring::new(n, budget)?;
            match (minus_one, plus_one, curve) {
                (Some(proof), None, None) => neighbour::minus_one(&ring, proof, &primes)?,
                (None, Some(proof), None) => neighbour::plus_one(&ring, proof, &primes)?,
                (None, None, Some(proof)) => curve::check(&ring, proof, &primes)?,
                _ => return Err(Refusal::wrong("a step does not hold exactly one proof")),
            }
            primes.0.insert(n);
        }
        Ok(primes)
    }

    pub fn require(&self, n: &Integer, budget: &Budget) -> Checked {
        budget.work(10_000)?;
        require(self.0.contains(n) || n.to_u64().is_some_and(is_prime_word), "a number is not proved prime")
    }
}

/// The least composite that is a strong probable prime to the first twelve primes is above 3 * 10^23 (Sorenson and
/// Webster, "Strong pseudoprimes to twelve prime bases", 2017). Those for two, four and six primes are in Jaeschke, "On
/// strong pseudoprimes to several bases", 1993.
pub(crate) fn is_prime_word(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 2 || BASES.iter().any(|base| n.is_multiple_of(*base)) {
        return BASES.contains(&n);
    }
    if n < 41 * 41 {
        return true;
    }
    let times = |left: u64, right: u64| (u128::from(left) * u128::from(right) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let needed = match n {
        ..1_373_653 => 2,
        1_373_653..3_215_031_751 => 4,
        3_215_031_751..3_474_749_660_383 => 6,
        _ => 12,
    };
    BASES[..needed].iter().all(|&base| {
        let step = |power, bit: u32| match times(power, power) {
            square if odd >> bit & 1 == 1 => times(square, base),
            square => square,
        };
        let start = (0..odd.ilog2()).rev().fold(base, step);
        let squares = std::iter::successors(Some(start), |x| Some(times(*x, *x)));
        start == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}
