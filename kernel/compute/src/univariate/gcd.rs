//! The gcd in one variable: modulo primes, lifted until it divides both.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Monomial, Names, Polynomial, Stop, merge_names};

use super::kronecker::exact_quotient;
use crate::integer::big::{self, bits};
use crate::integer::euclid;
use crate::modular::Field;
use crate::modular::polynomial::{euclid as euclid_modulo, trim};
use crate::polynomial::sparse::Sparse;

/// The quotients by the gcd. With their denominators cleared, s*left + t*right is 1 modulo `modulus`.
pub struct Coprimality {
    pub cofactors: [Polynomial; 2],
    pub multipliers: [Polynomial; 2],
    pub modulus: Integer,
}

/// Monic, or zero. The two share at most one variable.
pub fn gcd(left: &Polynomial, right: &Polynomial, budget: &Budget) -> Result<Polynomial, Stop> {
    Division::of(left, right, budget)?.monic_gcd(budget)
}

pub fn gcd_with_cofactors(
    left: &Polynomial,
    right: &Polynomial,
    budget: &Budget,
) -> Result<(Polynomial, Coprimality), Stop> {
    let division = Division::of(left, right, budget)?;
    let lead = Sparse::integer(division.gcd.last().cloned().unwrap_or_default());
    let cofactor = |side: usize| {
        let scale = division.contents[side].times(&lead, budget)?;
        to_sparse(division.quotients[side].iter().cloned(), division.stride).times(&scale, budget)
    };
    let cofactors = [cofactor(0)?, cofactor(1)?];
    let (field, multipliers) = bezout(&cofactors, division.stride, budget)?;
    let named = |[first, second]: [Sparse; 2]| {
        Ok([first.into_polynomial(&division.names, budget)?, second.into_polynomial(&division.names, budget)?])
    };
    let coprimality =
        Coprimality { cofactors: named(cofactors)?, multipliers: named(multipliers)?, modulus: field.0.into() };
    Ok((division.monic_gcd(budget)?, coprimality))
}

/// Each side as content * gcd * quotient, with the last two dense and primitive in x^stride.
struct Division {
    names: Names,
    stride: u32,
    contents: [Sparse; 2],
    gcd: Vec<IBig>,
    quotients: [Vec<IBig>; 2],
}

impl Division {
    fn of(left: &Polynomial, right: &Polynomial, budget: &Budget) -> Result<Self, Stop> {
        let names = merge_names(left.variables().chain(right.variables()));
        let sides = [Sparse::from_polynomial(left, &names, budget)?, Sparse::from_polynomial(right, &names, budget)?];
        let exponents = sides.iter().flat_map(|side| &side.terms).map(|(monomial, _)| monomial.exponent(0));
        let stride = exponents.fold(0, word_gcd).max(1);
        let ((left_content, left), (right_content, right)) =
            (primitive(&sides[0], stride, budget)?, primitive(&sides[1], stride, budget)?);
        let (gcd, quotients) = match (left.is_empty(), right.is_empty()) {
            (true, _) => (right, [Vec::new(), vec![IBig::ONE]]),
            (_, true) => (left, [vec![IBig::ONE], Vec::new()]),
            _ => primitive_gcd([left, right], budget)?,
        };
        Ok(Division { names, stride, contents: [left_content, right_content], gcd, quotients })
    }

    fn monic_gcd(&self, budget: &Budget) -> Result<Polynomial, Stop> {
        let lead = self.gcd.last().cloned().unwrap_or(IBig::ONE);
        Sparse::reduced(to_sparse(self.gcd.iter().cloned(), self.stride).terms, lead, budget)?
            .into_polynomial(&self.names, budget)
    }
}

fn word_gcd(left: u32, right: u32) -> u32 {
    if right == 0 { left } else { word_gcd(right, left % right) }
}

fn to_sparse(coefficients: impl DoubleEndedIterator<Item = IBig> + ExactSizeIterator, stride: u32) -> Sparse {
    let nonzero = coefficients.enumerate().rev().filter(|(_, coefficient)| !coefficient.is_zero());
    let terms = nonzero.map(|(index, coefficient)| (Monomial::new([(0, index as u32 * stride)]), coefficient));
    Sparse { terms: terms.collect(), ..Sparse::default() }
}

/// The numerators, from the constant up.
fn to_dense(polynomial: &Sparse, stride: u32, budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let index = |monomial: &Monomial| (monomial.exponent(0) / stride) as usize;
    let length = polynomial.terms.first().map_or(0, |(lead, _)| index(lead) as u64 + 1);
    // Its residues, a copy for division and a quotient follow.
    budget.allocate(length, 4 * size_of::<IBig>() as u64)?;
    let mut dense = vec![IBig::ZERO; length as usize];
    polynomial.terms.iter().for_each(|(monomial, coefficient)| dense[index(monomial)] = coefficient.clone());
    Ok(dense)
}

fn primitive(polynomial: &Sparse, stride: u32, budget: &Budget) -> Result<(Sparse, Vec<IBig>), Stop> {
    let mut dense = to_dense(polynomial, stride, budget)?;
    let content = remove_content(&mut dense, budget)?;
    Ok((Sparse { denominator: polynomial.denominator.clone(), ..Sparse::integer(content) }, dense))
}

fn remove_content(coefficients: &mut [IBig], budget: &Budget) -> Result<IBig, Stop> {
    let mut content = IBig::ZERO;
    for coefficient in coefficients.iter().rev() {
        content = euclid::gcd(&content, coefficient, budget)?;
        if content.is_one() {
            return Ok(content);
        }
    }
    for coefficient in coefficients {
        budget.number(bits(coefficient))?;
        *coefficient /= &content;
    }
    Ok(content)
}

fn residues(coefficients: &[IBig], field: Field, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let residue =
        |coefficient: &IBig| budget.work(10 + bits(coefficient) as usize / 32).map(|()| field.reduce(coefficient));
    let mut residues = coefficients.iter().map(residue).collect::<Result<_, _>>()?;
    trim(&mut residues);
    Ok(residues)
}

/// The gcd of two primitive polynomials, and their quotients by it.
fn primitive_gcd(sides: [Vec<IBig>; 2], budget: &Budget) -> Result<(Vec<IBig>, [Vec<IBig>; 2]), Stop> {
    let [left, right] = &sides;
    // The gcd's lead divides this, so scaling each image to it makes the images agree.
    let lead = euclid::gcd(&left[left.len() - 1], &right[right.len() - 1], budget)?;
    let (mut lifted, mut modulus) = (Vec::<IBig>::new(), IBig::ONE);
    for field in Field::descending().filter(|field| field.reduce(&lead) != 0) {
        let [image] =
            euclid_modulo(field, [[residues(left, field, budget)?], [residues(right, field, budget)?]], budget)?;
        if image.len() == 1 {
            break;
        }
        // An unlucky prime gives too high a degree.
        if lifted.is_empty() || image.len() < lifted.len() {
            (lifted, modulus) = (vec![IBig::ZERO; image.len()], IBig::ONE);
        } else if image.len() > lifted.len() {
            continue;
        }
        let (scale, inverse) = (field.reduce(&lead), field.inverse(field.reduce(&modulus)));
        for (coefficient, residue) in lifted.iter_mut().zip(image) {
            budget.work(50 + bits(&modulus) as usize / 16)?;
            let step = field.times(field.minus(field.times(residue, scale), field.reduce(coefficient)), inverse);
            *coefficient += &modulus * (step as i64 - if step > field.0 / 2 { field.0 as i64 } else { 0 });
        }
        modulus = big::product(&modulus, &field.0.into(), budget)?;
        // Unfinished coefficients fill the modulus's range, so several small ones mean that the lift is done.
        let margin = (40 / (lifted.len() as u64 - 1)).max(2);
        if lifted.iter().all(|coefficient| bits(coefficient) + margin < bits(&modulus)) {
            let mut candidate = lifted.clone();
            remove_content(&mut candidate, budget)?;
            if let Some(first) = exact_quotient(left, &candidate, budget)?
                && let Some(second) = exact_quotient(right, &candidate, budget)?
            {
                return Ok((candidate, [first, second]));
            }
        }
    }
    Ok((vec![IBig::ONE], sides))
}

/// A prime that keeps the cofactors coprime and their degrees whole, and the multipliers that show it.
fn bezout(cofactors: &[Sparse; 2], stride: u32, budget: &Budget) -> Result<(Field, [Sparse; 2]), Stop> {
    let (left, right) = (to_dense(&cofactors[0], stride, budget)?, to_dense(&cofactors[1], stride, budget)?);
    let mut fields = Field::descending();
    loop {
        let field = fields.next().expect("only finitely many primes are unlucky");
        let (first, second) = (residues(&left, field, budget)?, residues(&right, field, budget)?);
        if left.is_empty() && right.is_empty() {
            return Ok((field, Default::default()));
        }
        if first.len() == left.len() && second.len() == right.len() {
            let [gcd, s, t] = euclid_modulo(field, [[first, vec![1], vec![]], [second, vec![], vec![1]]], budget)?;
            if gcd.len() == 1 {
                return Ok((field, [s, t].map(|multiplier| to_sparse(multiplier.into_iter().map(IBig::from), stride))));
            }
        }
    }
}
