use jacobian_check::Only;
use jacobian_check::graph::Packed;
use jacobian_check::probability::{self as check, EdgeOrder, Terminals, Unreliable};
use jacobian_compute::probability as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Polynomial, Rational};

pub static RELIABILITY: Entry<Unreliable, (), Only<Rational>, EdgeOrder> = Entry {
    listing: Listing {
        id: "probability.compute.reliability",
        title: "Reliability of a network",
        description: "The exact probability that the terminals, or all vertices, are connected when each edge works \
            independently. It is 1 for fewer than two. The work grows with the graph's width and not with 2^edges: a \
            10 by 10 grid is in reach, as are far longer narrow ones.",
        tags: "two-terminal, all-terminal, edge failure, bond percolation, random subgraph, connection probability",
        paraphrases: "chance that a network stays connected when links fail at random; how likely two nodes can still \
            communicate; s-t or k-terminal reliability; availability with given link failure rates",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "cycle(4)", "probability": "1/2"}"#, value: r#""5/16""# },
            Example {
                payload: r#"{"graph": {"edges": [[1, 2, "0.9"], [2, 3, "0.8"], [1, 3, "0.5"]]}, "terminals": [1, 3]}"#,
                value: r#""43/50""#,
            },
        ],
    },
    relation: &check::RELIABILITY,
    source: Source::Producer,
    produce: |input, (), job| {
        let Unreliable { graph, terminals, .. } = input;
        let terminals = terminals.as_ref().and_then(|labels| graph.vertices_of(labels));
        let order = compute::edge_order(graph, job.budget)?;
        let value = compute::reliability(graph, terminals.as_deref(), &order, &|edge| input.chance(edge), job.budget)?;
        Ok(Finding::certified(Only { value }, EdgeOrder { edges: Packed(order) }))
    },
};

pub static RELIABILITY_POLYNOMIAL: Entry<Terminals, (), Only<Polynomial>, EdgeOrder> = Entry {
    listing: Listing {
        id: "probability.compute.reliability_polynomial",
        title: "Reliability polynomial of a graph",
        description: "The probability that the terminals, or all vertices, are connected, as a polynomial in the \
            probability p that each edge works. It is 1 for fewer than two.",
        tags: "network, two-terminal, all-terminal, bond percolation, connected spanning subgraphs",
        paraphrases: "chance of staying connected as a function of p; symbolic formula for network survival when each \
            link is up with the same probability; Rel(G, p); Moore-Shannon polynomial",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "cycle(3)"}"#, value: r#""-2*p^3 + 3*p^2""# },
            Example { payload: r#"{"graph": "cycle(4)", "terminals": [0, 2]}"#, value: r#""-p^4 + 2*p^2""# },
        ],
    },
    relation: &check::RELIABILITY_POLYNOMIAL,
    source: Source::Producer,
    produce: |Terminals { graph, terminals }, (), job| {
        let terminals = terminals.as_ref().and_then(|labels| graph.vertices_of(labels));
        let order = compute::edge_order(graph, job.budget)?;
        let value = compute::reliability_polynomial(graph, terminals.as_deref(), &order, job.budget)?;
        Ok(Finding::certified(Only { value }, EdgeOrder { edges: Packed(order) }))
    },
};
