//! Relations between integers.

mod counting;
mod divisors;
mod euclid;
mod factorization;
mod power;
mod primality;

use jacobian_values::{Budget, Integer, fields};

use crate::{AnyRelation, Checked, Checker, Method, Relation, Statement, Truth};
pub use counting::*;
pub use divisors::*;
pub use euclid::*;
pub use factorization::*;
pub use power::*;
pub use primality::*;

pub(crate) static RELATIONS: &[&dyn AnyRelation] = &[
    &GCD,
    &LCM,
    &EXTENDED_GCD,
    &CONTINUED_FRACTION,
    &PRIME,
    &NEXT_PRIME,
    &PREVIOUS_PRIME,
    &FACTORIZATION,
    &DIVISORS,
    &DIVISOR_COUNT,
    &DIVISOR_SUM,
    &EULER_TOTIENT,
    &MOBIUS,
    &RADICAL,
    &SQUAREFREE,
    &POWERFUL,
    &PERFECT,
    &ROOT,
    &VALUATION,
    &DIGITS,
    &SQUARE,
    &PERFECT_POWER,
    &PRIME_COUNT,
    &NTH_PRIME,
    &PRIMORIAL,
];

fields! {
    pub struct Number { n: Integer }
}

pub(crate) const CERTIFIED: Truth = Truth::Confirms(Method::Certificate);
pub(crate) const RECOMPUTED: Truth = Truth::Confirms(Method::Recomputation);
const DECIDED: Truth = Truth::Decides { if_true: Method::Certificate, if_false: Method::Certificate };

/// The first version of a relation about its input alone.
pub(crate) const fn relation<I, A, C>(
    id: &'static str,
    claim: &'static str,
    truth: Truth,
    checker: fn(&I, &A, &C, &Budget) -> Checked,
) -> Relation<I, A, C> {
    let statement = Statement { id, version: 1, claim, scope: "This input only.", truth };
    Relation { statement, checker: Checker::Plain(checker) }
}
