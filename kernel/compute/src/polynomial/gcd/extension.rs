//! Fields with enough points to interpolate at. A small prime field is extended, with arithmetic by Zech logarithms.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use jacobian_values::{Budget, Stop};

use crate::modular::polynomial::{Coefficients, Large, Word};

pub trait Points: Coefficients {
    fn point(&self, random: &mut fastrand::Rng) -> Self::Residue {
        self.reduce(&random.u64(..).into())
    }
}

impl Points for Word {}

impl Points for Large {}

/// An element is 0 for zero, and otherwise one more than its logarithm.
pub struct Extension {
    prime: u32,
    /// The coordinates of each element, as digits in base `prime`.
    coordinates: Vec<u32>,
    elements: Vec<u32>,
    /// One more than each element.
    successors: Vec<u32>,
}

impl Extension {
    /// Larger primes have enough points of their own.
    pub const LARGEST_PRIME: u64 = 256;

    /// Tries x^k = tail for each tail, until the powers of x are all the nonzero elements.
    pub fn new(prime: u32, budget: &Budget) -> Result<Self, Stop> {
        let top = (1..).map(|degree| prime.pow(degree)).find(|top| top * prime >= 1000).expect("powers grow");
        let size = top * prime;
        let mut random = fastrand::Rng::with_seed(1);
        let coordinates = loop {
            let tail = random.u32(..top) * prime + random.u32(1..prime);
            let times_x = |element: &u32| {
                let (lead, shifted) = (element / top, element % top * prime);
                let places = std::iter::successors(Some(1), |place| (*place < top).then(|| place * prime));
                Some(places.map(|place| (shifted / place + lead * (tail / place)) % prime * place).sum())
                    .filter(|next| *next != 1)
            };
            let powers: Vec<u32> = [0].into_iter().chain(std::iter::successors(Some(1), times_x)).collect();
            budget.work(50 * powers.len())?;
            if powers.len() == size as usize {
                break powers;
            }
        };
        let mut elements = vec![0; size as usize];
        (0..).zip(&coordinates).for_each(|(element, digits)| elements[*digits as usize] = element);
        let successor = |digits: &u32| elements[(digits - digits % prime + (digits + 1) % prime) as usize];
        Ok(Extension { prime, successors: coordinates.iter().map(successor).collect(), coordinates, elements })
    }

    fn product(&self, left: u32, right: u32) -> u32 {
        let (sum, size) = (left + right, self.elements.len() as u32);
        if left == 0 || right == 0 {
            0
        } else if sum > size {
            sum - size
        } else {
            sum - 1
        }
    }

    /// a + b = a*(b/a + 1).
    fn sum(&self, left: u32, right: u32) -> u32 {
        if left == 0 {
            right
        } else {
            self.product(left, self.successors[self.product(right, self.inverse(&left)) as usize])
        }
    }
}

impl Coefficients for Extension {
    type Residue = u32;

    /// A product of integers would serve the prime field only.
    const SCHOOLBOOK_LIMIT: usize = usize::MAX;

    fn prime(&self) -> IBig {
        self.prime.into()
    }

    fn cost(&self) -> usize {
        5
    }

    fn one(&self) -> u32 {
        1
    }

    fn reduce(&self, number: &IBig) -> u32 {
        self.elements[usize::try_from(number.rem_euclid(self.prime())).expect("below the prime")]
    }

    /// Of an element of the prime field.
    fn lift(&self, element: &u32) -> IBig {
        (self.coordinates[*element as usize] % self.prime).into()
    }

    fn minus(&self, left: &u32, right: &u32) -> u32 {
        self.sum(*left, self.product(*right, self.elements[self.prime as usize - 1]))
    }

    fn dot<'a>(&self, pairs: impl IntoIterator<Item = (&'a u32, &'a u32)>) -> u32 {
        pairs.into_iter().fold(0, |sum, (left, right)| self.sum(sum, self.product(*left, *right)))
    }

    fn inverse(&self, element: &u32) -> u32 {
        if *element == 1 { 1 } else { self.elements.len() as u32 + 1 - element }
    }
}

impl Points for Extension {
    fn point(&self, random: &mut fastrand::Rng) -> u32 {
        random.u32(..self.elements.len() as u32)
    }
}
