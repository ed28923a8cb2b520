//! Relations between integers.

use jacobian_values::{Budget, Integer, fields};
use num_integer::Integer as _;
use num_traits::Signed;

use crate::{Checked, Checker, Method, Only, Relation, Statement, Truth, require};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&GCD];

fields! {
    pub struct Pair { left: Integer, right: Integer }

    pub struct Bezout { s: Integer, t: Integer }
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
