//! The signs of one row on many rays. Doubles settle nearly all of them.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::subspace::dot;
use crate::integer::big::bits;
use crate::modular::vector;
use crate::optimization::shifted;

const BLOCK: usize = 16;

/// The rays' entries, each ray scaled to below 1, in blocks of 16 rays. A slot with no ray holds NaN.
pub struct Shadows {
    length: usize,
    blocks: Vec<[f64; BLOCK]>,
    /// The bits of each ray's longest entry.
    sizes: Vec<u64>,
}

fn size(vector: &[IBig]) -> u64 {
    vector.iter().map(bits).max().unwrap_or(0)
}

impl Shadows {
    pub fn new(length: usize) -> Self {
        Shadows { length, blocks: Vec::new(), sizes: Vec::new() }
    }

    fn place(&self, slot: usize, at: usize) -> usize {
        slot / BLOCK * self.length + at
    }

    pub fn set(&mut self, slot: usize, ray: &[IBig]) {
        if slot >= self.sizes.len() {
            self.sizes.extend([0; BLOCK]);
            self.blocks.resize(self.blocks.len() + self.length, [f64::NAN; BLOCK]);
        }
        self.sizes[slot] = size(ray);
        for (at, entry) in ray.iter().enumerate() {
            let place = self.place(slot, at);
            self.blocks[place][slot % BLOCK] = shifted(entry, -(self.sizes[slot] as i64));
        }
    }

    pub fn clear(&mut self, slot: usize) {
        let place = self.place(slot, 0);
        self.blocks[place][slot % BLOCK] = f64::NAN;
    }

    /// The slots of the rays on which the row is negative, and of those on which it is 0.
    pub fn not_positive<'a>(
        &self,
        row: &[IBig],
        ray: impl Fn(usize) -> &'a [IBig],
        budget: &Budget,
    ) -> Result<[Vec<usize>; 2], Stop> {
        budget.work(100 + 4 * self.blocks.len())?;
        let own = size(row);
        let factors: Vec<_> = row.iter().map(|entry| shifted(entry, -(own as i64))).collect();
        let error = (self.length + 4) as f64 * f64::EPSILON;
        let (limit, mut doubtful) = (error * self.length as f64, Vec::new());
        vector::loops(
            #[inline(always)]
            || {
                for (first, block) in (0..).step_by(BLOCK).zip(self.blocks.chunks_exact(self.length)) {
                    let mut sums = [0.0; BLOCK];
                    for (entries, factor) in block.iter().zip(&factors) {
                        sums.iter_mut().zip(entries).for_each(|(sum, entry)| *sum += entry * factor);
                    }
                    if sums.iter().fold(false, |any, sum| any | (*sum <= limit)) {
                        doubtful.extend((first..).zip(sums).filter(|(_, sum)| *sum <= limit));
                    }
                }
            },
        );
        let [mut negative, mut zero] = [Vec::new(), Vec::new()];
        let room = 52 - u64::from(self.length.ilog2());
        for (slot, sum) in doubtful {
            let term = |(at, factor): (usize, &f64)| (self.blocks[self.place(slot, at)][slot % BLOCK] * factor).abs();
            let is_sure = sum < -limit
                || own + self.sizes[slot] <= room
                || sum.abs() > 1e-200 + error * factors.iter().enumerate().map(term).sum::<f64>();
            let sign =
                if is_sure { sum.partial_cmp(&0.0) } else { dot(row, ray(slot), budget)?.partial_cmp(&IBig::ZERO) };
            negative.extend(sign.filter(|sign| sign.is_lt()).map(|_| slot));
            zero.extend(sign.filter(|sign| sign.is_eq()).map(|_| slot));
        }
        Ok([negative, zero])
    }
}
