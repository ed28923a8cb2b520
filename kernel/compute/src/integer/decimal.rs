//! Numbers of up to millions of digits in decimal, where products are much faster than dashu's division.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, Sign, UBig};
use jacobian_values::{Budget, Stop};

use super::big::{bits, has_transform, natural_times};
use super::float::Float;

/// dashu prints this many digits as fast.
const SHORT: usize = 20_000;

/// For splitting off `digits` digits. A power of 10 is one of 5, shifted.
struct Level {
    digits: usize,
    power: UBig,
    reciprocal: Float,
}

pub fn print(number: &IBig, budget: &Budget) -> Result<String, Stop> {
    if has_transform() && bits(number) > 8 * SHORT as u64 {
        return by_halves(number, SHORT, budget);
    }
    Ok(number.to_string())
}

fn by_halves(number: &IBig, short: usize, budget: &Budget) -> Result<String, Stop> {
    let least = ((bits(number) - 1) * 30_102 / 100_000) as usize;
    let depth = (least / short).ilog2() + 1;
    let mut levels = Vec::<Level>::new();
    for digits in (1..=depth).rev().map(|halvings| least >> halvings) {
        budget.poll()?;
        let power = match levels.last() {
            Some(Level { power, .. }) => natural_times(power, power) * (1 + 4 * (digits % 2)),
            None => UBig::from(5u8).pow(digits),
        };
        // The leading part has a few more digits than the others, since `least` is rounded down.
        let precision = (digits + least / 20_000 + 40) * 3322 / 1000;
        levels.push(Level { digits, reciprocal: Float::whole(power.clone()).reciprocal(precision), power });
    }
    let (sign, magnitude) = number.clone().into_parts();
    let mut text = String::from(if sign == Sign::Negative { "-" } else { "" });
    append(magnitude, least, &levels, &mut text, budget)?;
    Ok(text)
}

/// With zeros in front, up to `width` digits.
fn append(number: UBig, width: usize, levels: &[Level], text: &mut String, budget: &Budget) -> Result<(), Stop> {
    budget.poll()?;
    let Some((Level { digits, power, reciprocal }, finer)) = levels.split_last() else {
        let printed = number.to_string();
        text.extend((printed.len()..width).map(|_| '0'));
        text.push_str(&printed);
        return Ok(());
    };
    let (low, high) = number.split_bits(*digits);
    // Barrett's estimate, lowered so that it is never too large.
    let precision = high.bit_len().saturating_sub(power.bit_len()) + 8;
    let estimate = Float::whole(high.clone()).cut(precision).times(reciprocal, precision).in_units(0);
    let mut quotient = if estimate.is_zero() { estimate } else { estimate - 1u8 };
    let mut rest = high - natural_times(&quotient, power);
    while rest >= *power {
        rest -= power;
        quotient += 1u8;
    }
    append(quotient, width - digits, finer, text, budget)?;
    append(rest << *digits | low, *digits, finer, text, budget)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_agrees_with_dashu() {
        for digits in [100, 777, 4096, 30_001] {
            let ten = IBig::from(10).pow(digits);
            for number in [&ten - 1u8, &ten + 1u8, -IBig::from(7).pow(digits), ten] {
                assert!(by_halves(&number, 9, &Budget::unlimited()).unwrap() == number.to_string(), "{digits}");
            }
        }
    }
}
