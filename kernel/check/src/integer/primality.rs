//! Whether a number is prime, and the primes next to it.

use jacobian_values::{Budget, Integer, fields};
use num_integer::Integer as _;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{CERTIFIED, Number, relation};
use crate::prime::ring::Ring;
use crate::prime::{PrimeCertificate, is_prime_word, require_prime};
use crate::{Checked, Method, Only, Relation, Truth, require};

fields! {
    #[derive(Default)]
    pub struct Primality {
        primes: PrimeCertificate,
        /// For each number above 2^64 that must be composite, in increasing order: a proper factor, or a base to
        /// which it fails the strong test.
        witnesses: Vec<Integer>,
    }
}

pub static PRIME: Relation<Number, Only<bool>, Primality> = relation(
    "integer.prime",
    "{n} is prime.",
    Truth::Decides { if_true: Method::Certificate, if_false: Method::Witness },
    |Number { n }, answer, Primality { primes, witnesses }, budget| match answer.value {
        true => require_prime(n, primes, budget),
        false => require_no_prime(n.clone(), &(n + 1), witnesses, budget),
    },
);

pub static NEXT_PRIME: Relation<Number, Only<Integer>, Primality> = relation(
    "integer.next_prime",
    "The least prime above {n} is {value}.",
    CERTIFIED,
    |Number { n }, Only { value }, Primality { primes, witnesses }, budget| {
        require(value > n, "the answer is not above n")?;
        require_prime(value, primes, budget)?;
        require_no_prime(n + 1, value, witnesses, budget)
    },
);

pub static PREVIOUS_PRIME: Relation<Number, Only<Option<Integer>>, Primality> = relation(
    "integer.previous_prime",
    "The greatest prime below {n} is {value}.",
    CERTIFIED,
    |Number { n }, Only { value }, Primality { primes, witnesses }, budget| {
        let Some(value) = value else { return require(*n <= Integer::from(2), "2 is a prime below n") };
        require(value < n, "the answer is not below n")?;
        require_prime(value, primes, budget)?;
        require_no_prime(value + 1, n, witnesses, budget)
    },
);

/// In `start..end`.
fn require_no_prime(start: Integer, end: &Integer, witnesses: &[Integer], budget: &Budget) -> Checked {
    let (mut n, mut witnesses) = (if start.is_negative() { Integer::ZERO } else { start }, witnesses.iter());
    while n < *end {
        budget.work(2000)?;
        let is_composite = match n.to_u64() {
            Some(word) => !is_prime_word(word),
            None => witnesses.next().map_or(Ok(false), |witness| exposes(witness, &n, budget))?,
        };
        require(is_composite, "a number is not shown to be composite")?;
        n += 1;
    }
    Ok(())
}

/// Modulo a prime, base^(n - 1) is 1 and the only square roots of 1 are 1 and -1.
fn exposes(base: &Integer, n: &Integer, budget: &Budget) -> Checked<bool> {
    require(*base > Integer::one() && base < n, "a witness is not between 1 and its number")?;
    budget.number(n.bits())?;
    if n.mod_floor(base).is_zero() {
        return Ok(true);
    }
    let (ring, minus_one): (_, Integer) = (Ring::new(n, budget)?, n - 1);
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    let mut power = ring.power(base, &(&minus_one >> twos))?;
    let mut passes = power.is_one();
    for _ in 0..twos {
        passes |= power == minus_one;
        power = ring.times(&power, &power)?;
    }
    Ok(!passes)
}
