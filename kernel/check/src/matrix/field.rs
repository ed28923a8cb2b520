//! Textbook elimination modulo a prime, in words or in big integers.

use jacobian_values::{Budget, Integer, Matrix, Stop};
use num_traits::Zero;

use crate::modulo::Residues;
use crate::{Checked, Refusal};

pub type Rows<F> = Vec<Vec<<F as Residues>::Residue>>;

pub fn residues<F: Residues>(matrix: &Matrix<Integer>, field: &F, budget: &Budget) -> Result<Rows<F>, Stop> {
    let residue = |entry: &Integer| budget.work(10 + entry.bits() as usize / 8).map(|()| field.residue(entry));
    Ok(matrix.try_map(residue)?.into_rows())
}

pub fn inverse<F: Residues>(field: &F, residue: &F::Residue, budget: &Budget) -> Checked<F::Residue> {
    field.inverse(residue, budget)?.ok_or_else(|| Refusal::wrong("a denominator is a multiple of the modulus"))
}

/// The residues of each row over its denominator.
pub fn fractions<F: Residues>(
    matrix: &Matrix<Integer>,
    denominators: &[Integer],
    field: &F,
    budget: &Budget,
) -> Checked<Rows<F>> {
    let divided = |(row, denominator): (Vec<F::Residue>, &Integer)| {
        let mut quotient = vec![F::Residue::zero(); row.len()];
        add_multiple(field, &mut quotient, &inverse(field, &field.residue(denominator), budget)?, &row, budget)?;
        Ok(quotient)
    };
    residues(matrix, field, budget)?.into_iter().zip(denominators).map(divided).collect()
}

pub fn add_multiple<F: Residues>(
    field: &F,
    target: &mut [F::Residue],
    factor: &F::Residue,
    source: &[F::Residue],
    budget: &Budget,
) -> Result<(), Stop> {
    if factor.is_zero() {
        return budget.work(5);
    }
    field.add_multiple(target, factor, source);
    budget.work((10 + source.len()).saturating_mul(field.cost()))
}

/// Independent rows, each of which is zero at the leading places of those before it.
pub struct Span<'a, F: Residues> {
    /// The leading place, minus the inverse of the entry there, and the row.
    rows: Vec<(usize, F::Residue, Vec<F::Residue>)>,
    field: &'a F,
}

impl<'a, F: Residues> Span<'a, F> {
    pub fn new(field: &'a F) -> Self {
        Span { rows: Vec::new(), field }
    }

    pub fn of(matrix: &Matrix<Integer>, field: &'a F, budget: &Budget) -> Checked<Self> {
        let mut span = Span::new(field);
        for row in residues(matrix, field, budget)? {
            if span.rank() < matrix.width() {
                span.insert(row, budget)?;
            }
        }
        Ok(span)
    }

    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// Whether the row was outside the span.
    pub fn insert(&mut self, mut row: Vec<F::Residue>, budget: &Budget) -> Checked<bool> {
        for (lead, scale, earlier) in &self.rows {
            if !row[*lead].is_zero() {
                let factor = self.field.times(&row[*lead], scale);
                add_multiple(self.field, &mut row[*lead..], &factor, &earlier[*lead..], budget)?;
            }
        }
        let Some(lead) = row.iter().position(|entry| !entry.is_zero()) else { return Ok(false) };
        self.rows.push((lead, self.field.negative(&inverse(self.field, &row[lead], budget)?), row));
        Ok(true)
    }
}

/// Of a square matrix. Adding earlier rows keeps it, and sorting the rows by their leading places makes a triangle.
pub fn determinant<F: Residues>(matrix: &Matrix<Integer>, field: &F, budget: &Budget) -> Checked<F::Residue> {
    let rows = Span::of(matrix, field, budget)?.rows;
    let mut product = F::Residue::from(u8::from(rows.len() == matrix.height()));
    for (at, (lead, _, row)) in rows.iter().enumerate() {
        product = field.times(&product, &row[*lead]);
        if rows[..at].iter().filter(|(earlier, ..)| earlier > lead).count() % 2 == 1 {
            product = field.negative(&product);
        }
    }
    Ok(product)
}
