//! Squares and their roots.

use jacobian_values::{Budget, Error, Integer, fields};
use num_integer::Integer as _;
use num_traits::{One, ToPrimitive, Zero};

use super::{Residue, Residues, positive};
use crate::integer::{CERTIFIED, RECOMPUTED, relation};
use crate::prime::ring::Ring;
use crate::prime::{PrimeCertificate, require_prime};
use crate::{Checked, Only, Refusal, Relation, require};

fields! {
    pub struct OddResidue {
        n: Integer,
        /// Odd and positive.
        modulus: Integer,
    } => settle_odd;

    /// If there is no root, a prime of the modulus that shows it. None is needed if the Jacobi symbol is -1.
    #[derive(Default)]
    pub struct Obstacle { prime: Option<Integer>, primes: PrimeCertificate }
}

fn settle_odd(input: &mut OddResidue) -> Result<(), Error> {
    let even = || Error::invalid("the Jacobi symbol needs an odd modulus", "");
    let outcome = if input.modulus.is_odd() { positive(&input.modulus) } else { Err(even()) };
    outcome.map_err(|error| error.at("modulus"))
}

pub static JACOBI_SYMBOL: Relation<OddResidue, Only<Integer>, ()> = relation(
    "modular.jacobi_symbol",
    "The Jacobi symbol ({n} | {modulus}) is {value}.",
    RECOMPUTED,
    |OddResidue { n, modulus }, Only { value }, (), budget| {
        require(*value == jacobi(n, modulus, budget)?.into(), "reciprocity gives another symbol")
    },
);

/// By quadratic reciprocity and its supplement for 2.
fn jacobi(top: &Integer, odd: &Integer, budget: &Budget) -> Checked<i32> {
    let (mut top, mut odd, mut sign) = (Ring::new(odd, budget)?.reduce(top)?, odd.clone(), 1);
    while let Some(twos) = top.trailing_zeros() {
        budget.work(100 + odd.bits() as usize / 8)?;
        top >>= twos;
        if twos.is_odd() && odd.bit(1) != odd.bit(2) {
            sign = -sign;
        }
        if top.bit(1) && odd.bit(1) {
            sign = -sign;
        }
        (top, odd) = (odd % &top, top);
    }
    Ok(if odd.is_one() { sign } else { 0 })
}

pub static SQUARE_ROOT: Relation<Residue, Only<Option<Integer>>, Obstacle> = relation(
    "modular.square_root",
    "A square root of {n} modulo {modulus}, or null if there is none, is {value}.",
    CERTIFIED,
    |Residue { n, modulus }, Only { value }, obstacle, budget| {
        let ring = Ring::new(modulus, budget)?;
        let Some(root) = value else { return require(has_no_root(&ring, n, obstacle)?, "there may be a root") };
        require(ring.holds(root), "the answer is not a least residue")?;
        require(ring.times(root, root)? == ring.reduce(n)?, "the square is another residue")
    },
);

/// If p^2 divides n and the modulus, a root is a multiple of p, and dividing through keeps it a root. After that, a
/// multiple of p is no square modulo p^2, and a unit must be a square modulo p, or for p = 2 modulo 4 and 8.
fn has_no_root(ring: &Ring, n: &Integer, Obstacle { prime, primes }: &Obstacle) -> Checked<bool> {
    let Some(prime) = prime else { return Ok(ring.modulus.is_odd() && jacobi(n, ring.modulus, ring.budget)? == -1) };
    require_prime(prime, primes, ring.budget)?;
    let (mut n, mut modulus, square) = (ring.reduce(n)?, ring.modulus.clone(), prime * prime);
    while n.is_multiple_of(&square) && modulus.is_multiple_of(&square) {
        ring.budget.number(modulus.bits())?;
        (n, modulus) = (n / &square, modulus / &square);
    }
    Ok(if n.is_multiple_of(prime) {
        modulus.is_multiple_of(&square)
    } else if prime.is_odd() {
        modulus.is_multiple_of(prime) && jacobi(&n, prime, ring.budget)? == -1
    } else {
        [4u8, 8].iter().any(|power| (&modulus % power).is_zero() && !(&n % power).is_one())
    })
}

pub static QUADRATIC_RESIDUES: Relation<Residues, Only<Vec<Integer>>, ()> = relation(
    "modular.quadratic_residues",
    "The squares modulo {modulus} are {value}.",
    RECOMPUTED,
    |Residues { modulus }, Only { value }, (), budget| {
        let modulus = modulus.to_u32().ok_or(Refusal::wrong("the list is too short"))?;
        budget.allocate(modulus.into(), 1)?;
        let mut is_square = vec![false; modulus as usize];
        for root in 0..u64::from(modulus) {
            budget.work(10)?;
            is_square[(root * root % u64::from(modulus)) as usize] = true;
        }
        let squares = (0..modulus).filter(|&residue| is_square[residue as usize]).map(Some);
        require(squares.eq(value.iter().map(Integer::to_u32)), "squaring every residue gives another list")
    },
);
