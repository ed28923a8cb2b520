//! Every notation for graphs, as people type and save them.

use jacobian_values::graph::{Graph, Label, Network};
use jacobian_values::{Budget, Error, Json, Reader, Value};
use serde_json::json;

fn read<T: Value>(given: &Json) -> Result<T, Error> {
    T::read(given, &Reader::new(&Budget::unlimited()))
}

fn network(given: impl Into<Json>) -> Network {
    let given = given.into();
    read(&given).unwrap_or_else(|error| panic!("{given}: {error}"))
}

/// The canonical form, which must read back as itself.
fn written(given: impl Into<Json>) -> Json {
    let first = network(given);
    let json = first.write(&Budget::unlimited()).unwrap();
    assert_eq!(network(json.clone()).graph, first.graph, "{json}");
    json
}

fn assert_refused(cases: &[(Json, &str)]) {
    for (given, expected) in cases {
        let message = read::<Network>(given).map(|graph| graph.edges().to_vec()).expect_err(&given.to_string());
        assert!(message.to_string().contains(expected), "{given}: {message}");
    }
}

#[test]
fn one_path_in_every_notation() {
    let texts = [
        "path(4)",
        " Path Graph(2+2) ",
        "P4",
        "Ch",
        ">>graph6<<Ch\r\n",
        ":Cdv",
        "0 1\n1 2\n2 3",
        "\u{feff}# a path\r\n0\t1\r\n\r\n1\t2\r\n% more\r\n2\t3\t\r\n",
        "0  1\r1   2 # the middle\r2\u{a0}3\r",
        "Source,Target\n0,1\n1,2\n2,3\n,\n",
        "\"from\";\"to\"\n\"0\";\"1\"\n\"1\";\"2\"\n\"2\";\"3\"",
        ",source,target\n0,0,1\n1,1,2\n2,2,3",
        "node_1 node_2\n0 1\n1 2\n2 3",
        "Source,Target,Type,Id\n0,1,Undirected,7\n1,2,Undirected,8\n2,3,Undirected,9",
        "source,target\n0,1\nsource,target\n1,2\n2,3",
        "0\t1\n1 2\n2\t3",
        "```csv\nsep=;\n0;1\n1;2\n2;3\n```",
        "0 1 {}\n1 2 {}\n2 3 {}",
        "0 1;\n1 2;\n2 3;",
        "0 1\n1 0\n1 2\n2 1\n3 2\n2 3",
        "0-1, 1-2, 2-3",
        "0 -- 1 -- 2;\n2 -- 3;",
        "[(0, 1), (1, 2), (2, 3)]",
        "{{0,1},{1,2},{2,3}}",
        "(0,1) (1,2)\n(2,3)",
        "[[0, 1], [1, 2], [2, 3]]",
        "0: 1\n1: 0 2\n2: 1, 3\n3: 2",
        "0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0",
        "0.0e+00,1.0e+00,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0",
    ];
    let others = [
        json!([[3, 2], [1, 0], ["1", "2"]]),
        json!({"vertices": [0, 1, 2, 3], "edges": [[0, 1], [1, 2], [2, 3]], "directed": false}),
        json!({"edges": [[0, 1], [0, 1], [1, 2], [2, 3]], "multigraph": false}),
        json!({"edges": "0 1 5\n1 2 x\n2 3 7", "weighted": false}),
        json!({"edges": "0->1->2->3", "directed": false}),
        json!({"0": [1], "1": [0, 2], "2": [1, 3], "3": [2]}),
        json!({"adjacency": [[1], [2], [3], []], "directed": false}),
        json!([[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]]),
        json!({"sparse6": ">>sparse6<<:Cdv\n"}),
        json!({"name": "path(4)"}),
    ];
    for given in texts.map(Json::from).into_iter().chain(others) {
        assert_eq!(written(given.clone()), json!({"vertices": 4, "edges": [[0, 1], [1, 2], [2, 3]]}), "{given}");
    }
}

#[test]
fn labels_are_kept() {
    let cities = json!({"vertices": ["New York", "Saint-Denis", "007"], "edges": [["New York", "Saint-Denis"], ["Saint-Denis", "007"]]});
    for text in [
        "New York,Saint-Denis\nSaint-Denis,007",
        "New York\tSaint-Denis\nSaint-Denis\t007",
        "\"New York\" Saint-Denis\nSaint-Denis 007",
    ] {
        assert_eq!(written(text), cities, "{text}");
    }
    assert_eq!(written("30 -5\n7 30"), json!({"vertices": [-5, 7, 30], "edges": [[-5, 30], [7, 30]]}));
    assert_eq!(written("a,b\nb,c;d")["vertices"], json!(["a", "b", "c;d"]));
    assert_eq!(written("a,b\u{a0}c\nb c,d")["vertices"], json!(["a", "b c", "d"]));
    assert_eq!(written("a b\nb c")["vertices"], json!(["a", "b", "c"]));
    assert_eq!(written(json!({"vertices": ["x", "y"], "graph6": "A_"}))["edges"], json!([["x", "y"]]));
    assert_eq!(written("source,target\n\"a \"\"b\"\"\",\"c,d\"")["vertices"], json!(["a \"b\"", "c,d"]));
    assert_eq!(Label::from("12"), Label::from(12));
}

#[test]
fn directions_and_weights() {
    let flow = json!({"vertices": [1, 2, 3], "edges": [[1, 2, "5"], [3, 2, "1/2"]], "directed": true});
    for given in [
        json!("c flow\r\np max 3 2\r\nn 1 s\r\nn 3 t\r\na 1 2 5\r\na 3 2 0.5\r\n"),
        json!("# Directed graph: x.txt\n1 2 5\n3 2 0.5"),
        json!("Source,Target,Type,Weight\n1,2,Directed,5.0\n3,2,Directed,0.5"),
        json!({"edges": "u v capacity\n1 2 5\n3 2 1/2", "directed": true}),
        json!({"edges": "1 2 {'weight': 5, 'colour': 'red'}\n3 2 {'weight': 0.5}", "directed": true}),
        json!({"adjacency": {"1": {"2": 5}, "3": {"2": "0.5"}}, "directed": true}),
        json!({"vertices": [1, 2, 3], "matrix": [[0, 5, 0], [0, 0, 0], [0, "1/2", 0]], "directed": true, "weighted": true}),
    ] {
        assert_eq!(written(given.clone()), flow, "{given}");
    }
    assert_eq!(network("p max 2 1\nn 2 s\nn 1 t\na 2 1 3").terminals, [Some(2.into()), Some(1.into())]);
    assert_eq!(network("&DI?AO?").edges(), [(0, 2), (0, 4), (3, 1), (3, 4)]);
    assert!(read::<Graph>(&flow).unwrap_err().to_string().contains("no edge weights"));
}

#[test]
fn repeated_edges_are_never_merged_or_kept_by_guess() {
    let kept = json!({"vertices": 2, "edges": [[0, 1], [0, 1]], "multigraph": true});
    assert_eq!(written(json!({"edges": [[0, 1], [1, 0]], "multigraph": true})), kept);
    assert_eq!(written(json!({"matrix": [[0, 2], [2, 0]], "multigraph": true})), kept);
    assert!(read::<Graph>(&kept).unwrap_err().to_string().contains("no parallel edges"));
    for size in [2, 4] {
        assert_eq!(network(format!("p edge 4 {size}\ne 1 2\ne 2 1\ne 2 3\ne 3 2")).edges(), [(0, 1), (1, 2)]);
    }
    assert_refused(&[
        (json!([[1, 2], [1, 2]]), "more than once"),
        (json!([[0, 1], [1, 0], [1, 2]]), "more than once"),
        (json!([["a", "b", 1], ["b", "a", 2]]), "more than once"),
        (json!({"edges": [[0, 1, 1], [1, 0, 2]], "multigraph": false}), "two weights"),
    ]);
}

#[test]
fn doubtful_input_names_its_cause() {
    assert_refused(&[
        (json!("4 3\n1 2\n2 3\n3 4"), "numbers of vertices and edges"),
        (json!("user,friend\n1,2\n2,3"), "an edge or a header"),
        (json!("person,friend\nAda,Bo\nBo,Cy"), "an edge or a header"),
        (json!("Paris,Rome\nRome,Oslo\nNew York,"), "line 3: expected 2 columns"),
        (json!("ada,#rust\n#rust,ada"), "a comment or an edge"),
        (json!("a,b\0\nb,c"), "control character"),
        (json!("1,2.0\n2,3.0"), "one vertex or two"),
        (json!("a b 1,5\nb c 2,5"), "stand in a weight"),
        (json!("source,target,year\na,b,1999"), "may hold weights"),
        (json!("1 2\n2 3 5"), "line 2: expected 2 columns"),
        (json!("1 2\n2 3\n3"), "line 3"),
        (json!("1 2 5\n2 3"), "some edges have a weight"),
        (json!("a->b, b-c"), "some edges have arrows"),
        (json!("Saint-Denis,Saint-Ouen"), "names with hyphens"),
        (json!("a-b:3"), "is not an edge"),
        (json!([[0, 1], [0, 0]]), "edges or an adjacency matrix"),
        (json!([[0, 2, 3], [2, 0, 4], [3, 4, 0]]), "edges or an adjacency matrix"),
        (json!({"matrix": [[0, 2], [2, 0]]}), "a weight or a number of edges"),
        (json!({"a": ["b"], "b": []}), "only one of their ends"),
        (json!({"vertices": 2, "edges": [[1, 2]]}), "labels from 0"),
        (json!({"vertices": [1, "1"], "edges": []}), "two vertices have the label"),
        (json!({"edge": [[1, 2]]}), "Did you mean `edges`"),
        (json!({"graph6": "C!"}), "no graph6 character"),
        (json!({"graph6": "Chh"}), "need 1 characters"),
        (json!({"graph6": "Ch", "directed": true}), "no direction"),
        (json!("Ch\nC~\n"), "holds 2 graphs"),
        (json!("p edge 3 2\ne 1 2"), "states 2 edges"),
        (json!("p edge 3 1\ne 0 2"), "line 2: `0` is not a vertex"),
        (json!("e 1 2\ne 2 3"), "DIMACS header"),
        (json!("%%MatrixMarket matrix coordinate\n3 3 1\n1 2 1"), "Matrix Market"),
        (json!("digraph { a -> b }"), "DOT"),
        (json!("peterson"), "Did you mean `petersen`"),
        (json!("cycle(2)"), "n >= 3"),
        (json!("paley(21)"), "prime power"),
        (json!(""), "no graph"),
    ]);
    for huge in [
        "complete(10^6)",
        "hypercube(99)",
        "kneser(99,40)",
        "mycielski(99)",
        "path(10^9)",
        "paley(10^9+9)",
        ":~~~~~~~~",
    ] {
        assert_refused(&[(huge.into(), "memory limit")]);
    }
}

fn assert_texts_refused(texts: &[&str], expected: &str) {
    texts.iter().for_each(|text| assert_refused(&[((*text).into(), expected)]));
}

#[test]
fn edges_and_headers_are_not_taken_for_each_other() {
    let texts = [
        "node1 node2\nnode2 node3\nnode3 node1",
        "node1 node2\nnode3 node4",
        "node1 node2",
        "start,end\nend,middle",
        "V1,V2\nann,bob\nbob,cy",
        "\"X1\" \"X2\"\na b",
        "u,v\nann,bob\nbob,cy",
    ];
    assert_texts_refused(&texts, "an edge or a header");
    for text in [
        "source target\nnode1 node2\nnode2 node3",
        "source,sink,capacity\nsource,a,1\na,sink,2",
        "v1 v2\nv2 v3",
        "v1 v2\nv3 v4",
        "u v\nx y",
    ] {
        assert_eq!(network(text).size(), 2, "{text}");
    }
}

#[test]
fn links_and_punctuation_are_no_names() {
    let texts = [
        "1-2 2-3 3-1",
        "v1-v2 v2-v3",
        "A-B 5\nB-C 3",
        "A-B,5\nB-C,3",
        "ann-bob 5\nbob-cy 3",
        "{1->2, 2->3}",
        "{ann->bob, bob->cy}",
        "0 1, 1 2",
        "1,2 2,3",
        "1,2;2,3",
        "1 <- 2\n2 <- 3",
        "1 => 2\n2 => 3",
        "1 to 2\n2 to 3",
        "0:1,2\n1:0,2\n2:0,1",
        "a-b, b-c, c-a.",
        "a-b, b-c)",
        "a->b-c",
        "a: b\nb: -",
        "a: [(b, 5)]",
        "a: b, b: a",
    ];
    assert_texts_refused(&texts, "a link or punctuation");
    assert_texts_refused(&["a b\nb c\nc a."], "one vertex or two");
    assert_texts_refused(&["{0: [1, 2]}", "[(0, 1), 'x']"], "JSON");
    for text in ["a: [b, c],", "a: {b, c};", "a: ['b', 'c']"] {
        assert_eq!(written(json!({"edges": text, "directed": true}))["edges"], json!([["a", "b"], ["a", "c"]]));
    }
    for text in ["\"1-2\" \"+\"", "source,target\n1-2,+", "[('1-2', '+')]"] {
        assert_eq!(written(text)["vertices"], json!(["1-2", "+"]), "{text}");
    }
    assert_eq!(written("x-1 x-2")["vertices"], json!(["x-1", "x-2"]));
    assert_eq!(written("-1 -> -2")["edges"], json!([[-1, -2]]));
}

#[test]
fn the_weight_is_never_chosen_by_guess() {
    let both = [
        "source,target,weight,capacity\ns,t,2,10",
        "s t {'weight': 2, 'capacity': 10}",
        "s t {'weight': 2}\nt u {'capacity': 10}",
    ];
    assert_texts_refused(&both, "could be `weight` or `capacity`");
    assert_texts_refused(&["s t {'time': 2}", "source,target,data\ns,t,{'weight': 2}"], "may hold weights");
    for text in both {
        assert_eq!(written(json!({"edges": text, "weighted": false}))["edges"][0], json!(["s", "t"]));
    }
    for text in ["s t {\"weight\": 3}", "s t {'length': 3}", "s t {'year': 1999, 'Cost': 3, 'by': 'air'}"] {
        assert_eq!(written(text)["edges"], json!([["s", "t", "3"]]), "{text}");
    }
}

#[test]
fn terminals_are_renamed_with_their_vertices() {
    let dimacs = "p max 3 2\nn 1 s\nn 2 t\na 1 2 5\na 2 3 7";
    assert_eq!(network(json!({"vertices": 3, "dimacs": dimacs})).terminals, [Some(0.into()), Some(1.into())]);
    let named = network(json!({"vertices": ["x", "y", "z"], "edges": dimacs}));
    assert_eq!(named.terminals, [Some("x".into()), Some("y".into())]);
}

#[test]
fn objects_neither_gain_nor_lose_vertices() {
    assert_refused(&[
        (json!({"edges": {"source": [1, 2], "target": [2, 3]}, "directed": true}), "columns of a table"),
        (json!({"edges": {"from": {"0": 1}, "to": {"0": 2}}, "directed": true}), "columns of a table"),
        (json!({"vertices": 5, "edges": {"vertices": 2, "edges": [[0, 1]]}}), "two `vertices`"),
    ]);
    assert_eq!(network(json!({"vertices": 2, "edges": {"vertices": [0, 1], "edges": [[0, 1]]}})).order(), 2);
    assert_eq!(network(json!({"node1": ["node2"], "node2": ["node1"]})).order(), 2);
    assert_eq!(network(json!({"adjacency": {"source": [1], "target": [2]}, "directed": true})).order(), 4);
}

#[test]
fn named_graphs_have_their_order_and_size() {
    let known = [
        ("petersen", 10, 15),
        ("Grötzsch graph", 11, 20),
        ("mycielski(5)", 23, 71),
        ("mycielski(1)", 1, 0),
        ("K_{3,3}", 6, 9),
        ("kneser(7,3)", 35, 70),
        ("johnson(5,2)", 10, 30),
        ("paley(101)", 101, 2525),
        ("paley(9)", 9, 18),
        ("paley(27)", 27, 351),
        ("hypercube(0)", 1, 0),
        ("grid(3,4)", 12, 17),
        ("wheel(6)", 6, 10),
        ("star(4)", 5, 4),
        ("shrikhande", 16, 48),
        ("hoffman-singleton", 50, 175),
        ("queen(5,5)", 25, 160),
    ];
    for (name, order, size) in known {
        let graph = network(name);
        assert_eq!((graph.order(), graph.size()), (order, size), "{name}");
    }
}

#[test]
fn six_bit_formats_read_back() {
    assert_eq!(network(json!({"vertices": 5, "edges": [[0, 2], [0, 4], [1, 3], [3, 4]]})).to_graph6(), "DQc");
    assert_eq!(network(json!({"vertices": 7, "edges": [[0, 1], [0, 2], [1, 2], [5, 6]]})).to_sparse6(), ":Fa@x^");
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..3000 {
        let order = [random.u32(1..10), 16, random.u32(60..70)][round % 3];
        let edges: Vec<_> = (0..random.usize(..8)).map(|_| (random.u32(..order), random.u32(..order))).collect();
        let graph = Graph::new(order as usize, edges, round % 5 == 0, &Budget::unlimited()).unwrap();
        assert_eq!(network(graph.to_graph6()).graph, graph);
        assert!(graph.is_directed() || network(graph.to_sparse6()).graph == graph, "{graph:?}");
    }
}

#[test]
fn labels_stay_text_in_dot() {
    let dot = network(json!([["a\"]; x [y=\"", "\\N&lt;\n\\", 2]])).to_dot(&Budget::unlimited()).unwrap();
    let lines = [
        "graph {",
        r#"  0 [label="a\"]; x [y=\""];"#,
        r#"  1 [label="\\N&amp;lt;\n\\"];"#,
        r#"  0 -- 1 [label="2"];"#,
        "}",
    ];
    assert_eq!(dot.lines().collect::<Vec<_>>(), lines);
}
