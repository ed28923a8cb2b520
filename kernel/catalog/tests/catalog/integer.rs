use serde_json::json;

use crate::support::{invoke, random_integer, refuses, rounds, runtime, verified};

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

#[test]
fn gcd_forgeries() {
    let forged = |left: i32, right: i32, gcd: i32, s: i32, t: i32, reason| {
        refuses(
            "integer.gcd",
            json!({"left": left, "right": right}),
            json!({"value": gcd}),
            json!({"s": s, "t": t}),
            reason,
        );
    };
    forged(84, 30, -6, 1, -3, "negative");
    forged(84, 30, 12, -2, 6, "not a common divisor");
    forged(84, 30, 0, 0, 0, "not a common divisor");
    forged(84, 30, 3, -1, 3, "not s*left + t*right");
    forged(0, 0, 5, 1, 1, "not s*left + t*right");
}
