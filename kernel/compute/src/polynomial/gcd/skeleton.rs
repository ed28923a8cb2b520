//! A gcd whose monomials are known, from as many gcds in one variable as it has terms of one degree.

use std::collections::BTreeMap;

use jacobian_values::{Arrange, Stop};

use super::extension::Points;
use super::modular::{Images, Terms, is_zero};
use crate::modular::polynomial::{self as dense, Poly};

/// A weight for each variable. It is replaced by a number times t to that power, which sorts monomials into runs
/// by their degree in t.
struct Grading<'a> {
    radices: &'a [u64],
    weights: Vec<u64>,
}

impl Grading<'_> {
    /// From the last variable up.
    fn exponents(&self, mut key: u64) -> impl Iterator<Item = u64> {
        self.radices.iter().rev().map(move |radix| {
            let exponent = key % radix;
            key /= radix;
            exponent
        })
    }

    fn degree(&self, key: u64) -> usize {
        self.exponents(key).zip(&self.weights).map(|(exponent, weight)| exponent * weight).sum::<u64>() as usize
    }

    /// Each with its degree, rising.
    fn runs<R>(&self, terms: &[(u64, R)]) -> Vec<(usize, Vec<u64>)> {
        let mut runs = BTreeMap::<usize, Vec<u64>>::new();
        terms.iter().for_each(|(key, _)| runs.entry(self.degree(*key)).or_default().push(*key));
        runs.into_iter().collect()
    }
}

/// The monic gcd, if it has the monomials of `like`. A run with a single term fixes the scale of each image.
pub fn gcd_like<F: Points>(
    like: &Terms<F>,
    sides: [&Terms<F>; 2],
    radices: &[u64],
    images: &mut Images<F>,
) -> Result<Option<Terms<F>>, Stop> {
    let mut grading = Grading { radices, weights: Vec::new() };
    let mut degrees = vec![0; radices.len()];
    for (key, _) in like {
        images.budget.work(20 * radices.len())?;
        degrees.iter_mut().zip(grading.exponents(*key)).for_each(|(degree, exponent)| *degree = exponent.max(*degree));
    }
    // Dense interpolation shares its evaluations, so it wins unless many monomials are missing.
    let dense = degrees.iter().fold(1u64, |size, degree| size.saturating_mul(degree + 1));
    if like.is_empty() || dense < 12 * like.len() as u64 || radices.iter().sum::<u64>() > 1000 {
        return Ok(None);
    }
    for heaviest in 1..8 {
        images.budget.work(like.len() * (100 + 20 * radices.len()))?;
        grading.weights = radices.iter().map(|_| images.random.u64(1..=heaviest)).collect();
        let runs = grading.runs(like);
        if let Some(single) = runs.iter().position(|(_, keys)| keys.len() == 1) {
            return from_runs(&runs, single, sides, &grading, images);
        }
    }
    Ok(None)
}

fn from_runs<F: Points>(
    runs: &[(usize, Vec<u64>)],
    single: usize,
    sides: [&Terms<F>; 2],
    grading: &Grading,
    images: &mut Images<F>,
) -> Result<Option<Terms<F>>, Stop> {
    let mut tables = Vec::new();
    for radix in grading.radices.iter().rev() {
        let point = images.point();
        tables.push(images.powers(&point, *radix as usize));
    }
    let (field, budget) = (images.field, images.budget);
    let ratio = |key: u64| {
        grading
            .exponents(key)
            .zip(&tables)
            .fold(field.one(), |product, (exponent, powers)| field.times(&product, &powers[exponent as usize]))
    };
    // At the kth power of the point, each term is its coefficient times the kth power of its ratio.
    budget.work(30 * tables.len() * (sides[0].len() + sides[1].len()))?;
    let mut sides = sides.map(|terms| {
        terms.iter().map(|(key, value)| (grading.degree(*key), value.clone(), ratio(*key))).collect::<Vec<_>>()
    });
    let (mut values, mut scale, lowest) = (vec![Vec::new(); runs.len()], field.one(), runs[0].0);
    for _ in 0..=runs.iter().map(|(_, keys)| keys.len()).max().unwrap_or(0) {
        budget.work(10 * field.cost() * (sides[0].len() + sides[1].len()))?;
        let [left, right] = sides.each_mut().map(|terms| {
            let mut negated =
                vec![F::Residue::default(); terms.iter().map(|(degree, ..)| degree + 1).max().unwrap_or(0)];
            for (degree, value, ratio) in terms {
                *value = field.times(value, ratio);
                negated[*degree] = field.minus(&negated[*degree], value);
            }
            // Powers of t divide both for no deeper reason.
            dense::trimmed(negated.into_iter().skip_while(is_zero).collect())
        });
        let gcd = dense::gcd(field, left, right, budget)?;
        let degrees = (lowest..).zip(&gcd).filter(|(_, value)| !is_zero(*value)).map(|(degree, _)| degree);
        if !degrees.eq(runs.iter().map(|(degree, _)| *degree)) {
            return Ok(None);
        }
        scale = field.times(&scale, &ratio(runs[single].1[0]));
        let factor = field.times(&scale, &field.inverse(&gcd[runs[single].0 - lowest]));
        values
            .iter_mut()
            .zip(runs)
            .for_each(|(values, (degree, _))| values.push(field.times(&gcd[degree - lowest], &factor)));
    }
    let mut terms = Terms::<F>::new();
    for ((_, keys), values) in runs.iter().zip(&values) {
        budget.work(keys.len().saturating_pow(2).saturating_mul(10))?;
        let ratios: Vec<_> = keys.iter().map(|key| ratio(*key)).collect();
        let Some(coefficients) = solve(&ratios, values, images)? else { return Ok(None) };
        terms.extend(keys.iter().copied().zip(coefficients).filter(|(_, value)| !is_zero(value)));
    }
    terms.arrange_by_key(|(key, _)| std::cmp::Reverse(*key));
    Ok(Some(images.monic(terms)))
}

/// The c with values[k] = the sum of c[i] * ratios[i]^(k + 1), if the first spare value agrees.
fn solve<F: Points>(ratios: &[F::Residue], values: &[F::Residue], images: &Images<F>) -> Result<Option<Poly<F>>, Stop> {
    let field = images.field;
    let mut master = vec![field.one()];
    for ratio in ratios {
        master = dense::product(field, &master, &[field.negative(ratio), field.one()], images.budget)?;
    }
    if !is_zero(&field.dot(master.iter().zip(values))) {
        return Ok(None);
    }
    let coefficient = |ratio: &F::Residue| {
        let mut others = master[1..].to_vec();
        (1..others.len())
            .rev()
            .for_each(|at| others[at - 1] = field.dot([(&others[at - 1], &field.one()), (&others[at], ratio)]));
        let weight = field.dot(others.iter().zip(&images.powers(ratio, master.len())[1..]));
        (!is_zero(&weight)).then(|| field.times(&field.dot(others.iter().zip(values)), &field.inverse(&weight)))
    };
    Ok(ratios.iter().map(coefficient).collect())
}
