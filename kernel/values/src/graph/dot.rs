//! DOT, for Graphviz.

use super::Graph;
use crate::{Budget, Stop};

impl Graph {
    /// Vertices are named by their places, so a user's text stands only within the quotes of a `label`.
    pub fn to_dot(&self, budget: &Budget) -> Result<String, Stop> {
        let (kind, link) = if self.is_directed { ("digraph", "->") } else { ("graph", "--") };
        let mut text = format!("{kind} {{\n");
        for vertex in self.vertices() {
            let label = self.label(vertex);
            budget.work(100 + label.bytes() * 10)?;
            text += &match label.number() == Some(vertex.into()) {
                true => format!("  {vertex};\n"),
                false => format!("  {vertex} [label=\"{}\"];\n", escaped(&label.to_string())),
            };
        }
        for (index, (u, v)) in self.edges.iter().enumerate() {
            budget.work(100)?;
            text += &format!("  {u} {link} {v}");
            if let Some(weight) = self.weights.get(index) {
                text += " [label=\"";
                weight.print(&mut text, budget)?;
                text += "\"]";
            }
            text += ";\n";
        }
        Ok(text + "}\n")
    }
}

/// In a label Graphviz expands backslash sequences, such as `\N`, and HTML entities.
fn escaped(label: &str) -> String {
    let mut text = String::new();
    for character in label.chars() {
        match character {
            '"' | '\\' => text.extend(['\\', character]),
            '&' => text += "&amp;",
            '\n' => text += "\\n",
            _ if character.is_control() => text.push(char::REPLACEMENT_CHARACTER),
            _ => text.push(character),
        }
    }
    text
}
