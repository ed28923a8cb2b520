use serde_json::{Value as Json, json};

use super::expanded;
use crate::support::{error, random_polynomial, refuses, rounds, unknown, verified};

fn output(name: &str, payload: Json) -> Json {
    verified(&format!("polynomial.compute.{name}"), payload)
}

fn forged(name: &str, input: Json, answer: Json, reason: &str) {
    refuses(&format!("polynomial.{name}"), input, answer, json!({}), reason);
}

#[test]
fn points_are_read_by_place_or_by_name() {
    let value = |payload| output("value", payload)["value"].take();
    assert_eq!(value(json!({"polynomial": "x - y", "point": "(1, 3)", "variables": ["y", "x"]})), "2");
    assert_eq!(value(json!({"polynomial": "x - y", "point": {"y": 1, "x": 3, "z": 9}})), "2");
    assert_eq!(value(json!({"polynomial": "t^2", "point": -3})), "9");
    assert_eq!(value(json!({"polynomial": "5", "point": []})), "5");
    assert_eq!(value(json!({"polynomial": "x^(10^9) + 1/2", "point": "1/3", "modulus": 11})), "7");
    assert!(
        error("polynomial.compute.value", json!({"polynomial": "x*y", "point": {"x": 1}})).contains("`y` has no value")
    );
    assert!(error("polynomial.compute.value", json!({"polynomial": "x*y", "point": [1]})).contains("coordinates"));
    assert!(
        error("polynomial.compute.value", json!({"polynomial": "x", "point": ["1/5"], "modulus": 5}))
            .contains("modulus")
    );
}

#[test]
fn substitution_is_simultaneous() {
    let swapped =
        output("substitution", json!({"polynomial": "x^2 - y + z", "substitutions": {"x": "y", "y": "x", "w": 1}}));
    assert_eq!(swapped["value"], "-x + y^2 + z");
    let frobenius =
        output("substitution", json!({"polynomial": "x^25", "substitutions": {"x": "a + b"}, "modulus": 5}));
    assert_eq!(frobenius["value"], "a^25 + b^25");
    let input = json!({"polynomial": "x - y", "substitutions": {"x": "y", "y": "x"}});
    forged("substitution", input, json!({"value": "0"}), "not the substitution");
}

#[test]
fn a_derivative_undoes_an_antiderivative() {
    for mut random in rounds(10) {
        let polynomial = random_polynomial(&mut random, &["x", "y", "z"], 8, 6, 20);
        let variable = random.choice(["x", "y", "z", "t"]);
        let integral =
            output("antiderivative", json!({"polynomial": polynomial, "variable": variable}))["value"].take();
        assert_eq!(
            output("derivative", json!({"polynomial": integral, "variable": variable}))["value"],
            expanded(&polynomial)
        );
    }
    assert_eq!(output("antiderivative", json!({"polynomial": "3"}))["value"], "3*x");
    assert_eq!(output("antiderivative", json!({"polynomial": "3*x^2 + x", "modulus": 3}))["value"], "2*x^2");
    assert_eq!(output("derivative", json!({"polynomial": "x^7 + 2", "modulus": 7}))["value"], "0");
    assert!(error("polynomial.compute.derivative", json!({"polynomial": "x*y"})).contains("several variables"));
}

#[test]
fn antiderivative_forgeries() {
    let modular = json!({"polynomial": "x", "modulus": 3});
    forged("antiderivative", json!({"polynomial": "x"}), json!({"value": null}), "there is an antiderivative");
    forged("antiderivative", json!({"polynomial": "3*x^2", "modulus": 3}), json!({"value": null}), "there is an");
    forged("antiderivative", json!({"polynomial": "x"}), json!({"value": "x^2"}), "another derivative");
    forged("antiderivative", json!({"polynomial": "2*x"}), json!({"value": "x^2 + y"}), "constant of integration");
    forged("antiderivative", modular.clone(), json!({"value": "2*x^2 + x^3"}), "constant of integration");
    forged("antiderivative", modular, json!({"value": "x^2/2"}), "least residue");
}

#[test]
fn primitive_parts() {
    assert_eq!(output("primitive_part", json!({"polynomial": "0"})), json!({"value": "0", "content": "0"}));
    assert_eq!(output("primitive_part", json!({"polynomial": "-3/4"})), json!({"value": "1", "content": "-3/4"}));
    let modular = output("primitive_part", json!({"polynomial": "7*x^2 + 3*x + 1", "modulus": 7}));
    assert_eq!(modular, json!({"value": "x + 5", "content": "3"}));

    let split = |polynomial, modulus: Option<u32>, value, content, reason| {
        let input = json!({"polynomial": polynomial, "modulus": modulus});
        forged("primitive_part", input, json!({"value": value, "content": content}), reason);
    };
    split("0", None, "1", "0", "zero has");
    split("2*x", None, "x", "1", "product");
    split("4*x + 2", None, "4*x + 2", "1", "common factor");
    split("x", None, "-x", "-1", "not positive");
    split("2*x + 1", None, "x + 1/2", "2", "not an integer");
    split("2*x + 1", Some(5), "2*x + 1", "1", "not monic");
    split("2*x", Some(5), "x", "7", "least residue");
}

#[test]
fn a_planted_quotient_is_recovered() {
    for (mut random, variables) in rounds(24).zip([&["x"][..], &["x", "y"], &["x", "y", "z"]].into_iter().cycle()) {
        let degree = if variables.len() == 1 { 60 } else { 6 };
        let [quotient, tail, remainder] =
            [(); 3].map(|()| random_polynomial(&mut random, variables, 5 * degree as usize, degree, 12));
        let right = format!("({}*x^{} + {tail})", random.choice([1, -1, 6]).unwrap(), degree + 1);
        let modulus = random.choice([None, None, Some("101"), Some("2^89 - 1")]).unwrap();
        let reduced =
            |polynomial| output("normal_form", json!({"polynomial": polynomial, "modulus": modulus}))["value"].take();
        let found = output(
            "division",
            json!({"left": format!("{quotient}*{right} + {remainder}"), "right": right, "modulus": modulus}),
        );
        assert_eq!(found, json!({"value": reduced(quotient), "remainder": reduced(remainder)}));
    }
    let by_y = output("division", json!({"left": "x*y", "right": "x + y", "variables": ["y", "x"]}));
    assert_eq!(by_y, json!({"value": "x", "remainder": "-x^2"}));
    assert_eq!(
        output("division", json!({"left": "x^(10^9)", "right": "3*x^(9*10^8) + 1"}))["remainder"],
        "-1/3*x^100000000"
    );
    assert!(error("polynomial.compute.division", json!({"left": "x", "right": "5", "modulus": 5})).contains("zero"));
}

#[test]
fn division_forgeries() {
    let divided = |right, modulus: Option<u32>, value, remainder, reason| {
        let input = json!({"left": "x^2", "right": right, "modulus": modulus});
        forged("division", input, json!({"value": value, "remainder": remainder}), reason);
    };
    divided("0", None, "0", "x^2", "divisor is zero");
    divided("x + 1", None, "x", "1", "add up");
    divided("x + 1", None, "x", "-x", "divided further");
    divided("5*x^3 + x", Some(5), "0", "x^2", "divided further");
    divided("x + 1", Some(5), "x - 1", "1", "least residue");
    divided("x + 1", None, "x - 1 + y", "1 - x*y - y", "not listed");
}

#[test]
fn a_planted_polynomial_is_interpolated() {
    for mut random in rounds(8) {
        let modulus = random.choice([None, Some("1009"), Some("2^89 - 1")]).unwrap();
        let polynomial = random_polynomial(&mut random, &["t"], 12, 11, 8);
        let at = |x: String| {
            json!([
                x,
                output("value", json!({"polynomial": polynomial, "point": {"t": x}, "modulus": modulus}))["value"]
            ])
        };
        let points: Vec<_> = (0..16).map(|k| at(format!("{}/{}", k % 14 - 5, 1 + k % 2 * 18))).collect();
        let found = output("interpolation", json!({"points": points, "variable": "t", "modulus": modulus}));
        assert_eq!(found, output("normal_form", json!({"polynomial": polynomial, "modulus": modulus})));
    }
    assert_eq!(output("interpolation", json!({"points": []}))["value"], "0");
    assert!(
        error("polynomial.compute.interpolation", json!({"points": [[0, 1], [5, 2]], "modulus": 5})).contains("same x")
    );

    let input = json!({"points": [[0, 0], [1, 1], [1, 1]]});
    forged("interpolation", input.clone(), json!({"value": "x^2"}), "not the least");
    forged("interpolation", input.clone(), json!({"value": "y"}), "another variable");
    forged("interpolation", input, json!({"value": "x/2"}), "misses a point");
    forged("interpolation", json!({"points": [[1, 1], [6, 1]], "modulus": 5}), json!({"value": "x"}), "not the least");
}

#[test]
fn a_callers_solution_is_checked() {
    let id = "polynomial.solution.verify";
    assert_eq!(
        verified(id, json!({"equations": ["x^2 == -1"], "point": {"x": "-1/2"}, "modulus": 5}))["value"],
        json!(["2"])
    );
    assert!(
        unknown(id, json!({"equations": ["x = 1", "x*y"], "point": [1, 1]})).to_string().contains("equation 2 fails")
    );
    assert!(error(id, json!({"equations": ["x + 1 != 3"], "point": [2]})).contains("inequality"));
    forged("solution", json!({"equations": ["x*y"]}), json!({"value": [0]}), "number of coordinates");
}
