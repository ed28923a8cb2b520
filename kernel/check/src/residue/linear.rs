//! Inverses, powers and simultaneous congruences.

use jacobian_values::integer::{gcd, product};
use jacobian_values::{Budget, Error, Integer, fields};
use num_integer::Integer as _;
use num_traits::{Signed, Zero};

use super::{Residue, positive};
use crate::integer::{CERTIFIED, RECOMPUTED, relation};
use crate::prime::ring::Ring;
use crate::{Checked, Only, Relation, require};

fields! {
    pub struct Power { base: Integer, exponent: Integer, modulus: Integer } => settle_power;

    pub struct Congruences { residues: Vec<Integer>, moduli: Vec<Integer> } => settle_congruences;

    pub struct Solution {
        value: Option<Integer>,
        /// The least common multiple of the moduli.
        modulus: Integer,
    }

    /// If there is no solution, the places of two congruences that disagree.
    pub struct Clash { pair: Option<Vec<u32>> }
}

fn settle_power(input: &mut Power) -> Result<(), Error> {
    positive(&input.modulus).map_err(|error| error.at("modulus"))
}

fn settle_congruences(Congruences { residues, moduli }: &mut Congruences) -> Result<(), Error> {
    if residues.len() != moduli.len() {
        let message = format!("there are {} residues and {} moduli", residues.len(), moduli.len());
        return Err(Error::invalid(message, "Give one modulus for each residue."));
    }
    (moduli.iter().enumerate())
        .try_for_each(|(at, modulus)| positive(modulus).map_err(|error| error.at(at).at("moduli")))
}

pub static INVERSE: Relation<Residue, Only<Option<Integer>>, ()> = relation(
    "modular.inverse",
    "The inverse of {n} modulo {modulus} is {value}.",
    RECOMPUTED,
    |Residue { n, modulus }, Only { value }, (), budget| require_inverse(&Ring::new(modulus, budget)?, n, value),
);

fn require_inverse(ring: &Ring, n: &Integer, inverse: &Option<Integer>) -> Checked {
    let Some(inverse) = inverse else { return require(!ring.is_unit(n)?, "the number has an inverse") };
    require(ring.holds(inverse), "the answer is not a least residue")?;
    require(ring.is_one(&ring.times(n, inverse)?), "the product is not 1")
}

pub static POWER: Relation<Power, Only<Option<Integer>>, ()> = relation(
    "modular.power",
    "({base})^({exponent}) modulo {modulus} is {value}.",
    RECOMPUTED,
    |Power { base, exponent, modulus }, Only { value }, (), budget| {
        let ring = Ring::new(modulus, budget)?;
        let power = ring.power(base, &exponent.abs())?;
        match exponent.is_negative() {
            true => require_inverse(&ring, &power, value),
            false => require(*value == Some(power), "the power is another residue"),
        }
    },
);

pub static CHINESE_REMAINDER: Relation<Congruences, Solution, Clash> = relation(
    "modular.chinese_remainder",
    "The least x >= 0 with the residues {residues} modulo {moduli} is {value}, and the moduli have lcm {modulus}.",
    CERTIFIED,
    chinese_remainder,
);

/// Two solutions differ by a multiple of the lcm, so one below it is the least. A solution makes any two residues
/// agree modulo the gcd of their moduli.
fn chinese_remainder(input: &Congruences, answer: &Solution, Clash { pair }: &Clash, budget: &Budget) -> Checked {
    let congruences: Vec<_> = input.residues.iter().zip(&input.moduli).collect();
    let mut lcm = Integer::from(1);
    for modulus in &input.moduli {
        lcm = product(&lcm, &(modulus / gcd(&lcm, modulus, budget)?), budget)?;
    }
    require(answer.modulus == lcm, "the modulus is not the lcm")?;
    let Some(value) = &answer.value else {
        let named: Vec<_> = pair.iter().flatten().filter_map(|&at| congruences.get(at as usize)).collect();
        let clashes = match named[..] {
            [&(a, m), &(b, n)] => !(a - b).is_multiple_of(&gcd(m, n, budget)?),
            _ => false,
        };
        return require(clashes, "the pair does not clash");
    };
    require(Ring::new(&lcm, budget)?.holds(value), "the answer is not a least residue")?;
    congruences.into_iter().try_for_each(|(residue, modulus)| {
        require(Ring::new(modulus, budget)?.reduce(&(value - residue))?.is_zero(), "a congruence fails")
    })
}
