//! Values that several relations about polynomials read.

use std::collections::BTreeMap;

use jacobian_values::{
    Budget, Error, Json, Polynomial, Rational, Reader, Stop, Value, Variables, map_of, merge_names, shortened,
};
use serde_json::json;

use crate::polynomial_map::one_for_each;

/// One variable's name. Empty until it is settled, where the caller gave none.
#[derive(Clone, Default)]
pub struct Variable(pub String);

impl Value for Variable {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match &*Variables::read(json, reader)? {
            [name] => Ok(Variable(name.clone())),
            _ => Err(Error::invalid("expected the name of one variable", "For example: \"x\"")),
        }
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(self.0.as_str().into())
    }

    fn schema() -> Json {
        json!({"type": "string"})
    }

    fn absent() -> Option<Self> {
        Some(Variable::default())
    }
}

impl Variable {
    /// By default the only variable that occurs, or x if none does.
    pub fn settle(&mut self, polynomials: &[&Polynomial]) -> Result<(), Error> {
        if self.0.is_empty() {
            let fix = "Say which one is meant, as in \"variable\": \"x\".";
            self.0 = only_variable(polynomials, fix)?;
        }
        Ok(())
    }
}

pub fn in_several_variables(polynomials: &[&Polynomial]) -> bool {
    merge_names(polynomials.iter().flat_map(|polynomial| polynomial.variables())).len() > 1
}

/// x if there is none.
pub fn only_variable(polynomials: &[&Polynomial], fix: &str) -> Result<String, Error> {
    match &*merge_names(polynomials.iter().flat_map(|polynomial| polynomial.variables())) {
        [] => Ok("x".to_owned()),
        [name] => Ok(name.clone()),
        names => Err(Error::invalid(format!("there are several variables: {}", shortened(&names.join(", "), 80)), fix)),
    }
}

/// Fills in the variables, or makes sure that those given include every one that occurs.
pub fn settle_variables<'a>(
    occurring: impl IntoIterator<Item = &'a String>,
    variables: &mut Variables,
) -> Result<(), Error> {
    let occurring = merge_names(occurring);
    if variables.is_empty() {
        *variables = occurring.into();
    } else if let Some(stray) = occurring.iter().find(|name| variables.position(name).is_none()) {
        let message = format!("`{}` occurs but is not listed", shortened(stray, 40));
        return Err(Error::invalid(message, "List every variable, in order.").at("variables"));
    }
    Ok(())
}

/// Coordinates in the order of the variables, or by name. It is written as a list.
#[derive(Clone)]
pub struct Point {
    pub coordinates: Vec<Rational>,
    /// Empty for a list.
    pub names: Vec<String>,
}

impl Point {
    /// One coordinate for each variable.
    pub fn listed(&self, variables: &Variables) -> Result<Vec<Rational>, Error> {
        if self.names.is_empty() {
            return one_for_each(variables, self.coordinates.len(), "coordinates").map(|()| self.coordinates.clone());
        }
        let mut listed = vec![None; variables.len()];
        for (name, coordinate) in self.names.iter().zip(&self.coordinates) {
            let stray = || {
                Error::invalid(
                    format!("`{}` is not one of the variables", shortened(name, 40)),
                    "List it in `variables`.",
                )
            };
            listed[variables.position(name).ok_or_else(stray)?] = Some(coordinate.clone());
        }
        let missing = |name: &str| {
            Error::invalid(format!("`{}` has no value", shortened(name, 40)), "Give one for each variable.")
        };
        listed
            .into_iter()
            .zip(variables.iter())
            .map(|(coordinate, name)| coordinate.ok_or_else(|| missing(name)))
            .collect()
    }
}

impl Value for Point {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let (names, coordinates) = match json {
            Json::Object(_) => by_variable(json, reader)?.into_iter().unzip(),
            Json::Number(_) => (Vec::new(), vec![Rational::read(json, reader)?]),
            _ => (Vec::new(), Vec::read(json, reader)?),
        };
        Ok(Point { coordinates, names })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.coordinates.write(budget)
    }

    fn schema() -> Json {
        json!({"type": ["array", "object", "string", "integer"], "items": Rational::schema()})
    }
}

/// An object whose keys are variables, with each name in its canonical spelling.
fn by_variable<T: Value>(json: &Json, reader: &Reader) -> Result<BTreeMap<String, T>, Error> {
    let (keys, values): (Vec<_>, Vec<T>) = BTreeMap::<String, T>::read(json, reader)?.into_iter().unzip();
    Ok(map_of(Variables::read(&keys.into(), reader)?.iter().cloned().zip(values)))
}

/// What replaces each of some variables.
pub struct Images(pub BTreeMap<String, Polynomial>);

impl Value for Images {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        by_variable(json, reader).map(Images)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        BTreeMap::<String, Polynomial>::schema()
    }
}

/// A polynomial that is to be zero, read from `x^2 - 2` or `x^2 = 2`.
pub struct Equation(pub Polynomial);

impl Value for Equation {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let Some((left, right)) = json.as_str().and_then(|text| text.split_once('=')) else {
            return Polynomial::read(json, reader).map(Equation);
        };
        if left.ends_with(['!', '<', '>']) {
            return Err(Error::invalid("this is an inequality", "Give equations only, as in x^2 + y^2 = 1."));
        }
        let side = |text: &str| Polynomial::read(&text.into(), reader);
        let sides = vec![side(left)?, -side(right.strip_prefix('=').unwrap_or(right))?];
        Ok(Equation(Polynomial::sum(sides, reader.budget)?))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        Polynomial::schema()
    }
}
