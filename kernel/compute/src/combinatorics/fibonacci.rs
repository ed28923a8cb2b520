//! Fibonacci and Lucas numbers.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Long, Stop};
use num_traits::Signed;

use super::long;
use crate::integer::big::{bits, times};

pub fn fibonacci(n: &Integer, budget: &Budget) -> Result<Long<Integer>, Stop> {
    golden(n, false, budget)
}

pub fn lucas(n: &Integer, budget: &Budget) -> Result<Long<Integer>, Stop> {
    golden(n, true, budget)
}

/// Doubles the index of F(m - 1) and F(m) with two squares, and ends with one product.
fn golden(n: &Integer, is_lucas: bool, budget: &Budget) -> Result<Long<Integer>, Stop> {
    let index = u32::try_from(n.magnitude()).unwrap_or(u32::MAX);
    budget.number(u64::from(index) * 694 / 1000)?;
    let (mut before, mut term, mut sign) = (IBig::ONE, IBig::ZERO, 1);
    for bit in (1..u32::BITS - index.leading_zeros()).rev() {
        budget.number(bits(&term))?;
        let (low, high) = (times(&before, &before), times(&term, &term));
        let (below, above): (IBig, IBig) = (&high + &low, (high << 2) - low + 2 * sign);
        let middle = &above - &below;
        (before, term, sign) = if index >> bit & 1 == 1 { (middle, above, -1) } else { (below, middle, 1) };
    }
    let lucas = &term + (&before << 1);
    let value = match (is_lucas, index % 2) {
        (false, 0) => times(&term, &lucas),
        (false, _) => times(&(before + term), &lucas) - sign,
        (true, 0) => times(&lucas, &lucas) - 2 * sign,
        _ => times(&(before + &term), &term) * 5 + sign,
    };
    let flips = n.is_negative() && (index % 2 == 1) == is_lucas;
    long(&if flips { -value } else { value }, budget)
}
