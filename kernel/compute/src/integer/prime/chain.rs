//! Elliptic curve primality proving, after Atkin and Morain: a descent through group orders that are nearly prime.

use std::collections::hash_map::Entry;

use dashu_int::ops::{BitTest, SquareRoot, SquareRootRem};
use dashu_int::{IBig, UBig};
use jacobian_values::{Arrange, Budget, Stop};
use rustc_hash::FxHashMap;

use super::discriminant::{Discriminant, TIER_COUNT, tier};
use super::neighbour::{self, Side, rough_part};
use super::{PrimeSteps, curve, probable};
use crate::integer::big::from_natural;
use crate::integer::quadratic::{SquareRoots, small_jacobi};
use crate::integer::ring::{Ring, with_ring};
use crate::parallel;

const NO_PROOF: Stop = Stop::Limit("no proof of this probable prime was found among the curves that are tried");

#[derive(Clone, Copy)]
enum Group {
    Neighbour(Side),
    /// With the magnitude of its discriminant.
    Curve(u32),
}

/// A group whose order is `cofactor * rough`. If `rough` is prime, that proves the number above.
struct Link {
    group: Group,
    cofactor: UBig,
    rough: UBig,
}

/// The search below one number, which can be resumed.
struct Level {
    n: UBig,
    tier: usize,
    position: usize,
    /// Untested, the most promising last.
    links: Vec<Link>,
    /// Square roots of prime discriminants.
    roots: FxHashMap<i32, UBig>,
}

pub fn prove(n: &UBig, budget: &Budget) -> Result<PrimeSteps, Stop> {
    let mut chain: Vec<(Level, Link)> = Vec::new();
    let mut level = Level::new(n.clone(), budget)?;
    loop {
        // Past these tiers, going back a level is cheaper than going on.
        let usual_tiers = 2 + [500, 1200, 2400].iter().filter(|&&bits| level.n.bit_len() > bits).count();
        match level.next_link(if chain.is_empty() { TIER_COUNT } else { usual_tiers }, budget)? {
            Some(link) => {
                let next = link.rough.clone();
                chain.push((level, link));
                if next.bit_len() <= 64 {
                    break;
                }
                level = Level::new(next, budget)?;
            }
            None => level = chain.pop().ok_or(NO_PROOF)?.0,
        }
    }
    chain.reverse();
    parallel::map(chain, |(Level { n, .. }, Link { group, cofactor, rough })| {
        let proof = match group {
            Group::Neighbour(side) => neighbour::proof(&n, side, &[rough], budget)?,
            Group::Curve(magnitude) => {
                with_ring!(&n, |ring| curve::proof(ring, magnitude, &cofactor, &rough, budget)?).ok_or(NO_PROOF)?
            }
        };
        Ok((from_natural(&n), proof))
    })
}

impl Level {
    fn new(n: UBig, budget: &Budget) -> Result<Self, Stop> {
        let mut level = Level { n, tier: 0, position: 0, links: Vec::new(), roots: FxHashMap::default() };
        for side in [Side::Minus, Side::Plus] {
            level.consider(Group::Neighbour(side), side.of(&level.n), budget)?;
        }
        Ok(level)
    }

    fn consider(&mut self, group: Group, order: UBig, budget: &Budget) -> Result<(), Stop> {
        let bits = self.n.bit_len();
        let rough = rough_part(&order, ((bits as u64).pow(2).ilog2() - 2).min(20), budget)?;
        if rough.bit_len() > bits / 2 + 3 && rough.bit_len() + 2 < bits {
            self.links.push(Link { group, cofactor: order / &rough, rough });
        }
        Ok(())
    }

    fn next_link(&mut self, tiers: usize, budget: &Budget) -> Result<Option<Link>, Stop> {
        loop {
            let n = self.n.clone();
            with_ring!(&n, |ring| self.gather(ring, tiers, budget)?);
            if self.links.is_empty() {
                return Ok(None);
            }
            self.links.arrange_by(|left, right| right.rough.cmp(&left.rough));
            while let Some(link) = self.links.pop() {
                if probable::is_rough_prime(&link.rough, budget)? {
                    return Ok(Some(link));
                }
            }
        }
    }

    /// Adds about as many links as it takes to hold one prime.
    fn gather<R: Ring>(&mut self, ring: &R, tiers: usize, budget: &Budget) -> Result<(), Stop> {
        let square_roots = SquareRoots::new(ring, budget)?;
        while self.links.len() < 4 + self.n.bit_len() / 48 && self.tier < tiers {
            budget.work(200)?;
            let Some(discriminant) = tier(self.tier).get(self.position) else {
                (self.tier, self.position) = (self.tier + 1, 0);
                continue;
            };
            self.position += 1;
            // By genus theory n is a norm only if every factor is a square.
            if discriminant.factors.iter().any(|&factor| small_jacobi(factor.into(), &self.n) != 1) {
                continue;
            }
            let mut root = ring.one();
            for &factor in &discriminant.factors {
                if let Entry::Vacant(slot) = self.roots.entry(factor) {
                    let found = square_roots.of(&ring.small(factor.into()), budget)?.ok_or(NO_PROOF)?;
                    slot.insert(ring.value(&found));
                }
                root = ring.times(&root, &ring.element(&self.roots[&factor]));
            }
            for trace in traces(&self.n, discriminant, ring.value(&root), budget)? {
                for order in [&self.n + 1u8 + &trace, &self.n + 1u8 - &trace] {
                    self.consider(Group::Curve(discriminant.magnitude), order, budget)?;
                }
            }
        }
        Ok(())
    }
}

/// Each u >= 0 with u^2 + |D| v^2 = 4n, by Cornacchia's method from a square root of D.
fn traces(n: &UBig, discriminant: &Discriminant, root: UBig, budget: &Budget) -> Result<Vec<UBig>, Stop> {
    let magnitude = discriminant.magnitude;
    let root = if root.bit(0) == (magnitude % 2 == 1) { root } else { n - root };
    let u = first_remainder_within(n << 1, root, &(n << 2).sqrt(), budget)?;
    let rest = (n << 2) - u.sqr();
    if &rest % magnitude != 0 {
        return Ok(Vec::new());
    }
    let (v, excess) = (rest / magnitude).sqrt_rem();
    Ok(match magnitude {
        _ if !excess.is_zero() => Vec::new(),
        3 => {
            let (sum, other) = ((&u + &v * 3u8) >> 1, &v * 3u8);
            vec![sum, if u > other { &u - other } else { other - &u } >> 1, u]
        }
        4 => vec![u, v << 1],
        _ => vec![u],
    })
}

/// The first remainder in Euclid's algorithm that is at most the limit, with Lehmer's steps while it is far.
fn first_remainder_within(mut large: UBig, mut small: UBig, limit: &UBig, budget: &Budget) -> Result<UBig, Stop> {
    while small > *limit {
        budget.work(200 + large.bit_len())?;
        let shift = large.bit_len().saturating_sub(62);
        let [mut x, mut y, floor] = [&large, &small, limit].map(|number| i64::try_from(number >> shift).unwrap_or(0));
        let [mut a, mut b, mut c, mut d] = [1i64, 0, 0, 1];
        // The true remainder is within |d| of y.
        while y - d.abs() > floor {
            let quotient = (x + a) / (y + c);
            if quotient != (x + b) / (y + d) {
                break;
            }
            [a, b, c, d, x, y] = [c, d, a - quotient * c, b - quotient * d, y, x - quotient * y];
        }
        let combined = |s: i64, t: i64| (IBig::from(s) * &large + IBig::from(t) * &small).into_parts().1;
        (large, small) = if b == 0 { (small.clone(), &large % &small) } else { (combined(a, b), combined(c, d)) };
    }
    Ok(small)
}
