use jacobian_check::sat::constraints::{self as check, Consistency, Constrained};
use jacobian_check::sat::{MaybeProof, assignment_of};
use jacobian_compute::sat::Solution;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::cnf::Cnf;
use jacobian_values::{Fields, Value, fields};

use super::{Choice, SEARCH_PROVIDER, proof};
use crate::tool::Tool;

pub(super) static CONSISTENT: Entry<Constrained, Choice, Consistency, MaybeProof> = Entry {
    listing: Listing {
        id: "sat.decide.consistent",
        title: "Solve Boolean constraints on named variables",
        description: "Decides whether formulas and cardinality constraints can all hold: true with an assignment \
            under your names, or false with a refutation. To prove a tautology, refute its negation.",
        tags: "SAT, satisfiable, propositional, logic puzzle, tautology, at most, exactly one, pseudo-Boolean, \
            pigeonhole, Ramsey, Schur or van der Waerden number, Sudoku, queens, truth table",
        paraphrases: "can all these logical conditions be true at once; are yes or no statements contradictory; \
            knights and knaves riddle; is a propositional formula always true; choose options under if-then rules",
        provider: SEARCH_PROVIDER,
        examples: &[
            Example { payload: r#"{"constraints": ["exactly(2, a, b, c)", "a -> !b", "b xor d"]}"#, value: "true" },
            Example { payload: r#"{"constraints": ["a + b + c >= 2", "!(a & b)", "!c"]}"#, value: "false" },
        ],
    },
    relation: &check::CONSISTENT,
    source: Source::Producer,
    produce: |Constrained { constraints }, choice, job| {
        Ok(match choice.solve(&check::encode(constraints, job.budget)?, job)? {
            Solution::Satisfiable(model) => {
                let assignment = Some(assignment_of(&constraints.names, &model));
                Finding::certified(Consistency { value: true, assignment }, MaybeProof { refutation: None })
            }
            Solution::Unsatisfiable(refutation) => {
                let certificate = refutation.map(|refutation| MaybeProof { refutation: Some(proof(refutation)) });
                Finding::Answer(Consistency { value: false, assignment: None }, certificate)
            }
        })
    },
};

fields! {
    struct Encoding {
        value: Cnf,
        /// The names of variables 1, 2, 3 and so on. Later variables are auxiliary.
        names: Vec<String>,
    }
}

/// The encoder is the one that the checker of `sat.decide.consistent` uses, so no independent check exists.
pub(super) static CONSTRUCT_CNF: Tool<Constrained> = Tool {
    listing: Listing {
        id: "sat.construct.cnf",
        title: "Encode Boolean constraints as CNF",
        description: "Turns formulas and cardinalities on named variables into clauses. Give its `result_uri` to \
            sat.decide.satisfiable as `cnf`, and the model comes back under your names. The encoding is unchecked; \
            sat.decide.consistent gives a verified answer about the constraints themselves.",
        tags: "Tseitin, clauses, conjunctive normal form, cardinality, at most, exactly one, encode, SAT, DIMACS, \
            export, convert",
        paraphrases: "rewrite a logical formula as an AND of ORs; clausal form or clausify; prepare input for a SAT \
            solver; Tseytin transformation; translate at-most-k conditions into clauses",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"constraints": ["exactly(1, a, b, c)", "a -> b"]}"#,
            value: "[[1, 2, 3], [-1, -2], [-1, -3], [-2, -3], [-1, 2]]",
        }],
    },
    output: Encoding::fields,
    run: |Constrained { constraints }, job| {
        let encoding = Encoding { value: check::encode(&constraints, job.budget)?, names: constraints.names };
        Ok(Finding::Answer(encoding.write(job.budget)?, None))
    },
};
