use jacobian_check::graph::OneGraph;
use jacobian_check::graph_search::tours::{self as check, Cycle, NoTour, Path};
use jacobian_compute::graph_search::tour::{Tour, find};
use jacobian_runtime::{Entry, Example, Finding, Job, Listing, Source};
use jacobian_values::Error;
use jacobian_values::graph::{Graph, Label};

use super::refute;
use crate::sat::{SEARCH_PROVIDER, Searching};

fn decide<A>(
    graph: &Graph,
    is_path: bool,
    job: &Job,
    answer: fn(Option<Vec<Label>>) -> A,
) -> Result<Finding<A, NoTour>, Error> {
    let mut none = NoTour::default();
    match find(graph, is_path, &Searching::new(job), job.budget)? {
        Tour::Found(vertices) => return Ok(Finding::certified(answer(Some(graph.labels_of(vertices))), none)),
        Tour::TooSmall => {}
        Tour::Crowded(vertices) => none.crowded = Some(vertices),
        Tour::Cuts(_) if !job.certify => return Ok(Finding::Answer(answer(None), None)),
        Tour::Cuts(cuts) => {
            none.proof = refute(check::formula(graph, is_path, &cuts, job.budget), job)?;
            none.cuts = Some(cuts);
        }
    }
    Ok(Finding::certified(answer(None), none))
}

pub(super) static HAMILTONIAN: Entry<OneGraph, (), Cycle, NoTour> = Entry {
    listing: Listing {
        id: "graph.decide.hamiltonian",
        title: "Find a Hamiltonian cycle, or prove that there is none",
        description: "Whether a cycle passes through every vertex once. A cycle has at least three vertices, or two \
            in a directed graph. Loops play no part.",
        tags: "Hamilton circuit, hamiltonicity, spanning cycle, tour, visit every vertex once, travelling salesman, \
            Dirac, Ore",
        paraphrases: "round trip visiting each node exactly once and returning to the start; closed loop through all \
            the cities of a network; is there a cycle containing all vertices; icosian game; closed knight's tour",
        provider: SEARCH_PROVIDER,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: "false" },
            Example { payload: r#"{"graph": "hypercube(3)"}"#, value: "true" },
        ],
    },
    relation: &check::HAMILTONIAN,
    source: Source::Producer,
    produce: |OneGraph { graph }, (), job| decide(graph, false, job, |cycle| Cycle { value: cycle.is_some(), cycle }),
};

pub(super) static TRACEABLE: Entry<OneGraph, (), Path, NoTour> = Entry {
    listing: Listing {
        id: "graph.decide.traceable",
        title: "Find a Hamiltonian path, or prove that there is none",
        description: "Whether a path passes through every vertex once. One vertex is such a path, and the graph \
            with no vertices has none.",
        tags: "traceable, Hamilton path, spanning path, knight's tour, visit every vertex once",
        paraphrases: "route visiting each node exactly once without returning to the start; order all vertices in a \
            line so that consecutive ones are adjacent; open tour of a network; semi-Hamiltonian",
        provider: SEARCH_PROVIDER,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: "true" },
            Example { payload: r#"{"graph": [[0, 1], [0, 2], [0, 3]]}"#, value: "false" },
        ],
    },
    relation: &check::TRACEABLE,
    source: Source::Producer,
    produce: |OneGraph { graph }, (), job| decide(graph, true, job, |path| Path { value: path.is_some(), path }),
};
