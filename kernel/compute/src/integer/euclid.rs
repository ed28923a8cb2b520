//! Greatest common divisors. dashu's take quadratic time and cannot be interrupted, so large pairs are first
//! shrunk by halves.

use dashu_int::ops::{Abs, DivRem, DivRemEuclid, ExtendedGcd, Gcd};
use dashu_int::{IBig, Sign, UBig};
use jacobian_values::{Budget, Stop};

use super::big::{bits, times};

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
    let (whole, rest) = numerator.div_rem_euclid(&denominator);
    let mut pair = Reduction { quotients: Some(vec![whole]), ..Reduction::of(denominator, rest.into()) };
    while !pair.rows[1][0].is_zero() {
        pair = pair.restarted();
        pair.halve(budget)?;
    }
    Ok(pair.quotients.unwrap_or_default())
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
    /// If they are wanted. A step that overshoots is then taken back.
    quotients: Option<Vec<IBig>>,
}

impl Reduction {
    fn of(left: IBig, right: IBig) -> Self {
        let rows = [[left, IBig::ONE, IBig::ZERO], [right, IBig::ZERO, IBig::ONE]];
        let mut pair = Reduction { rows, quotients: None };
        pair.normalise();
        pair
    }

    fn restarted(self) -> Self {
        let [[large, ..], [small, ..]] = self.rows;
        Reduction { quotients: self.quotients, ..Reduction::of(large, small) }
    }

    /// Quotients are the true ones if the remainders that they leave are positive and falling.
    fn take_back_to(&mut self, trusted: usize) {
        let Some(quotients) = &mut self.quotients else { return self.normalise() };
        let [large, small] = &mut self.rows;
        while quotients.len() > trusted && (small[0] <= IBig::ZERO || large[0] <= small[0]) {
            let quotient = quotients.pop().unwrap_or_default();
            small.iter_mut().zip(&*large).for_each(|(small, large)| *small += &quotient * large);
            std::mem::swap(large, small);
        }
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
                let trusted = self.quotients.as_ref().map_or(0, Vec::len);
                let steps = match (u128::try_from(&large), u128::try_from(&small)) {
                    (Ok(large), Ok(small)) => word_steps(large, small, &mut self.quotients),
                    _ => {
                        let mut top = Reduction { quotients: self.quotients.take(), ..Reduction::of(large, small) };
                        top.halve(budget)?;
                        self.quotients = top.quotients;
                        top.rows.map(|[_, s, t]| [s, t])
                    }
                };
                self.apply(&steps, budget)?;
                self.take_back_to(trusted);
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
                *entry = times(s, &self.rows[0][column]) + times(t, &self.rows[1][column]);
            }
        }
        self.rows = rows;
        Ok(())
    }

    fn divide(&mut self, budget: &Budget) -> Result<(), Stop> {
        let [large, small] = &mut self.rows;
        budget.work(100 + bits(&large[0]) as usize / 8)?;
        let (quotient, remainder) = (&large[0]).div_rem(&small[0]);
        *large = [remainder, &large[1] - &quotient * &small[1], &large[2] - &quotient * &small[2]];
        self.rows.swap(0, 1);
        if let Some(quotients) = &mut self.quotients {
            quotients.push(quotient);
        }
        Ok(())
    }
}

/// The steps of Euclid's algorithm that halve the bits of a pair of double words.
fn word_steps(mut large: u128, mut small: u128, quotients: &mut Option<Vec<IBig>>) -> [[IBig; 2]; 2] {
    let half = 1 << (large.ilog2() / 2 + 1);
    let mut rows = [[1i128, 0], [0, 1]];
    while small >= half {
        let quotient = large / small;
        (large, small) = (small, large - quotient * small);
        rows = [rows[1], [0, 1].map(|column| rows[0][column] - quotient as i128 * rows[1][column])];
        if let Some(quotients) = quotients {
            quotients.push(quotient.into());
        }
    }
    rows.map(|row| row.map(IBig::from))
}
