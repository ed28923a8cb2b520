use jacobian_check::Only;
use jacobian_check::probability::{self as check, Gaussian};
use jacobian_compute::probability as compute;
use jacobian_runtime::{Entry, Example, Listing, Provider, Source};
use jacobian_values::{Error, Rational};

use crate::plainly;

pub static GAUSSIAN_MOMENT: Entry<Gaussian, (), Only<Rational>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.gaussian_moment",
        title: "Gaussian moment of a polynomial",
        description: "The exact E[polynomial^order], where every variable is normal. They are independent with mean \
            0 and variance 1, unless `mean` and `covariance` say otherwise. With `complex`, the covariance [[0, 1], \
            [1, 0]] makes two variables a standard complex normal and its conjugate.",
        tags: "multivariate normal distribution, expectation, Wick, Isserlis, Gaussian integral, probability",
        paraphrases: "expected value of a polynomial in standard normal variables; E[Z^4] for Z from N(0, 1); average \
            against the bell curve; mixed moments of jointly Gaussian, correlated variables; MVN",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "x^2 + y^2", "order": 2}"#, value: r#""8""# },
            Example {
                payload: r#"{"polynomial": "x^2*y^2", "mean": [1, 0], "covariance": [[2, 1], [1, 3]]}"#,
                value: r#""11""#,
            },
            Example {
                payload: r#"{"polynomial": "z*w", "order": 3, "covariance": [[0, 1], [1, 0]], "complex": true}"#,
                value: r#""6""#,
            },
        ],
    },
    relation: &check::GAUSSIAN_MOMENT,
    source: Source::Producer,
    produce: |Gaussian { polynomial, order, mean, covariance, variables, complex }, (), job| {
        if let (Some(covariance), None) = (covariance, complex)
            && !compute::is_semidefinite(covariance, job.budget)?
        {
            let message = "no real variables have this covariance, since it is not positive semidefinite";
            return Err(Error::invalid(message, "For complex variables, say \"complex\": true.").at("covariance"));
        }
        let (order, mean) = (order.unwrap_or(1), mean.as_deref());
        plainly(compute::gaussian_moment(polynomial, order, mean, covariance.as_ref(), variables, job.budget)?)
    },
};
