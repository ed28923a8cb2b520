use jacobian_values::notation::RationalFunction;
use jacobian_values::{Budget, Error, Integer, Json, Polynomial, Rational, Reader, Stop, Value, Variables, json};
use serde_json::json;

fn rewritten<T: Value>(given: impl Into<Json>) -> Result<Json, Error> {
    let budget = Budget::unlimited();
    let written = T::read(&given.into(), &Reader::new(&budget))?.write(&budget)?;
    assert_eq!(T::read(&written, &Reader::canonical(&budget))?.write(&budget)?, written, "output is input");
    Ok(written)
}

#[test]
fn numbers() {
    let integers = [
        (json!(97), "97"),
        (json!(" +97 "), "97"),
        (json!("-0"), "0"),
        (json!("2^127-1"), "170141183460469231731687303715884105727"),
        (json!("20!"), "2432902008176640000"),
        (json!("2^3^2"), "512"),
        (json!("-2^2"), "-4"),
        (json!("2**10 − 3×8"), "1000"),
        (json!("10²⁰/10^{18}"), "100"),
        (json!("1.5e3"), "1500"),
        (json!("0^0 + 0!"), "2"),
        (json!("3!^2"), "36"),
    ];
    for (given, canonical) in integers {
        assert_eq!(rewritten::<Integer>(given).unwrap(), canonical);
    }
    let rationals = [
        (json!("2/4"), "1/2"),
        (json!("0.3"), "3/10"),
        (json!("-.250"), "-1/4"),
        (json!("2^-3"), "1/8"),
        (json!("1/-2/3"), "-1/6"),
        (json!("1e-2"), "1/100"),
        (json!("1/2+1/10^3"), "501/1000"),
        (json!({"num": "2", "den": -4}), "-1/2"),
    ];
    for (given, canonical) in rationals {
        assert_eq!(rewritten::<Rational>(given).unwrap(), canonical);
    }
}

#[test]
fn polynomials() {
    let forms = [
        (json!("2x**2 − 1"), "2*x^2 - 1"),
        (json!("(x+1)(x-1)"), "x^2 - 1"),
        (json!("x(x + y) - 3 x y"), "x^2 - 2*x*y"),
        (json!("\u{feff}x₁² · α +\r\n x_2"), "x1^2*α + x_2"),
        (json!("x10 + x2 + X + a"), "a + X + x2 + x10"),
        (json!("x^2y - -x/2"), "x^2*y + 1/2*x"),
        (json!("alpha*rate - y + y"), "alpha*rate"),
        (json!("cost + 0.5(x + 2) + v_max"), "cost + v_max + 1/2*x + 1"),
        (json!("1e2 x + 2.5e1 y + 5e-01 i"), "1/2*i + 100*x + 25*y"),
        (json!("5e-1"), "1/2"),
        (json!(-3), "-3"),
        (
            json!("(2x - y/3)^4 + (x + 1)^0 + (x - 1)^1"),
            "16*x^4 - 32/3*x^3*y + 8/3*x^2*y^2 - 8/27*x*y^3 + x + 1/81*y^4",
        ),
        (json!({"variables": ["y", "ab"], "terms": [{"coefficient": "1/2", "exponents": [1, 2]}]}), "1/2*ab^2*y"),
    ];
    for (given, canonical) in forms {
        assert_eq!(rewritten::<Polynomial>(given).unwrap(), canonical);
    }
}

#[test]
fn lists_as_text() {
    let points = rewritten::<Vec<Vec<Rational>>>;
    for text in ["(1, -3/2), (0, (1+1)/4)", "[[1, '-3/2'],\n [0, 0.5],]", "((1,-1.5),(0,1/2))"] {
        assert_eq!(points(text).unwrap(), json!([["1", "-3/2"], ["0", "1/2"]]));
    }
    assert_eq!(rewritten::<Vec<Polynomial>>("(x+1)*(x-1)").unwrap(), json!(["x^2 - 1"]));
    for text in ["x\n-y", "1, 2\n-3, 4", "1, 2\r-3, 4"] {
        assert!(rewritten::<Vec<Polynomial>>(text).unwrap_err().to_string().contains("no commas"));
    }
    for text in ["x,\n-y\n", "[x, y\n - 2y]", "x\n, (y\n - 2y)"] {
        assert_eq!(rewritten::<Vec<Polynomial>>(text).unwrap(), json!(["x", "-y"]));
    }
    assert!(rewritten::<Vec<Polynomial>>(" \n").unwrap_err().to_string().contains("blank"));
    assert_eq!(rewritten::<Vec<Polynomial>>("[ ]").unwrap(), json!([]));
    assert_eq!(rewritten::<Variables>("").unwrap(), json!([]));
}

#[test]
fn errors_point_at_the_place_and_show_a_fix() {
    let errors = [
        ("(x+1", "this bracket is never closed, at column 1: `▸(x+1`. Close it: (x+1)"),
        ("x+1)", "this `)` closes nothing, at column 4: `x+1▸)`. Write: x+1"),
        ("1/2x", "this factor could be inside or outside the divisor, at column 4: `1/2▸x`. Write 1/2*x or 1/(2*x)"),
        (
            "x^2 + 2xy",
            "`xy` could be one variable or a product, at column 8: `x^2 + 2▸xy`. If it is one variable, list it in \
             `variables`. For the product, write: x^2 + 2x*y",
        ),
        ("x +\n 1/(2-2)", "this divides by zero, at line 2, column 4: `x +  1/▸(2-2)`"),
        ("x^(1/2)", "an exponent must be a whole number, at column 3: `x^▸(1/2)`. For example: x^3 or 2^-5"),
    ];
    for (text, message) in errors {
        assert_eq!(rewritten::<Polynomial>(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn what_is_ambiguous_or_not_a_polynomial_is_refused() {
    let refused = [
        ("sin(x)", "function"),
        ("f(x+1)", "function"),
        ("p(x)", "function"),
        ("sqrt(2+x)", "function"),
        ("pi*r^2", "not a rational number"),
        ("x1x2", "product"),
        ("xyz", "product"),
        ("x^y", "whole number"),
        ("1/x", "divides by a variable"),
        ("x^-1", "divides by a variable"),
        ("0^-1", "divides by zero"),
        ("5!!", "two meanings"),
        ("(-1)!", "negative"),
        ("1 000", "no operator"),
        ("1,000", "comma"),
        ("x = 1", "equation"),
        ("x\ny", "no operator joins"),
        ("2e-3 + e", "power of ten"),
        ("1E3 + 2.5e-3 + e", "power of ten"),
        ("a + b + c + d + 2e-3", "power of ten"),
        ("x*2e1", "power of ten"),
        ("sin^2(x) + cos^2(x)", "function"),
        ("log x", "function"),
        ("cos2x", "function"),
        ("sqrt2", "function"),
        ("x mod p", "operator"),
        ("x squared", "operator"),
        ("pqr", "product"),
        ("x^2 + kxy", "product"),
        ("αβγ", "product"),
        ("0.(3)", "repeating"),
        ("0.1(6)", "repeating"),
        ("a \\cdots b", "left out"),
        ("0x1F", "hexadecimal"),
        ("x +", "missing"),
        ("", "missing"),
        ("x^2^y", "whole number"),
        ("__import__('os')", "not expected"),
    ];
    for (text, cause) in refused {
        let message = rewritten::<Polynomial>(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_side_of_an_identity_must_declare_what_could_be_a_constant() {
    for (text, cause) in [("(1 + i)^2", "imaginary"), ("2*I", "imaginary"), ("2e+1", "power of ten")] {
        assert!(rewritten::<RationalFunction>(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    assert_eq!(rewritten::<RationalFunction>("i*j").unwrap(), "i*j");
    let (budget, payload) = (Budget::unlimited(), json!({"variables": "i, sin, pqr"}));
    let reader = Reader::new(&budget).within(payload.as_object().unwrap()).unwrap();
    assert!(RationalFunction::read(&json!("i + sin + pqr"), &reader).is_ok());
}

#[test]
fn limits_are_charged_before_the_work() {
    for text in ["2^(10^9)", "(10^9)!", "9^9^9^9", "(x+y)^(10^9)", "(w+x+y+z)^10000", "x^4294967295*x", "1e999999999"] {
        assert!(matches!(rewritten::<Polynomial>(text), Err(Error::Stopped(Stop::Limit(_)))), "{text}");
    }
    assert_eq!(rewritten::<Polynomial>("x^(10^9)").unwrap(), "x^1000000000");
    let nested = |depth: usize| format!("{}x{}", "(".repeat(depth), "+1)".repeat(depth));
    assert_eq!(rewritten::<Polynomial>(nested(200)).unwrap(), "x + 200");
    for deep in [nested(201), nested(100_000), "2^".repeat(100_000) + "1"] {
        assert!(rewritten::<Polynomial>(deep).unwrap_err().to_string().contains("200 levels"));
    }
    assert_eq!(rewritten::<Integer>("-".repeat(100_000) + "1").unwrap(), "1");
}

fn random_expression(random: &mut fastrand::Rng, depth: u32) -> String {
    if depth == 0 {
        return random.choice(["x", "y", "2", "3", "0.5", "7!"]).unwrap().to_owned();
    }
    let [left, right] = [(); 2].map(|()| {
        let depth = random.u32(..depth);
        random_expression(random, depth)
    });
    match random.u8(..8) {
        0 => format!("-{left}"),
        1 => format!("({left})^{}", random.i32(-2..3)),
        2 => format!("({left})"),
        _ => format!("{left} {} {right}", random.choice(["+", "-", "*", "/"]).unwrap()),
    }
}

#[test]
fn a_printed_expression_has_the_same_value() {
    let budget = Budget::unlimited();
    let value = |text: &Json| {
        let expression = RationalFunction::read(text, &Reader::new(&budget))?.0;
        let point: Vec<_> = expression.names().iter().map(|name| Rational::from(name.as_bytes()[0])).collect();
        expression.root().evaluate(&point, &budget)
    };
    let mut compared = 0;
    for seed in 0..3000 {
        let text = Json::from(random_expression(&mut fastrand::Rng::with_seed(seed), 6));
        if let Ok(expected) = value(&text) {
            assert_eq!(value(&rewritten::<RationalFunction>(text.clone()).unwrap()).unwrap(), expected, "{text}");
            compared += 1;
        }
    }
    assert!(compared > 2500);
}

#[test]
fn json_has_one_meaning() {
    let parse = |text: &str| json::parse(text, &Budget::unlimited());
    let inexact = [
        ("{\"n\": [1, 1180591620717411303425]}", "n/1: ", "\"1180591620717411303425\""),
        ("{\"n\":\n-9007199254740993\n}", "n: ", "\"-9007199254740993\""),
        ("[0.30000000000000000001,2]", "0: ", "\"0.30000000000000000001\""),
        ("1e3", "the JSON", "\"1e3\""),
    ];
    for (text, place, replacement) in inexact {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.starts_with(place) && message.ends_with(replacement), "{message}");
    }
    assert!(parse("{\"a\": 1, \"a\": 2}").unwrap_err().to_string().contains("twice"));
    assert!(parse(&("[".repeat(200) + &"]".repeat(200))).is_ok());
    assert!(parse(&"[".repeat(1_000_000)).unwrap_err().to_string().contains("200 levels"));
    let canonical =
        json::canonical(&parse("{\"b\": [{\"z\": 9007199254740992, \"y\": \"\\u00e9\"}], \"a\": null}").unwrap());
    assert_eq!(canonical, "{\"a\":null,\"b\":[{\"y\":\"é\",\"z\":9007199254740992}]}".as_bytes());
    for c in ('\0'..='\u{100}').chain(['\u{2028}', '𝔽']) {
        let list = json!([format!("a{c}"), {c.to_string(): true}, [], {}, -1]);
        assert_eq!(json::canonical(&list), list.to_string().as_bytes());
    }
}

#[test]
fn a_printed_claim_reads_back_as_the_same_claim() {
    use jacobian_values::claim::{Role, parse};
    let budget = Budget::unlimited();
    let read = |text: &str| parse(text, Role::Claim, &Reader::new(&budget));
    let claim = read("forall a in 1..3: (1).a == a").unwrap();
    assert_eq!(format!("{:?}", read(&claim.print(&budget).unwrap()).unwrap()), format!("{claim:?}"));
    let longest = format!("x{}", "1".repeat(99));
    assert!(read(&read(&longest).unwrap().print(&budget).unwrap()).is_ok());
    assert!(read(&(longest + "1")).unwrap_err().to_string().contains("longer than the limit"));
}
