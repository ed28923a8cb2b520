//! For each condition of a graph checker, a forgery that it refuses.

use jacobian_values::Json;
use serde_json::json;

use crate::support::refuses;

/// Each row is an answer, a certificate, and the reason for which they are refused.
#[track_caller]
fn forged(relation: &str, input: Json, rows: Json) {
    let input = if input.is_string() { json!({"graph": input}) } else { input };
    for row in rows.as_array().unwrap() {
        refuses(&format!("graph.{relation}"), input.clone(), row[0].clone(), row[1].clone(), row[2].as_str().unwrap());
    }
}

#[test]
fn components_and_connectedness() {
    let none = json!({"ranks": []});
    forged(
        "components",
        json!("0-1, 2-3"),
        json!([
            [{"value": [[0, 1], [2, 3]], "count": 3}, none, "count is wrong"],
            [{"value": [[2, 3], [0, 1]], "count": 2}, none, "not in order"],
            [{"value": [[0, 1], [1], [2, 3]], "count": 3}, none, "listed twice"],
            [{"value": [[0, 1, 2, 3]], "count": 1}, none, "not connected"],
            [{"value": [[0, 1]], "count": 1}, none, "in no component"],
            [{"value": [[0, 1], [2], [3]], "count": 3}, {"ranks": [0, 1, 2]}, "join two components"],
            [{"value": [[0, 1], [2, 9]], "count": 2}, none, "not in the graph"],
        ]),
    );
    forged(
        "components",
        json!("0->1->0, 1->2"),
        json!([
            [{"value": [[0, 1, 2]], "count": 1}, {"ranks": [0]}, "not connected"],
            [{"value": [[0], [1], [2]], "count": 3}, {"ranks": [0, 1, 2]}, "join two components"],
        ]),
    );
    forged(
        "connected",
        json!("0-1-2-0, 3-4"),
        json!([
            [{"value": true, "spanning_edges": [[0, 1], [1, 2], [2, 3], [3, 4]]}, {}, "not in the graph"],
            [{"value": true, "spanning_edges": [[0, 1], [1, 2], [2, 0], [3, 4]]}, {}, "do not connect"],
            [{"value": true, "side": [3, 4]}, {}, "lacks its witness"],
        ]),
    );
    forged(
        "connected",
        json!("K3"),
        json!([
            [{"value": true, "spanning_edges": [[0, 1], [1, 2], [2, 0]]}, {}, "no tree"],
            [{"value": false, "side": [0, 1, 2]}, {}, "side is empty"],
            [{"value": false, "side": [2]}, {}, "leaves the side"],
        ]),
    );
    forged("connected", json!("0->1"), json!([[{"value": true, "spanning_edges": [[0, 1]]}, {}, "do not connect"]]));
    forged(
        "connected",
        json!({"graph": "0->1", "how": "weakly"}),
        json!([[{"value": false, "side": [1]}, {}, "leaves"]]),
    );
    forged("connected", json!("K0"), json!([[{"value": true, "spanning_edges": []}, {}, "no vertex"]]));
}

#[test]
fn cores() {
    let core = |value: Json, k: u8, degeneracy: u8, [a, b, c, d]: [u8; 4]| json!({"value": value, "k": k, "degeneracy": degeneracy, "core_numbers": {"0": a, "1": b, "2": c, "3": d}});
    let (peeled, all) = (json!({"ordering": [3, 0, 1, 2]}), json!([0, 1, 2, 3]));
    forged(
        "k_core",
        json!("0-1-2-0, 2-3"),
        json!([
            [core(all.clone(), 2, 2, [2, 2, 2, 2]), peeled, "too high"],
            [core(all.clone(), 1, 1, [1, 1, 1, 1]), peeled, "too low"],
            [core(json!([0, 1, 2]), 2, 2, [2, 2, 2, 1]), {"ordering": [0, 3, 1, 2]}, "fall along"],
            [core(json!([0, 1, 2]), 2, 2, [2, 2, 2, 1]), {"ordering": [3, 0, 1]}, "leaves a vertex out"],
            [core(json!([0, 1, 2]), 2, 3, [2, 2, 2, 1]), peeled, "degeneracy"],
            [core(all.clone(), 1, 2, [2, 2, 2, 1]), peeled, "another k"],
            [core(all, 2, 2, [2, 2, 2, 1]), peeled, "vertices are wrong"],
            [{"value": [], "k": 2, "degeneracy": 2, "core_numbers": {"0": 2}}, peeled, "one entry for each"],
        ]),
    );
}

#[test]
fn cycles_and_circuits() {
    forged(
        "girth",
        json!("0-1-2-3-4-0, 1-4"),
        json!([
            [{"value": 2, "cycle": [0, 1, 4]}, {}, "another length"],
            [{"value": 2, "cycle": [0, 1]}, {}, "not in the graph"],
            [{"value": 0, "cycle": []}, {}, "not in the graph"],
            [{"value": 4, "cycle": [0, 1, 0, 1]}, {}, "listed twice"],
            [{"value": 4, "cycle": [1, 2, 3, 4]}, {}, "shorter cycle"],
            [{"value": "infinity"}, {}, "shorter cycle"],
        ]),
    );
    forged("girth", json!("0->1->2->0, 2->1"), json!([[{"value": 3, "cycle": [0, 1, 2]}, {}, "shorter cycle"]]));
    forged("girth", json!("0-1, 5-5"), json!([[{"value": "infinity"}, {}, "shorter cycle"]]));
    forged("triangle_count", json!("K4"), json!([[{"value": 8}, {}, "count is wrong"]]));
    forged(
        "bipartite",
        json!("K3"),
        json!([
            [{"value": true, "parts": [[0], [1]]}, {}, "no partition"],
            [{"value": true, "parts": [[0], [1, 2]]}, {}, "within a part"],
            [{"value": true, "parts": [[0], [1], [2]]}, {}, "lacks its witness"],
        ]),
    );
    forged(
        "bipartite",
        json!("C4"),
        json!([
            [{"value": false, "odd_cycle": [0, 1, 2, 3]}, {}, "is even"],
            [{"value": false, "odd_cycle": [0, 1, 2]}, {}, "not in the graph"],
        ]),
    );
    forged(
        "eulerian",
        json!("P3"),
        json!([
            [{"value": true, "circuit": [0, 1, 2]}, {}, "not closed"],
            [{"value": true, "circuit": [0, 1, 2, 1, 0]}, {}, "each edge once"],
        ]),
    );
    forged(
        "eulerian",
        json!({"graph": {"vertices": 4, "edges": "0-1-2-0, 0-0"}}),
        json!([
            [{"value": false, "unbalanced_vertex": 0}, {}, "is balanced"],
            [{"value": false, "side": [0]}, {}, "leaves the side"],
            [{"value": false, "side": [3]}, {}, "has no edge"],
            [{"value": false, "side": [0, 1, 2]}, {}, "has no edge"],
        ]),
    );
    forged(
        "eulerian",
        json!("0->1->2, 0->2"),
        json!([[{"value": true, "circuit": [0, 1, 2, 0]}, {}, "each edge once"]]),
    );
}

#[test]
fn distances() {
    let (graph, none) = (json!([[0, 1, 1], [1, 2, 1], [0, 2, 5], [3, 4, 0]]), json!({"distances": []}));
    let row = |[a, b, c, d]: [&str; 4]| json!({"value": {"0": a, "1": b, "2": c, "3": d, "4": d}});
    forged(
        "distances",
        json!({"graph": graph, "source": 0}),
        json!([
            [row(["1", "2", "3", "infinity"]), none, "not at distance 0"],
            [row(["0", "1", "5", "infinity"]), none, "shorter way"],
            [row(["0", "1", "infinity", "infinity"]), none, "shorter way"],
            [row(["0", "1", "1", "infinity"]), none, "attains"],
            [row(["0", "1", "2", "3"]), none, "attains"],
            [row(["0", "1", "5/2", "infinity"]), none, "stated length"],
            [row(["0", "1", "2", "13"]), none, "stated length"],
            [{"value": "2"}, none, "wrong shape"],
        ]),
    );
    let labels = json!({"distances": [0, 1, 2, "infinity", "infinity"]});
    forged(
        "distances",
        json!({"graph": graph, "source": 0, "target": 2}),
        json!([
            [{"value": 1, "path": [0, 1, 2]}, labels, "target's label"],
            [{"value": 2, "path": [0, 1, 2]}, {"distances": [0, 1, 2]}, "one distance for each"],
            [{"value": 2}, labels, "path is missing"],
            [{"value": 2, "path": [0, 1]}, labels, "other ends"],
            [{"value": 2, "path": [0, 2]}, labels, "not a shortest"],
        ]),
    );
    forged(
        "distances",
        json!("K2"),
        json!([
            [{"value": [[0, 1]], "vertices": [0, 1]}, none, "one row for each"],
            [{"value": [[0, 1], [1, 0]], "vertices": [0, 2]}, none, "not the graph's"],
        ]),
    );
}

#[test]
fn eccentricities() {
    // With and without pivots, and with few and many vertices left to search.
    for pivots in [json!({"pivots": []}), json!({"pivots": [0, 2]})] {
        forged(
            "diameter",
            json!("P5"),
            json!([
                [{"value": 5, "ends": [0, 4]}, pivots, "not that far apart"],
                [{"value": "infinity", "ends": [0, 4]}, pivots, "not that far apart"],
                [{"value": 3, "ends": [0, 3]}, pivots, "further apart"],
                [{"value": 0}, pivots, "lacks its witness"],
            ]),
        );
        forged("diameter", json!("0->1->2"), json!([[{"value": 2, "ends": [0, 2]}, pivots, "further apart"]]));
        forged(
            "radius",
            json!("P5"),
            json!([
                [{"value": 1, "center": 2}, pivots, "another eccentricity"],
                [{"value": 3, "center": 1}, pivots, "more central"],
                [{"value": "infinity"}, pivots, "reaches all"],
                [{"value": "infinity", "center": 0}, pivots, "has no center"],
            ]),
        );
        forged("radius", json!("2->1->0"), json!([[{"value": "infinity"}, pivots, "reaches all"]]));
    }
}

#[test]
fn connectivity() {
    let bowtie = json!("0-1-2-0, 2-3-4-2");
    let fans = |steps: Json| json!({"ordering": [0, 1, 2, 3, 4], "steps": steps});
    forged(
        "vertex_connectivity",
        bowtie.clone(),
        json!([
            [{"value": 1}, fans(json!([])), "cut is missing"],
            [{"value": 0, "cut": [2]}, fans(json!([])), "another size"],
            [{"value": 1, "cut": [0]}, fans(json!([])), "stays connected"],
            [{"value": 2, "cut": [0, 2]}, fans(json!([0, 1, 0])), "breaks off"],
            [{"value": 2, "cut": [0, 2]}, fans(json!([0, 1, 0, 1, 0, 0, 1])), "not disjoint"],
            [{"value": 2, "cut": [0, 2]}, {"ordering": [0, 1, 2], "steps": [0, 1]}, "leaves a vertex out"],
            // Only the paths between the first two vertices expose this.
            [{"value": 2, "cut": [0, 2]}, {"ordering": [0, 3, 2, 1, 4], "steps": [1, 0, 1]}, "not disjoint"],
        ]),
    );
    // Two paths lead from each vertex to earlier ones, but only one leads to vertex 2.
    let lopsided = json!("0->1->0, 2->0, 2->1, 0->2");
    let three = json!({"ordering": [0, 1, 2], "steps": [0, 1, 0, 0]});
    forged("vertex_connectivity", lopsided, json!([[{"value": 2}, three, "not disjoint"]]));
    let fans = |steps: Json| json!({"ordering": [0, 1, 2], "steps": steps});
    forged(
        "edge_connectivity",
        json!("P3"),
        json!([
            [{"value": 0}, fans(json!([])), "cut is missing"],
            [{"value": 0, "cut": [], "side": [0, 1, 2]}, fans(json!([])), "side is empty"],
            [{"value": 0, "cut": [], "side": [0]}, fans(json!([])), "other edges"],
            [{"value": 0, "cut": [[0, 1]], "side": [0]}, fans(json!([])), "another size"],
            [{"value": 2, "cut": [[1, 0], [1, 2]], "side": [1]}, fans(json!([0, 0, 0, 0])), "not disjoint"],
        ]),
    );
    let cut = json!({"value": 1, "cut": [[1, 0]], "side": [1, 2]});
    forged("edge_connectivity", json!("2->1->0"), json!([[cut, fans(json!([0, 0])), "breaks off"]]));
}

#[test]
fn flows_and_matchings() {
    let input = json!({"graph": {"edges": [[0, 1, 3], [1, 2, 2]], "directed": true}, "source": 0, "target": 2});
    let flow =
        |value: u8, flow: Json, cut: Json, side: Json| json!({"value": value, "flow": flow, "cut": cut, "side": side});
    let first = |value: u8, amounts: Json| flow(value, amounts, json!([[0, 1]]), json!([0]));
    forged(
        "max_flow",
        input,
        json!([
            [first(3, json!([[0, 1, 3], [1, 2, 3]])), {}, "above the capacity"],
            [first(3, json!([[0, 1, 3], [1, 2, 2], [1, 2, 1]])), {}, "listed twice"],
            [first(3, json!([[0, 1, 3], [1, 2, 2]])), {}, "not conserved"],
            [first(3, json!([[0, 2, 3]])), {}, "not in the graph"],
            [first(2, json!([[0, 1, -2]])), {}, "not positive"],
            [first(2, json!([[0, 1, 2], [1, 2, 2]])), {}, "does not fill"],
            [flow(0, json!([]), json!([]), json!([0, 1, 2])), {}, "does not part"],
            [flow(0, json!([]), json!([]), json!([0])), {}, "other edges"],
        ]),
    );
    forged(
        "matching_number",
        json!("P4"),
        json!([
            [{"value": 3, "matching": [[0, 1], [2, 3]], "barrier": []}, {}, "another size"],
            [{"value": 2, "matching": [[0, 1], [1, 2]], "barrier": []}, {}, "listed twice"],
            [{"value": 2, "matching": [[0, 2], [1, 3]], "barrier": []}, {}, "not in the graph"],
            [{"value": 1, "matching": [[1, 2]], "barrier": [1]}, {}, "larger matching"],
        ]),
    );
}

#[test]
fn planarity() {
    let around =
        |first: Json| json!({"value": true, "embedding": {"0": first, "1": [0, 2, 3], "2": [0, 1, 3], "3": [0, 1, 2]}});
    forged(
        "planar",
        json!("K4"),
        json!([
            [around(json!([1, 2, 3])), {}, "Euler's formula"],
            [around(json!([1, 2])), {}, "other neighbours"],
            [around(json!([1, 2, 0])), {}, "other neighbours"],
            [around(json!([1, 2, 2])), {}, "listed twice"],
            [{"value": false}, {}, "lacks its witness"],
        ]),
    );
    let claimed = |edges: Json, obstacle: &str, branches: u8, reason: &str| {
        let answer = json!({"value": false, "obstacle": obstacle, "subdivision": edges, "branch_vertices": Vec::from_iter(0..branches)});
        forged("planar", json!({"graph": {"edges": edges, "multigraph": false}}), json!([[answer, {}, reason]]));
    };
    let prism = json!([[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3], [0, 3], [1, 4], [2, 5]]);
    claimed(prism.clone(), "K3,3", 6, "prism");
    claimed(prism.clone(), "K5", 6, "not the obstacle's");
    claimed(prism, "K3,3", 5, "branch vertices are others");
    claimed(json!([[0, 1], [1, 0], [1, 2]]), "K5", 0, "listed twice");
    let doubled =
        json!([[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0], [0, 6], [6, 1], [2, 7], [7, 3], [4, 8], [8, 5]]);
    claimed(doubled, "K3,3", 6, "the same branch vertices");
    let utility = (0..3).flat_map(|u| (3..6).map(move |v| [u, v]));
    claimed(json!(Vec::from_iter(utility.chain([[6, 7], [7, 8], [8, 6]]))), "K3,3", 6, "on no path");
}

#[test]
fn counts() {
    forged("spanning_tree_count", json!("K4"), json!([[{"value": 15}, {}, "determinant is wrong"]]));
    forged("spanning_tree_count", json!("0-1, 2-3"), json!([[{"value": 1}, {}, "not connected"]]));
    forged(
        "paths",
        json!({"graph": "C4", "source": 0, "target": 2, "limit": 1}),
        json!([
            [{"value": [[0, 3, 2]], "count": 2, "next_offset": 1}, {}, "wrong or missing"],
            [{"value": [[0, 1, 2], [0, 3, 2]], "count": 2, "next_offset": 1}, {}, "too many"],
            [{"value": [[0, 1, 2]], "count": 1}, {}, "count is wrong"],
            [{"value": [[0, 1, 2]], "count": 2}, {}, "next offset"],
        ]),
    );
}

#[test]
fn degree_sequences() {
    let violated = |vertices: Json, needed: u8, possible: u8| json!({"value": null, "violated": {"vertices": vertices, "needed": needed, "possible": possible}});
    forged(
        "from_degrees",
        json!({"degrees": [2, 2, 2]}),
        json!([
            [{"value": "P3"}, {}, "other degrees"],
            [{"value": "0->1->2->0"}, {}, "another kind"],
            [{"value": "0-0, 1-1, 2-2"}, {}, "has a loop"],
            [{"value": "a-b-c-a"}, {}, "vertices are others"],
            [{"value": null, "sums": [7]}, {}, "sums are wrong"],
            [{"value": null, "sums": [6]}, {}, "allow a graph"],
            [violated(json!([0, 0, 0]), 6, 6), {}, "rising list"],
            [violated(json!([0]), 2, 1), {}, "sides are wrong"],
            [violated(json!([0]), 2, 2), {}, "inequality holds"],
        ]),
    );
    forged(
        "from_degrees",
        json!({"degrees": [1, 1, 0], "in_degrees": [0, 1, 1]}),
        json!([[{"value": "0->2, 1->2"}, {}, "other degrees"]]),
    );
}

#[test]
fn constructions_and_properties() {
    forged(
        "complement",
        json!("P4"),
        json!([
            [{"value": "2->0->3, 1->3"}, {}, "another kind"],
            [{"value": {"vertices": 5, "edges": "2-0-3-1"}}, {}, "number of vertices"],
            [{"value": {"vertices": ["a", 1, 2, 3], "edges": "2-a-3-1"}}, {}, "wrong label"],
            [{"value": "P4"}, {}, "does not belong"],
            [{"value": "0-2, 1-3"}, {}, "is missing"],
        ]),
    );
    forged(
        "explicit",
        json!("P4"),
        json!([
            [{"value": "C4", "graph6": "Ch"}, {}, "graph is another"],
            [{"value": "P4", "graph6": "C~"}, {}, "text is wrong"],
        ]),
    );
    forged(
        "subgraph",
        json!({"graph": [[0, 1, 5], [1, 2, 6]], "vertices": [0, 1]}),
        json!([
            [{"value": [[0, 1, 6]]}, {}, "edges are others"],
            [{"value": [[0, 2, 5]]}, {}, "vertices are others"],
            [{"value": {"edges": [[0, 1, 5]], "directed": true}}, {}, "another kind"],
        ]),
    );
    let runtime = crate::support::runtime();
    let result = crate::support::invoke(&runtime, "graph.compute.properties", &json!({"graph": "petersen"}), "VERIFY");
    let file: Json = serde_json::from_str(&runtime.export(result["result_uri"].as_str().unwrap()).unwrap()).unwrap();
    for (pointer, replacement, reason) in [
        ("/answer/value/planar", json!(true), "not the one that was checked"),
        ("/answer/value/triangle_count", json!(null), "triangles are missing"),
        ("/answer/value/triangle_count", json!(1), "count is wrong"),
        ("/answer/graph6", json!("Ch"), "graph6"),
        ("/certificate/extremes", json!(null), "diameter is missing"),
        ("/certificate/extremes/diameter/value", json!(3), "far apart"),
        ("/certificate/extremes/radius/value", json!(3), "eccentricity"),
        ("/certificate/components/count", json!(2), "count is wrong"),
        ("/certificate/core/degeneracy", json!(2), "degeneracy"),
        ("/certificate/girth/value", json!(4), "another length"),
        ("/certificate/bipartite/value", json!(true), "witness"),
        ("/certificate/eulerian/value", json!(true), "witness"),
        ("/certificate/planar/value", json!(true), "witness"),
    ] {
        let mut file = file.clone();
        *file.pointer_mut(pointer).unwrap() = replacement;
        forged("properties", file["input"].take(), json!([[file["answer"], file["certificate"], reason]]));
    }
}
