//! Greatest common divisors and square-free parts in several variables.

mod certificate;
mod extension;
mod modular;
mod remainders;
mod skeleton;
mod square_free;

use std::collections::BTreeMap;

pub use certificate::{Separation, gcd_with_evidence};
use dashu_int::IBig;
use extension::{Extension, Points};
use jacobian_values::{Budget, Monomial, Stop};
use modular::{Images, Terms, is_zero};
pub use square_free::square_free;

use super::division::{exact_quotient, known_quotient};
use super::packing::Packing;
use super::ring::Ring;
use super::sparse::Sparse;
use crate::integer::big::{self, bits};
use crate::integer::euclid;
use crate::modular::Field;
use crate::modular::polynomial::{Large, Word};

/// Primitive, or monic modulo a prime, or zero.
pub fn gcd(left: &Sparse, right: &Sparse, ring: &Ring) -> Result<Sparse, Stop> {
    if left.is_zero() || right.is_zero() {
        return Ok(ring.primitive(if left.is_zero() { right } else { left }.clone())?.1);
    }
    let lowest = |terms: &mut dyn Iterator<Item = &Monomial>| {
        let common = |common: Monomial, next: &Monomial| {
            Monomial::new(
                common.powers().iter().map(|&(variable, exponent)| (variable, exponent.min(next.exponent(variable)))),
            )
        };
        let first = terms.next().cloned().unwrap_or_default();
        terms.fold(first, common)
    };
    let [first, second] = [left, right].map(|side| lowest(&mut side.terms.iter().map(|(monomial, _)| monomial)));
    let shared = Sparse::term(lowest(&mut [&first, &second].into_iter()), IBig::ONE);
    let bare = |side, monomial| {
        ring.primitive(known_quotient(side, &Sparse::term(monomial, IBig::ONE), ring)?).map(|(_, part)| part)
    };
    let (left, right) = (bare(left, first)?, bare(right, second)?);
    if left.is_constant() || right.is_constant() {
        return Ok(shared);
    }
    let [short, long] = if left.terms.len() <= right.terms.len() { [&left, &right] } else { [&right, &left] };
    // A division that fails costs little while its quotient is short.
    if ring.modulus.is_none()
        && long.degree() <= 4 * short.degree() + 16
        && exact_quotient(long, short, ring)?.is_some()
    {
        return ring.times(short, &shared);
    }
    let found = match by_interpolation([&left, &right], ring)? {
        Some(found) => found,
        None => remainders::by_remainders(&left, &right, ring)?,
    };
    Ok(ring.primitive(ring.times(&found, &shared)?)?.1)
}

struct Problem<'a> {
    sides: [&'a Sparse; 2],
    packing: &'a Packing,
    radices: Vec<u64>,
    budget: &'a Budget,
}

impl Problem<'_> {
    /// The monic gcd in this field, unless its points were unlucky.
    fn image<F: Points>(&self, field: &F) -> Result<Option<Vec<(u64, IBig)>>, Stop> {
        let [left, right] = self.sides.map(|side| {
            let mut terms = Terms::<F>::new();
            for (monomial, value) in &side.terms {
                self.budget.work(50 + bits(value) as usize)?;
                terms.extend(
                    Some((self.packing.key(monomial), field.reduce(value))).filter(|(_, value)| !is_zero(value)),
                );
            }
            Ok::<_, Stop>(terms)
        });
        let random = fastrand::Rng::with_seed(u64::try_from(field.prime()).unwrap_or(1));
        let mut images = Images { field, large: bits(&field.prime()) > 40, random, budget: self.budget };
        let found = images.gcd([&left?, &right?], &self.radices)?;
        Ok(found.map(|terms| terms.iter().map(|(key, value)| (*key, field.lift(value))).collect()))
    }
}

/// For primitive polynomials. `None` if the field or the exponents do not suit.
fn by_interpolation(sides: [&Sparse; 2], ring: &Ring) -> Result<Option<Sparse>, Stop> {
    let (budget, corner) = (ring.budget, Packing::corner(&sides.map(|side| (Packing::corner(&side.terms), IBig::ONE))));
    let Some(packing) = Packing::up_to(&corner, 1) else { return Ok(None) };
    let radices: Vec<_> = corner.powers().iter().map(|(_, degree)| u64::from(*degree) + 1).collect();
    let problem = Problem { sides, packing: &packing, radices, budget };
    let dividing = |terms: Vec<(u64, IBig)>| {
        let terms =
            terms.into_iter().filter(|(_, value)| !value.is_zero()).map(|(key, value)| (packing.monomial(key), value));
        let (_, candidate) = ring.primitive(Sparse { terms: terms.collect(), ..Sparse::default() })?;
        let divides = |side| exact_quotient(side, &candidate, ring).map(|quotient| quotient.is_some());
        Ok::<_, Stop>((candidate.is_constant() || (divides(sides[0])? && divides(sides[1])?)).then_some(candidate))
    };
    if let Some(modulus) = &ring.modulus {
        let image = match u64::try_from(modulus) {
            Ok(prime @ ..=Extension::LARGEST_PRIME) => problem.image(&Extension::new(prime as u32, budget)?),
            Ok(prime) => problem.image(&Word::new(prime)),
            Err(_) => problem.image(&Large(modulus.clone())),
        };
        return image?.map_or(Ok(None), dividing);
    }
    // The gcd's lead divides this, so images that are scaled to it are residues of one polynomial.
    let lead = euclid::gcd(&sides[0].terms[0].1, &sides[1].terms[0].1, budget)?;
    let (mut lifted, mut modulus) = (BTreeMap::<u64, IBig>::new(), IBig::ONE);
    for field in Field::descending().filter(|field| sides.iter().all(|side| field.reduce(&side.terms[0].1) != 0)) {
        let Some(terms) = problem.image(&Word::new(field.0))? else { continue };
        let mut terms: BTreeMap<_, _> = terms.into_iter().collect();
        match (terms.keys().next_back(), lifted.keys().next_back()) {
            (Some(0), _) => return Ok(Some(Sparse::integer(IBig::ONE))),
            (found, earlier) if earlier.is_some() && found > earlier => continue,
            (found, earlier) if found < earlier => (lifted, modulus) = (BTreeMap::new(), IBig::ONE),
            _ => {}
        }
        terms.keys().for_each(|key| _ = lifted.entry(*key).or_default());
        let (scale, inverse) = (field.reduce(&lead), field.inverse(field.reduce(&modulus)));
        for (key, coefficient) in &mut lifted {
            budget.work(100 + bits(&modulus) as usize / 16)?;
            let wanted = field.times(field.reduce(&terms.remove(key).unwrap_or_default()), scale);
            let step = field.times(field.minus(wanted, field.reduce(coefficient)), inverse);
            *coefficient += &modulus * (step as i64 - if step > field.0 / 2 { field.0 as i64 } else { 0 });
        }
        modulus = big::product(&modulus, &field.0.into(), budget)?;
        // Unfinished coefficients fill the modulus's range.
        if lifted.values().all(|coefficient| bits(coefficient) + 8 < bits(&modulus))
            && let Some(found) = dividing(lifted.iter().rev().map(|(key, value)| (*key, value.clone())).collect())?
        {
            return Ok(Some(found));
        }
    }
    Ok(None)
}
