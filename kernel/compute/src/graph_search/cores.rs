//! Makes as few of a formula's costly variables true as it can, by collecting cores (the OLL algorithm).

use jacobian_values::cnf::Literal;
use jacobian_values::{Budget, Stop};

use super::Progress;
use crate::sat::{Answer, Incremental};

/// Shrinking a core costs a solution for each of its terms, which pays only up to here.
const SHRUNK_CORE_WORK: usize = 100_000;

pub struct Core {
    pub terms: Vec<u32>,
    pub successors: u32,
}

/// The part of a problem that is not in its clauses from the start.
pub(super) trait Refine {
    /// Clauses that this model wrongly violates. It also mends the model into a solution.
    fn refine(&mut self, model: &mut [bool], budget: &Budget) -> Result<Vec<Vec<Literal>>, Stop>;
}

/// A costly variable, or "at least `count` terms of this core".
#[derive(Clone, Copy)]
struct Term {
    literal: Literal,
    core: usize,
    count: usize,
}

pub(super) struct Minimizer<'a> {
    pub solver: Incremental<'a>,
    /// The first variables are the costly ones.
    costly: usize,
    terms: Vec<Term>,
    is_spent: Vec<bool>,
    cores: Vec<Vec<usize>>,
    counters: Vec<Vec<Literal>>,
    /// Cores get successors only when no further disjoint core exists.
    relaxed: usize,
    budget: &'a Budget,
}

impl<'a> Minimizer<'a> {
    pub fn new(mut solver: Incremental<'a>, costly: usize, budget: &'a Budget) -> Result<Self, Stop> {
        let terms = solver.fresh(costly)?.into_iter().map(|literal| Term { literal, core: 0, count: 0 }).collect();
        let (cores, counters) = Default::default();
        Ok(Minimizer { solver, costly, terms, is_spent: vec![false; costly], cores, counters, relaxed: 0, budget })
    }

    /// Adds clauses of costly variables. Those that share none are cores at once.
    pub fn cover(&mut self, mut clauses: Vec<Vec<Literal>>) -> Result<(), Stop> {
        let mut uses = vec![0usize; self.costly + 1];
        clauses.iter().flatten().for_each(|literal| uses[literal.unsigned_abs() as usize] += 1);
        clauses.sort_by_cached_key(|clause| {
            clause.iter().map(|literal| uses[literal.unsigned_abs() as usize]).sum::<usize>()
        });
        for clause in clauses {
            self.budget.work(50)?;
            self.solver.add(&clause)?;
            if clause.iter().all(|literal| *literal > 0 && !self.is_spent[*literal as usize - 1]) {
                self.spend(clause.iter().map(|literal| *literal as usize - 1).collect());
            }
        }
        Ok(())
    }

    fn spend(&mut self, core: Vec<usize>) {
        core.iter().for_each(|term| self.is_spent[*term] = true);
        self.cores.push(core);
        self.counters.push(Vec::new());
    }

    fn cost(&self, model: &[bool]) -> usize {
        model[..self.costly].iter().filter(|is_true| **is_true).count()
    }

    /// Every solution's cost is a multiple of `step`. `progress` starts with one.
    pub fn run(
        mut self,
        step: usize,
        lazy: &mut dyn Refine,
        progress: &mut Progress<Vec<bool>>,
    ) -> Result<Vec<Core>, Stop> {
        loop {
            progress.bound = progress.bound.max(self.cores.len().next_multiple_of(step));
            if progress.best.as_ref().is_some_and(|best| self.cost(best) <= progress.bound) {
                return Ok(self.certificate());
            }
            let active: Vec<_> = (0..self.terms.len()).filter(|term| !self.is_spent[*term]).collect();
            match self.ask(&active)? {
                Err(core) => {
                    let core = self.shrink(core)?;
                    self.spend(core);
                }
                Ok(mut model) => {
                    let violated = lazy.refine(&mut model, self.budget)?;
                    if progress.best.as_ref().is_none_or(|best| self.cost(&model) < self.cost(best)) {
                        progress.best = Some(model);
                    }
                    self.relax()?;
                    self.cover(violated)?;
                }
            }
        }
    }

    /// A model in which these terms are false, or some of them that cannot all be.
    fn ask(&mut self, terms: &[usize]) -> Result<Result<Vec<bool>, Vec<usize>>, Stop> {
        let assumed: Vec<_> = terms.iter().map(|term| -self.terms[*term].literal).collect();
        Ok(match self.solver.solve(&assumed)? {
            Answer::Model(model) => Ok(model),
            Answer::Core(mut failed) => {
                failed.sort_unstable();
                let has_failed = |term: &usize| failed.binary_search(&-self.terms[*term].literal).is_ok();
                Err(terms.iter().copied().filter(has_failed).collect())
            }
        })
    }

    fn shrink(&mut self, mut core: Vec<usize>) -> Result<Vec<usize>, Stop> {
        let mut kept = 0;
        while kept < core.len() && core.len() > 2 && core.len() * self.costly <= SHRUNK_CORE_WORK {
            match self.ask(&[&core[..kept], &core[kept + 1..]].concat())? {
                Ok(_) => kept += 1,
                Err(smaller) => core = smaller,
            }
        }
        Ok(core)
    }

    fn relax(&mut self) -> Result<(), Stop> {
        for core in std::mem::replace(&mut self.relaxed, self.cores.len())..self.cores.len() {
            self.add_term(core, 2)?;
            for term in self.cores[core].clone() {
                let Term { core, count, .. } = self.terms[term];
                if count > 0 {
                    self.add_term(core, count + 1)?;
                }
            }
        }
        Ok(())
    }

    fn add_term(&mut self, core: usize, count: usize) -> Result<(), Stop> {
        if count <= self.cores[core].len() {
            if self.counters[core].len() < count {
                let literals: Vec<_> = self.cores[core].iter().map(|term| self.terms[*term].literal).collect();
                self.counters[core] = self.solver.totalizer(&literals, 4 * count)?;
            }
            self.terms.push(Term { literal: self.counters[core][count - 1], core, count });
            self.is_spent.push(false);
        }
        Ok(())
    }

    /// Numbers the terms as the checker makes them, and leaves out those that no core holds.
    fn certificate(&self) -> Vec<Core> {
        let mut successors = vec![0; self.cores.len()];
        let made = self.cores.iter().flatten().map(|term| self.terms[*term]).filter(|term| term.count > 0);
        made.for_each(|Term { core, count, .. }| successors[core] = successors[core].max(count - 1));
        let starts: Vec<_> =
            successors.iter().scan(self.costly, |next, more| Some(std::mem::replace(next, *next + more))).collect();
        let number = |term: &usize| match self.terms[*term] {
            Term { count: 0, .. } => *term as u32,
            Term { core, count, .. } => (starts[core] + count - 2) as u32,
        };
        let core = |(terms, successors): (&Vec<_>, &usize)| Core {
            terms: terms.iter().map(number).collect(),
            successors: *successors as u32,
        };
        self.cores.iter().zip(&successors).map(core).collect()
    }
}
