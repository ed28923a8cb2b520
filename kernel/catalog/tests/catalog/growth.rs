//! Inputs on which a plain method takes far more work than the answer needs, or a fixed random choice misleads.

use serde_json::json;

use crate::support::{invoke, is_verified, rounds, runtime, unknown, verified};

fn dense(degree: usize) -> String {
    (0..=degree).map(|power| format!("{}*x^{power}", 1 + power * power % 7)).collect::<Vec<_>>().join(" + ")
}

#[test]
fn no_input_is_built_around_a_fixed_prime_or_point() {
    let explore = |id, payload| invoke(&runtime(), id, &payload, "EXPLORE");
    let terms = json!({"terms": [1, 1, 1, 1, "(2^62-57)*(2^62-87)+1"]});
    assert_eq!(explore("sequence.search.recurrence", terms)["conclusion"], "UNKNOWN");
    let map = json!({"map": ["x + y^2 + y^3*(y + 1430913475)", "y"]});
    let inverse = explore("polynomial_map.search.inverse", map);
    assert_eq!(inverse["output"]["value"][0], "x - y^4 - 1430913475*y^3 - y^2");
    let column = ["-123516623590792462", "22083322253708846", "109376838666123847", "14056254130842739"];
    let matrix = json!({"matrix": column.map(|entry| [entry, "0", "0", "0"])});
    assert_eq!(explore("matrix.compute.minimal_polynomial", matrix)["output"]["value"], "x^2 + 123516623590792462*x");
}

#[test]
fn what_may_be_a_whole_number_is_not_called_undefined() {
    for expression in ["(log(8)/log(2))!", "(-2)^(sqrt(2)^2)"] {
        unknown("analysis.compute.enclosure", json!({"expression": expression, "digits": 3}));
    }
}

#[test]
fn a_large_modulus_is_proved_prime_only_for_the_checker() {
    let (runtime, payload) = (runtime(), json!({"left": "x^2 - 1", "right": "x + 1", "modulus": "2^89 - 1"}));
    let explored = invoke(&runtime, "polynomial.compute.gcd", &payload, "EXPLORE");
    assert!(is_verified(&invoke(&runtime, "result.verify", &json!({"result_uri": explored["result_uri"]}), "VERIFY")));
    let own = json!({"matrix": [[2]], "rhs": [4], "solution": [2], "modulus": "2^89 - 1"});
    assert_eq!(invoke(&runtime, "linear.solution.verify", &own, "EXPLORE")["conclusion"], "TRUE");
    let composite = json!({"matrix": [[1]], "modulus": "2^89 + 1"});
    assert_eq!(invoke(&runtime, "matrix.compute.rank", &composite, "EXPLORE")["error"]["path"], "/modulus");
}

#[test]
fn roots_are_narrowed_to_many_digits() {
    for (polynomial, width, count) in [
        ("x^2 - 2", "10^-2000", 2),
        ("x^7 - 2*(1000*x - 1)^2", "10^-200", 3),
        ("(2^70*x - 3)*(x^2 - 3)", "10^-100", 3),
        ("x^2 - 2*10^400", "1", 2),
    ] {
        let roots = verified("polynomial.compute.real_roots", json!({"polynomial": polynomial, "width": width}));
        assert_eq!(roots["value"].as_array().unwrap().len(), count);
    }
    let rational = verified("polynomial.compute.real_roots", json!({"polynomial": "(3^50*x - 1)*(x^2 + 1)"}));
    assert_eq!(rational["value"], json!([["1/717897987691852588770249", "1/717897987691852588770249"]]));
}

#[test]
fn long_polynomials_are_divided_and_evaluated_at_fractions() {
    verified("polynomial.compute.division", json!({"left": dense(200), "right": "3*x^2 - x + 2"}));
    verified("polynomial.compute.value", json!({"polynomial": format!("x^9*({})", dense(500)), "point": ["-2/3"]}));
    let mixed = format!("({})*(y^2 + x*y + 1)", dense(100));
    verified("polynomial.compute.substitution", json!({"polynomial": mixed, "substitutions": {"x": "5/7"}}));
    let coprime = verified("polynomial.compute.gcd", json!({"left": "x^300*y + y + 1", "right": "x - 2"}));
    assert_eq!(coprime["value"], "1");
}

#[test]
fn determinants_in_many_variables_are_expanded() {
    for mut random in rounds(3) {
        let mut entry = |row, column| if random.u8(..4) == 0 { "0".to_owned() } else { format!("a{row}{column}") };
        let matrix: Vec<Vec<_>> = (0..5).map(|row| (0..5).map(|column| entry(row, column)).collect()).collect();
        verified("matrix.compute.determinant", json!({"matrix": matrix}));
    }
}

#[test]
fn long_sums_and_many_digits_are_joined_in_halves() {
    let law = json!({"distribution": "discrete_uniform(1, 300)", "map": "1/x"});
    verified("probability.compute.expectation", law);
    let logarithm = json!({"base": 3, "target": "3^1001", "modulus": "2^100"});
    assert_eq!(verified("modular.compute.discrete_logarithm", logarithm)["value"], "1001");
    let sum = |names: [&str; 2]| (0..40).map(|i| format!("x^{i}/({})", names[i % 2])).collect::<Vec<_>>().join(" + ");
    verified("polynomial.identity.verify", json!({"left": sum(["x + y", "y + 1"]), "right": sum(["y + x", "1 + y"])}));
}
