//! Multiplicative orders and primitive roots.

use jacobian_values::{Budget, Integer, fields};
use num_traits::Signed;

use super::{Residue, Residues};
use crate::integer::{CERTIFIED, Factored, PrimePower, relation, totient};
use crate::prime::ring::Ring;
use crate::{Checked, Only, Relation, require};

fields! {
    /// The totient is needed only if there is a primitive root.
    pub struct UnitGroup { modulus: Factored, totient: Factored }
}

pub static ORDER: Relation<Residue, Only<Option<Integer>>, Factored> = relation(
    "modular.order",
    "The multiplicative order of {n} modulo {modulus} is {value}.",
    CERTIFIED,
    |Residue { n, modulus }, Only { value }, factored, budget| {
        let ring = Ring::new(modulus, budget)?;
        match value {
            Some(order) => require_order(&ring, n, order, factored),
            None => require(!ring.is_unit(n)?, "the number has an order"),
        }
    },
);

pub(super) fn require_order(ring: &Ring, n: &Integer, order: &Integer, factored: &Factored) -> Checked {
    require(order.is_positive(), "the order is not positive")?;
    require(has_order(ring, n, order, factored.of(order, ring.budget)?)?, "the order is wrong")
}

/// The true order divides every exponent that gives 1. A proper divisor would divide order/q for some prime q.
fn has_order(ring: &Ring, n: &Integer, order: &Integer, factors: &[PrimePower]) -> Checked<bool> {
    for PrimePower { prime, .. } in factors {
        if ring.is_one(&ring.power(n, &(order / prime))?) {
            return Ok(false);
        }
    }
    Ok(ring.is_one(&ring.power(n, order)?))
}

pub static PRIMITIVE_ROOT: Relation<Residues, Only<Option<Integer>>, UnitGroup> = relation(
    "modular.primitive_root",
    "The least primitive root modulo {modulus} is {value}.",
    CERTIFIED,
    primitive_root,
);

/// Gauss: the units are cyclic just modulo 1, 2, 4, and once or twice a power of an odd prime.
fn primitive_root(input: &Residues, answer: &Only<Option<Integer>>, group: &UnitGroup, budget: &Budget) -> Checked {
    let ring = Ring::new(&input.modulus, budget)?;
    let Some(root) = &answer.value else {
        let (factors, twos) = (group.modulus.of(ring.modulus, budget)?, ring.modulus.trailing_zeros().unwrap_or(0));
        let odd_primes = factors.len() - usize::from(twos > 0);
        return require(!matches!((twos, odd_primes), (0..=2, 0) | (0..=1, 1)), "there is a primitive root");
    };
    let order = totient(ring.modulus, &group.modulus, budget)?;
    let factors = group.totient.of(&order, budget)?;
    require(ring.holds(root) && has_order(&ring, root, &order, factors)?, "the answer is not a primitive root")?;
    let mut smaller = Integer::ZERO;
    while smaller < *root {
        require(!has_order(&ring, &smaller, &order, factors)?, "there is a smaller primitive root")?;
        smaller += 1;
    }
    Ok(())
}
