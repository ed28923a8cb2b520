//! What a tool returns, and how much of it each view shows.

use jacobian_values::{Digest, Json, Object, Problem, json, shortened};
use serde_json::json;

use crate::Listing;

/// An output field longer than this many bytes is shortened in the text.
const LONGEST_IN_TEXT: usize = 2000;
const PREVIEW_CHARACTERS: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum View {
    Summary,
    Standard,
    Full,
}

#[derive(Debug)]
pub struct Reply {
    pub structured: Json,
    /// The call could not run, or could not finish within the limits. A verdict is never an error.
    pub is_error: bool,
}

pub(crate) fn internal_fault(what: impl Into<String>) -> Problem {
    let fix = "This is a fault in Jacobian, not in the request. Please report it with the payload.";
    Problem::new("internal_fault", what, fix)
}

impl Reply {
    pub fn refusal(problem: Problem) -> Self {
        let mut error = json!(problem);
        error["text"] = problem.to_string().into();
        Reply { structured: json!({"error": error}), is_error: true }
    }

    pub fn crashed() -> Self {
        Reply::refusal(internal_fault("the call crashed"))
    }

    pub(crate) fn of(outcome: Result<Json, Problem>) -> Self {
        outcome.map_or_else(Reply::refusal, |structured| Reply { structured, is_error: false })
    }

    /// Where the payload has the wrong shape, a whole one says the most.
    pub(crate) fn with_example(mut self, listing: &Listing) -> Self {
        let error = &mut self.structured["error"];
        let shapes = ["missing_field", "unknown_field", "invalid_json", "invalid_argument"];
        if let Some(example) = listing.examples.first().filter(|_| shapes.iter().any(|code| error["code"] == *code)) {
            let text = error["text"].as_str().unwrap_or_default();
            error["text"] = format!("{text}\nA payload for {}: {}", listing.id, example.payload).into();
        }
        self
    }

    pub(crate) fn result(mut result: Object, view: View, is_error: bool) -> Self {
        let omitted: Vec<_> = match view {
            View::Full => Vec::new(),
            View::Summary => result
                .shift_remove("output")
                .iter()
                .map(|output| omission("/output", &json::canonical(output)))
                .collect(),
            View::Standard => {
                let fields = result["output"]
                    .as_object()
                    .into_iter()
                    .flatten()
                    .map(|(name, json)| (name, json::canonical(json)));
                let large = fields.filter(|(_, bytes)| bytes.len() > LONGEST_IN_TEXT);
                large.map(|(name, bytes)| omission(&format!("/output/{name}"), &bytes)).collect()
            }
        };
        if !omitted.is_empty() {
            let view = if view == View::Summary { "SUMMARY" } else { "STANDARD" };
            let projection = json!({"view": view, "omitted": omitted, "full_result_uri": result.get("result_uri")});
            result.insert("mcp_projection".to_owned(), projection);
        }
        Reply { structured: result.into(), is_error }
    }

    /// For clients that show only text: the same JSON with large fields shortened, or the refusal in words.
    pub fn text(&self) -> String {
        if let Some(text) = self.structured["error"]["text"].as_str() {
            return text.to_owned();
        }
        let (Some(omitted), Some(result)) =
            (self.structured["mcp_projection"]["omitted"].as_array(), self.structured.as_object())
        else {
            return self.structured.to_string();
        };
        let shown = |(name, json): (&String, &Json)| {
            let whole = omitted.iter().all(|omission| omission["path"] != format!("/output/{name}"));
            (name.clone(), if whole { json.clone() } else { preview(json).into() })
        };
        let field = |(name, json): (&String, &Json)| match json.as_object().filter(|_| name == "output") {
            Some(output) => (name.clone(), output.iter().map(shown).collect()),
            None => (name.clone(), json.clone()),
        };
        result.iter().map(field).collect::<Json>().to_string()
    }
}

fn omission(path: &str, bytes: &[u8]) -> Json {
    json!({"path": path, "bytes": bytes.len(), "digest": Digest::of(bytes)})
}

fn preview(json: &Json) -> String {
    match json {
        Json::String(text) => shortened(text, PREVIEW_CHARACTERS),
        other => {
            // A full buffer ends the writing early, which is the point.
            let mut start = [b' '; 4 * PREVIEW_CHARACTERS];
            _ = serde_json::to_writer(&mut start[..], other);
            shortened(&String::from_utf8_lossy(&start), PREVIEW_CHARACTERS)
        }
    }
}
