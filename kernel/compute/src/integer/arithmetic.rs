//! A factorisation, and the functions that it settles.

use dashu_int::{IBig, UBig};
use jacobian_values::{Arrange, Budget, Integer, Stop, shortened};

use super::big::{self, bits, from_big, from_natural, to_natural};
use super::factor::{Primes, Unfinished, factor_or_progress};
use super::prime::{PrimeSteps, prove};

const MOST_DIVISORS: u64 = 1 << 22;

/// Of a magnitude, into probable primes. Zero has none.
#[derive(Default)]
pub struct Factors(pub(crate) Primes);

/// A factorisation that was stopped.
pub struct Interrupted {
    /// The product so far, with each part that is left in brackets.
    pub progress: String,
    pub stop: Stop,
}

impl From<Unfinished> for Interrupted {
    fn from(Unfinished { primes, rest, stop }: Unfinished) -> Self {
        let power = |base: String, exponent: u32| if exponent == 1 { base } else { format!("{base}^{exponent}") };
        let written = |n: &UBig| match bits(n.as_ibig()) {
            ..1000 => n.to_string(),
            bits => format!("a number of {bits} bits"),
        };
        let found: Vec<_> = primes.iter().take(500).map(|(prime, exponent)| power(written(prime), *exponent)).collect();
        let found = (!found.is_empty()).then(|| shortened(&found.join(" * "), 1000));
        let left = rest
            .iter()
            .filter(|part| !part.0.is_one())
            .map(|(n, exponent)| power(format!("[{}]", written(n)), *exponent));
        Interrupted { progress: found.into_iter().chain(left).collect::<Vec<_>>().join(" * "), stop }
    }
}

impl Factors {
    pub fn of(n: &Integer, budget: &Budget) -> Result<Self, Interrupted> {
        Ok(Factors(factor_or_progress(&to_natural(n), budget)?))
    }

    pub fn powers(&self) -> impl Iterator<Item = (Integer, u32)> {
        self.0.iter().map(|(prime, exponent)| (from_natural(prime), *exponent))
    }

    pub fn exponents(&self) -> impl Iterator<Item = u32> {
        self.0.values().copied()
    }

    pub fn prove(&self, budget: &Budget) -> Result<PrimeSteps, Stop> {
        self.0.keys().try_fold(Vec::new(), |mut steps, prime| {
            steps.append(&mut prove(prime, budget)?);
            Ok(steps)
        })
    }

    fn product(&self, at: impl Fn(&IBig, u32) -> Result<IBig, Stop>, budget: &Budget) -> Result<Integer, Stop> {
        let mut product = IBig::ONE;
        for (prime, &exponent) in &self.0 {
            product = big::product(&product, &at(prime.as_ibig(), exponent)?, budget)?;
        }
        Ok(from_big(&product))
    }

    pub fn value(&self, budget: &Budget) -> Result<Integer, Stop> {
        self.product(|prime, exponent| big::power(prime, exponent, budget), budget)
    }

    /// The sum of the k-th powers of the divisors.
    pub fn sigma(&self, k: u32, budget: &Budget) -> Result<Integer, Stop> {
        let at = |prime: &IBig, exponent: u32| {
            let ratio = big::power(prime, k, budget)?;
            Ok(if k == 0 { ratio + exponent } else { (big::power(&ratio, exponent + 1, budget)? - 1) / (ratio - 1) })
        };
        self.product(at, budget)
    }

    pub fn totient(&self, budget: &Budget) -> Result<Integer, Stop> {
        self.product(|prime, exponent| Ok(big::power(prime, exponent - 1, budget)? * (prime - 1)), budget)
    }

    pub fn mobius(&self, budget: &Budget) -> Result<Integer, Stop> {
        self.product(|_, exponent| Ok(if exponent == 1 { IBig::NEG_ONE } else { IBig::ZERO }), budget)
    }

    pub fn radical(&self, budget: &Budget) -> Result<Integer, Stop> {
        self.product(|prime, _| Ok(prime.clone()), budget)
    }

    /// In increasing order.
    pub fn divisors(&self, budget: &Budget) -> Result<Vec<Integer>, Stop> {
        let count = self.exponents().fold(1u64, |count, exponent| count.saturating_mul(u64::from(exponent) + 1));
        if count > MOST_DIVISORS {
            return Err(Stop::Limit("the list would pass the limit of 2^22 divisors"));
        }
        let size: u64 = self.0.iter().map(|(prime, &exponent)| bits(prime.as_ibig()) * u64::from(exponent)).sum();
        budget.allocate(count, 150 + size / 2)?;
        let mut divisors = vec![UBig::ONE];
        for (prime, &exponent) in &self.0 {
            for index in 0..divisors.len() * exponent as usize {
                budget.work(100 + size as usize / 32)?;
                divisors.push(&divisors[index] * prime);
            }
            // The list is a few sorted runs, which this sort merges.
            divisors.arrange_by(UBig::cmp);
        }
        divisors.iter().map(|divisor| budget.work(50).map(|()| from_natural(divisor))).collect()
    }
}
