use jacobian_check::Refusal;
use serde_json::{Value as Json, json};

use crate::support::{error, gate, random_integer, random_polynomial, refuses, rounds, unknown, verified};

const TERM: &str = "sequence.compute.recurrence_term";
const FIT: &str = "sequence.search.recurrence";
const SERIES: &str = "sequence.compute.series_coefficients";

fn numbers(random: &mut fastrand::Rng, count: usize, digits: usize, fractions: bool) -> Vec<String> {
    let number = |_| format!("{}/{}", random_integer(random, digits), if fractions { random.u8(1..5) } else { 1 });
    (0..count).map(number).collect()
}

fn term(coefficients: Json, initial: Json, n: &str, modulus: Option<u32>) -> Json {
    json!({"coefficients": coefficients, "initial": initial, "n": n, "modulus": modulus})
}

#[test]
fn term_conventions() {
    for (payload, value) in [
        (term(json!([]), json!([]), "0", None), "0"),
        (term(json!([]), json!([7]), "1", None), "0"),
        (term(json!([2]), json!([9, 9, 1]), "1", None), "9"),
        (term(json!([2]), json!([9, 9, 1]), "5", None), "8"),
        (term(json!([0, -1]), json!([1, 2]), "10^100 + 3", None), "-2"),
        (term(json!([1]), json!([-1]), "0", Some(10)), "9"),
        (term(json!([3]), json!([5]), "4", Some(1)), "0"),
        (term(json!(["1/3"]), json!([1]), "2", Some(10)), "9"),
    ] {
        assert_eq!(verified(TERM, payload)["value"], value);
    }
    assert!(error(TERM, term(json!([1, 1]), json!([1]), "3", None)).contains("fewer initial"));
    assert!(error(TERM, term(json!([1]), json!([1]), "-1", None)).contains("negative"));
    assert!(error(TERM, term(json!([1]), json!([1]), "1", Some(0))).contains("not positive"));
    assert!(error(TERM, term(json!(["1/2"]), json!([1]), "3", Some(10))).contains("shares a factor"));
    let long = term(json!(vec![1; 5000]), json!(vec![1; 5000]), "10^18", Some(7));
    assert!(matches!(gate("sequence.recurrence_term", &long, &json!({"value": 1}), &json!({})), Err(Refusal::Open(_))));
}

#[test]
fn a_planted_recurrence_is_expanded_continued_and_recovered() {
    for (mut random, (order, digits)) in rounds(12).zip([(1, 1), (3, 30), (6, 2), (20, 1)].into_iter().cycle()) {
        let fractions = order < 20 && random.bool();
        let coefficients = numbers(&mut random, order, digits, fractions);
        let lags: String = coefficients.iter().zip(1..).map(|(weight, lag)| format!(" - ({weight})*x^{lag}")).collect();
        let series = json!({"function": format!("5/(1{lags})"), "count": 2 * order + 9});
        let terms = verified(SERIES, series)["value"].take();
        let found = verified(FIT, json!({"terms": terms}))["value"].take();
        let planted = verified("sequence.compute.differences", json!({"terms": coefficients, "order": 0}));
        assert_eq!(found, planted["value"]);
        let initial = json!(terms.as_array().unwrap()[..order + random.usize(..3)]);
        let last = 2 * order + 8;
        assert_eq!(verified(TERM, term(found.clone(), initial.clone(), &last.to_string(), None))["value"], terms[last]);
        verified(TERM, term(found, initial, "10^6", Some(5 * 7 * 7 * 1009)));
        verified(FIT, json!({"terms": terms, "modulus": 101}));
        verified("sequence.compute.differences", json!({"terms": terms, "order": random.usize(..2 * order + 11)}));
    }
}

#[test]
fn fit_conventions() {
    let fit = |terms: &str| verified(FIT, json!({"terms": terms}))["value"].take();
    assert_eq!(fit("0, 0"), json!([]));
    assert_eq!(fit("5, 1, 1, 1, 1"), json!(["1", "0"]));
    assert_eq!(fit("1, 0, 0"), json!(["0"]));
    // The first prime tried divides every term, a denominator of the terms, or one of the answer.
    assert_eq!(fit("2^62 - 57, 2^62 - 57, 2^62 - 57"), json!(["1"]));
    assert_eq!(fit("1/(2^62 - 57), 2/(2^62 - 57), 4/(2^62 - 57)"), json!(["2"]));
    assert_eq!(fit("(2^62 - 57)^2, 2^62 - 57, 1"), json!(["1/4611686018427387847"]));
    for terms in ["[]", "1, 1, 2, 3", "2, 3, 5, 7, 11, 13, 17, 19, 23"] {
        unknown(FIT, json!({"terms": terms}));
    }
    assert!(error(FIT, json!({"terms": [1, 1, 1], "modulus": 6})).contains("not prime"));
    assert!(error(FIT, json!({"terms": [1, 1, 1], "modulus": "2^89 - 1"})).contains("2^62"));
}

#[test]
fn series_of_any_rational_function() {
    for mut random in rounds(20) {
        let [above, below] = [(); 2].map(|()| random_polynomial(&mut random, &["t"], 4, 6, 2));
        let function = format!("t^2*{above}/(t^2*(t*{below} + {}/3)) + 1/(2 - t)", random_integer(&mut random, 2));
        verified(SERIES, json!({"function": function, "count": random.u8(..30)}));
    }
    let series = |function: &str| verified(SERIES, json!({"function": function, "count": 3}))["value"].take();
    assert_eq!(series("7/2"), json!(["7/2", "0", "0"]));
    assert_eq!(series("0/x"), json!(["0", "0", "0"]));
    assert_eq!(series("(1 + x^(10^9))/(x^(10^9) - 1)"), json!(["-1", "0", "0"]));
    assert!(error(SERIES, json!({"function": "1/x", "count": 3})).contains("pole"));
    assert!(error(SERIES, json!({"function": "1/(x - x)", "count": 3})).contains("zero"));
    assert!(error(SERIES, json!({"function": "1/(1 - x*y)", "count": 3})).contains("several"));
}

#[test]
fn forgeries() {
    let fit = |input, value: Json, prime: u32, reason| {
        refuses("sequence.recurrence", input, json!({"value": value}), json!({"coprime_modulo": prime}), reason);
    };
    fit(json!({"terms": [1, 2]}), json!([2]), 5, "left over");
    fit(json!({"terms": [1, 2, 5]}), json!([2]), 5, "does not fit");
    fit(json!({"terms": [3, 2, 4]}), json!([2]), 5, "does not fit");
    fit(json!({"terms": [1, 2, 4, 8, 16]}), json!([3, -2]), 5, "shortest");
    fit(json!({"terms": [1, 2, 4, 8, 16]}), json!([2, 0]), 5, "shortest");
    fit(json!({"terms": [1, 2, 4], "modulus": 5}), json!([7]), 5, "least residue");
    fit(json!({"terms": [1, 2, 4], "modulus": 9}), json!([2]), 5, "prime");
    let plain =
        |relation, input, value: Json, reason| refuses(relation, input, json!({"value": value}), json!({}), reason);
    let series = |function: &str| json!({"function": function, "count": 2});
    plain("sequence.series_coefficients", series("1/(1 - x)"), json!([1]), "wrong length");
    plain("sequence.series_coefficients", series("(1 + x)/x"), json!([1, 0]), "pole");
    plain("sequence.series_coefficients", series("x/(x - x^2)"), json!([1, 2]), "not the numerator");
    plain("sequence.differences", json!({"terms": [1, 2, 4]}), json!([1]), "wrong length");
    plain("sequence.differences", json!({"terms": [1, 2, 4]}), json!([-1, -2]), "difference is wrong");
    plain("sequence.recurrence_term", term(json!([4]), json!(["1/2"]), "2", Some(10)), json!(3), "denominator");
    plain("sequence.recurrence_term", term(json!([2]), json!([1]), "3", Some(5)), json!(8), "another number");
}
