//! The search for two rational points with one image, smallest heights first.
//!
//! Each point gets a fingerprint: a random combination of the components, modulo a prime. Points with equal
//! fingerprints are then compared exactly.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use dashu_int::ops::Gcd;
use jacobian_values::{Budget, Monomial, Rational, Stop};
use rustc_hash::FxHashMap;

use super::Map;
use crate::modular::Field;

type Point = Vec<Rational>;

/// The greatest height whose points number at most about four million, which takes a fraction of a second.
pub fn default_height(dimension: usize) -> u32 {
    let mut values = 3u64;
    let fits = |height: &u32| {
        values += fractions_of_height(*height).len() as u64;
        values.saturating_pow(dimension.max(1) as u32) <= 4_000_000
    };
    (2..).take_while(fits).last().unwrap_or(1)
}

/// The fractions p/q in lowest terms with max(|p|, q) equal to `height`.
pub(crate) fn fractions_of_height(height: u32) -> Vec<(i64, u32)> {
    if height == 1 {
        return vec![(0, 1), (1, 1), (-1, 1)];
    }
    let coprime = (1..height).filter(|other| Gcd::gcd(*other, height) == 1);
    let both_ways = coprime.flat_map(|other| [(i64::from(height), other), (i64::from(other), height)]);
    both_ways.flat_map(|(numerator, denominator)| [(numerator, denominator), (-numerator, denominator)]).collect()
}

/// Two points and their image. `searched` is kept at the greatest height that is finished, for a caller that is
/// interrupted.
pub fn find_collision(
    map: &Map,
    height: u32,
    searched: &mut u32,
    budget: &Budget,
) -> Result<Option<([Point; 2], Point)>, Stop> {
    let dimension = map.names.len();
    if dimension == 0 {
        *searched = height;
        return Ok(None);
    }
    let mut search = Search::new(map, budget);
    for level in 1..=height {
        let old = search.fractions.len();
        search.add_fractions(level)?;
        // A point is new when some coordinate is. `first_new` is the first such coordinate.
        for first_new in 0..dimension {
            let all = search.fractions.len();
            let range = |axis: usize| match axis.cmp(&first_new) {
                std::cmp::Ordering::Less => 0..old,
                std::cmp::Ordering::Equal => old..all,
                std::cmp::Ordering::Greater => 0..all,
            };
            if let Some(found) = search.walk(&(0..dimension).map(range).collect::<Vec<_>>())? {
                return Ok(Some(found));
            }
        }
        *searched = level;
    }
    Ok(None)
}

struct Search<'a> {
    map: &'a Map,
    budget: &'a Budget,
    field: Field,
    /// The fingerprint's terms, by the last variable's exponent from the highest down.
    terms: Vec<(u32, Vec<(Monomial, u64)>)>,
    fractions: Vec<(i64, u32)>,
    residues: Vec<u64>,
    /// All but the last coordinate of each line of points, as indices of fractions.
    lines: Vec<u32>,
    /// From a fingerprint to its line and last coordinate. In shards, so that no one growth takes long.
    seen: Vec<FxHashMap<u64, (u32, u32)>>,
}

impl<'a> Search<'a> {
    fn new(map: &'a Map, budget: &'a Budget) -> Self {
        let field = Field::descending().next().expect("there is a prime");
        let last = map.names.len() as u32 - 1;
        let mut random = fastrand::Rng::with_seed(1);
        let mut by_exponent = BTreeMap::<u32, BTreeMap<Monomial, u64>>::new();
        for component in &map.components {
            let weight = random.u64(1..field.0);
            for (monomial, coefficient) in &component.terms {
                let others = Monomial::new(monomial.powers().iter().copied().filter(|power| power.0 != last));
                let sum = by_exponent.entry(monomial.exponent(last)).or_default().entry(others).or_default();
                *sum = field.plus(*sum, field.times(weight, field.reduce(coefficient)));
            }
        }
        by_exponent.entry(0).or_default();
        let terms =
            by_exponent.into_iter().rev().map(|(exponent, terms)| (exponent, terms.into_iter().collect())).collect();
        let seen = vec![FxHashMap::default(); 64];
        Search { map, budget, field, terms, fractions: Vec::new(), residues: Vec::new(), lines: Vec::new(), seen }
    }

    fn add_fractions(&mut self, height: u32) -> Result<(), Stop> {
        for (numerator, denominator) in fractions_of_height(height) {
            self.budget.work(100)?;
            let field = self.field;
            self.residues.push(field.times(field.reduce(&numerator.into()), field.inverse(denominator.into())));
            self.fractions.push((numerator, denominator));
        }
        Ok(())
    }

    /// Visits every point whose coordinates' indices lie in `ranges`.
    fn walk(&mut self, ranges: &[std::ops::Range<usize>]) -> Result<Option<([Point; 2], Point)>, Stop> {
        let (last, leading) = ranges.split_last().expect("there is a variable");
        if ranges.iter().any(|range| range.is_empty()) {
            return Ok(None);
        }
        let mut indices: Vec<_> = leading.iter().map(|range| range.start as u32).collect();
        loop {
            let line = (self.lines.len() / leading.len().max(1)) as u32;
            self.lines.extend(&indices);
            let along_line = self.restrict(&indices)?;
            for index in last.clone() {
                self.budget.work(60 + 10 * along_line.len())?;
                let (field, residue) = (self.field, self.residues[index]);
                let fingerprint = along_line.iter().fold(0, |sum, &(gap, coefficient)| {
                    let step = if gap == 1 { residue } else { field.power(residue, gap.into()) };
                    field.plus(field.times(sum, step), coefficient)
                });
                let earlier = match self.seen[fingerprint as usize % 64].entry(fingerprint) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => {
                        entry.insert((line, index as u32));
                        continue;
                    }
                };
                let points = [self.point(earlier), self.point((line, index as u32))];
                let image = self.map.image(&points[0], self.budget)?;
                if image == self.map.image(&points[1], self.budget)? {
                    return Ok(Some((points, image)));
                }
            }
            let Some(axis) = (0..leading.len()).rfind(|axis| indices[*axis] as usize + 1 < leading[*axis].end) else {
                return Ok(None);
            };
            indices[axis] += 1;
            (axis + 1..leading.len()).for_each(|later| indices[later] = leading[later].start as u32);
        }
    }

    /// The fingerprint as a polynomial in the last variable, for Horner's rule: each coefficient with the drop in
    /// exponent before it.
    fn restrict(&self, indices: &[u32]) -> Result<Vec<(u32, u64)>, Stop> {
        let field = self.field;
        let value = |(monomial, coefficient): &(Monomial, u64)| {
            monomial.powers().iter().fold(*coefficient, |product, &(variable, exponent)| {
                field.times(product, field.power(self.residues[indices[variable as usize] as usize], exponent.into()))
            })
        };
        let mut previous = self.terms[0].0;
        let coefficient = |(exponent, terms): &(u32, Vec<_>)| {
            self.budget.work(100 * terms.len())?;
            let sum = terms.iter().map(value).fold(0, |sum, term| field.plus(sum, term));
            Ok((std::mem::replace(&mut previous, *exponent) - exponent, sum))
        };
        self.terms.iter().map(coefficient).collect()
    }

    /// In the caller's order of coordinates.
    fn point(&self, (line, last): (u32, u32)) -> Point {
        let width = self.map.names.len() - 1;
        let leading = &self.lines[line as usize * width..][..width];
        let coordinate = |number: &u32| {
            let (numerator, denominator) = self.fractions[*leading.get(*number as usize).unwrap_or(&last) as usize];
            Rational::from_coprime(numerator.into(), denominator.into())
        };
        self.map.coordinates.iter().map(coordinate).collect()
    }
}
