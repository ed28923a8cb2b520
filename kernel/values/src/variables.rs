//! Variable names and their order.

use std::cmp::Ordering;
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::{Arrange, Budget, Error, Json, Reader, Stop, Value, notation, shortened};

/// Distinct names in alphabetical order. A monomial refers to them by position.
pub type Names = Arc<[String]>;

/// Alphabetical order, with a trailing number read as a number: `x2` comes before `x10`.
pub fn compare_names(left: &str, right: &str) -> Ordering {
    fn parts(name: &str) -> (&str, &str) {
        name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len())
    }
    let ((left_stem, left_number), (right_stem, right_number)) = (parts(left), parts(right));
    let folded = |c: char| c.to_ascii_lowercase();
    (left_stem.chars().map(folded).cmp(right_stem.chars().map(folded)))
        .then(left_stem.cmp(right_stem))
        .then(left_number.len().cmp(&right_number.len()))
        .then(left_number.cmp(right_number))
}

pub fn merge_names<'a>(names: impl IntoIterator<Item = &'a String>) -> Names {
    let mut names: Vec<_> = names.into_iter().collect();
    names.arrange_by(|left, right| compare_names(left, right));
    names.dedup();
    names.into_iter().cloned().collect()
}

/// Distinct names in the caller's order. Empty where the caller gave none.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    names: Names,
    positions: Arc<FxHashMap<String, usize>>,
}

impl Variables {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }
}

impl From<Names> for Variables {
    fn from(names: Names) -> Self {
        Variables { positions: Arc::new(names.iter().cloned().zip(0..).collect()), names }
    }
}

impl Deref for Variables {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.names
    }
}

impl Value for Variables {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        // Models fill a field that they do not mean to use with an empty string.
        if json == "" {
            return Ok(Variables::default());
        }
        let name = |(index, text): (usize, String)| {
            notation::name(&text).ok_or_else(|| {
                let message = format!("{:?} is not a variable's name", shortened(&text, 40));
                Error::invalid(message, "Use a letter, then letters, digits or _: [\"x\", \"y1\"]").at(index)
            })
        };
        let names: Names = Vec::read(json, reader)?.into_iter().enumerate().map(name).collect::<Result<_, _>>()?;
        let variables = Variables::from(names);
        match variables.iter().enumerate().find(|(index, name)| variables.position(name) != Some(*index)) {
            Some((_, name)) => Err(Error::invalid(format!("`{}` is listed twice", shortened(name, 40)), "")),
            None => Ok(variables),
        }
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(self.names.iter().map(String::as_str).collect())
    }

    fn schema() -> Json {
        json!({"type": "array", "items": {"type": "string"}, "x-kind": "variables"})
    }

    fn absent() -> Option<Self> {
        Some(Variables::default())
    }
}
