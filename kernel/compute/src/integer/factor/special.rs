//! Factors that the form of a number gives away.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, SquareRoot, SquareRootRem};
use jacobian_values::{Budget, Stop};

use crate::integer::euclid::natural_gcd;
use crate::integer::power::highest_root;

/// If the whole is b^k - 1 or b^k + 1, splits a divisor of it along the factors b^d - 1 or b^d + 1.
pub fn algebraic_pieces(whole: &UBig, mut rest: UBig, budget: &Budget) -> Result<Vec<UBig>, Stop> {
    let mut pieces = Vec::new();
    for is_below in [true, false] {
        let (base, exponent) = highest_root(&if is_below { whole + 1u8 } else { whole - 1u8 }, 1, budget)?;
        for divisor in (1..exponent).filter(|divisor| exponent % divisor == 0) {
            let power = base.pow(divisor as usize);
            let piece = natural_gcd(&rest, &if is_below { power - 1u8 } else { power + 1u8 }, budget)?;
            rest /= &piece;
            pieces.push(piece);
        }
    }
    pieces.push(rest);
    Ok(pieces)
}

/// By a few steps of Fermat's method, which finds two factors that share their leading half.
pub fn close_divisor(n: &UBig, budget: &Budget) -> Result<Option<UBig>, Stop> {
    let mut middle = n.sqrt();
    for _ in 0..(n.bit_len() / 16).saturating_sub(4).min(64) {
        budget.number(n.bit_len() as u64)?;
        middle += 1u8;
        let (half_gap, excess) = (middle.sqr() - n).sqrt_rem();
        if excess.is_zero() {
            return Ok(Some(middle - half_gap));
        }
    }
    Ok(None)
}
