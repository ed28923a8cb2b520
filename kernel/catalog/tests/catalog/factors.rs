use jacobian_check::Refusal;
use serde_json::{Value as Json, json};

use crate::polynomial::expanded;
use crate::support::{gate, random_integer, refuses, rounds, verified};
use crate::univariate::PRIMES;

fn factored(polynomial: &str, modulus: Json) -> Json {
    verified("polynomial.compute.factorization", json!({"polynomial": polynomial, "modulus": modulus}))
}

fn degrees(polynomial: &str, modulus: Json) -> Vec<usize> {
    let degree = |power: &Json| {
        let lead = power[0].as_str().unwrap().split(' ').next().unwrap();
        lead.split_once('^').map_or(1, |(_, exponent)| exponent.parse().unwrap())
    };
    factored(polynomial, modulus)["value"].as_array().unwrap().iter().map(degree).collect()
}

/// The product of x ± sqrt(p) ± … over all signs.
fn swinnerton_dyer(primes: &[u32]) -> String {
    primes.iter().fold("x".to_owned(), |earlier, prime| {
        // As f(x + s) = even + s*odd where s^2 = p, the norm is even^2 - p*odd^2.
        let payload =
            json!({"left": earlier.replace('x', "(x + s)"), "right": format!("s^2 - {prime}"), "variables": ["s", "x"]});
        let remainder = verified("polynomial.compute.division", payload)["remainder"].as_str().unwrap().to_owned();
        let [even, sum] = ["0", "1"].map(|value| remainder.replace('s', value));
        expanded(&format!("({even})^2 - {prime}*({sum} - ({even}))^2")).as_str().unwrap().to_owned()
    })
}

#[test]
fn conventions() {
    for id in ["polynomial.compute.factorization", "polynomial.compute.square_free"] {
        let split =
            |polynomial: &str, modulus: Json| verified(id, json!({"polynomial": polynomial, "modulus": modulus}));
        assert_eq!(split("0", json!(null)), json!({"value": [], "unit": "0"}));
        assert_eq!(split("-3/4", json!(null)), json!({"value": [], "unit": "-3/4"}));
        assert_eq!(split("5*x + 10", json!(5)), json!({"value": [], "unit": "0"}));
        assert_eq!(split("-(t/2 + 1/3)^2", json!(null)), json!({"value": [["3*t + 2", "2"]], "unit": "-1/36"}));
        assert_eq!(split("2*x^9 + 2", json!(3)), json!({"value": [["x + 1", "9"]], "unit": "2"}));
    }
    let value = json!([["x - 1", "1"], ["x", "1"], ["x + 1", "1"]]);
    assert_eq!(factored("-6*x^3 + 6*x", json!(null)), json!({"value": value, "unit": "-6"}));
}

#[test]
fn multiplicities_around_the_characteristic() {
    let payload = json!({"polynomial": "x^3*(x + 1)^4*(x + 2)^9*(x^2 + 1)^4*(x^2 + x + 2)", "modulus": 3});
    let value = json!([["x^2 + x + 2", "1"], ["x", "3"], ["x^3 + x^2 + x + 1", "4"], ["x + 2", "9"]]);
    assert_eq!(verified("polynomial.compute.square_free", payload)["value"], value);
}

#[test]
fn cyclotomic_products() {
    assert_eq!(degrees("x^105 - 1", json!(null)), [1, 2, 4, 6, 8, 12, 24, 48]);
    assert_eq!(degrees("(x^12 + 1)^2*(x^2 + x + 1)", json!(null)), [2, 4, 8]);
    // Not of that form, though the first is mirrored.
    assert_eq!(degrees("(x^15 - 1)*(x^2 + 3*x + 1)", json!(null)), [1, 2, 2, 4, 8]);
    assert_eq!(degrees("x^60 - 2^60", json!(null)), [1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 8, 16]);
}

#[test]
fn polynomials_that_split_modulo_every_prime() {
    assert_eq!(swinnerton_dyer(&[2, 3]), "x^4 - 10*x^2 + 1");
    assert_eq!(degrees(&swinnerton_dyer(&[2, 3, 5, 7, 11]), json!(null)), [32]);
    for shift in ["(2x + 2)", "(2x - 1)", "(3x + 1)"] {
        assert_eq!(degrees(&swinnerton_dyer(&[2, 3, 5, 7]).replace('x', shift), json!(null)), [16]);
    }
    let [first, second] = [swinnerton_dyer(&[2, 3, 5, 7]), swinnerton_dyer(&[3, 7, 13])];
    assert_eq!(
        degrees(&format!("({first})*({})*({second})", first.replace('x', "(3x + 1)")), json!(null)),
        [8, 16, 16]
    );
}

/// Eisenstein's criterion at 2 makes each planted factor irreducible.
#[test]
fn planted_factors_are_recovered() {
    let shapes = [(30, 1, 3), (3, 4, 400), (6, 7, 1), (3, 40, 9)].into_iter().cycle();
    for (mut random, (count, degree, digits)) in rounds(12).zip(shapes) {
        let factor = |index: usize| {
            let mut draw = || random_integer(&mut random, digits);
            let middle: String =
                (1..degree + index % 2).map(|exponent| format!(" + 2*({})*x^{exponent}", draw())).collect();
            format!(
                "((2*({}) + 1)*x^{}{middle} + 4*({}) + 2)^{}",
                draw(),
                degree + index % 2,
                draw(),
                1 + index % 3 / 2
            )
        };
        let mut planted: Vec<_> = (0..count).map(|index| degree + index % 2).collect();
        planted.sort_unstable();
        assert_eq!(degrees(&(0..count).map(factor).collect::<String>(), json!(null)), planted);
    }
}

#[test]
fn factors_modulo_each_kind_of_prime() {
    assert_eq!(degrees("x^64 - x", json!(2)), [1, 1, 2, 3, 3, 6, 6, 6, 6, 6, 6, 6, 6, 6]);
    assert_eq!(degrees("x^101 - x", json!(101)), [1; 101]);
    assert_eq!(degrees("x^101 - x - 1", json!(101)), [101]);
    // Modulo p, the 41st roots of unity other than 1 all have the degree that is the order of p modulo 41.
    for prime in PRIMES {
        let residue = verified("polynomial.compute.resultant", json!({"left": "x", "right": prime, "modulus": 41}));
        let residue: usize = residue["value"].as_str().unwrap().parse().unwrap();
        let order = 1 + std::iter::successors(Some(residue), |power| Some(power * residue % 41))
            .position(|power| power == 1)
            .unwrap();
        assert_eq!(degrees("x^41 - 1", json!(prime))[1..], vec![order; 40 / order], "{prime}");
    }
}

#[test]
fn product_forgeries() {
    let forged = |polynomial: &str, modulus: Json, unit: &str, value: Json, reason| {
        let (input, answer) =
            (json!({"polynomial": polynomial, "modulus": modulus}), json!({"value": value, "unit": unit}));
        refuses("polynomial.factorization", input.clone(), answer.clone(), json!({"reasons": []}), reason);
        refuses("polynomial.square_free", input, answer, json!({"coprime_modulo": 5}), reason);
    };
    forged("0", json!(null), "0", json!([["x", 1]]), "zero has no factors");
    forged("x", json!(null), "1", json!([["x + 1", 0], ["x", 1]]), "a constant");
    forged("x^2", json!(null), "1", json!([["1", 1], ["x", 2]]), "a constant");
    forged("x + 1", json!(null), "1/2", json!([["2x + 2", 1]]), "common factor");
    forged("x + 1", json!(null), "-1", json!([["-x - 1", 1]]), "not positive");
    forged("x + 1", json!(null), "2", json!([["x/2 + 1/2", 1]]), "not an integer");
    forged("2x + 1", json!(5), "1", json!([["2x + 1", 1]]), "monic");
    forged("x + 1", json!(5), "1", json!([["x + 6", 1]]), "least residue");
    forged("x + 1", json!(5), "6", json!([["x + 1", 1]]), "least residue");
    forged("x^2 + 1", json!(null), "1", json!([["x + 1", 2]]), "not the polynomial");
}

#[test]
fn square_free_forgeries() {
    let forged = |polynomial: &str, modulus: Json, value: Json, reason| {
        let input = json!({"polynomial": polynomial, "modulus": modulus});
        refuses(
            "polynomial.square_free",
            input,
            json!({"value": value, "unit": 1}),
            json!({"coprime_modulo": 5}),
            reason,
        );
    };
    forged("x^2 + x", json!(null), json!([["x", 1], ["x + 1", 1]]), "do not rise");
    forged("x^3", json!(null), json!([["x", 1], ["x", 2]]), "square-free and coprime");
    forged("(5x + 1)^2*x", json!(null), json!([["(5x + 1)^2*x", 1]]), "square-free and coprime");
    forged("x^3 + 1", json!(3), json!([["x^3 + 1", 1]]), "square-free and coprime");
}

#[test]
fn irreducibility_forgeries() {
    let evidence = |polynomial: &str, modulus: Json, reason: Json| {
        let input = json!({"polynomial": polynomial, "modulus": modulus});
        (input, json!({"value": [[polynomial, 1]], "unit": 1}), json!({"reasons": [reason]}))
    };
    let forged = |polynomial: &str, modulus: Json, reason: Json, why| {
        let (input, answer, certificate) = evidence(polynomial, modulus, reason);
        refuses("polynomial.factorization", input, answer, certificate, why);
    };
    let twice = json!({"value": [["x", 1], ["x", 1]], "unit": 1});
    refuses("polynomial.factorization", json!({"polynomial": "x^2"}), twice, json!({"reasons": []}), "twice");
    // Factors whose degrees divide the whole's, and factors whose degrees do not.
    forged("x^2 + 1", json!(5), json!({}), "reducible");
    forged("x^5 + x^4 + 1", json!(2), json!({}), "reducible");
    forged("x^2 + 1", json!(null), json!({"cyclotomic": 5}), "totient");
    forged("x^2 - 1", json!(null), json!({"cyclotomic": 4}), "not that cyclotomic");

    let lifted = |prime: u32, exponent: u32, factors: Json, weights: Json| json!({"lifted": {"prime": prime, "exponent": exponent, "factors": factors, "positions": [0], "weights": weights}});
    let over_q = |polynomial, reason, why| forged(polynomial, json!(null), reason, why);
    over_q("x^2 - 1", lifted(4, 1, json!([[-1, 0, 1]]), json!([])), "not a prime");
    over_q("x^2 - 1", lifted(3, 0, json!([[1, 0, 1]]), json!([])), "exponent is 0");
    over_q("3x^2 + 4x + 1", lifted(3, 1, json!([[1, 1]]), json!([])), "divides the lead");
    over_q("x^2 - 1", lifted(2, 1, json!([[1, 1], [1, 1]]), json!([[1]])), "repeated factor");
    over_q("x^2 - 1", lifted(3, 1, json!([[-1, 0, 1]]), json!([])), "not irreducible");
    over_q("x^2 - 1", lifted(3, 1, json!([[1, 0, 1]]), json!([])), "do not multiply");
    over_q("x^2 - 1", lifted(3, 5, json!([[1, 1], [-1, 1]]), json!([])), "needs weights");
    over_q("x^2 - 1", lifted(3, 5, json!([[1, 1], [-1, 1]]), json!([[]])), "one weight");
    for weight in [0, 1, -60, 121, 122] {
        over_q("x^2 - 1", lifted(3, 5, json!([[1, 1], [-1, 1]]), json!([[weight]])), "do not exclude");
    }
    // 57^2 is -1 modulo 125. Each of these two factors is far from 0, and their sum is not.
    over_q(
        "x^3 + x",
        json!({"lifted": {"prime": 5, "exponent": 3, "factors": [[57, 1], [-57, 1], [0, 1]], "positions": [1], "weights": [[1], [1]]}}),
        "do not exclude",
    );

    let check = |(input, answer, certificate)| gate("polynomial.factorization", &input, &answer, &certificate);
    assert_eq!(check(evidence("x^2 + 1", json!(null), lifted(5, 3, json!([[57, 1], [-57, 1]]), json!([[1]])))), Ok(()));
    assert!(matches!(check(evidence("x^2 - 1", json!(null), json!({}))), Err(Refusal::Open(_))));
}
