//! Real roots and signs of a polynomial in one variable, by Descartes' rule.

use jacobian_values::integer::product;
use jacobian_values::{Budget, Error, Integer, Polynomial, Rational, RealInterval, fields};
use num_traits::{One, Signed, Zero};

use super::lemmas::{dense, derivative, horner};
use super::ring::Ring;
use super::types::only_variable;
use crate::{Checked, Checker, Method, Only, Relation, Statement, Truth, require};

fields! {
    pub struct RootSearch {
        polynomial: Polynomial,
        /// Such as [0, 1] or "(0, infinity)". By default the whole line.
        interval: RealInterval,
        /// The most that an isolating interval may measure, such as "10^-6".
        width: Option<Rational>,
    } => settle_search;

    pub struct OnInterval {
        polynomial: Polynomial,
        /// Such as [0, 1] or "(0, infinity)". By default the whole line.
        interval: RealInterval,
    } => settle_on_interval;

    pub struct Positivity {
        value: bool,
        /// Where the polynomial is negative or zero. Left out if that happens at irrational points only.
        point: Option<Rational>,
    }

    /// Rising `cuts` divide the interval into pieces on which Descartes' rule is exact.
    pub struct Census { cuts: Vec<Rational>, repeated: Option<Repeated> }

    /// The polynomial is `common` times `simple`, and its derivative is `common` times `slope`.
    pub struct Repeated { common: Polynomial, simple: Polynomial, slope: Polynomial }
}

const ONE_VARIABLE: &str = "This takes a polynomial in one variable.";

fn settle_search(RootSearch { polynomial, width, .. }: &mut RootSearch) -> Result<(), Error> {
    if polynomial.is_zero() {
        return Err(Error::invalid("every number is a root of the zero polynomial", "").at("polynomial"));
    }
    if width.as_ref().is_some_and(|width| !width.numerator().is_positive()) {
        return Err(Error::invalid("the width is not positive", "For example: \"10^-6\"").at("width"));
    }
    only_variable(&[polynomial], ONE_VARIABLE).map(drop)
}

fn settle_on_interval(OnInterval { polynomial, .. }: &mut OnInterval) -> Result<(), Error> {
    only_variable(&[polynomial], ONE_VARIABLE).map(drop)
}

const SCOPE: &str = "All real numbers in this interval.";

pub static REAL_ROOTS: Relation<RootSearch, Only<Vec<Vec<Rational>>>, Census> = Relation {
    statement: Statement {
        id: "polynomial.real_roots",
        version: 1,
        claim: "The number of distinct real roots of {polynomial} in {interval} is {#value}, one in each of {value}.",
        scope: SCOPE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(real_roots),
};

pub static POSITIVE: Relation<OnInterval, Positivity, Census> = Relation {
    statement: Statement {
        id: "polynomial.positive",
        version: 1,
        claim: "{polynomial} > 0 everywhere on {interval}.",
        scope: SCOPE,
        truth: Truth::Decides { if_true: Method::Certificate, if_false: Method::Certificate },
    },
    checker: Checker::Plain(positive),
};

/// Disjoint intervals that each hold a root, and are as many as the roots, hold one each.
fn real_roots(
    RootSearch { polynomial, interval, width }: &RootSearch,
    Only { value }: &Only<Vec<Vec<Rational>>>,
    census: &Census,
    budget: &Budget,
) -> Checked {
    let simple = with_the_same_roots(polynomial, census, budget)?;
    let mut previous = None;
    for ends in value {
        let [low, high] = ends.as_slice() else { return require(false, "an interval has not two ends") };
        require(previous.is_none_or(|previous| previous < low) && low <= high, "the intervals do not rise apart")?;
        require(interval.contains(low) && interval.contains(high), "an interval leaves the range")?;
        let length = high.plus(&-low.clone(), budget)?;
        require(width.as_ref().is_none_or(|width| length <= *width), "an interval is too wide")?;
        require(
            sign(&simple, low, budget)? * sign(&simple, high, budget)? <= 0,
            "the sign does not change in an interval",
        )?;
        previous = Some(high);
    }
    require(count_roots(&simple, interval, &census.cuts, budget)? == value.len(), "a root is missing")
}

/// Without a root in the interval, the sign at one point of it is the sign everywhere.
fn positive(
    OnInterval { polynomial, interval }: &OnInterval,
    Positivity { value, point }: &Positivity,
    census: &Census,
    budget: &Budget,
) -> Checked {
    let (coefficients, _) = dense(polynomial, budget)?;
    if let Some(point) = point {
        require(!value, "a positive polynomial has no point against it")?;
        require(interval.contains(point), "the point is outside the interval")?;
        return require(sign(&coefficients, point, budget)? <= 0, "the polynomial is positive at the point");
    }
    require(!polynomial.is_zero(), "the polynomial is zero")?;
    let roots = count_roots(&with_the_same_roots(polynomial, census, budget)?, interval, &census.cuts, budget)?;
    if !value {
        return require(roots > 0, "there is neither a root nor a point");
    }
    require(roots == 0, "there is a root")?;
    let ends = [&interval.low, &interval.high].into_iter().flatten().map(|end| &end.at);
    let Some(inside) = census.cuts.iter().chain(ends).find(|point| interval.contains(point)) else {
        return require(false, "no cut lies in the interval");
    };
    require(sign(&coefficients, inside, budget)? > 0, "the polynomial is negative")
}

/// At a root of order m the derivative has order m - 1, so `common` has at most that, and `simple` vanishes there.
fn with_the_same_roots(polynomial: &Polynomial, census: &Census, budget: &Budget) -> Checked<Vec<Integer>> {
    let Some(Repeated { common, simple, slope }) = &census.repeated else { return Ok(dense(polynomial, budget)?.0) };
    let derivative = derivative(polynomial, &only_variable(&[polynomial], "")?, budget)?;
    require(common.times(simple, budget)? == *polynomial, "the parts do not multiply to the polynomial")?;
    require(common.times(slope, budget)? == derivative, "the common part does not divide the derivative")?;
    Ok(dense(simple, budget)?.0)
}

fn sign(coefficients: &[Integer], point: &Rational, budget: &Budget) -> Checked<i8> {
    let (value, _) = horner(coefficients, point, Ring { modulus: None, budget })?;
    Ok(i8::from(value.is_positive()) - i8::from(value.is_negative()))
}

/// The distinct roots in the interval. Those at cuts and ends show by their value. Between two, the roots number as
/// many as the sign changes or fewer by an even number, so exactly as many where there is at most one change.
fn count_roots(
    coefficients: &[Integer],
    interval: &RealInterval,
    cuts: &[Rational],
    budget: &Budget,
) -> Checked<usize> {
    let [low, high] = [&interval.low, &interval.high].map(|end| end.as_ref().map(|end| &end.at));
    let mut points: Vec<_> = [low].into_iter().chain(cuts.iter().map(Some)).chain([high]).collect();
    points.dedup_by(|right, left| right.is_some() && right == left);
    let mut roots = 0;
    for point in points.iter().flatten().filter(|point| interval.contains(point)) {
        roots += usize::from(sign(coefficients, point, budget)? == 0);
    }
    for piece in points.windows(2) {
        let (start, step) = match (piece[0], piece[1]) {
            (Some(low), Some(high)) => (low, high.plus(&-low.clone(), budget)?),
            (Some(low), None) => (low, 1.into()),
            (None, Some(high)) => (high, (-1).into()),
            (None, None) => return require(false, "the line is not cut").map(|()| 0),
        };
        require(piece[0].is_none() || step.numerator().is_positive(), "the cuts do not rise")?;
        // The piece is start + step*x for x > 0, or for x = 1/(1 + y) with y > 0 if it is bounded.
        let mut moved = along(coefficients, start, &step, budget)?;
        if piece.iter().all(Option::is_some) {
            moved.reverse();
            shift(&mut moved, &Integer::one(), budget)?;
        }
        moved.retain(|coefficient| !coefficient.is_zero());
        let changes = moved.windows(2).filter(|pair| pair[0].is_negative() != pair[1].is_negative()).count();
        require(changes <= 1, "a piece has more than one sign change")?;
        roots += changes;
    }
    Ok(roots)
}

/// A positive multiple of p(start + step*x). With start = a/d, that is q(a + d*step*x) for q(x) = d^n p(x/d).
fn along(coefficients: &[Integer], start: &Rational, step: &Rational, budget: &Budget) -> Checked<Vec<Integer>> {
    let mut moved = coefficients.to_vec();
    let stretch = step.times(&start.denominator().clone().into(), budget)?;
    weigh(moved.iter_mut().rev(), start.denominator(), budget)?;
    shift(&mut moved, start.numerator(), budget)?;
    weigh(moved.iter_mut(), stretch.numerator(), budget)?;
    weigh(moved.iter_mut().rev(), stretch.denominator(), budget)?;
    Ok(moved)
}

/// Multiplies item k by base^k.
fn weigh<'a>(coefficients: impl Iterator<Item = &'a mut Integer>, base: &Integer, budget: &Budget) -> Checked {
    let mut power = Integer::one();
    for coefficient in coefficients.skip(1) {
        power = product(&power, base, budget)?;
        *coefficient = product(coefficient, &power, budget)?;
    }
    Ok(())
}

/// p(x + by), by repeated synthetic division.
fn shift(coefficients: &mut [Integer], by: &Integer, budget: &Budget) -> Checked {
    for done in (0..coefficients.len()).filter(|_| !by.is_zero()) {
        for index in (done + 1..coefficients.len()).rev() {
            let (lower, upper) = coefficients.split_at_mut(index);
            budget.work(10 + upper[0].bits() as usize / 64)?;
            match by.is_one() {
                true => lower[index - 1] += &upper[0],
                false => lower[index - 1] += product(&upper[0], by, budget)?,
            }
        }
    }
    Ok(())
}
