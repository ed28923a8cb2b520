//! Linear functions, and systems of linear inequalities and equations.

mod chains;

use serde_json::json;

use crate::notation::{Expression, Grammar};
use crate::value::expected;
use crate::{
    Budget, Error, Json, Matrix, Monomial, Names, Polynomial, Rational, Reader, Stop, Value, Variables, fields,
    merge_names, shortened,
};

/// A polynomial of degree at most 1.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    /// Every variable that was written, those with coefficient 0 too.
    pub names: Names,
    /// Positions among the names, rising, with coefficients that are not 0.
    terms: Vec<(u32, Rational)>,
    pub constant: Rational,
}

/// A sum of multiples of variables, which are given by position.
pub type Terms = Vec<(usize, Rational)>;

impl Linear {
    fn new(names: Names, polynomial: &Polynomial, budget: &Budget) -> Result<Self, Error> {
        let mut linear = Linear { names, ..Linear::default() };
        for (monomial, coefficient) in polynomial.terms_over(&linear.names).iter() {
            match monomial.powers() {
                [] => linear.constant = coefficient.clone(),
                [(position, 1)] => linear.terms.push((*position, coefficient.clone())),
                _ => {
                    let term = Polynomial::term(linear.names.clone(), monomial.clone(), 1.into()).print(budget)?;
                    let message = format!("the term {} is not linear", shortened(&term, 40));
                    return Err(Error::new("not_linear", message, "Multiply variables by numbers only: 2*x - y/3"));
                }
            }
        }
        Ok(linear)
    }

    fn minus(&self, other: &Linear, budget: &Budget) -> Result<Self, Error> {
        if other.names.is_empty() {
            return Ok(Linear { constant: self.constant.plus(&-other.constant.clone(), budget)?, ..self.clone() });
        }
        let difference =
            Polynomial::sum(vec![self.polynomial(true, budget)?, -other.polynomial(true, budget)?], budget)?;
        Linear::new(merge_names(self.names.iter().chain(other.names.iter())), &difference, budget)
    }

    fn polynomial(&self, with_constant: bool, budget: &Budget) -> Result<Polynomial, Stop> {
        let terms = self.terms.iter().map(|(position, value)| (Monomial::new([(*position, 1)]), value.clone()));
        let constant = with_constant.then(|| (Monomial::default(), self.constant.clone()));
        Polynomial::new(self.names.clone(), terms.chain(constant).collect(), budget)
    }

    pub fn terms(&self, variables: &Variables) -> Result<Terms, Error> {
        let term = |(position, coefficient): &(u32, Rational)| {
            let name = &self.names[*position as usize];
            Ok((variables.position(name).ok_or_else(|| unlisted(name))?, coefficient.clone()))
        };
        self.terms.iter().map(term).collect()
    }
}

fn unlisted(name: &str) -> Error {
    Error::invalid(format!("`{}` is not among `variables`", shortened(name, 40)), "List every coordinate, in order.")
}

impl Value for Linear {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if json.is_array() {
            return Err(expected("a linear function", "\"2*x - 3*y\"", json));
        }
        let expression = Expression::read_as(Grammar::Polynomial, json, reader)?;
        Linear::new(expression.names().clone(), &expression.expand(reader.budget)?, reader.budget)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.polynomial(true, budget)?.write(budget)
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"], "x-kind": "polynomial"})
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    AtMost,
    Equal,
    AtLeast,
}

impl Sense {
    fn reversed(self) -> Sense {
        match self {
            Sense::AtMost => Sense::AtLeast,
            Sense::Equal => Sense::Equal,
            Sense::AtLeast => Sense::AtMost,
        }
    }
}

/// How a linear function compares with 0.
#[derive(Clone, Debug)]
pub struct Constraint {
    function: Linear,
    sense: Sense,
    /// A row of a matrix whose columns the caller did not name.
    has_default_names: bool,
}

/// The sum of the terms is at most the bound, or equal to it.
#[derive(Clone, Debug)]
pub struct Row {
    pub terms: Terms,
    pub bound: Rational,
    pub is_equation: bool,
}

impl Constraint {
    /// Compares `vector[0] + vector[1]*x + vector[2]*y + …` with 0. It is written with a positive first coefficient.
    pub fn from_vector(vector: &[Rational], sense: Sense, coordinates: &Coordinates) -> Self {
        let Coordinates { names, order } = coordinates;
        let mut coefficients = order.iter().map(|at| &vector[at + 1]);
        let flips = coefficients.find(|value| !value.is_zero()).is_some_and(|first| *first < Rational::default());
        let signed = |value: &Rational| if flips { -value.clone() } else { value.clone() };
        let terms = (0..).zip(order.iter().map(|at| signed(&vector[at + 1]))).filter(|(_, value)| !value.is_zero());
        let function = Linear { names: names.clone(), terms: terms.collect(), constant: signed(&vector[0]) };
        Constraint { function, sense: if flips { sense.reversed() } else { sense }, has_default_names: false }
    }

    pub fn row(&self, variables: &Variables) -> Result<Row, Error> {
        let (terms, constant) = (self.function.terms(variables)?, self.function.constant.clone());
        let is_equation = self.sense == Sense::Equal;
        if self.sense != Sense::AtLeast {
            return Ok(Row { terms, bound: -constant, is_equation });
        }
        Ok(Row { terms: terms.into_iter().map(|(at, value)| (at, -value)).collect(), bound: constant, is_equation })
    }
}

/// Variables in alphabetical order, with the place that each has in a vector.
pub struct Coordinates {
    names: Names,
    order: Vec<usize>,
}

impl Coordinates {
    pub fn new(variables: &Variables) -> Self {
        let names = merge_names(variables.iter());
        Coordinates { order: names.iter().filter_map(|name| variables.position(name)).collect(), names }
    }
}

/// x, y and z, or x1, x2, … for more than three.
pub fn usual_variables(count: usize) -> Variables {
    let name = |at: usize| if count <= 3 { ["x", "y", "z"][at].to_owned() } else { format!("x{}", at + 1) };
    (0..count).map(name).collect::<Names>().into()
}

impl Value for Constraint {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let mut all = Constraints::read(json, reader)?.0;
        all.pop().filter(|_| all.is_empty()).ok_or_else(|| expected("one constraint", "\"x + y <= 4\"", json))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let mut text = self.function.polynomial(false, budget)?.print(budget)?;
        text.push_str([" <= ", " = ", " >= "][self.sense as usize]);
        (-self.function.constant.clone()).print(&mut text, budget)?;
        Ok(text.into())
    }

    fn schema() -> Json {
        json!({"type": "string", "x-kind": "constraint"})
    }
}

/// In the caller's order, one for each sign of a chain and each name of a list.
#[derive(Clone, Debug, Default)]
pub struct Constraints(pub Vec<Constraint>);

fields! {
    struct MatrixForm { matrix: Matrix, rhs: Vec<Rational> }
}

impl Constraints {
    /// Every variable that is written, in no order.
    pub fn names(&self) -> Vec<&String> {
        let mut seen = rustc_hash::FxHashMap::<&String, ()>::default();
        let names = self.0.iter().flat_map(|constraint| constraint.function.names.iter());
        names.filter(|name| seen.insert(name, ()).is_none()).collect()
    }

    /// `variables` are all the problem's names, merged. One that is no column's may be the caller's name for a column.
    pub fn refuse_names_beside_columns(&self, variables: &Variables) -> Result<(), Error> {
        for Constraint { function: Linear { names, .. }, .. } in self.0.iter().filter(|row| row.has_default_names) {
            if names.len() < variables.len() {
                let other = variables.iter().zip(names.iter()).position(|(name, column)| name != column);
                let other = shortened(&variables[other.unwrap_or(names.len())], 40);
                let columns = shortened(&names.join(", "), 40);
                let message = format!("`{other}` is not among the matrix's columns, which by default are {columns}");
                return Err(Error::new("ambiguous", message, "Name the columns, in order, in `variables`."));
            }
        }
        Ok(())
    }

    pub fn rows(&self, variables: &Variables, budget: &Budget) -> Result<Vec<Row>, Error> {
        let row = |constraint: &Constraint| {
            budget.work(50 + 60 * constraint.function.terms.len())?;
            constraint.row(variables)
        };
        self.0.iter().map(row).collect()
    }

    fn add(&mut self, json: &Json, reader: &Reader) -> Result<(), Error> {
        match json {
            Json::String(text) => chains::read(text, reader, &mut self.0),
            Json::Array(items) => (0..)
                .zip(items)
                .try_for_each(|(at, item): (usize, _)| self.add(item, reader).map_err(|error| error.at(at))),
            Json::Object(_) => self.add_matrix(MatrixForm::read(json, reader)?, reader),
            _ => Err(chains::no_sign()),
        }
    }

    fn add_matrix(&mut self, MatrixForm { matrix, rhs }: MatrixForm, reader: &Reader) -> Result<(), Error> {
        let variables = if reader.declared.is_empty() { &usual_variables(matrix.width()) } else { &reader.declared };
        if rhs.len() != matrix.height() || (matrix.height() > 0 && variables.len() != matrix.width()) {
            let fix = "For matrix*x <= rhs, give an entry of `rhs` for each row, and a variable for each column.";
            return Err(Error::invalid("the matrix does not fit `rhs` or `variables`", fix));
        }
        let coordinates = Coordinates::new(variables);
        for (row, bound) in matrix.rows().zip(rhs) {
            reader.budget.work(100 * row.len())?;
            let constraint = Constraint::from_vector(&[&[-bound], row].concat(), Sense::AtMost, &coordinates);
            self.0.push(Constraint { has_default_names: reader.declared.is_empty(), ..constraint });
        }
        Ok(())
    }
}

impl Value for Constraints {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let mut constraints = Constraints::default();
        constraints.add(json, reader)?;
        // A side is read alone, so only now is it known whether `2e-1` could hold a variable.
        if !reader.canonical {
            let names = constraints.names();
            if names.iter().any(|name| name.starts_with(['e', 'E'])) && reader.declared.is_empty() {
                let declared = names.into_iter().cloned().collect::<Names>().into();
                Constraints::default().add(json, &Reader { declared, ..*reader })?;
            }
        }
        Ok(constraints)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        json!({"type": ["array", "string", "object"], "items": Constraint::schema()})
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Optimal,
    Infeasible,
    Unbounded,
}

const STATUSES: [&str; 3] = ["optimal", "infeasible", "unbounded"];

impl Value for Status {
    fn read(json: &Json, _: &Reader) -> Result<Self, Error> {
        let mut all = [Status::Optimal, Status::Infeasible, Status::Unbounded].into_iter();
        all.find(|status| json == STATUSES[*status as usize]).ok_or_else(|| expected("a status", "\"optimal\"", json))
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(STATUSES[*self as usize].into())
    }

    fn schema() -> Json {
        json!({"type": "string", "enum": STATUSES})
    }
}
