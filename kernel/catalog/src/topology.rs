//! Finite simplicial complexes.

use jacobian_check::Only;
use jacobian_check::matrix::Compact;
use jacobian_check::topology::{
    self as check, BettiNumbers, BettiProof, ChainComplex, CoreFactors, CoreRank, Homology, HomologyProof, InDimension,
    OverField, Pivots, Simplicial,
};
use jacobian_compute::matrix::{diagonal_factors, rank};
use jacobian_compute::topology::{self as compute, Level, Pivot, Reduced};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Integer, Matrix, Modulus};

use crate::integer::certificate::modulus_certificate;
use crate::matrix::smith_factors;
use crate::plainly;

pub static CAPABILITIES: &[&dyn Capability] = &[&HOMOLOGY, &BETTI_NUMBERS, &CHAIN_COMPLEX, &BOUNDARY_MATRIX];

/// The f-vector and the Euler characteristic.
fn counts(levels: &[Level]) -> (Vec<Integer>, Integer) {
    let signed = (0..).zip(levels).map(|(dimension, level)| level.faces.height() as i64 * (1 - dimension % 2 * 2));
    (levels.iter().map(|level| level.faces.height().into()).collect(), signed.sum::<i64>().into())
}

/// `ranks` are those of the boundary maps from dimension 1.
fn betti_numbers(levels: &[Level], ranks: &[usize]) -> Vec<Integer> {
    let ranks = [&[0], ranks, &[0]].concat();
    levels.iter().zip(ranks.windows(2)).map(|(level, pair)| (level.faces.height() - pair[0] - pair[1]).into()).collect()
}

fn listed(pivots: &[Pivot]) -> Pivots {
    let (rows, columns) = pivots.iter().map(|pivot| (pivot.row, pivot.column)).unzip();
    Pivots { rows, columns }
}

static HOMOLOGY: Entry<Simplicial, (), Homology, HomologyProof> = Entry {
    listing: Listing {
        id: "topology.compute.homology",
        title: "Integral homology of a simplicial complex",
        description: "The homology groups over Z with their torsion, from dimension 0 to that of the complex. They \
            are not reduced: the rank of the first counts the components. No facets give [].",
        tags: "torsion, triangulation, surface, manifold, orientable, holes, Euler characteristic, f-vector, sphere, \
            torus, projective plane, algebraic topology",
        paraphrases: "H_0, H_1 and H_2 with integer coefficients; cycles modulo boundaries as abelian groups; \
            simplicial homology of a triangulated space such as the Klein bottle; torsion coefficients",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"facets": [[1, 2, 3], [1, 3, 4], [1, 4, 5], [1, 5, 6], [1, 2, 6], [2, 3, 5], [3, 4, 6],
                    [2, 4, 5], [3, 5, 6], [2, 4, 6]]}"#,
                value: r#"["Z", "Z/2", "0"]"#,
            },
            Example { payload: r#"{"facets": [["a", "b"], ["b", "c"], ["a", "c"], ["d"]]}"#, value: r#"["Z^2", "Z"]"# },
        ],
    },
    relation: &check::HOMOLOGY,
    source: Source::Producer,
    produce: |Simplicial { facets }, (), job| {
        let levels = compute::chain_complex(facets, job.budget)?;
        let mut proof = HomologyProof { pivots: Vec::new(), cores: Vec::new() };
        let (mut ranks, mut torsion) = (Vec::new(), Vec::new());
        for Reduced { pivots, core } in compute::reduce(&levels, job.budget)? {
            let mut diagonal: Vec<Integer> = pivots.iter().map(|pivot| pivot.value.abs().into()).collect();
            if core.height() > 0 {
                let (factors, steps) = smith_factors(&core, job)?;
                diagonal.extend_from_slice(&factors);
                proof.cores.push(CoreFactors { factors, steps });
            }
            ranks.push(diagonal.len());
            torsion.push(diagonal_factors(&diagonal, job.budget)?);
            proof.pivots.push(listed(&pivots));
        }
        torsion.resize(levels.len(), Vec::new());
        let (betti_numbers, (f_vector, euler_characteristic)) = (betti_numbers(&levels, &ranks), counts(&levels));
        let names = betti_numbers.iter().zip(&torsion).map(|(rank, own)| check::group_name(rank, own, job.budget));
        let value = names.collect::<Result<_, _>>()?;
        let answer = Homology { value, betti_numbers, torsion, f_vector, euler_characteristic };
        Ok(Finding::Answer(answer, job.certify.then_some(proof)))
    },
};

static BETTI_NUMBERS: Entry<OverField, (), BettiNumbers, BettiProof> = Entry {
    listing: Listing {
        id: "topology.compute.betti_numbers",
        title: "Betti numbers of a simplicial complex",
        description: "The dimensions of the homology over Q or modulo a prime, from dimension 0 to that of the \
            complex. They are not reduced: the first counts the components. No facets give [].",
        tags: "homology over a field, cohomology, holes, triangulation, Euler characteristic, f-vector",
        paraphrases: "how many holes a shape has in each dimension; count the loops, tunnels and voids of a \
            triangulated space; b0, b1, b2; ranks of rational or mod 2 homology",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"facets": [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]}"#,
                value: r#"["1", "0", "1"]"#,
            },
            Example {
                payload: r#"{"facets": "1 2 3; 1 3 4; 1 4 5; 1 5 6; 1 2 6; 2 3 5; 3 4 6; 2 4 5; 3 5 6; 2 4 6",
                    "modulus": 2}"#,
                value: r#"["1", "1", "1"]"#,
            },
        ],
    },
    relation: &check::BETTI_NUMBERS,
    source: Source::Producer,
    produce: |OverField { facets, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let levels = compute::chain_complex(facets, job.budget)?;
        let (mut proof, mut ranks) = (BettiProof { pivots: Vec::new(), cores: Vec::new(), primality }, Vec::new());
        let word = modulus.as_ref().and_then(Modulus::word);
        let survives =
            |pivot: &&Pivot| word.is_none_or(|prime| !u64::from(pivot.value.unsigned_abs()).is_multiple_of(prime));
        for Reduced { pivots, core } in compute::reduce(&levels, job.budget)? {
            let mut total = pivots.iter().filter(survives).count();
            if core.height() > 0 {
                let ((own, kernel), prime) = rank(&core.map(|entry| entry.clone().into()), modulus, job.budget)?;
                total += own;
                proof.cores.push(CoreRank { prime, kernel: kernel.map(Compact) });
            }
            ranks.push(total);
            proof.pivots.push(listed(&pivots));
        }
        let (f_vector, euler_characteristic) = counts(&levels);
        let answer = BettiNumbers { value: betti_numbers(&levels, &ranks), f_vector, euler_characteristic };
        Ok(Finding::Answer(answer, job.certify.then_some(proof)))
    },
};

static CHAIN_COMPLEX: Entry<Simplicial, (), ChainComplex, ()> = Entry {
    listing: Listing {
        id: "topology.compute.chain_complex",
        title: "Faces and chain complex of a simplicial complex",
        description: "Every face, and every boundary map in sparse form. A face is oriented by the order of its \
            vertices: numbers first, then names. The empty face is left out.",
        tags: "face closure, simplices, skeleton, boundary operator, Euler characteristic, f-vector",
        paraphrases: "list all vertices, edges, triangles and higher simplices from the facets; chain groups with all \
            their differentials; downward closure of the maximal faces; every simplex by dimension",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"facets": [[1, 2, 3], [3, 4]]}"#,
            value: "[[[], [], [], []], [[1, 0], [2, 0], [2, 1], [3, 2]], [[2, 1, 0]]]",
        }],
    },
    relation: &check::CHAIN_COMPLEX,
    source: Source::Producer,
    produce: |Simplicial { facets }, (), job| {
        let levels = compute::chain_complex(facets, job.budget)?;
        let (f_vector, euler_characteristic) = counts(&levels);
        let (mut value, mut faces) = (Vec::new(), Vec::new());
        for level in levels {
            job.budget.allocate(level.faces.entries().len() as u64, 200)?;
            faces.push(level.faces.rows().map(|face| facets.labels_of(face)).collect());
            value.push(level.boundaries.into_rows());
        }
        Ok(Finding::certified(ChainComplex { value, faces, f_vector, euler_characteristic }, ()))
    },
};

static BOUNDARY_MATRIX: Entry<InDimension, (), Only<Matrix<Integer>>, ()> = Entry {
    listing: Listing {
        id: "topology.compute.boundary_matrix",
        title: "Boundary matrix of a simplicial complex",
        description: "One boundary map as a matrix: a column for each face of this dimension, and a row for each of \
            one less, in the order of topology.compute.chain_complex. Its kernel is the cycles. Dimension 0 gives [].",
        tags: "boundary operator, differential, oriented incidence matrix, cycles, boundaries",
        paraphrases: "signed incidence between k-simplices and their faces; the map d_k from k-chains to \
            (k-1)-chains; which edges bound each triangle, with signs; one boundary homomorphism as a table",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"facets": [[1, 2, 3]], "dimension": 1}"#,
            value: r#"[["-1", "-1", "0"], ["1", "0", "-1"], ["0", "1", "1"]]"#,
        }],
    },
    relation: &check::BOUNDARY_MATRIX,
    source: Source::Producer,
    produce: |InDimension { facets, dimension }, (), job| {
        plainly(compute::boundary_matrix(&compute::chain_complex(facets, job.budget)?, *dimension, job.budget)?)
    },
};
