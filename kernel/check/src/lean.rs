//! Theorems of Lean. The worker in `lean/` reads the texts and runs Lean's kernel, and this module judges its report.

use jacobian_values::{Budget, Error, Json, Reader, Stop, Value, fields, shortened};
use serde_json::json;

use crate::{AnyRelation, Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

pub static RELATIONS: &[&dyn AnyRelation] = &[&THEOREM];

/// The axioms of ordinary mathematics in Lean. Any other could be false, as `sorryAx` is.
const STANDARD_AXIOMS: [&str; 3] = ["Classical.choice", "Quot.sound", "propext"];

/// Bytes of one text.
const TEXT_LIMIT: usize = 1 << 20;

/// Lean's parser takes minutes on brackets that are nested far more deeply.
const DEPTH_LIMIT: usize = 1000;

fields! {
    pub struct Proposition {
        /// One proposition, such as `∀ n : Nat, n + 0 = n`.
        statement: Text,
        /// `CORE` (the default) is Init and Std. `MATHLIB` is the operator's Lake project.
        environment: Environment,
    }

    pub struct Proof {
        /// A term, or `by` and tactics.
        proof: Text,
        /// Helper lemmas, each a `name`, `statement` and `proof`. Each can use those before it.
        lemmas: Option<Vec<Lemma>>,
    }

    #[derive(Clone)]
    pub struct Lemma { name: Option<String>, statement: Text, proof: Text }

    /// Left open, it is filled from the kernel's report.
    #[derive(Default)]
    pub struct Theorem {
        /// The statement as Lean read it, with the type of each number.
        value: Option<String>,
        /// The proof needs no others.
        axioms: Option<Vec<String>>,
    }
}

impl Proposition {
    pub(crate) fn in_core(statement: String) -> Self {
        Proposition { statement: Text(statement), environment: Environment::Core }
    }
}

/// Lean source, without a byte order mark, carriage returns or space at its end.
#[derive(Clone)]
pub struct Text(pub String);

impl Value for Text {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let text = String::read(json, reader)?;
        if text.len() > TEXT_LIMIT {
            return Err(Error::new("limit", "this text is longer than the limit of 1 MiB", "Split it into lemmas."));
        }
        let mut depth = 0_usize;
        for character in text.chars() {
            depth += usize::from("([{⟨".contains(character));
            depth = depth.saturating_sub(usize::from(")]}⟩".contains(character)));
            if depth > DEPTH_LIMIT {
                return Err(Error::new("limit", "brackets are nested more than 1000 deep", "Split it into lemmas."));
            }
        }
        let lines: Vec<_> =
            text.trim_start_matches('\u{feff}').split('\n').map(|line| line.trim_end_matches('\r')).collect();
        Ok(Text(lines.join("\n").trim_end().to_owned()))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        String::schema()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Environment {
    Core,
    Mathlib,
}

impl Environment {
    pub fn name(self) -> &'static str {
        if self == Environment::Core { "CORE" } else { "MATHLIB" }
    }
}

impl Value for Environment {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let name = String::read(json, reader)?;
        let known = [Environment::Core, Environment::Mathlib];
        let found = known.into_iter().find(|known| name.trim().eq_ignore_ascii_case(known.name()));
        found.ok_or_else(|| Error::invalid("there is no such environment", "Send \"CORE\" or \"MATHLIB\"."))
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(self.name().into())
    }

    fn schema() -> Json {
        json!({"type": "string", "enum": ["CORE", "MATHLIB"]})
    }

    fn absent() -> Option<Self> {
        Some(Environment::Core)
    }
}

pub static THEOREM: Relation<Proposition, Theorem, Proof> = Relation {
    statement: Statement {
        id: "lean.theorem",
        version: 1,
        claim: "In Lean's {environment} environment: {value|statement}",
        scope: "This statement as Lean read it, from Lean's three standard axioms at most.",
        truth: Truth::Confirms(Method::ProofKernel),
    },
    checker: Checker::Kernel {
        name: "lean",
        job,
        judge: |answer, report| judge(std::mem::take(answer), report).map(|judged| *answer = judged),
    },
};

/// Lemmas as the worker takes them. Those without a name are `lemma_1`, `lemma_2` and so on, by position.
pub fn named_lemmas(lemmas: &Option<Vec<Lemma>>) -> Json {
    let named = |(index, Lemma { name, statement, proof }): (usize, &Lemma)| {
        let name = name.clone().unwrap_or_else(|| format!("lemma_{}", index + 1));
        json!({"name": name, "statement": statement.0, "proof": proof.0})
    };
    lemmas.iter().flatten().enumerate().map(named).collect()
}

/// Each text is a field of its own, so none can reach into another.
pub(crate) fn job(
    Proposition { statement, environment }: &Proposition,
    Proof { proof, lemmas }: &Proof,
) -> Checked<Json> {
    Ok(json!({
        "operation": "check",
        "environment": environment.name(),
        "statement": statement.0,
        "proof": proof.0,
        "lemmas": named_lemmas(lemmas),
    }))
}

/// The start of a message of the worker's, on one line and with its place.
fn positioned(message: &Json) -> String {
    let text = |name: &str| message[name].as_str().unwrap_or_default();
    let words: Vec<_> = text("text").split_whitespace().collect();
    let opening = shortened(words.join(" ").trim_end_matches('.'), 160);
    format!("{}:{}:{}: {opening}", text("field"), message["line"], message["column"])
}

pub fn first_error(report: &Json) -> Option<&Json> {
    report["messages"].as_array()?.iter().find(|message| message["severity"] == "error")
}

/// The kernel accepted a proof of the statement, and that proof rests on standard axioms alone.
pub(crate) fn judge(stated: Theorem, report: &Json) -> Checked<Theorem> {
    let result = &report["result"];
    if report["failed"] != false || result["kernel_accepted"] != true {
        let why = first_error(report).map_or_else(|| "Lean did not accept the proof".to_owned(), positioned);
        let repair = json!({"messages": report["messages"], "goals": report["goals"]});
        return Err(Refusal::Explained(why, Box::new(repair)).into());
    }
    let names = |list: &Vec<Json>| list.iter().map(|name| Some(name.as_str()?.to_owned())).collect::<Option<Vec<_>>>();
    let (Some(read), Some(used)) = (result["value"].as_str(), result["axioms"].as_array().and_then(names)) else {
        return Err(Refusal::wrong("Lean's report is incomplete"));
    };
    let axioms = stated.axioms.unwrap_or_else(|| used.clone());
    if let Some(axiom) = axioms.iter().find(|axiom| !STANDARD_AXIOMS.contains(&axiom.as_str())) {
        return Err(Refusal::wrong(&format!("the proof rests on `{axiom}`, which is not a standard axiom")));
    }
    require(used.iter().all(|axiom| axioms.contains(axiom)), "the proof needs an axiom that is not stated")?;
    require(stated.value.is_none_or(|value| value == read), "Lean reads the statement otherwise than stated")?;
    Ok(Theorem { value: Some(read.to_owned()), axioms: Some(axioms) })
}
