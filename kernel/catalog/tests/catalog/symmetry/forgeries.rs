//! For each condition of the checkers, evidence that it refuses.

use jacobian_check::Refusal;
use jacobian_values::Json;
use serde_json::json;

use super::graphs::Edges;
use crate::support::{gate, invoke, refuses, rounds, runtime};

/// The input, answer and certificate of an honest call.
fn evidence(id: &str, payload: Json) -> [Json; 3] {
    let runtime = runtime();
    let result = invoke(&runtime, id, &payload, "VERIFY");
    let mut file: Json =
        serde_json::from_str(&runtime.export(result["result_uri"].as_str().unwrap()).unwrap()).unwrap();
    ["input", "answer", "certificate"].map(|part| file[part].take())
}

#[track_caller]
fn refuses_count(graph: Json, count: u32, branches: Json, reason: &str) {
    let certificate = json!({"components": [branches]});
    refuses("graph.automorphism_count", json!({"graph": graph}), json!({"value": count}), certificate, reason);
}

fn branch(depth: u32, path: &[u32], automorphisms: &[(u32, Json)]) -> Json {
    let automorphisms: Vec<_> =
        automorphisms.iter().map(|(depth, cycles)| json!({"depth": depth, "cycles": cycles})).collect();
    json!({"depth": depth, "path": path, "automorphisms": automorphisms})
}

#[test]
fn a_group_is_neither_too_small_nor_too_large() {
    let claw = || json!([[0, 3], [1, 3], [2, 3]]);
    let (deep, shallow) = ((1, json!([[1, 2]])), (0, json!([[0, 1]])));
    let trunk = branch(0, &[0, 1], &[deep.clone(), shallow.clone()]);
    let whole = json!({"components": [[trunk]]});
    assert_eq!(gate("graph.automorphism_count", &json!({"graph": claw()}), &json!({"value": 6}), &whole), Ok(()));
    refuses_count(claw(), 3, json!([trunk]), "not the order of the group");
    let partial = branch(0, &[0, 1], std::slice::from_ref(&deep));
    refuses_count(claw(), 2, json!([partial]), "not lesser is passed over");
    refuses_count(claw(), 2, json!([partial, branch(0, &[1, 0], &[])]), "a leaf off the trunk is not lesser");
    refuses_count(claw(), 2, json!([partial, branch(0, &[1], &[])]), "not lesser is passed over");
    refuses_count(claw(), 2, json!([partial, branch(0, &[], &[])]), "a branch is empty");
    refuses_count(claw(), 3, json!([branch(0, &[0], &[(0, json!([[0, 1, 2]]))])]), "does not end in a leaf");
    let moves_the_path = branch(0, &[0, 1], &[(1, json!([[0, 1, 2]]))]);
    refuses_count(claw(), 9, json!([moves_the_path]), "does not fix its path");
    for path in [&[0, 0, 1][..], &[0, 1, 2], &[3], &[4]] {
        refuses_count(claw(), 6, json!([branch(0, path, &[])]), "leaves the tree");
    }
    for cycles in [json!([[1, 2], [2, 1]]), json!([[1, 1, 2]]), json!([[1, 4]]), json!([[1]])] {
        refuses_count(claw(), 6, json!([branch(0, &[0, 1], &[(1, cycles)])]), "not a permutation");
    }
    refuses_count(claw(), 6, json!([branch(1, &[0, 1], &[])]), "no trunk");
    refuses_count(claw(), 6, json!([trunk, trunk]), "out of place");
    refuses_count(claw(), 6, json!([branch(0, &[0, 1], &[deep.clone(), shallow, deep])]), "out of place");
    refuses_count(json!("empty(2)"), 1, json!([branch(0, &[], &[])]), "one tree for each component");
    let rotation = json!([(0..12).collect::<Vec<_>>()]);
    refuses_count(json!("frucht"), 12, json!([branch(0, &[0], &[(0, rotation)])]), "not an automorphism");
}

#[test]
fn edges_into_the_moved_vertices_count() {
    // 0 and 1 have no edges out, and an edge in from 2 and from 3.
    let graph = json!({"vertices": 5, "edges": [[2, 0], [3, 1], [4, 2], [4, 3]], "directed": true});
    let [_, _, honest] = evidence("graph.compute.orbits", json!({"graph": graph}));
    let mut trunk = honest["components"][0][0].clone();
    trunk["automorphisms"][0]["cycles"] = json!([[0, 1]]);
    refuses_count(graph, 2, json!([trunk]), "not an automorphism");
}

#[test]
fn only_the_greatest_leaf_is_canonical() {
    let [_, _, honest] = evidence("graph.compute.orbits", json!({"graph": "frucht"}));
    let trunk = &honest["components"][0][0];
    for vertex in (0..12).filter(|vertex| trunk["path"][0] != *vertex) {
        refuses_count(json!("frucht"), 1, json!([branch(0, &[vertex], &[])]), "not lesser is passed over");
        refuses_count(json!("frucht"), 1, json!([trunk, branch(0, &[vertex], &[])]), "not the trunk's");
    }
}

/// Each part that is dropped was either needed or spare, and the count must not depend on which.
#[test]
fn a_certificate_with_parts_missing_proves_no_other_count() {
    let graph = Edges::union([Edges::shrikhande(), Edges::rook()].into_iter()).hidden_join();
    let [input, answer, honest] = evidence("graph.compute.automorphism_count", json!({"graph": graph.json()}));
    assert!(honest["components"][0].as_array().unwrap().len() > 1);
    for mut random in rounds(60) {
        let mut certificate = honest.clone();
        let branches = certificate["components"][0].as_array_mut().unwrap();
        let chosen = random.usize(..branches.len());
        match branches[chosen][random.choice(["path", "automorphisms", "depth"]).unwrap()].as_array_mut() {
            Some(items) if !items.is_empty() => drop(items.remove(random.usize(..items.len()))),
            _ => drop(branches.remove(chosen)),
        }
        match gate("graph.automorphism_count", &input, &answer, &certificate) {
            Err(Refusal::Wrong(why)) => {
                assert!(!why.contains("order of the group") && !why.contains("crashed"), "{why}")
            }
            other => assert_eq!(other, Ok(())),
        }
    }
}

#[test]
fn every_field_of_a_form_and_every_orbit_is_checked() {
    let [input, answer, certificate] = evidence("graph.compute.canonical_form", json!({"graph": "path(3)"}));
    let image = |vertex: usize| answer["mapping"][vertex][1].clone();
    for (field, forged, reason) in [
        ("value", json!({"vertices": 3, "edges": [[0, 1], [1, 2], [0, 2]]}), "not the canonical form"),
        ("mapping", json!([[0, image(1)], [1, image(0)], [2, image(2)]]), "which is not an edge"),
        ("graph6", json!("Bw"), "graph6"),
    ] {
        let mut answer = answer.clone();
        answer[field] = forged;
        refuses("graph.canonical_form", input.clone(), answer, certificate.clone(), reason);
    }
    for orbits in [json!([[0], [1], [2]]), json!([[0, 1, 2]]), json!([[0, 2]])] {
        refuses("graph.orbits", input.clone(), json!({"value": orbits}), certificate.clone(), "not the orbits");
    }
}

#[test]
fn a_mapping_is_a_bijection_that_keeps_edges_both_ways() {
    let identity = json!([[0, 0], [1, 1], [2, 2]]);
    let arcs = |edges: Json| json!({"edges": edges, "directed": true});
    for (left, right, mapping, reason) in [
        (json!("path(3)"), json!("cycle(3)"), identity.clone(), "numbers of edges"),
        (json!("empty(3)"), json!("empty(4)"), identity.clone(), "numbers of vertices"),
        (json!("path(3)"), json!("path(3)"), json!([[0, 0], [1, 1], [2, 0]]), "two vertices are mapped to `0`"),
        (json!("path(3)"), json!("path(3)"), json!([[0, 0], [1, 1]]), "`2` is not mapped"),
        (json!("path(3)"), json!("path(3)"), json!([[0, 2], [0, 0], [1, 1], [2, 2]]), "mapped twice"),
        (json!("path(3)"), json!("path(3)"), json!([[0, 0], [1, 1], [2, 3]]), "no vertex `3`"),
        (json!("path(3)"), json!("path(3)"), json!([[0, 0], [1, 1], [2, 2, 0]]), "not a pair"),
        (arcs(json!([[0, 1], [1, 2]])), arcs(json!([[0, 1], [2, 1]])), identity.clone(), "not an edge"),
        (json!([[0, 0], [1, 2]]), json!([[0, 1], [2, 2]]), identity.clone(), "not an edge"),
        (arcs(json!([[0, 1], [1, 2]])), json!("path(3)"), identity, "one graph is directed"),
    ] {
        let answer = json!({"value": true, "mapping": mapping});
        refuses("graph.isomorphic", json!({"left": left, "right": right}), answer, json!({}), reason);
    }
}

#[test]
fn isomorphic_graphs_cannot_be_told_apart() {
    let [left, right] = ["petersen", "kneser(5,2)"]
        .map(|graph| evidence("graph.compute.orbits", json!({"graph": graph}))[2]["components"].take());
    let pair = || json!({"left": "petersen", "right": "kneser(5,2)"});
    let no = || json!({"value": false});
    refuses("graph.isomorphic", pair(), no(), json!({}), "same degrees");
    refuses("graph.isomorphic", pair(), no(), json!({"left": left, "right": right}), "same canonical form");
    refuses("graph.isomorphic", pair(), no(), json!({"left": left}), "both graphs' trees");
    refuses("graph.isomorphic", pair(), json!({"value": true}), json!({}), "needs a mapping");
}

#[test]
fn a_census_is_whole_and_its_page_is_the_lists() {
    let payload = json!({"order": 4, "offset": 2, "limit": 2});
    let [input, honest, _] = evidence("graph.enumerate.nonisomorphic", payload);
    let [first, second] = [0, 1].map(|place| honest["value"][place].clone());
    for (field, forged, by_edges, reason) in [
        ("count", json!(12), json!([1, 1, 2, 3, 2, 1, 1]), "not the sum"),
        ("count", json!(12), json!([1, 1, 2, 4, 2, 1, 1]), "fewer graphs"),
        ("count", json!(10), json!([1, 1, 2, 2, 2, 1, 1]), "more graphs"),
        ("count", json!(10), json!([1, 1, 2, 3, 2, 1]), "more graphs"),
        ("count", json!(10), json!([1, 1, 2, 3, 2, 1, 1, -1]), "out of range"),
        ("value", json!([first]), json!([1, 1, 2, 3, 2, 1, 1]), "wrong length"),
        ("value", json!([first, first]), json!([1, 1, 2, 3, 2, 1, 1]), "not the list's"),
        ("value", json!([second, first]), json!([1, 1, 2, 3, 2, 1, 1]), "not the list's"),
        ("next_offset", Json::Null, json!([1, 1, 2, 3, 2, 1, 1]), "next offset"),
    ] {
        let mut answer = honest.clone();
        answer[field] = forged;
        refuses("graph.nonisomorphic", input.clone(), answer, json!({"by_edges": by_edges}), reason);
    }
}
