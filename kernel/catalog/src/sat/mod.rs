mod constraints;
mod solvers;

use jacobian_check::Only;
use jacobian_check::sat::{self as check, Formula, MaybeProof, NamedFormula, Proof, Satisfiability, VariableNames};
use jacobian_compute::sat::{Solution, Solver};
use jacobian_runtime::{Capability, Entry, Example, Finding, Job, Listing, Provider, Source};
use jacobian_values::cnf::{Cnf, Model};
use jacobian_values::{Error, fields};
use solvers::{BuiltIn, Cadical, has_cadical};
pub(crate) use solvers::{SEARCH_PROVIDER, Searching, proof};

pub static CAPABILITIES: &[&dyn Capability] =
    &[&SATISFIABLE, &constraints::CONSISTENT, &constraints::CONSTRUCT_CNF, &VERIFY_MODEL, &VERIFY_PROOF];

fields! {
    struct Choice {
        /// "cadical" or "varisat". By default CaDiCaL where it is installed, and otherwise varisat, which is built in.
        solver: Option<String>,
    } => known_solver;

    struct GivenModel {
        /// The true literals, such as [1, -2], or a solver's `v` lines. Variables may be left out.
        model: Model,
    }
}

fn known_solver(Choice { solver }: &mut Choice) -> Result<(), Error> {
    *solver = solver.as_ref().map(|name| name.trim().to_ascii_lowercase());
    match solver.as_deref() {
        None | Some("varisat" | "cadical") => Ok(()),
        _ => {
            Err(Error::invalid("there is no such solver", "Send \"cadical\" or \"varisat\", or leave it out.")
                .at("solver"))
        }
    }
}

impl Choice {
    fn solve(&self, cnf: &Cnf, job: &Job) -> Result<Solution, Error> {
        let is_outside = self.solver.as_ref().map_or_else(|| has_cadical(job), |name| name == Provider::CADICAL.name);
        let solver: &dyn Solver = if is_outside { &Cadical(job) } else { &BuiltIn(job) };
        solver.solve(cnf, job.certify, job.budget)
    }
}

static SATISFIABLE: Entry<NamedFormula, Choice, Satisfiability, MaybeProof> = Entry {
    listing: Listing {
        id: "sat.decide.satisfiable",
        title: "Solve a SAT problem",
        description: "Decides a formula in conjunctive normal form: true with a model, or false with a \
            refutation as the certificate. No clauses is satisfiable, and an empty clause is not.",
        tags: "Boolean, propositional, logic, CNF, DIMACS, clauses, satisfiability, unsatisfiable, unsat, solver, \
            DPLL, CDCL, 3-SAT",
        paraphrases: "is there a true or false assignment making every clause hold; find truth values for an AND of \
            ORs; run a SAT solver like MiniSat or CaDiCaL on a CNF file; 2-SAT or k-SAT instance",
        provider: SEARCH_PROVIDER,
        examples: &[
            Example { payload: r#"{"cnf": [[1, 2], [-1, 2], [-2, 3]]}"#, value: "true" },
            Example { payload: r#"{"cnf": "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0"}"#, value: "false" },
        ],
    },
    relation: &check::SATISFIABLE,
    source: Source::Producer,
    produce: |NamedFormula { cnf, names }, choice, job| {
        Ok(match choice.solve(cnf, job)? {
            Solution::Satisfiable(model) => satisfied_by(model, names),
            Solution::Unsatisfiable(refutation) => {
                let certificate = refutation.map(|refutation| MaybeProof { refutation: Some(proof(refutation)) });
                Finding::Answer(Satisfiability { value: false, model: None, assignment: None }, certificate)
            }
        })
    },
};

fn satisfied_by(model: Model, names: &Option<VariableNames>) -> Finding<Satisfiability, MaybeProof> {
    let assignment = names.as_ref().map(|names| check::assignment_of(&names.0, &model));
    Finding::certified(Satisfiability { value: true, model: Some(model), assignment }, MaybeProof { refutation: None })
}

static VERIFY_MODEL: Entry<NamedFormula, GivenModel, Satisfiability, MaybeProof> = Entry {
    listing: Listing {
        id: "sat.model.verify",
        title: "Check a satisfying assignment",
        description: "Checks that your own model makes a literal of every clause true.",
        tags: "Boolean, CNF, DIMACS, clauses, solution, witness, satisfies",
        paraphrases: "confirm that my truth values make the CNF formula true; validate the model that a SAT solver \
            returned; does this valuation leave any clause false; test my true or false settings",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"cnf": [[1, 2], [-1, 2]], "model": [-1, 2]}"#, value: "true" }],
    },
    relation: &check::SATISFIABLE,
    source: Source::Caller,
    produce: |formula, GivenModel { model }, _| Ok(satisfied_by(model.clone(), &formula.names)),
};

static VERIFY_PROOF: Entry<Formula, Proof, Only<bool>, Proof> = Entry {
    listing: Listing {
        id: "sat.proof.verify",
        title: "Check a proof of unsatisfiability",
        description: "Checks your own LRAT or DRAT refutation, text or binary, with RUP and RAT steps. The claim is \
            that the formula is unsatisfiable. A refusal names the step that failed.",
        tags: "LRAT, DRAT, DRUP, unsat, refutation, certificate, resolution, CNF, DIMACS",
        paraphrases: "validate a SAT solver's UNSAT certificate; confirm a clausal proof that no assignment exists; \
            replay a proof log as drat-trim or cake_lpr does; reverse unit propagation checker",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"cnf": [[1, 2], [-1], [-2]], "proof": "4 0 2 3 1 0", "format": "lrat"}"#,
                value: "true",
            },
            Example {
                payload: r#"{"cnf": [[1, 2], [1, -2], [-1, 2], [-1, -2]], "proof": "1 0\nd 1 2 0\n0", "format": "drat"}"#,
                value: "true",
            },
        ],
    },
    relation: &check::UNSATISFIABLE,
    source: Source::Caller,
    produce: |_, Proof { proof, format }, _| {
        Ok(Finding::certified(Only { value: true }, Proof { proof: proof.clone(), format: *format }))
    },
};
