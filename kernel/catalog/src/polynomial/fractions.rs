use jacobian_check::polynomial::{self as check, Denominator, Fraction, PartialFractions, PrimeModulus, Ratio};
use jacobian_check::univariate::Irreducibles;
use jacobian_compute::polynomial as compute;
use jacobian_compute::univariate::factorization;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};

use super::{Naming, ring};
use crate::univariate::{answer, reason};

pub static PARTIAL_FRACTIONS: Entry<Ratio, Naming, PartialFractions, Denominator> = Entry {
    listing: Listing {
        id: "polynomial.compute.partial_fractions",
        title: "Partial fractions of a rational function",
        description: "`left`/`right` in one variable, as the polynomial `quotient` plus a/q^k for each [a, q, k]. Each q \
            is irreducible, and primitive with a positive lead or monic modulo a prime. Each a is nonzero and of \
            lower degree than q.",
        tags: "apart, decomposition, poles, residues, integrate a quotient",
        paraphrases: "split a ratio of polynomials into a sum of simpler fractions; break up a rational expression by \
            the factors of its denominator; PFD or partial fraction expansion; Heaviside cover-up",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"left": "1", "right": "x^3 + x"}"#,
                value: r#"[["1", "x", "1"], ["-x", "x^2 + 1", "1"]]"#,
            },
            Example {
                payload: r#"{"left": "x^3", "right": "(x + 1)^2", "modulus": 5}"#,
                value: r#"[["3", "x + 1", "1"], ["4", "x + 1", "2"]]"#,
            },
        ],
    },
    relation: &check::PARTIAL_FRACTIONS,
    source: Source::Producer,
    produce: |Ratio { left, right, modulus }, _, job| {
        let (ring, PrimeModulus { prime }) = ring([left, right], &[], modulus, job)?;
        let factored = factorization(right, modulus.as_ref(), job.budget)?;
        let (quotient, fractions) = compute::partial_fractions(left, right, &factored.factors, &ring)?;
        let value = fractions.into_iter().map(|found| Fraction {
            numerator: found.numerator,
            factor: factored.factors[found.factor].0.clone(),
            power: found.power,
        });
        let fractions = PartialFractions { value: value.collect(), quotient };
        let wanted = factored.factors.iter().filter(|_| job.certify && modulus.is_none());
        let reasons = wanted.map(|(factor, _)| reason(factor, job.budget)).collect::<Result<_, _>>()?;
        let denominator = Denominator { factors: answer(factored), irreducible: Irreducibles { reasons, prime } };
        Ok(Finding::Answer(fractions, job.certify.then_some(denominator)))
    },
};
