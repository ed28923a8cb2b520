//! The producers' polynomial: integer terms over one denominator, in variables that the caller numbers.

use dashu_int::{IBig, Sign};
use jacobian_values::{Arrange, Budget, Monomial, Names, Polynomial, Rational, Stop, charge_power};

use super::division::rational_quotient;
use super::horner::Horner;
use super::{power, product};
use crate::integer::big::{self, to_big, to_rational};
use crate::integer::lists::{cleared, content, divide_all};

pub type Term = (Monomial, IBig);

#[derive(Clone, Debug, PartialEq)]
pub struct Sparse {
    /// In falling order, none zero.
    pub terms: Vec<Term>,
    /// Positive, and prime to the content of the terms.
    pub denominator: IBig,
}

impl Default for Sparse {
    fn default() -> Self {
        Sparse { terms: Vec::new(), denominator: IBig::ONE }
    }
}

impl Sparse {
    /// `terms` are in falling order and none is zero.
    pub fn reduced(mut terms: Vec<Term>, denominator: IBig, budget: &Budget) -> Result<Self, Stop> {
        if denominator.is_one() {
            return Ok(Sparse { terms, denominator });
        }
        let common = content([&denominator].into_iter().chain(terms.iter().map(|(_, value)| value)), budget)?;
        let common = common * denominator.sign();
        divide_all(terms.iter_mut().map(|(_, value)| value), &common, budget)?;
        Ok(Sparse { terms, denominator: denominator / common })
    }

    pub fn integer(value: IBig) -> Self {
        Sparse::term(Monomial::default(), value)
    }

    pub fn variable(position: u32) -> Self {
        Sparse::term(Monomial::new([(position, 1)]), IBig::ONE)
    }

    pub fn term(monomial: Monomial, coefficient: IBig) -> Self {
        Sparse {
            terms: if coefficient.is_zero() { Vec::new() } else { vec![(monomial, coefficient)] },
            ..Sparse::default()
        }
    }

    pub fn rational(value: &Rational) -> Self {
        Sparse { denominator: to_big(value.denominator()), ..Sparse::integer(to_big(value.numerator())) }
    }

    /// `names` holds every variable that occurs.
    pub fn from_polynomial(polynomial: &Polynomial, names: &Names, budget: &Budget) -> Result<Self, Stop> {
        let terms = polynomial.terms_over(names);
        let (numerators, denominator) = cleared(terms.iter().map(|(_, coefficient)| coefficient), budget)?;
        Ok(Sparse { terms: terms.iter().map(|(monomial, _)| monomial.clone()).zip(numerators).collect(), denominator })
    }

    pub fn into_polynomial(self, names: &Names, budget: &Budget) -> Result<Polynomial, Stop> {
        let Sparse { terms, denominator } = self;
        let mut written = Vec::with_capacity(terms.len());
        for (monomial, coefficient) in terms {
            budget.number(big::bits(&coefficient))?;
            written.push((monomial, to_rational(&coefficient, &denominator, budget)?));
        }
        Polynomial::new(names.clone(), written, budget)
    }

    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn is_constant(&self) -> bool {
        self.terms.first().is_none_or(|(monomial, _)| monomial.is_one())
    }

    pub fn degree(&self) -> u64 {
        self.terms.iter().map(|(monomial, _)| monomial.degree()).max().unwrap_or(0)
    }

    pub fn negated(mut self) -> Self {
        self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient *= Sign::Negative);
        self
    }

    /// The terms whose monomials are `wanted`.
    pub fn only(&self, wanted: impl Fn(&Monomial) -> bool, budget: &Budget) -> Result<Self, Stop> {
        budget.work(20 * self.terms.len())?;
        let terms = self.terms.iter().filter(|(monomial, _)| wanted(monomial)).cloned().collect();
        Sparse::reduced(terms, self.denominator.clone(), budget)
    }

    pub fn sum(summands: Vec<Sparse>, budget: &Budget) -> Result<Self, Stop> {
        if let [_] = summands.as_slice() {
            return Ok(summands.into_iter().next().unwrap_or_default());
        }
        let denominator = summands.iter().try_fold(IBig::ONE, |lcm, next| big::lcm(&lcm, &next.denominator, budget))?;
        let mut terms = Vec::with_capacity(summands.iter().map(|summand| summand.terms.len()).sum());
        for mut summand in summands {
            budget.work(50 + 30 * summand.terms.len())?;
            if summand.denominator != denominator {
                let missing = &denominator / summand.denominator;
                for (_, coefficient) in &mut summand.terms {
                    *coefficient = big::product(coefficient, &missing, budget)?;
                }
            }
            terms.append(&mut summand.terms);
        }
        // The stable sort merges the runs that are already in order.
        terms.arrange_by(|left: &Term, right| right.0.cmp(&left.0));
        terms.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                kept.1 += &later.1;
            }
            same
        });
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Sparse::reduced(terms, denominator, budget)
    }

    pub fn minus(self, other: Self, budget: &Budget) -> Result<Self, Stop> {
        Sparse::sum(vec![self, other.negated()], budget)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Stop> {
        let terms = product::multiply(&self.terms, &other.terms, budget)?;
        Sparse::reduced(terms, big::product(&self.denominator, &other.denominator, budget)?, budget)
    }

    pub fn power(&self, exponent: u32, budget: &Budget) -> Result<Self, Stop> {
        if let [(monomial, coefficient)] = self.terms.as_slice() {
            let terms = vec![(monomial.power(exponent)?, big::power(coefficient, exponent, budget)?)];
            return Ok(Sparse { terms, denominator: big::power(&self.denominator, exponent, budget)? });
        }
        if self.is_zero() && exponent > 0 {
            return Ok(Sparse::default());
        }
        charge_power(self.terms.iter().rev().map(|(monomial, _)| monomial), exponent, budget)?;
        if exponent > 4
            && self.terms.len() <= 4 * exponent as usize
            && let Some(terms) = power::by_recurrence(&self.terms, exponent, budget)?
        {
            return Ok(Sparse { terms, denominator: big::power(&self.denominator, exponent, budget)? });
        }
        // In one variable a square is one large product of integers. In several it is slower than short products.
        let in_one_variable = self.terms.iter().all(|(monomial, _)| monomial.powers().iter().all(|power| power.0 == 0));
        if in_one_variable && exponent > 3 {
            let root = self.power(exponent / 2, budget)?;
            return root.times(&root, budget)?.times(&self.power(exponent % 2, budget)?, budget);
        }
        let first = if exponent == 0 { Sparse::integer(IBig::ONE) } else { self.clone() };
        (1..exponent).try_fold(first, |result, _| result.times(self, budget))
    }

    pub fn derivative(&self, variable: u32, budget: &Budget) -> Result<Self, Stop> {
        budget.work(50 + 20 * self.terms.len())?;
        let divisor = Monomial::new([(variable, 1)]);
        let lowered = |(monomial, coefficient): &Term| {
            Some((quotient(monomial, &divisor)?, coefficient * monomial.exponent(variable)))
        };
        Sparse::reduced(self.terms.iter().filter_map(lowered).collect(), self.denominator.clone(), budget)
    }

    /// The quotient by a nonzero polynomial that is known to divide this one.
    pub fn divided_by(&self, divisor: &Self, budget: &Budget) -> Result<Self, Stop> {
        Ok(rational_quotient(self, divisor, budget)?.expect("the division is exact"))
    }

    /// The nonzero coefficients in a variable that no higher one precedes, each with its exponent, from the lead down.
    /// They keep this denominator, and so may not be in lowest terms.
    pub fn coefficients(&self, variable: u32) -> Vec<(u32, Sparse)> {
        let bare = |(monomial, value): &Term| {
            (Monomial::new(monomial.powers().iter().copied().filter(|power| power.0 != variable)), value.clone())
        };
        let runs = self.terms.chunk_by(|left, right| left.0.exponent(variable) == right.0.exponent(variable));
        let coefficient =
            |run: &[Term]| Sparse { terms: run.iter().map(bare).collect(), denominator: self.denominator.clone() };
        runs.map(|run| (run[0].0.exponent(variable), coefficient(run))).collect()
    }

    /// The numerators of a polynomial in one variable, from the constant up.
    pub fn dense(&self, budget: &Budget) -> Result<Vec<IBig>, Stop> {
        let length = self.terms.first().map_or(0, |(lead, _)| lead.degree() + 1);
        budget.allocate(length, 4 * size_of::<IBig>() as u64)?;
        let mut dense = vec![IBig::ZERO; length as usize];
        self.terms.iter().for_each(|(monomial, value)| dense[monomial.degree() as usize] = value.clone());
        Ok(dense)
    }

    /// With variable `i` replaced by `images[i]`, and terms above `degree` dropped on the way.
    pub fn substitute(&self, images: &[Sparse], degree: Option<u64>, budget: &Budget) -> Result<Self, Stop> {
        Horner { images, degree, modulus: None, budget }.substitute(self)
    }

    /// The value of a constant polynomial.
    pub fn to_rational(&self, budget: &Budget) -> Result<Rational, Stop> {
        self.terms.first().map_or(Ok(Rational::default()), |(_, value)| to_rational(value, &self.denominator, budget))
    }
}

pub fn quotient(monomial: &Monomial, divisor: &Monomial) -> Option<Monomial> {
    let divides = divisor.powers().iter().all(|&(variable, exponent)| monomial.exponent(variable) >= exponent);
    let lowered =
        monomial.powers().iter().map(|&(variable, exponent)| (variable, exponent - divisor.exponent(variable)));
    divides.then(|| Monomial::new(lowered))
}
