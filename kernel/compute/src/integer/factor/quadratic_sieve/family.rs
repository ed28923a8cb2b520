//! Polynomials A*x^2 + 2B*x/scale + C, for which (scale*A*x + B)^2 - n is scale^2 * A times the value. One lead A, a
//! product of s primes, serves a family of 2^(s-1) of them.

use dashu_int::{IBig, UBig};
use jacobian_values::{Budget, Stop};
use rustc_hash::FxHashSet;

use super::base::Base;
use crate::integer::quadratic::word_power;
use crate::modular::vector::rounded;

/// Draws leads near the best size, never the same one twice.
pub struct Leads<'a> {
    base: &'a Base,
    target: f64,
    factors: usize,
    centre: usize,
    spread: usize,
    random: fastrand::Rng,
    used: FxHashSet<Vec<usize>>,
}

impl<'a> Leads<'a> {
    pub fn new(base: &'a Base) -> Self {
        let target = (8.0 * base.n.to_f64().value()).sqrt() / (base.interval as f64 * f64::from(base.scale));
        let usual = f64::from(base.primes[base.primes.len() * 2 / 3]).min(3000.0);
        let factors = (target.ln() / usual.ln()).ceil().max(3.0);
        let centre = base.primes.partition_point(|&prime| f64::from(prime) < target.powf(1.0 / factors));
        let (random, used) = (fastrand::Rng::with_seed(1), FxHashSet::default());
        Leads { base, target, factors: factors as usize, centre, spread: 8 + centre / 4, random, used }
    }

    /// The places of its primes.
    pub fn next(&mut self, budget: &Budget) -> Result<Vec<usize>, Stop> {
        let primes = &self.base.primes;
        for attempt in 1usize.. {
            budget.work(500)?;
            self.spread += usize::from(attempt % 32 == 0);
            let pool = self.centre.saturating_sub(self.spread).max(2)..primes.len().min(self.centre + self.spread);
            let mut places: Vec<_> = (1..self.factors).map(|_| self.random.usize(pool.clone())).collect();
            let rest = places.iter().fold(self.target, |rest, &place| rest / f64::from(primes[place]));
            places.push(primes.partition_point(|&prime| f64::from(prime) < rest) + self.random.usize(..=attempt / 32));
            places.sort_unstable();
            let is_usable = |&place: &usize| self.base.square_roots.get(place).is_some_and(|&root| root != 0);
            if places.iter().all(is_usable) && places.is_sorted_by(|a, b| a < b) && self.used.insert(places.clone()) {
                return Ok(places);
            }
        }
        unreachable!("the budget ends first")
    }
}

pub struct Family {
    pub a: UBig,
    pub b: IBig,
    /// For each prime, the two places in the interval, below that prime, where it divides the value.
    pub roots: [Vec<u32>; 2],
    /// B is a sum of these terms, with any signs.
    terms: Vec<IBig>,
    /// How far the roots move when the sign of a term changes.
    shifts: Vec<Vec<u32>>,
}

/// Primes whose residues are worked on together, as doubles. They are below 2^22, so products are exact.
const LANES: usize = super::base::GROUP;

type Lanes = [f64; LANES];

struct Moduli {
    primes: Lanes,
    reciprocals: Lanes,
}

#[inline(always)]
fn lanes(lane: impl Fn(usize) -> f64) -> Lanes {
    let mut all = [0.0; LANES];
    for (index, slot) in all.iter_mut().enumerate() {
        *slot = lane(index);
    }
    all
}

impl Moduli {
    /// The residues nearest zero.
    #[inline(always)]
    fn times(&self, left: &Lanes, right: &Lanes) -> Lanes {
        lanes(|i| left[i] * right[i] - rounded(left[i] * right[i] * self.reciprocals[i]) * self.primes[i])
    }

    #[inline(always)]
    fn store(&self, residues: &Lanes, out: &mut [u32]) {
        let residues = self.times(residues, &[1.0; LANES]);
        for (i, out) in out[..LANES].iter_mut().enumerate() {
            let least = residues[i] + if residues[i] < 0.0 { self.primes[i] } else { 0.0 };
            *out = (least + (1u64 << 52) as f64).to_bits() as u32;
        }
    }
}

impl Family {
    #[inline(always)]
    pub fn new(base: &Base, lead: &[usize]) -> Self {
        let a = lead.iter().fold(UBig::ONE, |a, &place| a * base.primes[place]);
        // Each term is a square root of n modulo its own prime, and zero modulo the others.
        let (mut terms, mut multipliers) = (Vec::new(), Vec::new());
        for &place in lead {
            let (prime, others) = (base.primes[place], &a / base.primes[place]);
            let inverse = word_power(&others % prime, prime - 2, prime);
            let multiplier = u64::from(base.square_roots[place]) * u64::from(inverse) % u64::from(prime);
            terms.push(IBig::from(others * multiplier));
            multipliers.push(multiplier as f64);
        }
        let b: IBig = terms.iter().sum();
        let makes_odd = base.scale == 2 && &b % 2 == 0;
        let blank = vec![0; base.primes.len()];
        let (mut roots, mut shifts) = ([blank.clone(), blank.clone()], vec![blank; lead.len()]);
        let mut partial = vec![[0.0; LANES]; lead.len()];
        for (group, primes) in base.primes.as_chunks::<LANES>().0.iter().enumerate() {
            let start = group * LANES;
            let moduli =
                Moduli { primes: lanes(|i| primes[i].into()), reciprocals: lanes(|i| 1.0 / f64::from(primes[i])) };
            let factor = |index: usize| [f64::from(base.primes[lead[index]]); LANES];
            let mut product = [1.0; LANES];
            for (index, partial) in partial.iter_mut().enumerate() {
                (*partial, product) = (product, moduli.times(&product, &factor(index)));
            }
            // 1/(scale*A), by Fermat's theorem.
            let (mut square, mut inverse) = (lanes(|i| product[i] * f64::from(base.scale)), [1.0; LANES]);
            for bit in 0..=primes[LANES - 1].ilog2() {
                let chosen = lanes(|i| if primes[i].wrapping_sub(2) >> bit & 1 == 1 { square[i] } else { 1.0 });
                (inverse, square) = (moduli.times(&inverse, &chosen), moduli.times(&square, &square));
            }
            let square_roots = &base.square_roots[start..start + LANES];
            let radius = moduli.times(&inverse, &lanes(|i| square_roots[i].into()));
            let extra = if makes_odd { moduli.times(&inverse, &product) } else { [0.0; LANES] };
            let mut centre = lanes(|i| (base.interval / 2) as f64 - extra[i]);
            for index in (0..lead.len()).rev() {
                let term = moduli.times(&moduli.times(&inverse, &partial[index]), &[multipliers[index]; LANES]);
                moduli.store(&lanes(|i| 2.0 * term[i]), &mut shifts[index][start..]);
                (centre, inverse) = (lanes(|i| centre[i] - term[i]), moduli.times(&inverse, &factor(index)));
            }
            moduli.store(&lanes(|i| centre[i] + radius[i]), &mut roots[0][start..]);
            moduli.store(&lanes(|i| centre[i] - radius[i]), &mut roots[1][start..]);
        }
        Family { b: if makes_odd { b + &a } else { b }, a, roots, terms, shifts }
    }

    /// Goes to polynomial number `index` from the one before, in the order of a Gray code.
    #[inline(always)]
    pub fn advance(&mut self, index: usize, primes: &[u32]) {
        let term = index.trailing_zeros() as usize;
        let turns_negative = index >> term & 2 == 0;
        self.b += &self.terms[term] * if turns_negative { -2 } else { 2 };
        let [first, second] = &mut self.roots;
        for (((first, second), &shift), &prime) in first.iter_mut().zip(second).zip(&self.shifts[term]).zip(primes) {
            let shift = if turns_negative { shift } else { prime - shift };
            for root in [first, second] {
                *root = (*root + shift).min((*root + shift).wrapping_sub(prime));
            }
        }
    }
}
