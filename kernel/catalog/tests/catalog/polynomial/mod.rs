mod elementary;
mod fractions;
mod ideal;
mod real;
mod several;
mod solution;

use serde_json::{Value as Json, json};

use crate::support::{error, random_polynomial, refuses, rounds, verified};

pub fn expanded(polynomial: &str) -> Json {
    verified("polynomial.compute.normal_form", json!({"polynomial": polynomial}))["value"].take()
}

#[test]
fn products_agree_with_the_checker_on_every_path() {
    let many = ["a", "b", "c", "d", "f", "g", "h", "i"];
    // Variables, terms, degree and digits that lead to: windows of words, windows of big numbers, one large
    // integer, hashed words, hashed big numbers, and monomials too wide to pack.
    let shapes: [(&[&str], _, _, _); 6] = [
        (&many[..3], 60, 14, 5),
        (&many[..2], 12, 5, 30),
        (&many[..1], 150, 100, 40),
        (&many[..3], 6, 900, 3),
        (&many[..3], 6, 900, 30),
        (&many, 5, 5000, 3),
    ];
    for (mut random, (variables, terms, degree, digits)) in rounds(24).zip(shapes.into_iter().cycle()) {
        let [left, right] = [(); 2].map(|()| random_polynomial(&mut random, variables, terms, degree, digits));
        assert_eq!(expanded(&format!("{left}*{right} - {right}*({left} - 1)")), expanded(&right));
        expanded(&format!("{left}*{right}"));
    }
}

#[test]
fn powers() {
    assert_eq!(expanded("(2x - y/3)^3"), "8*x^3 - 4*x^2*y + 2/3*x*y^2 - 1/27*y^3");
    assert_eq!(expanded("(x^2 + x + 1)^9*(x - 1)^9"), expanded("(x^3 - 1)^9"));
    assert_eq!(expanded("(x - x)^0 + 0^0 + (x - x)^4000000000"), "2");
    assert_eq!(expanded("x^(10^9)*x"), "x^1000000001");
}

#[test]
fn identities_of_rational_functions() {
    let holds = |left: &str, right: &str| verified("polynomial.identity.verify", json!({"left": left, "right": right}));
    assert_eq!(holds("(x^2 - 1)/(x - 1)", "x + 1"), json!({"value": true}));
    assert_eq!(holds("1/(1 + 1/x)", "1 - (x + 1)^-1"), json!({"value": true}));
    assert_eq!(holds("(x + y)^2", "x^2 + y^2"), json!({"value": false, "point": {"x": "1", "y": "1"}}));
    assert_eq!(holds("1/2", "0.5"), json!({"value": true}));
    assert_eq!(holds("1/3", "0.3333"), json!({"value": false, "point": {}}));
    // The sides agree or are undefined at the first points tried.
    assert!(holds("x*(x^2 - 1)*(x^2 - 4)/(x - 3)", "0")["point"]["x"].is_string());
    // No point's value fits in memory, so the difference is shown by expanding.
    assert_eq!(holds("x^(10^9)*(x^3 - x)", "0"), json!({"value": false}));
    assert!(error("polynomial.identity.verify", json!({"left": "1/(x - x)", "right": "1/(x - x)"})).contains("zero"));
}

#[test]
fn identity_forgeries() {
    let forged = |left: &str, right: &str, answer, reason| {
        refuses("polynomial.identity", json!({"left": left, "right": right}), answer, json!({}), reason);
    };
    forged("x^2", "x", json!({"value": true}), "the sides differ");
    forged("x", "x", json!({"value": false}), "the sides are equal");
    forged("x^2", "x", json!({"value": true, "point": {"x": 2}}), "no point of difference");
    forged("x^2", "x", json!({"value": false, "point": {"x": 1}}), "agree at the point");
    forged("x", "y", json!({"value": false, "point": {"x": 1}}), "exactly the variables");
    forged("x/x", "1", json!({"value": false, "point": {"x": 0}}), "divides by zero");
    forged("1/(x - x)", "2/(x - x)", json!({"value": true}), "divides by zero");
    forged("(1/(x - x))^0", "1", json!({"value": true}), "divides by zero");
    refuses(
        "polynomial.normal_form",
        json!({"polynomial": "(x+1)^2"}),
        json!({"value": "x^2 + 1"}),
        json!({}),
        "not the expansion",
    );
}

#[test]
fn dense_products_go_by_blocks() {
    // One digit, several digits, and one variable.
    for written in
        ["(x - 2y + z + 1)^9", "(10^25*x - y/7 + 3^40)^14", "((x - 3)^70 + (5*x + 1)^61)", "(x*y^3 - y^4 - 1)^17"]
    {
        expanded(&format!("{written}*({written} + x)"));
    }
    // Sums of the largest digits, all of one sign.
    let full =
        |bits| format!("({})", (0..600).map(|k| format!("(2^{bits} - 1)*x^{k}")).collect::<Vec<_>>().join(" + "));
    for bits in [44, 45, 46, 47, 91] {
        expanded(&format!("{0}*-{0}", full(bits)));
    }
}

#[test]
fn expansion_and_identities_modulo_a_prime() {
    let reduced = |polynomial: &str, modulus: &str| {
        verified("polynomial.compute.normal_form", json!({"polynomial": polynomial, "modulus": modulus}))["value"]
            .take()
    };
    assert_eq!(reduced("(x + y)^343 - x/2", "7"), "x^343 + 3*x + y^343");
    assert_eq!(reduced("3^(10^9) - x", "2"), "x + 1");
    assert_eq!(reduced("-1", "2^89 - 1"), "618970019642690137449562110");
    let holds = |left: &str, right: &str| {
        verified("polynomial.identity.verify", json!({"left": left, "right": right, "modulus": 3}))
    };
    assert_eq!(holds("1/(x + 1)^3", "1/(x^3 + 1)"), json!({"value": true}));
    assert_eq!(holds("x^3", "x"), json!({"value": false}));
    assert_eq!(holds("x^2", "x")["point"], json!({"x": "2"}));
    assert!(error("polynomial.compute.normal_form", json!({"polynomial": "x/6", "modulus": 3})).contains("zero"));
    assert!(error("polynomial.compute.normal_form", json!({"polynomial": "x", "modulus": 6})).contains("not prime"));

    let sides = |modulus| json!({"left": "x + 3", "right": "x", "modulus": modulus});
    refuses(
        "polynomial.identity",
        sides(3),
        json!({"value": false, "point": {"x": 1}}),
        json!({}),
        "agree at the point",
    );
    refuses("polynomial.identity", sides(5), json!({"value": false, "point": {"x": 6}}), json!({}), "least residue");
    refuses("polynomial.identity", sides(4), json!({"value": false}), json!({}), "prime");
}
