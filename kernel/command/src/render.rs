//! Replies as a person reads them.

use jacobian_runtime::Runtime;
use jacobian_values::Json;

/// Notation without JSON's quotes.
pub(crate) fn plain(json: &Json) -> String {
    match json {
        Json::String(text) => text.clone(),
        Json::Array(items) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        Json::Object(fields) => {
            format!(
                "{{{}}}",
                fields.iter().map(|(name, json)| format!("{name}: {}", plain(json))).collect::<Vec<_>>().join(", ")
            )
        }
        Json::Null => "none".to_owned(),
        other => other.to_string(),
    }
}

/// Stored text must not steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

pub(crate) fn table(rows: &[(String, String)], indent: &str) -> String {
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let continuation = format!("\n{indent}{:width$}  ", "");
    let line = |label: &str, text: &str| format!("{indent}{label:width$}  {}\n", text.replace('\n', &continuation));
    rows.iter().map(|(label, text)| line(label, text)).collect()
}

/// A list of records or of paragraphs that would not fit a line gets a line for each.
fn listed(json: &Json) -> String {
    let is_large = |item: &Json| item.is_object() || item.as_str().is_some_and(|text| text.contains('\n'));
    let on_one_line = plain(json);
    if !items(json).any(is_large) || (on_one_line.len() <= 100 && !on_one_line.contains('\n')) {
        return on_one_line;
    }
    items(json).map(|item| format!("- {}", plain(item).replace('\n', "\n  "))).collect::<Vec<_>>().join("\n")
}

/// Nested fields, one a line.
pub(crate) fn outline(json: &Json, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let is_nested = |json: &Json| match json {
        Json::Object(fields) => !fields.values().all(Json::is_number),
        _ => items(json).any(Json::is_object),
    };
    let field = |(name, json): (&String, &Json)| match json {
        _ if is_nested(json) => format!("{indent}{name}:\n{}", outline(json, &deeper)),
        Json::Array(items) if items.is_empty() => format!("{indent}{name}: none\n"),
        _ => format!("{indent}{name}: {}\n", plain(json).replace('\n', &format!("\n{deeper}| "))),
    };
    let item = |json: &Json| outline(json, &deeper).replacen(&deeper, &format!("{indent}- "), 1);
    printable(
        &json
            .as_object()
            .map_or_else(|| items(json).map(item).collect::<String>(), |fields| fields.iter().map(field).collect()),
    )
}

/// A result, or the report of a replay.
pub(crate) fn result(result: &Json) -> String {
    let mut verdict = vec![plain(&result["conclusion"]), plain(&result["assurance"]["level"])];
    verdict.extend(result["execution"]["status"].as_str().filter(|status| *status != "COMPLETED").map(str::to_owned));
    let output = result["output"].as_object().into_iter().flatten().filter(|(_, json)| !json.is_null());
    let mut rows: Vec<_> = output.map(|(name, json)| (name.clone(), listed(json))).collect();
    let assurance = &result["assurance"];
    let mut row = |label: &str, text: Option<String>| rows.extend(text.map(|text| (label.to_owned(), text)));
    row("certificate", result.get("certificate").map(Json::to_string));
    row("scope", result.get("scope").map(plain));
    items(&result["obligations"]).for_each(|obligation| row("open", Some(plain(obligation))));
    for diagnostic in items(&result["diagnostics"]) {
        let sentences: Vec<_> = ["message", "fix"].iter().filter_map(|part| diagnostic[part].as_str()).collect();
        row("note", Some(sentences.join(". ")));
    }
    row(
        "checked",
        assurance
            .get("method")
            .map(|method| format!("{}, by {}", plain(method).to_lowercase(), plain(&assurance["checker"]))),
    );
    row("solver", result["execution"].get("solver").map(plain));
    row("record", assurance.get("record_uri").map(plain));
    row("result", result.get("result_uri").map(plain));
    let claim = result["claim"].as_str().map(|claim| format!("{claim}\n")).unwrap_or_default();
    printable(&format!("{claim}{}\n\n{}", verdict.join(" · "), table(&rows, "  ")))
}

fn command_for(id: &Json, payload: &Json) -> String {
    format!("jacobian invoke {} '{}'", plain(id), payload.to_string().replace('\'', r"'\''"))
}

fn unavailable(view: &Json, before: &str) -> String {
    view["unavailable"].as_str().map(|why| format!("{before}Unavailable: {why}")).unwrap_or_default()
}

/// The full view of one capability.
pub(crate) fn capability(view: &Json) -> String {
    let schema = &view["input_schema"];
    let field = |(name, property): (&String, &Json)| {
        let optional = if items(&schema["required"]).any(|required| required == name) { "" } else { "Optional. " };
        let about = property["description"].as_str().map(str::to_owned);
        let about = about.or_else(|| Some(format!("{}.", property["x-kind"].as_str()?.replace('_', " "))));
        (name.clone(), format!("{optional}{}", about.unwrap_or_default()))
    };
    let fields: Vec<_> = schema["properties"].as_object().into_iter().flatten().map(field).collect();
    let example = |example: &Json| {
        format!(
            "  {}\n    gives {}\n",
            command_for(&view["capability_id"], &example["payload"]),
            plain(&example["value"])
        )
    };
    format!(
        "{}\n{}\n\n{}{}\n\nFields:\n{}\nExamples:\n{}",
        plain(&view["capability_id"]),
        plain(&view["title"]),
        plain(&view["description"]),
        unavailable(view, "\n\n"),
        table(&fields, "  "),
        items(&view["examples"]).map(example).collect::<String>(),
    )
}

pub(crate) fn matches(page: &Json) -> String {
    let found = |found: &Json| {
        let weak = if found["weak"] == true { " (a weak match)" } else { "" };
        let command = command_for(&found["capability_id"], &found["payload"]);
        let (id, title) = (plain(&found["capability_id"]), plain(&found["title"]));
        format!("{id}{weak}\n  {title}\n  {command}{}\n", unavailable(found, "\n  "))
    };
    let mut paragraphs: Vec<_> = items(&page["matches"]).map(found).collect();
    if paragraphs.is_empty() {
        paragraphs.push("Nothing matches. `jacobian describe` lists every capability.\n".to_owned());
    }
    paragraphs.extend(page["next_cursor"].as_str().map(|cursor| format!("For more, add --cursor {cursor}\n")));
    paragraphs.join("\n")
}

pub(crate) fn contents(runtime: &Runtime) -> String {
    let listings = runtime.capabilities().iter().map(|capability| capability.listing());
    let rows: Vec<_> = listings.map(|listing| (listing.id.to_owned(), listing.title.to_owned())).collect();
    format!("{}\n`jacobian describe ID` shows one, with its fields and examples.\n", table(&rows, ""))
}
