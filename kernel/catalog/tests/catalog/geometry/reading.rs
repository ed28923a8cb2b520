//! Points and lines as people type and save them.

use serde_json::json;

use super::value;
use crate::support::error;

#[test]
fn points_are_read_in_their_usual_forms() {
    for points in [
        json!([[0, 0], ["3/2", 0], [0, -2]]),
        json!([{"x": 0, "y": 0}, {"y": 0, "x": "1.5"}, "(0, -2)"]),
        json!("[[0, 0], [3/2, 0], [0, -2]]"),
        json!("[[0,0],[1.5,0],[0,-2]]"),
        json!("(0, 0), (3/2, 0), (0, -2)"),
        json!("0 0\n1.5 0\n0 -2\n"),
        json!("\u{feff}\"X\";\"Y\"\r\n0;0\r\n1.5;0\r\n0;-2\r\n"),
    ] {
        assert_eq!(
            value("compute.convex_hull", json!({"points": points})),
            json!([["0", "-2"], ["3/2", "0"], ["0", "0"]])
        );
    }
    let ring = json!([[0, 0], [1, 0], [1, 0], [0, 1], [0, 0]]);
    assert_eq!(value("decide.simple_polygon", json!({"polygon": ring})), true);
}

#[test]
fn a_plain_decimal_is_read_as_the_parser_reads_it() {
    let longest = format!("0.{}", "9".repeat(36));
    for decimal in
        ["0.0", "-0.00", ".5", "-.125", "12.50", "007.040", "0.3125", "625.0", "1.024", &longest, &longest[1..]]
    {
        let mean = value("compute.centroid", json!({"points": [[decimal, format!("{decimal} + 0")]]}));
        assert_eq!(mean[0], mean[1], "{decimal}");
    }
}

#[test]
fn what_is_not_a_list_of_planar_points_is_refused() {
    for (points, cause) in [
        (json!([[0, 0, 0]]), "2 coordinates, not 3"),
        (json!([[0, 1, 2], [3, 4, 5]]), "2 coordinates, not 3"),
        (json!("[[0, 0], [1, 2, 3]]"), "differ in length"),
        (json!("[[0, 0], [1, 2]], [[3, 4]]"), "points"),
        (json!("1,5 2,5\n3,5 4,5"), "points"),
        (json!("y,x\n1,2\n3,4"), "points"),
        (json!([1, 2]), "expected a point"),
        (json!("[[1/0, 2]]"), "zero"),
    ] {
        let text = error("geometry.compute.convex_hull", json!({"points": points}));
        assert!(text.contains(cause), "{text}");
    }
    assert!(error("geometry.compute.orientation", json!({"points": [[0, 0]]})).contains("expected 3 points"));
    assert!(error("geometry.compute.centroid", json!({"points": []})).contains("no points"));
}

#[test]
fn lines_are_equations_or_two_points() {
    for line in [json!("y = x/2 + 1"), json!("x - 2y + 2 == 0"), json!([[0, 1], [2, 2]]), json!("(4, 3), (-2, 0)")] {
        assert_eq!(value("compute.line_intersection", json!({"left": line, "right": "x = 1"})), json!(["1", "3/2"]));
    }
    for line in
        ["2*x + 1", "y <= x", "y != x", "y = x^2", "x + z = 1", "x = x + 1", "0 = 0", "(1, 1), (1, 1)", "1, 2, 3"]
    {
        assert!(error("geometry.compute.projection", json!({"point": [0, 0], "line": line})).contains("line"));
    }
    assert!(error("geometry.compute.projection", json!({"point": [0, 0], "line": [1, 2, 3]})).contains("two points"));
}

#[test]
fn an_arrangement_is_forms_equations_or_coefficients() {
    for lines in [
        json!(["x", "x = 1", "z", "y"]),
        json!([[[0, 0], [0, 1]], "x - z", "(0, 0, 1/2)", [0, -3, 0]]),
        json!("1,0,0\n1,0,-1\n0,0,1\n0,1,0"),
    ] {
        assert_eq!(value("compute.flats", json!({"lines": lines})), json!([[0, 1, 2], [0, 3], [1, 3], [2, 3]]));
    }
    for (lines, cause) in [
        (json!(["x - y", "z", "2*y = 2*x"]), "same line as number 0"),
        (json!(["x + z = 1"]), "both z and a constant"),
        (json!([[0, 0, 0]]), "not a line"),
        (json!([[1, 2]]), "not a line"),
    ] {
        let text = error("geometry.compute.flats", json!({"lines": lines}));
        assert!(text.contains(cause), "{text}");
    }
}
