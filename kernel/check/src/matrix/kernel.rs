//! Rank, kernel and reduced echelon form: kernel vectors bound the rank from above, and a prime from below.

use jacobian_values::{Budget, Integer, Matrix, Rational};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::field::Span;
use super::lemmas::{gcd_of, products, require_shape};
use super::{Compact, Echelon, RankProof, Rectangle};
use crate::modulo::in_field;
use crate::polynomial::ring::Ring;
use crate::word::Prime;
use crate::{Checked, Only, Refusal, require};

/// The modulus, or over Q the certificate's prime.
pub(super) fn working_prime(prime: Option<u32>, ring: Ring) -> Checked<Integer> {
    let given = prime.and_then(|prime| Prime::new(prime.into())).map(|prime| prime.get().into());
    ring.modulus.cloned().or(given).ok_or_else(|| Refusal::wrong("the certificate names no prime"))
}

/// Modulo a prime, which over Q is never above the true rank.
fn rank_modulo(rows: &Matrix<Integer>, prime: Option<u32>, ring: Ring) -> Checked<usize> {
    Ok(in_field!(&working_prime(prime, ring)?, |field| Span::of(rows, field, ring.budget)?.rank()))
}

/// The rows of `vectors` are in the kernel and in normal form, and so are independent: each ends further right than the
/// one before, in a column where the others are zero. Over Q it is primitive and ends in a positive number, and modulo a
/// prime it ends in 1.
pub(super) fn require_kernel_vectors(rows: &Matrix<Integer>, vectors: &Matrix<Integer>, ring: Ring) -> Checked {
    require_shape(vectors, vectors.height(), rows.width())?;
    let mut ends = Vec::new();
    for vector in vectors.rows() {
        let end = vector.iter().rposition(|entry| !entry.is_zero()).filter(|end| ends.last() < Some(end));
        let end = end.ok_or_else(|| Refusal::wrong("a kernel vector does not end beyond the one before"))?;
        require(ends.iter().all(|earlier| vector[*earlier].is_zero()), "a kernel vector is not reduced by the others")?;
        let scaled = match ring.modulus {
            Some(_) => vector[end].is_one() && vector.iter().all(|entry| ring.is_residue(entry)),
            None => vector[end].is_positive() && gcd_of(vector, ring.budget)?.is_one(),
        };
        require(scaled, "a kernel vector is not scaled to its normal form")?;
        ends.push(end);
    }
    for image in products(rows, vectors, ring.budget)?.into_entries() {
        require(ring.integer(image)?.is_zero(), "a vector is not in the kernel")?;
    }
    Ok(())
}

fn require_kernel(rows: &Matrix<Integer>, basis: &Matrix<Integer>, prime: Option<u32>, ring: Ring) -> Checked {
    require_kernel_vectors(rows, basis, ring)?;
    require(rank_modulo(rows, prime, ring)? + basis.height() == rows.width(), "the kernel may be larger")
}

pub(super) fn kernel(
    Rectangle { matrix, modulus }: &Rectangle,
    Only { value }: &Only<Matrix<Integer>>,
    RankProof { prime, primality, .. }: &RankProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    require_kernel(&ring.cleared(matrix)?.0, value, *prime, ring)
}

/// The certificate is about the matrix, transposed if it is wider than high, so that the kernel is the smaller one.
pub(super) fn rank(
    Rectangle { matrix, modulus }: &Rectangle,
    Only { value }: &Only<Integer>,
    RankProof { prime, kernel, primality }: &RankProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    let transpose = (matrix.width() > matrix.height()).then(|| matrix.transposed(budget)).transpose()?;
    let rows = ring.cleared(transpose.as_ref().unwrap_or(matrix))?.0;
    require(value.to_usize() == Some(certified_rank(&rows, *prime, kernel, ring)?), "the rank is wrong")
}

pub(crate) fn certified_rank(
    rows: &Matrix<Integer>,
    prime: Option<u32>,
    kernel: &Option<Compact<Integer>>,
    ring: Ring,
) -> Checked<usize> {
    if ring.modulus.is_some() {
        return rank_modulo(rows, None, ring);
    }
    let none = Matrix::default();
    let basis = kernel.as_deref().unwrap_or(&none);
    require_kernel(rows, basis, prime, ring)?;
    Ok(rows.width() - basis.height())
}

/// The answer R is in reduced echelon form, and its nonzero rows span those of A: a row of A can only be the
/// combination that its entries in the pivots' columns give. They span no more, because A has as large a rank.
pub(super) fn rref(
    Rectangle { matrix, modulus }: &Rectangle,
    Echelon { value, pivots }: &Echelon,
    RankProof { prime, primality, .. }: &RankProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    require_shape(value, matrix.height(), matrix.width())?;
    ring.require_residues(value.entries())?;
    let pivots: Vec<_> = pivots.iter().map(|pivot| *pivot as usize).collect();
    require(
        pivots.len() <= value.height() && pivots.is_sorted_by(|left, right| left < right),
        "the pivots are not in order",
    )?;
    for (at, row) in value.rows().enumerate() {
        let lead = row.iter().position(|entry| !entry.is_zero());
        require(lead == pivots.get(at).copied(), "a row does not start at its pivot")?;
    }
    let (nonzero, all): (Vec<_>, Vec<_>) = ((0..pivots.len()).collect(), (0..matrix.height()).collect());
    let unit = value.part(&nonzero, &pivots, budget)? == Matrix::identity(pivots.len(), budget)?;
    require(unit, "the pivots' columns are not those of the identity")?;
    let free: Vec<_> = (0..matrix.width()).filter(|column| pivots.binary_search(column).is_err()).collect();
    let spanned = ring.product(&matrix.part(&all, &pivots, budget)?, &value.part(&nonzero, &free, budget)?)?;
    let reduced = matrix.part(&all, &free, budget)?.try_map(|entry: &Rational| ring.number(entry))?;
    require(spanned == reduced, "a row of the matrix is not in the span of the answer")?;
    require(rank_modulo(&ring.cleared(matrix)?.0, *prime, ring)? == pivots.len(), "the rank may be smaller")
}
