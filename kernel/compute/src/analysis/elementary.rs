//! Elementary functions of balls. One series, that of cosh(x) - 1 and 1 - cos(x), gives the exponential and circular
//! functions, and a Newton step of high order inverts them.

use std::f64::consts::LN_2;

use dashu_int::IBig;
use jacobian_values::Stop;

use super::ball::{AT_AN_EDGE, Ball, Bounded, Context, TOO_LARGE, shifted};
use super::product::leading;
use crate::integer::big::bits;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Circular,
    Hyperbolic,
}

use Family::{Circular, Hyperbolic};

/// Above this precision, a Newton step starts from a result of lower precision.
const CRUDE_START: i64 = 300;

impl Context<'_> {
    /// The sum of 2*z^k/(2k + 2)! for |z| <= 1/4, in fixed point, by Smith's rectangular splitting: about 2*sqrt(terms)
    /// long products. A block of late terms is so small that it is summed with fewer places.
    fn series(self, z: IBig) -> Result<Ball, Stop> {
        let places = self.precision;
        let divisor = |k: usize| (2 * k as u64 + 1) * (2 * k as u64 + 2);
        // Term k is below 2^-smallness[k].
        let mut smallness = vec![0];
        loop {
            let next =
                smallness[smallness.len() - 1] + places - bits(&z) as i64 + i64::from(divisor(smallness.len()).ilog2());
            if next >= places {
                break;
            }
            smallness.push(next);
        }
        let width = (smallness.len() / 2).isqrt() + 1;
        let mut powers = vec![IBig::ONE << places as usize, z];
        for k in 2..=width {
            powers.push(leading(&powers[k / 2], &powers[k - k / 2], places as usize, self.budget)?);
        }
        let (mut sum, mut dropped) = (IBig::ZERO, 0);
        for start in (0..smallness.len()).step_by(width).rev() {
            let now = smallness[start] as usize / 64 * 64;
            sum = leading(&sum, &(&powers[width] >> now), places as usize - dropped, self.budget)?;
            dropped = now;
            // The terms of a block share one denominator, and so one division.
            let mut denominator = IBig::ONE;
            for k in (start..smallness.len().min(start + width)).rev() {
                self.budget.work(100 + places as usize / 16)?;
                denominator *= divisor(k + 1);
                sum += (&powers[k - start] >> dropped) * &denominator;
            }
            sum /= denominator;
        }
        Ok(Ball { mid: sum, radius: (16 * smallness.len() + 16).into(), exponent: -places })
    }

    /// The cosine and sine at the midpoint, which in the circular case is below 2.
    fn pair(self, x: &Ball, family: Family) -> Bounded<[Ball; 2]> {
        let one = Ball::point(1, 0);
        if x.mid.is_zero() {
            return Ok([one, x.center()]);
        }
        // Halving costs a square each time, and shortens the series.
        let depth = (3..).find(|depth| 3 * depth * depth * depth >= self.precision).unwrap_or(3);
        let halvings = (x.center().top() + depth).max(0);
        let (y, fine) = (x.center().doubled(-halvings), self.at(self.precision + 24));
        let square = fine.times(&y, &y)?;
        let z = shifted(&square.mid, square.exponent + fine.precision);
        let series = fine.series(if family == Circular { -z } else { z })?;
        // v is cos - 1 or cosh - 1. Doubling the angle makes it 2v(v + 2).
        let mut v = fine.times(&square, &series)?.doubled(-1).negated_if(family == Circular);
        for _ in 0..halvings {
            v = fine.plus(&fine.times(&v, &v)?, &v.clone().doubled(1))?.doubled(1);
        }
        let sine_squared = fine.plus(&fine.times(&v, &v)?, &v.clone().doubled(1))?.negated_if(family == Circular);
        Ok([self.plus(&one, &v)?, self.root(&sine_squared, 2)?.negated_if(x.leans_negative())])
    }

    /// Within a radius r <= 1, exp moves by a share of at most 2r, and neither cosh nor sinh moves by more than that
    /// share of cosh.
    fn growth(self, x: &Ball) -> Bounded {
        if x.top() > 50 {
            return Err(TOO_LARGE);
        }
        if x.radius.is_zero() || x.accuracy() >= 0 { Ok(x.spread().doubled(1)) } else { Err(TOO_LARGE) }
    }

    pub(super) fn cosh_sinh(self, x: &Ball) -> Bounded<[Ball; 2]> {
        let (share, [cosh, sinh]) = (self.growth(x)?, self.pair(x, Hyperbolic)?);
        let spread = self.times(&share, &cosh)?;
        Ok([self.plus(&cosh, &spread)?, self.plus(&sinh, &spread)?])
    }

    pub(super) fn exp(self, x: &Ball) -> Bounded {
        if x.leans_negative() && x.top() > 1 {
            return self.over(&Ball::point(1, 0), &self.exp(&x.clone().negated())?);
        }
        let [cosh, sinh] = self.cosh_sinh(x)?;
        self.plus(&cosh, &sinh)
    }

    pub(super) fn cos_sin(self, x: &Ball) -> Bounded<[Ball; 2]> {
        if x.top() > self.precision {
            return Err(TOO_LARGE);
        }
        let (mut x, mut quarters) = (x.clone(), IBig::ZERO);
        if x.top() > 1 {
            let (quarter, rough) = (self.pi()?.doubled(-1), self.at(x.top() + 30));
            let ratio = rough.over(&rough.rounded(x.center())?, &rough.rounded(quarter.clone())?)?;
            quarters = (shifted(&ratio.mid, ratio.exponent + 1) + 1u8) >> 1;
            x = self.minus(&x, &self.times(&quarter, &Ball::point(quarters.clone(), 0))?)?;
        }
        if x.top() > 2 {
            return Err(TOO_LARGE);
        }
        let [cos, sin] = self.pair(&x, Circular)?;
        let mut both = [self.plus(&cos, &x.spread())?, self.plus(&sin, &x.spread())?];
        for _ in 0..(quarters % 4i8).rem_euclid(4) {
            let [cos, sin] = both;
            both = [sin.negated(), cos];
        }
        Ok(both)
    }

    /// atan or atanh of a ball below 1/2, where what is left of the series is below twice its first term.
    fn arc(self, z: &Ball, family: Family) -> Bounded {
        if z.mid.is_zero() && z.radius.is_zero() {
            return Ok(z.clone());
        }
        if z.top() >= 0 {
            return Err(AT_AN_EDGE);
        }
        let square = self.times(z, z)?.negated_if(family == Circular);
        let (mut sum, mut power, mut odd) = (z.clone(), z.clone(), 1);
        while power.top() + square.top() > z.top() - self.precision {
            (power, odd) = (self.times(&power, &square)?, odd + 2);
            sum = self.plus(&sum, &self.over(&power, &Ball::point(odd, 0))?)?;
        }
        self.plus(&sum, &Ball { mid: IBig::ZERO, radius: 2.into(), exponent: power.top() + square.top() })
    }

    fn guess(self, x: &Ball, crude: Ball, function: fn(Self, &Ball) -> Bounded) -> Bounded {
        if self.precision <= CRUDE_START {
            return Ok(crude);
        }
        let rough = self.at(self.precision / 10 + 100);
        Ok(function(rough, &rough.rounded(x.center())?)?.center())
    }

    /// Of a positive ball. For any g, ln(x) = g + 2*atanh((x - e^g)/(x + e^g)).
    pub(super) fn ln(self, x: &Ball) -> Bounded {
        let twos = x.exponent + bits(&(&x.mid * 3u8)) as i64 - 2;
        let crude = Ball::point(i128::from(twos) * (LN_2 * (1u64 << 53) as f64) as i128, -53);
        let guess = self.guess(x, crude, Self::ln)?;
        let power = self.exp(&guess)?;
        let z = self.over(&self.minus(x, &power)?, &self.plus(x, &power)?)?;
        self.plus(&guess, &self.arc(&z, Hyperbolic)?.doubled(1))
    }

    /// For g near the answer, atan(x) = g + atan((x*cos(g) - sin(g))/(cos(g) + x*sin(g))).
    pub(super) fn atan(self, x: &Ball) -> Bounded {
        if x.center().top() > 2 {
            let rest = self.atan(&self.over(&Ball::point(1, 0), x)?)?;
            return self.minus(&self.pi()?.doubled(-1).negated_if(x.leans_negative()), &rest);
        }
        // x/(1 + x^2/4) is within 0.11 of atan(x) up to 2.
        let (short, center) = (self.at(30), self.at(30).rounded(x.center())?);
        let crude =
            short.over(&center, &short.plus(&Ball::point(1, 0), &short.times(&center, &center)?.doubled(-2))?)?;
        let guess = self.guess(x, crude.center(), Self::atan)?;
        let [cos, sin] = self.pair(&guess, Circular)?;
        let z = self.over(&self.minus(&self.times(x, &cos)?, &sin)?, &self.plus(&cos, &self.times(x, &sin)?)?)?;
        self.plus(&guess, &self.arc(&z, Circular)?)
    }
}
