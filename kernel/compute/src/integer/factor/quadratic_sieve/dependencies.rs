//! Sets of relations whose product is a square, by elimination over the field of two elements.

use jacobian_values::{Arrange, Budget, Stop};

use crate::modular::vector::{self, Simd, WithSimd};

/// Each relation lists its primes by place. Bit k of a relation's mask says whether it is in the k-th set. There are
/// no sets unless the relations outnumber their primes by about `surplus`.
pub fn find(mut relations: Vec<Vec<u32>>, primes: usize, surplus: usize, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let mut weights = vec![0u32; primes];
    for places in &mut relations {
        budget.work(500)?;
        places.sort_unstable();
        *places = places.chunk_by(|a, b| a == b).filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect();
        places.iter().for_each(|&place| weights[place as usize] += 1);
    }
    // A relation with a prime that no other has is in no set.
    let (mut kept, mut before): (Vec<_>, _) = ((0..relations.len()).collect(), usize::MAX);
    while kept.len() < before {
        before = kept.len();
        budget.work(20 * before)?;
        kept.retain(|&at| {
            let is_alone = relations[at].iter().any(|&place| weights[place as usize] == 1);
            relations[at].iter().filter(|_| is_alone).for_each(|&place| weights[place as usize] -= 1);
            !is_alone
        });
    }
    let mut present: Vec<_> = (0..primes).filter(|&place| weights[place] > 0).collect();
    let mut masks = vec![0; relations.len()];
    if kept.len() < present.len() + surplus / 2 {
        return Ok(masks);
    }
    // Rare primes and short relations first, which delays the filling in.
    present.arrange_by_key(|&place| weights[place]);
    kept.arrange_by_key(|&at| relations[at].len());
    let (mut row_of, width) = (vec![0; primes], kept.len().div_ceil(512) * 8);
    present.iter().enumerate().for_each(|(row, &place)| row_of[place] = row);
    budget.allocate(present.len() as u64, 8 * width as u64)?;
    let mut rows = vec![0u64; present.len() * width];
    for (column, &at) in kept.iter().enumerate() {
        relations[at]
            .iter()
            .for_each(|&place| rows[row_of[place as usize] * width + column / 64] |= 1 << (column % 64));
    }
    let solution = vector::run(Kernel { rows, width, columns: kept.len(), budget })?;
    kept.into_iter().zip(solution).for_each(|(at, mask)| masks[at] = mask);
    Ok(masks)
}

/// Up to 64 vectors that a matrix of bits sends to zero.
struct Kernel<'a> {
    rows: Vec<u64>,
    width: usize,
    columns: usize,
    budget: &'a Budget,
}

/// Pivots that are applied to a later row together, while it is in the cache.
const PANEL: usize = 32;

#[inline(always)]
fn eliminate(row: &mut [u64], earlier: &[u64], pivots: &[Option<usize>]) {
    for (source, pivot) in earlier.chunks_exact(row.len()).zip(pivots) {
        if let Some(pivot) = pivot.filter(|pivot| row[pivot / 64] >> (pivot % 64) & 1 == 1) {
            let (row, source) = (row.as_chunks_mut::<8>().0, source.as_chunks::<8>().0);
            for (target, source) in row.iter_mut().zip(source).skip(pivot / 512) {
                *target = std::array::from_fn(|index| target[index] ^ source[index]);
            }
        }
    }
}

impl WithSimd for Kernel<'_> {
    type Output = Result<Vec<u64>, Stop>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let Kernel { mut rows, width, columns, budget } = self;
        let (mut pivots, count) = (Vec::new(), rows.len() / width);
        for start in (0..count).step_by(PANEL) {
            for index in start..count {
                budget.work(PANEL + width)?;
                let (earlier, later) = rows.split_at_mut(index * width);
                eliminate(&mut later[..width], &earlier[start * width..], &pivots[start..]);
                if index < start + PANEL {
                    let word = later[..width].iter().position(|word| *word != 0);
                    pivots.push(word.map(|word| 64 * word + later[word].trailing_zeros() as usize));
                }
            }
        }
        let (mut solution, mut is_free) = (vec![0u64; 64 * width], vec![true; columns]);
        pivots.iter().flatten().for_each(|&pivot| is_free[pivot] = false);
        (0..columns).filter(|&column| is_free[column]).zip(0..64).for_each(|(column, bit)| solution[column] = 1 << bit);
        for (row, pivot) in rows.chunks_exact(width).zip(pivots).rev() {
            budget.work(16 * width)?;
            let Some(pivot) = pivot else { continue };
            let mut sum = 0;
            for (word, masks) in row.iter().zip(solution.as_chunks::<64>().0).filter(|(word, _)| **word != 0) {
                for (bit, mask) in masks.iter().enumerate() {
                    sum ^= mask & (word >> bit & 1).wrapping_neg();
                }
            }
            solution[pivot] = sum;
        }
        Ok(solution)
    }
}
