//! Elementary functions of intervals, from Taylor series at rational points.
//!
//! An argument is brought near 0, and then taken apart into pieces of 8, 16, 32, … binary places. Each piece is a
//! short fraction whose series is summed exactly, and an addition theorem joins them. What is left at the end is so
//! small that one term bounds its function.

use jacobian_values::Integer;
use jacobian_values::integer::product;
use num_traits::{One, Signed, Zero};

use super::interval::{Arithmetic, Bounded, Interval, sure};

/// For k >= 1, a fraction of at most 1: term k over term k - 1, apart from the variable.
type Ratio = fn(u64) -> [u64; 2];

/// exp(x), in x.
const EXP: Ratio = |k| [1, k];
/// cos(x), in -x^2.
const COS: Ratio = |k| [1, (2 * k - 1) * 2 * k];
/// sin(x)/x, in -x^2.
const SIN: Ratio = |k| [1, 2 * k * (2 * k + 1)];
/// atan(x)/x in -x^2, and atanh(x)/x in x^2.
const ARC: Ratio = |k| [2 * k - 1, 2 * k + 1];

/// Signs of x^2 in the series.
const CIRCULAR: i32 = -1;
const HYPERBOLIC: i32 = 1;

/// The variable is `above/below`.
struct Series {
    ratio: Ratio,
    above: Integer,
    below: Integer,
}

impl Arithmetic<'_> {
    /// Let R(k) be the sum from term k on, over term k. This gives t, p and q with R(from) = (t + p*R(to))/q.
    fn steps(&self, series: &Series, from: u64, to: u64) -> Bounded<[Integer; 3]> {
        if to == from + 1 {
            let [above, below] = (series.ratio)(to);
            let below = &series.below * below;
            return Ok([below.clone(), &series.above * above, below]);
        }
        let middle = from.midpoint(to);
        let ([t, p, q], [next_t, next_p, next_q]) =
            (self.steps(series, from, middle)?, self.steps(series, middle, to)?);
        let q = product(&q, &next_q, self.budget)?;
        Ok([t * next_q + &p * next_t, p * next_p, q])
    }

    /// Each term is at most half the one before, so |R(k)| <= 2 for every k. The sum R(0) is therefore enclosed
    /// wherever the series is cut, and the count of terms affects only the width.
    fn sum(&self, series: &Series) -> Bounded {
        sure(!series.above.is_zero() && series.above.abs() * 2u32 <= series.below)?;
        let sixteenths = match series.below.bits() - series.above.bits() {
            0..32 => (&series.below / &series.above).pow(16).bits() - 1,
            bits => 16 * (bits - 1),
        };
        let (mut count, mut gained) = (0, 0);
        while gained < 16 * self.precision as u64 {
            count += 1;
            let [above, below] = (series.ratio)(count);
            gained += sixteenths + 16 * u64::from((below / above).ilog2());
        }
        let block = self.precision as u64 / (series.below.bits() + u64::from(count.ilog2())) + 4;
        let mut rest = Interval::around_zero(1);
        while count > 0 {
            let from = count.saturating_sub(block);
            let [t, p, q] = self.steps(series, from, count)?.map(|whole| Interval::point(whole, 0));
            rest = self.over(&self.plus(&t, &self.times(&self.rounded(p)?, &rest)?)?, &self.rounded(q)?)?;
            count = from;
        }
        Ok(rest)
    }

    fn sum_in_square(&self, ratio: Ratio, sign: i32, above: &Integer, below: &Integer) -> Bounded {
        self.sum(&Series { ratio, above: above * above * sign, below: below * below })
    }

    /// Takes short pieces off `x`, each below 1/2 like `x` itself. `join` is given a piece, its denominator and what
    /// was left before it, and says what is left now. Returns the last rest t, with an interval from -t^2 to t^2.
    fn in_pieces(
        &self,
        mut x: Interval,
        join: &mut dyn FnMut(&Interval, &Integer, &Interval) -> Bounded,
    ) -> Bounded<[Interval; 2]> {
        let mut places = 8;
        loop {
            sure(x.top() < 0)?;
            if places > self.precision {
                let square = Interval::around_zero(2 * x.top());
                return Ok([x, square]);
            }
            // Toward zero, so that a tiny argument keeps its relative precision.
            let piece = Interval::point(x.low.abs(), x.exponent).with_exponent(-places).low * x.low.signum();
            if !piece.is_zero() {
                x = join(&Interval::point(piece, -places), &(Integer::one() << places as u64), &x)?;
            }
            places *= 2;
        }
    }

    /// For |t| <= 1/2: exp(t) is within t^2 of 1 + t.
    pub fn exp(&self, x: &Interval) -> Bounded {
        sure(x.top() < 56)?;
        let (halvings, mut power) = ((x.top() + 8).max(0), Interval::one());
        let [rest, square] = self.in_pieces(x.clone().doubled(-halvings), &mut |piece, below, x| {
            let series = Series { ratio: EXP, above: piece.low.clone(), below: below.clone() };
            power = self.times(&power, &self.sum(&series)?)?;
            self.minus(x, piece)
        })?;
        power = self.times(&power, &self.plus(&self.plus(&Interval::one(), &square)?, &rest)?)?;
        for _ in 0..halvings {
            power = self.times(&power, &power)?;
        }
        Ok(power)
    }

    /// The cosine and sine of a sum, from those of its parts.
    fn turned(&self, [cos, sin]: &[Interval; 2], [by_cos, by_sin]: &[Interval; 2]) -> Bounded<[Interval; 2]> {
        Ok([
            self.minus(&self.times(cos, by_cos)?, &self.times(sin, by_sin)?)?,
            self.plus(&self.times(sin, by_cos)?, &self.times(cos, by_sin)?)?,
        ])
    }

    /// Any whole number of turns may be taken off. Both cos(t) and sin(t)/t are within t^2 of 1.
    pub fn cos_sin(&self, x: &Interval) -> Bounded<[Interval; 2]> {
        sure(x.top() < self.precision)?;
        let mut x = x.clone();
        if x.top() > 12 {
            let turn = self.pi()?.doubled(1);
            let turns = Interval::point(self.over(&x, &turn)?.with_exponent(0).low, 0);
            x = self.minus(&x, &self.times(&turns, &turn)?)?;
            sure(x.top() <= 12)?;
        }
        let halvings = (x.top() + 4).max(0);
        let mut both = [Interval::one(), Interval::point(Integer::zero(), 0)];
        let [rest, square] = self.in_pieces(x.doubled(-halvings), &mut |piece, below, x| {
            let sin = self.times(piece, &self.sum_in_square(SIN, CIRCULAR, &piece.low, below)?)?;
            both = self.turned(&both, &[self.sum_in_square(COS, CIRCULAR, &piece.low, below)?, sin])?;
            self.minus(x, piece)
        })?;
        let near_one = self.plus(&Interval::one(), &square)?;
        both = self.turned(&both, &[near_one.clone(), self.times(&rest, &near_one)?])?;
        for _ in 0..halvings {
            both = self.turned(&both, &both)?;
        }
        Ok(both)
    }

    /// atan or atanh of a fraction.
    fn arc_of_fraction(&self, sign: i32, above: &Integer, below: &Integer) -> Bounded {
        self.times(&self.fraction(above, below)?, &self.sum_in_square(ARC, sign, above, below)?)
    }

    /// atan or atanh. For x and c below 1/2, f(x) = f(c) + f((x - c)/(1 - sign*x*c)), and f(x)/x is within x^2 of 1.
    fn arc(&self, sign: i32, x: Interval) -> Bounded {
        let mut total = Interval::point(Integer::zero(), 0);
        let [rest, square] = self.in_pieces(x, &mut |piece, below, x| {
            total = self.plus(&total, &self.times(piece, &self.sum_in_square(ARC, sign, &piece.low, below)?)?)?;
            let cross = self.times(x, &Interval::point(&piece.low * sign, piece.exponent))?;
            self.over(&self.minus(x, piece)?, &self.minus(&Interval::one(), &cross)?)
        })?;
        self.plus(&total, &self.times(&rest, &self.plus(&Interval::one(), &square)?)?)
    }

    /// Machin's formula: 16*atan(1/5) - 4*atan(1/239).
    pub fn pi(&self) -> Bounded {
        let atan = |below: u32| self.arc_of_fraction(CIRCULAR, &Integer::one(), &below.into());
        self.minus(&atan(5)?.doubled(4), &atan(239)?.doubled(2))
    }

    /// Halves the angle three times, by atan(x) = 2*atan(x/(1 + sqrt(1 + x^2))).
    pub fn atan(&self, x: &Interval) -> Bounded {
        let (one, mut x) = (Interval::one(), x.clone());
        for _ in 0..3 {
            x = self.over(&x, &self.plus(&one, &self.sqrt(&self.plus(&one, &self.times(&x, &x)?)?)?)?)?;
        }
        Ok(self.arc(CIRCULAR, x)?.doubled(3))
    }

    /// With x = 2^k*y: ln(x) = 2*(k*atanh(1/3) + atanh((y - 1)/(y + 1))).
    pub fn ln(&self, x: &Interval) -> Bounded {
        sure(x.low.is_positive())?;
        let twos = x.exponent + (&x.low * 3u32).bits() as i64 - 2;
        let (one, y) = (Interval::one(), x.clone().doubled(-twos));
        let mut half = self.arc(HYPERBOLIC, self.over(&self.minus(&y, &one)?, &self.plus(&y, &one)?)?)?;
        if twos != 0 {
            let of_two = self.arc_of_fraction(HYPERBOLIC, &Integer::one(), &3.into())?;
            half = self.plus(&half, &self.times(&Interval::point(twos.into(), 0), &of_two)?)?;
        }
        Ok(half.doubled(1))
    }
}
