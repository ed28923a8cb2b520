//! Balls: a binary midpoint with a short radius.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{Abs, UnsignedAbs};
use jacobian_values::{Budget, Stop};

use super::product::leading;
use crate::integer::big::bits;
use crate::integer::power::floor_root;

pub(super) enum Halt {
    /// What could not be settled at this precision.
    Unsure(&'static str),
    /// Why the expression has no real value.
    Undefined(&'static str),
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Stopped(stop)
    }
}

pub(super) type Bounded<T = Ball> = Result<T, Halt>;

pub(super) const AT_AN_EDGE: Halt =
    Halt::Unsure("an argument could not be told from a point where its function ends or jumps");
pub(super) const TOO_LARGE: Halt = Halt::Unsure("a part of the expression is too large or too small");

/// `(mid ± radius)*2^exponent`.
#[derive(Clone)]
pub(super) struct Ball {
    pub mid: IBig,
    pub radius: IBig,
    pub exponent: i64,
}

/// Times 2^`count`, rounded down.
pub(super) fn shifted(number: &IBig, count: i64) -> IBig {
    match count {
        0.. => number << count as usize,
        _ => number >> count.unsigned_abs().min(bits(number) + 1) as usize,
    }
}

impl Ball {
    pub fn point(mid: impl Into<IBig>, exponent: i64) -> Self {
        Ball { mid: mid.into(), radius: IBig::ZERO, exponent }
    }

    pub fn center(&self) -> Self {
        Ball::point(self.mid.clone(), self.exponent)
    }

    /// The ball around zero with this one's radius.
    pub fn spread(&self) -> Self {
        Ball { mid: IBig::ZERO, radius: self.radius.clone(), exponent: self.exponent }
    }

    /// Each value is below 2^top in magnitude.
    pub fn top(&self) -> i64 {
        self.exponent + bits(&self.mid).max(bits(&self.radius)) as i64 + 1
    }

    /// The radius is below 2^-accuracy.
    pub fn accuracy(&self) -> i64 {
        -self.exponent - bits(&self.radius) as i64
    }

    pub fn negated(mut self) -> Self {
        self.mid = -self.mid;
        self
    }

    pub fn negated_if(self, condition: bool) -> Self {
        if condition { self.negated() } else { self }
    }

    pub fn doubled(mut self, count: i64) -> Self {
        self.exponent += count;
        self
    }

    pub fn leans_negative(&self) -> bool {
        self.mid < IBig::ZERO
    }

    pub fn sign(&self) -> Bounded<Ordering> {
        let is_clear = bits(&self.mid) > bits(&self.radius) + 1 || (&self.mid).abs() > self.radius;
        if is_clear { Ok(self.mid.cmp(&IBig::ZERO)) } else { Err(AT_AN_EDGE) }
    }

    pub fn may_be_whole(&self) -> bool {
        let floor = |end: IBig| shifted(&end, self.exponent);
        self.exponent >= 0 || floor(&self.mid - &self.radius - 1u8) != floor(&self.mid + &self.radius)
    }

    /// The floors of both ends.
    pub fn floors(&self) -> [IBig; 2] {
        [&self.mid - &self.radius, &self.mid + &self.radius].map(|end| shifted(&end, self.exponent))
    }

    fn with_exponent(&self, exponent: i64) -> Self {
        let shift = self.exponent - exponent;
        let radius = shifted(&self.radius, shift) + if shift < 0 { 2u8 } else { 0 };
        Ball { mid: shifted(&self.mid, shift), radius, exponent }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// The bits of a midpoint.
    pub precision: i64,
    pub budget: &'a Budget,
}

impl Context<'_> {
    pub fn at(self, precision: i64) -> Self {
        Context { precision, ..self }
    }

    pub fn rounded(self, mut ball: Ball) -> Bounded {
        let length = bits(&ball.mid);
        self.budget.work(100 + length as usize / 16)?;
        let excess = (length as i64 - self.precision).max(bits(&ball.radius) as i64 - 40);
        if excess > 0 {
            ball.mid >>= excess as usize;
            ball.radius = (ball.radius >> excess as usize) + 2u8;
            ball.exponent += excess;
        }
        if ball.exponent.abs() < 1 << 52 { Ok(ball) } else { Err(TOO_LARGE) }
    }

    pub fn plus(self, left: &Ball, right: &Ball) -> Bounded {
        for (zero, other) in [(left, right), (right, left)] {
            if zero.mid.is_zero() && zero.radius.is_zero() {
                return Ok(other.clone());
            }
        }
        let exponent = left.exponent.min(right.exponent).max(left.top().max(right.top()) - self.precision);
        let (left, right) = (left.with_exponent(exponent), right.with_exponent(exponent));
        self.rounded(Ball { mid: left.mid + right.mid, radius: left.radius + right.radius, exponent })
    }

    pub fn minus(self, left: &Ball, right: &Ball) -> Bounded {
        self.plus(left, &right.clone().negated())
    }

    pub fn times(self, left: &Ball, right: &Ball) -> Bounded {
        let dropped = (bits(&left.mid) + bits(&right.mid)).saturating_sub(self.precision as u64) as usize;
        let mid = leading(&left.mid, &right.mid, dropped, self.budget)?;
        // The leading bits of the midpoints suffice for the radius.
        let ignored = dropped.saturating_sub(60);
        let share = |mid: &IBig, radius: &IBig| ((mid >> ignored).abs() + u8::from(ignored > 0)) * radius;
        let spread = share(&left.mid, &right.radius)
            + share(&right.mid, &left.radius)
            + ((&left.radius * &right.radius) >> ignored);
        let radius = (spread >> (dropped - ignored)) + if dropped > 0 { 3u8 } else { 0 };
        self.rounded(Ball { mid, radius, exponent: left.exponent + right.exponent + dropped as i64 })
    }

    /// With q = a/b: |(a ± r)/(b ± s) - q| <= (r + |q|*s)/(|b| - s).
    pub fn over(self, left: &Ball, right: &Ball) -> Bounded {
        right.sign()?;
        let shift = (self.precision + bits(&right.mid) as i64 - bits(&left.mid) as i64).max(0);
        self.budget.number(bits(&left.mid) + shift as u64)?;
        let mid = shifted(&left.mid, shift) / &right.mid;
        let spread = shifted(&left.radius, shift) + (&mid * &right.radius).abs() + &right.radius;
        let radius = spread / ((&right.mid).abs() - &right.radius) + 2u8;
        self.rounded(Ball { mid, radius, exponent: left.exponent - right.exponent - shift })
    }

    /// Of a positive ball. A root moves by no greater a share than its argument does.
    pub fn root(self, x: &Ball, index: i64) -> Bounded {
        if x.sign()?.is_lt() {
            return Err(AT_AN_EDGE);
        }
        let exponent = (x.exponent - (index * self.precision - bits(&x.mid) as i64).max(0)).div_euclid(index);
        self.budget.number((index * self.precision) as u64)?;
        let scaled = shifted(&x.mid, x.exponent - index * exponent).unsigned_abs();
        let mid = IBig::from(floor_root(&scaled, index as u32, self.budget)?);
        let radius = (&mid + 1u8) * &x.radius / &x.mid + 2u8;
        self.rounded(Ball { mid, radius, exponent })
    }
}
