//! Graphs made from a description, from degrees or from other graphs.

use jacobian_check::Only;
use jacobian_check::graph::{self as check, *};
use jacobian_compute::graph::constructions::{self as compute, Move};
use jacobian_compute::graph::{Unrealisable, realise};
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::{Edge, Graph, Network};
use jacobian_values::{Budget, Error, Integer};

use crate::plainly;

pub static EXPLICIT: Entry<Spelling, (), Spelt, ()> = Entry {
    listing: Listing {
        id: "graph.construct.explicit",
        title: "Build a graph, or convert it to graph6 or DOT",
        description: "Reads a graph in any notation and gives its vertices and edges, with graph6, sparse6 or DOT \
            text. It takes edge lists, adjacency lists and matrices, graph6, DIMACS, and names such as petersen, \
            complete(5), cycle(7), grid(3,4), kneser(7,3) or paley(13). A repeated edge needs \"multigraph\": true \
            or false.",
        tags: "named graph, family, parse, import, export, format, Graphviz, edge list, adjacency matrix, digraph6, \
            network",
        paraphrases: "create a network from nodes and links; decode or encode a g6 string; translate between graph \
            file formats; get the edges of a well-known graph such as Petersen or K5; load a graph",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"graph": "cycle(4)"}"#,
                value: r#"{"vertices": 4, "edges": [[0, 1], [0, 3], [1, 2], [2, 3]]}"#,
            },
            Example {
                payload: r#"{"graph": "a->b, b->c", "format": "dot"}"#,
                value: r#"{"vertices": ["a", "b", "c"], "edges": [["a", "b"], ["b", "c"]], "directed": true}"#,
            },
        ],
    },
    relation: &check::EXPLICIT,
    source: Source::Producer,
    produce: |input, (), job| Ok(Finding::certified(input.spelt(job.budget)?, ())),
};

pub static FROM_DEGREES: Entry<Degrees, (), Realised, ()> = Entry {
    listing: Listing {
        id: "graph.construct.from_degrees",
        title: "Graph with a given degree sequence",
        description: "A simple graph in which vertex i has the i-th degree. If there is none the value is null, with \
            the odd sum or the violated Erdős-Gallai inequality. With in_degrees the graph is directed.",
        tags: "graphical, graphic, realize, realise, Havel Hakimi, Erdos Gallai, Fulkerson, valencies",
        paraphrases: "is there a network in which the nodes have these numbers of neighbours; build a graph from a \
            list of degrees; graph realization problem; can each person shake a prescribed number of hands",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"degrees": [2, 2, 1, 1]}"#,
                value: r#"{"vertices": 4, "edges": [[0, 1], [0, 2], [1, 3]]}"#,
            },
            Example { payload: r#"{"degrees": [3, 3, 1, 1]}"#, value: "null" },
            Example {
                payload: r#"{"degrees": [1, 1], "in_degrees": [1, 1]}"#,
                value: r#"{"vertices": 2, "edges": [[0, 1], [1, 0]], "directed": true}"#,
            },
        ],
    },
    relation: &check::FROM_DEGREES,
    source: Source::Producer,
    produce: |Degrees { degrees, in_degrees }, (), job| {
        let mut answer = Realised { value: None, sums: None, violated: None };
        match realise(degrees, in_degrees.as_deref(), job.budget)? {
            Ok(edges) => answer.value = Some(Graph::new(degrees.len(), edges, in_degrees.is_some(), job.budget)?),
            Err(Unrealisable::Sums(sums)) => answer.sums = Some(sums.into_iter().map(Integer::from).collect()),
            Err(Unrealisable::Inequality { vertices, needed, possible }) => {
                answer.violated = Some(Inequality { vertices, needed: needed.into(), possible: possible.into() });
            }
        }
        Ok(Finding::certified(answer, ()))
    },
};

pub static COMPLEMENT: Entry<Loopless, (), Only<Graph>, ()> = Entry {
    listing: Listing {
        id: "graph.construct.complement",
        title: "Complement of a graph",
        description: "The graph on the same vertices that has just the edges that this simple graph lacks, and no \
            loops. Directed graphs are taken.",
        tags: "inverse graph, non-edges",
        paraphrases: "swap edges and non-edges; join two nodes exactly when they were not adjacent; network of the \
            missing links; complementary graph, G bar; flip every adjacency",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"graph": "path(4)"}"#,
            value: r#"{"vertices": 4, "edges": [[0, 2], [0, 3], [1, 3]]}"#,
        }],
    },
    relation: &check::COMPLEMENT,
    source: Source::Producer,
    produce: |Loopless { graph }, (), job| {
        let edges = compute::complement(graph, job.budget)?;
        plainly(Graph::labelled(graph.labels_of(graph.vertices()), edges, graph.is_directed(), job.budget)?)
    },
};

pub static LINE_GRAPH: Entry<OneGraph, (), Only<Graph>, ()> = Entry {
    listing: Listing {
        id: "graph.construct.line_graph",
        title: "Line graph of a graph",
        description: "A vertex \"(u, v)\" for each edge, joined to those that share an end with it. In a directed \
            graph an arc leads to each arc that starts where it ends.",
        tags: "edge graph, line digraph, interchange graph",
        paraphrases: "turn each edge into a node, adjacent when the edges share an endpoint; L(G); edge-to-vertex \
            dual; derived graph; network recording which links touch each other",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"graph": "a-b, b-c"}"#,
            value: r#"{"vertices": ["(a, b)", "(b, c)"], "edges": [["(a, b)", "(b, c)"]]}"#,
        }],
    },
    relation: &check::LINE_GRAPH,
    source: Source::Producer,
    produce: |OneGraph { graph }, (), job| {
        let edges = compute::line_graph(graph, job.budget)?;
        let labels = graph.edges().iter().map(|(u, v)| pair_label(&graph.label(*u), &graph.label(*v)));
        plainly(Graph::labelled(labels.collect(), edges, graph.is_directed(), job.budget)?)
    },
};

pub static PRODUCT: Entry<Factors, (), Only<Graph>, ()> = Entry {
    listing: Listing {
        id: "graph.construct.product",
        title: "Product of two graphs",
        description: "The Cartesian, tensor, strong or lexicographic product of two simple graphs, both directed or \
            both not. Its vertices are the pairs \"(u, v)\".",
        tags: "box product, direct, categorical, Kronecker, composition",
        paraphrases: "multiply two graphs; network on ordered pairs of nodes, one from each factor; G x H or G box H; \
            prism or torus grid from paths and cycles; cardinal, normal or wreath product",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"left": "K2", "right": "K1"}"#,
                value: r#"{"vertices": ["(0, 0)", "(1, 0)"], "edges": [["(0, 0)", "(1, 0)"]]}"#,
            },
            Example {
                payload: r#"{"left": "K2", "right": "K1", "kind": "tensor"}"#,
                value: r#"{"vertices": ["(0, 0)", "(1, 0)"], "edges": []}"#,
            },
        ],
    },
    relation: &check::PRODUCT,
    source: Source::Producer,
    produce: |Factors { left, right, kind }, (), job| {
        use Move::{Jump, Stay, Step};
        let moves: &[_] = match kind.as_deref() {
            Some("tensor") => &[[Step, Step]],
            Some("strong") => &[[Stay, Step], [Step, Stay], [Step, Step]],
            Some("lexicographic") => &[[Stay, Step], [Step, Jump]],
            _ => &[[Stay, Step], [Step, Stay]],
        };
        let edges = compute::product(left, right, moves, job.budget)?;
        let mut labels = Vec::new();
        for (u, v) in left.vertices().flat_map(|u| right.vertices().map(move |v| (u, v))) {
            job.budget.work(200)?;
            labels.push(pair_label(&left.label(u), &right.label(v)));
        }
        plainly(Graph::labelled(labels, edges, left.is_directed(), job.budget)?)
    },
};

pub static UNION: Entry<Summands, (), Only<Graph>, ()> = Entry {
    listing: Listing {
        id: "graph.construct.union",
        title: "Union of two graphs",
        description: "The disjoint union, with the left graph first. Labels are kept unless the graphs share one: \
            then numbers are counted afresh from 0, and a name x becomes \"(0, x)\" or \"(1, x)\". With kind \
            \"overlapping\", equal labels are one vertex.",
        tags: "disjoint sum, compose, merge, combine",
        paraphrases: "put two graphs side by side with no links between them; pool the nodes and edges of two \
            networks; overlay one graph on another; G + H as a disjoint sum; graph coproduct",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"left": "K2", "right": "K2"}"#,
                value: r#"{"vertices": 4, "edges": [[0, 1], [2, 3]]}"#,
            },
            Example {
                payload: r#"{"left": "a-b", "right": "b-c", "kind": "overlapping"}"#,
                value: r#"{"vertices": ["a", "b", "c"], "edges": [["a", "b"], ["b", "c"]]}"#,
            },
        ],
    },
    relation: &check::UNION,
    source: Source::Producer,
    produce: |Summands { left, right, kind }, (), job| match kind.as_deref() {
        Some("overlapping") => plainly(overlapped(left, right, job.budget)?),
        _ => plainly(side_by_side(left, right, false, job.budget)?),
    },
};

pub static JOIN: Entry<TwoGraphs, (), Only<Graph>, ()> = Entry {
    listing: Listing {
        id: "graph.construct.join",
        title: "Join of two graphs",
        description: "The disjoint union, with an edge between each left vertex and each right one: both arcs, if \
            the graphs are directed. Labels are as in graph.construct.union.",
        tags: "cone, suspension, complete product, Zykov sum",
        paraphrases: "connect every node of one graph to every node of another; add all possible edges between two \
            networks; add an apex or universal vertex; wheel from a cycle and a hub",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"left": "K1", "right": "empty(2)"}"#,
            value: r#"{"vertices": 3, "edges": [[0, 1], [0, 2]]}"#,
        }],
    },
    relation: &check::JOIN,
    source: Source::Producer,
    produce: |TwoGraphs { left, right }, (), job| plainly(side_by_side(left, right, true, job.budget)?),
};

pub static SUBGRAPH: Entry<Selection, (), Only<Network>, ()> = Entry {
    listing: Listing {
        id: "graph.construct.subgraph",
        title: "Subgraph induced by some vertices",
        description: "These vertices and all edges among them, with their labels, directions and weights.",
        tags: "restrict, delete or remove vertices",
        paraphrases: "keep only the chosen nodes and the links between them; G[S]; extract the part of a network on a \
            vertex subset; what remains after dropping some nodes; subnetwork",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"graph": "cycle(5)", "vertices": [1, 2, 4]}"#,
            value: r#"{"vertices": [1, 2, 4], "edges": [[1, 2]]}"#,
        }],
    },
    relation: &check::SUBGRAPH,
    source: Source::Producer,
    produce: |Selection { graph, vertices }, (), job| {
        let mut places = vec![None; graph.order()];
        (0..).zip(vertices).for_each(|(place, label)| places[super::vertex(graph, label) as usize] = Some(place));
        let (mut edges, mut weights) = (Vec::<Edge>::new(), Vec::new());
        for (index, &(u, v)) in graph.edges().iter().enumerate() {
            if let Some(edge) = places[u as usize].zip(places[v as usize]) {
                edges.push(edge);
                weights.extend(graph.weights().map(|weights| weights[index].clone()));
            }
        }
        plainly(Network::new(vertices.clone(), edges, weights, graph.is_directed(), job.budget)?)
    },
};

fn side_by_side(left: &Graph, right: &Graph, is_joined: bool, budget: &Budget) -> Result<Graph, Error> {
    let edges = compute::side_by_side(left, right, is_joined, budget)?;
    Graph::labelled(disjoint_labels(left, right), edges, left.is_directed(), budget)
}

fn overlapped(left: &Graph, right: &Graph, budget: &Budget) -> Result<Graph, Error> {
    let mut labels = left.labels_of(left.vertices());
    let place = |label| {
        left.vertex(&label).unwrap_or_else(|| {
            labels.push(label);
            labels.len() as u32 - 1
        })
    };
    let places: Vec<_> = right.labels_of(right.vertices()).into_iter().map(place).collect();
    let added = right.edges().iter().map(|&(u, v)| (places[u as usize], places[v as usize]));
    Graph::labelled(labels, left.edges().iter().copied().chain(added), left.is_directed(), budget)
}
