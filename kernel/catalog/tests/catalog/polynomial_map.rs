use serde_json::{Value as Json, json};

use crate::polynomial::expanded;
use crate::support::{error, random_polynomial, refuses, rounds, unknown, verified};

fn counterexample() -> Json {
    serde_json::from_str(include_str!("../../../../docs/counterexample.json")).unwrap()
}

#[test]
fn the_counterexample_is_keller_and_not_injective() {
    assert_eq!(verified("polynomial_map.decide.keller", counterexample()), json!({"value": true, "determinant": "-2"}));
    let mut payload = counterexample();
    payload["points"] = json!("(0, 0, -1/4), (1, -3/2, 13/2), (-1, 3/2, 13/2)");
    assert_eq!(verified("polynomial_map.collision.verify", payload)["value"], json!(["-1/4", "0", "0"]));
    let found = verified("polynomial_map.search.collision", counterexample());
    assert_ne!(found["value"][0], found["value"][1]);
    let mut payload = counterexample();
    payload["degree"] = json!(12);
    assert!(unknown("polynomial_map.search.inverse", payload)["scope"].as_str().unwrap().contains("degree 12"));
}

#[test]
fn variables_order_the_coordinates() {
    let image = |map: Json, variables: Json| {
        verified("polynomial_map.compute.image", json!({"map": map, "variables": variables, "point": [2, 3]}))["value"]
            .take()
    };
    assert_eq!(image(json!(["x - y"]), json!(["y", "x"])), json!(["1"]));
    assert_eq!(image(json!(["x2 - x10"]), Json::Null), json!(["-1"]));
    assert_eq!(image(json!(["y"]), json!(["x", "y"])), json!(["3"]));
    let swapped = json!({"map": ["x", "y"], "variables": ["y", "x"]});
    assert_eq!(verified("polynomial_map.decide.keller", swapped)["determinant"], "-1");
    let flat = verified("polynomial_map.search.collision", json!({"map": ["a"], "variables": ["b", "a"]}));
    assert_eq!(flat["value"], json!([["0", "0"], ["1", "0"]]));
    assert!(error("polynomial_map.compute.image", json!({"map": ["x + y"], "point": [1]})).contains("(x, y)"));
    assert!(
        error("polynomial_map.decide.keller", json!({"map": ["x + z", "y"], "variables": ["x", "y"]})).contains("`z`")
    );
}

#[test]
fn edge_maps() {
    assert_eq!(
        verified("polynomial_map.decide.keller", json!({"map": []})),
        json!({"value": true, "determinant": "1"})
    );
    assert_eq!(
        verified("polynomial_map.decide.keller", json!({"map": ["x + y", "x + y"]})),
        json!({"value": false, "determinant": "0"})
    );
    assert_eq!(verified("polynomial_map.compute.jacobian", json!({"map": ["x*y"]})), json!({"value": [["y", "x"]]}));
    unknown("polynomial_map.search.collision", json!({"map": ["3"]}));
    unknown("polynomial_map.search.inverse", json!({"map": ["x^3 + x"]}));
    assert_eq!(
        unknown("polynomial_map.search.collision", json!({"map": ["x^3 + x"], "height": 5}))["completeness"],
        "PARTIAL"
    );
}

#[test]
fn determinants_agree_with_the_checker() {
    let names = ["a", "b", "c", "d"];
    for mut random in rounds(40) {
        let size = random.usize(1..=4);
        let map: Vec<_> = (0..size)
            .map(|row| format!("{} + {}", names[row], random_polynomial(&mut random, &names[..size], 2, 2, 2)))
            .collect();
        assert!(
            verified("polynomial_map.compute.jacobian", json!({"map": map, "variables": names[..size]}))["determinant"]
                .is_string()
        );
    }
}

#[test]
fn a_planted_inverse_is_recovered() {
    for mut random in rounds(20) {
        let (p, q) =
            (random_polynomial(&mut random, &["x"], 2, 2, 1), random_polynomial(&mut random, &["x", "y"], 2, 1, 1));
        let triangular = json!(["x", format!("y + {p}"), format!("z + {q}")]);
        let mut variables = ["x", "y", "z"];
        random.shuffle(&mut variables);
        let compose = |left: &Json, right: &Json| {
            verified(
                "polynomial_map.compute.composition",
                json!({"left": left, "right": right, "variables": variables}),
            )["value"]
                .take()
        };
        let map = compose(
            &json!(["2x + y - 1", "z/3 + x", "y + z + 5"]),
            &compose(&triangular, &json!(["y + 1", "x - z", "z"])),
        );
        let inverse =
            verified("polynomial_map.search.inverse", json!({"map": map, "variables": variables}))["value"].take();
        assert_eq!(compose(&inverse, &map), json!(variables));
    }
}

#[test]
fn nagatas_automorphism_is_inverted() {
    let map = |sign: &str| {
        json!([format!("x - 2*{sign}(x*z + y^2)*y - (x*z + y^2)^2*z"), format!("y + {sign}(x*z + y^2)*z"), "z"])
    };
    let inverse: Vec<_> =
        map("-").as_array().unwrap().iter().map(|component| expanded(component.as_str().unwrap())).collect();
    assert_eq!(verified("polynomial_map.search.inverse", json!({"map": map("+")}))["value"], json!(inverse));
}

#[test]
fn forgeries() {
    let forged = |relation: &str, input: Json, answer, reason| {
        refuses(&format!("polynomial_map.{relation}"), input, answer, json!({}), reason)
    };
    let square = || json!({"map": ["x^2"]});
    forged("collision", square(), json!({"value": [[1]], "image": [1]}), "two points");
    forged("collision", square(), json!({"value": [["1/2"], ["2/4"]], "image": ["1/4"]}), "not distinct");
    forged("collision", square(), json!({"value": [[1], [1, 5]], "image": [1]}), "number of coordinates");
    forged("collision", square(), json!({"value": [[1], [2]], "image": [1]}), "point 2 has another image");
    forged("common_image", square(), json!({"value": [4], "points": [[1], [-1]]}), "point 1 has another image");
    forged("keller", square(), json!({"value": true, "determinant": "1"}), "determinant is wrong");
    forged("keller", square(), json!({"value": true, "determinant": "2x"}), "does not follow");
    forged("keller", json!({"map": ["x + y", "x + y"]}), json!({"value": true, "determinant": "0"}), "does not follow");
    forged("jacobian", square(), json!({"value": [["x"]], "determinant": "x"}), "partial derivative");
    forged("jacobian", square(), json!({"value": [["2x"]], "determinant": "x"}), "determinant is wrong");
    forged(
        "jacobian",
        json!({"map": ["x*y"]}),
        json!({"value": [["y", "x"]], "determinant": "0"}),
        "determinant is wrong",
    );
    forged("image", json!({"map": ["x^2"], "point": [3]}), json!({"value": [6]}), "not the image");
    forged(
        "composition",
        json!({"left": ["x^2"], "right": ["x + 1"]}),
        json!({"value": ["x^2 + 1"]}),
        "not the composition",
    );
    forged("inverse", json!({"map": ["x + 1"]}), json!({"value": ["x - 1", "x"]}), "number of components");
    forged("inverse", json!({"map": ["x + 1"]}), json!({"value": ["u - 1"]}), "map's variables");
    forged("inverse", json!({"map": ["x + 1"]}), json!({"value": ["x + 1"]}), "not the identity");
}

#[test]
fn maps_that_share_no_variable_do_not_pool_them() {
    let id = "polynomial_map.compute.composition";
    assert!(error(id, json!({"left": ["x^2"], "right": ["t", "t^2"]})).contains("`variables`"));
    assert_eq!(verified(id, json!({"left": ["y^2"], "right": ["x", "x + y"]}))["value"], json!(["x^2 + 2*x*y + y^2"]));
}

#[test]
fn a_refused_inverse_is_shown_as_it_was_read() {
    let result = unknown("polynomial_map.inverse.verify", json!({"map": ["x + 1"], "inverse": ["1 + x"]}));
    assert_eq!(result["claim"], "The map (x) -> (x + 1) has the polynomial inverse (x + 1).");
}
