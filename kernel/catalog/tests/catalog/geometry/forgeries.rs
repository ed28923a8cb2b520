//! For each condition of a checker, evidence that it alone refuses.

use jacobian_values::Json;
use serde_json::json;

use super::{is_simple, polygon};
use crate::support::{gate, refuses, rounds};

fn refuses_answer(object: &str, input: &Json, answer: Json, reason: &str) {
    refuses(&format!("geometry.{object}"), input.clone(), answer, json!({}), reason);
}

#[test]
fn circles() {
    let (corner, flat) = (json!({"points": [[0, 0], [2, 0], [0, 2]]}), json!({"points": [[0, 0], [2, 0], [2, 0]]}));
    let circle = |center: [u8; 2], radius: u8| json!({"center": center, "squared_radius": radius});
    refuses_answer("circumcircle", &corner, json!({"value": null}), "just the collinear");
    refuses_answer("circumcircle", &flat, json!({"value": circle([1, 1], 2)}), "just the collinear");
    refuses_answer("circumcircle", &corner, json!({"value": circle([1, 0], 1)}), "misses a point");
    let four = json!({"points": [[0, 0], [2, 0], [0, 2], [2, 2]]});
    refuses_answer("concyclic", &four, json!({"value": false}), "just the collinear");
    refuses_answer("concyclic", &four, json!({"value": false, "circle": circle([1, 0], 1)}), "misses a point");
    refuses_answer("concyclic", &four, json!({"value": false, "circle": circle([1, 1], 2)}), "value is wrong");
    refuses_answer("centroid", &json!({"points": []}), json!({"value": [0, 0]}), "no points");
}

#[test]
fn lines_and_segments() {
    let (axes, same) = (json!({"left": "x = 0", "right": "y = 0"}), json!({"left": "x = 0", "right": "2*x = 0"}));
    let meeting = |value: Json, status: &str| json!({"value": value, "status": status});
    refuses_answer("line_intersection", &same, meeting(Json::Null, "parallel"), "status");
    refuses_answer("line_intersection", &same, meeting(json!([0, 0]), "coincident"), "just the lines that cross");
    refuses_answer("line_intersection", &axes, meeting(Json::Null, "crossing"), "just the lines that cross");
    let cross = json!({"left": [[-1, 0], [1, 0]], "right": [[0, -1], [0, 1]]});
    for point in [[0, 1], [1, 0]] {
        refuses_answer("line_intersection", &axes, meeting(json!(point), "crossing"), "not on both");
        refuses_answer("segment_intersection", &cross, meeting(json!([point]), "crossing"), "not on both");
    }
    refuses_answer("segment_intersection", &cross, meeting(json!([[0, 0]]), "touching"), "status");
    refuses_answer("segment_intersection", &cross, meeting(json!([]), "disjoint"), "number of points");
    let short = json!({"left": [[1, 0], [2, 0]], "right": [[0, -1], [0, 1]]});
    refuses_answer("segment_intersection", &short, meeting(json!([[0, 0]]), "crossing"), "number of points");
    let along = json!({"left": [[0, 0], [2, 0]], "right": [[1, 0], [3, 0]]});
    refuses_answer("segment_intersection", &along, meeting(json!([[0, 0], [2, 0]]), "overlapping"), "not the ends");
    let input = json!({"point": [1, 2], "line": "y = 0"});
    for (foot, distance, reason) in
        [([1, 1], 1, "not on the line"), ([0, 0], 5, "perpendicular"), ([1, 0], 2, "distance")]
    {
        refuses_answer("projection", &input, json!({"value": foot, "squared_distance": distance}), reason);
    }
}

#[test]
fn hulls() {
    let forge = |points: &[[i8; 2]], places: &[usize], reason: &str| {
        let value: Vec<_> = places.iter().map(|place| points[*place]).collect();
        refuses(
            "geometry.convex_hull",
            json!({"points": points}),
            json!({"value": value}),
            json!({"places": places}),
            reason,
        );
    };
    let pentagon = [[0, 2], [1, 0], [3, 0], [4, 2], [2, 4]];
    forge(&pentagon, &[], "is empty");
    forge(&pentagon, &[0, 2, 4, 1, 3], "right and then back");
    forge(&pentagon, &[1, 2, 3, 4, 0], "right and then back");
    forge(&pentagon, &[0, 1, 3, 4], "outside an edge");
    forge(&pentagon, &[0, 1, 2, 3], "outside an edge");
    forge(&[[0, 0], [1, 0], [2, 0], [0, 2]], &[0, 1, 2, 3], "turn left");
    forge(&[[0, 0], [0, 1], [0, 2]], &[0, 1], "beyond the ends");
    forge(&[[0, 0], [0, 1], [0, 2]], &[1, 2], "beyond the ends");
    forge(&[[0, 0], [0, 0]], &[0, 1], "right and then back");
    for value in [json!([[5, 5]]), json!([[0, 0], [5, 5]])] {
        let (input, places) = (json!({"points": [[0, 0]]}), json!({"places": [0]}));
        refuses("geometry.convex_hull", input, json!({"value": value}), places, "not the point at its place");
    }
}

#[test]
fn simple_polygons() {
    let forge = |polygon: Json, places: Json, reason: &str| {
        let (input, places) = (json!({"polygon": polygon}), json!({"places": places}));
        refuses("geometry.simple_polygon", input, json!({"value": true}), places, reason);
    };
    forge(json!([[0, 0], [1, 1]]), json!([2]), "fewer than three");
    forge(json!([[0, 0], [1, 1], [2, 0], [2, 2], [1, 1], [0, 2]]), json!([6]), "are the same");
    forge(json!([[0, 0], [1, 0], [0, 1]]), json!([1]), "not in hand");
    forge(json!([[0, 0], [1, 0], [0, 1]]), json!([]), "not in hand");
    forge(json!([[0, 0], [2, 2], [2, 0], [0, 2]]), json!([4]), "strictly between");
    forge(json!([[0, 0], [4, 0], [4, 4], [2, 0], [0, 4]]), json!([5]), "strictly between");
    forge(json!([[0, 0], [3, 2], [0, 4], [9, 9], [1, 2], [9, -9]]), json!([6, 0, 0]), "an edge runs between");
    let bow = json!({"polygon": [[0, 0], [2, 2], [2, 0], [0, 2]]});
    refuses("geometry.polygon_area", bow, json!({"value": 0}), json!({"places": [4]}), "strictly between");
}

/// With up to three places where edges start, this tries every certificate.
#[test]
fn no_certificate_makes_a_tangled_polygon_simple() {
    for polygon in rounds(40).map(|mut random| polygon(&mut random)).filter(|own| own.len() < 7 && !is_simple(own)) {
        let (input, count) = (json!({"polygon": polygon}), polygon.len());
        for code in 0..(count + 1).pow(2) {
            let places = json!({"places": [count, code / (count + 1), code % (count + 1)]});
            assert!(gate("geometry.simple_polygon", &input, &json!({"value": true}), &places).is_err(), "{input}");
        }
    }
}

#[test]
fn polygons_that_are_not_simple() {
    let polygon = [[0, 0], [1, 0], [2, 0], [2, 2], [0, 2]];
    let forge = |edges: Json, places: [usize; 2], reason: &str| {
        let (input, answer) = (json!({"polygon": polygon}), json!({"value": false, "edges": edges}));
        refuses("geometry.simple_polygon", input, answer, json!({"places": places}), reason);
    };
    let edges = |pair: [usize; 2]| json!(pair.map(|at| [polygon[at % 5], polygon[(at + 1) % 5]]));
    forge(Json::Null, [0, 2], "two edges belong");
    forge(json!([[[0, 0], [2, 2]], [[2, 0], [0, 2]]]), [0, 2], "not those that");
    for pair in [[0, 0], [0, 5]] {
        forge(edges(pair), pair, "does not name two edges");
    }
    for pair in [[0, 1], [1, 2], [0, 4], [0, 3]] {
        forge(edges(pair), pair, "at most in the vertex");
    }
    let input = json!({"point": [1, 1], "polygon": polygon});
    refuses_answer("point_location", &input, json!({"value": "inside", "winding_number": -1}), "winding number");
    refuses_answer("point_location", &input, json!({"value": "outside", "winding_number": 1}), "place is wrong");
}

#[test]
fn flats() {
    let forge = |lines: &str, value: Json, points: &str, counts: Json, reason: &str| {
        let answer = json!({"value": value, "points": points, "multiplicities": counts});
        refuses_answer("flats", &json!({"lines": lines}), answer, reason);
    };
    let (pairs, three) = (json!([[0, 1], [0, 2], [1, 2]]), json!([[2, 3]]));
    forge("x, y, x - y", pairs.clone(), "0 0 1; 0 0 1; 0 0 1", three.clone(), "points are the same");
    forge("x, y, x - y", pairs.clone(), "0 0 1; 0 0 2; 0 0 3", three.clone(), "normal form");
    forge("x, y", json!([[0, 1]]), "0 0 -1", json!([[2, 1]]), "normal form");
    forge("x, y", json!([[0, 1]]), "0 1 1", json!([[2, 1]]), "misses its point");
    forge("x, y", json!([[0, 0]]), "0 1 1", json!([[2, 1]]), "two or more lines");
    forge("x, y", json!([[0, 2]]), "0 1 1", json!([[2, 1]]), "two or more lines");
    forge("x, y", json!([[0], [0, 1]]), "0 1 1; 0 0 1", json!([[1, 1], [2, 1]]), "two or more lines");
    forge("x, y", json!([[0, 1]]), "0 0 1", json!([[2, 2]]), "multiplicities");
    forge("x, y, x - y", json!([[0, 1]]), "0 0 1", json!([[2, 1]]), "in no flat");
    forge("x, y, z", pairs, "0 0 1", json!([[2, 1]]), "wrong shape");
    forge("x, y, z", json!([[0, 2], [0, 1], [1, 2]]), "0 1 0; 0 0 1; 1 0 0", three, "not in order");
}
