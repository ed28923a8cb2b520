//! Plane geometry, against brute force on small grids, where degenerate cases abound.

mod forgeries;
mod reading;

use jacobian_values::Json;
use serde_json::json;

use crate::support::{error, rounds, verified};

type Spot = [i64; 2];

fn turn(a: Spot, b: Spot, c: Spot) -> i64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
}

fn is_on(point: Spot, [a, b]: [Spot; 2]) -> bool {
    turn(a, b, point) == 0 && a.min(b) <= point && point <= a.max(b)
}

fn spots(random: &mut fastrand::Rng, count: usize, side: i64) -> Vec<Spot> {
    (0..count).map(|_| [random.i64(-side..=side), random.i64(-side..=side)]).collect()
}

/// Maps of the plane that keep order and turns. They reach words, rounded tests, and tests that rounding cannot settle.
const DISGUISES: [&str; 6] = ["#", "#/7", "# + 2^58", "#/3 + 10^30", "#*10^150", "#/10^150"];

fn disguised(spots: &[Spot], disguise: &str) -> Json {
    spots.iter().map(|spot| json!(spot.map(|number| disguise.replace('#', &format!("({number})"))))).collect()
}

fn value(object: &str, payload: Json) -> Json {
    verified(&format!("geometry.{object}"), payload)["value"].take()
}

#[test]
fn a_hull_is_the_points_that_gift_wrapping_finds() {
    for (mut random, disguise) in rounds(24).zip(DISGUISES.iter().cycle()) {
        let count = random.choice([1, 2, 3, 9, 80]).unwrap();
        let points = spots(&mut random, count, 4);
        let mut hull = vec![*points.iter().min().unwrap()];
        loop {
            let last = hull[hull.len() - 1];
            let wraps =
                |next: &&Spot| points.iter().all(|at| turn(last, **next, *at) > 0 || is_on(*at, [last, **next]));
            match points.iter().find(wraps) {
                Some(next) if *next != hull[0] => hull.push(*next),
                _ => break,
            }
        }
        let plain = |spot: &Spot| value("compute.centroid", json!({"points": disguised(&[*spot], disguise)}));
        let expected: Json = hull.iter().map(plain).collect();
        assert_eq!(value("compute.convex_hull", json!({"points": disguised(&points, disguise)})), expected);
    }
    assert_eq!(value("compute.convex_hull", json!({"points": []})), json!([]));
    assert_eq!(value("compute.convex_hull", json!({"points": vec![[1, 2]; 70]})), json!([["1", "2"]]));
}

fn is_simple(polygon: &[Spot]) -> bool {
    let count = polygon.len();
    let edge = |at: usize| [polygon[at], polygon[(at + 1) % count]];
    let cross = |[a, b]: [Spot; 2], [c, d]: [Spot; 2]| turn(a, b, c) * turn(a, b, d) < 0;
    let clash = |i: usize, j: usize| {
        (i != j && i != (j + 1) % count && is_on(polygon[i], edge(j)))
            || (cross(edge(i), edge(j)) && cross(edge(j), edge(i)))
    };
    count > 2 && !(0..count).any(|i| (0..count).any(|j| clash(i, j)))
}

/// Grown by insertions that keep it simple, and then perhaps given one that does not.
fn polygon(random: &mut fastrand::Rng) -> Vec<Spot> {
    let mut polygon = vec![[-1, 0], [1, 0], [0, 1]];
    for tries_left in (0..random.u8(1..60)).rev() {
        let (place, vertex) = (random.usize(..polygon.len()), spots(random, 1, 3)[0]);
        if vertex != polygon[place] && vertex != polygon[(place + polygon.len() - 1) % polygon.len()] {
            polygon.insert(place, vertex);
            if tries_left > 0 && !is_simple(&polygon) {
                polygon.remove(place);
            }
        }
    }
    polygon
}

#[test]
fn simplicity_agrees_with_a_test_of_all_pairs() {
    let mut counts = [0; 2];
    for (mut random, disguise) in rounds(90).zip(DISGUISES.iter().cycle()) {
        let polygon = polygon(&mut random);
        let found = value("decide.simple_polygon", json!({"polygon": disguised(&polygon, disguise)}));
        assert_eq!(found, is_simple(&polygon), "{polygon:?}");
        counts[usize::from(found == true)] += 1;
    }
    assert!(counts[0] > 10 && counts[1] > 10, "{counts:?}");
    assert_eq!(value("decide.simple_polygon", json!({"polygon": [[0, 0], [1, 1]]})), false);
    assert_eq!(value("decide.simple_polygon", json!({"polygon": [[0, 0], [1, 1], [2, 2]]})), false);
}

#[test]
fn a_comb_keeps_many_edges_on_the_sweep_line() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut comb, mut twice_area) = (Vec::new(), 2 * 800);
    for tooth in 0..400 {
        let length = random.i64(1..1000);
        comb.extend([[0, 2 * tooth], [-length, 2 * tooth + 1]]);
        twice_area += 2 * length;
    }
    comb.extend([[0, 800], [1, 800], [1, 0]]);
    for mirror in [1, -1] {
        let mut comb: Vec<_> = comb.iter().map(|[x, y]| [mirror * x, *y]).collect();
        assert_eq!(value("compute.polygon_area", json!({"polygon": comb})), (twice_area / 2).to_string());
        comb[401] = [-2000 * mirror, 9000];
        assert!(error("geometry.compute.polygon_area", json!({"polygon": comb})).contains("not simple"));
    }
}

#[test]
fn areas_and_locations_meet_picks_theorem() {
    for mut random in rounds(8) {
        let polygon = polygon(&mut random);
        if is_simple(&polygon) {
            let mut twice_area = -2;
            for point in (-3..=3).flat_map(|x| (-3..=3).map(move |y| [x, y])) {
                let place = value("compute.point_location", json!({"point": point, "polygon": polygon}));
                twice_area += ["outside", "boundary", "inside"].iter().position(|name| place == *name).unwrap() as i64;
            }
            let area = if twice_area % 2 == 0 { (twice_area / 2).to_string() } else { format!("{twice_area}/2") };
            assert_eq!(value("compute.polygon_area", json!({"polygon": polygon})), area);
        }
    }
    let star = json!([[0, 10], [-6, -8], [10, 3], [-10, 3], [6, -8]]);
    let middle = verified("geometry.compute.point_location", json!({"point": [0, 0], "polygon": star}));
    assert_eq!(middle, json!({"value": "inside", "winding_number": "2"}));
    assert_eq!(value("compute.polygon_area", json!({"polygon": [[0, 0], [2, 2], [1, 1]]})), "0");
    let unlike = json!([["1/2", 0], [0, "1/3"], ["-1/5", "-1/7"]]);
    assert_eq!(value("compute.signed_area", json!({"polygon": unlike})), "16/105");
}

#[test]
fn segments_meet_in_each_way() {
    for (right, status, ends) in [
        ([[2, -1], [2, 1]], "crossing", json!([["2", "0"]])),
        ([[2, 0], [2, 1]], "touching", json!([["2", "0"]])),
        ([[4, 0], [6, 0]], "touching", json!([["4", "0"]])),
        ([[1, 0], [1, 0]], "touching", json!([["1", "0"]])),
        ([[9, 0], [-9, 0]], "overlapping", json!([["0", "0"], ["4", "0"]])),
        ([[5, 0], [6, 0]], "disjoint", json!([])),
        ([[5, -1], [5, 1]], "disjoint", json!([])),
        ([[1, 1], [1, 1]], "disjoint", json!([])),
    ] {
        for [left, right] in [[[[4, 0], [0, 0]], right], [right, [[0, 0], [4, 0]]]] {
            let found = verified("geometry.compute.segment_intersection", json!({"left": left, "right": right}));
            assert_eq!(found, json!({"value": ends, "status": status}));
        }
    }
}

#[test]
fn repeated_and_collinear_points_follow_the_conventions() {
    assert_eq!(value("decide.concyclic", json!({"points": [[0, 0], [1, 1], [0, 0], [1, 1]]})), true);
    assert_eq!(value("decide.concyclic", json!({"points": [[0, 0], [1, 1], [2, 2], [3, 3]]})), false);
    assert_eq!(value("decide.collinear", json!({"points": [[0, 0], [0, 0], [1, 0], [0, 1]]})), false);
    assert_eq!(value("compute.circumcircle", json!({"points": [[0, 0], [0, 0], [1, 0]]})), Json::Null);
    let same = verified("geometry.compute.line_intersection", json!({"left": "y = x", "right": [[2, 2], [1, 1]]}));
    assert_eq!(same, json!({"value": null, "status": "coincident"}));
}

#[test]
fn the_reflection_arrangement_of_the_cube_has_its_known_flats() {
    let lines = "x, y, z, x + y, x - y, x + z, x - z, y + z, y - z";
    let found = verified("geometry.compute.flats", json!({"lines": lines}));
    assert_eq!(found["multiplicities"], json!([[2, 6], [3, 4], [4, 3]]));
    assert_eq!([&found["value"][0], &found["points"][0]], [&json!([0, 1, 3, 4]), &json!(["0", "0", "1"])]);
    assert_eq!(value("compute.flats", json!({"lines": ["x"]})), json!([]));
}
