//! Why a polynomial is irreducible. Coefficients run from the constant up.

use jacobian_values::integer::{power, product};
use jacobian_values::{Budget, Integer, fields};
use num_traits::{One, Signed};

use super::dense::{Dense, derivative};
use crate::modulo::{in_field, word_prime};
use crate::{Checked, Refusal, require};

fields! {
    /// One reason over Q. A linear polynomial needs none.
    pub struct Irreducible {
        /// It is the cyclotomic polynomial of this order.
        cyclotomic: Option<u32>,
        lifted: Option<Lifted>,
    }

    /// Factors modulo prime^exponent, and for each but the last a weight for each of the `positions`.
    pub struct Lifted {
        prime: Integer,
        exponent: u32,
        factors: Vec<Vec<Integer>>,
        positions: Vec<u32>,
        weights: Vec<Vec<Integer>>,
    }
}

/// The modulus is prime.
pub fn is_irreducible_modulo(whole: &[Integer], prime: &Integer, budget: &Budget) -> Checked<bool> {
    in_field!(prime, |residues| {
        let dense = Dense { residues, budget };
        dense.is_irreducible(&dense.read(whole)?)
    })
}

/// Over Q, for a polynomial that is not constant. `false` if no reason is given.
pub fn is_shown_irreducible(whole: &[Integer], reason: Option<&Irreducible>, budget: &Budget) -> Checked<bool> {
    match reason {
        _ if whole.len() == 2 => {}
        Some(Irreducible { cyclotomic: Some(order), .. }) => cyclotomic(whole, *order, budget)?,
        Some(Irreducible { lifted: Some(evidence), .. }) => lifted(whole, evidence, budget)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// Cyclotomic polynomials are irreducible. That of order m > 1 has degree phi(m), and as a power series it is the
/// product of (1 - x^(m/d))^mu(d) over the square-free divisors d of m.
pub(super) fn cyclotomic(whole: &[Integer], order: u32, budget: &Budget) -> Checked {
    let (mut steps, mut rest, mut totient) = (vec![(order as usize, true)], order as usize, order as usize);
    let mut prime = 2;
    while rest > 1 {
        budget.work(5)?;
        if rest % prime == 0 {
            steps.extend(steps.clone().into_iter().map(|(step, multiplies)| (step / prime, !multiplies)));
            totient -= totient / prime;
            while rest % prime == 0 {
                rest /= prime;
            }
        } else {
            prime = if prime > rest / prime { rest } else { prime + 1 };
        }
    }
    require(order > 1 && totient == whole.len() - 1, "the degree is not the totient of the order")?;
    let mut series = vec![Integer::ZERO; whole.len()];
    series[0] = Integer::one();
    for (step, multiplies) in steps {
        for index in step..series.len() {
            budget.work(50)?;
            if multiplies {
                let at = series.len() - 1 - (index - step);
                series[at] = &series[at] - &series[at - step];
            } else {
                series[index] = &series[index] + &series[index - step];
            }
        }
    }
    require(series == whole, "the factor is not that cyclotomic polynomial")
}

/// Let f have degree n, be square-free of that degree modulo p, and be the product modulo P = p^k of factors g that
/// are irreducible modulo p. If f splits in Z[x], one part h is prime to the last g. By Hensel's lemma h is, modulo
/// P, a unit times the product of some of the others. So f*h'/h is the sum of f*g'/g over those.
///
/// f*h'/h is also the sum of f/(x - root) over the roots of h, and has integer coefficients. Expanding from the top
/// for a root within the unit circle, and from the bottom for one outside, no coefficient of f/(x - root) is above
/// the sum |f| of the magnitudes of f's. So no coefficient of f*h'/h is above n|f|.
///
/// Take a weighted sum of coefficients. If its distance from a multiple of P is greater for one g than for all the
/// others and f*h'/h together, then that g is no part of h. With such weights for each g, h is a constant.
fn lifted(whole: &[Integer], evidence: &Lifted, budget: &Budget) -> Checked {
    let Lifted { prime, exponent, factors, positions, weights } = evidence;
    let residues = &word_prime(prime).ok_or_else(|| Refusal::wrong("`prime` is not a prime below 2^63"))?;
    require(*exponent > 0, "the exponent is 0")?;
    let modulus = power(prime, *exponent, budget)?;
    let (low, high) = (Dense { residues, budget }, Dense { residues: &modulus, budget });
    let image = low.read(whole)?;
    require(image.len() == whole.len(), "the prime divides the lead")?;
    require(low.are_coprime(image, low.read(&derivative(whole))?)?, "there is a repeated factor modulo the prime")?;
    let mut multiplied = vec![Integer::one()];
    for factor in factors {
        let image = low.read(factor)?;
        require(image.len() == factor.len() && low.is_irreducible(&image)?, "a lifted factor is not irreducible")?;
        multiplied = high.product(&multiplied, &high.read(factor)?)?;
    }
    require(multiplied == high.read(whole)?, "the lifted factors do not multiply to the factor")?;

    require(weights.len() + 1 == factors.len(), "each lifted factor but the last needs weights")?;
    let mut samples = Vec::new();
    for factor in &factors[..weights.len()] {
        let [cofactor, _] = high.divide(multiplied.clone(), &high.read(factor)?)?;
        let logarithmic = high.product(&high.read(&derivative(factor))?, &cofactor)?;
        budget.work(positions.len().saturating_mul(50))?;
        samples.push(Vec::from_iter(
            positions.iter().map(|at| logarithmic.get(*at as usize).cloned().unwrap_or_default()),
        ));
    }
    let bound = whole.iter().map(Integer::abs).sum::<Integer>() * (whole.len() - 1);
    for (excluded, weights) in weights.iter().enumerate() {
        require(weights.len() == positions.len(), "each position needs one weight")?;
        let mut margin = -product(&weights.iter().map(Integer::abs).sum(), &bound, budget)?;
        for (index, sample) in samples.iter().enumerate() {
            budget.number(modulus.bits())?;
            let terms = weights.iter().zip(sample).map(|(weight, coefficient)| product(weight, coefficient, budget));
            let residue = terms.sum::<Result<Integer, _>>()?.abs() % &modulus;
            let distance = (&modulus - &residue).min(residue);
            margin += if index == excluded { distance } else { -distance };
        }
        require(margin.is_positive(), "the weights do not exclude a lifted factor")?;
    }
    Ok(())
}
