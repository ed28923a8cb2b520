//! Characteristic and minimal polynomials in a prime field, from the chains v, vA, vA^2, …

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::grid::{Grid, Product, aligned, padded};
use super::scalars::Scalars;

/// Chains in echelon form. Coordinates are renumbered, in the matrix too, so that vector k has its leading 1 at k.
struct Chains<'a, F: Scalars> {
    matrix: Grid<F::Element>,
    vectors: Grid<F::Element>,
    /// Row k is the polynomial in the matrix that takes its chain's start to vector k, modulo earlier chains, times
    /// the polynomials of those.
    polynomials: Grid<F::Element>,
    count: usize,
    field: &'a F,
    budget: &'a Budget,
}

impl<'a, F: Scalars> Chains<'a, F> {
    fn new(matrix: Grid<F::Element>, field: &'a F, budget: &'a Budget) -> Result<Self, Stop> {
        let order = matrix.height;
        let (vectors, mut polynomials) = (Grid::zero(order, order, budget)?, Grid::zero(order + 1, order + 1, budget)?);
        polynomials[0][0] = field.one();
        Ok(Chains { matrix, vectors, polynomials, count: 0, field, budget })
    }

    /// Adds the chain of a vector that is zero in the first `count` places.
    fn follow(&mut self, mut vector: Vec<F::Element>) -> Result<(), Stop> {
        let (field, budget, order, first) = (self.field, self.budget, self.matrix.height, self.count);
        let (zero, mut multiples) = (F::Element::default(), vec![F::Element::default(); order]);
        while let Some(lead) = (self.count..order).find(|at| vector[*at] != zero) {
            let at = self.count;
            if lead != at {
                vector.swap(at, lead);
                self.vectors.swap_columns(at, lead);
                self.matrix.swap_columns(at, lead);
                self.matrix.swap_rows(at, lead);
            }
            let inverse = field.inverse(&vector[at], budget)?;
            field.scale(&mut vector[aligned(at)..], &inverse, budget)?;
            field.scale(&mut self.polynomials[at][..padded(at + 1)], &inverse, budget)?;
            self.vectors[at].swap_with_slice(&mut vector);
            self.count += 1;
            let factors = &self.vectors[at][at..order];
            field.add_product(Product::combination(&mut vector, factors, self.matrix.at(at, 0)), budget)?;
            field.clear(&mut vector, &self.vectors, &mut multiples[..=at], budget)?;
            let (next, last) = self.polynomials.pair(at + 1, at, 0);
            next.items[1..=at + 1].clone_from_slice(&last.items[..=at]);
            // The polynomials form a triangle, so each strip of columns starts lower down.
            for column in (0..=at).step_by(64) {
                let (top, width) = (column.max(first), padded(at + 1 - column).min(64));
                let (next, earlier) = self.polynomials.pair(at + 1, top, column);
                let product = Product::combination(&mut next.items[..width], &multiples[top..=at], earlier);
                field.add_product(product, budget)?;
            }
        }
        Ok(())
    }

    /// The monic product of the chains' polynomials, from the constant up.
    fn polynomial(&self) -> Result<Vec<F::Element>, Stop> {
        let mut polynomial = self.polynomials[self.count][..=self.count].to_vec();
        let inverse = self.field.inverse(&polynomial[self.count], self.budget)?;
        self.field.scale(&mut polynomial, &inverse, self.budget)?;
        Ok(polynomial)
    }
}

pub fn characteristic<F: Scalars>(
    matrix: Grid<F::Element>,
    field: &F,
    budget: &Budget,
) -> Result<Vec<F::Element>, Stop> {
    let (order, mut chains) = (matrix.height, Chains::new(matrix, field, budget)?);
    while chains.count < order {
        let mut start = vec![F::Element::default(); padded(order)];
        start[chains.count] = field.one();
        chains.follow(start)?;
    }
    chains.polynomial()
}

/// The minimal polynomial, and a vector whose chain is as long as its degree.
///
/// A random vector's polynomial is taken once it also kills enough others to leave a chance of 2^-40 that it is a
/// proper divisor.
pub fn minimal<F: Scalars>(
    matrix: &Grid<F::Element>,
    field: &F,
    seed: u64,
    budget: &Budget,
) -> Result<(Vec<F::Element>, Vec<IBig>), Stop> {
    let (order, mut random) = (matrix.height, fastrand::Rng::with_seed(seed));
    let size = field.integer(&field.negative(&field.one())) + 1;
    let tests = 40u64.div_ceil((crate::integer::big::bits(&size) - 1).min(20));
    let mut draw = || {
        let vector: Vec<_> = (0..order).map(|_| IBig::from(random.u32(..1 << 20))).collect();
        let mut elements: Vec<_> = vector.iter().map(|entry| field.element(entry)).collect();
        elements.resize(padded(order), Default::default());
        (vector, elements)
    };
    'search: loop {
        let copy = Grid::from_fn(order, order, budget, |row, column| matrix[row][column].clone())?;
        let (mut chains, (witness, start)) = (Chains::new(copy, field, budget)?, draw());
        chains.follow(start)?;
        let polynomial = chains.polynomial()?;
        for _ in (0..tests).filter(|_| chains.count < order) {
            let vector = draw().1;
            let mut image = vector.clone();
            for coefficient in polynomial.iter().rev().skip(1) {
                let mut next = vector.clone();
                field.scale(&mut next, coefficient, budget)?;
                field.add_product(Product::combination(&mut next, &image[..order], matrix.at(0, 0)), budget)?;
                image = next;
            }
            if image.iter().any(|entry| *entry != Default::default()) {
                continue 'search;
            }
        }
        return Ok((polynomial, witness));
    }
}
