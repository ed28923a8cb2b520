//! Products of powers of variables.

use std::cmp::{Ordering, Reverse};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{Arrange, Budget, Stop};

pub(crate) const EXPONENT_LIMIT: Stop = Stop::Limit("an exponent would pass the limit of 2^32 - 1");

/// Pairs of a variable's position and its positive exponent, by position. Ordered lexicographically.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Monomial(SmallVec<[(u32, u32); 4]>);

impl Monomial {
    /// The variables must be distinct. Zero exponents are dropped.
    #[inline]
    pub fn new(powers: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut kept = SmallVec::new();
        powers.into_iter().filter(|(_, exponent)| *exponent > 0).for_each(|power| kept.push(power));
        if !kept.is_sorted() {
            kept.arrange();
        }
        Monomial(kept)
    }

    #[inline]
    pub fn powers(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    pub fn degree(&self) -> u64 {
        self.0.iter().map(|(_, exponent)| u64::from(*exponent)).sum()
    }

    pub fn exponent(&self, variable: u32) -> u32 {
        self.0.binary_search_by_key(&variable, |(position, _)| *position).map_or(0, |found| self.0[found].1)
    }

    pub fn times(&self, other: &Self) -> Result<Self, Stop> {
        let mut powers = SmallVec::new();
        let mut others = other.0.iter().copied().peekable();
        for &(variable, exponent) in &self.0 {
            while let Some(earlier) = others.next_if(|(position, _)| *position < variable) {
                powers.push(earlier);
            }
            let more = others.next_if(|(position, _)| *position == variable).map_or(0, |(_, more)| more);
            powers.push((variable, exponent.checked_add(more).ok_or(EXPONENT_LIMIT)?));
        }
        powers.extend(others);
        Ok(Monomial(powers))
    }

    pub fn power(&self, exponent: u32) -> Result<Self, Stop> {
        let mut powers = self.0.clone();
        for (_, own) in &mut powers {
            *own = own.checked_mul(exponent).ok_or(EXPONENT_LIMIT)?;
        }
        powers.retain(|(_, exponent)| *exponent > 0);
        Ok(Monomial(powers))
    }

    /// The same monomial, with variable `i` moved to `positions[i]`.
    pub fn renumbered(&self, positions: &[u32]) -> Self {
        Monomial::new(self.0.iter().map(|&(variable, exponent)| (positions[variable as usize], exponent)))
    }
}

impl Ord for Monomial {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let weight = |&(variable, exponent): &(u32, u32)| (Reverse(variable), exponent);
        self.0.iter().map(weight).cmp(other.0.iter().map(weight))
    }
}

impl PartialOrd for Monomial {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Refuses at once a power of a sum of these monomials, given in rising order, that cannot fit in memory.
///
/// Monomials that each bring a new variable are independent, and r of those give C(n + r - 1, r - 1) terms in the
/// nth power, with coefficients of about n/2 bits.
pub fn charge_power<'a>(
    monomials: impl Iterator<Item = &'a Monomial>,
    exponent: u32,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut seen = FxHashSet::default();
    let (mut count, mut independent) = (0, 0u64);
    for monomial in monomials {
        let known = seen.len();
        seen.extend(monomial.0.iter().map(|(variable, _)| *variable));
        count += 1;
        independent += u64::from(monomial.is_one() || seen.len() > known);
    }
    if count < 2 {
        return Ok(());
    }
    let n = u64::from(exponent);
    let terms = (1..independent.max(2)).fold(1.0, |terms, k| terms * (n + k) as f64 / k as f64);
    budget.allocate(terms as u64, 64 + n / 16)
}
