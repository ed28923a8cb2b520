//! Graphs with planted answers, at sizes that reach each algorithm's branches. The suite `graphs` compares with peers.

use fastrand::Rng;
use jacobian_values::Json;
use serde_json::json;

use crate::support::{call, error, invoke, rounds, runtime, verified};

type Edges = Vec<[u32; 2]>;

/// With its vertices renumbered, so that no search meets them in a kind order.
fn shuffled(order: u32, edges: &Edges, directed: bool, random: &mut Rng) -> Json {
    let mut names = Vec::from_iter(0..order);
    random.shuffle(&mut names);
    let edges: Edges = edges.iter().map(|edge| edge.map(|end| names[end as usize])).collect();
    json!({"vertices": order, "edges": edges, "directed": directed, "multigraph": false})
}

fn random_edges(order: u32, size: u32, random: &mut Rng) -> Edges {
    (0..size).map(|_| [random.u32(..order), random.u32(..order)]).collect()
}

fn value(id: &str, graph: impl Into<Json>) -> Json {
    verified(&format!("graph.{id}"), json!({"graph": graph.into()}))["value"].take()
}

#[test]
fn known_invariants() {
    let known = [
        ("compute.girth", "tutte_coxeter", "8"),
        ("compute.girth", "hoffman_singleton", "5"),
        ("compute.diameter", "hypercube(10)", "10"),
        ("compute.diameter", "grid(30,41)", "69"),
        ("compute.radius", "grid(30,41)", "35"),
        ("compute.diameter", "cycle(1100)", "550"),
        ("compute.triangle_count", "paley(101)", "20200"),
        ("compute.triangle_count", "paley(19)", "285"),
        ("compute.triangle_count", "wheel(2000)", "1999"),
        ("compute.triangle_count", "clebsch", "0"),
        ("compute.spanning_tree_count", "complete(12)", "61917364224"),
        ("compute.spanning_tree_count", "moser_spindle", "192"),
        ("compute.vertex_connectivity", "kneser(9,3)", "20"),
        ("compute.vertex_connectivity", "paley(27)", "13"),
        ("compute.edge_connectivity", "torus(20,20)", "4"),
    ];
    for (id, graph, expected) in known {
        assert_eq!(value(id, graph), expected, "{id} {graph}");
    }
}

#[test]
fn random_graphs_verify() {
    for mut random in rounds(25) {
        let order = [12, 50, 150, 700][random.usize(..4)];
        let edges = random_edges(order, order * random.u32(2..14) / 2, &mut random);
        let cycle = (0..order).map(|vertex| [vertex, (vertex + 1) % order]).filter(|_| !edges.len().is_multiple_of(3));
        let graph = shuffled(order, &cycle.chain(edges.clone()).collect(), random.bool(), &mut random);
        for id in ["properties", "matching_number", "vertex_connectivity", "edge_connectivity"] {
            value(&format!("compute.{id}"), graph.clone());
        }
        verified("graph.compute.max_flow", json!({"graph": graph, "source": 0, "sink": 1}));
    }
}

#[test]
fn a_planted_cut_is_found_between_dense_halves() {
    for mut random in rounds(20) {
        let (half, cut, directed) = (random.u32(12..25), random.u32(1..7), random.bool());
        let within =
            (0..2 * half).flat_map(|u| (0..2 * half).filter(move |v| u / half == v / half).map(move |v| [u, v]));
        let across = (0..cut).map(|vertex| [vertex, half + vertex]);
        let back = (0..half).map(|vertex| [half + vertex, vertex]).filter(|_| directed);
        let graph = shuffled(2 * half, &within.chain(across).chain(back).collect(), directed, &mut random);
        for id in ["compute.vertex_connectivity", "compute.edge_connectivity"] {
            assert_eq!(value(id, graph.clone()), cut.to_string());
        }
    }
}

#[test]
fn planar_graphs_embed_and_one_more_edge_gives_an_obstacle() {
    for mut random in rounds(40) {
        let order = random.u32(6..120);
        let (mut edges, mut faces) = (vec![[0, 1], [1, 2], [0, 2]], vec![[0, 1, 2], [0, 1, 2]]);
        for new in 3..order {
            let [a, b, c] = faces.swap_remove(random.usize(..faces.len()));
            edges.extend([[a, new], [b, new], [c, new]]);
            faces.extend([[a, b, new], [a, c, new], [b, c, new]]);
        }
        let extra = (0..order - 1).map(|old| [old, order - 1]).find(|edge| !edges.contains(edge)).unwrap();
        let crossed = [edges.clone(), vec![extra]].concat();
        assert_eq!(value("decide.planar", shuffled(order, &crossed, false, &mut random)), false);
        let share = random.u8(128..);
        edges.retain(|_| random.u8(..) <= share);
        assert_eq!(value("decide.planar", shuffled(order, &edges, true, &mut random)), true);
        edges.extend(random_edges(order, 2, &mut random));
        value("decide.planar", shuffled(order, &edges, false, &mut random));
    }
}

#[test]
fn a_twisted_band_gives_up_its_whole_rim() {
    let found = verified("graph.decide.planar", json!({"graph": "circulant(1501,1,2)"}));
    assert!(found["subdivision"].as_array().unwrap().len() > 1500);
}

#[test]
fn long_graphs_need_no_stack() {
    let work = || {
        for id in ["decide.planar", "decide.eulerian", "compute.girth", "compute.matching_number"] {
            value(id, "cycle(10001)");
        }
        let arcs: Edges = (0..10_000).map(|vertex| [vertex, vertex + 1]).collect();
        let graph = json!({"edges": arcs, "directed": true});
        value("compute.components", graph.clone());
        for id in ["graph.compute.max_flow", "graph.enumerate.paths"] {
            verified(id, json!({"graph": graph, "source": 0, "target": 10_000}));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn negative_lengths_are_taken_unless_they_form_a_cycle() {
    let query = |back: i32| json!({"graph": {"edges": [["a", "b", 4], ["a", "c", 5], ["c", "b", -3], ["b", "c", back]], "directed": true}, "source": "a"});
    assert_eq!(verified("graph.compute.distances", query(3))["value"], json!({"a": "0", "b": "2", "c": "5"}));
    assert!(error("graph.compute.distances", query(2)).contains("negative length"));
    for mut random in rounds(30) {
        let heights: Vec<_> = (0..30).map(|_| random.i32(0..50)).collect();
        let tilted = |[u, v]: [u32; 2]| json!([u, v, heights[v as usize] - heights[u as usize] + ((u * v) % 5) as i32]);
        let edges: Vec<_> = random_edges(30, 90, &mut random).into_iter().map(tilted).collect();
        value("compute.distances", json!({"edges": edges, "directed": true, "multigraph": true}));
    }
}

#[test]
fn paths_are_counted_past_what_can_be_walked() {
    let ladder: Edges = (0..200).flat_map(|vertex| [[vertex, vertex + 1], [vertex, vertex + 2]]).collect();
    let found =
        verified("graph.enumerate.paths", json!({"graph": {"edges": ladder, "directed": true}, "from": 0, "to": 99}));
    assert_eq!([&found["count"], &found["next_offset"]], ["354224848179261915075", "20"]);
    // The clique hangs from the source alone, so none of its many paths needs to be tried.
    let clique = (0..30).flat_map(|u| (0..u).map(move |v| [u, v]));
    let graph = Vec::from_iter(clique.chain([[0, 30]]));
    assert_eq!(verified("graph.enumerate.paths", json!({"graph": graph, "source": 0, "target": 30}))["count"], "1");
    let payload = json!({"graph": "K30", "source": 0, "target": 1});
    let cut_short =
        call(&runtime(), json!({"capability_id": "graph.enumerate.paths", "payload": payload, "timeout_seconds": 0.5}));
    assert_eq!([&cut_short["completeness"], &cut_short["conclusion"]], ["PARTIAL", "UNKNOWN"]);
    assert_eq!(cut_short["output"]["value"][1], json!([0, 2, 1]));
}

#[test]
fn claims_show_the_graph_as_it_was_read() {
    let claim = |id: &str, payload: Json| invoke(&runtime(), id, &payload, "EXPLORE")["claim"].take();
    let roads = json!([["a", "b. So", 4]]);
    assert_eq!(
        claim("graph.compute.diameter", json!({"graph": roads})),
        "The diameter of the weighted undirected graph with 2 vertices and 1 edge (a-\"b. So\": 4) is 4."
    );
    assert_eq!(
        claim("graph.compute.diameter", json!({"graph": roads, "weighted": false})),
        "The diameter of the graph with 2 vertices and 1 edge (a-\"b. So\") is 1."
    );
    assert_eq!(
        claim("graph.decide.connected", json!({"graph": "a->b"})),
        "The directed graph with 2 vertices and 1 edge (a->b) is strongly connected."
    );
    assert!(claim("graph.decide.planar", json!({"graph": "K100"})).as_str().unwrap().ends_with(", …) is planar."));
}

#[test]
fn inputs_that_do_not_fit_say_why() {
    for (id, payload, expected) in [
        ("compute.distances", json!({"graph": "a-b", "source": "c"}), "no vertex `c`"),
        ("compute.distances", json!({"graph": [[1, 2, -1]]}), "negative length"),
        ("compute.diameter", json!({"graph": "K3", "weighted": true}), "no weights"),
        ("compute.max_flow", json!({"graph": "K3", "source": 0}), "`target` is missing"),
        ("compute.max_flow", json!({"graph": "K3", "source": 0, "target": 0}), "also the target"),
        ("construct.complement", json!({"graph": "a-a"}), "without loops"),
        ("construct.product", json!({"left": "K2", "right": "K2", "kind": "rooted"}), "cartesian, tensor"),
        ("construct.join", json!({"left": "a->b", "right": "K2"}), "the other is not"),
    ] {
        let message = error(&format!("graph.{id}"), payload);
        assert!(message.contains(expected), "{message}");
    }
}
