//! The judging of Lean's reports, with reports that Lean would never give. tests/lean runs the real one.

use std::sync::Arc;

use jacobian_check::{Checked, Evidence, Gate, KernelRun, ProofKernel, Refusal};
use jacobian_values::{Budget, Json};
use serde_json::json;

use crate::support::{error, gate, unknown};

struct Reporting(Json);

impl ProofKernel for Reporting {
    fn name(&self) -> &str {
        "lean"
    }

    fn run(&self, _: &Json, _: &Budget) -> Checked<KernelRun> {
        Ok(KernelRun { identity: "a stand-in".to_owned(), report: self.0.clone() })
    }
}

fn accepting() -> Json {
    json!({"failed": false, "result": {"kernel_accepted": true, "value": "p", "axioms": ["propext"]}})
}

/// The answer that was established.
fn judged(answer: &Json, report: Json) -> Result<Json, Refusal> {
    let (input, certificate) = (&json!({"statement": "p"}), &json!({"proof": "h"}));
    let evidence = Evidence { relation: "lean.theorem", version: 1, input, answer, certificate };
    let [_, answer, _] =
        Gate::default().trusting(Arc::new(Reporting(report))).check(&evidence, &Budget::unlimited())?.into_parts();
    Ok(answer.content)
}

#[track_caller]
fn assert_refused(answer: Json, report: Json, reason: &str) {
    match judged(&answer, report) {
        Err(Refusal::Wrong(why) | Refusal::Explained(why, _)) => assert!(why.contains(reason), "{why}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_open_answer_is_filled_and_a_stated_one_is_kept() {
    assert_eq!(judged(&json!({}), accepting()), Ok(json!({"value": "p", "axioms": ["propext"]})));
    let generous = json!({"value": "p", "axioms": ["Quot.sound", "propext"]});
    assert_eq!(judged(&generous, accepting()), Ok(generous));
}

#[test]
fn each_fault_in_a_report_is_refused() {
    for (pointer, value, reason) in [
        ("/failed", json!(true), "did not accept"),
        ("/failed", Json::Null, "did not accept"),
        ("/result/kernel_accepted", Json::Null, "did not accept"),
        ("/result/value", Json::Null, "incomplete"),
        ("/result/axioms", Json::Null, "incomplete"),
        ("/result/axioms", json!([7]), "incomplete"),
        ("/result/axioms", json!(["propext", "sorryAx"]), "`sorryAx`"),
    ] {
        let mut report = accepting();
        *report.pointer_mut(pointer).unwrap() = value;
        assert_refused(json!({}), report, reason);
    }
}

#[test]
fn each_fault_in_a_stated_answer_is_refused() {
    assert_refused(json!({"value": "False"}), accepting(), "otherwise than stated");
    assert_refused(json!({"axioms": []}), accepting(), "not stated");
    assert_refused(json!({"axioms": ["propext", "sorryAx"]}), accepting(), "`sorryAx`");
}

#[test]
fn without_lean_nothing_is_verified_and_the_reply_says_what_to_do() {
    let replayed = gate("lean.theorem", &json!({"statement": "True"}), &json!({}), &json!({"proof": "trivial"}));
    assert!(matches!(replayed, Err(Refusal::Unavailable(why)) if why.contains("needs lean")));
    for (id, payload) in [
        ("lean.check", json!({"statement": "True", "proof": "trivial"})),
        ("lean.compute.statement", json!({"statement": "True"})),
    ] {
        assert_eq!(unknown(id, payload)["diagnostics"][0]["fix"], "Run `jacobian prover install lean`.");
    }
}

#[test]
fn bad_payloads_are_refused_before_lean_is_needed() {
    let editing = |old: &str| json!({"statement": "p", "proof": "by rfl; rfl", "edit": {"old": old, "new": ""}});
    for (id, payload, words) in [
        ("lean.proof_edit.verify", editing("omega"), "does not contain"),
        ("lean.proof_edit.verify", editing("rfl"), "more than once"),
        ("lean.proof_edit.verify", editing(""), "more than once"),
        ("lean.check", json!({"statement": "p", "proof": "h", "imports": ["Lean"]}), "no field `imports`"),
        ("lean.check", json!({"statement": "p", "proof": "h", "environment": "Lean"}), "no such environment"),
        ("lean.check", json!({"statement": "p", "proof": "h".repeat(1 << 21)}), "1 MiB"),
        ("lean.check", json!({"statement": "p", "proof": "(".repeat(1001)}), "1000 deep"),
        ("lean.search.declarations", json!({"query": " "}), "empty"),
        ("lean.search.premises", json!({"statement": "p", "limit": 101}), "1 to 100"),
    ] {
        assert!(error(id, payload).contains(words), "{id} {words}");
    }
}
