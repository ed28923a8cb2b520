//! Two checkers take one right answer in several spellings. A claim could tell those apart, so it takes only one.

use jacobian_values::optimization::{Constraints, Row};
use jacobian_values::{Budget, Error, Json, Reader, Value, merge_names};
use num_traits::One;

use crate::matrix::lemmas::gcd_of;

/// For an item of a `value` that the relation's checker has accepted and written.
pub(super) fn is_usual(relation: &str, item: &Json, budget: &Budget) -> Result<bool, Error> {
    Ok(match (relation, item) {
        // Coprime integers, of which the first is positive.
        ("polytope.facets", Json::String(text)) => {
            let facet = Constraints::read(item, &Reader::canonical(budget))?;
            let Row { terms, bound, .. } = facet.0[0].row(&merge_names(facet.names()).into())?;
            let numerators = terms.iter().map(|(_, number)| number.numerator()).chain([bound.numerator()]);
            !text.starts_with('-') && !text.contains('/') && gcd_of(numerators, budget)?.is_one()
        }
        // The table of a lone binary operation stands without its name.
        ("universal_algebra.models", Json::Object(tables)) => {
            !(tables.len() == 1 && tables.values().all(|table| table[0][0].is_number()))
        }
        _ => true,
    })
}
