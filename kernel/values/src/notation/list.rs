//! Lists typed as text: `(1, -3/2, 13/2)`, `[x^2, y]` or `x, y`.

use super::characters::is_blank;
use crate::{Budget, Error};

pub(crate) fn list_items<'a>(text: &'a str, budget: &Budget) -> Result<Vec<&'a str>, Error> {
    budget.work(text.len())?;
    let text = text.trim_matches(is_blank);
    if text.is_empty() {
        return Err(Error::invalid("expected a list, but the text is blank", "Write [] for an empty list."));
    }
    let wrapped = text.starts_with(['(', '[']) && outermost(text).nth(1).is_some_and(|(at, _)| at == text.len() - 1);
    let inner = if wrapped { text[1..text.len() - 1].trim_matches(is_blank) } else { text };
    let commas: Vec<_> = outermost(inner).filter(|(_, byte)| *byte == b',').map(|(at, _)| at).collect();
    let splits_a_number = |at: &usize| {
        let group = inner[at + 1..].split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let is_spaced = || commas.iter().take(100).any(|comma| inner[comma + 1..].starts_with(' '));
        group.len() == 3
            && inner[..*at].ends_with(|c: char| c.is_ascii_digit())
            && (group.starts_with('0') || is_spaced())
    };
    if !wrapped && commas.iter().take(100).any(splits_a_number) {
        return Err(Error::new("ambiguous", "a comma could part two items, or thousands", "Write a thousand as 1000."));
    }
    let starts = [0].into_iter().chain(commas.iter().map(|comma| comma + 1));
    let ends = commas.iter().copied().chain([inner.len()]);
    let mut items: Vec<_> = starts.zip(ends).map(|(start, end)| unquoted(&inner[start..end])).collect();
    items.pop_if(|last| last.is_empty());
    // A line that begins with a sign could be a new item, or the rest of the last one.
    let is_broken =
        |item: &&str| item.contains(['\n', '\r']) && outermost(item).any(|(_, byte)| b"\n\r".contains(&byte));
    if !wrapped && items.iter().any(is_broken) {
        let fix = "Put commas between all the items, or brackets around the whole list: [x^2 - y, y]";
        return Err(Error::new("ambiguous", "the list has lines with no commas between them", fix));
    }
    Ok(items)
}

/// The bytes outside all brackets, and the outermost brackets themselves.
fn outermost(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut depth = 0usize;
    text.bytes().enumerate().filter(move |(_, byte)| {
        let before = depth;
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        before == 0 || depth == 0
    })
}

pub(crate) fn unquoted(item: &str) -> &str {
    let item = item.trim_matches(is_blank);
    let between = |quote: char| item.strip_prefix(quote)?.strip_suffix(quote);
    between('"').or_else(|| between('\'')).unwrap_or(item)
}
