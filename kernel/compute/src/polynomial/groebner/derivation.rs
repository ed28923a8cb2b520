//! How each polynomial came from the generators. Cofactors would grow with every step, and this does not.

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Monomial, Polynomial, Rational, Stop};

use crate::integer::big::to_rational;
use crate::polynomial::ring::Ring;
use crate::polynomial::sparse::{Sparse, Term};

/// A polynomial with the number of its line. The generators are the first lines.
pub type Line = (u32, Sparse);

/// The sum of these multiples of earlier lines, times `scale`.
pub struct Step {
    pub lines: Vec<u32>,
    pub multipliers: Vec<Polynomial>,
    pub scale: Rational,
}

struct Combination {
    parts: Vec<(u32, Monomial, IBig)>,
    divisor: IBig,
}

impl Combination {
    fn multipliers(&self) -> BTreeMap<u32, Vec<Sparse>> {
        let mut multipliers = BTreeMap::<u32, Vec<Sparse>>::new();
        for (line, monomial, factor) in &self.parts {
            multipliers.entry(*line).or_default().push(Sparse::term(monomial.clone(), factor.clone()));
        }
        multipliers
    }
}

pub struct Derivation {
    generators: u32,
    /// Whether the steps are kept, or only counted.
    keep: bool,
    steps: Vec<Combination>,
}

impl Derivation {
    pub fn new(generators: usize, keep: bool) -> Self {
        Derivation { generators: generators as u32, keep, steps: Vec::new() }
    }

    /// Returns the new line.
    pub fn push(&mut self, parts: impl Iterator<Item = (u32, Monomial, IBig)>, divisor: IBig) -> u32 {
        self.steps.push(Combination { parts: if self.keep { parts.collect() } else { Vec::new() }, divisor });
        self.generators + self.steps.len() as u32 - 1
    }

    pub fn scaled(&mut self, line: u32, factor: IBig, divisor: IBig) -> u32 {
        if factor == divisor { line } else { self.push([(line, Monomial::default(), factor)].into_iter(), divisor) }
    }

    /// The steps that `wanted` rest on, and the lines that `wanted` then have.
    pub fn steps(&self, wanted: &[u32], ring: &Ring) -> Result<(Vec<Step>, Vec<u32>), Stop> {
        let first = self.generators as usize;
        let mut needed = vec![false; first + self.steps.len()];
        wanted.iter().for_each(|line| needed[*line as usize] = true);
        for (index, step) in self.steps.iter().enumerate().rev() {
            if needed[first + index] {
                step.parts.iter().for_each(|(line, ..)| needed[*line as usize] = true);
            }
        }
        let (mut renumbered, mut steps): (Vec<u32>, _) = ((0..self.generators).collect(), Vec::new());
        for (step, needed) in self.steps.iter().zip(&needed[first..]) {
            renumbered.push(self.generators + steps.len() as u32);
            if *needed {
                let multipliers = step.multipliers();
                let lines = multipliers.keys().map(|line| renumbered[*line as usize]).collect();
                let multipliers = multipliers.into_values().map(|terms| ring.write(Sparse::sum(terms, ring.budget)?));
                let scale = to_rational(&IBig::ONE, &step.divisor, ring.budget)?;
                steps.push(Step { lines, multipliers: multipliers.collect::<Result<_, _>>()?, scale });
            }
        }
        Ok((steps, wanted.iter().map(|line| renumbered[*line as usize]).collect()))
    }

    /// The multiples of the generators that add up to a line, unless they grow too long to read.
    pub fn cofactors(&self, line: u32, ring: &Ring) -> Result<Option<Vec<Sparse>>, Stop> {
        const MOST_WORDS: usize = 2000;
        let words = |term: &Term| 1 + crate::integer::big::bits(&term.1) as usize / 64;
        let mut owed = BTreeMap::from([(line, vec![Sparse::integer(IBig::ONE)])]);
        let mut cofactors = vec![Sparse::default(); self.generators as usize];
        while let Some((line, summands)) = owed.pop_last() {
            let cofactor = ring.sum(summands)?;
            if cofactor.terms.iter().map(words).sum::<usize>() > MOST_WORDS {
                return Ok(None);
            }
            let Some(index) = line.checked_sub(self.generators) else {
                cofactors[line as usize] = cofactor;
                continue;
            };
            let step = &self.steps[index as usize];
            let share =
                ring.reduce(Sparse::reduced(cofactor.terms, cofactor.denominator * &step.divisor, ring.budget)?)?;
            for (earlier, terms) in step.multipliers() {
                owed.entry(earlier).or_default().push(ring.times(&share, &ring.sum(terms)?)?);
            }
        }
        Ok(Some(cofactors))
    }
}
