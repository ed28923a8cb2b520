//! Evidence that a checker would accept if one of its conditions were weaker. `tests/mutation` finds what is missing.
//!
//! Each line of a table holds a relation, its three parts, and words of the refusal.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use jacobian_check::{Checked, Evidence, Gate, KernelRun, ProofKernel, Refusal, relation};
use jacobian_values::{Budget, Json};
use serde_json::json;

fn assert_refused(forgery: &Json, gate: &Gate) {
    let statement = relation(forgery["relation"].as_str().unwrap()).unwrap().statement();
    let [input, answer, certificate] = ["input", "answer", "certificate"].map(|part| &forgery[part]);
    let evidence = Evidence { relation: statement.id, version: statement.version, input, answer, certificate };
    match gate.check(&evidence, &Budget::unlimited()).map(drop) {
        Err(Refusal::Wrong(why) | Refusal::Explained(why, _) | Refusal::Open(why)) => {
            assert!(why.contains(forgery["refusal"].as_str().unwrap()), "{forgery} is refused, but because {why}")
        }
        other => panic!("{forgery} gave {other:?}"),
    }
}

#[test]
fn each_in_the_tables_is_refused_for_its_reason() {
    let files = Path::new("tests/forgeries").read_dir().unwrap();
    let tables: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(!tables.is_empty());
    tables.lines().for_each(|line| assert_refused(&serde_json::from_str(line).expect(line), &Gate::default()));
}

/// The rim of each disc runs once around a circle and four times around the next. One more disc fills the first circle,
/// and clearing the circles in turn takes the entries of its row to 4^16.
#[test]
fn an_entry_of_a_boundary_map_stays_within_32_bits() {
    let circle = |number: usize| vec![0, 2 * number + 1, 2 * number + 2];
    let (mut facets, mut pivots, mut centre) = (vec![circle(0)], Vec::new(), 35);
    for stage in 0..16 {
        let rim = [circle(stage), circle(stage + 1).repeat(4)].concat();
        let ring = |at: usize| centre + 1 + at % 15;
        let mut joins = Vec::new();
        for at in 0..15 {
            let (next, inner, further) = (rim[(at + 1) % 15], ring(at), ring(at + 1));
            pivots.push((vec![rim[at], next, inner], vec![next, inner]));
            pivots.push((vec![inner, further, centre], vec![inner, further]));
            joins.push((vec![next, inner, further], if at < 14 { vec![next, further] } else { rim[1..3].to_vec() }));
        }
        pivots.append(&mut joins);
        centre += 16;
    }
    facets.extend(pivots.iter().map(|(triangle, _)| triangle.clone()));
    let set = |face: &[usize]| BTreeSet::from_iter(face.iter().copied());
    let triangles = BTreeSet::from_iter(facets.iter().map(|facet| set(facet)));
    let edges = BTreeSet::from_iter(facets.iter().flat_map(|f| [0, 1, 2].map(|at| set(&[f[at], f[(at + 1) % 3]]))));
    let rows = Vec::from_iter(pivots.iter().map(|(triangle, _)| triangles.range(..set(triangle)).count()));
    let columns = Vec::from_iter(pivots.iter().map(|(_, edge)| edges.range(..set(edge)).count()));
    let forgery = json!({
        "relation": "topology.betti_numbers",
        "input": {"facets": facets},
        "answer": {
            "value": [1, 0, 0],
            "f_vector": [centre, edges.len(), triangles.len()],
            "euler_characteristic": centre + triangles.len() - edges.len(),
        },
        "certificate": {"pivots": [{"rows": [], "columns": []}, {"rows": rows, "columns": columns}], "cores": []},
        "refusal": "an entry passes 32 bits",
    });
    assert_refused(&forgery, &Gate::default());
}

/// Reports that every proof holds, so that only the judging of the report can refuse.
struct Credulous;

impl ProofKernel for Credulous {
    fn name(&self) -> &str {
        "lean"
    }

    fn run(&self, job: &Json, _: &Budget) -> Checked<KernelRun> {
        let axioms = if job["proof"] == "sorry" { json!(["propext", "sorryAx"]) } else { json!([]) };
        let result = json!({"kernel_accepted": true, "value": "True", "axioms": axioms});
        Ok(KernelRun { identity: String::new(), report: json!({"failed": false, "result": result}) })
    }
}

#[test]
fn a_report_of_lean_supports_only_what_it_says() {
    let gate = Gate::default().trusting(Arc::new(Credulous));
    let one_axiom_hidden = json!({"relation": "lean.theorem", "input": {"statement": "True"},
        "answer": {"axioms": ["propext"]}, "certificate": {"proof": "sorry"}, "refusal": "not stated"});
    assert_refused(&one_axiom_hidden, &gate);
    let proved_and_false = json!({"relation": "claim.theorem", "input": {"claim": "true"},
        "answer": {"value": false}, "certificate": {"proof": "trivial"}, "refusal": "cannot show"});
    assert_refused(&proved_and_false, &gate);
}

#[test]
fn a_revoked_checker_accepts_no_call_of_a_claim() {
    let (input, answer) = (&json!({"claim": "gcd(4, 8) == 4"}), &json!({"value": true}));
    let certificate = &json!({"calls": [r#"[{"value": "4"}, {"s": "1", "t": "0"}]"#]});
    let evidence = Evidence { relation: "claim.truth", version: 1, input, answer, certificate };
    let check = |gate: Gate| gate.check(&evidence, &Budget::unlimited()).map(drop);
    assert_eq!(check(Gate::default()), Ok(()));
    assert!(matches!(check(Gate::default().revoking("integer.gcd")), Err(Refusal::Unavailable(_))));
}
