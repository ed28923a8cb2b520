//! Products of cyclotomic polynomials, recognised as products of powers of 1 - x^d.

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Budget, Monomial, Polynomial, Rational, Stop};

use crate::univariate::dense::Dense;

/// The factors with their multiplicities, if they are all cyclotomic.
pub fn factors(whole: &[IBig], budget: &Budget) -> Result<Option<Vec<(Dense, u32)>>, Stop> {
    let Some(orders) = orders(whole, budget)? else { return Ok(None) };
    let factor = |(order, multiplicity)| {
        let (coefficients, stride) = coefficients(order, budget)?;
        let mut factor = vec![IBig::ZERO; (coefficients.len() - 1) * stride + 1];
        factor.iter_mut().step_by(stride).zip(coefficients).for_each(|(place, value)| *place = value.into());
        Ok((factor, multiplicity))
    };
    orders.into_iter().map(factor).collect::<Result<_, _>>().map(Some)
}

/// The order of each factor with its multiplicity, if they are all cyclotomic and that is quick to see.
pub fn orders(whole: &[IBig], budget: &Budget) -> Result<Option<Vec<(usize, u32)>>, Stop> {
    let mirrored =
        whole.iter().zip(whole.iter().rev()).all(|(low, high)| low.as_sign_words().1 == high.as_sign_words().1);
    if !mirrored || !whole.last().is_some_and(IBig::is_one) {
        return Ok(None);
    }
    let signed = whole.iter().map(|coefficient| i64::try_from(coefficient * &whole[0]));
    let Ok(mut series) = signed.collect::<Result<Vec<_>, _>>() else { return Ok(None) };
    // An order below 2^32 is less than seven times its totient.
    series.resize(7 * whole.len(), 0);
    let (mut exponents, mut steps_left) = (BTreeMap::<usize, i64>::new(), 64 + 8 * whole.len().isqrt());
    for step in 1..series.len() {
        while series[step] != 0 {
            budget.work(series.len())?;
            let exponent = -series[step].signum();
            if steps_left == 0 || scale(&mut series, step, -exponent).is_none() {
                return Ok(None);
            }
            *exponents.entry(step).or_default() += exponent;
            steps_left -= 1;
        }
    }
    let mut multiplicities = BTreeMap::<usize, i64>::new();
    for (step, exponent) in &exponents {
        budget.work(4 * step)?;
        (1..=*step)
            .filter(|order| step % order == 0)
            .for_each(|order| *multiplicities.entry(order).or_default() += exponent);
    }
    // A polynomial of the same degree that agrees with the series is the whole.
    let degree: i64 = exponents.iter().map(|(step, exponent)| *step as i64 * exponent).sum();
    let present = multiplicities.into_iter().filter(|(_, multiplicity)| *multiplicity != 0);
    let orders: Option<_> = present.map(|(order, multiplicity)| Some((order, multiplicity.try_into().ok()?))).collect();
    Ok(orders.filter(|_| degree + 1 == whole.len() as i64))
}

/// Multiplies a series by 1 - x^step or by its inverse, unless a coefficient overflows.
fn scale(series: &mut [i64], step: usize, exponent: i64) -> Option<()> {
    if exponent > 0 {
        (step..series.len())
            .rev()
            .try_for_each(|at| series[at].checked_sub(series[at - step]).map(|sum| series[at] = sum))
    } else {
        (step..series.len()).try_for_each(|at| series[at].checked_add(series[at - step]).map(|sum| series[at] = sum))
    }
}

/// In x, for a positive order.
pub fn polynomial(order: u32, budget: &Budget) -> Result<Polynomial, Stop> {
    let (coefficients, stride) = coefficients(order as usize, budget)?;
    let mut terms = Vec::with_capacity(coefficients.len());
    for (place, coefficient) in coefficients.into_iter().enumerate().rev().filter(|(_, value)| *value != 0) {
        budget.work(50)?;
        terms.push((Monomial::new([(0, (place * stride) as u32)]), coefficient.into()));
    }
    Polynomial::new(["x".to_owned()].into(), terms, budget)
}

/// The coefficients of the powers of x^stride, and the stride.
///
/// Sums may wrap on the way, which is exact modulo 2^64. No coefficient is that large below order 169,828,113 (Arnold
/// and Monagan, "Calculating cyclotomic polynomials", 2011), and so none is within the memory limit.
fn coefficients(order: usize, budget: &Budget) -> Result<(Vec<i64>, usize), Stop> {
    let (mut divisors, mut rest, mut radical, mut degree, mut prime) = (vec![(1, true)], order, 1, 1, 2);
    while rest > 1 {
        if rest % prime == 0 {
            divisors.extend(divisors.clone().into_iter().map(|(divisor, is_even)| (divisor * prime, !is_even)));
            (radical, degree) = (radical * prime, degree * (prime - 1));
            while rest % prime == 0 {
                rest /= prime;
            }
        }
        prime = if prime > rest / prime { rest } else { prime + 1 };
    }
    budget.allocate(degree as u64, size_of::<(Monomial, Rational)>() as u64 + 32)?;
    // The upper half mirrors the lower.
    let mut series = vec![0i64; degree / 2 + 1];
    series[0] = 1;
    for (divisor, multiplies) in divisors {
        let (step, length) = (radical / divisor, series.len());
        budget.work(length)?;
        if multiplies {
            (step..length).rev().for_each(|at| series[at] = series[at].wrapping_sub(series[at - step]));
        } else {
            (step..length).for_each(|at| series[at] = series[at].wrapping_add(series[at - step]));
        }
    }
    (series.len()..=degree).for_each(|at| series.push(series[degree - at]));
    series[0] = if order == 1 { -1 } else { 1 };
    Ok((series, order / radical))
}
