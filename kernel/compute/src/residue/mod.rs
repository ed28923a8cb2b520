//! Algorithms on residues, modulo any positive integer.

mod index_calculus;
mod logarithm;
mod order;
mod prime_order;
mod square;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Integer, Stop};
use num_traits::Signed;

use crate::integer::big::{from_natural, to_big, to_natural};
use crate::integer::euclid::{extended_gcd, natural_gcd};
use crate::integer::ring::{power_modulo, residue};
pub use logarithm::{Logarithm, Outsider, logarithm};
pub use order::{PrimitiveRoot, order, primitive_root};
pub use square::{SquareRoot, jacobi_symbol, quadratic_residues, square_root};

/// The least residue, and the modulus.
fn reduced(n: &Integer, modulus: &Integer, budget: &Budget) -> Result<(UBig, UBig), Stop> {
    budget.number(n.bits())?;
    let modulus = to_natural(modulus);
    Ok((residue(&to_big(n), &modulus), modulus))
}

/// The gcd, and the multiplier of n that gives it modulo the modulus.
fn gcd_and_multiplier(n: &UBig, modulus: &UBig, budget: &Budget) -> Result<(UBig, UBig), Stop> {
    let [common, multiplier, _] = extended_gcd((n % modulus).into(), modulus.clone().into(), budget)?;
    Ok((common.into_parts().1, residue(&multiplier, modulus)))
}

fn inverse_modulo(n: &UBig, modulus: &UBig, budget: &Budget) -> Result<Option<UBig>, Stop> {
    gcd_and_multiplier(n, modulus, budget).map(|(common, multiplier)| common.is_one().then_some(multiplier))
}

pub fn inverse(n: &Integer, modulus: &Integer, budget: &Budget) -> Result<Option<Integer>, Stop> {
    let (n, modulus) = reduced(n, modulus, budget)?;
    Ok(inverse_modulo(&n, &modulus, budget)?.as_ref().map(from_natural))
}

/// `None` for a negative power of a number with no inverse.
pub fn power(base: &Integer, exponent: &Integer, modulus: &Integer, budget: &Budget) -> Result<Option<Integer>, Stop> {
    let (base, modulus) = reduced(base, modulus, budget)?;
    let base = if exponent.is_negative() { inverse_modulo(&base, &modulus, budget)? } else { Some(base) };
    base.map(|base| Ok(from_natural(&power_modulo(&base, &to_natural(exponent), &modulus, budget)?))).transpose()
}

pub struct Congruence {
    /// The least solution, or the places of two congruences that disagree.
    pub solution: Result<Integer, [usize; 2]>,
    pub modulus: Integer,
}

pub fn chinese_remainder(residues: &[Integer], moduli: &[Integer], budget: &Budget) -> Result<Congruence, Stop> {
    let congruences: Vec<_> =
        residues.iter().zip(moduli).map(|(n, m)| reduced(n, m, budget)).collect::<Result<_, _>>()?;
    let (mut solution, mut lcm, mut clash) = (UBig::ZERO, UBig::ONE, None);
    for (place, (wanted, modulus)) in congruences.iter().enumerate() {
        let (common, multiplier) = gcd_and_multiplier(&lcm, modulus, budget)?;
        let (gap, growth) = (wanted + modulus - &solution % modulus, modulus / &common);
        if clash.is_none() && !(&gap % &common).is_zero() {
            for (earlier, (other, other_modulus)) in congruences[..place].iter().enumerate() {
                let shared = natural_gcd(modulus, other_modulus, budget)?;
                clash = clash.or((wanted % &shared != other % &shared).then_some([earlier, place]));
            }
        }
        budget.number((lcm.bit_len() + growth.bit_len()) as u64)?;
        solution += gap / common * multiplier % &growth * &lcm;
        lcm *= growth;
    }
    Ok(Congruence { solution: clash.map_or_else(|| Ok(from_natural(&solution)), Err), modulus: from_natural(&lcm) })
}
