//! A polynomial as a constant times powers of square-free or irreducible factors.

use jacobian_values::{Budget, Error, Integer, Json, Kind, Modulus, Polynomial, Rational, Reader, Stop, Value, fields};
use rustc_hash::FxHashSet;

use super::dense::cleared;
use super::gcd::are_coprime;
use super::irreducible::{Irreducible, is_irreducible_modulo, is_shown_irreducible};
use crate::polynomial::division::require_primitive;
use crate::polynomial::elimination::require_square_free;
use crate::polynomial::ring::Ring;
use crate::polynomial::{Direction, Single, about, in_several_variables};
use crate::prime::PrimeCertificate;
use crate::{Checked, Checker, Method, Refusal, Relation, Truth, require};

/// Written as a pair.
pub struct Power {
    pub factor: Polynomial,
    pub multiplicity: u32,
}

impl Value for Power {
    const KIND: Kind = Vec::<Polynomial>::KIND;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let Some([factor, multiplicity]) = json.as_array().map(Vec::as_slice) else {
            return Err(Error::invalid("expected a factor and its multiplicity", "For example: [\"x + 1\", 2]"));
        };
        Ok(Power { factor: Polynomial::read(factor, reader)?, multiplicity: u32::read(multiplicity, reader)? })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        Ok(vec![self.factor.write(budget)?, self.multiplicity.to_string().into()].into())
    }

    fn schema() -> Json {
        Vec::<Polynomial>::schema()
    }
}

fields! {
    pub struct Factored {
        polynomial: Polynomial,
        /// A prime, to work modulo.
        modulus: Option<Modulus>,
    } => settle;

    pub struct Factors {
        /// Each factor with its multiplicity.
        value: Vec<Power>,
        /// The constant that multiplies them.
        unit: Rational,
    }

    /// Over Q, the product of the factors stays prime to its derivative modulo the prime `coprime_modulo`. In
    /// several variables `direction` shows it square-free.
    pub struct SquareFree { coprime_modulo: Option<Integer>, direction: Option<Direction>, prime: PrimeCertificate }

    /// Over Q, one reason for each factor.
    pub struct Irreducibles { reasons: Vec<Irreducible>, prime: PrimeCertificate }
}

fn settle(Factored { polynomial, .. }: &mut Factored) -> Result<(), Error> {
    super::in_one_variable(&[polynomial])
}

pub static SQUARE_FREE: Relation<Single, Factors, SquareFree> = Relation {
    statement: about(
        "polynomial.square_free",
        "{polynomial} is {unit} times these powers of coprime square-free factors{ modulo ?modulus}: {value}.",
        Truth::Confirms(Method::Certificate),
    ),
    checker: Checker::Plain(square_free),
};

pub static FACTORIZATION: Relation<Factored, Factors, Irreducibles> = Relation {
    statement: about(
        "polynomial.factorization",
        "{polynomial} is {unit} times these powers of distinct irreducible factors{ modulo ?modulus}: {value}.",
        Truth::Confirms(Method::Certificate),
    ),
    checker: Checker::Plain(factorization),
};

/// The factors are coprime and square-free when their product is prime to its derivative.
fn square_free(input: &Single, answer: &Factors, proof: &SquareFree, budget: &Budget) -> Checked {
    let ring = Ring::new(&input.modulus, &proof.prime, budget)?;
    require_product(&input.polynomial, answer, ring)?;
    require(
        answer.value.is_sorted_by(|low, high| low.multiplicity < high.multiplicity),
        "the multiplicities do not rise",
    )?;
    let radical =
        answer.value.iter().try_fold(Polynomial::constant(1), |product, power| ring.times(&product, &power.factor))?;
    if let Some(direction) = &proof.direction {
        return require_square_free(&radical, direction, ring);
    }
    require(!in_several_variables(&[&radical]), "several variables need a direction")?;
    let Some(name) = radical.variables().next() else { return Ok(()) };
    let coprime = are_coprime([&radical, &ring.derivative(&radical, name)?], &proof.coprime_modulo, ring)?;
    require(coprime, "the factors are not shown to be square-free and coprime")
}

pub(crate) fn factorization(input: &Factored, answer: &Factors, proof: &Irreducibles, budget: &Budget) -> Checked {
    let ring = Ring::new(&input.modulus, &proof.prime, budget)?;
    require_product(&input.polynomial, answer, ring)?;
    let (mut seen, mut open) = (FxHashSet::default(), None);
    for (index, Power { factor, .. }) in answer.value.iter().enumerate() {
        let (coefficients, _) = cleared(factor, 1, budget)?;
        if let Some(prime) = ring.modulus {
            require(is_irreducible_modulo(&coefficients, prime, budget)?, "a factor is reducible")?;
        } else if !is_shown_irreducible(&coefficients, proof.reasons.get(index), budget)? {
            open.get_or_insert(coefficients.len() - 1);
        }
        require(seen.insert(coefficients), "a factor is listed twice")?;
    }
    open.map_or(Ok(()), |degree| Err(Refusal::open(&format!("the irreducibility of a factor of degree {degree}"))))
}

/// Each factor is in normal form, so that the unit is determined. There are no zero divisors, so the factors of a
/// polynomial that is not zero have no variable that it lacks.
pub(crate) fn require_product(whole: &Polynomial, Factors { value, unit }: &Factors, ring: Ring) -> Checked {
    let mut product = Polynomial::constant(unit.clone());
    ring.require_reduced(value.iter().map(|power| &power.factor).chain([&product]))?;
    require(!unit.is_zero() || value.is_empty(), "zero has no factors")?;
    for Power { factor, multiplicity } in value {
        require(factor.as_constant().is_none() && *multiplicity > 0, "a power is a constant")?;
        require_primitive(factor, ring)?;
        product = ring.times(&product, &ring.power(factor, *multiplicity)?)?;
    }
    require(product == ring.reduce(whole.clone())?, "the product is not the polynomial")
}
