//! The LRAT checker.
//!
//! A clause may be added if assuming it false lets the hinted clauses propagate to a conflict (RUP), or if that
//! holds for its resolvent with every live clause that has the negation of its first literal (RAT). Either keeps a
//! satisfiable formula satisfiable, and so does any deletion. So deriving the empty clause refutes the formula.

use jacobian_values::cnf::Cnf;
use jacobian_values::{Arrange, Budget};
use rustc_hash::FxHashMap;

use super::ProofFormat;
use super::codes::{Code, Codes};
use super::syntax::{Step, Steps};
use crate::{Checked, Refusal};

pub(super) fn check(cnf: &Cnf, proof: &[u8], budget: &Budget) -> Checked {
    let (clauses, assignment) = Default::default();
    let mut state = State { codes: Codes::new(cnf), clauses, occurrences: None, assignment };
    for (id, clause) in (1..).zip(cnf.clauses()) {
        budget.work(50 + 10 * clause.len())?;
        state.clauses.insert(id, clause.iter().map(|literal| state.codes.of(i64::from(*literal))).collect());
    }
    let (mut steps, mut step) = (Steps::new(proof, ProofFormat::Lrat), Step::default());
    while steps.next(&mut step, budget)? {
        if step.is_deletion {
            step.ids.iter().for_each(|id| state.clauses.remove(*id));
            continue;
        }
        state.add(&step, budget).map_err(|refusal| match *refusal {
            Refusal::Wrong(why) => Refusal::wrong(&format!("step {}, at {}: {why}", step.id, steps.place())),
            _ => refusal,
        })?;
        if step.literals.is_empty() {
            return Ok(());
        }
    }
    Err(Refusal::wrong("the proof never derives the empty clause"))
}

struct State {
    codes: Codes,
    clauses: Clauses,
    /// For each literal, ids that include every live clause holding it. Built at the first RAT step.
    occurrences: Option<FxHashMap<i64, Vec<i64>>>,
    assignment: Assignment,
}

/// The live clauses by id: in a table while the ids have few gaps, and otherwise in a map.
#[derive(Default)]
struct Clauses {
    dense: Vec<Option<Box<[Code]>>>,
    sparse: FxHashMap<i64, Box<[Code]>>,
    inserted: usize,
}

impl Clauses {
    #[inline]
    fn get(&self, id: i64) -> Option<&[Code]> {
        let dense = usize::try_from(id).ok().and_then(|index| self.dense.get(index)?.as_deref());
        dense.or_else(|| self.sparse.get(&id).map(|clause| &**clause))
    }

    fn insert(&mut self, id: i64, clause: Box<[Code]>) {
        self.inserted += 1;
        match usize::try_from(id) {
            Ok(index) if index <= 4 * self.inserted => {
                self.dense.resize(self.dense.len().max(index + 1), None);
                self.dense[index] = Some(clause);
            }
            _ => _ = self.sparse.insert(id, clause),
        }
    }

    fn remove(&mut self, id: i64) {
        if usize::try_from(id).ok().and_then(|index| self.dense.get_mut(index)?.take()).is_none() {
            self.sparse.remove(&id);
        }
    }

    fn occurrences(&self) -> FxHashMap<i64, Vec<i64>> {
        let mut sparse: Vec<_> = self.sparse.keys().copied().collect();
        // Sorted, so that a refusal names the same clause on every platform.
        sparse.arrange();
        let mut occurrences = FxHashMap::<i64, Vec<i64>>::default();
        for id in (0..self.dense.len() as i64).chain(sparse) {
            let literals = self.get(id).unwrap_or_default();
            literals.iter().for_each(|literal| occurrences.entry((*literal).into()).or_default().push(id));
        }
        occurrences
    }
}

#[derive(Default)]
struct Assignment {
    is_false: Vec<bool>,
    trail: Vec<Code>,
}

/// Whether the assumptions have led to a contradiction.
#[derive(PartialEq)]
enum Reached {
    Conflict,
    Nothing,
}

impl Assignment {
    #[inline]
    fn falsify(&mut self, literal: Code) {
        if !std::mem::replace(&mut self.is_false[literal as usize], true) {
            self.trail.push(literal);
        }
    }

    fn assume_false(&mut self, literals: impl Iterator<Item = Code>) -> Reached {
        for literal in literals {
            if self.is_false[literal as usize ^ 1] {
                return Reached::Conflict;
            }
            self.falsify(literal);
        }
        Reached::Nothing
    }

    fn undo_to(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|literal| self.is_false[literal as usize] = false);
    }

    fn propagate(&mut self, hints: &[i64], clauses: &Clauses, budget: &Budget) -> Checked<Reached> {
        for hint in hints {
            let clause = clauses.get(*hint).ok_or_else(|| Refusal::wrong(&format!("hint {hint} is no live clause")))?;
            budget.work(clause.len())?;
            // The bits that some open literal has, and those that all have, agree if there is just one such literal.
            // This needs no branch, which would be unpredictable.
            let (mut some, mut all) = (0, Code::MAX);
            for literal in clause {
                let closed = Code::from(self.is_false[*literal as usize]).wrapping_neg();
                (some, all) = (some | (literal & !closed), all & (literal | closed));
            }
            if all == Code::MAX {
                return Ok(Reached::Conflict);
            }
            if some != all {
                return Err(Refusal::wrong(&format!("hint {hint} is neither unit nor false")));
            }
            self.falsify(some ^ 1);
        }
        Ok(Reached::Nothing)
    }
}

impl State {
    fn add(&mut self, Step { id, literals, ids, .. }: &Step, budget: &Budget) -> Checked {
        if *id <= 0 || self.clauses.get(*id).is_some() {
            let why = "its id is not positive, or is in use. If the proof is DRAT, say so in `format`";
            return Err(Refusal::wrong(why));
        }
        let clause: Box<[Code]> = literals.iter().map(|literal| self.codes.of(*literal)).collect();
        self.assignment.is_false.resize(self.codes.count(), false);
        let (hints, resolutions) = ids.split_at(ids.iter().take_while(|hint| **hint > 0).count());
        if self.assignment.assume_false(clause.iter().copied()) == Reached::Nothing
            && self.assignment.propagate(hints, &self.clauses, budget)? == Reached::Nothing
        {
            let pivot = clause.first().ok_or_else(|| Refusal::wrong("the hints reach no conflict"))?;
            self.refute_resolvents(pivot ^ 1, resolutions, budget)?;
        }
        self.assignment.undo_to(0);
        if let Some(occurrences) = &mut self.occurrences {
            clause.iter().for_each(|literal| occurrences.entry((*literal).into()).or_default().push(*id));
        }
        self.clauses.insert(*id, clause);
        Ok(())
    }

    /// `resolutions` holds, for each clause with `negated_pivot`, its negated id and then the hints for it.
    fn refute_resolvents(&mut self, negated_pivot: Code, resolutions: &[i64], budget: &Budget) -> Checked {
        let State { clauses, occurrences, assignment, .. } = self;
        let hints_for: FxHashMap<i64, &[i64]> =
            resolutions.chunk_by(|_, next| *next > 0).map(|group| (-group[0], &group[1..])).collect();
        let candidates = occurrences.get_or_insert_with(|| clauses.occurrences());
        let candidates = candidates.entry(negated_pivot.into()).or_default();
        candidates.retain(|id| clauses.get(*id).is_some_and(|clause| clause.contains(&negated_pivot)));
        let shared = assignment.trail.len();
        for id in candidates.iter() {
            let clause = clauses.get(*id).unwrap_or_default();
            budget.work(20 + 2 * clause.len())?;
            let others = clause.iter().copied().filter(|literal| *literal != negated_pivot);
            if assignment.assume_false(others) == Reached::Nothing
                && assignment.propagate(hints_for.get(id).unwrap_or(&&[][..]), clauses, budget)? == Reached::Nothing
            {
                return Err(Refusal::wrong(&format!(
                    "the hints reach no conflict, alone or by resolving with clause {id}"
                )));
            }
            assignment.undo_to(shared);
        }
        Ok(())
    }
}
