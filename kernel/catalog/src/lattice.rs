use jacobian_check::Only;
use jacobian_check::lattice::{self as check, Generators, Transforms};
use jacobian_compute::lattice::{self as compute, Reduced};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Rational;

pub static CAPABILITIES: &[&dyn Capability] = &[&REDUCED_BASIS];

static REDUCED_BASIS: Entry<Generators, (), Only<Vec<Vec<Rational>>>, Transforms> = Entry {
    listing: Listing {
        id: "lattice.compute.reduced_basis",
        title: "LLL-reduced basis of a lattice",
        description: "A basis of short, nearly orthogonal rows for the lattice that the given rows generate, with \
            Gram-Schmidt coefficients of at most 1/2 and Lovász's condition at 0.99. Entries may be fractions. \
            Dependent rows give fewer rows, and the zero lattice gives none.",
        tags: "LLL, lattice reduction, short or shortest vector, integer relation, Lenstra Lenstra Lovász, knapsack, \
            SVP, geometry of numbers",
        paraphrases: "short, almost perpendicular vectors spanning the same lattice; small integer combinations of \
            given vectors; basis reduction; approximate shortest vector problem; make a skewed basis nicer",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[201, 37], [1648, 297]]}"#, value: r#"[["1", "32"], ["40", "1"]]"# },
            Example { payload: r#"{"matrix": [[6, 9], [10, 15], [0, 0]]}"#, value: r#"[["2", "3"]]"# },
        ],
    },
    relation: &check::REDUCED_BASIS,
    source: Source::Producer,
    produce: |Generators { matrix }, (), job| {
        let Reduced { basis, transforms } = compute::reduced_basis(matrix, job.certify, job.budget)?;
        Ok(Finding::Answer(
            Only { value: basis },
            transforms.map(|[forward, backward]| Transforms { forward, backward }),
        ))
    },
};
