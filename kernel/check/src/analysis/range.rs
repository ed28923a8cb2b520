//! The range of a polynomial on a box.

use std::collections::VecDeque;

use jacobian_values::integer::{power, product};
use jacobian_values::{
    Budget, End, Error, Integer, Json, Polynomial, Rational, Reader, RealInterval, Stop, Value, Variables, fields,
    merge_names,
};
use num_traits::{One, Signed, Zero};
use serde_json::json;

use super::{ends, limit_digits};
use crate::{Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

/// Closed intervals, with the names that they were given under, if any.
pub struct Sides {
    names: Vec<String>,
    pub ends: Vec<[Rational; 2]>,
}

impl Value for Sides {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let (mut names, mut intervals) = (Vec::new(), Vec::new());
        if let Some(object) = json.as_object() {
            for (name, side) in object {
                names.push(name.clone());
                intervals.push(RealInterval::read(side, reader).map_err(|error| error.at(name))?);
            }
        } else {
            let alone = |error| RealInterval::read(json, reader).map(|side| vec![side]).map_err(|_| error);
            intervals = Vec::read(json, reader).or_else(alone)?;
        }
        let mut ends = Vec::new();
        for interval in intervals {
            let (Some(End { at: low, closed: true }), Some(End { at: high, closed: true })) =
                (interval.low, interval.high)
            else {
                return Err(Error::invalid("each interval must be closed and bounded", "For example: [0, \"1/2\"]"));
            };
            ends.push([low, high]);
        }
        Ok(Sides { names, ends })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.ends.iter().map(|side| Rational::write_list(side, budget)).collect()
    }

    fn schema() -> Json {
        json!({"type": ["object", "array", "string"], "items": {}, "x-kind": "box"})
    }
}

fields! {
    pub struct OnBox {
        polynomial: Polynomial,
        /// The box: {"x": [0, 1], "y": [-1, 1]}, or a list in the order of the variables.
        intervals: Sides,
        /// Each end is within 10^-digits of the true one. By default 6.
        digits: Option<u32>,
        /// By default in alphabetical order.
        variables: Variables,
    } => settle_box;

    pub struct Range {
        /// `[low, high]`, which holds every value on the box.
        value: Vec<Rational>,
        /// A point of the box at which the polynomial is within 10^-digits of `low`.
        low_at: Vec<Rational>,
        /// The same for `high`.
        high_at: Vec<Rational>,
    }

    /// For each end, what becomes of each box in a queue: 0 if the bound is plain on it, or k to halve side k.
    pub struct Halvings { low: Vec<u32>, high: Vec<u32> }
}

fn settle_box(OnBox { polynomial, intervals, digits, variables }: &mut OnBox) -> Result<(), Error> {
    let names = std::mem::take(&mut intervals.names);
    if variables.is_empty() {
        let all = if names.is_empty() { merge_names(polynomial.variables()) } else { merge_names(&names) };
        *variables = Variables::read(&all.iter().map(String::as_str).collect(), &Reader::new(&Budget::unlimited()))?;
    }
    let given = intervals.ends.clone();
    let mut fits =
        variables.len() == given.len() && polynomial.variables().all(|name| variables.position(name).is_some());
    for (name, side) in names.iter().zip(given) {
        match variables.position(name) {
            Some(position) if fits => intervals.ends[position] = side,
            _ => fits = false,
        }
    }
    if !fits {
        let fix = "Name them: {\"x\": [0, 1], \"y\": [-1, 1]}";
        return Err(Error::invalid("each variable needs one interval", fix).at("intervals"));
    }
    limit_digits(*digits.get_or_insert(6))
}

pub static RANGE: Relation<OnBox, Range, Halvings> = Relation {
    statement: Statement {
        id: "analysis.range",
        version: 1,
        claim: "For {variables} in the box {intervals}, {polynomial} stays in {value}, and comes within 10^-{digits} \
            of each end.",
        scope: "All real points of this box.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(range),
};

fn range(input: &OnBox, answer: &Range, halvings: &Halvings, budget: &Budget) -> Checked {
    let [low, high] = ends(&answer.value)?;
    at_least(input, input.polynomial.clone(), low.clone(), &answer.low_at, &halvings.low, budget)?;
    at_least(input, -input.polynomial.clone(), -high.clone(), &answer.high_at, &halvings.high, budget)
}

/// Each side runs from a/q to b/q, as [a, b, q] with q positive.
type Cell = Vec<[Integer; 3]>;

fn side(low: &Rational, high: &Rational) -> [Integer; 3] {
    let (first, second) = (low.denominator(), high.denominator());
    [low.numerator() * second, high.numerator() * first, first * second]
}

/// A box leaves the queue only if the bound holds on it or both its halves join, so an empty queue proves the bound.
fn at_least(
    input: &OnBox,
    polynomial: Polynomial,
    bound: Rational,
    point: &[Rational],
    halvings: &[u32],
    budget: &Budget,
) -> Checked {
    let sides = &input.intervals.ends;
    let inside = point.len() == sides.len() && point.iter().zip(sides).all(|(x, [low, high])| low <= x && x <= high);
    require(inside, "a point lies outside the box")?;
    let excess = Polynomial::sum(vec![polynomial, Polynomial::constant(-bound)], budget)?;
    let tolerance =
        Rational::from_coprime(Integer::one(), power(&10.into(), input.digits.unwrap_or_default(), budget)?);
    let slack = Polynomial::sum(vec![-excess.clone(), Polynomial::constant(tolerance)], budget)?;
    let at_point: Cell = point.iter().map(|x| side(x, x)).collect();
    let is_near = Dense::new(&slack, &input.variables, budget)?.is_nonnegative(&at_point, budget)?;
    require(is_near, "an end is too far from the value at its point")?;

    let excess = Dense::new(&excess, &input.variables, budget)?;
    let mut queue = VecDeque::from([sides.iter().map(|[low, high]| side(low, high)).collect::<Cell>()]);
    for halving in halvings {
        let mut cell = queue.pop_front().ok_or_else(|| Refusal::wrong("a halving has no box"))?;
        let Some(axis) = (*halving as usize).checked_sub(1) else {
            require(excess.is_nonnegative(&cell, budget)?, "the bound is not shown on a part of the box")?;
            continue;
        };
        require(axis < cell.len(), "a halving names no side")?;
        let [a, b, q] = cell[axis].clone();
        budget.number(q.bits() + 500 * cell.len() as u64)?;
        for half in [[&a * 2u32, &a + &b, &q * 2u32], [&a + &b, &b * 2u32, &q * 2u32]] {
            cell[axis] = half;
            queue.push_back(cell.clone());
        }
    }
    require(queue.is_empty(), "a part of the box is left out")
}

/// A positive multiple of a polynomial, with every coefficient up to each variable's degree. The first runs fastest.
struct Dense {
    degrees: Vec<usize>,
    coefficients: Vec<Integer>,
}

impl Dense {
    fn new(polynomial: &Polynomial, variables: &Variables, budget: &Budget) -> Checked<Self> {
        let axis = |name: &u32| variables.position(&polynomial.names()[*name as usize]).expect("it has an interval");
        let mut degrees = vec![0; variables.len()];
        for (name, exponent) in polynomial.terms().iter().flat_map(|(monomial, _)| monomial.powers()) {
            degrees[axis(name)] = degrees[axis(name)].max(*exponent as usize);
        }
        let (mut strides, mut count) = (Vec::new(), 1u64);
        for degree in &degrees {
            strides.push(count as usize);
            count = count.saturating_mul(*degree as u64 + 1);
        }
        budget.allocate(count, 4 * size_of::<Integer>() as u64)?;
        let mut coefficients = vec![Integer::zero(); count as usize];
        for ((monomial, _), whole) in polynomial.terms().iter().zip(polynomial.cleared(budget)?.0) {
            let offsets = monomial.powers().iter().map(|(name, exponent)| strides[axis(name)] * *exponent as usize);
            coefficients[offsets.sum::<usize>()] = whole;
        }
        Ok(Dense { degrees, coefficients })
    }

    /// Puts (a + b*t)/(q + q*t) for each variable, and clears the denominators. As t runs from 0 upward that covers
    /// the side but for its upper end, which is a limit. So the polynomial is nonnegative if no coefficient is negative.
    fn is_nonnegative(&self, cell: &Cell, budget: &Budget) -> Checked<bool> {
        let (mut all, mut stride) = (self.coefficients.clone(), 1);
        for (degree, [a, b, q]) in self.degrees.iter().zip(cell) {
            for start in (0..all.len()).filter(|start| start / stride % (degree + 1) == 0) {
                // Horner's rule. `below` is a power of q + q*t.
                let (mut sum, mut below) = (vec![all[start + degree * stride].clone()], vec![Integer::one()]);
                for exponent in (0..*degree).rev() {
                    times_linear(&mut sum, a, b, budget)?;
                    times_linear(&mut below, q, q, budget)?;
                    for (own, weight) in sum.iter_mut().zip(&below) {
                        *own += product(weight, &all[start + exponent * stride], budget)?;
                    }
                }
                for (exponent, coefficient) in sum.into_iter().enumerate() {
                    all[start + exponent * stride] = coefficient;
                }
            }
            stride *= degree + 1;
        }
        budget.work(50 * all.len())?;
        Ok(!all.iter().any(Signed::is_negative))
    }
}

/// Multiplies by a + b*t.
fn times_linear(coefficients: &mut Vec<Integer>, a: &Integer, b: &Integer, budget: &Budget) -> Checked {
    let mut carried = Integer::zero();
    for own in coefficients.iter_mut() {
        (*own, carried) = (product(own, a, budget)? + carried, product(own, b, budget)?);
    }
    coefficients.push(carried);
    Ok(())
}
