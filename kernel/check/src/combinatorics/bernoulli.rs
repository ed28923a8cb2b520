//! Bernoulli numbers, from a finite sum of powers or from the zeta function.

use jacobian_values::integer::{factorial, power, product};
use jacobian_values::{Budget, Integer, Long, Rational};
use num_traits::One;

use super::{Index, nearest, within_reach};
use crate::analysis::interval::{Arithmetic, Bounded, Halt, Interval};
use crate::integer::{RECOMPUTED, primes_up_to, relation};
use crate::{Checked, Only, Relation, require};

/// From here on the zeta function is quicker than the sum.
const ZETA_FROM: u32 = 500;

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
    } else if n >= ZETA_FROM {
        within_reach(f64::from(n) * f64::from(n) * 2.5, "enclosing the zeta function")?;
        let primes = primes_up_to(u64::from(n) + 1, budget)?;
        let below = primes.iter().filter(|prime| u64::from(n).is_multiple_of(*prime - 1)).product();
        let magnitude = nearest(by_zeta(n, &below, &primes, budget))?;
        (if n % 4 == 0 { -magnitude } else { magnitude }, below)
    } else {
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

/// Encloses |B(n)| times `below`, which is an integer by von Staudt and Clausen, from |B(n)| = 2 n! zeta(n)/(2 pi)^n.
///
/// Euler's product for 1/zeta(n), cut before the prime q, is too large by less than the sum of m^-n from q on. That is
/// at most q^-n (1 + q/(n - 1)), which is below 4 q^-n as q <= n + 1.
fn by_zeta(n: u32, below: &Integer, primes: &[u64], budget: &Budget) -> Bounded {
    let raised = |base: &Interval, arithmetic: &Arithmetic| {
        (0..n.ilog2()).rev().try_fold(base.clone(), |power, bit| {
            let square = arithmetic.times(&power, &power)?;
            if n >> bit & 1 == 1 { arithmetic.times(&square, base) } else { Ok(square) }
        })
    };
    let scaled = Interval::point(factorial(n, budget)? * below, 1 - i64::from(n));
    // Dividing by pi^n takes off more than 1.65n bits. Precision affects only the width.
    let length = scaled.top() - i64::from(n) * 165 / 100;
    let (full, mut inverse) = (Arithmetic { precision: length + 100, budget }, Interval::one());
    for prime in primes {
        let base = Interval::point((*prime).into(), 0);
        let rough = Arithmetic { precision: 64, budget };
        let size = rough.reciprocal(&raised(&base, &rough)?)?.top();
        if length + size < -32 {
            let inverse = full.plus(&inverse, &Interval::around_zero(size + 2))?;
            return full.over(&scaled, &full.times(&raised(&full.pi()?, &full)?, &inverse)?);
        }
        let short = Arithmetic { precision: full.precision + size, budget };
        inverse = full.minus(&inverse, &short.over(&short.rounded(inverse.clone())?, &raised(&base, &short)?)?)?;
    }
    Err(Halt::Unsure)
}
