//! Relations between polynomials that rest on dense arithmetic in one variable.

mod cyclotomic;
mod dense;
mod factors;
pub(crate) mod gcd;
mod irreducible;
mod resultant;

pub use cyclotomic::{CYCLOTOMIC, RootOrder};
pub(crate) use factors::factorization;
pub use factors::{FACTORIZATION, Factored, Factors, Irreducibles, Power, SQUARE_FREE, SquareFree};
pub use gcd::{Cofactors, GCD, Pair};
pub use irreducible::{Irreducible, Lifted};
use jacobian_values::{Error, Polynomial};
pub use resultant::{DISCRIMINANT, Discriminant, RESULTANT, Resultant};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] =
    &[&GCD, &RESULTANT, &DISCRIMINANT, &SQUARE_FREE, &FACTORIZATION, &CYCLOTOMIC];

fn in_one_variable(polynomials: &[&Polynomial]) -> Result<(), Error> {
    crate::polynomial::types::only_variable(polynomials, "This takes one variable.").map(drop)
}
