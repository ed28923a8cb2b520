//! Homology, from the ranks and the invariant factors of the boundary maps.

use jacobian_values::integer::{gcd, print, product};
use jacobian_values::{Budget, Integer, Stop};
use num_integer::Integer as _;
use num_traits::{One, Zero};

use super::chains::Chains;
use super::reduction::{Reduced, reduce};
use super::{BettiNumbers, BettiProof, CoreFactors, CoreRank, Homology, HomologyProof, OverField, Simplicial};
use crate::matrix::{certified_rank, require_invariant_factors};
use crate::polynomial::ring::Ring;
use crate::{Checked, Refusal, require};

fn uncertified() -> Box<Refusal> {
    Refusal::wrong("the matrix that the pivots leave has no certificate")
}

/// Each is the number of faces, less the ranks of the maps from and to them. `ranks` begin with dimension 1.
fn require_betti_numbers(chains: &Chains, ranks: &[usize], numbers: &[Integer]) -> Checked {
    let rank = |dimension: usize| ranks.get(dimension.wrapping_sub(1)).unwrap_or(&0);
    let expected = chains.0.iter().enumerate().map(|(at, faces)| Integer::from(faces.len() - rank(at) - rank(at + 1)));
    require(numbers == Vec::from_iter(expected), "a Betti number is wrong")
}

/// The reduction is over Z, and so holds in any field.
pub(super) fn betti_numbers(
    OverField { facets, modulus }: &OverField,
    BettiNumbers { value, f_vector, euler_characteristic }: &BettiNumbers,
    BettiProof { pivots, cores, primality }: &BettiProof,
    budget: &Budget,
) -> Checked {
    let (ring, chains) = (Ring::new(modulus, primality, budget)?, Chains::of(facets, budget)?);
    chains.require_counts(f_vector, euler_characteristic)?;
    let (mut ranks, mut cores) = (Vec::new(), cores.iter());
    for Reduced { diagonal, core } in reduce(&chains, pivots, budget)? {
        let mut rank = 0;
        for entry in diagonal {
            rank += usize::from(!ring.integer(entry)?.is_zero());
        }
        if core.height() > 0 {
            let CoreRank { prime, kernel } = cores.next().ok_or_else(uncertified)?;
            rank += certified_rank(&core, *prime, kernel, ring)?;
        }
        ranks.push(rank);
    }
    require_betti_numbers(&chains, &ranks, value)
}

/// The cycles are a direct summand of the chains, so a group's torsion is that of the cokernel of the map to it.
pub(super) fn homology(
    Simplicial { facets }: &Simplicial,
    Homology { value, betti_numbers, torsion, f_vector, euler_characteristic }: &Homology,
    HomologyProof { pivots, cores }: &HomologyProof,
    budget: &Budget,
) -> Checked {
    let chains = Chains::of(facets, budget)?;
    chains.require_counts(f_vector, euler_characteristic)?;
    let (mut ranks, mut cores, mut expected) = (Vec::new(), cores.iter(), Vec::new());
    for Reduced { mut diagonal, core } in reduce(&chains, pivots, budget)? {
        if core.height() > 0 {
            let CoreFactors { factors, steps } = cores.next().ok_or_else(uncertified)?;
            require_invariant_factors(&core, factors, steps, budget)?;
            diagonal.extend_from_slice(factors);
        }
        ranks.push(diagonal.len());
        expected.push(invariant_factors(diagonal, budget)?);
    }
    expected.resize(chains.0.len(), Vec::new());
    require(*torsion == expected, "the torsion is wrong")?;
    require_betti_numbers(&chains, &ranks, betti_numbers)?;
    let mut names = Vec::new();
    for (rank, factors) in betti_numbers.iter().zip(torsion) {
        names.push(group_name(rank, factors, budget)?);
    }
    require(*value == names, "a group is not named by its rank and torsion")
}

/// Those above 1 of the sum of the cyclic groups of these orders. Z/a + Z/b is Z/lcm(a, b) + Z/gcd(a, b).
fn invariant_factors(orders: Vec<Integer>, budget: &Budget) -> Result<Vec<Integer>, Stop> {
    // The largest first, so the multiples of an order come first.
    let mut factors = Vec::<Integer>::new();
    for mut order in orders {
        let mut at = 0;
        while !order.is_one() {
            at += factors[at..].partition_point(|factor| factor.is_multiple_of(&order));
            let Some(factor) = factors.get_mut(at) else {
                factors.push(order);
                break;
            };
            let common = gcd(factor, &order, budget)?;
            *factor = product(factor, &(order / &common), budget)?;
            order = common;
        }
    }
    factors.reverse();
    Ok(factors)
}

/// Such as `Z^2 + (Z/2)^3 + Z/6`, or `0`.
pub fn group_name(rank: &Integer, factors: &[Integer], budget: &Budget) -> Result<String, Stop> {
    let mut summands = Vec::new();
    if !rank.is_zero() {
        summands.push(if rank.is_one() { "Z".to_owned() } else { format!("Z^{rank}") });
    }
    for equal in factors.chunk_by(Integer::eq) {
        let mut cyclic = "Z/".to_owned();
        print(&equal[0], &mut cyclic, budget)?;
        summands.push(if equal.len() == 1 { cyclic } else { format!("({cyclic})^{}", equal.len()) });
    }
    Ok(if summands.is_empty() { "0".to_owned() } else { summands.join(" + ") })
}
