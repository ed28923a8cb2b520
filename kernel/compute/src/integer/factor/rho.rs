//! Pollard's rho method, with Brent's cycle finding.

use dashu_int::UBig;
use jacobian_values::{Budget, Stop};

use crate::integer::ring::Ring;

/// A proper divisor from the walk x -> x^2 + shift, if its cycle is at most twice `longest`.
pub fn divisor<R: Ring>(ring: &R, shift: i64, longest: usize, budget: &Budget) -> Result<Option<UBig>, Stop> {
    let constant = ring.small(shift);
    let next = |x: &R::Element| ring.plus(&ring.square(x), &constant);
    let (mut walker, mut length) = (ring.small(3), 32);
    while length <= longest {
        let (anchor, mut product) = (walker.clone(), ring.one());
        for _ in 0..length {
            budget.work(2 * ring.cost())?;
            walker = next(&walker);
            product = ring.times(&product, &ring.minus(&walker, &anchor));
        }
        let common = ring.shared(&product);
        if common == *ring.modulus() {
            // Every prime closed its cycle in this stretch, so go over it a step at a time.
            let steps = std::iter::successors(Some(next(&anchor)), |x| Some(next(x)));
            return match steps.map(|x| ring.shared(&ring.minus(&x, &anchor))).find(|common| !common.is_one()) {
                Some(common) if common != *ring.modulus() => Ok(Some(common)),
                _ => divisor(ring, shift + 1, longest, budget),
            };
        } else if !common.is_one() {
            return Ok(Some(common));
        }
        length *= 2;
    }
    Ok(None)
}
