//! Residues in words or in big integers, so that one algorithm serves both.

use jacobian_values::{Budget, Integer, Stop};
use num_integer::Integer as _;
use num_traits::{ToPrimitive, Zero};

use crate::word::Prime;

/// The integers modulo something. Each residue has one form.
pub trait Residues {
    type Residue: Clone + PartialEq + Zero + From<u8> + Into<Integer>;

    fn modulus(&self) -> Integer;

    fn residue(&self, number: &Integer) -> Self::Residue;

    fn negative(&self, residue: &Self::Residue) -> Self::Residue;

    fn times(&self, left: &Self::Residue, right: &Self::Residue) -> Self::Residue;

    fn inverse(&self, residue: &Self::Residue, budget: &Budget) -> Result<Option<Self::Residue>, Stop>;

    /// `target += factor * source`, as far as both go.
    fn add_multiple(&self, target: &mut [Self::Residue], factor: &Self::Residue, source: &[Self::Residue]);

    /// The work of one product.
    fn cost(&self) -> usize;
}

impl Residues for Prime {
    type Residue = u64;

    fn modulus(&self) -> Integer {
        self.get().into()
    }

    fn residue(&self, number: &Integer) -> u64 {
        Prime::residue(*self, number)
    }

    fn negative(&self, residue: &u64) -> u64 {
        self.minus(0, *residue)
    }

    fn times(&self, left: &u64, right: &u64) -> u64 {
        Prime::times(*self, *left, *right)
    }

    fn inverse(&self, residue: &u64, budget: &Budget) -> Result<Option<u64>, Stop> {
        budget.work(1000)?;
        Ok(Prime::inverse(*self, *residue))
    }

    fn add_multiple(&self, target: &mut [u64], factor: &u64, source: &[u64]) {
        Prime::add_multiple(*self, target, *factor, source);
    }

    fn cost(&self) -> usize {
        2
    }
}

/// Any modulus above 1.
impl Residues for Integer {
    type Residue = Integer;

    fn modulus(&self) -> Integer {
        self.clone()
    }

    fn residue(&self, number: &Integer) -> Integer {
        number.mod_floor(self)
    }

    fn negative(&self, residue: &Integer) -> Integer {
        self.residue(&-residue)
    }

    fn times(&self, left: &Integer, right: &Integer) -> Integer {
        left * right % self
    }

    fn inverse(&self, residue: &Integer, budget: &Budget) -> Result<Option<Integer>, Stop> {
        budget.work((self.bits() as usize).saturating_mul(100 + self.bits() as usize / 64))?;
        Ok(residue.modinv(self))
    }

    fn add_multiple(&self, target: &mut [Integer], factor: &Integer, source: &[Integer]) {
        target.iter_mut().zip(source).for_each(|(target, source)| *target = (factor * source + &*target) % self);
    }

    fn cost(&self) -> usize {
        let words = self.bits() as usize / 64;
        150 + 3 * words * words.min(256)
    }
}

pub fn word_prime(number: &Integer) -> Option<Prime> {
    number.to_u64().and_then(Prime::new)
}

/// Evaluates `$work` with `$field` bound to the residues modulo a number that is known to be prime.
macro_rules! in_field {
    ($prime:expr, |$field:ident| $work:expr) => {
        match $crate::modulo::word_prime($prime) {
            Some(ref $field) => $work,
            None => {
                let $field: &jacobian_values::Integer = $prime;
                $work
            }
        }
    };
}
pub(crate) use in_field;
