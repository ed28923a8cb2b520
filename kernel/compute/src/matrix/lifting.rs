//! Dixon's p-adic lifting, for any number of right-hand sides.
//!
//! One random combination of the unknowns is lifted until it shows a fraction, whose denominator d is nearly that of
//! the whole solution. Then AY = dB is lifted. Y is an integer matrix, so the residual reaches zero, which proves it.

use dashu_int::IBig;
use jacobian_values::{Budget, Matrix, Stop};

use super::bounds::{hadamard, longest};
use super::digits::{Horner, digit_count, digit_grid, write_digits};
use super::elimination::{Elimination, Goal};
use super::float::Small;
use super::fractions::Cleared;
use super::grid::{Grid, padded};
use super::operator::{Digits, Operator};
use super::scalars::Scalars;
use super::system::Profile;
use crate::integer::big::{bits, power};
use crate::integer::lists::dot;
use crate::modular::{smallest_fraction, vector};
use crate::parallel;

/// A combination loses a prime q of the denominator about once in q times, so the small ones are put back.
const SMALL_FACTORS: u64 = 64 * 81 * 25 * 49 * 11 * 13 * 17 * 19 * 23 * 29 * 31 * 37;
/// Right-hand sides lifted together.
const GROUP: usize = 32;
const WEIGHT_BITS: u32 = 12;

/// A matrix ready for lifting. Vectors are rows here, so both grids are transposes.
pub struct Lifter<'a> {
    prime: Small,
    /// The equations, the independent ones first.
    equations: Vec<usize>,
    rank: usize,
    /// Of minus the pivots' block, modulo the prime.
    inverse: Operator,
    /// The digits of the pivots' columns.
    columns: Digits,
    /// Bits that bound the minors of the pivots' block.
    minor_bits: f64,
    budget: &'a Budget,
}

/// The state of one lifting: residual = (A*(digits so far) - (multiplier so far)*B) / p^steps, in digits.
struct Lift {
    sides: Grid<f64>,
    residual: Grid<f64>,
    lowest: Grid<f64>,
    /// The digit of each unknown that the last step found.
    found: Grid<f64>,
    carries: Vec<f64>,
}

impl<'a> Lifter<'a> {
    /// The profile has a pivot, and was found modulo `prime`.
    pub fn new(
        matrix: &Matrix<IBig>,
        profile: &Profile,
        prime: Small,
        several: bool,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (rank, pivots) = (profile.rank(), &profile.pivots);
        let equations: Vec<_> = profile.rows.iter().copied().chain(profile.other_rows(matrix.height())).collect();
        let entry = |row: usize, column: usize| &matrix[equations[column]][pivots[row]];
        let digits = Digits::new([rank, equations.len()], prime, several, budget, entry)?;
        let block = digits.negated_block(budget)?;
        let Elimination { grid, columns, .. } = Elimination::of(block, Goal::Inverse, &prime, budget)?;
        let mut inverse = Grid::zero(rank, rank, budget)?;
        columns.iter().enumerate().for_each(|(at, row)| inverse[*row].copy_from_slice(&grid[at]));
        let (inverse, columns) = (Operator::new(inverse, several, budget)?, digits);
        let minor_bits = hadamard(matrix, &profile.rows, pivots, budget)?;
        Ok(Lifter { prime, equations, rank, inverse, columns, minor_bits, budget })
    }

    fn start(&self, sides: &[&[IBig]]) -> Result<Lift, Stop> {
        let (height, budget) = (sides.len(), self.budget);
        let count = digit_count(sides.iter().map(|side| longest(side)).max().unwrap_or(0), self.prime);
        let entry = |row: usize, column: usize| &sides[row][self.equations[column]];
        let sides = digit_grid([height, self.equations.len(), count], self.prime, budget, entry)?;
        let residual = Grid::zero(height, sides.width.max(self.columns.width), budget)?;
        let (lowest, found) = (Grid::zero(height, self.rank, budget)?, Grid::zero(height, self.rank, budget)?);
        Ok(Lift { sides, residual, lowest, found, carries: vec![0.0; padded(self.equations.len())] })
    }

    /// Takes in a digit of the multiplier and finds one of each unknown. False if the equations contradict each other.
    fn step(&self, lift: &mut Lift, digit: f64) -> Result<bool, Stop> {
        let (prime, Lift { sides, residual, lowest, found, carries }) = (self.prime, lift);
        self.budget.work(100 + residual.items().len())?;
        vector::loops(
            #[inline(always)]
            || {
                for row in 0..residual.height {
                    if digit != 0.0 {
                        residual[row].iter_mut().zip(&sides[row]).for_each(|(sum, side)| *sum -= digit * side);
                    }
                    lowest[row].iter_mut().zip(&residual[row]).for_each(|(low, sum)| *low = prime.residue(*sum));
                }
                found.items_mut().fill(0.0);
            },
        );
        self.inverse.apply(found, lowest, self.budget)?;
        prime.scale(found.items_mut(), &1.0, self.budget)?;
        self.columns.apply(residual, found, self.budget)?;
        Ok(vector::loops(
            #[inline(always)]
            || {
                let mut exact = true;
                for row in 0..residual.height {
                    exact &= divide_by_base(prime, &mut residual[row], carries);
                }
                exact
            },
        ))
    }

    /// The numerator and denominator of a random combination of the unknowns, or `None` if there is no solution.
    /// Unless `certainly`, it stops as soon as a fraction looks right.
    pub fn probe(&self, side: &[IBig], certainly: bool, random: &mut fastrand::Rng) -> Result<Option<[IBig; 2]>, Stop> {
        let weights: Vec<_> = (0..self.rank).map(|_| f64::from(weight(random))).collect();
        // By Cramer's rule the numerator is a sum of rank^2 products of a weight, an entry of `side` and a minor.
        let numerator_bits =
            self.minor_bits + (longest(side) + u64::from(WEIGHT_BITS + 2 * self.rank.ilog2() + 2)) as f64;
        self.budget.number(2 * numerator_bits as u64)?;
        let enough = digit_count(2 * numerator_bits as u64 + 4, self.prime);
        let (mut lift, mut sums, mut horner) = (self.start(&[side])?, Vec::new(), Horner::new(self.prime));
        let mut goal = if certainly { enough } else { enough.min(8) };
        loop {
            while sums.len() < goal {
                if !self.step(&mut lift, if sums.is_empty() { 1.0 } else { 0.0 })? {
                    return Ok(None);
                }
                sums.push(lift.found[0].iter().zip(&weights).map(|(digit, weight)| (digit * weight) as i64).sum());
            }
            let modulus = power(&self.prime.field.0.into(), goal as u32, self.budget)?;
            let residue = horner.number(goal, |at| sums[at], self.budget)?;
            let [above, below] = smallest_fraction(&residue, &modulus, self.budget)?;
            if goal == enough || (!below.is_zero() && bits(&above) + bits(&below) + 48 < bits(&modulus)) {
                return Ok(Some([above, below]));
            }
            goal = if 3 * goal > enough { enough } else { 2 * goal };
        }
    }

    /// The unknowns for each side, or `None` if some side has no solution.
    pub fn solve(&self, sides: &Matrix<IBig>, random: &mut fastrand::Rng) -> Result<Option<Cleared>, Stop> {
        let weights: Vec<_> = sides.rows().map(|_| IBig::from(weight(random) | 1)).collect();
        let mix = |equation: usize| dot(sides.rows().map(|side| &side[equation]), &weights, self.budget);
        let mixed: Vec<_> = (0..sides.width()).map(mix).collect::<Result<_, _>>()?;
        let Some([above, below]) = self.probe(&mixed, false, random)? else { return Ok(None) };
        let steps = digit_count(bits(&above).max(bits(&below)) + 128, self.prime);
        let multiplier = below.max(IBig::ONE) * SMALL_FACTORS;
        self.budget.allocate(sides.height() as u64 * self.rank as u64, 3 * steps as u64)?;
        let sides: Vec<_> = sides.rows().collect();
        let groups = sides.chunks(GROUP).map(|group| (group, random.fork())).collect();
        let solved = parallel::map(groups, |(group, mut random)| self.lift(group, &multiplier, steps, &mut random))?;
        let Some(solved) = solved.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
        let (rows, denominators): (Vec<_>, _) = solved.into_iter().flatten().unzip();
        Ok(Some(Cleared { numerators: Matrix::from_rows(self.rank, rows), denominators }))
    }

    /// For each side, the numerators and the denominator of its solution.
    fn lift(
        &self,
        sides: &[&[IBig]],
        multiplier: &IBig,
        steps: usize,
        random: &mut fastrand::Rng,
    ) -> Result<Option<Vec<Fractions>>, Stop> {
        let (budget, mut lift, mut horner) = (self.budget, self.start(sides)?, Horner::new(self.prime));
        let mut digits = vec![0.0; digit_count(bits(multiplier), self.prime)];
        write_digits(multiplier, self.prime, &mut digits, 1, budget)?;
        let (run, size) = (lift.carries.len(), lift.found.items().len());
        let window = lift.residual.width / run;
        budget.allocate((steps + window) as u64, 4 * size as u64)?;
        let (mut found, mut taken, mut done) = (Vec::<i32>::with_capacity((steps + window) * size), 0, false);
        while !done && taken < steps + window {
            if !self.step(&mut lift, digits.get(taken).copied().unwrap_or(0.0))? {
                return Ok(None);
            }
            found.extend(lift.found.items().iter().map(|digit| vector::to_i64(*digit) as i32));
            taken += 1;
            done = taken >= digits.len() && lift.residual.items().iter().all(|digit| *digit == 0.0);
        }
        let mut solved = Vec::<Fractions>::new();
        for first in (0..sides.len()).map(|side| side * lift.found.stride) {
            let unknown = |at: usize| horner.number(taken, |step| found[step * size + first + at].into(), budget);
            solved.push(((0..self.rank).map(unknown).collect::<Result<Vec<_>, _>>()?, multiplier.clone()));
        }
        if done {
            return Ok(Some(solved));
        }
        // The multiplier lacks a factor. What is left is a system with small sides, and that factor as denominator.
        let mut left = Matrix::from_fn(sides.len(), self.equations.len(), budget, |_, _| IBig::ZERO)?;
        for side in 0..sides.len() {
            for (at, equation) in self.equations.iter().enumerate() {
                left[side][*equation] =
                    horner.number(window, |step| lift.residual[side][step * run + at] as i64, budget)?;
            }
        }
        let Some(rest) = self.solve(&left, random)? else { return Ok(None) };
        let shift = power(&self.prime.field.0.into(), taken as u32, budget)?;
        for ((numerators, denominator), (excess, missing)) in solved.iter_mut().zip(rest.rows()) {
            for (numerator, excess) in numerators.iter_mut().zip(excess) {
                budget.number(bits(&shift) + bits(missing))?;
                *numerator = &*numerator * missing - excess * &shift;
            }
            *denominator *= missing;
        }
        Ok(Some(solved))
    }
}

type Fractions = (Vec<IBig>, IBig);

pub fn weight(random: &mut fastrand::Rng) -> i32 {
    random.i32(-(1 << WEIGHT_BITS)..1 << WEIGHT_BITS)
}

/// Shifts runs of digits down by one run, carrying so that they stay small. False if that drops anything.
#[inline(always)]
fn divide_by_base(base: Small, digits: &mut [f64], carries: &mut [f64]) -> bool {
    let (run, mut exact) = (carries.len(), true);
    for (carry, digit) in carries.iter_mut().zip(&*digits) {
        let (quotient, rest) = base.divide(*digit);
        *carry = quotient;
        exact &= rest == 0.0;
    }
    let mut runs = digits.chunks_exact_mut(run);
    let mut lower = runs.next().expect("there is a digit");
    for upper in runs {
        for ((lower, upper), carry) in lower.iter_mut().zip(&*upper).zip(&mut *carries) {
            let (quotient, rest) = base.divide(*upper);
            *lower = *carry + rest;
            *carry = quotient;
        }
        lower = upper;
    }
    lower.copy_from_slice(carries);
    exact
}
