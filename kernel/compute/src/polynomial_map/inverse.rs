//! The inverse of a square map, read off its formal power series.

use jacobian_values::{Budget, Monomial, Polynomial, Stop};

use super::{Map, all_named, substitute_all};
use crate::integer::lists::seed_of;
use crate::polynomial::determinant::determinant;
use crate::polynomial::sparse::Sparse;

pub enum Inversion {
    Found(Vec<Polynomial>),
    /// The Jacobian determinant is zero or not constant.
    NotKeller,
    NoneUpTo(u64),
}

/// By default the search runs to deg^(n-1), which bounds the degree of any polynomial inverse.
pub fn find_inverse(map: &Map, degree: Option<u32>, budget: &Budget) -> Result<Inversion, Stop> {
    let size = map.components.len();
    let Some(linear_inverse) = invert_linear_part(map, budget)? else { return Ok(Inversion::NotKeller) };
    let coefficients = map.components.iter().flat_map(|component| &component.terms).map(|(_, value)| value);
    let mut random = fastrand::Rng::with_seed(seed_of(coefficients));
    let probe: Vec<_> = (0..size).map(|_| Sparse::integer(random.i64(..).into())).collect();
    let partials = map.partials(budget)?;
    let determinant_at = |point: &[Sparse]| {
        determinant(partials.iter().map(|row| substitute_all(row, point, budget)).collect::<Result<_, _>>()?, budget)
    };
    if determinant_at(&probe)? != determinant_at(&vec![Sparse::default(); size])? {
        return Ok(Inversion::NotKeller);
    }

    // This is the identity plus terms of degree 2 and more.
    let normalised = substitute_all(&linear_inverse, &map.components, budget)?;
    let image_of_probe = substitute_all(&normalised, &probe, budget)?;
    let own_degree = map.components.iter().map(Sparse::degree).max().unwrap_or(1);
    let bound = own_degree.saturating_pow(size.saturating_sub(1) as u32);
    let limit = degree.map_or(bound, |degree| bound.min(degree.into()));
    let mut inverse = Vec::new();
    for (variable, coordinate) in (0..).zip(&probe) {
        let mut precision = limit.min(2);
        inverse.push(loop {
            let series = inverse_series(&normalised, variable, precision, budget)?;
            if series.substitute(&image_of_probe, None, budget)? == *coordinate {
                break series;
            }
            if precision >= limit {
                return Ok(Inversion::NoneUpTo(limit));
            }
            precision = limit.min(precision + precision.div_ceil(2));
        });
    }
    // The inverse takes component i's value as coordinate i, and gives the coordinates in the caller's order.
    let arguments: Vec<_> = map.coordinates.iter().map(|number| Sparse::variable(*number)).collect();
    let by_name = substitute_all(&inverse, &substitute_all(&linear_inverse, &arguments, budget)?, budget)?;
    let components = map.coordinates.iter().map(|number| by_name[*number as usize].clone()).collect();
    Ok(Inversion::Found(all_named(components, &map.names, budget)?))
}

/// The terms up to `precision` of the series G with G(map) = `variable`. The lowest terms that are still missing
/// can be added as they are, because the map changes them only in higher degrees.
fn inverse_series(map: &[Sparse], variable: u32, precision: u64, budget: &Budget) -> Result<Sparse, Stop> {
    let truncated = |polynomial: &Sparse| polynomial.only(|monomial| monomial.degree() <= precision, budget);
    let map = map.iter().map(truncated).collect::<Result<Vec<_>, _>>()?;
    let (mut missing, mut parts) = (truncated(&Sparse::variable(variable))?, Vec::new());
    while let Some(lowest) = missing.terms.iter().map(|(monomial, _)| monomial.degree()).min() {
        let part = missing.only(|monomial| monomial.degree() == lowest, budget)?;
        missing = missing.minus(part.substitute(&map, Some(precision), budget)?, budget)?;
        parts.push(part);
    }
    Sparse::sum(parts, budget)
}

/// The inverse of the map's terms of degree 0 and 1: each variable in terms of the components' values, where
/// variable i stands for the value of component i.
fn invert_linear_part(map: &Map, budget: &Budget) -> Result<Option<Vec<Sparse>>, Stop> {
    // Each equation reads: linear form in the variables = affine form in the values.
    let mut equations = Vec::new();
    for (value, component) in (0..).zip(&map.components) {
        let constant = component.only(Monomial::is_one, budget)?;
        equations.push([
            component.only(|monomial| monomial.degree() == 1, budget)?,
            Sparse::variable(value).minus(constant, budget)?,
        ]);
    }
    for variable in 0..equations.len() {
        let coefficient = |form: &Sparse| form.derivative(variable as u32, budget);
        let has_variable =
            |form: &Sparse| form.terms.iter().any(|(monomial, _)| monomial.exponent(variable as u32) > 0);
        let Some(found) = (variable..equations.len()).find(|row| has_variable(&equations[*row][0])) else {
            return Ok(None);
        };
        equations.swap(variable, found);
        let [form, value] = &equations[variable];
        let lead = coefficient(form)?;
        let pivot = [form.divided_by(&lead, budget)?, value.divided_by(&lead, budget)?];
        for equation in &mut equations {
            let factor = coefficient(&equation[0])?;
            for (side, pivot_side) in equation.iter_mut().zip(&pivot).filter(|_| !factor.is_zero()) {
                *side = std::mem::take(side).minus(pivot_side.times(&factor, budget)?, budget)?;
            }
        }
        equations[variable] = pivot;
    }
    Ok(Some(equations.into_iter().map(|[_, value]| value).collect()))
}
