use serde_json::json;

use crate::support::{random_polynomial, rounds, unknown, verified};

const ID: &str = "polynomial.search.rational_solution";

#[test]
fn a_planted_solution_is_found_whatever_its_size() {
    for mut random in rounds(4) {
        let point = [(); 3].map(|()| format!("{}/{}", random.i32(1000..), random.u16(1..)));
        let equation = |index: usize| {
            let side = format!(
                "{}^2 + {}",
                ["x", "y", "z"][index % 3],
                random_polynomial(&mut random, &["x", "y", "z"], 4, 1, 2)
            );
            let value = verified(
                "polynomial.compute.value",
                json!({"polynomial": side, "point": point, "variables": ["x", "y", "z"]}),
            );
            format!("{side} = {}", value["value"].as_str().unwrap())
        };
        verified(ID, json!({"equations": (0..4).map(equation).collect::<Vec<_>>()}));
    }
}

#[test]
fn guesses_and_edge_cases() {
    let solution = |payload| verified(ID, payload)["value"].take();
    assert_eq!(solution(json!({"equations": []})), json!([]));
    assert_eq!(
        solution(json!({"equations": ["y = 10^30"], "variables": ["y", "x"]})),
        json!([format!("1{:030}", 0), "0"])
    );
    assert_eq!(solution(json!({"equations": ["x*y = 1", "x^2 + y = 0"], "modulus": 2})), json!(["1", "1"]));
    solution(json!({"equations": ["x^3 + y^3 = 6"]}));
    solution(json!({"equations": ["x^2 + y^2 = -1"], "modulus": "2^127 - 1"}));
}

#[test]
fn finding_nothing_concludes_nothing() {
    assert!(
        unknown(ID, json!({"equations": ["x^2 + y^2 = 3"], "height": 9}))["scope"]
            .as_str()
            .unwrap()
            .contains("up to 9")
    );
    unknown(ID, json!({"equations": ["x^2 = 2"]}));
    unknown(ID, json!({"equations": ["x + y", "x + y + 1"]}));
    unknown(ID, json!({"equations": ["x^4 + y^4 = 3"], "modulus": 5}));
}
