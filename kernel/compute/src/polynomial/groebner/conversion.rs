//! From any order to the lexicographic one by linear algebra, for an ideal with finitely many zeros (FGLM).

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Budget, Matrix, Modulus, Monomial, Stop};
use rustc_hash::FxHashMap;

use super::buchberger::Basis;
use super::derivation::Line;
use super::monomials::{Id, Monomials};
use super::reduction::{Reach, Row};
use super::scalars::Scalars;
use crate::integer::big::{from_big, to_big};
use crate::matrix::kernel;
use crate::polynomial::ring::Ring;

/// Above this the dense elimination is likely to cost more than Buchberger's algorithm.
const LARGEST_DIMENSION: usize = 2048;

/// A monomial, and the member of the ideal that rewrites it in standard monomials if it is not one itself.
struct Rewriting<T> {
    monomial: Id,
    row: Option<Row<T>>,
    /// The row's tail, or minus the monomial, by standard monomial.
    vector: Vec<IBig>,
}

/// The reduced lexicographic basis, by falling lead. `None` if the quotient ring is infinite or too large.
///
/// Which monomials are independent is decided modulo a prime. One linear system then gives every element.
pub fn to_lex<S: Scalars>(basis: &mut Basis<S>, ring: &Ring) -> Result<Option<Vec<Line>>, Stop> {
    let budget = ring.budget;
    let variables = (0..ring.dimension() as u32).map(|variable| basis.monomials.id(&Monomial::new([(variable, 1)])));
    let variables = variables.collect::<Result<Vec<_>, _>>()?;
    let Some(places) = standard_monomials(basis, &variables)? else { return Ok(None) };
    let (mut echelon, mut shadow_echelon) = (Vec::new(), Vec::new());
    let (mut staircase, mut leads) = (Vec::<Rewriting<S::Value>>::new(), Vec::<Rewriting<_>>::new());
    // Each with the step of the staircase and the variable that it is the product of.
    let mut candidates = BTreeMap::from([(Monomial::default(), None)]);
    while let Some((monomial, origin)) = candidates.pop_first() {
        let monomial = basis.monomials.id(&monomial)?;
        if leads.iter().any(|lead| basis.monomials.divides(lead.monomial, monomial)) {
            continue;
        }
        let earlier = origin.and_then(|(step, variable): (usize, Id)| Some((staircase[step].row.as_ref()?, variable)));
        let (row, mut vector) = (rewrite(basis, monomial, earlier)?, vec![IBig::ZERO; places.len()]);
        match &row {
            Some(row) => {
                let tail = row.monomials.iter().zip(&row.coefficients).skip(1);
                tail.for_each(|(id, value)| vector[places[id]] = value.clone().into());
            }
            None => vector[places[&monomial]] = IBig::NEG_ONE,
        }
        let independent = match &basis.shadow {
            Some(shadow) => extend(&mut shadow_echelon, &vector, &shadow.scalars, budget)?,
            None if ring.modulus.is_none() => return Ok(None),
            None => extend(&mut echelon, &vector, &basis.reducer.scalars, budget)?,
        };
        for variable in variables.iter().filter(|_| independent) {
            let next = basis.monomials.product(monomial, *variable)?;
            candidates.insert(basis.monomials.monomial(next), Some((staircase.len(), *variable)));
        }
        if independent { &mut staircase } else { &mut leads }.push(Rewriting { monomial, row, vector });
    }
    let all: Vec<_> = staircase.iter().chain(&leads).collect();
    let entry = |row: usize, column: usize| from_big(&all[column].vector[row]).into();
    let modulus = ring.modulus.as_ref().map(from_big).and_then(Modulus::new);
    let (dependencies, _) = kernel(&Matrix::from_fn(places.len(), all.len(), budget, entry)?, &modulus, budget)?;
    let mut lines = Vec::new();
    for (dependency, lead) in dependencies.rows().zip(&leads).rev() {
        // The tails cancel, which leaves only the rewritten monomials.
        for (factor, Rewriting { row, .. }) in dependency.iter().zip(&all).filter(|(factor, _)| factor.bits() > 0) {
            if let Some(row) = row {
                let factor = basis.reducer.scalars.value(&to_big(factor), budget)?;
                basis.reducer.add(factor, Monomials::ONE, row, &mut basis.monomials)?;
            }
        }
        let row = basis.finish(Reach::Nothing)?.expect("the lead occurs");
        lines.push(basis.monic(&row, lead.monomial));
    }
    Ok(Some(lines))
}

/// A place for each monomial that no lead divides.
fn standard_monomials<S: Scalars>(
    basis: &mut Basis<S>,
    variables: &[Id],
) -> Result<Option<FxHashMap<Id, usize>>, Stop> {
    let (mut columns, mut pending) = (FxHashMap::default(), vec![Monomials::ONE]);
    while let Some(monomial) = pending.pop() {
        basis.monomials.budget.work(50 + basis.reducer.active.len())?;
        if !columns.contains_key(&monomial) && basis.reducer.divisor(monomial, &basis.monomials).is_none() {
            if columns.len() == LARGEST_DIMENSION {
                return Ok(None);
            }
            columns.insert(monomial, columns.len());
            for variable in variables {
                pending.push(basis.monomials.product(monomial, *variable)?);
            }
        }
    }
    Ok(Some(columns))
}

/// `earlier` is the row that rewrites the monomial's quotient by a variable, with that variable.
fn rewrite<S: Scalars>(
    basis: &mut Basis<S>,
    monomial: Id,
    earlier: Option<(&Row<S::Value>, Id)>,
) -> Result<Option<Row<S::Value>>, Stop> {
    match (earlier, basis.reducer.divisor(monomial, &basis.monomials)) {
        (_, None) => return Ok(None),
        (Some((row, variable)), _) => basis.reducer.add(basis.one()?, variable, row, &mut basis.monomials)?,
        (None, Some(index)) => basis.reducer.add_own(basis.one()?, index, monomial, &mut basis.monomials)?,
    }
    basis.finish(Reach::Tail)
}

/// Adds the vector to independent ones, each kept with its pivot, unless it depends on them. The scalars are a field.
fn extend<S: Scalars>(
    rows: &mut Vec<(usize, Vec<S::Value>)>,
    vector: &[IBig],
    field: &S,
    budget: &Budget,
) -> Result<bool, Stop> {
    let mut sums =
        vector.iter().map(|item| field.value(item, budget).map(S::Sum::from)).collect::<Result<Vec<_>, _>>()?;
    for (pivot, row) in rows.iter() {
        let factor = field.cancel(&field.settle(sums[*pivot].clone(), budget)?, &row[*pivot], budget)?.factor;
        if factor != S::Value::default() {
            budget.work(2 * row.len())?;
            sums.iter_mut()
                .zip(row)
                .skip(*pivot)
                .try_for_each(|(sum, item)| field.add_product(sum, &factor, item, budget))?;
        }
    }
    let mut row = sums.into_iter().map(|sum| field.settle(sum, budget)).collect::<Result<Vec<_>, _>>()?;
    let Some(pivot) = row.iter().position(|item| *item != S::Value::default()) else { return Ok(false) };
    field.normalise(&mut row, pivot, budget)?;
    rows.push((pivot, row));
    Ok(true)
}
