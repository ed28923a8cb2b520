use jacobian_check::Refusal;
use serde_json::{Value as Json, json};

use crate::support::{call, error, gate, invoke, refuses, rounds, runtime, unknown, verified};

const DECIDE: &str = "universal_algebra.decide.model";
const SEARCH: &str = "universal_algebra.search.countermodel";
const ENUMERATE: &str = "universal_algebra.enumerate.models";

const SEMIGROUP: &str = "(x*y)*z = x*(y*z)";
const GROUP: &str = "(x*y)*z = x*(y*z); e*x = x = x*e; x'*x = e = x*x'";
const QUASIGROUP: &str = "x*y = x*z => y = z; y*x = z*x => y = z";
const LATTICE: &str = "(x ∧ y) ∧ z = x ∧ (y ∧ z); (x ∨ y) ∨ z = x ∨ (y ∨ z); x ∧ y = y ∧ x; x ∨ y = y ∨ x; \
    x ∧ (x ∨ y) = x; x ∨ (x ∧ y) = x";
const RING: &str = "(x + y) + z = x + (y + z); x + y = y + x; x + 0 = x; x + (-x) = 0; (xy)z = x(yz); \
    x(y + z) = xy + xz; (x + y)z = xz + yz";

#[test]
fn laws_are_read_as_typed() {
    for (text, expected) in [
        ("x(yz) = (xy)z", "x*(y*z) = (x*y)*z"),
        ("xy·z == x ∗ [y⋅z].", "(x*y)*z = x*(y*z)"),
        ("(xy)⁻¹ = y^-1 * x^{-1}", "(x*y)' = y'*x'"),
        ("x² = x^2*x′′", "x*x = (x*x)*x''"),
        ("x*y + z*-x = −(x + 0)", "(x*y) + (z*(-x)) = -(x + 0)"),
        ("x ^ (y v z) = x ^ 1", "x ^ (y v z) = x ^ (1)"),
        ("¬x ∧ y = ~~x \\/ y", "(¬x) ∧ y = (~(~x)) ∨ y"),
        ("x\\(x*y) = y = (y/x)*x", "x\\(x*y) = y, y = (y/x)*x"),
        ("m(x₁, x_2, inv(X)) ≠ e", "m(x1, x_2, inv(X)) != e"),
        ("xy = xz and x != 0 ⇒ y = z or y = 1", "x*y = x*z and x != 0 => y = z or y = 1"),
        ("\u{feff}x ◇ x = x.\r\n\r\nx -> x = 1, f(x) = x\r\n", "x ◇ x = x, x -> x = 1, f(x) = x"),
        ("[f(x) = x. g(x) = x . z]", "f(x) = x, g(x) = x . z"),
        ("x1*x2 = 1; x0 = y0", "x1*x2 = 1, x0 = y0"),
        ("x != 0 => xx = 1; x = x", "x != 0 => x*x = 1, x = x"),
        ("x(yz) = (xy)z; xyx = x^3", "x*(y*z) = (x*y)*z, (x*y)*x = (x*x)*x"),
    ] {
        let result = invoke(&runtime(), ENUMERATE, &json!({"laws": text, "order": 1}), "VERIFY");
        assert!(result["claim"].as_str().is_some_and(|claim| claim.contains(&format!("[{expected}]"))), "{result}");
        assert_eq!(result["assurance"]["level"], "VERIFIED", "{result}");
    }
}

#[test]
fn what_is_unclear_is_named() {
    for (text, cause) in [
        ("x*y*z = x", "without brackets"),
        ("x*y*z = x*(y*z)", "without brackets"),
        ("(x*y)*x = x*(y*x); xyz = x", "without brackets"),
        ("(x*y)*z != x*(y*z); x^3 = x", "without brackets"),
        ("x ∧ y ∨ z = x", "comes first"),
        ("x*y/z = x", "comes first"),
        ("x/y*z = x", "comes first"),
        ("x + y - z = x", "comes first"),
        ("-x*y = x", "one factor"),
        ("x - y = -x", "arguments"),
        ("a(b*c) = a", "arguments"),
        ("ab = ba", "`constants`"),
        ("x*I = x", "`constants`"),
        ("x1 = x", "product"),
        ("(xy)z = x(yz); x0 = 0; 0x = 0", "`x0` could be"),
        ("x0 = y0; 0x = 0", "`x0` could be"),
        ("x00 = 0", "`x00` could be"),
        ("x1*x2 = x2*x1; x1 = x", "`x1` could be"),
        ("x != 0 => x*i(x) = 1, i(x)*x = 1", "a law or a conclusion"),
        ("2x = x", "multiple"),
        ("(a*b)*(d*e) = a", "beside `d`"),
        ("u(x) = x", "function or a product"),
        ("x^1 = x", "power"),
        ("x^-2 = x", "power"),
        ("f(x) = f(y) -> x = y", "implication"),
        ("x = y, y = z => x = z", "comma"),
        ("forall x: x = x", "quantifiers"),
        ("x*(y = x", "not expected"),
        ("x*y", "missing"),
        ("x y = x", "not expected"),
        ("(x^50)^50 = x", "limit"),
    ] {
        let message = error(ENUMERATE, json!({"laws": [text], "order": 1}));
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert!(error(ENUMERATE, json!({"laws": format!("{}x = x", "(".repeat(5000)), "order": 1})).contains("limit"));
}

#[test]
fn constants_are_not_read_as_variables() {
    let xor = json!([[0, 1], [1, 0]]);
    let mut payload = json!({"table": {"*": xor, "a": 0}, "laws": "a*x = x"});
    assert_eq!(verified(DECIDE, payload.clone())["value"], true);
    payload["variables"] = json!(["a"]);
    assert_eq!(verified(DECIDE, payload)["value"], false);
    let function = json!({"table": {"*": xor, "u": [0, 1]}, "laws": "u(x*y) = x*y"});
    assert!(error(DECIDE, function).contains("`u` with 0"));
    let (laws, cause) = (format!("{SEMIGROUP}; eye*x = x"), "`eye` would be read as a product");
    assert!(error(DECIDE, json!({"table": {"*": xor, "eye": 0}, "laws": laws})).contains(cause));
    assert!(error(ENUMERATE, json!({"laws": laws, "constants": ["eye"], "order": 2})).contains(cause));
    assert!(error(ENUMERATE, json!({"laws": "x2 = 2", "constants": ["2"], "order": 2})).contains("`x2` could be"));
    assert_eq!(verified(ENUMERATE, json!({"laws": "f(a₁) != a₁", "constants": ["a₁"], "order": 2}))["count"], "2");
}

#[test]
fn printed_laws_read_back_the_same() {
    for law in ["x ^ (2') = x", "x ^ (2'') = x", "x\\(land) = x", "x\\(neq') = x", "x\\inv(x) = x"] {
        let payload = json!({"laws": law, "constants": ["2", "land", "neq"], "order": 1});
        let result = invoke(&runtime(), ENUMERATE, &payload, "VERIFY");
        assert!(result["claim"].as_str().is_some_and(|claim| claim.contains(law)), "{result}");
        assert_eq!(result["assurance"]["level"], "VERIFIED", "{result}");
    }
}

#[test]
fn names_are_limited() {
    let payload = |count: usize| json!({"table": [[0]], "laws": (0..count).map(|at| format!("x_{at} = x_{at}")).collect::<Vec<_>>()});
    assert_eq!(verified(DECIDE, payload(1000))["value"], true);
    let result = invoke(&runtime(), DECIDE, &payload(1001), "VERIFY");
    assert!(result.to_string().contains("1,000 names"), "{result}");
}

#[test]
fn tables_are_read_as_typed() {
    let holds = |table: Json, laws: &str| verified(DECIDE, json!({"table": table, "laws": laws}));
    for table in [json!("0 1\r\n1 0\r\n"), json!(["0, 1", "1, 0"]), json!({"·": [["0", 1], [1, 0]], "f": [0, 0]})] {
        assert_eq!(holds(table, "xy = yx")["value"], true);
    }
    assert_eq!(holds(json!({"*": "0 1; 1 0", "^-1": "0 1", "e": 0}), GROUP)["value"], true);
    assert_eq!(holds(json!("[[0]]"), "x ∘ y = y")["value"], true);
    assert_eq!(holds(json!({"m": [[[0, 0], [0, 1]], [[0, 1], [1, 1]]]}), "m(x, y, x) = x")["value"], true);
    let failed = json!({"value": false, "law": "x*y = y", "assignment": {"x": 0, "y": 1}});
    assert_eq!(holds(json!([[0, 0], [1, 1]]), "x*y = x, x*y = y"), failed);
    for (table, cause) in [
        (json!([[1, 2], [2, 1]]), "Count from 0"),
        (json!([["a", "b"], ["b", "a"]]), "labelled"),
        (json!([[0, 1], [0]]), "differ in length"),
        (json!([[0, 1, 0], [0, 1, 1]]), "not square"),
        (json!({"*": [[0]], "·": [[0]]}), "one table"),
        (json!({"*": [0, 1], "e": 0}), "`*` with 2"),
        (json!([[0, 1], [1, 0]]), "`e` with 0"),
        (json!([]), "no elements"),
    ] {
        let message = error(DECIDE, json!({"table": table, "laws": "x*e = x"}));
        assert!(message.contains(cause), "{table}: {message}");
    }
}

#[test]
fn the_smallest_countermodels_are_found() {
    for (laws, target, order) in [
        (GROUP.to_owned(), "xy = yx", 6),
        (format!("{GROUP}; x^4 = e"), "xy = yx", 8),
        (RING.to_owned(), "xy = yx", 4),
        (LATTICE.to_owned(), "x ∧ (y ∨ z) = (x ∧ y) ∨ (x ∧ z)", 5),
        (format!("{QUASIGROUP}; ex = x = xe"), SEMIGROUP, 5),
        ("f(f(f(x))) = x".to_owned(), "f(x) = x", 3),
        ("0 != 1".to_owned(), "x = 0 or x = 1", 3),
    ] {
        let found = verified(SEARCH, json!({"laws": laws, "target": target, "max_order": 8}))["value"].take();
        let sizes = found.as_object().unwrap().values().filter_map(|table| Some(table.as_array()?.len()));
        assert_eq!(sizes.max().map_or(found["order"].clone(), Json::from), order, "{laws}");
        assert_eq!(verified(DECIDE, json!({"table": found, "laws": laws}))["value"], true);
    }
}

#[test]
fn an_empty_search_says_what_it_covered() {
    let result = unknown(SEARCH, json!({"laws": format!("{GROUP}; xx = e"), "target": "xy = yx", "max_order": 4}));
    assert!(result["scope"].as_str().unwrap().contains("order 1 to 4"), "{result}");
}

fn random_term(random: &mut fastrand::Rng, depth: u32) -> String {
    match random.u8(..if depth == 0 { 4 } else { 12 }) {
        leaf @ 0..4 => ["x", "y", "z", "e"][usize::from(leaf)].to_owned(),
        4 => format!("f({})", random_term(random, depth - 1)),
        _ => format!("({}*{})", random_term(random, depth - 1), random_term(random, depth - 1)),
    }
}

/// A countermodel exists just when adding the target lowers the checked count, so the solver's "none" is tested too.
#[test]
fn search_agrees_with_counting() {
    let mut found = 0;
    for mut random in rounds(60) {
        let mut law = || {
            let [a, b, c, d] = [2, 2, 1, 1].map(|depth| random_term(&mut random, depth));
            [format!("{a} = {b}"), format!("{a} = {c}"), format!("{a} = {d} => {c} != {b}")][random.usize(..3)].clone()
        };
        let (laws, target) = (format!("{}; {}; x*e = f(x)", law(), law()), law());
        let order = random.u8(2..4);
        let count = |laws: &str| verified(ENUMERATE, json!({"laws": laws, "order": order, "limit": 0}))["count"].take();
        let payload = json!({"laws": laws, "target": target, "min_order": order, "max_order": order});
        if count(&laws) == count(&format!("{laws}; {target}")) {
            assert_eq!(unknown(SEARCH, payload)["execution"]["status"], "COMPLETED");
        } else {
            verified(SEARCH, payload);
            found += 1;
        }
    }
    assert!(found > 10);
}

/// From the OEIS: A001329, A027851, A058129, A000001, A057991, A057771, A006966, A027623, A181769, A001372, A000041.
#[test]
fn known_counts() {
    for (laws, counts) in [
        ("x*y = x*y".to_owned(), &[1, 10, 3330][..]),
        (SEMIGROUP.to_owned(), &[1, 5, 24, 188]),
        (format!("{SEMIGROUP}; ex = x = xe"), &[1, 2, 7, 35, 228]),
        (GROUP.to_owned(), &[1, 1, 1, 2, 1, 2, 1, 5]),
        (QUASIGROUP.to_owned(), &[1, 1, 5, 35, 1411]),
        (format!("{QUASIGROUP}; ex = x = xe"), &[1, 1, 1, 2, 6, 109]),
        (LATTICE.to_owned(), &[1, 1, 1, 2, 5, 15]),
        (RING.to_owned(), &[1, 2, 2, 11, 2, 4]),
        ("xx = x; yx = zx => y = z; (xy)z = (xz)(yz)".to_owned(), &[1, 1, 3, 7, 22]),
        ("f(x) = f(x)".to_owned(), &[1, 3, 7, 19, 47, 130]),
        ("f(x) = f(y) => x = y".to_owned(), &[1, 2, 3, 5, 7, 11, 15, 22, 30, 42]),
        ("x = y".to_owned(), &[1, 0]),
    ] {
        for (order, count) in (1..).zip(counts) {
            let output = verified(ENUMERATE, json!({"laws": laws, "order": order}));
            assert_eq!(output["count"], count.to_string(), "{laws} {order}");
            assert_eq!(output["value"].as_array().unwrap().len(), *count);
        }
    }
}

#[test]
fn an_interrupted_count_is_partial() {
    let payload = json!({"laws": "x*y = x*y", "order": 5});
    let result = call(
        &runtime(),
        json!({"capability_id": ENUMERATE, "payload": payload, "mode": "VERIFY", "timeout_seconds": 1}),
    );
    assert_eq!([&result["conclusion"], &result["completeness"]], ["UNKNOWN", "PARTIAL"]);
    assert!(result["output"].get("at_least").is_some() && result["output"].get("count").is_none());
}

#[test]
fn forged_tables() {
    let (left, same) = (json!([[0, 0], [1, 1]]), json!({"x": 0, "y": 1}));
    let model = |answer: Json, reason| {
        refuses(
            "universal_algebra.model",
            json!({"table": left, "laws": "x*y = x; x*y = y"}),
            answer,
            json!({}),
            reason,
        );
    };
    model(json!({"value": true}), "a law fails");
    model(json!({"value": false}), "needs a law");
    for (law, assignment) in [
        ("x*y = y", json!({"x": 0, "y": 0})),
        ("x*y = y*x", same.clone()),
        ("x*y = y", json!({"x": 0, "y": 2})),
        ("x*y = y", json!({"x": 0})),
        ("x*y = y", json!({"x": 0, "y": 1, "z": 0})),
    ] {
        model(json!({"value": false, "law": law, "assignment": assignment}), "no such law");
    }
    let countermodel = |laws: &str, target: &str, value: &Json, reason| {
        let answer = json!({"value": value, "assignment": same});
        refuses("universal_algebra.countermodel", json!({"laws": laws, "target": target}), answer, json!({}), reason);
    };
    countermodel("x*y = y", "x*y = y*x", &left, "a law fails");
    countermodel("x*x = x", "x*y = x", &left, "does not fail");
    countermodel("x*x = x", "x*y = y", &json!({"*": left, "e": 0}), "too many");
    countermodel("x*x = x", "x + y = y", &left, "no such table");
}

/// Maps of two points. Steps: 0 splits, 1 excludes, 2 fails, 3 renumbers, 4 is a model.
#[test]
fn forged_counts() {
    const RELATION: &str = "universal_algebra.models";
    let parts = |law: &str, maps: &[&[u8]], count: u8, steps: Option<&[u8]>| {
        let value: Json = maps.iter().map(|map| json!({"f": map})).collect();
        let cases = steps.map(|steps| String::from_utf8(steps.to_vec()).unwrap());
        [json!({"laws": law, "order": 2}), json!({"value": value, "count": count}), json!({"cases": cases})]
    };
    let forged = |law, maps: &[&[u8]], count, steps: Option<&[u8]>, reason| {
        let [input, answer, certificate] = parts(law, maps, count, steps);
        refuses(RELATION, input, answer, certificate, reason);
    };
    let (any, all): (_, &[&[u8]]) = ("f(x) = f(x)", &[&[0, 0], &[0, 1], &[1, 0]]);
    let then = |rest: &[u8]| [&[0, 0, 0, 1, 4, 4], rest].concat();
    let honest = then(&[0, 1, 4, 3, 1, 0]);
    let [input, answer, certificate] = parts(any, all, 3, Some(&honest));
    assert_eq!(gate(RELATION, &input, &answer, &certificate), Ok(()));
    assert!(matches!(gate(RELATION, &input, &answer, &json!({})), Err(Refusal::Open(_))));

    forged(any, &all[..2], 3, Some(&honest), "as long as");
    forged(any, &all[..2], 2, Some(&honest), "another count");
    forged(any, &[&[0, 0], &[0, 1], &[1, 1]], 3, Some(&honest), "not the one found");
    forged(any, &[&[0]], 1, None, "another order");
    forged(any, &[&[0, 0], &[0, 0]], 2, None, "does not rise");
    forged(any, &[&[0, 0], &[1, 1]], 2, None, "not the least");
    forged(any, &[all, &[&[1, 1]]].concat(), 4, Some(&then(&[0, 1, 4, 4])), "not the least");
    forged("f(x) = x", all, 3, Some(&honest), "a law fails");
    for (rest, reason) in [
        (&[][..], "end early"),
        (&[2, 0, 2], "out of range"),
        (&[1, 1, 0, 1], "end early"),
        (&[2, 0, 0], "does not fail"),
        (&[4], "undecided"),
        (&[3, 1, 0], "smaller"),
        (&[0, 1, 3, 1, 0, 3, 1, 0], "smaller"),
        (&[0, 1, 3, 1, 1, 3, 1, 0], "not a permutation"),
    ] {
        forged(any, &all[..2], 2, Some(&then(rest)), reason);
    }
}
