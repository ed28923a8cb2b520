//! Characteristic and minimal polynomials.

use jacobian_values::integer::product;
use jacobian_values::{Budget, Integer, Matrix, Polynomial, Rational};
use num_traits::{One, Zero};

use super::field::{Rows, Span, add_multiple, fractions, inverse};
use super::kernel::working_prime;
use super::lemmas::{cleared, dot};
use super::{FieldProof, MinimalProof, Square};
use crate::integer::multiplied;
use crate::modulo::{Residues, in_field};
use crate::polynomial::ring::Ring;
use crate::word::Prime;
use crate::{Checked, Only, require};

/// The coefficients, from the constant up, of a monic polynomial in x whose degree is at most `order`.
fn monic(polynomial: &Polynomial, order: usize, ring: Ring) -> Checked<Vec<Rational>> {
    require(polynomial.variables().all(|name| name == "x"), "the answer is not a polynomial in x")?;
    require(polynomial.leading_coefficient().is_some_and(Rational::is_one), "the answer is not monic")?;
    let mut coefficients = Vec::new();
    for (monomial, coefficient) in polynomial.terms().iter().rev() {
        let degree = monomial.powers().first().map_or(0, |(_, exponent)| *exponent as usize);
        require(degree <= order, "the degree is too high")?;
        coefficients.resize(degree, Rational::default());
        coefficients.push(coefficient.clone());
    }
    ring.require_residues(&coefficients)?;
    Ok(coefficients)
}

/// With A = D^-1 N for a diagonal D, det(D) times the polynomial is det(xD - N). Its coefficients are sums of principal
/// minors of N times entries of D, so by Hadamard's inequality they are at most the product of all d_i + |N_i|. The
/// answer agrees with it modulo primes whose product is more than the two can differ by.
pub(super) fn characteristic(
    Square { matrix, modulus }: &Square,
    Only { value }: &Only<Polynomial>,
    FieldProof { primality }: &FieldProof,
    budget: &Budget,
) -> Checked {
    const WRONG: &str = "the answer is not the characteristic polynomial";
    let ring = Ring::new(modulus, primality, budget)?;
    let (coefficients, (rows, multiples)) = (monic(value, matrix.height(), ring)?, ring.cleared(matrix)?);
    if let Some(prime) = ring.modulus {
        let expected: Vec<_> = in_field!(prime, |field| {
            hessenberg(fractions(&rows, &multiples, field, budget)?, field, budget)?
                .into_iter()
                .map(Rational::from)
                .collect()
        });
        return require(expected == coefficients, WRONG);
    }
    let (scale, mut bound) = (multiplied(&multiples, budget)?, Integer::one());
    for (row, multiple) in rows.rows().zip(&multiples) {
        bound = product(&bound, &(dot(row, row, budget)?.sqrt() + 1 + multiple), budget)?;
    }
    let (numerators, denominator) = cleared(&coefficients, budget)?;
    require((&scale % &denominator).is_zero(), WRONG)?;
    let longest = numerators.iter().map(Integer::bits).max().unwrap_or(0) + (&scale / &denominator).bits();
    let count = (bound.bits().max(longest) + 1).div_ceil(62) as usize;
    for prime in Prime::large().filter(|prime| prime.residue(&scale) != 0).take(count) {
        budget.work(10_000 + numerators.len().saturating_mul(longest as usize / 8))?;
        let (expected, below) =
            (hessenberg(fractions(&rows, &multiples, &prime, budget)?, &prime, budget)?, prime.residue(&denominator));
        let scaled = expected.into_iter().map(|coefficient| prime.times(coefficient, below));
        require(scaled.eq(numerators.iter().map(|numerator| prime.residue(numerator))), WRONG)?;
    }
    Ok(())
}

/// The characteristic polynomial, from the constant up. Similarities clear each column below its subdiagonal entry, and
/// then the polynomial of each leading block follows by expansion along its last column.
fn hessenberg<F: Residues>(mut rows: Rows<F>, field: &F, budget: &Budget) -> Checked<Vec<F::Residue>> {
    let order = rows.len();
    for next in 1..order {
        let Some(chosen) = (next..order).find(|row| !rows[*row][next - 1].is_zero()) else { continue };
        rows.swap(next, chosen);
        rows.iter_mut().for_each(|row| row.swap(next, chosen));
        let (pivot, inverse) = (rows[next].clone(), inverse(field, &rows[next][next - 1], budget)?);
        let factors: Vec<_> = rows[next + 1..].iter().map(|row| field.times(&row[next - 1], &inverse)).collect();
        for (row, factor) in rows[next + 1..].iter_mut().zip(&factors) {
            add_multiple(field, &mut row[next - 1..], &field.negative(factor), &pivot[next - 1..], budget)?;
        }
        // The inverse of those row operations acts on the columns.
        let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect::<Vec<_>>();
        let mut sum = column(next);
        for (at, factor) in (next + 1..).zip(&factors).filter(|(_, factor)| !factor.is_zero()) {
            add_multiple(field, &mut sum, factor, &column(at), budget)?;
        }
        rows.iter_mut().zip(sum).for_each(|(row, entry)| row[next] = entry);
    }
    let mut leading: Rows<F> = vec![vec![1.into()]];
    for last in 0..order {
        let mut polynomial = [&[F::Residue::zero()], &leading[last][..]].concat();
        let mut weight = field.negative(&1.into());
        for row in (0..=last).rev() {
            add_multiple(field, &mut polynomial, &field.times(&weight, &rows[row][last]), &leading[row], budget)?;
            weight = field.times(&weight, &rows[row][row.saturating_sub(1)]);
        }
        leading.push(polynomial);
    }
    Ok(leading.swap_remove(order))
}

/// No polynomial of lower degree kills the certificate's vector. The answer m kills rows g whose chains g, gA, gA^2, …
/// span everything, and so m(A) = 0. Rows that are independent modulo a prime are so over Q.
pub(super) fn minimal(
    Square { matrix, modulus }: &Square,
    Only { value }: &Only<Polynomial>,
    MinimalProof { vector, prime, primality }: &MinimalProof,
    budget: &Budget,
) -> Checked {
    let (ring, order) = (Ring::new(modulus, primality, budget)?, matrix.height());
    let coefficients = cleared(&monic(value, order, ring)?, budget)?.0;
    require(vector.len() == order, "the vector has the wrong length")?;
    let (rows, multiples) = ring.cleared(matrix)?;
    let starts = in_field!(&working_prime(*prime, ring)?, |field| {
        generators(&fractions(&rows, &multiples, field, budget)?, vector, coefficients.len() - 1, field, budget)?
    });
    // With A = B/d, Horner's rule gives g m(A) times a power of d.
    let (entries, denominator) = cleared(matrix.transposed(budget)?.entries(), budget)?;
    let columns = Matrix::new(order, order, entries);
    for start in starts {
        let (mut image, mut scale) = (vec![Integer::ZERO; order], Integer::one());
        for coefficient in coefficients.iter().rev() {
            let weight = product(coefficient, &scale, budget)?;
            let entry = |(column, own)| ring.integer(dot(column, &image, budget)? + product(own, &weight, budget)?);
            image = columns.rows().zip(&start).map(entry).collect::<Result<_, _>>()?;
            scale = ring.integer(product(&scale, &denominator, budget)?)?;
        }
        require(image.iter().all(Zero::is_zero), "the polynomial does not vanish at the matrix")?;
    }
    Ok(())
}

/// Rows whose chains span everything: `first`, whose chain must be `degree` long, and then unit rows.
fn generators<F: Residues>(
    rows: &Rows<F>,
    first: &[Integer],
    degree: usize,
    field: &F,
    budget: &Budget,
) -> Checked<Vec<Vec<Integer>>> {
    let (order, mut span, mut starts) = (rows.len(), Span::new(field), Vec::new());
    let units = (0..order).map(|one| (0..order).map(|at| Integer::from(at == one)).collect());
    for start in [first.to_vec()].into_iter().chain(units) {
        let (before, mut link): (_, Vec<_>) = (span.rank(), start.iter().map(|entry| field.residue(entry)).collect());
        while span.rank() < order && span.insert(link.clone(), budget)? {
            let factors = std::mem::replace(&mut link, vec![F::Residue::zero(); order]);
            factors
                .iter()
                .zip(rows)
                .try_for_each(|(factor, row)| add_multiple(field, &mut link, factor, row, budget))?;
        }
        require(span.rank() >= degree, "a polynomial of lower degree may vanish at the matrix")?;
        if span.rank() > before {
            starts.push(start);
        }
    }
    Ok(starts)
}
