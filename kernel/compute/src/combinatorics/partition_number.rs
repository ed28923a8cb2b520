//! The number of partitions, by the series of Hardy, Ramanujan and Rademacher.
//!
//! With C = pi sqrt(24n - 1)/6 and x = C/k, p(n) is 4/(24n - 1) times the sum over k of S(k) (cosh x - sinh(x)/x). In
//! Selberg's form S(k) is the sum of (-1)^l cos((6l + 1) pi/6k) over the l modulo 2k for which k divides
//! n + l(3l + 1)/2. Term k has about 1/k of the answer's bits, and is computed to no more.

use std::f64::consts::{LOG2_E, PI};

use dashu_int::ops::{BitTest, SquareRoot};
use dashu_int::{IBig, UBig};
use jacobian_values::{Budget, Integer, Long, Stop};
use num_traits::Signed;

use super::long;
use crate::analysis::estimate::{exp, pi};
use crate::integer::big::times;
use crate::integer::float::{Float, charge};
use crate::modular::Field;

pub fn partition_number(n: &Integer, budget: &Budget) -> Result<Long<Integer>, Stop> {
    let count = if n.is_negative() { IBig::ZERO } else { count(u64::try_from(n).unwrap_or(u64::MAX), budget)? };
    long(&count, budget)
}

pub(super) fn count(n: u64, budget: &Budget) -> Result<IBig, Stop> {
    budget.number(n.isqrt() * 37 / 10)?;
    if n < 2 {
        return Ok(IBig::ONE);
    }
    let scale = 24 * n - 1;
    let c = PI * (scale as f64).sqrt() / 6.0;
    // A term below 2^36/n^(1/4) needs only a double. There are about sqrt(n) of them, and their errors add up.
    let last_long = (c * LOG2_E / f64::from(36 + scale.ilog2() * 3 / 4)) as usize;
    let mut solutions = Solutions { n, by_modulus: vec![Vec::new(), vec![0, 1]] };
    let mut sum = if last_long > 0 { long_terms(scale, c, last_long, &mut solutions, budget)? } else { IBig::ZERO };
    let mut short = 0.0;
    for k in last_long + 1.. {
        let x = c / k as f64;
        let (rising, mut weight) = (x.exp(), 0.0);
        for (multiple, count) in solutions.angles(k, budget)? {
            weight += f64::from(count) * (PI * f64::from(multiple) / (6 * k) as f64).cos();
        }
        short += weight * (rising * (1.0 - 1.0 / x) + (1.0 + 1.0 / x) / rising) * 2.0 / scale as f64;
        // Rademacher's bound on the rest, with sinh x in place of a slightly smaller sinh.
        let root = (k as f64).sqrt();
        if 1.12 / root + 0.03 * root / ((n - 1) as f64).sqrt() * (rising - 1.0 / rising) < 0.35 {
            break;
        }
    }
    sum += (short * 256.0) as i64;
    Ok((sum + 128u8) >> 8)
}

/// The sum of the terms up to `last`, in 256ths. There e^-x is too small to matter, and e^x is needed to the unit.
fn long_terms(scale: u64, c: f64, last: usize, solutions: &mut Solutions, budget: &Budget) -> Result<IBig, Stop> {
    let precision = (c * LOG2_E) as usize + 16;
    let point = precision + 32;
    let surd = Float { mantissa: (UBig::from(scale) << (2 * point)).sqrt() / 6u8, exponent: -(point as i64) };
    let constant = pi(point, budget)?.times(&surd, point);
    let first = exp(&constant, point, budget)?;
    let (mut sum, mut weighted) = (IBig::ZERO, IBig::ZERO);
    for k in 1..=last {
        let angles = solutions.angles(k, budget)?;
        if angles.is_empty() {
            continue;
        }
        let rising = root(&first, k as u32, c * LOG2_E / k as f64, budget)?;
        let point = rising.bit_len() + 2 * (6 * k).bit_len();
        let (base, mut weight) = (twice_cosine(k as u32, point, budget)?, IBig::ZERO);
        for (multiple, count) in angles {
            let [cosine, _] = multiples(&base, multiple, point, budget)?;
            weight += cosine * count;
        }
        let term = times(&weight, rising.as_ibig()) >> point;
        weighted += &term * k;
        sum += term;
    }
    Ok(((sum - (weighted << constant.exponent.unsigned_abs() as usize) / constant.mantissa) << 8) / scale)
}

/// The precisions of Newton's steps from `start` good bits to `goal`, each of which doubles them but for `loss`.
fn steps(start: usize, mut goal: usize, loss: usize) -> impl Iterator<Item = usize> {
    let mut falling = Vec::new();
    while goal > start {
        falling.push(goal);
        goal = (goal + loss).div_ceil(2).min(goal - 1);
    }
    falling.into_iter().rev()
}

/// The kth root to within a few units, from its logarithm to base 2.
fn root(power: &Float, k: u32, logarithm: f64, budget: &Budget) -> Result<UBig, Stop> {
    if k == 1 {
        return Ok(power.in_units(0));
    }
    let whole = logarithm as usize;
    let leading = ((logarithm - whole as f64).exp2() * (1u64 << 52) as f64) as u64;
    let mut root = Float { mantissa: leading.into(), exponent: whole as i64 - 52 };
    for precision in steps(49 - whole.bit_len(), whole + 1, k.bit_len() + 2) {
        let exponent = whole as i64 - precision as i64 - 4;
        let quotient = power.over(&root.power(k - 1, precision + 8, budget)?, exponent, budget)?;
        root = Float { mantissa: (root.in_units(exponent) * (k - 1) + quotient) / k, exponent };
    }
    Ok(root.in_units(0))
}

/// 2 cos(pi/6k) with `point` bits after the point. It is a simple root of V(3k), where V(m) takes t = 2 cos a to
/// 2 cos ma and has the derivative m (2 V(m + 1) - t V(m))/(t^2 - 4).
fn twice_cosine(k: u32, point: usize, budget: &Budget) -> Result<IBig, Stop> {
    let (mut value, mut held) = (IBig::from(((PI / f64::from(6 * k)).cos() * (1u64 << 57) as f64) as u64), 56);
    for precision in steps(50, point, 2 * k.bit_len() + 6) {
        let (finer, rough) = (precision + 8, held + 4 * k.bit_len() + 16);
        value <<= finer - held;
        let [error, next] = multiples(&value, 3 * k, finer, budget)?;
        // The correction is small, so its factors need few bits, and 2 will do for t beside V(m).
        let dropped = finer.saturating_sub(rough);
        let (short, next) = (&value >> dropped, (next - &error) >> dropped);
        let sine_square = (IBig::from(short.sqr()) >> (finer - dropped)) - (IBig::from(4) << (finer - dropped));
        value -= error * sine_square / (next * (6 * k));
        held = finer;
    }
    Ok((value << point) >> held)
}

/// V(m) and V(m + 1), for a positive m.
fn multiples(base: &IBig, m: u32, point: usize, budget: &Budget) -> Result<[IBig; 2], Stop> {
    let two = IBig::from(2) << point;
    let doubled = |value: &IBig| (times(value, value) >> point) - &two;
    let mut pair = [base.clone(), doubled(base)];
    for bit in (0..m.ilog2()).rev() {
        charge(point, budget)?;
        let between = (times(&pair[0], &pair[1]) >> point) - base;
        pair = if m >> bit & 1 == 1 { [between, doubled(&pair[1])] } else { [doubled(&pair[0]), between] };
    }
    Ok(pair)
}

/// The l of Selberg's sum, for each k so far.
struct Solutions {
    n: u64,
    by_modulus: Vec<Vec<u32>>,
}

impl Solutions {
    /// S(k) as pairs (m, w) that stand for w cos(m pi/6k), with m at most 3k. Each k is asked for in turn.
    fn angles(&mut self, k: usize, budget: &Budget) -> Result<Vec<(u32, i32)>, Stop> {
        if k > 1 {
            let found = self.lifted(k, budget)?;
            self.by_modulus.push(found);
        }
        let (mut angles, half_turn) = (Vec::<(u32, i32)>::new(), 6 * k as u32);
        for l in &self.by_modulus[k] {
            let (turned, sign) = (6 * l + 1, 1 - 2 * (l % 2) as i32);
            let upper = turned.min(2 * half_turn - turned);
            let (multiple, sign) = if 2 * upper > half_turn { (half_turn - upper, -sign) } else { (upper, sign) };
            match angles.iter_mut().find(|(known, _)| *known == multiple) {
                Some((_, count)) => *count += sign,
                None => angles.push((multiple, sign)),
            }
        }
        angles.retain(|(_, count)| *count != 0);
        Ok(angles)
    }

    /// A solution for k is one for k/p too. Candidates are tried by their differences, which needs no division.
    fn lifted(&self, k: usize, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let prime = (2..=k.isqrt()).find(|factor| k.is_multiple_of(*factor)).unwrap_or(k);
        let (modulus, stride, mut found) = (k as u64, 2 * (k / prime) as u64, Vec::new());
        let at = |l: u64| (self.n + l * (3 * l + 1) / 2) % modulus;
        let is_prime = prime == k && k > 3;
        // Modulo a prime (6l + 1)^2 is 1 - 24n, and one solution gives the others.
        if is_prime && Field(modulus).power((24 * self.n - 1) % modulus * (modulus - 1), modulus / 2) > 1 {
            return Ok(found);
        }
        let lowered = |sum: u64| sum.min(sum.wrapping_sub(modulus));
        for start in self.by_modulus[k / prime].iter().map(|start| u64::from(*start)) {
            budget.work(50 + 2 * prime)?;
            let (mut value, second) = (at(start), 3 * stride * stride % modulus);
            let mut first = lowered(at(start + stride) + modulus - value);
            for index in 0..prime as u64 {
                if value == 0 && is_prime {
                    let minus_third = if k % 3 == 1 { modulus / 3 } else { 2 * modulus / 3 };
                    let [one, other] = [2 * index, minus_third + 2 * (modulus - index)].map(|l| (l % modulus) as u32);
                    found = vec![one, one + k as u32, other, other + k as u32];
                    found.truncate(if one == other { 2 } else { 4 });
                    return Ok(found);
                } else if value == 0 {
                    found.push((start + index * stride) as u32);
                }
                (value, first) = (lowered(value + first), lowered(first + second));
            }
        }
        Ok(found)
    }
}
