//! Squares and their roots.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Integer, Stop};
use num_traits::ToPrimitive;

use super::{gcd_and_multiplier, reduced};
use crate::integer::big::from_natural;
use crate::integer::factor::factor;
use crate::integer::power::remove;
use crate::integer::quadratic::{SquareRoots, jacobi};
use crate::integer::ring::{Ring, with_ring};

/// The least root is picked from at most this many.
const MOST_ROOTS: usize = 1 << 12;

/// The modulus is odd.
pub fn jacobi_symbol(n: &Integer, modulus: &Integer, budget: &Budget) -> Result<i32, Stop> {
    let (n, modulus) = reduced(n, modulus, budget)?;
    jacobi(n, modulus, budget)
}

pub fn quadratic_residues(modulus: &Integer, budget: &Budget) -> Result<Vec<Integer>, Stop> {
    let modulus = modulus.to_usize().filter(|modulus| *modulus <= 10_000_000);
    let modulus = modulus.ok_or(Stop::Limit("squares are listed only for a modulus up to the limit of 10^7"))?;
    let (mut is_square, mut square) = (vec![false; modulus], 0);
    for odd in (1..=modulus + 1).step_by(2) {
        budget.work(50)?;
        is_square[square] = true;
        square = (square + odd) % modulus;
    }
    Ok((0..modulus).filter(|&residue| is_square[residue]).map(Integer::from).collect())
}

pub enum SquareRoot {
    Found(Integer),
    /// There is none modulo a power of this prime, or else the Jacobi symbol is -1.
    Missing(Option<Integer>),
}

pub fn square_root(n: &Integer, modulus: &Integer, budget: &Budget) -> Result<SquareRoot, Stop> {
    let (n, modulus) = reduced(n, modulus, budget)?;
    if modulus.bit(0) && jacobi(n.clone(), modulus.clone(), budget)? == -1 {
        return Ok(SquareRoot::Missing(None));
    }
    let (mut roots, mut period) = (vec![UBig::ZERO], UBig::ONE);
    for (prime, exponent) in factor(&modulus, budget)? {
        let Some((root, step)) = prime_power_root(&n, &prime, exponent as usize, budget)? else {
            return Ok(SquareRoot::Missing(Some(from_natural(&prime))));
        };
        let (inverse, negative) = (gcd_and_multiplier(&period, &step, budget)?.1, &step - &root);
        let choices = if roots.len() < MOST_ROOTS { vec![root, negative] } else { vec![root] };
        let mut joined = Vec::new();
        for (old, new) in roots.iter().flat_map(|old| choices.iter().map(move |new| (old, new))) {
            budget.number(modulus.bit_len() as u64)?;
            joined.push(old + (new + &step - old % &step) * &inverse % &step * &period);
        }
        (roots, period) = (joined, period * step);
    }
    Ok(SquareRoot::Found(from_natural(&roots.into_iter().min().unwrap_or_default())))
}

/// r and a power of the prime, such that the roots are the numbers that are r or -r modulo that power.
fn prime_power_root(n: &UBig, prime: &UBig, exponent: usize, budget: &Budget) -> Result<Option<(UBig, UBig)>, Stop> {
    let mut unit = n % prime.pow(exponent);
    if unit.is_zero() {
        return Ok(Some((UBig::ZERO, prime.pow(exponent.div_ceil(2)))));
    }
    let valuation = remove(&mut unit, prime, budget)? as usize;
    let (precision, is_two) = (exponent - valuation, !prime.bit(0));
    let start = match is_two {
        true => (&unit % 8u8 == 1).then_some(UBig::ONE),
        false => with_ring!(prime, |ring| {
            SquareRoots::new(ring, budget)?.of(&ring.element(&unit), budget)?.map(|root| ring.value(&root))
        }),
    };
    let Some(mut root) = start.filter(|_| valuation.is_multiple_of(2)) else { return Ok(None) };
    // Newton's method. The square is right to `known` digits.
    let mut known = if is_two { 3 } else { 1 };
    while known < precision {
        known = (2 * known - 2 * usize::from(is_two)).min(precision);
        let power = prime.pow(known);
        let twice = &root + &unit % &power * gcd_and_multiplier(&root, &power, budget)?.1;
        root = (if twice.bit(0) { twice + &power } else { twice } >> 1) % power;
    }
    let (step, scale) = (prime.pow(precision - usize::from(is_two && precision > 1)), prime.pow(valuation / 2));
    Ok(Some((root % &step * &scale, step * scale)))
}
