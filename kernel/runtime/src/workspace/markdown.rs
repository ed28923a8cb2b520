//! A whole workspace, for a person.

use jacobian_values::{Error, Json, Problem};

use super::book::{Book, Class, Id, List, PROBLEM, card_id};
use crate::Runtime;

/// One line that any CommonMark reader shows as it was written.
fn plain(text: &str) -> String {
    let mut line = String::new();
    // At the start of a line, and after the digits there, a mark may begin a list or a rule.
    let mut at_start = true;
    for c in text.trim().chars() {
        if "\\`*_[]<>#|~&$".contains(c) || (at_start && "+-=.)".contains(c)) {
            line.push('\\');
        }
        at_start &= c.is_ascii_digit();
        line.push(if c.is_control() { ' ' } else { c });
    }
    line
}

fn text(json: &Json) -> String {
    plain(json.as_str().unwrap_or_default())
}

/// An agent's own words are quoted, so that they cannot pass for a line about evidence.
fn quoted(json: &Json) -> String {
    let lines: Vec<_> = json.as_str().unwrap_or_default().lines().map(plain).collect();
    let line = |(index, line): (usize, &String)| match lines.get(index + 1) {
        _ if line.is_empty() => ">\n".to_owned(),
        Some(next) if !next.is_empty() => format!("> {line}  \n"),
        _ => format!("> {line}\n"),
    };
    lines.iter().enumerate().map(line).collect()
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn evidence(cited: &Json) -> String {
    let uri = cited["uri"].as_str().unwrap_or_default();
    if cited.get("error").is_some() {
        return format!("- Evidence that is missing or altered: `{uri}`\n");
    }
    let [conclusion, level, claim, scope] =
        ["conclusion", "assurance", "claim", "scope"].map(|name| text(&cited[name]));
    format!("- Evidence, {conclusion} and {level}: {claim} {scope} `{uri}`\n")
}

/// What follows its heading.
fn facts(card: &Json) -> String {
    let mut facts = String::new();
    for (label, name) in [("Superseded by", "superseded_by"), ("Reason", "reason"), ("Stale", "stale_because")] {
        facts.extend(card.get(name).map(|value| format!("- {label}: {}\n", text(value))));
    }
    for (label, name) in [("Depends on", "depends_on"), ("Assumes", "assumes")] {
        let ids: Vec<_> = items(&card[name]).map(text).collect();
        facts.extend((!ids.is_empty()).then(|| format!("- {label}: {}\n", ids.join(", "))));
    }
    facts + &items(&card["evidence"]).map(evidence).collect::<String>()
}

impl Runtime {
    pub fn workspace_markdown(&self, name_or_id: &str) -> Result<String, Problem> {
        Ok(self.reading(|snapshot| self.markdown(&Book::find(snapshot, name_or_id.trim())?))?)
    }

    fn markdown(&self, book: &Book) -> Result<String, Error> {
        let head = &book.head;
        let whole = |class, number| self.entry(book, Id(class, number), usize::MAX);
        let mut blocks = vec![
            format!("# {}\n", plain(&head.name)),
            format!("Revision `{}`. These notes are AGENT_RECORDED and UNVERIFIED. ", head.revision_id)
                + "Linked evidence has its own claim and assurance.\n",
        ];
        let oldest_first = |list| book.members(list, u32::MAX, usize::MAX).map(|all| all.into_iter().rev().collect());
        let overview: [(_, Vec<_>); 4] = [
            ("Focus", head.focus.active.into_iter().collect()),
            ("Pinned", head.focus.pinned.clone()),
            ("Open", oldest_first(List::Open)?),
            ("Stale", oldest_first(List::Stale)?),
        ];
        blocks.extend(["## Problem\n".to_owned(), quoted(&whole(Class::Card, PROBLEM)?["body"])]);
        for (heading, cards) in overview.iter().filter(|(_, cards)| !cards.is_empty()) {
            let line = |card: &u32| Ok(format!("- {} {}\n", card_id(*card), plain(&book.card(*card)?.title)));
            blocks.extend([format!("## {heading}\n"), cards.iter().map(line).collect::<Result<_, Error>>()?]);
        }
        blocks.push("## Cards\n".to_owned());
        for number in PROBLEM..=head.count(Class::Card) {
            let card = whole(Class::Card, number)?;
            let [id, title, kind, state] = ["id", "title", "kind", "state"].map(|name| text(&card[name]));
            let body = if number == PROBLEM { String::new() } else { quoted(&card["body"]) };
            blocks.extend([
                format!("### {id} {title}\n"),
                format!("{kind}, {state}, UNVERIFIED\n"),
                body,
                facts(&card),
            ]);
            for attempt in oldest_first(List::AttemptsOn(number))? {
                let attempt = whole(Class::Attempt, attempt)?;
                let [id, outcome, method] = ["id", "outcome", "method"].map(|name| text(&attempt[name]));
                blocks.extend([format!("#### {id}, {outcome}: {method}\n"), quoted(&attempt["summary"])]);
            }
        }
        for (heading, class) in [("Marks", Class::Mark), ("Scratch", Class::Scratch)] {
            blocks.extend((head.count(class) > 0).then(|| format!("## {heading}\n")));
            for number in 1..=head.count(class) {
                let entry = whole(class, number)?;
                let words: Vec<_> =
                    ["id", "target", "state"].iter().filter_map(|name| entry.get(name)).map(text).collect();
                let body = entry.get("body").unwrap_or(&entry["reason"]);
                blocks.extend([format!("### {}\n", words.join(" ")), quoted(body)]);
            }
        }
        blocks.retain(|block| !block.is_empty());
        Ok(blocks.join("\n"))
    }
}
