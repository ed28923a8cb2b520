//! Reduced bases of lattices.

use jacobian_values::integer::{gcd, product};
use jacobian_values::{Budget, Integer, Matrix, Rational, fields};
use num_traits::{One, Signed};

use crate::matrix::lemmas::dot;
use crate::{Checked, Checker, Method, Only, Relation, Statement, Truth, require};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&REDUCED_BASIS];

type Rows = Vec<Vec<Integer>>;

fields! {
    pub struct Generators {
        /// Its rows generate the lattice. They may be dependent.
        matrix: Matrix,
    }

    /// Integer matrices: the basis is `forward` times the given rows, and those are `backward` times the basis.
    pub struct Transforms { forward: Rows, backward: Rows }
}

pub static REDUCED_BASIS: Relation<Generators, Only<Vec<Vec<Rational>>>, Transforms> = Relation {
    statement: Statement {
        id: "lattice.reduced_basis",
        version: 1,
        claim: "{value} is an LLL-reduced basis (delta 0.99, eta 1/2) of the lattice that the rows of {matrix} generate.",
        scope: "This lattice only. Reduced vectors are short, but need not be the shortest.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(reduced_basis),
};

/// Each set of rows lies in the other's lattice, so the lattices are one. A common scale changes no condition.
fn reduced_basis(
    Generators { matrix }: &Generators,
    Only { value }: &Only<Vec<Vec<Rational>>>,
    Transforms { forward, backward }: &Transforms,
    budget: &Budget,
) -> Checked {
    require(value.iter().all(|row| row.len() == matrix.width()), "a row of the basis has the wrong length")?;
    let mut scale = Integer::one();
    for entry in matrix.entries().iter().chain(value.iter().flatten()).filter(|entry| !entry.is_integer()) {
        scale = product(&scale, &(entry.denominator() / gcd(&scale, entry.denominator(), budget)?), budget)?;
    }
    let cleared = |row: &[Rational]| -> Result<Vec<_>, _> {
        row.iter().map(|entry| product(entry.numerator(), &(&scale / entry.denominator()), budget)).collect()
    };
    let given: Rows = matrix.rows().map(cleared).collect::<Result<_, _>>()?;
    let basis: Rows = value.iter().map(|row| cleared(row)).collect::<Result<_, _>>()?;
    require(is_product(&basis, forward, &given, budget)?, "the basis is not shown to lie in the lattice")?;
    require(is_product(&given, backward, &basis, budget)?, "the basis is not shown to generate the lattice")?;
    require_reduced(&basis, budget)
}

/// Whether each row of `whole` is the combination of `rows` that its `weights` give.
fn is_product(whole: &Rows, weights: &Rows, rows: &Rows, budget: &Budget) -> Checked<bool> {
    let mut agrees = whole.len() == weights.len() && weights.iter().all(|own| own.len() == rows.len());
    for at in 0..whole.first().map_or(0, Vec::len) {
        let column = Vec::from_iter(rows.iter().map(|row| row[at].clone()));
        for (row, weights) in whole.iter().zip(weights) {
            agrees = agrees && dot(weights, &column, budget)? == row[at];
        }
    }
    Ok(agrees)
}

/// Bareiss's elimination on the Gram matrix. With d(k) the Gram determinant of rows 0 to k, step k finds d(k) on the
/// diagonal and d(k)*mu(i, k) below it, and the squared Gram-Schmidt lengths are d(k)/d(k - 1).
fn require_reduced(basis: &Rows, budget: &Budget) -> Checked {
    budget.allocate((basis.len() as u64).pow(2), size_of::<Integer>() as u64)?;
    let lower = |(index, row): (usize, &Vec<_>)| basis[..=index].iter().map(|other| dot(row, other, budget)).collect();
    let mut gram: Rows = basis.iter().enumerate().map(lower).collect::<Result<_, _>>()?;
    let mut previous = Integer::one();
    for k in 0..gram.len() {
        let column: Vec<Integer> = gram[k..].iter().map(|row| row[k].clone()).collect();
        let (pivot, below) = (&column[0], &column[1..]);
        require(pivot.is_positive(), "the rows of the basis are dependent")?;
        require(below.iter().all(|scaled| scaled.abs() * 2 <= *pivot), "a Gram-Schmidt coefficient is above 1/2")?;
        if let Some(next) = gram.get(k + 1) {
            // That entry over `previous` is the squared length of row k + 1 beyond the rows before k.
            require(&next[k + 1] * 100 >= pivot * 99, "Lovász's condition fails")?;
        }
        for (row, own) in gram[k + 1..].iter_mut().zip(below) {
            for (entry, other) in row[k + 1..].iter_mut().zip(below) {
                *entry = (product(entry, pivot, budget)? - product(own, other, budget)?) / &previous;
            }
        }
        previous = pivot.clone();
    }
    Ok(())
}
