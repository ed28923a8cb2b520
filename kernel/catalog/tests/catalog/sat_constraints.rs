use serde_json::json;

use crate::support::{error, invoke, refuses, rounds, runtime, verified};

const VARIABLES: u32 = 4;
const ROWS: u32 = 1 << VARIABLES;

/// A formula, and its truth table as bits.
fn formula(random: &mut fastrand::Rng, depth: u32) -> (String, u32) {
    let table = |holds: &dyn Fn(u32) -> bool| (0..ROWS).filter(|row| holds(*row)).map(|row| 1 << row).sum();
    if depth == 0 {
        let variable = random.u32(..VARIABLES);
        return (format!("x[{variable}]"), table(&|row| row >> variable & 1 == 1));
    }
    let (texts, tables): (Vec<_>, Vec<_>) = (0..random.usize(2..10))
        .map(|_| random.u32(..depth))
        .collect::<Vec<_>>()
        .into_iter()
        .map(|depth| formula(random, depth))
        .unzip();
    let weights: Vec<_> = texts.iter().map(|_| random.u32(..4)).collect();
    let count = |row: u32| tables.iter().map(|table| table >> row & 1).sum::<u32>();
    let weight = |row: u32| tables.iter().zip(&weights).map(|(table, weight)| (table >> row & 1) * weight).sum::<u32>();
    let terms: Vec<_> = texts.iter().zip(&weights).map(|(text, weight)| format!("{weight}*{text}")).collect();
    let (sum, list, k) = (terms.join(" + "), texts.join(", "), random.u32(..texts.len() as u32 + 2));
    let (text, table) = match random.u8(..16) {
        0 => (texts[..2].join(" and "), tables[0] & tables[1]),
        1 => (texts.join(" | "), table(&|row| count(row) > 0)),
        2 => (texts.join(" ⊕ "), table(&|row| count(row) % 2 == 1)),
        3 => (format!("not {}", texts[0]), !tables[0]),
        4 => (texts[..2].join(" => "), !tables[0] | tables[1]),
        5 => (texts[..2].join("<->"), !(tables[0] ^ tables[1])),
        6 => (format!("AtMost({k}, [{list}])"), table(&|row| count(row) <= k)),
        7 => (format!("at_least({k}, {list})"), table(&|row| count(row) >= k)),
        8 => (format!("exactly({k}, {list})"), table(&|row| count(row) == k)),
        9 => (format!("{sum} < {k}"), table(&|row| weight(row) < k)),
        10 => (format!("{sum} ≤ {k}"), table(&|row| weight(row) <= k)),
        11 => (format!("{sum} == {k}"), table(&|row| weight(row) == k)),
        12 => (format!("{sum} != {k}"), table(&|row| weight(row) != k)),
        13 => (format!("{sum} >= {k}"), table(&|row| weight(row) >= k)),
        14 => (format!("{sum} > {k}"), table(&|row| weight(row) > k)),
        _ => (format!("{} & True | false", texts[0]), tables[0]),
    };
    (format!("({text})"), table)
}

#[test]
fn the_encoding_has_the_truth_table_of_its_formula() {
    for mut random in rounds(150) {
        let depth = random.u32(1..4);
        let (text, table) = formula(&mut random, depth);
        for row in 0..ROWS {
            let fixed = (0..VARIABLES).map(|variable| format!("x[{variable}] = {}", row >> variable & 1));
            let constraints: Vec<_> = fixed.chain([text.clone()]).collect();
            let output = verified("sat.decide.consistent", json!({"constraints": constraints}));
            assert_eq!(output["value"], table >> row & 1 == 1, "{constraints:?}");
        }
    }
}

#[test]
fn a_model_of_a_constructed_formula_has_its_names() {
    let runtime = runtime();
    let text = "\u{feff}# who comes\r\nexactly(2, Åsa, q[1, 2], c); !c\r\n\r\nc | d  # or\r\n";
    let built = invoke(&runtime, "sat.construct.cnf", &json!({"constraints": text}), "EXPLORE");
    let solved = invoke(&runtime, "sat.decide.satisfiable", &json!({"cnf": built["result_uri"]}), "VERIFY");
    assert_eq!(solved["assurance"]["level"], "VERIFIED");
    assert_eq!(solved["output"]["assignment"], json!({"Åsa": true, "q[1,2]": true, "c": false, "d": true}));
}

#[test]
fn what_could_be_misread_is_refused() {
    let deep = "!".repeat(300) + "a";
    let refused = [
        ("a -> b -> c", "two ways"),
        ("a <-> b <-> c", "two ways"),
        ("a | b xor c", "two ways"),
        ("a xor b | c", "two ways"),
        ("a & b = 0", "one operand or the whole"),
        ("a = 1 | b xor c = 0", "two ways"),
        ("a xor b = 1", "one operand or the whole"),
        ("a = 1 & b = 0 &", "expected a variable"),
        ("a ^ b", "`and` or `xor`"),
        ("a + b", "needs a comparison"),
        ("-a + b <= 0", "negate or subtract"),
        ("a - b <= 0", "expected an operator"),
        ("not a + b <= 1", "one term or the comparison"),
        ("a = b", "write <->"),
        ("at_mots(1, a, b)", "Did you mean `at_most`"),
        ("a b", "expected an operator, at `a ▸b`"),
        ("(a | b", "expected `)`"),
        ("4000000000*a + b <= 7", "limit of 2^24"),
        ("# nothing", "expected constraints"),
        (&deep, "deeper"),
    ];
    for (text, cause) in refused {
        let message = error("sat.construct.cnf", json!({"constraints": text}));
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert!(error("sat.decide.satisfiable", json!({"cnf": [[1]], "names": ["a", "a"]})).contains("same name"));
}

#[test]
fn forgeries() {
    let forged = |answer, certificate, reason| {
        refuses("sat.consistent", json!({"constraints": ["a", "a -> b"]}), answer, certificate, reason)
    };
    forged(json!({"value": true, "assignment": {"a": true, "b": false}}), json!({}), "constraint 2 fails");
    forged(json!({"value": true, "assignment": {"a": true, "c": true}}), json!({}), "other variables");
    forged(json!({"value": true, "assignment": {"a": true, "b": true, "c": true}}), json!({}), "other variables");
    forged(json!({"value": false}), json!({}), "a refutation alone");
    forged(json!({"value": false}), json!({"refutation": {"proof": "3 0 1 2 0"}}), "no conflict");
    let answer = json!({"value": true, "model": [1], "assignment": {"a": false}});
    refuses("sat.satisfiable", json!({"cnf": [[1]], "names": ["a"]}), answer, json!({}), "under its names");
}
