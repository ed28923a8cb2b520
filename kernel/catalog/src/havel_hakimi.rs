use jacobian_check::graph::UndirectedGraph;
use jacobian_check::havel_hakimi::{self as check, Reduced};
use jacobian_compute::havel_hakimi as compute;
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};

pub static CAPABILITIES: &[&dyn Capability] = &[&RESIDUE];

static RESIDUE: Entry<UndirectedGraph, (), Reduced, ()> = Entry {
    listing: Listing {
        id: "graph.compute.residue",
        title: "Havel-Hakimi residue of a graph",
        description: "The number of zeros left when a largest degree d is dropped and the next d are lowered by one, \
            again and again. It is at most the independence number.",
        tags: "degree sequence reduction, trace, Graffiti, invariant",
        paraphrases: "zeros remaining at the end of the Havel-Hakimi process; R(G); lower bound on independence from \
            the degrees alone; repeatedly lay off the highest degree and count what is left",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""3""# },
            Example { payload: r#"{"graph": "star(4)"}"#, value: r#""4""# },
        ],
    },
    relation: &check::RESIDUE,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| {
        let mut steps = (graph.order() <= 40).then(Vec::new);
        let mut record = |degrees: &[u32]| steps.iter_mut().for_each(|steps| steps.push(degrees.to_vec()));
        let value = compute::residue(graph, &mut record, job.budget)?.into();
        Ok(Finding::certified(Reduced { value, steps }, ()))
    },
};
