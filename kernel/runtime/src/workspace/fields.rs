//! Reads the fields of the workspace tools, and names the right one for a wrong one.

use jacobian_values::{Budget, Error, Json, Object, closest, json, shortened};

use super::book::BRANCH;
use crate::arguments::{Arguments, wrong};

/// The most characters in a name, a key or a reference; in a title or a method; and in any other text.
pub(super) const NAME: usize = 200;
pub(super) const LINE: usize = 1000;
pub(super) const TEXT: usize = 100_000;

/// Each field, with the words that models write in its place.
const MISTAKEN: [(&str, &str); 24] = [
    ("workspace_id", "workspace name id workspace_name"),
    ("name", "workspace workspace_id id title workspace_name"),
    ("problem", "description statement goal question body text task"),
    ("base_revision", "revision revision_id base head parent base_revision_id expected_revision"),
    ("findings", "cards notes entries claims items goals"),
    ("attempts", "tries experiments"),
    ("scratch", "scratchpad memo note"),
    ("client_ref", "id ref key label"),
    ("kind", "type category"),
    ("title", "name heading summary claim"),
    ("body", "text content statement description details note"),
    ("dependency_refs", "depends_on deps dependencies depends requires uses links parents dependency_ids"),
    ("assumption_refs", "assumes assumptions hypotheses assumption_ids"),
    ("artifact_uris", "evidence evidence_uris uris uri artifacts result_uri result_uris record_uri record_uris"),
    ("target_ref", "target target_id card card_id card_ref goal finding target_card_id"),
    ("method", "approach strategy technique title"),
    ("outcome", "status result state"),
    ("summary", "body text note notes description details reason"),
    ("state", "status mark outcome kind"),
    ("reason", "why body text note summary comment"),
    ("superseded_by_ref", "by replacement replaced_by superseded_by"),
    ("active_ref", "active current target target_ref active_id"),
    ("pinned_refs", "pinned pins pin pinned_ids"),
    ("target_card_id", "target target_ref target_id card card_id id"),
];

const CLAIMS_TO_TRUST: &str = "assurance verified verification level source proved proven confidence conclusion";

pub(super) fn read(object: Object, known: &[&str]) -> Result<Arguments, Error> {
    let Some(unknown) = object.keys().find(|key| !known.contains(&key.as_str())) else {
        return Arguments::new(object, known);
    };
    let is_among = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(unknown));
    let mistaken = MISTAKEN.iter().find(|(field, words)| known.contains(field) && is_among(words));
    let hint = match mistaken.map(|(field, _)| *field).or_else(|| closest(unknown, known.iter().copied())) {
        _ if is_among(CLAIMS_TO_TRUST) => {
            "Every entry is UNVERIFIED. To cite a checked result, put its URI in a finding's `artifact_uris`. ".into()
        }
        Some(meant) => format!("Did you mean `{meant}`? "),
        None => String::new(),
    };
    let fix = format!("{hint}The fields are: {}.", known.join(", "));
    Err(Error::new("unknown_field", format!("there is no field `{}`", shortened(unknown, 40)), fix))
}

pub(super) fn object(json: Json, known: &[&str]) -> Result<Arguments, Error> {
    match json {
        Json::Object(fields) => read(fields, known),
        other => {
            let message = format!("expected an object, found {}", shortened(&other.to_string(), 60));
            Err(Error::invalid(message, format!("Its fields are: {}.", known.join(", "))))
        }
    }
}

pub(super) fn missing(name: &str, fix: impl Into<String>) -> Error {
    Error::new("missing_field", format!("the field `{name}` is missing"), fix)
}

pub(super) fn too_many(what: &str, limit: usize, unit: &str) -> Error {
    Error::new("limit", format!("{what} has more than the limit of {limit} {unit}"), "Split it.")
}

impl Arguments {
    pub(super) fn within(&mut self, name: &str, limit: usize) -> Result<Option<String>, Error> {
        match self.text(name)? {
            Some(text) if text.chars().nth(limit).is_some() => Err(too_many(&format!("`{name}`"), limit, "characters")),
            text => Ok(text),
        }
    }

    pub(super) fn needed(&mut self, name: &str, limit: usize) -> Result<String, Error> {
        self.within(name, limit)?.ok_or_else(|| missing(name, ""))
    }

    pub(super) fn one_of(&mut self, name: &str, words: &[&'static str]) -> Result<&'static str, Error> {
        self.word(name, words)?.ok_or_else(|| missing(name, format!("Send one of {}.", words.join(", "))))
    }

    /// Some clients send a list or an object as its JSON text.
    pub(super) fn structure(&mut self, name: &str, budget: &Budget) -> Result<Option<Json>, Error> {
        match self.take(name) {
            Some(Json::String(text)) if text.trim_start().starts_with(['[', '{']) => {
                json::parse(&text, budget).map(Some).map_err(|error| error.at(name))
            }
            other => Ok(other),
        }
    }

    /// One text stands for a list of one.
    pub(super) fn texts(&mut self, name: &str, limit: usize) -> Result<Option<Vec<String>>, Error> {
        let Some(items) = self.take(name).map(listed) else { return Ok(None) };
        if items.len() > limit {
            return Err(too_many(&format!("`{name}`"), limit, "items"));
        }
        let text = |item: Json| match item.as_str() {
            Some(text) => Ok(text.trim().to_owned()),
            None => Err(wrong(name, &item, "a list of texts").into()),
        };
        items.into_iter().map(text).collect::<Result<_, _>>().map(Some)
    }

    pub(super) fn branch(&mut self) -> Result<(), Error> {
        Ok(self.word("branch_id", &[BRANCH]).map(drop)?)
    }
}

pub(super) fn listed(json: Json) -> Vec<Json> {
    match json {
        Json::Array(items) => items,
        Json::Null => Vec::new(),
        one => vec![one],
    }
}
