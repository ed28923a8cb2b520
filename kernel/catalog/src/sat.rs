use jacobian_check::Only;
use jacobian_check::sat::{self as check, Formula, MaybeProof, Proof, ProofFormat, Satisfiability};
use jacobian_compute::sat::{self as compute, Solution};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::cnf::Model;
use jacobian_values::{Bytes, Error, fields};

pub static CAPABILITIES: &[&dyn Capability] = &[&SATISFIABLE, &VERIFY_MODEL, &VERIFY_PROOF];

const VARISAT: Provider = Provider { name: "varisat", licence: "MIT OR Apache-2.0" };

fields! {
    struct Choice {
        /// "varisat", which is the default.
        solver: Option<String>,
    } => known_solver;

    struct GivenModel {
        /// The true literals, such as [1, -2], or a solver's `v` lines. Variables may be left out.
        model: Model,
    }
}

fn known_solver(Choice { solver }: &mut Choice) -> Result<(), Error> {
    match solver {
        Some(name) if !name.eq_ignore_ascii_case(VARISAT.name) => {
            Err(Error::invalid("this solver is not available", "Send \"varisat\", or leave it out.").at("solver"))
        }
        _ => Ok(()),
    }
}

static SATISFIABLE: Entry<Formula, Choice, Satisfiability, MaybeProof> = Entry {
    listing: Listing {
        id: "sat.decide.satisfiable",
        title: "Solve a SAT problem",
        description: "Decides a formula in conjunctive normal form: true with a model, or false with an LRAT \
            refutation as the certificate. No clauses is satisfiable, and an empty clause is not.",
        tags: "Boolean, propositional, logic, CNF, DIMACS, clauses, satisfiability, unsatisfiable, unsat, solver",
        provider: VARISAT,
        examples: &[
            Example { payload: r#"{"cnf": [[1, 2], [-1, 2], [-2, 3]]}"#, value: "true" },
            Example { payload: r#"{"cnf": "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0"}"#, value: "false" },
        ],
    },
    relation: &check::SATISFIABLE,
    source: Source::Producer,
    produce: |Formula { cnf }, _, job| {
        Ok(match compute::solve(cnf, job.certify, job.budget)? {
            Solution::Satisfiable(model) => satisfied_by(model),
            Solution::Unsatisfiable(proof) => {
                let certificate =
                    |proof| MaybeProof { refutation: Some(Proof { proof: Bytes(proof), format: ProofFormat::Lrat }) };
                Finding::Answer(Satisfiability { value: false, model: None }, proof.map(certificate))
            }
        })
    },
};

fn satisfied_by(model: Model) -> Finding<Satisfiability, MaybeProof> {
    Finding::certified(Satisfiability { value: true, model: Some(model) }, MaybeProof { refutation: None })
}

static VERIFY_MODEL: Entry<Formula, GivenModel, Satisfiability, MaybeProof> = Entry {
    listing: Listing {
        id: "sat.model.verify",
        title: "Check a satisfying assignment",
        description: "Checks that your own model makes a literal of every clause true.",
        tags: "Boolean, CNF, DIMACS, clauses, solution, witness, satisfies",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"cnf": [[1, 2], [-1, 2]], "model": [-1, 2]}"#, value: "true" }],
    },
    relation: &check::SATISFIABLE,
    source: Source::Caller,
    produce: |_, GivenModel { model }, _| Ok(satisfied_by(model.clone())),
};

static VERIFY_PROOF: Entry<Formula, Proof, Only<bool>, Proof> = Entry {
    listing: Listing {
        id: "sat.proof.verify",
        title: "Check a proof of unsatisfiability",
        description: "Checks your own LRAT refutation, text or binary, with RUP and RAT steps. The claim is that \
            the formula is unsatisfiable. A refusal names the step that failed.",
        tags: "LRAT, unsat, refutation, certificate, resolution, CNF, DIMACS",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"cnf": [[1, 2], [-1], [-2]], "proof": "4 0 2 3 1 0", "format": "lrat"}"#,
            value: "true",
        }],
    },
    relation: &check::UNSATISFIABLE,
    source: Source::Caller,
    produce: |_, Proof { proof, format }, _| {
        Ok(Finding::certified(Only { value: true }, Proof { proof: proof.clone(), format: *format }))
    },
};
