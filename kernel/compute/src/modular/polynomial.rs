//! Polynomials in one variable modulo a prime: coefficients from the constant up, with no leading zero.

use jacobian_values::{Budget, Stop};

use super::Field;

pub fn trim(polynomial: &mut Vec<u64>) {
    while polynomial.pop_if(|lead| *lead == 0).is_some() {}
}

/// Euclid's algorithm on the first polynomial of each row. The others in the row get the same row operations.
/// Returns the row of the monic gcd. The two are not both zero.
pub fn euclid<const N: usize>(
    field: Field,
    [mut upper, mut lower]: [[Vec<u64>; N]; 2],
    budget: &Budget,
) -> Result<[Vec<u64>; N], Stop> {
    while let Some(&lead) = lower[0].last() {
        let inverse = field.inverse(lead);
        while let Some(shift) = upper[0].len().checked_sub(lower[0].len()) {
            let factor = field.times(upper[0][upper[0].len() - 1], inverse);
            for (target, source) in upper.iter_mut().zip(&lower) {
                budget.work(20 + source.len())?;
                target.resize(target.len().max(shift + source.len()), 0);
                field.subtract_multiple(&mut target[shift..], factor, source);
            }
            trim(&mut upper[0]);
        }
        upper.iter_mut().for_each(trim);
        std::mem::swap(&mut upper, &mut lower);
    }
    let inverse = field.inverse(upper[0][upper[0].len() - 1]);
    Ok(upper.map(|polynomial| polynomial.into_iter().map(|residue| field.times(residue, inverse)).collect()))
}
