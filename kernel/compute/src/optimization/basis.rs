//! A basis of a linear programme, and the exact systems that it gives.

use dashu_int::IBig;
use jacobian_values::{Budget, Matrix, Rational, Stop};

use super::{Fractions, Programme, Whole, rational};
use crate::integer::big::{product, to_rational};
use crate::matrix::{self, Solved};

/// Rows that hold with equality, and the variables that they fix. Each other variable is pinned to 0.
pub struct Basis {
    pub rows: Vec<usize>,
    pub variables: Vec<usize>,
}

/// A pinned variable, and whether a target's coefficient there is above that of the basis's rows.
type Gap = (usize, bool);

/// The square system of a basis. Bounds on one variable are solved apart, so it is only as large as the other rows.
pub struct System<'a> {
    programme: &'a Programme,
    /// Places in the basis, with their rows.
    bounds: Vec<(usize, &'a Whole)>,
    others: Vec<(usize, &'a Whole)>,
    unknowns: Vec<usize>,
    core: Matrix,
    budget: &'a Budget,
}

impl<'a> System<'a> {
    pub fn new(programme: &'a Programme, basis: &Basis, budget: &'a Budget) -> Result<Self, Stop> {
        let mut is_open = vec![false; programme.width];
        basis.variables.iter().for_each(|variable| is_open[*variable] = true);
        let rows = basis.rows.iter().map(|row| &programme.rows[*row]).enumerate();
        let (bounds, others): (Vec<_>, Vec<_>) =
            rows.partition(|(_, row)| row.terms.len() == 1 && std::mem::take(&mut is_open[row.terms[0].0]));
        let unknowns: Vec<_> = (0..programme.width).filter(|variable| is_open[*variable]).collect();
        let mut core = Matrix::from_fn(others.len(), unknowns.len(), budget, |_, _| Rational::default())?;
        for (at, (_, row)) in others.iter().enumerate() {
            for (variable, value) in row.terms.iter().filter(|(variable, _)| is_open[*variable]) {
                core[at][unknowns.partition_point(|unknown| unknown < variable)] = rational(value);
            }
        }
        Ok(System { programme, bounds, others, unknowns, core, budget })
    }

    /// A largest part of the basis that is not singular, if rounding has hidden that the whole is.
    pub fn repaired(&self, basis: &Basis) -> Result<Option<Basis>, Stop> {
        if self.unknowns.is_empty() || matrix::rank(&self.core, &None, self.budget)?.0.0 == self.unknowns.len() {
            return Ok(None);
        }
        let pivots = |matrix: &Matrix| Ok::<_, Stop>(matrix::rref(matrix, &None, self.budget)?.0.1.into_iter());
        let places = pivots(&self.core.transposed(self.budget)?)?.map(|at| self.others[at].0);
        let unknowns = pivots(&self.core)?.map(|at| self.unknowns[at]);
        Ok(Some(Basis {
            rows: places.chain(self.bounds.iter().map(|(place, _)| *place)).map(|place| basis.rows[place]).collect(),
            variables: unknowns.chain(self.bounds.iter().map(|(_, row)| row.terms[0].0)).collect(),
        }))
    }

    fn solve(&self, core: &Matrix, sides: &[Rational]) -> Result<Vec<Rational>, Stop> {
        if sides.iter().all(Rational::is_zero) {
            return Ok(sides.to_vec());
        }
        match matrix::solve(core, sides, &None, self.budget)? {
            Solved::Solution(solution) => Ok(solution),
            Solved::Contradiction(_) => unreachable!("a basis is not singular"),
        }
    }

    /// Where the row in each place has the given side, and each pinned variable is 0, except one that is 1.
    pub fn point(&self, side: &dyn Fn(usize) -> IBig, moved: Option<usize>) -> Result<Vec<Rational>, Stop> {
        let budget = self.budget;
        let mut point: Vec<_> =
            (0..self.programme.width).map(|at| Rational::from(u8::from(moved == Some(at)))).collect();
        for (place, row) in &self.bounds {
            point[row.terms[0].0] = to_rational(&side(*place), &row.terms[0].1, budget)?;
        }
        let Fractions { numerators, denominator } = Fractions::of(point.iter(), budget)?;
        let rest = |(place, row): &(usize, &Whole)| {
            to_rational(
                &(product(&side(*place), &denominator, budget)? - row.at(&numerators, budget)?),
                &denominator,
                budget,
            )
        };
        let sides = self.others.iter().map(rest).collect::<Result<Vec<_>, _>>()?;
        self.unknowns.iter().zip(self.solve(&self.core, &sides)?).for_each(|(at, value)| point[*at] = value);
        Ok(point)
    }

    /// The multiples of the basis's rows that agree with `target` on the fixed variables, and where else they do not.
    pub fn express(&self, target: &Whole) -> Result<(Vec<Rational>, Option<Gap>), Stop> {
        let budget = self.budget;
        let mut rest = vec![IBig::ZERO; self.programme.width];
        target.terms.iter().for_each(|(at, value)| rest[*at] = value.clone());
        let sides: Vec<_> = self.unknowns.iter().map(|at| rational(&rest[*at])).collect();
        let solution = self.solve(&self.core.transposed(budget)?, &sides)?;
        let Fractions { numerators, denominator } = Fractions::of(solution.iter(), budget)?;
        for entry in &mut rest {
            *entry = product(entry, &denominator, budget)?;
        }
        self.unknowns.iter().for_each(|at| rest[*at] = IBig::ZERO);
        let mut multiples = vec![Rational::default(); self.bounds.len() + self.others.len()];
        for (((place, row), numerator), multiple) in self.others.iter().zip(&numerators).zip(solution) {
            multiples[*place] = multiple;
            for (at, value) in row.terms.iter().filter(|(at, _)| self.unknowns.binary_search(at).is_err()) {
                rest[*at] -= product(value, numerator, budget)?;
            }
        }
        for (place, row) in &self.bounds {
            let (at, value) = &row.terms[0];
            multiples[*place] = to_rational(&std::mem::take(&mut rest[*at]), &(value * &denominator), budget)?;
        }
        Ok((multiples, rest.iter().position(|entry| !entry.is_zero()).map(|at| (at, rest[at] > IBig::ZERO))))
    }
}
