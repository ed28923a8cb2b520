//! The view for an agent that has lost its context. Its size and its cost do not grow with the workspace.

use jacobian_values::{Error, Json, Object};
use serde_json::json;

use super::book::{Book, Class, Id, List, PROBLEM};
use crate::Runtime;

const MOST_BYTES: usize = 1990;
const MOST_ITEMS: usize = 5;

/// From the fullest to the tightest: the items of a list, the recent cards, and the bytes of a text.
const FITS: [(usize, usize, usize); 10] = [
    (5, 3, 200),
    (5, 2, 120),
    (4, 2, 90),
    (3, 1, 90),
    (3, 1, 60),
    (2, 1, 70),
    (2, 0, 60),
    (1, 0, 70),
    (1, 0, 30),
    (1, 0, 10),
];

/// The start of a text that takes at most `room` bytes in JSON.
fn cut(text: &str, room: usize) -> String {
    let width = |c: char| if c < ' ' { 6 } else { c.len_utf8() + usize::from(matches!(c, '"' | '\\')) };
    let (mut start, mut used) = (String::new(), 0);
    for c in text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }) {
        used += width(c);
        if used > room {
            return start + "…";
        }
        start.push(c);
    }
    start
}

fn picked(entry: &Json, names: &[&str], room: usize) -> Object {
    let field = |name: &&str| {
        let is_prose = ["title", "body", "method", "summary", "claim"].contains(name);
        let value = entry.get(name).filter(|value| *name != "state" || *value != "ACTIVE")?;
        Some((
            name.to_string(),
            value.as_str().filter(|_| is_prose).map_or(value.clone(), |text| cut(text, room).into()),
        ))
    };
    names.iter().filter_map(field).collect()
}

fn card(card: &Json, room: usize) -> Json {
    let mut brief = picked(card, &["id", "kind", "title", "state", "stale_because"], room);
    if let Some(evidence) = card["evidence"].get(0) {
        brief.insert("assurance".to_owned(), card["assurance"].clone());
        let evidence = picked(evidence, &["claim", "conclusion", "assurance", "error"], room);
        brief.insert("evidence".to_owned(), json!([evidence]));
    }
    brief.into()
}

impl Runtime {
    pub(super) fn resume(&self, book: &Book, limit: usize) -> Result<Json, Error> {
        let (head, most) = (&book.head, limit.min(MOST_ITEMS));
        let entries = |class, numbers: &[u32]| -> Result<Vec<_>, Error> {
            numbers.iter().take(most).map(|number| self.entry(book, Id(class, *number), 4 * FITS[0].2)).collect()
        };
        let newest = |list, class| entries(class, &book.members(list, u32::MAX, most)?);
        let (open, stale) = (newest(List::Open, Class::Card)?, newest(List::Stale, Class::Card)?);
        let (failed, problem) = (newest(List::Failed, Class::Attempt)?, entries(Class::Card, &[PROBLEM])?);
        let active = entries(Class::Card, head.focus.active.as_slice())?;
        let pinned = entries(Class::Card, &head.focus.pinned)?;
        let latest = Some(head.count(Class::Scratch)).filter(|count| *count > 0);
        let scratch = entries(Class::Scratch, latest.as_slice())?;
        let mut recent = Vec::new();
        for number in (PROBLEM + 1..=head.count(Class::Card)).rev().take(2 * MOST_ITEMS) {
            let standing = book.standing(number)?;
            let in_focus = head.focus.active == Some(number) || head.focus.pinned.contains(&number);
            if standing.state.is_current()
                && !standing.is_stale()
                && !in_focus
                && !book.card(number)?.is_open(&standing)
            {
                recent.push(number);
            }
        }
        let recent = entries(Class::Card, &recent[..recent.len().min(FITS[0].1)])?;

        let fitted = |(items, recent_items, room): (usize, usize, usize)| {
            let cards = |list: &[Json], items| list.iter().take(items).map(|each| card(each, room)).collect::<Json>();
            let brief = |list: &[Json], names: &[&str]| -> Json {
                list.iter().take(items).map(|each| picked(each, names, room)).collect()
            };
            let mut reply = head.reply();
            reply["name"] = cut(&head.name, room.max(60)).into();
            reply["problem"] = picked(&problem[0], &["id", "body", "state"], 4 * room).into();
            reply["focus"] = json!({"active": cards(&active, 1).get(0), "pinned": cards(&pinned, items)});
            reply["open"] = cards(&open, items);
            reply["failed"] = brief(&failed, &["id", "target", "method", "outcome", "summary"]);
            reply["stale"] = brief(&stale, &["id", "title", "stale_because"]);
            if recent_items > 0 && !recent.is_empty() {
                reply["recent"] = cards(&recent, recent_items);
            }
            if let Some(scratch) = scratch.first() {
                reply["scratch"] = picked(scratch, &["id", "body"], room).into();
            }
            reply["counts"] = head.counts();
            if !head.focus.pinned.is_empty() {
                reply["counts"]["pinned"] = head.focus.pinned.len().into();
            }
            reply
        };
        let fits = |reply: &Json| reply.to_string().len() <= MOST_BYTES;
        Ok(FITS.into_iter().map(fitted).find(fits).unwrap_or_else(|| fitted((1, 0, 0))))
    }
}
