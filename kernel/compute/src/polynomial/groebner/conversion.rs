//! From any order to the lexicographic one by linear algebra, for an ideal with finitely many zeros (FGLM).

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Monomial, Stop};
use rustc_hash::FxHashMap;

use super::buchberger::Basis;
use super::derivation::Line;
use super::monomials::{Id, Monomials};
use super::reduction::{Reach, Row};
use super::scalars::{Cancel, Scalars};

/// Above this the dense elimination is likely to cost more than Buchberger's algorithm.
const LARGEST_DIMENSION: usize = 4096;

/// A monomial, and the member of the ideal that rewrites it in standard monomials if it is not one itself.
struct Rewriting<T> {
    monomial: Id,
    row: Option<Row<T>>,
}

/// The reduced lexicographic basis, by falling lead. `None` if the quotient ring is infinite or too large.
pub fn to_lex<S: Scalars>(basis: &mut Basis<S>, dimension: usize) -> Result<Option<Vec<Line>>, Stop> {
    let variables = (0..dimension as u32).map(|variable| basis.monomials.id(&Monomial::new([(variable, 1)])));
    let variables = variables.collect::<Result<Vec<_>, _>>()?;
    let Some(columns) = standard_monomials(basis, &variables)? else { return Ok(None) };
    let mut echelon = Echelon { width: columns.len(), rows: Vec::new() };
    let (mut staircase, mut leads, mut lines) = (Vec::<Rewriting<S::Value>>::new(), Vec::new(), Vec::new());
    // Each with the step of the staircase and the variable that it is the product of.
    let mut candidates = BTreeMap::from([(Monomial::default(), None)]);
    while let Some((monomial, origin)) = candidates.pop_first() {
        let monomial = basis.monomials.id(&monomial)?;
        if leads.iter().any(|lead| basis.monomials.divides(*lead, monomial)) {
            continue;
        }
        let earlier = origin.and_then(|(step, variable): (usize, Id)| Some((staircase[step].row.as_ref()?, variable)));
        let rewriting = rewrite(basis, monomial, earlier)?;
        let mut vector = vec![S::Value::default(); columns.len()];
        match &rewriting.row {
            Some(row) => {
                let tail = row.monomials.iter().zip(&row.coefficients).skip(1);
                tail.for_each(|(id, value)| vector[columns[id]] = value.clone());
            }
            None => vector[columns[&monomial]] = basis.reducer.scalars.value(&IBig::NEG_ONE, basis.monomials.budget)?,
        }
        let Some(dependency) = echelon.insert(vector, basis)? else {
            for variable in &variables {
                let next = basis.monomials.product(monomial, *variable)?;
                candidates.insert(basis.monomials.monomial(next), Some((staircase.len(), *variable)));
            }
            staircase.push(rewriting);
            continue;
        };
        // The tails cancel, which leaves only the rewritten monomials.
        for (factor, Rewriting { row, .. }) in dependency.into_iter().zip(staircase.iter().chain([&rewriting])) {
            if let Some(row) = row.as_ref().filter(|_| factor != S::Value::default()) {
                basis.reducer.add(factor, Monomials::ONE, row, &mut basis.monomials)?;
            }
        }
        let row = basis.finish(Reach::Nothing)?.expect("the newest monomial occurs");
        lines.push(basis.monic(&row, rewriting.monomial));
        leads.push(monomial);
    }
    lines.reverse();
    Ok(Some(lines))
}

/// A column for each monomial that no lead divides.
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
) -> Result<Rewriting<S::Value>, Stop> {
    match (earlier, basis.reducer.divisor(monomial, &basis.monomials)) {
        (_, None) => return Ok(Rewriting { monomial, row: None }),
        (Some((row, variable)), _) => basis.reducer.add(basis.one()?, variable, row, &mut basis.monomials)?,
        (None, Some(index)) => basis.reducer.add_own(basis.one()?, index, monomial, &mut basis.monomials)?,
    }
    Ok(Rewriting { monomial, row: basis.finish(Reach::Tail)? })
}

/// Independent vectors, each with its pivot, and followed by the combination of the given vectors that it is.
struct Echelon<T> {
    width: usize,
    rows: Vec<(usize, Vec<T>)>,
}

impl<T: Clone + Default + PartialEq> Echelon<T> {
    /// Keeps the vector, or returns the factors by which those kept and this one add up to zero.
    fn insert<S: Scalars<Value = T>>(&mut self, mut vector: Vec<T>, basis: &Basis<S>) -> Result<Option<Vec<T>>, Stop> {
        let (scalars, budget) = (&basis.reducer.scalars, basis.monomials.budget);
        vector.resize(self.width + self.rows.len(), T::default());
        vector.push(basis.one()?);
        let mut sums: Vec<S::Sum> = vector.into_iter().map(Into::into).collect();
        for (pivot, row) in &self.rows {
            let value = scalars.settle(sums[*pivot].clone(), budget)?;
            if value == T::default() {
                continue;
            }
            let Cancel { scale, factor } = scalars.cancel(&value, &row[*pivot], budget)?;
            if let Some(scale) = scale {
                sums.iter_mut().try_for_each(|sum| scalars.scale(sum, &scale, budget))?;
            }
            budget.work(2 * row.len())?;
            sums.iter_mut().zip(row).try_for_each(|(sum, item)| scalars.add_product(sum, &factor, item, budget))?;
        }
        let mut vector = sums.into_iter().map(|sum| scalars.settle(sum, budget)).collect::<Result<Vec<_>, _>>()?;
        let pivot = vector.iter().position(|item| *item != T::default()).expect("the last factor is not zero");
        scalars.normalise(&mut vector, pivot, budget)?;
        if pivot >= self.width {
            return Ok(Some(vector.split_off(self.width)));
        }
        self.rows.push((pivot, vector));
        Ok(None)
    }
}
