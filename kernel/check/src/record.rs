//! What a verdict rests on, bound by digests.

use jacobian_values::{Digest, Json, json};
use serde::{Deserialize, Serialize};

use crate::{Conclusion, Method};

/// An input, an answer or a certificate, with the bytes that its digest is taken of.
#[derive(Clone, Debug)]
pub struct Part {
    pub content: Json,
    pub bytes: Vec<u8>,
    pub digest: Digest,
}

impl Part {
    /// The wrapper keeps a caller's value from passing for a record or a result.
    pub fn new(content: Json) -> Self {
        let bytes = json::canonical_object([("kind", &Json::from("part")), ("content", &content)]);
        Part { digest: Digest::of(&bytes), bytes, content }
    }
}

/// Names a claim, whichever certificate or checker establishes it.
pub fn claim_digest(relation: &str, version: u32, input: Digest, answer: Digest) -> Digest {
    let claim = serde_json::json!({"relation": relation, "version": version, "input": input, "answer": answer});
    Digest::of(&json::canonical(&claim))
}

/// The account of an accepting run. It is plain data: holding one proves nothing, and replay checks again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename = "record")]
pub struct Record {
    pub relation: String,
    pub relation_version: u32,
    pub claim: String,
    pub claim_digest: Digest,
    pub conclusion: Conclusion,
    pub method: Method,
    pub scope: String,
    pub checker: String,
    pub input: Digest,
    pub answer: Digest,
    pub certificate: Digest,
}

impl Record {
    pub fn bytes(&self) -> Vec<u8> {
        json::canonical(&serde_json::to_value(self).expect("a record is plain data"))
    }
}
