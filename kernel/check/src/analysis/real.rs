//! The value of a constant: a fraction for as long as that is known, and otherwise an interval.
//!
//! Every step is taken, and none succeeds unless its argument is shown to lie in its domain.

use std::cmp::Ordering;

use jacobian_values::constant::{Constant, Function, Step};
use jacobian_values::integer::{factorial, power};
use jacobian_values::{Integer, Rational};
use num_integer::Integer as _;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::interval::{Arithmetic, Bounded, Halt, Interval, sure};
use crate::require;

#[derive(Clone)]
pub(crate) enum Real {
    Exact(Rational),
    Within(Interval),
}

use Real::{Exact, Within};

fn whole(number: i32) -> Real {
    Exact(number.into())
}

fn defined(condition: bool) -> Bounded<()> {
    require(condition, "an argument is outside the domain of its function").map_err(Halt::Refused)
}

impl Real {
    fn is_zero(&self) -> bool {
        matches!(self, Exact(number) if number.is_zero())
    }

    fn is_one(&self) -> bool {
        matches!(self, Exact(number) if number.is_one())
    }

    fn sign(&self) -> Bounded<Ordering> {
        match self {
            Exact(number) => Ok(number.numerator().cmp(&Integer::zero())),
            Within(interval) => interval.sign(),
        }
    }

    fn negated(&self) -> Real {
        match self {
            Exact(number) => Exact(-number.clone()),
            Within(interval) => Within(interval.negated()),
        }
    }

    fn is_negative(&self) -> bool {
        matches!(self.sign(), Ok(Ordering::Less))
    }
}

impl Arithmetic<'_> {
    pub fn values(&self, constant: &Constant) -> Bounded<Vec<Real>> {
        let (mut stack, mut pi) = (Vec::new(), None);
        for step in constant.steps() {
            let mut pop = || stack.pop().expect("the parser gives each step its arguments");
            let value = match step {
                Step::Number(number) => Exact(number.clone()),
                Step::Pi => match &pi {
                    Some(pi) => Within(Interval::clone(pi)),
                    None => Within(pi.insert(self.pi()?).clone()),
                },
                Step::Call(function) => self.call(*function, &pop())?,
                Step::Add => self.add(&pop(), &pop())?,
                Step::Multiply => self.multiply(&pop(), &pop())?,
                Step::Power => {
                    let exponent = pop();
                    self.power(&pop(), &exponent)?
                }
            };
            stack.push(value);
        }
        Ok(stack)
    }

    pub fn compare(&self, left: &Real, right: &Real) -> Bounded<Ordering> {
        match (left, right) {
            (Exact(left), Exact(right)) => Ok(left.cmp(right)),
            _ => self.add(left, &right.negated())?.sign(),
        }
    }

    fn interval(&self, x: &Real) -> Bounded {
        match x {
            Exact(number) => self.fraction(number.numerator(), number.denominator()),
            Within(interval) => Ok(interval.clone()),
        }
    }

    fn add(&self, left: &Real, right: &Real) -> Bounded<Real> {
        Ok(match (left, right) {
            (Exact(left), Exact(right)) => Exact(left.plus(right, self.budget)?),
            _ => Within(self.plus(&self.interval(left)?, &self.interval(right)?)?),
        })
    }

    fn multiply(&self, left: &Real, right: &Real) -> Bounded<Real> {
        Ok(match (left, right) {
            (Exact(left), Exact(right)) => Exact(left.times(right, self.budget)?),
            _ if left.is_zero() || right.is_zero() => whole(0),
            _ => Within(self.times(&self.interval(left)?, &self.interval(right)?)?),
        })
    }

    fn divide(&self, left: &Real, right: &Real) -> Bounded<Real> {
        self.multiply(left, &self.call(Function::Reciprocal, right)?)
    }

    /// The root of a nonnegative fraction, if that is a fraction.
    fn exact_root(&self, number: &Rational, index: &Integer) -> Bounded<Option<Rational>> {
        let mut roots = [number.numerator().clone(), number.denominator().clone()];
        for part in roots.iter_mut().filter(|part| part.bits() > 1) {
            let Some(index) = index.to_u32().filter(|index| u64::from(*index) < part.bits()) else { return Ok(None) };
            let root = self.whole_root(part, index)?;
            if power(&root, index, self.budget)? != *part {
                return Ok(None);
            }
            *part = root;
        }
        let [above, below] = roots;
        Ok(Some(Rational::from_coprime(above, below)))
    }

    /// 0^0 is 1. Only a whole exponent takes a negative base.
    fn power(&self, base: &Real, exponent: &Real) -> Bounded<Real> {
        if let Exact(exponent) = exponent
            && exponent.is_integer()
        {
            return self.whole_power(base, exponent.numerator());
        }
        defined(base.sign()?.is_ge())?;
        if base.is_zero() {
            return defined(exponent.sign()?.is_gt()).map(|()| whole(0));
        }
        if let Exact(exponent) = exponent {
            if let Exact(base) = base
                && let Some(root) = self.exact_root(base, exponent.denominator())?
            {
                return self.whole_power(&Exact(root), exponent.numerator());
            }
            if exponent.denominator().to_u32() == Some(2) {
                return self.whole_power(&Within(self.sqrt(&self.interval(base)?)?), exponent.numerator());
            }
        }
        self.call(Function::Exp, &self.multiply(exponent, &self.call(Function::Ln, base)?)?)
    }

    fn whole_power(&self, base: &Real, exponent: &Integer) -> Bounded<Real> {
        if exponent.is_zero() {
            return Ok(whole(1));
        }
        if exponent.is_negative() {
            return self.whole_power(&self.call(Function::Reciprocal, base)?, &-exponent);
        }
        if let Exact(base) = base {
            let bits = (base.numerator().bits() + base.denominator().bits()).saturating_sub(2);
            if exponent * bits <= Integer::from((8 * self.precision + 4096).min(1 << 22)) {
                // With no bits the base is 0, 1 or -1, and only the exponent's parity counts.
                let exponent = exponent.to_u32().unwrap_or(2 + u32::from(exponent.is_odd()));
                return Ok(Exact(base.power(exponent, self.budget)?));
            }
        }
        let (base, mut result) = (self.interval(base)?, Interval::one());
        for bit in (0..exponent.bits()).rev() {
            result = self.times(&result, &result)?;
            if exponent.bit(bit) {
                result = self.times(&result, &base)?;
            }
        }
        Ok(Within(result))
    }

    fn floor(&self, x: &Real) -> Bounded<Real> {
        Ok(Exact(match x {
            Exact(number) => number.numerator().div_floor(number.denominator()).into(),
            Within(Interval { low, width, exponent }) => {
                sure(*exponent <= 0)?;
                let floor = low >> exponent.unsigned_abs();
                sure(floor == (low + width) >> exponent.unsigned_abs())?;
                floor.into()
            }
        }))
    }

    fn call(&self, function: Function, x: &Real) -> Bounded<Real> {
        use Function::*;
        let (one, half) = (whole(1), Exact(Rational::from_coprime(Integer::one(), 2.into())));
        let sqrt_of_sum = |left: &Real, right: &Real| self.call(Sqrt, &self.add(left, right)?);
        match function {
            Negative => Ok(x.negated()),
            Reciprocal => match x {
                Exact(number) => defined(!number.is_zero()).map(|()| Exact(number.reciprocal().unwrap_or_default())),
                Within(interval) => self.reciprocal(interval).map(Within),
            },
            Factorial => {
                let Exact(n) = x else { return Err(Halt::Unsure) };
                defined(n.is_integer() && !x.is_negative())?;
                Ok(Exact(factorial(n.numerator().to_u32().unwrap_or(u32::MAX), self.budget)?.into()))
            }
            Floor => self.floor(x),
            Ceil => Ok(self.floor(&x.negated())?.negated()),
            Abs => Ok(match (x, x.sign()) {
                (Within(interval), Err(_)) => Within(Interval { low: Integer::zero(), ..interval.clone() }),
                _ if x.is_negative() => x.negated(),
                _ => x.clone(),
            }),
            Sqrt => self.power(x, &half),
            Cbrt | Asinh if x.is_negative() => Ok(self.call(function, &x.negated())?.negated()),
            Cbrt => self.power(x, &Exact(Rational::from_coprime(Integer::one(), 3.into()))),
            Exp | Cos if x.is_zero() => Ok(one),
            Sin | Atan if x.is_zero() => Ok(whole(0)),
            Ln | Acos if x.is_one() => Ok(whole(0)),
            Exp => self.exp(&self.interval(x)?).map(Within),
            Ln => defined(x.sign()?.is_gt()).and_then(|()| self.ln(&self.interval(x)?)).map(Within),
            Atan => self.atan(&self.interval(x)?).map(Within),
            Tan | Cot if x.is_zero() => defined(function == Tan).map(|()| whole(0)),
            Sin | Cos | Tan | Cot => {
                let [cos, sin] = self.cos_sin(&self.interval(x)?)?;
                Ok(Within(match function {
                    Sin => sin,
                    Cos => cos,
                    Tan => self.over(&sin, &cos)?,
                    _ => self.over(&cos, &sin)?,
                }))
            }
            // 2*atan(x/(1 + sqrt(1 - x^2))), whose root is real just where asin is.
            Asin => {
                let cos = sqrt_of_sum(&one, &self.multiply(x, x)?.negated())?;
                self.multiply(&whole(2), &self.call(Atan, &self.divide(x, &self.add(&one, &cos)?)?)?)
            }
            Acos => self.add(&Within(self.pi()?.doubled(-1)), &self.call(Asin, x)?.negated()),
            Sinh | Cosh | Tanh => {
                let rising = self.call(Exp, x)?;
                let falling = self.call(Reciprocal, &rising)?;
                let (sum, difference) = (self.add(&rising, &falling)?, self.add(&rising, &falling.negated())?);
                match function {
                    Tanh => self.divide(&difference, &sum),
                    _ => self.multiply(&half, if function == Sinh { &difference } else { &sum }),
                }
            }
            Asinh => self.call(Ln, &self.add(x, &sqrt_of_sum(&self.multiply(x, x)?, &one)?)?),
            // Below -1 the root is real, but the sum is negative.
            Acosh => self.call(Ln, &self.add(x, &sqrt_of_sum(&self.multiply(x, x)?, &whole(-1))?)?),
            Atanh => {
                let ratio = self.divide(&self.add(&one, x)?, &self.add(&one, &x.negated())?)?;
                self.multiply(&half, &self.call(Ln, &ratio)?)
            }
        }
    }
}
