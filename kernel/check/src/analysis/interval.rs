//! Intervals with binary ends. Every operation rounds outward, so its result holds each value that it could have.

use std::cmp::Ordering;

use jacobian_values::integer::{power, product};
use jacobian_values::{Budget, Integer, Stop};
use num_integer::Integer as _;
use num_traits::{One, Signed, Zero};

use crate::Refusal;

pub(crate) enum Halt {
    /// More precision may settle it.
    Unsure,
    Refused(Box<Refusal>),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Refused(stop.into())
    }
}

pub(crate) type Bounded<T = Interval> = Result<T, Halt>;

pub(crate) fn sure(condition: bool) -> Bounded<()> {
    if condition { Ok(()) } else { Err(Halt::Unsure) }
}

/// From `low` to `low + width`, times 2^`exponent`. The width is short, so a product takes one long multiplication.
#[derive(Clone)]
pub(crate) struct Interval {
    pub low: Integer,
    pub width: Integer,
    pub exponent: i64,
}

impl Interval {
    pub fn point(low: Integer, exponent: i64) -> Self {
        Interval { low, width: Integer::zero(), exponent }
    }

    pub fn one() -> Self {
        Interval::point(Integer::one(), 0)
    }

    /// From -2^`exponent` to 2^`exponent`.
    pub fn around_zero(exponent: i64) -> Self {
        Interval { low: (-1).into(), width: 2.into(), exponent }
    }

    fn is_zero(&self) -> bool {
        self.low.is_zero() && self.width.is_zero()
    }

    /// Each value is below 2^top in magnitude.
    pub fn top(&self) -> i64 {
        if self.is_zero() {
            return -1 << 54;
        }
        self.exponent + self.low.bits().max(self.width.bits()) as i64 + 1
    }

    pub fn negated(&self) -> Self {
        Interval { low: -(&self.low + &self.width), width: self.width.clone(), exponent: self.exponent }
    }

    /// Times 2^`count`.
    pub fn doubled(mut self, count: i64) -> Self {
        self.exponent += count;
        self
    }

    /// An interval is never known to be zero.
    pub fn sign(&self) -> Bounded<Ordering> {
        if self.low.is_positive() {
            return Ok(Ordering::Greater);
        }
        sure((&self.low + &self.width).is_negative()).map(|()| Ordering::Less)
    }

    /// A shift to the right rounds down, by less than 1 in each of `low` and `width`.
    pub fn with_exponent(&self, exponent: i64) -> Self {
        let shift = self.exponent.abs_diff(exponent);
        match exponent <= self.exponent {
            true => Interval { low: &self.low << shift, width: &self.width << shift, exponent },
            false => Interval { low: &self.low >> shift, width: (&self.width >> shift) + 2u32, exponent },
        }
    }
}

pub(crate) struct Arithmetic<'a> {
    /// The bits that are kept of each result.
    pub precision: i64,
    pub budget: &'a Budget,
}

impl Arithmetic<'_> {
    pub fn rounded(&self, exact: Interval) -> Bounded {
        self.budget.work(300 + exact.low.bits() as usize / 8)?;
        // This keeps sums of exponents from overflowing.
        sure(exact.exponent.abs() < 1 << 56)?;
        let excess = (exact.low.bits() as i64 - self.precision).max(exact.width.bits() as i64 - 60);
        Ok(if excess > 0 { exact.with_exponent(exact.exponent + excess) } else { exact })
    }

    /// The denominator is positive.
    pub fn fraction(&self, numerator: &Integer, denominator: &Integer) -> Bounded {
        if denominator.is_one() {
            return self.rounded(Interval::point(numerator.clone(), 0));
        }
        let shift = (self.precision + denominator.bits() as i64 - numerator.bits() as i64).max(0);
        self.budget.number(numerator.bits() + shift as u64)?;
        let low = (numerator << shift as u64).div_floor(denominator);
        self.rounded(Interval { low, width: Integer::one(), exponent: -shift })
    }

    pub fn plus(&self, left: &Interval, right: &Interval) -> Bounded {
        for (zero, other) in [(left, right), (right, left)] {
            if zero.is_zero() {
                return Ok(other.clone());
            }
        }
        let exponent = left.exponent.min(right.exponent).max(left.top().max(right.top()) - self.precision - 4);
        let (left, right) = (left.with_exponent(exponent), right.with_exponent(exponent));
        self.rounded(Interval { low: left.low + right.low, width: left.width + right.width, exponent })
    }

    pub fn minus(&self, left: &Interval, right: &Interval) -> Bounded {
        self.plus(left, &right.negated())
    }

    /// The extremes are among the four products of ends, each taken here less the product of the low ends.
    pub fn times(&self, left: &Interval, right: &Interval) -> Bounded {
        let (first, second) = (&left.low * &right.width, &left.width * &right.low);
        let corners = [Integer::zero(), &first + &second + &left.width * &right.width, first, second];
        let (least, most) = corners.iter().fold((&corners[0], &corners[0]), |(a, b), own| (a.min(own), b.max(own)));
        let low = product(&left.low, &right.low, self.budget)? + least;
        self.rounded(Interval { low, width: most - least, exponent: left.exponent + right.exponent })
    }

    /// For positive ends, with q = floor(s/high): s/low = (s/high)(1 + width/low) < q + 1 + (q + 1)*width/low.
    pub fn reciprocal(&self, x: &Interval) -> Bounded {
        if x.sign()?.is_lt() {
            return Ok(self.reciprocal(&x.negated())?.negated());
        }
        let shift = self.precision + x.low.bits() as i64;
        self.budget.number(shift as u64)?;
        let low = (Integer::one() << shift as u64) / (&x.low + &x.width);
        let width = (&low + 1u32) * &x.width / &x.low + 2u32;
        self.rounded(Interval { low, width, exponent: -shift - x.exponent })
    }

    pub fn over(&self, left: &Interval, right: &Interval) -> Bounded {
        self.times(left, &self.reciprocal(right)?)
    }

    /// The root is concave, so with s = floor(sqrt(low)): sqrt(low + width) < s + 1 + width/(2s).
    pub fn sqrt(&self, x: &Interval) -> Bounded {
        sure(x.low.is_positive())?;
        let half = (x.exponent - (2 * self.precision - x.low.bits() as i64).max(0)).div_euclid(2);
        let scaled = x.with_exponent(2 * half);
        let low = self.whole_root(&scaled.low, 2)?;
        let width = scaled.width / &low / 2u32 + 2u32;
        self.rounded(Interval { low, width, exponent: half })
    }

    /// The floor of a positive number's root. Newton's step from any positive start never lands below that floor,
    /// and from above it the steps fall, so the first whose power is small enough is the floor.
    pub fn whole_root(&self, number: &Integer, index: u32) -> Bounded<Integer> {
        let dropped = number.bits() / u64::from(index) / 2;
        let mut root = match dropped {
            0 => Integer::from(4),
            _ => (self.whole_root(&(number >> (dropped * u64::from(index))), index)? + 1u32) << dropped,
        };
        loop {
            self.budget.number(number.bits())?;
            root = (number / power(&root, index - 1, self.budget)? + &root * (index - 1)) / index;
            if power(&root, index, self.budget)? <= *number {
                return Ok(root);
            }
        }
    }
}
