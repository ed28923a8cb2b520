//! The calls that the checker computes on machine words.

use serde_json::json;

use super::{holds, value};
use crate::support::{call, gate, invoke, is_verified, refuses, runtime, verified};

#[test]
fn the_checker_and_the_capabilities_agree_on_words() {
    let edges = "[0, 1, -1, 2, -6, 15, 2^31, 2^62 + 1, 2^63 - 1, -2^63, 2^63, 2^64 + 2]";
    assert!(holds(&format!("forall a, b in {edges}: gcd(a, b) == gcd([a, b]) and lcm(a, b) == lcm([a, b])")));
    assert_eq!(value("count([is_prime(n) for n in -5..10^4])"), "1229");
    // The least strong pseudoprimes to the first 1, 2, 3, 4, 5, 6, 8 and 11 primes.
    let liars = "2047, 1373653, 25326001, 3215031751, 2152302898747, 3474749660383, 341550071728321, \
        3825123056546413051";
    assert!(holds(&format!("forall n in [{liars}]: not is_prime(n)")));
    assert!(holds("forall n in [1373639, 3215031749, 2^61 - 1, 2^63 - 25, 2^64 + 13]: is_prime(n)"));
}

#[test]
fn only_the_other_calls_are_listed() {
    let certificate = |claim: &str| {
        let payload = json!({"claim": claim});
        let arguments = json!({"capability_id": "claim.verify", "payload": payload, "include_certificate": true});
        let mut result = call(&runtime(), arguments);
        assert!(is_verified(&result), "{result}");
        result["certificate"].take()
    };
    let bare = json!({"calls": [], "computed": ["integer.gcd", "integer.prime"]});
    assert_eq!(certificate("forall p in 2..999 where is_prime(p): gcd(p, p + 2) <= 2"), bare);
    let mixed = certificate("forall n in 2^63 - 2..2^63 + 2: gcd(n, n + 1) == 1");
    assert_eq!(mixed["calls"].as_array().unwrap().len(), 4);
}

#[test]
fn a_certificate_names_what_it_leaves_out() {
    let (claim, answer) = (json!({"claim": "is_prime(7)"}), json!({"value": true}));
    let leaving_out = |relation: &str| json!({"calls": [], "computed": [relation]});
    gate("claim.truth", &claim, &answer, &leaving_out("integer.prime")).unwrap();
    refuses("claim.truth", claim.clone(), json!({"value": false}), leaving_out("integer.prime"), "other truth value");
    refuses("claim.truth", claim.clone(), answer.clone(), leaving_out("integer.gcd"), "no answer to this call");
    refuses("claim.truth", claim, answer, leaving_out("integer.square"), "does not compute");
}

#[test]
fn a_revoked_checker_computes_nothing() {
    let runtime = runtime().with_policy(serde_json::from_value(json!({"revoke": ["integer.gcd"]})).unwrap()).unwrap();
    let check = |claim: &str| invoke(&runtime, "claim.verify", &json!({"claim": claim}), "VERIFY");
    assert!(!is_verified(&check("forall n in 1..9: gcd(n, 1) == 1")));
    assert!(is_verified(&check("gcd(x^2, x^3) == x^2")));
}

#[test]
fn a_call_that_only_the_checker_makes_takes_no_entry_of_the_next_formula() {
    let universe = "[n for n in 1..3 where exists g in graphs(4): size(g) == 2 and (min_degree(g) == 1 or chromatic_number(g) == 9)]";
    let cases = json!({"universe": universe, "parts": ["[divisor_count(3), 1, 3]"]});
    assert_eq!(verified("coverage.verify", cases)["value"], true);
}
