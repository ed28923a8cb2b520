//! The value of an expression, and the truth of a whole claim.

use jacobian_check::Only;
use jacobian_check::claim::{self as check, Calls, Cases, Covered, Decided, Evaluated, Linked, OneClaim, OneFormula};
use jacobian_check::lean::Proof;
use jacobian_compute::claim::{Classes, Extent, Machine, USUAL_WORK};
use jacobian_runtime::{Entry, Example, Finding, Job, Listing, Provider, Source, prover_missing};
use jacobian_values::claim::{Datum, Prefix, elementary};
use jacobian_values::{Error, Json};

use super::calls::{Callable, WHOLE};
use super::witnesses::scope_of;

/// By the fast evaluator. The checker's then only puts the calls in its order. Where formulas share one
/// list of calls, each needs every call that the checker may make.
fn evaluate(formula: &Linked, is_alone: bool, job: &Job) -> Result<(Datum, Option<Calls>), Error> {
    let (callable, classes, root) = (Callable::new(formula, job), Classes::new(job.budget), &formula.program.root);
    if !job.certify && formula.chosen().is_none() {
        return Ok((Machine::new(&formula.program, &mut *callable.quick(), &classes, job.budget).value(root)?, None));
    }
    let mut recorder = callable.recorder(true, job.budget);
    let value = Machine::new(&formula.program, &mut recorder, &classes, job.budget).value(root)?;
    let bare = callable.bare_certificate().filter(|_| is_alone);
    let calls = bare.map_or_else(|| recorder.certificate(&|each| each.value(root)), Ok)?;
    Ok((value, Some(calls)))
}

pub static EVALUATE: Entry<OneFormula, (), Evaluated, Calls> = Entry {
    listing: Listing {
        id: "expression.evaluate",
        title: "Evaluate an exact expression",
        description: "Integers, rationals, polynomials, lists, sets, matrices and graphs, with + - * / // % ^ !, \
            comprehensions such as [k^2 for k in 1..9 where k % 2 == 1], `let f(n) = …;`, logic, and abs, floor, min, \
            max, sum, product, len, sorted, union and others. Each capability is a function too, named by the last \
            part of its id, with is_ before it for a decide. Ranges include both ends, `/` is exact, and lists count \
            from 0.",
        tags: "calculator, calculate, arithmetic, compute, formula, add, multiply, divide, remainder, floor, sum, \
            series, list, set, union, intersection, sort, count, absolute value, fraction, plus, minus, times, \
            subtract, difference, total, closed form value",
        paraphrases: "work out the value of a formula exactly; add up the terms of a finite summation; harmonic sum \
            as a fraction in lowest terms; filter a range by a condition; do a quick calculation; sum the squares \
            from 1 to n",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"expression": "sum([1/k for k in 1..10])"}"#, value: r#""7381/2520""# },
            Example {
                payload: r#"{"expression": "[p for p in 90..110 where is_prime(p)]"}"#,
                value: r#"["97", "101", "103", "107", "109"]"#,
            },
            Example { payload: r#"{"expression": "chromatic_number(complement(petersen))"}"#, value: r#""5""# },
        ],
    },
    relation: &check::VALUE,
    source: Source::Producer,
    produce: |OneFormula { expression }, (), job| {
        let (value, calls) = evaluate(expression, true, job).map_err(|error| error.at("expression"))?;
        Ok(Finding::Answer(Evaluated { value: value.to_json(job.budget)?, chosen: expression.chosen() }, calls))
    },
};

fn decide(claim: &Linked, job: &Job) -> Result<Finding<Decided, Calls>, Error> {
    let (prefix, callable, chosen) = (Prefix::leading(&claim.program.root), Callable::new(claim, job), claim.chosen());
    if prefix.steps.is_empty() || chosen.is_some() {
        return Ok(match evaluate(claim, true, job) {
            Ok((value, calls)) => Finding::Answer(
                Decided { value: value.truth().map_err(|error| error.at("claim"))?, witness: None, chosen },
                calls,
            ),
            Err(Error::Invalid(why)) => {
                Finding::Nothing { searched: format!("The claim is undecided: {why}"), stopped: None }
            }
            Err(stopped) => return Err(stopped),
        });
    }
    let extent = if prefix.is_endless() { Extent::of_work(USUAL_WORK) } else { Extent::ALL };
    let tally = callable.search(&prefix, WHOLE, extent, job.budget);
    if tally.witness.is_none() && !(tally.is_complete && tally.undecided == 0) {
        return Ok(Finding::Nothing { searched: scope_of(&tally, None), stopped: tally.stopped });
    }
    let (witness, recorder) = (tally.witness, callable.recorder(true, job.budget));
    let calls = job.certify.then(|| match (&witness, callable.bare_certificate()) {
        (Some(witness), _) => recorder.certificate(&|evaluator| evaluator.is_settled_by(&prefix, witness)),
        (None, Some(bare)) => Ok(bare),
        (None, None) => recorder.certificate(&|evaluator| evaluator.truth(&claim.program.root)),
    });
    Ok(Finding::Answer(Decided { value: witness.is_some() == prefix.decisive, witness, chosen }, calls.transpose()?))
}

pub static VERIFY: Entry<OneClaim, (), Decided, Calls> = Entry {
    listing: Listing {
        id: "claim.verify",
        title: "Decide a claim by trying every case",
        description: "For a closed claim, such as your own answer to check, or one over finite domains: ranges, lists, \
            graphs(n), connected_graphs(n), trees(n), permutations(n), subsets(s), matrices(rows, columns, range) and \
            magmas(n). The checker walks the domains itself. Over an infinite domain only a witness can decide, and \
            else the result is UNKNOWN.",
        tags: "prove, exhaustive, brute force, for all, exists, statement, theorem, true or false, check my answer, \
            finite, Ramsey, holds, small cases, up to a bound, enumerate, computer check",
        paraphrases: "confirm that a statement is true in all of finitely many cases; go through every possibility; \
            proof by exhaustion; validate a property for each n up to a limit; exhaustively check all small graphs",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"claim": "forall n in 0..39: is_prime(n^2 + n + 41)"}"#, value: "true" },
            Example {
                payload: r#"{"claim": "forall g in graphs(6): clique_number(g) >= 3 or independence_number(g) >= 3"}"#,
                value: "true",
            },
            Example { payload: r#"{"claim": "determinant([[1, 2], [3, 4]]) == 2"}"#, value: "false" },
        ],
    },
    relation: &check::TRUTH,
    source: Source::Producer,
    produce: |OneClaim { claim }, (), job| decide(claim, job),
};

pub static PROOF: Entry<OneClaim, Proof, Only<bool>, Proof> = Entry {
    listing: Listing {
        id: "claim.proof.verify",
        title: "Prove a claim about all integers with a Lean proof",
        description: "Translates a claim over integers and rationals into Lean, and checks your proof of that \
            statement, which claim.validate shows as `lean`. It also says that no divisor is zero.",
        tags: "prove, for all n, infinite, induction, formal, theorem",
        paraphrases: "certify a statement for every natural number using my Lean tactics; validate my formal argument \
            for an unbounded claim; machine-checked proof that a formula always holds",
        provider: Provider::LEAN,
        examples: &[Example {
            payload: r#"{"claim": "forall n in integers: (2*n + 1) % 2 == 1", "proof": "by omega"}"#,
            value: "true",
        }],
    },
    relation: &check::THEOREM,
    source: Source::Caller,
    produce: |OneClaim { claim }, Proof { proof, lemmas }, job| {
        check::goals(claim).map_err(|error| error.at("claim"))?;
        job.runtime.prover_version(Provider::LEAN.name).ok_or_else(|| prover_missing(Provider::LEAN.name))?;
        Ok(Finding::certified(Only { value: true }, Proof { proof: proof.clone(), lemmas: lemmas.clone() }))
    },
};

fn cover(cases: &Cases, job: &Job) -> Result<Finding<Covered, Calls>, Error> {
    let (budget, mut all_calls, mut sets) = (job.budget, Calls::default(), Vec::new());
    for formula in cases.formulas() {
        let place =
            |error: Error| if sets.is_empty() { error.at("universe") } else { error.at(sets.len() - 1).at("parts") };
        let (set, calls) =
            evaluate(formula, false, job).and_then(|(value, calls)| Ok((value.set(budget)?, calls))).map_err(place)?;
        let Calls { calls, computed } = calls.unwrap_or_default();
        all_calls.calls.extend(calls);
        for id in computed.into_iter().flatten() {
            let all = all_calls.computed.get_or_insert_default();
            all.extend(Some(id).filter(|id| !all.contains(id)));
        }
        sets.push(set);
    }
    let apply = |name: &str, left: &Datum, right: &Datum| {
        elementary(name, &[left.clone(), right.clone()], budget).map(Option::unwrap_or_default)
    };
    let (mut left, mut twice) = (sets[0].clone(), Datum::list(Vec::new(), budget)?);
    for part in &sets[1..] {
        if cases.exactly_once.is_some() {
            twice = apply("union", &twice, &apply("difference", &apply("intersection", part, &sets[0])?, &left)?)?;
        }
        left = apply("difference", &left, part)?;
    }
    let shown = |faults: &Datum| {
        let first = faults.items()?.iter().take(Cases::SHOWN).map(|item| item.to_json(budget));
        Ok::<_, Error>(Some(first.collect::<Result<Vec<Json>, _>>()?).filter(|first| !first.is_empty()))
    };
    let (uncovered, repeated) = (shown(&left)?, shown(&twice)?);
    Ok(Finding::Answer(
        Covered { value: uncovered.is_none() && repeated.is_none(), uncovered, repeated },
        job.certify.then_some(all_calls),
    ))
}

pub static COVERAGE: Entry<Cases, (), Covered, Calls> = Entry {
    listing: Listing {
        id: "coverage.verify",
        title: "Check that a case split covers every case",
        description: "Whether each item of a finite universe lies in some part, or with `exactly_once` in exactly one.",
        tags: "partition, exhaustive, disjoint, cases, cover, missing case, overlap, case analysis, mutually \
            exclusive",
        paraphrases: "confirm that my cases leave nothing out; does the union of these subsets equal the whole set; \
            is each element in exactly one class; validate an exact cover; collectively exhaustive, MECE",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"universe": "0..5", "parts": [[0, 2, 4], [1, 3, 5]], "exactly_once": true}"#,
                value: "true",
            },
            Example {
                payload: r#"{"universe": ["red", "green", "blue"], "parts": [["red"], ["blue"]]}"#,
                value: "false",
            },
        ],
    },
    relation: &check::COVERAGE,
    source: Source::Producer,
    produce: |cases, (), job| cover(cases, job),
};
