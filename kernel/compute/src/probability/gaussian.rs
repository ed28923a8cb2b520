//! Gaussian moments, from a table of the moments of monomials that Stein's identity fills.

use dashu_int::IBig;
use jacobian_values::{Budget, Matrix, Monomial, Polynomial, Rational, Stop, Variables};
use rustc_hash::FxHashMap;

use crate::integer::big::{power, product, to_rational};
use crate::integer::lists::cleared;
use crate::polynomial::sparse::Sparse;

/// The law of the variables times `scale`, which makes it integral.
struct Normal {
    scale: IBig,
    mean: Vec<IBig>,
    /// Empty if the variables are independent and of variance 1.
    covariance: Vec<IBig>,
    /// Where `mean` and `covariance` have each of the polynomial's names.
    places: Vec<usize>,
}

impl Normal {
    /// Monomials of lower degree, with the factors by which their moments add up to this one's.
    fn smaller(&self, monomial: &Monomial) -> Vec<(Monomial, IBig)> {
        let without = |monomial: &Monomial, variable: u32| {
            Monomial::new(monomial.powers().iter().map(|&(own, count)| (own, count - u32::from(own == variable))))
        };
        let Some(&(last, _)) = monomial.powers().last() else { return Vec::new() };
        let (rest, row, mut parts) = (without(monomial, last), self.places[last as usize], Vec::new());
        for &(other, count) in rest.powers() {
            let factor = match self.covariance.get(row * self.mean.len() + self.places[other as usize]) {
                Some(covariance) => covariance * count,
                None if other == last => &self.scale * &self.scale * count,
                None => continue,
            };
            parts.extend((!factor.is_zero()).then(|| (without(&rest, other), factor)));
        }
        parts.extend((!self.mean[row].is_zero()).then(|| (rest, self.mean[row].clone())));
        parts
    }
}

pub fn gaussian_moment(
    polynomial: &Polynomial,
    order: u32,
    mean: Option<&[Rational]>,
    covariance: Option<&Matrix>,
    variables: &Variables,
    budget: &Budget,
) -> Result<Rational, Stop> {
    let mut parameters = mean.map_or_else(|| vec![Rational::default(); variables.len()], <[_]>::to_vec);
    parameters.extend_from_slice(covariance.map_or(&[], Matrix::entries));
    let (mut mean, scale) = cleared(&parameters, budget)?;
    let covariance: Vec<_> = mean.drain(variables.len()..).map(|entry| entry * &scale).collect();
    let places = polynomial.names().iter().map(|name| variables.position(name).unwrap_or(0)).collect();
    let is_centred = mean.iter().all(IBig::is_zero);
    let normal = Normal { scale, mean, covariance, places };
    let whole = Sparse::from_polynomial(polynomial, polynomial.names(), budget)?.power(order, budget)?;
    let (degree, mut sum) = (u32::try_from(whole.degree()).map_err(|_| Stop::MEMORY)?, IBig::ZERO);
    let mut moments = FxHashMap::<Monomial, IBig>::default();
    moments.insert(Monomial::default(), IBig::ONE);
    for (monomial, coefficient) in &whole.terms {
        budget.work(20)?;
        let is_odd = match normal.covariance.is_empty() {
            true => monomial.powers().iter().any(|(_, exponent)| exponent % 2 == 1),
            false => monomial.degree() % 2 == 1,
        };
        if is_centred && is_odd {
            continue;
        }
        let mut pending = vec![monomial.clone()];
        while let Some(wanted) = pending.pop() {
            if moments.contains_key(&wanted) {
                continue;
            }
            budget.work(100 + 50 * wanted.powers().len())?;
            budget.allocate((moments.len() + pending.len()) as u64, 128)?;
            let (parts, waiting) = (normal.smaller(&wanted), pending.len());
            pending.push(wanted);
            let mut moment = IBig::ZERO;
            for (part, factor) in parts {
                match moments.get(&part) {
                    Some(known) => moment += product(known, &factor, budget)?,
                    None => pending.push(part),
                }
            }
            if pending.len() == waiting + 1 {
                moments.insert(pending.swap_remove(waiting), moment);
            }
        }
        let rescaled = product(coefficient, &power(&normal.scale, degree - monomial.degree() as u32, budget)?, budget)?;
        sum += product(&rescaled, &moments[monomial], budget)?;
    }
    to_rational(&sum, &product(&whole.denominator, &power(&normal.scale, degree, budget)?, budget)?, budget)
}

/// By fraction-free elimination on the diagonal of a symmetric matrix.
pub fn is_semidefinite(matrix: &Matrix, budget: &Budget) -> Result<bool, Stop> {
    let (mut entries, count, mut divisor) = (cleared(matrix.entries(), budget)?.0, matrix.width(), IBig::ONE);
    for first in 0..count {
        let (top, below) = entries[first * count..].split_at_mut(count);
        if top[first] <= IBig::ZERO {
            if !top[first..].iter().all(IBig::is_zero) {
                return Ok(false);
            }
            continue;
        }
        for (index, row) in (first + 1..).zip(below.chunks_mut(count)) {
            for column in index..count {
                let kept = product(&row[column], &top[first], budget)?;
                row[column] = (kept - product(&top[index], &top[column], budget)?) / &divisor;
            }
        }
        divisor = top[first].clone();
    }
    Ok(true)
}
