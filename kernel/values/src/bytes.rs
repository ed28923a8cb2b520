//! The contents of a file, which may be binary.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::value::expected;
use crate::{Budget, Error, Json, Reader, Stop, Value};

/// Text, or `{"base64": "…"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn to_json(&self) -> Json {
        match std::str::from_utf8(&self.0) {
            Ok(text) if !self.0.contains(&0) => text.into(),
            _ => Json::from_iter([("base64", STANDARD.encode(&self.0))]),
        }
    }
}

impl Value for Bytes {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let refusal = |error| Error::invalid(format!("not base64: {error}"), "").at("base64");
        match (json, json["base64"].as_str()) {
            (Json::String(text), _) => {
                reader.budget.allocate(text.len() as u64, 1)?;
                Ok(Bytes(text.as_bytes().to_vec()))
            }
            (Json::Object(fields), Some(encoded)) if fields.len() == 1 => {
                reader.budget.allocate(encoded.len() as u64 / 4, 3)?;
                // Only wrapped lines need a copy, and a proof may fill much of the memory.
                let unwrapped = |_| STANDARD.decode(encoded.split_ascii_whitespace().collect::<String>());
                STANDARD.decode(encoded).or_else(unwrapped).map(Bytes).map_err(refusal)
            }
            _ => Err(expected("a file's contents", "its text, or {\"base64\": \"…\"}", json)),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        budget.allocate(self.0.len() as u64 / 3, 4)?;
        Ok(self.to_json())
    }

    fn schema() -> Json {
        json!({"type": ["string", "object"], "x-kind": "bytes"})
    }
}
