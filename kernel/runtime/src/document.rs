//! What a stored result or record says of itself, read without building its output.

use jacobian_values::{Digest, Json, Problem};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::Runtime;
use crate::artifacts::{damaged, intact};
use crate::capability::domain_of;
use crate::store::{Held, Snapshot};

#[derive(Deserialize)]
pub(crate) struct Document<'a> {
    kind: &'a str,
    pub claim: String,
    pub claim_digest: Option<Digest>,
    conclusion: &'a str,
    scope: String,

    capability_id: Option<&'a str>,
    assurance: Option<Assurance<'a>>,
    origin: Option<Origin<'a>>,
    pub output: Option<&'a RawValue>,

    relation: Option<&'a str>,
    input: Option<Digest>,
    answer: Option<Digest>,
    certificate: Option<Digest>,
}

#[derive(Deserialize)]
struct Assurance<'a> {
    level: &'a str,
    record_uri: Option<Digest>,
}

#[derive(Deserialize)]
struct Origin<'a> {
    relation: &'a str,
    producer: &'a str,
    input: Digest,
    certificate: Option<Digest>,
}

impl<'a> Document<'a> {
    /// `None` for a part, and for what is damaged past reading.
    pub fn skim(content: &'a [u8]) -> Option<Self> {
        if Held::is_part(content) { None } else { serde_json::from_slice(content).ok() }
    }

    pub fn is_record(&self) -> bool {
        self.kind == "record"
    }

    pub fn level(&self) -> &'a str {
        self.assurance.as_ref().map_or(if self.is_record() { "VERIFIED" } else { "HEURISTIC" }, |stated| stated.level)
    }

    pub fn relation(&self) -> &'a str {
        self.origin.as_ref().map(|origin| origin.relation).or(self.relation).unwrap_or_default()
    }

    /// The capability that found a result's answer, even if `result.verify` then checked it.
    pub fn producer(&self) -> Option<&'a str> {
        self.origin.as_ref().map(|origin| origin.producer).or(self.capability_id)
    }

    fn record(&self) -> Option<Digest> {
        self.assurance.as_ref()?.record_uri
    }

    /// The artifacts that it names.
    pub fn names(&self) -> Vec<Digest> {
        let origin = self.origin.iter().flat_map(|origin| [Some(origin.input), origin.certificate]);
        origin.chain([self.record(), self.input, self.answer, self.certificate]).flatten().collect()
    }
}

/// An artifact as a note or a search shows it.
pub(crate) struct Cited {
    pub shown: Json,
    pub domain: Option<String>,
    /// It, and all that it takes to verify or export it.
    pub needs: Vec<Digest>,
}

impl Runtime {
    /// The level that a stored result counts for now, which is never above the one it was given.
    pub(crate) fn standing<'a>(&self, level: &'a str, relation: &str) -> &'a str {
        if level == "VERIFIED" && self.policy.revokes(relation) { "COMPUTED" } else { level }
    }

    /// All that is shown comes from the artifact itself, with its digest checked.
    pub(crate) fn cite(&self, snapshot: &dyn Snapshot, digest: Digest) -> Result<Cited, Problem> {
        let text = intact(digest, snapshot.artifact(digest)?)?;
        let mut needs = vec![digest];
        if Held::is_part(text.as_bytes()) {
            let claim = "Nothing is claimed about this value.";
            let shown = json!({"claim": claim, "conclusion": "UNKNOWN", "assurance": "HEURISTIC", "uri": digest.uri()});
            return Ok(Cited { shown, domain: None, needs });
        }
        let document = Document::skim(text.as_bytes()).ok_or_else(|| damaged(digest))?;
        needs.extend(document.names());
        if document.level() == "VERIFIED" && !document.is_record() {
            let record = document.record().ok_or_else(|| damaged(digest))?;
            let text = intact(record, snapshot.artifact(record)?)?;
            let agrees = |record: &Document| {
                record.is_record() && (&record.claim, record.conclusion) == (&document.claim, document.conclusion)
            };
            needs.extend(Document::skim(text.as_bytes()).filter(agrees).ok_or_else(|| damaged(digest))?.names());
        }
        let level = self.standing(document.level(), document.relation());
        let mut shown = json!({
            "claim": document.claim,
            "conclusion": document.conclusion,
            "assurance": level,
            "scope": document.scope,
            "uri": digest.uri(),
        });
        if level != document.level() {
            shown["checker_revoked"] = true.into();
        }
        let producer = document.producer().or_else(|| self.checked_by(document.relation()).next());
        Ok(Cited { shown, domain: producer.map(|id| domain_of(id).to_owned()), needs })
    }

    fn checked_by(&self, relation: &str) -> impl Iterator<Item = &'static str> {
        let users = self.capabilities.iter().filter(move |user| user.statement().is_some_and(|own| own.id == relation));
        users.map(|user| user.listing().id)
    }
}
