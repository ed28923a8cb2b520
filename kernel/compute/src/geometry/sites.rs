//! Exact tests on points that try doubles first.

use std::cmp::Ordering;

use jacobian_values::geometry::Point;
use jacobian_values::{Budget, Rational, Stop};
use num_traits::ToPrimitive;

use super::figures::orientation;
use crate::integer::big::to_big;

/// A coordinate is within three roundings of the truth. This relative margin is more than all that a test adds up.
const MARGIN: f64 = 16.0 * f64::EPSILON;

/// A point's number, and its coordinates as doubles.
#[derive(Clone, Copy)]
pub struct Site {
    pub x: f64,
    pub y: f64,
    pub index: u32,
}

pub struct Sites<'a> {
    points: &'a [Point],
    /// Whether the coordinates are integers that doubles hold exactly.
    is_exact: bool,
    pub budget: &'a Budget,
}

/// Not a number, which settles no test, where a product could leave the range of doubles.
fn approximately(number: &Rational) -> f64 {
    let double = |part: &jacobian_values::Integer| match part.to_i64() {
        Some(word) => word as f64,
        None => part.to_f64().filter(|_| part.bits() < 400).unwrap_or(f64::NAN),
    };
    if number.is_integer() {
        double(number.numerator())
    } else {
        double(number.numerator()) / double(number.denominator())
    }
}

pub fn compare(left: &Rational, right: &Rational) -> Ordering {
    if left.denominator() == right.denominator() {
        return left.numerator().cmp(right.numerator());
    }
    let scaled = |own: &Rational, other: &Rational| to_big(own.numerator()) * to_big(other.denominator());
    scaled(left, right).cmp(&scaled(right, left))
}

impl<'a> Sites<'a> {
    pub fn new(points: &'a [Point], budget: &'a Budget) -> Result<(Self, Vec<Site>), Stop> {
        budget.allocate(points.len() as u64, 3 * size_of::<Site>() as u64)?;
        let (mut all, mut is_exact) = (Vec::with_capacity(points.len()), true);
        for (index, Point([across, up])) in (0..).zip(points) {
            budget.work(20)?;
            let (x, y) = (approximately(across), approximately(up));
            is_exact &= across.is_integer() && up.is_integer() && x.abs() + y.abs() < (1u64 << 52) as f64;
            all.push(Site { x, y, index });
        }
        Ok((Sites { points, is_exact, budget }, all))
    }

    /// By x, and then by y.
    #[inline]
    pub fn order(&self, left: &Site, right: &Site) -> Ordering {
        if self.is_exact {
            return left.x.total_cmp(&right.x).then(left.y.total_cmp(&right.y));
        }
        if (left.x - right.x).abs() > MARGIN * (left.x.abs() + right.x.abs()) {
            return left.x.total_cmp(&right.x);
        }
        let [Point([x, y]), Point([u, v])] = [left, right].map(|site| &self.points[site.index as usize]);
        compare(x, u).then_with(|| compare(y, v))
    }

    /// 1 if the way through the points turns left, -1 if it turns right, and otherwise 0.
    #[inline]
    pub fn turn(&self, a: &Site, b: &Site, c: &Site) -> Result<i8, Stop> {
        if self.is_exact {
            let exact = |difference: f64| i128::from(difference as i64);
            return Ok((exact(b.x - a.x) * exact(c.y - a.y)).cmp(&(exact(b.y - a.y) * exact(c.x - a.x))) as i8);
        }
        let (p, q, r, s) = (b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y);
        let size = (a.x.abs() + b.x.abs() + c.x.abs()) * (a.y.abs() + b.y.abs() + c.y.abs());
        // A difference is off by a few roundings of its ends. The last term covers the products of two such errors.
        let across = (a.x.abs() + b.x.abs() + c.x.abs()) * (q.abs() + s.abs());
        let up = (a.y.abs() + b.y.abs() + c.y.abs()) * (p.abs() + r.abs());
        let determinant = p * s - q * r;
        if determinant.abs() > MARGIN * (across + up + MARGIN * size) {
            return Ok(if determinant > 0.0 { 1 } else { -1 });
        }
        let [a, b, c] = [a, b, c].map(|site| &self.points[site.index as usize]);
        orientation(a, b, c, self.budget)
    }

    /// Whether the point is on the closed segment.
    pub fn is_on(&self, point: &Site, [from, to]: [&Site; 2]) -> Result<bool, Stop> {
        Ok(self.order(from, point) as i8 * self.order(to, point) as i8 <= 0 && self.turn(from, to, point)? == 0)
    }

    /// Whether the segments cross at a point that is inside both.
    pub fn cross(&self, [a, b]: [&Site; 2], [c, d]: [&Site; 2]) -> Result<bool, Stop> {
        Ok(self.turn(a, b, c)? * self.turn(a, b, d)? < 0 && self.turn(c, d, a)? * self.turn(c, d, b)? < 0)
    }
}
