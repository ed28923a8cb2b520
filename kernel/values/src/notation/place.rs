//! Refusals that show their place in a text.

use std::ops::Range;

use crate::{Error, shortened};

#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(pub &'a str);

impl Source<'_> {
    /// The text around `span`, with `replacement` in its place.
    pub fn corrected(self, span: Range<usize>, replacement: &str) -> String {
        let start = self.0[..span.start].char_indices().rev().nth(24).map_or(0, |(at, _)| at);
        let (ellipsis, before) = (if start > 0 { "…" } else { "" }, &self.0[start..span.start]);
        let text = format!("{ellipsis}{before}{}{}", shortened(replacement, 60), shortened(&self.0[span.end..], 24));
        text.replace(char::is_control, " ").trim().to_owned()
    }

    pub fn error(self, code: &'static str, at: usize, message: &str, fix: &str) -> Error {
        let before = &self.0[..at];
        let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
        let line = match before.matches('\n').count() {
            0 => String::new(),
            breaks => format!("line {}, ", breaks + 1),
        };
        Error::new(code, format!("{message}, at {line}column {column}: `{}`", self.corrected(at..at, "▸")), fix)
    }
}
