//! `workspace.write`: one batch becomes one revision.

use std::collections::{BTreeMap, BTreeSet};

use jacobian_values::{Budget, Digest, Error, Json, Object, shortened};

use super::UNVERIFIED;
use super::batch::{self, Batch, New};
use super::book::{Attempt, Book, Card, Class, Focus, Id, List, Mark, Scratch, Standing, State, card_id};
use super::fields::{self, NAME, missing};
use super::open::Repeat;
use crate::Runtime;
use crate::knowledge::Summary;
use crate::store::link;

const FIELDS: [&str; 9] = [
    "workspace_id",
    "base_revision",
    "findings",
    "attempts",
    "marks",
    "scratch",
    "focus",
    "branch_id",
    "idempotency_key",
];

pub(super) fn summary(id: &str, domains: &str, stems: &str) -> String {
    Summary { level: UNVERIFIED, source: id, domains, stems, ..Summary::default() }.line()
}

impl Runtime {
    pub(super) fn write_workspace(&self, arguments: Object, budget: &Budget) -> Result<Json, Error> {
        let mut arguments = fields::read(arguments, &FIELDS)?;
        arguments.branch()?;
        let (workspace, base) = (arguments.needed("workspace_id", NAME)?, arguments.within("base_revision", NAME)?);
        budget.begin("reading")?;
        let batch = Batch::read(&mut arguments, budget)?;
        let order = supports_first(&batch.findings)?;
        let repeat = Repeat::new("write", arguments.within("idempotency_key", NAME)?, batch.digest);
        budget.begin("writing")?;
        self.changing(|snapshot| {
            let book = Book::find(snapshot, &workspace)?;
            if let Some(reply) = repeat.first_reply(&book)? {
                return Ok((reply, book.changes));
            }
            require_head(base.as_deref(), &book.head.revision_id)?;
            let mut writer = Writer { runtime: self, book, budget, refs: BTreeMap::new(), unsettled: BTreeSet::new() };
            let refs = writer.write(&batch, &order)?;
            let mut book = writer.book;
            book.commit();
            let mut reply = book.head.reply();
            reply["refs"] = refs.into();
            if book.head.stale > 0 {
                reply["stale"] = book.head.stale.into();
            }
            repeat.remember(&mut book, &reply);
            Ok((reply, book.changes))
        })
    }

    /// Keeps an artifact from being pruned, and gives its domain.
    fn keep_linked(&self, book: &mut Book, digest: Digest) -> Result<Option<String>, Error> {
        let cited = self.cite(book.snapshot, digest)?;
        book.changes.extend(cited.needs.into_iter().map(|needed| (link(needed), Some(String::new()))));
        Ok(cited.domain)
    }

    /// Text may also mention what this store never held.
    pub(super) fn keep_mentioned(&self, book: &mut Book, digests: impl Iterator<Item = Digest>) -> Result<(), Error> {
        for digest in digests {
            match self.keep_linked(book, digest) {
                Err(Error::Invalid(problem)) if problem.code == "store" => return Err(Error::Invalid(problem)),
                _ => {}
            }
        }
        Ok(())
    }
}

fn require_head(base: Option<&str>, head: &str) -> Result<(), Error> {
    match base {
        None => Err(missing("base_revision", format!("Send the latest `revision_id`, which is {head:?}."))),
        Some(base) if base != head => {
            let message = format!("`base_revision` is {base:?}, but the head is {head:?}, so nothing was written");
            let fix = "Query RESUME to see what has changed, then send the batch again with the head as its base.";
            Err(Error::new("revision_conflict", message, fix))
        }
        Some(_) => Ok(()),
    }
}

/// The indices of the findings, each after those that it rests on, and otherwise as they were sent.
fn supports_first(findings: &[New<batch::Finding>]) -> Result<Vec<usize>, Error> {
    let named = findings.iter().enumerate().filter_map(|(index, new)| Some((new.client_ref.as_deref()?, index)));
    let named: BTreeMap<_, _> = named.collect();
    let supports = |index: usize| {
        let finding = &findings[index].content;
        finding.dependencies.iter().chain(&finding.assumptions).filter_map(|name| named.get(name.as_str()).copied())
    };
    let (mut order, mut reached, mut placed) = (Vec::new(), vec![false; findings.len()], vec![false; findings.len()]);
    for start in 0..findings.len() {
        if std::mem::replace(&mut reached[start], true) {
            continue;
        }
        let mut path = vec![(start, supports(start))];
        while let Some((index, rest)) = path.last_mut() {
            match rest.find(|support| !placed[*support]) {
                Some(support) if std::mem::replace(&mut reached[support], true) => {
                    let name = findings[support].client_ref.as_deref().unwrap_or_default();
                    let circle =
                        Error::invalid(format!("{name:?} would rest on itself"), "Remove a link of the circle.");
                    return Err(circle.at(index).at("findings"));
                }
                Some(support) => path.push((support, supports(support))),
                None => {
                    placed[*index] = true;
                    order.push(*index);
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}

struct Writer<'a> {
    runtime: &'a Runtime,
    book: Book<'a>,
    budget: &'a Budget,
    refs: BTreeMap<&'a str, Id>,
    /// The cards whose `cause` may have changed.
    unsettled: BTreeSet<u32>,
}

impl<'a> Writer<'a> {
    /// Gives the ids of the new entries, by `client_ref` or else by place.
    fn write(&mut self, batch: &'a Batch, order: &[usize]) -> Result<Object, Error> {
        let mut ids = Object::new();
        self.name("findings", Class::Card, &batch.findings, order.iter().copied(), &mut ids)?;
        self.name("attempts", Class::Attempt, &batch.attempts, 0..batch.attempts.len(), &mut ids)?;
        self.name("marks", Class::Mark, &batch.marks, 0..batch.marks.len(), &mut ids)?;
        self.name("scratch", Class::Scratch, &batch.scratch, 0..batch.scratch.len(), &mut ids)?;
        let existing = self.book.head.count(Class::Card);
        for index in order {
            self.finding(&batch.findings[*index], existing).map_err(|error| error.at(index).at("findings"))?;
        }
        for (index, attempt) in batch.attempts.iter().enumerate() {
            self.attempt(attempt, existing).map_err(|error| error.at(index).at("attempts"))?;
        }
        for (index, mark) in batch.marks.iter().enumerate() {
            self.mark(mark, existing).map_err(|error| error.at(index).at("marks"))?;
        }
        for New { content, stems, .. } in &batch.scratch {
            self.book.append(Class::Scratch, &Scratch { body: content.clone() }, |id| summary(id, "", stems));
        }
        if let Some(focus) = &batch.focus {
            self.focus(focus, existing).map_err(|error| error.at("focus"))?;
        }
        self.settle()?;
        Ok(ids)
    }

    fn name<T>(
        &mut self,
        field: &str,
        class: Class,
        entries: &'a [New<T>],
        order: impl Iterator<Item = usize>,
        ids: &mut Object,
    ) -> Result<(), Error> {
        for (index, number) in order.zip(self.book.head.count(class) + 1..) {
            self.budget.poll()?;
            let (New { client_ref, mentions, .. }, id) = (&entries[index], Id(class, number));
            let name = client_ref.clone().unwrap_or_else(|| format!("{field}/{index}"));
            if ids.insert(name.clone(), id.to_string().into()).is_some() {
                let twice = Error::invalid(format!("the `client_ref` {name:?} appears twice"), "Give each its own.");
                return Err(twice.at(index).at(field));
            }
            if let Some(name) = client_ref {
                self.refs.insert(name, id);
                self.book.set("ref", name, &id.to_string());
            }
            self.runtime.keep_mentioned(&mut self.book, mentions.iter().copied())?;
        }
        Ok(())
    }

    /// An id may name only the `existing` cards, since nobody knows the numbers of the new ones yet.
    fn card(&self, field: &str, reference: &str, existing: u32) -> Result<u32, Error> {
        let known = Id::parse(reference).filter(|id| id.0 != Class::Card || (1..=existing).contains(&id.1));
        let (message, fix) = match self.refs.get(reference).copied().or(known) {
            Some(Id(Class::Card, number)) => return Ok(number),
            Some(Id(class, _)) => (format!("{reference:?} is of the class {}, not a card", class.name()), None),
            None => {
                let name = shortened(reference, NAME);
                let earlier = self.book.get::<String>("ref", &name)?;
                let fix =
                    earlier.map(|id| format!("A `client_ref` lasts for one batch. The last such one became {id}."));
                (format!("there is no card {name:?}"), fix)
            }
        };
        let fix = fix.unwrap_or("Use a card's id, such as card:1, or a finding's `client_ref` in this batch.".into());
        Err(Error::new("unknown_reference", message, fix).at(field))
    }

    fn cards(&self, field: &str, references: &[String], existing: u32) -> Result<Vec<u32>, Error> {
        self.budget.work(1000 * references.len())?;
        let mut cards = Vec::new();
        for reference in references {
            let card = self.card(field, reference, existing)?;
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        Ok(cards)
    }

    fn finding(&mut self, New { content, stems, .. }: &New<batch::Finding>, existing: u32) -> Result<(), Error> {
        let card = Card {
            kind: content.kind.to_owned(),
            title: content.title.clone(),
            body: content.body.clone(),
            dependencies: self.cards("dependency_refs", &content.dependencies, existing)?,
            assumptions: self.cards("assumption_refs", &content.assumptions, existing)?,
            evidence: content.evidence.clone(),
        };
        let mut domains = Vec::new();
        for digest in &card.evidence {
            self.budget.poll()?;
            let domain = self.runtime.keep_linked(&mut self.book, *digest);
            domains.extend(domain.map_err(|error| error.at("artifact_uris"))?);
        }
        let number = self.book.append(Class::Card, &card, |id| summary(id, &domains.join(" "), stems));
        for support in card.supports() {
            self.book.enlist(List::RestingOn(support), number, true);
            self.unsettled.insert(number);
        }
        if card.is_open(&Standing::default()) {
            self.book.enlist(List::Open, number, true);
        }
        Ok(())
    }

    fn attempt(&mut self, New { content, stems, .. }: &New<batch::Attempt>, existing: u32) -> Result<(), Error> {
        let batch::Attempt { target, method, outcome, summary: text } = content;
        let target = self.card("target_ref", target, existing)?;
        let attempt = Attempt { target, method: method.clone(), outcome: outcome.to_string(), summary: text.clone() };
        let number = self.book.append(Class::Attempt, &attempt, |id| summary(id, "", stems));
        self.book.enlist(List::AttemptsOn(target), number, true);
        if ["FAILED", "BLOCKED"].contains(outcome) {
            self.book.enlist(List::Failed, number, true);
        }
        let old = self.book.standing(target)?;
        self.book.set("standing", target, &Standing { attempts: old.attempts + 1, ..old });
        Ok(())
    }

    fn mark(&mut self, New { content, stems, .. }: &New<batch::Mark>, existing: u32) -> Result<(), Error> {
        let (target, state) = (self.card("target_ref", &content.target, existing)?, content.state);
        let old = self.book.standing(target)?;
        // Otherwise putting a card away would make all that rests on it look sound again.
        if old.state.is_withdrawn() && matches!(state, State::Closed | State::Archived) {
            let message = format!("{} is {}, so it cannot be {}", card_id(target), old.state.name(), state.name());
            return Err(Error::new("invalid_mark", message, "Mark it ACTIVE first, if it holds after all."));
        }
        let replacement = |name: &String| self.card("superseded_by_ref", name, existing);
        let superseded_by = content.superseded_by.as_ref().map(replacement).transpose()?;
        if let Some(other) = superseded_by
            && (other == target || self.book.standing(other)?.state.is_withdrawn())
        {
            let message = format!("{} cannot replace it: it would be retracted or superseded itself", card_id(other));
            return Err(Error::new("invalid_mark", message, "Name a card that stands."));
        }
        let mark = Mark { target, state, reason: content.reason.clone(), superseded_by };
        let number = self.book.append(Class::Mark, &mark, |id| summary(id, "", stems));
        self.update(target, &self.book.card(target)?, old, Standing { state, mark: Some(number), ..old })
    }

    fn focus(&mut self, wanted: &batch::Focus, existing: u32) -> Result<(), Error> {
        let mut focus = if wanted.clear { Focus::default() } else { self.book.head.focus.clone() };
        if let Some(active) = &wanted.active {
            focus.active = Some(self.card("active_ref", active, existing)?);
        }
        if let Some(pinned) = &wanted.pinned {
            focus.pinned = self.cards("pinned_refs", pinned, existing)?;
        }
        self.book.head.focus = focus;
        Ok(())
    }

    fn update(&mut self, number: u32, card: &Card, old: Standing, new: Standing) -> Result<(), Error> {
        self.budget.poll()?;
        self.book.set("standing", number, &new);
        if card.is_open(&old) != card.is_open(&new) {
            self.book.enlist(List::Open, number, card.is_open(&new));
        }
        if old.is_stale() != new.is_stale() {
            self.book.enlist(List::Stale, number, new.is_stale());
        }
        // The new cards that rest on it are not in the stored list, but are unsettled from the start.
        if old.taint(number) != new.taint(number) {
            self.unsettled.extend(self.book.members(List::RestingOn(number), u32::MAX, usize::MAX)?);
        }
        Ok(())
    }

    /// Lowest first, so that each card is looked at once, after all that it rests on.
    fn settle(&mut self) -> Result<(), Error> {
        while let Some(number) = self.unsettled.pop_first() {
            let (card, old) = (self.book.card(number)?, self.book.standing(number)?);
            let taint = |support| self.book.standing(support).map(|standing| standing.taint(support)).transpose();
            let cause = card.supports().find_map(taint).transpose()?;
            self.budget.work(2000 * card.supports().count())?;
            if cause != old.cause {
                self.update(number, &card, old, Standing { cause, ..old })?;
            }
        }
        Ok(())
    }
}
