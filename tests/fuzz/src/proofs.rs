//! Readers of proofs: no checker crashes, and none accepts a refutation of something that has a model.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jacobian_check::{Evidence, Gate, Refusal, Verified, export, replay};
use jacobian_values::cnf::Cnf;
use jacobian_values::smt::{Op, Script, Sort};
use jacobian_values::{Bytes, Json, Rational, Reader, Value, json};
use serde_json::json;

use crate::budget;

/// Between a problem and its proof.
pub const SEPARATOR: u8 = b'~';

fn split(bytes: &[u8]) -> (Json, &[u8]) {
    let mut parts = bytes.splitn(2, |byte| *byte == SEPARATOR);
    (String::from_utf8_lossy(parts.next().unwrap_or_default()).into(), parts.next().unwrap_or_default())
}

fn checked(relation: &str, [input, answer, certificate]: [&Json; 3]) -> Option<Verified> {
    let version = jacobian_check::relation(relation)?.statement().version;
    match Gate::default().check(&Evidence { relation, version, input, answer, certificate }, &budget()) {
        // The gate turns a panic into a refusal.
        Err(Refusal::Wrong(why)) if why.starts_with("the checker crashed") => panic!("{relation}: {why}"),
        other => other.ok(),
    }
}

/// What the gate accepts is exported with its own digest, so a mutation need not keep that right.
pub fn evidence(bytes: &[u8]) -> bool {
    let file = json::parse(&String::from_utf8_lossy(bytes), &budget()).unwrap_or_default();
    if file.get("format").is_some() || !file.is_object() {
        replay(bytes, &Gate::default(), &budget());
    }
    let parts = ["input", "answer", "certificate"].map(|part| &file[part]);
    let Some(verified) = file["relation"].as_str().and_then(|relation| checked(relation, parts)) else { return false };
    let record = verified.record().clone();
    let exported = export(&record, verified.into_parts().map(|part| part.content));
    let report = replay(exported.as_bytes(), &Gate::default(), &budget()).report;
    assert!(report["diagnostics"][0]["code"] != "evidence_refused", "an export does not replay: {exported}{report}");
    true
}

pub fn clausal(bytes: &[u8], format: &str) -> bool {
    let (cnf, proof) = split(bytes);
    let certificate = json!({"proof": Bytes(proof.to_vec()).to_json(), "format": format});
    let is_refuted =
        checked("sat.unsatisfiable", [&json!({"cnf": cnf}), &json!({"value": true}), &certificate]).is_some();
    if is_refuted && let Ok(cnf) = Cnf::read(&cnf, &Reader::canonical(&budget())) {
        assert!(!finds_model(&cnf, &mut Vec::new(), &mut 20_000), "a satisfiable formula was refuted");
    }
    is_refuted
}

/// Complete for a formula that takes no more than `branches`.
fn finds_model(cnf: &Cnf, chosen: &mut Vec<i32>, branches: &mut u32) -> bool {
    let open = cnf.clauses().filter(|clause| !clause.iter().any(|literal| chosen.contains(literal)));
    let free = |clause: &[i32]| Vec::from_iter(clause.iter().copied().filter(|literal| !chosen.contains(&-literal)));
    let Some(shortest) = open.map(free).min_by_key(Vec::len) else { return true };
    shortest.into_iter().any(|literal| {
        *branches = branches.saturating_sub(1);
        chosen.push(literal);
        let found = *branches > 0 && finds_model(cnf, chosen, branches);
        chosen.pop();
        found
    })
}

pub fn alethe(bytes: &[u8]) -> bool {
    let (script, proof) = split(bytes);
    let parts = [json!({"smtlib": script}), json!({"value": true}), json!({"proof": String::from_utf8_lossy(proof)})];
    let is_refuted = checked("smt.unsatisfiable", parts.each_ref()).is_some();
    if is_refuted && let Ok(script) = Script::read(&script, &Reader::canonical(&budget())) {
        assert!(!(0..64).any(|seed| is_model(seed, &script)), "a satisfiable script was refuted");
    }
    is_refuted
}

/// Whether the assertions hold in the small model that `seed` draws.
fn is_model(seed: u64, script: &Script) -> bool {
    let budget = budget();
    let mut meaning = |op, arguments: &[&Rational]| {
        let Op::Symbol(index) = op else { panic!("an assertion has a parameter") };
        let point = BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, index, arguments));
        let mut random = fastrand::Rng::with_seed(point);
        Ok(match script.terms.symbols[index as usize].sort {
            Sort::Int => random.i8(-2..=4).into(),
            Sort::Real => Rational::new(random.i8(-3..=7).into(), &2.into(), &budget)?,
            _ => random.u8(..2).into(),
        })
    };
    let values = script.terms.evaluate(&script.assertions, &mut meaning, &budget);
    values.is_ok_and(|values| values.iter().all(|value| !value.is_zero()))
}
