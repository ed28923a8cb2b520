//! On random programs the fast evaluator, its columns and the checker agree, and the canonical text reads back.

use fastrand::Rng;
use serde_json::json;

use super::canonical;
use crate::support::{call, is_verified, rounds, runtime};

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn number(random: &mut Rng, names: &[&str], depth: u8) -> String {
    if depth == 0 {
        let constants = ["0", "1", "2", "3", "7", "-5", "1000003", "1125899906842597", "4611686018427387904"];
        return if random.u8(..3) > 0 { pick(random, names) } else { pick(random, &constants) }.to_owned();
    }
    let [a, b] = [depth - 1, random.u8(..depth)].map(|depth| number(random, names, depth));
    match random.u8(..12) {
        0 => format!("({a})^{}", random.u8(..4)),
        1 => format!("{}({a}, {b})", pick(random, &["min", "max", "gcd"])),
        2 => format!("-abs({a})"),
        3 => format!("(if {} then {a} else {b})", truth(random, names, depth - 1)),
        4 => format!("f({a}, {b})"),
        5 => format!("({a}*({b})^{} % {})", random.u8(1..20), pick(random, &["7", "30", "1000003", "2^40"])),
        _ => format!("({a} {} {b})", pick(random, &["+", "-", "*", "*", "%", "//", "/"])),
    }
}

fn truth(random: &mut Rng, names: &[&str], depth: u8) -> String {
    let [a, b] = [depth, random.u8(..=depth)].map(|depth| number(random, names, depth));
    let plain = format!("{a} {} {b}", pick(random, &["==", "!=", "<", "<=", ">", ">=", "|", "<= 9 <"]));
    match random.u8(..5) {
        0 if depth > 0 => {
            format!("({plain} {} {})", pick(random, &["and", "or", "implies", "iff"]), truth(random, names, depth - 1))
        }
        1 => format!("not {a} in -9..{b}"),
        2 if random.bool() => format!("6 | ({a})^5 - {b}"),
        2 => format!("is_prime(({a})//1 % 10^{})", random.u8(1..13)),
        _ => plain,
    }
}

/// An answer that the checker refuses is an internal fault.
fn is_decided(id: &str, field: &str, text: &str) -> bool {
    let text = format!("let f(a, b) = a*a - b; {text}");
    assert_eq!(canonical(&canonical(&text)), canonical(&text));
    let result = call(&runtime(), json!({"capability_id": id, "payload": {field: text}, "mode": "VERIFY"}));
    let is_undefined = ["undefined", "invalid_value"].iter().any(|code| result["error"]["code"] == *code)
        || result["completeness"] == "PARTIAL";
    assert!(is_verified(&result) || is_undefined, "{text}\n{result}");
    is_verified(&result)
}

fn range(random: &mut Rng) -> &'static str {
    pick(
        random,
        &[
            "1..90",
            "-30..30",
            "-45..-2",
            "33554400..33554440",
            "2^50 - 20..2^50 + 20",
            "2^63 - 30..2^63 + 5",
            "-2^63..-2^63 + 20",
        ],
    )
}

#[test]
fn lists_have_the_same_values() {
    let decided = rounds(200).map(|mut random| {
        let (item, condition) = (number(&mut random, &["n"], 3), truth(&mut random, &["n"], 1));
        is_decided(
            "expression.evaluate",
            "expression",
            &format!("[{item} for n in {} where {condition}]", range(&mut random)),
        )
    });
    assert!(decided.filter(|decided| *decided).count() > 90);
}

#[test]
fn quantifiers_have_the_same_truth() {
    let decided = rounds(200).map(|mut random| {
        let [outer, inner] = [0; 2].map(|_| pick(&mut random, &["forall", "exists"]));
        let (condition, body) = (truth(&mut random, &["m", "n"], 0), truth(&mut random, &["m", "n"], 2));
        is_decided(
            "claim.verify",
            "claim",
            &format!("{outer} m in -2..3: {inner} n in {} where {condition}: {body}", range(&mut random)),
        )
    });
    assert!(decided.filter(|decided| *decided).count() > 100);
}
