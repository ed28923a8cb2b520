//! Satisfiability of formulas in conjunctive normal form.

mod codes;
pub mod constraints;
mod drat;
mod encoder;
mod lrat;
mod propagation;
mod syntax;

use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) use encoder::Encoder;
use jacobian_values::cnf::{Cnf, Model};
use jacobian_values::{Budget, Bytes, Error, Json, Reader, Stop, Value, fields, map_of};
use rustc_hash::FxHashSet;

use crate::{Checked, Checker, Method, Only, Refusal, Relation, Statement, Truth, require};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&SATISFIABLE, &UNSATISFIABLE, &constraints::CONSISTENT];

fields! {
    pub struct Formula {
        /// A list of clauses such as [[1, -2], [2]], or DIMACS text.
        cnf: Cnf,
    }

    pub struct NamedFormula {
        /// A list of clauses such as [[1, -2], [2]], or DIMACS text.
        cnf: Cnf,
        /// Names for variables 1, 2, 3 and so on.
        names: Option<VariableNames>,
    }

    pub struct Satisfiability {
        value: bool,
        /// The true literals.
        model: Option<Model>,
        /// The model under the `names`, if there are any.
        assignment: Option<BTreeMap<String, bool>>,
    }

    pub struct Proof {
        /// The proof's text, or {"base64": "…"} for a binary one.
        proof: Rc<Bytes>,
        /// "lrat", which is the default, or "drat".
        format: ProofFormat,
    }

    pub struct MaybeProof { refutation: Option<Proof> }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofFormat {
    Lrat,
    Drat,
}

impl Value for ProofFormat {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match String::read(json, reader)?.trim().to_ascii_lowercase().as_str() {
            "lrat" => Ok(ProofFormat::Lrat),
            "drat" | "drup" | "rup" => Ok(ProofFormat::Drat),
            _ => Err(Error::invalid("this proof format is not supported", "Send \"lrat\" or \"drat\".")),
        }
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(if *self == ProofFormat::Lrat { "lrat" } else { "drat" }.into())
    }

    fn schema() -> Json {
        serde_json::json!({"type": "string", "enum": ["lrat", "drat"]})
    }

    fn absent() -> Option<Self> {
        Some(ProofFormat::Lrat)
    }
}

/// Distinct.
pub struct VariableNames(pub Vec<String>);

impl Value for VariableNames {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let names = Vec::<String>::read(json, reader)?;
        if assignment_of(&names, &Model::new(Vec::new())).len() < names.len() {
            return Err(Error::invalid("two variables have the same name", "Give each its own."));
        }
        Ok(VariableNames(names))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        serde_json::json!({"type": "array", "items": {"type": "string"}, "x-follows": "cnf"})
    }
}

/// A variable that the model leaves out can take either value, and is shown as false.
pub fn assignment_of(names: &[String], model: &Model) -> BTreeMap<String, bool> {
    let true_literals: FxHashSet<_> = model.literals().iter().copied().collect();
    map_of((1..).zip(names).map(|(variable, name)| (name.clone(), true_literals.contains(&variable))))
}

pub static SATISFIABLE: Relation<NamedFormula, Satisfiability, MaybeProof> = Relation {
    statement: Statement {
        id: "sat.satisfiable",
        version: 1,
        claim: "The formula {cnf} is satisfiable.",
        scope: "This formula only.",
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Certificate },
    },
    checker: Checker::Plain(|NamedFormula { cnf, names }, answer, MaybeProof { refutation }, budget| {
        let named = names.as_ref().zip(answer.model.as_ref()).map(|(names, model)| assignment_of(&names.0, model));
        require(answer.assignment == named, "the assignment is not the model under its names")?;
        match (answer.value, &answer.model, refutation) {
            (true, Some(model), None) => satisfies(model, cnf, budget),
            (false, None, Some(proof)) => refutes(proof, cnf, budget),
            _ => Err(Refusal::wrong("true needs a model alone, and false a refutation alone")),
        }
    }),
};

pub static UNSATISFIABLE: Relation<Formula, Only<bool>, Proof> = Relation {
    statement: Statement {
        id: "sat.unsatisfiable",
        version: 1,
        claim: "The formula {cnf} is unsatisfiable.",
        scope: "This formula only. In LRAT a deletion always removes its clause. In DRAT it is ignored if the clause is \
            the reason for a unit.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|Formula { cnf }, Only { value }, proof, budget| {
        require(*value, "a refutation shows only that the formula is unsatisfiable")?;
        refutes(proof, cnf, budget)
    }),
};

/// Variables that the model leaves out can take either value.
fn satisfies(model: &Model, cnf: &Cnf, budget: &Budget) -> Checked {
    let true_literals: FxHashSet<_> = model.literals().iter().copied().collect();
    if let Some(both) = model.literals().iter().find(|literal| true_literals.contains(&-**literal)) {
        return Err(Refusal::wrong(&format!("the model makes variable {} both true and false", both.abs())));
    }
    for (index, clause) in cnf.clauses().enumerate() {
        budget.work(10 + 10 * clause.len())?;
        if !clause.iter().any(|literal| true_literals.contains(literal)) {
            return Err(Refusal::wrong(&format!("no literal of clause {} is true in the model", index + 1)));
        }
    }
    Ok(())
}

pub(crate) fn refutes(Proof { proof, format }: &Proof, cnf: &Cnf, budget: &Budget) -> Checked {
    match format {
        ProofFormat::Lrat => lrat::check(cnf, &proof.0, budget),
        ProofFormat::Drat => drat::check(cnf, &proof.0, budget),
    }
}
