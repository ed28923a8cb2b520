use jacobian_check::Only;
use jacobian_check::smt::{self as check, MaybeProof, Problem, Proof, Satisfiability};
use jacobian_compute::smt::{Verdict, query, verdict};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source, prover_failed};
use jacobian_values::{Error, Json};

pub static CAPABILITIES: &[&dyn Capability] = &[&SATISFIABLE, &VERIFY_PROOF];

static SATISFIABLE: Entry<Problem, (), Satisfiability, MaybeProof> = Entry {
    listing: Listing {
        id: "smt.decide.satisfiable",
        title: "Solve an SMT problem",
        description: "Decides an SMT-LIB script of uninterpreted functions and linear real or integer arithmetic, \
            without quantifiers: true with a model, or false with an Alethe proof as the certificate. To prove a \
            statement, assert its negation. Divisors must be nonzero constants.",
        tags: "SMT-LIB, smt2, z3, cvc5, satisfiability modulo theories, QF_UF, QF_LRA, QF_LIA, constraints, unsat, \
            solver, linear real or integer arithmetic, uninterpreted functions, decision procedure",
        paraphrases: "can linear constraints joined by and, or and not all hold; find integers or reals meeting \
            logical and arithmetic conditions; run check-sat and get-model; quantifier-free Presburger; EUF",
        provider: Provider::CVC5,
        examples: &[
            Example {
                payload: r#"{"smtlib": "(declare-const x Int) (declare-const y Int) (assert (= (+ (* 3 x) (* 5 y)) 8)) (assert (< 0 x 4))"}"#,
                value: "true",
            },
            Example {
                payload: r#"{"smtlib": "(declare-sort U 0) (declare-fun f (U) U) (declare-const a U) (assert (= (f a) a)) (assert (distinct (f (f a)) a))"}"#,
                value: "false",
            },
        ],
    },
    relation: &check::SATISFIABLE,
    source: Source::Producer,
    produce: |Problem { smtlib }, (), job| {
        let (name, budget) = (Provider::CVC5.name, job.budget);
        budget.begin("solving")?;
        let report = job.ask(name, &Json::from_iter([("smtlib", query(smtlib, job.certify, budget)?)]))?;
        let read = verdict(&String::from_utf8_lossy(&report.bytes), smtlib, job.certify, budget);
        Ok(match read {
            Ok(Verdict::Satisfiable(model)) => {
                Finding::certified(Satisfiability { value: true, model: Some(model) }, MaybeProof { proof: None })
            }
            Ok(Verdict::Unsatisfiable(proof)) => {
                let certificate = proof.is_some().then_some(MaybeProof { proof });
                Finding::Answer(Satisfiability { value: false, model: None }, certificate)
            }
            Err(Error::Invalid(problem)) => return Err(prover_failed(name, problem.message)),
            Err(stopped) => return Err(stopped),
        })
    },
};

static VERIFY_PROOF: Entry<Problem, Proof, Only<bool>, Proof> = Entry {
    listing: Listing {
        id: "smt.proof.verify",
        title: "Check an Alethe proof of an SMT problem",
        description: "Checks your own Alethe refutation of an SMT-LIB script, such as cvc5 prints with \
            --proof-format-mode=alethe --proof-granularity=dsl-rewrite. The claim is that the script is \
            unsatisfiable. A refusal names the step that failed, the hole or the unknown rule. It needs no prover.",
        tags: "SMT-LIB, smt2, cvc5, unsat, refutation, certificate, QF_UF, QF_LRA, QF_LIA",
        paraphrases: "validate an SMT solver's unsat certificate; confirm or replay a proof log from cvc5 step by \
            step; Carcara style proof checker; is my Alethe derivation correct",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"smtlib": "(declare-const x Real) (assert (> x 2)) (assert (< (* 3 x) 5))", "proof": "(assume a (> x 2)) (assume b (< (* 3 x) 5)) (step c (cl (not (> x 2)) (not (< (* 3 x) 5))) :rule la_generic :args (3 1)) (step d (cl) :rule resolution :premises (c a b))"}"#,
            value: "true",
        }],
    },
    relation: &check::UNSATISFIABLE,
    source: Source::Caller,
    produce: |_, Proof { proof }, _| Ok(Finding::certified(Only { value: true }, Proof { proof: proof.clone() })),
};
