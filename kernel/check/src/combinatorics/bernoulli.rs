//! Bernoulli numbers, from a finite sum of powers.

use jacobian_values::integer::{power, product};
use jacobian_values::{Budget, Integer, Long, Rational};
use num_traits::One;

use super::{Index, within_reach};
use crate::integer::{RECOMPUTED, relation};
use crate::{Checked, Only, Relation, require};

pub static BERNOULLI: Relation<Index, Only<Long<Rational>>, ()> = relation(
    "combinatorics.bernoulli",
    "Bernoulli number {n} is {value}, where number 1 is -1/2.",
    RECOMPUTED,
    bernoulli,
);

/// For even n > 0, the series 1 - 2^(n-1) + 3^(n-1) - ... has the Abel sum (2^n - 1) B(n)/n. Its terms are those of a
/// polynomial of degree below n, so Euler's transform ends after n differences. That gives 2^-n times the sum over j
/// from 1 to n of (-1)^(j-1) j^(n-1) (C(n, j) + ... + C(n, n)).
fn bernoulli(&Index { n }: &Index, Only { value }: &Only<Long<Rational>>, (): &(), budget: &Budget) -> Checked {
    let (above, below) = if n == 0 || n % 2 == 1 {
        (Integer::from(i32::from(n == 0) - i32::from(n == 1)), Integer::from(n + u32::from(n < 2)))
    } else {
        within_reach(f64::from(n) * f64::from(n) * f64::from(n) / 270.0, "summing its powers")?;
        let (mut choices, mut tail, mut sum) = (Integer::one(), Integer::ZERO, Integer::ZERO);
        for j in (1..=n).rev() {
            tail += &choices;
            choices = choices * j / (n - j + 1);
            let twos = j.trailing_zeros();
            let term = product(&power(&(j >> twos).into(), n - 1, budget)?, &tail, budget)? << (twos * (n - 1));
            sum += if j % 2 == 1 { term } else { -term };
        }
        (sum * n, ((Integer::one() << n) - 1u32) << n)
    };
    let agrees =
        product(value.number.numerator(), &below, budget)? == product(value.number.denominator(), &above, budget)?;
    require(agrees, "recomputing gives another number")
}
