//! Operations on polynomials, each done as its definition says.

use jacobian_values::integer::product;
use jacobian_values::{Budget, Integer, Monomial, Polynomial, Rational, Stop};
use rustc_hash::FxHashMap;

use super::ring::Ring;
use crate::Checked;

/// The coefficients of a polynomial in one variable from the constant up, over their common denominator.
pub fn dense(polynomial: &Polynomial, budget: &Budget) -> Result<(Vec<Integer>, Integer), Stop> {
    let length = polynomial.terms().iter().map(|(monomial, _)| monomial.degree() + 1).max().unwrap_or(0);
    budget.allocate(length, 4 * size_of::<Integer>() as u64)?;
    let (mut coefficients, (numerators, denominator)) =
        (vec![Integer::ZERO; length as usize], polynomial.cleared(budget)?);
    for ((monomial, _), numerator) in polynomial.terms().iter().zip(numerators) {
        coefficients[monomial.degree() as usize] = numerator;
    }
    Ok((coefficients, denominator))
}

/// The value at a reduced point, as a numerator and a positive denominator that may share factors.
pub fn horner(coefficients: &[Integer], point: &Rational, ring: Ring) -> Checked<(Integer, Integer)> {
    let (mut above, mut below) = (Integer::ZERO, Integer::from(1));
    for coefficient in coefficients.iter().rev() {
        below = product(&below, point.denominator(), ring.budget)?;
        above = ring
            .integer(product(&above, point.numerator(), ring.budget)? + product(coefficient, &below, ring.budget)?)?;
    }
    Ok((above, below))
}

/// The value where each variable is `value_of` its name.
pub fn evaluate<'a>(
    polynomial: &Polynomial,
    value_of: impl Fn(&str) -> &'a Rational,
    budget: &Budget,
) -> Result<Rational, Stop> {
    let mut sum = Rational::default();
    for (monomial, coefficient) in polynomial.terms() {
        let mut term = coefficient.clone();
        for &(variable, exponent) in monomial.powers() {
            term = term.times(&value_of(&polynomial.names()[variable as usize]).power(exponent, budget)?, budget)?;
        }
        sum = sum.plus(&term, budget)?;
    }
    Ok(sum)
}

/// The polynomial with each variable replaced by `image_of` its name.
pub fn substitute<'a>(
    polynomial: &Polynomial,
    image_of: impl Fn(&str) -> &'a Polynomial,
    budget: &Budget,
) -> Result<Polynomial, Stop> {
    let mut powers = FxHashMap::<(u32, u32), Polynomial>::default();
    let mut terms = Vec::new();
    // Rising order meets each power soon after the one below it.
    for (monomial, coefficient) in polynomial.terms().iter().rev() {
        let mut term = Polynomial::constant(coefficient.clone());
        for &(variable, exponent) in monomial.powers() {
            if !powers.contains_key(&(variable, exponent)) {
                let image = image_of(&polynomial.names()[variable as usize]);
                let power = match powers.get(&(variable, exponent - 1)) {
                    Some(below) => below.times(image, budget)?,
                    None => image.power(exponent, budget)?,
                };
                powers.insert((variable, exponent), power);
            }
            term = term.times(&powers[&(variable, exponent)], budget)?;
        }
        terms.push(term);
    }
    Polynomial::sum(terms, budget)
}

pub fn derivative(polynomial: &Polynomial, name: &str, budget: &Budget) -> Result<Polynomial, Stop> {
    budget.work(50 + 20 * (polynomial.terms().len() + polynomial.names().len()))?;
    let Some(variable) = polynomial.names().iter().position(|known| known == name).map(|at| at as u32) else {
        return Ok(Polynomial::default());
    };
    let mut terms = Vec::new();
    for (monomial, coefficient) in polynomial.terms().iter().filter(|(monomial, _)| monomial.exponent(variable) > 0) {
        let lowered =
            monomial.powers().iter().map(|&(other, exponent)| (other, exponent - u32::from(other == variable)));
        terms.push((Monomial::new(lowered), coefficient.times(&monomial.exponent(variable).into(), budget)?));
    }
    Polynomial::new(polynomial.names().clone(), terms, budget)
}

/// The determinant of a square matrix: 1 if it has no rows.
pub fn determinant(matrix: &[Vec<Polynomial>], budget: &Budget) -> Result<Polynomial, Stop> {
    let mut rows = matrix.to_vec();
    let mut factor = Rational::from(1);
    // A nonzero constant clears its column by row operations, which keep the determinant.
    while let Some((row, column, pivot, inverse)) = constant_entry(&rows) {
        let mut pivot_row = rows.remove(row);
        pivot_row.remove(column);
        for other in &mut rows {
            let multiple = -other.remove(column).times(&Polynomial::constant(inverse.clone()), budget)?;
            for (entry, above) in other.iter_mut().zip(&pivot_row).filter(|_| !multiple.is_zero()) {
                budget.work(100)?;
                *entry = Polynomial::sum(vec![std::mem::take(entry), multiple.times(above, budget)?], budget)?;
            }
        }
        factor = factor.times(&if (row + column) % 2 == 0 { pivot } else { -pivot }, budget)?;
        budget.work(rows.len().saturating_pow(2))?;
    }
    laplace(&rows, budget)?.times(&Polynomial::constant(factor), budget)
}

fn constant_entry(rows: &[Vec<Polynomial>]) -> Option<(usize, usize, Rational, Rational)> {
    rows.iter().enumerate().find_map(|(row, entries)| {
        entries.iter().enumerate().find_map(|(column, entry)| {
            let constant = entry.as_constant()?;
            constant.reciprocal().map(|inverse| (row, column, constant, inverse))
        })
    })
}

/// Expands each nonzero minor of the first k + 1 rows along its last row. A minor is keyed by its sorted columns.
fn laplace(rows: &[Vec<Polynomial>], budget: &Budget) -> Result<Polynomial, Stop> {
    let mut minors = vec![(Vec::<usize>::new(), Polynomial::constant(1))];
    for row in rows {
        let mut larger = FxHashMap::<Vec<usize>, Vec<Polynomial>>::default();
        for (columns, minor) in minors.iter().filter(|(_, minor)| !minor.is_zero()) {
            budget.work(10 * row.len())?;
            for (column, entry) in row.iter().enumerate().filter(|(_, entry)| !entry.is_zero()) {
                let Err(place) = columns.binary_search(&column) else { continue };
                let term = minor.times(entry, budget)?;
                let key = [&columns[..place], &[column], &columns[place..]].concat();
                larger.entry(key).or_default().push(if (columns.len() - place) % 2 == 0 { term } else { -term });
            }
        }
        let total = |(columns, terms)| Ok((columns, Polynomial::sum(terms, budget)?));
        minors = larger.into_iter().map(total).collect::<Result<_, _>>()?;
    }
    Ok(minors.pop().map(|(_, whole)| whole).unwrap_or_default())
}
