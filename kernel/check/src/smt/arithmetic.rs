//! The rules of linear arithmetic.

use std::collections::BinaryHeap;

use jacobian_values::Rational;
use jacobian_values::smt::{Op, Sort, Term};
use num_integer::Integer as _;
use num_traits::Signed;

use super::rules::Step;
use crate::Checked;

/// A constant plus nonzero multiples of terms that are not taken apart.
struct Sum {
    multiples: Vec<(Term, Rational)>,
    constant: Rational,
}

/// Multiplies out a sum of multiples. Weights flow from each term to its arguments, which come before it, so a
/// shared term is opened once.
fn expanded(step: &Step, start: Vec<(Term, Rational)>) -> Checked<Sum> {
    let (terms, budget) = (&*step.terms, step.budget);
    let mut sum = Sum { multiples: Vec::new(), constant: Rational::default() };
    let (mut waiting, mut weights, mut fresh) = (BinaryHeap::<u64>::new(), Vec::new(), start);
    loop {
        for (term, weight) in fresh.drain(..) {
            waiting.push(u64::from(term) << 32 | weights.len() as u64);
            weights.push(weight);
        }
        let Some(top) = waiting.pop() else { return Ok(sum) };
        budget.work(100)?;
        let (term, mut weight) = ((top >> 32) as Term, std::mem::take(&mut weights[top as u32 as usize]));
        while let Some(same) = waiting.peek().filter(|next| **next >> 32 == top >> 32) {
            weight = weight.plus(&weights[*same as u32 as usize], budget)?;
            waiting.pop();
        }
        if weight.is_zero() {
            continue;
        }
        if let Some(constant) = terms.constant(term) {
            sum.constant = sum.constant.plus(&weight.times(constant, budget)?, budget)?;
            continue;
        }
        let arguments = terms.arguments(term);
        let mut unknowns = arguments.iter().filter(|part| terms.constant(**part).is_none());
        match (terms.op(term), arguments) {
            (Op::Plus, _) => fresh.extend(arguments.iter().map(|part| (*part, weight.clone()))),
            (Op::Minus, [only]) => fresh.push((*only, -weight)),
            (Op::Minus, [left, right]) => fresh.extend([(*left, weight.clone()), (*right, -weight)]),
            (Op::Times, _) if let (Some(unknown), None) = (unknowns.next(), unknowns.next()) => {
                let mut factors = arguments.iter().filter_map(|part| terms.constant(*part));
                fresh.push((*unknown, factors.try_fold(weight, |product, factor| product.times(factor, budget))?));
            }
            (Op::Quotient, [above, below])
                if let Some(inverse) = terms.constant(*below).and_then(Rational::reciprocal) =>
            {
                fresh.push((*above, weight.times(&inverse, budget)?));
            }
            _ => sum.multiples.push((term, weight)),
        }
    }
}

fn difference(step: &Step, left: Term, right: Term) -> Checked<Sum> {
    expanded(step, vec![(left, 1.into()), (right, (-1).into())])
}

pub(super) fn evaluation(step: &mut Step) -> Checked<bool> {
    let Some([left, right]) = step.identity() else { return Ok(false) };
    Ok(step.terms.constant(left).is_some_and(|value| step.terms.constant(right) == Some(value)))
}

pub(super) fn same_sum(step: &mut Step) -> Checked<bool> {
    let Some([left, right]) = step.identity() else { return Ok(false) };
    let Sum { multiples, constant } = difference(step, left, right)?;
    Ok(multiples.is_empty() && constant.is_zero())
}

/// From c(x − y) = d(z − w), x compares with y as z does with w. The constants are nonzero, and for an inequality of
/// one sign.
pub(super) fn scaled_comparison(step: &mut Step) -> Checked<bool> {
    let [premise] = step.premises else { return Ok(false) };
    let (Some(products), Some(sides)) = (step.sides(premise), step.sides(step.clause)) else { return Ok(false) };
    let (terms, op) = (&*step.terms, step.terms.op(sides[0]));
    let is_scale_positive = |side: usize| {
        let [scale, difference] = terms.parts(Op::Times, products[side])? else { return None };
        let scale = terms.constant(*scale).filter(|scale| !scale.is_zero())?;
        (terms.parts(Op::Minus, *difference)? == terms.parts(op, sides[side])?).then(|| scale.numerator().is_positive())
    };
    let (Some(left), Some(right)) = (is_scale_positive(0), is_scale_positive(1)) else { return Ok(false) };
    Ok(op.is_comparison() && (left == right || op == Op::Equal))
}

/// The comparison with its sides exchanged.
fn mirrored(op: Op) -> Op {
    match op {
        Op::AtMost => Op::AtLeast,
        Op::AtLeast => Op::AtMost,
        Op::Less => Op::Greater,
        Op::Greater => Op::Less,
        other => other,
    }
}

/// `(=> (and (sign c 0) (~ x y)) (~ (* c x) (* c y)))`, where a negative c turns the second comparison round.
pub(super) fn multiplied(step: &Step, sign: Op) -> Checked<bool> {
    let terms = &*step.terms;
    let follows = || {
        let ([], [implication]) = (step.premises, step.clause) else { return None };
        let [given, scaled] = terms.parts(Op::Implies, *implication)? else { return None };
        let [signed, compared] = terms.parts(Op::And, *given)? else { return None };
        let [factor, zero] = terms.parts(sign, *signed)? else { return None };
        let op = terms.op(*compared);
        let products = terms.parts(if sign == Op::Less { mirrored(op) } else { op }, *scaled)?;
        let is_multiple = |(product, side): (&Term, &Term)| terms.parts(Op::Times, *product) == Some(&[*factor, *side]);
        let are_multiples = products.iter().zip(terms.arguments(*compared)).all(is_multiple);
        Some(op.is_comparison() && terms.constant(*zero)?.is_zero() && are_multiples)
    };
    Ok(follows() == Some(true))
}

/// What denying a literal says of a sum: `Equal`, `AtLeast` or `Greater`, against zero.
fn denied(step: &Step, literal: Term) -> Checked<Option<(Sum, Op)>> {
    let (atom, holds) = step.negated(literal).map_or((literal, false), |atom| (atom, true));
    let &[left, right] = step.terms.arguments(atom) else { return Ok(None) };
    let (high, low, op) = match (step.terms.op(atom), holds) {
        (Op::Equal, true) if step.terms.sort(left).fits(Sort::Real) => (left, right, Op::Equal),
        (Op::AtLeast, true) | (Op::Less, false) => (left, right, Op::AtLeast),
        (Op::Greater, true) | (Op::AtMost, false) => (left, right, Op::Greater),
        (Op::AtMost, true) | (Op::Greater, false) => (right, left, Op::AtLeast),
        (Op::Less, true) | (Op::AtLeast, false) => (right, left, Op::Greater),
        _ => return Ok(None),
    };
    let mut sum = difference(step, high, low)?;
    let is_whole = |(term, weight): &(Term, Rational)| step.terms.sort(*term) == Sort::Int && weight.is_integer();
    if op == Op::Equal || !sum.multiples.iter().all(is_whole) {
        return Ok(Some((sum, op)));
    }
    // For an integer s, s + c ≥ 0 gives s + ⌊c⌋ ≥ 0, and so does s + c > 0, with 1 less if c is an integer.
    step.budget.number(sum.constant.numerator().bits())?;
    let floor = sum.constant.numerator().div_floor(sum.constant.denominator());
    sum.constant = (floor - u8::from(op == Op::Greater && sum.constant.is_integer())).into();
    Ok(Some((sum, Op::AtLeast)))
}

/// The denied literals, weighted by the arguments, add up to a false comparison of constants. An inequality takes
/// its weight without the sign.
pub(super) fn farkas(step: &mut Step) -> Checked<bool> {
    if !step.premises.is_empty() || step.arguments.len() != step.clause.len() {
        return Ok(false);
    }
    let (mut multiples, mut constant, mut relation) = (Vec::new(), Rational::default(), Op::Equal);
    for (literal, argument) in step.clause.iter().zip(step.arguments) {
        let weight = argument.first().and_then(|weight| step.terms.constant(*weight)).cloned();
        let (Some(mut weight), Some((sum, op))) = (weight, denied(step, *literal)?) else { return Ok(false) };
        if op != Op::Equal && weight.numerator().is_negative() {
            weight = -weight;
        }
        if !weight.is_zero() && (op == Op::Greater || relation == Op::Equal) {
            relation = op;
        }
        constant = constant.plus(&weight.times(&sum.constant, step.budget)?, step.budget)?;
        for (term, multiple) in sum.multiples {
            multiples.push((term, weight.times(&multiple, step.budget)?));
        }
    }
    let is_false = match relation {
        Op::Equal => !constant.is_zero(),
        Op::AtLeast => constant.numerator().is_negative(),
        _ => !constant.numerator().is_positive(),
    };
    Ok(is_false && expanded(step, multiples)?.multiples.is_empty())
}
