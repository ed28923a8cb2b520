//! Roots, powers and digits.

use jacobian_values::integer::{power, product};
use jacobian_values::{Budget, Error, Integer, Stop, fields};
use num_integer::Integer as _;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::counting::primes_up_to;
use super::{DECIDED, Number, RECOMPUTED, relation};
use crate::prime::is_prime_word;
use crate::prime::ring::Ring;
use crate::{Checked, Only, Relation, require};

fields! {
    pub struct Radicand {
        n: Integer,
        /// Which root. 2 if left out.
        k: Option<u32>,
    } => settle_degree;

    pub struct Root {
        value: Option<Integer>,
        /// Whether value^k is n.
        exact: bool,
    }

    pub struct Divisible {
        n: Integer,
        /// A prime, or any integer above 1.
        base: Integer,
    } => settle_divisor;

    pub struct Numeral {
        n: Integer,
        /// 10 if left out.
        base: Option<Integer>,
    } => settle_radix;

    /// If n is a power other than 0, 1 or -1, it is base^exponent, and no larger exponent will do.
    pub struct PerfectPower { value: bool, base: Option<Integer>, exponent: Option<Integer> }

    pub struct Bracket { root: Integer }

    /// For each prime k in turn that could be an exponent, a prime modulo which the base is no k-th power.
    pub struct Obstructions { moduli: Vec<Integer> }
}

fn settle_degree(input: &mut Radicand) -> Result<(), Error> {
    match input.k.get_or_insert(2) {
        0 => Err(Error::invalid("there is no root of degree 0", "Use 2 for the square root.").at("k")),
        _ => Ok(()),
    }
}

fn settle_divisor(input: &mut Divisible) -> Result<(), Error> {
    above_one(&input.base)
}

fn settle_radix(input: &mut Numeral) -> Result<(), Error> {
    above_one(input.base.get_or_insert(10.into()))
}

fn above_one(base: &Integer) -> Result<(), Error> {
    if *base > Integer::one() { Ok(()) } else { Err(Error::invalid("the base is below 2", "").at("base")) }
}

pub static ROOT: Relation<Radicand, Root, ()> = relation(
    "integer.root",
    "The real root of degree {k} of {n}, rounded towards zero, is {value} (exact: {exact}).",
    RECOMPUTED,
    |Radicand { n, k }, Root { value, exact }, (), budget| {
        let k = k.unwrap_or(2);
        require(value.is_none() == (n.is_negative() && k.is_even()), "only a negative number's even roots are null")?;
        let Some(value) = value else { return require(!exact, "a missing root is not exact") };
        require(value.sign() == n.sign(), "the root has the wrong sign")?;
        require(*exact == is_exact_root(&value.abs(), k, &n.abs(), budget)?, "`exact` is wrong")
    },
);

/// Requires root^k <= n < (root + 1)^k, and says whether the first is an equality.
fn is_exact_root(root: &Integer, k: u32, n: &Integer, budget: &Budget) -> Checked<bool> {
    let below = power(root, k, budget)?;
    // 2^k is above n once k reaches its bit length, however large k is.
    let is_greatest = (root.is_one() && u64::from(k) >= n.bits()) || power(&(root + 1), k, budget)? > *n;
    require(!root.is_negative() && below <= *n && is_greatest, "the powers do not bracket the number")?;
    Ok(below == *n)
}

pub static SQUARE: Relation<Number, Only<bool>, Bracket> =
    relation("integer.square", "{n} is a square.", DECIDED, |Number { n }, answer, Bracket { root }, budget| {
        require(answer.value == (!n.is_negative() && is_exact_root(root, 2, n, budget)?), "the root says otherwise")
    });

pub static PERFECT_POWER: Relation<Number, PerfectPower, Obstructions> =
    relation("integer.perfect_power", "{n} is a perfect power.", DECIDED, perfect_power);

/// The exponents that work for n are the divisors of the largest, so it is enough that the base is no k-th power for
/// any prime k. Such a k is below the base's bit length, and odd if the base is negative. Modulo a prime q = jk + 1,
/// a k-th power raised to the j is 0 or 1.
fn perfect_power(Number { n }: &Number, answer: &PerfectPower, certificate: &Obstructions, budget: &Budget) -> Checked {
    let base = match (&answer.base, answer.exponent.as_ref().map(Integer::to_u32)) {
        (Some(base), Some(Some(exponent @ 2..))) if answer.value && n.bits() > 1 => {
            require(base.sign() == n.sign() && power(base, exponent, budget)? == *n, "the power is not n")?;
            base
        }
        _ => {
            let is_bare = answer.base.is_none() && answer.exponent.is_none();
            require(is_bare && answer.value == (n.bits() <= 1), "the base and exponent do not fit the answer")?;
            n
        }
    };
    let mut exponents = primes_up_to(base.bits().saturating_sub(1), budget)?;
    exponents.retain(|k| *k != 2 || base.is_positive());
    require(exponents.len() == certificate.moduli.len(), "the moduli do not match the possible exponents")?;
    for (k, modulus) in exponents.into_iter().zip(&certificate.moduli) {
        require(modulus.to_u64().is_some_and(|q| q % k == 1 && is_prime_word(q)), "a modulus is no prime jk + 1")?;
        let residue = Ring::new(modulus, budget)?.power(base, &(modulus / k))?;
        require(residue > Integer::one(), "the base may be a power")?;
    }
    Ok(())
}

pub static VALUATION: Relation<Divisible, Only<Option<Integer>>, ()> = relation(
    "integer.valuation",
    "The exponent of the highest power of {base} that divides {n} is {value}.",
    RECOMPUTED,
    |Divisible { n, base }, Only { value }, (), budget| {
        require(value.is_none() == n.is_zero(), "the valuation is null just for zero")?;
        let Some(value) = value else { return Ok(()) };
        require(!value.is_negative() && *value < n.bits().into(), "the exponent is out of range")?;
        let (rest, remainder) = n.div_rem(&power(base, value.to_u32().unwrap_or(u32::MAX), budget)?);
        require(remainder.is_zero(), "that power does not divide n")?;
        require(!rest.is_multiple_of(base), "a higher power divides n")
    },
);

pub static DIGITS: Relation<Numeral, Only<Vec<Integer>>, ()> = relation(
    "integer.digits",
    "The digits of {n} in base {base} are {value}.",
    RECOMPUTED,
    |Numeral { n, base }, Only { value }, (), budget| {
        let base = base.clone().unwrap_or(10.into());
        require(value.iter().all(|digit| !digit.is_negative() && *digit < base), "a digit is out of range")?;
        require(value.len() == 1 || value.first().is_some_and(Integer::is_positive), "the leading digit is missing")?;
        require(spelled(value, base, budget)? == n.abs(), "the digits spell another number")
    },
);

/// Joins the digits in pairs, again and again, which is not quadratic.
fn spelled(digits: &[Integer], mut base: Integer, budget: &Budget) -> Result<Integer, Stop> {
    let mut digits: Vec<_> = digits.iter().rev().cloned().collect();
    while digits.len() > 1 {
        let join = |pair: &[Integer]| Ok(&pair[0] + product(pair.get(1).unwrap_or(&Integer::ZERO), &base, budget)?);
        digits = digits.chunks(2).map(join).collect::<Result<_, Stop>>()?;
        if digits.len() > 1 {
            base = product(&base, &base, budget)?;
        }
    }
    Ok(digits.pop().unwrap_or_default())
}
