//! What counts as a blank, a letter or a digit in every notation.

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Without blanks at its ends, of which a byte order mark is one.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(is_blank)
}

#[inline]
pub(crate) fn are_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Scripts whose letters are plain letters. Elsewhere Unicode counts signs such as ⁿ and ½ as alphanumeric.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'Α'..='Ρ' | 'Σ'..='Ω' | 'α'..='ω')
}

pub(crate) fn subscript_digit(c: char) -> Option<char> {
    ('₀'..='₉').contains(&c).then(|| char::from(b'0' + (c as u32 - '₀' as u32) as u8))
}

pub(crate) fn superscript(c: char) -> Option<char> {
    let digit = SUPERSCRIPTS.iter().position(|raised| *raised == c).map(|digit| char::from(b'0' + digit as u8));
    digit.or((c == '⁻').then_some('-'))
}
