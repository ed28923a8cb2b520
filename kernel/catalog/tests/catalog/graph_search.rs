use serde_json::{Value as Json, json};

use crate::support::{call, error, rounds, runtime, unknown, verified};

type Edges = Vec<(usize, usize)>;

fn value(object: &str, graph: &Json) -> usize {
    verified(&format!("graph.compute.{object}"), json!({"graph": graph}))["value"].as_str().unwrap().parse().unwrap()
}

fn random_edges(random: &mut fastrand::Rng, order: usize, density: f64) -> Edges {
    (0..order).flat_map(|v| (0..v).map(move |u| (u, v))).filter(|_| random.f64() < density).collect()
}

fn graph(order: usize, edges: &Edges) -> Json {
    json!({"vertices": order, "edges": edges})
}

fn is_colorable(order: usize, edges: &Edges, colors: usize, so_far: &mut Vec<usize>) -> bool {
    let next = so_far.len();
    next == order
        || (0..colors.min(next + 1)).any(|color| {
            let is_free = edges.iter().all(|(u, v)| *v != next || so_far[*u] != color);
            so_far.push(color);
            (is_free && is_colorable(order, edges, colors, so_far), so_far.pop()).0
        })
}

#[test]
fn small_graphs_agree_with_trying_every_subset() {
    for mut random in rounds(60) {
        let (order, density) = (random.usize(..12), random.f64());
        let edges = random_edges(&mut random, order, density);
        let has = |set: usize, vertex: &usize| set >> vertex & 1 == 1;
        let inside = |set| edges.iter().copied().filter(|(u, v)| has(set, u) && has(set, v)).collect::<Edges>();
        let size = |set: usize| set.count_ones() as usize;
        let components = |set| {
            let mut names: Vec<_> = (0..order).collect();
            for (u, v) in inside(set) {
                names = names.iter().map(|name| if *name == names[v] { names[u] } else { *name }).collect();
            }
            (0..order).filter(|vertex| has(set, vertex) && names[*vertex] == *vertex).count()
        };
        let is_forest = |set| inside(set).len() + components(set) == size(set);
        let largest = |holds: &dyn Fn(usize) -> bool| (0..1 << order).filter(|set| holds(*set)).map(size).max();
        let dominates = |set| {
            (0..order).all(|w| {
                has(set, &w) || edges.iter().any(|(u, v)| (*u == w && has(set, v)) || (*v == w && has(set, u)))
            })
        };
        let expected = [
            ("clique_number", largest(&|set| 2 * inside(set).len() == size(set) * size(set) - size(set))),
            ("independence_number", largest(&|set| inside(set).is_empty())),
            ("largest_induced_forest", largest(&is_forest)),
            ("largest_induced_tree", largest(&|set| is_forest(set) && components(set) <= 1)),
            ("largest_induced_bipartite", largest(&|set| is_colorable(order, &inside(set), 2, &mut Vec::new()))),
            ("domination_number", (0..1 << order).filter(|set| dominates(*set)).map(size).min()),
            ("chromatic_number", (0..).find(|colors| is_colorable(order, &edges, *colors, &mut Vec::new()))),
        ];
        for (object, expected) in expected {
            assert_eq!(Some(value(object, &graph(order, &edges))), expected, "{object} {edges:?}");
        }
    }
}

#[test]
fn tours_agree_with_a_table_of_paths() {
    for mut random in rounds(300) {
        let (order, is_directed) = (random.usize(..11), random.bool());
        let density = (1.0 + 2.5 * random.f64()) / order as f64 * if is_directed { 1.3 } else { 0.7 };
        let pairs = (0..order * order).map(|pair| (pair / order, pair % order));
        let mut arcs: Edges = pairs.filter(|(u, v)| is_directed || u <= v).collect();
        arcs.retain(|_| random.f64() < density * if is_directed { 1.0 } else { 2.0 });
        let payload = json!({"graph": {"vertices": order, "edges": arcs, "directed": is_directed}});
        arcs.extend(arcs.clone().into_iter().filter(|_| !is_directed).map(|(u, v)| (v, u)));
        let ends_from = |starts: usize| {
            let mut ends = vec![0usize; 1 << order];
            (0..starts).for_each(|start| ends[1 << start] = 1 << start);
            for (set, (u, v)) in (0..ends.len()).flat_map(|set| arcs.iter().map(move |arc| (set, *arc))) {
                ends[set | 1 << v] |= (ends[set] >> u & !set >> v & 1) << v;
            }
            ends[ends.len() - 1]
        };
        let last = ends_from(order.min(1));
        let closes = order + usize::from(is_directed) >= 3 && arcs.iter().any(|(u, v)| *v == 0 && last >> u & 1 == 1);
        assert_eq!(verified("graph.decide.hamiltonian", payload.clone())["value"], closes, "{payload}");
        assert_eq!(verified("graph.decide.traceable", payload.clone())["value"], ends_from(order) != 0, "{payload}");
    }
}

#[test]
fn known_values() {
    let known = [
        ("chromatic_number", "mycielski(5)", 5),
        ("chromatic_number", "kneser(7,2)", 5),
        ("chromatic_number", "paley(29)", 8),
        ("chromatic_number", "cycle(501)", 3),
        ("chromatic_index", "complete(15)", 15),
        ("chromatic_index", "complete(16)", 15),
        ("chromatic_index", "complete_bipartite(20,30)", 30),
        ("chromatic_index", "cycle(101)", 3),
        ("chromatic_index", "complete(1)", 0),
        ("clique_number", "paley(101)", 5),
        ("clique_number", "complete(130)", 130),
        ("independence_number", "kneser(7,3)", 15),
        ("independence_number", "cycle(1201)", 600),
        ("domination_number", "hypercube(4)", 4),
        ("domination_number", "grid(6,6)", 10),
        ("domination_number", "cycle(100)", 34),
        ("largest_induced_forest", "hypercube(4)", 10),
        ("largest_induced_tree", "hypercube(4)", 9),
        ("largest_induced_forest", "complete_bipartite(3,3)", 4),
        ("independence_number", "path(5001)", 2501),
        ("smallest_maximal_matching", "complete(12)", 6),
        ("smallest_maximal_matching", "complete(11)", 5),
        ("smallest_maximal_matching", "cycle(31)", 11),
    ];
    known
        .iter()
        .for_each(|(object, graph, expected)| assert_eq!(value(object, &json!(graph)), *expected, "{object} {graph}"));
    let directed = json!({"edges": [[0, 1], [2, 1], [3, 3]], "directed": true});
    assert_eq!(value("domination_number", &directed), 3);
    for (graph, expected) in [("grid(9,9)", false), ("grid(10,10)", true), ("complete_bipartite(20,21)", false)] {
        assert_eq!(verified("graph.decide.hamiltonian", json!({"graph": graph}))["value"], expected);
    }
}

#[test]
fn planted_cliques_and_colourings_are_found() {
    for (mut random, (order, density)) in rounds(5).zip([(60, 0.5), (130, 0.4), (300, 0.1), (600, 0.02), (1100, 0.14)])
    {
        let mut edges = random_edges(&mut random, order, density);
        edges.retain(|(u, v)| u % 17 != v % 17);
        edges.extend((0..17).flat_map(|v| (0..v).map(move |u| (3 * u, 3 * v))));
        edges.sort_unstable();
        edges.dedup();
        assert_eq!(value("clique_number", &graph(order, &edges)), 17);
        if order <= 600 {
            assert_eq!(value("chromatic_number", &graph(order, &edges)), 17);
        }
    }
}

#[test]
fn a_bridge_or_a_cut_vertex_is_no_hard_case() {
    // Two prisms, each with one edge split by an end of the bridge.
    let side = |from: usize| {
        let rings = (0..40).map(|v| (v, (v + 2) % 40)).skip(1);
        rings
            .chain((0..20).map(|v| (2 * v, 2 * v + 1)))
            .chain([(0, 40), (2, 40)])
            .map(move |(u, v)| (u + from, v + from))
    };
    let cubic = graph(82, &side(0).chain(side(41)).chain([(40, 81)]).collect());
    assert_eq!(value("chromatic_index", &cubic), 4);
    let blob = |from: usize| (0..15).flat_map(move |v| (0..v).map(move |u| (u + from, v + from)));
    for graph in [cubic, graph(29, &blob(0).chain(blob(14)).collect())] {
        assert_eq!(verified("graph.decide.hamiltonian", json!({"graph": graph}))["value"], false);
        assert_eq!(verified("graph.decide.traceable", json!({"graph": graph}))["value"], true);
    }
}

#[test]
fn an_interrupted_search_gives_its_witness_and_bounds() {
    let dense = graph(250, &random_edges(&mut fastrand::Rng::with_seed(1), 250, 0.93));
    let cases = [
        ("chromatic_number", json!("mycielski(7)"), "coloring"),
        ("clique_number", dense, "clique"),
        ("domination_number", json!("hypercube(8)"), "set"),
    ];
    for (object, graph, witness) in cases {
        let id = format!("graph.compute.{object}");
        let arguments =
            json!({"capability_id": id, "payload": {"graph": graph}, "mode": "VERIFY", "timeout_seconds": 2});
        let result = call(&runtime(), arguments);
        let states = [&result["execution"]["status"], &result["conclusion"], &result["completeness"]];
        assert_eq!(states, ["TIMEOUT", "UNKNOWN", "PARTIAL"], "{object}");
        let output = &result["output"];
        let bound = |name: &str| output[name].as_str().unwrap().parse::<usize>().unwrap();
        assert!(output["value"].is_null() && !output[witness].is_null() && bound("lower_bound") < bound("upper_bound"));
        assert!(result["obligations"][0].as_str().unwrap().contains("remains to prove"));
    }
}

#[test]
fn colourings_in_every_form() {
    let graph = json!([["a", "b"], ["b", 7]]);
    for coloring in [json!({"a": 0, "b": 1, "7": "0"}), json!([["a", 7], ["b"]])] {
        let output = verified("graph.coloring.verify", json!({"graph": graph, "coloring": coloring}));
        assert_eq!(output["value"], json!({"a": 0, "b": 1, "7": 0}));
    }
    let why = |payload| unknown("graph.coloring.verify", payload)["diagnostics"][0]["message"].to_string();
    assert!(why(json!({"graph": "path(3)", "coloring": [0, 1, 1]})).contains("`1` and `2` have the same colour"));
    assert!(why(json!({"graph": "path(3)", "coloring": "0, 1, 2", "colors": 2})).contains("too many"));
    assert!(error("graph.coloring.verify", json!({"graph": "path(3)", "coloring": [0, 1]})).contains("for 3 vertices"));
    assert!(
        error("graph.coloring.verify", json!({"graph": "path(2)", "coloring": [[0, 1], [1]]})).contains("two classes")
    );
    assert!(verified("graph.search.coloring", json!({"graph": "path(1)", "colors": 0}))["value"].is_null());
}
