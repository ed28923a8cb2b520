//! Roots, powers and digits.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem, SquareRoot};
use jacobian_values::{Budget, Integer, Stop};
use num_traits::Signed;

use super::big::{from_natural, to_natural};
use super::prime::probable::is_prime;
use super::ring::power_modulo;
use super::sieve::{primes_up_to, small_primes};

fn power(base: &UBig, exponent: u32, budget: &Budget) -> Result<UBig, Stop> {
    Ok(super::big::power(base.as_ibig(), exponent, budget)?.into_parts().1)
}

/// Rounded down. Newton's method falls to it from above, and starts from the root of the leading half.
pub(crate) fn floor_root(n: &UBig, k: u32, budget: &Budget) -> Result<UBig, Stop> {
    budget.number(n.bit_len() as u64)?;
    let root_bits = n.bit_len().div_ceil(k as usize);
    if k <= 2 {
        return Ok(if k == 1 { n.clone() } else { n.sqrt() });
    } else if root_bits <= 1 {
        return Ok(root_bits.into());
    }
    let mut root = if root_bits <= 48 {
        let dropped = n.bit_len().saturating_sub(64);
        let logarithm = (n >> dropped).to_f64().value().log2() + dropped as f64;
        UBig::from(((logarithm / f64::from(k)).exp2() * (1.0 + 1e-12)) as u64)
    } else {
        (floor_root(&(n >> (root_bits / 2 * k as usize)), k, budget)? + 1u8) << (root_bits / 2)
    };
    loop {
        let next = (&root * (k - 1) + n / power(&root, k - 1, budget)?) / k;
        if next >= root {
            return Ok(root);
        }
        root = next;
    }
}

/// The k-th root rounded towards zero, and whether it is exact. A negative number has no even root.
pub fn root(n: &Integer, k: u32, budget: &Budget) -> Result<Option<(Integer, bool)>, Stop> {
    if n.is_negative() && k.is_multiple_of(2) {
        return Ok(None);
    }
    let magnitude = to_natural(n);
    let root = floor_root(&magnitude, k, budget)?;
    Ok(Some((from_natural(&root) * n.signum(), power(&root, k, budget)? == magnitude)))
}

/// The first prime among `tries` of the form jk + 1 modulo which n is no k-th power.
fn obstruction(n: &UBig, k: u32, tries: usize, budget: &Budget) -> Result<Option<u64>, Stop> {
    let (mut modulus, mut tried) = (1, 0);
    while tried < tries {
        modulus += 2 * u64::from(k);
        if is_prime(&modulus.into(), budget)? {
            budget.work(n.bit_len() / 32)?;
            let exponent = modulus / u64::from(k);
            if power_modulo(&(n % modulus).into(), &exponent.into(), &modulus.into(), budget)? > UBig::ONE {
                return Ok(Some(modulus));
            }
            tried += 1;
        }
    }
    Ok(None)
}

/// The least base that has n as a power, and the exponent. No base below 2^least_bits is looked for.
pub(crate) fn highest_root(n: &UBig, least_bits: usize, budget: &Budget) -> Result<(UBig, u32), Stop> {
    let (mut base, mut exponent) = (n.clone(), 1);
    for k in primes_up_to((n.bit_len() / least_bits) as u64, budget)? {
        while base.bit_len() > least_bits * k as usize
            && base.trailing_zeros().is_some_and(|twos| twos.is_multiple_of(k as usize))
            && obstruction(&base, k, 4, budget)?.is_none()
        {
            let root = floor_root(&base, k, budget)?;
            if power(&root, k, budget)? != base {
                break;
            }
            (base, exponent) = (root, exponent * k);
        }
    }
    Ok((base, exponent))
}

/// A number is base^exponent, and no larger exponent will do. For 0, 1 and -1 the exponent is 1.
pub struct PerfectPower {
    pub base: Integer,
    pub exponent: u32,
}

pub fn perfect_power(n: &Integer, budget: &Budget) -> Result<PerfectPower, Stop> {
    let magnitude = to_natural(n);
    // A small prime that divides just once rules out every exponent, and no small prime rules out the large ones.
    let mut least_bits = magnitude.bit_len().max(2).ilog2().min(12);
    for &prime in small_primes(least_bits) {
        budget.work(10 + magnitude.bit_len() / 32)?;
        match &magnitude % u64::from(prime * prime) {
            0 => least_bits = least_bits.min(prime.ilog2()),
            rest if rest.is_multiple_of(prime.into()) => return Ok(PerfectPower { base: n.clone(), exponent: 1 }),
            _ => {}
        }
    }
    let (base, exponent) = highest_root(&magnitude, least_bits as usize, budget)?;
    let even_part = if n.is_negative() { 1 << exponent.trailing_zeros() } else { 1 };
    let base = from_natural(&power(&base, even_part, budget)?) * n.signum();
    Ok(PerfectPower { base, exponent: exponent / even_part })
}

impl PerfectPower {
    /// For each prime that could be an exponent of the base, a prime modulus that shows it is not.
    pub fn obstructions(&self, budget: &Budget) -> Result<Vec<Integer>, Stop> {
        let (base, mut moduli) = (to_natural(&self.base), Vec::new());
        for k in primes_up_to(self.base.bits().saturating_sub(1), budget)? {
            if k != 2 || self.base.is_positive() {
                moduli.extend(obstruction(&base, k, usize::MAX, budget)?.map(Integer::from));
            }
        }
        Ok(moduli)
    }
}

/// Divides the highest power of the divisor out of a positive n, and gives its exponent. If stopped it leaves n alone.
pub(crate) fn remove(n: &mut UBig, divisor: &UBig, budget: &Budget) -> Result<u32, Stop> {
    budget.work(30 + n.bit_len() / 64 * divisor.bit_len().div_ceil(64).min(256))?;
    let (mut rest, remainder) = (&*n).div_rem(divisor);
    if !remainder.is_zero() {
        return Ok(0);
    }
    let mut exponent = 1;
    if rest.bit_len() + 1 >= 2 * divisor.bit_len() {
        exponent += 2 * remove(&mut rest, &divisor.sqr(), budget)?;
    }
    let (quotient, remainder) = (&rest).div_rem(divisor);
    *n = if remainder.is_zero() { quotient } else { rest };
    Ok(exponent + u32::from(remainder.is_zero()))
}

/// `None` for zero. The base is above 1.
pub fn valuation(n: &Integer, base: &Integer, budget: &Budget) -> Result<Option<u32>, Stop> {
    (n.bits() > 0).then(|| remove(&mut to_natural(n), &to_natural(base), budget)).transpose()
}

/// Of the magnitude, the leading one first. The base is above 1.
pub fn digits(n: &Integer, base: &Integer, budget: &Budget) -> Result<Vec<Integer>, Stop> {
    budget.allocate(n.bits() / (base.bits() - 1), 150)?;
    let (mut digits, mut powers) = (vec![to_natural(n)], vec![to_natural(base)]);
    while let Some(last) = powers.last().filter(|last| 2 * last.bit_len() - 1 <= digits[0].bit_len()) {
        budget.number(last.bit_len() as u64)?;
        powers.push(last.sqr());
    }
    for power in powers.iter().rev() {
        let mut finer = Vec::with_capacity(2 * digits.len());
        for digit in digits {
            budget.number(digit.bit_len() as u64)?;
            let (high, low) = digit.div_rem(power);
            finer.extend((!finer.is_empty() || !high.is_zero()).then_some(high).into_iter().chain([low]));
        }
        digits = finer;
    }
    digits.iter().map(|digit| budget.work(30).map(|()| from_natural(digit))).collect()
}
