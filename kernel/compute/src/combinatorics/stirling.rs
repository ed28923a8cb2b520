//! Stirling and Bell numbers.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Long, Stop};

use super::long;
use super::products::{choose, factorials, require_room};
use crate::integer::big::{bits, power, product};
use crate::univariate::kronecker;

/// Twice the most that Bell's sum keeps of its powers.
const KEPT_BITS: u64 = 1 << 32;

/// Unsigned: the coefficient of x^(k-1) in (x + 1)...(x + n - 1).
pub fn stirling_first(n: u32, k: u32, budget: &Budget) -> Result<Long<Integer>, Stop> {
    if let Some(value) = near_an_edge(n, k, false, budget)? {
        return long(&value, budget);
    }
    require_room(n - k, n, budget)?;
    // From whichever end of the polynomial is nearer.
    let (place, is_reversed) = ((k - 1).min(n - k) as usize, n - k < k - 1);
    let [low, high] = [1..n / 2 + 1, n / 2 + 1..n].map(|roots| rising(roots, place + 1, is_reversed, budget));
    let (low, high, mut sum) = (low?, high?, IBig::ZERO);
    for (exponent, left) in low.iter().enumerate() {
        if let Some(right) = high.get(place - exponent) {
            sum += product(left, right, budget)?;
        }
    }
    long(&sum, budget)
}

/// The first `length` coefficients of the product of x + i, or of ix + 1.
fn rising(range: std::ops::Range<u32>, length: usize, is_reversed: bool, budget: &Budget) -> Result<Vec<IBig>, Stop> {
    if range.len() > 64 {
        let middle = range.start + range.len() as u32 / 2;
        let [low, high] =
            [range.start..middle, middle..range.end].map(|half| rising(half, length, is_reversed, budget));
        let mut whole = kronecker::product(&low?, &high?, budget)?;
        whole.truncate(length);
        return Ok(whole);
    }
    let mut whole = vec![IBig::ONE];
    for i in range {
        budget.work(50 * whole.len())?;
        whole.resize(length.min(whole.len() + 1), IBig::ZERO);
        let (constant, slope) = if is_reversed { (1, i) } else { (i, 1) };
        for at in (0..whole.len()).rev() {
            let carried = if at > 0 { &whole[at - 1] * slope } else { IBig::ZERO };
            whole[at] *= constant;
            whole[at] += carried;
        }
    }
    Ok(whole)
}

/// The sum of (-1)^(k-j) C(k, j) j^n, over k!. Each odd j shares its power with 2j, 4j and so on.
pub fn stirling_second(n: u32, k: u32, budget: &Budget) -> Result<Long<Integer>, Stop> {
    if let Some(value) = near_an_edge(n, k, true, budget)? {
        return long(&value, budget);
    }
    budget.number(u64::from(n) * u64::from(k.ilog2()))?;
    budget.allocate(k.into(), u64::from(k) / 8)?;
    let mut weights = vec![IBig::from(1 - 2 * (k % 2) as i32)];
    for j in 1..=k {
        budget.work(50 + k as usize / 16)?;
        weights.push(-(&weights[j as usize - 1] * (k - j + 1) / j));
    }
    let mut sum = IBig::ZERO;
    for odd in (1..=k).step_by(2) {
        let shared = power(&odd.into(), n, budget)?;
        for twos in 0..=(k / odd).ilog2() {
            sum += product(&shared, &weights[(odd << twos) as usize], budget)? << (twos as usize * n as usize);
        }
    }
    long(&(sum / factorials(k, &[], budget)?), budget)
}

/// Outside the triangle, or close to its diagonal. With d = n - k, either kind is the sum over j of C(n + j, 2d) times
/// an Eulerian number of the second order, and the second kind reads their row backwards.
fn near_an_edge(n: u32, k: u32, is_second: bool, budget: &Budget) -> Result<Option<IBig>, Stop> {
    if k >= n || k == 0 {
        return Ok(Some(u8::from(k == n).into()));
    }
    let excess = n - k;
    if excess > n / 5 {
        return Ok(None);
    }
    require_room(excess, n, budget)?;
    let mut row = vec![IBig::ONE];
    for d in 2..=excess as usize {
        row.push(IBig::ZERO);
        for j in (1..d).rev() {
            let carried = &row[j - 1] * (2 * d - 1 - j);
            budget.work(50 + bits(&carried) as usize / 32)?;
            row[j] *= j + 1;
            row[j] += carried;
        }
    }
    if is_second {
        row.reverse();
    }
    let (mut choices, mut sum) = (choose(&n.into(), &(2 * excess).into(), budget)?, IBig::ZERO);
    for (top, weight) in (u64::from(n) + 1..).zip(&row) {
        sum += product(weight, &choices, budget)?;
        choices = choices * top / (top - 2 * u64::from(excess));
    }
    Ok(Some(sum))
}

/// Dobinski's formula: the sum of j^n/j! over that of 1/j!. Past j = n + 4 the terms fall so fast that the rest of
/// either sum cannot move the quotient by more than the last term.
pub fn bell(n: u32, budget: &Budget) -> Result<Long<Integer>, Stop> {
    require_room(n, n / 4, budget)?;
    let (mut above, mut below, mut powers) = (IBig::from(n == 0), IBig::ONE, vec![IBig::ONE]);
    for j in 1u32.. {
        let twos = j.trailing_zeros();
        let term = match powers.get((j >> twos) as usize / 2) {
            Some(odd) => odd << (twos as usize * n as usize),
            None => power(&(j >> twos).into(), n, budget)? << (twos as usize * n as usize),
        };
        budget.work(50 + bits(&term) as usize / 16)?;
        (above, below) = (above * j + &term, below * j + 1);
        if j > n + 4 && bits(&term) + 4 < bits(&below) {
            break;
        } else if j > 1 && twos == 0 && j < n && u64::from(j) * bits(&term) < KEPT_BITS {
            powers.push(term);
        }
    }
    long(&((above + (&below >> 1)) / below), budget)
}
