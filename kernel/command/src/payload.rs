//! A payload from the pieces on a command line.

use std::path::Path;

use jacobian_runtime::{REQUEST_LIMIT, request_too_large};
use jacobian_values::{Budget, Bytes, Error, Field, Json, Object, Problem, json, shortened};

use crate::System;
use crate::files::{read_file, text};

/// A proof comes beside the request. While it is checked and stored, memory holds it about four times.
const PROOF_LIMIT: usize = 384 << 20;

pub(crate) fn assemble(pieces: &[String], fields: &[Field], system: &dyn System) -> Result<Object, Error> {
    let mut payload = Object::new();
    let mut room = REQUEST_LIMIT;
    for piece in pieces {
        let is_whole = piece.trim_start().starts_with(['{', '@']);
        let (name, source) = match piece.split_once('=') {
            _ if is_whole => (None, piece.as_str()),
            Some((name, source)) => (Some(name.trim()), source),
            None => {
                let message = format!("{:?} is not JSON, @FILE or field=value", shortened(piece, 60));
                return Err(Error::new(
                    "invalid_argument",
                    message,
                    "Put quotes around a value with spaces: 'left=x + 1'",
                ));
            }
        };
        let is_file = fields.iter().any(|field| Some(field.name) == name && field.schema["x-kind"] == "bytes");
        let content = match source.strip_prefix('@') {
            Some(path) => read_file(system, Path::new(path), if is_file { PROOF_LIMIT } else { room })?,
            None => source.as_bytes().to_vec(),
        };
        if !is_file {
            room = room.checked_sub(content.len()).ok_or_else(request_too_large)?;
        } else if content.len() > PROOF_LIMIT {
            let fix = "Trim it to the steps that it needs, or write it in binary.";
            return Err(Error::new("limit", "the proof is larger than the limit of 384 MiB", fix));
        }
        let given = match name {
            None => whole(&text(content, source)?)?,
            Some(name) => {
                let value = if is_file {
                    Bytes(content).to_json()
                } else {
                    value(text(content, source)?).map_err(|error| error.at(name))?
                };
                // `graph.edges=@FILE graph.directed=true` fills one object.
                if let Some((outer, inner)) = name.split_once('.') {
                    parts_of(&mut payload, outer)?.insert(inner.to_owned(), value);
                    continue;
                }
                Object::from_iter([(name.to_owned(), value)])
            }
        };
        // A later piece replaces an earlier one's field, so that a file can be varied from the command line.
        payload.extend(given);
    }
    Ok(payload)
}

fn parts_of<'a>(payload: &'a mut Object, name: &str) -> Result<&'a mut Object, Error> {
    payload.entry(name).or_insert(Object::new().into()).as_object_mut().ok_or_else(|| {
        let message = format!("`{}` is given both whole and in parts", shortened(name, 40));
        Error::new("invalid_argument", message, "Name each part, such as graph.edges=@FILE graph.directed=true")
    })
}

fn whole(text: &str) -> Result<Object, Error> {
    match json::parse(text, &Budget::unlimited()) {
        Ok(Json::Object(fields)) => Ok(fields),
        Err(Error::Invalid(problem)) if problem.code == "invalid_json" => {
            Err(Problem { fix: "For a file that holds one field, write field=@FILE.".to_owned(), ..*problem }.into())
        }
        Err(error) => Err(error),
        Ok(_) => Err(Error::new("invalid_json", "the JSON is not an object", "For one field, write field=@FILE.")),
    }
}

/// JSON where it is that, and otherwise text for the notation, which reads `[1/2, x^2]` too.
fn value(text: String) -> Result<Json, Error> {
    let start = text.trim_start_matches('\u{feff}').trim_start();
    match start.chars().next() {
        // An object with a field has quotes. graph6 on 60 vertices, and a set of edges, begin with a brace too.
        Some('{') if !start.contains(['"', ':']) && start.trim_end() != "{}" => Ok(text.into()),
        Some('{') => json::parse(start, &Budget::unlimited()),
        Some('[' | '"') => match json::parse(start, &Budget::unlimited()) {
            Err(Error::Invalid(problem)) if problem.code != "limit" => Ok(text.into()),
            parsed => parsed,
        },
        _ => Ok(text.into()),
    }
}
