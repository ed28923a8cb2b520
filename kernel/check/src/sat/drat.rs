//! The DRAT checker.
//!
//! It applies the steps unchecked until unit propagation finds a conflict, then undoes them from the last to the
//! first. A clause that the conflict or a later check has used must be RUP, or RAT on its first literal, with respect to
//! the clauses that were live before it. So if the used clauses before a step are satisfiable, those after it are too.
//! The last of them are not, and the first are clauses of the formula.
//!
//! Deleting a clause that is the reason for a unit has no effect: the clause stays live, for RAT checks too. Many
//! solvers' proofs rely on this.

use jacobian_values::Budget;
use jacobian_values::cnf::Cnf;
use rustc_hash::FxHashMap;

use super::ProofFormat;
use super::codes::{Code, Codes};
use super::propagation::{Clause, Propagator};
use super::syntax::{Step, Steps};
use crate::{Checked, Refusal};

enum Event {
    Added { clause: Clause, pivot: Option<Code>, assigned_before: u32 },
    Deleted(Clause),
    Ignored,
}

pub(super) fn check(cnf: &Cnf, proof: &[u8], budget: &Budget) -> Checked {
    let (mut clauses, mut events) = (Propagator::default(), Vec::new());
    let conflict = apply(cnf, proof, &mut clauses, &mut events, budget)?;
    let conflict = conflict.ok_or_else(|| Refusal::wrong("the proof never derives the empty clause"))?;
    clauses.tick(budget)?;
    clauses.justify(None, Some(conflict), budget)?;
    let mut undoing = Undoing { clauses, occurrences: None, literals: Vec::new() };
    while let Some(event) = events.pop() {
        if let Some(why) = undoing.undo(event, budget)? {
            let (mut steps, mut step) = (Steps::new(proof, ProofFormat::Drat), Step::default());
            (0..=events.len()).try_for_each(|_| steps.next(&mut step, budget).map(drop))?;
            let shown: String = step.literals.iter().take(20).map(|literal| format!("{literal} ")).collect();
            let end = if step.literals.len() > 20 { "…" } else { "0" };
            return Err(Refusal::wrong(&format!(
                "step {}, at {}: `{shown}{end}` {why}",
                events.len() + 1,
                steps.place()
            )));
        }
    }
    Ok(())
}

/// Adds the formula and applies the proof, as far as the first clause that is false.
fn apply(
    cnf: &Cnf,
    proof: &[u8],
    clauses: &mut Propagator,
    events: &mut Vec<Event>,
    budget: &Budget,
) -> Checked<Option<Clause>> {
    let mut reading = Reading { codes: Codes::new(cnf), is_in_clause: Vec::new(), literals: Vec::new(), hash: 0 };
    // The live clauses by hash.
    let mut named = FxHashMap::<i64, Vec<i64>>::default();
    let (mut inputs, mut steps, mut step) = (cnf.clauses(), Steps::new(proof, ProofFormat::Drat), Step::default());
    loop {
        let input = inputs.next();
        match input {
            Some(literals) => reading.read(literals.iter().map(|literal| i64::from(*literal))),
            None if steps.next(&mut step, budget)? => reading.read(step.literals.iter().copied()),
            None => return Ok(None),
        }
        budget.work(100 + 10 * reading.literals.len())?;
        clauses.make_room(reading.codes.count(), budget)?;
        let alike = named.entry(reading.hash).or_default();
        if step.is_deletion {
            budget.work(alike.len())?;
            let is_meant = |clause: Clause| reading.is(clauses.literals(clause)) && !clauses.is_reason(clause);
            let found = alike.iter().rposition(|clause| is_meant(*clause as Clause));
            let deleted =
                found.map(|index| alike.swap_remove(index) as Clause).inspect(|clause| clauses.delete(*clause));
            events.push(deleted.map_or(Event::Ignored, Event::Deleted));
            if alike.is_empty() {
                named.remove(&reading.hash);
            }
            continue;
        }
        let (assigned_before, pivot) = (clauses.assigned() as u32, reading.literals.first().copied());
        let (clause, conflict) = clauses.add(&reading.literals, budget)?;
        alike.push(clause.into());
        events.extend(input.is_none().then_some(Event::Added { clause, pivot, assigned_before }));
        if conflict.is_some() {
            return Ok(conflict);
        }
    }
}

/// The clause in hand, without repeats.
struct Reading {
    codes: Codes,
    is_in_clause: Vec<bool>,
    literals: Vec<Code>,
    /// The same for any order of the literals.
    hash: i64,
}

impl Reading {
    fn read(&mut self, literals: impl Iterator<Item = i64>) {
        self.literals.drain(..).for_each(|code| self.is_in_clause[code as usize] = false);
        self.literals.extend(literals.map(|literal| self.codes.of(literal)));
        self.is_in_clause.resize(self.codes.count(), false);
        self.literals.retain(|code| !std::mem::replace(&mut self.is_in_clause[*code as usize], true));
        let mixed = |code: &Code| i64::from(*code).wrapping_mul(0x2545_f491_4f6c_dd1d);
        self.hash = self.literals.iter().map(mixed).fold(0, |hash, word| hash.wrapping_add(word ^ word >> 29));
    }

    fn is(&self, clause: &[Code]) -> bool {
        clause.len() == self.literals.len() && clause.iter().all(|code| self.is_in_clause[*code as usize])
    }
}

struct Undoing {
    clauses: Propagator,
    /// For each literal, clauses that include every live one holding it. Built at the first RAT step.
    occurrences: Option<FxHashMap<i64, Vec<i64>>>,
    literals: Vec<Code>,
}

fn index(occurrences: &mut FxHashMap<i64, Vec<i64>>, clause: Clause, clauses: &Propagator) {
    clauses.literals(clause).iter().for_each(|code| occurrences.entry((*code).into()).or_default().push(clause.into()));
}

impl Undoing {
    /// Says what is wrong with the step, if anything.
    fn undo(&mut self, event: Event, budget: &Budget) -> Checked<Option<&'static str>> {
        budget.work(50)?;
        let Undoing { clauses, occurrences, literals } = self;
        match event {
            Event::Ignored => {}
            Event::Deleted(clause) => {
                clauses.revive(clause);
                occurrences.iter_mut().for_each(|occurrences| index(occurrences, clause, clauses));
            }
            Event::Added { clause, pivot, assigned_before } => {
                clauses.delete(clause);
                clauses.undo_to(assigned_before as usize);
                if clauses.is_needed(clause) {
                    clauses.tick(budget)?;
                    clauses.literals(clause).clone_into(literals);
                    if !clauses.refutes(literals, budget)? {
                        let Some(pivot) = pivot else { return Ok(Some("does not follow by unit propagation")) };
                        if !self.resolvents_follow(pivot ^ 1, budget)? {
                            return Ok(Some("follows neither by unit propagation nor as RAT on its first literal"));
                        }
                    }
                    self.clauses.undo_to(assigned_before as usize);
                }
            }
        }
        Ok(None)
    }

    /// With the clause still assumed false.
    fn resolvents_follow(&mut self, negated_pivot: Code, budget: &Budget) -> Checked<bool> {
        let Undoing { clauses, occurrences, literals } = self;
        let occurrences = occurrences.get_or_insert_with(|| {
            let mut occurrences = FxHashMap::default();
            clauses.live().for_each(|clause| index(&mut occurrences, clause, clauses));
            occurrences
        });
        let candidates = occurrences.entry(negated_pivot.into()).or_default();
        candidates.retain(|clause| clauses.is_live(*clause as Clause));
        let shared = clauses.assigned();
        for candidate in candidates.iter() {
            clauses.literals(*candidate as Clause).clone_into(literals);
            literals.retain(|literal| *literal != negated_pivot);
            if !clauses.refutes(literals, budget)? {
                return Ok(false);
            }
            clauses.undo_to(shared);
        }
        Ok(true)
    }
}
