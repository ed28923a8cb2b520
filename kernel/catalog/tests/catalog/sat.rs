use serde_json::{Value as Json, json};

use crate::support::{call, error, refuses, rounds, runtime, unknown, verified};

pub fn pigeonhole(holes: i32) -> Json {
    let somewhere = (0..=holes).map(|pigeon| (1..=holes).map(|hole| pigeon * holes + hole).collect());
    let pairs = (0..=holes).flat_map(|first| (0..first).map(move |second| (first, second)));
    let alone = pairs.flat_map(|(first, second)| {
        (1..=holes).map(move |hole| vec![-(first * holes + hole), -(second * holes + hole)])
    });
    json!(somewhere.chain(alone).collect::<Vec<Vec<i32>>>())
}

fn satisfiable(cnf: Json) -> bool {
    verified("sat.decide.satisfiable", json!({"cnf": cnf}))["value"] == true
}

#[test]
fn small_formulas_agree_with_a_truth_table() {
    for mut random in rounds(600) {
        let variables = random.i32(1..=7);
        let mut clause =
            |_| (0..random.usize(1..=4)).map(|_| random.i32(1..=variables) * [1, -1][random.usize(..2)]).collect();
        let cnf: Vec<Vec<i32>> = (0..variables * 3).map(&mut clause).collect();
        let holds = |row: i32| {
            cnf.iter()
                .all(|clause| clause.iter().any(|literal| (row >> (literal.abs() - 1) & 1 == 1) == (*literal > 0)))
        };
        assert_eq!(satisfiable(json!(cnf)), (0..1 << variables).any(holds), "{cnf:?}");
    }
}

#[test]
fn edge_formulas() {
    assert!(satisfiable(json!([])) && satisfiable(json!([[1, -1]])) && satisfiable(json!("p cnf 0 0")));
    assert!(
        !satisfiable(json!([[1], []]))
            && !satisfiable(json!([[-2], [2], [-1, 2, 1]]))
            && !satisfiable(json!([[1, 1], [1], [-1, -1]]))
    );
    assert!(!satisfiable(pigeonhole(6)));
    assert!(!satisfiable(json!([[2_000_000_000, 5], [-2_000_000_000], [-5]])));
    assert_eq!(verified("sat.decide.satisfiable", json!({"cnf": [[3], [-1]]}))["model"], json!([-1, -2, 3]));
    assert_eq!(verified("sat.decide.satisfiable", json!({"cnf": [[2_000_000_000]]}))["model"], json!([2_000_000_000]));
}

#[test]
fn a_hard_formula_times_out_in_both_modes() {
    for mode in ["EXPLORE", "VERIFY"] {
        let arguments = json!({"capability_id": "sat.decide.satisfiable", "payload": {"cnf": pigeonhole(14)}, "mode": mode, "timeout_seconds": 0.1});
        let result = call(&runtime(), arguments);
        assert_eq!([&result["execution"]["status"], &result["conclusion"]], ["TIMEOUT", "UNKNOWN"]);
    }
}

#[test]
fn dimacs_as_people_save_it() {
    let read = |cnf: &str| {
        call(&runtime(), json!({"capability_id": "sat.decide.satisfiable", "payload": {"cnf": cnf}}))["claim"].take()
    };
    let forms = [
        "p cnf 3 2\n1 -2 0\n2 3 0\n",
        "\u{feff}c made by hand\r\np  cnf\t3 2 \r\n\r\n 1 -2 0\r\n2 3 0",
        "p cnf 3 2\r1 -2 0\r2 3 0\r",
        "p cnf 3 2\n1\n-2 0 2 3\n",
        "1 −2 0 c the first\n+2 3 0\n%\n0\n",
        "[[1, -2], [2, 3]]",
    ];
    forms.iter().for_each(|form| assert_eq!(read(form), "The formula [[1, -2], [2, 3]] is satisfiable.", "{form:?}"));
    let refused = [
        ("p cnf 3 3\n1 -2 0\n2 3 0\n", "states 3 clauses, but there are 2"),
        ("p cnf 3 2\n1 -2\n2 3\n", "states 2 clauses, but there are 1"),
        ("1 -2\n2 3\n", "does not end with 0"),
        ("1 2\n-1\n-2 0\n", "line 1: the clause does not end with 0"),
        ("p cnf 2 1\n1 3 0\n", "line 2: 3 is beyond"),
        ("p cnf 2 1\n1 x2 0\n", "line 2: `x2` is not a literal"),
        ("p wcnf 2 1 5\n5 1 2 0\n", "not a CNF header"),
        ("1 0\n%\n-1 0\n", "more follows"),
        ("c nothing\n", "no formula"),
    ];
    for (text, cause) in refused {
        assert!(error("sat.decide.satisfiable", json!({"cnf": text})).contains(cause), "{text:?}");
    }
    assert!(error("sat.decide.satisfiable", json!({"cnf": [[1, 2, 0]]})).contains("cnf/0/2"));
}

#[test]
fn models_in_every_form() {
    let cnf = json!([[1, 2], [-1], [3, -1]]);
    for model in [
        json!([2, -1]),
        json!("s SATISFIABLE\nv -1\nv 2 0\n"),
        json!("SAT\n-1 2 0"),
        json!([false, true]),
        json!({"1": false, "2": true}),
    ] {
        assert_eq!(verified("sat.model.verify", json!({"cnf": cnf, "model": model}))["model"], json!([-1, 2]));
    }
    for (model, why) in
        [(json!([1, 2, 3]), "clause 2"), (json!([1, -1]), "both true and false"), (json!([-1]), "clause 1")]
    {
        let result = unknown("sat.model.verify", json!({"cnf": cnf, "model": model}));
        assert!(result["diagnostics"][0]["message"].as_str().unwrap().contains(why), "{result}");
    }
}

/// All four clauses in two variables.
fn square() -> Json {
    json!([[1, 2], [1, -2], [-1, 2], [-1, -2]])
}

#[test]
fn proofs_that_hold() {
    let proofs = [
        json!("5 1 0 1 2 0\n6 0 5 3 4 0\n"),
        json!("\u{feff}c by hand\r\n4 d 0\r\n50 1 1 0 1 2 0\r\n50 d 1 2 0\r\n60 0 50 50 3 4 0"),
        // A tautology, then the definition of a fresh variable, then a RAT step with its candidates.
        json!("5 7 -7 0 0\n6 900 1 0 0\n7 -900 -1 0 0\n7 d 5 6 7 0\n8 1 0 -3 1 -4 2 0\n9 0 8 3 4 0\n"),
        // The first proof in binary, with a deletion.
        json!({"base64": "YQoCAAIEAGQCAGEMAAoGCAA="}),
    ];
    for proof in proofs {
        assert_eq!(verified("sat.proof.verify", json!({"cnf": square(), "proof": proof}))["value"], true);
    }
}

#[test]
fn proof_forgeries() {
    let forged = |cnf: Json, proof: &str, reason| {
        refuses("sat.unsatisfiable", json!({"cnf": cnf}), json!({"value": true}), json!({"proof": proof}), reason)
    };
    forged(square(), "", "never derives the empty clause");
    forged(square(), "5 1 0 1 2 0\n", "never derives the empty clause");
    forged(square(), "5 0 0\n", "step 5, at line 1 of the proof: the hints reach no conflict");
    forged(square(), "5 0 1 2 3 4 0\n", "hint 1 is neither unit nor false");
    forged(square(), "5 1 0 1 9 0\n", "hint 9 is no live clause");
    forged(square(), "5 1 0 5 0\n", "hint 5 is no live clause");
    forged(square(), "4 d 2 0\n5 1 0 1 2 0\n", "hint 2 is no live clause");
    forged(square(), "4 1 0 1 2 0\n", "in use");
    forged(square(), "5 1 0 1 2 0\n6 0 5 3", "line 2 of the proof: the proof ends in the middle");
    forged(square(), "d 1 2 0\n", "not LRAT");
    // Each of these would refute a satisfiable formula by a RAT step that leaves out a candidate.
    forged(json!([[1]]), "2 -1 0 0\n3 0 1 2 0\n", "resolving with clause 1");
    forged(json!([[1]]), "2 5 0 0\n3 -5 0 0\n4 0 2 3 0\n", "resolving with clause 2");
    forged(json!([[1, 2], [-2]]), "3 -1 0 -1 0\n4 0 3 2 1 0\n", "resolving with clause 1");
    forged(json!([[1], [2]]), "3 7 0 0\n3 d 3 0\n3 8 0 0\n4 -8 0 0\n5 0 3 4 0\n", "resolving with clause 3");
    // What one candidate assumed must not serve the next.
    forged(json!([[-1, 2], [-1, -2], [2]]), "4 1 0 -1 3 -2 0\n5 0 4 1 2 0\n", "resolving with clause 2");
    refuses(
        "sat.unsatisfiable",
        json!({"cnf": [[]]}),
        json!({"value": false}),
        json!({"proof": "2 0 1 0"}),
        "only that",
    );
    refuses("sat.satisfiable", json!({"cnf": [[1]]}), json!({"value": false}), json!({}), "a refutation alone");
    refuses(
        "sat.satisfiable",
        json!({"cnf": [[1]]}),
        json!({"value": false, "model": [1]}),
        json!({}),
        "a refutation alone",
    );
}
