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
use jacobian_values::probability::Distribution;
use jacobian_values::{Arrange, Budget, Rational, Stop};

use crate::integer::big::{from_big, power, to_rational};
use crate::integer::euclid::gcd;

const PROBE: u32 = 16;

/// The distribution with these positive weights, of which an outcome may have several. Their total may be
/// known as a base and an exponent.
fn normalised(
    mut weights: Vec<(Rational, IBig)>,
    as_power: Option<(&IBig, u32)>,
    budget: &Budget,
) -> Result<Distribution, Stop> {
    budget.work(weights.len().saturating_mul(200))?;
    weights.arrange_by(|left, right| left.0.cmp(&right.0));
    let total: IBig = weights.iter().map(|(_, weight)| weight).sum();
    let probe = as_power.filter(|(_, exponent)| *exponent > PROBE).map(|(base, _)| power(base, PROBE, budget));
    let (probe, base) = (probe.transpose()?, as_power.map(|(base, _)| base));
    let (mut outcomes, mut masses) = (Vec::new(), Vec::new());
    for alike in weights.chunk_by_mut(|left, right| left.0 == right.0) {
        outcomes.push(std::mem::take(&mut alike[0].0));
        let weight = alike.iter().map(|(_, weight)| weight).sum();
        // A gcd with a low power of the base is the whole gcd, unless it uses up some prime of that power.
        if let (Some(probe), Some(base)) = (&probe, base) {
            let common = gcd(&weight, probe, budget)?;
            if (probe / &common % base).is_zero() {
                masses.push(Rational::from_coprime(from_big(&(weight / &common)), from_big(&(&total / common))));
                continue;
            }
        }
        masses.push(to_rational(&weight, &total, budget)?);
    }
    Ok(Distribution { outcomes, masses })
}
