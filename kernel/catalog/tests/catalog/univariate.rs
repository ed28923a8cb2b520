use serde_json::json;

use crate::polynomial::expanded;
use crate::support::{random_polynomial, refuses, rounds, verified};

#[test]
fn gcd_conventions() {
    let cases = [
        ("0", "0", "0"),
        ("0", "-2*x - 1", "x + 1/2"),
        ("6", "4", "1"),
        ("0", "7", "1"),
        ("x^2 - 1", "3", "1"),
        ("t^2/2 - 1/2", "t/3 + 1/3", "t + 1"),
        ("x^(10^9) - 1", "x^(6*10^8) - 1", "x^200000000 - 1"),
        // The first prime tried divides a lead, or makes coprime polynomials agree.
        ("(2^62 - 57)*x^2 + x", "x*(x + 1)", "x"),
        ("(x + 1)*(x + 2)", "(x + 1)*(x + 2 + 2^62 - 57)", "x + 1"),
    ];
    for (left, right, gcd) in cases {
        assert_eq!(verified("polynomial.compute.gcd", json!({"left": left, "right": right}))["value"], gcd);
    }
}

#[test]
fn a_planted_gcd_is_recovered() {
    for (mut random, (degree, digits)) in rounds(16).zip([(1, 1), (3, 45), (30, 3), (60, 40)].into_iter().cycle()) {
        let [low, f, g] = [(); 3].map(|()| random_polynomial(&mut random, &["x"], degree as usize + 1, degree, digits));
        let common = format!("(x^{} + {low})", degree + 1);
        let payload = json!({"left": format!("{common}*{f}"), "right": format!("{common}*({f}*{g} + 1)")});
        assert_eq!(verified("polynomial.compute.gcd", payload)["value"], expanded(&common));
    }
}

#[test]
fn gcd_forgeries() {
    let forged = |[left, right]: [&str; 2], gcd: &str, [u, v, s, t, modulus]: [&str; 5], reason| {
        let cofactors = json!({"left": u, "right": v, "s": s, "t": t, "modulus": modulus});
        refuses("polynomial.gcd", json!({"left": left, "right": right}), json!({"value": gcd}), cofactors, reason);
    };
    forged(["0", "0"], "1", ["0", "0", "0", "0", "2"], "gcd of 0 and 0");
    forged(["2x", "2x"], "2x", ["1", "1", "1", "0", "5"], "not monic");
    forged(["x", "x + 1"], "x", ["1", "1", "1", "0", "5"], "not a common divisor");
    forged(["x", "x"], "1", ["x", "x", "1", "0", "5"], "not shown to be coprime");
    forged(["x", "x"], "1", ["x", "x", "0", "0", "1"], "not above 1");
    forged(["x + 1", "x + 1"], "1", ["x + 1", "x + 1", "1/7", "0", "5"], "not integral");
    // Modulo 5 the common factor 5x + 1 is a unit.
    forged(["5x + 1", "5x + 1"], "1", ["5x + 1", "5x + 1", "1", "0", "5"], "both leading coefficients");
}
