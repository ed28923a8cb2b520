use serde_json::{Value as Json, json};

use crate::support::refuses;

fn conversion(lines: Json, rays: Json, needed: impl IntoIterator<Item = u32>, by_edges: bool) -> Json {
    json!({"lines": lines, "rays": rays, "needed": Vec::from_iter(needed), "by_edges": by_edges})
}

fn nothing_more(needed: u32, by_edges: bool) -> Json {
    conversion(json!([]), json!([]), 0..needed, by_edges)
}

#[test]
fn membership() {
    let (hull, strip) = (json!({"generators": [[0], [2]]}), json!({"inequalities": "0 <= x <= 2"}));
    let forged = |set: &Json, point: i32, answer: Json, reason| {
        let mut input = set.clone();
        input["point"] = json!([point]);
        refuses("polytope.member", input, answer, json!({}), reason);
    };
    forged(&hull, 4, json!({"value": true, "weights": [-1, 2]}), "negative");
    forged(&hull, 4, json!({"value": true, "weights": [0, 2]}), "add up to 1");
    forged(&hull, 4, json!({"value": true, "weights": [0, 1]}), "give the point");
    forged(&hull, 0, json!({"value": true, "weights": [1]}), "one weight for each");
    forged(&hull, 4, json!({"value": true}), "do not fit");
    forged(&hull, 2, json!({"value": false, "separator": "x <= 2"}), "meets the separator");
    forged(&hull, 1, json!({"value": false, "separator": "x <= 0"}), "breaks a constraint");
    forged(&hull, 4, json!({"value": false, "separator": "x = 2"}), "changed places");
    forged(
        &json!({"generators": [[0]], "line_generators": [[-1]]}),
        1,
        json!({"value": false, "separator": "x <= 0"}),
        "breaks",
    );
    forged(&strip, 3, json!({"value": true}), "breaks a constraint");
    forged(&strip, 1, json!({"value": false, "separator": "x <= 0"}), "not one of the inequalities");
}

#[test]
fn facets_of_points() {
    let forged = |points: Json, facets: Json, certificate: Json, reason| {
        let answer = json!({"value": facets, "dimension": 2});
        refuses("polytope.facets", json!({"generators": points}), answer, certificate, reason);
    };
    let (square, sides) = (json!([[0, 0], [1, 0], [0, 1], [1, 1]]), ["x >= 0", "y >= 0", "x <= 1", "y <= 1"]);
    let with = |more: &str| json!([&sides[..], &[more]].concat());
    forged(square.clone(), json!(["x >= 0", "y >= 0", "x + y <= 1"]), nothing_more(3, true), "breaks a constraint");
    forged(square.clone(), json!(sides[..3]), nothing_more(4, true), "leads to no listed ray");
    forged(square.clone(), json!(sides[..3]), nothing_more(4, false), "other extreme rays");
    forged(square.clone(), with("x + y <= 2"), nothing_more(4, true), "not extreme");
    forged(square.clone(), with("x + y <= 2"), nothing_more(4, false), "other extreme rays");
    forged(square.clone(), json!(["x >= 0", "2*x >= 0"]), nothing_more(4, true), "more dimensions");
    forged(
        json!([[0, 0], [1, 0], [0, 1]]),
        json!(["x >= 0", "y >= 0", "x + y <= 1", "2*x >= 0"]),
        nothing_more(3, false),
        "same constraints",
    );
    forged(square.clone(), with("0 <= 0"), nothing_more(4, true), "every constraint");
    forged(square.clone(), with("0 <= 1"), nothing_more(4, true), "constant inequality");
    forged(square.clone(), with("x = 0"), nothing_more(4, true), "changed places");
    forged(square.clone(), json!(sides[..3]), conversion(json!([]), json!([[1, 0, -1]]), 0..4, true), "answer lacks");
    forged(square.clone(), json!(sides), conversion(json!([]), json!([[1, 0]]), 0..4, true), "wrong length");
    forged(
        square.clone(),
        json!(sides),
        conversion(json!([]), json!([]), [0, 1, 2, 3, 3], true),
        "repeated or not given",
    );
    forged(square, json!([]), nothing_more(4, true), "more dimensions");
    let segment = json!([[0, 0], [1, 0]]);
    forged(segment.clone(), json!(["x >= 0", "x <= 1"]), nothing_more(2, false), "equation is missing");
    let flat = |equations: Json, dimension: i32, reason| {
        let answer = json!({"value": ["x >= 0", "x <= 1"], "equations": equations, "dimension": dimension});
        refuses("polytope.facets", json!({"generators": segment}), answer, nothing_more(2, true), reason);
    };
    flat(json!(["y = 0"]), 2, "another dimension");
    flat(json!(["y = 1"]), 1, "breaks a constraint");
    flat(json!(["y = 0", "2*y = 0"]), 0, "echelon");
}

/// The vectors are 1 >= 0, x >= 0, x <= 1, x <= 2, y >= 0 and y <= 0.
#[test]
fn facets_of_inequalities() {
    let forged = |facets: Json, equations: Json, reason| {
        let certificate = conversion(json!([]), json!([[1, 0, 0], [1, 1, 0]]), 0..6, false);
        let answer = json!({"value": facets, "equations": equations, "dimension": 1});
        refuses("polytope.facets", json!({"inequalities": "0 <= x <= 1; x <= 2; y = 0"}), answer, certificate, reason);
    };
    forged(json!(["x >= 0"]), json!(["y = 0"]), "an item is missing");
    forged(json!(["x >= 0", "x <= 1", "x <= 2"]), json!(["y = 0"]), "redundant");
    forged(json!(["x >= 0", "x <= 1", "x <= 1"]), json!(["y = 0"]), "repeated");
    forged(json!(["x >= 0", "x <= 1"]), json!([]), "equation is missing");
    forged(json!(["x >= 0", "x <= 1"]), json!(["y = -1"]), "breaks a constraint");
    forged(json!(["x >= 0", "x <= 1"]), json!(["y = 1"]), "does not hold");
    forged(json!(["x + y >= 0", "x <= 1"]), json!(["y = 0"]), "echelon");
    let answer = json!({"value": [], "dimension": -1});
    refuses("polytope.facets", json!({"inequalities": "1 <= 0"}), answer, nothing_more(2, false), "0 = 1");
}

#[test]
fn vertices() {
    let forged = |inequalities: &str, answer: Json, certificate: Json, reason| {
        refuses("polytope.vertices", json!({"inequalities": inequalities}), answer, certificate, reason);
    };
    let ends = |value: Json, dimension: i32| json!({"value": value, "dimension": dimension});
    forged("x >= 0", ends(json!([[0]]), 1), nothing_more(2, true), "more dimensions");
    forged("x >= 0", ends(json!([[0]]), 1), conversion(json!([]), json!([[0, 1]]), 0..2, true), "answer lacks");
    forged("0 <= x <= 1", ends(json!([[1], [0]]), 1), nothing_more(3, true), "not in order");
    forged(
        "0 <= x <= 1",
        ends(json!([]), -1),
        conversion(json!([]), json!([[1, 0], [1, 1]]), 0..3, true),
        "another dimension",
    );
    forged("0*x >= 1", ends(json!([[0]]), -1), nothing_more(2, true), "has no generator");
    let mut triangle = ends(json!([[0, 0], [0, 1], [1, 0]]), 2);
    triangle["polygon"] = triangle["value"].clone();
    forged("x, y >= 0; x + y <= 1", triangle, nothing_more(4, true), "anticlockwise");
    let points = |value: Json, reason| {
        let certificate = conversion(json!([]), json!([[0, 1], [2, -1]]), 0..3, true);
        refuses("polytope.vertices", json!({"generators": [[0], [1], [2]]}), ends(value, 1), certificate, reason);
    };
    points(json!([[0], [1], [2]]), "redundant");
    points(json!([[0]]), "missing");
    points(json!([[0], [3]]), "breaks a constraint");
}

#[test]
fn volume() {
    let forged = |answer: Json, reason| {
        let certificate = conversion(json!([[0, -2, 1]]), json!([[0, 1, 0], [3, -1, 0]]), 0..2, true);
        refuses("polytope.volume", json!({"generators": [[0, 0], [3, 6]]}), answer, certificate, reason);
    };
    forged(json!({"value": 3, "dimension": 1, "relative_volume": 3}), "another volume");
    forged(json!({"value": 0, "dimension": 1, "relative_volume": 6}), "another relative volume");
    forged(json!({"value": 0, "dimension": 1}), "another relative volume");
    let (twice, certificate) =
        (json!({"generators": [[0], [0], [1]]}), conversion(json!([]), json!([[0, 1], [1, -1]]), 0..3, true));
    refuses("polytope.volume", twice, json!({"value": 0, "dimension": 1}), certificate, "another volume");
    let (half_line, certificate) =
        (json!({"inequalities": "x >= 0"}), conversion(json!([]), json!([[1, 0], [0, 1]]), 0..2, true));
    refuses("polytope.volume", half_line, json!({"value": 1, "dimension": 1}), certificate, "another volume");
}
