//! Between the trusted side's numbers and dashu's.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, Sign, UBig};
use jacobian_values::{Budget, Integer, Rational, Stop};
use num_bigint::BigUint;
use num_traits::{Signed, ToPrimitive};

use super::euclid;

pub fn to_big(number: &Integer) -> IBig {
    if let Some(small) = number.to_i128() {
        return small.into();
    }
    let sign = if number.is_negative() { Sign::Negative } else { Sign::Positive };
    IBig::from_parts(sign, UBig::from_le_bytes(&number.magnitude().to_bytes_le()))
}

pub fn from_big(number: &IBig) -> Integer {
    if let Ok(small) = i128::try_from(number) {
        return small.into();
    }
    let (sign, magnitude) = number.clone().into_parts();
    let magnitude = Integer::from(BigUint::from_bytes_le(&magnitude.to_le_bytes()));
    if sign == Sign::Negative { -magnitude } else { magnitude }
}

/// The fraction in lowest terms. The denominator is not zero.
pub fn to_rational(numerator: &IBig, denominator: &IBig, budget: &Budget) -> Result<Rational, Stop> {
    if denominator.is_one() {
        return Ok(from_big(numerator).into());
    }
    let common = euclid::gcd(numerator, denominator, budget)?;
    Ok(Rational::from_coprime(from_big(&(numerator / &common)), from_big(&(denominator / &common))))
}

/// The bits of the magnitude.
pub fn bits(number: &IBig) -> u64 {
    number.bit_len() as u64
}

pub fn product(left: &IBig, right: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    budget.number((bits(left) + bits(right)).saturating_sub(1))?;
    Ok(times(left, right))
}

/// Whether [`times`] is faster than dashu on long numbers.
pub fn has_transform() -> bool {
    #[cfg(target_pointer_width = "64")]
    return super::transform::is_fast();
    #[cfg(not(target_pointer_width = "64"))]
    false
}

/// For numbers that may be long. The caller charges the budget.
#[inline]
pub fn times(left: &IBig, right: &IBig) -> IBig {
    #[cfg(target_pointer_width = "64")]
    if let Some(magnitude) = super::transform::product(left.as_sign_words().1, right.as_sign_words().1) {
        return IBig::from_parts(left.sign() * right.sign(), magnitude);
    }
    if std::ptr::eq(left, right) { left.sqr().into() } else { left * right }
}

pub fn natural_times(left: &UBig, right: &UBig) -> UBig {
    times(left.as_ibig(), right.as_ibig()).into_parts().1
}

pub fn power(base: &IBig, exponent: u32, budget: &Budget) -> Result<IBig, Stop> {
    budget.number(bits(base).saturating_sub(1) * u64::from(exponent))?;
    Ok(base.pow(exponent as usize))
}

pub fn lcm(left: &IBig, right: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    if right.is_one() {
        return Ok(left.clone());
    }
    product(left, &(right / euclid::gcd(left, right, budget)?), budget)
}

pub fn from_natural(number: &UBig) -> Integer {
    from_big(number.as_ibig())
}

/// The magnitude.
pub fn to_natural(number: &Integer) -> UBig {
    to_big(number).into_parts().1
}
