//! Discrete logarithms, one prime of the order at a time, after Pohlig and Hellman.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Integer, Stop};

use super::order::{multiplied, unit_order};
use super::{gcd_and_multiplier, prime_order, reduced};
use crate::integer::Factors;
use crate::integer::big::from_natural;
use crate::integer::euclid::natural_gcd;
use crate::integer::factor::{Primes, factor};
use crate::integer::ring::power_modulo;

#[derive(Default)]
pub struct Logarithm {
    /// The least.
    pub exponent: Option<Integer>,
    /// The order of the base modulo the part of the modulus that is prime to it, if that was needed.
    pub order: Option<Factors>,
    pub outsider: Option<Outsider>,
}

/// target^target_exponent * base^base_exponent has this prime order, and is 1 modulo other divisors of the modulus
/// than the powers of the base with that order are.
pub struct Outsider {
    pub target_exponent: Integer,
    pub base_exponent: Integer,
    pub prime: Integer,
}

pub fn logarithm(base: &Integer, target: &Integer, modulus: &Integer, budget: &Budget) -> Result<Logarithm, Stop> {
    let ((base, _), (target, whole)) = (reduced(base, modulus, budget)?, reduced(target, modulus, budget)?);
    let (mut modulus, mut tail, mut early) = (whole.clone(), 0u32, UBig::ONE % &whole);
    loop {
        if early == target {
            return Ok(Logarithm { exponent: Some(tail.into()), ..Logarithm::default() });
        }
        let common = natural_gcd(&base, &modulus, budget)?;
        if common.is_one() {
            break;
        }
        (modulus, tail, early) = (modulus / common, tail + 1, early * &base % &whole);
    }
    if !(&target % (whole / &modulus)).is_zero() || !natural_gcd(&target, &modulus, budget)?.is_one() {
        return Ok(Logarithm::default());
    }
    let factors = factor(&modulus, budget)?;
    let primes = unit_order(&base, &modulus, &factors, budget)?;
    let (order, power) =
        (multiplied(&primes), |base: &UBig, exponent: &UBig| power_modulo(base, exponent, &modulus, budget));
    let without = |outsider| Logarithm { exponent: None, order: Some(Factors(primes.clone())), outsider };
    if !power(&target, &order)?.is_one() {
        return Ok(without(None));
    }
    // `rest` is target / base^x, whose order divides order / step, and `back` is 1 / base^step.
    let (mut x, mut step, mut rest, mut back) = (UBig::ZERO, UBig::ONE, target, power(&base, &(&order - 1u8))?);
    for (prime, &multiplicity) in &primes {
        let generator = power(&base, &(&order / prime))?;
        for _ in 0..multiplicity {
            let cofactor = &order / &step / prime;
            let error = power(&rest, &cofactor)?;
            let digit = digit(&generator, &error, prime, &factors, budget)?;
            x += &digit * &step;
            (rest, back) = (rest * power(&back, &digit)? % &modulus, power(&back, prime)?);
            if power(&generator, &digit)? != error {
                let [base_exponent, target_exponent, prime] =
                    [&((&order - x) * &cofactor), &cofactor, prime].map(from_natural);
                return Ok(without(Some(Outsider { target_exponent, base_exponent, prime })));
            }
            step *= prime;
        }
    }
    let exponent = (x + &order - UBig::from(tail) % &order) % &order + tail;
    Ok(Logarithm { exponent: Some(from_natural(&exponent)), ..without(None) })
}

/// The logarithm of one element of this prime order to another, modulo a prime power where the generator is not 1.
fn digit(generator: &UBig, element: &UBig, order: &UBig, modulus: &Primes, budget: &Budget) -> Result<UBig, Stop> {
    for (prime, &exponent) in modulus {
        let power = prime.pow(exponent as usize);
        let (generator, element) = (generator % &power, element % &power);
        if generator.is_one() {
            continue;
        }
        return if !order.bit(0) {
            // Modulo a power of 2 there are three square roots of 1 besides itself, and two of them are 3 modulo 4.
            Ok(UBig::from(element == generator || (!prime.bit(0) && element.bit(1) && generator.bit(1))))
        } else if order == prime {
            // Both are 1 + k*p^(e-1), and such numbers multiply by adding their k.
            let scale = power / prime;
            Ok(element / &scale * gcd_and_multiplier(&(generator / scale), prime, budget)?.1 % prime)
        } else {
            prime_order::logarithm(&(generator % prime), &(element % prime), order, prime, budget)
        };
    }
    Ok(UBig::ZERO)
}
