//! The LRAT checker.
//!
//! A clause may be added if assuming it false lets the hinted clauses propagate to a conflict (RUP), or if that
//! holds for its resolvent with every live clause that has the negation of its first literal (RAT). Either keeps a
//! satisfiable formula satisfiable, and so does any deletion. So deriving the empty clause refutes the formula.

use jacobian_values::Budget;
use jacobian_values::cnf::Cnf;
use rustc_hash::FxHashMap;

use super::lrat_syntax::{Step, Steps};
use crate::{Checked, Refusal};

/// Twice a variable's index, plus 1 if negated.
type Code = usize;

pub(super) fn check(cnf: &Cnf, proof: &[u8], budget: &Budget) -> Checked {
    let mut state = State { direct: cnf.literals().len(), ..State::default() };
    state.assignment.is_true.resize(2 * state.direct, false);
    for (id, clause) in (1..).zip(cnf.clauses()) {
        budget.work(50 + 10 * clause.len())?;
        let clause = clause.iter().map(|literal| state.code(i64::from(*literal))).collect();
        state.clauses.insert(id, clause);
    }
    let (mut steps, mut step) = (Steps::new(proof), Step::default());
    while steps.next(&mut step).map_err(|why| Refusal::Wrong(format!("{} of the proof: {why}", steps.place())))? {
        budget.work(50 + 10 * (step.literals.len() + step.ids.len()))?;
        let Some(id) = step.id else {
            step.ids.iter().for_each(|id| drop(state.clauses.remove(id)));
            continue;
        };
        state.add(id, &step, budget).map_err(|refusal| match refusal {
            Refusal::Wrong(why) => Refusal::Wrong(format!("step {id}, at {} of the proof: {why}", steps.place())),
            other => other,
        })?;
        if step.literals.is_empty() {
            return Ok(());
        }
    }
    Err(Refusal::Wrong("the proof never derives the empty clause".to_owned()))
}

#[derive(Default)]
struct State {
    /// Variables up to this one index the tables directly. The rest are renumbered, since they may be huge.
    direct: usize,
    renumbered: FxHashMap<u64, usize>,
    clauses: FxHashMap<i64, Box<[Code]>>,
    /// For each literal, ids that include every live clause holding it. Built at the first RAT step.
    occurrences: Option<FxHashMap<Code, Vec<i64>>>,
    assignment: Assignment,
}

#[derive(Default)]
struct Assignment {
    is_true: Vec<bool>,
    trail: Vec<Code>,
}

/// Whether the assumptions have led to a contradiction.
#[derive(PartialEq)]
enum Reached {
    Conflict,
    Nothing,
}

impl Assignment {
    fn set(&mut self, literal: Code) {
        if !std::mem::replace(&mut self.is_true[literal], true) {
            self.trail.push(literal);
        }
    }

    fn assume_false(&mut self, literals: impl Iterator<Item = Code>) -> Reached {
        for literal in literals {
            if self.is_true[literal] {
                return Reached::Conflict;
            }
            self.set(literal ^ 1);
        }
        Reached::Nothing
    }

    fn undo_to(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|literal| self.is_true[literal] = false);
    }

    fn propagate(&mut self, hints: &[i64], clauses: &FxHashMap<i64, Box<[Code]>>, budget: &Budget) -> Checked<Reached> {
        for hint in hints {
            let clause = clauses.get(hint).ok_or_else(|| Refusal::Wrong(format!("hint {hint} is no live clause")))?;
            budget.work(5 + clause.len())?;
            let mut open = clause.iter().filter(|literal| !self.is_true[**literal ^ 1]);
            let Some(&unit) = open.next() else { return Ok(Reached::Conflict) };
            if open.any(|literal| *literal != unit) {
                return Err(Refusal::Wrong(format!("hint {hint} is neither unit nor false")));
            }
            self.set(unit);
        }
        Ok(Reached::Nothing)
    }
}

impl State {
    fn code(&mut self, literal: i64) -> Code {
        let variable = literal.unsigned_abs();
        let index = if variable <= self.direct as u64 {
            variable as usize - 1
        } else {
            let fresh = self.direct + self.renumbered.len();
            let index = *self.renumbered.entry(variable).or_insert(fresh);
            self.assignment.is_true.resize(2 * (self.direct + self.renumbered.len()), false);
            index
        };
        2 * index + usize::from(literal < 0)
    }

    fn add(&mut self, id: i64, step: &Step, budget: &Budget) -> Checked {
        if id <= 0 || self.clauses.contains_key(&id) {
            return Err(Refusal::Wrong("its id is not positive, or is in use".to_owned()));
        }
        let clause: Box<[Code]> = step.literals.iter().map(|literal| self.code(*literal)).collect();
        let (hints, resolutions) = step.ids.split_at(step.ids.iter().take_while(|hint| **hint > 0).count());
        if self.assignment.assume_false(clause.iter().copied()) == Reached::Nothing
            && self.assignment.propagate(hints, &self.clauses, budget)? == Reached::Nothing
        {
            let pivot = clause.first().ok_or_else(|| Refusal::Wrong("the hints reach no conflict".to_owned()))?;
            self.refute_resolvents(pivot ^ 1, resolutions, budget)?;
        }
        self.assignment.undo_to(0);
        if let Some(occurrences) = &mut self.occurrences {
            clause.iter().for_each(|literal| occurrences.entry(*literal).or_default().push(id));
        }
        self.clauses.insert(id, clause);
        Ok(())
    }

    /// `resolutions` holds, for each clause with `negated_pivot`, its negated id and then the hints for it.
    fn refute_resolvents(&mut self, negated_pivot: Code, resolutions: &[i64], budget: &Budget) -> Checked {
        let State { clauses, occurrences, assignment, .. } = self;
        let hints_for: FxHashMap<i64, &[i64]> =
            resolutions.chunk_by(|_, next| *next > 0).map(|group| (-group[0], &group[1..])).collect();
        let candidates =
            occurrences.get_or_insert_with(|| index_occurrences(clauses)).entry(negated_pivot).or_default();
        candidates.retain(|id| clauses.get(id).is_some_and(|clause| clause.contains(&negated_pivot)));
        let shared = assignment.trail.len();
        for id in candidates.iter() {
            budget.work(20 + 2 * clauses[id].len())?;
            let others = clauses[id].iter().copied().filter(|literal| *literal != negated_pivot);
            if assignment.assume_false(others) == Reached::Nothing
                && assignment.propagate(hints_for.get(id).unwrap_or(&&[][..]), clauses, budget)? == Reached::Nothing
            {
                return Err(Refusal::Wrong(format!(
                    "the hints reach no conflict, alone or by resolving with clause {id}"
                )));
            }
            assignment.undo_to(shared);
        }
        Ok(())
    }
}

fn index_occurrences(clauses: &FxHashMap<i64, Box<[Code]>>) -> FxHashMap<Code, Vec<i64>> {
    let mut ids: Vec<_> = clauses.keys().copied().collect();
    // Sorted, so that a refusal names the same clause on every platform.
    ids.sort_unstable();
    let mut occurrences = FxHashMap::<Code, Vec<i64>>::default();
    for id in ids {
        clauses[&id].iter().for_each(|literal| occurrences.entry(*literal).or_default().push(id));
    }
    occurrences
}
