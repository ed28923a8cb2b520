//! Hensel lifting, one digit at a time on a tree of products. Digits are doubles, so all of it is vector work.

use dashu_int::IBig;
use dashu_int::ops::DivRemAssign;
use jacobian_values::{Budget, Stop};

use crate::integer::big::{self, bits};
use crate::modular::polynomial::small::Padded;
use crate::modular::polynomial::{Coefficients, Divisor, Small, difference, inverse_modulo, product, trimmed};
use crate::univariate::dense::{Dense, height};
use crate::univariate::digits::integers;

pub struct Lifting<'a> {
    field: &'a Small,
    /// What is left of the polynomial when the digits so far are taken off.
    rest: Dense,
    tree: Node<'a>,
    pub exponent: u32,
    pub modulus: IBig,
}

impl<'a> Lifting<'a> {
    /// From two or more monic factors that are coprime modulo the prime. The last will take the polynomial's lead.
    pub fn new(whole: &[IBig], field: &'a Small, mut factors: Vec<Vec<f64>>, budget: &Budget) -> Result<Self, Stop> {
        let lead = field.reduce(&whole[whole.len() - 1]);
        factors.last_mut().into_iter().for_each(|last| field.mix(last, &lead, []));
        let (tree, image) = Node::new(field, &factors, budget)?;
        let rest =
            whole.iter().zip(image).map(|(coefficient, digit)| (coefficient - digit as i64) / field.prime()).collect();
        Ok(Lifting { field, rest, tree: *tree.expect("two factors"), exponent: 1, modulus: field.prime() })
    }

    /// Lifts until the modulus has more than this many bits.
    pub fn reach(&mut self, wanted: u64, budget: &Budget) -> Result<(), Stop> {
        budget.number(wanted)?;
        let prime = self.field.prime as i64;
        while bits(&self.modulus) <= wanted {
            budget.work(self.rest.len() * (30 + height(&self.rest) as usize / 32))?;
            let pairs: Vec<i64> = self.rest.iter_mut().map(|rest| rest.div_rem_assign(prime * prime)).collect();
            self.tree.lift(&pairs.iter().map(|pair| (pair % prime) as f64).collect::<Vec<_>>(), budget)?;
            self.tree.lift(&pairs.iter().map(|pair| (pair / prime) as f64).collect::<Vec<_>>(), budget)?;
            self.exponent += 2;
            self.modulus = big::product(&self.modulus, &(prime * prime).into(), budget)?;
        }
        Ok(())
    }

    /// Their product is the polynomial, to the modulus. All but the last are monic.
    pub fn factors(&self, budget: &Budget) -> Result<Vec<Dense>, Stop> {
        let mut factors = Vec::new();
        self.tree.leaves(&mut factors, budget)?;
        Ok(factors)
    }
}

/// A target as the product of two sides, of which the left is monic.
struct Node<'a> {
    left: Vec<Vec<f64>>,
    right: Vec<Padded>,
    /// What the product of the digits so far carries into the next place.
    carry: Vec<f64>,
    /// The first digit on the left, and the inverse modulo it of the first on the right.
    divisor: Divisor<'a, Small>,
    inverse: Vec<f64>,
    children: [Option<Box<Node<'a>>>; 2],
}

impl<'a> Node<'a> {
    /// The tree, unless there is only one factor, and the product.
    fn new(field: &'a Small, factors: &[Vec<f64>], budget: &Budget) -> Result<(Option<Box<Self>>, Vec<f64>), Stop> {
        if let [only] = factors {
            return Ok((None, only.clone()));
        }
        let (mut remaining, mut middle) = (factors.iter().map(Vec::len).sum::<usize>() / 2, 0);
        while middle == 0 || (middle + 1 < factors.len() && factors[middle].len() <= remaining) {
            (remaining, middle) = (remaining.saturating_sub(factors[middle].len()), middle + 1);
        }
        let (low, left) = Node::new(field, &factors[..middle], budget)?;
        let (high, right) = Node::new(field, &factors[middle..], budget)?;
        let (inverse, length) = (inverse_modulo(field, &right, &left, budget)?, left.len() + right.len() - 1);
        let divisor = Divisor::with_step(field, left.clone(), left.len().max(right.len()), budget)?;
        let right = Padded::new(&right);
        let [whole, carry] = field.sum_of_products([(&left[..], &right)].into_iter(), length, budget)?;
        let node = Node { left: vec![left], right: vec![right], carry, divisor, inverse, children: [low, high] };
        Ok((Some(Box::new(node)), whole))
    }

    /// Takes the target's next digit, and finds those of the two sides.
    fn lift(&mut self, digit: &[f64], budget: &Budget) -> Result<(), Stop> {
        let (field, length) = (self.divisor.field, self.carry.len());
        let inner = self.left[1..].iter().map(Vec::as_slice).zip(self.right.iter().rev());
        let [mut excess, mut carry] = field.sum_of_products(inner, length, budget)?;
        excess.iter_mut().zip(&self.carry).for_each(|(excess, carry)| *excess += carry);
        excess.iter_mut().zip(digit).for_each(|(excess, digit)| *excess -= digit);
        let wanted = trimmed(excess.iter().map(|excess| -field.split(*excess)[1]).collect());
        let left = self.divisor.times(&self.divisor.remainder(wanted.clone(), budget)?, &self.inverse, budget)?;
        let rest = difference(field, wanted, &product(field, &left, self.right[0].coefficients(), budget)?);
        let right = Padded::new(&self.divisor.divide(rest, budget)?[0]);
        let outer = [(&left[..], &self.right[0]), (&self.left[0][..], &right)];
        let [residues, more] = field.sum_of_products(outer.into_iter(), length, budget)?;
        for (carry, ((excess, residue), more)) in carry.iter_mut().zip(excess.iter().zip(residues).zip(more)) {
            *carry += more + field.split(excess + residue)[0];
        }
        for (child, digit) in self.children.iter_mut().zip([&left[..], right.coefficients()]) {
            child.as_mut().map_or(Ok(()), |child| child.lift(digit, budget))?;
        }
        self.carry = carry;
        self.left.push(left);
        self.right.push(right);
        Ok(())
    }

    fn leaves(&self, factors: &mut Vec<Dense>, budget: &Budget) -> Result<(), Stop> {
        let prime = self.divisor.field.prime;
        let left: Vec<_> = self.left.iter().map(|digit| (prime, &digit[..])).collect();
        let right = self.right.iter().map(|digit| (prime, digit.coefficients())).collect();
        for (child, digits) in self.children.iter().zip([left, right]) {
            match child {
                Some(child) => child.leaves(factors, budget)?,
                None => factors.push(integers(&digits, digits[0].1.len(), budget)?),
            }
        }
        Ok(())
    }
}

/// For each monic factor g of f, the coefficients of f*g'/g from the top down. They add up over a product of
/// factors, and are small integers for a true one.
pub struct LogarithmicDerivatives<'a> {
    whole: &'a [IBig],
    factors: &'a [Dense],
    modulus: &'a IBig,
    found: Vec<Dense>,
}

impl<'a> LogarithmicDerivatives<'a> {
    pub fn new(whole: &'a [IBig], factors: &'a [Dense], modulus: &'a IBig) -> Self {
        LogarithmicDerivatives { whole, factors, modulus, found: vec![Vec::new(); factors.len()] }
    }

    /// The next coefficient of each, to the modulus and of either sign.
    pub fn next(&mut self, budget: &Budget) -> Result<Dense, Stop> {
        let mut column = Vec::with_capacity(self.factors.len());
        for (factor, found) in self.factors.iter().zip(&mut self.found) {
            let (degree, mut sum) = (factor.len() - 1, IBig::ZERO);
            // The quotient times g is f*g'.
            for depth in 0..=degree.min(found.len()) {
                let mut weight = &self.whole[self.whole.len() - 1 + depth - found.len()] * (degree - depth);
                if depth > 0 {
                    weight -= &found[found.len() - depth];
                }
                sum += big::product(&weight, &factor[degree - depth], budget)?;
            }
            found.push(sum % self.modulus);
            column.extend(found.last().cloned());
        }
        Ok(column)
    }
}
