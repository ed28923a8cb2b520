use serde_json::{Value as Json, json};

use crate::support::{error, random_polynomial, refuses, rounds, verified};

const ID: &str = "analysis.compute.range";

fn range(polynomial: &str, intervals: Json) -> Json {
    verified(ID, json!({"polynomial": polynomial, "box": intervals}))["value"].take()
}

#[test]
fn exact_ends_and_the_forms_of_a_box() {
    assert_eq!(range("7/2", json!([])), json!(["7/2", "7/2"]));
    assert_eq!(range("x^2", json!([-1, 3])), json!(["0", "9"]));
    assert_eq!(range("x^2", json!("[1/3, 1/3]")), json!(["1/9", "1/9"]));
    assert_eq!(range("x - 2*y", json!({"y": [0, 1], "x": "[5, 6]", "z": [0, 1]})), json!(["3", "6"]));
    assert_eq!(range("x - 2*y", json!("[[5, 6], [0, 1]]")), json!(["3", "6"]));
    for intervals in [json!([[0, 1], [5, 6]]), json!({"x": [5, 6], "y": [0, 1]})] {
        let output = verified(ID, json!({"polynomial": "x - 2*y", "intervals": intervals, "variables": ["y", "x"]}));
        assert_eq!(output, json!({"value": ["3", "6"], "low_at": ["1", "5"], "high_at": ["0", "6"]}));
    }
}

#[test]
fn boxes_that_do_not_fit() {
    for (intervals, cause) in [
        (json!([[0, 1]]), "needs one interval"),
        (json!({"x": [0, 1], "z": [0, 1]}), "needs one interval"),
        (json!([[0, 1], "(0, 1)"]), "closed and bounded"),
        (json!([[0, 1], [0, "inf"]]), "closed and bounded"),
        (json!([[0, 1], [1, 0]]), "empty"),
    ] {
        assert!(error(ID, json!({"polynomial": "x*y", "intervals": intervals})).contains(cause), "{intervals}");
    }
}

#[test]
fn random_polynomials_and_a_planted_minimum() {
    for mut random in rounds(12) {
        let names = &["x", "y", "z"][..random.usize(1..4)];
        let polynomial = random_polynomial(&mut random, names, 5, 3, 1);
        let side = |name: &&str| ((*name).to_owned(), json!([format!("-{}/3", random.u8(..6)), random.u8(..3)]));
        range(&polynomial, Json::Object(names.iter().map(side).collect()));
    }
    let low = range("(3*x - 1)^2 + (7*y - 2)^2*(1 + x) + 5", json!([[0, 1], [0, 1]]))[0].take();
    assert_eq!(
        verified(
            "analysis.decide.inequality",
            json!({"inequality": format!("5 - 10^-6 <= {} <= 5", low.as_str().unwrap())})
        )["value"],
        true
    );
}

#[test]
fn forgeries() {
    let forged = |value: Json, low_at: Json, low: Json, reason| {
        let input = json!({"polynomial": "x^2", "intervals": [[-1, 1]], "digits": 1});
        let answer = json!({"value": value, "low_at": low_at, "high_at": [1]});
        refuses("analysis.range", input, answer, json!({"low": low, "high": [0]}), reason);
    };
    let halved = || json!([1, 0, 0]);
    forged(json!([0]), json!([0]), halved(), "not a pair");
    forged(json!([0, 1]), json!([]), halved(), "outside the box");
    forged(json!([0, 1]), json!([2]), halved(), "outside the box");
    forged(json!([0, 1]), json!([-2]), halved(), "outside the box");
    forged(json!(["-1/9", 1]), json!([0]), halved(), "too far");
    forged(json!([0, "10/9"]), json!([0]), halved(), "too far");
    forged(json!(["1/100", 1]), json!([0]), halved(), "not shown");
    forged(json!([0, "99/100"]), json!([0]), halved(), "not shown");
    forged(json!([1, 1]), json!([1]), json!([1]), "left out");
    forged(json!([0, 1]), json!([0]), json!([2]), "names no side");
    forged(json!([0, 1]), json!([0]), json!([1, 0, 0, 0]), "no box");
}
