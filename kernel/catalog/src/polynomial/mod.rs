mod elementary;
mod fractions;
mod ideal;
mod identity;
mod real;
pub mod several;

use jacobian_check::polynomial::PrimeModulus;
use jacobian_compute::polynomial::Ring;
use jacobian_runtime::{Capability, Job};
use jacobian_values::{Error, Modulus, Polynomial, Variables, fields};

use crate::integer::certificate::modulus_certificate;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &identity::IDENTITY,
    &identity::NORMAL_FORM,
    &elementary::VALUE,
    &elementary::SUBSTITUTION,
    &elementary::DERIVATIVE,
    &elementary::ANTIDERIVATIVE,
    &elementary::PRIMITIVE_PART,
    &elementary::DIVISION,
    &fractions::PARTIAL_FRACTIONS,
    &elementary::INTERPOLATION,
    &real::REAL_ROOTS,
    &real::POSITIVE,
    &ideal::GROEBNER_BASIS,
    &ideal::IDEAL_MEMBER,
    &ideal::SYZYGY_DEGREE,
    &ideal::SEARCH_SOLUTION,
    &ideal::VERIFY_SOLUTION,
];

fields! {
    /// Reading uses these. They are no part of the claim.
    pub struct Naming {
        /// Needed only for term lists, and for names such as `ab` that could be products.
        variables: Variables,
    }
}

/// The ring whose variables are `first` and then the others of `polynomials`, and the proof that its modulus is prime.
pub fn ring<'a, 'p>(
    polynomials: impl IntoIterator<Item = &'p Polynomial>,
    first: &'p [String],
    modulus: &Option<Modulus>,
    job: &Job<'a>,
) -> Result<(Ring<'a>, PrimeModulus), Error> {
    let prime = modulus_certificate(modulus, job)?;
    Ok((Ring::of(polynomials, first, modulus.as_ref().map(Modulus::get), job.budget), PrimeModulus { prime }))
}
