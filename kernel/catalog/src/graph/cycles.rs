//! Cycles, circuits and planarity.

use jacobian_check::Only;
use jacobian_check::graph::{self as check, *};
use jacobian_compute::graph as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Integer, Stop};

use crate::plainly;

pub static GIRTH: Entry<AnyGraph, (), Girth, ()> = Entry {
    listing: Listing {
        id: "graph.compute.girth",
        title: "Girth of a graph",
        description: "The number of edges in a shortest cycle, with that cycle, or \"infinity\" if there is none. \
            Cycles follow the directions. A loop has length 1, and parallel edges have length 2.",
        tags: "shortest cycle, acyclic, forest, DAG, has a cycle",
        paraphrases: "length of the smallest cycle in a network; shortest circuit or closed loop; fewest edges needed \
            to return to the start without reusing one; does a graph contain any cycle",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""5""# },
            Example { payload: r#"{"graph": "a->b, b->c, a->c"}"#, value: r#""infinity""# },
        ],
    },
    relation: &check::GIRTH,
    source: Source::Producer,
    produce: |input, (), job| Ok(Finding::certified(girth(&input.graph, job.budget)?, ())),
};

pub static TRIANGLE_COUNT: Entry<SingleEdges, (), Only<Integer>, ()> = Entry {
    listing: Listing {
        id: "graph.compute.triangle_count",
        title: "Number of triangles in a graph",
        description: "The number of cycles of length 3. In a directed graph they follow the directions. Loops play \
            no part.",
        tags: "triangle-free, 3-cycles, clustering",
        paraphrases: "how many triples of nodes are all linked to each other; count the 3-cliques or copies of K3; \
            closed triads in a network; three mutual friends; cycles of length three",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "complete(6)"}"#, value: r#""20""# },
            Example { payload: r#"{"graph": "a->b->c->a, a->d, b->d"}"#, value: r#""1""# },
        ],
    },
    relation: &check::TRIANGLE_COUNT,
    source: Source::Producer,
    produce: |input, (), job| plainly(compute::triangle_count(&input.graph, job.budget)?.into()),
};

pub static BIPARTITE: Entry<AnyGraph, (), Bipartite, ()> = Entry {
    listing: Listing {
        id: "graph.decide.bipartite",
        title: "Whether a graph is bipartite",
        description: "True with the two parts, or false with an odd cycle. Directions play no part.",
        tags: "two-colourable, 2-colorable, bipartition, odd cycle",
        paraphrases: "can the nodes be split into two groups with edges only between the groups; two sides or teams \
            with no link inside either; are all cycles of even length; bigraph; bipartiteness",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "hypercube(3)"}"#, value: "true" },
            Example { payload: r#"{"graph": "petersen"}"#, value: "false" },
        ],
    },
    relation: &check::BIPARTITE,
    source: Source::Producer,
    produce: |input, (), job| Ok(Finding::certified(bipartite(&input.graph, job.budget)?, ())),
};

pub static EULERIAN: Entry<AnyGraph, (), Eulerian, ()> = Entry {
    listing: Listing {
        id: "graph.decide.eulerian",
        title: "Whether a graph is Eulerian",
        description: "True with a closed walk that takes each edge once, following any directions. False with an \
            unbalanced vertex, or a part that has only some of the edges. Isolated vertices play no part, so a graph \
            with no edges is Eulerian.",
        tags: "Euler circuit, tour, cycle, bridges of Königsberg, Hierholzer, every edge once, trail, one stroke",
        paraphrases: "traverse each link exactly once and return to the start; draw a closed figure without lifting \
            the pen or retracing; round trip along every street once; cross each bridge once; Konigsberg",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "complete(5)"}"#, value: "true" },
            Example {
                payload: r#"{"graph": {"edges": "a-b, a-b, a-c, a-c, a-d, b-d, c-d", "multigraph": true}}"#,
                value: "false",
            },
        ],
    },
    relation: &check::EULERIAN,
    source: Source::Producer,
    produce: |input, (), job| Ok(Finding::certified(eulerian(&input.graph, job.budget)?, ())),
};

pub static PLANAR: Entry<AnyGraph, (), Planar, ()> = Entry {
    listing: Listing {
        id: "graph.decide.planar",
        title: "Whether a graph is planar",
        description: "True with the cyclic order of neighbours at each vertex, or false with a subdivision of K5 or \
            K3,3. Directions, loops and parallel edges play no part.",
        tags: "planarity, embedding, rotation system, Kuratowski subgraph, draw without crossings, Wagner, embeds in \
            the plane, genus zero",
        paraphrases: "can a network be drawn flat so that no two edges cross; lay out on paper with no intersecting \
            links; no K5 or K3,3 minor; three utilities puzzle; is the crossing number zero",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "dodecahedron"}"#, value: "true" },
            Example { payload: r#"{"graph": "petersen"}"#, value: "false" },
        ],
    },
    relation: &check::PLANAR,
    source: Source::Producer,
    produce: |input, (), job| Ok(Finding::certified(planar(&input.graph, job.budget)?, ())),
};

pub fn girth(graph: &Graph, budget: &Budget) -> Result<Girth, Stop> {
    let cycle = compute::shortest_cycle(graph, budget)?.map(|cycle| graph.labels_of(cycle));
    Ok(Girth { value: Length(cycle.as_ref().map(|cycle| cycle.len().into())), cycle })
}

pub fn bipartite(graph: &Graph, budget: &Budget) -> Result<Bipartite, Stop> {
    let (parts, odd_cycle) = match compute::two_colouring(graph, budget)? {
        Ok(parts) => (Some(parts.map(|part| graph.labels_of(part)).into()), None),
        Err(cycle) => (None, Some(graph.labels_of(cycle))),
    };
    Ok(Bipartite { value: parts.is_some(), parts, odd_cycle })
}

pub fn eulerian(graph: &Graph, budget: &Budget) -> Result<Eulerian, Stop> {
    let no = Eulerian { value: false, circuit: None, unbalanced_vertex: None, side: None };
    Ok(match compute::euler_circuit(graph, budget)? {
        Ok(circuit) => Eulerian { value: true, circuit: Some(graph.labels_of(circuit)), ..no },
        Err(compute::NoCircuit::Unbalanced(vertex)) => Eulerian { unbalanced_vertex: Some(graph.label(vertex)), ..no },
        Err(compute::NoCircuit::Apart(side)) => Eulerian { side: Some(graph.labels_of(side)), ..no },
    })
}

pub fn planar(graph: &Graph, budget: &Budget) -> Result<Planar, Stop> {
    let no = Planar { value: false, embedding: None, obstacle: None, subdivision: None, branch_vertices: None };
    Ok(match compute::embedding(graph, budget)? {
        Ok(orders) => {
            let embedding = PerVertex::new(graph, orders.into_iter().map(|around| graph.labels_of(around)));
            Planar { value: true, embedding: Some(embedding), ..no }
        }
        Err(compute::Kuratowski { edges, branch_vertices }) => Planar {
            obstacle: Some(if branch_vertices.len() == 5 { "K5" } else { "K3,3" }.to_owned()),
            subdivision: Some(Ends::list(graph, edges)),
            branch_vertices: Some(graph.labels_of(branch_vertices)),
            ..no
        },
    })
}
