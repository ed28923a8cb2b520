//! Questions for the exploring worker. No checker sees their answers, so they claim nothing.

use jacobian_check::Only;
use jacobian_check::lean::{Environment, Lemma, Proposition, Text, first_error, named_lemmas};
use jacobian_runtime::{Example, Finding, Job, Listing, Provider};
use jacobian_values::{Budget, Error, Fields, Json, Reader, Stop, Value, fields};
use serde_json::json;

use crate::tool::Tool;

const MOST_RESULTS: u32 = 100;

/// Lean's complaint about a field, as the error of a call.
fn complaint(report: &Json) -> Error {
    let message = first_error(report).unwrap_or(&Json::Null);
    let text = |name: &str| message[name].as_str().unwrap_or_default();
    let place = match text("field") {
        "name" => String::new(),
        _ => format!("line {}, column {}: ", message["line"], message["column"]),
    };
    Error::new("lean_error", format!("{place}{}", text("text")), "").at(text("field"))
}

/// Runs one operation of the worker, whose result has the fields of `A`.
fn ask<A: Fields>(
    operation: &str,
    question: &impl Value,
    lemmas: &Option<Vec<Lemma>>,
    job: &Job,
) -> Result<Finding, Error> {
    let mut asked = question.write(job.budget)?;
    (asked["operation"], asked["lemmas"]) = (operation.into(), named_lemmas(lemmas));
    job.budget.begin("asking Lean")?;
    let report = job.ask(Provider::LEAN.name, &asked)?.json;
    let output = match first_error(&report) {
        _ if A::NAMES.contains(&"messages") => proof_state(&report)?,
        None if report["failed"] == false => report["result"].clone(),
        _ => return Err(complaint(&report)),
    };
    Ok(Finding::Answer(A::read(&output, &job.reader)?.write(job.budget)?, None))
}

/// A tactic that fails is an answer, with the goals that it was given. A statement that fails is an error.
fn proof_state(report: &Json) -> Result<Json, Error> {
    if first_error(report).is_some_and(|error| error["field"] != "tactics") {
        return Err(complaint(report));
    }
    let lists = [&report["goals"], &report["result"]["value"]];
    let goals: Vec<_> = lists.into_iter().filter_map(Json::as_array).flatten().collect();
    let complete = goals.is_empty() && report["failed"] == false;
    let messages = Some(&report["messages"]).filter(|messages| **messages != json!([]));
    Ok(json!({"value": (complete || !goals.is_empty()).then_some(goals), "complete": complete, "messages": messages}))
}

/// One text, or a list with a tactic in each item.
pub(super) struct Tactics(Text);

impl Value for Tactics {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let lines = if json.is_array() { Vec::<String>::read(json, reader)?.join("\n").into() } else { json.clone() };
        Text::read(&lines, reader).map(Tactics)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        json!({"type": ["string", "array"], "items": {"type": "string"}})
    }

    fn absent() -> Option<Self> {
        Some(Tactics(Text(String::new())))
    }
}

fn default_limit(limit: &mut Option<u32>) -> Result<(), Error> {
    if !(1..=MOST_RESULTS).contains(limit.get_or_insert(8)) {
        return Err(Error::new("limit", format!("expected a number from 1 to {MOST_RESULTS}"), "").at("limit"));
    }
    Ok(())
}

fields! {
    pub(super) struct Sides { left: Text, right: Text, environment: Environment }

    pub(super) struct Comparison {
        value: bool,
        /// As Lean read it.
        left: String,
        right: String,
    }

    pub(super) struct Attempt {
        statement: Text,
        /// One text, or a list with a tactic in each item.
        tactics: Tactics,
        /// As in lean.check.
        lemmas: Option<Vec<Lemma>>,
        environment: Environment,
    }

    pub(super) struct State {
        /// The open goals, each with its hypotheses. After an error, also the goal of the tactic that failed.
        value: Option<Vec<String>>,
        /// Whether no goal and no error is left. Only lean.check verifies the proof.
        complete: bool,
        /// Each with `field`, `line`, `column`, `severity` and `text`.
        messages: Option<Vec<Json>>,
    }

    pub(super) struct Goal {
        statement: Text,
        /// Run first. The search is for the first goal that they leave.
        tactics: Tactics,
        /// As in lean.check.
        lemmas: Option<Vec<Lemma>>,
        /// 1 to 100, by default 8.
        limit: Option<u32>,
        environment: Environment,
    } => Goal::settle;

    pub(super) struct Premises {
        /// Best first, each with `name`, `type`, a `tactic` that uses it, and the number of `goals_left` by that.
        value: Vec<Json>,
        /// The goal that was searched for.
        goal: Option<String>,
    }

    pub(super) struct Query {
        /// Words of a name, such as `gcd comm`, or a type pattern, such as `?a * ?b = ?b * ?a`.
        query: Text,
        /// 1 to 100, by default 8.
        limit: Option<u32>,
        environment: Environment,
    } => Query::settle;

    pub(super) struct Name {
        /// In full, such as `Nat.add_comm`.
        name: Text,
        environment: Environment,
    }

    pub(super) struct Declaration {
        /// Its type.
        value: String,
        /// `theorem`, `definition`, `axiom`, `opaque`, `inductive`, `constructor` or `recursor`.
        kind: String,
        module: Option<String>,
        doc: Option<String>,
        axioms: Vec<String>,
    }

    pub(super) struct Dependencies {
        /// The declarations that its type and its body name.
        value: Vec<String>,
        /// Those that its type names.
        in_type: Vec<String>,
        /// All that it rests on, however indirectly.
        axioms: Vec<String>,
    }
}

impl Goal {
    fn settle(&mut self) -> Result<(), Error> {
        default_limit(&mut self.limit)
    }
}

impl Query {
    fn settle(&mut self) -> Result<(), Error> {
        if self.query.0.is_empty() {
            return Err(Error::invalid("the query is empty", "For example: \"gcd comm\"").at("query"));
        }
        default_limit(&mut self.limit)
    }
}

pub(super) static STATEMENT: Tool<Proposition> = Tool {
    listing: Listing {
        id: "lean.compute.statement",
        title: "Read a statement as Lean does",
        description: "Elaborates a proposition and prints it with the type of each number, which shows what a proof \
            would prove: `1 - 2 = 0` is about Nat, and true.",
        tags: "elaborate, typecheck, formalize, parse, well-formed",
        paraphrases: "what does my Lean proposition actually mean; show the inferred types and coercions; are the \
            numerals Nat, Int or Real; pretty-print a formal statement without proving it",
        provider: Provider::LEAN,
        examples: &[Example {
            payload: r#"{"statement": "1 - 2 = 0"}"#,
            value: r#""(1 : Nat) - (2 : Nat) = (0 : Nat)""#,
        }],
    },
    output: <Only<String>>::fields,
    run: |question, job| ask::<Only<String>>("statement", &question, &None, job),
};

pub(super) static SAME_STATEMENT: Tool<Sides> = Tool {
    listing: Listing {
        id: "lean.decide.same_statement",
        title: "Whether two Lean statements are the same",
        description: "True if they differ only in the names of bound variables, notation and abbreviations. \
            False does not mean that they are inequivalent: for that, prove an `↔`.",
        tags: "compare, definitionally equal, defeq, formalization drift",
        paraphrases: "do two formal propositions match up to renaming variables; alpha-equivalence; has the theorem \
            statement been changed; are two Lean formulations identical apart from notation",
        provider: Provider::LEAN,
        examples: &[Example {
            payload: r#"{"left": "∀ n : Nat, n + 1 > n", "right": "∀ k : Nat, k < k + 1"}"#,
            value: "true",
        }],
    },
    output: Comparison::fields,
    run: |question, job| ask::<Comparison>("same_statement", &question, &None, job),
};

pub(super) static PROOF_STATE: Tool<Attempt> = Tool {
    listing: Listing {
        id: "lean.compute.proof_state",
        title: "Goals that remain after Lean tactics",
        description: "Runs tactics on a statement and shows the open goals, with those that `sorry` stands for. A \
            tactic that fails gives its message and its goal. `exact?` and `simp?` put their suggestions in \
            `messages`.",
        tags: "tactic state, step, interactive, subgoals, hypotheses",
        paraphrases: "what is left to prove after these steps; show the current goal and local context; Lean \
            infoview; run a partial or unfinished proof; see the unsolved goals midway",
        provider: Provider::LEAN,
        examples: &[Example {
            payload: r#"{"statement": "∀ p q : Prop, p ∧ q → q", "tactics": ["intro p q h"]}"#,
            value: r#"["p q : Prop\nh : p ∧ q\n⊢ q"]"#,
        }],
    },
    output: State::fields,
    run: |question, job| ask::<State>("proof_state", &question, &question.lemmas, job),
};

pub(super) static PREMISES: Tool<Goal> = Tool {
    listing: Listing {
        id: "lean.search.premises",
        title: "Find Lean lemmas that help with a goal",
        description: "Ranks the library's lemmas that apply to a goal or rewrite it, each with a tactic to try. \
            Those that close the goal come first. The first search of a server takes a few seconds.",
        tags: "premise selection, library search, exact?, apply?, suggest, hint, mathlib",
        paraphrases: "which Mathlib theorem closes this goal; recommend a fact to apply or rewrite with next; \
            retrieve relevant lemmas when stuck in a proof; library_search or rw? suggestions",
        provider: Provider::LEAN,
        examples: &[Example {
            payload: r#"{"statement": "∀ a b : Nat, Nat.gcd a b ∣ b", "limit": 1}"#,
            value: r#"[{"goals_left": 0, "name": "Nat.gcd_dvd_right", "tactic": "intro a b; exact Nat.gcd_dvd_right a b", "type": "∀ (m n : Nat), m.gcd n ∣ n"}]"#,
        }],
    },
    output: Premises::fields,
    run: |question, job| ask::<Premises>("premises", &question, &question.lemmas, job),
};

pub(super) static DECLARATIONS: Tool<Query> = Tool {
    listing: Listing {
        id: "lean.search.declarations",
        title: "Search Lean declarations by name or type",
        description: "Words are looked for in names, then in documentation. Anything else is a pattern, with `_` \
            and `?a` as holes, which some part of a type must fit. A pattern with `→` or `∀` must fit the \
            hypotheses and the conclusion. Each result has `name`, `type` and the start of its `doc`.",
        tags: "find lemma, theorem name, loogle, lookup, library, mathlib",
        paraphrases: "what is this theorem called in Mathlib; locate a definition or lemma by keyword; match a type \
            signature with wildcards, like Hoogle; #find; does the library have a result of this shape",
        provider: Provider::LEAN,
        examples: &[Example {
            payload: r#"{"query": "Nat.gcd ?a ?b = Nat.gcd ?b ?a", "limit": 1}"#,
            value: r#"[{"name": "Nat.gcd_comm", "type": "∀ (m n : Nat), m.gcd n = n.gcd m"}]"#,
        }],
    },
    output: <Only<Vec<Json>>>::fields,
    run: |question, job| ask::<Only<Vec<Json>>>("declarations", &question, &None, job),
};

pub(super) static DECLARATION: Tool<Name> = Tool {
    listing: Listing {
        id: "lean.compute.declaration",
        title: "Type and documentation of a Lean declaration",
        description: "One declaration of the library, with its module and the axioms that it rests on.",
        tags: "inspect, signature, docstring, #check, #print axioms",
        paraphrases: "what does this named Mathlib lemma state; show the docs of a known constant or definition; \
            which module or file defines it; hover information for a Lean identifier",
        provider: Provider::LEAN,
        examples: &[Example { payload: r#"{"name": "Nat.add_comm"}"#, value: r#""∀ (n m : Nat), n + m = m + n""# }],
    },
    output: Declaration::fields,
    run: |question, job| ask::<Declaration>("declaration", &question, &None, job),
};

pub(super) static DEPENDENCIES: Tool<Name> = Tool {
    listing: Listing {
        id: "lean.compute.dependencies",
        title: "Dependencies of a Lean declaration",
        description: "The declarations that one names directly, and every axiom that it rests on.",
        tags: "uses, depends on, used constants, axioms",
        paraphrases: "which lemmas and definitions does a theorem rely on; what does its proof cite or refer to; does \
            it need the axiom of choice; direct references of a Mathlib constant",
        provider: Provider::LEAN,
        examples: &[Example { payload: r#"{"name": "Not"}"#, value: r#"["False"]"# }],
    },
    output: Dependencies::fields,
    run: |question, job| ask::<Dependencies>("dependencies", &question, &None, job),
};
