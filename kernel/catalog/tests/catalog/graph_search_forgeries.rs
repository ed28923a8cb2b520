use serde_json::{Value as Json, json};

use crate::support::{call, refuses, runtime};

fn forged(relation: &str, graph: Json, answer: Json, certificate: Json, reason: &str) {
    refuses(&format!("graph.{relation}"), json!({"graph": graph}), answer, certificate, reason);
}

fn honest(id: &str, graph: &str) -> (Json, Json) {
    let arguments = json!({"capability_id": id, "payload": {"graph": graph}, "include_certificate": true});
    let mut result = call(&runtime(), arguments);
    (result["output"].take(), result["certificate"].take())
}

fn tree(order: &[u32], is_split: bool, steps: &[u8]) -> Json {
    json!({"order": order, "is_split": is_split, "steps": jacobian_values::Bytes(steps.to_vec()).to_json()})
}

#[test]
fn cliques_and_independent_sets() {
    let pair = json!({"value": 2, "clique": [0, 1]});
    let in_triangle = |tree, reason| forged("clique_number", json!("complete(3)"), pair.clone(), tree, reason);
    in_triangle(tree(&[0, 1], false, &[0]), "leaves out a vertex");
    in_triangle(tree(&[0, 1, 1], false, &[0]), "listed twice");
    in_triangle(tree(&[0, 1, 3], false, &[0]), "not in the graph");
    in_triangle(tree(&[0, 1, 2], false, &[0]), "may hold a larger clique");
    in_triangle(tree(&[0, 1, 2], false, &[1, 0, 0]), "may hold a larger clique");
    in_triangle(tree(&[0, 1, 2], false, &[1, 2, 3, 0, 0, 0, 0]), "lead to a larger clique");
    in_triangle(tree(&[0, 1, 2], false, &[1, 1, 0, 0, 0]), "on no candidate");
    in_triangle(tree(&[0, 1, 2], false, &[90, 0, 0]), "on no candidate");
    in_triangle(tree(&[0, 1, 2], false, &[]), "cut short");
    in_triangle(tree(&[0, 1, 2], true, &[0]), "may hold a larger clique");
    let leaf = || tree(&[0, 1, 2], false, &[0]);
    let in_path = |answer, reason| forged("clique_number", json!("path(3)"), answer, leaf(), reason);
    in_path(json!({"value": 3, "clique": [0, 1, 2]}), "not joined");
    in_path(json!({"value": 3, "clique": [0, 1]}), "size of its witness");
    in_path(json!({"value": 2, "clique": [0, 9]}), "not in the graph");
    forged("clique_number", json!("path(1)"), json!({"value": 0, "clique": []}), tree(&[0], true, &[]), "can be split");

    let independent = |set: Json, certificate, reason| {
        let answer = json!({"value": set.as_array().unwrap().len(), "set": set});
        forged("independence_number", json!("path(3)"), answer, certificate, reason)
    };
    independent(json!([0, 1]), json!({"branches": leaf()}), "are joined");
    independent(json!([0, 2, 0]), json!({"branches": leaf()}), "listed twice");
    independent(json!([1]), json!({"branches": leaf()}), "may hold a larger");
    independent(json!([1]), json!({"branches": tree(&[0, 1], false, &[0])}), "leaves out");
    independent(json!([1]), json!({"branches": tree(&[0, 1, 2], true, &[0, 0])}), "can be split");
    independent(json!([1]), json!({}), "nothing shows");
}

#[test]
fn cores() {
    let (_, one_core) = honest("graph.compute.domination_number", "path(3)");
    let with = |changes: Json| {
        let mut cores = one_core.clone();
        cores.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        cores
    };
    let core = |terms: &[u32], successors: u32| json!({"terms": terms, "successors": successors});
    let ends = json!({"value": 2, "set": [0, 2]});
    let dominating = |cores, reason| forged("domination_number", json!("path(3)"), ends.clone(), cores, reason);
    dominating(one_core.clone(), "too few cores");
    dominating(with(json!({"cores": [core(&[0, 1], 0), core(&[1, 2], 0)]})), "spent or not made");
    dominating(with(json!({"cores": [core(&[0, 1], 9), core(&[4], 0)]})), "spent or not made");
    dominating(with(json!({"cores": [core(&[0, 1], 1), core(&[2, 3], 0)]})), "step");
    dominating(with(json!({"cores": [core(&[0], 0), core(&[2], 0)], "proof": null})), "no proof");
    forged("domination_number", json!("path(3)"), json!({"value": 1, "set": [0]}), one_core.clone(), "not dominated");

    let all = |order: u32| json!({"value": order, "set": Vec::from_iter(0..order)});
    let [forest, tree, bipartite] = ["forest", "tree", "bipartite"].map(|kind| format!("largest_induced_{kind}"));
    forged(&forest, json!("cycle(4)"), all(4), one_core.clone(), "holds a cycle");
    forged(&tree, json!({"vertices": 2, "edges": []}), all(2), one_core.clone(), "not connected");
    forged(&bipartite, json!("cycle(5)"), all(5), one_core.clone(), "odd cycle");
    // One vertex fewer leaves exactly one edge fewer than vertices, so counting shows nothing.
    forged(&forest, json!("cycle(4)"), all(2), one_core.clone(), "too few cores");
    for (cycle, reason) in [(json!([0, 1]), "no cycle"), (json!([0, 1, 2]), "no cycle"), (json!([0, 1, 2, 1]), "twice")]
    {
        forged(&forest, json!("path(3)"), all(2), with(json!({"cycles": [cycle]})), reason);
    }
    let apart = |from: u32, to: u32| with(json!({"separations": [{"from": from, "to": to, "separator": []}]}));
    forged(&forest, json!({"vertices": 2, "edges": []}), all(1), apart(0, 1), "need not be connected");
    forged(&tree, json!("path(3)"), all(2), apart(0, 2), "does not separate");
    forged(&tree, json!("path(3)"), all(2), apart(1, 1), "twice");

    let matching = |edges: Json, reason| {
        let answer = json!({"value": edges.as_array().unwrap().len(), "matching": edges});
        let (_, cores) = honest("graph.compute.smallest_maximal_matching", "path(4)");
        forged("smallest_maximal_matching", json!("path(4)"), answer, cores, reason)
    };
    matching(json!([[0, 2]]), "edge is not in the graph");
    matching(json!([[0, 1], [1, 2]]), "twice");
    matching(json!([[0, 1]]), "could join");
    matching(json!([[0, 1], [2, 3]]), "too few cores");
}

#[test]
fn colourings() {
    let three = json!({"value": 3, "coloring": {"0": 0, "1": 1, "2": 2, "3": 1}});
    let square = |obstacle, reason| forged("chromatic_number", json!("cycle(4)"), three.clone(), obstacle, reason);
    square(json!({}), "nothing shows");
    square(json!({"clique": [0, 1]}), "too small");
    square(json!({"clique": [0, 1, 2]}), "not joined");
    square(json!({"clique": [0, 1, 7]}), "not in the graph");
    let crowded = |most: u32| json!({"crowded": {"independence": most, "branches": tree(&[0, 1, 2, 3], false, &[0])}});
    square(crowded(2), "could cover");
    square(crowded(1), "may hold a larger");
    square(json!({"refuted": {"order": [0, 1, 0], "proof": {"proof": ""}}}), "twice");
    let (answer, odd) = honest("graph.compute.chromatic_number", "groetzsch");
    forged("chromatic_number", json!({"vertices": 11, "edges": []}), answer, odd, "step");
    let edge = |answer, reason| forged("chromatic_number", json!("path(2)"), answer, json!({"clique": [0]}), reason);
    edge(json!({"value": 1, "coloring": {"0": 0, "1": 0}}), "same colour");
    edge(json!({"value": 1, "coloring": {"0": 0}}), "no colour");
    edge(json!({"value": 1, "coloring": {"0": 0, "1": 1}}), "size of its witness");
    let palette = json!({"graph": "path(2)", "colors": 2});
    refuses("graph.colorable", palette, json!({"value": null}), json!({"clique": [0, 1]}), "too small");

    let edges = |matchings: Json, obstacle, reason| {
        let answer = json!({"value": matchings.as_array().unwrap().len(), "matchings": matchings});
        forged("chromatic_index", json!("path(4)"), answer, obstacle, reason)
    };
    let apart = || json!([[[0, 1]], [[1, 2]], [[2, 3]]]);
    edges(json!([[[0, 1], [1, 2]], [[2, 3]]]), json!({}), "meet");
    edges(json!([[[0, 1]], [[1, 2]]]), json!({}), "no colour");
    edges(json!([[[0, 1], [2, 3]], [[1, 0]]]), json!({}), "two colours");
    edges(json!([[[0, 1], [2, 3]], [[1, 2], [0, 3]]]), json!({}), "not in the graph");
    edges(apart(), json!({}), "nothing shows");
    edges(apart(), json!({"overfull": [0, 1, 2]}), "not overfull");
    edges(apart(), json!({"line": {"clique": [0, 1, 2]}}), "not joined");
    forged("chromatic_index", json!("path(2)"), json!({"value": 2, "matchings": [[[0, 1]]]}), json!({}), "size of");
}

#[test]
fn tours() {
    let cycle = |graph: &str, cycle: Json, reason| {
        forged("hamiltonian", json!(graph), json!({"value": true, "cycle": cycle}), json!({}), reason)
    };
    cycle("path(2)", json!([0, 1]), "too small");
    cycle("path(3)", json!([0, 1, 2]), "does not close");
    cycle("complete(4)", json!([0, 1, 2]), "left out");
    cycle("path(4)", json!([0, 1, 2, 1]), "twice");
    cycle("path(3)", json!([0, 2, 1]), "follows no edge");
    cycle("cycle(3)", json!(null), "needs a cycle");
    forged(
        "traceable",
        json!({"vertices": 0, "edges": []}),
        json!({"value": true, "path": []}),
        json!({}),
        "needs a path",
    );
    let none =
        |certificate, reason| forged("hamiltonian", json!("cycle(4)"), json!({"value": false}), certificate, reason);
    none(json!({}), "nothing shows");
    none(json!({"crowded": [0, 2]}), "enough successors");
    none(json!({"crowded": [0, 2, 0]}), "twice");
    for cut in [json!([]), json!([0, 1, 2, 3])] {
        none(json!({"cuts": [cut], "proof": {"proof": "0", "format": "drat"}}), "empty side");
    }
    let (answer, certificate) = honest("graph.decide.hamiltonian", "petersen");
    forged("traceable", json!("petersen"), answer, certificate, "step");
}
