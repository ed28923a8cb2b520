//! Midpoints alone, for formulas whose integer value is found by rounding.

use dashu_int::ops::UnsignedAbs;
use jacobian_values::{Budget, Stop};

use super::ball::{Ball, Bounded, Context, Halt};
use crate::integer::float::Float;

pub fn pi(precision: usize, budget: &Budget) -> Result<Float, Stop> {
    midpoint(Context { precision: precision as i64, budget }.pi())
}

pub fn exp(x: &Float, precision: usize, budget: &Budget) -> Result<Float, Stop> {
    midpoint(Context { precision: precision as i64, budget }.exp(&Ball::point(x.mantissa.clone(), x.exponent)))
}

fn midpoint(ball: Bounded) -> Result<Float, Stop> {
    match ball {
        Ok(Ball { mid, exponent, .. }) => Ok(Float { mantissa: mid.unsigned_abs(), exponent }),
        Err(Halt::Stopped(stop)) => Err(stop),
        Err(Halt::Unsure(why) | Halt::Undefined(why)) => Err(Stop::Limit(why)),
    }
}
