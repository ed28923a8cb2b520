//! Functions that one certified factorisation settles. Each is multiplicative, so its value at prime powers fixes it.

use jacobian_values::integer::power;
use jacobian_values::{Budget, Error, Integer, Stop, fields};
use num_integer::Integer as _;
use num_traits::{One, Signed, Zero};

use super::{CERTIFIED, DECIDED, Factored, Number, PrimePower, product_of, relation};
use crate::{Checked, Only, Relation, require};

fields! {
    pub struct DivisorPowers {
        n: Integer,
        /// The power to which each divisor is raised. 1 if left out.
        k: Option<u32>,
    } => first_powers;
}

fn first_powers(input: &mut DivisorPowers) -> Result<(), Error> {
    input.k.get_or_insert(1);
    Ok(())
}

/// `None` for zero.
fn multiplicative(
    n: &Integer,
    factored: &Factored,
    at: &dyn Fn(&PrimePower) -> Result<Integer, Stop>,
    budget: &Budget,
) -> Checked<Option<Integer>> {
    let value = product_of(factored.of(n, budget)?, at, budget)?;
    Ok((!n.is_zero()).then_some(value))
}

/// The sum of the k-th powers of the positive divisors.
fn sigma(n: &Integer, k: u32, factored: &Factored, budget: &Budget) -> Checked<Option<Integer>> {
    let geometric_sum = |PrimePower { prime, exponent }: &PrimePower| {
        let ratio = power(prime, k, budget)?;
        if ratio.is_one() {
            return Ok(ratio + exponent);
        }
        let last = power(&ratio, *exponent, budget)?;
        Ok((&last - 1) / (ratio - 1) + last)
    };
    multiplicative(n, factored, &geometric_sum, budget)
}

pub(crate) fn totient(n: &Integer, factored: &Factored, budget: &Budget) -> Checked<Integer> {
    let units = |PrimePower { prime, exponent }: &PrimePower| Ok(power(prime, exponent - 1, budget)? * (prime - 1));
    Ok(multiplicative(n, factored, &units, budget)?.unwrap_or_default())
}

fn agrees<T: PartialEq>(answer: &Only<T>, value: T) -> Checked {
    require(answer.value == value, "the factorisation gives another answer")
}

pub static DIVISORS: Relation<Number, Only<Option<Vec<Integer>>>, Factored> =
    relation("integer.divisors", "The positive divisors of {n} are {value}.", CERTIFIED, divisors);

/// Distinct positive divisors, as many as there are, are all of them.
fn divisors(
    Number { n }: &Number,
    answer: &Only<Option<Vec<Integer>>>,
    factored: &Factored,
    budget: &Budget,
) -> Checked {
    let count = answer.value.as_ref().map(|divisors| divisors.len().into());
    require(count == sigma(n, 0, factored, budget)?, "the number of divisors is wrong")?;
    let mut previous = &Integer::ZERO;
    for divisor in answer.value.iter().flatten() {
        budget.number(n.bits())?;
        require(divisor > previous, "the divisors are not positive and increasing")?;
        require(n.is_multiple_of(divisor), "a listed number is not a divisor")?;
        previous = divisor;
    }
    Ok(())
}

pub static DIVISOR_COUNT: Relation<Number, Only<Option<Integer>>, Factored> = relation(
    "integer.divisor_count",
    "The number of positive divisors of {n} is {value}.",
    CERTIFIED,
    |Number { n }, answer, factored, budget| agrees(answer, sigma(n, 0, factored, budget)?),
);

pub static DIVISOR_SUM: Relation<DivisorPowers, Only<Option<Integer>>, Factored> = relation(
    "integer.divisor_sum",
    "The sum of d^{k} over the positive divisors d of {n} is {value}.",
    CERTIFIED,
    |DivisorPowers { n, k }, answer, factored, budget| agrees(answer, sigma(n, k.unwrap_or(1), factored, budget)?),
);

pub static EULER_TOTIENT: Relation<Number, Only<Integer>, Factored> = relation(
    "integer.euler_totient",
    "Euler's totient of {n} is {value}.",
    CERTIFIED,
    |Number { n }, answer, factored, budget| agrees(answer, totient(n, factored, budget)?),
);

pub static MOBIUS: Relation<Number, Only<Integer>, Factored> = relation(
    "integer.mobius",
    "The Möbius function of {n} is {value}.",
    CERTIFIED,
    |Number { n }, answer, factored, budget| {
        let sign = |factor: &PrimePower| Ok(if factor.exponent == 1 { -1 } else { 0 }.into());
        agrees(answer, multiplicative(n, factored, &sign, budget)?.unwrap_or_default())
    },
);

pub static RADICAL: Relation<Number, Only<Integer>, Factored> = relation(
    "integer.radical",
    "The radical of {n} is {value}.",
    CERTIFIED,
    |Number { n }, answer, factored, budget| {
        agrees(answer, multiplicative(n, factored, &|factor| Ok(factor.prime.clone()), budget)?.unwrap_or_default())
    },
);

pub static SQUAREFREE: Relation<Number, Only<bool>, Factored> =
    relation("integer.squarefree", "{n} is squarefree.", DECIDED, |Number { n }, answer, factored, budget| {
        agrees(answer, factored.of(n, budget)?.iter().all(|factor| factor.exponent == 1) && !n.is_zero())
    });

pub static POWERFUL: Relation<Number, Only<bool>, Factored> = relation(
    "integer.powerful",
    "{n} is powerful: the square of each prime that divides it divides it too.",
    DECIDED,
    |Number { n }, answer, factored, budget| {
        agrees(answer, factored.of(n, budget)?.iter().all(|factor| factor.exponent > 1))
    },
);

pub static PERFECT: Relation<Number, Only<bool>, Factored> =
    relation("integer.perfect", "{n} is a perfect number.", DECIDED, |Number { n }, answer, factored, budget| {
        agrees(answer, n.is_positive() && sigma(n, 1, factored, budget)? == Some(2 * n))
    });
