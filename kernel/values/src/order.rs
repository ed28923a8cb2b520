//! The names of monomial orders.

use serde_json::json;

use crate::value::expected;
use crate::{Budget, Error, Json, Reader, Stop, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The higher exponent in the first variable where they differ.
    Lex,
    /// The higher degree, and then as `Lex`.
    Grlex,
    /// The higher degree, and then the lower exponent in the last variable where they differ.
    Grevlex,
}

impl Value for Order {
    fn read(json: &Json, _: &Reader) -> Result<Self, Error> {
        match json.as_str().map(|name| name.trim().to_ascii_lowercase()).as_deref() {
            Some("lex") => Ok(Order::Lex),
            Some("grlex" | "deglex") => Ok(Order::Grlex),
            Some("grevlex" | "degrevlex") => Ok(Order::Grevlex),
            _ => Err(expected("lex, grlex or grevlex", "\"lex\"", json)),
        }
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(Json::from(match self {
            Order::Lex => "lex",
            Order::Grlex => "grlex",
            Order::Grevlex => "grevlex",
        }))
    }

    fn schema() -> Json {
        json!({"type": "string", "enum": ["lex", "grlex", "grevlex"]})
    }

    fn absent() -> Option<Self> {
        Some(Order::Grevlex)
    }
}
