//! Evidence that a polynomial is irreducible: for each lifted factor but the last, a combination of coefficients of
//! the logarithmic derivatives that is near half the modulus on that factor and near zero on the others.

use dashu_int::IBig;
use dashu_int::ops::{Abs, RemEuclid};
use jacobian_values::{Budget, Integer, Stop};

use super::hensel::{Lifting, LogarithmicDerivatives};
use crate::integer::big::{self, bits, from_big};
use crate::lattice::reduce_nearly;
use crate::modular::polynomial::{Coefficients, Small, reduced};
use crate::univariate::dense::Dense;

/// With more lifted factors, the lattice would take longer than a call may.
const MOST_FACTORS: usize = 140;

const ATTEMPTS: usize = 8;

pub struct Lifted {
    pub prime: Integer,
    pub exponent: u32,
    /// Their product is the polynomial, modulo that power of the prime.
    pub factors: Vec<Vec<Integer>>,
    /// Exponents of x, and for each factor but the last a weight for each.
    pub positions: Vec<u32>,
    pub weights: Vec<Vec<Integer>>,
}

pub fn search(whole: &[IBig], field: &Small, images: Vec<Vec<f64>>, budget: &Budget) -> Result<Option<Lifted>, Stop> {
    let written = |rows: &[Dense]| rows.iter().map(|row| row.iter().map(from_big).collect()).collect();
    let (prime, count, degree) = (from_big(&field.prime()), images.len() - 1, whole.len() - 1);
    if count == 0 {
        let factors = written(&[crate::modular::polynomial::lifted(field, &reduced(field, whole, budget)?)]);
        return Ok(Some(Lifted { prime, exponent: 1, factors, positions: Vec::new(), weights: Vec::new() }));
    } else if count >= MOST_FACTORS {
        return Ok(None);
    }
    let bound = whole.iter().map(Abs::abs).sum::<IBig>() * degree;
    let mut lifting = Lifting::new(whole, field, images, budget)?;
    let mut wanted = 1 + count / 5;
    let mut spare = 24 + 12 * (count / wanted) as u64;
    for _ in 0..ATTEMPTS {
        lifting.reach(bits(&bound) + spare, budget)?;
        let (factors, modulus) = (lifting.factors(budget)?, &lifting.modulus);
        let mut derivatives = LogarithmicDerivatives::new(whole, &factors[..count], modulus);
        let (mut positions, mut columns) = (Vec::new(), Vec::new());
        for position in (0..degree as u32).rev() {
            let column = derivatives.next(budget)?;
            if column.iter().any(|residue| least(residue, modulus).abs() > bound) {
                positions.push(position);
                columns.push(column);
            }
            if columns.len() == wanted {
                break;
            }
        }
        if let Some(weights) = weights(&columns, count, modulus, &bound, budget)? {
            let (factors, weights) = (written(&factors), written(&weights));
            return Ok(Some(Lifted { prime, exponent: lifting.exponent, factors, positions, weights }));
        }
        (wanted, spare) = (degree.min(2 * wanted), spare * 3 / 2);
    }
    Ok(None)
}

fn least(residue: &IBig, modulus: &IBig) -> IBig {
    IBig::from((residue + (modulus >> 1)).rem_euclid(modulus)) - (modulus >> 1)
}

/// Closest vectors in the lattice of weights and their sums, with the sums measured in units of the bound.
fn weights(
    columns: &[Dense],
    count: usize,
    modulus: &IBig,
    bound: &IBig,
    budget: &Budget,
) -> Result<Option<Vec<Dense>>, Stop> {
    // Guard bits keep the rounding of the sums below the weights themselves.
    let (guard, width) = (count.ilog2() as usize + 4, columns.len() + count);
    let scaled = |residue: &IBig| (residue << guard) / bound;
    let (period, unit) = (scaled(modulus), |at: usize, entry: IBig| {
        let mut row = vec![IBig::ZERO; width];
        row[at] = entry;
        row
    });
    let mut rows: Vec<_> = (columns.len()..width).map(|at| unit(at, period.clone())).collect();
    for (at, column) in columns.iter().enumerate() {
        let mut row = unit(at, IBig::ONE << guard);
        row.splice(columns.len().., column.iter().map(scaled));
        rows.push(row);
    }
    reduce_nearly(&mut rows, width, budget)?;
    // A long entry of its own keeps each target at the end, where reduction only takes lattice vectors off it.
    rows.iter_mut().for_each(|row| row.resize(width + count, IBig::ZERO));
    for target in 0..count {
        let mut row = unit(columns.len() + target, &period >> 1);
        row.extend((0..count).map(|at| if at == target { &period << 2 } else { IBig::ZERO }));
        rows.push(row);
    }
    reduce_nearly(&mut rows, width + count, budget)?;
    let mut found = Vec::new();
    for target in 0..count {
        let Some(row) = rows.iter().find(|row| !row[width + target].is_zero()) else { return Ok(None) };
        let weights: Dense = row[..columns.len()].iter().map(|entry| entry >> guard).collect();
        let mut margin = -weights.iter().map(Abs::abs).sum::<IBig>() * bound;
        for factor in 0..count {
            let terms =
                weights.iter().zip(columns).map(|(weight, column)| big::product(weight, &column[factor], budget));
            let size = least(&terms.sum::<Result<IBig, _>>()?, modulus).abs();
            margin += if factor == target { size } else { -size };
        }
        if margin <= IBig::ZERO {
            return Ok(None);
        }
        found.push(weights);
    }
    Ok(Some(found))
}
