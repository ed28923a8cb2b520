//! Counts that are products of small numbers.

use jacobian_values::integer::product;
use jacobian_values::{Budget, Integer, Stop};
use num_integer::Integer as _;
use num_traits::{One, Signed, ToPrimitive};

use crate::integer::{multiplied, primes_up_to};
use crate::{Checked, require};

/// `count` numbers from `first` down, in steps of `step`.
fn falling(first: &Integer, step: u64, count: u64, budget: &Budget) -> Result<Vec<Integer>, Stop> {
    budget.allocate(count, 64 + first.bits() / 8)?;
    let mut factors = Vec::with_capacity(count as usize);
    for index in 0..count {
        budget.work(50)?;
        factors.push(first - index * step);
    }
    Ok(factors)
}

pub fn double_factorial(n: &Integer, budget: &Budget) -> Checked<Integer> {
    require(*n >= -Integer::one(), "n is below -1")?;
    let count = (n + 1u32).to_u64().unwrap_or(u64::MAX) / 2;
    budget.number(count)?;
    Ok(multiplied(&falling(n, 2, count, budget)?, budget)?)
}

/// n(n - 1)...(n - k + 1)/k!, and 0 for a negative k.
///
/// For each prime power q, k! holds that prime once for each of floor(k/q) multiples of q. Any k consecutive numbers
/// have as many multiples of q, and each of those gives up the prime once.
pub fn binomial(n: &Integer, k: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    if k.is_negative() || (!n.is_negative() && k > n) {
        return Ok(Integer::ZERO);
    } else if n.is_negative() {
        return binomial(&(k - n - 1u32), k, budget).map(|value| if k.is_odd() { -value } else { value });
    }
    let k = k.min(&(n - k)).to_u64().unwrap_or(u64::MAX);
    // The value is at least 2^k.
    budget.number(k)?;
    let mut factors = falling(n, 1, k, budget)?;
    for prime in primes_up_to(k, budget)? {
        let mut power = prime;
        while power <= k {
            let first = (n % power).to_u64().unwrap_or(0);
            for multiple in 0..k / power {
                budget.work(50 + n.bits() as usize / 8)?;
                factors[(first + multiple * power) as usize] /= prime;
            }
            power *= prime;
        }
    }
    multiplied(&factors, budget)
}

/// Chooses which elements go to the first half of the groups, and then within each half.
pub fn multinomial(sizes: &[Integer], budget: &Budget) -> Result<Integer, Stop> {
    if sizes.len() < 2 {
        return Ok(Integer::one());
    }
    let (low, high) = sizes.split_at(sizes.len() / 2);
    let halves = binomial(&sizes.iter().sum(), &low.iter().sum(), budget)?;
    product(&halves, &product(&multinomial(low, budget)?, &multinomial(high, budget)?, budget)?, budget)
}
