//! The self-initialising quadratic sieve, with one large prime.

mod base;
mod dependencies;
mod family;
mod sieve;

use std::collections::hash_map::Entry;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use jacobian_values::{Budget, Stop};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::integer::ring::{Ring, Wide};
use crate::parallel;
use base::Base;
use family::Leads;

/// Below this elliptic curves are quicker, and above it the sieve would take days.
const BITS: std::ops::RangeInclusive<usize> = 76..=332;

/// Relations beyond the number of primes. Each gives a dependency, and each of those an even chance.
const SURPLUS: usize = 24;

pub fn expected_nanoseconds(n: &UBig) -> Option<f64> {
    BITS.contains(&n.bit_len()).then(|| 4e5 + 5e7 * ((n.bit_len() as f64 - 166.0) / 10.0).exp2())
}

/// root^2 is the product of these primes of the base and of `large`, modulo n.
struct Relation {
    root: UBig,
    /// Places in the base, repeated for powers. Place 0 stands for -1.
    places: Vec<u32>,
    large: u64,
}

/// A proper divisor of an odd composite that is no power.
pub fn divisor(n: &UBig, budget: &Budget) -> Result<UBig, Stop> {
    budget.begin("sieving for a factor")?;
    let base = match Base::new(n, budget)? {
        Ok(base) => base,
        Err(prime) => return Ok(prime.into()),
    };
    let mut leads = Leads::new(&base);
    let (mut relations, mut roots) = (Vec::new(), FxHashSet::default());
    // One relation with no large prime, or two with the same.
    let mut cycles: Vec<Vec<usize>> = Vec::new();
    let mut first_with = FxHashMap::default();
    let batch = if n.bit_len() < 130 { 1 } else { parallel::width() * parallel::width().min(2) };
    let mut wanted = base.primes.len() * 15 / 16;
    loop {
        while cycles.len() < wanted {
            let families = (0..batch).map(|_| leads.next(budget)).collect::<Result<_, _>>()?;
            for relation in parallel::map(families, |lead| sieve::family(&base, &lead, budget))?.into_iter().flatten() {
                if !roots.insert(&relation.root % (u64::MAX - 58)) {
                    continue;
                }
                match first_with.entry(relation.large) {
                    _ if relation.large == 1 => cycles.push(vec![relations.len()]),
                    Entry::Occupied(first) => cycles.push(vec![*first.get(), relations.len()]),
                    Entry::Vacant(slot) => drop(slot.insert(relations.len())),
                }
                relations.push(relation);
            }
        }
        let places = |cycle: &Vec<usize>| cycle.iter().flat_map(|&at| &relations[at].places).copied().collect();
        let masks = dependencies::find(cycles.iter().map(places).collect(), base.primes.len(), SURPLUS, budget)?;
        for bit in (0..64).filter(|bit| masks.iter().any(|mask| mask >> bit & 1 == 1)) {
            let chosen = cycles.iter().zip(&masks).filter(|(_, mask)| *mask >> bit & 1 == 1);
            let common = difference_of_roots(n, &base, &relations, chosen.map(|(cycle, _)| cycle), budget)?.gcd(n);
            if !common.is_one() && common != *n {
                return Ok(common);
            }
        }
        wanted = cycles.len() + base.primes.len() / 50 + 1;
    }
}

/// x - y, where the cycles multiply to x^2 = y^2 modulo n.
fn difference_of_roots<'a>(
    n: &UBig,
    base: &Base,
    relations: &[Relation],
    cycles: impl Iterator<Item = &'a Vec<usize>>,
    budget: &Budget,
) -> Result<UBig, Stop> {
    let ring = Wide::new(n);
    let (mut x, mut y, mut exponents) = (ring.one(), ring.one(), vec![0u32; base.primes.len()]);
    for cycle in cycles {
        budget.work(500)?;
        y = ring.times(&y, &relations[cycle[0]].large.into());
        for relation in cycle.iter().map(|&at| &relations[at]) {
            x = ring.times(&x, &relation.root);
            relation.places.iter().for_each(|&place| exponents[place as usize] += 1);
        }
    }
    let mut pending = 1u64;
    for (&prime, exponent) in base.primes.iter().zip(exponents) {
        for _ in 0..exponent / 2 {
            if pending >> 40 != 0 {
                (y, pending) = (ring.times(&y, &pending.into()), 1);
            }
            pending *= u64::from(prime);
        }
    }
    Ok(ring.minus(&x, &ring.times(&y, &pending.into())))
}
