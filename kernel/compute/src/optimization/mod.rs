//! Linear programmes: floating point proposes a basis, and an exact simplex method starts from it.

mod basis;
mod exact;
mod float;
mod tableau;

use dashu_int::IBig;
pub(crate) use float::shifted;
use jacobian_values::optimization::{Row, Terms};
use jacobian_values::{Budget, Rational, Stop};

use crate::integer::big::{from_big, product};
use crate::integer::lists::cleared;

/// Multipliers are for the rows, and are not negative on inequalities.
pub enum Outcome {
    /// The multiples of the rows cancel the cost.
    Optimal {
        point: Vec<Rational>,
        multipliers: Vec<Rational>,
    },
    /// The multiples of the rows add up to 0 <= a negative number.
    Infeasible {
        multipliers: Vec<Rational>,
    },
    Unbounded {
        point: Vec<Rational>,
        ray: Vec<Rational>,
    },
}

/// A row, or the cost, multiplied by `scale` so that it holds integers.
struct Whole {
    terms: Vec<(usize, IBig)>,
    bound: IBig,
    is_equation: bool,
    scale: IBig,
}

struct Programme {
    width: usize,
    rows: Vec<Whole>,
    cost: Whole,
}

/// Integers over one positive denominator.
struct Fractions {
    numerators: Vec<IBig>,
    denominator: IBig,
}

impl Fractions {
    fn of<'a>(numbers: impl Iterator<Item = &'a Rational>, budget: &Budget) -> Result<Self, Stop> {
        cleared(numbers, budget).map(|(numerators, denominator)| Fractions { numerators, denominator })
    }
}

impl Whole {
    fn new(terms: &Terms, bound: &Rational, is_equation: bool, budget: &Budget) -> Result<Self, Stop> {
        budget.work(50 + 30 * terms.len())?;
        let Fractions { mut numerators, denominator } =
            Fractions::of(terms.iter().map(|(_, value)| value).chain([bound]), budget)?;
        let bound = numerators.pop().expect("the bound is last");
        Ok(Whole {
            terms: terms.iter().map(|(at, _)| *at).zip(numerators).collect(),
            bound,
            is_equation,
            scale: denominator,
        })
    }

    fn at(&self, vector: &[IBig], budget: &Budget) -> Result<IBig, Stop> {
        budget.work(10 + self.terms.len())?;
        let mut terms = self.terms.iter().filter(|(at, _)| !vector[*at].is_zero());
        terms.try_fold(IBig::ZERO, |sum, (at, coefficient)| Ok(sum + product(coefficient, &vector[*at], budget)?))
    }
}

/// The least cost over `width` free variables. No term has the coefficient 0.
pub fn minimize(width: usize, rows: &[Row], cost: &Terms, budget: &Budget) -> Result<Outcome, Stop> {
    let whole = |row: &Row| Whole::new(&row.terms, &row.bound, row.is_equation, budget);
    let programme = Programme {
        width,
        rows: rows.iter().map(whole).collect::<Result<_, _>>()?,
        cost: Whole::new(cost, &Rational::default(), false, budget)?,
    };
    let guess = float::guess(&programme, budget)?;
    budget.begin("finishing exactly")?;
    exact::finish(&programme, guess, budget)
}

fn rational(number: &IBig) -> Rational {
    from_big(number).into()
}
