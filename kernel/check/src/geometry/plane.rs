//! Exact arithmetic on points, and the two tests that all else rests on: order and turn.

use std::cmp::Ordering;

use jacobian_values::geometry::Point;
use jacobian_values::integer::{gcd, product};
use jacobian_values::{Budget, Integer, Rational, Stop};
use num_integer::Integer as _;
use num_traits::{One, ToPrimitive, Zero};

use crate::matrix::lemmas::dot;

/// A point or a line in homogeneous coordinates. A point is on a line when their dot product is 0.
pub type Triple = [Integer; 3];

/// A positive multiple of (x, y, 1).
pub fn lifted(Point([x, y]): &Point, budget: &Budget) -> Result<Triple, Stop> {
    Ok([
        product(x.numerator(), y.denominator(), budget)?,
        product(y.numerator(), x.denominator(), budget)?,
        product(x.denominator(), y.denominator(), budget)?,
    ])
}

/// An entry of the cross product.
pub fn minor(left: &Triple, right: &Triple, at: usize, budget: &Budget) -> Result<Integer, Stop> {
    let (first, second) = ((at + 1) % 3, (at + 2) % 3);
    Ok(product(&left[first], &right[second], budget)? - product(&left[second], &right[first], budget)?)
}

/// The line through two points, or zeros if they are the same. It is positive to the left of the way between them.
pub fn join(from: &Point, to: &Point, budget: &Budget) -> Result<Triple, Stop> {
    let (from, to) = (lifted(from, budget)?, lifted(to, budget)?);
    Ok([minor(&from, &to, 0, budget)?, minor(&from, &to, 1, budget)?, minor(&from, &to, 2, budget)?])
}

/// 1, 0 or -1.
pub fn side(line: &Triple, point: &Point, budget: &Budget) -> Result<i8, Stop> {
    Ok(dot(line, &lifted(point, budget)?, budget)?.cmp(&Integer::ZERO) as i8)
}

/// Every other point is on the line through the first two that differ.
pub fn are_collinear(points: &[Point], budget: &Budget) -> Result<bool, Stop> {
    let Some(other) = points.iter().find(|point| **point != points[0]) else { return Ok(true) };
    let line = join(&points[0], other, budget)?;
    for point in points {
        if side(&line, point, budget)? != 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A sum of fractions, over a common denominator that is seldom enlarged.
pub struct Sum {
    numerator: Integer,
    denominator: Integer,
}

impl Sum {
    pub fn new() -> Self {
        Sum { numerator: Integer::ZERO, denominator: Integer::one() }
    }

    /// The denominator is positive.
    pub fn add(&mut self, numerator: &Integer, denominator: &Integer, budget: &Budget) -> Result<(), Stop> {
        let (mut scale, rest) = self.denominator.div_rem(denominator);
        if !rest.is_zero() {
            let missing = denominator / gcd(denominator, &rest, budget)?;
            self.numerator = product(&self.numerator, &missing, budget)?;
            self.denominator = product(&self.denominator, &missing, budget)?;
            scale = &self.denominator / denominator;
        }
        self.numerator += product(numerator, &scale, budget)?;
        Ok(())
    }

    /// The count is not 0.
    pub fn over(self, count: usize, budget: &Budget) -> Result<Rational, Stop> {
        Rational::new(self.numerator, &(self.denominator * count), budget)
    }
}

/// Points by number, each also rounded down to a grid of words. Most tests can be settled there, with a proved bound.
pub struct Plane<'a> {
    points: Vec<&'a Point>,
    /// The floors of the coordinates times one power of two, at most 2^61 in magnitude.
    rounded: Vec<[i64; 2]>,
    /// Whether it is known that rounding lost nothing.
    is_exact: bool,
    pub budget: &'a Budget,
}

impl<'a> Plane<'a> {
    /// The points of `first`, and then those of `second`.
    pub fn new(first: &'a [Point], second: &'a [Point], budget: &'a Budget) -> Result<Self, Stop> {
        budget.allocate((first.len() + second.len()) as u64, 48)?;
        let points: Vec<_> = first.iter().chain(second).collect();
        // Every magnitude is below 2^top.
        let (mut top, mut are_whole) = (0, true);
        for number in points.iter().flat_map(|point| &point.0) {
            top = top.max(number.numerator().bits() as i64 - number.denominator().bits() as i64 + 1);
            are_whole &= number.is_integer();
        }
        let is_exact = are_whole && top <= 61;
        let round = |number: &Rational| {
            let above = number.numerator();
            budget.number(above.bits())?;
            let floor = match (is_exact, top <= 61) {
                (true, _) => above.to_i64(),
                (_, true) => (above << (61 - top)).div_floor(number.denominator()).to_i64(),
                _ => (above >> (top - 61)).div_floor(number.denominator()).to_i64(),
            };
            Ok(floor.expect("at most 2^61"))
        };
        let mut rounded = Vec::with_capacity(points.len());
        for Point([x, y]) in &points {
            rounded.push([round(x)?, round(y)?]);
        }
        Ok(Plane { points, rounded, is_exact, budget })
    }

    pub fn point(&self, at: usize) -> &'a Point {
        self.points[at]
    }

    /// By x, and then by y. This is the order from left to right after a slight shear, which changes no turn. So the
    /// arguments that use it may suppose that no two points are on one vertical line.
    #[inline]
    pub fn order(&self, left: usize, right: usize) -> Ordering {
        let ([x, y], [u, v]) = (self.rounded[left], self.rounded[right]);
        x.cmp(&u).then_with(|| if self.is_exact { y.cmp(&v) } else { self.points[left].cmp(self.points[right]) })
    }

    /// 1 if the way from `a` through `b` to `c` turns left, -1 if it turns right, and otherwise 0.
    ///
    /// Each rounded difference is less than 1 from the true one. So the determinant is off by less than the sum of the
    /// four magnitudes, plus 2.
    pub fn turn(&self, a: usize, b: usize, c: usize) -> Result<i8, Stop> {
        self.budget.work(20)?;
        let ([x, y], to, on) = (self.rounded[a], self.rounded[b], self.rounded[c]);
        let (p, q, r, s) = (to[0] - x, to[1] - y, on[0] - x, on[1] - y);
        let determinant = i128::from(p) * i128::from(s) - i128::from(q) * i128::from(r);
        let size = |difference: i64| u128::from(difference.unsigned_abs());
        if self.is_exact || determinant.unsigned_abs() >= size(p) + size(q) + size(r) + size(s) + 2 {
            return Ok(determinant.signum() as i8);
        }
        side(&join(self.points[a], self.points[b], self.budget)?, self.points[c], self.budget)
    }

    /// The ends in order.
    pub fn ends(&self, [a, b]: [usize; 2]) -> [usize; 2] {
        if self.order(a, b).is_le() { [a, b] } else { [b, a] }
    }

    /// How two closed segments meet. They do just when neither has both ends strictly on one side of the other's line,
    /// and their ranges in the order overlap.
    pub fn meeting(&self, left: [usize; 2], right: [usize; 2]) -> Result<Meeting, Stop> {
        let ([a, b], [c, d]) = (self.ends(left), self.ends(right));
        let turns = [self.turn(a, b, c)?, self.turn(a, b, d)?, self.turn(c, d, a)?, self.turn(c, d, b)?];
        let (start, end) = (self.ends([a, c])[1], self.ends([b, d])[0]);
        Ok(if turns[0] * turns[1] > 0 || turns[2] * turns[3] > 0 || self.order(start, end).is_gt() {
            Meeting::Apart
        } else if turns == [0; 4] {
            Meeting::Along([start, end])
        } else {
            Meeting::Across { at_an_end: turns.contains(&0) }
        })
    }
}

pub enum Meeting {
    Apart,
    /// In the one point that is on both their lines.
    Across {
        at_an_end: bool,
    },
    /// On one line, between these two of their ends, which may be the same point.
    Along([usize; 2]),
}
