//! Factorisation into primes.

use jacobian_values::integer::{power, product};
use jacobian_values::{Budget, Error, Integer, Json, Reader, Stop, Value, fields};
use num_traits::{Signed, ToPrimitive, Zero};

use super::{CERTIFIED, Number, relation};
use crate::prime::{PrimeCertificate, Primes};
use crate::{Checked, Relation, require};

/// Written `[prime, exponent]`.
pub struct PrimePower {
    pub prime: Integer,
    pub exponent: u32,
}

impl Value for PrimePower {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let pair = <[Integer; 2]>::try_from(Vec::read(json, reader)?).ok();
        pair.and_then(|[prime, exponent]| Some(PrimePower { prime, exponent: exponent.to_u32()? }))
            .ok_or_else(|| Error::invalid("expected a prime and its exponent", "For example: [2, 3]"))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        Ok(vec![self.prime.write(budget)?, self.exponent.to_string().into()].into())
    }

    fn schema() -> Json {
        Vec::<Integer>::schema()
    }
}

fields! {
    pub struct Factorization {
        /// Each prime with its exponent, in increasing order.
        value: Vec<PrimePower>,
        /// The sign of n: 1, -1 or 0.
        unit: Integer,
    }

    pub struct Proved { primes: PrimeCertificate }

    /// The factorisation of a number that the relation names.
    #[derive(Default)]
    pub struct Factored { factors: Vec<PrimePower>, primes: PrimeCertificate }
}

pub static FACTORIZATION: Relation<Number, Factorization, Proved> = relation(
    "integer.factorization",
    "{n} is {unit} times the product of the prime powers {value}.",
    CERTIFIED,
    |Number { n }, Factorization { value, unit }, Proved { primes }, budget| {
        require(*unit == n.signum(), "the unit is not the sign")?;
        require_factors(n, value, primes, budget)
    },
);

impl Factored {
    /// The prime powers of |n|. Zero has none.
    pub(crate) fn of(&self, n: &Integer, budget: &Budget) -> Checked<&[PrimePower]> {
        require_factors(n, &self.factors, &self.primes, budget).map(|()| &self.factors[..])
    }
}

/// Factorisation is unique, so increasing primes with positive exponents and the right product are the only answer.
fn require_factors(n: &Integer, factors: &[PrimePower], certificate: &PrimeCertificate, budget: &Budget) -> Checked {
    require(factors.is_sorted_by(|left, right| left.prime < right.prime), "the primes do not increase")?;
    require(factors.iter().all(|factor| factor.exponent > 0), "an exponent is zero")?;
    let whole = product_of(factors, &|factor| power(&factor.prime, factor.exponent, budget), budget)?;
    require(if n.is_zero() { factors.is_empty() } else { whole == n.abs() }, "the factors have another product")?;
    let primes = Primes::proved_by(certificate, budget)?;
    factors.iter().try_for_each(|factor| primes.require(&factor.prime, budget))
}

/// By halves, which keeps a long product from taking quadratic time.
pub(crate) fn product_of<T>(
    items: &[T],
    term: &dyn Fn(&T) -> Result<Integer, Stop>,
    budget: &Budget,
) -> Result<Integer, Stop> {
    match items {
        [] => Ok(1.into()),
        [item] => term(item),
        _ => {
            let (low, high) = items.split_at(items.len() / 2);
            product(&product_of(low, term, budget)?, &product_of(high, term, budget)?, budget)
        }
    }
}

pub(crate) fn multiplied(factors: &[Integer], budget: &Budget) -> Result<Integer, Stop> {
    product_of(factors, &|factor| Ok(factor.clone()), budget)
}
