//! A server's entry, as each client spells it.

use jacobian_values::{Json, Object};

use crate::{Launch, render};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Json,
    /// As `Json`, with `"type": "stdio"`.
    TypedJson,
    Codex,
    OpenCode,
}

impl Shape {
    /// The setting that holds the servers.
    pub(super) fn section(self) -> &'static str {
        match self {
            Shape::Json | Shape::TypedJson => "mcpServers",
            Shape::Codex => "mcp_servers",
            Shape::OpenCode => "mcp",
        }
    }

    /// The fields that setup owns. Any others are the user's.
    pub(super) fn fields(self, words: &[String]) -> Vec<(&'static str, Field)> {
        let text = |text: &str| Field::Text(text.to_owned());
        let (command, arguments) = (("command", text(&words[0])), ("args", Field::List(words[1..].to_vec())));
        match self {
            Shape::Json | Shape::Codex => vec![command, arguments],
            Shape::TypedJson => vec![("type", text("stdio")), command, arguments],
            Shape::OpenCode => vec![("type", text("local")), ("command", Field::List(words.to_vec()))],
        }
    }
}

pub(super) enum Field {
    Text(String),
    List(Vec<String>),
}

impl Field {
    pub fn to_json(&self) -> Json {
        match self {
            Field::Text(text) => text.as_str().into(),
            Field::List(items) => items.as_slice().into(),
        }
    }
}

/// What a client's settings say under the name `jacobian`.
pub(crate) struct Entry {
    pub(super) shape: Shape,
    pub(super) fields: Object,
}

impl Entry {
    pub fn is_remote(&self) -> bool {
        ["url", "httpUrl"].iter().any(|name| self.fields.contains_key(*name))
    }

    pub fn is_disabled(&self) -> bool {
        let says = |name, value: bool| self.fields.get(name) == Some(&value.into());
        says("enabled", false) || says("disabled", true)
    }

    /// `None` if it names no program in the way that this client wants.
    pub fn launch(&self) -> Option<Launch> {
        let list = |json: &Json| serde_json::from_value::<Vec<String>>(json.clone()).ok();
        let command = self.fields.get("command")?;
        let (program, arguments, variables) = if self.shape == Shape::OpenCode {
            let words = list(command)?;
            (words.first()?.clone(), words[1..].to_vec(), self.fields.get("environment"))
        } else {
            let arguments = self.fields.get("args").map_or(Some(Vec::new()), list)?;
            (command.as_str()?.to_owned(), arguments, self.fields.get("env"))
        };
        let variables = variables.and_then(Json::as_object).into_iter().flatten();
        let variables = variables.map(|(name, value)| (name.clone(), render::plain(value))).collect();
        Some(Launch { program, arguments, variables })
    }
}
