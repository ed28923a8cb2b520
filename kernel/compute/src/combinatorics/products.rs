//! Quotients of factorials, from the exponents of their primes.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, Sign, UBig};
use jacobian_values::{Budget, Error, Integer, Long, Stop};

use super::long;
use crate::integer::big::{self, bits, natural_times, times, to_big};
use crate::integer::sieve::{primes_up_to, product_of};

/// top! over the factorials of `others`, which is an integer. Each bit of the exponents takes one square.
pub(super) fn factorials(top: u32, others: &[u32], budget: &Budget) -> Result<UBig, Stop> {
    let legendre = |mut n: u32, prime: u32| {
        let mut exponent = 0;
        while n >= prime {
            n /= prime;
            exponent += n;
        }
        exponent
    };
    let exponent = |prime| others.iter().fold(legendre(top, prime), |rest, other| rest - legendre(*other, prime));
    let mut planes: Vec<Vec<u32>> = Vec::new();
    for prime in primes_up_to(top.into(), budget)?.into_iter().skip(1) {
        budget.work(20)?;
        let exponent = exponent(prime);
        planes.resize(planes.len().max(exponent.bit_len()), Vec::new());
        (0..exponent.bit_len()).filter(|bit| exponent.bit(*bit)).for_each(|bit| planes[bit].push(prime));
    }
    let mut odd_part = UBig::ONE;
    for primes in planes.iter().rev() {
        budget.number(odd_part.bit_len() as u64)?;
        odd_part = natural_times(&natural_times(&odd_part, &odd_part), &product_of(primes, budget)?);
    }
    Ok(odd_part << exponent(2) as usize)
}

/// Refuses at once a product of `count` factors that are, on average, at least a quarter of `size`.
pub(super) fn require_room(count: u32, size: u32, budget: &Budget) -> Result<(), Stop> {
    budget.number(u64::from(count) * u64::from(size.max(4).ilog2() - 2))
}

pub fn factorial(n: u32, budget: &Budget) -> Result<Long<Integer>, Stop> {
    require_room(n, n, budget)?;
    long(factorials(n, &[], budget)?.as_ibig(), budget)
}

pub fn double_factorial(n: &Integer, budget: &Budget) -> Result<Long<Integer>, Error> {
    if *n < Integer::from(-1) {
        return Err(Error::invalid("the double factorial starts from -1", "").at("n"));
    }
    let half = u32::try_from((n + 1u32) >> 1).unwrap_or(u32::MAX);
    require_room(half, half, budget)?;
    let value = match n.bit(0) {
        true => factorials(2 * half, &[half], budget)? >> half as usize,
        false => factorials(half, &[], budget)? << half as usize,
    };
    Ok(long(value.as_ibig(), budget)?)
}

pub fn catalan(n: u32, budget: &Budget) -> Result<Long<Integer>, Stop> {
    budget.number(2 * u64::from(n))?;
    long(&(factorials(2 * n, &[n, n], budget)? / (n + 1)).into(), budget)
}

pub fn binomial(n: &Integer, k: &Integer, budget: &Budget) -> Result<Long<Integer>, Stop> {
    long(&choose(&to_big(n), &to_big(k), budget)?, budget)
}

pub(super) fn choose(n: &IBig, k: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    if k.sign() == Sign::Positive && n.sign() == Sign::Negative {
        return choose(&(k - n - 1), k, budget).map(|value| if k.bit(0) { -value } else { value });
    } else if k.sign() == Sign::Negative || k > n {
        return Ok(IBig::ZERO);
    }
    let k = u32::try_from(k.min(&(n - k))).unwrap_or(u32::MAX);
    // The value is at least (n/k)^k.
    budget.number(u64::from(k) * bits(n).saturating_sub(k.bit_len() as u64 + 1).max(1))?;
    match u32::try_from(n) {
        Ok(n) if k > 32 && n / k < 128 => Ok(factorials(n, &[k, n - k], budget)?.into()),
        _ => Ok(falling(n, k, budget)? / falling(&k.into(), k, budget)?),
    }
}

/// n(n - 1)...(n - count + 1).
fn falling(n: &IBig, count: u32, budget: &Budget) -> Result<IBig, Stop> {
    budget.work(count as usize * bits(n) as usize)?;
    if count <= 8 {
        return Ok((0..count).fold(IBig::ONE, |product, index| product * (n - index)));
    }
    Ok(times(&falling(n, count / 2, budget)?, &falling(&(n - count / 2), count - count / 2, budget)?))
}

/// No size is negative.
pub fn multinomial(sizes: &[Integer], budget: &Budget) -> Result<Long<Integer>, Stop> {
    // Each group is chosen among itself and those before it. Products of like length are joined first.
    let (mut total, mut products) = (IBig::ZERO, Vec::<IBig>::new());
    for size in sizes.iter().map(to_big) {
        total += &size;
        let mut product = choose(&total, &size, budget)?;
        while let Some(earlier) = products.pop_if(|earlier| bits(earlier) < 2 * bits(&product)) {
            product = big::product(&product, &earlier, budget)?;
        }
        products.push(product);
    }
    long(&products.iter().rev().try_fold(IBig::ONE, |whole, part| big::product(&whole, part, budget))?, budget)
}
