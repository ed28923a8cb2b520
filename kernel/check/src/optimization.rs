//! Linear programmes.

use std::collections::BTreeMap;

use jacobian_values::optimization::{Constraints, Linear, Row, Status, Terms};
use jacobian_values::{Budget, Error, Rational, Stop, Variables, fields, merge_names};
use num_traits::Signed;

use crate::matrix::lemmas::cleared;
use crate::{Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&LINEAR_OPTIMUM];

pub type Point = BTreeMap<String, Rational>;

fields! {
    pub struct Programme {
        /// A linear function such as "2*x - 3*y". With no objective, 0 is minimised, which tests feasibility.
        minimize: Option<Linear>,
        /// In place of `minimize`.
        maximize: Option<Linear>,
        /// Such as ["x + y <= 4", "0 <= x <= 3", "y, z >= 0"]. Variables are real, and free unless constrained here.
        subject_to: Constraints,
        /// Names that would otherwise be refused as ambiguous, such as `xy`.
        variables: Variables,
    } => settle;

    pub struct Optimum {
        /// Null unless the status is optimal.
        value: Option<Rational>,
        status: Status,
        /// An optimal point, or a feasible one if the programme is unbounded.
        point: Option<Point>,
        /// A direction from the point that stays feasible and improves the objective without end.
        ray: Option<Point>,
    }

    pub struct Dual {
        /// One for each constraint, taken as `terms <= bound` or as an equation.
        multipliers: Vec<Rational>,
    }
}

fn settle(Programme { minimize, maximize, subject_to, variables }: &mut Programme) -> Result<(), Error> {
    let objective = match (&*minimize, &*maximize) {
        (Some(_), Some(_)) => return Err(Error::invalid("there are two objectives", "Send `minimize` or `maximize`.")),
        (_, Some(objective)) => objective,
        (_, None) => minimize.get_or_insert_default(),
    };
    *variables = merge_names(subject_to.names().into_iter().chain(&*objective.names).chain(&**variables)).into();
    subject_to.refuse_names_beside_columns(variables)
}

impl Programme {
    pub fn objective(&self) -> &Linear {
        self.maximize.as_ref().or(self.minimize.as_ref()).expect("settled")
    }

    /// The terms of the objective, with the sign that makes less better.
    pub fn cost(&self) -> Result<Terms, Error> {
        let terms = self.objective().terms(&self.variables)?;
        Ok(if self.maximize.is_some() { terms.into_iter().map(|(at, value)| (at, -value)).collect() } else { terms })
    }
}

pub static LINEAR_OPTIMUM: Relation<Programme, Optimum, Dual> = Relation {
    statement: Statement {
        id: "optimization.linear_optimum",
        version: 1,
        claim: "To{ minimize ?minimize}{ maximize ?maximize} subject to {subject_to}: the status is {status}, and the \
            optimum is {value}.",
        scope: "This programme only, over the reals. Other points may be optimal too.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(linear_optimum),
};

/// Weak duality. Multipliers that are not negative on inequalities combine the rows into c*x <= b, which every feasible
/// point meets. If c is 0 and b negative there is no such point. If c is minus the cost, none costs less than -b.
fn linear_optimum(programme: &Programme, answer: &Optimum, Dual { multipliers }: &Dual, budget: &Budget) -> Checked {
    let (variables, cost) = (&programme.variables, programme.cost()?);
    let rows = programme.subject_to.rows(variables, budget)?;
    let feasible = |point: &Point| {
        let point = Scaled::of(point, variables, budget)?;
        require(point.meets(&rows, budget)?, "the point breaks a constraint").map(|()| point)
    };
    match answer {
        Optimum { status: Status::Optimal, value: Some(value), point: Some(point), ray: None } => {
            let (point, objective) = (feasible(point)?, programme.objective());
            let reached = point.value(&objective.terms(variables)?, budget)?.plus(&objective.constant, budget)?;
            require(reached == *value, "the objective has another value at the point")?;
            let bound = combined_bound(&rows, multipliers, &cost, variables.len(), budget)?;
            require(point.value(&cost, budget)? == -bound, "the multipliers leave room for a better point")
        }
        Optimum { status: Status::Infeasible, value: None, point: None, ray: None } => {
            let bound = combined_bound(&rows, multipliers, &Terms::new(), variables.len(), budget)?;
            require(bound.numerator().is_negative(), "the multipliers give no contradiction")
        }
        Optimum { status: Status::Unbounded, value: None, point: Some(point), ray: Some(ray) } => {
            feasible(point)?;
            let direction = Scaled { denominator: Rational::default(), ..Scaled::of(ray, variables, budget)? };
            require(direction.meets(&rows, budget)?, "the ray leaves the feasible set")?;
            require(direction.sum(&cost, budget)?.numerator().is_negative(), "the ray does not improve the objective")
        }
        _ => Err(Refusal::wrong("the answer's fields do not fit its status")),
    }
}

/// Integers over one positive denominator, which spares sums their gcds. A direction has the denominator 0.
struct Scaled {
    numerators: Vec<Rational>,
    denominator: Rational,
}

impl Scaled {
    fn new(numbers: &[Rational], budget: &Budget) -> Result<Self, Stop> {
        let (numerators, denominator) = cleared(numbers, budget)?;
        Ok(Scaled { numerators: numerators.into_iter().map(Rational::from).collect(), denominator: denominator.into() })
    }

    fn of(point: &Point, variables: &Variables, budget: &Budget) -> Checked<Self> {
        let numbers: Vec<_> = variables.iter().filter_map(|name| point.get(name).cloned()).collect();
        require(numbers.len() == variables.len() && point.len() == numbers.len(), "a point has the wrong variables")?;
        Ok(Scaled::new(&numbers, budget)?)
    }

    fn sum(&self, terms: &Terms, budget: &Budget) -> Result<Rational, Stop> {
        terms.iter().try_fold(Rational::default(), |sum, (at, coefficient)| {
            sum.plus(&coefficient.times(&self.numerators[*at], budget)?, budget)
        })
    }

    fn value(&self, terms: &Terms, budget: &Budget) -> Result<Rational, Stop> {
        self.sum(terms, budget)?.times(&self.denominator.reciprocal().expect("a point, not a direction"), budget)
    }

    fn meets(&self, rows: &[Row], budget: &Budget) -> Result<bool, Stop> {
        for Row { terms, bound, is_equation } in rows {
            let order = self.sum(terms, budget)?.cmp(&bound.times(&self.denominator, budget)?);
            if order.is_gt() || (order.is_lt() && *is_equation) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The bound of the combined rows, whose terms must cancel the cost.
fn combined_bound(
    rows: &[Row],
    multipliers: &[Rational],
    cost: &Terms,
    width: usize,
    budget: &Budget,
) -> Checked<Rational> {
    require(multipliers.len() == rows.len(), "there is not one multiplier for each constraint")?;
    let scaled = Scaled::new(multipliers, budget)?;
    let mut sums = vec![Rational::default(); width];
    let mut add = |terms: &Terms, factor: &Rational| {
        terms.iter().filter(|_| !factor.is_zero()).try_for_each(|(at, coefficient)| {
            sums[*at] = sums[*at].plus(&coefficient.times(factor, budget)?, budget)?;
            Ok::<_, Stop>(())
        })
    };
    add(cost, &scaled.denominator)?;
    for (row, factor) in rows.iter().zip(&scaled.numerators) {
        require(row.is_equation || !factor.numerator().is_negative(), "an inequality has a negative multiplier")?;
        add(&row.terms, factor)?;
    }
    require(sums.iter().all(Rational::is_zero), "the multipliers do not cancel the variables")?;
    Ok(scaled.value(&rows.iter().map(|row| row.bound.clone()).enumerate().collect(), budget)?)
}
