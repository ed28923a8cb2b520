//! Every relation that the gate knows. Nothing can be added while the program runs.

use crate::AnyRelation;

static DOMAINS: &[&[&dyn AnyRelation]] = &[
    crate::integer::RELATIONS,
    crate::residue::RELATIONS,
    crate::combinatorics::RELATIONS,
    crate::sequence::RELATIONS,
    crate::matrix::RELATIONS,
    crate::polynomial::RELATIONS,
    crate::univariate::RELATIONS,
    crate::lattice::RELATIONS,
    crate::polytope::RELATIONS,
    crate::optimization::RELATIONS,
    crate::geometry::RELATIONS,
    crate::topology::RELATIONS,
    crate::lean::RELATIONS,
    crate::claim::RELATIONS,
    crate::polynomial_map::RELATIONS,
    crate::graph::RELATIONS,
    crate::graph_search::RELATIONS,
    crate::symmetry::RELATIONS,
    crate::havel_hakimi::RELATIONS,
    crate::poset::RELATIONS,
    crate::probability::RELATIONS,
    crate::sat::RELATIONS,
    crate::smt::RELATIONS,
    crate::universal_algebra::RELATIONS,
    crate::group::RELATIONS,
    crate::analysis::RELATIONS,
];

pub fn relations() -> impl Iterator<Item = &'static dyn AnyRelation> {
    DOMAINS.iter().copied().flatten().copied()
}

pub fn relation(id: &str) -> Option<&'static dyn AnyRelation> {
    relations().find(|relation| relation.statement().id == id)
}
