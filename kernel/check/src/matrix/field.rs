//! Textbook elimination modulo a prime, in words or in big integers.

use jacobian_values::{Budget, Integer, Matrix, Stop};
use num_integer::Integer as _;
use num_traits::Zero;

use super::lemmas::{self, undefined};
use crate::Checked;
use crate::word::Prime;

pub trait Field {
    type Residue: Clone + Zero + From<u8> + Into<Integer>;

    fn residue(&self, number: &Integer) -> Self::Residue;

    fn negative(&self, residue: &Self::Residue) -> Self::Residue;

    fn times(&self, left: &Self::Residue, right: &Self::Residue) -> Self::Residue;

    fn inverse(&self, residue: &Self::Residue, budget: &Budget) -> Checked<Self::Residue>;

    /// `target += factor * source`, as far as both go.
    fn add_multiple(&self, target: &mut [Self::Residue], factor: &Self::Residue, source: &[Self::Residue]);

    /// The work of one product.
    fn cost(&self) -> usize;
}

impl Field for Prime {
    type Residue = u64;

    fn residue(&self, number: &Integer) -> u64 {
        Prime::residue(*self, number)
    }

    fn negative(&self, residue: &u64) -> u64 {
        self.minus(0, *residue)
    }

    fn times(&self, left: &u64, right: &u64) -> u64 {
        Prime::times(*self, *left, *right)
    }

    fn inverse(&self, residue: &u64, budget: &Budget) -> Checked<u64> {
        budget.work(1000)?;
        Prime::inverse(*self, *residue).ok_or_else(undefined)
    }

    fn add_multiple(&self, target: &mut [u64], factor: &u64, source: &[u64]) {
        Prime::add_multiple(*self, target, *factor, source);
    }

    fn cost(&self) -> usize {
        2
    }
}

/// A prime of any size.
impl Field for Integer {
    type Residue = Integer;

    fn residue(&self, number: &Integer) -> Integer {
        number.mod_floor(self)
    }

    fn negative(&self, residue: &Integer) -> Integer {
        self.residue(&-residue)
    }

    fn times(&self, left: &Integer, right: &Integer) -> Integer {
        left * right % self
    }

    fn inverse(&self, residue: &Integer, budget: &Budget) -> Checked<Integer> {
        lemmas::inverse(residue, self, budget)?.ok_or_else(undefined)
    }

    fn add_multiple(&self, target: &mut [Integer], factor: &Integer, source: &[Integer]) {
        target.iter_mut().zip(source).for_each(|(target, source)| *target = (factor * source + &*target) % self);
    }

    fn cost(&self) -> usize {
        150 + (self.bits() as usize / 32).saturating_pow(2)
    }
}

/// Evaluates `$work` with `$field` bound to the residues modulo a number that is known to be prime.
macro_rules! in_field {
    ($prime:expr, |$field:ident| $work:expr) => {
        match num_traits::ToPrimitive::to_u64($prime).and_then($crate::word::Prime::new) {
            Some(ref $field) => $work,
            None => {
                let $field: &jacobian_values::Integer = $prime;
                $work
            }
        }
    };
}
pub(crate) use in_field;

pub type Rows<F> = Vec<Vec<<F as Field>::Residue>>;

pub fn residues<F: Field>(matrix: &Matrix<Integer>, field: &F, budget: &Budget) -> Result<Rows<F>, Stop> {
    let residue = |entry: &Integer| budget.work(10 + entry.bits() as usize / 8).map(|()| field.residue(entry));
    Ok(matrix.try_map(residue)?.into_rows())
}

/// The residues of each row over its denominator.
pub fn fractions<F: Field>(
    matrix: &Matrix<Integer>,
    denominators: &[Integer],
    field: &F,
    budget: &Budget,
) -> Checked<Rows<F>> {
    let divided = |(row, denominator): (Vec<F::Residue>, &Integer)| {
        let mut quotient = vec![F::Residue::zero(); row.len()];
        add_multiple(field, &mut quotient, &field.inverse(&field.residue(denominator), budget)?, &row, budget)?;
        Ok(quotient)
    };
    residues(matrix, field, budget)?.into_iter().zip(denominators).map(divided).collect()
}

pub fn add_multiple<F: Field>(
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
pub struct Span<'a, F: Field> {
    /// The leading place, minus the inverse of the entry there, and the row.
    rows: Vec<(usize, F::Residue, Vec<F::Residue>)>,
    field: &'a F,
}

impl<'a, F: Field> Span<'a, F> {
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
        self.rows.push((lead, self.field.negative(&self.field.inverse(&row[lead], budget)?), row));
        Ok(true)
    }
}

/// Of a square matrix. Adding earlier rows keeps it, and sorting the rows by their leading places makes a triangle.
pub fn determinant<F: Field>(matrix: &Matrix<Integer>, field: &F, budget: &Budget) -> Checked<F::Residue> {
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
