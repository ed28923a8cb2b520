//! Characteristic and minimal polynomials over Q, from their images modulo primes.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Matrix, Modulus, Monomial, Polynomial, Stop};

use super::bounds::Squares;
use super::float::Small;
use super::fractions::{Cleared, integers};
use super::grid::Grid;
use super::residues::{Residues, combine, for_each_prime, take_primes};
use super::scalars::{Scalars, in_field};
use super::{krylov, prime_of};
use crate::integer::big::product;
use crate::integer::lists::seed_of;

/// The matrix D^-1 N, for a diagonal D. Both its polynomials have integer coefficients once multiplied by det D.
struct Images<'a> {
    cleared: &'a Cleared,
    residues: Residues,
    scale: IBig,
    /// Bounds the coefficients of det(xD - N), which are sums of principal minors, by Hadamard's inequality.
    characteristic_bits: f64,
    /// Bounds 1 plus the magnitude of each eigenvalue.
    root_bits: f64,
}

impl<'a> Images<'a> {
    fn new(cleared: &'a Cleared, budget: &Budget) -> Result<Self, Stop> {
        let (mut scale, mut characteristic_bits, mut root_bits) = (IBig::ONE, 2.0, 0.0);
        for (row, denominator) in cleared.rows() {
            scale = product(&scale, denominator, budget)?;
            let [above, below] = [row, std::slice::from_ref(denominator)].map(|entries| Squares::of(entries).bits());
            characteristic_bits += above.max(below) + (1.0 + (-(above - below).abs()).exp2()).log2();
            root_bits = f64::max(root_bits, (above - below).max(0.0) + (row.len() as f64).log2() / 2.0 + 1.0);
        }
        let residues = Residues::new(&cleared.numerators, budget)?;
        Ok(Images { cleared, residues, scale, characteristic_bits, root_bits })
    }

    fn primes(&self) -> impl Iterator<Item = Small> {
        Small::primes(self.cleared.denominators.len()).filter(|prime| prime.field.reduce(&self.scale) != 0)
    }

    fn matrix(&self, prime: Small, budget: &Budget) -> Result<Grid<f64>, Stop> {
        let mut grid = self.residues.modulo(prime, budget)?;
        for (row, denominator) in self.cleared.denominators.iter().enumerate().filter(|(_, own)| !own.is_one()) {
            prime.scale(&mut grid[row], &prime.inverse(&prime.element(denominator), budget)?, budget)?;
        }
        Ok(grid)
    }

    fn polynomial(&self, mut images: Vec<(Small, Vec<f64>)>, budget: &Budget) -> Result<Polynomial, Stop> {
        for (prime, image) in &mut images {
            prime.scale(image, &prime.element(&self.scale), budget)?;
        }
        polynomial(combine(&images, budget)?, self.scale.clone(), budget)
    }
}

fn polynomial(coefficients: Vec<IBig>, denominator: IBig, budget: &Budget) -> Result<Polynomial, Stop> {
    let cleared =
        Cleared { numerators: Matrix::new(1, coefficients.len(), coefficients), denominators: vec![denominator] };
    let powers = (0..).map(|degree| Monomial::new([(0, degree)]));
    Polynomial::new(["x".to_owned()].into(), powers.zip(cleared.to_fractions(budget)?.into_entries()).collect(), budget)
}

fn from_residues<F: Scalars>(coefficients: &[F::Element], field: &F, budget: &Budget) -> Result<Polynomial, Stop> {
    polynomial(coefficients.iter().map(|coefficient| field.integer(coefficient)).collect(), IBig::ONE, budget)
}

/// det(xI - A), for a square matrix.
pub fn characteristic_polynomial(
    matrix: &Matrix,
    modulus: &Option<Modulus>,
    budget: &Budget,
) -> Result<Polynomial, Stop> {
    let (prime, order) = (prime_of(modulus), matrix.height());
    let cleared = Cleared::new(matrix, prime.as_ref(), budget)?;
    if let Some(prime) = &prime {
        return in_field!(prime, order, |field| {
            from_residues(
                &krylov::characteristic(field.grid(&cleared.numerators, budget)?, field, budget)?,
                field,
                budget,
            )
        });
    }
    let images = Images::new(&cleared, budget)?;
    let primes = take_primes(&mut images.primes(), images.characteristic_bits, budget)?;
    let image = |prime| Ok((prime, krylov::characteristic(images.matrix(prime, budget)?, &prime, budget)?));
    images.polynomial(for_each_prime(&primes, order, image)?, budget)
}

pub struct Minimal {
    pub polynomial: Polynomial,
    /// A row whose images under the powers below the degree are independent: over Q, modulo `prime`.
    pub vector: Vec<Integer>,
    pub prime: Option<u32>,
}

/// Of a square matrix.
pub fn minimal_polynomial(matrix: &Matrix, modulus: &Option<Modulus>, budget: &Budget) -> Result<Minimal, Stop> {
    let (prime, order) = (prime_of(modulus), matrix.height());
    let cleared = Cleared::new(matrix, prime.as_ref(), budget)?;
    let seed = seed_of(cleared.numerators.entries());
    if let Some(prime) = &prime {
        return in_field!(prime, order, |field| {
            let grid = field.grid(&cleared.numerators, budget)?;
            let (coefficients, vector) = krylov::minimal(&grid, field, seed, budget)?;
            Ok(Minimal {
                polynomial: from_residues(&coefficients, field, budget)?,
                vector: integers(&vector),
                prime: None,
            })
        });
    }
    let images = Images::new(&cleared, budget)?;
    let image = |prime| Ok((prime, krylov::minimal(&images.matrix(prime, budget)?, &prime, seed, budget)?));
    let (mut primes, mut found, mut missing) = (images.primes(), Vec::new(), 1.0);
    while missing > 0.0 {
        found.extend(for_each_prime(&take_primes(&mut primes, missing, budget)?, order, image)?);
        // An unlucky prime lowers the degree.
        let length = found.iter().map(|(_, (image, _))| image.len()).max().expect("there is a prime");
        found.retain(|(_, (image, _))| image.len() == length);
        // Mignotte's bound for a factor of the characteristic polynomial, or that from the size of the roots.
        let by_roots = Squares::of(std::slice::from_ref(&images.scale)).bits() + length as f64 * images.root_bits;
        let needed = by_roots.min(images.characteristic_bits + length as f64) + 48.0;
        missing = needed - found.iter().map(|(prime, _)| prime.bits()).sum::<f64>();
    }
    let (vector, prime) = (integers(&found[0].1.1), Some(found[0].0.field.0 as u32));
    let polynomial =
        images.polynomial(found.into_iter().map(|(prime, (image, _))| (prime, image)).collect(), budget)?;
    Ok(Minimal { polynomial, vector, prime })
}
