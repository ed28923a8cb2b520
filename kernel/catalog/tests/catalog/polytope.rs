use serde_json::{Value as Json, json};

use crate::support::{error, gate, invoke, rounds, runtime, verified};

type Points = Vec<Vec<i64>>;

fn compute(what: &str, payload: &Json) -> Json {
    verified(&format!("polytope.compute.{what}"), payload.clone())
}

fn length(list: &Json) -> usize {
    list.as_array().map_or(0, Vec::len)
}

fn permutations(count: i64) -> Points {
    let insert = |shorter: Points, last| {
        let places = shorter.iter().flat_map(|order| (0..=order.len()).map(|at| order.split_at(at)));
        places.map(|(before, after)| [before, &[last], after].concat()).collect()
    };
    (0..count).fold(vec![vec![]], insert)
}

fn cube(dimension: u32) -> Points {
    (0..1 << dimension).map(|bits| (0..dimension).map(|at| bits >> at & 1).collect()).collect()
}

/// Goes from points to facets and back, and gives the counts of vertices and facets and the relative volume.
#[track_caller]
fn round_trip(points: Json) -> (usize, usize, Json) {
    let given = json!({"generators": points});
    let facets = compute("facets", &given);
    let width = length(&points[0]);
    let variables: Vec<_> =
        (0..width).map(|at| if width > 3 { format!("x{}", at + 1) } else { ["x", "y", "z"][at].to_owned() }).collect();
    let back = json!({"inequalities": [facets["value"], facets.get("equations").unwrap_or(&json!([]))], "variables": variables});
    let (vertices, volume) = (compute("vertices", &given), compute("volume", &given));
    assert_eq!(
        [compute("vertices", &back), compute("facets", &back), compute("volume", &back)],
        [&vertices, &facets, &volume].map(Json::clone)
    );
    (
        length(&vertices["value"]),
        length(&facets["value"]),
        volume.get("relative_volume").unwrap_or(&volume["value"]).clone(),
    )
}

#[test]
fn famous_polytopes() {
    let axis = |at: i64| (0..7).map(|own| if own == at / 2 { at % 2 * 2 - 1 } else { 0 }).collect();
    let matrix = |order: &Vec<i64>| (0..16).map(|at| (order[at / 4] == at as i64 % 4).into()).collect();
    let cyclic = (0..12).map(|t: i64| (1..=4).map(|power| t.pow(power)).collect()).collect();
    let hypersimplex = cube(6).into_iter().filter(|point| point.iter().sum::<i64>() == 3).collect();
    let grid = (0..64).map(|at| vec![at / 16, at / 4 % 4, at % 4]).chain([vec![0; 3]]).collect();
    let cases: [(Points, _); 6] = [
        (cube(7), (128, 14, "1")),
        ((0..14).map(axis).collect(), (14, 128, "8/315")),
        (permutations(5), (120, 30, "125")),
        (permutations(4).iter().map(matrix).collect(), (24, 16, "11/11340")),
        (hypersimplex, (20, 12, "11/20")),
        (grid, (8, 6, "27")),
    ];
    for (points, (vertices, facets, volume)) in cases {
        assert_eq!(round_trip(json!(points)), (vertices, facets, json!(volume)));
    }
    let cyclic: Points = cyclic;
    assert_eq!(round_trip(json!(cyclic)).1, 54);
}

#[test]
fn empty_flat_and_unbounded_sets() {
    for empty in [
        json!({"generators": []}),
        json!({"inequalities": "x >= 1, x <= 0, y >= 0"}),
        json!({"inequalities": "1 <= 0"}),
    ] {
        assert_eq!(compute("facets", &empty), json!({"value": [], "equations": ["0 = 1"], "dimension": "-1"}));
        assert_eq!(compute("vertices", &empty), json!({"value": [], "dimension": "-1"}));
        assert_eq!(compute("volume", &empty), json!({"value": "0", "dimension": "-1"}));
    }
    for point in
        [json!({"generators": [["1/2", 0], ["1/2", 0]]}), json!({"inequalities": "2x >= 1, y >= 0, 2x + y <= 1"})]
    {
        assert_eq!(
            compute("facets", &point),
            json!({"value": [], "equations": ["2*x = 1", "y = 0"], "dimension": "0"})
        );
        assert_eq!(compute("vertices", &point)["value"], json!([["1/2", "0"]]));
        assert_eq!(compute("volume", &point), json!({"value": "0", "dimension": "0", "relative_volume": "1"}));
    }
    assert_eq!(compute("volume", &json!({"generators": [[]]})), json!({"value": "1", "dimension": "0"}));
    assert_eq!(compute("volume", &json!({"generators": [[1, 0], [7, 15]]}))["relative_volume"], "3");
    let wedge =
        json!({"generators": [[0, 0, 5], [1, 1, 1]], "rays": [[1, 0, 0], [0, 2, 0], [0, 0, 0]], "lines": [[0, 0, 3]]});
    for wedge in [wedge, json!({"inequalities": "x, y >= 0, x + y >= 0", "variables": "x, y, z"})] {
        assert_eq!(compute("facets", &wedge)["value"], json!(["x >= 0", "y >= 0"]));
        let rays = json!([["1", "0", "0"], ["0", "1", "0"]]);
        let expected = json!({"value": [["0", "0", "0"]], "rays": rays, "lines": [["0", "0", "1"]], "dimension": "3"});
        assert_eq!(compute("vertices", &wedge), expected);
        assert_eq!(compute("volume", &wedge)["value"], "infinity");
    }
    let plane = json!({"inequalities": "x + y + z = 1"});
    assert_eq!(compute("volume", &plane), json!({"value": "0", "dimension": "2", "relative_volume": "infinity"}));
    assert_eq!(
        compute("facets", &json!({"inequalities": [], "variables": "x"})),
        json!({"value": [], "dimension": "1"})
    );
}

#[test]
fn coordinates_follow_the_variables() {
    let output = compute("vertices", &json!({"inequalities": "0 <= b <= 1; 0 <= a <= 2", "variables": "b, a"}));
    assert_eq!(output["polygon"], json!([["0", "0"], ["1", "0"], ["1", "2"], ["0", "2"]]));
    assert_eq!(
        compute("facets", &json!({"points": "0 0\n1 2", "variables": "t, s"}))["equations"],
        json!(["s - 2*t = 0"])
    );
    for (payload, cause) in [
        (json!({}), "exactly one"),
        (json!({"generators": [[1]], "inequalities": "x >= 0"}), "exactly one"),
        (json!({"generators": [], "rays": [[1]]}), "no point"),
        (json!({"generators": [[1, 2]], "rays": [[1]]}), "1 coordinates"),
        (json!({"generators": [[1, 2], [3]]}), "differ in length"),
        (json!({"inequalities": "x + 0*y >= 0", "variables": "x"}), "`y` is not among"),
        (json!({"inequalities": [{"matrix": [[1, 1]], "rhs": [1]}, "x1, x2 >= 0"]}), "matrix's columns"),
    ] {
        assert!(error("polytope.compute.volume", payload).contains(cause), "{cause}");
    }
}

/// A cube's corners, with other points of it, under a triangular map. Its diagonal gives the volume.
#[test]
fn planted_parallelepipeds() {
    for mut random in rounds(24) {
        let (dimension, extra) = (random.usize(1..5), random.usize(0..3));
        let mut points = cube(dimension as u32)
            .into_iter()
            .map(|point| point.iter().map(|bit| 4 * bit).collect())
            .collect::<Points>();
        points.extend((0..30).map(|_| (0..dimension).map(|_| random.i64(0..5)).collect::<Vec<_>>()));
        random.shuffle(&mut points);
        let diagonal: Vec<_> = (0..dimension).map(|_| random.i64(1..6)).collect();
        let scale = random.choice(["1", "3^20", "10^70"]).unwrap();
        let shears: Points =
            (0..dimension + extra).map(|_| (0..dimension).map(|_| random.i64(-3..4)).collect()).collect();
        let image = |point: &Vec<i64>| {
            let own = |row: usize| point.get(row).map_or(0, |entry| entry * diagonal[row]);
            let earlier =
                |row: usize| (0..row.min(dimension)).map(|at| shears[row][at] * point[at] * diagonal[at]).sum::<i64>();
            let first = point[0] * diagonal[0];
            let entry =
                |row| format!("({} + {scale}*{})/4 + 1/7", own(row) + earlier(row), if row > 0 { first } else { 0 });
            (0..dimension + extra).map(entry).collect::<Json>()
        };
        let volume = diagonal.iter().product::<i64>().to_string();
        assert_eq!(round_trip(points.iter().map(image).collect()), (1 << dimension, 2 * dimension, json!(volume)));
    }
}

/// Both ways of checking accept each answer, and refuse it without one of its facets.
#[test]
fn both_checks_of_completeness_agree() {
    for mut random in rounds(40) {
        let (dimension, range) = (random.usize(2..6), random.choice([2, 3, 1000]).unwrap());
        let points: Points =
            (0..random.usize(3..25)).map(|_| (0..dimension).map(|_| random.i64(0..range)).collect()).collect();
        let input = json!({"generators": points});
        let runtime = runtime();
        let result = invoke(&runtime, "polytope.compute.facets", &input, "VERIFY");
        let mut file: Json =
            serde_json::from_str(&runtime.export(result["result_uri"].as_str().unwrap()).unwrap()).unwrap();
        let mut short = file["answer"].clone();
        let facets = short["value"].as_array_mut().unwrap();
        facets.remove(random.usize(..facets.len()));
        // A forger may call every point needed, the repeated ones too.
        file["certificate"]["needed"] = (0..points.len()).collect();
        for by_edges in [true, false] {
            file["certificate"]["by_edges"] = by_edges.into();
            assert_eq!(gate("polytope.facets", &input, &file["answer"], &file["certificate"]), Ok(()));
            assert!(gate("polytope.facets", &input, &short, &file["certificate"]).is_err());
        }
    }
}

#[test]
fn membership() {
    let member = |mut payload: Json, point: Json| {
        payload["point"] = point;
        verified("polytope.decide.member", payload)
    };
    let triangle = json!({"generators": [[0, 0], [1, 0], [0, 1]]});
    assert_eq!(member(triangle.clone(), json!("(1/2, 1/2)"))["weights"], json!(["0", "1/2", "1/2"]));
    assert_eq!(member(triangle.clone(), json!(["1/2", "1/2 + 1/10^30"]))["separator"], "x + y <= 1");
    assert_eq!(member(json!({"generators": []}), json!([1, 2]))["value"], false);
    assert_eq!(
        member(json!({"generators": [[0, 0]], "rays": [[1, 0]], "lines": [[0, 1]]}), json!([2, -3]))["weights"],
        json!(["1", "2", "-3"])
    );
    assert_eq!(member(json!({"inequalities": "x + y = 1"}), json!([0, 0]))["separator"], "x + y >= 1");
    assert!(error("polytope.decide.member", json!({"generators": [[0, 0]], "point": [1]})).contains("1 coordinates"));
    // The first three points alone have the last coordinate 0, so they span a face.
    for mut random in rounds(6) {
        let dimension = random.usize(3..30);
        let point = |at: usize| (1..dimension).map(|_| random.i64(-9..10)).chain([(at / 3) as i64]).collect();
        let points: Points = (0..60).map(point).collect();
        let mut centre: Vec<_> =
            (0..dimension).map(|at| format!("{}/3", points[0][at] + points[1][at] + points[2][at])).collect();
        assert_eq!(member(json!({"generators": points}), json!(centre))["value"], true);
        centre[dimension - 1] = "-1/10^40".to_owned();
        assert_eq!(member(json!({"generators": points}), json!(centre))["value"], false);
    }
}
