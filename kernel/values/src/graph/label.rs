//! What the user calls each vertex.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::json;

use super::Vertex;
use crate::json::MAX_EXACT_NUMBER;
use crate::value::{exact_number, expected};
use crate::{Budget, Error, Json, Reader, Stop, Value, shortened};

/// A whole number or any text. `3` and `"3"` are one label, since text files and object keys cannot tell them apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(Name);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Name {
    Number(i64),
    Text(Arc<str>),
}

impl Label {
    pub fn number(&self) -> Option<i64> {
        match self.0 {
            Name::Number(number) => Some(number),
            Name::Text(_) => None,
        }
    }

    pub fn to_json(&self) -> Json {
        match &self.0 {
            Name::Number(number) => (*number).into(),
            Name::Text(text) => (**text).into(),
        }
    }

    /// What a copy of it in JSON takes, beyond the JSON value itself.
    pub(super) fn bytes(&self) -> usize {
        match &self.0 {
            Name::Number(_) => 0,
            Name::Text(text) => text.len() + 16,
        }
    }

    /// For a message.
    pub fn quoted(&self) -> String {
        format!("`{}`", shortened(&self.to_string(), 40).escape_debug())
    }
}

impl From<u32> for Label {
    fn from(number: u32) -> Self {
        Label(Name::Number(number.into()))
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        let is_plain = text == "0" || text.strip_prefix('-').unwrap_or(text).starts_with(|c| matches!(c, '1'..='9'));
        match text.parse::<i64>() {
            Ok(number) if is_plain && number.unsigned_abs() <= MAX_EXACT_NUMBER => Label(Name::Number(number)),
            _ => Label(Name::Text(text.into())),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Name::Number(number) => number.fmt(f),
            Name::Text(text) => text.fmt(f),
        }
    }
}

impl Value for Label {
    fn read(json: &Json, _: &Reader) -> Result<Self, Error> {
        match json {
            Json::Number(number) => Ok(Label(Name::Number(exact_number(number)?))),
            Json::String(text) => Ok(text.as_str().into()),
            _ => Err(expected("a vertex: a whole number or a name", "0 or \"a\"", json)),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        budget.work(self.bytes())?;
        Ok(self.to_json())
    }

    fn schema() -> Json {
        json!({"type": ["integer", "string"], "x-kind": "vertex"})
    }
}

/// The labels of a graph's vertices, in order. Equal lists are held alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Labels {
    Consecutive { first: i64, count: usize },
    Listed(Arc<Listed>),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Listed {
    pub labels: Vec<Label>,
    places: FxHashMap<Label, Vertex>,
}

impl Listed {
    /// The label's vertex, which is the next one if the label is new.
    pub fn enter(&mut self, label: Label, budget: &Budget) -> Result<Vertex, Stop> {
        if let Some(known) = self.places.get(&label) {
            return Ok(*known);
        }
        let next = self.labels.len();
        if next.is_power_of_two() {
            budget.allocate(next as u64, 128)?;
        }
        self.places.insert(label.clone(), next as Vertex);
        self.labels.push(label);
        Ok(next as Vertex)
    }

    /// A spreadsheet may save one column's 2 as 2.0 or 02, and a sentence may end after a name.
    pub fn refuse_respelt(&self) -> Result<(), Error> {
        for label in &self.labels {
            let Name::Text(text) = &label.0 else { continue };
            let whole = text.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
            let number = whole.map_or(&**text, |(whole, _)| whole).parse().ok();
            let other =
                number.map(|number| Label(Name::Number(number))).or_else(|| text.strip_suffix('.').map(Label::from));
            if let Some(other) = other.filter(|other| self.places.contains_key(other)) {
                let message = format!("{} and {} could be one vertex or two", label.quoted(), other.quoted());
                return Err(Error::new("ambiguous", message, "Spell them alike, or list both in `vertices`."));
            }
        }
        Ok(())
    }
}

impl Labels {
    pub fn from_zero(count: usize) -> Self {
        Labels::Consecutive { first: 0, count }
    }

    pub fn new(labels: Vec<Label>, budget: &Budget) -> Result<Self, Error> {
        let first = labels.first().and_then(Label::number).unwrap_or(0);
        if (first..).zip(&labels).all(|(number, label)| label.number() == Some(number)) {
            return Ok(Labels::Consecutive { first, count: labels.len() });
        }
        let mut listed = Listed::default();
        for (index, label) in labels.into_iter().enumerate() {
            budget.work(50 + label.bytes())?;
            let vertex = listed.enter(label, budget)? as usize;
            if vertex != index {
                let message = format!("two vertices have the label {}", listed.labels[vertex].quoted());
                return Err(Error::invalid(message, "Give each vertex a label of its own."));
            }
        }
        Ok(Labels::Listed(Arc::new(listed)))
    }

    pub fn len(&self) -> usize {
        match self {
            Labels::Consecutive { count, .. } => *count,
            Labels::Listed(listed) => listed.labels.len(),
        }
    }

    pub fn label(&self, vertex: Vertex) -> Label {
        match self {
            Labels::Consecutive { first, .. } => Label(Name::Number(first + i64::from(vertex))),
            Labels::Listed(listed) => listed.labels[vertex as usize].clone(),
        }
    }

    pub fn vertex(&self, label: &Label) -> Option<Vertex> {
        match self {
            Labels::Consecutive { first, count } => {
                Vertex::try_from(label.number()? - first).ok().filter(|vertex| (*vertex as usize) < *count)
            }
            Labels::Listed(listed) => listed.places.get(label).copied(),
        }
    }
}
