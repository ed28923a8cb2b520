//! Claims in words.

use jacobian_values::{Json, shortened};

/// Characters of one field in a claim. The claim's digest binds the whole.
const FIELD_LIMIT: usize = 160;

/// Bytes of a graph's edges in a claim.
const EDGES_LIMIT: usize = 76;

pub(crate) fn fill(template: &str, input: &Json, answer: &Json) -> String {
    let mut pieces = template.split(['{', '}']);
    let mut words = pieces.next().unwrap_or_default().to_owned();
    while let (Some(placeholder), Some(following)) = (pieces.next(), pieces.next()) {
        let (lead_in, placeholder) = placeholder.split_once('?').unwrap_or(("", placeholder));
        let chosen = |(field, other)| if answer[field as &str].is_null() { other } else { field };
        let placeholder = placeholder.split_once('|').map_or(placeholder, chosen);
        let name = placeholder.trim_matches(['#', ',']);
        let mut text = lead_in.to_owned();
        match input.get(name).or(answer.get(name)) {
            None if !lead_in.is_empty() => text.clear(),
            None => text.push('?'),
            Some(Json::Array(items)) if placeholder.starts_with('#') => text = items.len().to_string(),
            Some(Json::Array(items)) if placeholder.ends_with(',') => spell_items(items, &mut text),
            Some(field) if words.is_empty() && field["edges"].is_array() => {
                spell(field, &mut text);
                text[..1].make_ascii_uppercase();
            }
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
        graph if graph["edges"].is_array() => spell_graph(graph, text),
        other => text.push_str(&other.to_string()),
    }
}

/// `the graph with 3 vertices and 2 edges (a-b, b-c)`, with as many edges as a short line holds.
fn spell_graph(graph: &Json, text: &mut String) {
    let edges = graph["edges"].as_array().map_or(&[][..], Vec::as_slice);
    let order = graph["vertices"].as_array().map_or(graph["vertices"].as_u64().unwrap_or(0) as usize, Vec::len);
    let (is_directed, is_weighted) = (graph["directed"] == true, !graph["edges"][0][2].is_null());
    let kind = match (is_directed, is_weighted) {
        (true, true) => "weighted directed ",
        (true, false) => "directed ",
        (false, true) => "weighted undirected ",
        (false, false) => "",
    };
    let multi = if graph["multigraph"] == true { "multi" } else { "" };
    let (vertices, plural) = (if order == 1 { "vertex" } else { "vertices" }, if edges.len() == 1 { "" } else { "s" });
    text.push_str(&format!("the {kind}{multi}graph with {order} {vertices} and {} edge{plural}", edges.len()));
    // Quotes keep a label from passing for part of the sentence.
    let name = |label: &Json| match label.as_str() {
        Some(name) if !name.is_empty() && name.chars().all(char::is_alphanumeric) => shortened(name, 20),
        Some(name) => format!("{:?}", shortened(name, 20)),
        None => label.to_string(),
    };
    let mut shown = String::new();
    for edge in edges {
        let weight = edge[2].as_str().map(|weight| format!(": {}", shortened(weight, 20))).unwrap_or_default();
        let edge = format!("{}{}{}{weight}", name(&edge[0]), if is_directed { "->" } else { "-" }, name(&edge[1]));
        shown.push_str(if shown.is_empty() { " (" } else { ", " });
        if shown.len() + edge.len() > EDGES_LIMIT {
            shown.push('…');
            break;
        }
        shown.push_str(&edge);
    }
    text.push_str(&shown);
    text.push_str(if shown.is_empty() { "" } else { ")" });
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
