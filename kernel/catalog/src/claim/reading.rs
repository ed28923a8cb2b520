//! A claim as it was read, and its parts. Nothing is evaluated.

use jacobian_check::claim::{Linked, OneClaim, conjunction, goals};
use jacobian_runtime::{Example, Finding, Job, Listing, Provider};
use jacobian_values::claim::{Op, Prefix, Term};
use jacobian_values::{Arrange, Budget, Error, Fields, Stop, Value, fields};

use crate::tool::Tool;

fields! {
    struct Read {
        /// The claim in its canonical notation.
        value: String,
        /// Those that a witness binds.
        variables: Vec<String>,
        /// The relations that it may call.
        relations: Vec<String>,
        /// The statement that claim.proof.verify needs a proof of, if the translation covers the claim.
        lean: Option<String>,
    }

    struct Parts {
        /// Claims that all hold exactly if this one does.
        value: Vec<String>,
        /// What the claim assumes of its leading variables, if its body is an implication.
        hypotheses: Option<Vec<String>>,
        /// What it then asserts.
        goal: Option<String>,
    }
}

pub static VALIDATE: Tool<OneClaim> = Tool {
    listing: Listing {
        id: "claim.validate",
        title: "See how a claim is read",
        description: "Parses a claim and looks up its functions, without evaluating it.",
        tags: "syntax, parse, well-formed, canonical, translate into Lean",
        paraphrases: "is my statement written correctly; lint a conjecture for typos or unknown function names; dry \
            run without evaluating; show how my quantified formula is interpreted",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claim": "∀ n ∈ ℕ: 2 | n(n+1)"}"#,
            value: r#""forall n in naturals: 2 | n*(n + 1)""#,
        }],
    },
    output: Read::fields,
    run: |OneClaim { claim }, job| {
        let variables = Prefix::of(&claim.program.root, false)
            .variables()
            .iter()
            .map(|at| claim.program.variables[*at].clone())
            .collect();
        let mut relations: Vec<_> =
            claim.functions.iter().flatten().map(|function| function.relation.statement().id.to_owned()).collect();
        relations.arrange();
        relations.dedup();
        let lean = goals(&claim).ok().map(|goals| conjunction(&goals));
        Ok(Finding::Answer(Read { value: claim.text.clone(), variables, relations, lean }.write(job.budget)?, None))
    },
};

/// `forall`, `let` and the right side of `implies` all distribute over `and`.
fn conjuncts(term: &Term, budget: &Budget) -> Result<Vec<Term>, Stop> {
    let mut all = Vec::new();
    match term.op {
        Op::And => term.parts.iter().try_for_each(|part| conjuncts(part, budget).map(|found| all.extend(found)))?,
        Op::ForAll | Op::Let | Op::Implies => {
            let (heads, body) = term.heads_and_body();
            for conjunct in conjuncts(body, budget)? {
                budget.poll()?;
                all.push(Term::new(term.op.clone(), [heads, &[conjunct]].concat()));
            }
        }
        _ => all.push(term.clone()),
    }
    Ok(all)
}

fn split(claim: &Linked, job: &Job) -> Result<Parts, Error> {
    let (program, budget) = (&claim.program, job.budget);
    let printed =
        |terms: &[Term]| terms.iter().map(|term| program.print_part(term, budget)).collect::<Result<Vec<_>, _>>();
    let (mut goal, mut hypotheses) = (Prefix::of(&program.root, false).body, Vec::new());
    while let (Op::Implies, [premise, consequence]) = (&goal.op, &goal.parts[..]) {
        hypotheses.extend(printed(if premise.op == Op::And { &premise.parts } else { std::slice::from_ref(premise) })?);
        goal = consequence;
    }
    let goal = (!hypotheses.is_empty()).then(|| program.print_part(goal, budget)).transpose()?;
    Ok(Parts {
        value: printed(&conjuncts(&program.root, budget)?)?,
        hypotheses: goal.as_ref().map(|_| hypotheses),
        goal,
    })
}

pub static SPLIT: Tool<OneClaim> = Tool {
    listing: Listing {
        id: "claim.split",
        title: "Split a claim into its conjuncts, or its hypotheses and goal",
        description: "Each conjunct keeps the quantifiers and hypotheses around it. One that an earlier conjunct \
            guarded, as in `n != 0 and 1/n > 0`, may be undefined alone.",
        tags: "decompose, subgoals, conjunction, implication, lemmas",
        paraphrases: "break a statement into smaller pieces; separate the assumptions from the conclusion; take apart \
            an and of several conditions; divide a conjecture into subclaims",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claim": "forall n in 1..9: n > 0 and n < 10"}"#,
            value: r#"["forall n in 1..9: n > 0", "forall n in 1..9: n < 10"]"#,
        }],
    },
    output: Parts::fields,
    run: |OneClaim { claim }, job| Ok(Finding::Answer(split(&claim, job)?.write(job.budget)?, None)),
};
