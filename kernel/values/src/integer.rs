//! Integers, and the operations on them that need a budget or that num-bigint does slowly.

use num_bigint::BigUint;
use num_integer::Integer as _;
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde_json::json;

use crate::value::expected;
use crate::{Budget, Error, Json, Kind, Rational, Reader, Stop, Value, decimal};

pub type Integer = num_bigint::BigInt;

impl Value for Integer {
    const KIND: Kind = Kind::Number;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let refusal = || expected("an integer", "\"97\" or \"2^127-1\"", json);
        match json {
            Json::Null | Json::Bool(_) | Json::Array(_) => Err(refusal()),
            _ => Rational::read(json, reader)?.into_integer().ok_or_else(refusal),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let mut text = String::new();
        print(self, &mut text, budget)?;
        Ok(text.into())
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"], "x-kind": "integer"})
    }
}

/// Appends the number in decimal.
#[inline]
pub fn print(number: &Integer, text: &mut String, budget: &Budget) -> Result<(), Stop> {
    budget.number(number.bits())?;
    match (number.to_i64(), number.to_i128()) {
        (Some(word), _) => text.push_str(itoa::Buffer::new().format(word)),
        (_, Some(double)) => text.push_str(itoa::Buffer::new().format(double)),
        _ => decimal::append(number, text),
    }
    Ok(())
}

/// The number with these ASCII digits. Halving keeps it from taking quadratic time.
pub(crate) fn from_digits(digits: &[u8], budget: &Budget) -> Result<Integer, Stop> {
    if digits.len() <= 19 {
        return Ok(decimal::read_word(digits).into());
    }
    budget.number(digits.len() as u64 * 3321 / 1000)?;
    if digits.len() <= 2000 {
        return Ok(decimal::read(digits));
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let shifted = (from_digits(high, budget)? * power(&5.into(), low.len() as u32, budget)?) << low.len();
    Ok(shifted + from_digits(low, budget)?)
}

#[inline]
pub fn product(left: &Integer, right: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    budget.number((left.bits() + right.bits()).saturating_sub(1))?;
    Ok(left * right)
}

/// 0^0 is 1.
pub fn power(base: &Integer, exponent: u32, budget: &Budget) -> Result<Integer, Stop> {
    budget.number(base.bits().saturating_sub(1) * u64::from(exponent))?;
    let mut result = Integer::one();
    for bit in (0..u32::BITS - exponent.leading_zeros()).rev() {
        result = product(&result, &result, budget)?;
        if exponent >> bit & 1 == 1 {
            result = product(&result, base, budget)?;
        }
    }
    Ok(result)
}

pub fn factorial(n: u32, budget: &Budget) -> Result<Integer, Stop> {
    fn range_product(low: u32, high: u32, budget: &Budget) -> Result<Integer, Stop> {
        if high - low < 8 {
            return Ok((low..=high).map(Integer::from).product());
        }
        let middle = low + (high - low) / 2;
        product(&range_product(low, middle, budget)?, &range_product(middle + 1, high, budget)?, budget)
    }
    // n! is at least (n/4)^n.
    budget.number(u64::from(n) * u64::from(n.max(4).ilog2() - 2))?;
    range_product(1, n.max(1), budget)
}

/// The nonnegative greatest common divisor, by Lehmer's method.
///
/// Every step applies an integer matrix of determinant ±1 to the pair, so the result is right whatever quotients
/// the leading bits suggest.
pub fn gcd(left: &Integer, right: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    let (mut large, mut small) = (left.abs(), right.abs());
    loop {
        if large < small {
            std::mem::swap(&mut large, &mut small);
        }
        if small.is_zero() {
            return Ok(large);
        }
        if let (Some(large), Some(small)) = (large.to_u64(), small.to_u64()) {
            return Ok(large.gcd(&small).into());
        }
        if let (Some(large), Some(small)) = (large.to_u128(), small.to_u128()) {
            return Ok(large.gcd(&small).into());
        }
        budget.work(1000 + large.bits() as usize / 8)?;
        let shift = large.bits() - 124;
        let leading = |number: &BigUint| (number >> shift).to_i128().expect("at most 124 bits");
        (large, small) = match euclid_steps(leading(large.magnitude()), leading(small.magnitude())) {
            Some([a, b, c, d]) => ((&large * a + &small * b).abs(), (&large * c + &small * d).abs()),
            None => {
                budget.number(large.bits())?;
                let remainder = &large % &small;
                (small, remainder)
            }
        };
    }
}

/// The matrix of the steps of Euclid's algorithm that the leading bits `x` and `y` determine, if there are any.
fn euclid_steps(mut x: i128, mut y: i128) -> Option<[i128; 4]> {
    let [mut a, mut b, mut c, mut d] = [1, 0, 0, 1];
    while y + c > 0 && y + d > 0 {
        let quotient = (x + a) / (y + c);
        if quotient != (x + b) / (y + d) {
            break;
        }
        [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
        (x, y) = (y, x - quotient * y);
    }
    (b != 0).then_some([a, b, c, d])
}
