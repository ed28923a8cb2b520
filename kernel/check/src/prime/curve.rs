//! Proofs from a point of large prime order on an elliptic curve.

use jacobian_values::{Integer, fields};
use num_traits::Zero;

use super::Primes;
use super::ring::Ring;
use crate::{Checked, require};

fields! {
    /// The point (x, y) has this prime order on the curve y^2 = x^3 + a*x + b that passes through it.
    pub struct Curve { a: Integer, x: Integer, y: Integer, order: Integer }
}

/// Stands for (X/Z^2, Y/Z^3).
type Point = [Integer; 3];

/// Goldwasser and Kilian: modulo a prime p of n the curve is elliptic and has a point of this prime order, which by
/// Hasse's bound is at most (sqrt(p) + 1)^2. So p is above the square root of n.
///
/// The formulas below fail only where they give Z = 0, and each Z divides the next. So if the last Z is a unit,
/// every step was the group law modulo every p.
pub(super) fn check(ring: &Ring, Curve { a, x, y, order }: &Curve, primes: &Primes) -> Checked {
    primes.require(order, ring.budget)?;
    require([a, x, y].iter().all(|number| ring.holds(number)), "the curve is not reduced")?;
    let b = ring.times(y, y)? - ring.times(x, &(ring.times(x, x)? + a))?;
    let discriminant = 4 * ring.times(a, &ring.times(a, a)?)? + 27 * ring.times(&b, &b)?;
    require(ring.is_unit(&(6 * discriminant))?, "the curve is singular")?;
    require(*order > (ring.modulus.sqrt().sqrt() + 2u8).pow(2), "the order of the point is too small")?;

    let multiplier: Integer = order - 1;
    let mut point = [x.clone(), y.clone(), 1.into()];
    for bit in (0..multiplier.bits() - 1).rev() {
        point = double(ring, a, &point)?;
        if multiplier.bit(bit) {
            point = add(ring, &point, x, y)?;
        }
    }
    require(ring.is_unit(&point[2])?, "a multiple of the point is undefined")?;
    let [run, rise] = differences(ring, &point, x, &-y)?;
    require(run.is_zero() && rise.is_zero(), "the point does not have the stated order")
}

fn double(ring: &Ring, a: &Integer, [x, y, z]: &Point) -> Checked<Point> {
    let (yy, zz) = (ring.times(y, y)?, ring.times(z, z)?);
    let slope = 3 * ring.times(x, x)? + ring.times(a, &ring.times(&zz, &zz)?)?;
    let scaled = 4 * ring.times(x, &yy)?;
    let new_x = ring.times(&slope, &slope)? - 2 * &scaled;
    let new_y = ring.times(&slope, &(scaled - &new_x))? - 8 * ring.times(&yy, &yy)?;
    Ok([new_x, new_y, 2 * ring.times(y, z)?])
}

fn add(ring: &Ring, point @ [x, y, z]: &Point, other_x: &Integer, other_y: &Integer) -> Checked<Point> {
    let [run, rise] = differences(ring, point, other_x, other_y)?;
    let square = ring.times(&run, &run)?;
    let (cube, scaled) = (ring.times(&square, &run)?, ring.times(x, &square)?);
    let new_x = ring.times(&rise, &rise)? - &cube - 2 * &scaled;
    let new_y = ring.times(&rise, &(scaled - &new_x))? - ring.times(y, &cube)?;
    Ok([new_x, new_y, ring.times(z, &run)?])
}

/// From the point to an affine one, scaled by Z^2 and Z^3.
fn differences(ring: &Ring, [x, y, z]: &Point, other_x: &Integer, other_y: &Integer) -> Checked<[Integer; 2]> {
    let zz = ring.times(z, z)?;
    Ok([ring.reduce(&(other_x * &zz - x))?, ring.reduce(&(other_y * ring.times(&zz, z)? - y))?])
}
