//! For each condition of a checker, evidence that it alone refuses.

use jacobian_values::Json;
use serde_json::json;

use super::{moore_space, twice_filled};
use crate::support::{call, gate, refuses, runtime};

/// True evidence, to be changed.
struct Forger {
    relation: String,
    parts: Json,
}

impl Forger {
    fn new(object: &str, input: Json) -> Self {
        let arguments = json!({"capability_id": format!("topology.compute.{object}"), "payload": input,
            "mode": "VERIFY", "include_certificate": true});
        let result = call(&runtime(), arguments);
        let parts = json!({"input": input, "answer": result["output"], "certificate": result["certificate"]});
        Forger { relation: format!("topology.{object}"), parts }
    }

    fn changed(&self, changes: &[(&str, Json)]) -> [Json; 3] {
        let mut parts = self.parts.clone();
        changes.iter().for_each(|(path, new)| *parts.pointer_mut(path).expect(path) = new.clone());
        ["input", "answer", "certificate"].map(|part| parts[part].take())
    }

    #[track_caller]
    fn refuses(&self, changes: &[(&str, Json)], reason: &str) {
        let [input, answer, certificate] = self.changed(changes);
        refuses(&self.relation, input, answer, certificate, reason);
    }
}

#[test]
fn chains() {
    let forger = Forger::new("chain_complex", json!({"facets": [[1, 2], [2, 3]]}));
    forger.refuses(&[("/answer/f_vector/1", json!(3))], "f-vector");
    forger.refuses(&[("/answer/euler_characteristic", json!(5))], "Euler");
    forger.refuses(&[("/answer/faces", json!([[[1], [2], [3]]]))], "dimension");
    forger.refuses(&[("/answer/faces/1", json!([[1, 2]]))], "number of faces");
    forger.refuses(&[("/answer/faces/1/1", json!([1, 3]))], "a face is wrong");
    forger.refuses(&[("/answer/value/1/0", json!([0, 1]))], "a boundary is wrong");
    let forger = Forger::new("boundary_matrix", json!({"facets": [[1, 2]], "dimension": 1}));
    forger.refuses(&[("/answer/value", json!([[-1, 1]]))], "wrong shape");
    forger.refuses(&[("/answer/value", json!([[1], [-1]]))], "a boundary is wrong");
}

#[test]
fn groups() {
    let forger = Forger::new("homology", json!({"facets": twice_filled()}));
    forger.refuses(&[("/answer/f_vector/0", json!(1))], "f-vector");
    forger.refuses(&[("/answer/value/1", json!("Z/4"))], "not named");
    let larger = [("/answer/value/1", json!("Z/4")), ("/answer/torsion/1/0", json!(4))];
    forger.refuses(&larger, "torsion");
    forger.refuses(&[&larger[..], &[("/certificate/cores/0/factors/0", json!(4))]].concat(), "the factors are not");
    forger.refuses(&[("/answer/value/2", json!("0")), ("/answer/betti_numbers/2", json!(0))], "Betti number");
    forger.refuses(&[("/certificate/cores", json!([]))], "no certificate");
    let forger = Forger::new("betti_numbers", json!({"facets": twice_filled()}));
    forger.refuses(&[("/answer/euler_characteristic", json!(0))], "Euler");
    forger.refuses(&[("/certificate/cores", json!([]))], "no certificate");
    let unlucky = [("/certificate/cores/0/prime", json!(2)), ("/answer/value", json!([1, 1, 2]))];
    forger.refuses(&unlucky, "kernel may be larger");
    let forger = Forger::new("betti_numbers", json!({"facets": moore_space(2, 0), "modulus": 2}));
    forger.refuses(&[("/answer/value", json!([1, 0, 0]))], "Betti number");
    forger.refuses(&[("/input/modulus", json!(4)), ("/answer/value", json!([1, 0, 0]))], "prime");
}

#[test]
fn pivots() {
    let forger = Forger::new("betti_numbers", json!({"facets": [[1, 2], [2, 3]]}));
    let pivots = |rows: &[u8], columns: &[u8]| ("/certificate/pivots/0", json!({"rows": rows, "columns": columns}));
    forger.refuses(&[("/certificate/pivots", json!([])), ("/answer/value", json!([3, 2]))], "one list for each");
    forger.refuses(&[pivots(&[0, 1, 0], &[0, 1])], "as many rows");
    for (rows, columns) in [([0, 0], [0, 1]), ([0, 9], [0, 1]), ([0, 1], [0, 9]), ([0, 1], [1, 1])] {
        forger.refuses(&[pivots(&rows, &columns)], "a pivot is zero");
    }
}

/// Whether one more pivot in the last map, in some place, is refused for this reason.
fn some_further_pivot_is_refused(facets: &[Vec<u32>], reason: &str) -> bool {
    let forger = Forger::new("betti_numbers", json!({"facets": facets}));
    let list = |map: usize, side: &str| forger.parts["certificate"]["pivots"][map][side].as_array().unwrap().clone();
    let [rows, columns] = ["rows", "columns"].map(|side| list(1, side));
    let count = |at: usize| forger.parts["answer"]["f_vector"][at].as_str().unwrap().parse::<u32>().unwrap();
    let free =
        |at: usize, taken: &[Json]| Vec::from_iter((0..count(at)).map(Json::from).filter(|own| !taken.contains(own)));
    let free_columns = free(1, &[columns.clone(), list(0, "rows")].concat());
    free(2, &rows).iter().flat_map(|row| free_columns.iter().map(move |column| (row, column))).any(|(row, column)| {
        let [rows, columns] =
            [(&rows, row), (&columns, column)].map(|(list, last)| [&list[..], std::slice::from_ref(last)].concat());
        let [input, answer, certificate] =
            forger.changed(&[("/certificate/pivots/1", json!({"rows": rows, "columns": columns}))]);
        format!("{:?}", gate(&forger.relation, &input, &answer, &certificate)).contains(reason)
    })
}

#[test]
fn a_pivot_must_divide_its_row_and_its_column() {
    assert!(some_further_pivot_is_refused(&twice_filled(), "does not divide its column"));
    // One disc whose rim runs twice around a triangle, and then three times around another, leaves the row (2, 3).
    let rim = [[0, 1, 2].repeat(2), [0, 3, 4].repeat(3)].concat();
    let ring = |at: usize| 6 + at as u32 % 15;
    let around = |at: usize| {
        let next = rim[(at + 1) % 15];
        [vec![rim[at], next, ring(at)], vec![next, ring(at), ring(at + 1)], vec![ring(at), ring(at + 1), 5]]
    };
    assert!(some_further_pivot_is_refused(&Vec::from_iter((0..15).flat_map(around)), "does not divide its row"));
}
