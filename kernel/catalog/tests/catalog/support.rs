//! Short ways to call, and to hand the gate a forgery.

use std::sync::Arc;

use jacobian_check::{Evidence, Gate, Refusal};
use jacobian_runtime::{MemoryStore, Runtime, SystemClock, Unattended};
use jacobian_values::{Budget, Json};
use serde_json::json;

pub fn runtime() -> Runtime {
    Runtime::new(jacobian_catalog::capabilities(), Arc::new(MemoryStore::default()), Arc::new(SystemClock::default()))
}

pub fn call(runtime: &Runtime, arguments: Json) -> Json {
    runtime.invoke(serde_json::from_value(arguments).unwrap(), Arc::new(Unattended)).structured
}

pub fn invoke(runtime: &Runtime, id: &str, payload: &Json, mode: &str) -> Json {
    call(runtime, json!({"capability_id": id, "payload": payload, "mode": mode}))
}

pub fn is_verified(result: &Json) -> bool {
    result["assurance"]["level"] == "VERIFIED"
}

/// The output of a call that must come back verified.
#[track_caller]
pub fn verified(id: &str, payload: Json) -> Json {
    let mut result = invoke(&runtime(), id, &payload, "VERIFY");
    assert!(is_verified(&result), "{id} {payload}\n{result}");
    result["output"].take()
}

/// The reply to a call that must run and conclude nothing.
#[track_caller]
pub fn unknown(id: &str, payload: Json) -> Json {
    let result = invoke(&runtime(), id, &payload, "VERIFY");
    assert!(result["conclusion"] == "UNKNOWN" && !is_verified(&result), "{id} {payload}\n{result}");
    result
}

/// The text of the error for a call that must not run.
#[track_caller]
pub fn error(id: &str, payload: Json) -> String {
    let result = invoke(&runtime(), id, &payload, "VERIFY");
    result["error"]["text"].as_str().unwrap_or_else(|| panic!("{id} {payload}\n{result}")).to_owned()
}

pub fn gate(relation: &str, input: &Json, answer: &Json, certificate: &Json) -> Result<(), Refusal> {
    let version = jacobian_check::relation(relation).unwrap().statement().version;
    Gate::default().check(&Evidence { relation, version, input, answer, certificate }, &Budget::unlimited()).map(drop)
}

/// A forgery must be refused for `reason`, which shows that the condition with that wording is needed.
#[track_caller]
pub fn refuses(relation: &str, input: Json, answer: Json, certificate: Json, reason: &str) {
    match gate(relation, &input, &answer, &certificate) {
        Err(Refusal::Wrong(why)) => assert!(why.contains(reason), "refused, but because {why}"),
        other => panic!("{relation} {input} {answer} {certificate} gave {other:?}"),
    }
}

/// The rounds of a seeded test. `JACOBIAN_TEST_SCALE` multiplies them.
pub fn rounds(usual: u64) -> impl Iterator<Item = fastrand::Rng> {
    let scale = std::env::var("JACOBIAN_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..usual * scale).map(fastrand::Rng::with_seed)
}

pub fn random_integer(random: &mut fastrand::Rng, digits: usize) -> String {
    let sign = if random.bool() { "-" } else { "" };
    format!("{sign}{}{}", random.u8(1..10), (1..digits).map(|_| random.digit(10)).collect::<String>())
}

pub fn random_polynomial(
    random: &mut fastrand::Rng,
    variables: &[&str],
    terms: usize,
    degree: u32,
    digits: usize,
) -> String {
    let term = |_| {
        let powers: String = variables.iter().map(|name| format!("*{name}^{}", random.u32(..=degree))).collect();
        let denominator = if random.u8(..8) == 0 { random.u8(1..7) } else { 1 };
        format!("{}/{denominator}{powers}", random_integer(random, digits))
    };
    format!("({})", (0..terms).map(term).collect::<Vec<_>>().join(" + "))
}
