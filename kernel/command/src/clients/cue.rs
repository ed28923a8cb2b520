//! The sentence that tells an agent when to use Jacobian. Without it agents seldom call a tool.

use std::path::{Path, PathBuf};

pub(crate) const CUE: &str = "Whenever a task involves exact mathematics (a calculation, an identity, a claim to \
    prove or refute), use the jacobian MCP tools with mode VERIFY rather than working it out yourself.";

/// Tells our text from the user's.
const MARK: &str = "<!-- added by jacobian setup -->";

#[derive(Clone)]
pub(crate) enum Cue {
    /// One line of a file that the client reads in every session.
    Line(PathBuf),
    /// A file of our own, whose description the client reads in every session.
    Skill(PathBuf),
}

impl Cue {
    pub(super) fn skill_in(folder: &Path) -> Self {
        Cue::Skill(folder.join("skills").join("jacobian").join("SKILL.md"))
    }

    pub fn path(&self) -> &Path {
        let (Cue::Line(path) | Cue::Skill(path)) = self;
        path
    }

    /// A cue that the user has reworded counts, and so does a skill of their own under this name.
    pub fn is_in(&self, text: &str) -> bool {
        match self {
            Cue::Line(_) => text.contains(MARK),
            Cue::Skill(_) => !text.is_empty(),
        }
    }

    /// The text with the cue, or `None` if it has one already.
    pub fn added_to(&self, text: &str) -> Option<String> {
        let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        (!self.is_in(text)).then(|| match self {
            Cue::Line(_) if text.is_empty() => format!("{CUE} {MARK}\n"),
            Cue::Line(_) if text.ends_with('\n') => format!("{text}{end}{CUE} {MARK}{end}"),
            Cue::Line(_) => format!("{text}{end}{end}{CUE} {MARK}{end}"),
            Cue::Skill(_) => skill(),
        })
    }

    /// The text without the cue, or `None` if nothing in it is ours.
    pub fn removed_from(&self, text: &str) -> Option<String> {
        if let Cue::Skill(_) = self {
            return (text == skill()).then(String::new);
        }
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        let ours = lines.iter().position(|line| line.contains(MARK))?;
        let is_blank = |index: usize| lines.get(index).is_none_or(|line| line.trim().is_empty());
        // The blank line that set it apart goes too, unless it still parts two paragraphs.
        let start = if ours > 0 && is_blank(ours - 1) && is_blank(ours + 1) { ours - 1 } else { ours };
        lines.drain(start..=ours);
        Some(lines.concat())
    }
}

fn skill() -> String {
    format!(
        "---\nname: jacobian\ndescription: {CUE}\n---\n\n\
         Call `capability_describe` with a query, then `capability_invoke` with mode VERIFY. Report as checked only \
         what comes back VERIFIED.\n\n{MARK}\n"
    )
}
