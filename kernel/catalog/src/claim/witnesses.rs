//! Counterexamples: trying, finding, shrinking and checking them.

use jacobian_check::Conclusion;
use jacobian_check::claim::{self as check, Calls, Claim, Evaluated, Evaluator, Linked, OneClaim};
use jacobian_compute::claim::{Extent, Tally, USUAL_WORK};
use jacobian_runtime::{Entry, Example, Finding, Job, Listing, Opinion, Provider, Source};
use jacobian_values::claim::{Prefix, is_undecided};
use jacobian_values::{Error, Fields, Json, Object, Value, fields, shortened};

use super::calls::{Callable, WHOLE};
use super::shrinking::shrink;
use crate::tool::Tool;

fields! {
    #[derive(Default)]
    pub struct Effort {
        /// How many to try. By default as many as a fixed amount of work allows, about two seconds' worth.
        cases: Option<u32>,
        /// For the random cases. By default 0.
        seed: Option<u32>,
        /// Such as "2/8": the second of eight searches that share no small case.
        shard: Option<String>,
    }

    pub struct Given {
        /// A value for each variable of the leading `forall`s, such as {"n": 40}.
        witness: Json,
    }

    pub struct Batch {
        /// Such as `forall n in naturals: is_prime(n^2 + n + 41)`.
        claim: Claim,
        /// Each gives a value to every variable of the leading `forall`s, such as {"n": 40}.
        candidates: Vec<Json>,
    }

    struct Truths {
        /// For each candidate, whether the claim's body holds. Null if it is outside the domain or undecided.
        value: Vec<Option<bool>>,
        /// For the first nulls, why.
        reasons: Option<Vec<String>>,
    }
}

impl Effort {
    fn place(&self) -> Result<(u64, u64), Error> {
        let Some(shard) = &self.shard else { return Ok((0, 1)) };
        let number = |text: &str| text.trim().parse::<u16>().ok().map(u64::from);
        match shard.split_once('/').and_then(|(place, count)| number(place).zip(number(count))) {
            Some((place @ 1.., count)) if place <= count => Ok((place - 1, count)),
            _ => {
                Err(Error::invalid("this is no shard", "Write \"2/8\" for the second of eight, up to 65535.")
                    .at("shard"))
            }
        }
    }
}

pub struct Found {
    pub tally: Tally,
    pub scope: String,
}

pub(super) fn scope_of(tally: &Tally, effort: Option<&Effort>) -> String {
    let Tally { cases, random_cases, undecided, .. } = *tally;
    let mut scope = match tally.is_complete {
        true => format!("Tried all {cases} cases"),
        false => format!(
            "Tried {cases} cases: {} small ones, and {random_cases} at random from the seed {}",
            cases - random_cases,
            effort.and_then(|effort| effort.seed).unwrap_or(0)
        ),
    };
    scope.extend(
        effort.and_then(|effort| effort.shard.as_ref()).map(|shard| format!(", in the shard {}", shard.trim())),
    );
    if let Some((case, why)) = &tally.doubt {
        let why = shortened(why.to_string().trim_end_matches('.'), 300);
        scope += &format!(". {undecided} more are undecided, first {}: {why}", shortened(&case.to_string(), 160));
    }
    scope + "."
}

/// A witness in the tally is shrunk.
pub fn find(claim: &Linked, effort: &Effort, job: &Job) -> Result<Found, Error> {
    let (prefix, callable) = (Prefix::of(&claim.program.root, false), Callable::new(claim, job));
    let usual = Extent::of_work(USUAL_WORK);
    let extent = effort.cases.map_or(usual, |cases| Extent { work: u64::MAX, visits: cases.into(), ..usual });
    let (seed, shard) = (effort.seed.unwrap_or(0).into(), effort.place()?);
    job.budget.begin("searching")?;
    let mut tally = callable.search(&prefix, (seed, shard), extent, job.budget);
    tally.witness = tally.witness.take().map(|witness| shrink(&callable, &prefix, witness, job.budget)).transpose()?;
    Ok(Found { scope: scope_of(&tally, Some(effort)), tally })
}

fn certified(claim: &Linked, witness: Json, job: &Job) -> Result<Finding<Evaluated, Calls>, Error> {
    let (prefix, callable) = (Prefix::of(&claim.program.root, false), Callable::new(claim, job));
    let calls =
        callable.recorder(true, job.budget).certificate(&|evaluator| evaluator.is_settled_by(&prefix, &witness))?;
    Ok(Finding::certified(Evaluated { value: witness, chosen: claim.chosen() }, calls))
}

/// A claim with one variable also takes its bare value.
fn assignment(claim: &Linked, prefix: &Prefix, given: &Json) -> Json {
    match prefix.variables()[..] {
        [only]
            if given.as_object().is_none_or(|fields| {
                fields.contains_key("edges") && !fields.contains_key(&claim.program.variables[only])
            }) =>
        {
            Object::from_iter([(claim.program.variables[only].clone(), given.clone())]).into()
        }
        _ => given.clone(),
    }
}

/// The case as it is written canonically, and whether the body holds in it.
pub(super) fn try_case(
    callable: &Callable,
    prefix: &Prefix,
    case: &Json,
    budget: &jacobian_values::Budget,
) -> Result<(Json, Result<bool, Error>), Error> {
    let mut answers = callable.recorder(false, budget);
    let mut evaluator = Evaluator::new(callable.claim, &mut answers, budget);
    Ok((evaluator.enter(prefix, case)?, evaluator.truth(prefix.body)))
}

/// What is no case of the claim stays as it is, for the checker to say why.
fn canonical(claim: &Linked, given: &Json, job: &Job) -> Result<Json, Error> {
    let (prefix, callable) = (Prefix::of(&claim.program.root, false), Callable::new(claim, job));
    let (case, mut answers) = (assignment(claim, &prefix, given), callable.recorder(false, job.budget));
    Evaluator::new(claim, &mut answers, job.budget)
        .enter(&prefix, &case)
        .or_else(|error| if is_undecided(&error) { Ok(case) } else { Err(error) })
}

pub static FIND: Entry<OneClaim, Effort, Evaluated, Calls> = Entry {
    listing: Listing {
        id: "witness.find",
        title: "Find a counterexample to a conjecture",
        description: "State the claim in one line: `forall` variables `in` domains, an optional `where`, a colon, and a \
            body in which each capability is a function, named by the last part of its id, with is_ before it for a \
            decide. Domains: a..b, lists, naturals, integers, rationals, primes, graphs(n), connected_graphs(n), \
            trees(n), permutations(n), subsets(s), matrices(rows, columns, range), magmas(n); a size may be a range. \
            Tries small cases first, then random ones, and shrinks what it finds. If none is found the result is UNKNOWN.",
        tags: "refute, disprove, falsify, test a claim, hypothesis, search, for all, property testing, smallest, \
            fails, first failure, exception, violates",
        paraphrases: "look for a case where a statement breaks; is my guess always true or does it go wrong \
            somewhere; hunt for a counter-example; stress test a conjectured pattern; QuickCheck style random \
            testing",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"claim": "forall n in naturals: is_prime(n^2 + n + 41)"}"#,
                value: r#"{"n": "40"}"#,
            },
            Example { payload: r#"{"claim": "forall n in naturals: is_prime(2^(2^n) + 1)"}"#, value: r#"{"n": "5"}"# },
        ],
    },
    relation: &check::COUNTEREXAMPLE,
    source: Source::Producer,
    produce: |OneClaim { claim }, effort, job| match find(claim, effort, job)? {
        Found { tally: Tally { witness: Some(witness), .. }, .. } if job.certify => certified(claim, witness, job),
        Found { tally: Tally { witness: Some(value), .. }, .. } => {
            Ok(Finding::Answer(Evaluated { value, chosen: claim.chosen() }, None))
        }
        Found { tally, mut scope } => {
            if tally.is_complete && tally.doubt.is_none() && effort.shard.is_none() {
                scope += " claim.verify has a checker try them too.";
            }
            Ok(Finding::Nothing { searched: scope, stopped: tally.stopped })
        }
    },
};

pub static VERIFY: Entry<OneClaim, Given, Evaluated, Calls> = Entry {
    listing: Listing {
        id: "witness.verify",
        title: "Check your own counterexample to a claim",
        description: "The witness must bind the variables of the leading `forall`s, lie in their domains, meet every \
            `where`, and make the body false. A graph's vertices are renumbered from 0.",
        tags: "refute, disprove, confirm, conjecture",
        paraphrases: "validate a counter-example I already have; does this example really break the statement; \
            confirm that my values violate the conjecture; is my disproof correct",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claim": "forall n in naturals: is_prime(n^2 + n + 41)", "witness": {"n": 40}}"#,
            value: r#"{"n": "40"}"#,
        }],
    },
    relation: &check::COUNTEREXAMPLE,
    source: Source::Caller,
    produce: |OneClaim { claim }, Given { witness }, job| certified(claim, canonical(claim, witness, job)?, job),
};

/// A short search may find a witness that no step by step shrinking reaches.
const WORK_OF_A_SECOND_LOOK: u64 = 1 << 25;

pub static SHRINK: Entry<OneClaim, Given, Evaluated, Calls> = Entry {
    listing: Listing {
        id: "witness.shrink",
        title: "Make a counterexample smaller",
        description: "Moves numbers towards 0, and drops items, vertices and edges, while the claim still fails. The \
            result need not be the least.",
        tags: "minimize, reduce, simplify, minimal counterexample, minimise, failing example, simpler",
        paraphrases: "cut down a big failing case; trim a known counter-example to a tiny one that still breaks the \
            statement; delta debugging; test case reduction; strip away unneeded parts",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claim": "forall n in naturals: is_prime(n^2 + n + 41)", "witness": {"n": 4100}}"#,
            value: r#"{"n": "40"}"#,
        }],
    },
    relation: &check::COUNTEREXAMPLE,
    source: Source::Caller,
    produce: |OneClaim { claim }, Given { witness }, job| {
        let (prefix, callable, budget) =
            (Prefix::of(&claim.program.root, false), Callable::new(claim, job), job.budget);
        let mut witness = canonical(claim, witness, job)?;
        if let Ok((_, Ok(false))) = try_case(&callable, &prefix, &witness, budget) {
            let found = callable.search(&prefix, WHOLE, Extent::of_work(WORK_OF_A_SECOND_LOOK), budget).witness;
            let start = found.filter(|found| found.to_string().len() <= witness.to_string().len()).unwrap_or(witness);
            witness = shrink(&callable, &prefix, start, budget)?;
        }
        certified(claim, witness, job)
    },
};

fn batch(Batch { claim, candidates }: Batch, job: &Job) -> Result<Finding, Error> {
    let (prefix, callable) = (Prefix::of(&claim.program.root, false), Callable::new(&claim, job));
    let (mut value, mut reasons) = (Vec::new(), Vec::new());
    for (index, candidate) in candidates.iter().enumerate() {
        value.push(
            match try_case(&callable, &prefix, &assignment(&claim, &prefix, candidate), job.budget)
                .and_then(|(_, truth)| truth)
            {
                Ok(truth) => Some(truth),
                Err(Error::Invalid(problem)) if problem.code == "witness_shape" => {
                    return Err(Error::Invalid(problem).at(index).at("candidates"));
                }
                Err(error) if is_undecided(&error) => {
                    reasons.extend((reasons.len() < 10).then(|| format!("candidate {index}: {error}")));
                    None
                }
                Err(error) => return Err(error),
            },
        );
    }
    let conclusion = if value.contains(&Some(false)) { Conclusion::False } else { Conclusion::Unknown };
    let scope = format!("These {} candidates, unchecked. witness.verify checks one that fails.", value.len());
    let output = Truths { value, reasons: Some(reasons).filter(|reasons| !reasons.is_empty()) }.write(job.budget)?;
    Ok(Finding::Opinion(Box::new(Opinion {
        claim: shortened(&claim.text, 160),
        conclusion,
        scope,
        output,
        stopped: None,
    })))
}

pub static BATCH: Tool<Batch> = Tool {
    listing: Listing {
        id: "evaluate.batch",
        title: "Try a claim on a list of candidates",
        description: "The truth of the claim's body for each assignment. Nothing is checked, so a FALSE is HEURISTIC.",
        tags: "test cases, screen, examples, assignments, conjecture",
        paraphrases: "run a condition over several given inputs; which of these values pass and which fail; spot \
            check a statement on my samples; test many instances at once in bulk",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claim": "forall n in naturals: is_prime(n^2 + n + 41)", "candidates": [{"n": 1}, {"n": 40}]}"#,
            value: "[true, false]",
        }],
    },
    output: Truths::fields,
    run: batch,
};
