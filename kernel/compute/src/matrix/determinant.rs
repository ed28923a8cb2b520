//! Determinants: a large divisor by lifting, and the rest modulo primes.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Matrix, Modulus, Rational, Stop};

use super::bounds::{hadamard, longest};
use super::elimination::{Elimination, Goal};
use super::float::Small;
use super::fractions::{Cleared, integers};
use super::lifting::{Lifter, weight};
use super::residues::{Residues, combine, for_each_prime, take_primes};
use super::scalars::{Scalars, in_field};
use super::system::{Over, System, until_lucky};
use super::{fraction_free, prime_of};
use crate::integer::big::{bits, from_big, product, to_rational};
use crate::integer::lists::make_primitive;

/// A vector that the matrix sends to multiples of `divisor`, and that shares no factor with it. Then `divisor`
/// divides the determinant. It is 0 for a singular matrix.
pub struct Divisor<T = Integer> {
    pub divisor: T,
    pub vector: Vec<T>,
}

impl Divisor<IBig> {
    pub(super) fn exported(&self) -> Divisor {
        Divisor { divisor: from_big(&self.divisor), vector: integers(&self.vector) }
    }
}

/// Of a square matrix. If `certify`, with a divisor of the determinant of its rows cleared of denominators, where one
/// helps.
pub fn determinant(
    matrix: &Matrix,
    modulus: &Option<Modulus>,
    certify: bool,
    budget: &Budget,
) -> Result<(Rational, Option<Divisor>), Stop> {
    let prime = prime_of(modulus);
    let Cleared { numerators, denominators } = Cleared::new(matrix, prime.as_ref(), budget)?;
    if let Some(prime) = &prime {
        let value = in_field!(prime, 128, |field| {
            field
                .integer(&Elimination::of(field.grid(&numerators, budget)?, Goal::Pivots, field, budget)?.determinant())
        });
        return Ok((from_big(&value).into(), None));
    }
    let helps = certify && matrix.height() > 4 && longest(numerators.entries()) < 64 * matrix.height() as u64;
    let (value, divisor) = of_integers(&numerators, helps, budget)?;
    let scale = denominators.iter().try_fold(IBig::ONE, |scale, own| product(&scale, own, budget))?;
    Ok((to_rational(&value, &scale, budget)?, divisor.as_ref().map(Divisor::exported)))
}

pub(super) fn of_integers(
    matrix: &Matrix<IBig>,
    with_vector: bool,
    budget: &Budget,
) -> Result<(IBig, Option<Divisor<IBig>>), Stop> {
    let order = matrix.height();
    // A digit by lifting costs two passes over all digits of the matrix. By a prime it costs one, and an elimination.
    let lifts = with_vector || (order >= 24 && longest(matrix.entries()) <= 2 * order as u64);
    let found = lifts.then(|| divisor(matrix, with_vector, budget)).transpose()?;
    let value = match found.as_ref().map_or(&IBig::ONE, |found| &found.divisor) {
        divisor if divisor.is_zero() => IBig::ZERO,
        _ if fraction_free::suits(order, matrix) => {
            fraction_free::triangulate(&mut matrix.clone().into_rows(), budget)?
        }
        divisor => cofactor(matrix, divisor, budget)? * divisor,
    };
    Ok((value, found.filter(|_| with_vector)))
}

/// The denominator of the solution for a random right-hand side. Its vector may be left out unless asked for.
fn divisor(matrix: &Matrix<IBig>, with_vector: bool, budget: &Budget) -> Result<Divisor<IBig>, Stop> {
    let (order, mut random) = (matrix.height(), fastrand::Rng::with_seed(2));
    let side = Matrix::from_fn(1, order, budget, |_, _| IBig::from(weight(&mut random)))?;
    until_lucky(matrix, None, |over| {
        let system = System::new(matrix, over, budget)?;
        if system.profile.rank() < order {
            let vector = system.first_of_kernel(1)?.map(Matrix::into_entries);
            return Ok(vector.map(|vector| Divisor { divisor: IBig::ZERO, vector }));
        }
        Ok(match over {
            Over::Rationals(prime) if !with_vector => Lifter::new(matrix, &system.profile, prime, false, budget)?
                .probe(&side[0], true, &mut random)?
                .map(|[_, divisor]| Divisor { divisor, vector: Vec::new() }),
            _ => {
                let Some(Cleared { numerators, denominators }) = system.solve(&side)? else { return Ok(None) };
                let mut vector = [denominators, numerators.into_entries()].concat();
                make_primitive(&mut vector, budget)?;
                Some(Divisor { divisor: vector.remove(0), vector })
            }
        })
    })
}

/// The determinant over one of its divisors.
fn cofactor(matrix: &Matrix<IBig>, divisor: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    let all: Vec<_> = (0..matrix.height()).collect();
    let needed = hadamard(matrix, &all, &all, budget)? - bits(divisor) as f64 + 2.0;
    let mut usable = Small::primes(128).filter(|prime| prime.field.reduce(divisor) != 0);
    let (primes, residues) = (take_primes(&mut usable, needed, budget)?, Residues::new(matrix, budget)?);
    let images = for_each_prime(&primes, all.len(), |prime| {
        let whole = Elimination::of(residues.modulo(prime, budget)?, Goal::Pivots, &prime, budget)?.determinant();
        Ok((prime, vec![prime.residue(whole * prime.inverse(&prime.element(divisor), budget)?)]))
    })?;
    Ok(combine(&images, budget)?.remove(0))
}
