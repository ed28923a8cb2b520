//! Boolean constraints. An assignment is checked on the constraints themselves, and a refutation on their encoding.

use std::collections::BTreeMap;

use jacobian_values::cnf::{Cnf, Literal};
use jacobian_values::constraints::{Constraint, Constraints};
use jacobian_values::{Budget, Stop, fields};

use super::{Encoder, MaybeProof, refutes};
use crate::{Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

fields! {
    pub struct Constrained {
        /// Formulas that must all hold, with ! & | xor -> <->, at_most(k, …), at_least(k, …), exactly(k, …) and sums
        /// such as a + 2*b <= 2. A name may have indices, as in x[1,2].
        constraints: Constraints,
    }

    pub struct Consistency {
        value: bool,
        /// The value of each variable.
        assignment: Option<BTreeMap<String, bool>>,
    }
}

pub static CONSISTENT: Relation<Constrained, Consistency, MaybeProof> = Relation {
    statement: Statement {
        id: "sat.consistent",
        version: 1,
        claim: "Some assignment satisfies {constraints}.",
        scope: "These constraints only.",
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Certificate },
    },
    checker: Checker::Plain(|Constrained { constraints }, answer, MaybeProof { refutation }, budget| {
        match (answer.value, &answer.assignment, refutation) {
            (true, Some(assignment), None) => satisfies(assignment, constraints, budget),
            (false, None, Some(proof)) => refutes(proof, &encode(constraints, budget)?, budget),
            _ => Err(Refusal::wrong("true needs an assignment alone, and false a refutation alone")),
        }
    }),
};

fn satisfies(
    assignment: &BTreeMap<String, bool>,
    Constraints { names, each, .. }: &Constraints,
    budget: &Budget,
) -> Checked {
    let values: Vec<_> = names.iter().filter_map(|name| assignment.get(name).copied()).collect();
    require(values.len() == names.len() && assignment.len() == names.len(), "the assignment has other variables")?;
    for (index, constraint) in each.iter().enumerate() {
        budget.work(200)?;
        if !holds(constraint, &values) {
            return Err(Refusal::wrong(&format!("constraint {} fails", index + 1)));
        }
    }
    Ok(())
}

fn holds(constraint: &Constraint, values: &[bool]) -> bool {
    match constraint {
        Constraint::Variable(position) => values[*position],
        Constraint::Not(inner) => !holds(inner, values),
        Constraint::Count { terms, least, most } => {
            let weights = terms.iter().filter(|(_, term)| holds(term, values)).map(|(weight, _)| u64::from(*weight));
            (*least..=*most).contains(&weights.sum())
        }
        Constraint::Odd(parts) => parts.iter().filter(|part| holds(part, values)).count() % 2 == 1,
    }
}

/// The named variables come first. The models of the formula, cut down to them, are the solutions.
pub fn encode(constraints: &Constraints, budget: &Budget) -> Result<Cnf, Stop> {
    let mut encoder = Encoder::new(budget);
    encoder.fresh(constraints.names.len())?;
    constraints.each.iter().try_for_each(|constraint| assert(constraint, &mut encoder))?;
    Ok(encoder.cnf)
}

fn total(terms: &[(u32, Constraint)]) -> u64 {
    terms.iter().map(|(weight, _)| u64::from(*weight)).sum()
}

/// The usual constraints need no variable of their own.
fn assert(constraint: &Constraint, encoder: &mut Encoder) -> Result<(), Stop> {
    let Constraint::Count { terms, least, most } = constraint else {
        let literal = literal_for(constraint, encoder)?;
        return encoder.clause(&[literal]);
    };
    if *least == total(terms) && least <= most {
        return terms.iter().filter(|(weight, _)| *weight > 0).try_for_each(|(_, term)| assert(term, encoder));
    }
    let literals = repeated(terms, encoder)?;
    match least {
        0 => {}
        1 => encoder.clause(&literals)?,
        _ => at_least(*least, &literals, encoder).and_then(|reached| encoder.clause(&[reached]))?,
    }
    match most {
        _ if *most >= total(terms) => Ok(()),
        1 => encoder.at_most_one(&literals),
        _ => at_least(most + 1, &literals, encoder).and_then(|passed| encoder.clause(&[-passed])),
    }
}

/// Each term's literal, as often as its weight says.
fn repeated(terms: &[(u32, Constraint)], encoder: &mut Encoder) -> Result<Vec<Literal>, Stop> {
    if total(terms) > 1 << 24 {
        return Err(Stop::Limit("the weights of a sum pass the limit of 2^24"));
    }
    let mut literals = Vec::new();
    for (weight, term) in terms {
        literals.extend(std::iter::repeat_n(literal_for(term, encoder)?, *weight as usize));
        encoder.budget.work(5 * *weight as usize)?;
    }
    Ok(literals)
}

/// A literal that is true exactly when the constraint holds.
fn literal_for(constraint: &Constraint, encoder: &mut Encoder) -> Result<Literal, Stop> {
    match constraint {
        Constraint::Variable(position) => Ok(*position as Literal + 1),
        Constraint::Not(inner) => Ok(-literal_for(inner, encoder)?),
        Constraint::Count { terms, least, most } => {
            let literals = repeated(terms, encoder)?;
            let reached = at_least(*least, &literals, encoder)?;
            if *most >= total(terms) {
                return Ok(reached);
            }
            let passed = at_least(most + 1, &literals, encoder)?;
            Ok(-any(&[-reached, passed], encoder)?)
        }
        Constraint::Odd(parts) => {
            let mut odd = literal_for(&parts[0], encoder)?;
            for part in &parts[1..] {
                let (a, b) = (odd, literal_for(part, encoder)?);
                odd = encoder.fresh(1)?[0];
                let clauses = [[-a, -b, -odd], [a, b, -odd], [a, -b, odd], [-a, b, odd]];
                clauses.iter().try_for_each(|clause| encoder.clause(clause))?;
            }
            Ok(odd)
        }
    }
}

fn any(literals: &[Literal], encoder: &mut Encoder) -> Result<Literal, Stop> {
    let any = encoder.fresh(1)?[0];
    literals.iter().try_for_each(|literal| encoder.clause(&[-literal, any]))?;
    encoder.clause(&[literals, &[-any]].concat()).map(|()| any)
}

fn at_least(count: u64, literals: &[Literal], encoder: &mut Encoder) -> Result<Literal, Stop> {
    let all = literals.len() as u64;
    match count {
        0 => Ok(-any(&[], encoder)?),
        _ if count > all => any(&[], encoder),
        1 => any(literals, encoder),
        _ if 2 * count > all + 1 => {
            let negated: Vec<_> = literals.iter().map(|literal| -literal).collect();
            Ok(-at_least(all - count + 1, &negated, encoder)?)
        }
        _ => Ok(encoder.counter(literals, count as usize, true)?[count as usize - 1]),
    }
}
