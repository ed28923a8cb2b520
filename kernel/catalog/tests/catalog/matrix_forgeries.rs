use jacobian_values::Json;
use serde_json::json;

use crate::support::refuses;

#[track_caller]
fn forged(name: &str, matrix: &str, value: Json, certificate: Json, reason: &str) {
    refuses(&format!("matrix.{name}"), json!({"matrix": matrix}), json!({"value": value}), certificate, reason);
}

#[track_caller]
fn forged_modulo(modulus: u32, name: &str, matrix: &str, value: Json, reason: &str) {
    let input = json!({"matrix": matrix, "modulus": modulus});
    refuses(&format!("matrix.{name}"), input, json!({"value": value}), json!({}), reason);
}

#[test]
fn determinant_forgeries() {
    let by = |divisor: &str, vector: &str| json!({"divisor": {"divisor": divisor, "vector": vector}});
    let five = "6 0 0 0 0; 0 1 0 0 0; 0 0 1 0 0; 0 0 0 1 0; 0 0 0 0 1";
    let huge = "10^30";
    forged("determinant", five, json!(0), by(huge, "10^30, 0, 0, 0, 0"), "shares a factor");
    forged("determinant", five, json!(0), by("0", "0, 0, 0, 0, 0"), "shares a factor");
    forged("determinant", five, json!(0), by("0", "0, 0, 0, 0, 0, 1"), "wrong length");
    forged("determinant", five, json!(0), by(huge, "1, 0, 0, 0, 0"), "image is not a multiple");
    forged("determinant", "1 1; 1 1", json!(3), by("0", "1, -1"), "determinant is not a multiple");
    forged("determinant", five, json!(-6), by("6", "1, 0, 0, 0, 0"), "determinant is wrong");
    // 2^62 + 135 is the checker's first prime.
    forged("determinant", five, json!("6 + 2^62 + 135"), json!({}), "determinant is wrong");
    forged("determinant", &five.replace('6', "2^62+141"), json!(6), json!({}), "determinant is wrong");
    forged("determinant", "1/2 0; 0 1", json!("1/4"), json!({}), "determinant is wrong");
    forged("determinant", "0 1; 1 0", json!(1), json!({}), "determinant is wrong");
    forged("determinant", "1", json!("x"), json!({}), "determinant is wrong");
    forged("determinant", "a b; c d", json!("a*d + b*c"), json!({}), "determinant is wrong");
    forged_modulo(7, "determinant", "0 1; 1 0", json!(-1), "determinant is wrong");
    forged_modulo(6, "determinant", "1", json!(1), "not proved prime");
}

#[test]
fn kernel_and_rank_forgeries() {
    let kernel = |matrix, basis: &str, reason| forged("kernel", matrix, json!(basis), json!({"prime": 7}), reason);
    kernel("1 1 1", "-1 1 0; -1 1 0", "does not end beyond");
    kernel("1 1", "0 0", "does not end beyond");
    kernel("1 1 1", "-1 1 0; 0 -1 1", "not reduced by the others");
    kernel("1 1", "-2 2", "not scaled");
    kernel("1 1", "1 -1", "not scaled");
    kernel("1 1", "1 1", "not in the kernel");
    kernel("1 0", "0 0 1", "wrong shape");
    kernel("1 1 1", "-1 1 0", "may be larger");
    forged("kernel", "2", json!([]), json!({"prime": 4}), "names no prime");
    forged_modulo(7, "kernel", "1 1", json!("-1 1"), "not scaled");
    forged("rank", "1 2; 2 4", json!(2), json!({"prime": 7}), "may be larger");
    forged("rank", "1 0; 0 7", json!(1), json!({"prime": 7, "kernel": "0 1"}), "not in the kernel");
    forged("rank", "1 0; 0 1", json!(1), json!({"prime": 7}), "rank is wrong");
}

#[test]
fn echelon_forgeries() {
    let rref = |matrix: &str, form: &str, pivots: &[u32], reason| {
        let answer = json!({"value": form, "pivots": pivots});
        refuses("matrix.rref", json!({"matrix": matrix}), answer, json!({"prime": 7}), reason);
    };
    rref("0 1; 1 0", "0 1; 1 0", &[1, 0], "not in order");
    rref("1 0", "1 0", &[0, 1], "not in order");
    rref("1 1", "1 1", &[1], "does not start at its pivot");
    rref("1 0; 0 0", "1 0; 0 1", &[0], "does not start at its pivot");
    rref("1 1; 0 1", "1 1; 0 1", &[0, 1], "those of the identity");
    rref("1 2", "1 3", &[0], "not in the span");
    rref("1 2; 2 4", "1 0; 0 1", &[0, 1], "may be smaller");
    rref("1 2; 2 4", "1 2", &[0], "wrong shape");
}

#[test]
fn inverse_and_adjugate_forgeries() {
    forged("inverse", "2", json!("1/3"), json!({}), "not the identity");
    forged("inverse", "2", json!("1/2; 5"), json!({}), "wrong shape");
    forged("inverse", "2", Json::Null, json!({"kernel": []}), "no kernel vector");
    forged("inverse", "2", Json::Null, json!({"kernel": "1"}), "not in the kernel");
    forged_modulo(7, "inverse", "2", json!("1/2"), "least residue");
    forged("adjugate", "1 2; 2 4", json!("0 0; 0 0"), json!({"determinant": 0}), "determinant is zero");
    forged("adjugate", "2", json!("2"), json!({"determinant": 4}), "determinant is wrong");
    forged("adjugate", "2", json!("2"), json!({"determinant": 2}), "times the identity");
    forged("adjugate", "1 2; 2 4", json!("0 0; 0 0"), json!({"kernel": "-2 1"}), "two kernel vectors");
    forged("adjugate", "0 0; 0 0", json!("0 0; 0 1"), json!({"kernel": "1 0; 0 1"}), "two kernel vectors");
    forged("adjugate", "1 2; 2 4", json!("0 0; 0 0"), json!({}), "without kernel vectors");
    forged("adjugate", "1 2; 2 4", json!("4 -2; 0 0"), json!({}), "the matrix times the answer");
    forged("adjugate", "1 2; 2 4", json!("4 0; -2 0"), json!({}), "the answer times the matrix");
    forged("adjugate", "1 2; 2 4", json!("8 -4; -4 2"), json!({}), "determinant is wrong");
}

#[test]
fn solution_forgeries() {
    let solution = |rhs: &str, value: Json, certificate, reason| {
        refuses(
            "linear.solution",
            json!({"matrix": "1 2; 2 4", "rhs": rhs}),
            json!({"value": value}),
            certificate,
            reason,
        );
    };
    solution("1 2", json!([1]), json!({}), "one entry for each column");
    solution("1 3", json!([1, 0]), json!({}), "equation 2");
    solution("1 2", Json::Null, json!({}), "one weight for each");
    solution("1 2", Json::Null, json!({"contradiction": [1, 0]}), "do not cancel");
    solution("1 2", Json::Null, json!({"contradiction": [2, -1]}), "cancel too");
    let input = json!({"matrix": [[7]], "rhs": [1], "modulus": 7});
    refuses("linear.solution", input, json!({"value": ["1/7"]}), json!({}), "multiple of the modulus");
}

#[test]
fn polynomial_forgeries() {
    let characteristic =
        |value: &str, reason| forged("characteristic_polynomial", "1 0; 0 2", json!(value), json!({}), reason);
    characteristic("(y-1)*(y-2)", "in x");
    characteristic("2*(x-1)*(x-2)", "not monic");
    characteristic("x^1000000000", "too high");
    characteristic("x - 1", "not the characteristic");
    characteristic("(x-1)*(x-2) + 2^62 + 135", "not the characteristic");
    characteristic("(x-1)*(x-2) + 1/2", "not the characteristic");
    forged_modulo(7, "characteristic_polynomial", "1", json!("x - 1"), "least residue");
    let minimal = |matrix, value: &str, vector: &str, reason| {
        forged("minimal_polynomial", matrix, json!(value), json!({"vector": vector, "prime": 7}), reason);
    };
    minimal("1 0; 0 1", "(x-1)^2", "1, 2", "lower degree");
    minimal("1 0; 0 2", "x - 1", "1, 0", "does not vanish");
    minimal("1 0; 0 8", "x - 1", "1, 0", "does not vanish");
    minimal("1 0; 0 2", "x - 1", "1", "wrong length");
    minimal("1/7", "x - 1/7", "1", "multiple of the modulus");
}

#[test]
fn hermite_forgeries() {
    let minor = |determinant: i32| json!({"minors": [{"determinant": determinant}]});
    let hermite =
        |matrix, form: &str, certificate, reason| forged("hermite_form", matrix, json!(form), certificate, reason);
    hermite("0 1; 1 0", "0 1; 1 0", minor(1), "echelon shape");
    hermite("0; 1", "0; 1", minor(1), "echelon shape");
    hermite("-1", "-1", minor(-1), "negative");
    hermite("1 2; 0 2", "1 2; 0 2", minor(2), "not reduced");
    hermite("1 -1; 0 2", "1 -1; 0 2", minor(2), "not reduced");
    hermite("1 1; 0 2", "1 0; 0 2", minor(2), "not in the lattice");
    hermite("2", "1", minor(2), "may be larger");
    hermite("2", "1", json!({"minors": []}), "may be larger");
    hermite("2", "1", minor(1), "determinant is wrong");
    hermite("1; 2", "1; 0", minor(1), "not square");
    hermite("2; 4", "1; 0", json!({"minors": [{"weights": "1", "determinant": 1}]}), "wrong shape");
    let answer = json!({"value": "1; 0", "transform": "1 0; 0 2"});
    refuses("matrix.hermite_form", json!({"matrix": "1; 0"}), answer, minor(2), "not in the lattice");
}

#[test]
fn smith_forgeries() {
    let smith = |matrix, factors: Json, reason| forged("smith_form", matrix, factors, json!({"steps": []}), reason);
    smith("-2", json!([-2]), "not positive");
    smith("2 0; 0 3", json!([2, 3]), "does not divide");
    smith("2 0; 0 2", json!([1, 4]), "not those of the last step");
    smith("2 0; 0 2", json!([2]), "not those of the last step");
    smith("2 1; 0 2", json!([2, 2]), "do not end at a diagonal");
    let step =
        |form: &str, determinant: i32| json!({"steps": [{"form": form, "minors": [{"determinant": determinant}]}]});
    forged("smith_form", "2", json!([1]), step("1", 2), "may be larger");
    forged("smith_form", "1", json!([2]), step("1", 1), "not those of the last step");
    let transformed = |factor: i32, left: &str, right: Json, reason| {
        let (answer, inverses) = (
            json!({"value": [factor], "left": left, "right": right}),
            json!({"left_inverse": "1", "right_inverse": "1"}),
        );
        refuses("matrix.smith_form", json!({"matrix": "3"}), answer, inverses, reason);
    };
    transformed(6, "2", json!("1"), "not unimodular");
    transformed(6, "1", json!("2"), "not unimodular");
    transformed(6, "1", json!("1"), "do not give");
    transformed(3, "2", Json::Null, "not of the kind");
}
