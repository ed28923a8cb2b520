//! Algorithms on polynomial maps over Q.

mod collision;
mod inverse;

pub(crate) use collision::fractions_of_height;
pub use collision::{default_height, find_collision};
pub use inverse::{Inversion, find_inverse};
use jacobian_values::{Budget, Names, Polynomial, Rational, Stop, Variables, merge_names};

use crate::polynomial::determinant::determinant;
use crate::polynomial::sparse::Sparse;

/// A map whose variables are numbered alphabetically, as [`Sparse`] needs, whatever the caller's order.
pub struct Map {
    names: Names,
    components: Vec<Sparse>,
    /// The number of each of the caller's coordinates.
    coordinates: Vec<u32>,
}

impl Map {
    /// `variables` includes every name that occurs.
    pub fn new(components: &[Polynomial], variables: &Variables, budget: &Budget) -> Result<Self, Stop> {
        let names = merge_names(variables.iter());
        let mut coordinates = vec![0; names.len()];
        for (number, name) in (0..).zip(names.iter()) {
            coordinates[variables.position(name).expect("the same names")] = number;
        }
        Ok(Map { components: all_sparse(components, &names, budget)?, names, coordinates })
    }

    /// One item for each coordinate, put in the order of the names.
    fn by_name(&self, items: impl IntoIterator<Item = Sparse>) -> Vec<Sparse> {
        let mut sorted = vec![Sparse::default(); self.names.len()];
        self.coordinates.iter().zip(items).for_each(|(number, item)| sorted[*number as usize] = item);
        sorted
    }

    pub fn image(&self, point: &[Rational], budget: &Budget) -> Result<Vec<Rational>, Stop> {
        let values = substitute_all(&self.components, &self.by_name(point.iter().map(Sparse::rational)), budget)?;
        values.iter().map(|value| value.to_rational(budget)).collect()
    }

    /// This map after `inner`.
    pub fn after(&self, inner: &[Polynomial], budget: &Budget) -> Result<Vec<Polynomial>, Stop> {
        let names = merge_names(inner.iter().flat_map(Polynomial::variables));
        let images = self.by_name(all_sparse(inner, &names, budget)?);
        all_named(substitute_all(&self.components, &images, budget)?, &names, budget)
    }

    fn partials(&self, budget: &Budget) -> Result<Vec<Vec<Sparse>>, Stop> {
        budget.allocate(self.components.len() as u64 * self.names.len() as u64, 4 * size_of::<Sparse>() as u64)?;
        let row =
            |component: &Sparse| self.coordinates.iter().map(|number| component.derivative(*number, budget)).collect();
        self.components.iter().map(row).collect()
    }

    pub fn jacobian(&self, budget: &Budget) -> Result<Vec<Vec<Polynomial>>, Stop> {
        self.partials(budget)?.into_iter().map(|row| all_named(row, &self.names, budget)).collect()
    }

    /// Of a square map.
    pub fn jacobian_determinant(&self, budget: &Budget) -> Result<Polynomial, Stop> {
        determinant(self.partials(budget)?, budget)?.into_polynomial(&self.names, budget)
    }
}

fn all_sparse(polynomials: &[Polynomial], names: &Names, budget: &Budget) -> Result<Vec<Sparse>, Stop> {
    polynomials.iter().map(|polynomial| Sparse::from_polynomial(polynomial, names, budget)).collect()
}

fn all_named(polynomials: Vec<Sparse>, names: &Names, budget: &Budget) -> Result<Vec<Polynomial>, Stop> {
    polynomials.into_iter().map(|polynomial| polynomial.into_polynomial(names, budget)).collect()
}

fn substitute_all(polynomials: &[Sparse], images: &[Sparse], budget: &Budget) -> Result<Vec<Sparse>, Stop> {
    polynomials.iter().map(|polynomial| polynomial.substitute(images, None, budget)).collect()
}
