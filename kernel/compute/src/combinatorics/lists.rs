//! Partitions and compositions of a number, in falling lexicographic order.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Stop};

use super::partition_number;
use super::products::choose;
use crate::integer::big::{bits, from_big, product};
use crate::sequence::far_coefficient;

/// The sums of positive parts that make `n`.
pub struct Sums {
    pub n: u32,
    /// The number of parts, if it is fixed.
    pub k: Option<u32>,
    pub largest: u32,
    /// Partitions, whose parts never rise.
    pub is_sorted: bool,
}

impl Sums {
    pub fn count(&self, budget: &Budget) -> Result<Integer, Stop> {
        let (n, largest) = (self.n, self.largest.min(self.n));
        let is_possible =
            self.k.map_or(n == 0 || largest > 0, |k| k <= n && u64::from(k) * u64::from(largest) >= n.into());
        Ok(from_big(&match self.k {
            _ if n == 0 || !is_possible => is_possible.into(),
            None if self.is_sorted && largest == n => partition_number::count(n.into(), budget)?,
            None if self.is_sorted => in_a_box(n, n, largest, budget)?,
            Some(k) if self.is_sorted => in_a_box(n - k, k, largest - 1, budget)?,
            None if largest == n => {
                budget.number(n.into())?;
                IBig::ONE << (n as usize - 1)
            }
            None => {
                budget.allocate(largest.into(), 100)?;
                let mut denominator = vec![IBig::NEG_ONE; largest as usize + 1];
                denominator[0] = IBig::ONE;
                far_coefficient(vec![IBig::ONE], denominator, &n.into(), None, budget)?
            }
            // Inclusion and exclusion, over the j parts that are too large.
            Some(k) => {
                let mut sum = IBig::ZERO;
                for j in 0..=k.min((n - k) / largest) {
                    let others = choose(&(n - j * largest - 1).into(), &(k - 1).into(), budget)?;
                    let term = product(&choose(&k.into(), &j.into(), budget)?, &others, budget)?;
                    sum += if j % 2 == 0 { term } else { -term };
                }
                sum
            }
        }))
    }

    /// `length` of them from `offset` on, all of which exist.
    pub fn page(&self, offset: u32, length: u32, budget: &Budget) -> Result<Vec<Vec<Integer>>, Stop> {
        let (mut page, mut parts) = (Vec::new(), Vec::new());
        if length == 0 {
            return Ok(page);
        }
        budget.allocate(self.k.unwrap_or(self.n / self.largest.max(1)).into(), 200)?;
        self.complete(&mut parts, self.n, budget)?;
        for place in 0..u64::from(offset) + u64::from(length) {
            if place > 0 {
                self.advance(&mut parts, budget)?;
            }
            if place >= offset.into() {
                budget.allocate(parts.len() as u64, 200)?;
                budget.work(30 * parts.len())?;
                page.push(parts.iter().map(|part| Integer::from(*part)).collect());
            }
        }
        Ok(page)
    }

    /// Appends the largest parts that make up `rest`.
    fn complete(&self, parts: &mut Vec<u32>, mut rest: u32, budget: &Budget) -> Result<(), Stop> {
        let cap = parts.last().filter(|_| self.is_sorted).map_or(self.largest, |last| *last);
        while rest > 0 {
            budget.work(5)?;
            let part = cap.min(rest - self.k.map_or(0, |k| k - parts.len() as u32 - 1));
            parts.push(part);
            rest -= part;
        }
        Ok(())
    }

    /// Lowers the last part that leaves room for the rest after it.
    fn advance(&self, parts: &mut Vec<u32>, budget: &Budget) -> Result<(), Stop> {
        let mut rest = 1;
        while let Some(part) = parts.pop() {
            let cap = u64::from(if self.is_sorted { part - 1 } else { self.largest });
            if part > 1 && self.k.is_none_or(|k| u64::from(k - parts.len() as u32 - 1) * cap >= rest.into()) {
                parts.push(part - 1);
                return self.complete(parts, rest, budget);
            }
            rest += part;
        }
        Ok(())
    }
}

/// The partitions of `total` with at most `rows` parts, none above `columns`: a coefficient of a Gaussian binomial.
fn in_a_box(total: u32, rows: u32, columns: u32, budget: &Budget) -> Result<IBig, Stop> {
    let (short, long) = (rows.min(columns), rows.max(columns));
    // A partition and its complement in the box pair up.
    let total = u64::from(total).min(u64::from(short) * u64::from(long) - u64::from(total)) as usize;
    if short as usize >= total {
        return partition_number::count(total as u64, budget);
    }
    budget.allocate(total as u64, 50)?;
    let mut series = vec![IBig::ZERO; total + 1];
    series[0] = IBig::ONE;
    for step in 1..=short as usize {
        let removed = (long as usize).saturating_add(step);
        for at in (removed..=total).rev() {
            let (low, high) = series.split_at_mut(at);
            high[0] -= &low[at - removed];
        }
        for at in step..=total {
            let (low, high) = series.split_at_mut(at);
            budget.work(10 + bits(&high[0]) as usize / 32)?;
            high[0] += &low[at - step];
        }
    }
    Ok(series.swap_remove(total))
}
