//! Factoring in Z[x]: factors modulo a prime, lifted to a power of it and recombined.

pub(super) mod cyclotomic;
mod exclusion;
mod hensel;
mod knapsack;

use dashu_int::IBig;
pub use exclusion::Lifted;
use jacobian_values::{Budget, Stop};

use super::dense::{Dense, height};
use super::gcd::square_free;
use crate::modular::Field;
use crate::modular::polynomial::{Degrees, Small, derivative, gcd, monic, reduced};

pub enum Irreducibility {
    /// The polynomial is the cyclotomic one of this order.
    Cyclotomic(u32),
    Lifted(Lifted),
    /// It is linear, or no proof was found.
    Unstated,
}

/// Of a primitive polynomial with a positive lead.
pub fn factor(mut whole: Dense, budget: &Budget) -> Result<Vec<(Dense, u32)>, Stop> {
    let zeros = whole.iter().take_while(|coefficient| coefficient.is_zero()).count();
    whole.drain(..zeros);
    let mut factors = Vec::from_iter((zeros > 0).then(|| (vec![IBig::ZERO, IBig::ONE], zeros as u32)));
    let parts = match cyclotomic::factors(&whole, budget)? {
        Some(found) => return Ok([factors, found].concat()),
        None => square_free(whole, budget)?,
    };
    for (part, multiplicity) in parts {
        // Lifting takes time by the square of the height, so a tall polynomial is worth more primes.
        let tries = if height(&part) > 1000 { 8 } else { 1 };
        let image = (part.len() > 2).then(|| Image::best(&part, tries, budget)).transpose()?;
        let found = match image.filter(|image| image.may_split) {
            Some(Image { field, degrees, .. }) => {
                knapsack::factors(&part, &field, degrees.factors(&field, budget)?, budget)?
            }
            None => vec![part],
        };
        factors.extend(found.into_iter().map(|factor| (factor, multiplicity)));
    }
    Ok(factors)
}

pub fn irreducibility(factor: &[IBig], budget: &Budget) -> Result<Irreducibility, Stop> {
    if factor.len() <= 2 {
        return Ok(Irreducibility::Unstated);
    }
    if let Some([(order, 1)]) = cyclotomic::orders(factor, budget)?.as_deref() {
        return Ok(Irreducibility::Cyclotomic(*order as u32));
    }
    let tries = if factor.len() < 30 { 8 } else { 1 };
    let Image { field, degrees, .. } = Image::best(factor, tries, budget)?;
    let lifted = exclusion::search(factor, &field, degrees.factors(&field, budget)?, budget)?;
    Ok(lifted.map_or(Irreducibility::Unstated, Irreducibility::Lifted))
}

/// A square-free polynomial modulo a prime that keeps it so, and keeps its degree.
struct Image {
    field: Small,
    degrees: Degrees<Small>,
    /// Whether the degrees at the primes that were tried leave room for a factor.
    may_split: bool,
}

impl Image {
    /// More factors than this are worth a look at other primes.
    const MANY: usize = 24;

    /// The one with the fewest factors among some primes.
    fn best(whole: &[IBig], tries: usize, budget: &Budget) -> Result<Image, Stop> {
        let (mut best, mut tried) = (None::<(usize, Small, Degrees<Small>)>, 0);
        let mut possible = vec![true; whole.len() - 1];
        // These have few binary ones, which shortens powers, and let sums run for hundreds of terms unreduced.
        for field in Field::below((1 << 23) + 200).map(|field| Small::new(field.0)) {
            let image = monic(&field, reduced(&field, whole, budget)?);
            if image.len() < whole.len() || gcd(&field, image.clone(), derivative(&field, &image), budget)?.len() > 1 {
                continue;
            }
            let degrees = Degrees::of(&field, image, budget)?;
            let (count, mut sums) = (degrees.each().count(), vec![false; possible.len()]);
            sums[0] = true;
            for degree in degrees.each() {
                budget.work(sums.len())?;
                (degree..sums.len()).rev().for_each(|sum| sums[sum] |= sums[sum - degree]);
            }
            possible.iter_mut().zip(sums).for_each(|(possible, reached)| *possible &= reached);
            let fewest = best.take().filter(|(fewest, ..)| *fewest <= count).unwrap_or((count, field, degrees));
            tried += 1;
            let enough = tried >= tries.max(if fewest.0 > Image::MANY { 3 } else { 1 });
            best = Some(fewest);
            if enough || count == 1 {
                break;
            }
        }
        let (_, field, degrees) = best.ok_or(Stop::Limit("no prime below 2^23 keeps the polynomial square-free"))?;
        Ok(Image { field, degrees, may_split: possible[1..].contains(&true) })
    }
}
