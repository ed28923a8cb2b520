//! Rank, kernel, echelon form, solutions and inverses.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Matrix, Modulus, Rational, Stop};

use super::determinant::{Divisor, determinant};
use super::fractions::{Cleared, residue};
use super::prime_of;
use super::product::product;
use super::system::{Over, System, until_lucky};
use crate::integer::big::{self, from_big};

/// An answer, and over Q a prime modulo which the cleared rows have their full rank.
pub type Ranked<T> = (T, Option<u32>);

/// Kernel vectors, as rows.
type Basis = Matrix<Integer>;

/// Runs `attempt` on the matrix cleared of denominators, with one prime after another until it gives an answer.
fn with_system<T>(
    matrix: &Matrix,
    modulus: &Option<Modulus>,
    budget: &Budget,
    attempt: impl Fn(&System, &[IBig]) -> Result<Option<T>, Stop>,
) -> Result<Ranked<T>, Stop> {
    let prime = prime_of(modulus);
    let Cleared { numerators, denominators } = Cleared::new(matrix, prime.as_ref(), budget)?;
    until_lucky(&numerators, prime.as_ref(), |over| {
        let system = System::new(&numerators, over, budget)?;
        Ok(attempt(&system, &denominators)?.map(|answer| (answer, system.prime())))
    })
}

pub fn kernel(matrix: &Matrix, modulus: &Option<Modulus>, budget: &Budget) -> Result<Ranked<Basis>, Stop> {
    // The basis has at least this many entries, and each is held as a number and as text.
    budget.allocate(matrix.width().saturating_sub(matrix.height()) as u64 * matrix.width() as u64, 120)?;
    with_system(matrix, modulus, budget, |system, _| {
        Ok(system.first_of_kernel(usize::MAX)?.map(|basis| basis.map(from_big)))
    })
}

/// The rank, and over Q a basis of the smaller kernel: that of the transpose if the matrix is wider than high.
pub fn rank(
    matrix: &Matrix,
    modulus: &Option<Modulus>,
    budget: &Budget,
) -> Result<Ranked<(usize, Option<Basis>)>, Stop> {
    if matrix.width() > matrix.height() {
        return rank(&matrix.transposed(budget)?, modulus, budget);
    }
    with_system(matrix, modulus, budget, |system, _| {
        let rank = system.profile.rank();
        if modulus.is_some() || rank == matrix.width() {
            return Ok(Some((rank, None)));
        }
        Ok(system.first_of_kernel(usize::MAX)?.map(|basis| (rank, Some(basis.map(from_big)))))
    })
}

/// The reduced row echelon form, and its pivots' columns.
pub fn rref(matrix: &Matrix, modulus: &Option<Modulus>, budget: &Budget) -> Result<Ranked<(Matrix, Vec<usize>)>, Stop> {
    with_system(matrix, modulus, budget, |system, _| {
        let (pivots, free) = (&system.profile.pivots, system.profile.free_columns(matrix.width()));
        let Some(solution) = system.express(&free)? else { return Ok(None) };
        let unit = |row: usize, column: usize| Rational::from(u8::from(pivots.get(row) == Some(&column)));
        let mut form = Matrix::from_fn(matrix.height(), matrix.width(), budget, unit)?;
        for (entries, column) in solution.to_fractions(budget)?.into_rows().into_iter().zip(free) {
            entries.into_iter().enumerate().for_each(|(row, entry)| form[row][column] = entry);
        }
        Ok(Some((form, pivots.clone())))
    })
}

pub enum Solved {
    /// With 0 for each free unknown.
    Solution(Vec<Rational>),
    /// A combination of the equations that reads 0 = 1.
    Contradiction(Vec<Rational>),
}

/// `rhs` has an entry for each row.
pub fn solve(matrix: &Matrix, rhs: &[Rational], modulus: &Option<Modulus>, budget: &Budget) -> Result<Solved, Stop> {
    let (prime, unknowns) = (prime_of(modulus), matrix.width());
    let Cleared { numerators, denominators } = Cleared::new(matrix, prime.as_ref(), budget)?;
    // The right-hand side has a denominator of its own, which so stays out of the matrix.
    let mut side = Cleared::new(&Matrix::new(1, rhs.len(), rhs.to_vec()), prime.as_ref(), budget)?;
    for (entry, scale) in side.numerators[0].iter_mut().zip(&denominators) {
        *entry = big::product(entry, scale, budget)?;
    }
    let attempt = |matrix: &Matrix<IBig>, side: &Matrix<IBig>, over: Over| {
        let system = System::new(matrix, over, budget)?;
        let Some(Cleared { numerators, denominators }) = system.solve(side)? else { return Ok(None) };
        let mut all = Matrix::from_fn(1, matrix.width(), budget, |_, _| IBig::ZERO)?;
        numerators.into_entries().into_iter().zip(system.profile.pivots).for_each(|(entry, at)| all[0][at] = entry);
        Ok::<_, Stop>(Some(Cleared { numerators: all, denominators }))
    };
    until_lucky(&numerators, prime.as_ref(), |over| {
        if let Some(mut solution) = attempt(&numerators, &side.numerators, over)? {
            solution.denominators[0] *= &side.denominators[0];
            return Ok(Some(Solved::Solution(solution.to_fractions(budget)?.into_entries())));
        }
        let columns = numerators.beside(&side.numerators.transposed(budget)?, budget)?.transposed(budget)?;
        let last = Matrix::from_fn(1, unknowns + 1, budget, |_, at| IBig::from(at == unknowns))?;
        let Some(Cleared { numerators: mut weights, .. }) = attempt(&columns, &last, over)? else { return Ok(None) };
        weights[0].iter_mut().zip(&denominators).for_each(|(weight, scale)| *weight *= scale);
        Ok(Some(Solved::Contradiction(weights.map(|weight| from_big(weight).into()).into_entries())))
    })
}

/// The inverse of a square matrix, or else one or two independent vectors of its kernel: two if there are.
pub fn inverse(matrix: &Matrix, modulus: &Option<Modulus>, budget: &Budget) -> Result<Result<Matrix, Basis>, Stop> {
    let order = matrix.height();
    let found = with_system(matrix, modulus, budget, |system, scales| {
        if system.profile.rank() < order {
            return Ok(system.first_of_kernel(2)?.map(|vectors| Err(vectors.map(from_big))));
        }
        let scale = |row: usize, column| if row == column { scales[row].clone() } else { IBig::ZERO };
        let Some(columns) = system.solve(&Matrix::from_fn(order, order, budget, scale)?)? else { return Ok(None) };
        let mut columns = columns.to_fractions(budget)?;
        Ok(Some(Ok(Matrix::from_fn(order, order, budget, |row, column| std::mem::take(&mut columns[column][row]))?)))
    })?;
    Ok(found.0)
}

pub enum Adjugate {
    /// With the determinant.
    Invertible(Matrix, Rational, Option<Divisor>),
    /// With the divisor for the minor behind its first nonzero entry.
    RankOne(Matrix, Option<Divisor>),
    /// With two independent kernel vectors.
    Zero(Basis),
}

/// Of a square matrix.
pub fn adjugate(matrix: &Matrix, modulus: &Option<Modulus>, certify: bool, budget: &Budget) -> Result<Adjugate, Stop> {
    let (order, prime) = (matrix.height(), prime_of(modulus));
    let scaled = |matrix: &Matrix, factor: &Rational| {
        let (mut cleared, above) = (Cleared::new(matrix, prime.as_ref(), budget)?, big::to_big(factor.numerator()));
        for row in 0..matrix.height() {
            let common = crate::integer::euclid::gcd(&above, &cleared.denominators[row], budget)?;
            let multiplier = &above / &common;
            cleared.denominators[row] = &cleared.denominators[row] / common * big::to_big(factor.denominator());
            for entry in &mut cleared.numerators[row] {
                *entry = big::product(entry, &multiplier, budget)?;
            }
        }
        let fractions = cleared.to_fractions(budget)?;
        match &prime {
            Some(prime) => fractions.try_map(|entry| Ok(from_big(&residue(entry, prime, budget)?).into())),
            None => Ok::<_, Stop>(fractions),
        }
    };
    let right = match inverse(matrix, modulus, budget)? {
        Ok(inverse) => {
            let (value, divisor) = determinant(matrix, modulus, certify, budget)?;
            return Ok(Adjugate::Invertible(scaled(&inverse, &value)?, value, divisor));
        }
        Err(vectors) if vectors.height() > 1 => return Ok(Adjugate::Zero(vectors)),
        Err(vector) => vector,
    };
    // The adjugate is a multiple of the right kernel vector times the left one, and one cofactor says which.
    let [right, left] = [right, kernel(&matrix.transposed(budget)?, modulus, budget)?.0]
        .map(|vector| vector.map(|entry| Rational::from(entry.clone())));
    let [column, row] = [&right, &left].map(|vector| vector[0].iter().take_while(|entry| entry.is_zero()).count());
    let without = |gone: usize| (0..order).filter(|at| *at != gone).collect::<Vec<_>>();
    let minor = matrix.part(&without(row), &without(column), budget)?;
    let (minor, divisor) = determinant(&minor, modulus, certify, budget)?;
    let outer = product(&right.transposed(budget)?, &left, modulus, budget)?;
    let factor = minor.times(&outer[column][row].reciprocal().expect("both entries are nonzero"), budget)?;
    Ok(Adjugate::RankOne(scaled(&outer, &if (row + column) % 2 == 0 { factor } else { -factor })?, divisor))
}
