//! `workspace.query`, and how each entry is shown.

use std::collections::{BTreeSet, VecDeque};

use jacobian_values::{Budget, Error, Json, Object, shortened};
use serde_json::json;

use super::book::{self, Attempt, Book, Class, Id, List, Mark, PROBLEM, Scratch, card_id};
use super::fields::{self, NAME, missing};
use super::{UNVERIFIED, VIEWS};
use crate::Runtime;
use crate::store::Snapshot;

/// The characters shown of a text in a list. CONTEXT shows its target whole.
const IN_A_LIST: usize = 400;
const MOST_SHOWN: usize = 1000;

struct Page {
    cursor: Option<usize>,
    limit: usize,
}

impl Page {
    /// Lists go from the newest entry down, and the cursor is the last number shown, so later writes shift nothing.
    fn below(&self) -> u32 {
        self.cursor.and_then(|cursor| cursor.try_into().ok()).unwrap_or(u32::MAX)
    }

    fn of(&self, book: &Book, list: List) -> Result<Vec<u32>, Error> {
        book.members(list, self.below(), self.limit + 1)
    }

    /// `numbers` has one more than the limit if there is another page.
    fn fill(
        &self,
        reply: &mut Json,
        (name, total): (&str, u32),
        numbers: &[u32],
        show: &dyn Fn(u32) -> Result<Json, Error>,
    ) -> Result<(), Error> {
        reply[name] = numbers.iter().take(self.limit).map(|number| show(*number)).collect::<Result<_, _>>()?;
        reply["total"] = total.into();
        if numbers.len() > self.limit {
            reply["next_cursor"] = numbers[self.limit - 1].to_string().into();
        }
        Ok(())
    }
}

fn without_empty_fields(mut entry: Json) -> Json {
    let is_empty = |json: &Json| json.is_null() || json == "" || json.as_array().is_some_and(Vec::is_empty);
    entry.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, json| !is_empty(json)));
    entry
}

fn ids(cards: &[u32]) -> Vec<String> {
    cards.iter().copied().map(card_id).collect()
}

impl Runtime {
    pub(super) fn query_workspace(&self, arguments: Object, budget: &Budget) -> Result<Json, Error> {
        let known = ["workspace_id", "view", "target_card_id", "limit", "cursor", "branch_id"];
        let mut arguments = fields::read(arguments, &known)?;
        arguments.branch()?;
        let (workspace, target) = (arguments.within("workspace_id", NAME)?, arguments.within("target_card_id", NAME)?);
        let view = arguments.word("view", &VIEWS)?.unwrap_or(if target.is_some() { "CONTEXT" } else { "RESUME" });
        let page = Page { cursor: arguments.cursor()?, limit: arguments.limit(10, MOST_SHOWN)? };
        self.reading(|snapshot| {
            let Some(workspace) = &workspace else { return workspaces(snapshot, &page) };
            let book = Book::find(snapshot, workspace)?;
            let target = target.as_deref().map(|target| entry_named(&book, target)).transpose()?;
            let shown = |class, number| {
                budget.poll()?;
                self.entry(&book, Id(class, number), IN_A_LIST)
            };
            let (head, mut reply) = (&book.head, book.head.reply());
            let attempt = |number| shown(Class::Attempt, number);
            match (view, target) {
                ("RESUME", None) => return self.resume(&book, page.limit),
                ("FRONTIER", None) => {
                    let open = |number| with_progress(&book, number, shown(Class::Card, number)?, &attempt);
                    page.fill(&mut reply, ("open", head.open), &page.of(&book, List::Open)?, &open)?;
                }
                ("STALE", None) => {
                    let stale = |number| shown(Class::Card, number);
                    page.fill(&mut reply, ("stale", head.stale), &page.of(&book, List::Stale)?, &stale)?;
                }
                ("ATTEMPTS", None) => {
                    let total = head.count(Class::Attempt);
                    let numbers: Vec<_> = (1..page.below().min(total + 1)).rev().take(page.limit + 1).collect();
                    page.fill(&mut reply, ("attempts", total), &numbers, &attempt)?;
                }
                ("ATTEMPTS", Some(Id(Class::Card, card))) => {
                    let (total, numbers) = (book.standing(card)?.attempts, page.of(&book, List::AttemptsOn(card))?);
                    page.fill(&mut reply, ("attempts", total), &numbers, &attempt)?;
                }
                ("CONTEXT", Some(target)) => self.context(&book, target, &page, budget, &mut reply)?,
                ("CONTEXT", None) => return Err(missing("target_card_id", "CONTEXT starts from one card.")),
                (_, target) => {
                    let target = target.map(|id| id.to_string()).unwrap_or_default();
                    let message = format!("the view {view} cannot have {target} as its `target_card_id`");
                    return Err(Error::invalid(message, "Leave it out, or use the view CONTEXT."));
                }
            }
            Ok(reply)
        })
    }

    /// An entry with its present standing, and with each text cut at `length` characters.
    pub(crate) fn entry(&self, book: &Book, id: Id, length: usize) -> Result<Json, Error> {
        let cut = |text: &str| shortened(text, length);
        let mut shown = match id.0 {
            Class::Card => {
                let (card, standing) = (book.card(id.1)?, book.standing(id.1)?);
                let mark: Option<Mark> = standing.mark.map(|mark| book.entry(Id(Class::Mark, mark))).transpose()?;
                let cause = |cause| book.standing(cause).map(|its| format!("{} {}", card_id(cause), its.state.name()));
                let evidence = card.evidence.iter().map(|digest| self.evidence(book.snapshot, *digest));
                json!({
                    "id": id.to_string(),
                    "kind": card.kind,
                    "title": cut(&card.title),
                    "body": cut(&card.body),
                    "state": standing.state,
                    "reason": mark.as_ref().map(|mark| cut(&mark.reason)),
                    "superseded_by": mark.and_then(|mark| mark.superseded_by).map(card_id),
                    "stale_because": standing.cause.map(cause).transpose()?,
                    "depends_on": ids(&card.dependencies),
                    "assumes": ids(&card.assumptions),
                    "assurance": UNVERIFIED,
                    "evidence": evidence.collect::<Result<Json, _>>()?,
                })
            }
            Class::Attempt => {
                let Attempt { target, method, outcome, summary } = book.entry(id)?;
                let (id, target, method, summary) = (id.to_string(), card_id(target), cut(&method), cut(&summary));
                json!({"id": id, "target": target, "method": method, "outcome": outcome, "summary": summary})
            }
            Class::Mark => {
                let Mark { target, state, reason, superseded_by } = book.entry(id)?;
                let (id, target, by) = (id.to_string(), card_id(target), superseded_by.map(card_id));
                json!({"id": id, "target": target, "state": state, "reason": cut(&reason), "superseded_by": by})
            }
            Class::Scratch => json!({"id": id.to_string(), "body": cut(&book.entry::<Scratch>(id)?.body)}),
        };
        shown["assurance"] = UNVERIFIED.into();
        Ok(without_empty_fields(shown))
    }

    /// The target whole, then the cards that its links lead to, nearest first.
    fn context(&self, book: &Book, target: Id, page: &Page, budget: &Budget, reply: &mut Json) -> Result<(), Error> {
        let links = |Id(class, number)| -> Result<Vec<u32>, Error> {
            Ok(match class {
                Class::Card => {
                    let mark = book.standing(number)?.mark.map(|mark| book.entry::<Mark>(Id(Class::Mark, mark)));
                    book.card(number)?.supports().chain(mark.transpose()?.and_then(|mark| mark.superseded_by)).collect()
                }
                Class::Attempt => vec![book.entry::<Attempt>(target)?.target],
                Class::Mark => book
                    .entry(target)
                    .map(|mark: Mark| [Some(mark.target), mark.superseded_by])?
                    .into_iter()
                    .flatten()
                    .collect(),
                Class::Scratch => Vec::new(),
            })
        };
        reply["target"] = self.entry(book, target, usize::MAX)?;
        if let Id(Class::Card, number) = target {
            let attempt = |number| self.entry(book, Id(Class::Attempt, number), IN_A_LIST);
            reply["target"] = with_progress(book, number, reply["target"].take(), &attempt)?;
        }
        let start = page.cursor.unwrap_or(0);
        let mut seen = BTreeSet::from_iter((target.0 == Class::Card).then_some(target.1));
        let (mut waiting, mut found) = (VecDeque::from([target]), Vec::new());
        while let Some(id) = waiting.pop_front().filter(|_| found.len() <= start.saturating_add(page.limit)) {
            budget.poll()?;
            for card in links(id)?.into_iter().filter(|card| seen.insert(*card)) {
                found.push(card);
                waiting.push_back(Id(Class::Card, card));
            }
        }
        let shown = |card: &u32| {
            budget.poll()?;
            self.entry(book, Id(Class::Card, *card), IN_A_LIST)
        };
        reply["linked"] = found.iter().skip(start).take(page.limit).map(shown).collect::<Result<_, _>>()?;
        if found.len() > start.saturating_add(page.limit) {
            reply["next_cursor"] = (start + page.limit).to_string().into();
        }
        Ok(())
    }
}

/// Adds how often a card was tried, and the latest try.
fn with_progress(
    book: &Book,
    card: u32,
    mut shown: Json,
    attempt: &dyn Fn(u32) -> Result<Json, Error>,
) -> Result<Json, Error> {
    if let Some(latest) = book.members(List::AttemptsOn(card), u32::MAX, 1)?.pop() {
        shown["attempts"] = book.standing(card)?.attempts.into();
        shown["last_attempt"] = attempt(latest)?;
    }
    Ok(shown)
}

fn entry_named(book: &Book, name: &str) -> Result<Id, Error> {
    if let Some(id) = Id::parse(name).filter(|id| book.holds(*id)) {
        return Ok(id);
    }
    let fix = match book.get::<String>("ref", name)? {
        Some(id) => format!("That was a `client_ref`. The last such one became {id}."),
        None => format!("The cards are card:1 to {}.", card_id(book.head.count(Class::Card))),
    };
    Err(Error::new("unknown_reference", format!("there is no entry {name:?}"), fix).at("target_card_id"))
}

fn workspaces(snapshot: &dyn Snapshot, page: &Page) -> Result<Json, Error> {
    let (heads, start) = (book::heads(snapshot)?, page.cursor.unwrap_or(0));
    let mut reply = json!({"workspaces": [], "total": heads.len()});
    if heads.len() > start.saturating_add(page.limit) {
        reply["next_cursor"] = (start + page.limit).to_string().into();
    }
    let listed = |head| {
        let book = Book { snapshot, head, changes: Default::default() };
        Ok(json!({
            "name": book.head.name,
            "workspace_id": book.head.id,
            "revision_id": book.head.revision_id,
            "problem": shortened(&book.card(PROBLEM)?.body, 120),
            "counts": book.head.counts(),
        }))
    };
    reply["workspaces"] = heads.into_iter().skip(start).take(page.limit).map(listed).collect::<Result<_, Error>>()?;
    Ok(reply)
}
