//! Counts by their textbook recurrences.

use jacobian_values::integer::{factorial, power, product};
use jacobian_values::{Budget, Integer, Rational};
use num_traits::{One, Signed};

use super::{Count, Indices, equals, within_reach};
use crate::Checked;
use crate::sequence::nth_term;

const METHOD: &str = "following its recurrence";

fn words(number: &Integer) -> usize {
    20 + number.bits() as usize / 64
}

/// With `[a, b, c]` from `weights(n)`: a f(n) = b f(n - 1) + c f(n - 2), from f(-1) = 0 and f(0) = 1.
pub fn of_two_terms(n: u32, weights: fn(u64) -> [u64; 3], count: &Count, budget: &Budget) -> Checked {
    within_reach(3.0 * f64::from(n) * words(&count.value.number) as f64, METHOD)?;
    let (mut earlier, mut last) = (Integer::ZERO, Integer::one());
    for index in 1..=n {
        budget.work(6 * words(&last))?;
        let [a, b, c] = weights(index.into());
        let sum = earlier * c + &last * b;
        (earlier, last) = (last, if a == 1 { sum } else { sum / a });
    }
    equals(count, last)
}

/// f(n, k) = f(n - 1, k - 1) + weight(n, k) f(n - 1, k), from f(k, k) = 1 and f(n, 0) = 0 for positive n.
pub fn stirling(&Indices { n, k }: &Indices, weight: fn(u32, u32) -> u32, count: &Count, budget: &Budget) -> Checked {
    if k >= n || k == 0 {
        return equals(count, u32::from(k == n).into());
    }
    within_reach(f64::from(n - k) * f64::from(k) * words(&count.value.number) as f64, METHOD)?;
    // After each pass, f(column + excess, column) for each excess.
    budget.allocate((n - k).into(), 64)?;
    let mut diagonal = vec![Integer::ZERO; (n - k) as usize + 1];
    diagonal[0] = Integer::one();
    for column in 1..=k {
        for excess in 1..=n - k {
            let added = &diagonal[excess as usize - 1] * weight(column + excess, column);
            budget.work(2 * words(&added))?;
            diagonal[excess as usize] += added;
            if column == k {
                diagonal[excess as usize - 1] = Integer::ZERO;
            }
        }
    }
    equals(count, diagonal.pop().unwrap_or_default())
}

/// Adding up the explicit formula for the Stirling numbers gives n! B(n) as the sum of (-1)^(n-m) C(n, m) t(m), where
/// t(m) = m t(m - 1) + m^n.
pub fn bell(n: u32, budget: &Budget) -> Checked<Integer> {
    within_reach(f64::from(n) * f64::from(n) * f64::from(n.isqrt()), "its sum of powers")?;
    let (mut sum, mut inner, mut choices) =
        (Integer::from(u8::from(n == 0)), Integer::from(u8::from(n == 0)), Integer::one());
    for m in 1..=n {
        let twos = m.trailing_zeros();
        inner = inner * m + (power(&(m >> twos).into(), n, budget)? << (u64::from(twos) * u64::from(n)));
        choices = choices * (n - m + 1) / m;
        sum = product(&choices, &inner, budget)? - sum;
    }
    Ok(sum / factorial(n, budget)?)
}

/// f(n) = f(n - 1) + f(n - 2) with f(1) = 1. Read backwards that is g(n) = -g(n - 1) + g(n - 2).
pub fn golden(n: &Integer, at_zero: i32, budget: &Budget) -> Checked<Integer> {
    let (sign, next) = if n.is_negative() { (-1, 1 - at_zero) } else { (1, 1) };
    let [coefficients, initial] = [[sign, 1], [at_zero, next]].map(|pair| pair.map(Rational::from));
    Ok(nth_term(&coefficients, &initial, &n.abs(), None, budget)?.numerator().clone())
}
