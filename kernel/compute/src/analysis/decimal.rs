//! From a ball or a fraction to ends with a power of ten below them.

use dashu_int::IBig;
use dashu_int::ops::{Abs, DivEuclid};
use jacobian_values::{Budget, Long, Rational, Stop};

use super::MOST_LEADING_ZEROS;
use super::ball::Ball;
use super::product::leading;
use crate::integer::big::{bits, from_big, power, product, to_big};
use crate::integer::decimal::print;

pub struct Enclosed {
    pub ends: [Long<Rational>; 2],
    /// The end nearer to zero, or the middle.
    pub decimal: String,
}

/// For a number of about 2^(top - 2) or more: no fewer than its zeros after the point, unless those are too many.
pub(super) fn zeros_at_most(top: i64) -> i64 {
    let zeros = (4 - top).max(0) * 302 / 1000;
    if zeros <= MOST_LEADING_ZEROS + 40 { zeros } else { 0 }
}

/// A count of units of 10^-places in lowest terms, with the twos and the fives that cancel. Nothing else can.
fn reduced(mut count: IBig, places: usize, budget: &Budget) -> Result<(Rational, [usize; 2]), Stop> {
    let Some(twos) = count.trailing_zeros() else { return Ok((Rational::default(), [places; 2])) };
    let (twos, mut fives, mut step) = (twos.min(places), 0, 1);
    count >>= twos;
    while step > 0 {
        let divisor = power(&5.into(), step as u32, budget)?;
        if fives + step <= places && (&count % &divisor).is_zero() {
            (count, fives, step) = (count / divisor, fives + step, 2 * step);
        } else {
            step /= 2;
        }
    }
    let denominator = power(&5.into(), (places - fives) as u32, budget)? << (places - twos);
    Ok((Rational::from_coprime(from_big(&count), from_big(&denominator)), [twos, fives]))
}

pub(super) fn fraction(count: IBig, places: usize, budget: &Budget) -> Result<Rational, Stop> {
    Ok(reduced(count, places, budget)?.0)
}

fn unprinted(number: Rational) -> Long<Rational> {
    Long { number, printed: None }
}

/// A long end, printed from the digits of `count`'s magnitude by short division. Printing it anew costs far more.
fn end(count: IBig, digits: &[u8], places: usize, budget: &Budget) -> Result<Long<Rational>, Stop> {
    let mut text = String::from(if count < IBig::ZERO { "-" } else { "" });
    let (number, [twos, fives]) = reduced(count, places, budget)?;
    if places < 40 || twos.max(fives) > 9 {
        return Ok(unprinted(number));
    }
    let (divisor, mut carried, mut quotient) = ((1u64 << twos) * 5u64.pow(fives as u32), 0, String::new());
    for group in digits.rchunks(9).rev() {
        carried = group.iter().fold(carried, |number, digit| number * 10 + u64::from(digit - b'0'));
        quotient.push_str(&itoa::Buffer::new().format(10u64.pow(9) + carried / divisor)[1..]);
        carried %= divisor;
    }
    text.push_str(quotient.trim_start_matches('0'));
    text.extend(["/", itoa::Buffer::new().format(10u64.pow(9) / divisor), &"0".repeat(places - 9)]);
    Ok(Long { number, printed: Some(text) })
}

fn with_point(digits: &str, places: usize, is_negative: bool) -> String {
    let sign = if is_negative { "-" } else { "" };
    let mut text = [sign, &"0".repeat((places + 1).saturating_sub(digits.len())), digits].concat();
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    text
}

/// From `floor` to the next count, without the places that were allowed for zeros which are not there.
fn between(mut floor: IBig, digits: i64, mut places: i64, budget: &Budget) -> Result<Enclosed, Stop> {
    let is_negative = floor < IBig::ZERO;
    let nearer = |floor: &IBig| floor + u8::from(is_negative);
    if places > digits {
        let too_long = power(&10.into(), digits as u32, budget)?;
        while places > digits && nearer(&floor).abs() >= too_long {
            (floor, places) = (floor.div_euclid(IBig::from(10)), places - 1);
        }
    }
    let (places, near) = (places as usize, print(&nearer(&floor).abs(), budget)?);
    let mut far = [b"0", near.as_bytes()].concat();
    let last = far.iter().rposition(|digit| *digit != b'9').expect("the first is 0");
    far[last] += 1;
    far[last + 1..].fill(b'0');
    let [low, high] = if is_negative { [&far, near.as_bytes()] } else { [near.as_bytes(), &far] };
    let ends = [end(floor.clone(), low, places, budget)?, end(floor + 1u8, high, places, budget)?];
    Ok(Enclosed { ends, decimal: with_point(&near, places, is_negative) })
}

/// `None` if the ball holds a number with so many places, unless that `may_straddle`.
pub(super) fn of_ball(
    ball: &Ball,
    digits: i64,
    places: i64,
    may_straddle: bool,
    budget: &Budget,
) -> Result<Option<Enclosed>, Stop> {
    let scale = power(&5.into(), places as u32, budget)?;
    let (mid, radius) = (leading(&ball.mid, &scale, 0, budget)?, &ball.radius * scale);
    match (Ball { mid, radius, exponent: ball.exponent + places }).floors() {
        [low, high] if low == high => between(low, digits, places, budget).map(Some),
        [_, middle] if may_straddle => {
            let end = |offset: i8| fraction(&middle * 10u8 + offset, places as usize + 1, budget).map(unprinted);
            Ok(Some(Enclosed {
                ends: [end(-1)?, end(1)?],
                decimal: with_point(&print(&(&middle).abs(), budget)?, places as usize, middle < IBig::ZERO),
            }))
        }
        _ => Ok(None),
    }
}

/// A fraction is its own enclosure, unless it is much longer than the digits that were asked for.
pub(super) fn of_fraction(number: Rational, digits: i64, budget: &Budget) -> Result<Enclosed, Stop> {
    let (above, below) = (to_big(number.numerator()), to_big(number.denominator()));
    let places = digits + if above.is_zero() { 0 } else { zeros_at_most(bits(&above) as i64 - bits(&below) as i64) };
    let scaled = product(&above, &power(&10.into(), places as u32, budget)?, budget)?;
    // A negative number that ends there belongs to the interval below it, whose end nearer to zero it is.
    let floor = (scaled - u8::from(above < IBig::ZERO)).div_euclid(&below);
    let mut enclosed = between(floor, digits, places, budget)?;
    if bits(&below) as i64 <= 4 * places + 64 {
        enclosed.ends = [number.clone(), number].map(unprinted);
    }
    Ok(enclosed)
}
