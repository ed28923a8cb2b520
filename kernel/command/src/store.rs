//! `jacobian store`.

use jacobian_runtime::Runtime;
use jacobian_values::{Json, Problem};
use serde_json::json;

use crate::options::Store;
use crate::session::Session;
use crate::{Exit, render};

fn in_units(bytes: &Json) -> String {
    let bytes = bytes.as_f64().unwrap_or_default();
    let unit = [(1e9, "GB"), (1e6, "MB"), (1e3, "KB")].into_iter().find(|(size, _)| bytes >= *size);
    unit.map_or_else(|| format!("{bytes} B"), |(size, name)| format!("{:.1} {name}", bytes / size))
}

fn pruned(tally: &Json) -> String {
    format!("{} results and {} parts, {}", tally["results"], tally["parts"], in_units(&tally["bytes"]))
}

fn sizes(size: &Json) -> String {
    let row = |name: &str| {
        (name.to_owned(), format!("{:>9}  {:>9}", size[name]["count"].to_string(), in_units(&size[name]["bytes"])))
    };
    let table = render::table(&["results", "records", "parts", "workspaces"].map(row), "");
    format!("{table}\nPruning would remove {}.\n", pruned(&size["prunable"]))
}

pub(crate) fn run(session: &Session, runtime: &Runtime, command: Store) -> Result<Exit, Problem> {
    match command {
        Store::Size => session.show(&runtime.store_size()?, sizes),
        Store::Prune { dry_run } => {
            let removed = if dry_run { runtime.store_size()?["prunable"].take() } else { runtime.prune()? };
            let verb = if dry_run { "Pruning would remove" } else { "Removed" };
            session
                .show(&json!({"dry_run": dry_run, "removed": removed}), |_| format!("{verb} {}.\n", pruned(&removed)))
        }
    }
}
