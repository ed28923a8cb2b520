//! The signs that laws are written with.

pub(super) use crate::notation::characters::is_letter;

/// Other spellings of an operation. One stands before any that it begins with.
const SPELLINGS: [(&str, &str); 5] = [
    ("*", "· ⋅ ∗ × \\cdot \\times"),
    ("-", "− –"),
    ("∧", "/\\ \\wedge \\land"),
    ("∨", "\\/ \\vee \\lor"),
    ("∘", "\\circ"),
];
const INFIX: &str = "-> <- |> <| * + - / \\ ^ & | @ # % . ∧ ∨ ∩ ∪ ⊓ ⊔ ∘ ◦ • ⋆ ◇ ⋄ ⊕ ⊗ ⊙ ⊖ ▷ ◁ ⊳ ⊲ → ← ↔ ↑";
const PREFIX: &str = "- ~ ¬ !";
const INVERSE: &str = "' ′ ’ ⁻¹ ^-1 ^−1 ^{-1} ^(-1)";

pub(super) fn is_numeral(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit())
}

/// The first of these spellings that `text` begins with.
pub(super) fn leading(text: &str, spellings: &'static str) -> Option<&'static str> {
    spellings.split(' ').find(|spelling| text.starts_with(spelling))
}

/// The operation among `signs` that `text` begins with, and the length of its spelling.
fn operation(text: &str, signs: &'static str) -> Option<(&'static str, usize)> {
    match SPELLINGS.iter().find_map(|(sign, others)| Some((*sign, leading(text, others)?.len()))) {
        Some((sign, length)) => leading(sign, signs).map(|sign| (sign, length)),
        None => leading(text, signs).map(|sign| (sign, sign.len())),
    }
}

pub(super) fn infix(text: &str) -> Option<(&'static str, usize)> {
    operation(text, INFIX)
}

pub(super) fn prefix(text: &str) -> Option<(&'static str, usize)> {
    operation(text, PREFIX)
}

pub(super) fn inverse(text: &str) -> Option<usize> {
    leading(text, INVERSE).map(str::len)
}

/// Whether an infix sign and the start of its right operand would read as a power or as a LaTeX command.
pub(super) fn would_fuse(sign: &str, operand: &str) -> bool {
    let is_command = |text: String| text.starts_with("\\neq") || infix(&text) != Some(("\\", 1));
    (sign == "^" && is_numeral(operand)) || (sign == "\\" && is_command(format!("\\{operand}")))
}

/// The one name of an operation, however it is spelt.
pub(super) fn canonical(name: &str) -> &str {
    let name = name.trim();
    match infix(name) {
        _ if inverse(name) == Some(name.len()) => "'",
        Some((sign, length)) if length == name.len() => sign,
        _ => name,
    }
}
