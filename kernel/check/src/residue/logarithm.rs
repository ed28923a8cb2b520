//! Discrete logarithms, to any base.

use jacobian_values::integer::gcd;
use jacobian_values::{Budget, Error, Integer, fields};
use num_integer::Integer as _;
use num_traits::{One, Signed};

use super::order::require_order;
use super::positive;
use crate::integer::{CERTIFIED, Factored, relation};
use crate::prime::ring::Ring;
use crate::{Checked, Only, Refusal, Relation, require};

fields! {
    pub struct Logarithm { base: Integer, target: Integer, modulus: Integer } => settle;

    /// The order of the base, modulo the part of the modulus that is prime to it.
    pub struct Period { order: Integer, factored: Factored, outsider: Option<Outsider> }

    /// target^target_exponent * base^base_exponent has this prime order, and is no power of the base.
    pub struct Outsider { target_exponent: Integer, base_exponent: Integer, prime: Integer }

    /// The period is needed only if the first few powers do not settle the matter.
    pub struct Cycle { period: Option<Period> }
}

fn settle(input: &mut Logarithm) -> Result<(), Error> {
    positive(&input.modulus).map_err(|error| error.at("modulus"))
}

pub static DISCRETE_LOGARITHM: Relation<Logarithm, Only<Option<Integer>>, Cycle> = relation(
    "modular.discrete_logarithm",
    "The least x >= 0 with ({base})^x = {target} modulo {modulus} is {value}.",
    CERTIFIED,
    discrete_logarithm,
);

/// The modulus is a part that is prime to the base, times a part that divides base^tail. The powers up to the tail
/// are tried one by one. Later ones vanish modulo the second part and repeat modulo the first, with the base's order
/// as their period, so a solution within one period of the tail is the least.
fn discrete_logarithm(input: &Logarithm, answer: &Only<Option<Integer>>, cycle: &Cycle, budget: &Budget) -> Checked {
    let ring = Ring::new(&input.modulus, budget)?;
    let (base, target) = (&input.base, ring.reduce(&input.target)?);
    let (mut coprime, mut tail, mut power) = (input.modulus.clone(), Integer::ZERO, ring.reduce(&Integer::one())?);
    loop {
        if power == target {
            return require(answer.value == Some(tail), "an early power is the target");
        }
        let common = gcd(base, &coprime, budget)?;
        if common.is_one() {
            break;
        }
        (coprime, tail, power) = (coprime / common, tail + 1, ring.times(&power, base)?);
    }
    let units = Ring::new(&coprime, budget)?;
    if !target.is_multiple_of(&(ring.modulus / &coprime)) || !units.is_unit(&target)? {
        return require(answer.value.is_none(), "no power shares the target's factors");
    }
    let period = cycle.period.as_ref().ok_or(Refusal::wrong("the order of the base is missing"))?;
    require_order(&units, base, &period.order, &period.factored)?;
    let Some(exponent) = &answer.value else { return require_outside(&units, base, &target, period) };
    require(!exponent.is_negative() && ring.power(base, exponent)? == target, "that power is not the target")?;
    require(*exponent < tail + &period.order, "there is a smaller exponent")
}

/// If the target were a power of the base, its order would divide the base's. The outsider would be such a power
/// too, and so would generate the same group as base^(order/prime), the only subgroup of that order. Two generators
/// of one group are 1 modulo the same divisors of the modulus.
fn require_outside(ring: &Ring, base: &Integer, target: &Integer, period: &Period) -> Checked {
    let Some(Outsider { target_exponent, base_exponent, prime }) = &period.outsider else {
        return require(!ring.is_one(&ring.power(target, &period.order)?), "the target may be a power of the base");
    };
    require(
        period.factored.factors.iter().any(|factor| factor.prime == *prime),
        "the prime is not one of the order's",
    )?;
    let outsider = ring.times(&ring.power(target, target_exponent)?, &ring.power(base, base_exponent)?)?;
    require(!ring.is_one(&outsider) && ring.is_one(&ring.power(&outsider, prime)?), "the outsider has another order")?;
    let insider = ring.power(base, &(&period.order / prime))?;
    let [outer, inner] = [outsider, insider].map(|element| gcd(&(element - 1), ring.modulus, ring.budget));
    require(outer? != inner?, "the outsider may be a power of the base")
}
