//! One integer matrix modulo many small primes.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use jacobian_values::{Budget, Matrix, Stop};

use super::bounds;
use super::float::{Combination, Small};
use super::grid::{Grid, padded};
use super::scalars::Scalars;
use super::system::OUT_OF_PRIMES;
use crate::integer::big::bits;
use crate::modular::{Remainders, vector};
use crate::parallel;

/// Pieces of 16 bits times residues of 23 can be added this many at a time.
const PIECES_AT_ONCE: usize = 4096;

pub struct Residues {
    /// The entries that a double holds exactly.
    short: Grid<f64>,
    /// Where the others belong among the grid's items.
    places: Vec<usize>,
    /// Column k is long entry k in base 2^16.
    pieces: Grid<f32>,
}

impl Residues {
    pub fn new(matrix: &Matrix<IBig>, budget: &Budget) -> Result<Self, Stop> {
        let mut long = Vec::new();
        let short = Grid::from_fn(matrix.height(), matrix.width(), budget, |row, column| {
            let entry = bounds::short(&matrix[row][column]);
            entry.unwrap_or_else(|| {
                long.push((row, column));
                0.0
            })
        })?;
        let count = long.iter().map(|&(row, column)| bits(&matrix[row][column]).div_ceil(16)).max().unwrap_or(0);
        let mut pieces = Grid::zero(count as usize, long.len(), budget)?;
        for (at, &(row, column)) in long.iter().enumerate() {
            budget.work(10 * count as usize)?;
            let entry = &matrix[row][column];
            let sign = if *entry < IBig::ZERO { -1.0 } else { 1.0 };
            for (place, pair) in entry.unsigned_abs().to_le_bytes().chunks(2).enumerate() {
                pieces[place][at] = sign * f32::from(u16::from_le_bytes([pair[0], *pair.get(1).unwrap_or(&0)]));
            }
        }
        let places = long.into_iter().map(|(row, column)| row * short.stride + column).collect();
        Ok(Residues { short, places, pieces })
    }

    pub fn modulo(&self, prime: Small, budget: &Budget) -> Result<Grid<f64>, Stop> {
        let mut grid = Grid::zero(self.short.height, self.short.width, budget)?;
        let (target, source) = (grid.items_mut(), self.short.items());
        vector::loops(
            #[inline(always)]
            || target.iter_mut().zip(source).for_each(|(place, entry)| *place = prime.residue(*entry)),
        );
        let mut powers = vec![1.0; self.pieces.height];
        // Doubling the known powers keeps the products independent of each other.
        let (mut known, mut leap) = (1, prime.residue(65536.0));
        while known < powers.len() {
            let more = known.min(powers.len() - known);
            powers.copy_within(..more, known);
            prime.scale(&mut powers[known..][..more], &leap, budget)?;
            (known, leap) = (2 * known, prime.residue(leap * leap));
        }
        let mut sums = vec![0.0; padded(self.places.len())];
        for (group, factors) in powers.chunks(PIECES_AT_ONCE).enumerate() {
            budget.work(factors.len() * sums.len() / 8)?;
            vector::run(Combination { target: &mut sums, factors, rows: &self.pieces, first: group * PIECES_AT_ONCE });
            prime.scale(&mut sums, &1.0, budget)?;
        }
        self.places.iter().zip(sums).for_each(|(place, sum)| target[*place] = sum);
        Ok(grid)
    }
}

/// The next primes whose product has at least this many bits, and at least one.
pub fn take_primes(primes: &mut impl Iterator<Item = Small>, bits: f64, budget: &Budget) -> Result<Vec<Small>, Stop> {
    budget.number(bits as u64)?;
    let (mut taken, mut reached) = (Vec::new(), 0.0);
    while taken.is_empty() || reached < bits {
        budget.work(3000)?;
        let prime = primes.next().ok_or(OUT_OF_PRIMES)?;
        reached += prime.bits();
        taken.push(prime);
    }
    Ok(taken)
}

/// The image modulo each prime, on several threads if the matrix is of an order to repay that.
pub fn for_each_prime<T: Send>(
    primes: &[Small],
    order: usize,
    image: impl Fn(Small) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    let groups = primes.chunks(1 + 20_000 / (order * order + 100)).collect();
    let images = parallel::map(groups, |group| group.iter().map(|prime| image(*prime)).collect::<Result<Vec<_>, _>>())?;
    Ok(images.into_iter().flatten().collect())
}

/// The least integers that have the listed residues modulo each prime.
pub fn combine(images: &[(Small, Vec<f64>)], budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let remainders = Remainders::new(&images.iter().map(|(prime, _)| prime.field).collect::<Vec<_>>(), budget)?;
    let number = |at: usize| {
        remainders.combine(&images.iter().map(|(prime, image)| prime.word(image[at])).collect::<Vec<_>>(), budget)
    };
    (0..images[0].1.len()).map(number).collect()
}
