//! A client's settings file, edited so that everything but our entry stays as it was typed.

use jacobian_values::Object;

use super::entry::Field;
use super::json::JsonDocument;
use super::toml::TomlDocument;
use super::{Entry, Shape};

/// The server's name in every client.
pub(super) const NAME: &str = "jacobian";

/// Errors say why the file has to be left alone.
pub(super) trait Document {
    fn entry(&self) -> Result<Option<Object>, String>;

    /// Makes the entry if it is missing. `entry` must have succeeded.
    fn set(&mut self, name: &str, field: Field);

    /// The entry must exist.
    fn remove(&mut self);

    fn text(&self) -> String;
}

pub(crate) struct Settings {
    shape: Shape,
    byte_order_mark: &'static str,
    document: Box<dyn Document>,
}

impl Settings {
    pub fn parse(text: &str, shape: Shape) -> Result<Self, String> {
        let (byte_order_mark, text) = text.strip_prefix('\u{feff}').map_or(("", text), |rest| ("\u{feff}", rest));
        let document: Box<dyn Document> = match shape {
            Shape::Codex => Box::new(TomlDocument::parse(text, shape.section())?),
            _ => Box::new(JsonDocument::parse(text, shape.section())?),
        };
        Ok(Settings { shape, byte_order_mark, document })
    }

    pub fn entry(&self) -> Result<Option<Entry>, String> {
        Ok(self.document.entry()?.map(|fields| Entry { shape: self.shape, fields }))
    }

    /// The text with an entry that runs `words`, or `None` if it has one already.
    pub fn with_server(mut self, words: &[String]) -> Result<Option<String>, String> {
        let present = self.document.entry()?.unwrap_or_default();
        let mut fields = self.shape.fields(words);
        fields.retain(|(name, field)| present.get(*name) != Some(&field.to_json()));
        if fields.is_empty() {
            return Ok(None);
        }
        fields.into_iter().for_each(|(name, field)| self.document.set(name, field));
        self.text().map(Some)
    }

    /// The text without the entry, or `None` if it has none.
    pub fn without_server(mut self) -> Result<Option<String>, String> {
        if self.document.entry()?.is_none() {
            return Ok(None);
        }
        self.document.remove();
        self.text().map(Some)
    }

    /// A client that cannot read its settings may not start, so they are read back before they are saved.
    fn text(&self) -> Result<String, String> {
        let text = [self.byte_order_mark, &self.document.text()].concat();
        let unsafe_edit = |why| format!("its layout cannot be edited safely (afterwards {why})");
        Settings::parse(&text, self.shape).map(|_| text).map_err(unsafe_edit)
    }
}
