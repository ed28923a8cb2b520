//! The number of partitions.

use jacobian_values::{Budget, Integer};
use num_traits::{One, Signed, ToPrimitive};

use super::within_reach;
use crate::Checked;

/// By Euler's pentagonal number theorem, p(n) is the sum over j > 0 of (-1)^(j-1) times p(n - j(3j - 1)/2) and
/// p(n - j(3j + 1)/2).
pub fn partition_number(n: &Integer, budget: &Budget) -> Checked<Integer> {
    if n.is_negative() {
        return Ok(Integer::ZERO);
    }
    let n = n.to_u32().unwrap_or(u32::MAX) as usize;
    within_reach(n as f64 * n as f64 / 8.0, "following Euler's recurrence")?;
    let mut counts = vec![Integer::one()];
    for total in 1..=n {
        budget.work(50 + total / 4)?;
        let (mut sums, mut j) = ([Integer::ZERO; 2], 1);
        while let Some(rest) = total.checked_sub(j * (3 * j - 1) / 2) {
            sums[j % 2] += &counts[rest];
            if rest >= j {
                sums[j % 2] += &counts[rest - j];
            }
            j += 1;
        }
        counts.push(&sums[1] - &sums[0]);
    }
    Ok(counts.swap_remove(n))
}
