//! Mistakes in a claim that are found before any case is tried.

use serde_json::json;

use crate::support::{error, gate, verified};

#[test]
fn what_is_no_truth_value_is_refused_where_one_must_stand() {
    let cases = [
        ("forall n in 1..3: n", "`n`"),
        ("exists n in naturals: n^2 + x", "`n^2 + x`"),
        ("forall n in 1..3: gcd(n, 2)", "`gcd(n, 2)`"),
        ("forall n in 1..3: max(n, 2)", "`max(n, 2)`"),
        ("forall g in graphs(3): clique_number(g)", "`clique_number(g)`"),
        ("forall n in 1..3 where n % 2: n > 0", "`n % 2`"),
        ("let f(k) = k + 1; forall n in 1..3: n > 0 and f(n)", "`f(n)`"),
        ("forall n in 1..3: let m = [n]; m", "`let m"),
        ("forall n in 1..3: if n then true else false", "`n`"),
    ];
    for (claim, part) in cases {
        let refusal = error("claim.verify", json!({"claim": claim}));
        assert!(refusal.contains(&format!("expected a truth value, found {part}")), "{claim}: {refusal}");
    }
    for claim in [
        "forall p in [true, false]: p or not p",
        "let f(p) = p; forall n in 1..3: f(n > 0) and all([n > 0]) and divides(1, n) and is_prime(2)",
    ] {
        assert_eq!(verified("claim.verify", json!({"claim": claim}))["value"], true);
    }
}

#[test]
fn evidence_may_hold_a_number_that_no_case_reaches() {
    assert_eq!(
        gate("claim.truth", &json!({"claim": "true or 1"}), &json!({"value": true}), &json!({"calls": []})),
        Ok(())
    );
}

#[test]
fn a_call_that_cannot_be_made_has_its_place() {
    let refusal = |claim: &str| error("claim.verify", json!({"claim": claim}));
    assert!(refusal("forall n in 1..3: is_prim(n)").contains("no function `is_prim`, at column 19"));
    assert!(refusal("true and\n is_prime(2, 3, 4)").contains("these arguments, at line 2, column 2"));
}
