mod census;
mod isomorphism;

use jacobian_check::Only;
use jacobian_check::graph::OneGraph;
use jacobian_check::symmetry::{self as check, Automorphism, Branch, CanonicalForm, Forest, Mapping, Trees};
use jacobian_compute::symmetry::{self as compute, Symmetry};
use jacobian_runtime::{Capability, Entry, Example, Finding, Job, Listing, Provider, Source};
use jacobian_values::Integer;
use jacobian_values::graph::{Graph, Label, Vertex};

use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &isomorphism::ISOMORPHIC,
    &isomorphism::VERIFY,
    &CANONICAL_FORM,
    &AUTOMORPHISM_COUNT,
    &ORBITS,
    &Synonyms(&census::NONISOMORPHIC, &[("n", "order"), ("vertices", "order"), ("tree", "trees")]),
];

fn forest(symmetry: Symmetry) -> Forest {
    let branch = |compute::Branch { depth, path, automorphisms }| {
        let automorphisms =
            automorphisms.into_iter().map(|(depth, cycles)| Automorphism { depth: depth as u32, cycles });
        Branch { depth: depth as u32, path, automorphisms: automorphisms.collect() }
    };
    symmetry.into_branches().map(|branches| branches.into_iter().map(branch).collect()).collect()
}

fn finding<A>(answer: A, symmetry: Symmetry, job: &Job) -> Finding<A, Trees> {
    Finding::Answer(answer, job.certify.then(|| Trees { components: forest(symmetry) }))
}

fn mapping(left: &Graph, right: &Graph, images: &[Vertex]) -> Mapping {
    left.vertices().zip(images).map(|(vertex, &image)| vec![left.label(vertex), right.label(image)]).collect()
}

static CANONICAL_FORM: Entry<OneGraph, (), CanonicalForm, Trees> = Entry {
    listing: Listing {
        id: "graph.compute.canonical_form",
        title: "Canonical form of a graph",
        description: "The graph renumbered from 0 so that two graphs get the same form exactly when they are \
            isomorphic, with the mapping and, up to 100 vertices, graph6. The form is Jacobian's own, and differs from \
            nauty's. Directions and loops count. Weights and parallel edges are refused.",
        tags: "canonical labelling, canonical labeling, canonise, normal form, certificate, hash, deduplicate, nauty",
        paraphrases: "standard numbering of the nodes that does not depend on their labels; unique fingerprint or key \
            for an isomorphism class; canonicalize a network; complete graph invariant; canonization",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"graph": [["a", "b"], ["b", "c"], ["c", "d"]]}"#,
                value: r#"{"vertices": 4, "edges": [[0, 1], [1, 2], [2, 3]]}"#,
            },
            Example {
                payload: r#"{"graph": [[3, 1], [0, 2], [1, 0]]}"#,
                value: r#"{"vertices": 4, "edges": [[0, 1], [1, 2], [2, 3]]}"#,
            },
        ],
    },
    relation: &check::CANONICAL_FORM,
    source: Source::Producer,
    produce: |OneGraph { graph }, (), job| {
        let symmetry = Symmetry::of(graph, job.budget)?;
        let numbers = symmetry.numbering();
        let edges = graph.edges().iter().map(|&(from, to)| (numbers[from as usize], numbers[to as usize]));
        let value = Graph::new(graph.order(), edges, graph.is_directed(), job.budget)?;
        let graph6 = (value.order() <= check::MAX_GRAPH6_ORDER).then(|| value.to_graph6());
        Ok(finding(CanonicalForm { mapping: mapping(graph, &value, &numbers), value, graph6 }, symmetry, job))
    },
};

static AUTOMORPHISM_COUNT: Entry<OneGraph, (), Only<Integer>, Trees> = Entry {
    listing: Listing {
        id: "graph.compute.automorphism_count",
        title: "Order of a graph's automorphism group",
        description: "The number of permutations of the vertices that keep the edges, checked from below and from \
            above. The graph with no vertices has one. Directions and loops count. Weights and parallel edges are refused.",
        tags: "automorphisms, symmetries, symmetry group, group size, rigid, asymmetric, nauty, bliss",
        paraphrases: "how many symmetries does a network have; count the relabelings of nodes that preserve \
            adjacency; size of Aut(G); number of ways to map a graph onto itself; self-isomorphisms",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""120""# },
            Example { payload: r#"{"graph": {"edges": [[0, 1], [1, 2], [2, 0]], "directed": true}}"#, value: r#""3""# },
        ],
    },
    relation: &check::AUTOMORPHISM_COUNT,
    source: Source::Producer,
    produce: |OneGraph { graph }, (), job| {
        let symmetry = Symmetry::of(graph, job.budget)?;
        Ok(finding(Only { value: symmetry.automorphism_count(job.budget)? }, symmetry, job))
    },
};

static ORBITS: Entry<OneGraph, (), Only<Vec<Vec<Label>>>, Trees> = Entry {
    listing: Listing {
        id: "graph.compute.orbits",
        title: "Vertex orbits of a graph",
        description: "The classes of vertices that automorphisms take to one another, in the order of the vertices. \
            One orbit means vertex-transitive. Directions and loops count. Weights and parallel edges are refused.",
        tags: "automorphism, symmetry, vertex-transitive, equivalent vertices, similar vertices",
        paraphrases: "which nodes are interchangeable under the symmetries of a network; does the graph look the same \
            from every vertex; automorphic equivalence classes; orbit partition; node-transitive",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"graph": [[0, 1], [1, 2], [2, 3], [3, 4]]}"#,
            value: "[[0, 4], [1, 3], [2]]",
        }],
    },
    relation: &check::ORBITS,
    source: Source::Producer,
    produce: |OneGraph { graph }, (), job| {
        let mut symmetry = Symmetry::of(graph, job.budget)?;
        let value = symmetry.orbits().into_iter().map(|orbit| graph.labels_of(orbit)).collect();
        Ok(finding(Only { value }, symmetry, job))
    },
};
