//! A tool's arguments, read as leniently as clients send them.

use std::fmt;

use jacobian_values::{Arrange, Error, Json, Object, Problem, refuse_unknown_fields, shortened};
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::Mode;

/// The arguments that may be large or nested.
pub const STRUCTURED: [&str; 6] = ["payload", "findings", "attempts", "marks", "scratch", "focus"];

/// The members of a JSON object, unread, and with a repeated key kept.
pub struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Members<'a> {
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, raw)| *raw)
    }

    /// In the order of the text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        self.0.iter().map(|(key, raw)| (key.as_str(), *raw))
    }

    /// The message for a key that appears twice. Readers differ on which value counts.
    pub fn repetition(&self) -> Option<String> {
        let mut keys: Vec<_> = self.0.iter().map(|(key, _)| key.as_str()).collect();
        keys.arrange();
        let repeated = keys.windows(2).find(|pair| pair[0] == pair[1])?;
        Some(format!("the key {:?} appears twice", shortened(repeated[0], 40)))
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(member) = entries.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// A tool's arguments from their text. The structured ones stay text, which the call reads exactly, within its budget.
pub fn read_arguments(text: &str) -> serde_json::Result<Object> {
    let members: Members = serde_json::from_str(text)?;
    if let Some(message) = members.repetition() {
        return Err(de::Error::custom(message));
    }
    let argument = |(name, raw): (String, &RawValue)| {
        let stays_text = STRUCTURED.contains(&name.as_str()) && raw.get().starts_with(['{', '[']);
        Ok((name, if stays_text { raw.get().into() } else { serde_json::from_str(raw.get())? }))
    };
    members.0.into_iter().map(argument).collect()
}

pub(crate) struct Arguments(Object);

impl Arguments {
    pub fn new(object: Object, known: &[&str]) -> Result<Self, Error> {
        refuse_unknown_fields(&object, known)?;
        Ok(Arguments(object))
    }

    /// Models fill arguments that they do not mean to use with null or an empty string.
    pub fn take(&mut self, name: &str) -> Option<Json> {
        self.0.remove(name).filter(|json| !json.is_null() && !json.as_str().is_some_and(|text| text.trim().is_empty()))
    }

    pub fn text(&mut self, name: &str) -> Result<Option<String>, Problem> {
        match self.take(name) {
            None => Ok(None),
            Some(Json::String(text)) => Ok(Some(text.trim().to_owned())),
            Some(other) => Err(wrong(name, &other, "text")),
        }
    }

    pub fn number(&mut self, name: &str) -> Result<Option<f64>, Problem> {
        let read = |json: Json| {
            let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
            number.filter(|number| *number >= 0.0).ok_or_else(|| wrong(name, &json, "a number that is not negative"))
        };
        self.take(name).map(read).transpose()
    }

    pub fn limit(&mut self, default: usize, most: usize) -> Result<usize, Problem> {
        let limit = self.number("limit")?.unwrap_or(default as f64);
        if !(1.0..=most as f64).contains(&limit) || limit.fract() != 0.0 {
            return Err(wrong("limit", &limit.into(), &format!("a whole number from 1 to {most}")));
        }
        Ok(limit as usize)
    }

    pub fn cursor(&mut self) -> Result<Option<usize>, Problem> {
        let explained = |problem| Problem { fix: "Send a reply's `next_cursor`.".into(), ..problem };
        Ok(self.number("cursor").map_err(explained)?.map(|cursor| cursor as usize))
    }

    pub fn word(&mut self, name: &str, words: &[&'static str]) -> Result<Option<&'static str>, Problem> {
        self.choice(name, &words.iter().map(|word| (*word, *word)).collect::<Vec<_>>())
    }

    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Problem> {
        let read = |json: Json| {
            let given = json.as_str().map_or_else(|| json.to_string(), str::to_owned);
            let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(given.trim()));
            let words = || choices.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ");
            found.map(|(_, choice)| *choice).ok_or_else(|| wrong(name, &json, &format!("one of {}", words())))
        };
        self.take(name).map(read).transpose()
    }

    pub fn mode(&mut self) -> Result<Option<Mode>, Problem> {
        self.choice("mode", &[("EXPLORE", Mode::Explore), ("VERIFY", Mode::Verify)])
    }
}

pub(crate) fn wrong(name: &str, found: &Json, wanted: &str) -> Problem {
    let message = format!("`{name}` is {}", shortened(&found.to_string(), 60));
    Problem::new("invalid_argument", message, format!("Send {wanted}."))
}
