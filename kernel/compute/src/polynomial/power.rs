//! High powers of short polynomials by Miller's recurrence, which finds each term from a few earlier ones.
//!
//! With monomials packed into exponents of one variable, g = f^n satisfies f*g' = n*f'*g. If f starts at the
//! exponent 0, that says k*f[0]*g[k] is the sum over i > 0 of ((n + 1)*i - k)*f[i]*g[k - i].

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::packing::Packing;
use super::sparse::Term;
use crate::integer::big::{self, bits};

/// `None` if the monomials do not pack. There are two terms or more.
pub fn by_recurrence(terms: &[Term], n: u32, budget: &Budget) -> Result<Option<Vec<Term>>, Stop> {
    let Some(packing) = Packing::up_to(&Packing::corner(terms).power(n)?, 1) else { return Ok(None) };
    // Exponents count down from the lead, so that terms come in falling order.
    let (top, lead) = (packing.key(&terms[0].0), &terms[0].1);
    let last = (top - packing.key(&terms[terms.len() - 1].0)) * u64::from(n);
    // Each with how many terms of the power it has met.
    let mut others: Vec<_> =
        terms[1..].iter().map(|(monomial, value)| (top - packing.key(monomial), value, 0)).collect();
    let (mut exponents, mut power) = (vec![0u64], vec![(terms[0].0.power(n)?, big::power(lead, n, budget)?)]);
    loop {
        let next =
            |(gap, _, met): &(u64, _, usize)| exponents.get(*met).and_then(|exponent| exponent.checked_add(*gap));
        let Some(k) = others.iter().filter_map(next).min().filter(|k| *k <= last) else { return Ok(Some(power)) };
        let mut sum = IBig::ZERO;
        budget.work(100 + 5 * others.len())?;
        for (gap, value, met) in others.iter_mut().filter(|other| next(other) == Some(k)) {
            let weight = (i128::from(n) + 1) * i128::from(*gap) - i128::from(k);
            sum += big::product(&power[*met].1, &(*value * IBig::from(weight)), budget)?;
            *met += 1;
        }
        if !sum.is_zero() {
            budget.number(bits(&sum))?;
            exponents.push(k);
            power.push((packing.monomial(top * u64::from(n) - k), sum / (lead * k)));
        }
    }
}
