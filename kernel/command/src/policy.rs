//! Reads the operator's policy file.

use std::path::Path;

use jacobian_runtime::Runtime;
use jacobian_values::{Object, Problem};
use toml_edit::DocumentMut;

use crate::files;
use crate::session::Session;

const LARGEST: usize = 1 << 20;

fn parse(content: Vec<u8>) -> Result<Object, String> {
    if content.len() > LARGEST {
        return Err("it is larger than the limit of 1 MiB".to_owned());
    }
    let text = files::utf8(content).ok_or("it is not UTF-8 text")?;
    // It may be what a failed copy has left.
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        return Err("it is empty. To allow everything, write `deny = []`".to_owned());
    }
    let document = text.parse::<DocumentMut>().map_err(|error| error.to_string().trim_end().to_owned())?;
    Ok(files::toml_fields(document.as_table()))
}

impl Session<'_> {
    /// The runtime over the store in `state`, with the policy that it is under. A policy that cannot be read stops
    /// every command, since going on without it would allow everything.
    pub fn runtime(&self, state: &Path) -> Result<(Runtime, Object), Problem> {
        let (runtime, path) =
            (self.system.runtime(state), self.policy.clone().unwrap_or(self.state.join("policy.toml")));
        let unusable =
            |why: String| Problem::new("invalid_policy", format!("the policy {}: {why}", path.display()), "");
        if self.policy.is_none() && !self.system.exists(&path) {
            return Ok((runtime, Object::new()));
        }
        let content = self.system.read(&path, LARGEST + 1).map_err(|error| error.to_string());
        let policy = content.and_then(parse).map_err(unusable)?;
        Ok((runtime.with_policy(policy.clone()).map_err(|problem| unusable(problem.to_string()))?, policy))
    }
}
