//! Linear systems with integer entries, over Q or a prime field.

use dashu_int::IBig;
use jacobian_values::{Budget, Matrix, Stop};

use super::elimination::{Elimination, Goal};
use super::float::Small;
use super::fraction_free;
use super::fractions::Cleared;
use super::lifting::Lifter;
use super::product::multiply;
use super::scalars::{Large, Scalars, in_field};
use crate::integer::big::product;
use crate::integer::lists::make_primitive;

pub const OUT_OF_PRIMES: Stop = Stop::Limit("the answer is too long for a matrix of this order");

/// The first independent rows and columns modulo a prime, in order.
pub struct Profile {
    pub rows: Vec<usize>,
    pub pivots: Vec<usize>,
}

impl Profile {
    fn of<F: Scalars>(matrix: &Matrix<IBig>, field: &F, budget: &Budget) -> Result<Self, Stop> {
        let Elimination { mut rows, mut columns, rank, .. } =
            Elimination::of(field.grid(matrix, budget)?, Goal::Pivots, field, budget)?;
        rows.truncate(rank);
        columns.truncate(rank);
        columns.sort_unstable();
        Ok(Profile { rows, pivots: columns })
    }

    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    pub fn other_rows(&self, height: usize) -> impl Iterator<Item = usize> {
        (0..height).filter(|row| self.rows.binary_search(row).is_err())
    }

    pub fn free_columns(&self, width: usize) -> Vec<usize> {
        (0..width).filter(|column| self.pivots.binary_search(column).is_err()).collect()
    }
}

#[derive(Clone, Copy)]
pub enum Over<'a> {
    /// Q, seen through a prime. An unlucky one hides a pivot, and then some solving fails.
    Rationals(Small),
    Residues(&'a IBig),
}

/// Tries primes until `attempt` gives an answer. With a modulus, the first attempt does.
pub fn until_lucky<'a, T>(
    matrix: &Matrix<IBig>,
    modulus: Option<&'a IBig>,
    mut attempt: impl FnMut(Over<'a>) -> Result<Option<T>, Stop>,
) -> Result<T, Stop> {
    if let Some(prime) = modulus {
        return Ok(attempt(Over::Residues(prime))?.expect("a field's own prime is never unlucky"));
    }
    let mut primes = Small::primes(matrix.height().min(matrix.width()) + 1);
    primes.find_map(|prime| attempt(Over::Rationals(prime)).transpose()).unwrap_or(Err(OUT_OF_PRIMES))
}

pub struct System<'a> {
    pub matrix: &'a Matrix<IBig>,
    pub profile: Profile,
    over: Over<'a>,
    budget: &'a Budget,
}

impl<'a> System<'a> {
    pub fn new(matrix: &'a Matrix<IBig>, over: Over<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let profile = match over {
            Over::Rationals(prime) => Profile::of(matrix, &prime, budget)?,
            Over::Residues(prime) => in_field!(prime, 128, |field| Profile::of(matrix, field, budget)?),
        };
        Ok(System { matrix, profile, over, budget })
    }

    /// The prime modulo which the rank is that of the profile, over Q.
    pub fn prime(&self) -> Option<u32> {
        match self.over {
            Over::Rationals(prime) => Some(prime.field.0 as u32),
            Over::Residues(_) => None,
        }
    }

    /// Each row of `sides` as a combination of the pivots' columns, if every one is such a combination.
    pub fn solve(&self, sides: &Matrix<IBig>) -> Result<Option<Cleared>, Stop> {
        let (matrix, Profile { rows, pivots }, budget) = (self.matrix, &self.profile, self.budget);
        if sides.height() == 0 {
            return Ok(Some(Cleared::whole(Matrix::new(0, pivots.len(), Vec::new()))));
        }
        let augmented = |rows: &[usize]| {
            Matrix::from_fn(rows.len(), pivots.len() + sides.height(), budget, |row, at| match pivots.get(at) {
                Some(pivot) => matrix[rows[row]][*pivot].clone(),
                None => sides[at - pivots.len()][rows[row]].clone(),
            })
        };
        match self.over {
            Over::Residues(prime) => {
                let augmented = augmented(&Vec::from_iter(0..matrix.height()))?;
                in_field!(prime, 128, |field| solve_in_field(&augmented, pivots.len(), field, budget))
            }
            Over::Rationals(_) if fraction_free::suits(pivots.len(), matrix) => {
                let solution = fraction_free::solve(augmented(rows)?, budget)?;
                let others: Vec<_> = self.profile.other_rows(matrix.height()).collect();
                let images = multiply(&solution.numerators, &matrix.part(&others, pivots, budget)?, budget)?;
                for ((image, side), denominator) in images.rows().zip(sides.rows()).zip(&solution.denominators) {
                    for (entry, row) in image.iter().zip(&others) {
                        if *entry != product(&side[*row], denominator, budget)? {
                            return Ok(None);
                        }
                    }
                }
                Ok(Some(solution))
            }
            Over::Rationals(prime) => Lifter::new(matrix, &self.profile, prime, sides.height() > 1, budget)?
                .solve(sides, &mut fastrand::Rng::with_seed(1)),
        }
    }

    /// These columns in terms of the pivots' columns before them, unless the prime is unlucky.
    pub fn express(&self, columns: &[usize]) -> Result<Option<Cleared>, Stop> {
        let entry = |at: usize, row: usize| self.matrix[row][columns[at]].clone();
        let solution = self.solve(&Matrix::from_fn(columns.len(), self.matrix.height(), self.budget, entry)?)?;
        let uses_earlier = |(row, column): (&[IBig], &usize)| {
            row[self.profile.pivots.partition_point(|pivot| pivot < column)..].iter().all(IBig::is_zero)
        };
        Ok(solution.filter(|solution| solution.numerators.rows().zip(columns).all(uses_earlier)))
    }

    /// The kernel vector of each of these free columns: primitive over Q, and ending in 1 modulo a prime.
    pub fn kernel(&self, columns: &[usize]) -> Result<Option<Matrix<IBig>>, Stop> {
        let Some(Cleared { numerators, denominators }) = self.express(columns)? else { return Ok(None) };
        let mut basis = Matrix::from_fn(columns.len(), self.matrix.width(), self.budget, |_, _| IBig::ZERO)?;
        for (at, (row, denominator)) in numerators.into_rows().into_iter().zip(denominators).enumerate() {
            basis[at][columns[at]] = denominator;
            for (entry, pivot) in row.into_iter().zip(&self.profile.pivots) {
                basis[at][*pivot] = match self.over {
                    Over::Rationals(_) => -entry,
                    Over::Residues(prime) => Large(prime).negative(&entry),
                };
            }
            make_primitive(&mut basis[at], self.budget)?;
        }
        Ok(Some(basis))
    }

    /// The first `count` kernel vectors, or as many as there are.
    pub fn first_of_kernel(&self, count: usize) -> Result<Option<Matrix<IBig>>, Stop> {
        let free = self.profile.free_columns(self.matrix.width());
        self.kernel(&free[..count.min(free.len())])
    }
}

/// The first `rank` columns are independent.
fn solve_in_field<F: Scalars>(
    augmented: &Matrix<IBig>,
    rank: usize,
    field: &F,
    budget: &Budget,
) -> Result<Option<Cleared>, Stop> {
    let reduced = Elimination::of(field.grid(augmented, budget)?, Goal::Reduced, field, budget)?;
    if reduced.rank > rank {
        return Ok(None);
    }
    let mut rows = vec![0; rank];
    reduced.columns[..rank].iter().enumerate().for_each(|(row, column)| rows[*column] = row);
    let entry = |side: usize, unknown: usize| field.integer(&reduced.grid[rows[unknown]][rank + side]);
    Ok(Some(Cleared::whole(Matrix::from_fn(augmented.width() - rank, rank, budget, entry)?)))
}
