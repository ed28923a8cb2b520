//! Ring arithmetic and comparison, on numbers, polynomials and matrices.

use std::cmp::Ordering;
use std::rc::Rc;

use num_integer::Integer as _;
use num_traits::{Signed, Zero};

use super::{Comparator, Datum, Operator, undefined};
use crate::{Budget, Error, Integer, Polynomial, Rational, integer};

fn by_zero() -> Error {
    undefined("division by zero")
}

pub(super) fn floor(number: &Rational, budget: &Budget) -> Result<Integer, Error> {
    budget.number(number.numerator().bits())?;
    Ok(number.numerator().div_floor(number.denominator()))
}

/// Nothing where the result is no word, or is undefined.
#[inline]
fn on_words(left: i64, operator: Operator, right: i64) -> Option<i64> {
    match operator {
        Operator::Plus => left.checked_add(right),
        Operator::Minus => left.checked_sub(right),
        Operator::Times => left.checked_mul(right),
        Operator::Over => (left.checked_rem(right)? == 0).then(|| left / right),
        Operator::FloorOver => (right > 0).then(|| left.div_euclid(right)),
        Operator::Remainder => left.checked_rem_euclid(right),
    }
}

fn on_numbers(left: &Rational, operator: Operator, right: &Rational, budget: &Budget) -> Result<Rational, Error> {
    budget.work(if left.is_integer() && right.is_integer() { 60 } else { 500 })?;
    let over = |right: &Rational| Ok::<_, Error>(left.times(&right.reciprocal().ok_or_else(by_zero)?, budget)?);
    let sum = match operator {
        Operator::Plus => left.plus(right, budget)?,
        Operator::Minus => left.plus(&-right.clone(), budget)?,
        Operator::Times => left.times(right, budget)?,
        Operator::Over => over(right)?,
        Operator::FloorOver | Operator::Remainder => {
            let above = integer::product(left.numerator(), right.denominator(), budget)?;
            let below = integer::product(left.denominator(), right.numerator(), budget)?;
            if below.is_zero() {
                return Err(by_zero());
            }
            match operator {
                Operator::FloorOver => above.div_floor(&below).into(),
                _ => {
                    let scale = integer::product(left.denominator(), right.denominator(), budget)?;
                    Rational::new(above.mod_floor(&below.abs()), &scale, budget)?
                }
            }
        }
    };
    budget.number(sum.numerator().bits().max(sum.denominator().bits()))?;
    Ok(sum)
}

impl Datum {
    #[inline]
    pub fn combine(&self, operator: Operator, other: &Datum, budget: &Budget) -> Result<Datum, Error> {
        if let (Datum::Word(left), Datum::Word(right)) = (self, other)
            && let Some(word) = on_words(*left, operator, *right)
        {
            return Ok(Datum::Word(word));
        }
        self.combine_large(operator, other, budget)
    }

    fn combine_large(&self, operator: Operator, other: &Datum, budget: &Budget) -> Result<Datum, Error> {
        let polynomial = match (self, operator, other) {
            (Datum::List(_), ..) | (.., Datum::List(_)) => return self.on_matrices(operator, other, budget),
            (Datum::Polynomial(_), ..) | (.., Datum::Polynomial(_)) => self.polynomial()?,
            _ => return Ok(on_numbers(&*self.number()?, operator, &*other.number()?, budget)?.into()),
        };
        budget.work(500)?;
        Ok(Datum::Polynomial(Rc::new(match (operator, other.as_number()) {
            (Operator::Plus, _) => Polynomial::sum(vec![polynomial, other.polynomial()?], budget)?,
            (Operator::Minus, _) => Polynomial::sum(vec![polynomial, -other.polynomial()?], budget)?,
            (Operator::Times, _) => polynomial.times(&other.polynomial()?, budget)?,
            (Operator::Over, Some(number)) => {
                polynomial.times(&Polynomial::constant(number.reciprocal().ok_or_else(by_zero)?), budget)?
            }
            _ => return Err(undefined("polynomials are divided by division(f, g) and division(f, g).remainder")),
        })))
    }

    pub(super) fn polynomial(&self) -> Result<Polynomial, Error> {
        match self {
            Datum::Polynomial(polynomial) => Ok((**polynomial).clone()),
            _ => Ok(Polynomial::constant(self.number()?.into_owned())),
        }
    }

    /// Its rows and columns, if it is a list of equally long lists.
    pub fn shape(&self) -> Option<(usize, usize)> {
        let Datum::List(rows) = self else { return None };
        let width = |row: &Datum| if let Datum::List(row) = row { Some(row.len()) } else { None };
        let first = width(rows.first()?)?;
        rows.iter().all(|row| width(row) == Some(first)).then_some((rows.len(), first))
    }

    /// Of a matrix, or of a vector as its one column.
    pub(super) fn entry(&self, row: usize, column: usize) -> &Datum {
        let Datum::List(rows) = self else { return self };
        if let Datum::List(row) = &rows[row] { &row[column] } else { &rows[row] }
    }

    pub fn matrix(
        (height, width): (usize, usize),
        entry: &dyn Fn(usize, usize) -> Result<Datum, Error>,
        budget: &Budget,
    ) -> Result<Datum, Error> {
        if height as u64 * width as u64 > super::MAX_ITEMS {
            return Err(super::Items::TOO_MANY.into());
        }
        let mut rows = Vec::new();
        for row in 0..height {
            let mut entries = Vec::with_capacity(width);
            for column in 0..width {
                entries.push(entry(row, column)?);
            }
            rows.push(Datum::list(entries, budget)?);
        }
        Datum::list(rows, budget)
    }

    /// Plain lists have no arithmetic, since `+` and `*` would join or repeat them in Python.
    fn on_matrices(&self, operator: Operator, other: &Datum, budget: &Budget) -> Result<Datum, Error> {
        let each = |row, column| self.entry(row, column).combine(operator, other.entry(row, column), budget);
        let product = |inner: usize, row: usize, column: usize| {
            budget.work(10 * inner)?;
            (0..inner).try_fold(Datum::Word(0), |sum, at| {
                let term = self.entry(row, at).combine(Operator::Times, other.entry(at, column), budget)?;
                sum.combine(Operator::Plus, &term, budget)
            })
        };
        let is_scalar = |datum: &Datum| datum.items().is_err();
        let is_vector =
            |length| matches!(other, Datum::List(items) if items.len() == length && items.iter().all(is_scalar));
        match (self.shape(), operator, other.shape()) {
            (Some(left), Operator::Plus | Operator::Minus, Some(right)) if left == right => {
                Datum::matrix(left, &each, budget)
            }
            (Some(shape), Operator::Times | Operator::Over | Operator::Remainder, None) if is_scalar(other) => {
                Datum::matrix(shape, &each, budget)
            }
            (None, Operator::Times, Some(shape)) if is_scalar(self) => Datum::matrix(shape, &each, budget),
            (Some((height, inner)), Operator::Times, Some((rows, width))) if inner == rows => {
                Datum::matrix((height, width), &|row, column| product(inner, row, column), budget)
            }
            (Some((height, inner)), Operator::Times, None) if is_vector(inner) => {
                Datum::matrix((1, height), &|_, row| product(inner, row, 0), budget)?.at(&Datum::Word(0), budget)
            }
            _ => Err(undefined("arithmetic on lists needs matrices whose shapes fit. concat(a, b) joins lists")),
        }
    }

    pub fn negative(&self, budget: &Budget) -> Result<Datum, Error> {
        Datum::Word(-1).combine(Operator::Times, self, budget)
    }

    /// 0^0 is 1.
    pub fn power(&self, exponent: &Datum, budget: &Budget) -> Result<Datum, Error> {
        if let (Datum::Word(base), Datum::Word(exponent @ 0..64)) = (self, exponent)
            && let Some(word) = base.checked_pow(*exponent as u32)
        {
            return Ok(Datum::Word(word));
        }
        let exponent = exponent.integer()?;
        let mut steps = exponent.abs();
        // The powers of 0, 1 and -1 repeat.
        if matches!(self, Datum::Word(-1..=1)) && !steps.is_zero() {
            steps = Integer::from(2 - u8::from(steps.bit(0)));
        }
        let steps = Datum::from(steps).natural()?;
        budget.work(100)?;
        match (self, self.shape()) {
            (Datum::Polynomial(base), _) if !exponent.is_negative() => {
                Ok(Datum::Polynomial(Rc::new(base.power(steps, budget)?)))
            }
            (_, Some((height, width))) if height == width && !exponent.is_negative() => {
                let mut power =
                    Datum::matrix((height, width), &|row, column| Ok(Datum::Word((row == column).into())), budget)?;
                for bit in (0..u32::BITS - steps.leading_zeros()).rev() {
                    power = power.combine(Operator::Times, &power, budget)?;
                    if steps >> bit & 1 == 1 {
                        power = power.combine(Operator::Times, self, budget)?;
                    }
                }
                Ok(power)
            }
            _ => {
                let power = self.number()?.power(steps, budget)?;
                Ok(if exponent.is_negative() { power.reciprocal().ok_or_else(by_zero)? } else { power }.into())
            }
        }
    }

    pub fn factorial(&self, budget: &Budget) -> Result<Datum, Error> {
        Ok(integer::factorial(self.natural()?, budget)?.into())
    }

    /// Of numbers, with infinity above them all.
    pub fn order(&self, other: &Datum, budget: &Budget) -> Result<Ordering, Error> {
        for side in [self, other] {
            match side {
                Datum::Word(_) | Datum::Infinity => {}
                Datum::Polynomial(_) if side.as_number().is_none() => {
                    return Err(undefined("a polynomial has no order. Give its variable a domain with forall"));
                }
                _ => {
                    let number = side.number()?;
                    budget.work(100)?;
                    budget.number(number.numerator().bits().max(number.denominator().bits()))?;
                }
            }
        }
        Ok(self.position(other))
    }

    #[inline]
    pub fn compare(&self, comparator: Comparator, other: &Datum, budget: &Budget) -> Result<bool, Error> {
        let order = || match (self, other) {
            (Datum::Word(left), Datum::Word(right)) => Ok(left.cmp(right)),
            _ => self.order(other, budget),
        };
        Ok(match comparator {
            Comparator::Equal => self.equals(other, budget)?,
            Comparator::Unequal => !self.equals(other, budget)?,
            Comparator::Less => order()?.is_lt(),
            Comparator::AtMost => order()?.is_le(),
            Comparator::Greater => order()?.is_gt(),
            Comparator::AtLeast => order()?.is_ge(),
            Comparator::Divides => self.divides(other, budget)?,
        })
    }

    /// On integers. Zero divides only itself.
    pub(super) fn divides(&self, other: &Datum, budget: &Budget) -> Result<bool, Error> {
        let whole =
            |side: &Datum| if let Datum::Word(_) = side { Ok(side.clone()) } else { side.integer().map(Datum::from) };
        let (divisor, dividend) = (whole(self)?, whole(other)?);
        let rest = if let Datum::Word(0) = divisor {
            dividend
        } else {
            dividend.combine(Operator::Remainder, &divisor, budget)?
        };
        Ok(matches!(rest, Datum::Word(0)))
    }
}
