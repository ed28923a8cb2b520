//! Rational reconstruction.

use dashu_int::ops::{DivEuclid, RemEuclid};
use dashu_int::{IBig, Sign};
use jacobian_values::{Budget, Stop};

use crate::integer::big::bits;
use crate::integer::euclid::halfway;

/// The shortest nonzero `[n, d]` with n ≡ d*residue and d ≥ 0.
///
/// If the residue is that of a fraction in lowest terms with n^2 + d^2 < modulus, this is that fraction. Otherwise n
/// and d each have about half the bits of the modulus, and d may be 0.
pub fn smallest_fraction(residue: &IBig, modulus: &IBig, budget: &Budget) -> Result<[IBig; 2], Stop> {
    let residue = IBig::from(residue.rem_euclid(modulus));
    if residue.is_zero() {
        return Ok([IBig::ZERO, IBig::ONE]);
    }
    let [mut long, mut short] = halfway(modulus.clone(), residue, budget)?.map(|[r, _, t]| [r, t]);
    // Lagrange's reduction of the plane lattice ends in a step or two from here.
    let dot = |left: &[IBig; 2], right: &[IBig; 2]| &left[0] * &right[0] + &left[1] * &right[1];
    let mut norm = dot(&short, &short);
    loop {
        budget.work(200 + 4 * bits(modulus) as usize)?;
        let nearest = (dot(&long, &short) + (&norm >> 1)).div_euclid(&norm);
        long = [0, 1].map(|at| &long[at] - &nearest * &short[at]);
        let reduced = dot(&long, &long);
        if reduced >= norm {
            return Ok(if short[1].sign() == Sign::Negative { short.map(|entry| -entry) } else { short });
        }
        (long, short, norm) = (short, long, reduced);
    }
}
