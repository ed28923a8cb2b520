use jacobian_check::Refusal;
use serde_json::{Value as Json, json};

use crate::support::{error, gate, invoke, is_verified, refuses, rounds, runtime, unknown, verified};

const ENCLOSURE: &str = "analysis.compute.enclosure";
const INEQUALITY: &str = "analysis.decide.inequality";

fn enclosed(expression: &str, digits: u32) -> Json {
    verified(ENCLOSURE, json!({"expression": expression, "digits": digits}))
}

fn decided(inequality: &str) -> Json {
    verified(INEQUALITY, json!({"inequality": inequality}))["value"].take()
}

#[test]
fn known_digits() {
    for (expression, decimal) in [
        ("pi", "3.141592653589"),
        ("-e", "-2.718281828459"),
        ("log(10)", "2.302585092994"),
        ("log10(2)", "0.301029995663"),
        ("cbrt(-2)", "-1.259921049894"),
        ("root(2, 12)", "1.059463094359"),
        ("2^sqrt(2)", "2.665144142690"),
        ("sin(10^22)", "-0.852200849767"),
        ("cos(1)", "0.540302305868"),
        ("tan(1)", "1.557407724654"),
        ("cot(1)", "0.642092615934"),
        ("asin(-1)", "-1.570796326794"),
        ("acos(-1/2)", "2.094395102393"),
        ("atan(-10)", "-1.471127674303"),
        ("sinh(1)", "1.175201193643"),
        ("sech(1)", "0.648054273663"),
        ("tanh(-1)", "-0.761594155955"),
        ("asinh(-1)", "-0.881373587019"),
        ("acosh(2)", "1.316957896924"),
        ("atanh(1/2)", "0.549306144334"),
        ("|3 - pi|", "0.141592653589"),
        ("exp(-20)", "0.00000000206115362243"),
        ("(1 + 10^-30)^(10^30)", "2.718281828459"),
        ("exp(pi*sqrt(163))", "262537412640768743.999999999999"),
    ] {
        assert_eq!(enclosed(expression, 12)["decimal"], decimal, "{expression}");
    }
}

#[test]
fn fractions_are_their_own_enclosures() {
    for (expression, value) in [
        ("-1/3", "-1/3"),
        ("sqrt(9/4) + 8^(-2/3)", "7/4"),
        ("0^0 + 0^pi + 1^pi + 0*e + 0/e", "2"),
        ("exp(0) + log(1) + acos(1) + acosh(1) + asin(0) + tanh(0) + cosh(0) + tan(0) + atanh(0)", "2"),
        ("floor(-pi) + ceil(e) + floor(-1/2) + 4!", "22"),
        ("(-1)^(10^30 + 1)", "-1"),
    ] {
        assert_eq!(enclosed(expression, 5)["value"], json!([value, value]), "{expression}");
    }
    assert_eq!(enclosed("-1/4", 2)["decimal"], "-0.25");
    assert_eq!(enclosed("(1 + 1/100)^100", 2)["value"], json!(["27/10", "271/100"]));
}

#[test]
fn a_constant_on_the_grid_is_straddled() {
    assert_eq!(enclosed("sin(pi)", 2), json!({"value": ["-1/1000", "1/1000"], "decimal": "0.00"}));
    assert_eq!(enclosed("-sqrt(2)^2", 0), json!({"value": ["-21/10", "-19/10"], "decimal": "-2"}));
    assert_eq!(enclosed("exp(-10^9)", 2)["value"], json!(["0", "1/100"]));
}

#[test]
fn long_ends_are_printed_as_the_checker_prints_them() {
    for expression in ["pi", "-e/1000", "1 - pi/10^60", "pi/10^60 - 1", "3/4 + pi/10^60", "-exp(-10^6)"] {
        for digits in 40..50 {
            let payload = json!({"expression": expression, "digits": digits});
            assert_eq!(invoke(&runtime(), ENCLOSURE, &payload, "EXPLORE")["output"], enclosed(expression, digits));
        }
    }
}

#[test]
fn thousands_of_digits() {
    let decimal = enclosed("exp(pi*sqrt(163))", 10_000)["decimal"].take();
    assert_eq!(decimal.as_str().unwrap().len(), 10_019);
    // Feynman's point: six nines from place 762.
    assert!(
        enclosed("4*atan(1) + log(3) - 2*log(sqrt(3))*(sin(5)^2 + cos(5)^2)", 767)["decimal"]
            .as_str()
            .unwrap()
            .ends_with("1134999999")
    );
}

fn random_constant(random: &mut fastrand::Rng, depth: u32) -> String {
    if depth == 0 {
        return match random.u8(..6) {
            0 => "pi".to_owned(),
            1 => format!("(10^{})", random.i32(-40..20)),
            _ => format!("({}/{})", random.i32(-20..40), random.u8(1..20)),
        };
    }
    let inner = random_constant(random, depth - 1);
    let functions = "sqrt cbrt exp log sin cos tan cot asin acos atan sinh cosh tanh asinh acosh atanh abs floor";
    match random.choice(['+', '-', '*', '/', '^', 'f', 'f', 'f', 'f']).unwrap() {
        'f' => format!("{}({inner})", functions.split(' ').nth(random.usize(..19)).unwrap()),
        operator => format!("({inner} {operator} {})", random_constant(random, depth / 2)),
    }
}

/// The checker's series are not the producer's, so each verified answer is an agreement of the two.
#[test]
fn random_constants_verify_wherever_they_are_found() {
    let (runtime, mut found) = (runtime(), 0);
    for mut random in rounds(200) {
        let (depth, digits) = (random.u32(1..4), random.choice([0, 5, 40, 150]).unwrap());
        let constant = random_constant(&mut random, depth);
        let size = json!({"inequality": format!("10^-200 < abs({constant}) < 10^200"), "max_digits": 200});
        let is_moderate = invoke(&runtime, INEQUALITY, &size, "VERIFY");
        assert!(is_verified(&is_moderate) || is_moderate["output"]["value"].is_null(), "{is_moderate}");
        assert_ne!(is_moderate["diagnostics"][0]["code"], "internal_fault", "{is_moderate}");
        if is_moderate["conclusion"] == "TRUE" {
            enclosed(&constant, digits);
            found += 1;
        }
    }
    assert!(found > 80, "{found}");
}

#[test]
fn comparisons() {
    for inequality in [
        "1/2 <= 1/2",
        "sqrt(4) ≥ 2",
        "0.1 + 0.2 = 0.3",
        "223/71 < π < 22/7",
        "pi ≠ 355/113",
        "3^20000 <= 9^10000",
        "exp(10^9) > 2^(10^9)",
        "sin(10^-500) < 10^-500",
        "sinh(10^-300) > 0",
        "-2^2 == -4",
        "2^3^2 == 512",
    ] {
        assert_eq!(decided(inequality), true, "{inequality}");
    }
    for inequality in ["1/2 < 1/2", "pi == 22/7", "pi <= pi < 3", "0 > exp(-10^9)"] {
        assert_eq!(decided(inequality), false, "{inequality}");
    }
}

#[test]
fn what_cannot_be_told_is_unknown() {
    for inequality in ["pi <= pi", "sqrt(2)^2 == 2", "sin(pi) != 0", "2 < 1 < 1/sin(pi)", "exp(exp(100)) > 0"] {
        unknown(INEQUALITY, json!({"inequality": inequality, "max_digits": 200}));
    }
    for inequality in ["sqrt(sin(pi)) < 1", "0*tan(pi/2) < 1", "asin(sin(pi/2)) > 0", "floor(log(e)) > -1"] {
        let scope = unknown(INEQUALITY, json!({"inequality": inequality, "max_digits": 200}))["scope"].take();
        assert!(scope.as_str().unwrap().contains("With 200 digits, an argument"), "{scope}");
    }
    unknown(ENCLOSURE, json!({"expression": "1/(sqrt(2)^2 - 2)"}));
}

const UNDEFINED: [&str; 14] = [
    "1/0",
    "0^-1",
    "0^(-pi)",
    "sqrt(3 - pi)",
    "(-8)^(1/3)",
    "log(0)",
    "0*log(-e)",
    "asin(2)",
    "acos(-pi)",
    "cot(0)",
    "acosh(-2)",
    "atanh(1)",
    "(1/2)!",
    "(-1)!",
];

#[test]
fn an_undefined_constant_is_an_error_and_has_no_evidence() {
    for expression in UNDEFINED {
        assert!(error(ENCLOSURE, json!({"expression": expression})).contains("no real value"), "{expression}");
        let input = json!({"inequality": format!("0*({expression}) < 1")});
        refuses("analysis.inequality", input, json!({"value": true}), json!({"bits": 0}), "outside the domain");
    }
}

#[test]
fn the_claim_shows_how_a_text_was_read() {
    for (typed, read) in [
        ("2pi + 3√2/2", "2*pi + 3*sqrt(2)/2"),
        ("-2^2 − Log(E)", "-(2^2) - ln(e)"),
        ("π²/6 + e**{1/2} + arctan(1)^2", "pi^2/6 + e^(1/2) + atan(1)^2"),
        ("2e^2 + 1e-3 + 2e3 + log₂(3)", "2*e^2 + 1e-3 + 2e3 + log2(3)"),
        ("\u{feff} (1 + 2)(3 + 4) ×\r\n| |1| - 2|", "(1 + 2)*(3 + 4)*abs(abs(1) - 2)"),
    ] {
        let claim = invoke(&runtime(), ENCLOSURE, &json!({"expression": typed}), "VERIFY")["claim"].take();
        assert!(claim.as_str().unwrap().starts_with(&format!("{read} is within 10^-20")), "{claim}");
    }
}

#[test]
fn ambiguous_texts_are_refused() {
    for (typed, cause) in [
        ("sin 2^2", "no brackets"),
        ("sin^-1(1)", "no brackets"),
        ("1/2pi", "outside the divisor"),
        ("1/2 sqrt(2)", "outside the divisor"),
        ("e^2pi", "outside the exponent"),
        ("2^1/2", "outside the exponent"),
        ("√2pi", "outside the root"),
        ("2e-3", "the constant e"),
        ("pi(100)", "a function or a product"),
        ("0.1(6)", "repeating"),
        ("5!!", "two meanings"),
        ("log(8, 2)", "comma"),
        ("1,000", "comma"),
        ("1 1/2", "no operator"),
        ("2\npi", "no operator"),
        ("sin(30°)", "radians"),
        ("sqrt2", "no known constant"),
        ("x + 1", "no known constant"),
        ("(1", "missing"),
        ("1 < 2", "not expected"),
        (&"(".repeat(300), "nested deeper"),
    ] {
        let text = error(ENCLOSURE, json!({"expression": typed}));
        assert!(text.contains(cause), "{text}");
    }
    for (typed, cause) in [("5!=120", "factorial"), ("1 != 2 != 1", "two meanings"), ("pi", "comparison is missing")] {
        assert!(error(INEQUALITY, json!({"inequality": typed})).contains(cause), "{typed}");
    }
    assert!(error(ENCLOSURE, json!({"expression": "pi", "digits": 1_000_001})).contains("limit"));
}

#[test]
fn forgeries() {
    let forged = |expression: &str, value: Json, decimal: &str, reason| {
        let (input, answer) =
            (json!({"expression": expression, "digits": 2}), json!({"value": value, "decimal": decimal}));
        refuses("analysis.enclosure", input, answer, json!({"bits": 0}), reason);
    };
    forged("pi", json!(["3.14"]), "3.14", "not a pair");
    forged("pi", json!(["3.13", "3.15"]), "3.14", "too far apart");
    forged("pi", json!(["3.14", "3.15"]), "3.13", "too far from an end");
    forged("pi", json!(["3.14", "3.15"]), "3.16", "too far from an end");
    forged("pi", json!(["3.15", "3.14"]), "3.14", "outside the enclosure");
    forged("pi", json!(["3.14", "3.14159265358979323846264338327950288419716939937510"]), "3.14", "outside");
    forged("pi", json!(["3.14159265358979323846264338327950288419716939937511", "3.15"]), "3.15", "outside");
    let check = |inequality: &str, value: bool, bits: u32| {
        gate(
            "analysis.inequality",
            &json!({"inequality": inequality}),
            &json!({"value": value}),
            &json!({"bits": bits}),
        )
    };
    for (inequality, value) in [("pi < 3", true), ("pi > 3", false), ("1 < 1", true), ("1 < 2 < 2", true)] {
        assert!(matches!(check(inequality, value, 0), Err(Refusal::Wrong(_))), "{inequality}");
    }
    for (inequality, value) in [("sqrt(2) <= sqrt(2)", true), ("2 < 1 < 1/(sqrt(2) - sqrt(2))", false)] {
        assert!(matches!(check(inequality, value, 0), Err(Refusal::Open(_))), "{inequality}");
    }
    assert!(matches!(check("pi > 3", true, 1 << 21), Err(Refusal::Open(_))));
}
