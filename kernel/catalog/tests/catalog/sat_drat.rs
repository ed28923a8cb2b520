use serde_json::{Value as Json, json};

use crate::support::{gate, refuses, rounds, verified};

type Clause = Vec<i32>;

fn square() -> Json {
    json!([[1, 2], [1, -2], [-1, 2], [-1, -2]])
}

#[test]
fn proofs_that_hold() {
    let proofs = [
        json!("1 0\n0\n"),
        json!("\u{feff}c by hand\r\n1 1 0\r\nd 2 1 0\r\nd 7 8 0\r\n"),
        // A step that nothing needs is not checked.
        json!("5 0\n-5 6 0\n1 0\n0"),
        // RAT steps define 3 as a copy of 1.
        json!("3 -1 0\n-3 1 0\n3 2 0\nd 1 2 0\n3 0\n0"),
        json!({"base64": "YQIAZAIE\nAGEA"}),
    ];
    for proof in proofs {
        verified("sat.proof.verify", json!({"cnf": square(), "proof": proof, "format": "drat"}));
    }
}

#[test]
fn forgeries() {
    let forged = |cnf: Json, proof: &str, reason| {
        let certificate = json!({"proof": proof, "format": "drat"});
        refuses("sat.unsatisfiable", json!({"cnf": cnf}), json!({"value": true}), certificate, reason)
    };
    forged(square(), "", "never derives the empty clause");
    forged(square(), "0", "step 1, at line 1 of the proof: `0` does not follow");
    forged(square(), "d 1 2 0\n1 0\n0", "step 2, at line 2 of the proof: `1 0` follows neither");
    forged(square(), "1 x 0", "not DRAT");
    forged(json!([[1], [2, 3]]), "d 1 0\n-1 0\n0", "`-1 0` follows neither");
    forged(json!([[1, 2], [-2]]), "d 1 2 0\n-1 0\n0", "`-1 0` follows neither");
    forged(json!([[1, 2]]), "5 0\n-5 0\n", "`-5 0` follows neither");
}

fn is_satisfiable(cnf: &[Clause], variables: i32) -> bool {
    let is_true = |row: i32, literal: &i32| (row >> (literal.abs() - 1) & 1 == 1) == (*literal > 0);
    (0..1 << variables).any(|row| cnf.iter().all(|clause| clause.iter().any(|literal| is_true(row, literal))))
}

/// Random steps are often RAT or wrong, and deletions often hit units and reasons.
#[test]
fn random_proofs_never_refute_a_satisfiable_formula() {
    let mut accepted = 0;
    for mut random in rounds(20_000) {
        let variables = random.i32(2..=5);
        let clause = |random: &mut fastrand::Rng, lengths, highest| -> Clause {
            (0..random.usize(lengths)).map(|_| random.i32(1..=highest) * [1, -1][random.usize(..2)]).collect()
        };
        let cnf: Vec<_> = (0..random.i32(1..5 * variables)).map(|_| clause(&mut random, 2..4, variables)).collect();
        let (mut known, mut proof) = (cnf.clone(), String::new());
        for _ in 0..random.usize(1..14) {
            let step = if random.u8(..3) == 0 {
                proof.push_str("d ");
                known[random.usize(..known.len())].clone()
            } else {
                clause(&mut random, 1..3, variables + 1)
            };
            proof.extend(step.iter().map(|literal| format!("{literal} ")).chain(["0\n".to_owned()]));
            known.push(step);
        }
        let certificate = json!({"proof": proof + "0\n", "format": "drat"});
        let verdict = gate("sat.unsatisfiable", &json!({"cnf": cnf}), &json!({"value": true}), &certificate);
        assert!(!format!("{verdict:?}").contains("crashed"), "{cnf:?} {certificate}");
        assert!(verdict.is_err() || !is_satisfiable(&cnf, variables), "{cnf:?} {certificate}");
        accepted += usize::from(verdict.is_ok());
    }
    assert!(accepted > 1000, "{accepted}");
}

/// Every clause over the first variables, longest first, follows from the ones before it.
#[test]
fn a_long_proof_with_deletions_holds() {
    let clauses = |length: i32| {
        (0..1 << length).map(move |signs| (1..=length).map(move |v| v * (1 - 2 * (signs >> (v - 1) & 1))))
    };
    let line = |prefix: &str, clause: &mut dyn Iterator<Item = i32>| {
        format!("{prefix}{}0\n", clause.map(|literal| format!("{literal} ")).collect::<String>())
    };
    let mut proof = String::new();
    for length in (0..10).rev() {
        proof.extend(clauses(length).map(|mut clause| line("", &mut clause)));
        proof.extend(clauses(length + 1).map(|clause| line("d ", &mut clause.rev())));
    }
    let cnf: Vec<Clause> = clauses(10).map(Iterator::collect).collect();
    verified("sat.proof.verify", json!({"cnf": cnf, "proof": proof, "format": "drat"}));
}
