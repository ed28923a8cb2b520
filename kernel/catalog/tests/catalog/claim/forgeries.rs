//! For each condition of the checkers of claims, evidence that only it refuses.

use jacobian_values::Json;
use serde_json::json;

use crate::support::{gate, refuses};

fn no_calls() -> Json {
    json!({"calls": []})
}

#[test]
fn a_witness_must_be_a_case_of_the_claim() {
    let triangle = json!({"vertices": 3, "edges": [[0, 1], [0, 2], [1, 2]]});
    for (claim, witness, reason) in [
        ("forall n in 0..9: n < 5", json!({"n": "4"}), "holds in this case"),
        ("forall n in 0..9: n < 5", json!({"n": 5}), "not written canonically"),
        ("forall n in 0..9: n < 5", json!({}), "has no value"),
        ("forall n in 0..9: exists k in 0..9: k == n", json!({"n": "1", "k": "2"}), "no field `k`"),
        ("exists n in 0..9: n < 5", json!({"n": "7"}), "no field `n`"),
        ("not forall n in 0..9: n < 5", json!({"n": "3"}), "no field `n`"),
        ("forall n in 0..9 where n < 5: n < 5", json!({"n": "5"}), "`where`"),
        ("forall n in 0..9: 1/n < 0", json!({"n": "0"}), "division by zero"),
        ("forall n in 0..9: exists k in naturals: k == 10^9", json!({"n": "0"}), "infinite"),
    ] {
        refuses("claim.counterexample", json!({"claim": claim}), json!({"value": witness}), no_calls(), reason);
    }
    for (domain, outside) in [
        ("0..9", json!("10")),
        ("0..9", json!("-1")),
        ("0..9", json!("1/2")),
        ("naturals", json!("-1")),
        ("integers", json!("1/2")),
        ("[1, 3]", json!("2")),
        ("graphs(4)", triangle.clone()),
        ("graphs([2, 4])", triangle.clone()),
        ("graphs(1)", json!({"vertices": 1, "edges": [[0, 0]]})),
        ("graphs(2)", json!({"vertices": 2, "edges": [[0, 1]], "directed": true})),
        ("connected_graphs(2)", json!({"vertices": 2, "edges": []})),
        ("connected_graphs(0)", json!({"vertices": 0, "edges": []})),
        ("trees(3)", triangle),
        ("permutations(2)", json!(["1", "1"])),
        ("permutations(2)", json!(["1", "2"])),
        ("permutations(2)", json!(["0"])),
        ("subsets(1..3)", json!(["0"])),
        ("matrices(1, 2, 0..1)", json!([["0", "2"]])),
        ("matrices(1, 2, 0..1)", json!([["0"]])),
        ("matrices(1, 2, 0..1)", json!([["0", "0"], ["0", "0"]])),
        ("matrices(2, 1..2, 0..1)", json!([["0", "0"], ["0"]])),
        ("magmas(1)", json!([["1"]])),
        ("magmas(1)", json!([["0", "0"]])),
    ] {
        let claim = json!({"claim": format!("forall v in {domain}: false")});
        refuses("claim.counterexample", claim, json!({"value": {"v": outside}}), no_calls(), "outside its domain");
    }
}

#[test]
fn a_call_counts_only_through_its_checker() {
    let call = |gcd: &str, s: &str| json!({"calls": [json!([{"value": gcd}, {"s": s, "t": "0"}]).to_string()]});
    let (claim, answer) = (json!({"claim": "gcd(4, 8) == 2"}), json!({"value": true}));
    refuses("claim.truth", claim.clone(), answer.clone(), call("2", "1"), "integer.gcd");
    refuses("claim.truth", claim.clone(), answer.clone(), no_calls(), "no answer to this call");
    refuses("claim.truth", claim.clone(), answer, call("4", "1"), "other truth value");
    assert_eq!(gate("claim.truth", &claim, &json!({"value": false}), &call("4", "1")), Ok(()));
    // Withholding the call that would refute a claim leaves it undecided.
    refuses(
        "claim.truth",
        json!({"claim": "forall n in [4, 8]: gcd(n, 8) == 4"}),
        json!({"value": true}),
        call("4", "1"),
        "no answer",
    );
    refuses(
        "claim.counterexample",
        json!({"claim": "forall p in primes: false"}),
        json!({"value": {"p": "4"}}),
        no_calls(),
        "no answer",
    );
}

#[test]
fn a_truth_or_a_value_is_evaluated_again() {
    for (claim, answer, reason) in [
        ("forall n in 0..9: n < 9", json!({"value": true}), "other truth value"),
        ("forall n in naturals: n < 10^9", json!({"value": true}), "infinite"),
        ("forall g in graphs(1..): size(g) >= 0", json!({"value": true}), "no list"),
        ("forall n in 0..9: n < 9", json!({"value": true, "witness": {"n": "1"}}), "no field `n`"),
        ("exists n in 0..9: n < 9", json!({"value": false, "witness": {"n": "9"}}), "no field `n`"),
        ("exists n in 0..9: n > 9", json!({"value": true, "witness": {"n": "9"}}), "fails in this case"),
        ("true", json!({"value": true, "chosen": ["all is well"]}), "not called"),
    ] {
        refuses("claim.truth", json!({"claim": claim}), answer, no_calls(), reason);
    }
    refuses("claim.value", json!({"expression": "1 + 1"}), json!({"value": "3"}), no_calls(), "another value");
    let root = json!({"calls": [r#"[{"value": "1", "s": "-1", "t": "1"}, {}]"#]});
    refuses(
        "claim.value",
        json!({"expression": "extended_gcd(2, 3).s"}),
        json!({"value": "-1"}),
        root,
        "not in `chosen`",
    );
    let cases = json!({"universe": "1..2", "parts": ["[1]", "[1]"], "exactly_once": true});
    for answer in [
        json!({"value": true}),
        json!({"value": false, "uncovered": ["2"]}),
        json!({"value": false, "repeated": ["1"]}),
    ] {
        refuses("claim.coverage", cases.clone(), answer, no_calls(), "otherwise than stated");
    }
}
