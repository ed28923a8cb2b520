//! LaTeX's matrix environments.

use super::{is_blank, unassigned};
use crate::Error;

const ENVIRONMENTS: [&str; 7] = ["matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "smallmatrix", "array"];

/// What may stand around an environment without changing its meaning.
const FRAMES: [&str; 11] = ["$", "\\[", "\\]", "\\(", "\\)", "\\left(", "\\right)", "\\left[", "\\right]", ".", ","];

fn unframed(mut text: &str) -> &str {
    while let Some(rest) = FRAMES.iter().find_map(|frame| text.trim_start_matches(is_blank).strip_prefix(frame)) {
        text = rest;
    }
    text.trim_start_matches(is_blank)
}

/// Nothing if the text has no environment.
pub(super) fn rows(text: &str) -> Result<Option<Vec<&str>>, Error> {
    let Some((before, rest)) = text.contains('\\').then(|| text.split_once("\\begin{")).flatten() else {
        return Ok(None);
    };
    let refusal =
        |message| Error::invalid(message, "Send one matrix alone: \\begin{bmatrix} 1 & 2 \\\\ 3 & 4 \\end{bmatrix}");
    let found = rest.split_once('}').filter(|(name, _)| ENVIRONMENTS.contains(name));
    let (name, rest) = found.ok_or_else(|| refusal("this LaTeX environment is no matrix"))?;
    let end = ["\\end{", name, "}"].concat();
    let (mut body, after) = rest.split_once(&*end).ok_or_else(|| refusal("the LaTeX matrix has no \\end"))?;
    if !unframed(unassigned(unframed(before))).is_empty() || !unframed(after).is_empty() {
        return Err(refusal("something stands before or after the LaTeX matrix"));
    }
    if name == "array" {
        let columns =
            body.trim_start().strip_prefix('{').map(|rest| rest.trim_start_matches(['l', 'c', 'r', '|', ' ']));
        body = columns
            .and_then(|rest| rest.strip_prefix('}'))
            .ok_or_else(|| refusal("the array has no {cc} of columns"))?;
    }
    let rows = body.split("\\\\").map(|row| row.trim_matches(is_blank).trim_start_matches("\\hline"));
    Ok(Some(rows.filter(|row| !row.is_empty()).collect()))
}
