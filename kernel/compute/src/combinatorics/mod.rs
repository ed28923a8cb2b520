//! The counting functions, and lists of partitions and compositions.

mod bernoulli;
mod fibonacci;
mod lists;
mod partition_number;
mod products;
mod stirling;
mod sums;

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Long, Rational, Stop};

use crate::integer::big::{bits, from_big};
use crate::integer::decimal;
pub use bernoulli::bernoulli;
pub use fibonacci::{fibonacci, lucas};
pub use lists::Sums;
pub use partition_number::partition_number;
pub use products::{binomial, catalan, double_factorial, factorial, multinomial};
pub use stirling::{bell, stirling_first, stirling_second};
pub use sums::{derangements, motzkin};

/// The trusted side prints shorter numbers as fast.
const PRINTED_BITS: u64 = 1 << 13;

fn long(number: &IBig, budget: &Budget) -> Result<Long<Integer>, Stop> {
    budget.number(bits(number))?;
    let printed = (bits(number) > PRINTED_BITS).then(|| decimal::print(number, budget)).transpose()?;
    Ok(Long { number: from_big(number), printed })
}

/// The two are coprime, and the denominator is positive.
pub(crate) fn long_fraction(above: &IBig, below: &IBig, budget: &Budget) -> Result<Long<Rational>, Stop> {
    let Long { number, mut printed } = long(above, budget)?;
    budget.number(bits(below))?;
    if let Some(text) = printed.as_mut().filter(|_| !below.is_one()) {
        text.push('/');
        text.push_str(&decimal::print(below, budget)?);
    }
    Ok(Long { number: Rational::from_coprime(number, from_big(below)), printed })
}
