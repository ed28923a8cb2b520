//! The Chinese remainder theorem, on a tree of products.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::Field;
use crate::integer::big::{bits, product};

/// Goes between integers and their residues modulo a list of distinct primes.
pub struct Remainders {
    modulus: IBig,
    count: usize,
    node: Node,
}

enum Node {
    /// With the inverse of the product of all the other primes.
    Prime(Field, u64),
    Halves(Box<[Remainders; 2]>),
}

impl Remainders {
    /// For one prime or more.
    pub fn new(primes: &[Field], budget: &Budget) -> Result<Self, Stop> {
        let mut tree = Remainders::tree(primes, budget)?;
        tree.invert(&IBig::ONE, budget)?;
        Ok(tree)
    }

    fn tree(primes: &[Field], budget: &Budget) -> Result<Self, Stop> {
        if let [field] = primes {
            return Ok(Remainders { modulus: field.0.into(), count: 1, node: Node::Prime(*field, 1) });
        }
        assert!(!primes.is_empty(), "there is no prime");
        let (low, high) = primes.split_at(primes.len() / 2);
        let halves = [Remainders::tree(low, budget)?, Remainders::tree(high, budget)?];
        let modulus = product(&halves[0].modulus, &halves[1].modulus, budget)?;
        Ok(Remainders { modulus, count: primes.len(), node: Node::Halves(Box::new(halves)) })
    }

    fn invert(&mut self, others: &IBig, budget: &Budget) -> Result<(), Stop> {
        budget.number(bits(&self.modulus))?;
        match &mut self.node {
            Node::Prime(field, inverse) => *inverse = field.inverse(field.reduce(others)),
            Node::Halves(halves) => {
                for (own, other) in [(0, 1), (1, 0)] {
                    let others = others % &halves[own].modulus * &halves[other].modulus % &halves[own].modulus;
                    halves[own].invert(&others, budget)?;
                }
            }
        }
        Ok(())
    }

    /// The product of the primes.
    pub fn modulus(&self) -> &IBig {
        &self.modulus
    }

    /// The integer of least magnitude with these residues, one for each prime.
    pub fn combine(&self, residues: &[u64], budget: &Budget) -> Result<IBig, Stop> {
        let least = self.sum(residues, budget)? % &self.modulus;
        Ok(if &least << 1 > self.modulus { least - &self.modulus } else { least })
    }

    fn sum(&self, residues: &[u64], budget: &Budget) -> Result<IBig, Stop> {
        match &self.node {
            Node::Prime(field, inverse) => Ok(field.times(residues[0], *inverse).into()),
            Node::Halves(halves) => {
                budget.number(bits(&self.modulus))?;
                let [low, high] = &**halves;
                let (first, second) = residues.split_at(low.count);
                Ok(low.sum(first, budget)? * &high.modulus + high.sum(second, budget)? * &low.modulus)
            }
        }
    }

    /// Appends the residue modulo each prime. For a long number this beats a division for each.
    pub fn split(&self, number: &IBig, residues: &mut Vec<u64>, budget: &Budget) -> Result<(), Stop> {
        budget.number(bits(number))?;
        match &self.node {
            Node::Prime(field, _) => residues.push(field.reduce(number)),
            Node::Halves(halves) => {
                let number = number % &self.modulus;
                halves.iter().try_for_each(|half| half.split(&number, residues, budget))?;
            }
        }
        Ok(())
    }
}
