//! Integer vectors whose dot products mostly need only words, and subspaces of them.

use std::borrow::Cow;
use std::cmp::Ordering;

use jacobian_values::integer::product;
use jacobian_values::{Budget, Integer, Rational, Stop};
use num_integer::Integer as _;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::matrix::lemmas::{cleared, dot, gcd_of};

/// Fewer than 2^30 products of such words fit in 127 bits.
const HEAD_BITS: u64 = 48;

#[derive(Clone, Debug, PartialEq)]
pub struct Vector {
    /// The entries over one power of two, rounded down.
    heads: Vec<i64>,
    /// The entries, unless the heads are just those.
    long: Option<Vec<Integer>>,
    /// The largest magnitude of a head.
    height: u64,
}

impl Vector {
    fn of(heads: Vec<i64>, long: Option<Vec<Integer>>) -> Self {
        Vector { height: heads.iter().map(|head| head.unsigned_abs()).max().unwrap_or(0), heads, long }
    }

    pub fn new(entries: &[Integer]) -> Self {
        let shift = entries.iter().map(Integer::bits).max().unwrap_or(0).saturating_sub(HEAD_BITS);
        let head = |entry: &Integer| if shift == 0 { entry.to_i64() } else { (entry >> shift).to_i64() };
        let heads = entries.iter().map(|entry| head(entry).expect("it was shortened")).collect();
        Vector::of(heads, (shift > 0).then(|| entries.to_vec()))
    }

    /// A positive multiple of the fractions.
    pub fn along(entries: &[Rational], budget: &Budget) -> Result<Self, Stop> {
        budget.work(50 * entries.len())?;
        Ok(Vector::new(&cleared(entries, budget)?.0))
    }

    pub fn unit(place: usize, length: usize) -> Self {
        Vector::of((0..length).map(|at| (at == place).into()).collect(), None)
    }

    pub fn entries(&self) -> Cow<'_, [Integer]> {
        self.long.as_ref().map_or_else(|| self.heads.iter().map(|head| Integer::from(*head)).collect(), Cow::from)
    }

    pub fn entry(&self, place: usize) -> Integer {
        self.long.as_ref().map_or_else(|| self.heads[place].into(), |long| long[place].clone())
    }

    pub fn length(&self) -> usize {
        self.heads.len()
    }

    pub fn has(&self, place: usize) -> bool {
        self.long.as_ref().map_or(self.heads[place] != 0, |long| !long[place].is_zero())
    }

    /// The place of the last entry that is not 0.
    pub fn last(&self) -> Option<usize> {
        (0..self.length()).rfind(|place| self.has(*place))
    }

    #[inline]
    fn rough_dot(&self, other: &Vector) -> i128 {
        let term = |(left, right): (&i64, &i64)| i128::from(*left).wrapping_mul(i128::from(*right));
        self.heads.iter().zip(&other.heads).map(term).fold(0, i128::wrapping_add)
    }

    pub fn dot(&self, other: &Vector, budget: &Budget) -> Result<Integer, Stop> {
        if self.long.is_none() && other.long.is_none() {
            return budget.work(30 + self.length()).map(|()| self.rough_dot(other).into());
        }
        dot(&self.entries(), &other.entries(), budget)
    }

    /// Of the dot product. A rounded head is short by less than 1, which moves its product by less than the other
    /// vector's height plus 1.
    #[inline]
    pub fn sign(&self, other: &Vector, budget: &Budget) -> Result<Ordering, Stop> {
        budget.work(2 + self.length())?;
        let slip = |rounded: &Vector, factor: &Vector| if rounded.long.is_some() { factor.height + 1 } else { 0 };
        let (rough, error) = (self.rough_dot(other), slip(self, other) + slip(other, self));
        if rough.unsigned_abs() >= u128::from(error) * self.length() as u128 {
            return Ok(rough.cmp(&0));
        }
        Ok(self.dot(other, budget)?.cmp(&Integer::ZERO))
    }

    /// A positive multiple of `a*self - b*other`.
    pub fn combined(&self, a: &Integer, other: &Vector, b: &Integer, budget: &Budget) -> Result<Vector, Stop> {
        budget.work(50 + 20 * self.length())?;
        if let (None, None, Some(a), Some(b)) = (&self.long, &other.long, a.to_i64(), b.to_i64()) {
            let term =
                |(left, right): (&i64, &i64)| i128::from(a) * i128::from(*left) - i128::from(b) * i128::from(*right);
            let terms = self.heads.iter().zip(&other.heads).map(term);
            if let Some(mut heads) =
                terms.map(|term| (term.abs() >> HEAD_BITS == 0).then_some(term as i64)).collect::<Option<Vec<_>>>()
            {
                let common = heads.iter().fold(0, |common, head| if common == 1 { 1 } else { head.gcd(&common) });
                heads.iter_mut().filter(|_| common > 1).for_each(|head| *head /= common);
                return Ok(Vector::of(heads, None));
            }
        }
        let term = |(left, right)| Ok(product(a, left, budget)? - product(b, right, budget)?);
        let entries = self.entries().iter().zip(&*other.entries()).map(term).collect::<Result<Vec<_>, Stop>>()?;
        let common = gcd_of(&entries, budget)?.max(1.into());
        Ok(Vector::new(&entries.into_iter().map(|entry| entry / &common).collect::<Vec<_>>()))
    }

    /// A positive multiple of this vector, moved along `line` until `row` is 0 on it. The row is not 0 on the line.
    pub fn moved(&self, line: &Vector, row: &Vector, budget: &Budget) -> Result<Vector, Stop> {
        let (rate, value) = (row.dot(line, budget)?, row.dot(self, budget)?);
        if value.is_zero() {
            Ok(self.clone())
        } else {
            self.combined(&rate.abs(), line, &(value * rate.signum()), budget)
        }
    }
}

/// A basis in reduced echelon form: each vector ends at a place of its own, in rising order, where the others are 0.
#[derive(Clone)]
pub struct Subspace(pub Vec<Vector>);

impl Subspace {
    pub fn whole(length: usize, budget: &Budget) -> Result<Self, Stop> {
        budget.allocate((length as u64).pow(2), 40)?;
        Ok(Subspace((0..length).map(|place| Vector::unit(place, length)).collect()))
    }

    /// The first vector on which the row is not 0.
    pub fn crossing(&self, row: &Vector, budget: &Budget) -> Result<Option<usize>, Stop> {
        for (at, line) in self.0.iter().enumerate() {
            if row.sign(line, budget)?.is_ne() {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// Keeps the part where the row is 0, and gives the vector that this takes out, if it takes one.
    pub fn restrict(&mut self, row: &Vector, budget: &Budget) -> Result<Option<Vector>, Stop> {
        let Some(at) = self.crossing(row, budget)? else { return Ok(None) };
        let line = self.0.remove(at);
        for later in &mut self.0[at..] {
            *later = later.moved(&line, row, budget)?;
        }
        Ok(Some(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last entries bring each dot product to -1, 0 or 1, where rounding misleads most.
    #[test]
    fn signs_are_exact_beside_zero() {
        let budget = &Budget::unlimited();
        for mut random in (0..3000).map(fastrand::Rng::with_seed) {
            let mut draw = || {
                let dropped = random.u32(..127);
                (0..4).map(|_| Integer::from(random.i128(..) >> dropped)).collect::<Vec<_>>()
            };
            let (mut left, mut right, wanted) = (draw(), draw(), random.i8(-1..2));
            let missing = wanted - dot(&left, &right, budget).unwrap();
            let factor = missing.abs().sqrt() + 1u8;
            left.extend([&missing / &factor, &missing % &factor]);
            right.extend([factor, 1.into()]);
            assert_eq!(Vector::new(&left).sign(&Vector::new(&right), budget), Ok(wanted.cmp(&0)));
        }
    }
}
