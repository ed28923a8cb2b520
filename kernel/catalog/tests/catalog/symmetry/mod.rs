//! Isomorphism, automorphisms and canonical forms, against brute force and against groups that are known.

mod census;
mod forgeries;
mod graphs;

use jacobian_values::{Integer, Json};
use serde_json::json;

use crate::support::{error, invoke, rounds, runtime, unknown, verified};
use graphs::Edges;

fn count(graph: &Json) -> Integer {
    verified("graph.compute.automorphism_count", json!({"graph": graph}))["value"].as_str().unwrap().parse().unwrap()
}

fn form(graph: &Edges) -> Json {
    verified("graph.compute.canonical_form", json!({"graph": graph.json()}))["value"].take()
}

fn are_isomorphic(left: &Edges, right: &Edges) -> bool {
    verified("graph.decide.isomorphic", json!({"left": left.json(), "right": right.json()}))["value"] == true
}

fn factorial(n: u32) -> Integer {
    (1..=n).map(Integer::from).product()
}

#[test]
fn small_graphs_agree_with_brute_force() {
    for mut random in rounds(150) {
        let (order, is_directed, has_loops) = (random.u32(..7), random.bool(), random.bool());
        let [graph, other] = [(); 2].map(|()| Edges::random(order, is_directed, has_loops, &mut random));
        let group = graph.isomorphisms(&graph);
        assert_eq!(count(&graph.json()), group.len().into(), "{}", graph.json());
        let orbit = |vertex: u32| {
            (0..order).filter(|image| group.iter().any(|images| images[vertex as usize] == *image)).collect::<Vec<_>>()
        };
        let orbits: Vec<_> = (0..order).filter(|&vertex| orbit(vertex)[0] == vertex).map(orbit).collect();
        assert_eq!(verified("graph.compute.orbits", json!({"graph": graph.json()}))["value"], json!(orbits));
        let is_isomorphic = !graph.isomorphisms(&other).is_empty();
        assert_eq!(are_isomorphic(&graph, &other), is_isomorphic);
        assert_eq!(form(&graph) == form(&other.shuffled(&mut random)), is_isomorphic);
        assert_eq!(form(&graph), form(&graph.shuffled(&mut random)));
    }
}

#[test]
fn named_graphs_have_their_known_groups() {
    for (name, order) in [
        ("complete(100)", factorial(100)),
        ("empty(300)", factorial(300)),
        ("star(2000)", factorial(2000)),
        ("hypercube(8)", factorial(8) * 256),
        ("kneser(9,4)", factorial(9)),
        ("johnson(8,4)", factorial(8) * 2),
        ("rook(7,7)", factorial(7).pow(2) * 2),
        ("turan(40,10)", factorial(4).pow(10) * factorial(10)),
        ("paley(101)", (101 * 50).into()),
        ("paley(81)", (81 * 40 * 4).into()),
        ("paley(43)", (43 * 21).into()),
        ("hoffman_singleton", 252_000.into()),
        ("shrikhande", 192.into()),
        ("tutte_coxeter", 1440.into()),
        ("frucht", 1.into()),
        ("path(3000)", 2.into()),
    ] {
        assert_eq!(count(&json!(name)), order, "{name}");
    }
}

/// Refinement cannot tell these parts apart, so the searches have to branch.
#[test]
fn unions_of_twins_keep_their_form_when_shuffled_joined_or_complemented() {
    for mut random in rounds(6) {
        let copies = [(); 2].map(|()| random.u32(1..3));
        let parts = [Edges::shrikhande(), Edges::rook()].into_iter().zip(copies);
        let union = Edges::union(parts.flat_map(|(part, copies)| vec![part; copies as usize]));
        let order = Integer::from(192).pow(copies[0]) * Integer::from(1152).pow(copies[1]);
        let order = order * factorial(copies[0]) * factorial(copies[1]);
        for graph in [union.cone(), union.complement(), union.hidden_join(), union] {
            let shuffled = graph.shuffled(&mut random);
            assert_eq!(count(&shuffled.json()), order);
            assert_eq!(form(&shuffled), form(&graph));
        }
    }
}

#[test]
fn a_join_of_many_twins_falls_apart() {
    let join = Edges::union([Edges::shrikhande(), Edges::rook()].into_iter().cycle().take(12)).complement();
    assert_eq!(count(&join.json()), Integer::from(192 * 1152).pow(6) * factorial(6).pow(2));
}

#[test]
fn cycles_of_many_lengths_under_one_hub_do_not_blow_up() {
    let lengths = (3..20).chain(3..20);
    let graph = Edges::union(lengths.clone().map(Edges::cycle)).cone().shuffled(&mut fastrand::Rng::with_seed(1));
    assert_eq!(count(&graph.json()), lengths.map(|length| Integer::from(2 * length)).product::<Integer>() << 17);
}

#[test]
fn a_twisted_cfi_graph_differs_from_the_untwisted_one() {
    for mut random in rounds(6) {
        let base = Edges::random_cubic(2 * random.u32(3..14), &mut random);
        let [none, one, two] = [0, 1, 2].map(|twists| base.cfi(twists).shuffled(&mut random));
        assert!(!are_isomorphic(&none, &one) && are_isomorphic(&none, &two));
        let cycle_space = Integer::from(1) << (base.edges.len() as u32 - base.order + 1);
        assert_eq!(count(&one.json()), count(&base.json()) * cycle_space);
    }
}

#[test]
fn regular_graphs_and_circulants_keep_their_form() {
    for mut random in rounds(40) {
        let order = random.u32(6..40);
        let graph = match random.u8(..3) {
            0 => Edges::random_cubic(2 * order, &mut random),
            1 => Edges::random_circulant(order, &mut random),
            _ => Edges::random_permutations(order / 2, &mut random),
        };
        assert_eq!(form(&graph), form(&graph.shuffled(&mut random)), "{}", graph.json());
    }
}

#[test]
fn a_projective_plane_has_its_collineations_and_dualities() {
    let q = 11u32;
    let order = Integer::from(q.pow(3)) * (q.pow(3) - 1) * (q.pow(2) - 1) * 2;
    assert_eq!(count(&Edges::projective_plane(q).shuffled(&mut fastrand::Rng::with_seed(1)).json()), order);
}

#[test]
fn a_large_binary_tree_has_a_swap_at_each_inner_vertex() {
    let tree = Edges::undirected(4095, (1..4095).map(|child| ((child - 1) / 2, child)));
    assert_eq!(count(&tree.shuffled(&mut fastrand::Rng::with_seed(1)).json()), Integer::from(1) << 2047);
}

/// Stored evidence depends on the definition, so these must never change under version 1.
#[test]
fn the_canonical_form_is_fixed() {
    let digraph = json!({"edges": [[0, 0], [0, 1], [1, 2], [2, 3], [3, 1], [4, 3], [5, 6]], "directed": true});
    let forms = [json!("petersen"), json!("frucht"), json!("shrikhande"), json!("grid(3,4)"), digraph]
        .map(|graph| verified("graph.compute.canonical_form", json!({"graph": graph}))["graph6"].take());
    assert_eq!(
        json!(forms),
        json!(["IGlSG_boO", "KL@K?UOY?H?X", "OWFtBOzaOdGPdEOVpQawH", "Kr?GPGAHc@aG", "&F?O?H?_BA?"])
    );
}

#[test]
fn labels_are_kept_and_a_mapping_is_read_in_each_form() {
    let (left, right) =
        (json!({"vertices": ["a", "b", "c"], "edges": [["a", "b"], ["b", "c"]]}), json!([[7, 8], [7, 9]]));
    assert_eq!(verified("graph.compute.orbits", json!({"graph": left}))["value"], json!([["a", "c"], ["b"]]));
    let found = verified("graph.decide.isomorphic", json!({"left": left, "right": right}))["mapping"].take();
    assert_eq!(found[1], json!(["b", 7]));
    let with = |mapping: Json| json!({"left": left, "right": right, "mapping": mapping});
    for mapping in [found, json!({"c": 8, "a": "9", "b": 7}), json!([8, 7, 9]), json!("8, 7, 9")] {
        verified("graph.isomorphism.verify", with(mapping));
    }
    let refusal = unknown("graph.isomorphism.verify", with(json!([7, 8, 9]))).to_string();
    assert!(refusal.contains("the edge (`b`, `c`) goes to (`8`, `9`)"), "{refusal}");
    assert!(error("graph.isomorphism.verify", with(json!([7, 8]))).contains("2 images for 3 vertices"));
}

#[test]
fn weights_and_mixed_kinds_are_refused() {
    let weighted = json!({"edges": [[0, 1, 5], [1, 2, 7]]});
    assert!(error("graph.compute.automorphism_count", json!({"graph": weighted})).contains("\"weighted\": false"));
    let pair = json!({"left": [[0, 1]], "right": {"edges": [[0, 1]], "directed": true}});
    assert!(error("graph.decide.isomorphic", pair).contains("one graph is directed"));
}

#[test]
fn a_no_says_false() {
    let pair = json!({"left": "cycle(6)", "right": [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3]]});
    let result = invoke(&runtime(), "graph.decide.isomorphic", &pair, "VERIFY");
    assert_eq!([&result["conclusion"], &result["assurance"]["level"]], ["FALSE", "VERIFIED"]);
}
