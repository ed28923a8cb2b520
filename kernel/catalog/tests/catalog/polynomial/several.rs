use serde_json::{Value as Json, json};

use crate::support::{random_polynomial, refuses, rounds, verified};

const MODULI: [Option<&str>; 6] = [None, Some("7"), None, Some("32003"), Some("2^61 - 1"), Some("2^89 - 1")];

fn value(name: &str, payload: Json) -> Json {
    verified(&format!("polynomial.compute.{name}"), payload)["value"].take()
}

#[test]
fn a_planted_gcd_is_recovered() {
    let names = ["a", "b", "c", "d", "f", "g"];
    for (mut random, modulus) in rounds(36).zip(MODULI.into_iter().cycle()) {
        let (count, terms) = random.choice([(2, 12), (3, 8), (6, 4)]).unwrap();
        let digits = random.choice([1, 30]).unwrap();
        let [low, f, g] = [(); 3].map(|()| random_polynomial(&mut random, &names[..count], terms, 3, digits));
        let common = format!("(a^4*b + {low})");
        let payload =
            json!({"left": format!("{common}*{f}"), "right": format!("{common}*({f}*{g} + 1)"), "modulus": modulus});
        assert_eq!(value("gcd", payload), value("normal_form", json!({"polynomial": common, "modulus": modulus})));
    }
}

#[test]
fn gcd_edge_cases() {
    for (left, right, modulus, gcd) in [
        ("-x*y^2 - 3*x + 2*y^2 + 6", "2 - x", None, "x - 2"),
        ("0", "-2*x*y - 1", None, "x*y + 1/2"),
        ("x", "y", None, "1"),
        ("x^(10^9)*y", "x^5*y^2*(z + 1)", None, "x^5*y"),
        ("(y^2 - 1)*(x + y)", "(y - 1)*(x - y)", None, "y - 1"),
        ("(2^62 - 57)*x*y + y^2", "(2^62 - 57)*x*z + y*z", None, "x + 1/4611686018427387847*y"),
        ("(x + 1)*(x + y)", "(x + 1)*(x + y + 2^62 - 57)", None, "x + 1"),
        ("2*x", "2*y", Some(2), "0"),
        // The degree is above the number of points.
        ("(x + y^300)*(x + y^300 + 1)", "(x + y^300)*(x - y^299)", Some(257), "x + y^300"),
        // No point of this field keeps the cofactors' leads.
        ("((y^2 + y)*x + 1)*(x + y)", "((y^2 + y)*x^2 + 1)*(x + y)", Some(2), "x + y"),
    ] {
        assert_eq!(value("gcd", json!({"left": left, "right": right, "modulus": modulus})), gcd);
    }
}

#[test]
fn resultants_are_multiplicative() {
    for (mut random, modulus) in rounds(18).zip(MODULI.into_iter().cycle()) {
        let names = &["x", "y", "z"][..random.usize(2..=3)];
        let [f, g, h] = [(); 3].map(|()| random_polynomial(&mut random, names, 4, 2, 12));
        let variable = random.choice(names);
        let resultant = |left: &str| {
            value("resultant", json!({"left": left, "right": h, "variable": variable, "modulus": modulus}))
        };
        let product = format!("({})*({})", resultant(&f).as_str().unwrap(), resultant(&g).as_str().unwrap());
        assert_eq!(
            resultant(&format!("{f}*{g}")),
            value("normal_form", json!({"polynomial": product, "modulus": modulus}))
        );
        value("discriminant", json!({"polynomial": format!("{f}*{g}"), "variable": variable, "modulus": modulus}));
    }
}

#[test]
fn known_resultants_and_discriminants() {
    let resultant = |left, right| value("resultant", json!({"left": left, "right": right, "variable": "x"}));
    assert_eq!(resultant("x + y", "x^3 + 2"), "-y^3 + 2");
    assert_eq!(resultant("x^3 + 2", "x + y"), "y^3 - 2");
    assert_eq!(resultant("y/2", "x^3"), "1/8*y^3");
    assert_eq!(resultant("y", "z"), "1");
    assert_eq!(resultant("0", "y"), "0");
    assert_eq!(resultant("x - y^(10^9)", "x^2 + 1"), "y^2000000000 + 1");
    let discriminant = |polynomial, modulus: Option<u32>| {
        value("discriminant", json!({"polynomial": polynomial, "variable": "x", "modulus": modulus}))
    };
    assert_eq!(discriminant("x^3 + p*x + q", None), "-4*p^3 - 27*q^2");
    assert_eq!(discriminant("a*x^3 + p*x + q", Some(3)), "2*a*p^3");
    assert_eq!(discriminant("a*x/2 + b", None), "1");
    assert_eq!(discriminant("y^2", None), "0");
    let quintic = discriminant("a*x^5 + b*x^4 + c*x^3 + d*x^2 + f*x + g", None);
    assert_eq!(quintic.as_str().unwrap().split(' ').count().div_ceil(2), 59);
}

#[test]
fn square_free_parts() {
    let parts = |polynomial: &str, modulus: Option<u32>| {
        verified("polynomial.compute.square_free", json!({"polynomial": polynomial, "modulus": modulus}))
    };
    let expected = json!({"value": [["x*y - z", "1"], ["2*y + 1", "2"], ["x^2 - x*z", "5"]], "unit": "-1/4"});
    assert_eq!(parts("(z - x*y)*(y + 1/2)^2*(x - z)^5*x^5", None), expected);
    assert_eq!(
        parts("(x^3 - y)^3*(x + y)^4*y^9", Some(3))["value"],
        json!([["x^3 + 2*y", "3"], ["x + y", "4"], ["y", "9"]])
    );
    // Each direction with constant weights misses a factor.
    assert_eq!(parts("x*y*(x + y)*(x^2 + y)*(y^2 + x)", Some(2))["value"][0][1], "1");
    assert_eq!(parts("3*x*y", Some(3)), json!({"value": [], "unit": "0"}));
}

#[test]
fn forgeries() {
    let gcd = |left, right, modulus: Option<u32>, separation: Json, reason| {
        let cofactors = json!({"left": left, "right": right, "separation": separation});
        refuses(
            "polynomial.gcd",
            json!({"left": left, "right": right, "modulus": modulus}),
            json!({"value": 1}),
            cofactors,
            reason,
        );
    };
    let at = |prime: Option<u32>, x, y| json!({"prime": prime, "points": {"x": {"y": y}, "y": {"x": x}}});
    gcd("x + y", "x + y", None, Json::Null, "need a separation");
    gcd("x + y", "x + y", None, at(Some(7), 1, 2), "not ruled out");
    gcd("x + y", "x + y", None, json!({"points": {"x": {"x": 1}}}), "not ruled out");
    gcd("x*y + y", "x*y", None, at(None, 1, 1), "not ruled out");
    gcd("x*y + 1", "x*y + 1", None, at(None, 0, 0), "both leads vanish");
    gcd("7*x*y + 1", "7*x*y + 1", None, at(Some(7), 1, 1), "both leads vanish");
    gcd("x + y", "x - y", None, at(Some(9), 1, 1), "prime");
    gcd("x^2 + y^2", "x + y", Some(2), at(Some(7), 1, 1), "second modulus");
    gcd("0", "x*y", None, at(None, 1, 1), "shared with zero");

    let square_free = |direction: Json, reason| {
        let answer = json!({"value": [["x*y^2", 1]], "unit": 1});
        refuses(
            "polynomial.square_free",
            json!({"polynomial": "x*y^2"}),
            answer,
            json!({"direction": direction}),
            reason,
        );
    };
    square_free(Json::Null, "need a direction");
    square_free(json!({"weights": {"x": 1, "y": 1}, "separation": at(None, 1, 1)}), "not ruled out");
    let input = json!({"left": "x + y", "right": "x^3 + 2", "variable": "x"});
    refuses("polynomial.resultant", input, json!({"value": "y^3 - 2"}), json!({}), "not the resultant");
}
