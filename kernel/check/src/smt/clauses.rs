//! Resolution, and the rules of `and` and `or`, which have any number of operands.

use jacobian_values::smt::{Op, Term};
use num_traits::ToPrimitive;

use super::rules::Step;
use crate::Checked;

const TRUE: u8 = 1;
const FALSE: u8 = 2;
const IN_PREMISE: u8 = 4;

/// Marks on terms, which are taken off again on drop.
struct Marks<'a> {
    marks: &'a mut Vec<u8>,
    marked: Vec<Term>,
}

impl<'a> Marks<'a> {
    fn new(marks: &'a mut Vec<u8>, count: usize) -> Self {
        marks.resize(count, 0);
        Marks { marks, marked: Vec::new() }
    }

    fn has(&self, term: Term, mark: u8) -> bool {
        self.marks[term as usize] & mark != 0
    }

    fn add(&mut self, term: Term, mark: u8) {
        if self.marks[term as usize] == 0 {
            self.marked.push(term);
        }
        self.marks[term as usize] |= mark;
    }
}

impl Drop for Marks<'_> {
    fn drop(&mut self) {
        self.marked.iter().for_each(|term| self.marks[*term as usize] = 0);
    }
}

/// Denying the clause must make unit propagation over the premises clash, as it does for any chain of resolutions.
/// So no pivots are needed.
pub(super) fn resolution(step: &mut Step) -> Checked<bool> {
    let Step { clause, premises, terms, budget, .. } = step;
    let mut marks = Marks::new(step.marks, terms.count());
    // The formula under the negations, and the mark on it that makes the literal true.
    let atom = |mut literal: Term| -> Checked<(Term, u8)> {
        let mut wanted = TRUE;
        while let Some([inner]) = terms.parts(Op::Not, literal) {
            budget.work(5)?;
            (literal, wanted) = (*inner, opposite(wanted));
        }
        Ok((literal, wanted))
    };
    premises.iter().copied().flatten().for_each(|literal| marks.add(*literal, IN_PREMISE));
    if !clause.iter().all(|literal| marks.has(*literal, IN_PREMISE) || terms.op(*literal) == Op::False) {
        return Ok(false);
    }
    for literal in *clause {
        let (atom, wanted) = atom(*literal)?;
        if marks.has(atom, wanted) {
            return Ok(true);
        }
        marks.add(atom, opposite(wanted));
    }
    // A chain takes one pass, from its end.
    loop {
        let mut has_learnt = false;
        'premises: for premise in premises.iter().rev() {
            budget.work(10 + 10 * premise.len())?;
            let mut unit = None;
            for literal in *premise {
                let (atom, wanted) = atom(*literal)?;
                if marks.has(atom, opposite(wanted)) || terms.op(*literal) == Op::False {
                    continue;
                }
                if marks.has(atom, wanted) || *unit.get_or_insert((atom, wanted)) != (atom, wanted) {
                    continue 'premises;
                }
            }
            let Some((atom, wanted)) = unit else { return Ok(true) };
            marks.add(atom, wanted);
            has_learnt = true;
        }
        if !has_learnt {
            return Ok(false);
        }
    }
}

fn opposite(truth: u8) -> u8 {
    TRUE + FALSE - truth
}

/// How many different literals the clause has, if they are just those of its one premise.
fn same_literals(step: &mut Step) -> Option<usize> {
    let [premise] = step.premises else { return None };
    let mut marks = Marks::new(step.marks, step.terms.count());
    premise.iter().for_each(|literal| marks.add(*literal, IN_PREMISE));
    step.clause.iter().for_each(|literal| marks.add(*literal, TRUE));
    marks.marked.iter().all(|term| marks.has(*term, IN_PREMISE) && marks.has(*term, TRUE)).then_some(marks.marked.len())
}

pub(super) fn reordering(step: &mut Step) -> Checked<bool> {
    Ok(same_literals(step).is_some())
}

pub(super) fn contraction(step: &mut Step) -> Checked<bool> {
    Ok(same_literals(step) == Some(step.clause.len()))
}

impl Step<'_> {
    fn operands(&self, op: Op, formula: Option<Term>) -> Option<&[Term]> {
        self.terms.parts(op, formula?)
    }

    /// Whether `chosen` is an operand: the one at the position that the argument gives, if there is one.
    fn picks(&self, op: Op, formula: Option<Term>, chosen: Option<Term>) -> Checked<bool> {
        let (Some(operands), Some(chosen)) = (self.operands(op, formula), chosen) else { return Ok(false) };
        let Some(position) = self.arguments.iter().flatten().next() else {
            self.budget.work(operands.len())?;
            return Ok(operands.contains(&chosen));
        };
        let position = self.terms.constant(*position).and_then(|position| position.numerator().to_usize());
        Ok(position.and_then(|position| operands.get(position)) == Some(&chosen))
    }

    fn denies_each(&self, literals: &[Term], formulas: Option<&[Term]>) -> bool {
        formulas.is_some_and(|formulas| {
            literals.len() == formulas.len()
                && literals.iter().zip(formulas).all(|(literal, formula)| self.negated(*literal) == Some(*formula))
        })
    }
}

pub(super) fn and(step: &mut Step) -> Checked<bool> {
    let ([[conjunction]], [operand]) = (step.premises, step.clause) else { return Ok(false) };
    step.picks(Op::And, Some(*conjunction), Some(*operand))
}

pub(super) fn not_or(step: &mut Step) -> Checked<bool> {
    let ([[denial]], [literal]) = (step.premises, step.clause) else { return Ok(false) };
    step.picks(Op::Or, step.negated(*denial), step.negated(*literal))
}

pub(super) fn and_pos(step: &mut Step) -> Checked<bool> {
    let ([], [denial, operand]) = (step.premises, step.clause) else { return Ok(false) };
    step.picks(Op::And, step.negated(*denial), Some(*operand))
}

pub(super) fn or_neg(step: &mut Step) -> Checked<bool> {
    let ([], [disjunction, literal]) = (step.premises, step.clause) else { return Ok(false) };
    step.picks(Op::Or, Some(*disjunction), step.negated(*literal))
}

pub(super) fn or(step: &mut Step) -> Checked<bool> {
    let [[disjunction]] = step.premises else { return Ok(false) };
    Ok(step.terms.parts(Op::Or, *disjunction) == Some(step.clause))
}

pub(super) fn or_pos(step: &mut Step) -> Checked<bool> {
    let ([], [denial, operands @ ..]) = (step.premises, step.clause) else { return Ok(false) };
    Ok(step.operands(Op::Or, step.negated(*denial)) == Some(operands))
}

pub(super) fn not_and(step: &mut Step) -> Checked<bool> {
    let [[denial]] = step.premises else { return Ok(false) };
    Ok(step.denies_each(step.clause, step.operands(Op::And, step.negated(*denial))))
}

pub(super) fn and_neg(step: &mut Step) -> Checked<bool> {
    let ([], [conjunction, literals @ ..]) = (step.premises, step.clause) else { return Ok(false) };
    Ok(step.denies_each(literals, step.terms.parts(Op::And, *conjunction)))
}

pub(super) fn and_intro(step: &mut Step) -> Checked<bool> {
    let [conjunction] = step.clause else { return Ok(false) };
    let operands = step.terms.parts(Op::And, *conjunction);
    Ok(operands.is_some_and(|operands| operands.chunks(1).eq(step.premises.iter().copied())))
}

/// The operands of a nest of `op`, without its neutral one. `None` if they settle its value.
fn flattened(step: &Step, op: Op, formula: Term) -> Checked<Option<Vec<Term>>> {
    let (neutral, absorbing) = if op == Op::And { (Op::True, Op::False) } else { (Op::False, Op::True) };
    let mut operands = step.terms.below(&[formula], &|term| step.terms.op(term) == op, step.budget)?;
    operands.retain(|term| ![op, neutral].contains(&step.terms.op(*term)));
    let settles = |term: &Term| {
        step.terms.op(*term) == absorbing
            || step.negated(*term).is_some_and(|inner| operands.binary_search(&inner).is_ok())
    };
    Ok((!operands.iter().any(settles)).then_some(operands))
}

/// The two sides are the same set of operands under one of these operators.
pub(super) fn same_operands(step: &Step, ops: &[Op]) -> Checked<bool> {
    let Some([left, right]) = step.identity() else { return Ok(false) };
    for op in ops {
        if flattened(step, *op, left)? == flattened(step, *op, right)? {
            return Ok(true);
        }
    }
    Ok(false)
}
