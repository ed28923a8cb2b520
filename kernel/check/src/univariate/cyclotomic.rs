//! The cyclotomic polynomials.

use jacobian_values::{Budget, Error, Integer, Polynomial, fields};
use num_integer::Integer as _;
use num_traits::One;

use super::dense::cleared;
use super::irreducible::cyclotomic;
use crate::integer::{RECOMPUTED, relation};
use crate::{Checked, Only, Relation, require};

fields! {
    pub struct RootOrder {
        /// The order of its roots, at least 1.
        n: u32,
    } => positive;
}

fn positive(order: &mut RootOrder) -> Result<(), Error> {
    if order.n == 0 { Err(Error::invalid("no root of unity has order 0", "Start from 1.").at("n")) } else { Ok(()) }
}

pub static CYCLOTOMIC: Relation<RootOrder, Only<Polynomial>, ()> =
    relation("polynomial.cyclotomic", "The cyclotomic polynomial of order {n} is {value}.", RECOMPUTED, of_order);

/// If each prime of s divides m, the polynomial of order ms is that of order m, in x^s.
fn of_order(RootOrder { n }: &RootOrder, Only { value }: &Only<Polynomial>, (): &(), budget: &Budget) -> Checked {
    require(value.variables().all(|name| name == "x"), "the variable is not x")?;
    let stride = value.terms().iter().fold(0, |stride, (monomial, _)| monomial.degree().gcd(&stride)).max(1);
    let (order, rest) = u64::from(*n).div_rem(&stride);
    let has_its_primes = (0..32).fold(1, |power, _| power * order % stride) == 0;
    require(rest == 0 && has_its_primes, "the exponents have a common factor that the order does not allow")?;
    let (whole, denominator) = cleared(value, stride, budget)?;
    require(denominator.is_one() && !whole.is_empty(), "the answer is zero or has a fraction")?;
    if order == 1 {
        return require(whole == [-Integer::one(), Integer::one()], "the answer is not x - 1");
    }
    cyclotomic(&whole, order as u32, budget)
}
