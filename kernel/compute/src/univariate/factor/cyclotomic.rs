//! Products of cyclotomic polynomials, recognised as products of powers of 1 - x^d.

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use crate::univariate::dense::Dense;

/// The factors with their multiplicities, if they are all cyclotomic.
pub fn factors(whole: &[IBig], budget: &Budget) -> Result<Option<Vec<(Dense, u32)>>, Stop> {
    let Some(orders) = orders(whole, budget)? else { return Ok(None) };
    orders
        .into_iter()
        .map(|(order, multiplicity)| Ok(polynomial(order, budget)?.map(|factor| (factor, multiplicity))))
        .collect()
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

fn polynomial(order: usize, budget: &Budget) -> Result<Option<Dense>, Stop> {
    let (mut steps, mut rest, mut totient) = (vec![(order, 1)], order, order);
    for prime in 2..=order {
        if rest % prime == 0 {
            steps.extend(steps.clone().into_iter().map(|(step, exponent)| (step / prime, -exponent)));
            totient -= totient / prime;
            while rest % prime == 0 {
                rest /= prime;
            }
        }
    }
    budget.work(4 * order + steps.len() * totient)?;
    let mut series = vec![0; totient + 1];
    series[0] = if order == 1 { -1 } else { 1 };
    let fits = steps.into_iter().try_for_each(|(step, exponent)| scale(&mut series, step, exponent));
    Ok(fits.map(|()| series.into_iter().map(IBig::from).collect()))
}
