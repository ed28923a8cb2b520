//! What a client lists: the instructions, tools, resources and prompts.

use jacobian_runtime::{FINDING_KINDS, MARK_STATES, OUTCOMES, VIEWS};
use jacobian_values::Json;
use rmcp::model::{Prompt, PromptArgument, Resource, ResourceTemplate, Tool, ToolAnnotations};
use serde_json::json;

pub const INSTRUCTIONS: &str = "\
Jacobian does exact mathematics and has an independent checker confirm it. Use it in place of mental arithmetic \
whenever an answer must be right.
1. capability_describe with a `query` finds a capability and gives a ready payload.
2. capability_invoke runs it. With mode VERIFY the same call also checks the answer.
Write mathematics plainly: \"(x+y)^3\", \"2^127-1\", \"-3/4\". Send fractions and large integers as strings.
Read `claim`, then `conclusion`, then `assurance.level`. Only VERIFIED was checked, and only for its `scope`. \
UNKNOWN (a timeout, a failed search, refused evidence) is no evidence either way.
expression.evaluate computes any exact expression, and witness.find looks for a counterexample to a one-line claim \
such as \"forall n in naturals: is_prime(n^2 + n + 41)\". In both, each capability is a function.
A `result_uri` can stand for its value in a later payload. `jacobian export RECORD_URI` makes an evidence file \
that anyone can replay.
For long work keep notes with workspace_open and workspace_write. After losing context, workspace_query with the \
workspace's name says where you were, and the capability knowledge.search finds earlier results.";

pub(crate) const DESCRIBE: &str = "capability.describe";
pub(crate) const INVOKE: &str = "capability.invoke";
pub(crate) const OPEN: &str = "workspace.open";
pub(crate) const WRITE: &str = "workspace.write";
pub(crate) const QUERY: &str = "workspace.query";
pub(crate) const INSTRUCTIONS_URI: &str = "jacobian://instructions";
pub(crate) const CATALOG_URI: &str = "capability://catalog";

/// Some clients reject dots in a name, and some cancel a tool that is not marked read-only. A capability changes
/// nothing that a caller can observe: the store only gains what the same call would give again.
fn tool(title: &str, description: &'static str, properties: Json, required: &[&str]) -> Tool {
    let schema = object(properties, required);
    // Writing only appends, and a repeated write is refused for its base or answered from its key.
    let annotations = ToolAnnotations::new().read_only(![OPEN, WRITE].contains(&title)).destructive(false);
    Tool::new(title.replace('.', "_"), description, schema.as_object().cloned().unwrap_or_default())
        .with_title(title)
        .with_annotations(annotations.idempotent(true).open_world(false))
}

fn object(properties: Json, required: &[&str]) -> Json {
    json!({"type": "object", "properties": properties, "required": required})
}

pub(crate) fn tools() -> Vec<Tool> {
    capability_tools().into_iter().chain(workspace_tools()).collect()
}

fn workspace_tools() -> [Tool; 3] {
    let text = || json!({"type": "string"});
    let about = |description: &str| json!({"type": "string", "description": description});
    let one_of = |words: &[&str]| json!({"type": "string", "enum": words});
    let list = |items: Json| json!({"type": "array", "items": items});
    let workspace = || about("Its id or its name.");
    let finding = json!({
        "client_ref": about("Your name for it within this batch."),
        "kind": one_of(&FINDING_KINDS),
        "title": text(),
        "body": text(),
        "dependency_refs": list(text()),
        "assumption_refs": list(text()),
        "artifact_uris": list(about("A result_uri as evidence.")),
    });
    let attempt = json!({
        "client_ref": text(), "target_ref": text(), "method": text(), "outcome": one_of(&OUTCOMES), "summary": text(),
    });
    let mark = json!({
        "client_ref": text(),
        "target_ref": text(),
        "state": one_of(&MARK_STATES),
        "reason": text(),
        "superseded_by_ref": about("Only with SUPERSEDED."),
    });
    let focus = json!({"active_ref": text(), "pinned_refs": list(text()), "clear": {"type": "boolean"}});
    let write = json!({
        "workspace_id": workspace(),
        "base_revision": about("The latest revision_id."),
        "findings": list(object(finding, &["kind", "title"])),
        "attempts": list(object(attempt, &["target_ref", "method", "outcome"])),
        "marks": list(object(mark, &["target_ref", "state"])),
        "scratch": list(object(json!({"client_ref": text(), "body": text()}), &["body"])),
        "focus": object(focus, &[]),
        "idempotency_key": about("A repeated key returns the first reply."),
    });
    let query = json!({
        "workspace_id": workspace(),
        "view": one_of(&VIEWS),
        "target_card_id": about("For CONTEXT, or to narrow ATTEMPTS."),
        "limit": {"type": "integer", "minimum": 1, "maximum": 1000, "description": "Default 10."},
        "cursor": about("A reply's next_cursor."),
    });
    [
        tool(
            OPEN,
            "Start durable notes on a problem, which outlast your context. With only a name, finds them again.",
            json!({"name": text(), "problem": about("The problem in full, for a new workspace.")}),
            &["name"],
        ),
        tool(
            WRITE,
            "Append notes as one revision. A ref is a card's id (card:1 is the problem) or a client_ref of this \
             batch. An attempt closes nothing: mark a goal CLOSED. What rests on a RETRACTED or SUPERSEDED card goes \
             stale. Notes stay UNVERIFIED, even with evidence.",
            write,
            &["workspace_id", "base_revision"],
        ),
        tool(
            QUERY,
            "Read notes. RESUME, the default, gives the problem, the focus, and what is open, failed and stale, in \
             under 2 KB. FRONTIER lists open goals. CONTEXT gives one entry whole, with what it rests on. With no \
             arguments, lists the workspaces.",
            query,
            &[],
        ),
    ]
}

fn capability_tools() -> [Tool; 2] {
    let describe = json!({
        "query": {"type": "string", "description": "What you want to do, in words."},
        "capability_id": {"type": "string", "description": "One exact capability, in place of a search."},
        "view": {"type": "string", "enum": ["SUMMARY", "CONTRACT", "FULL"], "description": "CONTRACT adds the input schema and examples."},
        "domain": {"type": "string", "description": "Only ids that start with this word."},
        "mode": {"type": "string", "enum": ["EXPLORE", "VERIFY"]},
        "limit": {"type": "integer", "minimum": 1, "maximum": 20, "description": "Default 5."},
        "cursor": {"type": "string", "description": "A reply's next_cursor."},
    });
    let invoke = json!({
        "capability_id": {"type": "string", "description": "Such as polynomial.identity.verify."},
        "payload": {
            "type": "object",
            "additionalProperties": true,
            "description": "The capability's fields, such as {\"left\": \"(x+y)^2\", \"right\": \"x^2+y^2\"}. Send \
                fractions and large integers as strings. An earlier result_uri can stand for its value.",
        },
        "mode": {
            "type": "string",
            "enum": ["EXPLORE", "VERIFY"],
            "description": "VERIFY also runs the independent checker. It is the default only for ids that end in .verify.",
        },
        "view": {"type": "string", "enum": ["STANDARD", "SUMMARY", "FULL"], "description": "SUMMARY drops the output; FULL shortens nothing."},
        "timeout_seconds": {"type": "number", "minimum": 0, "maximum": 150, "description": "Default 50."},
        "include_certificate": {"type": "boolean"},
    });
    [
        tool(
            DESCRIBE,
            "Find an exact mathematics capability by what you want to do. Each match has a payload that is ready \
             for capability_invoke. With no arguments, lists the domains.",
            describe,
            &[],
        ),
        tool(
            INVOKE,
            "Compute, decide or search with exact mathematics, and have an independent checker confirm the result. \
             Use it whenever an answer must be right. Only assurance level VERIFIED was checked; UNKNOWN is no \
             evidence either way.",
            invoke,
            &["capability_id", "payload"],
        ),
    ]
}

pub(crate) fn resources() -> Vec<Resource> {
    vec![
        Resource::new(INSTRUCTIONS_URI, "instructions")
            .with_description("How to use Jacobian.")
            .with_mime_type("text/plain"),
        Resource::new(CATALOG_URI, "catalog")
            .with_description("Every capability, with its schemas and examples.")
            .with_mime_type("application/json"),
    ]
}

pub(crate) fn resource_templates() -> Vec<ResourceTemplate> {
    let artifact = ResourceTemplate::new("artifact://sha256/{digest}", "artifact");
    vec![artifact.with_description("A stored result, record, input or certificate.").with_mime_type("application/json")]
}

pub(crate) struct PromptText {
    pub name: &'static str,
    description: &'static str,
    pub argument: &'static str,
    argument_description: &'static str,
    pub text: &'static str,
}

pub(crate) const PROMPTS: [PromptText; 2] = [
    PromptText {
        name: "jacobian-discover",
        description: "Find the capabilities for a mathematical task, and get checked answers.",
        argument: "task",
        argument_description: "The problem, in words.",
        text: "Work on the task with Jacobian. Split it into small exact questions. For each, call \
            capability_describe with a query, then capability_invoke with mode VERIFY. In your answer, keep apart \
            what was VERIFIED, what was only computed, and what is still open.",
    },
    PromptText {
        name: "jacobian-check-evidence",
        description: "Check a claim against its evidence, and say exactly what is established.",
        argument: "claim",
        argument_description: "The claim with its evidence, or a result_uri.",
        text: "Check the claim with Jacobian. For a result_uri, invoke result.verify. For other evidence, find the \
            matching capability whose id ends in .verify. Compare the reply's `claim` and `scope` with what was \
            asserted, and name any gap. Refused evidence leaves the claim UNKNOWN, not false.",
    },
];

pub(crate) fn prompts() -> Vec<Prompt> {
    let listed = |prompt: &PromptText| {
        let argument =
            PromptArgument::new(prompt.argument).with_description(prompt.argument_description).with_required(false);
        Prompt::new(prompt.name, Some(prompt.description), Some(vec![argument]))
    };
    PROMPTS.iter().map(listed).collect()
}
