//! The gcd in Z[x]: modulo primes, lifted until it divides both.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::dense::{Dense, Scaled, derivative, remove_content};
use super::digits::{Limbs, MixedRadix};
use super::quotient::exact_quotient;
use crate::integer::euclid;
use crate::modular::polynomial::{self as modular, Coefficients, Small, trimmed};

/// The primitive gcd with a positive lead, and the quotients by it.
pub fn with_quotients(mut left: Dense, mut right: Dense, budget: &Budget) -> Result<(Dense, [Dense; 2]), Stop> {
    let (Some(left_lead), Some(right_lead)) = (left.last(), right.last()) else {
        let quotient = |side: &mut Dense| remove_content(side, budget).map(|content| trimmed(vec![content]));
        let quotients = [quotient(&mut left)?, quotient(&mut right)?];
        return Ok((if left.is_empty() { right } else { left }, quotients));
    };
    // The gcd's lead divides this, so scaling each image to it makes the images agree.
    let lead = euclid::gcd(left_lead, right_lead, budget)?;
    let limbs = [Limbs::of(&left, budget)?, Limbs::of(&right, budget)?];
    let shorter = if left.len() < right.len() { &left } else { &right };
    let mut lifted = MixedRadix::new(shorter.len());
    for field in Small::descending() {
        let scale = field.reduce(&lead);
        if scale == 0.0 {
            continue;
        }
        let [first, second] = [limbs[0].residues(field, budget)?, limbs[1].residues(field, budget)?];
        let mut image = modular::gcd(&field, first, second, budget)?;
        // An unlucky prime gives too high a degree.
        if image.len() == 1 {
            break;
        } else if image.is_empty() || image.len() > lifted.width() {
            continue;
        } else if image.len() < lifted.width() {
            lifted = MixedRadix::new(image.len());
        }
        let mut candidate = if image.len() == shorter.len() {
            shorter.clone()
        } else {
            field.mix(&mut image, &scale, []);
            // Unfinished coefficients fill the modulus's range, so several small ones mean that the lift is done.
            let margin = 1 << (16 / (image.len() - 1)).max(2);
            if lifted.push(field, image, budget)? * f64::from(margin) > field.prime {
                continue;
            }
            lifted.integers(budget)?
        };
        remove_content(&mut candidate, budget)?;
        if candidate.last().is_some_and(|lead| !lead.is_zero())
            && let Some(first) = exact_quotient(&left, &candidate, budget)?
            && let Some(second) = exact_quotient(&right, &candidate, budget)?
        {
            return Ok((candidate, [first, second]));
        }
    }
    Ok((vec![IBig::ONE], [left, right]))
}

/// A prime modulo which two coprime polynomials stay coprime and keep their degrees.
pub fn coprime_modulo(sides: [&Scaled; 2], budget: &Budget) -> Result<u64, Stop> {
    for field in Small::descending() {
        let [left, right] = sides.map(|side| modular::reduced(&field, &side.primitive, budget));
        let (left, right) = (left?, right?);
        let kept = |side: &Scaled, image: &[f64]| {
            side.primitive.is_empty() || (side.primitive.len() == image.len() && field.reduce(&side.numerator) != 0.0)
        };
        if kept(sides[0], &left) && kept(sides[1], &right) && modular::gcd(&field, left, right, budget)?.len() <= 1 {
            return Ok(field.word().0);
        }
    }
    unreachable!("no number within the budget has so many prime factors")
}

/// Yun's decomposition of a primitive polynomial with a positive lead.
pub fn square_free(whole: Dense, budget: &Budget) -> Result<Vec<(Dense, u32)>, Stop> {
    let slope = derivative(&whole);
    let (_, [mut radical, mut weighted]) = with_quotients(whole, slope, budget)?;
    let (mut parts, mut multiplicity) = (Vec::new(), 1);
    while radical.len() > 1 {
        budget.work(100 * radical.len())?;
        let lowered = trimmed(weighted.into_iter().zip(derivative(&radical)).map(|(own, other)| own - other).collect());
        let part;
        (part, [radical, weighted]) = with_quotients(radical, lowered, budget)?;
        if part.len() > 1 {
            parts.push((part, multiplicity));
        }
        multiplicity += 1;
    }
    Ok(parts)
}
