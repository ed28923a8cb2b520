//! Finding and shrinking witnesses.

use jacobian_values::Json;
use serde_json::json;

use super::plain;
use crate::support::{error, invoke, rounds, runtime, unknown, verified};

#[track_caller]
fn witness(claim: &str) -> String {
    plain(&verified("witness.find", json!({"claim": claim}))["value"])
}

fn scope(payload: Json) -> String {
    unknown("witness.find", payload)["scope"].as_str().unwrap().to_owned()
}

#[test]
fn known_conjectures_fall_to_their_least_counterexamples() {
    for (claim, expected) in [
        ("forall n in naturals: is_prime(2^(2^n) + 1)", "{n:5}"),
        ("forall n in 1..: all([abs(c) <= 1 for c in coefficients(cyclotomic(n))])", "{n:105}"),
        ("forall p in primes: is_prime(2^p - 1)", "{p:11}"),
        ("forall n in 2.. where power(2, n - 1, n) == 1: is_prime(n)", "{n:341}"),
        ("forall q in rationals: q^2 != 9/49", "{q:3/7}"),
        ("forall a, b in integers: a^3 + b^3 != -1729 or a < b", "{a:-9,b:-10}"),
        ("forall p in permutations: p[p[0]] == 0", "{p:[1,2,0]}"),
        ("forall s in subsets(1..9): len(s) < 2 or sum(s) % 7 > 0", "{s:[1,2,4]}"),
        ("forall a in matrices(2, 2, -2..2) where a*a == 0*a: a == 0*a", "{a:[[0,0],[1,0]]}"),
        (
            "forall m in magmas where is_model(m, \"x*y = y*x\"): is_model(m, \"(x*y)*z = x*(y*z)\")",
            "{m:[[1,0],[0,0]]}",
        ),
        ("let k = 3; forall n in 1..9: let m = n*k; forall d in 1..m: d < 20", "{d:20,n:7}"),
        (
            "forall s in [{1}, {2, 3}], w in [\"a\", \"b\"], f in [x, x^2]: len(s) < 2 or w == \"a\" or degree(f) < 2",
            "{f:x^2,s:[2,3],w:b}",
        ),
        ("1 == 2", "{}"),
    ] {
        assert_eq!(witness(claim), expected, "{claim}");
    }
    let claim = "forall g in connected_graphs where min_degree(g) >= 2: is_traceable(g)";
    let found = &verified("witness.find", json!({"claim": claim}))["value"]["g"];
    assert_eq!(verified("graph.decide.isomorphic", json!({"left": found, "right": "K2,4"}))["value"], true);
}

#[test]
fn random_cases_reach_far_and_are_shrunk() {
    for (claim, expected) in
        [("forall n in naturals: n < 10^9", "{n:1000000000}"), ("forall n in 1..10^6: n < 10^6 - 3", "{n:999997}")]
    {
        assert_eq!(plain(&verified("witness.find", json!({"claim": claim, "cases": 4000}))["value"]), expected);
    }
    let found = verified("witness.find", json!({"claim": "forall t in trees(1..30): order(t) < 14", "cases": 1000}));
    assert_eq!(found["value"]["t"]["vertices"], 14);
    let claim = "forall g in graphs(1..): chromatic_number(g) == clique_number(g)";
    let shrunk = verified("witness.shrink", json!({"claim": claim, "witness": "groetzsch"}));
    assert_eq!(shrunk["value"]["g"]["edges"].as_array().unwrap().len(), 5);
    unknown("witness.shrink", json!({"claim": claim, "witness": "complete(3)"}));
}

#[test]
fn a_search_that_finds_nothing_says_what_it_tried() {
    let tried = |claim: &str| scope(json!({"claim": claim, "cases": 400}));
    assert!(tried("forall n in naturals: n >= 0").starts_with("Tried 400 cases: 300 small ones, and 100 at random"));
    assert!(tried("forall n in 1..400: n > 0").starts_with("Tried all 400 cases."));
    assert!(tried("forall n in naturals where false: false").starts_with("Tried 0 cases"));
    assert!(
        tried("forall n in -3..3: 1/n != 0").contains("1 more are undecided, first {\"n\":\"0\"}: division by zero")
    );
    // Random cases that are out of reach are passed over.
    assert!(!tried("forall n in 1..: 2^n > len(1..n)").contains("undecided"));
    assert!(error("witness.find", json!({"claim": "true", "shard": "3/2"})).contains("no shard"));
}

/// Each tuple is planted in turn, so a level or a shard that skips one is caught.
#[test]
fn the_shards_visit_every_case_once() {
    let domains = "a in -7..19, b in 1..a, c in -40..70";
    for mut random in rounds(12) {
        let shards = random.u8(1..5);
        let search = |body: &str, shard: u8| {
            let payload = json!({"claim": format!("forall {domains}: {body}"), "shard": format!("{shard}/{shards}")});
            invoke(&runtime(), "witness.find", &payload, "EXPLORE")
        };
        let count =
            |shard| search("true", shard)["scope"].as_str().unwrap().split(' ').nth(2).unwrap().parse::<u32>().unwrap();
        assert_eq!((1..=shards).map(count).sum::<u32>(), 190 * 111);
        let a = random.i32(1..20);
        let body = format!("a != {a} or b != {} or c != {}", random.i32(1..=a), random.i32(-40..71));
        assert_eq!((1..=shards).filter(|shard| search(&body, *shard)["conclusion"] == "FALSE").count(), 1, "{body}");
    }
}

#[test]
fn a_batch_is_only_heuristic() {
    let payload = json!({"claim": "forall n in 0..9 where n != 3: 1/n < 1", "candidates": [2, {"n": "1"}, 0, 3, 10]});
    let result = invoke(&runtime(), "evaluate.batch", &payload, "VERIFY");
    assert_eq!(result["output"]["value"], json!([true, false, null, null, null]));
    assert_eq!([&result["conclusion"], &result["assurance"]], [&json!("FALSE"), &json!({"level": "HEURISTIC"})]);
    assert!(
        error("evaluate.batch", json!({"claim": payload["claim"], "candidates": [{"m": 1}]}))
            .contains("variables are: n")
    );
}
