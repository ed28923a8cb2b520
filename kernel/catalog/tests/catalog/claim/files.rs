//! Claims files, as far as they need no Lean.

use jacobian_values::Json;
use serde_json::json;

use crate::support::{error, invoke, runtime};

const FILE: &str = "# Euler's polynomial
let c = 41
let f(n) = n^2 + n + c  # claim inside: a comment

claim euler: forall n in naturals: is_prime(f(n))
claim first-forty:
    forall n in 0..39:
        let p = f(n); is_prime(p)
claim odd: forall n in integers: f(n) % 2 == 1
claim vacuous: forall n in naturals where n < 0: false
claim next: ?
";

fn check(payload: Json, mode: &str) -> Json {
    let mut payload = payload;
    payload["cases"] = 200.into();
    invoke(&runtime(), "spec.check", &payload, mode)
}

fn column<'a>(result: &'a Json, field: &str) -> Vec<&'a str> {
    let rows = result["output"]["value"].as_array().unwrap_or_else(|| panic!("{result}"));
    rows.iter().map(|row| row[field].as_str().unwrap_or_default()).collect()
}

#[test]
fn each_claim_gets_its_status_however_the_file_was_saved() {
    let clean = check(json!({"claims": FILE}), "VERIFY");
    assert_eq!(column(&clean, "status"), ["REFUTED", "PROVEN", "TESTED", "UNKNOWN", "UNKNOWN"]);
    assert_eq!([&clean["conclusion"], &clean["assurance"]["level"]], ["FALSE", "HEURISTIC"]);
    assert_eq!(column(&clean, "record_uri").iter().filter(|uri| !uri.is_empty()).count(), 2);
    let indented: String = FILE.lines().map(|line| format!("\t{line}  \n")).collect();
    for saved in [
        format!("\u{feff}{}", FILE.replace('\n', "\r\n")),
        FILE.replace('\n', "\r"),
        FILE.replace('\n', "\n\n"),
        indented,
    ] {
        assert_eq!(check(json!({"claims": saved}), "VERIFY")["output"], clean["output"]);
    }
}

#[test]
fn exploring_proves_nothing_and_writes_no_record() {
    let result = check(json!({"claims": FILE}), "EXPLORE");
    assert_eq!(column(&result, "status")[..2], ["REFUTED", "TESTED"]);
    assert!(!result.to_string().contains("record_uri"));
}

#[test]
fn earlier_counterexamples_come_first_and_are_checked() {
    let claims = "claim far: forall n in naturals: n != 123456789\nclaim fine: forall n in naturals: n >= 0";
    let result = check(
        json!({"claims": claims, "counterexamples": {"far": [{"n": 1}, {"n": 123456789}], "fine": [{"n": -1}]}}),
        "VERIFY",
    );
    assert_eq!(column(&result, "status"), ["REFUTED", "TESTED"]);
}

#[test]
fn a_fault_in_a_file_names_its_line() {
    for (claims, cause) in [
        ("let a = 1\n\nclaim b: a +\n  * 2 == 3", "at line 4, column 3"),
        ("let unused = (\nclaim b: true", "never closed"),
        ("claim b: true\n\nclaim c: is_prim(7)", "there is no function `is_prim`, at line 3, column 10"),
        ("claim a-b: true\nclaim A_b: true", "line 2: line 1 has the name"),
        ("claim ../b: true", "needs a name"),
        ("claim b: f(1)\nlet f(n) = true", "there is no function `f`"),
        ("theorem b: true", "begins no statement"),
        ("claim b: true\nproven b", "line 2"),
        ("# nothing", "has no claim"),
    ] {
        let text = error("spec.check", json!({"claims": claims}));
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn proofs_that_cannot_count_say_why() {
    let claims = "claim a: forall n in naturals: n >= 0";
    let goals = invoke(&runtime(), "spec.goals", &json!({"claims": claims, "cases": 10}), "VERIFY")["output"].take();
    assert_eq!(goals["open"], json!(["claim_a"]));
    let text = goals["value"].as_str().unwrap();
    for (claims, proofs, state) in [
        (claims.to_owned(), text.to_owned(), "missing"),
        (claims.to_owned(), format!("{text} by omega -- no sorry"), "unchecked"),
        (claims.to_owned(), format!("{text} by omega\ntheorem other : False := sorry"), "refused"),
        (claims.to_owned(), format!("axiom all : False\n{text} all.elim"), "refused"),
        (claims.to_owned(), "theorem claim_a : True := trivial".to_owned(), "refused"),
        (format!("{claims} "), format!("{text} by omega"), "stale"),
    ] {
        let result = check(json!({"claims": claims, "proofs": proofs}), "VERIFY");
        assert_eq!([column(&result, "status"), column(&result, "proof")], [["TESTED"], [state]], "{proofs}");
    }
}

#[test]
fn a_draft_keeps_an_agents_words_as_comments() {
    let runtime = runtime();
    let ask = |tool, arguments: Json| {
        runtime
            .workspace(
                tool,
                serde_json::from_value(arguments).unwrap(),
                std::sync::Arc::new(jacobian_runtime::Unattended),
            )
            .structured
    };
    let opened = ask(jacobian_runtime::WorkspaceTool::Open, json!({"name": "notes", "problem": "?"}));
    let findings = json!([
        {"kind": "CLAIM", "title": "Squares", "body": "forall n in 1..9: n^2 >= n"},
        {"kind": "CLAIM", "title": "In words\rclaim a: false", "body": "It holds.\nclaim b: false"},
        {"kind": "GOAL", "title": "Not a claim"},
    ]);
    ask(
        jacobian_runtime::WorkspaceTool::Write,
        json!({"workspace_id": "notes", "base_revision": opened["revision_id"], "findings": findings}),
    );
    let draft = |payload| invoke(&runtime, "spec.draft", &payload, "EXPLORE")["output"]["value"].take();
    assert_eq!(
        column(&check(json!({"claims": draft(json!({"workspace_id": "notes"}))}), "VERIFY"), "status"),
        ["PROVEN", "UNKNOWN"]
    );
    for template in ["integers", "graphs", "matrices"] {
        let result = check(json!({"claims": draft(json!({"template": template}))}), "EXPLORE");
        assert_eq!(column(&result, "status"), ["TESTED", "UNKNOWN"]);
    }
}
