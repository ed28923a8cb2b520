//! Integer vectors and subspaces.

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Stop};

use crate::integer::big::product;
use crate::integer::lists::{self, make_primitive};

pub type Vector = Vec<IBig>;

/// Vectors whose entries are this short are combined in words.
fn word(number: &IBig) -> Option<i128> {
    i64::try_from(number).ok().filter(|word| word.unsigned_abs() < 1 << 56).map(i128::from)
}

pub fn dot(left: &[IBig], right: &[IBig], budget: &Budget) -> Result<IBig, Stop> {
    budget.work(5 * left.len())?;
    let in_words = |sum: i128, (left, right): (&IBig, &IBig)| sum.checked_add(word(left)? * word(right)?);
    left.iter().zip(right).try_fold(0, in_words).map_or_else(|| lists::dot(left, right, budget), |sum| Ok(sum.into()))
}

pub fn primitive(mut vector: Vector, budget: &Budget) -> Result<Vector, Stop> {
    make_primitive(&mut vector, budget).map(|()| vector)
}

/// `vector`, on which a function has `value`, moved along `line`, on which it has `rate`, to where it is 0.
pub fn moved(vector: &[IBig], value: &IBig, line: &[IBig], rate: &IBig, budget: &Budget) -> Result<Vector, Stop> {
    budget.work(50 + 10 * vector.len())?;
    let (own, other) = (rate.abs(), if *rate < IBig::ZERO { -value } else { value.clone() });
    let factors = word(&own).zip(word(&other));
    let entry = |(entry, along): (&IBig, &IBig)| match (factors, word(entry), word(along)) {
        (Some((own, other)), Some(entry), Some(along)) => Ok((own * entry - other * along).into()),
        _ => Ok(product(&own, entry, budget)? - product(&other, along, budget)?),
    };
    primitive(vector.iter().zip(line).map(entry).collect::<Result<_, _>>()?, budget)
}

/// The place of the last entry that is not 0, in a vector that has one.
pub fn end(vector: &[IBig]) -> usize {
    vector.iter().rposition(|entry| !entry.is_zero()).expect("the vector is not 0")
}

/// A basis whose vectors each end, with a positive entry, at a place where the others are 0.
#[derive(Clone)]
pub struct Subspace(pub Vec<Vector>);

impl Subspace {
    pub fn whole(length: usize, budget: &Budget) -> Result<Self, Stop> {
        budget.allocate((length as u64).pow(2), 3 * size_of::<IBig>() as u64)?;
        Ok(Subspace((0..length).map(|place| (0..length).map(|at| (at == place).into()).collect()).collect()))
    }

    /// The first vector on which the row is not 0, and the row's value there.
    pub fn crossing(&self, row: &[IBig], budget: &Budget) -> Result<Option<(usize, IBig)>, Stop> {
        let mut rates = self.0.iter().map(|line| dot(row, line, budget)).enumerate();
        let first = rates.find(|(_, rate)| !rate.as_ref().is_ok_and(IBig::is_zero));
        first.map(|(at, rate)| Ok((at, rate?))).transpose()
    }

    /// Keeps the part where the row is 0. If that is less, gives the vector that went, and the row's value on it.
    pub fn restrict(&mut self, row: &[IBig], budget: &Budget) -> Result<Option<(Vector, IBig)>, Stop> {
        let Some((at, rate)) = self.crossing(row, budget)? else { return Ok(None) };
        let line = self.0.remove(at);
        for later in &mut self.0[at..] {
            let value = dot(row, later, budget)?;
            if !value.is_zero() {
                *later = moved(later, &value, &line, &rate, budget)?;
            }
        }
        Ok(Some((line, rate)))
    }

    /// The vector, moved within the subspace until it is 0 where each basis vector ends.
    pub fn reduced(&self, mut vector: Vector, budget: &Budget) -> Result<Vector, Stop> {
        for line in &self.0 {
            let place = end(line);
            vector = moved(&vector, &vector[place], line, &line[place], budget)?;
        }
        Ok(vector)
    }
}
