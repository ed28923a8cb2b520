use jacobian_check::Only;
use jacobian_check::univariate::{self as check, Cofactors, Pair};
use jacobian_compute::univariate::{self as compute, Coprimality};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Polynomial;

use crate::polynomial::Naming;

pub static CAPABILITIES: &[&dyn Capability] = &[&GCD];

static GCD: Entry<Pair, Naming, Only<Polynomial>, Cofactors> = Entry {
    listing: Listing {
        id: "polynomial.compute.gcd",
        title: "Greatest common divisor of two polynomials",
        description: "The monic gcd over Q, in one variable. gcd(0, 0) is 0.",
        tags: "common factor, common root, coprime, univariate, Euclid",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "x^4 - 1", "right": "x^6 - 1"}"#, value: r#""x^2 - 1""# },
            Example { payload: r#"{"left": "3*x^2 - 12", "right": "0"}"#, value: r#""x^2 - 4""# },
        ],
    },
    relation: &check::GCD,
    source: Source::Producer,
    produce: |Pair { left, right }, _, job| {
        if !job.certify {
            return Ok(Finding::Answer(Only { value: compute::gcd(left, right, job.budget)? }, None));
        }
        let (value, Coprimality { cofactors: [left, right], multipliers: [s, t], modulus }) =
            compute::gcd_with_cofactors(left, right, job.budget)?;
        Ok(Finding::certified(Only { value }, Cofactors { left, right, s, t, modulus }))
    },
};
