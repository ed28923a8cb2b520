//! Collects varisat's derivation, and writes the part that the empty clause needs as LRAT.

use std::ops::Range;

use jacobian_values::cnf::Literal;
use jacobian_values::{Budget, Stop};
use rustc_hash::FxHashMap;
use varisat::Lit;
use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};

struct Step {
    literals: Range<usize>,
    hints: Range<usize>,
}

pub(super) struct Refutation<'a> {
    budget: &'a Budget,
    /// Clauses are numbered from 0: the input's, then the steps.
    inputs: usize,
    /// From varisat's id of a derived clause to its number here. varisat may give the last step an input's id.
    numbers: FxHashMap<u64, u32>,
    steps: Vec<Step>,
    literals: Vec<Lit>,
    hints: Vec<u32>,
}

impl ProofProcessor for Refutation<'_> {
    fn process_step(&mut self, step: &CheckedProofStep, _: CheckerData) -> anyhow::Result<()> {
        let CheckedProofStep::AtClause { id, clause, propagations, .. } = *step else { return Ok(()) };
        self.budget.work(20_000).map_err(|stop| anyhow::anyhow!("{stop}"))?;
        if self.steps.last().is_some_and(|last| last.literals.is_empty()) {
            return Ok(());
        }
        let (literals, hints) = (self.literals.len(), self.hints.len());
        self.literals.extend(clause);
        self.hints.extend(propagations.iter().map(|hint| self.numbers.get(hint).copied().unwrap_or(*hint as u32)));
        self.numbers.insert(id, (self.inputs + self.steps.len()) as u32);
        self.steps.push(Step { literals: literals..self.literals.len(), hints: hints..self.hints.len() });
        Ok(())
    }
}

impl<'a> Refutation<'a> {
    pub fn new(inputs: usize, budget: &'a Budget) -> Self {
        Refutation {
            budget,
            inputs,
            numbers: FxHashMap::default(),
            steps: Vec::new(),
            literals: Vec::new(),
            hints: Vec::new(),
        }
    }

    pub fn to_lrat(&self, variables: &[Literal]) -> Result<Vec<u8>, Stop> {
        // Walking back from the empty clause, the first step met that cites a clause is its last use.
        let count = self.inputs + self.steps.len();
        let mut last_use = vec![None; count];
        last_use[count - 1] = Some(usize::MAX);
        for (number, step) in (self.inputs..count).zip(&self.steps).rev() {
            if last_use[number].is_some() {
                self.budget.work(step.hints.len())?;
                self.hints[step.hints.clone()]
                    .iter()
                    .for_each(|hint| _ = last_use[*hint as usize].get_or_insert(number));
            }
        }
        let mut proof = Vec::new();
        for (number, step) in (self.inputs..count).zip(&self.steps).filter(|(number, _)| last_use[*number].is_some()) {
            self.budget.work(20 * step.hints.len())?;
            let id = |number: u32| i64::from(number) + 1;
            let hints = &self.hints[step.hints.clone()];
            let literals =
                self.literals[step.literals.clone()].iter().map(|lit| super::original(*lit, variables).into());
            write_numbers(&mut proof, [id(number as u32)].into_iter().chain(literals), b"0 ");
            write_numbers(&mut proof, hints.iter().copied().map(id), b"0\n");
            let mut finished = hints.iter().copied().filter(|hint| last_use[*hint as usize] == Some(number)).peekable();
            if finished.peek().is_some() && !step.literals.is_empty() {
                write_numbers(&mut proof, [id(number as u32)].into_iter(), b"d ");
                write_numbers(&mut proof, finished.map(id), b"0\n");
            }
        }
        Ok(proof)
    }
}

fn write_numbers(proof: &mut Vec<u8>, numbers: impl Iterator<Item = i64>, end: &[u8]) {
    for number in numbers {
        proof.extend(itoa::Buffer::new().format(number).as_bytes());
        proof.push(b' ');
    }
    proof.extend(end);
}
