//! JSON with one meaning: strict reading, and canonical bytes.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::{Arrange, Budget, Error, shortened};

pub type Json = serde_json::Value;
pub type Object = serde_json::Map<String, Json>;

/// How deep a request may nest, in JSON and in notation alike.
pub const MAX_DEPTH: usize = 200;

/// Past this, some JSON readers round an integer.
pub const MAX_EXACT_NUMBER: u64 = 1 << 53;

/// Reads JSON that every reader would read alike: no repeated key, and no number that may have been rounded.
pub fn parse(text: &str, budget: &Budget) -> Result<Json, Error> {
    parse_nested(text, MAX_DEPTH, budget)
}

/// As [`parse`], for documents that wrap a request's values in levels of their own.
pub fn parse_nested(text: &str, depth: usize, budget: &Budget) -> Result<Json, Error> {
    let text = text.trim_start_matches('\u{feff}');
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    let fault = Cell::new(None);
    let parsed = Strict { depth, budget, fault: &fault }.deserialize(&mut reader);
    parsed.and_then(|json| reader.end().map(|()| json)).map_err(|error| match fault.take() {
        Some(Fault::Other(error)) => error,
        Some(Fault::Inexact(path)) => {
            let error = inexact_number(number_before(text, error.line(), error.column()));
            path.iter().fold(error, Error::at)
        }
        None => {
            let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let near = shortened(line[line.floor_char_boundary(error.column().saturating_sub(20))..].trim(), 40);
            let place = if near.is_empty() { String::new() } else { format!(", near `{near}`") };
            Error::new("invalid_json", format!("not valid JSON: {error}{place}"), "")
        }
    })
}

pub(crate) fn inexact_number(literal: &str) -> Error {
    let literal = shortened(literal, 400);
    let message = format!("the JSON number {literal} is fractional or beyond 2^53, so it may have been rounded");
    Error::new("inexact_number", message, format!("Send the exact value as a string: \"{literal}\""))
}

/// The number that ends where the reader stopped.
fn number_before(text: &str, line: usize, column: usize) -> &str {
    let line = text.split('\n').nth(line.saturating_sub(1)).unwrap_or_default();
    let head = line.get(..column).unwrap_or(line).trim_end_matches(|c: char| !c.is_ascii_digit());
    &head[head.trim_end_matches(|c: char| c.is_ascii_digit() || "+-.eE".contains(c)).len()..]
}

enum Fault {
    /// With the path to the number, innermost step first.
    Inexact(Vec<String>),
    Other(Error),
}

#[derive(Clone, Copy)]
struct Strict<'a> {
    depth: usize,
    budget: &'a Budget,
    fault: &'a Cell<Option<Fault>>,
}

impl Strict<'_> {
    fn fail<E: de::Error>(self, fault: Fault) -> E {
        self.fault.set(Some(fault));
        E::custom("refused")
    }

    /// The reader for the next item of a container that holds `held` already.
    fn item<E: de::Error>(self, held: usize) -> Result<Self, E> {
        let Some(depth) = self.depth.checked_sub(1) else {
            let message = format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels");
            return Err(self.fail(Fault::Other(Error::new("limit", message, ""))));
        };
        let doubling = if held > 1000 && held.is_power_of_two() { held as u64 } else { 0 };
        let charged = self.budget.work(50).and_then(|()| match doubling {
            0 => Ok(()),
            items => self.budget.allocate(items, size_of::<Json>() as u64),
        });
        charged.map_err(|stop| self.fail::<E>(Fault::Other(stop.into())))?;
        Ok(Strict { depth, ..self })
    }

    fn locate(self, step: &dyn fmt::Display) {
        let mut fault = self.fault.take();
        if let Some(Fault::Inexact(path)) = &mut fault {
            path.push(step.to_string());
        }
        self.fault.set(fault);
    }

    fn exact<E: de::Error>(self, magnitude: u64, number: impl Into<Json>) -> Result<Json, E> {
        if magnitude > MAX_EXACT_NUMBER { Err(self.fail(Fault::Inexact(Vec::new()))) } else { Ok(number.into()) }
    }
}

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Json, E> {
        Ok(truth.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Json, E> {
        self.exact(number.unsigned_abs(), number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Json, E> {
        self.exact(number, number)
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Json, E> {
        Err(self.fail(Fault::Inexact(Vec::new())))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let mut list = Vec::new();
        while let Some(item) =
            items.next_element_seed(self.item(list.len())?).inspect_err(|_| self.locate(&list.len()))?
        {
            // Points and edges come by the million, and a vector would begin with room for four.
            if list.is_empty() {
                list.reserve_exact(2);
            }
            list.push(item);
        }
        Ok(Json::Array(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let mut object = Object::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(de::Error::custom(format!("the key {:?} appears twice", shortened(&key, 40))));
            }
            let value = entries.next_value_seed(self.item(object.len())?).inspect_err(|_| self.locate(&key))?;
            object.insert(key, value);
        }
        Ok(Json::Object(object))
    }
}

/// Compact JSON with keys in byte order. Digests are taken of this.
pub fn canonical(json: &Json) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_value(json, &mut bytes);
    bytes
}

/// The canonical bytes of an object with these fields, without building it.
pub fn canonical_object<'a>(fields: impl IntoIterator<Item = (&'a str, &'a Json)>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(512);
    write_object(fields.into_iter().collect(), &mut bytes);
    bytes
}

fn write_value(json: &Json, bytes: &mut Vec<u8>) {
    match json {
        Json::String(text) => write_text(text, bytes),
        Json::Array(items) => {
            bytes.push(b'[');
            for (index, item) in items.iter().enumerate() {
                bytes.extend((index > 0).then_some(b','));
                write_value(item, bytes);
            }
            bytes.push(b']');
        }
        Json::Object(object) => write_object(object.iter().map(|(key, value)| (key.as_str(), value)).collect(), bytes),
        plain => serde_json::to_writer(bytes, plain).expect("a vector accepts bytes"),
    }
}

fn write_object(mut fields: Vec<(&str, &Json)>, bytes: &mut Vec<u8>) {
    fields.arrange_by_key(|(key, _)| *key);
    bytes.push(b'{');
    for (index, (key, value)) in fields.into_iter().enumerate() {
        bytes.extend((index > 0).then_some(b','));
        write_text(key, bytes);
        bytes.push(b':');
        write_value(value, bytes);
    }
    bytes.push(b'}');
}

/// Large answers are digits, which need no escapes. A test with no early exit runs on vector instructions.
fn write_text(text: &str, bytes: &mut Vec<u8>) {
    if text.bytes().fold(false, |found, byte| found | (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
        return serde_json::to_writer(bytes, text).expect("a vector accepts bytes");
    }
    // The brackets that close a large text must not double the buffer.
    bytes.reserve(text.len() + 64);
    bytes.push(b'"');
    bytes.extend_from_slice(text.as_bytes());
    bytes.push(b'"');
}
