//! Van Hoeij's recombination: which lifted factors make up each true one.
//!
//! A true factor is a 0/1 vector on which every coefficient of the logarithmic derivatives sums to a small number.
//! Those conditions are fed to a lattice some bits at a time, and directions that hold only long vectors are dropped.
//! The last lifted factor is left out: its true factor is whatever remains.

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use jacobian_values::{Budget, Stop};

use super::hensel::{Lifting, LogarithmicDerivatives};
use crate::integer::big::{self, bits};
use crate::lattice::short_part;
use crate::modular::polynomial::{Large, Small, product};
use crate::univariate::dense::{Dense, height, remove_content};
use crate::univariate::quotient::exact_quotient;

/// As many bits at a time as leave doubles accurate.
const FEED_BITS: u64 = 28;

/// The irreducible factors of a primitive polynomial, from its monic ones modulo a prime.
pub fn factors(whole: &[IBig], field: &Small, images: Vec<Vec<f64>>, budget: &Budget) -> Result<Vec<Dense>, Stop> {
    let (bounds, mut lattice) = (bounds(whole), Lattice::new(images.len() - 1, budget)?);
    let mut precision = bounds[1] + 40 + 2 * images.len() as u64;
    // Factors are seldom taller than their product.
    let likely_enough = height(whole) + 20;
    let mut lifting = Lifting::new(whole, field, images, budget)?;
    loop {
        lifting.reach(precision, budget)?;
        let (mut lifted, modulus) = (lifting.factors(budget)?, &lifting.modulus);
        lifted.pop();
        let mut derivatives = LogarithmicDerivatives::new(whole, &lifted, modulus);
        derivatives.next(budget)?;
        let mut tried = false;
        for spare in
            bounds[1..].iter().map_while(|bound| (bits(modulus) - 1).checked_sub(*bound).filter(|spare| *spare > 8))
        {
            tried &= !lattice.feed(derivatives.next(budget)?, modulus, spare, budget)?;
            if let Some(groups) = lattice.groups().filter(|_| !tried) {
                if let Some(factors) = assemble(whole, &lifted, &groups, modulus, budget)? {
                    return Ok(factors);
                }
                tried = true;
                if bits(modulus) < likely_enough {
                    break;
                }
            }
        }
        precision =
            if bits(modulus) < likely_enough { likely_enough.min(2 * bits(modulus)) } else { 2 * bits(modulus) };
    }
}

/// For each coefficient of f*h'/h from the top down, bits that it cannot pass for any factor h.
///
/// It is a sum of at most n coefficients of f/(x - root). Each is a sum of at most n terms, taken from the top of f
/// for a small root and from the bottom for a large one, so the concave hull of the coefficients' sizes bounds them.
fn bounds(whole: &[IBig]) -> Vec<u64> {
    let mut hull = Vec::<(i64, i64)>::new();
    for (depth, coefficient) in (0..).zip(whole.iter().rev()).filter(|(_, coefficient)| !coefficient.is_zero()) {
        let size = bits(coefficient) as i64;
        while let [.., (x0, y0), (x1, y1)] = hull[..]
            && (y1 - y0) * (depth - x0) <= (size - y0) * (x1 - x0)
        {
            hull.pop();
        }
        hull.push((depth, size));
    }
    let slack = 2 * i64::from(whole.len().ilog2()) + 3;
    let along = |&[(x0, y0), (x1, y1)]: &[(i64, i64); 2]| (x0..x1).map(move |x| y0 + (y1 - y0) * (x - x0) / (x1 - x0));
    hull.array_windows().flat_map(along).map(|size| (size + slack) as u64).collect()
}

/// Holds the vector of every true factor: its 0s and 1s times 2^`scale`, then no more than that for each feed.
struct Lattice {
    rows: Vec<Vec<f64>>,
    count: usize,
    scale: u64,
}

impl Lattice {
    fn new(count: usize, budget: &Budget) -> Result<Self, Stop> {
        budget.allocate(count as u64 * count as u64, 48)?;
        // Cutting off low bits moves a sum by up to `count`.
        let scale = u64::from(count.ilog2()) + 3;
        let row = |own| (0..count).map(|at| if at == own { f64::from(1 << scale) } else { 0.0 }).collect();
        Ok(Lattice { rows: (0..count).map(row).collect(), count, scale })
    }

    /// Takes residues whose true sums are below modulus/2^`spare`, until they tell nothing more. Says whether they
    /// told anything.
    fn feed(&mut self, column: Dense, modulus: &IBig, spare: u64, budget: &Budget) -> Result<bool, Stop> {
        let fraction = |residue: IBig| {
            budget.number(2 * bits(modulus))?;
            Ok((residue.rem_euclid(modulus) << (spare + self.scale - 1) as usize) / modulus)
        };
        let fractions: Dense = column.into_iter().map(fraction).collect::<Result<_, Stop>>()?;
        for offset in (0..spare - 8).step_by(FEED_BITS as usize) {
            let width = self.scale + FEED_BITS.min(spare - 1 - offset);
            let window = |fraction| i64::try_from((fraction >> offset as usize) & IBig::from((1i64 << width) - 1));
            let digits: Vec<i64> = fractions.iter().map(|fraction| window(fraction).expect("masked")).collect();
            let sum = |row: &Vec<f64>| {
                let terms =
                    row.iter().zip(&digits).map(|(entry, digit)| (*entry as i64 >> self.scale).wrapping_mul(*digit));
                (terms.fold(0, i64::wrapping_add) << (64 - width) >> (64 - width)) as f64
            };
            budget.work(3 * self.rows.len() * self.count)?;
            let sums: Vec<f64> = self.rows.iter().map(sum).collect();
            if self.rows.iter().zip(&sums).all(|(row, sum)| sum.abs() <= row.iter().map(|entry| entry.abs()).sum()) {
                return Ok(offset > 0);
            }
            self.rows.iter_mut().zip(sums).for_each(|(row, sum)| row.push(sum));
            let mut multiple = vec![0.0; self.rows[0].len() - 1];
            multiple.push((1i64 << width) as f64);
            let longest = (multiple.len() as f64).sqrt() * f64::from(1 << self.scale);
            self.rows.insert(0, multiple);
            self.rows = short_part(std::mem::take(&mut self.rows), 1.01 * longest, budget)?;
        }
        Ok(true)
    }

    /// The sets of lifted factors that no true factor separates, if they are few enough to be the true ones.
    fn groups(&self) -> Option<Vec<Vec<usize>>> {
        let mut groups = BTreeMap::<Vec<i64>, Vec<usize>>::new();
        for at in 0..self.count {
            groups.entry(self.rows.iter().map(|row| row[at] as i64).collect()).or_default().push(at);
        }
        groups.remove(&vec![0; self.rows.len()]);
        (groups.len() <= self.rows.len()).then(|| groups.into_values().collect())
    }
}

/// The factors, if each group gives one.
fn assemble(
    whole: &[IBig],
    lifted: &[Dense],
    groups: &[Vec<usize>],
    modulus: &IBig,
    budget: &Budget,
) -> Result<Option<Vec<Dense>>, Stop> {
    let (lead, ring, half) = (&whole[whole.len() - 1], Large(modulus.clone()), modulus >> 1);
    let least = |residue: IBig| IBig::from((residue + &half).rem_euclid(modulus)) - &half;
    let ends = big::product(lead, &whole[0], budget)?;
    for group in groups {
        let times = |constant, at: &usize| big::product(&constant, &lifted[*at][0], budget).map(least);
        let constant = group.iter().try_fold(lead.clone(), times)?;
        if constant.is_zero() || !(&ends % constant).is_zero() {
            return Ok(None);
        }
    }
    let (mut rest, mut factors) = (whole.to_vec(), Vec::new());
    for group in groups {
        let scaled =
            group.iter().try_fold(vec![lead.clone()], |part, at| product(&ring, &part, &lifted[*at], budget))?;
        let mut factor: Dense = scaled.into_iter().map(least).collect();
        remove_content(&mut factor, budget)?;
        let Some(quotient) = exact_quotient(&rest, &factor, budget)? else { return Ok(None) };
        rest = quotient;
        factors.push(factor);
    }
    factors.push(rest);
    Ok(Some(factors))
}
