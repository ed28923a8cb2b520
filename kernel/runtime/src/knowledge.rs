//! Finds earlier results and notes.
//!
//! Each has a summary: one line of fields between tabs, which only says where to look. What a match shows comes
//! from the artifact or the note itself.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use jacobian_values::{Arrange, Budget, Digest, Error, Json, Object, shortened};
use serde_json::json;

use crate::Runtime;
use crate::arguments::{Arguments, wrong};
use crate::capability::domain_of;
use crate::document::Document;
use crate::search::stemmed;
use crate::store::{Held, Snapshot};
use crate::workspace::{Book, Id, SUMMARIES, UNVERIFIED};

pub(crate) const SEARCH: &str = "knowledge.search";

/// Of two equal matches, the later level comes first.
const LEVELS: [&str; 4] = ["HEURISTIC", "COMPUTED", UNVERIFIED, "VERIFIED"];
const MOST_TERMS: usize = u32::BITS as usize;
const SEARCHED_OUTPUT: usize = 400;

#[derive(Default)]
pub(crate) struct Summary<'a> {
    pub level: &'a str,
    /// A result's capability, or a note's id.
    pub source: &'a str,
    /// Separated by spaces.
    pub domains: &'a str,
    pub relation: &'a str,
    /// The start of a result's claim digest.
    pub claim: &'a str,
    /// Each between two spaces.
    pub stems: &'a str,
}

impl<'a> Summary<'a> {
    pub fn line(&self) -> String {
        [self.level, self.source, self.domains, self.relation, self.claim, self.stems].join("\t")
    }

    fn read(line: &'a str) -> Self {
        let mut fields = line.splitn(6, '\t');
        let [level, source, domains, relation, claim, stems] = [(); 6].map(|()| fields.next().unwrap_or_default());
        Summary { level, source, domains, relation, claim, stems }
    }
}

/// Numbers count as words here. A long one is known by its start, since claims cut it short.
fn terms(text: &str) -> impl Iterator<Item = (String, String)> {
    stemmed(text, char::is_alphanumeric).into_iter().map(|(word, stem)| (word, shortened(&stem, 40)))
}

pub(crate) fn stems(texts: &[&str]) -> String {
    let mut stems: Vec<_> = texts.iter().flat_map(|text| terms(text)).map(|(_, stem)| stem).collect();
    stems.arrange();
    stems.dedup();
    format!(" {} ", stems.join(" "))
}

/// What a search needs to know of a result. Other artifacts have none, and neither has a search's own result.
pub fn summary(held: &Held) -> Option<String> {
    let result = Document::skim(held.content)?;
    let source = result.producer().filter(|id| *id != SEARCH)?;
    let output = result.output.map_or("", |output| output.get());
    let output = output[..output.floor_char_boundary(SEARCHED_OUTPUT)].replace("\"value\":", "");
    let claim = result.claim_digest.unwrap_or(held.digest).hex();
    let (level, domains, relation) = (result.level(), domain_of(source), result.relation());
    let stems = stems(&[&result.claim, &output]);
    Some(Summary { level, source, domains, relation, claim: &claim[..16], stems: &stems }.line())
}

struct Query {
    /// Each word, and its stem between two spaces.
    terms: Vec<(String, String)>,
    domain: Option<&'static str>,
    level: Option<&'static str>,
    kind: Option<&'static str>,
    workspace: Option<String>,
    start: usize,
    limit: usize,
}

impl Query {
    fn terms_in(&self, stems: &str) -> u32 {
        self.terms.iter().enumerate().map(|(bit, (_, stem))| u32::from(stems.contains(stem.as_str())) << bit).sum()
    }
}

enum Place {
    Result { digest: Digest, claim: u64 },
    Note { workspace: Box<str>, entry: Id },
}

struct Hit {
    /// One bit for each term that it has.
    terms: u32,
    level: usize,
    place: Place,
}

fn bits(set: u32) -> impl Iterator<Item = usize> {
    (0..(u32::BITS - set.leading_zeros()) as usize).filter(move |bit| set >> bit & 1 == 1)
}

impl Runtime {
    /// The output of `knowledge.search`.
    pub fn search_knowledge(&self, payload: Object, budget: &Budget) -> Result<Json, Error> {
        let query = self.query(payload)?;
        budget.begin("searching")?;
        if query.kind != Some("NOTE") {
            self.store.prepare_search(budget)?;
        }
        self.reading(|snapshot| self.page(snapshot, &query, budget))
    }

    fn query(&self, payload: Object) -> Result<Query, Error> {
        let known = ["query", "domain", "assurance", "kind", "workspace_id", "limit", "cursor"];
        let mut fields = Arguments::new(payload, &known)?;
        let text = match fields.take("query") {
            Some(Json::String(text)) => text,
            Some(Json::Number(number)) => number.to_string(),
            Some(other) => return Err(wrong("query", &other, "text").into()),
            None => String::new(),
        };
        let mut found = Vec::<(String, String)>::new();
        for (word, stem) in terms(&shortened(&text, 2000)).map(|(word, stem)| (word, format!(" {stem} "))) {
            if found.len() < MOST_TERMS && found.iter().all(|(_, other)| *other != stem) {
                found.push((shortened(&word, 40), stem));
            }
        }
        if found.is_empty() && !text.is_empty() {
            return Err(wrong("query", &text.into(), "a word or a number to look for, or no query").into());
        }
        let (workspace, level) = (fields.text("workspace_id")?, fields.word("assurance", &LEVELS)?);
        let only_notes = workspace.is_some() || level == Some(UNVERIFIED);
        Ok(Query {
            terms: found,
            domain: self.domain(fields.text("domain")?)?,
            level,
            kind: fields.word("kind", &["RESULT", "NOTE"])?.or(only_notes.then_some("NOTE")),
            workspace,
            start: fields.cursor()?.unwrap_or(0),
            limit: fields.limit(5, 50)?,
        })
    }

    /// Newest first among results, and among each workspace's notes.
    fn hits(&self, snapshot: &dyn Snapshot, query: &Query, budget: &Budget) -> Result<Vec<Hit>, Error> {
        let graded = |summary: &Summary, terms: u32| {
            let level = self.standing(summary.level, summary.relation);
            let is_wanted = query.level.is_none_or(|wanted| wanted == level)
                && query.domain.is_none_or(|wanted| summary.domains.split(' ').any(|domain| domain == wanted));
            let terms = if is_wanted { terms | query.terms_in(summary.stems) } else { return None };
            let level = LEVELS.iter().position(|known| *known == level)?;
            (terms != 0 || query.terms.is_empty()).then_some((terms, level))
        };
        let mut hits = Vec::new();
        if query.kind != Some("NOTE") && query.workspace.is_none() {
            // A result also has the words of its capability's name.
            let mut named = BTreeMap::<String, u32>::new();
            snapshot.summaries(&mut |digest, line| {
                budget.work(300)?;
                let summary = Summary::read(line);
                let terms = named.get(summary.source).copied().unwrap_or_else(|| {
                    let mut listings = self.capabilities.iter().map(|capability| capability.listing());
                    let title = listings.find(|listing| listing.id == summary.source).map(|listing| listing.title);
                    let terms = query.terms_in(&stems(&[summary.source, title.unwrap_or_default()]));
                    *named.entry(summary.source.to_owned()).or_insert(terms)
                });
                if let Some((terms, level)) = graded(&summary, terms) {
                    let claim = u64::from_str_radix(summary.claim, 16).unwrap_or_default();
                    hits.push(Hit { terms, level, place: Place::Result { digest, claim } });
                }
                Ok(())
            })?;
            hits.reverse();
        }
        if query.kind != Some("RESULT") {
            let only = query.workspace.as_ref().map(|name| Book::find(snapshot, name)).transpose()?;
            let only = only.as_ref().map_or("", |book| book.head.id.as_str());
            snapshot.under(&[SUMMARIES, only].concat(), &mut |rest, line| {
                budget.work(300)?;
                let summary = Summary::read(line);
                if let Some(((terms, level), entry)) = graded(&summary, 0).zip(Id::parse(summary.source)) {
                    let workspace = [only, rest.split('/').next().unwrap_or_default()].concat().into();
                    hits.push(Hit { terms, level, place: Place::Note { workspace, entry } });
                }
                Ok(true)
            })?;
        }
        Ok(hits)
    }

    fn page(&self, snapshot: &dyn Snapshot, query: &Query, budget: &Budget) -> Result<Json, Error> {
        let hits = self.hits(snapshot, query, budget)?;
        let mut holders = [0; MOST_TERMS];
        hits.iter().flat_map(|hit| bits(hit.terms)).for_each(|bit| holders[bit] += 1);
        // More terms come first, and then rarer ones.
        let score = |terms: u32| bits(terms).map(|bit| 1024 + (hits.len() / holders[bit]).ilog2()).sum::<u32>();
        let rank = |(index, hit): (usize, &Hit)| (Reverse((score(hit.terms), hit.level)), index);
        let mut ranked: Vec<_> = hits.iter().enumerate().map(rank).collect();
        ranked.arrange();
        // A claim that was computed and later verified is shown once.
        let mut claims = HashSet::new();
        ranked.retain(|(_, index)| match hits[*index].place {
            Place::Result { claim, .. } => claims.insert(claim),
            Place::Note { .. } => true,
        });
        let mut matches = Vec::new();
        for hit in ranked.iter().skip(query.start).take(query.limit).map(|(_, index)| &hits[*index]) {
            budget.poll()?;
            let mut shown = self.shown(snapshot, &hit.place)?;
            if hit.terms != 0 {
                shown["matched_terms"] = bits(hit.terms).map(|bit| query.terms[bit].0.as_str()).collect();
            }
            matches.push(shown);
        }
        let mut output = json!({"value": matches, "total": ranked.len()});
        if query.start.saturating_add(query.limit) < ranked.len() {
            output["next_cursor"] = (query.start + query.limit).to_string().into();
        }
        Ok(output)
    }

    fn shown(&self, snapshot: &dyn Snapshot, place: &Place) -> Result<Json, Error> {
        Ok(match place {
            Place::Result { digest, .. } => self.evidence(snapshot, *digest)?,
            Place::Note { workspace, entry } => {
                let book = Book::find(snapshot, workspace)?;
                let mut note = self.entry(&book, *entry, 200)?;
                note["workspace"] = book.head.name.into();
                note
            }
        })
    }

    /// An artifact that is missing or altered is shown as that, and does not hide the rest of a view.
    pub(crate) fn evidence(&self, snapshot: &dyn Snapshot, digest: Digest) -> Result<Json, Error> {
        match self.cite(snapshot, digest) {
            Ok(cited) => Ok(cited.shown),
            Err(problem) if problem.code == "store" => Err(problem.into()),
            Err(problem) => Ok(json!({"error": problem.code, "uri": digest.uri()})),
        }
    }
}
