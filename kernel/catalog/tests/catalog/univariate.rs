use serde_json::{Value as Json, json};

use crate::polynomial::expanded;
use crate::support::{error, random_polynomial, refuses, rounds, verified};

/// One for each kind of arithmetic, and the edges between them.
pub const PRIMES: [&str; 7] = ["2", "3", "2^26 - 5", "2^26 + 15", "2^61 - 1", "2^64 - 59", "2^89 - 1"];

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
        // The first or second prime tried divides a lead or the content, or makes coprime polynomials agree.
        ("(2^26 - 5)*x^2 + x", "x*(x + 1)", "x"),
        ("(2^26 - 5)*(x^2 + x)", "(2^26 - 5)*(x^2 - x)", "x"),
        ("(x + 1)*(x + 2)", "(x + 1)*(x + 2 + 2^26 - 5)", "x + 1"),
        ("(x + 2^40)*(x + 2)", "(x + 2^40)*(x + 2 + 2^26 - 27)", "x + 1099511627776"),
    ];
    for (left, right, gcd) in cases {
        assert_eq!(verified("polynomial.compute.gcd", json!({"left": left, "right": right}))["value"], gcd);
    }
    let modulo = |left: &str, right: &str, modulus: u32| json!({"left": left, "right": right, "modulus": modulus});
    assert_eq!(verified("polynomial.compute.gcd", modulo("7*x", "14", 7))["value"], "0");
    assert_eq!(verified("polynomial.compute.gcd", modulo("7*x", "x/2 - 1", 7))["value"], "x + 5");
    assert!(error("polynomial.compute.gcd", modulo("x/7", "x", 7)).contains("denominator"));
    assert!(error("polynomial.compute.gcd", modulo("x", "x", 6)).contains("not prime"));
}

#[test]
fn a_planted_gcd_is_recovered() {
    let shapes = [(1, 1), (3, 45), (30, 3), (60, 40)].into_iter().cycle();
    for ((mut random, (degree, digits)), prime) in rounds(20).zip(shapes).zip(PRIMES[2..].iter().cycle()) {
        let [low, f, g] = [(); 3].map(|()| random_polynomial(&mut random, &["x"], degree as usize + 1, degree, digits));
        let common = format!("(x^{} + {low})", degree + 1);
        let mut payload = json!({"left": format!("{common}*{f}"), "right": format!("{common}*({f}*{g} + 1)")});
        assert_eq!(verified("polynomial.compute.gcd", payload.clone())["value"], expanded(&common));
        payload["modulus"] = json!(prime);
        let reduced = verified("polynomial.compute.gcd", json!({"left": common, "right": 0, "modulus": prime}));
        assert_eq!(verified("polynomial.compute.gcd", payload), reduced);
    }
}

#[test]
fn gcd_forgeries() {
    let forged = |[left, right]: [&str; 2], modulus: Json, gcd: &str, [u, v, prime]: [&str; 3], reason| {
        let (input, cofactors) = (
            json!({"left": left, "right": right, "modulus": modulus}),
            json!({"left": u, "right": v, "coprime_modulo": prime}),
        );
        refuses("polynomial.gcd", input, json!({"value": gcd}), cofactors, reason);
    };
    forged(["0", "0"], json!(null), "1", ["0", "0", "2"], "gcd of 0 and 0");
    forged(["2x", "2x"], json!(null), "2x", ["1", "1", "5"], "not monic");
    forged(["x", "x + 1"], json!(null), "x", ["1", "1", "5"], "not a common divisor");
    forged(["x", "x"], json!(null), "1", ["x", "x", "5"], "not shown to be coprime");
    forged(["x", "0"], json!(null), "1", ["x", "0", "5"], "not shown to be coprime");
    forged(["x", "x + 1"], json!(null), "1", ["x", "x + 1", "6"], "not a prime");
    // Modulo 5 the common factor 5x + 1 is a unit.
    forged(["5x + 1", "5x + 1"], json!(null), "1", ["5x + 1", "5x + 1", "5"], "not shown to be coprime");
    // The certificate's prime does not stand in for the modulus.
    forged(["x^2 + 1", "x + 2"], json!(5), "1", ["x^2 + 1", "x + 2", "7"], "not shown to be coprime");
    forged(["x + 1", "x + 1"], json!(5), "x + 6", ["1", "1", "5"], "least residue");
    forged(["x", "x"], json!(6), "x", ["1", "1", "5"], "prime");
}

fn resultant(left: &str, right: &str, modulus: Json) -> Json {
    verified("polynomial.compute.resultant", json!({"left": left, "right": right, "modulus": modulus}))["value"].take()
}

#[test]
fn resultant_conventions() {
    let cases = [
        ("0", "x", "0"),
        ("3", "0", "0"),
        ("3", "5", "1"),
        ("-2", "x^3 + 1", "-8"),
        ("x^3 + 2", "x + 3", "25"),
        ("t^2/2 - 1", "t/3", "-1/9"),
        ("x^2 - 1", "x^5 + 1", "0"),
        // The first prime tried divides a lead, or the lead of a remainder.
        ("x^2 + 1", "(2^26 - 5)*x + 1", "4503598956281882"),
        ("(2^26 - 5)*x + 1", "x^2 + 1", "4503598956281882"),
        ("x^3 + (2^26 - 5)*x + 1", "x^2", "1"),
    ];
    for (left, right, value) in cases {
        assert_eq!(resultant(left, right, json!(null)), value, "{left}, {right}");
    }
    assert_eq!(resultant("7*x^2 + x", "2*x + 1", json!(7)), "1");
}

/// The resultant of a product of x - a with g is the product of the values g(a).
#[test]
fn a_planted_resultant_is_recovered() {
    let shapes = [(1, 4, 60), (5, 5, 2), (12, 11, 25), (30, 70, 3)].into_iter().cycle();
    for ((mut random, (roots, degree, digits)), prime) in rounds(20).zip(shapes).zip(PRIMES[2..].iter().cycle()) {
        let right = random_polynomial(&mut random, &["x"], degree as usize, degree, digits);
        let roots: Vec<_> = (0..roots).map(|_| format!("({})", random.i32(-50..50))).collect();
        let left: String = roots.iter().map(|root| format!("(x - {root})")).collect();
        let values: Vec<_> = roots.iter().map(|root| right.replace('x', root)).collect();
        assert_eq!(resultant(&left, &right, json!(null)), expanded(&values.join("*")));
        assert_eq!(resultant(&left, &right, json!(prime)), resultant("x", &values.join("*"), json!(prime)));
    }
}

#[test]
fn discriminants() {
    let cases = [
        ("0", None, "0"),
        ("5", None, "0"),
        ("3*x + 1", None, "1"),
        ("x^2/2 + 3*x - 1", None, "11"),
        ("-2*x^3 + x + 1", None, "-100"),
        ("x^5 - x - 1", None, "2869"),
        ("(x - 1)^2*(x + 4)", None, "0"),
        // Remainders fall by many degrees at once.
        ("(x^12 + 1)^2", None, "0"),
        ("x^12 + 1", None, "8916100448256"),
        // The derivative loses degree, or vanishes.
        ("2*x^5 + x + 1", Some(5), "3"),
        ("x^5 + 2", Some(5), "0"),
        ("5*x^3 + x^2 + 1", Some(5), "1"),
    ];
    for (polynomial, modulus, value) in cases {
        let payload = json!({"polynomial": polynomial, "modulus": modulus});
        assert_eq!(verified("polynomial.compute.discriminant", payload)["value"], value, "{polynomial}");
    }
}

#[test]
fn resultant_forgeries() {
    let forged = |left: &str, modulus: Json, value: &str, reason| {
        let input = json!({"left": left, "right": "x^3 + 2", "modulus": modulus});
        refuses("polynomial.resultant", input, json!({"value": value}), json!({}), reason);
    };
    // The last two agree with the answer modulo the checker's first prime.
    for value in ["25", "-25/2", "-25 + (2^62 + 135)", "-25 - (2^62 + 135)"] {
        forged("x + 3", json!(null), value, "not the resultant");
    }
    forged("x + 2^70", json!(null), "(2 - 2^210) + (2^62 + 135)", "not the resultant");
    forged("0", json!(null), "1", "not the resultant");
    forged("x + 3", json!(7), "4", "not the resultant");
    forged("x + 3", json!(7), "10", "least residue");
    for (polynomial, value) in [("x^2 + 1", "4"), ("3", "1")] {
        let input = json!({"polynomial": polynomial});
        refuses("polynomial.discriminant", input, json!({"value": value}), json!({}), "not the discriminant");
    }
}

#[test]
fn cyclotomic_polynomials_multiply_to_a_binomial() {
    let of = |n: u32| verified("polynomial.compute.cyclotomic", json!({"n": n}))["value"].as_str().unwrap().to_owned();
    for n in [1, 2, 36, 210] {
        let factors: Vec<_> = (1..=n).filter(|d| n % d == 0).map(|d| format!("({})", of(d))).collect();
        assert_eq!(expanded(&factors.join("*")), expanded(&format!("x^{n} - 1")));
    }
    assert!(of(105).contains("- 2*x^41"));
    assert_eq!(of(1 << 31), "x^1073741824 + 1");
    assert!(error("polynomial.compute.cyclotomic", json!({"n": 0})).contains("order 0"));
}

#[test]
fn cyclotomic_forgeries() {
    for (n, value, reason) in [
        (4, "y^2 + 1", "not x"),
        (5, "x^2 + 1", "common factor"),
        (6, "x^3 + 1", "common factor"),
        (2, "x/2 + 1/2", "fraction"),
        (2, "0", "zero"),
        (1, "x + 1", "x - 1"),
        (5, "x^2 + x + 1", "totient"),
        (6, "x^2 + x + 1", "not that cyclotomic"),
    ] {
        refuses("polynomial.cyclotomic", json!({"n": n}), json!({"value": value}), json!({}), reason);
    }
}
