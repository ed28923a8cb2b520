use jacobian_check::Refusal;
use serde_json::{Value as Json, json};

use crate::support::{error, gate, invoke, refuses, rounds, runtime, unknown, verified};

fn value(name: &str, payload: Json) -> String {
    verified(&format!("combinatorics.compute.{name}"), payload)["value"].as_str().unwrap().to_owned()
}

#[test]
fn first_values_are_the_known_ones() {
    for (name, first, values) in [
        ("factorial", 0, "1 1 2 6 24 120"),
        ("double_factorial", -1, "1 1 1 2 3 8 15 48"),
        ("catalan", 0, "1 1 2 5 14 42"),
        ("bell", 0, "1 1 2 5 15 52 203"),
        ("bernoulli", 0, "1 -1/2 1/6 0 -1/30 0 1/42 0 -1/30 0 5/66"),
        ("fibonacci", -4, "-3 2 -1 1 0 1 1 2 3 5"),
        ("lucas", -4, "7 -4 3 -1 2 1 3 4 7 11"),
        ("motzkin", 0, "1 1 2 4 9 21 51"),
        ("derangements", 0, "1 0 1 2 9 44 265"),
        ("partition_number", -1, "0 1 1 2 3 5 7 11"),
    ] {
        for (n, expected) in (first..).zip(values.split(' ')) {
            assert_eq!(value(name, json!({"n": n})), expected, "{name} {n}");
        }
    }
}

#[test]
fn producers_and_checkers_agree_at_every_scale() {
    let names = ["factorial", "double_factorial", "catalan", "fibonacci", "lucas", "motzkin", "derangements"];
    for (mut random, largest) in rounds(12).zip([20, 200, 3000].into_iter().cycle()) {
        for name in names.iter().chain(&["partition_number"]) {
            value(name, json!({"n": random.u32(..largest)}));
        }
        let n = random.u32(..largest.min(300));
        value("bell", json!({"n": n}));
        value("bernoulli", json!({"n": 2 * n}));
        for k in [random.u32(..=n), n - random.u32(..=n / 5), random.u32(..3), n + 1] {
            for name in ["stirling_first", "stirling_second", "binomial"] {
                value(name, json!({"n": n, "k": k}));
            }
        }
        value("binomial", json!({"n": random.i64(-1 << 40..1 << 40), "k": n}));
        value("multinomial", json!({"k": Vec::from_iter((0..random.u8(..9)).map(|_| random.u32(..largest)))}));
    }
    (0..200).for_each(|n| drop(value("partition_number", json!({"n": n}))));
    (0..60).for_each(|n| drop(value("bernoulli", json!({"n": 2 * n}))));
}

#[test]
fn enclosures_pin_down_large_values() {
    for (name, n) in [("partition_number", 30_000), ("bernoulli", 500), ("bernoulli", 2310)] {
        let wrong = json!({"value": format!("{} + 1", value(name, json!({"n": n})))});
        refuses(&format!("combinatorics.{name}"), json!({"n": n}), wrong, json!({}), "another number");
    }
}

#[test]
fn edges() {
    let at = |name, n: &str, k: &str| value(name, json!({"n": n, "k": k}));
    assert_eq!([at("binomial", "5", "-1"), at("binomial", "-1", "-1"), at("binomial", "0", "0")], ["0", "0", "1"]);
    assert_eq!(at("binomial", "-1", "10^30 + 1"), "-1");
    assert_eq!(at("binomial", "10^20", "10^20 - 1"), "100000000000000000000");
    assert_eq!([at("stirling_first", "0", "0"), at("stirling_second", "4", "0")], ["1", "0"]);
    assert_eq!(at("stirling_second", "1000", "999"), "499500");
    assert_eq!(value("multinomial", json!({"k": ["10^9", 0, 1], "n": "10^9 + 1"})), "1000000001");
    assert_eq!(value("bernoulli", json!({"n": "10^9 + 1"})), "0");
    assert!(error("combinatorics.compute.multinomial", json!({"k": [1, 2], "n": 4})).contains("add up"));
    assert!(error("combinatorics.compute.multinomial", json!({"k": [1, -2]})).contains("negative"));
    assert!(error("combinatorics.compute.double_factorial", json!({"n": -3})).contains("from -1"));
    assert!(error("combinatorics.compute.factorial", json!({"n": -1})).contains("from 0"));
}

#[test]
fn a_number_past_the_limit_is_refused_at_once() {
    let of_one = "factorial double_factorial catalan bell bernoulli fibonacci lucas motzkin derangements";
    let mut calls: Vec<_> = of_one.split(' ').map(|name| (name, json!({"n": "10^8"}))).collect();
    calls.push(("partition_number", json!({"n": "10^30"})));
    calls.extend(
        ["binomial", "stirling_first", "stirling_second"].map(|name| (name, json!({"n": "10^9", "k": "10^8"}))),
    );
    for (name, payload) in calls {
        let result = invoke(&runtime(), &format!("combinatorics.compute.{name}"), &payload, "VERIFY");
        assert!(result.to_string().contains("2^23 bits"), "{name} {result}");
    }
}

/// Ramanujan: 5, 7 and 11 divide p(n) when they divide 24n - 1.
#[test]
fn far_partition_numbers_keep_their_congruences() {
    for multiple in [100, 2597, 30_001, 6_700_000u32] {
        let payload = json!({"n": 385 * multiple + 369});
        let result = invoke(&runtime(), "combinatorics.compute.partition_number", &payload, "EXPLORE");
        let digits = result["output"]["value"].as_str().unwrap().bytes();
        assert_eq!(digits.fold(0, |rest, digit| (10 * rest + u32::from(digit - b'0')) % 385), 0);
    }
}

#[test]
fn past_its_reach_a_checker_leaves_the_value_open() {
    for (name, input) in [
        ("bell", json!({"n": 50_000})),
        ("bernoulli", json!({"n": 400_000})),
        ("partition_number", json!({"n": "10^12"})),
        ("stirling_first", json!({"n": 1_000_000, "k": 500_000})),
        ("motzkin", json!({"n": 4_000_000_000u32})),
    ] {
        let outcome = gate(&format!("combinatorics.{name}"), &input, &json!({"value": "1"}), &json!({}));
        assert!(matches!(outcome, Err(Refusal::Open(_))), "{name} {outcome:?}");
    }
}

#[test]
fn number_forgeries() {
    let forged = |name: &str, input, value: &str, reason| {
        refuses(&format!("combinatorics.{name}"), input, json!({"value": value}), json!({}), reason);
    };
    forged("double_factorial", json!({"n": -3}), "1", "below -1");
    forged("stirling_first", json!({"n": 4, "k": 3}), "-6", "another number");
    forged("stirling_second", json!({"n": 3, "k": 0}), "1", "another number");
    forged("bernoulli", json!({"n": 1}), "1/2", "another number");
    forged("bernoulli", json!({"n": 4}), "1/30", "another number");
    forged("fibonacci", json!({"n": -2}), "1", "another number");
}

/// Every composition, in falling order.
fn compositions(n: u32) -> Vec<Vec<u32>> {
    let with_first = |first| compositions(n - first).into_iter().map(move |rest| [vec![first], rest].concat());
    if n == 0 { vec![vec![]] } else { (1..=n).rev().flat_map(with_first).collect() }
}

#[test]
fn lists_are_the_filtered_compositions() {
    for mut random in rounds(300) {
        let (n, name) = (random.u32(..10), random.choice(["partitions", "compositions"]).unwrap());
        let [k, max_part, offset, limit] = [(); 4].map(|()| random.bool().then(|| random.u32(..n + 2)));
        let mut all = compositions(n);
        all.retain(|parts| {
            k.is_none_or(|k| parts.len() == k as usize) && parts.iter().all(|part| *part <= max_part.unwrap_or(n))
        });
        all.retain(|parts| name == "compositions" || parts.iter().rev().is_sorted());
        let page = all.iter().skip(offset.unwrap_or(0) as usize).take(limit.unwrap_or(1000) as usize);
        let page: Vec<Vec<_>> = page.map(|parts| parts.iter().map(u32::to_string).collect()).collect();
        let payload = json!({"n": n, "k": k, "max_part": max_part, "offset": offset, "limit": limit});
        let output = verified(&format!("combinatorics.enumerate.{name}"), payload.clone());
        assert_eq!([&output["value"], &output["count"]], [&json!(page), &json!(all.len().to_string())], "{payload}");
    }
}

#[test]
fn a_long_list_needs_a_limit() {
    let page = verified("combinatorics.enumerate.partitions", json!({"n": 100, "limit": 2}));
    assert_eq!(page, json!({"value": [["100"], ["99", "1"]], "count": "190569292", "next_offset": "2"}));
    assert!(unknown("combinatorics.enumerate.partitions", json!({"n": 100})).to_string().contains("`limit`"));
    for name in ["partitions", "compositions"] {
        for k in [None, Some(40)] {
            verified(&format!("combinatorics.enumerate.{name}"), json!({"n": 300, "k": k, "max_part": 25, "limit": 3}));
        }
    }
}

#[test]
fn list_forgeries() {
    let forged = |input, answer, reason| refuses("combinatorics.partitions", input, answer, json!({}), reason);
    forged(json!({"n": 2}), json!({"value": [[2]], "count": 2}), "wrong length");
    forged(json!({"n": 2}), json!({"value": [[2]], "count": 1}), "count is wrong");
    forged(json!({"n": 2}), json!({"value": [[1, 1], [2]], "count": 2}), "next in order");
    forged(json!({"n": 2}), json!({"value": [[2], [1]], "count": 2}), "next in order");
    forged(json!({"n": 1}), json!({"value": [[1], [1]], "count": 2}), "more sums");
    forged(json!({"n": 2, "limit": 1}), json!({"value": [[2]], "count": 2}), "next offset");
}
