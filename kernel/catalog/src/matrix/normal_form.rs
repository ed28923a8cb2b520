//! Normal forms of integer matrices.

use jacobian_check::matrix::{
    self as check, Compact, HermiteForm, HermiteProof, HermiteStep, Integers, Minor, SmithForm, SmithProof,
};
use jacobian_compute::matrix as compute;
use jacobian_runtime::{Entry, Example, Finding, Job, Listing, Provider, Source};
use jacobian_values::{Integer, Matrix, Stop, fields};

use super::divisor;

fields! {
    pub struct Request {
        /// Whether to give the unimodular transform too, or both for the Smith form.
        transform: Option<bool>,
        /// The same as `transform`.
        transforms: Option<bool>,
    }
}

impl Request {
    fn is_made(&self) -> bool {
        self.transform.or(self.transforms) == Some(true)
    }
}

fn minors(found: Vec<compute::Minor>) -> Vec<Minor> {
    let minor = |found: compute::Minor| Minor {
        weights: found.weights.map(Compact),
        determinant: found.determinant,
        divisor: found.divisor.map(divisor),
    };
    found.into_iter().map(minor).collect()
}

/// The nonzero invariant factors, and if a checker will run the steps that lead to them.
pub fn smith_factors(matrix: &Matrix<Integer>, job: &Job) -> Result<(Vec<Integer>, Vec<HermiteStep>), Stop> {
    let (factors, steps) = compute::invariant_factors(matrix, job.certify, job.budget)?;
    let step = |found: compute::Hermite| HermiteStep { form: Compact(found.form), minors: minors(found.minors) };
    Ok((factors, steps.into_iter().map(step).collect()))
}

pub static HERMITE_FORM: Entry<Integers, Request, HermiteForm, HermiteProof> = Entry {
    listing: Listing {
        id: "matrix.compute.hermite_form",
        title: "Hermite normal form",
        description: "The row Hermite form H of an integer matrix: echelon shape with zero rows last, positive \
            pivots, and entries above a pivot from 0 to below it. With `transform`, also a unimodular U such that UA \
            = H.",
        tags: "HNF, lattice basis, integer row reduction, unimodular, matrix, linear algebra",
        paraphrases: "echelon form over the integers; triangularize using only whole-number row operations; canonical \
            triangular basis for the Z-span of some vectors; row reduce without fractions",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"matrix": [[2, 3, 6], [5, 6, 1], [8, 3, 1]]}"#,
                value: r#"[["1", "0", "50"], ["0", "3", "28"], ["0", "0", "61"]]"#,
            },
            Example {
                payload: r#"{"matrix": [[4, 6], [6, 9]], "transform": true}"#,
                value: r#"[["2", "3"], ["0", "0"]]"#,
            },
        ],
    },
    relation: &check::HERMITE_FORM,
    source: Source::Producer,
    produce: |Integers { matrix }, request, job| {
        let found = compute::hermite_form(matrix, request.is_made(), job.certify, job.budget)?;
        let proof = job.certify.then(|| HermiteProof { minors: minors(found.minors) });
        Ok(Finding::Answer(HermiteForm { value: found.form, transform: found.transform }, proof))
    },
};

pub static SMITH_FORM: Entry<Integers, Request, SmithForm, SmithProof> = Entry {
    listing: Listing {
        id: "matrix.compute.smith_form",
        title: "Smith normal form",
        description: "The nonzero invariant factors of an integer matrix, positive and each dividing the next. A \
            zero or empty matrix gives []. With `transform`, also unimodular `left` and `right` that bring it to \
            that diagonal.",
        tags: "SNF, elementary divisors, abelian group, cokernel, torsion, unimodular, matrix, linear algebra, \
            invariant factors, finitely generated module",
        paraphrases: "diagonalize an integer matrix by row and column operations; structure of an abelian group from \
            generators and relations; Z^n modulo a sublattice as a sum of cyclic groups; Smith canonical form",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[2, 4, 4], [-6, 6, 12], [10, -4, -16]]}"#, value: r#"["2", "6", "12"]"# },
            Example { payload: r#"{"matrix": [[2, 0], [0, 3]], "transform": true}"#, value: r#"["1", "6"]"# },
        ],
    },
    relation: &check::SMITH_FORM,
    source: Source::Producer,
    produce: |Integers { matrix }, request, job| {
        if !request.is_made() {
            let (value, steps) = smith_factors(matrix, job)?;
            let proof = SmithProof { steps: Some(steps), left_inverse: None, right_inverse: None };
            return Ok(Finding::Answer(SmithForm { value, left: None, right: None }, job.certify.then_some(proof)));
        }
        let (value, [left, right]) = compute::smith_transforms(matrix, job.budget)?;
        let inverse = |transform| {
            job.certify.then(|| compute::unimodular_inverse(transform, job.budget).map(Compact)).transpose()
        };
        let proof = SmithProof { steps: None, left_inverse: inverse(&left)?, right_inverse: inverse(&right)? };
        Ok(Finding::Answer(SmithForm { value, left: Some(left), right: Some(right) }, job.certify.then_some(proof)))
    },
};
