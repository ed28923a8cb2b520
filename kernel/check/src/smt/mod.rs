//! Satisfiability modulo uninterpreted functions and linear arithmetic.

mod alethe;
mod arithmetic;
mod clauses;
mod equality;
mod model;
mod pattern;
mod rewrites;
mod rules;
#[cfg(test)]
mod tests;

use jacobian_values::smt::Script;
use jacobian_values::{Json, fields};

use crate::{Checker, Method, Only, Refusal, Relation, Statement, Truth, require};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&SATISFIABLE, &UNSATISFIABLE];

fields! {
    pub struct Problem {
        /// An SMT-LIB script in QF_UF, QF_LRA or QF_LIA, with at most one check-sat.
        smtlib: Script,
    }

    pub struct Satisfiability {
        value: bool,
        /// A value for each declared name. A function has a `table`, whose rows are arguments and then the value,
        /// and its value `otherwise`. Elements of a sort U are "U!0", "U!1" and so on.
        model: Option<Json>,
    }

    pub struct Proof {
        /// The text of an Alethe proof.
        proof: String,
    }

    pub struct MaybeProof { proof: Option<String> }
}

pub static SATISFIABLE: Relation<Problem, Satisfiability, MaybeProof> = Relation {
    statement: Statement {
        id: "smt.satisfiable",
        version: 1,
        claim: "The SMT problem {smtlib} is satisfiable.",
        scope: "These assertions only.",
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Certificate },
    },
    checker: Checker::Plain(
        |Problem { smtlib }, Satisfiability { value, model }, MaybeProof { proof }, budget| match (value, model, proof)
        {
            (true, Some(model), None) => model::satisfies(model, smtlib, budget),
            (false, None, Some(proof)) => alethe::refutes(proof, smtlib, budget),
            _ => Err(Refusal::wrong("true needs a model alone, and false a proof alone")),
        },
    ),
};

pub static UNSATISFIABLE: Relation<Problem, Only<bool>, Proof> = Relation {
    statement: Statement {
        id: "smt.unsatisfiable",
        version: 1,
        claim: "The SMT problem {smtlib} is unsatisfiable.",
        scope: "These assertions only.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|Problem { smtlib }, Only { value }, Proof { proof }, budget| {
        require(*value, "a refutation shows only that the problem is unsatisfiable")?;
        alethe::refutes(proof, smtlib, budget)
    }),
};
