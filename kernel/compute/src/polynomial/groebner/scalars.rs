//! Coefficients for elimination without fractions: residues in a word, and integers or residues of any size.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use crate::integer::big::{self, bits};
use crate::integer::euclid;
use crate::integer::lists::content;
use crate::modular::Field;
use crate::polynomial::ring::{inverse, residue};

pub trait Scalars {
    /// The default is zero.
    type Value: Clone + Default + PartialEq + Into<IBig>;
    /// A sum of products that is not yet reduced.
    type Sum: Clone + Default + From<Self::Value>;

    fn value(&self, number: &IBig, budget: &Budget) -> Result<Self::Value, Stop>;

    fn settle(&self, sum: Self::Sum, budget: &Budget) -> Result<Self::Value, Stop>;

    fn add_product(
        &self,
        sum: &mut Self::Sum,
        left: &Self::Value,
        right: &Self::Value,
        budget: &Budget,
    ) -> Result<(), Stop>;

    fn scale(&self, sum: &mut Self::Sum, factor: &Self::Value, budget: &Budget) -> Result<(), Stop>;

    /// The least `scale` and `factor` with scale*value + factor*lead = 0, for the lead of a normalised list. A scale
    /// of 1 is `None`.
    fn cancel(&self, value: &Self::Value, lead: &Self::Value, budget: &Budget) -> Result<Cancel<Self::Value>, Stop>;

    /// Makes the list primitive or monic, and returns what it was divided by. `lead` is its first nonzero item.
    fn normalise(&self, values: &mut [Self::Value], lead: usize, budget: &Budget) -> Result<Self::Value, Stop>;

    fn times(&self, left: &Self::Value, right: &Self::Value, budget: &Budget) -> Result<Self::Value, Stop> {
        let mut product = Self::Sum::default();
        self.add_product(&mut product, left, right, budget)?;
        self.settle(product, budget)
    }
}

pub struct Cancel<T> {
    pub scale: Option<T>,
    pub factor: T,
}

pub struct Words {
    field: Field,
    /// A multiple of the prime, in units of 2^64, that is taken off a sum before it can overflow.
    excess: u64,
}

impl Words {
    pub fn new(field: Field) -> Self {
        Words { field, excess: (1 << 63) / field.0 * field.0 }
    }
}

impl Scalars for Words {
    type Value = u64;
    type Sum = u128;

    fn value(&self, number: &IBig, budget: &Budget) -> Result<u64, Stop> {
        budget.work(20 + bits(number) as usize / 32)?;
        Ok(self.field.reduce(number))
    }

    fn settle(&self, sum: u128, _: &Budget) -> Result<u64, Stop> {
        Ok((sum % u128::from(self.field.0)) as u64)
    }

    #[inline(always)]
    fn add_product(&self, sum: &mut u128, left: &u64, right: &u64, _: &Budget) -> Result<(), Stop> {
        let total = *sum + u128::from(*left) * u128::from(*right);
        let high = (total >> 64) as u64;
        *sum = u128::from(high.min(high.wrapping_sub(self.excess))) << 64 | u128::from(total as u64);
        Ok(())
    }

    fn scale(&self, sum: &mut u128, factor: &u64, budget: &Budget) -> Result<(), Stop> {
        *sum = u128::from(self.settle(*sum, budget)?) * u128::from(*factor);
        Ok(())
    }

    fn cancel(&self, value: &u64, _: &u64, _: &Budget) -> Result<Cancel<u64>, Stop> {
        Ok(Cancel { scale: None, factor: self.field.minus(0, *value) })
    }

    fn normalise(&self, values: &mut [u64], lead: usize, budget: &Budget) -> Result<u64, Stop> {
        budget.work(200 + 5 * values.len())?;
        let (lead, inverse) = (values[lead], self.field.inverse(values[lead]));
        values.iter_mut().for_each(|value| *value = self.field.times(*value, inverse));
        Ok(lead)
    }
}

pub struct Bigs {
    pub modulus: Option<IBig>,
}

impl Scalars for Bigs {
    type Value = IBig;
    type Sum = IBig;

    fn value(&self, number: &IBig, budget: &Budget) -> Result<IBig, Stop> {
        self.settle(number.clone(), budget)
    }

    fn settle(&self, sum: IBig, budget: &Budget) -> Result<IBig, Stop> {
        match &self.modulus {
            Some(modulus) => residue(&sum, modulus, budget),
            None => Ok(sum),
        }
    }

    #[inline]
    fn add_product(&self, sum: &mut IBig, left: &IBig, right: &IBig, budget: &Budget) -> Result<(), Stop> {
        *sum += big::product(left, right, budget)?;
        Ok(())
    }

    fn scale(&self, sum: &mut IBig, factor: &IBig, budget: &Budget) -> Result<(), Stop> {
        *sum = big::product(sum, factor, budget)?;
        Ok(())
    }

    fn cancel(&self, value: &IBig, lead: &IBig, budget: &Budget) -> Result<Cancel<IBig>, Stop> {
        if lead.is_one() {
            return Ok(Cancel { scale: None, factor: self.settle(-value, budget)? });
        }
        let common = euclid::gcd(value, lead, budget)?;
        Ok(Cancel { scale: Some(lead / &common).filter(|scale| !scale.is_one()), factor: -(value / common) })
    }

    fn normalise(&self, values: &mut [IBig], lead: usize, budget: &Budget) -> Result<IBig, Stop> {
        if let Some(modulus) = &self.modulus {
            let (lead, inverse) = (values[lead].clone(), inverse(&values[lead], modulus, budget)?);
            for value in values {
                *value = self.times(value, &inverse, budget)?;
            }
            return Ok(lead);
        }
        let content = content(&*values, budget)? * values[lead].sign();
        for value in values.iter_mut().filter(|_| !content.is_one()) {
            budget.number(bits(value))?;
            *value /= &content;
        }
        Ok(content)
    }
}
