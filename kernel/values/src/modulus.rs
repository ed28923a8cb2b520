//! The `modulus` of arithmetic in a prime field.

use num_traits::ToPrimitive;
use serde_json::json;

use crate::value::expected;
use crate::{Budget, Error, Integer, Json, Kind, Reader, Stop, Value};

/// An integer above 1. That it is prime is for a checker to establish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modulus(Integer);

impl Modulus {
    pub fn new(number: Integer) -> Option<Self> {
        (number > Integer::from(1)).then_some(Modulus(number))
    }

    pub fn get(&self) -> &Integer {
        &self.0
    }

    pub fn word(&self) -> Option<u64> {
        self.0.to_u64()
    }
}

impl Value for Modulus {
    const KIND: Kind = Kind::Number;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        Modulus::new(Integer::read(json, reader)?).ok_or_else(|| expected("a prime", "7", json))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"], "x-kind": "integer"})
    }
}
