//! Lines of the affine and of the projective plane.

use num_traits::{Signed, Zero};
use serde_json::json;

use super::{Point, Points};
use crate::integer::{gcd, product};
use crate::optimization::{Constraint, Coordinates, Row, Sense, usual_variables};
use crate::value::expected;
use crate::{Arrange, Budget, Error, Integer, Json, Matrix, Rational, Reader, Stop, Value};

/// The line a*x + b*y + c = 0, or a*x + b*y + c*z = 0. The three are coprime, and the first that is not 0 is positive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line([Integer; 3]);

impl Line {
    pub fn coefficients(&self) -> &[Integer; 3] {
        &self.0
    }

    fn new(numbers: &[Rational], budget: &Budget) -> Result<Self, Error> {
        let Some(first) = numbers.iter().find(|number| !number.is_zero()).filter(|_| numbers.len() == 3) else {
            return Err(not_a_line());
        };
        let (mut whole, mut common) = (<[Integer; 3]>::default(), Integer::ZERO);
        for at in 0..3 {
            let others = product(numbers[(at + 1) % 3].denominator(), numbers[(at + 2) % 3].denominator(), budget)?;
            whole[at] = product(numbers[at].numerator(), &others, budget)?;
            common = gcd(&common, &whole[at], budget)?;
        }
        let common = if first.numerator().is_negative() { -common } else { common };
        whole.iter_mut().for_each(|number| *number /= &common);
        Ok(Line(whole))
    }

    fn through(Point([x, y]): &Point, Point([u, v]): &Point, budget: &Budget) -> Result<Self, Error> {
        if (x, y) == (u, v) {
            return Err(Error::invalid("the two points of the line are the same", "Give two different points."));
        }
        let (a, b) = (y.plus(&-v.clone(), budget)?, u.plus(&-x.clone(), budget)?);
        let c = x.times(v, budget)?.plus(&-y.times(u, budget)?, budget)?;
        Line::new(&[a, b, c], budget)
    }

    /// An equation in the first `count` of x, y and z. A constant stands for that multiple of z.
    fn of_equation(json: &Json, count: usize, reader: &Reader) -> Result<Self, Error> {
        let row = Constraint::read(json, reader)?.row(&usual_variables(count));
        let Ok(Row { terms, bound, is_equation: true }) = row else { return Err(not_a_line()) };
        let mut numbers = [Rational::default(), Rational::default(), -bound];
        for (at, coefficient) in terms {
            if !std::mem::replace(&mut numbers[at], coefficient).is_zero() {
                return Err(Error::invalid("the equation has both z and a constant", "Write x + y = z or x + y = 1."));
            }
        }
        Line::new(&numbers, reader.budget)
    }

    fn equation(&self, count: usize, budget: &Budget) -> Result<Json, Stop> {
        let [a, b, c] = self.0.clone().map(Rational::from);
        let vector = if count == 2 { [c, a, b, Rational::default()] } else { [Rational::default(), a, b, c] };
        Constraint::from_vector(&vector, Sense::Equal, &Coordinates::new(&usual_variables(count))).write(budget)
    }
}

fn not_a_line() -> Error {
    Error::invalid("this is not a line", "Write one linear equation in x and y, such as \"y = 2*x + 1\".")
}

fn has_variable(json: &Json) -> bool {
    json.as_str().is_some_and(|text| text.contains(['x', 'y', 'z', '=']))
}

/// An equation or two points. Three numbers are refused, since c is written on either side of the equation.
impl Value for Line {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if has_variable(json) {
            let line = Line::of_equation(json, 2, reader)?;
            return if line.0[..2].iter().all(Zero::is_zero) { Err(not_a_line()) } else { Ok(line) };
        }
        let refusal = || expected("an equation or two points", "\"y = 2*x + 1\" or [[0, 1], [1, 3]]", json);
        if json.as_array().map_or(!json.is_string(), |items| items.len() != 2) {
            return Err(refusal());
        }
        let [from, to] = &Points::read(json, reader)?[..] else { return Err(refusal()) };
        Line::through(from, to, reader.budget)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.equation(2, budget)
    }

    fn schema() -> Json {
        json!({"type": ["string", "array"], "x-kind": "line"})
    }
}

/// Distinct lines of the projective plane.
pub struct Arrangement(Vec<Line>);

impl Arrangement {
    pub fn lines(&self) -> &[Line] {
        &self.0
    }
}

fn projective_line(json: &Json, reader: &Reader) -> Result<Line, Error> {
    match json {
        Json::String(text) if has_variable(json) => {
            let equation = if text.contains('=') { text.clone() } else { text.clone() + " = 0" };
            Line::of_equation(&equation.into(), 3, reader)
        }
        Json::Array(items) if items.len() == 2 && items[0].is_array() => Line::read(json, reader),
        _ => Line::new(&Vec::read(json, reader)?, reader.budget),
    }
}

impl Value for Arrangement {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let is_table = json.is_string() && !has_variable(json);
        let table = is_table.then(|| Ok::<_, Error>(Matrix::<Rational>::read(json, reader)?.write(reader.budget)?));
        let mut lines = Vec::new();
        for (at, item) in Vec::<Json>::read(table.transpose()?.as_ref().unwrap_or(json), reader)?.iter().enumerate() {
            lines.push(projective_line(item, reader).map_err(|error| error.at(at))?);
        }
        let mut order = Vec::from_iter(0..lines.len());
        order.arrange_by_key(|at| &lines[*at]);
        match order.windows(2).find(|pair| lines[pair[0]] == lines[pair[1]]) {
            Some(pair) => {
                Err(Error::invalid(format!("this is the same line as number {}", pair[0]), "List it once.").at(pair[1]))
            }
            None => Ok(Arrangement(lines)),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        crate::value::write_each(&self.0, budget, |line| line.equation(3, budget))
    }

    fn schema() -> Json {
        json!({"type": ["array", "string"], "items": Line::schema(), "x-kind": "lines"})
    }
}
