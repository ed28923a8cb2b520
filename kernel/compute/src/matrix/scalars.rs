//! Prime fields of three sizes behind one trait, so that each algorithm is written once.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use jacobian_values::{Budget, Matrix, Stop};

use super::bounds::{longest, short};
use super::float::{self, Clearing, Small};
use super::grid::{Grid, Product, aligned};
use crate::integer::big::bits;
use crate::integer::euclid::extended_gcd;
use crate::modular::{Field, vector};

/// Zero is the default element, and has no other form.
pub trait Scalars: Sync {
    type Element: Clone + Default + PartialEq + Send + Sync;

    fn element(&self, number: &IBig) -> Self::Element;

    /// From 0 to p - 1.
    fn integer(&self, element: &Self::Element) -> IBig;

    fn negative(&self, element: &Self::Element) -> Self::Element;

    fn inverse(&self, element: &Self::Element, budget: &Budget) -> Result<Self::Element, Stop>;

    fn scale(&self, row: &mut [Self::Element], factor: &Self::Element, budget: &Budget) -> Result<(), Stop>;

    fn add_product(&self, product: Product<Self::Element>, budget: &Budget) -> Result<(), Stop>;

    /// Adds multiples of the first rows of a unit upper triangular `basis`, so that `vector` starts with as many
    /// zeros as `multiples` has places to record them.
    fn clear(
        &self,
        vector: &mut [Self::Element],
        basis: &Grid<Self::Element>,
        multiples: &mut [Self::Element],
        budget: &Budget,
    ) -> Result<(), Stop> {
        for (row, multiple) in multiples.iter_mut().enumerate() {
            *multiple = self.negative(&vector[row]);
            let (factors, from) = (std::slice::from_ref(&*multiple), aligned(row));
            self.add_product(Product::combination(&mut vector[from..], factors, basis.at(row, from)), budget)?;
        }
        Ok(())
    }

    fn one(&self) -> Self::Element {
        self.element(&IBig::ONE)
    }

    fn grid(&self, matrix: &Matrix<IBig>, budget: &Budget) -> Result<Grid<Self::Element>, Stop> {
        let mut grid = Grid::zero(matrix.height(), matrix.width(), budget)?;
        for (index, row) in matrix.rows().enumerate() {
            budget.work(row.len().saturating_mul(10 + longest(row) as usize / 8))?;
            grid[index].iter_mut().zip(row).for_each(|(place, entry)| *place = self.element(entry));
        }
        Ok(grid)
    }
}

/// Evaluates `$work` with `$field` bound to the fastest arithmetic for a prime, where sums have up to `$terms` terms.
macro_rules! in_field {
    ($prime:expr, $terms:expr, |$field:ident| $work:expr) => {
        match u64::try_from($prime) {
            // Modulo 2, 1 and -1 would both be least residues.
            Ok(word) if word > 2 && word < $crate::matrix::float::Small::limit($terms) => {
                let $field = &$crate::matrix::float::Small::new($crate::modular::Field(word));
                $work
            }
            Ok(word) if word < 1 << 62 => {
                let $field = &$crate::modular::Field(word);
                $work
            }
            _ => {
                let $field = &$crate::matrix::scalars::Large($prime);
                $work
            }
        }
    };
}
pub(super) use in_field;

impl Scalars for Small {
    type Element = f64;

    #[inline]
    fn element(&self, number: &IBig) -> f64 {
        self.residue(short(number).unwrap_or_else(|| self.field.reduce(number) as f64))
    }

    fn integer(&self, element: &f64) -> IBig {
        self.word(*element).into()
    }

    #[inline]
    fn negative(&self, element: &f64) -> f64 {
        -element
    }

    fn inverse(&self, element: &f64, _: &Budget) -> Result<f64, Stop> {
        Ok(self.residue(self.field.inverse(self.word(*element)) as f64))
    }

    fn scale(&self, row: &mut [f64], factor: &f64, budget: &Budget) -> Result<(), Stop> {
        let (prime, factor, length) = (*self, *factor, row.len());
        vector::loops(
            #[inline(always)]
            move || row.iter_mut().for_each(|item| *item = prime.residue(*item * factor)),
        );
        budget.work(100 + length / 4)
    }

    fn add_product(&self, product: Product<f64>, budget: &Budget) -> Result<(), Stop> {
        float::add_product(product, Some(*self), budget)
    }

    fn clear(&self, vector: &mut [f64], basis: &Grid<f64>, multiples: &mut [f64], budget: &Budget) -> Result<(), Stop> {
        budget.work(multiples.len() * vector.len() / 8)?;
        vector::run(Clearing { prime: *self, vector, basis, multiples });
        Ok(())
    }
}

impl Scalars for Field {
    type Element = u64;

    fn element(&self, number: &IBig) -> u64 {
        self.reduce(number)
    }

    fn integer(&self, element: &u64) -> IBig {
        (*element).into()
    }

    fn negative(&self, element: &u64) -> u64 {
        self.minus(0, *element)
    }

    fn inverse(&self, element: &u64, _: &Budget) -> Result<u64, Stop> {
        Ok(Field::inverse(*self, *element))
    }

    fn scale(&self, row: &mut [u64], factor: &u64, budget: &Budget) -> Result<(), Stop> {
        row.iter_mut().for_each(|item| *item = self.times(*item, *factor));
        budget.work(5 * row.len())
    }

    fn add_product(&self, product: Product<u64>, budget: &Budget) -> Result<(), Stop> {
        super::words::add_product(*self, product, budget)
    }
}

/// A prime of any size.
pub struct Large<'a>(pub &'a IBig);

impl Large<'_> {
    fn charge(&self, products: usize, budget: &Budget) -> Result<(), Stop> {
        budget.work(products.saturating_mul(40 + (bits(self.0) as usize / 64).saturating_pow(2)))
    }
}

impl Scalars for Large<'_> {
    type Element = IBig;

    fn element(&self, number: &IBig) -> IBig {
        number.rem_euclid(self.0).into()
    }

    fn integer(&self, element: &IBig) -> IBig {
        element.clone()
    }

    fn negative(&self, element: &IBig) -> IBig {
        if element.is_zero() { IBig::ZERO } else { self.0 - element }
    }

    fn inverse(&self, element: &IBig, budget: &Budget) -> Result<IBig, Stop> {
        Ok(self.element(&extended_gcd(element.clone(), self.0.clone(), budget)?[1]))
    }

    fn scale(&self, row: &mut [IBig], factor: &IBig, budget: &Budget) -> Result<(), Stop> {
        row.iter_mut().for_each(|item| *item = &*item * factor % self.0);
        self.charge(row.len(), budget)
    }

    fn add_product(&self, product: Product<IBig>, budget: &Budget) -> Result<(), Stop> {
        let Product { target, left, right, height, depth, width } = product;
        for row in 0..height {
            let target = &mut target.items[row * target.stride..][..width];
            let factors = left.items[row * left.stride..][..depth].iter().enumerate();
            for (step, factor) in factors.filter(|(_, factor)| !factor.is_zero()) {
                self.charge(width, budget)?;
                target
                    .iter_mut()
                    .zip(&right.items[step * right.stride..])
                    .for_each(|(sum, item)| *sum += factor * item);
            }
            target.iter_mut().for_each(|sum| *sum %= self.0);
        }
        Ok(())
    }
}
