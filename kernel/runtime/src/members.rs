//! A request's text, taken apart without reading its values.

use std::fmt;

use jacobian_values::{Arrange, Object, shortened};
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The arguments that may be large or nested.
const STRUCTURED: [&str; 6] = ["payload", "findings", "attempts", "marks", "scratch", "focus"];

/// All but a tool's structured arguments is read with no budget, where a value of two bytes takes hundreds.
pub const MOST_VALUES: usize = 10_000;
pub const CROWDED: &str = "outside its payload, the request holds more than the limit of 10,000 values";

/// The members of a JSON object, unread, and with a repeated key kept.
#[derive(Default)]
pub struct Members<'a>(Vec<(String, &'a RawValue)>);

fn stays_text(name: &str, raw: &RawValue) -> bool {
    STRUCTURED.contains(&name) && raw.get().starts_with(['{', '['])
}

impl<'a> Members<'a> {
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, raw)| *raw)
    }

    /// The values that [`Members::into_arguments`] reads.
    pub fn plain(&self) -> impl Iterator<Item = &'a RawValue> {
        self.0.iter().filter(|(name, raw)| !stays_text(name, raw)).map(|(_, raw)| *raw)
    }

    /// The message for a key that appears twice. Readers differ on which value counts.
    pub fn repetition(&self) -> Option<String> {
        let mut keys: Vec<_> = self.0.iter().map(|(key, _)| key.as_str()).collect();
        keys.arrange();
        let repeated = keys.windows(2).find(|pair| pair[0] == pair[1])?;
        Some(format!("the key {:?} appears twice", shortened(repeated[0], 40)))
    }

    /// As a tool's arguments. The structured ones stay text, which the call reads exactly, within its budget.
    pub fn into_arguments(self) -> serde_json::Result<Object> {
        if let Some(message) = self.repetition() {
            return Err(de::Error::custom(message));
        }
        let argument = |(name, raw): (String, &RawValue)| {
            let value = if stays_text(&name, raw) { raw.get().into() } else { serde_json::from_str(raw.get())? };
            Ok((name, value))
        };
        self.0.into_iter().map(argument).collect()
    }
}

impl<'a, 'de: 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members::default())
    }
}

impl<'a, 'de: 'a> Visitor<'de> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(member) = entries.next_entry()? {
            if self.0.len() == MOST_VALUES {
                return Err(de::Error::custom(CROWDED));
            }
            self.0.push(member);
        }
        Ok(self)
    }
}

pub fn read_arguments(text: &str) -> serde_json::Result<Object> {
    serde_json::from_str::<Members>(text)?.into_arguments()
}
