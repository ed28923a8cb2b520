//! Sums whose terms have small rational ratios, by binary splitting.

use std::ops::Range;

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Long, Stop};

use super::long;
use super::products::require_room;
use crate::integer::big::{bits, times};

/// `[p, q, t]`: over a range, the ratios multiply to p/q and the terms add up to t/q times the term before them.
type Split = [IBig; 3];

/// For a range that is not empty, from the split of each index.
fn split(range: Range<u32>, single: &dyn Fn(i64) -> Split, budget: &Budget) -> Result<Split, Stop> {
    if range.len() == 1 {
        return Ok(single(range.start.into()));
    }
    let middle = range.start + range.len() as u32 / 2;
    let ([p, q, t], high) = (split(range.start..middle, single, budget)?, split(middle..range.end, single, budget)?);
    budget.work(100 + 4 * bits(&t) as usize)?;
    Ok([times(&p, &high[0]), times(&q, &high[1]), times(&t, &high[1]) + times(&p, &high[2])])
}

/// The sum of the integer terms 0 to `last`, where term 0 is 1 and term j is term j - 1 times `ratio(j)`.
fn integer_sum(last: u32, ratio: &dyn Fn(i64) -> [i64; 2], budget: &Budget) -> Result<IBig, Stop> {
    let single = |index| {
        let [above, below] = ratio(index);
        [above, below, above].map(IBig::from)
    };
    let (mut sum, mut term, mut done) = (IBig::ONE, IBig::ONE, 0);
    while done < last {
        // Dividing out keeps the split no longer than the terms.
        let end = last.min(done + 16 + bits(&term) as u32 / 40);
        let [p, q, t] = split(done + 1..end + 1, &single, budget)?;
        budget.number(bits(&sum))?;
        sum += times(&t, &term) / &q;
        (term, done) = (times(&p, &term) / q, end);
    }
    Ok(sum)
}

/// The sum of C(n, 2j) times Catalan number j.
pub fn motzkin(n: u32, budget: &Budget) -> Result<Long<Integer>, Stop> {
    budget.number(u64::from(n) * 158 / 100)?;
    let ratio = |j| [(i64::from(n) - 2 * j + 2) * (i64::from(n) - 2 * j + 1), j * (j + 1)];
    long(&integer_sum(n / 2, &ratio, budget)?, budget)
}

/// The sum of (-1)^j n!/j!, from j = n down.
pub fn derangements(n: u32, budget: &Budget) -> Result<Long<Integer>, Stop> {
    require_room(n, n, budget)?;
    let single = |j| [j - i64::from(n), 1, j - i64::from(n)].map(IBig::from);
    // The last ratio is 0, which adds nothing.
    let [_, _, rest] = split(0..n + 1, &single, budget)?;
    long(&((rest + 1) * (1 - 2 * (n % 2) as i32)), budget)
}
