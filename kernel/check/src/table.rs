//! Every relation that the gate knows. Nothing can be added while the program runs.

use crate::{AnyRelation, integer, polynomial, polynomial_map, sat};

pub static RELATIONS: &[&dyn AnyRelation] = &[
    &integer::GCD,
    &polynomial::GCD,
    &polynomial::IDENTITY,
    &polynomial::NORMAL_FORM,
    &polynomial_map::COLLISION,
    &polynomial_map::COMMON_IMAGE,
    &polynomial_map::COMPOSITION,
    &polynomial_map::IMAGE,
    &polynomial_map::INVERSE,
    &polynomial_map::JACOBIAN,
    &polynomial_map::KELLER,
    &sat::SATISFIABLE,
    &sat::UNSATISFIABLE,
];

pub fn relation(id: &str) -> Option<&'static dyn AnyRelation> {
    RELATIONS.iter().copied().find(|relation| relation.statement().id == id)
}
