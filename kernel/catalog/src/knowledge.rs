//! Finding what the store holds.

use jacobian_check::Statement;
use jacobian_runtime::{Capability, Example, Finding, Job, Listing, Mode, Provider};
use jacobian_values::{Error, Field, Json, Object};
use serde_json::json;

pub static CAPABILITIES: &[&dyn Capability] = &[&Search];

struct Search;

fn optional(name: &'static str, description: &'static str, schema: Json) -> Field {
    Field { name, description, required: false, schema }
}

impl Capability for Search {
    fn listing(&self) -> &Listing {
        &Listing {
            id: "knowledge.search",
            title: "Search earlier results and notes",
            description: "Finds stored results and workspace notes by their words and numbers. Each match has its \
                own assurance, which finding it does not raise. Those with more of the terms come first, and with \
                no query the newest do. The example finds nothing until a note has one of its words.",
            tags: "recall, memory, history, previous, stored, workspace, lookup, past, already computed, remembered",
            paraphrases: "have I worked this out before; retrieve an old answer or note by keyword; what did we find \
                earlier; browse the most recent saved computations; look through prior findings",
            provider: Provider::JACOBIAN,
            examples: &[Example { payload: r#"{"query": "Keller map", "kind": "NOTE"}"#, value: "[]" }],
        }
    }

    fn statement(&self) -> Option<&'static Statement> {
        None
    }

    fn modes(&self) -> &'static [Mode] {
        &[Mode::Explore]
    }

    fn payload_fields(&self) -> Vec<Field> {
        let text = || json!({"type": "string"});
        let levels = json!({"type": "string", "enum": ["VERIFIED", "COMPUTED", "HEURISTIC", "UNVERIFIED"]});
        vec![
            optional("query", "Words and numbers.", text()),
            optional("domain", "Only results of this domain, and notes that link to one.", text()),
            optional("assurance", "Only this level. Every note is UNVERIFIED.", levels),
            optional("kind", "RESULT or NOTE.", json!({"type": "string", "enum": ["RESULT", "NOTE"]})),
            optional("workspace_id", "Only the notes of this workspace, by id or name.", text()),
            optional("limit", "From 1 to 50. Default 5.", json!({"type": "integer", "minimum": 1, "maximum": 50})),
            optional("cursor", "An earlier page's `next_cursor`.", text()),
        ]
    }

    fn output_fields(&self) -> Vec<Field> {
        vec![
            Field { required: true, ..optional("value", "The matches, best first.", json!({"type": "array"})) },
            Field { required: true, ..optional("total", "On all pages.", json!({"type": "integer"})) },
            optional("next_cursor", "Where there are more.", json!({"type": "string"})),
        ]
    }

    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        Ok(Finding::Answer(job.runtime.search_knowledge(payload.clone(), job.budget)?, None))
    }
}
