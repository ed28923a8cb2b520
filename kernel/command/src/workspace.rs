//! `jacobian workspace`.

use jacobian_runtime::{Runtime, WorkspaceTool};
use jacobian_values::Problem;
use serde_json::json;

use crate::options::{Pieces, Workspace};
use crate::session::Session;
use crate::{Exit, payload, render};

pub(crate) fn run(session: &Session, runtime: &Runtime, command: Workspace) -> Result<Exit, Problem> {
    let (tool, Pieces { mut pieces }) = match command {
        Workspace::Open(pieces) => (WorkspaceTool::Open, pieces),
        Workspace::Write(pieces) => (WorkspaceTool::Write, pieces),
        Workspace::Query(pieces) => (WorkspaceTool::Query, pieces),
        Workspace::Print { workspace } => {
            let markdown = runtime.workspace_markdown(&workspace)?;
            return session.show(&json!({"markdown": markdown}), |_| markdown);
        }
    };
    let is_name = |piece: &String| !piece.contains('=') && !piece.trim_start().starts_with(['{', '@']);
    let name = pieces.first().is_some_and(is_name).then(|| pieces.remove(0));
    let mut arguments = payload::assemble(&pieces, &[], session.system)?;
    let field = if tool == WorkspaceTool::Open { "name" } else { "workspace_id" };
    arguments.extend(name.map(|name| (field.to_owned(), name.into())));
    match runtime.workspace(tool, arguments, session.system.caller(!session.json)) {
        reply if reply.is_error => Ok(session.refuse(&reply)),
        reply => session.show(&reply.structured, |reply| render::outline(reply, "")),
    }
}
