//! Runs a constant's steps at one precision. Fractions stay exact.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::constant::{Constant, Function, Step};
use jacobian_values::integer::factorial;
use jacobian_values::{Integer, Rational};
use num_traits::{Signed, ToPrimitive};

use super::ball::{AT_AN_EDGE, Ball, Bounded, Context, Halt, TOO_LARGE};
use crate::integer::big::to_big;
use crate::integer::root;

#[derive(Clone)]
pub(super) enum Number {
    Exact(Rational),
    Near(Ball),
}

use Number::{Exact, Near};

const DIVISION_BY_ZERO: Halt = Halt::Undefined("it divides by zero, or takes a function at a pole");

fn whole(number: i32) -> Number {
    Exact(number.into())
}

fn one_over(denominator: u8) -> Number {
    Exact(Rational::from_coprime(1.into(), denominator.into()))
}

impl Number {
    fn equals(&self, whole: i8) -> bool {
        matches!(self, Exact(number) if number.is_integer() && number.numerator().to_i8() == Some(whole))
    }

    fn sign(&self) -> Bounded<Ordering> {
        match self {
            Exact(number) => Ok(number.numerator().cmp(&Integer::ZERO)),
            Near(ball) => ball.sign(),
        }
    }

    fn leans_negative(&self) -> bool {
        match self {
            Exact(number) => number.numerator().is_negative(),
            Near(ball) => ball.leans_negative(),
        }
    }

    fn negated(self) -> Number {
        match self {
            Exact(number) => Exact(-number),
            Near(ball) => Near(ball.negated()),
        }
    }
}

impl Context<'_> {
    pub(super) fn values(self, constant: &Constant) -> Bounded<Vec<Number>> {
        let mut stack = Vec::new();
        for step in constant.steps() {
            let mut pop = || stack.pop().expect("the parser gives each step its arguments");
            let value = match step {
                Step::Number(number) => Exact(number.clone()),
                Step::Pi => Near(self.pi()?),
                Step::Call(function) => self.call(*function, pop())?,
                Step::Add => self.add(pop(), pop())?,
                Step::Multiply => self.multiply(pop(), pop())?,
                Step::Power => self.raise(pop(), pop())?,
            };
            stack.push(value);
        }
        Ok(stack)
    }

    pub(super) fn compare(self, left: &Number, right: &Number) -> Bounded<Ordering> {
        match (left, right) {
            (Exact(left), Exact(right)) => Ok(left.cmp(right)),
            _ => self.subtract(left.clone(), right.clone())?.sign(),
        }
    }

    fn ball(self, x: Number) -> Bounded {
        let ball = |whole| self.rounded(Ball::point(to_big(whole), 0));
        match x {
            Exact(ref number) if number.is_integer() => ball(number.numerator()),
            Exact(ref number) => self.over(&ball(number.numerator())?, &ball(number.denominator())?),
            Near(ball) => Ok(ball),
        }
    }

    fn add(self, left: Number, right: Number) -> Bounded<Number> {
        Ok(match (left, right) {
            (Exact(left), Exact(right)) => Exact(left.plus(&right, self.budget)?),
            (left, right) => Near(self.plus(&self.ball(left)?, &self.ball(right)?)?),
        })
    }

    fn subtract(self, left: Number, right: Number) -> Bounded<Number> {
        self.add(left, right.negated())
    }

    fn multiply(self, left: Number, right: Number) -> Bounded<Number> {
        Ok(match (left, right) {
            (Exact(left), Exact(right)) => Exact(left.times(&right, self.budget)?),
            (left, right) if left.equals(0) || right.equals(0) => whole(0),
            (left, right) => Near(self.times(&self.ball(left)?, &self.ball(right)?)?),
        })
    }

    fn divide(self, left: Number, right: Number) -> Bounded<Number> {
        match right {
            Exact(right) => self.multiply(left, Exact(right.reciprocal().ok_or(DIVISION_BY_ZERO)?)),
            Near(right) if left.equals(0) => right.sign().map(|_| left),
            Near(right) => self.over(&self.ball(left)?, &right).map(Near),
        }
    }

    fn rational_root(self, base: &Rational, index: &Integer) -> Bounded<Option<Rational>> {
        let whole_root = |part: &Integer| match index.to_u32() {
            _ if part.bits() <= 1 => Ok(Some(part.clone())),
            Some(index) => Ok(root(part, index, self.budget)?.and_then(|(root, is_exact)| is_exact.then_some(root))),
            None => Bounded::Ok(None),
        };
        let both = whole_root(base.numerator())?.zip(whole_root(base.denominator())?);
        Ok(both.map(|(above, below)| Rational::from_coprime(above, below)))
    }

    fn raise(self, exponent: Number, base: Number) -> Bounded<Number> {
        if let Exact(exponent) = &exponent
            && exponent.is_integer()
        {
            return self.whole_power(base, exponent.numerator());
        }
        match base.sign()? {
            Ordering::Less if matches!(&exponent, Near(ball) if ball.may_be_whole()) => return Err(AT_AN_EDGE),
            Ordering::Less => {
                let why = "a negative number has only whole powers here. Its real cube root is cbrt(x)";
                return Err(Halt::Undefined(why));
            }
            Ordering::Equal => return if exponent.sign()?.is_gt() { Ok(base) } else { Err(DIVISION_BY_ZERO) },
            Ordering::Greater => {}
        }
        if let Exact(exponent) = &exponent {
            if let Exact(base) = &base
                && let Some(root) = self.rational_root(base, exponent.denominator())?
            {
                return self.whole_power(Exact(root), exponent.numerator());
            }
            let is_cheap = |index: &i64| *index == 2 || *index < 16 && index * self.precision < 1 << 22;
            if let Some(index) = exponent.denominator().to_i64().filter(is_cheap) {
                return self.whole_power(Near(self.root(&self.ball(base)?, index)?), exponent.numerator());
            }
        }
        self.call(Function::Exp, self.multiply(exponent, self.call(Function::Ln, base)?)?)
    }

    fn whole_power(self, base: Number, exponent: &Integer) -> Bounded<Number> {
        if exponent.is_negative() {
            return self.whole_power(self.divide(whole(1), base)?, &-exponent);
        }
        if exponent.bits() == 0 || base.equals(1) || base.equals(-1) && !exponent.bit(0) {
            return Ok(whole(1));
        }
        if base.equals(0) || base.equals(-1) {
            return Ok(base);
        }
        // A power that is far longer than the precision is not worth having exactly.
        if let (Exact(base), Some(exponent)) = (&base, exponent.to_u32())
            && (base.numerator().bits() + base.denominator().bits() - 2) * u64::from(exponent)
                <= (8 * self.precision as u64 + 4096).min(1 << 22)
        {
            return Ok(Exact(base.power(exponent, self.budget)?));
        }
        let base = self.ball(base)?;
        let mut result = base.clone();
        for bit in (0..exponent.bits() - 1).rev() {
            result = self.times(&result, &result)?;
            if exponent.bit(bit) {
                result = self.times(&result, &base)?;
            }
        }
        Ok(Near(result))
    }

    fn floor(self, x: Number) -> Bounded<Number> {
        let floor = match x {
            Exact(number) => {
                let below = i32::from(number.numerator().is_negative() && !number.is_integer());
                number.numerator() / number.denominator() - below
            }
            Near(ball) if ball.exponent > 0 => return Err(TOO_LARGE),
            Near(ball) => match ball.floors() {
                [low, high] if low == high => crate::integer::big::from_big(&low),
                _ => return Err(AT_AN_EDGE),
            },
        };
        Ok(Exact(floor.into()))
    }

    /// The square root of a number that is negative just where `why` holds.
    fn sqrt(self, x: Number, why: &'static str) -> Bounded<Number> {
        if x.sign()?.is_lt() { Err(Halt::Undefined(why)) } else { self.raise(one_over(2), x) }
    }

    fn call(self, function: Function, x: Number) -> Bounded<Number> {
        use Function::*;
        let (one_plus, one_minus) = (|| self.add(whole(1), x.clone()), || self.subtract(whole(1), x.clone()));
        let beyond_one = "asin and acos take numbers from -1 to 1";
        match function {
            Negative => Ok(x.negated()),
            Reciprocal => self.divide(whole(1), x),
            Factorial => match x {
                Exact(n) if n.is_integer() && !n.numerator().is_negative() => {
                    Ok(Exact(factorial(n.numerator().to_u32().unwrap_or(u32::MAX), self.budget)?.into()))
                }
                Near(ball) if ball.may_be_whole() => Err(AT_AN_EDGE),
                _ => Err(Halt::Undefined("a factorial needs a whole number, at least 0")),
            },
            Floor => self.floor(x),
            Ceil => Ok(self.floor(x.negated())?.negated()),
            Abs => Ok(match x {
                Near(ball) => Near(Ball { mid: IBig::abs(ball.mid), ..ball }),
                _ if x.leans_negative() => x.negated(),
                _ => x,
            }),
            Sqrt => self.sqrt(x, "it takes the square root of a negative number"),
            Cbrt | Asin | Asinh if x.leans_negative() => Ok(self.call(function, x.negated())?.negated()),
            Cbrt => self.raise(one_over(3), x),
            Exp | Cos | Cosh if x.equals(0) => Ok(whole(1)),
            Sin | Tan | Atan | Sinh | Tanh if x.equals(0) => Ok(x),
            Cot if x.equals(0) => Err(DIVISION_BY_ZERO),
            Exp => self.exp(&self.ball(x)?).map(Near),
            Ln if x.equals(1) => Ok(whole(0)),
            Ln if x.sign()?.is_le() => Err(Halt::Undefined("it takes the logarithm of a number that is not positive")),
            Ln => self.ln(&self.ball(x)?).map(Near),
            Atan => self.atan(&self.ball(x)?).map(Near),
            Sin | Cos | Tan | Cot | Sinh | Cosh | Tanh => {
                let (x, is_circular) = (self.ball(x)?, matches!(function, Sin | Cos | Tan | Cot));
                let [cos, sin] = if is_circular { self.cos_sin(&x)? } else { self.cosh_sinh(&x)? };
                Ok(Near(match function {
                    Sin | Sinh => sin,
                    Cos | Cosh => cos,
                    Cot => self.over(&cos, &sin)?,
                    _ => self.over(&sin, &cos)?,
                }))
            }
            Asin if x.equals(1) => Ok(Near(self.pi()?.doubled(-1))),
            Asin => {
                let cos = self.sqrt(self.multiply(one_minus()?, one_plus()?)?, beyond_one)?;
                self.call(Atan, self.divide(x, cos)?)
            }
            Acos if x.equals(-1) => self.pi().map(Near),
            Acos => {
                let tan_of_half = self.sqrt(self.divide(one_minus()?, one_plus()?)?, beyond_one)?;
                self.multiply(whole(2), self.call(Atan, tan_of_half)?)
            }
            Asinh => {
                let cosh = self.call(Sqrt, self.add(whole(1), self.multiply(x.clone(), x.clone())?)?)?;
                self.call(Ln, self.add(x, cosh)?)
            }
            Acosh if one_minus()?.sign()?.is_gt() => Err(Halt::Undefined("acosh takes numbers from 1 on")),
            Acosh => {
                let sinh = self.call(Sqrt, self.multiply(one_minus()?, one_plus()?)?.negated())?;
                self.call(Ln, self.add(x, sinh)?)
            }
            Atanh if one_minus()?.sign()?.is_le() || one_plus()?.sign()?.is_le() => {
                Err(Halt::Undefined("atanh takes numbers strictly between -1 and 1"))
            }
            Atanh => self.multiply(one_over(2), self.call(Ln, self.divide(one_plus()?, one_minus()?)?)?),
        }
    }
}
