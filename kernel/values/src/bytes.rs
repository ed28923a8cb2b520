//! The contents of a file, which may be binary.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::value::expected;
use crate::{Budget, Error, Json, Reader, Stop, Value, fields};

/// Text, or `{"base64": "…"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(pub Vec<u8>);

fields! {
    struct Encoded { base64: String }
}

impl Bytes {
    pub fn to_json(&self) -> Json {
        match std::str::from_utf8(&self.0) {
            Ok(text) if !self.0.contains(&0) => text.into(),
            _ => json!({"base64": STANDARD.encode(&self.0)}),
        }
    }
}

impl Value for Bytes {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::String(text) => Ok(Bytes(text.as_bytes().to_vec())),
            Json::Object(_) => {
                let mut encoded = Encoded::read(json, reader)?.base64.into_bytes();
                encoded.retain(|byte| !byte.is_ascii_whitespace());
                let refusal = |error| Error::invalid(format!("not base64: {error}"), "").at("base64");
                STANDARD.decode(encoded).map(Bytes).map_err(refusal)
            }
            _ => Err(expected("a file's contents", "its text, or {\"base64\": \"…\"}", json)),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        budget.allocate(self.0.len() as u64, 2)?;
        Ok(self.to_json())
    }

    fn schema() -> Json {
        json!({"type": ["string", "object"], "x-kind": "bytes"})
    }
}
