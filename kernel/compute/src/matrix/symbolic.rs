//! Matrices of polynomials. With a modulus, the answer over Q is reduced.

use jacobian_values::{Budget, Matrix, Modulus, Monomial, Names, Polynomial, Rational, Stop, merge_names};

use super::fractions::residue;
use super::prime_of;
use crate::integer::big::from_big;
use crate::polynomial::determinant::determinant;
use crate::polynomial::sparse::Sparse;

fn names<'a>(entries: impl IntoIterator<Item = &'a Polynomial>) -> Names {
    merge_names(entries.into_iter().flat_map(Polynomial::variables))
}

fn sparse(matrix: &Matrix<Polynomial>, names: &Names, budget: &Budget) -> Result<Matrix<Sparse>, Stop> {
    matrix.try_map(|entry| Sparse::from_polynomial(entry, names, budget))
}

fn finished(sum: Sparse, names: &Names, modulus: &Option<Modulus>, budget: &Budget) -> Result<Polynomial, Stop> {
    let polynomial = sum.into_polynomial(names, budget)?;
    let Some(prime) = prime_of(modulus) else { return Ok(polynomial) };
    let term = |(monomial, coefficient): &(Monomial, Rational)| {
        Ok((monomial.clone(), from_big(&residue(coefficient, &prime, budget)?).into()))
    };
    Polynomial::new(polynomial.names().clone(), polynomial.terms().iter().map(term).collect::<Result<_, _>>()?, budget)
}

pub fn polynomial_determinant(
    matrix: &Matrix<Polynomial>,
    modulus: &Option<Modulus>,
    budget: &Budget,
) -> Result<Polynomial, Stop> {
    let names = names(matrix.entries());
    finished(determinant(sparse(matrix, &names, budget)?.into_rows(), budget)?, &names, modulus, budget)
}

pub fn polynomial_product(
    left: &Matrix<Polynomial>,
    right: &Matrix<Polynomial>,
    modulus: &Option<Modulus>,
    budget: &Budget,
) -> Result<Matrix<Polynomial>, Stop> {
    let names = names(left.entries().iter().chain(right.entries()));
    let (left, right) = (sparse(left, &names, budget)?, sparse(right, &names, budget)?);
    Matrix::from_fn(left.height(), right.width(), budget, |row, column| (row, column))?.try_map(|&(row, column)| {
        budget.work(50 + 20 * left.width())?;
        let terms = left[row].iter().zip(right.rows()).map(|(own, other)| own.times(&other[column], budget));
        finished(Sparse::sum(terms.collect::<Result<_, _>>()?, budget)?, &names, modulus, budget)
    })
}

pub fn sum(summands: &[Polynomial], modulus: &Option<Modulus>, budget: &Budget) -> Result<Polynomial, Stop> {
    let names = names(summands);
    let summands = summands.iter().map(|summand| Sparse::from_polynomial(summand, &names, budget));
    finished(Sparse::sum(summands.collect::<Result<_, _>>()?, budget)?, &names, modulus, budget)
}
