//! Relations of finite simplicial complexes.

mod chains;
mod homology;
mod reduction;
mod types;

pub use homology::group_name;
use jacobian_values::{Integer, Matrix};
pub use types::*;

use crate::{Checker, Method, Only, Relation, Statement, Truth};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] =
    &[&CHAIN_COMPLEX, &BOUNDARY_MATRIX, &BETTI_NUMBERS, &HOMOLOGY];

const fn stating(id: &'static str, claim: &'static str, method: Method) -> Statement {
    Statement { id, version: 1, claim, scope: "This complex only.", truth: Truth::Confirms(method) }
}

pub static CHAIN_COMPLEX: Relation<Simplicial, ChainComplex, ()> = Relation {
    statement: stating(
        "topology.chain_complex",
        "The complex with the facets {facets} has {f_vector} faces by dimension, and the boundary maps {value}.",
        Method::Recomputation,
    ),
    checker: Checker::Plain(chains::chain_complex),
};

pub static BOUNDARY_MATRIX: Relation<InDimension, Only<Matrix<Integer>>, ()> = Relation {
    statement: stating(
        "topology.boundary_matrix",
        "In the complex with the facets {facets}, the boundary map from dimension {dimension} is {value}.",
        Method::Recomputation,
    ),
    checker: Checker::Plain(chains::boundary_matrix),
};

pub static BETTI_NUMBERS: Relation<OverField, BettiNumbers, BettiProof> = Relation {
    statement: stating(
        "topology.betti_numbers",
        "The complex with the facets {facets} has the Betti numbers {value}{ modulo ?modulus}.",
        Method::Certificate,
    ),
    checker: Checker::Plain(homology::betti_numbers),
};

pub static HOMOLOGY: Relation<Simplicial, Homology, HomologyProof> = Relation {
    statement: stating(
        "topology.homology",
        "The complex with the facets {facets} has the integral homology groups {value}, from dimension 0.",
        Method::Certificate,
    ),
    checker: Checker::Plain(homology::homology),
};
