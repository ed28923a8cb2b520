pub(crate) mod certificate;

use jacobian_check::Only;
use jacobian_check::integer::{self as check, Bezout, Pair};
use jacobian_compute::integer as compute;
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Integer;

pub static CAPABILITIES: &[&dyn Capability] = &[&GCD];

static GCD: Entry<Pair, (), Only<Integer>, Bezout> = Entry {
    listing: Listing {
        id: "integer.compute.gcd",
        title: "Greatest common divisor of two integers",
        description: "The nonnegative gcd, checked by a Bézout identity. gcd(0, 0) is 0.",
        tags: "highest common factor, hcf, coprime, numbers, Euclid",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": 84, "right": 30}"#, value: r#""6""# },
            Example { payload: r#"{"left": "2^120-1", "right": "2^84-1"}"#, value: r#""4095""# },
        ],
    },
    relation: &check::GCD,
    source: Source::Producer,
    produce: |Pair { left, right }, (), job| {
        if !job.certify {
            return Ok(Finding::Answer(Only { value: compute::gcd(left, right, job.budget)? }, None));
        }
        let [value, s, t] = compute::extended_gcd(left, right, job.budget)?;
        Ok(Finding::certified(Only { value }, Bezout { s, t }))
    },
};
