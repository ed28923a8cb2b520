//! The primes up to a bound.

use jacobian_values::{Budget, Integer, MAX_NUMBER_BITS, Stop};
use num_traits::{Signed, ToPrimitive};

use super::{Number, RECOMPUTED, product_of, relation};
use crate::prime::is_prime_word;
use crate::{Checked, Only, Refusal, Relation, require};

/// Counting this far takes a good part of the usual time limit.
const COUNTING_REACH: u64 = 50_000_000_000_000;

pub static PRIME_COUNT: Relation<Number, Only<Integer>, ()> = relation(
    "integer.prime_count",
    "The number of primes up to {n} is {value}.",
    RECOMPUTED,
    |Number { n }, Only { value }, (), budget| require_count(n, value, budget),
);

pub static NTH_PRIME: Relation<Number, Only<Integer>, ()> = relation(
    "integer.nth_prime",
    "Counting from 2, prime number {n} is {value}.",
    RECOMPUTED,
    |Number { n }, Only { value }, (), budget| {
        require(value.to_u64().is_some_and(is_prime_word), "the answer is not a prime below 2^64")?;
        require_count(value, n, budget)
    },
);

pub static PRIMORIAL: Relation<Number, Only<Integer>, ()> = relation(
    "integer.primorial",
    "The product of the primes up to {n} is {value}.",
    RECOMPUTED,
    |Number { n }, Only { value }, (), budget| {
        // Past this bound the product is too large to be read, and so to be the answer.
        require(*n <= MAX_NUMBER_BITS.into(), "the answer is too small")?;
        let primes = primes_up_to(n.to_u64().unwrap_or(0), budget)?;
        require(*value == product_of(&primes, &|&prime| Ok(prime.into()), budget)?, "the primes have another product")
    },
);

fn require_count(bound: &Integer, count: &Integer, budget: &Budget) -> Checked {
    let bound = if bound.is_positive() { bound.to_u64() } else { Some(1) };
    let Some(bound) = bound.filter(|bound| *bound <= COUNTING_REACH) else {
        return Err(Refusal::open("The count of primes is unchecked: the checker counts up to 5 * 10^13."));
    };
    require(*count == count_primes(bound, budget)?.into(), "the count of primes is wrong")
}

/// Legendre's sieve, on counts. S(v) counts the numbers in 2..=v that are not yet struck out, and sieving by the
/// prime p strikes out S(v/p) - S(p - 1) of them if v >= p^2. Only the values v = n/i arise.
fn count_primes(n: u64, budget: &Budget) -> Result<u64, Stop> {
    let root = n.isqrt();
    budget.allocate(root, 16)?;
    // S(v) and S(n/i), for v and i up to the root.
    let mut low: Vec<u64> = (0..=root).map(|v| v.saturating_sub(1)).collect();
    let mut high: Vec<u64> = (0..=root).map(|i| n / i.max(1) - 1).collect();
    for p in primes_up_to(root, budget)? {
        let (before, last) = (low[p as usize - 1], root.min(n / (p * p)));
        budget.work(4 * last as usize)?;
        for i in 1..=last {
            let quotient_count = if i * p <= root { high[(i * p) as usize] } else { low[(n / (i * p)) as usize] };
            high[i as usize] -= quotient_count - before;
        }
        for v in (p * p..=root).rev() {
            low[v as usize] -= low[(v / p) as usize] - before;
        }
    }
    Ok(high[1])
}

pub(crate) fn primes_up_to(limit: u64, budget: &Budget) -> Result<Vec<u64>, Stop> {
    budget.allocate(limit, 2)?;
    let (mut struck, mut primes) = (vec![false; limit as usize + 1], Vec::new());
    for n in 2..=limit {
        if !struck[n as usize] {
            budget.work((limit / n) as usize)?;
            (n * n..=limit).step_by(n as usize).for_each(|multiple| struck[multiple as usize] = true);
            primes.push(n);
        }
    }
    Ok(primes)
}
