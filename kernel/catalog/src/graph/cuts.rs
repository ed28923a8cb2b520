//! Matchings, cuts and flows.

use jacobian_check::graph::{self as check, *};
use jacobian_compute::graph as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};

pub static MATCHING_NUMBER: Entry<AnyGraph, (), Matching, ()> = Entry {
    listing: Listing {
        id: "graph.compute.matching_number",
        title: "Maximum matching in a graph",
        description: "The most edges that share no vertex, with such a matching and a Tutte-Berge barrier that rules \
            out a larger one. Directions, loops and weights play no part.",
        tags: "perfect matching, maximum cardinality, pairing, assignment, blossom, Edmonds, Hall, 1-factor, marriage \
            theorem, Tutte, Berge, König, independent edges",
        paraphrases: "pair up as many nodes as possible; largest set of edges with no shared endpoint; assign the \
            most workers to jobs; bipartite matching, Hopcroft-Karp; nu(G), edge independence number; largest set of \
            pairwise disjoint edges",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""5""# },
            Example { payload: r#"{"graph": "star(4)"}"#, value: r#""1""# },
        ],
    },
    relation: &check::MATCHING_NUMBER,
    source: Source::Producer,
    produce: |AnyGraph { graph }, (), job| {
        let (edges, barrier) = compute::maximum_matching(graph, job.budget)?;
        let (value, matching) = (edges.len().into(), Ends::list(graph, edges));
        Ok(Finding::certified(Matching { value, matching, barrier: graph.labels_of(barrier) }, ()))
    },
};

pub static VERTEX_CONNECTIVITY: Entry<AnyGraph, (), VertexCut, Fans> = Entry {
    listing: Listing {
        id: "graph.compute.vertex_connectivity",
        title: "Vertex connectivity of a graph",
        description: "The fewest vertices whose removal leaves the rest disconnected, or not strongly connected if \
            directed, with such a cut. It is n - 1 for a complete graph, so 0 for one vertex.",
        tags: "node connectivity, k-connected, biconnected, minimum separator, cut vertex, articulation point, Menger, \
            disconnect, removal, separating set",
        paraphrases: "how many nodes must be deleted to break a network apart; smallest vertex cut or cutset; \
            kappa(G); fewest node failures that split the graph; is it 2-connected or 3-connected",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""3""# },
            Example { payload: r#"{"graph": "a-b-c-a, c-d-e-c"}"#, value: r#""1""# },
            Example { payload: r#"{"graph": "complete(4)"}"#, value: r#""3""# },
        ],
    },
    relation: &check::VERTEX_CONNECTIVITY,
    source: Source::Producer,
    produce: |AnyGraph { graph }, (), job| {
        let found = compute::vertex_connectivity(graph, job.certify, job.budget)?;
        let answer = VertexCut { value: found.value.into(), cut: found.vertices.map(|cut| graph.labels_of(cut)) };
        Ok(Finding::Answer(
            answer,
            job.certify.then_some(Fans { ordering: Packed(found.ordering), steps: Packed(found.steps) }),
        ))
    },
};

pub static EDGE_CONNECTIVITY: Entry<AnyGraph, (), EdgeCut, Fans> = Entry {
    listing: Listing {
        id: "graph.compute.edge_connectivity",
        title: "Edge connectivity of a graph",
        description: "The fewest edges whose removal leaves the graph disconnected, or not strongly connected if \
            directed, with such a cut. Parallel edges count, and weights do not. It is 0 with fewer than two \
            vertices.",
        tags: "global minimum cut, k-edge-connected, bridge, bridgeless, Menger, disconnect, removal, cut edge",
        paraphrases: "how many links must be cut to split a network in two; smallest set of edges whose deletion \
            separates the graph; lambda(G); line connectivity; is there an isthmus; unweighted global mincut",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""3""# },
            Example { payload: r#"{"graph": "a-b-c-a, c-d-e-c"}"#, value: r#""2""# },
        ],
    },
    relation: &check::EDGE_CONNECTIVITY,
    source: Source::Producer,
    produce: |AnyGraph { graph }, (), job| {
        let found = compute::edge_connectivity(graph, job.certify, job.budget)?;
        let cut = found.vertices.as_ref().map(|side| Ends::list(graph, compute::edges_leaving(graph, side)));
        let answer = EdgeCut { value: found.value.into(), cut, side: found.vertices.map(|side| graph.labels_of(side)) };
        Ok(Finding::Answer(
            answer,
            job.certify.then_some(Fans { ordering: Packed(found.ordering), steps: Packed(found.steps) }),
        ))
    },
};

pub static MAX_FLOW: Entry<FlowQuery, (), Flow, ()> = Entry {
    listing: Listing {
        id: "graph.compute.max_flow",
        title: "Maximum flow and minimum cut in a network",
        description: "The most that can flow from source to target, with the flow and a cut of that capacity. \
            Weights are exact capacities; without them each edge carries 1. Unless the graph is directed, an edge \
            carries either way.",
        tags: "maxflow, s-t min cut, sink, capacity, Ford Fulkerson, Dinic, edge-disjoint paths, Edmonds Karp, \
            throughput, bottleneck",
        paraphrases: "how much can be sent from source to sink through pipes of limited capacity; greatest traffic or \
            bandwidth between two nodes; cheapest set of edges separating s from t; max-flow min-cut",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"graph": {"edges": [[1, 2, 3], [2, 3, 2], [1, 3, "1/2"]], "directed": true}, "source": 1, "target": 3}"#,
                value: r#""5/2""#,
            },
            Example { payload: r#"{"graph": "p max 3 2\nn 1 s\nn 3 t\na 1 2 7\na 2 3 4"}"#, value: r#""4""# },
        ],
    },
    relation: &check::MAX_FLOW,
    source: Source::Producer,
    produce: |FlowQuery { graph, source, target }, (), job| {
        let [source, target] = [source, target].map(|end| end.as_ref().map_or(0, |end| super::vertex(graph, end)));
        let compute::MaxFlow { value, flow, side } = compute::max_flow(graph, source, target, job.budget)?;
        let flow = flow.into_iter().map(|((u, v), amount)| Carried(Ends(graph.label(u), graph.label(v)), amount));
        let cut = Ends::list(graph, compute::edges_leaving(graph, &side));
        Ok(Finding::certified(Flow { value, flow: flow.collect(), cut, side: graph.labels_of(side) }, ()))
    },
};
