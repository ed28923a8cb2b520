//! Greatest common divisors. dashu's take quadratic time and cannot be interrupted, so large pairs are first
//! shrunk by halves.

use dashu_int::ops::{Abs, DivRem, DivRemEuclid, ExtendedGcd, Gcd};
use dashu_int::{IBig, Sign, UBig};
use jacobian_values::{Budget, Stop};

use super::big::bits;

/// Below this, dashu takes a few milliseconds.
const DIRECT_BITS: u64 = 1 << 16;

/// Nonnegative.
pub fn gcd(left: &IBig, right: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    if bits(left).min(bits(right)) > DIRECT_BITS {
        let mut pair = Reduction::of(left.clone().abs(), right.clone().abs());
        while bits(&pair.rows[1][0]) > DIRECT_BITS {
            pair = pair.restarted();
            pair.halve(budget)?;
        }
        return gcd(&pair.rows[0][0], &pair.rows[1][0], budget);
    }
    budget.work(50 + (bits(left).max(bits(right)) / 64 * (bits(left).min(bits(right)) / 64)) as usize)?;
    Ok(if left.is_zero() { right.clone().abs() } else { left.gcd(right).into() })
}

pub fn natural_gcd(left: &UBig, right: &UBig, budget: &Budget) -> Result<UBig, Stop> {
    Ok(gcd(left.as_ibig(), right.as_ibig(), budget)?.into_parts().1)
}

/// The quotients of Euclid's algorithm, for a positive denominator. Only the first can be zero or negative.
pub fn quotients(numerator: IBig, denominator: IBig, budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let (mut pair, mut quotients) = ((numerator, denominator), Vec::new());
    while !pair.1.is_zero() {
        budget.work(50 + bits(&pair.0) as usize / 32)?;
        let (quotient, remainder) = pair.0.div_rem_euclid(&pair.1);
        quotients.push(quotient);
        pair = (pair.1, remainder.into());
    }
    Ok(quotients)
}

/// `[g, s, t]` with g = s*left + t*right, for nonnegative numbers.
pub fn extended_gcd(left: IBig, right: IBig, budget: &Budget) -> Result<[IBig; 3], Stop> {
    budget.number(bits(&left).max(bits(&right)))?;
    let mut pair = Reduction::of(left, right);
    while bits(&pair.rows[1][0]) > DIRECT_BITS {
        pair.halve(budget)?;
    }
    let [large, small] = pair.rows;
    if small[0].is_zero() {
        return Ok(large);
    }
    let (_, s, t) = (&large[0]).gcd_ext(&small[0]);
    Ok([0, 1, 2].map(|column| &s * &large[column] + &t * &small[column]))
}

/// Two rows `[r, s, t]` that Euclid's algorithm meets about halfway, for `left` > `right` > 0.
pub fn halfway(left: IBig, right: IBig, budget: &Budget) -> Result<[[IBig; 3]; 2], Stop> {
    let mut pair = Reduction::of(left, right);
    pair.halve(budget)?;
    Ok(pair.rows)
}

/// Two rows `[r, s, t]` with r = s*left + t*right, the larger r first. They stay a basis of the same lattice, so
/// a step that overshoots costs time and nothing else.
struct Reduction {
    rows: [[IBig; 3]; 2],
}

impl Reduction {
    fn of(left: IBig, right: IBig) -> Self {
        let mut pair = Reduction { rows: [[left, IBig::ONE, IBig::ZERO], [right, IBig::ZERO, IBig::ONE]] };
        pair.normalise();
        pair
    }

    fn restarted(self) -> Self {
        let [[large, ..], [small, ..]] = self.rows;
        Reduction::of(large, small)
    }

    fn normalise(&mut self) {
        for row in self.rows.iter_mut().filter(|row| row[0].sign() == Sign::Negative) {
            *row = std::mem::take(row).map(|entry| -entry);
        }
        if self.rows[0][0] < self.rows[1][0] {
            self.rows.swap(0, 1);
        }
    }

    /// Brings the smaller number down to half the bits of the larger, by at least one step.
    fn halve(&mut self, budget: &Budget) -> Result<(), Stop> {
        let size = bits(&self.rows[0][0]);
        self.divide(budget)?;
        while bits(&self.rows[1][0]) > size / 2 {
            // Halving the leading 2k bits takes k bits off the whole.
            let now = bits(&self.rows[0][0]);
            let leading = (2 * (now - size / 2)).min(size / 2);
            let shift = (now - leading) as usize;
            let [large, small] = [0, 1].map(|row| &self.rows[row][0] >> shift);
            if leading > 8 && bits(&small) > leading / 2 {
                let steps = match (u128::try_from(&large), u128::try_from(&small)) {
                    (Ok(large), Ok(small)) => word_steps(large, small),
                    _ => {
                        let mut top = Reduction::of(large, small);
                        top.halve(budget)?;
                        top.rows.map(|[_, s, t]| [s, t])
                    }
                };
                self.apply(&steps, budget)?;
            }
            if bits(&self.rows[1][0]) > size / 2 {
                self.divide(budget)?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, steps: &[[IBig; 2]; 2], budget: &Budget) -> Result<(), Stop> {
        let mut rows = <[[IBig; 3]; 2]>::default();
        for (row, [s, t]) in rows.iter_mut().zip(steps) {
            for (column, entry) in row.iter_mut().enumerate() {
                budget.work(50 + bits(&self.rows[0][column]) as usize)?;
                *entry = s * &self.rows[0][column] + t * &self.rows[1][column];
            }
        }
        self.rows = rows;
        self.normalise();
        Ok(())
    }

    fn divide(&mut self, budget: &Budget) -> Result<(), Stop> {
        let [large, small] = &mut self.rows;
        budget.work(100 + bits(&large[0]) as usize / 8)?;
        let (quotient, remainder) = (&large[0]).div_rem(&small[0]);
        *large = [remainder, &large[1] - &quotient * &small[1], &large[2] - &quotient * &small[2]];
        self.rows.swap(0, 1);
        Ok(())
    }
}

/// The steps of Euclid's algorithm that halve the bits of a pair of double words.
fn word_steps(mut large: u128, mut small: u128) -> [[IBig; 2]; 2] {
    let half = 1 << (large.ilog2() / 2 + 1);
    let mut rows = [[1i128, 0], [0, 1]];
    while small >= half {
        let quotient = large / small;
        (large, small) = (small, large - quotient * small);
        rows = [rows[1], [0, 1].map(|column| rows[0][column] - quotient as i128 * rows[1][column])];
    }
    rows.map(|row| row.map(IBig::from))
}
