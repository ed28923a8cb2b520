use serde_json::{Value as Json, json};

use crate::support::{error, random_polynomial, refuses, rounds, verified};

fn roots(payload: Json) -> Vec<Json> {
    serde_json::from_value(verified("polynomial.compute.real_roots", payload)["value"].take()).unwrap()
}

#[test]
fn planted_roots_are_counted() {
    for mut random in rounds(30) {
        let mut numerators: Vec<i64> =
            (0..random.usize(..9)).map(|_| random.i64(-12..12) << random.choice([0, 0, 30]).unwrap()).collect();
        let factors: String = numerators.iter().map(|numerator| format!("*(3*x - ({numerator}))")).collect();
        let polynomial =
            format!("-(x^2 - 200)*({}^2 + 1/10^9){factors}", random_polynomial(&mut random, &["x"], 9, 20, 2));
        numerators.sort();
        numerators.dedup();
        assert_eq!(roots(json!({"polynomial": polynomial})).len(), numerators.len() + 2);
        for (interval, inside) in [("[-2, 1/3]", -6..2), ("(-2, 1/3)", -5..1), ("[0, 0]", 0..1), ("(1, 10]", 4..31)] {
            let expected = numerators.iter().filter(|numerator| inside.contains(*numerator)).count();
            assert_eq!(
                roots(json!({"polynomial": polynomial, "interval": interval, "width": "10^-9"})).len(),
                expected
            );
        }
    }
}

#[test]
fn hard_and_edge_cases() {
    let count = |polynomial: &str| roots(json!({"polynomial": polynomial})).len();
    assert_eq!(count("x^40 - 2*(1000*x - 1)^2"), 4);
    assert_eq!(count(&(1..=40).map(|k| format!("(x - {k})")).collect::<String>()), 40);
    assert_eq!(count("(x^2 - 10^400)*(10^400*x^2 - 2)*(x^2 - 2)^3"), 6);
    assert_eq!(count("7"), 0);
    assert_eq!(roots(json!({"polynomial": "(3*t - 1)*(7*t + 5)^2"})), [json!(["-5/7", "-5/7"]), json!(["1/3", "1/3"])]);
    assert_eq!(roots(json!({"polynomial": "x^2 - 1", "interval": ["-oo", -1]})), [json!(["-1", "-1"])]);
    for (payload, cause) in [
        (json!({"polynomial": "0"}), "zero polynomial"),
        (json!({"polynomial": "x*y"}), "several variables"),
        (json!({"polynomial": "x", "interval": [1, 0]}), "empty"),
        (json!({"polynomial": "x", "interval": "[1, 1)"}), "empty"),
        (json!({"polynomial": "x", "width": 0}), "not positive"),
    ] {
        assert!(error("polynomial.compute.real_roots", payload).contains(cause));
    }
}

#[test]
fn positivity() {
    let decide = |polynomial: &str, interval: Json| {
        verified("polynomial.decide.positive", json!({"polynomial": polynomial, "interval": interval}))
    };
    assert_eq!(decide("x - x^2", json!([0, 1])), json!({"value": false, "point": "0"}));
    assert_eq!(decide("(x^2 - 2)^2", Json::Null), json!({"value": false}));
    assert_eq!(decide("(3*x - 1)^2", Json::Null), json!({"value": false, "point": "1/3"}));
    assert_eq!(decide("(x^2 - 2)^2 + 10^-50", Json::Null), json!({"value": true}));
    assert!(decide("(x^2 - 2)^2 - 10^-50", Json::Null)["point"].is_string());
    assert_eq!(decide("x", json!("(0, inf)")), json!({"value": true}));
    assert_eq!(decide("x", json!([2, 2])), json!({"value": true}));
    assert_eq!(decide("0", Json::Null)["value"], false);
}

#[test]
fn root_forgeries() {
    let forged = |input: &Json, value, census, reason| {
        refuses("polynomial.real_roots", input.clone(), json!({"value": value}), census, reason)
    };
    let (input, cut) = (json!({"polynomial": "x^2 - 2"}), || json!({"cuts": [0]}));
    forged(&input, json!([[1, 2]]), cut(), "a root is missing");
    forged(&input, json!([[1, 2], [1, 2]]), cut(), "rise apart");
    forged(&input, json!([[-1, -2], [1, 2]]), cut(), "rise apart");
    forged(&input, json!([[-2, -1], [2, 3]]), cut(), "does not change");
    forged(&input, json!([[1]]), cut(), "two ends");
    forged(&input, json!([]), json!({"cuts": []}), "not cut");
    forged(&input, json!([]), json!({"cuts": [-5]}), "more than one sign change");
    forged(&input, json!([]), json!({"cuts": [0, -1]}), "do not rise");
    let repeated =
        |common, simple, slope| json!({"cuts": [0], "repeated": {"common": common, "simple": simple, "slope": slope}});
    forged(&input, json!([]), repeated("1", "1", "2*x"), "do not multiply");
    forged(&input, json!([]), repeated("x^2 - 2", "1", "0"), "divide the derivative");
    let narrow = json!({"polynomial": "x^2 - 2", "interval": [0, 3], "width": 1});
    forged(&narrow, json!([[-2, -1]]), json!({"cuts": []}), "leaves the range");
    forged(&narrow, json!([[1, 3]]), json!({"cuts": []}), "too wide");
}

#[test]
fn positivity_forgeries() {
    let forged = |polynomial, answer, cuts, reason| {
        refuses(
            "polynomial.positive",
            json!({"polynomial": polynomial, "interval": "(0, 2)"}),
            answer,
            json!({"cuts": cuts}),
            reason,
        );
    };
    forged("-1", json!({"value": true, "point": 1}), json!([]), "no point against");
    forged("x", json!({"value": false, "point": 0}), json!([]), "outside");
    forged("x", json!({"value": false, "point": 1}), json!([]), "positive at the point");
    forged("0", json!({"value": true}), json!([1]), "is zero");
    forged("x", json!({"value": false}), json!([1]), "neither");
    forged("3 - 2*x", json!({"value": true}), json!([1]), "there is a root");
    forged("x", json!({"value": true}), json!([]), "no cut");
    forged("-x", json!({"value": true}), json!([1]), "negative");
}
