//! The schoolbook product: every term times every term, summed by monomial.

use std::collections::BTreeMap;

use num_bigint::Sign;
use rustc_hash::FxHashMap;

use crate::integer::product;
use crate::{Arrange, Budget, Integer, Monomial, Stop};

type Factor<'a> = [(&'a Monomial, Integer)];

/// A sum takes one product for each digit of a factor at most, and 2^31 products of such digits fit in an `i128`.
const DIGIT_BITS: u64 = 48;

/// The terms of the product, in any order. Some may be zero.
pub fn multiply(left: &Factor, right: &Factor, budget: &Budget) -> Result<Vec<(Monomial, Integer)>, Stop> {
    let pairs = (left.len() as u64).saturating_mul(right.len() as u64);
    let digit_pairs = digit_counts(left).sum::<u64>().saturating_mul(digit_counts(right).sum());
    if let Some(numbering) = Numbering::for_product(left, right)? {
        // Long coefficients are faster whole, and all the sooner in few terms or where each sum must be looked up.
        let dense = numbering.count <= digit_pairs.saturating_mul(4).min(1 << 24);
        let short = left.len().min(right.len()) as u64;
        if numbering.places <= short && digit_pairs <= pairs.saturating_mul(if dense { 100 } else { 16 }) {
            let (left, right) = (numbering.digits(left, budget)?, numbering.digits(right, budget)?);
            let sums = match dense {
                true => sums_in_array(&left, &right, numbering.count, budget)?,
                false => sums_in_table(&left, &right, budget)?,
            };
            return numbering.terms(&sums, budget);
        }
    }
    let mut sums = FxHashMap::<Monomial, Integer>::default();
    for (left_monomial, left_coefficient) in left {
        budget.allocate((sums.len() + right.len()) as u64, 2 * size_of::<(Monomial, Integer)>() as u64)?;
        for (right_monomial, right_coefficient) in right {
            *sums.entry(left_monomial.times(right_monomial)?).or_default() +=
                product(left_coefficient, right_coefficient, budget)?;
        }
    }
    Ok(sums.into_iter().collect())
}

fn digit_counts(factor: &Factor) -> impl Iterator<Item = u64> {
    factor.iter().map(|(_, coefficient)| coefficient.bits().div_ceil(DIGIT_BITS))
}

/// A number for each digit of each coefficient: its exponents and then its place, in a mixed radix. Each radix is
/// above anything that the product holds there, so the numbers of two digits add up to that of their product.
struct Numbering {
    /// What one more in each variable's exponent adds.
    weights: BTreeMap<u32, u64>,
    places: u64,
    count: u64,
}

impl Numbering {
    /// `None` if the numbers would not fit in a word.
    fn for_product(left: &Factor, right: &Factor) -> Result<Option<Self>, Stop> {
        let highest = |factor: &Factor| {
            let mut degrees = BTreeMap::<u32, u32>::new();
            for &(variable, exponent) in factor.iter().flat_map(|(monomial, _)| monomial.powers()) {
                let degree = degrees.entry(variable).or_default();
                *degree = exponent.max(*degree);
            }
            Monomial::new(degrees)
        };
        let highest_place = |factor| digit_counts(factor).max().unwrap_or(0).saturating_sub(1);
        let places = highest_place(left) + highest_place(right) + 1;
        let (mut weights, mut count) = (BTreeMap::new(), places);
        for &(variable, degree) in highest(left).times(&highest(right))?.powers().iter().rev() {
            weights.insert(variable, count);
            let Some(larger) = count.checked_mul(u64::from(degree) + 1) else { return Ok(None) };
            count = larger;
        }
        Ok(Some(Numbering { weights, places, count }))
    }

    /// Each digit has its coefficient's sign.
    fn digits(&self, factor: &Factor, budget: &Budget) -> Result<Vec<(u64, i64)>, Stop> {
        budget.allocate(digit_counts(factor).sum(), 16)?;
        let mut digits = Vec::new();
        for (monomial, coefficient) in factor {
            budget.work(100 + coefficient.bits() as usize)?;
            let weight = |(variable, exponent): &(u32, u32)| self.weights[variable] * u64::from(*exponent);
            let first: u64 = monomial.powers().iter().map(weight).sum();
            let sign = if coefficient.sign() == Sign::Minus { -1 } else { 1 };
            for (place, bytes) in (0..).zip(coefficient.magnitude().to_bytes_le().chunks(DIGIT_BITS as usize / 8)) {
                let digit = bytes.iter().rfold(0, |high, byte| high << 8 | i64::from(*byte));
                digits.push((first + place, sign * digit));
            }
        }
        Ok(digits)
    }

    /// The sums are given by falling number.
    fn terms(&self, sums: &[(u64, i128)], budget: &Budget) -> Result<Vec<(Monomial, Integer)>, Stop> {
        budget.allocate(sums.len() as u64, size_of::<(Monomial, Integer)>() as u64)?;
        let term = |digits: &[(u64, i128)]| {
            let mut rest = digits[0].0;
            let monomial = Monomial::new(self.weights.iter().map(|(variable, weight)| {
                let exponent = rest / weight;
                rest %= weight;
                (*variable, exponent as u32)
            }));
            let mut coefficient = Integer::ZERO;
            for (number, sum) in digits {
                budget.work(100 + self.places as usize)?;
                coefficient += Integer::from(*sum) << (number % self.places * DIGIT_BITS);
            }
            budget.number(coefficient.bits())?;
            Ok((monomial, coefficient))
        };
        sums.chunk_by(|left, right| left.0 / self.places == right.0 / self.places).map(term).collect()
    }
}

fn sums_in_array(
    left: &[(u64, i64)],
    right: &[(u64, i64)],
    count: u64,
    budget: &Budget,
) -> Result<Vec<(u64, i128)>, Stop> {
    budget.allocate(count, 48)?;
    let mut sums = vec![0; count as usize];
    // A part of one factor at a time keeps its sums in the cache.
    for part in right.chunks(512) {
        for &(number, digit) in left {
            budget.work(part.len())?;
            let shifted = &mut sums[number as usize..];
            for &(other_number, other) in part {
                shifted[other_number as usize] += i128::from(digit) * i128::from(other);
            }
        }
    }
    Ok(sums.into_iter().enumerate().rev().filter(|(_, sum)| *sum != 0).map(|(at, sum)| (at as u64, sum)).collect())
}

fn sums_in_table(left: &[(u64, i64)], right: &[(u64, i64)], budget: &Budget) -> Result<Vec<(u64, i128)>, Stop> {
    let mut sums = FxHashMap::<u64, i128>::default();
    for part in right.chunks(512) {
        for &(number, digit) in left {
            budget.work(10 * part.len())?;
            budget.allocate((sums.len() + part.len()) as u64, 64)?;
            for &(other_number, other) in part {
                *sums.entry(number + other_number).or_default() += i128::from(digit) * i128::from(other);
            }
        }
    }
    let mut sums: Vec<_> = sums.into_iter().collect();
    sums.arrange_by_key(|(number, _)| std::cmp::Reverse(*number));
    Ok(sums)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_gives_the_sum_of_all_products_of_terms() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..400 {
            let (degree, bits) = ([2, 9, 1000, 1 << 30][round % 4], [1, 47, 48, 49, 96, 97, 300, 900][round / 4 % 8]);
            let [left, right] = [(); 2].map(|()| {
                let term = |_| {
                    let monomial = Monomial::new((0..3).map(|variable| (variable, random.u32(..degree))));
                    let magnitude = (Integer::from(1) << random.u32(bits.max(2) - 1..=bits + 1)) - random.u8(..2);
                    (monomial, if random.bool() { -magnitude } else { magnitude })
                };
                (0..1 + round % 23).map(term).collect::<BTreeMap<_, _>>()
            });
            let mut expected = BTreeMap::<Monomial, Integer>::new();
            for ((m, a), (n, b)) in left.iter().flat_map(|first| right.iter().map(move |second| (first, second))) {
                *expected.entry(m.times(n).unwrap()).or_default() += a * b;
            }
            let [left, right] =
                [&left, &right].map(|terms| terms.keys().zip(terms.values().cloned()).collect::<Vec<_>>());
            let mut found = multiply(&left, &right, &Budget::unlimited()).unwrap();
            found.retain(|(_, sum)| *sum != Integer::ZERO);
            found.arrange();
            assert_eq!(found, expected.into_iter().filter(|(_, sum)| *sum != Integer::ZERO).collect::<Vec<_>>());
        }
    }
}
