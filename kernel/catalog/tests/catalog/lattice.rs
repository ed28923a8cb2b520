use serde_json::{Value as Json, json};

use crate::support::{invoke, random_integer, refuses, rounds, runtime, verified};

const ID: &str = "lattice.compute.reduced_basis";

/// Exploring may skip the exact pass, and must still find the basis that is verified.
fn reduced(matrix: Json) -> Json {
    let payload = json!({"matrix": matrix});
    let value = verified(ID, payload.clone())["value"].take();
    assert_eq!(invoke(&runtime(), ID, &payload, "EXPLORE")["output"]["value"], value);
    value
}

#[test]
fn conventions() {
    assert_eq!(reduced(json!([])), json!([]));
    assert_eq!(reduced(json!([[0, 0], [0, 0]])), json!([]));
    assert_eq!(reduced(json!([["-1/2"], ["1/3"]])), json!([["1/6"]]));
    assert_eq!(reduced(json!([["2^4000 + 1", 0], ["2^4000", 0], ["3^900", 2]])), json!([["1", "0"], ["0", "2"]]));
    // Doubles see 1/2 here, and the true coefficient is just above it.
    let near_tie = reduced(json!([["2^80", 0], ["2^79 + 1", "2^80"]]));
    assert_eq!(near_tie[1][0], ((1u128 << 79) - 1).to_string());
}

#[test]
fn a_planted_relation_is_the_first_row() {
    for (mut random, (count, digits)) in rounds(6).zip([(3, 200), (12, 60), (25, 90)].into_iter().cycle()) {
        let mut numbers: Vec<_> = (1..count).map(|_| random_integer(&mut random, digits)).collect();
        numbers.push(format!("2*({}) - ({})", numbers[0], numbers[1]));
        let row = |(own, number): (usize, &String)| {
            (0..count).map(|at| json!(u8::from(at == own))).chain([json!(number)]).collect::<Json>()
        };
        let mut planted = vec!["0"; count + 1];
        (planted[0], planted[1], planted[count - 1]) = ("2", "-1", "-1");
        assert_eq!(reduced(numbers.iter().enumerate().map(row).collect())[0], json!(planted));
    }
}

#[test]
fn dependent_rows_of_mixed_sizes() {
    for mut random in rounds(30) {
        let (height, width) = (random.usize(1..30), random.usize(1..7));
        let row = |_| {
            let digits = random.choice([1, 8, 40, 150]).unwrap();
            (0..width).map(|_| random_integer(&mut random, digits)).collect::<Json>()
        };
        assert!(reduced((0..height).map(row).collect()).as_array().unwrap().len() <= height.min(width));
    }
}

#[test]
fn forgeries() {
    let forged = |matrix: Json, value: Json, forward: Json, backward: Json, reason| {
        let transforms = json!({"forward": forward, "backward": backward});
        refuses("lattice.reduced_basis", json!({"matrix": matrix}), json!({"value": value}), transforms, reason);
    };
    forged(json!([[2]]), json!([[2, 1]]), json!([[1]]), json!([[1]]), "wrong length");
    forged(json!([[2]]), json!([[1]]), json!([[1]]), json!([[2]]), "lie in the lattice");
    forged(json!([[2]]), json!([[1]]), json!([]), json!([[2]]), "lie in the lattice");
    forged(json!([[1]]), json!([[2]]), json!([[2]]), json!([[1]]), "generate the lattice");
    forged(json!([[1]]), json!([]), json!([]), json!([[]]), "generate the lattice");
    forged(json!([[0]]), json!([[0]]), json!([[1]]), json!([[1]]), "dependent");
    let unchanged =
        |rows: Json, reason| forged(rows.clone(), rows, json!([[1, 0], [0, 1]]), json!([[1, 0], [0, 1]]), reason);
    unchanged(json!([[100, 0], [51, 100]]), "above 1/2");
    unchanged(json!([[100, 0], [0, 99]]), "Lovász");
}
