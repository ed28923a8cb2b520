use jacobian_values::{Integer, Json};
use serde_json::json;

use crate::support::{call, error, invoke, random_integer, rounds, runtime, verified};

#[test]
fn gcd_conventions() {
    for (left, right, gcd) in [(0, 0, "0"), (0, -5, "5"), (-5, 0, "5"), (-4, -6, "2"), (7, 7, "7"), (1, 0, "1")] {
        assert_eq!(verified("integer.compute.gcd", json!({"left": left, "right": right}))["value"], gcd);
    }
}

#[test]
fn a_planted_gcd_is_recovered_at_every_size() {
    for (mut random, digits) in rounds(12).zip([1, 18, 40, 700, 21_000, 45_000].into_iter().cycle()) {
        let [common, n] = [digits / 3 + 1, digits].map(|digits| random_integer(&mut random, digits));
        let factor = random_integer(&mut random, digits / 2 + 1);
        // n and n*factor + 1 are coprime.
        let payload = json!({"left": format!("{common}*{n}"), "right": format!("{common}*({n}*{factor} + 1)")});
        assert_eq!(verified("integer.compute.gcd", payload)["value"], common.trim_start_matches('-'));
    }
}

#[test]
fn a_gcd_that_takes_many_steps_agrees_with_its_certified_form() {
    let payload = json!({"left": "(3^90000 + 2)*(2^521 - 1)", "right": "(7^50000 + 4)*(2^521 - 1)"});
    let explored = invoke(&runtime(), "integer.compute.gcd", &payload, "EXPLORE");
    assert_eq!(explored["output"], verified("integer.compute.gcd", payload));
}

fn value(name: &str, n: impl Into<Json>) -> Json {
    verified(&format!("integer.{name}"), json!({"n": n.into()}))["value"].take()
}

pub fn random_prime(random: &mut fastrand::Rng, digits: usize) -> Integer {
    let start = json!({"n": random_integer(random, digits).trim_start_matches('-')});
    invoke(&runtime(), "integer.compute.next_prime", &start, "EXPLORE")["output"]["value"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn conventions_for_minus_one_zero_and_one() {
    for (name, expected) in [
        ("compute.factorization", json!([[], [], []])),
        ("compute.divisors", json!([["1"], null, ["1"]])),
        ("compute.divisor_count", json!(["1", null, "1"])),
        ("compute.divisor_sum", json!(["1", null, "1"])),
        ("compute.euler_totient", json!(["1", "0", "1"])),
        ("compute.mobius", json!(["1", "0", "1"])),
        ("compute.radical", json!(["1", "0", "1"])),
        ("compute.root", json!([null, "0", "1"])),
        ("compute.digits", json!([["1"], ["0"], ["1"]])),
        ("compute.next_prime", json!(["2", "2", "2"])),
        ("compute.previous_prime", json!([null, null, null])),
        ("compute.prime_count", json!(["0", "0", "0"])),
        ("compute.primorial", json!(["1", "1", "1"])),
        ("decide.prime", json!([false, false, false])),
        ("decide.squarefree", json!([true, false, true])),
        ("decide.powerful", json!([true, true, true])),
        ("decide.perfect", json!([false, false, false])),
        ("decide.square", json!([false, true, true])),
        ("decide.perfect_power", json!([true, true, true])),
    ] {
        assert_eq!(json!([-1, 0, 1].map(|n| value(name, n))), expected, "{name}");
    }
    assert_eq!(verified("integer.compute.lcm", json!({"left": 0, "right": 0}))["value"], "0");
    assert_eq!(verified("integer.compute.valuation", json!({"n": 0, "prime": 2}))["value"], Json::Null);
    assert!(error("integer.compute.nth_prime", json!({"n": 0})).contains("numbered from 1"));
    assert!(error("integer.compute.root", json!({"n": 5, "k": 0})).contains("degree 0"));
    assert!(error("integer.compute.digits", json!({"n": 5, "base": 1})).contains("below 2"));
}

#[test]
fn pseudoprimes_are_composite() {
    // Strong pseudoprimes to the first 4, 11, 12 and 13 primes, squares of Wieferich primes, and a Lucas pseudoprime.
    let strong = ["3215031751", "3825123056546413051", "318665857834031151167461", "3317044064679887385961981"];
    for n in strong.into_iter().chain(["1093^2", "3511^2", "72389", "2^67-1", "2^256+1", "(2^89-1)^2", "10^30000+1"]) {
        assert_eq!(value("decide.prime", n), false, "{n}");
    }
}

#[test]
fn primes_of_every_form_and_width_are_proved() {
    for n in ["2^1279-1", "3*2^534+1", "154!+1", "166!-1", "2^255-19", "2^64+13", "10^199+153", "2^768-825"] {
        assert_eq!(value("decide.prime", n), true, "{n}");
    }
    for (mut random, digits) in rounds(40).zip((20..100).step_by(2).cycle()) {
        assert_eq!(value("decide.prime", random_prime(&mut random, digits).to_string()), true);
    }
}

#[test]
fn planted_factors_are_recovered_by_every_method() {
    let shapes: [&[(usize, u32)]; 12] = [
        &[(1, 9), (2, 1), (3, 40), (4, 2)],
        &[(5, 1), (5, 1), (5, 2), (6, 1)],
        &[(7, 1), (7, 1)],
        &[(10, 1), (10, 1)],
        &[(12, 1), (13, 1)],
        &[(15, 1), (16, 1)],
        &[(20, 1), (21, 1)],
        &[(13, 1), (13, 2), (6, 1)],
        &[(15, 6), (16, 6)],
        &[(12, 1), (90, 1)],
        &[(5, 300), (6, 200), (8, 3)],
        &[(23, 1), (23, 1)],
    ];
    for (mut random, shape) in rounds(12).zip(shapes.into_iter().cycle()) {
        let mut planted = std::collections::BTreeMap::<_, u32>::new();
        shape
            .iter()
            .for_each(|&(digits, power)| *planted.entry(random_prime(&mut random, digits)).or_default() += power);
        let n: Integer = planted.iter().map(|(prime, &power)| prime.pow(power)).product();
        let pairs: Vec<_> = planted.iter().map(|(prime, power)| [prime.to_string(), power.to_string()]).collect();
        assert_eq!(value("compute.factorization", n.to_string()), json!(pairs));
    }
}

#[test]
fn special_forms_split_beyond_the_sieve() {
    let count = |n| value("compute.factorization", n).as_array().unwrap().len();
    assert_eq!(count("(10^99+289)*(10^99+303)"), 2);
    assert_eq!(count("2^254-1"), 3);
    assert_eq!(count("2000!"), 303);
    // The first prime is one more than a smooth number.
    assert_eq!(count("(2*313*7919*7927*7933*7937*7949*7951*7963*7993*99991 + 1)*(10^99+289)"), 2);
}

#[test]
fn an_interrupted_factorization_claims_nothing_and_says_how_far_it_got() {
    let payload = json!({"n": "24*(2^521-1)*(2^607-1)"});
    let result = call(
        &runtime(),
        json!({"capability_id": "integer.compute.factorization", "payload": payload, "timeout_seconds": 0.3}),
    );
    assert_eq!([&result["execution"]["status"], &result["conclusion"]], ["TIMEOUT", "UNKNOWN"]);
    assert_eq!(result["output"]["value"], Json::Null);
    assert!(result["scope"].as_str().unwrap().contains("2^3 * 3 * [a number of 1128 bits]"), "{result}");
}

#[test]
fn counts_of_primes_agree_with_the_checker_and_the_tables() {
    for (mut random, bits) in rounds(60).zip((3..33).cycle()) {
        let prime = value("compute.previous_prime", random.u64(3..1 << bits));
        assert_eq!(value("compute.nth_prime", value("compute.prime_count", prime.clone())), prime);
    }
    assert_eq!(value("compute.prime_count", "10^11"), "4118054813");
}

#[test]
fn planted_powers_are_recognised() {
    for (mut random, k) in rounds(24).zip([2, 3, 4, 6, 7, 30, 101, 1000].into_iter().cycle()) {
        let digits = random.usize(1..40);
        // Twice an odd number is no power.
        let base = random_integer(&mut random, digits).parse::<Integer>().unwrap() * 4u8 + 2u8;
        let (magnitude, n) = (Integer::from(base.magnitude().clone()), base.pow(k).to_string());
        assert_eq!(verified("integer.decide.perfect_power", json!({"n": n}))["exponent"], k.to_string());
        assert_eq!(
            verified("integer.compute.valuation", json!({"n": n, "base": magnitude.to_string()}))["value"],
            k.to_string()
        );
        let below = verified("integer.compute.root", json!({"n": format!("{magnitude}^{k} - 1"), "k": k}));
        assert_eq!(below, json!({"value": (&magnitude - 1u8).to_string(), "exact": false}));
        let digits = verified("integer.compute.digits", json!({"n": n, "base": magnitude.to_string()}));
        assert_eq!(digits["value"].as_array().unwrap().len(), k as usize + 1);
    }
    assert_eq!(
        verified("integer.decide.perfect_power", json!({"n": -64})),
        json!({"value": true, "base": "-4", "exponent": "3"})
    );
    assert_eq!(value("decide.perfect_power", -16), false);
    assert_eq!(verified("integer.compute.root", json!({"n": -9, "k": 4_000_000_001u32}))["value"], "-1");
}
