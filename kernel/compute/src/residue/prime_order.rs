//! Logarithms in a subgroup of odd prime order, modulo a prime.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Stop};

use super::{gcd_and_multiplier, index_calculus, inverse_modulo};
use crate::integer::ring::{Ring, with_ring};

/// The element is a power of the generator.
pub fn logarithm(generator: &UBig, element: &UBig, order: &UBig, prime: &UBig, budget: &Budget) -> Result<UBig, Stop> {
    if order.bit_len() > 40 {
        budget.begin("taking a logarithm")?;
    }
    // Index calculus is blind to the subgroup if the order divides p - 1 twice.
    let is_simple = !((prime - 1u8) % order.sqr()).is_zero();
    if is_simple && prime.bit_len() <= index_calculus::MOST_BITS && order.bit_len() > prime.bit_len() * 2 / 5 + 17 {
        let [top, bottom] = index_calculus::logarithms([element, generator], order, prime, budget)?;
        return Ok(top * gcd_and_multiplier(&bottom, order, budget)?.1 % order);
    }
    with_ring!(prime, |ring| walk(ring, &ring.element(generator), &ring.element(element), order, budget))
}

/// Pollard's rho method. Each step multiplies by one of a few known products of the generator and the element, and the
/// steps around a cycle multiply to 1.
fn walk<R: Ring>(
    ring: &R,
    generator: &R::Element,
    element: &R::Element,
    order: &UBig,
    budget: &Budget,
) -> Result<UBig, Stop> {
    const STEPS: usize = 32;
    let mut power = ring.one();
    for exponent in 0..2000u32 {
        budget.work(ring.cost())?;
        if power == *element {
            return Ok(exponent.into());
        }
        power = ring.times(&power, generator);
    }
    let mut random = fastrand::Rng::with_seed(1);
    loop {
        let exponents: [[UBig; 2]; STEPS] =
            std::array::from_fn(|_| [(); 2].map(|()| UBig::from(random.u64(..)) % order));
        let mut steps = Vec::new();
        for [own, others] in &exponents {
            steps.push(ring.times(&ring.power(generator, own, budget)?, &ring.power(element, others, budget)?));
        }
        let (mut walker, mut anchor, mut uses) = (ring.one(), ring.one(), [0u64; STEPS]);
        let mut next_anchor = 64;
        for taken in 0u64.. {
            budget.work(ring.cost())?;
            let choice = (ring.fingerprint(&walker).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 59) as usize;
            (walker, uses[choice]) = (ring.times(&walker, &steps[choice]), uses[choice] + 1);
            if walker == anchor {
                break;
            } else if taken == next_anchor {
                (anchor, uses, next_anchor) = (walker.clone(), [0; STEPS], 2 * taken);
            }
        }
        let total =
            |side: usize| exponents.iter().zip(uses).map(|(pair, uses)| &pair[side] * uses).sum::<UBig>() % order;
        if let Some(inverse) = inverse_modulo(&total(1), order, budget)? {
            return Ok((order - total(0)) * inverse % order);
        }
    }
}
