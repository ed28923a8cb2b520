//! The number of partitions.

use jacobian_values::{Budget, Integer};
use num_traits::{One, Signed, ToPrimitive};

use super::{nearest, within_reach};
use crate::Checked;
use crate::analysis::interval::{Arithmetic, Bounded, Interval};

/// From here on the series is quicker than the recurrence.
const SERIES_FROM: u64 = 30_000;

/// By Euler's pentagonal number theorem, p(n) is the sum over j > 0 of (-1)^(j-1) times p(n - j(3j - 1)/2) and
/// p(n - j(3j + 1)/2).
pub fn partition_number(n: &Integer, budget: &Budget) -> Checked<Integer> {
    if n.is_negative() {
        return Ok(Integer::ZERO);
    }
    let n = n.to_u64().unwrap_or(u64::MAX);
    if n >= SERIES_FROM {
        within_reach(n as f64 * 10.0, "enclosing Rademacher's series")?;
        return nearest(rademacher(n, budget));
    }
    let (n, mut counts) = (n as usize, vec![Integer::one()]);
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

/// Encloses a number that is less than 1/2 from p(n).
///
/// With x = pi sqrt(24n - 1)/6k, p(n) is 4/(24n - 1) times the sum over k of S(k) (cosh x - sinh(x)/x). By Selberg's
/// formula S(k) is the sum of (-1)^l cos((6l + 1) pi/6k) over the l below 2k for which k divides n + l(3l + 1)/2.
///
/// Rademacher (1937) bounds what follows term N by 1.12/sqrt(N) + 0.06 sqrt(N/(n - 1)) sinh(2.57 sqrt(n)/N). The first
/// part is below 1/4 once N > 20. If the argument of sinh is at most t, and N 8^t <= 64(n - 1), so is the second.
fn rademacher(n: u64, budget: &Budget) -> Bounded {
    let root = n.isqrt() + 1;
    let terms_for = |t: u64| (257 * root).div_ceil(100 * t).max(21);
    let mut t = 1;
    while terms_for(t + 1) << (3 * t + 3) <= 64 * (n - 1) {
        t += 1;
    }
    // p(n) has fewer than 3.8 sqrt(n) bits. Precision affects only the width.
    let for_term = |k: u64| Arithmetic { precision: (38 * root / (10 * k)) as i64 + 64, budget };
    let (full, scale) = (for_term(1), Interval::point((24 * n - 1).into(), 0));
    let (pi, mut sum) = (full.pi()?, Interval::point(Integer::ZERO, 0));
    let constant = full.times(&pi, &full.sqrt(&scale)?)?;
    for k in 1..=terms_for(t) {
        budget.work(10 * k as usize)?;
        let (short, mut weight) = (for_term(k), Interval::point(Integer::ZERO, 0));
        let share = |whole: &Interval, above: u64| short.times(whole, &short.fraction(&above.into(), &(6 * k).into())?);
        for l in (0..2 * k).filter(|l| (n + l * (3 * l + 1) / 2).is_multiple_of(k)) {
            let [cosine, _] = short.cos_sin(&share(&pi, 6 * l + 1)?)?;
            weight = short.plus(&weight, &if l % 2 == 0 { cosine } else { cosine.negated() })?;
        }
        let x = share(&constant, 1)?;
        let rising = short.exp(&x)?;
        let falling = short.reciprocal(&rising)?;
        let doubled =
            short.minus(&short.plus(&rising, &falling)?, &short.over(&short.minus(&rising, &falling)?, &x)?)?;
        sum = full.plus(&sum, &short.times(&weight, &doubled)?)?;
    }
    full.over(&sum.doubled(1), &scale)
}
