//! Between matrices of fractions and matrices of integers.

use dashu_int::IBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::UnsignedAbs;
use jacobian_values::{Budget, Integer, Matrix, Rational, Stop};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::scalars::{Large, Scalars};
use crate::integer::big::{bits, from_big, to_big};
use crate::integer::euclid::gcd;
use crate::integer::lists;
use crate::parallel;

/// Rows of integers, each over a positive denominator of its own.
#[derive(Clone)]
pub struct Cleared {
    pub numerators: Matrix<IBig>,
    pub denominators: Vec<IBig>,
}

impl Cleared {
    pub fn whole(numerators: Matrix<IBig>) -> Self {
        Cleared { denominators: vec![IBig::ONE; numerators.height()], numerators }
    }

    /// With a prime, which divides no denominator, the numerators are residues and the denominators 1.
    pub fn new(matrix: &Matrix, prime: Option<&IBig>, budget: &Budget) -> Result<Self, Stop> {
        budget.allocate(matrix.entries().len() as u64, size_of::<IBig>() as u64)?;
        if let Some(prime) = prime {
            return Ok(Cleared::whole(matrix.try_map(|entry| residue(entry, prime, budget))?));
        }
        let mut cleared = Cleared::whole(
            matrix.map(|entry| entry.numerator().to_i64().map_or_else(|| to_big(entry.numerator()), IBig::from)),
        );
        for (index, row) in matrix.rows().enumerate().filter(|(_, row)| !row.iter().all(Rational::is_integer)) {
            let (mut numerators, common) = lists::cleared(row, budget)?;
            cleared.numerators[index].swap_with_slice(&mut numerators);
            cleared.denominators[index] = common;
        }
        Ok(cleared)
    }

    pub fn rows(&self) -> impl Iterator<Item = (&[IBig], &IBig)> {
        self.numerators.rows().zip(&self.denominators)
    }

    pub fn to_fractions(&self, budget: &Budget) -> Result<Matrix, Stop> {
        let size = self.denominators.first().map_or(0, bits) as usize * self.numerators.entries().len();
        let reduce = |(numerators, denominator)| lowest_terms(numerators, denominator, budget);
        let rows = match size > 1 << 20 {
            true => parallel::map(self.rows().collect(), reduce)?,
            false => self.rows().map(reduce).collect::<Result<_, _>>()?,
        };
        Ok(Matrix::from_rows(self.numerators.width(), rows))
    }
}

/// From 0 to p - 1. The prime does not divide the denominator.
pub fn residue(number: &Rational, prime: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    budget.number(number.numerator().bits())?;
    if let (true, Some(word), Ok(prime)) = (number.is_integer(), number.numerator().to_i64(), i64::try_from(prime)) {
        return Ok(word.rem_euclid(prime).into());
    }
    let (field, above) = (Large(prime), to_big(number.numerator()));
    if number.is_integer() {
        return Ok(field.element(&above));
    }
    Ok(field.element(&(above * field.inverse(&field.element(&to_big(number.denominator())), budget)?)))
}

/// What any numerator shares with the denominator divides what their product shares with it. That is mostly small,
/// and a product costs much less than a gcd.
fn lowest_terms(numerators: &[IBig], denominator: &IBig, budget: &Budget) -> Result<Vec<Rational>, Stop> {
    let mut shared = denominator.clone();
    if bits(denominator) > 256 && numerators.len() > 2 {
        let ring = ConstDivisor::new(denominator.unsigned_abs());
        let mut all = ring.reduce(1u8);
        for numerator in numerators.iter().filter(|numerator| !numerator.is_zero()) {
            budget.number(bits(numerator).max(bits(denominator)))?;
            all *= ring.reduce(numerator.unsigned_abs());
        }
        shared = gcd(&all.residue().into(), denominator, budget)?;
    }
    let mut reduced = FxHashMap::<IBig, Integer>::default();
    let fraction = |numerator: &IBig| {
        budget.work(30 + bits(numerator) as usize / 8)?;
        if denominator.is_one() || numerator.is_zero() {
            return Ok(from_big(numerator).into());
        }
        let common = gcd(numerator, &shared, budget)?;
        let above = if common.is_one() { from_big(numerator) } else { from_big(&(numerator / &common)) };
        let below = reduced.entry(common).or_insert_with_key(|common| from_big(&(denominator / common)));
        Ok(Rational::from_coprime(above, below.clone()))
    };
    numerators.iter().map(fraction).collect()
}

pub fn integers(numbers: &[IBig]) -> Vec<Integer> {
    numbers.iter().map(from_big).collect()
}
