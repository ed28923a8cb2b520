//! Stored results, records and their parts, and the evidence files made from them.

use std::sync::Arc;
use std::time::Duration;

use jacobian_check::{Part, Record};
use jacobian_values::json::{self, MAX_DEPTH};
use jacobian_values::{Budget, Digest, Error, Json, Object, Problem, shortened};
use serde::{Deserialize, Serialize};

use crate::{Caller, Capability, Reply, Runtime, Source, host};

/// What it takes to verify a stored result later.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    pub relation: String,
    pub relation_version: u32,
    pub source: Source,
    pub producer: String,
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub options: Object,
    pub input: Digest,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Digest>,
}

pub struct StoredResult {
    pub output: Json,
    /// Missing where the result holds no answer to a claim.
    pub origin: Option<Origin>,
}

pub(crate) fn digest_in(uri: &str) -> Result<Digest, Problem> {
    Digest::parse(uri.trim()).ok_or_else(|| {
        let message = format!("{:?} is not an artifact's URI", shortened(uri, 100));
        Problem::new("invalid_uri", message, "It has the form artifact://sha256/ and 64 hexadecimal digits.")
    })
}

pub(crate) fn damaged(digest: Digest) -> Problem {
    let message = format!("the stored content of {} has been altered", digest.uri());
    Problem::new("damaged_artifact", message, "Run the call that made it again.")
}

/// The text of what a store gave for `digest`.
pub(crate) fn intact(digest: Digest, content: Option<Vec<u8>>) -> Result<String, Problem> {
    let content = content.ok_or_else(|| {
        let fix = "Check the URI and the state folder, or run the call that made it again.";
        Problem::new("unknown_artifact", format!("the store does not hold {}", digest.uri()), fix)
    })?;
    String::from_utf8(content).ok().filter(|text| Digest::of(text.as_bytes()) == digest).ok_or_else(|| damaged(digest))
}

impl Runtime {
    /// The JSON text of an artifact.
    pub fn read(&self, uri: &str) -> Result<String, Problem> {
        let digest = digest_in(uri)?;
        intact(digest, self.store.get(digest)?)
    }

    fn document(&self, uri: &str, budget: &Budget) -> Result<Json, Error> {
        json::parse_nested(&self.read(uri)?, MAX_DEPTH + 4, budget)
    }

    pub fn part(&self, digest: Digest, budget: &Budget) -> Result<Json, Error> {
        Ok(self.document(&digest.uri(), budget)?["content"].take())
    }

    pub fn result(&self, uri: &str, budget: &Budget) -> Result<StoredResult, Error> {
        let mut document = self.document(uri, budget)?;
        if document["kind"] != "result" {
            let message = format!("{} is a {}, not a result", uri.trim(), document["kind"].as_str().unwrap_or("?"));
            return Err(Error::new("invalid_uri", message, "Use the `result_uri` of a reply."));
        }
        let origin = serde_json::from_value(document["origin"].take())
            .map_err(|_| digest_in(uri).map_or_else(|bad| bad, damaged))?;
        Ok(StoredResult { output: document["output"].take(), origin })
    }

    /// Replaces each result URI in a payload by the value that it stands for. A field whose schema has `x-follows`
    /// comes along with the result given for that other field, as a formula's names do.
    pub(crate) fn resolve_payload(
        &self,
        payload: &mut Json,
        capability: &dyn Capability,
        budget: &Budget,
    ) -> Result<(), Error> {
        let Json::Object(given) = payload else { return self.resolve(payload, MAX_DEPTH, budget).map(drop) };
        let mut followers = Vec::new();
        for (name, json) in resolvable(given) {
            let rest = self.resolve(json, MAX_DEPTH - 1, budget).map_err(|error| error.at(name))?;
            if let Some(mut rest) = rest {
                let fields = capability.payload_fields().into_iter().filter(|field| field.schema["x-follows"] == *name);
                followers.extend(fields.filter_map(|field| Some((field.name, rest.get_mut(field.name)?.take()))));
            }
        }
        for (name, value) in followers {
            given.entry(name).or_insert(value);
        }
        Ok(())
    }

    /// Gives the rest of the output, if `json` itself stood for a result's `value`.
    fn resolve(&self, json: &mut Json, room: usize, budget: &Budget) -> Result<Option<Json>, Error> {
        let deeper = || room.checked_sub(1).ok_or_else(too_deep);
        match json {
            Json::String(text) if text.starts_with("artifact://") => {
                let (uri, field) = text.trim().split_once("#/").unwrap_or((text, "value"));
                let mut output = self.result(uri, budget)?.output;
                let Some(value) = output.pointer_mut(&format!("/{field}")).map(Json::take) else {
                    let fields: Vec<_> =
                        output.as_object().into_iter().flat_map(Object::keys).map(String::as_str).collect();
                    let message = format!("that result's output has no `{}`", shortened(field, 40));
                    return Err(Error::new("invalid_uri", message, format!("It has: {}.", fields.join(", "))));
                };
                if value.is_null() {
                    return Err(Error::new("invalid_uri", "that result has no value", "Use one that found an answer."));
                }
                let rest = (field == "value").then_some(output);
                *json = Some(value).filter(|value| depth(value) <= room).ok_or_else(too_deep)?;
                budget.poll()?;
                return Ok(rest);
            }
            Json::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.resolve(item, deeper()?, budget).map_err(|error| error.at(index))?;
                }
            }
            Json::Object(fields) => {
                for (name, field) in resolvable(fields) {
                    self.resolve(field, deeper()?, budget).map_err(|error| error.at(name))?;
                }
            }
            _ => {}
        }
        Ok(None)
    }

    /// The evidence file for a record, or for a verified result.
    pub fn export(&self, uri: &str) -> Result<String, Problem> {
        let budget = Budget::unlimited();
        let mut document = self.document(uri, &budget)?;
        if let Some(record_uri) = document["assurance"]["record_uri"].as_str() {
            document = self.document(record_uri, &budget)?;
        }
        let record = serde_json::from_value::<Record>(document).map_err(|_| {
            let fix = "Verify first, then export the `record_uri` of the reply.";
            Problem::new("not_a_record", format!("{} is not a record or a verified result", uri.trim()), fix)
        })?;
        let part = |digest| self.part(digest, &budget);
        Ok(jacobian_check::export(&record, [part(record.input)?, part(record.answer)?, part(record.certificate)?]))
    }

    /// Checks an evidence file, without the store.
    pub fn replay(&self, file: &[u8], allowed: Duration, caller: Arc<dyn Caller>) -> Reply {
        let replay =
            jacobian_check::replay(file, &self.replay_gate(), &host::budget(self.clock.clone(), caller, allowed));
        Reply { structured: replay.report, is_error: !replay.holds }
    }

    /// Stores one call's artifacts together, so that none is left naming another that is missing.
    pub(crate) fn keep(&self, documents: &[(Digest, Vec<u8>)], parts: &[Part]) -> Result<(), Problem> {
        let documents = documents.iter().map(|(digest, bytes)| (*digest, bytes.as_slice()));
        self.store
            .put(&parts.iter().map(|part| (part.digest, part.bytes.as_slice())).chain(documents).collect::<Vec<_>>())
    }
}

/// A field whose name ends in `_uri` wants the URI itself.
fn resolvable(fields: &mut Object) -> impl Iterator<Item = (&String, &mut Json)> {
    fields.iter_mut().filter(|(name, _)| !name.ends_with("_uri"))
}

fn too_deep() -> Error {
    Error::new("limit", format!("the payload is nested deeper than the limit of {MAX_DEPTH} levels"), "")
}

fn depth(json: &Json) -> usize {
    match json {
        Json::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Json::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
