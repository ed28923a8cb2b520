//! The rules of equality.

use std::collections::BinaryHeap;

use jacobian_values::smt::{Op, Sort, Term};

use super::rules::Step;
use crate::Checked;

fn equations(step: &Step) -> Option<Vec<[Term; 2]>> {
    step.premises.iter().map(|premise| step.sides(premise)).collect()
}

pub(super) fn transitivity(step: &mut Step) -> Checked<bool> {
    let (Some([start, end]), Some(links)) = (step.sides(step.clause), equations(step)) else { return Ok(false) };
    let follow = |reached, &[left, right]: &[Term; 2]| {
        if reached == left { Some(right) } else { (reached == right).then_some(left) }
    };
    Ok(links.iter().try_fold(start, follow) == Some(end))
}

/// The sides differ only where a premise says that they are equal. That may be at any depth, since reading has
/// expanded defined functions.
pub(super) fn congruence(step: &mut Step) -> Checked<bool> {
    let (Some(sides), Some(equations)) = (step.sides(step.clause), equations(step)) else { return Ok(false) };
    let pair = |[a, b]: [Term; 2]| u64::from(a.max(b)) << 32 | u64::from(a.min(b));
    // Arguments come before their terms, so pairs leave both heaps in falling order, and each is met once.
    let (mut given, mut waiting, mut previous) = (BinaryHeap::new(), BinaryHeap::new(), None);
    equations.into_iter().for_each(|equation| given.push(pair(equation)));
    waiting.push(pair(sides));
    while let Some(next) = waiting.pop() {
        step.budget.work(50)?;
        while given.peek().is_some_and(|given| *given > next) {
            given.pop();
        }
        let (a, b) = ((next >> 32) as Term, next as Term);
        if a == b || given.peek() == Some(&next) || previous.replace(next) == Some(next) {
            continue;
        }
        let (left, right) = (step.terms.arguments(a), step.terms.arguments(b));
        if step.terms.op(a) != step.terms.op(b) || left.len() != right.len() {
            return Ok(false);
        }
        left.iter().zip(right).for_each(|(a, b)| waiting.push(pair([*a, *b])));
    }
    Ok(true)
}

/// Two functions' bodies are equal whatever the parameters are, so they are equal at equal arguments.
pub(super) fn instance(step: &mut Step) -> Checked<bool> {
    let (Some(sides), Some(equations)) = (step.sides(step.clause), equations(step)) else { return Ok(false) };
    let Some((bodies, arguments)) = equations.split_first().filter(|_| step.is_general) else { return Ok(false) };
    for side in 0..2 {
        let values: Vec<_> = arguments.iter().map(|equation| equation[side]).collect();
        if step.terms.substitute(bodies[side], &values, step.budget)? != sides[side] {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn distinctness(step: &mut Step) -> Checked<bool> {
    let Some([left, right]) = step.identity() else { return Ok(false) };
    let terms = &*step.terms;
    let Some(items) = terms.parts(Op::Distinct, left) else { return Ok(false) };
    if items.len() > 2 && terms.sort(items[0]) == Sort::Bool && terms.op(right) == Op::False {
        return Ok(true);
    }
    let only = [right];
    let mut denials = terms.parts(Op::And, right).unwrap_or(&only).iter();
    for (index, a) in items.iter().enumerate() {
        step.budget.work(10 * items.len())?;
        for b in &items[index + 1..] {
            if denials.next().and_then(|denial| step.sides(&[step.negated(*denial)?])) != Some([*a, *b]) {
                return Ok(false);
            }
        }
    }
    Ok(denials.next().is_none())
}
