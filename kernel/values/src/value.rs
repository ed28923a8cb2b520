//! How a type reads, writes and describes itself.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use num_traits::ToPrimitive;
use serde_json::json;

use crate::claim::Datum;
use crate::json::{MAX_EXACT_NUMBER, inexact_number};
use crate::{Budget, Error, Integer, Json, Kind, Object, Stop, Variables, notation, shortened};

/// A type that can be an input, an answer or a certificate.
///
/// Reading is generous. Writing is canonical: equal values give equal JSON, and that JSON reads back.
pub trait Value: Sized + 'static {
    const KIND: Kind = Kind::Other;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error>;

    fn write(&self, budget: &Budget) -> Result<Json, Stop>;

    /// The list of what [`Value::write`] gives for each item. A type may share work between them.
    fn write_list(items: &[Self], budget: &Budget) -> Result<Json, Stop> {
        write_each(items, budget, |item| item.write(budget))
    }

    /// JSON Schema of the usual forms. `x-kind` names the mathematical type for front ends.
    fn schema() -> Json;

    /// The value of a field that was left out, if it may be.
    fn absent() -> Option<Self> {
        None
    }
}

/// What reading needs besides the JSON.
pub struct Reader<'a> {
    pub budget: &'a Budget,
    pub(crate) declared: Variables,
    pub(crate) canonical: bool,
    /// Evidence holds a claim's quoted texts as they were typed, so each must keep the meaning that it has ever had.
    pub(crate) quoted: bool,
    pub(crate) lent: &'a [Datum],
}

impl<'a> Reader<'a> {
    /// For what a person or a model typed.
    pub fn new(budget: &'a Budget) -> Self {
        Reader { budget, declared: Variables::default(), canonical: false, quoted: false, lent: &[] }
    }

    /// For what [`Value::write`] wrote, where a name such as `xy` is known to be one variable.
    pub fn canonical(budget: &'a Budget) -> Self {
        Reader { canonical: true, ..Reader::new(budget) }
    }

    /// For the arguments of a call in a claim.
    pub fn quoting(budget: &'a Budget) -> Self {
        Reader { quoted: true, ..Reader::new(budget) }
    }

    /// For a search, whose payloads give a graph as its place among `lent`, which spares writing and reading it.
    pub fn lending(budget: &'a Budget, lent: &'a [Datum]) -> Self {
        Reader { lent, ..Reader::quoting(budget) }
    }

    /// Takes on the `variables` that stand in `object`, if any do.
    pub fn within(&self, object: &Object) -> Result<Self, Error> {
        let declared = match object.get("variables") {
            None | Some(Json::Null) => self.declared.clone(),
            Some(names) => Variables::read(names, self).map_err(|error| error.at("variables"))?,
        };
        Ok(Reader { declared, ..*self })
    }
}

pub(crate) fn write_each<'a, T>(
    items: &'a [T],
    budget: &Budget,
    mut write: impl FnMut(&'a T) -> Result<Json, Stop>,
) -> Result<Json, Stop> {
    budget.allocate(items.len() as u64, size_of::<Json>() as u64)?;
    budget.work(items.len().saturating_mul(20))?;
    let mut list = Vec::with_capacity(items.len());
    for item in items {
        list.push(write(item)?);
    }
    Ok(Json::Array(list))
}

pub(crate) fn expected(what: &str, example: &str, found: &Json) -> Error {
    let found = match found {
        Json::Array(_) => "a list".to_owned(),
        Json::Object(_) => "an object".to_owned(),
        Json::String(text) => format!("{:?}", shortened(text, 40)),
        plain => plain.to_string(),
    };
    Error::invalid(format!("expected {what}, found {found}"), format!("For example: {example}"))
}

pub(crate) fn exact_number(number: &serde_json::Number) -> Result<i64, Error> {
    match number.as_i64() {
        Some(exact) if exact.unsigned_abs() <= MAX_EXACT_NUMBER => Ok(exact),
        // A float this large has lost its digits, so they must not be offered back.
        None if number.is_f64() && number.as_f64().is_some_and(|float| float.abs() >= MAX_EXACT_NUMBER as f64) => {
            let message = "a JSON number is beyond 2^53, so it may have been rounded";
            Err(Error::new("inexact_number", message, "Send its digits as a string, in quotes."))
        }
        _ => Err(inexact_number(&number.to_string())),
    }
}

impl Value for bool {
    const KIND: Kind = Kind::Truth;

    fn read(json: &Json, _: &Reader) -> Result<Self, Error> {
        let written = json.as_str().and_then(|text| text.trim().to_ascii_lowercase().parse().ok());
        json.as_bool().or(written).ok_or_else(|| expected("true or false", "true", json))
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok((*self).into())
    }

    fn schema() -> Json {
        json!({"type": "boolean"})
    }
}

impl Value for u32 {
    const KIND: Kind = Kind::Number;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        Integer::read(json, reader)?.to_u32().ok_or_else(|| expected("a whole number from 0 to 2^32 - 1", "10", json))
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok((*self).into())
    }

    fn schema() -> Json {
        json!({"type": "integer", "minimum": 0})
    }
}

impl Value for String {
    const KIND: Kind = Kind::Text;

    fn read(json: &Json, _: &Reader) -> Result<Self, Error> {
        json.as_str().map(str::to_owned).ok_or_else(|| expected("text", "\"text\"", json))
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(self.as_str().into())
    }

    fn schema() -> Json {
        json!({"type": "string"})
    }
}

/// Any JSON whose numbers are exact.
impl Value for Json {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::Number(number) => exact_number(number).map(Json::from),
            Json::Array(_) => Vec::<Json>::read(json, reader).map(Json::Array),
            Json::Object(_) => BTreeMap::<String, Json>::read(json, reader).map(Json::from_iter),
            plain => Ok(plain.clone()),
        }
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(self.clone())
    }

    fn schema() -> Json {
        json!({})
    }
}

impl<T: Value> Value for Option<T> {
    const KIND: Kind = T::KIND;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if json.is_null() { Ok(None) } else { T::read(json, reader).map(Some) }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.as_ref().map_or(Ok(Json::Null), |value| value.write(budget))
    }

    fn schema() -> Json {
        T::schema()
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

/// For a large value that is both a caller's option and the certificate.
impl<T: Value> Value for Rc<T> {
    const KIND: Kind = T::KIND;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        T::read(json, reader).map(Rc::new)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        T::write(self, budget)
    }

    fn schema() -> Json {
        T::schema()
    }
}

fn list_of<'a>(json: &'a Json, item_size: usize, reader: &Reader) -> Result<Cow<'a, [Json]>, Error> {
    let items: Cow<[Json]> = match json {
        Json::Array(items) => items.into(),
        Json::String(text) => {
            let items = notation::list_items(text, reader.budget)?;
            reader.budget.allocate(items.len() as u64, 2 * size_of::<Json>() as u64)?;
            items.into_iter().map(Json::from).collect()
        }
        _ => return Err(expected("a list", "[1, 2]", json)),
    };
    reader.budget.allocate(items.len() as u64, item_size as u64)?;
    Ok(items)
}

fn each_item(items: &[Json], reader: &Reader, read: &mut dyn FnMut(&Json) -> Result<(), Error>) -> Result<(), Error> {
    for (index, item) in items.iter().enumerate() {
        reader.budget.work(50)?;
        read(item).map_err(|error| error.at(index))?;
    }
    Ok(())
}

/// A JSON list, or text such as `(1, -3/2, 13/2)`.
impl<T: Value> Value for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let items = list_of(json, size_of::<T>(), reader)?;
        let mut list = Vec::with_capacity(items.len());
        each_item(&items, reader, &mut |item| T::read(item, reader).map(|item| list.push(item)))?;
        Ok(list)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        T::write_list(self, budget)
    }

    fn schema() -> Json {
        json!({"type": "array", "items": T::schema()})
    }
}

impl<T: Value> Value for BTreeMap<String, T> {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let object = json.as_object().ok_or_else(|| expected("an object", "{\"x\": 1}", json))?;
        let mut map = BTreeMap::new();
        for (key, json) in object {
            reader.budget.work(200)?;
            map.insert(key.clone(), T::read(json, reader).map_err(|error| error.at(key))?);
        }
        Ok(map)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.iter().map(|(key, value)| Ok((key.clone(), value.write(budget)?))).collect()
    }

    fn schema() -> Json {
        json!({"type": "object", "additionalProperties": T::schema()})
    }
}
