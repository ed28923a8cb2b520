//! Claims and expressions. Their checkers evaluate them plainly, and take the value of a call only from its checker.

mod domains;
mod evaluate;
mod functions;
mod labels;
mod lean;
mod link;
mod spelling;
mod witness;
mod words;

use jacobian_values::claim::{Datum, Prefix};
use jacobian_values::json::{self, MAX_DEPTH};
use jacobian_values::{Budget, Error, Json, fields};

use crate::lean::{Proof, Proposition};
use crate::{AnyRelation, Checked, Checker, Evidence, Gate, Method, Refusal, Relation, Statement, Truth, require};
pub use evaluate::{Answers, Evaluator};
pub use functions::{Function, MANY_ANSWERS, UNORDERED, function_name};
pub use lean::goals;
pub use link::{Claim, Formula, Linked};
pub use words::ON_WORDS;

pub static RELATIONS: &[&dyn AnyRelation] = &[&VALUE, &TRUTH, &COUNTEREXAMPLE, &COVERAGE, &THEOREM];

fields! {
    pub struct OneClaim {
        /// Such as `forall n in 0..100: is_prime(n^2 + n + 41)`.
        claim: Claim,
    }

    pub struct OneFormula {
        /// Such as `sum([1/k for k in 1..10])`.
        expression: Formula,
    }

    pub struct Evaluated {
        value: Json,
        /// The functions that have several right answers, of which the evidence holds one.
        chosen: Option<Vec<String>>,
    }

    pub struct Decided {
        value: bool,
        /// The case that settles the leading quantifiers.
        witness: Option<Json>,
        /// The functions that have several right answers, of which the evidence holds one.
        chosen: Option<Vec<String>>,
    }

    #[derive(Default)]
    pub struct Calls {
        /// For each new call in the order of evaluation, its answer and certificate as a JSON pair, or why it has none.
        calls: Vec<String>,
        /// The relations whose calls on machine words are left out of `calls`, since the checker computes them.
        computed: Option<Vec<String>>,
    }

    pub struct Cases {
        /// A list, or an expression such as `0..99`.
        universe: Formula,
        /// Lists, or expressions such as `[n for n in 0..99 where n % 2 == 0]`. Items outside the universe are ignored.
        parts: Vec<Formula>,
        /// Whether no item may lie in two parts. By default false.
        exactly_once: Option<bool>,
    } => Cases::settle;

    #[derive(PartialEq)]
    pub struct Covered {
        value: bool,
        /// The least items that lie in no part, at most 20.
        uncovered: Option<Vec<Json>>,
        /// With `exactly_once`, the least items that lie in two parts, at most 20.
        repeated: Option<Vec<Json>>,
    }
}

pub static VALUE: Relation<OneFormula, Evaluated, Calls> = Relation {
    statement: Statement {
        id: "claim.value",
        version: 1,
        claim: "{expression} is {value}{, for the evidence's choice among the right answers of ?chosen,}.",
        scope: "This expression only.",
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Nested(value),
};

pub static TRUTH: Relation<OneClaim, Decided, Calls> = Relation {
    statement: Statement {
        id: "claim.truth",
        version: 1,
        claim: "{claim}{, for the evidence's choice among the right answers of ?chosen,}",
        scope: "The domains that the claim names, and nothing beyond them.",
        truth: Truth::Decides { if_true: Method::Exhaustion, if_false: Method::Recomputation },
    },
    checker: Checker::Nested(truth),
};

pub static COUNTEREXAMPLE: Relation<OneClaim, Evaluated, Calls> = Relation {
    statement: Statement {
        id: "claim.counterexample",
        version: 1,
        claim: "{claim}{, for the evidence's choice among the right answers of ?chosen,}",
        scope: "The claim fails in this case, which need not be the least.",
        truth: Truth::Refutes(Method::Witness),
    },
    checker: Checker::Nested(counterexample),
};

pub static COVERAGE: Relation<Cases, Covered, Calls> = Relation {
    statement: Statement {
        id: "claim.coverage",
        version: 1,
        claim: "The {#parts} parts {parts} cover {universe}{, with exactly_once ?exactly_once}.",
        scope: "This finite universe only.",
        truth: Truth::Decides { if_true: Method::Exhaustion, if_false: Method::Witness },
    },
    checker: Checker::Nested(coverage),
};

pub static THEOREM: Relation<OneClaim, crate::Only<bool>, Proof> = Relation {
    statement: Statement {
        id: "claim.theorem",
        version: 1,
        claim: "{claim}",
        scope: "Every case of the claim, by its translation into Lean and Lean's three standard axioms at most.",
        truth: Truth::Confirms(Method::ProofKernel),
    },
    checker: Checker::Kernel {
        name: "lean",
        job: |OneClaim { claim }, proof| crate::lean::job(&Proposition::in_core(conjunction(&goals(claim)?)), proof),
        judge: |answer, report| {
            crate::lean::judge(Default::default(), report)?;
            require(answer.value, "a proof cannot show that its claim is false")
        },
    },
};

/// What a proof of a claim proves: its translation, and then that each part of it is defined.
pub fn conjunction(goals: &[String]) -> String {
    if let [goal] = goals { goal.clone() } else { format!("({})", goals.join(") ∧ (")) }
}

struct Certified<'a> {
    calls: std::slice::Iter<'a, String>,
    computed: &'a [String],
    gate: &'a Gate,
    budget: &'a Budget,
}

/// A call that is not accepted is undefined. That can leave a claim undecided, but never changes its truth.
impl Answers for Certified<'_> {
    fn computes(&self, function: &Function) -> Result<bool, Error> {
        let id = function.relation.statement().id;
        let is_computed = self.computed.iter().any(|computed| computed == id);
        if is_computed {
            self.gate.authorise(id).map_err(|refusal| undecided(id, *refusal))?;
        }
        Ok(is_computed)
    }

    fn answer(&mut self, function: &Function, input: &Json) -> Result<Json, Error> {
        let Statement { id, version, .. } = *function.relation.statement();
        let pair = match self.calls.next() {
            Some(pair) if pair.starts_with('[') => json::parse_nested(pair, MAX_DEPTH + 2, self.budget)?,
            why => {
                let why = why.map_or("the certificate has no answer to this call", |why| why);
                return Err(undecided(id, *Refusal::wrong(why)));
            }
        };
        let evidence = Evidence { relation: id, version, input, answer: &pair[0], certificate: &pair[1] };
        self.gate.accept(function.relation, &evidence, self.budget).map_err(|refusal| undecided(id, *refusal))
    }
}

fn undecided(relation: &str, refusal: Refusal) -> Error {
    let (code, why) = match refusal {
        Refusal::Stopped(stop) => return stop.into(),
        Refusal::Wrong(why) | Refusal::Explained(why, _) => ("undefined", why),
        Refusal::Open(why) => ("open", why),
        Refusal::Unavailable(why) => ("unavailable", why),
    };
    Error::new(code, format!("{relation}: {}", jacobian_values::shortened(&why, 400)), "")
}

impl Certified<'_> {
    /// `stated` must name each function whose result was a choice, so that the sentence admits it.
    fn run<T>(
        &mut self,
        claim: &Linked,
        stated: &Option<Vec<String>>,
        work: &dyn Fn(&mut Evaluator) -> Result<T, Error>,
    ) -> Checked<T> {
        let (budget, stated) = (self.budget, stated.as_deref().unwrap_or_default());
        let is_called = |name: &String| claim.program.sites.iter().any(|site| site.name == *name);
        require(stated.iter().all(is_called), "`chosen` names a function that is not called")?;
        let is_known = |id: &String| ON_WORDS.contains(&id.as_str());
        require(self.computed.iter().all(is_known), "`computed` names a relation that the checker does not compute")?;
        let mut evaluator = Evaluator::new(claim, self, budget);
        let result = work(&mut evaluator).map_err(refusal)?;
        let is_stated = |name: &&str| stated.iter().any(|known| known == name);
        require(evaluator.chosen.iter().all(is_stated), "a function with several right answers is not in `chosen`")?;
        Ok(result)
    }
}

fn refusal(error: Error) -> Box<Refusal> {
    match error {
        Error::Invalid(problem) if problem.code == "open" => Refusal::open(&problem.message),
        Error::Invalid(problem) if problem.code == "unavailable" => Refusal::unavailable(&problem.message),
        other => other.into(),
    }
}

fn certified<'a>(Calls { calls, computed }: &'a Calls, gate: &'a Gate, budget: &'a Budget) -> Certified<'a> {
    Certified { calls: calls.iter(), computed: computed.as_deref().unwrap_or_default(), gate, budget }
}

fn value(
    OneFormula { expression }: &OneFormula,
    answer: &Evaluated,
    calls: &Calls,
    gate: &Gate,
    budget: &Budget,
) -> Checked {
    let value = certified(calls, gate, budget)
        .run(expression, &answer.chosen, &|evaluator| evaluator.value(&expression.program.root))?;
    require(value.to_json(budget)? == answer.value, "the expression has another value")
}

impl Evaluator<'_> {
    /// Whether the case gives the body its decisive value, which then is the value of the whole claim.
    pub fn is_settled_by(&mut self, prefix: &Prefix, witness: &Json) -> Result<bool, Error> {
        if self.enter(prefix, witness)? != *witness {
            return Err(Error::invalid("the witness is not written canonically", ""));
        }
        Ok(self.truth(prefix.body)? == prefix.decisive)
    }
}

fn settled(
    claim: &Linked,
    decisive: bool,
    witness: &Json,
    chosen: &Option<Vec<String>>,
    mut calls: Certified,
) -> Checked {
    let prefix = Prefix::of(&claim.program.root, decisive);
    let is_settled = calls.run(claim, chosen, &|evaluator| evaluator.is_settled_by(&prefix, witness))?;
    require(is_settled, if decisive { "the claim's body fails in this case" } else { "the claim holds in this case" })
}

fn counterexample(
    OneClaim { claim }: &OneClaim,
    answer: &Evaluated,
    calls: &Calls,
    gate: &Gate,
    budget: &Budget,
) -> Checked {
    settled(claim, false, &answer.value, &answer.chosen, certified(calls, gate, budget))
}

/// Without a witness, the checker walks each domain itself, so no case can be left out.
fn truth(OneClaim { claim }: &OneClaim, answer: &Decided, calls: &Calls, gate: &Gate, budget: &Budget) -> Checked {
    let mut calls = certified(calls, gate, budget);
    if let Some(witness) = &answer.witness {
        return settled(claim, answer.value, witness, &answer.chosen, calls);
    }
    let holds = calls.run(claim, &answer.chosen, &|evaluator| evaluator.truth(&claim.program.root))?;
    require(holds == answer.value, "the claim has the other truth value")
}

impl Cases {
    pub const SHOWN: usize = 20;

    fn settle(&mut self) -> Result<(), Error> {
        self.exactly_once = self.exactly_once.filter(|is_set| *is_set);
        match self.formulas().find_map(|formula| formula.chosen()) {
            Some(names) => Err(Error::invalid(format!("`{}` has several right answers", names[0]), "List its items.")),
            None => Ok(()),
        }
    }

    /// The universe comes first.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.universe].into_iter().chain(&self.parts)
    }
}

fn coverage(cases: &Cases, answer: &Covered, calls: &Calls, gate: &Gate, budget: &Budget) -> Checked {
    let (mut calls, mut sets) = (certified(calls, gate, budget), Vec::<Datum>::new());
    for formula in cases.formulas() {
        sets.push(calls.run(formula, &None, &|evaluator| evaluator.value(&formula.program.root))?.set(budget)?);
    }
    let (mut uncovered, mut repeated) = (Vec::new(), Vec::new());
    for item in sets[0].items()?.iter() {
        let mut times = 0;
        for part in &sets[1..] {
            times += usize::from(part.contains(item, budget)?);
        }
        let faults = if times == 0 { &mut uncovered } else { &mut repeated };
        if (times == 0 || (times > 1 && cases.exactly_once.is_some())) && faults.len() < Cases::SHOWN {
            faults.push(item.to_json(budget)?);
        }
    }
    let [uncovered, repeated] = [uncovered, repeated].map(|faults| Some(faults).filter(|faults| !faults.is_empty()));
    let found = Covered { value: uncovered.is_none() && repeated.is_none(), uncovered, repeated };
    require(found == *answer, "the parts cover the universe otherwise than stated")
}
