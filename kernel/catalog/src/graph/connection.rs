//! Components, cores and spanning trees.

use jacobian_check::Only;
use jacobian_check::graph::{self as check, *};
use jacobian_compute::graph as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Integer, Stop};

pub static COMPONENTS: Entry<Connection, (), Components, Ranks> = Entry {
    listing: Listing {
        id: "graph.compute.components",
        title: "Connected components of a graph",
        description: "The vertices of each component, and their count. Those of a directed graph are its strongly \
            connected components, unless how is \"weakly\".",
        tags: "SCC, strong, weak, clusters, pieces, connected pieces, strongly connected",
        paraphrases: "how many separate parts does a network fall into; groups of nodes that can reach each other; \
            islands of a graph; maximal connected subgraphs; Tarjan or Kosaraju",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"graph": {"vertices": 5, "edges": [[0, 3], [1, 2]]}}"#,
                value: "[[0, 3], [1, 2], [4]]",
            },
            Example { payload: r#"{"graph": "a->b, b->a, b->c"}"#, value: r#"[["a", "b"], ["c"]]"# },
        ],
    },
    relation: &check::COMPONENTS,
    source: Source::Producer,
    produce: |input, (), job| super::certified(components(&input.graph, input.is_strong(), job.budget)),
};

pub static CONNECTED: Entry<Connection, (), Connected, ()> = Entry {
    listing: Listing {
        id: "graph.decide.connected",
        title: "Whether a graph is connected",
        description: "True with edges that span it, or false with a set of vertices that no edge leaves. A directed \
            graph must be strongly connected, unless how is \"weakly\". A graph with no vertices is not connected.",
        tags: "connectedness, spanning tree, reachable, disconnected",
        paraphrases: "can every node be reached from every other; is the network all in one piece; is there a path \
            between each pair of vertices; is a digraph strongly connected",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: "true" },
            Example { payload: r#"{"graph": "a->b, b->c"}"#, value: "false" },
            Example { payload: r#"{"graph": "a->b, c->b", "how": "weakly"}"#, value: "true" },
        ],
    },
    relation: &check::CONNECTED,
    source: Source::Producer,
    produce: |input, (), job| {
        let graph = &input.graph;
        let (spanning_edges, side) = match compute::spanning_edges(graph, input.is_strong(), job.budget)? {
            Ok(edges) => (Some(Ends::list(graph, edges)), None),
            Err(side) => (None, Some(graph.labels_of(side))),
        };
        Ok(Finding::certified(Connected { value: side.is_none(), spanning_edges, side }, ()))
    },
};

pub static K_CORE: Entry<CoreQuery, (), Core, Peeling> = Entry {
    listing: Listing {
        id: "graph.compute.k_core",
        title: "k-core of a graph",
        description: "The vertices of the largest subgraph in which every degree is at least k, with each core \
            number and the degeneracy. Arcs in and out both count, and a loop counts twice.",
        tags: "core decomposition, coreness, degeneracy, shell",
        paraphrases: "repeatedly delete nodes with fewer than k neighbours; what survives peeling off low degree \
            vertices; largest subnetwork of minimum degree k; k-shell index; how degenerate is a graph",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": [[0, 1], [1, 2], [0, 2], [2, 3]], "k": 2}"#, value: "[0, 1, 2]" },
            Example { payload: r#"{"graph": "a-b-c-a, c-d"}"#, value: r#"["a", "b", "c"]"# },
        ],
    },
    relation: &check::K_CORE,
    source: Source::Producer,
    produce: |input, (), job| super::certified(core(&input.graph, input.k, job.budget)),
};

pub static SPANNING_TREE_COUNT: Entry<TreeQuery, (), Only<Integer>, TreeProof> = Entry {
    listing: Listing {
        id: "graph.compute.spanning_tree_count",
        title: "Number of spanning trees of a graph",
        description: "Counts the spanning trees, with parallel edges told apart. In a directed graph they are the \
            arborescences that lead away from root, or from any vertex. A graph with no vertices has none.",
        tags: "Kirchhoff, matrix-tree theorem, Laplacian, Cayley, complexity",
        paraphrases: "how many ways to link all nodes using existing edges with no cycle; count the trees that reach \
            every vertex of a network; tau(G); cofactor of the Laplacian; count rooted arborescences",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""2000""# },
            Example { payload: r#"{"graph": "a->b->c->a, a->c", "root": "a"}"#, value: r#""2""# },
        ],
    },
    relation: &check::SPANNING_TREE_COUNT,
    source: Source::Producer,
    produce: |TreeQuery { graph, root }, (), job| {
        let root = root.as_ref().map(|root| super::vertex(graph, root));
        let (value, found) = compute::spanning_tree_count(graph, root, job.certify, job.budget)?;
        Ok(Finding::Answer(
            Only { value },
            job.certify.then(|| TreeProof { divisor: found.map(crate::matrix::divisor) }),
        ))
    },
};

pub fn components(graph: &Graph, is_strong: bool, budget: &Budget) -> Result<(Components, Ranks), Stop> {
    let compute::Parts { parts, ranks } = compute::components(graph, is_strong, budget)?;
    let (count, value) = (parts.len().into(), parts.into_iter().map(|part| graph.labels_of(part)).collect());
    Ok((Components { value, count }, Ranks { ranks: Packed(if is_strong { ranks } else { Vec::new() }) }))
}

pub fn core(graph: &Graph, k: Option<u32>, budget: &Budget) -> Result<(Core, Peeling), Stop> {
    let (numbers, ordering) = compute::core_numbers(graph, budget)?;
    let degeneracy = numbers.iter().copied().max().unwrap_or(0);
    let k = k.unwrap_or(degeneracy);
    let value = graph.labels_of(graph.vertices().filter(|vertex| numbers[*vertex as usize] >= k));
    let core_numbers = PerVertex::new(graph, numbers.into_iter().map(Integer::from));
    Ok((
        Core { value, k: k.into(), degeneracy: degeneracy.into(), core_numbers },
        Peeling { ordering: Packed(ordering) },
    ))
}
