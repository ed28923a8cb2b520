//! Volumes.

use serde_json::json;

use crate::{Budget, Error, Json, Rational, Reader, Stop, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    Finite(Rational),
    Infinite,
}

impl Value for Measure {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if json == "infinity" { Ok(Measure::Infinite) } else { Rational::read(json, reader).map(Measure::Finite) }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        match self {
            Measure::Finite(number) => number.write(budget),
            Measure::Infinite => Ok("infinity".into()),
        }
    }

    fn schema() -> Json {
        json!({"type": "string", "x-kind": "rational"})
    }
}
