use serde_json::{Value as Json, json};

use crate::support::{error, invoke, refuses, rounds, runtime, verified};

const ID: &str = "optimization.compute.linear_optimum";

fn maximum(objective: &str, constraints: impl Into<Json>) -> Json {
    let mut output = verified(ID, json!({"maximize": objective, "subject_to": constraints.into()}));
    if output["status"] == "optimal" { output["value"].take() } else { output["status"].take() }
}

#[track_caller]
fn reads_as(constraints: impl Into<Json>, expected: &str) {
    let result = invoke(&runtime(), ID, &json!({"subject_to": constraints.into()}), "VERIFY");
    assert!(result["claim"].as_str().is_some_and(|claim| claim.contains(&format!("to [{expected}]:"))), "{result}");
}

#[test]
fn constraints_are_read_as_typed() {
    for text in ["0 <= x <= 4", "0 ≤ x ≤ 4", "0⩽x⩽4", "0 =< x \\leq 4", "x ≥ 0 and x ≦ 4", "\u{feff}x>=0;\r\nx<=4\r\n"]
    {
        reads_as(text, "x >= 0, x <= 4");
    }
    for text in ["x, y >= 0", "0 <= x, y", "x >= 0, y >= 0", "{x>=0,y>=0}", "['x >= 0', 'y => 0']", "$x, y \\ge 0$"] {
        reads_as(text, "x >= 0, y >= 0");
    }
    reads_as("x₁, …, x₄ ≥ 0", "x1 >= 0, x2 >= 0, x3 >= 0, x4 >= 0");
    reads_as("0 <= x, y, z <= 1", "x >= 0, y >= 0, z >= 0, x <= 1, y <= 1, z <= 1");
    reads_as("x >= 1, y, z <= 4", "x >= 1, y <= 4, z <= 4");
    reads_as("1e1 <= x, y, z <= 1e2", "x >= 10, y >= 10, z >= 10, x <= 100, y <= 100, z <= 100");
    reads_as("0 <= x, x <= 1e3", "x >= 0, x <= 1000");
    reads_as("0 <= x, y <= x", "x >= 0, -x + y <= 0");
    for text in ["['0 <= x', 'y <= 1']", "\"0 <= x\"\r\n\"y <= 1\"", "\"['0 <= x; y <= 1']\""] {
        reads_as(text, "x >= 0, y <= 1");
    }
    reads_as("x <= y, z <= 4", "x - y <= 0, z <= 4");
    reads_as("2(x − 1) + 0.5y == y/4 + 1e3", "2*x + 1/4*y = 1002");
    reads_as(json!([["x <= 1"], {"matrix": [[1, 2], [-1, 0]], "rhs": [3, 0]}]), "x <= 1, x + 2*y <= 3, x >= 0");
    reads_as("1 <= 2, x - x = 0", "0 <= 1, 0 = 0");
}

#[test]
fn what_is_not_a_linear_constraint_is_named() {
    for (text, cause) in [
        ("x < 4", "strict"),
        ("0 <= x > y", "strict"),
        ("x != 4", "not equal"),
        ("x ≠ 4", "not equal"),
        ("x*y <= 4", "x*y is not linear"),
        ("x² <= 4", "x^2 is not linear"),
        ("1/x <= 4", "divides by a variable"),
        ("abs(x) <= 4", "function"),
        ("x integer", "integer"),
        ("", "no <="),
        ("x\n+ y <= 4", "no <="),
        ("x, 2y <= 4", "no <="),
        ("x + y, z <= 4", "no <="),
        ("0 <= x, y <= 1", "two readings"),
        ("0 <= x, y <= 1e3", "two readings"),
        ("1e-3 <= x, y <= 1", "two readings"),
        ("0 <= x, y <= 2\\cdot 3", "two readings"),
        ("0 <= x, y <= z", "two readings"),
        ("x + x' <= 4; x' >= 1", "prime"),
        ("x <= x\"", "prime"),
        ("['x <= y'', 'y <= 1']", "prime"),
        ("x′ >= 1", "prime"),
        ("x >= 1 => y >= 2", "implication"),
        ("x = 1 => y = 2", "implication"),
        ("x >= 1 ==> y >= 2", "implication"),
        ("x >= 1 -> y >= 2", "implication"),
        ("x ≥ 1 ⇒ y ≥ 2", "implication"),
        ("x <= y, z, w <= 1", "two readings"),
        ("x <= 1,000", "between digits"),
        ("0 <= 0,5x <= 1", "between digits"),
        ("x >= 0 y >= 0", "chain or two"),
        ("x <= 4y >= 0", "chain or two"),
        ("x1, x3, ..., x9 >= 0", "not clear"),
        ("x, ..., z >= 0", "not clear"),
        ("e <= 1; x <= 2e-1", "power of ten"),
        ("x <=", "missing"),
    ] {
        let message = error(ID, json!({"subject_to": [text]}));
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert!(error(ID, json!({"minimize": "x*x", "subject_to": []})).contains("not linear"));
    assert!(error(ID, json!({"minimize": "x", "maximize": "x", "subject_to": []})).contains("two objectives"));
    assert!(error(ID, json!({"subject_to": [[1, 2, 3]]})).contains("rhs"));
}

#[test]
fn columns_do_not_pass_for_other_variables() {
    let matrix = json!({"matrix": [[1, 1], [1, 0]], "rhs": [4, 3]});
    let mut payload = json!({"maximize": "3*x1 + 2*x2", "subject_to": [matrix, "x1, x2 >= 0"]});
    assert!(error(ID, payload.clone()).contains("`x1` is not among the matrix's columns"));
    payload["variables"] = json!(["x1", "x2"]);
    assert_eq!(verified(ID, payload)["value"], "11");
    assert_eq!(maximum("3x + 2y", json!([matrix, "x, y >= 0"])), "11");
    assert!(error(ID, json!({"maximize": "a", "subject_to": matrix})).contains("`a` is not among"));
    let wider = json!({"matrix": [[1, 1, 1]], "rhs": [1]});
    assert!(error(ID, json!({"subject_to": [matrix, wider]})).contains("`z` is not among"));
}

#[test]
fn conventions() {
    assert_eq!(maximum("7", json!([])), "7");
    assert_eq!(maximum("x", json!([])), "unbounded");
    assert_eq!(maximum("x", "y <= 1"), "unbounded");
    assert_eq!(maximum("x", "y <= 1, y >= 2"), "infeasible");
    assert_eq!(maximum("x", "1 <= 0"), "infeasible");
    assert_eq!(maximum("x + y + 1/2", "x + y = 1, 2x + 2y = 2, x + y <= 1"), "3/2");
    assert_eq!(maximum("0", "x + y = 1, x + y = 2"), "infeasible");
    let output = verified(ID, json!({"maximise": "xy", "constraints": "xy + z = 3, z = 1", "variables": ["xy"]}));
    assert_eq!(output["point"], json!({"xy": "2", "z": "1"}));
}

#[test]
fn differences_that_doubles_cannot_see() {
    assert_eq!(maximum("x", "x <= 1, x >= 1 + 1/10^40"), "infeasible");
    assert_eq!(maximum("y", "x + y <= 1, x + (1 - 1/10^40)*y >= 0"), format!("1{}", "0".repeat(40)));
    assert_eq!(maximum("x + (1 + 1/10^40)*y", "x + y <= 1, y >= 0"), "unbounded");
    assert_eq!(maximum("x/10^900 + 10^900*y", "x <= 10^900, 10^900*y <= 1"), "2");
}

/// Klee and Minty's cube, whose entries span 25 powers of ten.
#[test]
fn a_squashed_cube() {
    let sum = |count: usize, row: usize| (0..count).map(|at| format!("2^{}*x{at}", row - at)).collect::<Vec<_>>();
    let row = |row: usize| {
        format!("2*(0 + {}) + x{row} <= 5^{}", [sum(row, row), vec!["0".into()]].concat().join(" + "), row + 1)
    };
    let constraints: Vec<_> = (0..36).map(row).chain(["x0, ..., x35 >= 0".to_owned()]).collect();
    assert_eq!(maximum(&sum(36, 35).join(" + "), constraints), 5u128.pow(36).to_string());
}

/// The cost is a sum of rows that are tight at a planted point. More rows than needed are tight, and the scales differ.
#[test]
fn planted_optima() {
    let sizes = [(2, 6, 0), (5, 20, 30), (12, 30, 3), (8, 40, 400), (25, 60, 0)].into_iter().cycle();
    for (mut random, (width, height, spread)) in rounds(20).zip([(100, 200, 0)].into_iter().chain(sizes)) {
        let point: Vec<_> = (0..width).map(|_| random.i64(-9..10)).collect();
        let scales: Vec<_> = (0..width).map(|_| random.i32(-spread..=spread)).collect();
        let text = |row: &[i64]| {
            (0..width).map(|at| format!("{}*10^{}*x{at}", row[at], scales[at])).collect::<Vec<_>>().join(" + ")
        };
        let value = |row: &[i64]| row.iter().zip(&point).map(|(entry, coordinate)| entry * coordinate).sum::<i64>();
        let (mut cost, mut constraints) = (vec![0; width], Vec::new());
        for _ in 0..height {
            let row: Vec<_> = (0..width).map(|_| random.i64(-20..21)).collect();
            let (slack, weight) = if random.u8(..3) == 0 { (random.i64(1..50), 0) } else { (0, random.i64(0..3)) };
            cost.iter_mut().zip(&row).for_each(|(sum, entry)| *sum += weight * entry);
            let (sign, scale) = (if slack == 0 && random.u8(..12) == 0 { "=" } else { "<=" }, random.i32(0..=spread));
            constraints.push(format!("({})/7^{scale} {sign} {}/7^{scale}", text(&row), value(&row) + slack));
        }
        assert_eq!(maximum(&text(&cost), constraints.clone()), value(&cost).to_string());
        if width < 100 {
            constraints.push(format!("{} >= {} + 1/10^25", text(&cost), value(&cost)));
            assert_eq!(maximum("x0", constraints), "infeasible");
        }
    }
}

#[test]
fn forgeries() {
    let forged = |constraints: &str, answer: Json, multipliers: Json, reason| {
        let input = json!({"maximize": "x", "subject_to": constraints});
        refuses("optimization.linear_optimum", input, answer, json!({"multipliers": multipliers}), reason);
    };
    let optimal = |value: i32, x: i32| json!({"value": value, "status": "optimal", "point": {"x": x}});
    forged("x <= 1, x <= 2", optimal(2, 2), json!([0, 1]), "breaks a constraint");
    forged("x = 3, x <= 2", optimal(2, 2), json!([0, 1]), "breaks a constraint");
    forged("x <= 1", optimal(2, 1), json!([1]), "another value");
    forged("x <= 1", optimal(0, 0), json!([1]), "leave room");
    forged("x <= 1", optimal(0, 0), json!([0]), "do not cancel");
    forged("x >= 0", optimal(0, 0), json!([-1]), "negative multiplier");
    forged("x <= 1", optimal(1, 1), json!([1, 0]), "one multiplier for each");
    forged(
        "x <= 1",
        json!({"value": 1, "status": "optimal", "point": {"x": 1, "y": 0}}),
        json!([1]),
        "wrong variables",
    );
    forged("x + y <= 1", json!({"value": 1, "status": "optimal", "point": {"x": 1}}), json!([1]), "wrong variables");
    let infeasible = json!({"value": null, "status": "infeasible"});
    forged("0 <= x <= 0", infeasible.clone(), json!([1, 1]), "no contradiction");
    forged("x <= -1", infeasible.clone(), json!([1]), "do not cancel");
    forged("0 <= x <= 1", infeasible, json!([-1, -1]), "negative multiplier");
    forged("1 <= 0", json!({"value": 1, "status": "infeasible"}), json!([1]), "do not fit");
    let unbounded =
        |x: i32, ray: i32| json!({"value": null, "status": "unbounded", "point": {"x": x}, "ray": {"x": ray}});
    forged("x >= 0, 1 <= 0", unbounded(0, 1), json!([]), "breaks a constraint");
    forged("x <= 5", unbounded(0, 1), json!([]), "leaves the feasible set");
    forged("-x = 0", unbounded(0, 1), json!([]), "leaves the feasible set");
    forged("x <= 5", unbounded(0, 0), json!([]), "does not improve");
}
