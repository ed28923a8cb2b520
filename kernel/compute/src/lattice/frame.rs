//! LLL on Gram-Schmidt coordinates in doubles: a swap is a rotation of two columns.

use jacobian_values::{Budget, Stop};

use crate::modular::vector::{Simd, WithSimd, run};

const LANES: usize = 8;

/// Records are integers, and stay exact below this.
const LARGEST_RECORD: f64 = (1u64 << 52) as f64;

/// Beside a row's largest entry, a coordinate below this may be rounding alone.
const NOISE: f64 = 1.0 / (1u64 << 42) as f64;

/// A row is reduced against all before it once its coordinates may have grown by this factor.
const GROWTH: f64 = 64.0;

type Lanes = Vec<[f64; LANES]>;

pub struct Frame {
    rows: Vec<FrameRow>,
    /// Orthonormal. They serve only while rows are pushed.
    directions: Vec<Lanes>,
    width: usize,
    /// Each row gets a coordinate of its own with this value, so none is too near the span of the others.
    tether: f64,
}

struct FrameRow {
    /// In units of 2^exponent. The last that is not zero is the row's own, and is positive.
    coordinates: Lanes,
    exponent: i64,
    /// Undergoes the same operations, exactly.
    record: Lanes,
    record_length: usize,
    record_bound: f64,
    growth: f64,
}

/// A vector's coordinates, and the direction of what is left of it.
pub struct Projection {
    pub coordinates: Vec<f64>,
    direction: Lanes,
}

fn padded(entries: &[f64], length: usize) -> Lanes {
    let mut lanes = vec![[0.0; LANES]; length.div_ceil(LANES)];
    lanes.as_flattened_mut()[..entries.len()].copy_from_slice(entries);
    lanes
}

#[inline(always)]
fn dot(left: &[[f64; LANES]], right: &[[f64; LANES]]) -> f64 {
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[inline(always)]
fn subtract<S: Simd>(simd: S, target: &mut [[f64; LANES]], factor: f64, source: &[[f64; LANES]]) {
    let (target, source) = (S::as_mut_simd_f64s(target.as_flattened_mut()).0, S::as_simd_f64s(source.as_flattened()).0);
    for (target, source) in target.iter_mut().zip(source) {
        *target = simd.sub_f64s(*target, simd.mul_f64s(simd.splat_f64s(factor), *source));
    }
}

/// 2^exponent, held to a range whose squares are finite.
#[inline(always)]
pub fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent.clamp(-400, 400) + 1023) as u64) << 52)
}

impl FrameRow {
    #[inline(always)]
    fn at(&self, column: usize) -> f64 {
        self.coordinates.as_flattened()[column]
    }

    fn tighten_bound(&mut self) {
        self.record_bound = self.record.as_flattened().iter().fold(0.0, |largest, entry| entry.abs().max(largest));
    }

    /// Takes off the nearest multiple of the row at `column`, unless the record would stop being exact.
    #[inline(always)]
    fn reduce<S: Simd>(&mut self, simd: S, pivot: &mut FrameRow, column: usize) {
        let (own, scale) = (self.at(column), power_of_two(self.exponent - pivot.exponent));
        if own.abs() * scale <= 0.500_000_1 * pivot.at(column) || (scale > 1e6 && own.abs() < NOISE) {
            return;
        }
        let multiple = (own * scale / pivot.at(column)).round_ties_even();
        if self.record_bound + multiple.abs() * pivot.record_bound > LARGEST_RECORD {
            self.tighten_bound();
            pivot.tighten_bound();
            if self.record_bound + multiple.abs() * pivot.record_bound > LARGEST_RECORD {
                return;
            }
        }
        self.record_bound += multiple.abs() * pivot.record_bound;
        self.growth += multiple.abs() * pivot.growth;
        let factor = multiple * power_of_two(pivot.exponent - self.exponent);
        subtract(simd, &mut self.coordinates, factor, &pivot.coordinates[..=column / LANES]);
        subtract(simd, &mut self.record, multiple, &pivot.record);
    }
}

impl Frame {
    pub fn new(width: usize, tether: f64) -> Self {
        Frame { rows: Vec::new(), directions: Vec::new(), width, tether }
    }

    /// The exponent of a row, and its coordinates up to its own.
    pub fn row(&self, index: usize) -> (i64, &[f64]) {
        (self.rows[index].exponent, &self.rows[index].coordinates.as_flattened()[..=index])
    }

    pub fn project(&self, vector: &[f64], budget: &Budget) -> Result<Projection, Stop> {
        let own = self.width + if self.tether > 0.0 { self.rows.len() } else { 0 };
        budget.work(self.rows.len() * (10 + own / 4))?;
        let mut direction = padded(vector, own + 1);
        direction.as_flattened_mut()[own] = self.tether;
        Ok(run(Project { directions: &self.directions, direction }))
    }

    pub fn push(&mut self, Projection { coordinates, direction }: Projection, exponent: i64, record: Vec<f64>) {
        let (coordinates, record_length) = (padded(&coordinates, coordinates.len()), record.len());
        let record = padded(&record, record_length);
        let mut row = FrameRow { coordinates, exponent, record, record_length, record_bound: 0.0, growth: 1.0 };
        row.tighten_bound();
        self.rows.push(row);
        self.directions.push(direction);
    }

    /// Reduces to Lovász's condition at `delta`, and drops the last row whenever its own coordinate is above
    /// `longest`. Says whether any rows were swapped.
    pub fn reduce(&mut self, delta: f64, longest: f64, budget: &Budget) -> Result<bool, Stop> {
        let length = self.rows.len().div_ceil(LANES);
        self.rows.iter_mut().for_each(|row| row.coordinates.resize(length, [0.0; LANES]));
        run(Reduce { rows: &mut self.rows, delta, longest, budget })
    }

    pub fn into_records(self) -> Vec<Vec<f64>> {
        self.rows.iter().map(|row| row.record.as_flattened()[..row.record_length].to_vec()).collect()
    }

    /// Whether the rows are reduced by a margin that is far beyond the rounding errors, which the inverse of the
    /// coordinates bounds to first order.
    pub fn is_clearly_reduced(&self, budget: &Budget) -> Result<bool, Stop> {
        let (mut inverse, mut condition) = (Vec::<Vec<f64>>::new(), 1.0f64);
        for (index, row) in self.rows.iter().enumerate() {
            budget.work(index * index)?;
            let mut own = vec![0.0; index];
            for (column, earlier) in inverse.iter().enumerate() {
                let weight = row.at(column) / row.at(index);
                own.iter_mut().zip(earlier).for_each(|(own, earlier)| *own -= weight * earlier);
            }
            own.push(1.0 / row.at(index));
            let error = NOISE * condition;
            condition = condition.max(own.iter().map(|entry| entry.abs()).sum());
            inverse.push(own);
            let scale = |column: usize| power_of_two(row.exponent - self.rows[column].exponent);
            let small =
                |column| (row.at(column).abs() + error) * scale(column) + error < 0.5 * self.rows[column].at(column);
            let long = index == 0 || {
                let (across, own, earlier) = (row.at(index - 1), row.at(index), self.rows[index - 1].at(index - 1));
                (across * across + own * own).sqrt() * scale(index - 1) > 0.9955 * earlier
            };
            if !(long && (0..index).all(small) && NOISE * condition < 1e-4 * row.at(index)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The modified Gram-Schmidt process, whose coordinates are those of a nearby basis however skew it is.
struct Project<'a> {
    directions: &'a [Lanes],
    direction: Lanes,
}

impl WithSimd for Project<'_> {
    type Output = Projection;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Projection {
        let (mut direction, mut coordinates) = (self.direction, Vec::with_capacity(self.directions.len() + 1));
        for earlier in self.directions {
            let coordinate = dot(&direction, earlier);
            subtract(simd, &mut direction, coordinate, earlier);
            coordinates.push(coordinate);
        }
        let length = dot(&direction, &direction).sqrt();
        direction.as_flattened_mut().iter_mut().for_each(|entry| *entry /= length);
        coordinates.push(length);
        Projection { coordinates, direction }
    }
}

struct Reduce<'a> {
    rows: &'a mut Vec<FrameRow>,
    delta: f64,
    longest: f64,
    budget: &'a Budget,
}

impl WithSimd for Reduce<'_> {
    type Output = Result<bool, Stop>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Reduce { rows, delta, longest, budget } = self;
        let (mut index, mut swapped) = (1, false);
        loop {
            while rows.last().is_some_and(|last| last.at(rows.len() - 1) > longest) {
                rows.pop();
            }
            if index >= rows.len() {
                break;
            }
            budget.work(20 + 4 * rows.len())?;
            let (before, [row, ..]) = rows.split_at_mut(index) else { break };
            row.reduce(simd, &mut before[index - 1], index - 1);
            if row.growth > GROWTH {
                reduce_fully(simd, row, before);
            }
            let (across, own, earlier) = (row.at(index - 1), row.at(index), before[index - 1].at(index - 1));
            let (square, scale) =
                (across * across + own * own, power_of_two(row.exponent - before[index - 1].exponent));
            if square * scale * scale >= delta * earlier * earlier {
                index += 1;
                continue;
            }
            rows.swap(index - 1, index);
            let length = square.sqrt();
            let (cosine, sine) = (across / length, own / length);
            for row in &mut rows[index..] {
                if let [x, y, ..] = &mut row.coordinates.as_flattened_mut()[index - 1..] {
                    (*x, *y) = (cosine * *x + sine * *y, sine * *x - cosine * *y);
                }
            }
            rows[index - 1].coordinates.as_flattened_mut()[index - 1..=index].copy_from_slice(&[length, 0.0]);
            (index, swapped) = ((index - 1).max(1), true);
        }
        for index in 1..rows.len() {
            let (before, rest) = rows.split_at_mut(index);
            reduce_fully(simd, &mut rest[0], before);
        }
        Ok(swapped)
    }
}

#[inline(always)]
fn reduce_fully<S: Simd>(simd: S, row: &mut FrameRow, before: &mut [FrameRow]) {
    for (column, pivot) in before.iter_mut().enumerate().rev() {
        row.reduce(simd, pivot, column);
    }
    row.growth = 1.0;
}
