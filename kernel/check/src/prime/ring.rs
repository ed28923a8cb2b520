//! Plain arithmetic modulo a positive integer, within a budget.

use jacobian_values::integer::gcd;
use jacobian_values::{Budget, Integer};
use num_integer::Integer as _;
use num_traits::{One, Signed};

use crate::{Checked, require};

/// Up to this size the library's own power, which cannot be interrupted, takes tens of milliseconds.
const DIRECT_POWER_BITS: u64 = 4096;

pub(crate) struct Ring<'a> {
    pub modulus: &'a Integer,
    pub budget: &'a Budget,
}

impl<'a> Ring<'a> {
    pub fn new(modulus: &'a Integer, budget: &'a Budget) -> Checked<Self> {
        require(modulus.is_positive(), "a modulus is not positive")?;
        Ok(Ring { modulus, budget })
    }

    /// Whether the number is its own least nonnegative residue.
    pub fn holds(&self, number: &Integer) -> bool {
        !number.is_negative() && number < self.modulus
    }

    pub fn reduce(&self, number: &Integer) -> Checked<Integer> {
        self.budget.number(number.bits())?;
        Ok(number.mod_floor(self.modulus))
    }

    pub fn times(&self, left: &Integer, right: &Integer) -> Checked<Integer> {
        self.budget.number(left.bits() + right.bits())?;
        Ok((left * right).mod_floor(self.modulus))
    }

    pub fn power(&self, base: &Integer, exponent: &Integer) -> Checked<Integer> {
        require(!exponent.is_negative(), "an exponent is negative")?;
        let base = self.reduce(base)?;
        if self.modulus.bits().max(exponent.bits()) <= DIRECT_POWER_BITS && exponent.bits() > 16 {
            self.budget.work(((self.modulus.bits() / 64 + 4).pow(2) * exponent.bits()) as usize)?;
            return Ok(base.modpow(exponent, self.modulus));
        }
        let mut result = self.reduce(&Integer::one())?;
        for bit in (0..exponent.bits()).rev() {
            result = self.times(&result, &result)?;
            if exponent.bit(bit) {
                result = self.times(&result, &base)?;
            }
        }
        Ok(result)
    }

    /// Of a least residue. Modulo 1, zero is one.
    pub fn is_one(&self, residue: &Integer) -> bool {
        residue.is_one() || self.modulus.is_one()
    }

    pub fn is_unit(&self, number: &Integer) -> Checked<bool> {
        Ok(gcd(number, self.modulus, self.budget)?.is_one())
    }
}
