//! Exact probability: finite distributions, Gaussian moments and the reliability of networks.

mod edge_order;
mod finite;
mod gaussian;
mod reliability;
mod sums;

pub use edge_order::edge_order;
pub use finite::{conditional, event_probability, expectation, moment, pushforward};
pub use gaussian::{gaussian_moment, is_semidefinite};
pub use reliability::{reliability, reliability_polynomial};
pub use sums::{convolution, convolution_power};

use dashu_int::IBig;
use jacobian_values::probability::{Distribution, cleared};
use jacobian_values::{Arrange, Budget, Rational, Stop};

use crate::integer::big::{to_big, to_rational};

/// The numbers times their least common denominator, and that denominator.
fn scaled(numbers: &[Rational], budget: &Budget) -> Result<(Vec<IBig>, IBig), Stop> {
    let (numerators, common) = cleared(numbers, budget)?;
    Ok((numerators.iter().map(to_big).collect(), to_big(&common)))
}

/// The distribution with these positive weights, of which an outcome may have several.
fn normalised(mut weights: Vec<(Rational, IBig)>, budget: &Budget) -> Result<Distribution, Stop> {
    budget.work(weights.len().saturating_mul(200))?;
    weights.arrange_by(|left, right| left.0.cmp(&right.0));
    let total: IBig = weights.iter().map(|(_, weight)| weight).sum();
    let (mut outcomes, mut masses) = (Vec::new(), Vec::new());
    for alike in weights.chunk_by_mut(|left, right| left.0 == right.0) {
        outcomes.push(std::mem::take(&mut alike[0].0));
        masses.push(to_rational(&alike.iter().map(|(_, weight)| weight).sum(), &total, budget)?);
    }
    Ok(Distribution { outcomes, masses })
}
