//! Real constants such as `exp(pi*sqrt(163))`, and inequalities between them.

use std::cmp::Ordering;

use serde_json::json;

use crate::value::{exact_number, expected};
use crate::{Budget, Error, Json, Rational, Reader, Stop, Value, notation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sqrt,
    /// The real one, of either sign.
    Cbrt,
    Exp,
    Ln,
    Sin,
    Cos,
    Tan,
    Cot,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Abs,
    Floor,
    Ceil,
    Factorial,
    Negative,
    Reciprocal,
}

/// One instruction for a stack of numbers.
#[derive(Clone, Debug)]
pub enum Step {
    Number(Rational),
    Pi,
    Call(Function),
    Add,
    Multiply,
    /// The exponent is on top.
    Power,
}

/// Only the parser makes one, so its steps never find the stack short.
#[derive(Clone, Debug, Default)]
pub struct Constant {
    /// As it was read, with each product written out and each function under one name.
    pub(crate) text: String,
    pub(crate) steps: Vec<Step>,
}

impl Constant {
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

/// The orders of its two sides for which a sign such as `<=` holds.
pub type Comparison = &'static [Ordering];

/// A chain such as `3 < pi <= 22/7`.
#[derive(Clone, Debug)]
pub struct Inequality {
    /// Its steps leave each side on the stack, which is one more than there are comparisons.
    pub sides: Constant,
    pub comparisons: Vec<Comparison>,
}

impl Value for Constant {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let text = match json {
            Json::String(text) => text,
            Json::Number(number) => &exact_number(number)?.to_string(),
            _ => return Err(expected("a real constant", "\"exp(pi*sqrt(163))\"", json)),
        };
        Ok(notation::constant::parse(text, false, reader)?.sides)
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(self.text.as_str().into())
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer"], "x-kind": "real_constant"})
    }
}

impl Value for Inequality {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let text = json.as_str().ok_or_else(|| expected("an inequality", "\"pi^e < e^pi\"", json))?;
        notation::constant::parse(text, true, reader)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.sides.write(budget)
    }

    fn schema() -> Json {
        json!({"type": "string", "x-kind": "inequality"})
    }
}
