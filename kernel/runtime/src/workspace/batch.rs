//! What one `workspace.write` asks for, read before the store is touched.

use jacobian_values::{Budget, Digest, Error, Json, json};

use super::book::{Id, State};
use super::fields::{self, LINE, NAME, TEXT, listed, missing, too_many};
use super::{FINDING_KINDS, MARK_STATES, OUTCOMES};
use crate::arguments::Arguments;
use crate::artifacts::digest_in;
use crate::knowledge::stems;

const MOST_ENTRIES: usize = 20_000;
const MOST_LINKS: usize = 1000;
const MOST_EVIDENCE: usize = 32;
const MOST_PINS: usize = 32;

pub(super) struct Batch {
    pub findings: Vec<New<Finding>>,
    pub attempts: Vec<New<Attempt>>,
    pub marks: Vec<New<Mark>>,
    pub scratch: Vec<New<String>>,
    pub focus: Option<Focus>,
    /// Of all the above as they were sent.
    pub digest: Digest,
}

pub(super) struct New<T> {
    pub client_ref: Option<String>,
    pub content: T,
    pub stems: String,
    /// The artifacts whose URIs stand in its text.
    pub mentions: Vec<Digest>,
}

pub(super) struct Finding {
    pub kind: &'static str,
    pub title: String,
    pub body: String,
    pub dependencies: Vec<String>,
    pub assumptions: Vec<String>,
    pub evidence: Vec<Digest>,
}

pub(super) struct Attempt {
    pub target: String,
    pub method: String,
    pub outcome: &'static str,
    pub summary: String,
}

pub(super) struct Mark {
    pub target: String,
    pub state: State,
    pub reason: String,
    pub superseded_by: Option<String>,
}

/// What is `None` stays as it was, unless `clear` is set.
pub(super) struct Focus {
    pub clear: bool,
    pub active: Option<String>,
    pub pinned: Option<Vec<String>>,
}

pub(super) fn mentions(text: &str) -> impl Iterator<Item = Digest> {
    let length = Digest::URI_PREFIX.len() + 64;
    text.match_indices(Digest::URI_PREFIX).filter_map(move |(start, _)| Digest::parse(text.get(start..start + length)?))
}

fn new<T>(fields: &mut Arguments, content: T, texts: fn(&T) -> [&str; 3]) -> Result<New<T>, Error> {
    let client_ref = fields.within("client_ref", NAME)?;
    if let Some(taken) = client_ref.as_deref().and_then(Id::parse) {
        let message = format!("`client_ref` is {taken}, which has the form of an id");
        return Err(Error::invalid(
            message,
            "Choose a name of your own. Entries never change: mark one to replace it.",
        ));
    }
    let (stems, mentions) = (stems(&texts(&content)), texts(&content).into_iter().flat_map(mentions).collect());
    Ok(New { client_ref, content, stems, mentions })
}

fn finding(json: Json) -> Result<New<Finding>, Error> {
    let known = ["client_ref", "kind", "title", "body", "dependency_refs", "assumption_refs", "artifact_uris"];
    let is_problem = json["kind"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("PROBLEM"));
    let mut fields = fields::object(json, &known)?;
    if is_problem {
        return Err(Error::invalid("the kind PROBLEM is reserved for open", "Use GOAL or OPEN_QUESTION."));
    }
    let digest = |uri: &String| digest_in(uri.split('#').next().unwrap_or_default());
    let uris = fields.texts("artifact_uris", MOST_EVIDENCE)?.unwrap_or_default();
    let evidence = uris.iter().map(digest).collect::<Result<_, _>>();
    let finding = Finding {
        kind: fields.word("kind", &FINDING_KINDS)?.unwrap_or("FINDING"),
        title: fields.needed("title", LINE)?,
        body: fields.within("body", TEXT)?.unwrap_or_default(),
        dependencies: fields.texts("dependency_refs", MOST_LINKS)?.unwrap_or_default(),
        assumptions: fields.texts("assumption_refs", MOST_LINKS)?.unwrap_or_default(),
        evidence: evidence.map_err(|problem| Error::from(problem).at("artifact_uris"))?,
    };
    new(&mut fields, finding, |finding| [finding.kind, &finding.title, &finding.body])
}

fn attempt(json: Json) -> Result<New<Attempt>, Error> {
    let mut fields = fields::object(json, &["client_ref", "target_ref", "method", "outcome", "summary"])?;
    let attempt = Attempt {
        target: fields.needed("target_ref", NAME)?,
        method: fields.needed("method", LINE)?,
        outcome: fields.one_of("outcome", &OUTCOMES)?,
        summary: fields.within("summary", TEXT)?.unwrap_or_default(),
    };
    new(&mut fields, attempt, |attempt| [attempt.outcome, &attempt.method, &attempt.summary])
}

fn mark(json: Json) -> Result<New<Mark>, Error> {
    let mut fields = fields::object(json, &["client_ref", "target_ref", "state", "reason", "superseded_by_ref"])?;
    let state = fields.one_of("state", &MARK_STATES)?;
    let mark = Mark {
        target: fields.needed("target_ref", NAME)?,
        state: State::ALL.into_iter().find(|known| known.name() == state).expect("one of their names"),
        reason: fields.within("reason", TEXT)?.unwrap_or_default(),
        superseded_by: fields.within("superseded_by_ref", NAME)?,
    };
    match (mark.state == State::Superseded, &mark.superseded_by) {
        (true, None) => Err(missing("superseded_by_ref", "Name the card that replaces it, or use RETRACTED.")),
        (false, Some(_)) => Err(Error::invalid("`superseded_by_ref` goes only with the state SUPERSEDED", "")),
        _ => new(&mut fields, mark, |mark| [mark.state.name(), &mark.reason, ""]),
    }
}

fn scratch(json: Json) -> Result<New<String>, Error> {
    let json = if json.is_string() { Json::from_iter([("body", json)]) } else { json };
    let mut fields = fields::object(json, &["client_ref", "body"])?;
    let body = fields.needed("body", TEXT)?;
    new(&mut fields, body, |body| [body, "", ""])
}

fn focus(json: Json) -> Result<Option<Focus>, Error> {
    let mut fields = fields::object(json, &["active_ref", "pinned_refs", "clear"])?;
    let focus = Focus {
        clear: fields.flag("clear")?,
        active: fields.within("active_ref", NAME)?,
        pinned: fields.texts("pinned_refs", MOST_PINS)?,
    };
    if focus.clear && (focus.active.is_some() || focus.pinned.as_ref().is_some_and(|pins| !pins.is_empty())) {
        return Err(Error::invalid(
            "`clear` goes with neither `active_ref` nor `pinned_refs`",
            "Send one or the other.",
        ));
    }
    Ok(Some(focus).filter(|focus| focus.clear || focus.active.is_some() || focus.pinned.is_some()))
}

fn each<T>(name: &str, json: Json, budget: &Budget, read: fn(Json) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    let item = |(index, json)| {
        budget.poll()?;
        read(json).map_err(|error| error.at(index).at(name))
    };
    listed(json).into_iter().enumerate().map(item).collect()
}

impl Batch {
    pub fn read(arguments: &mut Arguments, budget: &Budget) -> Result<Batch, Error> {
        let mut part = |name| arguments.structure(name, budget).map(Option::unwrap_or_default);
        let parts = [part("findings")?, part("attempts")?, part("marks")?, part("scratch")?, part("focus")?];
        let entries: usize = parts.iter().filter_map(Json::as_array).map(Vec::len).sum();
        if entries > MOST_ENTRIES {
            return Err(too_many("the batch", MOST_ENTRIES, "entries"));
        }
        let digest = Digest::of(&parts.each_ref().map(json::canonical).concat());
        let [findings, attempts, marks, notes, wanted] = parts;
        let batch = Batch {
            findings: each("findings", findings, budget, finding)?,
            attempts: each("attempts", attempts, budget, attempt)?,
            marks: each("marks", marks, budget, mark)?,
            scratch: each("scratch", notes, budget, scratch)?,
            focus: if wanted.is_null() { None } else { focus(wanted).map_err(|error| error.at("focus"))? },
            digest,
        };
        let entries = batch.findings.len() + batch.attempts.len() + batch.marks.len() + batch.scratch.len();
        if entries == 0 && batch.focus.is_none() {
            return Err(Error::invalid(
                "there is nothing to write",
                "Send findings, attempts, marks, scratch or focus.",
            ));
        }
        Ok(batch)
    }
}
