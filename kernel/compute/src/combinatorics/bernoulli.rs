//! Bernoulli numbers, from the zeta function.

use dashu_int::{IBig, UBig};
use jacobian_values::{Budget, Long, Rational, Stop};

use super::long_fraction;
use super::products::{factorials, require_room};
use crate::analysis::estimate::pi;
use crate::integer::float::Float;
use crate::integer::sieve::primes_up_to;

/// For even n, |B(n)| = 2 n! zeta(n)/(2 pi)^n. By von Staudt and Clausen its denominator is the product of the primes
/// p for which p - 1 divides n, so the numerator is found by rounding.
pub fn bernoulli(n: u32, budget: &Budget) -> Result<Long<Rational>, Stop> {
    match n {
        0 => return long_fraction(&IBig::ONE, &IBig::ONE, budget),
        1 => return long_fraction(&IBig::NEG_ONE, &2.into(), budget),
        _ if n % 2 == 1 => return long_fraction(&IBig::ZERO, &IBig::ONE, budget),
        _ => require_room(n, n / 5, budget)?,
    }
    let primes = primes_up_to(u64::from(n) + 1, budget)?;
    let denominator = primes.iter().filter(|prime| n.is_multiple_of(*prime - 1)).fold(UBig::ONE, |all, p| all * *p);
    let scaled = Float { mantissa: factorials(n, &[], budget)? * &denominator, exponent: 1 - i64::from(n) };
    // log2(pi) is just above 1.651496.
    let length = scaled.magnitude() - i64::from(n) * 1_651_496 / 1_000_000 + 1;
    budget.number(length as u64)?;
    let guard = 12 + n.ilog2() as usize;
    let precision = length as usize + guard;

    // 1/zeta(n), by Euler's product. What the primes past p add is below p^(1-n).
    let mut inverse = Float { mantissa: UBig::ONE << precision, exponent: -(precision as i64) };
    for prime in primes {
        let lost = (f64::from(n) * f64::from(prime).log2()) as usize;
        if lost > length as usize + 6 + prime.ilog2() as usize {
            break;
        }
        let power = Float::whole(prime).power(n, precision.saturating_sub(lost) + guard, budget)?;
        let part = inverse.over(&power, inverse.exponent, budget)?;
        inverse.mantissa -= part;
    }
    let pi_power = pi(precision + guard, budget)?.power(n, precision + guard, budget)?;
    let divisor = pi_power.times(&inverse, precision);
    let magnitude = IBig::from((scaled.over(&divisor, -8, budget)? + 128u8) >> 8);
    long_fraction(&if n.is_multiple_of(4) { -magnitude } else { magnitude }, denominator.as_ibig(), budget)
}
