use serde_json::json;

use crate::support::{error, random_polynomial, refuses, rounds, verified};

const ID: &str = "polynomial.compute.partial_fractions";

#[test]
fn fractions_add_up_to_the_quotient() {
    for mut random in rounds(12) {
        let modulus = random.choice([None, None, Some("7"), Some("2^89 - 1")]).unwrap();
        let left = random_polynomial(&mut random, &["x"], 9, 24, 5);
        let factor = |power| format!("(3*x^4 + {})^{power}", random_polynomial(&mut random, &["x"], 3, 3, 2));
        let right = [1, 2, 3].map(factor).join("*");
        let found = verified(ID, json!({"left": left, "right": right, "modulus": modulus}));
        let parts: Vec<[String; 3]> = serde_json::from_value(found["value"].clone()).unwrap();
        let sum: String = parts.iter().map(|[a, q, k]| format!(" + ({a})/({q})^{k}")).collect();
        let sides = json!({"left": format!("{left}/({right})"), "right": format!("{}{sum}", found["quotient"].as_str().unwrap()), "modulus": modulus});
        assert_eq!(verified("polynomial.identity.verify", sides)["value"], true);
    }
}

#[test]
fn conventions() {
    assert_eq!(
        verified(ID, json!({"left": "x^2 - 1", "right": "2*x - 2"})),
        json!({"value": [], "quotient": "1/2*x + 1/2"})
    );
    assert_eq!(verified(ID, json!({"left": "0", "right": "-3"})), json!({"value": [], "quotient": "0"}));
    assert_eq!(verified(ID, json!({"left": "t", "right": "-t^4"}))["value"], json!([["-1", "t", "3"]]));
    assert!(error(ID, json!({"left": "1", "right": "0"})).contains("zero"));
    assert!(error(ID, json!({"left": "y", "right": "x"})).contains("several variables"));
}

#[test]
fn forgeries() {
    let forged = |right, value, factors, unit, reason| {
        let certificate = json!({"factors": {"value": factors, "unit": unit}, "irreducible": {"reasons": []}});
        let input = json!({"left": "1", "right": right, "modulus": 5});
        refuses("polynomial.partial_fractions", input, json!({"value": value, "quotient": 0}), certificate, reason);
    };
    let square = || json!([["x", 2]]);
    forged("0", json!([]), json!([]), 0, "denominator is zero");
    forged("x^2", json!([[2, "x", 2]]), square(), 1, "add up");
    forged("x^2", json!([[6, "x", 2]]), square(), 1, "least residue");
    forged("x^2", json!([[3, "x", 2], [3, "x", 2]]), square(), 1, "do not rise");
    forged("x^2", json!([[1, "x", 3]]), square(), 1, "do not rise");
    forged("x^2", json!([[0, "x", 1], [1, "x", 2]]), square(), 1, "zero or too long");
    forged("x^2", json!([[1, "x", 1], ["4*x + 1", "x", 2]]), square(), 1, "zero or too long");
    forged("x^2", json!([[1, "x", 2], [1, "x + 1", 1]]), square(), 1, "not the denominator's");
    forged("x^3", json!([[1, "x", 2]]), square(), 1, "product is not");
    forged("x^2", json!([[1, "x^2", 1]]), json!([["x^2", 1]]), 1, "reducible");
}
