//! Products of sparse polynomials with integer coefficients.

use dashu_int::IBig;
use jacobian_values::{Arrange, Budget, Monomial, Stop};
use rustc_hash::FxHashMap;

use super::blocks::Plan;
use super::packing::Packing;
use super::sparse::Term;
use crate::integer::big::{self, bits};
use crate::univariate::kronecker;

/// Sums for this many neighbouring monomials stay in the second-level cache.
const WINDOW: u64 = 1 << 13;

pub fn multiply(left: &[Term], right: &[Term], budget: &Budget) -> Result<Vec<Term>, Stop> {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    match short {
        [] => return Ok(Vec::new()),
        [(monomial, factor)] => {
            let scaled = |(own, value): &Term| Ok((own.times(monomial)?, big::product(value, factor, budget)?));
            return long.iter().map(scaled).collect();
        }
        _ => {}
    }
    let widest = |terms: &[Term]| terms.iter().map(|(_, coefficient)| bits(coefficient)).max().unwrap_or(0);
    let widths = [widest(short), widest(long)];
    let sum_bits = widths[0] + widths[1] + u64::from(short.len().ilog2()) + 1;
    budget.number(sum_bits)?;
    let corner = Packing::corner(short).times(&Packing::corner(long))?;
    let Some(packing) = Packing::up_to(&corner, 1) else {
        let mut terms = unpacked_product(short, long, sum_bits, budget)?;
        terms.arrange_by(|left, right| right.0.cmp(&left.0));
        return Ok(terms);
    };
    let in_words = widths.iter().all(|width| *width < 63) && sum_bits < 127;
    let pairs = short.len() as f64 * long.len() as f64;
    if pairs > 500.0 {
        // Rough times in nanoseconds, of the plain product and of one product of long integers.
        let each = if in_words { 1.0 } else { 25.0 + (widths[0] / 64 * (widths[1] / 64)) as f64 / 2.0 };
        let packed = 2.0 * packing.count as f64 * sum_bits as f64;
        if let Some(plan) = Plan::new([short, long], &corner, packed.min(pairs * each), budget)? {
            return plan.multiply(budget);
        }
    }
    let sums = if in_words && pairs < 2.0 * packing.count as f64 * sum_bits as f64 {
        let word = |coefficient: &IBig| i64::try_from(coefficient).expect("under 63 bits");
        packed_product::<i128>(&pack(short, &packing, word), &pack(long, &packing, word), sum_bits, budget)?
    } else {
        let (short, long) = (pack(short, &packing, IBig::clone), pack(long, &packing, IBig::clone));
        match kronecker::product_if_dense(&short, &long, sum_bits, budget)? {
            Some(sums) => sums,
            None => packed_product::<IBig>(&short, &long, sum_bits, budget)?,
        }
    };
    budget.allocate(sums.len() as u64, size_of::<Term>() as u64)?;
    let mut terms = Vec::with_capacity(sums.len());
    for (key, sum) in sums.into_iter().rev() {
        budget.work(30)?;
        terms.push((packing.monomial(key), sum));
    }
    Ok(terms)
}

/// In rising order.
fn pack<C>(terms: &[Term], packing: &Packing, convert: impl Fn(&IBig) -> C) -> Vec<(u64, C)> {
    terms.iter().rev().map(|(monomial, coefficient)| (packing.key(monomial), convert(coefficient))).collect()
}

trait Sum: Default + Clone + PartialEq + Into<IBig> {
    type Factor;

    fn add_product(&mut self, left: &Self::Factor, right: &Self::Factor);
}

impl Sum for i128 {
    type Factor = i64;

    #[inline(always)]
    fn add_product(&mut self, left: &i64, right: &i64) {
        *self += i128::from(*left) * i128::from(*right);
    }
}

impl Sum for IBig {
    type Factor = IBig;

    fn add_product(&mut self, left: &IBig, right: &IBig) {
        *self += left * right;
    }
}

/// The work of one product of coefficients.
fn cost(sum_bits: u64) -> usize {
    2 + (sum_bits as usize / 128).saturating_pow(2).min(1 << 20)
}

/// The nonzero sums, in rising order.
fn packed_product<S: Sum>(
    short: &[(u64, S::Factor)],
    long: &[(u64, S::Factor)],
    sum_bits: u64,
    budget: &Budget,
) -> Result<Vec<(u64, IBig)>, Stop> {
    let (lowest, highest) = (short[0].0 + long[0].0, short[short.len() - 1].0 + long[long.len() - 1].0);
    if (highest - lowest) / 16 > short.len() as u64 * long.len() as u64 {
        return scattered_product::<S>(short, long, sum_bits, budget);
    }
    let mut window = vec![S::default(); WINDOW.min(highest - lowest + 1) as usize];
    let mut unused = vec![long; short.len()];
    let mut sums = Vec::new();
    for start in (lowest..=highest).step_by(window.len()) {
        for ((key, factor), rest) in short.iter().zip(&mut unused) {
            let offset = key.wrapping_sub(start);
            let mut taken = 0;
            for (other_key, other) in *rest {
                let place = usize::try_from(offset.wrapping_add(*other_key)).ok();
                let Some(sum) = place.and_then(|place| window.get_mut(place)) else { break };
                sum.add_product(factor, other);
                taken += 1;
                if sum_bits > 4096 {
                    budget.work(cost(sum_bits))?;
                }
            }
            *rest = &rest[taken..];
            budget.work(2 + taken.saturating_mul(cost(sum_bits)))?;
        }
        let filled = (start..).zip(&mut window).filter(|(_, sum)| **sum != S::default());
        sums.extend(filled.map(|(key, sum)| (key, std::mem::take(sum).into())));
        budget.allocate(sums.len() as u64, 32)?;
    }
    Ok(sums)
}

/// As [`packed_product`], where most monomials are missing. The window is a hash table, and its span adapts.
fn scattered_product<S: Sum>(
    short: &[(u64, S::Factor)],
    long: &[(u64, S::Factor)],
    sum_bits: u64,
    budget: &Budget,
) -> Result<Vec<(u64, IBig)>, Stop> {
    let (mut unused, mut span, wanted) = (vec![long; short.len()], WINDOW, (WINDOW as usize).max(4 * short.len()));
    let (mut window, mut sums) = (FxHashMap::<u64, S>::default(), Vec::new());
    while let Some(start) = short.iter().zip(&unused).filter_map(|((key, _), rest)| Some(key + rest.first()?.0)).min() {
        for ((key, factor), rest) in short.iter().zip(&mut unused) {
            let taken = rest.iter().take_while(|(other_key, _)| key + other_key - start < span).count();
            for (other_key, other) in &rest[..taken] {
                budget.work(10 + cost(sum_bits))?;
                window.entry(key + other_key).or_default().add_product(factor, other);
            }
            *rest = &rest[taken..];
        }
        budget.work(5 * short.len() + 50 * window.len())?;
        budget.allocate((sums.len() + window.len()) as u64, 32)?;
        span = if window.len() < wanted { span.saturating_mul(2) } else { span.div_ceil(2) };
        let known = sums.len();
        sums.extend(window.drain().filter(|(_, sum)| *sum != S::default()).map(|(key, sum)| (key, sum.into())));
        sums[known..].arrange_by_key(|(key, _)| *key);
    }
    Ok(sums)
}

/// The nonzero sums, in any order.
fn unpacked_product(short: &[Term], long: &[Term], sum_bits: u64, budget: &Budget) -> Result<Vec<Term>, Stop> {
    let mut sums = FxHashMap::<Monomial, IBig>::default();
    for (monomial, factor) in short {
        budget.allocate((sums.len() + long.len()) as u64, 2 * size_of::<Term>() as u64)?;
        for (other_monomial, other) in long {
            budget.work(50 + cost(sum_bits))?;
            *sums.entry(monomial.times(other_monomial)?).or_default() += factor * other;
        }
    }
    Ok(sums.into_iter().filter(|(_, sum)| !sum.is_zero()).collect())
}
