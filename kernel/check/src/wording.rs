//! Claims in words.

use jacobian_values::{Json, shortened};

/// Characters of one field in a claim. The claim's digest binds the whole.
const FIELD_LIMIT: usize = 160;

pub(crate) fn fill(template: &str, input: &Json, answer: &Json) -> String {
    let mut pieces = template.split(['{', '}']);
    let mut words = pieces.next().unwrap_or_default().to_owned();
    while let (Some(placeholder), Some(following)) = (pieces.next(), pieces.next()) {
        let (lead_in, placeholder) = placeholder.split_once('?').unwrap_or(("", placeholder));
        let name = placeholder.trim_matches(['#', ',']);
        let mut text = lead_in.to_owned();
        match input.get(name).or(answer.get(name)) {
            None if !lead_in.is_empty() => text.clear(),
            None => text.push('?'),
            Some(Json::Array(items)) if placeholder.starts_with('#') => text = items.len().to_string(),
            Some(Json::Array(items)) if placeholder.ends_with(',') => spell_items(items, &mut text),
            Some(field) => spell(field, &mut text),
        }
        words.push_str(&shortened(&text, FIELD_LIMIT));
        words.push_str(following);
    }
    words
}

fn spell(json: &Json, text: &mut String) {
    match json {
        Json::String(value) => text.extend(value.chars().take(FIELD_LIMIT + 1)),
        Json::Array(items) => {
            text.push('[');
            spell_items(items, text);
            text.push(']');
        }
        other => text.push_str(&other.to_string()),
    }
}

fn spell_items(items: &[Json], text: &mut String) {
    for (index, item) in items.iter().enumerate() {
        // A character takes at most four bytes, so the rest would be cut.
        if text.len() > 4 * FIELD_LIMIT {
            return;
        }
        text.push_str(if index > 0 { ", " } else { "" });
        spell(item, text);
    }
}
