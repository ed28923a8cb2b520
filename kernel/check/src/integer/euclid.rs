//! Common divisors and multiples, and continued fractions.

use jacobian_values::integer::product;
use jacobian_values::{Budget, Integer, Rational, fields};
use num_integer::Integer as _;
use num_traits::{Signed, Zero};

use super::{CERTIFIED, RECOMPUTED, relation};
use crate::{Checked, Checker, Method, Only, Relation, Statement, Truth, require};

fields! {
    pub struct Pair { left: Integer, right: Integer }

    pub struct Bezout { s: Integer, t: Integer }

    /// The gcd, which is s*left + t*right.
    pub struct Combination { value: Integer, s: Integer, t: Integer }
}

pub static GCD: Relation<Pair, Only<Integer>, Bezout> = Relation {
    statement: Statement {
        id: "integer.gcd",
        version: 1,
        claim: "gcd({left}, {right}) = {value}.",
        scope: "These two integers only.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(gcd),
};

/// Every common divisor divides s*left + t*right, so a common divisor of that form is the greatest.
fn gcd(
    Pair { left, right }: &Pair,
    Only { value }: &Only<Integer>,
    Bezout { s, t }: &Bezout,
    budget: &Budget,
) -> Checked {
    require(!value.is_negative(), "the answer is negative")?;
    let mut combination = Integer::ZERO;
    for (number, multiplier) in [(left, s), (right, t)] {
        budget.number(number.bits())?;
        require(number.is_multiple_of(value), "the answer is not a common divisor")?;
        budget.number(multiplier.bits())?;
        combination += number * multiplier;
    }
    require(combination == *value, "the answer is not s*left + t*right")
}

pub static EXTENDED_GCD: Relation<Pair, Combination, ()> = relation(
    "integer.extended_gcd",
    "gcd({left}, {right}) = {value} = ({s})*({left}) + ({t})*({right}).",
    CERTIFIED,
    |pair, combination, (), budget| extended_gcd(pair, combination, budget),
);

fn extended_gcd(pair: &Pair, Combination { value, s, t }: &Combination, budget: &Budget) -> Checked {
    gcd(pair, &Only { value: value.clone() }, &Bezout { s: s.clone(), t: t.clone() }, budget)
}

pub static LCM: Relation<Pair, Only<Integer>, Combination> =
    relation("integer.lcm", "lcm({left}, {right}) = {value}.", CERTIFIED, lcm);

fn lcm(pair: &Pair, Only { value }: &Only<Integer>, gcd: &Combination, budget: &Budget) -> Checked {
    extended_gcd(pair, gcd, budget)?;
    let share = if gcd.value.is_zero() { Integer::ZERO } else { &pair.left / &gcd.value };
    require(*value == product(&share, &pair.right, budget)?.abs(), "the answer is not |left*right| over the gcd")
}

pub static CONTINUED_FRACTION: Relation<Only<Rational>, Only<Vec<Integer>>, ()> = relation(
    "rational.continued_fraction",
    "The answer lists the terms of the shortest simple continued fraction of {value}.",
    RECOMPUTED,
    continued_fraction,
);

/// A rational has just two expansions whose later terms are positive, and the longer ends in 1. Folding one back
/// gives lowest terms.
fn continued_fraction(number: &Only<Rational>, answer: &Only<Vec<Integer>>, _: &(), budget: &Budget) -> Checked {
    let terms = &answer.value;
    require(terms.iter().skip(1).all(Integer::is_positive), "a later term is not positive")?;
    require(terms.len() < 2 || terms.last() != Some(&1.into()), "the last term is 1")?;
    let (mut numerator, mut denominator) = (Integer::from(1), Integer::ZERO);
    for term in terms.iter().rev() {
        (numerator, denominator) = (product(term, &numerator, budget)? + denominator, numerator);
    }
    let folds_back = numerator == *number.value.numerator() && denominator == *number.value.denominator();
    require(folds_back, "the terms give another number")
}
