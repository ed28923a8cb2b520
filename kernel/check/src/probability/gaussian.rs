//! Expected values of polynomials in jointly normal variables.

use jacobian_values::{
    Budget, Error, Matrix, Monomial, Names, Polynomial, Rational, Variables, fields, merge_names, shortened,
};
use num_traits::Signed;

use crate::{Checked, Only, require};

fields! {
    pub struct Gaussian {
        polynomial: Polynomial,
        /// The power of the polynomial to take. 1 if left out.
        order: Option<u32>,
        /// One number for each variable. By default zeros.
        mean: Option<Vec<Rational>>,
        /// Symmetric, with a row for each variable. By default the identity.
        covariance: Option<Matrix>,
        /// The order of `mean` and `covariance`. By default alphabetical.
        variables: Variables,
        /// True allows complex variables, whose E[xy] - E[x]E[y] may be any symmetric matrix.
        complex: Option<bool>,
    } => Gaussian::settle;
}

impl Gaussian {
    fn settle(&mut self) -> Result<(), Error> {
        self.order.get_or_insert(1);
        self.complex = self.complex.filter(|is_complex| *is_complex);
        if self.variables.is_empty() {
            if self.polynomial.variables().any(|name| name == "i" || name == "I") {
                let fix = "If it is a variable, list it in `variables`. For complex variables, see `complex`.";
                return Err(Error::new("ambiguous", "`i` could be the imaginary unit", fix).at("polynomial"));
            }
            self.variables = merge_names(self.polynomial.variables()).into();
        }
        if let Some(stray) = self.polynomial.variables().find(|name| self.variables.position(name).is_none()) {
            return Err(Error::invalid(format!("`{}` is not listed", shortened(stray, 40)), "").at("variables"));
        }
        let count = self.variables.len();
        let misfit = |field| {
            let message = format!("this does not fit the variables [{}]", shortened(&self.variables.join(", "), 80));
            Err(Error::invalid(message, "List all of them in `variables`, also those that do not occur.").at(field))
        };
        if self.mean.as_ref().is_some_and(|mean| mean.len() != count) {
            return misfit("mean");
        }
        let Some(covariance) = &self.covariance else {
            let fix = "Give it as `covariance`. For a standard complex z and its conjugate it is [[0, 1], [1, 0]].";
            return self.complex.map_or(Ok(()), |_| Err(Error::invalid("complex variables need their E[xy]", fix)));
        };
        if covariance.height() != count || !covariance.is_square() {
            return misfit("covariance");
        }
        let entries = covariance.entries();
        if (0..entries.len()).any(|at| entries[at] != entries[at % count * count + at / count]) {
            return Err(Error::invalid("the matrix is not symmetric", "").at("covariance"));
        }
        Ok(())
    }
}

/// Integration by parts gives E[x * f] = E[x] * E[f] + the sum over y of Cov(x, y) * E[df/dy]. Each round applies it
/// to the first variable of each term, which keeps the expected value and lowers the degree, until a constant is left.
pub(super) fn moment(input: &Gaussian, answer: &Only<Rational>, (): &(), budget: &Budget) -> Checked {
    let Gaussian { polynomial, order, mean, covariance, variables, complex } = input;
    if let (Some(covariance), None) = (covariance, complex) {
        require_semidefinite(covariance, budget)?;
    }
    let mut rest = polynomial.power(order.unwrap_or(1), budget)?;
    // A name that does not occur is never looked up.
    let places: Vec<_> = rest.names().iter().map(|name| variables.position(name).unwrap_or(0)).collect();
    while rest.as_constant().is_none() {
        let mut terms = Vec::new();
        for (monomial, coefficient) in rest.terms() {
            let Some(&(x, _)) = monomial.powers().first() else {
                terms.push((monomial.clone(), coefficient.clone()));
                continue;
            };
            let (f, row) = (lowered(monomial, x), places[x as usize]);
            budget.allocate((terms.len() + f.powers().len()) as u64, 128)?;
            if let Some(mean) = mean {
                terms.push((f.clone(), coefficient.times(&mean[row], budget)?));
            }
            for &(y, exponent) in f.powers() {
                budget.work(50 + f.powers().len())?;
                let factor = match covariance {
                    Some(matrix) => matrix.entries()[row * matrix.width() + places[y as usize]].clone(),
                    None => u8::from(x == y).into(),
                };
                if !factor.is_zero() {
                    terms.push((lowered(&f, y), coefficient.times(&factor.times(&exponent.into(), budget)?, budget)?));
                }
            }
        }
        rest = Polynomial::new(Names::default(), terms, budget)?;
    }
    require(rest.as_constant().as_ref() == Some(&answer.value), "the expected value is another")
}

fn lowered(monomial: &Monomial, variable: u32) -> Monomial {
    Monomial::new(monomial.powers().iter().map(|&(own, exponent)| (own, exponent - u32::from(own == variable))))
}

/// A symmetric matrix is semidefinite exactly if its first entry is positive or its first row zero, and what is left
/// after clearing that row and column is semidefinite too.
fn require_semidefinite(matrix: &Matrix, budget: &Budget) -> Checked {
    let (mut entries, count) = (matrix.entries().to_vec(), matrix.width());
    for first in 0..count {
        let pivot = entries[first * count + first].clone();
        require(!pivot.numerator().is_negative(), "a variance would be negative")?;
        for row in first + 1..count {
            if entries[first * count + row].is_zero() {
                continue;
            }
            require(!pivot.is_zero(), "a constant would be correlated")?;
            let factor = -entries[first * count + row].times(&pivot.reciprocal().unwrap_or_default(), budget)?;
            for column in row..count {
                let change = factor.times(&entries[first * count + column], budget)?;
                entries[row * count + column] = entries[row * count + column].plus(&change, budget)?;
            }
        }
    }
    Ok(())
}
