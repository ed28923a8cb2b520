//! The capability reference is generated from the catalog. `JACOBIAN_UPDATE=1` rewrites it.

use std::collections::BTreeMap;
use std::path::Path;

use jacobian_values::Json;

use crate::support::runtime;

fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

fn kind(schema: &Json) -> String {
    match (text(&schema["x-kind"]), text(&schema["type"]), schema.get("items")) {
        ("", _, Some(items)) => format!("list of {}", kind(items)),
        ("", "", _) => "any".to_owned(),
        ("", plain, _) => plain.to_owned(),
        (kind, ..) => kind.replace('_', " "),
    }
}

fn section(view: &Json) -> String {
    let mut section = format!(
        "\n## `{}`\n\n**{}**\n\n{}\n\n",
        text(&view["capability_id"]),
        text(&view["title"]),
        text(&view["description"])
    );
    section += "| Field | Type | Notes |\n| --- | --- | --- |\n";
    for (prefix, schema) in [("", &view["input_schema"]), ("output.", &view["output_schema"])] {
        for (name, field) in schema["properties"].as_object().unwrap() {
            let optional = prefix.is_empty() && !schema["required"].as_array().unwrap().contains(&name.as_str().into());
            let notes = text(&field["description"]).replace('|', "\\|");
            section +=
                &format!("| `{prefix}{name}{}` | {} | {notes} |\n", if optional { "?" } else { "" }, kind(field));
        }
    }
    if let Some(checker) = view["checker"].as_object() {
        let claim = text(&checker["claim"]).replace(",}", "}");
        section += &format!(
            "\nClaim (`{}@{}`): `{claim}` {}\n",
            text(&checker["relation"]),
            checker["version"],
            text(&checker["scope"])
        );
    }
    let example = |example: &Json| format!("{}\n  => {}\n", example["payload"], example["value"]);
    section
        + &format!("\n```text\n{}```\n", view["examples"].as_array().unwrap().iter().map(example).collect::<String>())
}

#[test]
fn the_reference_is_current() {
    let mut pages = BTreeMap::new();
    for view in runtime().catalog()["capabilities"].as_array().unwrap() {
        let domain = text(&view["domain"]);
        let heading =
            || format!("# `{domain}` capabilities\n\nGenerated from the catalog. `?` marks an optional field.\n");
        *pages.entry(format!("{domain}.md")).or_insert_with(heading) += &section(view);
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/capabilities");
    if std::env::var_os("JACOBIAN_UPDATE").is_some() {
        std::fs::create_dir_all(&folder).unwrap();
        pages.iter().for_each(|(name, page)| std::fs::write(folder.join(name), page).unwrap());
    }
    for entry in std::fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let current = pages.remove(&name) == Some(std::fs::read_to_string(entry.path()).unwrap());
        assert!(current, "docs/capabilities/{name} is out of date: run this test with JACOBIAN_UPDATE=1");
    }
    assert!(pages.is_empty(), "docs/capabilities lacks a page: run this test with JACOBIAN_UPDATE=1");
}
