//! Narrows the interval around a simple root, with twice the gain at each step that succeeds.

use dashu_int::IBig;
use jacobian_values::{Budget, Rational, Stop};

use super::sign::sign;
use crate::integer::big::{bits, from_big, product, to_big};

/// count/2^places.
fn dyadic(count: &IBig, places: usize) -> Rational {
    let twos = count.trailing_zeros().unwrap_or(places).min(places);
    Rational::from_coprime(from_big(&(count >> twos)), from_big(&(IBig::ONE << (places - twos))))
}

/// Newton's step from count/2^places, in the same units. It is only a guess.
fn guess(coefficients: &[IBig], count: &IBig, places: usize, budget: &Budget) -> Result<Option<IBig>, Stop> {
    let (mut value, mut slope) = (IBig::ZERO, IBig::ZERO);
    for coefficient in coefficients.iter().rev() {
        slope = (product(&slope, count, budget)? >> places) + &value;
        value = (product(&value, count, budget)? >> places) + (coefficient << (2 * places + 64));
    }
    Ok((!slope.is_zero()).then(|| count - (value << places) / slope))
}

/// An interval that is at least 2^`wanted` times shorter, or the root twice. The ends have powers of two below them,
/// and `above` is the sign at the upper one.
pub(super) fn narrowed(
    coefficients: &[IBig],
    ends: [&Rational; 2],
    above: i8,
    mut wanted: usize,
    budget: &Budget,
) -> Result<[Rational; 2], Stop> {
    let own_places = |end: &Rational| end.denominator().bits() as usize - 1;
    let mut places = own_places(ends[0]).max(own_places(ends[1]));
    let [mut low, mut high] = ends.map(|end| to_big(end.numerator()) << (places - own_places(end)));
    let mut gain = 2;
    while wanted > 0 {
        gain = wanted.min(gain);
        // Units so fine that the next interval is at least eight of them.
        let finer = (gain + 4).saturating_sub(bits(&(&high - &low)) as usize);
        (low, high, places) = (low << finer, high << finer, places + finer);
        let (middle, radius) = ((&low + &high) >> 1, (&high - &low) >> (gain + 1));
        let sign_at = |count: &IBig| sign(coefficients, &dyadic(count, places), budget);
        if let Some(centre) = guess(coefficients, &middle, places, budget)? {
            let (left, right) = ((&centre - &radius).max(low.clone()), (centre + radius).min(high.clone()));
            if left < right && sign_at(&left)? == -above && sign_at(&right)? == above {
                (low, high, wanted, gain) = (left, right, wanted - gain, 2 * gain);
                continue;
            }
        }
        match sign_at(&middle)? {
            0 => return Ok([(); 2].map(|()| dyadic(&middle, places))),
            found if found == above => high = middle,
            _ => low = middle,
        }
        (wanted, gain) = (wanted - 1, (gain / 2).max(2));
    }
    Ok([low, high].map(|end| dyadic(&end, places)))
}
