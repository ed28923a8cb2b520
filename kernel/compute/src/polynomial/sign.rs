//! The sign of a polynomial at a rational point.

use dashu_int::{IBig, Sign};
use jacobian_values::{Budget, Rational, Stop};

use crate::integer::big::{self, bits, to_big};

/// Coefficients run from the constant up. The exact value is as long as the degree times the point, so shorter
/// approximations are tried first.
pub fn sign(coefficients: &[IBig], point: &Rational, budget: &Budget) -> Result<i8, Stop> {
    let (above, below, length) = (to_big(point.numerator()), to_big(point.denominator()), coefficients.len() as u64);
    let twos = below.trailing_zeros().filter(|twos| *twos as u64 + 1 == bits(&below));
    // Each step rounds by less than one unit, and later steps multiply that by the point.
    let error = length * (bits(&above) + 1).saturating_sub(bits(&below)) + u64::from(length.max(1).ilog2()) + 1;
    let (mut places, exact) = (error + 64 + 2 * bits(&below), length * (bits(&below) - 1));
    let value = loop {
        // Over a power of two, `exact` places lose nothing.
        let last = 2 * places > exact;
        if last && twos.is_none() {
            break cleared(coefficients, &above, &below, budget)?;
        }
        let (places_now, mut value) = (if last { exact } else { places }, IBig::ZERO);
        for coefficient in coefficients.iter().rev() {
            budget.number(bits(&value).max(places_now) + bits(&above))?;
            value *= &above;
            match twos {
                Some(twos) => value >>= twos,
                None => value /= &below,
            }
            if !coefficient.is_zero() {
                value += coefficient << places_now as usize;
            }
        }
        if last || bits(&value) > error + 1 {
            break value;
        }
        places *= 4;
    };
    Ok(if value.sign() == Sign::Negative { -1 } else { i8::from(!value.is_zero()) })
}

/// The value times a power of the denominator.
fn cleared(coefficients: &[IBig], above: &IBig, below: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    let (mut value, mut power) = (IBig::ZERO, IBig::ONE);
    for coefficient in coefficients.iter().rev() {
        budget.number(bits(&value).max(bits(&power)) + bits(above).max(bits(below)))?;
        value *= above;
        if !coefficient.is_zero() {
            value += big::product(coefficient, &power, budget)?;
        }
        power *= below;
    }
    Ok(value)
}
