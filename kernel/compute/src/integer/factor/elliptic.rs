//! Lenstra's elliptic curve method, on Montgomery curves in Suyama's family.

use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Stop};

use super::smooth_order::{Group, Plan, Point, coordinates, minus_one};
use crate::integer::ring::Ring;
use crate::parallel;

/// The first bound and the number of curves, for factors from about 8 digits to 40.
const LEVELS: [(u64, usize); 12] = [
    (60, 2),
    (150, 6),
    (400, 10),
    (1000, 16),
    (2000, 24),
    (5000, 40),
    (11_000, 72),
    (25_000, 128),
    (50_000, 256),
    (250_000, 640),
    (1_000_000, 1600),
    (3_000_000, usize::MAX / 2),
];

/// The plans of this many levels are small, and are kept between calls.
const KEPT_LEVELS: usize = 7;

/// A proper divisor, if one turns up in about `allowance` nanoseconds. `done` counts the curves, and carries over to
/// a cofactor.
pub fn divisor<R: Ring>(ring: &R, done: &mut usize, allowance: f64, budget: &Budget) -> Result<Option<UBig>, Stop> {
    static KEPT: [OnceLock<Plan>; KEPT_LEVELS] = [const { OnceLock::new() }; KEPT_LEVELS];
    let is_proper = |common: &UBig| !common.is_one() && common != ring.modulus();
    let (mut spent, mut start) = (0.0, 0);
    for (level, &(bound, count)) in LEVELS.iter().enumerate() {
        let curve_time = 25.0 * bound as f64 * ring.cost() as f64;
        // Larger bounds would find every factor of a small number at once.
        let is_last = ring.modulus().bit_len() < 50 + 14 * level;
        let end = if is_last { usize::MAX } else { start + count };
        spent += (end.min(*done) - start) as f64 * curve_time;
        if spent + curve_time > allowance {
            break;
        }
        if *done < end {
            let (fresh, new_plan) = (OnceLock::new(), || Plan::new(bound, 60 * bound, budget));
            let slot = KEPT.get(level).unwrap_or(&fresh);
            let plan = match slot.get() {
                Some(plan) => plan,
                None => new_plan().map(|plan| slot.get_or_init(|| plan))?,
            };
            if *done == start && level >= 3 && level % 2 == 1 && bound < 1_000_000 {
                let common = minus_one(ring, &Plan::new(16 * bound, 200 * bound, budget)?, budget)?;
                if is_proper(&common) {
                    return Ok(Some(common));
                }
            }
            while *done < end && spent + curve_time <= allowance {
                let batch = if curve_time < 1e5 { 1 } else { (2 * parallel::width() - 1).next_power_of_two() };
                let seeds: Vec<_> = (*done..end.min(*done + batch)).collect();
                (*done, spent) = (*done + seeds.len(), spent + seeds.len() as f64 * curve_time);
                let found = parallel::map(seeds, |seed| try_curve(ring, seed as i64 + 6, plan, budget))?;
                if let Some(common) = found.into_iter().find(is_proper) {
                    return Ok(Some(common));
                }
            }
        }
        if *done < end {
            break;
        }
        start = end;
    }
    Ok(None)
}

/// y^2 = x^3 + A*x^2 + x.
struct Curve<'a, R: Ring> {
    ring: &'a R,
    /// (A + 2)/4.
    constant: R::Element,
}

impl<R: Ring> Curve<'_, R> {
    /// X + Z and X - Z.
    #[inline]
    fn spread(&self, [x, z]: &Point<R>) -> Point<R> {
        [self.ring.plus(x, z), self.ring.minus(x, z)]
    }

    #[inline]
    fn double_spread(&self, [sum, difference]: &Point<R>) -> Point<R> {
        let ring = self.ring;
        let (sum, difference) = (ring.square(sum), ring.square(difference));
        let gap = ring.minus(&sum, &difference);
        [ring.times(&sum, &difference), ring.times(&gap, &ring.plus(&difference, &ring.times(&self.constant, &gap)))]
    }

    /// The sum, before it is scaled by the coordinates of the difference.
    #[inline]
    fn add_spread(&self, left: &Point<R>, right: &Point<R>) -> Point<R> {
        let [x, z] = self.spread(&[self.ring.times(&left[1], &right[0]), self.ring.times(&left[0], &right[1])]);
        [self.ring.square(&x), self.ring.square(&z)]
    }
}

impl<R: Ring> Group<R> for Curve<'_, R> {
    fn double(&self, point: &Point<R>) -> Point<R> {
        self.double_spread(&self.spread(point))
    }

    fn add(&self, left: &Point<R>, right: &Point<R>, difference: &Point<R>) -> Point<R> {
        let [x, z] = self.add_spread(&self.spread(left), &self.spread(right));
        [self.ring.times(&x, &difference[1]), self.ring.times(&z, &difference[0])]
    }
}

/// The result divides the modulus, but may be trivial.
fn try_curve<R: Ring>(ring: &R, sigma: i64, plan: &Plan, budget: &Budget) -> Result<UBig, Stop> {
    let (u, v) = (sigma * sigma - 5, 4 * sigma);
    let cube = |number: i64| ring.times(&ring.square(&ring.small(number)), &ring.small(number));
    let constant = [ring.times(&cube(v - u), &ring.small(3 * u + v)), ring.times(&cube(u), &ring.small(16 * v))];
    let (start, curve) = match coordinates(ring, &[[cube(u), cube(v)], constant], budget)? {
        Ok(found) => (found[0].clone(), Curve { ring, constant: found[1].clone() }),
        Err(common) => return Ok(common),
    };
    let point = [start.clone(), ring.one()];
    let mut ladder = [point.clone(), curve.double(&point)];
    for bit in (0..plan.multiplier.bit_len() - 1).rev() {
        budget.work(12 * ring.cost())?;
        let doubled = usize::from(plan.multiplier.bit(bit));
        let spread = [curve.spread(&ladder[0]), curve.spread(&ladder[1])];
        let [x, z] = curve.add_spread(&spread[0], &spread[1]);
        ladder[1 - doubled] = [x, ring.times(&z, &start)];
        ladder[doubled] = curve.double_spread(&spread[doubled]);
    }
    plan.second_stage(ring, &curve, &ladder[0], budget)
}
