//! What a caller is told when something cannot be read or run.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Json, Stop};

/// A message with a stable code, the place in the request, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub code: &'static str,
    pub message: String,
    /// A JSON pointer into the payload.
    pub path: String,
    pub fix: String,
}

impl Problem {
    pub fn new(code: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Problem { code, message: message.into(), path: String::new(), fix: fix.into() }
    }
}

/// Serde's way from a struct to `Json` would bring a second JSON parser into the replay build.
impl From<&Problem> for Json {
    fn from(Problem { code, message, path, fix }: &Problem) -> Self {
        let mut json = Json::Null;
        for (name, text) in [("code", *code), ("message", message), ("path", path), ("fix", fix)] {
            if matches!(name, "code" | "message") || !text.is_empty() {
                json[name] = text.into();
            }
        }
        json
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json::from(self).serialize(serializer)
    }
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        let (code, fix) = match stop {
            Stop::Timeout => ("timeout", "Allow more time, or try a smaller input."),
            Stop::Cancelled => ("cancelled", ""),
            Stop::Limit(_) => ("limit", "Try a smaller input."),
        };
        Problem::new(code, stop.to_string(), fix)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path.strip_prefix('/') {
            write!(f, "{path}: ")?;
        }
        f.write_str(&self.message)?;
        if !self.fix.is_empty() {
            write!(f, ". {}", self.fix)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    Stopped(Stop),
    Invalid(Box<Problem>),
}

impl Error {
    pub fn new(code: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Problem::new(code, message, fix).into()
    }

    pub fn invalid(message: impl Into<String>, fix: impl Into<String>) -> Self {
        Error::new("invalid_value", message, fix)
    }

    /// Places the error inside a field or a list item.
    pub fn at(mut self, step: impl fmt::Display) -> Self {
        if let Error::Invalid(problem) = &mut self {
            problem.path.insert_str(0, &format!("/{}", shortened(&step.to_string(), 40)));
        }
        self
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Error::Stopped(stop)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Error::Invalid(Box::new(problem))
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stop) => stop.into(),
            Error::Invalid(problem) => *problem,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Problem::from(self.clone()).fmt(f)
    }
}

/// At most `limit` characters of `text`, with an ellipsis if there were more.
pub fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The candidate that `word` most likely misspells.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = shortened(word, 80).to_ascii_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::normalized_damerau_levenshtein(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
