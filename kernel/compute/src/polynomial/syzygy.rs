//! The least degree of a relation among the partial derivatives of a form in three variables.

use dashu_int::IBig;
use jacobian_values::{Error, Matrix, Modulus, Monomial, Polynomial, Rational, Stop};

use super::ring::Ring;
use super::sparse::Sparse;
use crate::integer::big::{from_big, to_big};
use crate::matrix;
use crate::modular::Field;

pub struct Syzygy {
    pub degree: u32,
    /// One multiplier for each partial derivative.
    pub relation: Vec<Polynomial>,
    /// Modulo this there is no relation of a lower degree.
    pub prime: Modulus,
}

/// A relation times a variable is a relation, so the least degree is found by bisection. Any two partials have one
/// of their own degree.
pub fn syzygy(form: &Polynomial, ring: &Ring) -> Result<Syzygy, Error> {
    let (form, budget) = (ring.read(form)?, ring.budget);
    let numerators = Sparse { denominator: IBig::ONE, ..form };
    let partials = (0..3).map(|variable| ring.derivative(&numerators, variable)).collect::<Result<Vec<_>, _>>()?;
    let most = u32::try_from(partials.iter().map(Sparse::degree).max().unwrap_or(0)).map_err(|_| Stop::MEMORY)?;
    let modulus = ring.modulus.as_ref().map(from_big).and_then(Modulus::new);
    let primes =
        modulus.clone().into_iter().chain(Field::below(1 << 22).filter_map(|field| Modulus::new(field.0.into())));
    for prime in primes {
        let (mut low, mut high) = (0, most);
        while low < high {
            // Low degrees cost little, and smooth curves need only the highest.
            let degree = if high == most && low > 3 { high - 1 } else { ((low + high) / 2).min(2 * low) };
            let products = products(&partials, degree, most, ring)?;
            let ((rank, _), _) = matrix::rank(&products, &Some(prime.clone()), budget)?;
            (low, high) = if rank < products.width() { (low, degree) } else { (degree + 1, high) };
        }
        let relation = if low == most && low > 0 {
            vec![partials[1].clone(), partials[0].clone().negated(), Sparse::default()]
        } else {
            let (kernel, _) = matrix::kernel(&products(&partials, low, most, ring)?, &modulus, budget)?;
            let Some(vector) = kernel.rows().next() else { continue };
            let multiplier = |entries: &[_]| {
                ring.sum(
                    monomials(low)
                        .zip(entries)
                        .map(|(monomial, entry)| Sparse::term(monomial, to_big(entry)))
                        .collect(),
                )
            };
            vector.chunks(vector.len() / 3).map(multiplier).collect::<Result<_, _>>()?
        };
        return Ok(Syzygy { degree: low, relation: ring.write_all(relation)?, prime });
    }
    Err(Stop::Limit("every prime below 2^22 divides a minor").into())
}

/// In the order of `place`.
fn monomials(degree: u32) -> impl Iterator<Item = Monomial> {
    (0..=degree).flat_map(move |rest| {
        (0..=rest).map(move |last| Monomial::new([(0, degree - rest), (1, rest - last), (2, last)]))
    })
}

fn place(monomial: &Monomial) -> usize {
    let (last, rest) = (monomial.exponent(2) as usize, (monomial.exponent(1) + monomial.exponent(2)) as usize);
    rest * (rest + 1) / 2 + last
}

/// A column for each partial, of degree `own`, times each monomial of this degree.
fn products(partials: &[Sparse], degree: u32, own: u32, ring: &Ring) -> Result<Matrix, Stop> {
    let count = |degree: u64| (degree + 1).saturating_mul(degree + 2) / 2;
    let (height, width) = (count(u64::from(degree) + u64::from(own)), count(degree.into()).saturating_mul(3));
    ring.budget.allocate(height.saturating_mul(width), size_of::<Rational>() as u64)?;
    let mut products = Matrix::from_fn(height as usize, width as usize, ring.budget, |_, _| Rational::default())?;
    for (column, (partial, monomial)) in
        partials.iter().flat_map(|partial| monomials(degree).map(move |monomial| (partial, monomial))).enumerate()
    {
        ring.budget.work(100 * partial.terms.len())?;
        for (own, coefficient) in &partial.terms {
            products[place(&own.times(&monomial)?)][column] = from_big(coefficient).into();
        }
    }
    Ok(products)
}
