//! The search for a rational point on polynomial equations. An equation in one variable is solved by factoring, and
//! otherwise a variable is guessed, small heights first.

use dashu_int::IBig;
use jacobian_values::{Error, Modulus, Polynomial, Rational, Stop};

use super::groebner::lex_basis;
use super::packing::Packing;
use super::ring::Ring;
use super::sparse::Sparse;
use crate::integer::big::from_big;
use crate::polynomial_map::fractions_of_height;
use crate::univariate::factorization;

/// A Gröbner basis may take long, so this many guesses are made before one is asked for.
const QUICK_GUESSES: u64 = 2_000;

const DEFAULT_GUESSES: u64 = 60_000;

/// The search goes one call deeper for each.
const MOST_VARIABLES: usize = 500;

/// A point, by rank. `searched` is kept at the greatest height that is finished, for a caller that is interrupted.
pub fn find_solution(
    equations: &[Polynomial],
    height: Option<u32>,
    searched: &mut u32,
    ring: &Ring,
) -> Result<Option<Vec<Rational>>, Error> {
    if ring.dimension() > MOST_VARIABLES {
        return Err(Stop::Limit("the search takes at most 500 variables").into());
    }
    let mut equations = ring.read_all(equations)?;
    let point = (0..ring.dimension() as u32).map(Sparse::variable).collect();
    let mut search = Search { ring, point, values: Vec::new(), guesses: QUICK_GUESSES, guessed: false };
    let mut outcome = search.deepen(&equations, height, searched)?;
    if outcome != Outcome::Found {
        if equations.len() > 1 {
            equations = lex_basis(equations, ring)?;
        }
        search.guesses = if height.is_some() { u64::MAX } else { DEFAULT_GUESSES };
        outcome = search.deepen(&equations, height, searched)?;
    }
    // A variable that is still free may be anything.
    let coordinate =
        |value: &Sparse| if value.is_constant() { value.to_rational(ring.budget) } else { Ok(Rational::default()) };
    Ok((outcome == Outcome::Found).then(|| search.point.iter().map(coordinate).collect()).transpose()?)
}

#[derive(PartialEq)]
enum Outcome {
    Found,
    Nothing,
    OutOfGuesses,
}

struct Search<'a> {
    ring: &'a Ring<'a>,
    /// For each variable its value, or itself.
    point: Vec<Sparse>,
    /// What a guess tries.
    values: Vec<Sparse>,
    guesses: u64,
    guessed: bool,
}

impl Search<'_> {
    fn deepen(&mut self, equations: &[Sparse], most: Option<u32>, searched: &mut u32) -> Result<Outcome, Error> {
        // Modulo p the integers up to p/2 are all there is.
        let half = self.ring.modulus.as_ref().and_then(|prime| u32::try_from(prime / 2u8).ok());
        let (most, mut height) = (most.into_iter().chain(half).min().unwrap_or(u32::MAX).max(1), 0u32);
        self.values.clear();
        while height < most {
            let next = height.saturating_add(height.div_ceil(2).max(1)).min(most);
            for level in height + 1..=next {
                let fractions = match (&self.ring.modulus, level) {
                    (Some(prime), 1) if *prime == IBig::from(2) => vec![(0, 1), (1, 1)],
                    (Some(_), 2..) => vec![(i64::from(level), 1), (-i64::from(level), 1)],
                    _ => fractions_of_height(level),
                };
                for (numerator, denominator) in fractions {
                    self.ring.budget.work(200)?;
                    self.values.push(self.ring.fraction(numerator.into(), denominator.into())?);
                }
            }
            self.guessed = false;
            match self.descend(equations)? {
                Outcome::Nothing => height = next,
                outcome => return Ok(outcome),
            }
            *searched = height.max(*searched);
            if !self.guessed {
                break;
            }
        }
        Ok(Outcome::Nothing)
    }

    fn descend(&mut self, equations: &[Sparse]) -> Result<Outcome, Error> {
        let corners = equations
            .iter()
            .filter(|equation| !equation.is_zero())
            .map(|equation| (Packing::corner(&equation.terms), equation));
        let Some((corner, simplest)) = corners.min_by_key(|(corner, _)| (corner.powers().len(), corner.degree()))
        else {
            return Ok(Outcome::Found);
        };
        // Low degrees are left for solving, where they most often have a root.
        let Some(&(variable, _)) = corner.powers().iter().max_by_key(|(_, degree)| degree) else {
            return Ok(Outcome::Nothing);
        };
        let roots = (corner.powers().len() == 1).then(|| self.roots(simplest)).transpose()?;
        self.guessed |= roots.is_none();
        let mut outcome = Outcome::Nothing;
        for index in 0..roots.as_ref().unwrap_or(&self.values).len() {
            self.guesses = self.guesses.saturating_sub(roots.is_none().into());
            if self.guesses == 0 {
                outcome = Outcome::OutOfGuesses;
                break;
            }
            self.point[variable as usize] = roots.as_ref().unwrap_or(&self.values)[index].clone();
            let rest = equations.iter().map(|equation| self.ring.substitute(equation, &self.point));
            outcome = self.descend(&rest.collect::<Result<Vec<_>, _>>()?)?;
            if outcome != Outcome::Nothing {
                break;
            }
        }
        if outcome != Outcome::Found {
            self.point[variable as usize] = Sparse::variable(variable);
        }
        Ok(outcome)
    }

    /// Of a polynomial in one variable.
    fn roots(&self, polynomial: &Sparse) -> Result<Vec<Sparse>, Error> {
        let ring = self.ring;
        let modulus = ring.modulus.as_ref().map(from_big).and_then(Modulus::new);
        let mut roots = Vec::new();
        for (factor, _) in factorization(&ring.write(polynomial.clone())?, modulus.as_ref(), ring.budget)?.factors {
            let factor = ring.read(&factor)?;
            if let [constant, lead] = &factor.dense(ring.budget)?[..] {
                roots.push(ring.fraction(-constant, lead.clone())?);
            }
        }
        Ok(roots)
    }
}
