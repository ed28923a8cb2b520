//! The simplex method in exact numbers, from any basis. From a good guess it makes no step.
//!
//! The dual method finds a feasible point, and the primal one then improves it. Each takes the greediest step, but
//! after a step that gained nothing it follows Bland's rule until one does, so neither can cycle. A freed variable is
//! never pinned again, and an equation never leaves the basis.

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Rational, Stop};
use num_traits::Signed;

use super::basis::{Basis, System};
use super::float::Guess;
use super::{Fractions, Outcome, Programme, Whole, rational};
use crate::integer::big::{bits, from_big, product, to_rational};

struct Simplex<'a> {
    programme: &'a Programme,
    basis: Basis,
    system: System<'a>,
    /// The row to try first.
    witness: Option<usize>,
    budget: &'a Budget,
}

/// What leaves the basis.
#[derive(Clone, Copy)]
enum Leaving {
    Place(usize),
    Pin(usize),
}

pub fn finish(
    programme: &Programme,
    Guess { rows, variables, witness }: Guess,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let mut basis = Basis { rows, variables };
    let mut system = System::new(programme, &basis, budget)?;
    if let Some(repaired) = system.repaired(&basis)? {
        (system, basis) = (System::new(programme, &repaired, budget)?, repaired);
    }
    let mut simplex = Simplex { programme, basis, system, witness, budget };
    match simplex.feasible_point()? {
        Ok(vertex) => simplex.improve(vertex),
        Err(multipliers) => Ok(Outcome::Infeasible { multipliers }),
    }
}

struct Vertex {
    point: Vec<Rational>,
    /// Each row's bound less its value, times one positive number.
    slacks: Vec<IBig>,
}

fn is_positive(number: &Rational) -> bool {
    number.numerator().is_positive()
}

/// Roughly the logarithm of the magnitude.
fn size(number: &Rational) -> i64 {
    number.numerator().bits() as i64 - number.denominator().bits() as i64
}

fn length(row: &Whole) -> i64 {
    row.terms.iter().map(|(_, value)| bits(value)).max().unwrap_or(0) as i64
}

impl Simplex<'_> {
    fn row(&self, place: usize) -> &Whole {
        &self.programme.rows[self.basis.rows[place]]
    }

    fn exchange(&mut self, leaving: Leaving, entering: usize) -> Result<(), Stop> {
        match leaving {
            Leaving::Place(place) => self.basis.rows[place] = entering,
            Leaving::Pin(variable) => {
                self.basis.variables.push(variable);
                self.basis.rows.push(entering);
            }
        }
        self.witness = None;
        self.system = System::new(self.programme, &self.basis, self.budget)?;
        Ok(())
    }

    fn vertex(&self) -> Result<Vertex, Stop> {
        let point = self.system.point(&|place| self.row(place).bound.clone(), None)?;
        let Fractions { numerators, denominator } = Fractions::of(point.iter(), self.budget)?;
        let mut slacks = vec![IBig::ONE; self.programme.rows.len()];
        self.basis.rows.iter().for_each(|row| slacks[*row] = IBig::ZERO);
        for (slack, row) in slacks.iter_mut().zip(&self.programme.rows).filter(|(slack, _)| slack.is_one()) {
            *slack = product(&row.bound, &denominator, self.budget)? - row.at(&numerators, self.budget)?;
        }
        Ok(Vertex { point, slacks })
    }

    /// For the rows as they were given: minus these multiples of the basis's rows, over `divisor`.
    fn multipliers(&self, multiples: Vec<Rational>, divisor: &IBig) -> Result<Vec<Rational>, Stop> {
        let mut multipliers = vec![Rational::default(); self.programme.rows.len()];
        for (place, multiple) in multiples.into_iter().enumerate() {
            let scale = to_rational(&self.row(place).scale, divisor, self.budget)?;
            multipliers[self.basis.rows[place]] =
                -if scale.is_one() { multiple } else { multiple.times(&scale, self.budget)? };
        }
        Ok(multipliers)
    }

    /// Or the multipliers that show that there is none. It follows a cost for which the first basis is optimal.
    fn feasible_point(&mut self) -> Result<Result<Vertex, Vec<Rational>>, Stop> {
        let (rows, budget) = (&self.programme.rows, self.budget);
        let (mut prices, mut stalled) = (None::<Vec<Rational>>, false);
        loop {
            let vertex = self.vertex()?;
            let slacks = &vertex.slacks;
            let mut broken = (0..rows.len())
                .filter(|at| slacks[*at] < IBig::ZERO || (rows[*at].is_equation && !slacks[*at].is_zero()));
            let urgency = |at: &usize| {
                (rows[*at].is_equation, self.witness == Some(*at), bits(&slacks[*at]) as i64 - length(&rows[*at]))
            };
            let Some(entering) = (if stalled { broken.next() } else { broken.max_by_key(urgency) }) else {
                return Ok(Ok(vertex));
            };
            let (mut multiples, pin) = self.system.express(&rows[entering])?;
            // An equation that is short of its bound acts as the opposite inequality.
            let is_short = slacks[entering] > IBig::ZERO;
            if is_short {
                multiples = multiples.into_iter().map(|multiple| -multiple).collect();
            }
            let can_leave = |place: &usize| !self.row(*place).is_equation && is_positive(&multiples[*place]);
            let candidates: Vec<_> = (0..multiples.len()).filter(can_leave).collect();
            if pin.is_none() && candidates.is_empty() {
                let mut multipliers = self.multipliers(multiples, &IBig::ONE)?;
                let own = rational(&rows[entering].scale);
                multipliers[entering] = if is_short { -own } else { own };
                return Ok(Err(multipliers));
            }
            let prices = match &mut prices {
                Some(prices) => prices,
                unset => {
                    let costs = self.system.express(&self.programme.cost)?.0.into_iter();
                    unset.insert(costs.map(|cost| if is_positive(&cost) { cost } else { -cost }).collect())
                }
            };
            if let Some((variable, _)) = pin {
                prices.push(Rational::default());
                self.exchange(Leaving::Pin(variable), entering)?;
                continue;
            }
            let ratio = |place: usize| {
                let inverse = multiples[place].reciprocal().expect("it is positive");
                Ok((prices[place].times(&inverse, budget)?, self.basis.rows[place], place))
            };
            let ratios = candidates.into_iter().map(ratio).collect::<Result<Vec<_>, Stop>>()?;
            let (step, _, place) = ratios.into_iter().min().expect("there is a candidate");
            stalled = step.is_zero();
            for (price, multiple) in prices.iter_mut().zip(&multiples).filter(|_| !stalled) {
                *price = price.plus(&-multiple.times(&step, budget)?, budget)?;
            }
            prices[place] = step;
            self.exchange(Leaving::Place(place), entering)?;
        }
    }

    fn improve(&mut self, mut vertex: Vertex) -> Result<Outcome, Stop> {
        let (rows, budget) = (&self.programme.rows, self.budget);
        let mut stalled = false;
        loop {
            let (multiples, pin) = self.system.express(&self.programme.cost)?;
            let gains = (0..multiples.len()).filter(|at| !self.row(*at).is_equation && is_positive(&multiples[*at]));
            let gain = |at: &usize| {
                (self.witness == Some(self.basis.rows[*at]), size(&multiples[*at]) + length(self.row(*at)))
            };
            let best = if stalled { gains.min_by_key(|at| self.basis.rows[*at]) } else { gains.max_by_key(gain) };
            let (leaving, direction, backwards) = match (pin, best) {
                (Some((variable, rises)), _) => {
                    (Leaving::Pin(variable), self.system.point(&|_| IBig::ZERO, Some(variable))?, rises)
                }
                (None, Some(place)) => {
                    (Leaving::Place(place), self.system.point(&|at| (at == place).into(), None)?, true)
                }
                (None, None) => {
                    let multipliers = self.multipliers(multiples, &self.programme.cost.scale)?;
                    return Ok(Outcome::Optimal { point: vertex.point, multipliers });
                }
            };
            let mut ray = Fractions::of(direction.iter(), budget)?.numerators;
            if backwards {
                ray.iter_mut().for_each(|entry| *entry = -std::mem::take(entry));
            }
            let mut nearest = None::<(usize, IBig)>;
            for (at, row) in rows.iter().enumerate() {
                let rate = row.at(&ray, budget)?;
                let rate = if row.is_equation { rate.abs() } else { rate };
                let is_nearer = |(other, other_rate): &(usize, IBig)| {
                    Ok::<_, Stop>(
                        product(&vertex.slacks[at], other_rate, budget)?
                            < product(&vertex.slacks[*other], &rate, budget)?,
                    )
                };
                if rate > IBig::ZERO && nearest.as_ref().map_or(Ok(true), is_nearer)? {
                    nearest = Some((at, rate));
                }
            }
            let Some((entering, _)) = nearest else {
                let ray = ray.iter().map(|entry| from_big(entry).into()).collect();
                return Ok(Outcome::Unbounded { point: vertex.point, ray });
            };
            stalled = vertex.slacks[entering].is_zero();
            self.exchange(leaving, entering)?;
            if !stalled {
                vertex = self.vertex()?;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::optimization::float;

    fn cost_of(programme: &Programme, outcome: Outcome) -> Result<Rational, bool> {
        let budget = &Budget::unlimited();
        let Outcome::Optimal { point, .. } = outcome else { return Err(matches!(outcome, Outcome::Infeasible { .. })) };
        let Fractions { numerators, denominator } = Fractions::of(point.iter(), budget).unwrap();
        Ok(to_rational(&programme.cost.at(&numerators, budget).unwrap(), &denominator, budget).unwrap())
    }

    /// Entries from -1 to 1 make nearly every vertex degenerate, and many of the random bases singular.
    #[test]
    fn any_start_reaches_the_same_optimum() {
        let (budget, mut seen) = (&Budget::unlimited(), [0; 3]);
        for mut random in (0..400).map(fastrand::Rng::with_seed) {
            let (width, height) = (random.usize(1..7), random.usize(1..16));
            let mut row = || Whole {
                terms: (0..width)
                    .map(|at| (at, IBig::from(random.i8(-1..2))))
                    .filter(|term| !term.1.is_zero())
                    .collect(),
                bound: (random.i8(-1..12) / 6 - i8::from(random.u8(..12) == 0)).into(),
                is_equation: random.u8(..12) == 0,
                scale: IBig::ONE,
            };
            let programme = Programme { width, rows: (0..height).map(|_| row()).collect(), cost: row() };
            let size = random.usize(..=width.min(height));
            let wild = Guess { rows: (0..size).collect(), variables: (width - size..width).collect(), witness: None };
            let [cold, wild, guided] = [Guess::default(), wild, float::guess(&programme, budget).unwrap()]
                .map(|guess| cost_of(&programme, finish(&programme, guess, budget).unwrap()));
            assert_eq!([&cold, &wild], [&guided; 2]);
            seen[guided.map_or_else(usize::from, |_| 2)] += 1;
        }
        assert!(seen.iter().all(|count| *count > 30), "{seen:?}");
    }
}
