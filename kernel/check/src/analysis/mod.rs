//! Enclosures of real constants, inequalities between them, and the range of a polynomial on a box.

pub(crate) mod interval;
mod range;
mod real;
mod series;

use jacobian_values::constant::{Constant, Inequality};
use jacobian_values::integer::{power, product};
use jacobian_values::{Budget, Error, Long, Rational, Reader, Value, fields};
use num_traits::Signed;

use crate::{Checked, Checker, Method, Only, Refusal, Relation, Statement, Truth, require};
use interval::{Arithmetic, Bounded, Halt};
pub use range::{Halvings, OnBox, RANGE, Range};
use real::Real;

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&ENCLOSURE, &INEQUALITY, &RANGE];

/// The most bits with which the series finish in a call's usual time.
const REACH: u32 = 1 << 20;

fields! {
    pub struct ToDigits {
        expression: Constant,
        /// Places after the decimal point. By default 20.
        digits: Option<u32>,
    } => settle_digits;

    pub struct Enclosure {
        /// `[low, high]`, at most 10^-digits apart.
        value: Vec<Long<Rational>>,
        /// A decimal within 10^-digits of both ends, and so of the constant.
        decimal: String,
    }

    pub struct Compared {
        /// Such as "pi^e < e^pi" or "223/71 < pi < 22/7".
        inequality: Inequality,
    }

    /// The precision at which the checker starts.
    pub struct Precision { bits: u32 }
}

fn settle_digits(ToDigits { digits, .. }: &mut ToDigits) -> Result<(), Error> {
    limit_digits(*digits.get_or_insert(20))
}

fn limit_digits(digits: u32) -> Result<(), Error> {
    match digits {
        0..=1_000_000 => Ok(()),
        _ => Err(Error::new("limit", "the limit is 1,000,000 digits", "").at("digits")),
    }
}

pub static ENCLOSURE: Relation<ToDigits, Enclosure, Precision> = Relation {
    statement: Statement {
        id: "analysis.enclosure",
        version: 1,
        claim: "{expression} is within 10^-{digits} of {decimal}, and lies in {value}.",
        scope: "This real constant only.",
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(enclosure),
};

pub static INEQUALITY: Relation<Compared, Only<bool>, Precision> = Relation {
    statement: Statement {
        id: "analysis.inequality",
        version: 1,
        claim: "{inequality}.",
        scope: "These real constants only.",
        truth: Truth::Decides { if_true: Method::Recomputation, if_false: Method::Recomputation },
    },
    checker: Checker::Plain(inequality),
};

fn ends<T>(value: &[T]) -> Checked<&[T; 2]> {
    value.try_into().map_err(|_| Refusal::wrong("the value is not a pair"))
}

fn enclosure(input: &ToDigits, answer: &Enclosure, Precision { bits }: &Precision, budget: &Budget) -> Checked {
    let [Long { number: low, .. }, Long { number: high, .. }] = ends(&answer.value)?;
    let is_decimal = answer.decimal.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    require(is_decimal, "`decimal` is not a decimal")?;
    let decimal = Rational::read(&answer.decimal.as_str().into(), &Reader::canonical(budget))?;
    let scale = power(&10.into(), input.digits.unwrap_or_default(), budget)?;
    let close = |left: &Rational, right: &Rational| -> Checked<bool> {
        let gap = product(left.numerator(), right.denominator(), budget)?
            - product(right.numerator(), left.denominator(), budget)?;
        Ok(product(&gap.abs(), &scale, budget)? <= product(left.denominator(), right.denominator(), budget)?)
    };
    require(close(low, high)?, "the ends are too far apart")?;
    require(close(low, &decimal)? && close(high, &decimal)?, "the decimal is too far from an end")?;
    let inside = settle(&input.expression, *bits, budget, &|arithmetic, values| {
        let compared = |end: &Rational| arithmetic.compare(&values[0], &Real::Exact(end.clone()));
        Ok(compared(low)?.is_ge() && compared(high)?.is_le())
    })?;
    require(inside, "the constant lies outside the enclosure")
}

/// A chain fails if one link does, but only once every side is shown to be defined.
fn inequality(
    input: &Compared,
    Only { value }: &Only<bool>,
    Precision { bits }: &Precision,
    budget: &Budget,
) -> Checked {
    let Inequality { sides, comparisons } = &input.inequality;
    let holds = settle(sides, *bits, budget, &|arithmetic, values| {
        let mut verdict = Ok(true);
        for (pair, comparison) in values.windows(2).zip(comparisons) {
            match arithmetic.compare(&pair[0], &pair[1]) {
                Ok(order) if comparison.contains(&order) => {}
                Ok(_) => return Ok(false),
                Err(halt) => verdict = Err(halt),
            }
        }
        verdict
    })?;
    require(holds == *value, "the sides compare the other way")
}

/// Doubles the precision until `judge` is sure. Intervals are sound at any precision, so `bits` needs no check.
fn settle(
    constant: &Constant,
    bits: u32,
    budget: &Budget,
    judge: &dyn Fn(&Arithmetic, &[Real]) -> Bounded<bool>,
) -> Checked<bool> {
    if bits > REACH {
        return Err(Refusal::open("The bounds are unchecked: the checker reaches about 300,000 digits."));
    }
    let mut arithmetic = Arithmetic { precision: i64::from(bits) + 96, budget };
    while arithmetic.precision < 4 * i64::from(bits) + (1 << 17) {
        match arithmetic.values(constant).and_then(|values| judge(&arithmetic, &values)) {
            Ok(verdict) => return Ok(verdict),
            Err(Halt::Refused(refusal)) => return Err(refusal),
            Err(Halt::Unsure) => arithmetic.precision *= 2,
        }
    }
    Err(Refusal::open("The bounds are unchecked: the checker's own intervals stayed too wide."))
}
