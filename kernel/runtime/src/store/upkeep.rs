//! A store's size, and pruning it.

use std::collections::HashSet;

use jacobian_values::{Digest, Error, Json, Problem};
use serde::Serialize;
use serde_json::json;

use super::{Held, LINKS, Snapshot};
use crate::document::Document;
use crate::{Runtime, workspace};

#[derive(Clone, Copy, Default, Serialize)]
struct Tally {
    count: u64,
    bytes: u64,
}

impl Tally {
    fn add(&mut self, bytes: u64) {
        self.count += 1;
        self.bytes += bytes;
    }
}

#[derive(Default)]
struct Survey {
    results: Tally,
    records: Tally,
    parts: Tally,
    /// Results come before their parts, so that an interrupted removal leaves no result without its input.
    unneeded: Vec<Digest>,
    unneeded_results: Tally,
    unneeded_parts: Tally,
}

impl Survey {
    /// Records stay, with the results that state their claims, what workspaces link to, and the parts of all these.
    /// So does whatever cannot be read.
    fn of(snapshot: &dyn Snapshot) -> Result<Survey, Error> {
        let (mut survey, mut needed) = (Survey::default(), HashSet::new());
        let (mut results, mut parts) = (Vec::new(), Vec::new());
        snapshot.under(LINKS, &mut |digest, _| {
            needed.extend(Digest::parse(digest));
            Ok(true)
        })?;
        snapshot.artifacts(&mut |Held { digest, bytes, content }| {
            match Document::skim(content) {
                Some(record) if record.is_record() => {
                    survey.records.add(bytes);
                    needed.extend(record.names().into_iter().chain(record.claim_digest));
                }
                Some(result) => {
                    survey.results.add(bytes);
                    results.push((digest, bytes, result.claim_digest, result.names()));
                }
                None if Held::is_part(content) => {
                    survey.parts.add(bytes);
                    parts.push((digest, bytes));
                }
                None => {}
            }
            Ok(())
        })?;
        for (digest, bytes, claim, names) in results {
            if needed.contains(&digest) || claim.is_some_and(|claim| needed.contains(&claim)) {
                needed.extend(names);
            } else {
                survey.unneeded.push(digest);
                survey.unneeded_results.add(bytes);
            }
        }
        for (digest, bytes) in parts.into_iter().filter(|(digest, _)| !needed.contains(digest)) {
            survey.unneeded.push(digest);
            survey.unneeded_parts.add(bytes);
        }
        Ok(survey)
    }

    fn prunable(&self) -> Json {
        let (results, parts) = (self.unneeded_results, self.unneeded_parts);
        json!({"results": results.count, "parts": parts.count, "bytes": results.bytes + parts.bytes})
    }
}

impl Runtime {
    /// What the store holds, and what [`Runtime::prune`] would remove.
    pub fn store_size(&self) -> Result<Json, Problem> {
        Ok(self.reading(|snapshot| {
            let (survey, mut workspaces) = (Survey::of(snapshot)?, Tally::default());
            snapshot.under("", &mut |key, value| {
                workspaces.count += u64::from(key.starts_with(workspace::HEADS));
                workspaces.bytes += (key.len() + value.len()) as u64;
                Ok(true)
            })?;
            Ok(json!({
                "results": survey.results,
                "records": survey.records,
                "parts": survey.parts,
                "workspaces": workspaces,
                "prunable": survey.prunable(),
            }))
        })?)
    }

    /// Removes the results that no record or workspace refers to, and the parts that only they named.
    pub fn prune(&self) -> Result<Json, Problem> {
        let mut removed = Json::Null;
        self.store.remove(&mut |snapshot| {
            let survey = Survey::of(snapshot)?;
            removed = survey.prunable();
            Ok(survey.unneeded)
        })?;
        Ok(removed)
    }
}
