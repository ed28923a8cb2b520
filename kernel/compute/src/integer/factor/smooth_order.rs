//! The two stages that find a prime at which a group has smooth order. Elements are known up to inversion.

use std::ops::ControlFlow;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use jacobian_values::{Budget, Stop};

use crate::integer::ring::Ring;
use crate::integer::sieve::{for_each_prime, primes_up_to, product_of};

/// X and Z, for the coordinate X/Z that an element shares with its inverse.
pub type Point<R> = [<R as Ring>::Element; 2];

pub trait Group<R: Ring> {
    fn double(&self, point: &Point<R>) -> Point<R>;
    fn add(&self, left: &Point<R>, right: &Point<R>, difference: &Point<R>) -> Point<R>;
}

/// What the stages need for one pair of bounds.
pub struct Plan {
    /// The product of the prime powers up to the first bound.
    pub multiplier: UBig,
    stride: usize,
    /// The odd numbers below half the stride that are prime to it.
    offsets: Vec<usize>,
    /// For each multiple of the stride, the places of the offsets at which it has a prime on either side.
    pairs: Vec<Vec<u16>>,
}

impl Plan {
    pub fn new(first: u64, second: u64, budget: &Budget) -> Result<Self, Stop> {
        let powers: Vec<_> =
            primes_up_to(first, budget)?.into_iter().map(|prime| prime.pow(first.ilog(prime.into()))).collect();
        let fits = |stride: &u64| stride / 2 <= first && stride * stride <= 5 * second;
        let stride = [9240, 4620, 2310, 840, 420, 210, 120, 60].into_iter().find(fits).unwrap_or(30) as usize;
        let offsets: Vec<_> = (1..stride / 2).filter(|offset| offset.gcd(stride) == 1).collect();
        let mut places = vec![0; stride / 2];
        (0..).zip(&offsets).for_each(|(place, &offset)| places[offset] = place);
        let (mut pairs, mut last_use) = (vec![Vec::new(); second as usize / stride + 1], vec![0; stride / 2]);
        for_each_prime(first + 1, second, budget, &mut |prime| {
            let multiple = (prime as usize + stride / 2) / stride;
            let offset = (prime as usize).abs_diff(multiple * stride);
            if std::mem::replace(&mut last_use[offset], multiple) != multiple {
                pairs[multiple - 1].push(places[offset]);
            }
            ControlFlow::Continue(())
        })?;
        Ok(Plan { multiplier: product_of(&powers, budget)?, stride, offsets, pairs })
    }

    /// The gcd with the modulus of a product that vanishes wherever the point's order is a prime up to the second bound.
    pub fn second_stage<R: Ring>(
        &self,
        ring: &R,
        group: &dyn Group<R>,
        point: &Point<R>,
        budget: &Budget,
    ) -> Result<UBig, Stop> {
        let (double, mut odd) = (group.double(point), vec![point.clone()]);
        for index in 1..=self.stride / 4 {
            budget.work(8 * ring.cost())?;
            odd.push(group.add(&odd[index - 1], &double, &odd[index.saturating_sub(2)]));
        }
        let mut points: Vec<_> = self.offsets.iter().map(|offset| odd[offset / 2].clone()).collect();
        let mut step = odd[(self.stride >> self.stride.trailing_zeros()) / 2].clone();
        (0..self.stride.trailing_zeros()).for_each(|_| step = group.double(&step));
        points.extend([step.clone(), group.double(&step)]);
        for _ in 2..self.pairs.len() {
            budget.work(8 * ring.cost())?;
            points.push(group.add(&points[points.len() - 1], &step, &points[points.len() - 2]));
        }
        let coordinates = match coordinates(ring, &points, budget)? {
            Ok(coordinates) => coordinates,
            Err(common) => return Ok(common),
        };
        let (near, far) = coordinates.split_at(self.offsets.len());
        // Two chains of products overlap in the processor.
        let (mut product, mut other) = (ring.one(), ring.one());
        for (centre, places) in far.iter().zip(&self.pairs) {
            budget.work(places.len() * ring.cost())?;
            for &place in places {
                (product, other) = (other, ring.times(&product, &ring.minus(centre, &near[usize::from(place)])));
            }
        }
        Ok(ring.shared(&ring.times(&product, &other)))
    }
}

/// Each X/Z, with one inversion for all. If that fails, the divisor that it reveals.
pub fn coordinates<R: Ring>(
    ring: &R,
    points: &[Point<R>],
    budget: &Budget,
) -> Result<Result<Vec<R::Element>, UBig>, Stop> {
    let (mut product, mut scaled) = (ring.one(), Vec::with_capacity(points.len()));
    for [x, z] in points {
        budget.work(2 * ring.cost())?;
        scaled.push(ring.times(x, &product));
        product = ring.times(&product, z);
    }
    let Some(mut inverse) = ring.inverse(&product) else { return Ok(Err(ring.shared(&product))) };
    for (x, [_, z]) in scaled.iter_mut().zip(points).rev() {
        budget.work(2 * ring.cost())?;
        (*x, inverse) = (ring.times(x, &inverse), ring.times(&inverse, z));
    }
    Ok(Ok(scaled))
}

/// The units, with z + 1/z for z.
struct Units<'a, R>(&'a R);

impl<R: Ring> Group<R> for Units<'_, R> {
    fn double(&self, [x, one]: &Point<R>) -> Point<R> {
        [self.0.minus(&self.0.square(x), &self.0.double(one)), one.clone()]
    }

    fn add(&self, [left, one]: &Point<R>, [right, _]: &Point<R>, [difference, _]: &Point<R>) -> Point<R> {
        [self.0.minus(&self.0.times(left, right), difference), one.clone()]
    }
}

/// Pollard's p - 1 method. The result divides the modulus, but may be trivial.
pub fn minus_one<R: Ring>(ring: &R, plan: &Plan, budget: &Budget) -> Result<UBig, Stop> {
    let power = ring.power(&ring.small(3), &plan.multiplier, budget)?;
    let common = ring.shared(&ring.minus(&power, &ring.one()));
    match ring.inverse(&power).filter(|_| common.is_one()) {
        Some(inverse) => plan.second_stage(ring, &Units(ring), &[ring.plus(&power, &inverse), ring.one()], budget),
        None => Ok(common),
    }
}
