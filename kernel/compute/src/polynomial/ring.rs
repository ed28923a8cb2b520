//! Where a computation takes place: its variables in order of rank, and Q or a prime field.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use jacobian_values::{
    Arrange, Budget, Error, Integer, Monomial, Names, Polynomial, Rational, Stop, Variables, merge_names,
};

use super::horner::Horner;
use super::sparse::Sparse;
use crate::integer::big::{self, to_big};
use crate::integer::euclid;
use crate::integer::lists::content;

pub struct Ring<'a> {
    /// Alphabetical.
    names: Names,
    /// The variable that each name stands for. Variable 0 ranks highest.
    ranks: Vec<u32>,
    /// A prime. Coefficients are then the least nonnegative residues.
    pub(crate) modulus: Option<IBig>,
    pub(crate) budget: &'a Budget,
}

impl<'a> Ring<'a> {
    /// The variables are `first`, which are distinct, and then the others of `polynomials` alphabetically.
    pub fn of<'p>(
        polynomials: impl IntoIterator<Item = &'p Polynomial>,
        first: &'p [String],
        modulus: Option<&Integer>,
        budget: &'a Budget,
    ) -> Self {
        let names = merge_names(polynomials.into_iter().flat_map(Polynomial::variables).chain(first));
        let (listed, mut later) = (Variables::from(Names::from(first)), first.len()..);
        let ranks = names.iter().filter_map(|name| Some(listed.position(name).or_else(|| later.next())? as u32));
        Ring { ranks: ranks.collect(), names, modulus: modulus.map(to_big), budget }
    }

    pub(crate) fn dimension(&self) -> usize {
        self.names.len()
    }

    /// The names by rank.
    pub(crate) fn variables(&self) -> Vec<&String> {
        self.positions().into_iter().map(|position| &self.names[position as usize]).collect()
    }

    fn positions(&self) -> Vec<u32> {
        let mut positions = vec![0; self.ranks.len()];
        (0..).zip(&self.ranks).for_each(|(position, rank)| positions[*rank as usize] = position);
        positions
    }

    pub(crate) fn read(&self, polynomial: &Polynomial) -> Result<Sparse, Error> {
        let mut sparse = Sparse::from_polynomial(polynomial, &self.names, self.budget)?;
        if self.modulus.as_ref().is_some_and(|modulus| (&sparse.denominator % modulus).is_zero()) {
            return Err(Error::new("division_by_zero", "a denominator is a multiple of the modulus", ""));
        }
        renumber(&mut sparse.terms, &self.ranks, self.budget)?;
        Ok(self.reduce(sparse)?)
    }

    pub(crate) fn read_all(&self, polynomials: &[Polynomial]) -> Result<Vec<Sparse>, Error> {
        polynomials.iter().map(|polynomial| self.read(polynomial)).collect()
    }

    pub(crate) fn write(&self, sparse: Sparse) -> Result<Polynomial, Stop> {
        let mut sparse = self.reduce(sparse)?;
        renumber(&mut sparse.terms, &self.positions(), self.budget)?;
        sparse.into_polynomial(&self.names, self.budget)
    }

    pub(crate) fn write_terms(&self, mut terms: Vec<(Monomial, Rational)>) -> Result<Polynomial, Stop> {
        renumber(&mut terms, &self.positions(), self.budget)?;
        Polynomial::new(self.names.clone(), terms, self.budget)
    }

    pub(crate) fn constant(&self, number: &Rational) -> Result<Sparse, Error> {
        self.read(&Polynomial::constant(number.clone()))
    }

    /// The numbers themselves over Q.
    pub fn residues(&self, numbers: &[Rational]) -> Result<Vec<Rational>, Error> {
        numbers.iter().map(|number| Ok(self.constant(number)?.to_rational(self.budget)?)).collect()
    }

    /// The denominator is not zero in this ring.
    pub(crate) fn fraction(&self, numerator: IBig, denominator: IBig) -> Result<Sparse, Stop> {
        self.reduce(Sparse::reduced(Sparse::integer(numerator).terms, denominator, self.budget)?)
    }

    pub(crate) fn integer(&self, number: IBig) -> Result<IBig, Stop> {
        match &self.modulus {
            Some(modulus) => residue(&number, modulus, self.budget),
            None => Ok(number),
        }
    }

    /// With variable `i` replaced by `images[i]`.
    pub(crate) fn substitute(&self, polynomial: &Sparse, images: &[Sparse]) -> Result<Sparse, Stop> {
        Horner { images, degree: None, modulus: self.modulus.as_ref(), budget: self.budget }.substitute(polynomial)
    }

    pub(crate) fn write_all(&self, all: impl IntoIterator<Item = Sparse>) -> Result<Vec<Polynomial>, Stop> {
        all.into_iter().map(|sparse| self.write(sparse)).collect()
    }

    /// The denominator is prime to the modulus.
    pub(crate) fn reduce(&self, sparse: Sparse) -> Result<Sparse, Stop> {
        reduce(sparse, self.modulus.as_ref(), self.budget)
    }

    pub(crate) fn times(&self, left: &Sparse, right: &Sparse) -> Result<Sparse, Stop> {
        self.reduce(left.times(right, self.budget)?)
    }

    pub(crate) fn sum(&self, summands: Vec<Sparse>) -> Result<Sparse, Stop> {
        self.reduce(Sparse::sum(summands, self.budget)?)
    }

    pub(crate) fn minus(&self, left: Sparse, right: Sparse) -> Result<Sparse, Stop> {
        self.reduce(left.minus(right, self.budget)?)
    }

    pub(crate) fn power(&self, base: &Sparse, exponent: u32) -> Result<Sparse, Stop> {
        power(base, exponent, self.modulus.as_ref(), self.budget)
    }

    pub(crate) fn derivative(&self, polynomial: &Sparse, variable: u32) -> Result<Sparse, Stop> {
        self.reduce(polynomial.derivative(variable, self.budget)?)
    }

    /// Divided by its leading coefficient, unless it is zero.
    pub(crate) fn monic(&self, polynomial: Sparse) -> Result<Sparse, Stop> {
        let Some(lead) = polynomial.terms.first().map(|(_, lead)| lead.clone()) else { return Ok(polynomial) };
        self.reduce(Sparse::reduced(polynomial.terms, lead, self.budget)?)
    }

    /// A constant, and the cofactor that has coprime integer coefficients and a positive lead, or is monic modulo a
    /// prime.
    pub(crate) fn primitive(&self, polynomial: Sparse) -> Result<(Sparse, Sparse), Stop> {
        let Some((_, lead)) = polynomial.terms.first() else { return Ok(Default::default()) };
        if self.modulus.is_some() {
            return Ok((Sparse::integer(lead.clone()), self.monic(polynomial)?));
        }
        let content = content(polynomial.terms.iter().map(|(_, coefficient)| coefficient), self.budget)? * lead.sign();
        let part = Sparse::reduced(polynomial.terms, content.clone(), self.budget)?;
        Ok((Sparse { denominator: polynomial.denominator, ..Sparse::integer(content) }, part))
    }
}

fn renumber<T>(terms: &mut [(Monomial, T)], positions: &[u32], budget: &Budget) -> Result<(), Stop> {
    if !positions.is_sorted() {
        budget.work(terms.len().saturating_mul(200))?;
        terms.iter_mut().for_each(|(monomial, _)| *monomial = monomial.renumbered(positions));
        terms.arrange_by(|left, right| right.0.cmp(&left.0));
    }
    Ok(())
}

pub(super) fn residue(number: &IBig, modulus: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    budget.number(big::bits(number))?;
    Ok(number.rem_euclid(modulus).into())
}

/// Of a number that is prime to the modulus.
pub(super) fn inverse(number: &IBig, modulus: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    let [_, inverse, _] = euclid::extended_gcd(residue(number, modulus, budget)?, modulus.clone(), budget)?;
    residue(&inverse, modulus, budget)
}

pub(super) fn reduce(sparse: Sparse, modulus: Option<&IBig>, budget: &Budget) -> Result<Sparse, Stop> {
    let Some(modulus) = modulus else { return Ok(sparse) };
    let Sparse { mut terms, denominator } = sparse;
    let scale = (!denominator.is_one()).then(|| inverse(&denominator, modulus, budget)).transpose()?;
    for (_, coefficient) in &mut terms {
        if let Some(scale) = &scale {
            *coefficient *= scale;
        }
        *coefficient = residue(coefficient, modulus, budget)?;
    }
    terms.retain(|(_, coefficient)| !coefficient.is_zero());
    Ok(Sparse { terms, denominator: IBig::ONE })
}

pub(super) fn power(base: &Sparse, exponent: u32, modulus: Option<&IBig>, budget: &Budget) -> Result<Sparse, Stop> {
    if modulus.is_none() || exponent < 2 {
        return base.power(exponent, budget);
    }
    let root = power(base, exponent / 2, modulus, budget)?;
    let square = reduce(root.times(&root, budget)?, modulus, budget)?;
    if exponent.is_multiple_of(2) { Ok(square) } else { reduce(square.times(base, budget)?, modulus, budget) }
}
