//! What a request asks of the runtime, in a form that can go to another thread or Worker.

use std::sync::Arc;

use jacobian_runtime::{Caller, Reply, Runtime, WorkspaceTool};
use jacobian_values::Object;
use serde::{Deserialize, Serialize};

use crate::surface::{DESCRIBE, INVOKE, OPEN, QUERY, WRITE};

#[derive(Serialize, Deserialize)]
pub enum Work {
    Describe(Object),
    Invoke(Object),
    Workspace(WorkspaceTool, Object),
    Catalog,
    /// By its URI.
    Artifact(String),
}

impl Work {
    /// Takes either spelling of a tool's name.
    pub fn of_tool(name: &str, arguments: Object) -> Option<Work> {
        Some(match name.replacen('_', ".", 1).as_str() {
            DESCRIBE => Work::Describe(arguments),
            INVOKE => Work::Invoke(arguments),
            OPEN => Work::Workspace(WorkspaceTool::Open, arguments),
            WRITE => Work::Workspace(WorkspaceTool::Write, arguments),
            QUERY => Work::Workspace(WorkspaceTool::Query, arguments),
            _ => return None,
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Work::Describe(_) => DESCRIBE,
            Work::Invoke(_) => INVOKE,
            Work::Workspace(WorkspaceTool::Open, _) => OPEN,
            Work::Workspace(WorkspaceTool::Write, _) => WRITE,
            Work::Workspace(WorkspaceTool::Query, _) => QUERY,
            Work::Catalog | Work::Artifact(_) => "resources/read",
        }
    }

    /// It touches no store and takes about a millisecond, so it need not wait behind other calls.
    pub fn is_quick(&self) -> bool {
        matches!(self, Work::Describe(_))
    }

    /// A resource's reply is its text, as a JSON string.
    pub fn run(self, runtime: &Runtime, caller: Arc<dyn Caller>) -> Reply {
        let resource = |text: String| Reply { structured: text.into(), is_error: false };
        match self {
            Work::Describe(arguments) => runtime.describe(arguments),
            Work::Invoke(arguments) => runtime.invoke(arguments, caller),
            Work::Workspace(tool, arguments) => runtime.workspace(tool, arguments, caller),
            Work::Catalog => resource(runtime.catalog().to_string()),
            Work::Artifact(uri) => runtime.read(&uri).map_or_else(Reply::refusal, resource),
        }
    }
}
