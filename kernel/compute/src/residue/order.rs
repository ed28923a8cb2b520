//! Multiplicative orders and primitive roots.

use dashu_int::UBig;
use jacobian_values::{Budget, Integer, Stop};

use super::reduced;
use crate::integer::Factors;
use crate::integer::big::{from_natural, to_natural};
use crate::integer::euclid::natural_gcd;
use crate::integer::factor::{Primes, factor};
use crate::integer::ring::power_modulo;

/// The lcm of the totients of the prime powers, which every unit's order divides.
fn common_exponent(modulus: &Primes, budget: &Budget) -> Result<Primes, Stop> {
    let mut lcm = Primes::new();
    for (prime, &exponent) in modulus {
        let own = (exponent > 1).then(|| (prime.clone(), exponent - 1));
        for (prime, exponent) in factor(&(prime - 1u8), budget)?.into_iter().chain(own) {
            let most = lcm.entry(prime).or_default();
            *most = exponent.max(*most);
        }
    }
    Ok(lcm)
}

pub(super) fn multiplied(primes: &Primes) -> UBig {
    primes.iter().map(|(prime, &exponent)| prime.pow(exponent as usize)).product()
}

pub(super) fn unit_order(unit: &UBig, modulus: &UBig, factors: &Primes, budget: &Budget) -> Result<Primes, Stop> {
    let mut primes = common_exponent(factors, budget)?;
    let whole = multiplied(&primes);
    for (prime, exponent) in &mut primes {
        let mut power = power_modulo(unit, &(&whole / prime.pow(*exponent as usize)), modulus, budget)?;
        *exponent = 0;
        while !power.is_one() {
            (power, *exponent) = (power_modulo(&power, prime, modulus, budget)?, *exponent + 1);
        }
    }
    primes.retain(|_, exponent| *exponent > 0);
    Ok(primes)
}

/// The order, factored. `None` unless n is a unit.
pub fn order(n: &Integer, modulus: &Integer, budget: &Budget) -> Result<Option<Factors>, Stop> {
    let (n, modulus) = reduced(n, modulus, budget)?;
    if !natural_gcd(&n, &modulus, budget)?.is_one() {
        return Ok(None);
    }
    Ok(Some(Factors(unit_order(&n, &modulus, &factor(&modulus, budget)?, budget)?)))
}

pub struct PrimitiveRoot {
    /// The least.
    pub root: Option<Integer>,
    pub modulus: Factors,
    /// Empty if there is no root.
    pub totient: Factors,
}

pub fn primitive_root(modulus: &Integer, budget: &Budget) -> Result<PrimitiveRoot, Stop> {
    let modulus = to_natural(modulus);
    let (factors, twos) = (factor(&modulus, budget)?, modulus.trailing_zeros().unwrap_or(0));
    if twos > 2 || factors.len() > 1 + usize::from(twos == 1) {
        return Ok(PrimitiveRoot { root: None, modulus: Factors(factors), totient: Factors::default() });
    }
    let totient = common_exponent(&factors, budget)?;
    let (whole, mut root) = (multiplied(&totient), UBig::ZERO);
    let generates = |candidate: &UBig| {
        for prime in totient.keys() {
            if power_modulo(candidate, &(&whole / prime), &modulus, budget)?.is_one() {
                return Ok(false);
            }
        }
        natural_gcd(candidate, &modulus, budget).map(|common| common.is_one())
    };
    while !generates(&root)? {
        root += 1u8;
    }
    Ok(PrimitiveRoot { root: Some(from_natural(&root)), modulus: Factors(factors), totient: Factors(totient) })
}
