//! Fractions in lowest terms. num-rational's reduction is slow and cannot be interrupted, so it is not used.

use std::ops::Neg;

use num_traits::{One, Signed, Zero};
use rustc_hash::FxHashMap;
use serde_json::json;

use crate::integer::{self, gcd, product};
use crate::notation::characters::are_digits;
use crate::value::{exact_number, expected, write_each};
use crate::{Budget, Error, Integer, Json, Kind, Reader, Stop, Value, fields, notation};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rational {
    numerator: Integer,
    /// Above 1 and prime to the numerator. An integer has none, which spares it an allocation.
    denominator: Option<Box<Integer>>,
}

static ONE: std::sync::LazyLock<Integer> = std::sync::LazyLock::new(Integer::one);

impl Rational {
    /// Panics if the denominator is zero.
    pub fn new(numerator: Integer, denominator: &Integer, budget: &Budget) -> Result<Self, Stop> {
        assert!(!denominator.is_zero(), "a denominator is zero");
        if denominator.is_one() {
            return Ok(numerator.into());
        }
        let common = gcd(&numerator, denominator, budget)?;
        if common.is_one() {
            return Ok(Rational::from_coprime(numerator, denominator.clone()));
        }
        Ok(Rational::from_coprime(numerator / &common, denominator / &common))
    }

    /// For a caller that has already reduced the fraction, whose denominator is not zero.
    pub fn from_coprime(numerator: Integer, denominator: Integer) -> Self {
        let (numerator, denominator) =
            if denominator.is_negative() { (-numerator, -denominator) } else { (numerator, denominator) };
        Rational { numerator, denominator: (!denominator.is_one()).then(|| Box::new(denominator)) }
    }

    #[inline]
    pub fn numerator(&self) -> &Integer {
        &self.numerator
    }

    /// Positive.
    pub fn denominator(&self) -> &Integer {
        self.denominator.as_deref().unwrap_or(&ONE)
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.is_integer() && self.numerator.is_one()
    }

    #[inline]
    pub fn is_integer(&self) -> bool {
        self.denominator.is_none()
    }

    pub fn into_integer(self) -> Option<Integer> {
        self.is_integer().then_some(self.numerator)
    }

    pub fn reciprocal(&self) -> Option<Self> {
        (!self.is_zero()).then(|| Rational::from_coprime(self.denominator().clone(), self.numerator.clone()))
    }

    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self, Stop> {
        if self.is_integer() && other.is_integer() {
            budget.work(30 + (self.numerator.bits() + other.numerator.bits()) as usize / 64)?;
            return Ok((&self.numerator + &other.numerator).into());
        }
        // Only a factor of both denominators can cancel afterwards.
        let shared = gcd(self.denominator(), other.denominator(), budget)?;
        let (own, others) = (self.denominator() / &shared, other.denominator() / &shared);
        let sum = product(&self.numerator, &others, budget)? + product(&other.numerator, &own, budget)?;
        let common = gcd(&sum, &shared, budget)?;
        Ok(Rational::from_coprime(sum / &common, product(&own, &(other.denominator() / &common), budget)?))
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Stop> {
        if self.is_integer() && other.is_integer() {
            return Ok(product(&self.numerator, &other.numerator, budget)?.into());
        }
        let left = Rational::new(self.numerator.clone(), other.denominator(), budget)?;
        let right = Rational::new(other.numerator.clone(), self.denominator(), budget)?;
        Ok(Rational::from_coprime(
            product(&left.numerator, &right.numerator, budget)?,
            product(left.denominator(), right.denominator(), budget)?,
        ))
    }

    /// 0^0 is 1.
    pub fn power(&self, exponent: u32, budget: &Budget) -> Result<Self, Stop> {
        if exponent == 1 || self.is_one() {
            return Ok(self.clone());
        }
        Ok(Rational::from_coprime(
            integer::power(&self.numerator, exponent, budget)?,
            integer::power(self.denominator(), exponent, budget)?,
        ))
    }

    /// The numbers times their least common denominator, and that denominator.
    pub fn cleared<'a>(
        numbers: impl Iterator<Item = &'a Rational> + Clone,
        budget: &Budget,
    ) -> Result<(Vec<Integer>, Integer), Stop> {
        let mut common = Integer::one();
        for denominator in numbers.clone().filter_map(|number| number.denominator.as_deref()) {
            common = product(&(denominator / gcd(&common, denominator, budget)?), &common, budget)?;
        }
        let scaled = |number: &Rational| match common.is_one() {
            true => Ok(number.numerator.clone()),
            false => product(&number.numerator, &(&common / number.denominator()), budget),
        };
        Ok((numbers.map(scaled).collect::<Result<_, _>>()?, common))
    }

    /// Appends `3` or `-1/2`.
    #[inline]
    pub fn print(&self, text: &mut String, budget: &Budget) -> Result<(), Stop> {
        integer::print(&self.numerator, text, budget)?;
        if let Some(denominator) = &self.denominator {
            text.push('/');
            integer::print(denominator, text, budget)?;
        }
        Ok(())
    }
}

impl<T: Into<Integer>> From<T> for Rational {
    fn from(integer: T) -> Self {
        Rational { numerator: integer.into(), denominator: None }
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        (&self.numerator * other.denominator()).cmp(&(&other.numerator * self.denominator()))
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Rational {
    type Output = Self;

    fn neg(self) -> Self {
        Rational { numerator: -self.numerator, ..self }
    }
}

fields! {
    struct Fraction { num: Integer, den: Integer }
}

/// `-3/4`, as answers are written. A matrix may hold millions, and they need no parser.
fn plain_fraction(text: &str, budget: &Budget) -> Result<Option<Rational>, Stop> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let parts = unsigned
        .split_once('/')
        .filter(|(above, below)| are_digits(above) && are_digits(below) && !below.starts_with('0'));
    let Some((above, below)) = parts else { return Ok(None) };
    let [above, below] = [above, below].map(|digits| integer::from_digits(digits.as_bytes(), budget));
    let magnitude = Rational::new(above?, &below?, budget)?;
    Ok(Some(if unsigned.len() < text.len() { -magnitude } else { magnitude }))
}

/// `-0.75`, as measurements are written, if its digits fit in two words. Only twos and fives can cancel.
fn plain_decimal(text: &str) -> Option<Rational> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').filter(|(_, fraction)| !fraction.is_empty() && text.len() < 39)?;
    let mut above = 0u128;
    for byte in whole.bytes().chain(fraction.bytes()) {
        above = 10 * above + u128::from(char::from(byte).to_digit(10)?);
    }
    let mut below = 10u128.pow(fraction.len() as u32);
    let twos = above.trailing_zeros().min(below.trailing_zeros());
    (above, below) = (above >> twos, below >> twos);
    while above.is_multiple_of(5) && below.is_multiple_of(5) {
        (above, below) = (above / 5, below / 5);
    }
    let magnitude = Rational::from_coprime(above.into(), below.into());
    Some(if unsigned.len() < text.len() { -magnitude } else { magnitude })
}

impl Value for Rational {
    const KIND: Kind = Kind::Number;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::Number(number) => Ok(exact_number(number)?.into()),
            Json::String(text) => match text.parse::<i64>() {
                Ok(word) => Ok(word.into()),
                Err(_) => match plain_decimal(text) {
                    Some(decimal) => Ok(decimal),
                    None => plain_fraction(text, reader.budget)?.map_or_else(|| notation::number(text, reader), Ok),
                },
            },
            Json::Object(_) => match Fraction::read(json, reader)? {
                Fraction { den, .. } if den.is_zero() => Err(Error::invalid("the denominator is zero", "").at("den")),
                Fraction { num, den } => Ok(Rational::new(num, &den, reader.budget)?),
            },
            _ => Err(expected("a number", "\"-3/4\"", json)),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let mut text = String::new();
        self.print(&mut text, budget)?;
        Ok(text.into())
    }

    /// The fractions of a solution share a few long denominators, and each of those is printed once.
    fn write_list(items: &[Self], budget: &Budget) -> Result<Json, Stop> {
        let mut printed = FxHashMap::<&Integer, String>::default();
        write_each(items, budget, |item| {
            let Some(denominator) = item.denominator.as_deref().filter(|denominator| denominator.bits() > 128) else {
                return item.write(budget);
            };
            let below = printed.entry(denominator).or_default();
            if below.is_empty() {
                below.push('/');
                integer::print(denominator, below, budget)?;
            }
            let mut text = String::with_capacity(item.numerator.bits() as usize * 31 / 100 + 2 + below.len());
            integer::print(&item.numerator, &mut text, budget)?;
            Ok((text + below).into())
        })
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer", "object"], "x-kind": "rational"})
    }
}
