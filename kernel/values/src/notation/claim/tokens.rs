//! The text of a claim as tokens: the notation's own, with keywords, quoted texts and signs of several characters.

use std::ops::Range;
use std::sync::LazyLock;

use crate::Error;
use crate::notation::characters::is_blank;
use crate::notation::lexer::{self, Lexer};
use crate::notation::place::Source;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Plain(lexer::Token<'a>),
    Text(&'a str),
    /// An operator, a bracket or a keyword, in its usual spelling.
    Sign(&'static str),
}

pub(super) struct Lexeme<'a> {
    pub token: Token<'a>,
    pub span: Range<usize>,
    /// For a bracket that opens, the place of the one that closes it. Otherwise its own place.
    pub end: usize,
}

/// Each sign and its other spellings. One that begins another comes after it.
const SIGNS: &str = "iff <=> <-> ↔ ⇔ ⟺,implies ==> => -> → ⇒ ⟹,<= ≤ ⩽,>= ≥ ⩾,==,!= ≠,..,//,and && ∧,or || ∨,not ¬,\
    forall ∀,exists ∃,in ∈,∉,| ∣,true True,false False,none None,infinity ∞,where,for,if,then,else,let,indeterminates,\
    = :=,<,>,+,-,*,/,%,^,!,(,),[,],{,},:,;,.";

/// Each spelling with its sign.
static SPELLINGS: LazyLock<Vec<[&str; 2]>> = LazyLock::new(|| {
    let mut pairs = vec![[",", ","]];
    for spellings in SIGNS.split(',') {
        let usual = spellings.split(' ').next().unwrap_or_default();
        pairs.extend(spellings.split(' ').map(|spelling| [spelling, usual]));
    }
    pairs
});

fn sign(is_spelling: &dyn Fn(&str) -> bool) -> Option<(&'static str, usize)> {
    SPELLINGS.iter().find(|[spelling, _]| is_spelling(spelling)).map(|[spelling, sign]| (*sign, spelling.len()))
}

/// Around a `!=`. `n%2!=0` is plain, but `n!= 6`, `5!=120` and `n!=n*(n-1)!` are not.
fn could_be_a_factorial(before: &str, after: &str) -> bool {
    let rest = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numeral = rest.len() < before.len() && !rest.ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let is_alone = is_numeral && !rest.trim_end().ends_with(['+', '-', '*', '/', '%', '^']);
    let has_factorial = after.split_once('!').is_some_and(|(_, later)| !later.starts_with('='));
    after.starts_with('=')
        || (!before.ends_with(is_blank) && (after.starts_with(is_blank) || is_alone || has_factorial))
}

fn next<'a>(source: Source, at: usize, rest: &'a str) -> Result<(Token<'a>, usize), Error> {
    let first = rest.chars().next().unwrap_or_default();
    if let Some(close) =
        [('"', '"'), ('\'', '\''), ('“', '”')].iter().find(|quote| quote.0 == first).map(|quote| quote.1)
    {
        let inside = rest[first.len_utf8()..].split_once(close).map(|(inside, _)| inside);
        let inside = inside.filter(|inside| !(inside.contains('"') && inside.contains('\'')));
        let inside = inside.ok_or_else(|| source.error("notation", at, "this quoted text is never closed", ""))?;
        return Ok((Token::Text(inside), first.len_utf8() + inside.len() + close.len_utf8()));
    }
    if let Some(name) = ["naturals", "integers", "rationals"].get("ℕℤℚ".find(first).map_or(3, |at| at / 3)) {
        return Ok((Token::Plain(lexer::Token::Name((*name).into())), 3));
    }
    if rest.starts_with("!=") && could_be_a_factorial(&source.0[..at], &rest[2..]) {
        return Err(source.error("ambiguous", at, "this `!` could be a factorial", "Write n! == m, or n != m."));
    }
    if rest.starts_with("...") || first == '…' {
        return Err(source.error("notation", at, "three dots have no meaning here", "A range is 1..n."));
    }
    let lexer::Lexeme { token, span } = Lexer::new(rest).next();
    let found = match &token {
        lexer::Token::Name(name) => sign(&|spelling| spelling == name),
        lexer::Token::Symbol(symbol) => sign(&|spelling| rest.starts_with(spelling) && spelling.chars().count() > 1)
            .or_else(|| sign(&|spelling| spelling.chars().eq([*symbol])).map(|(sign, _)| (sign, span.end))),
        _ => None,
    };
    Ok(found.map_or((Token::Plain(token), span.end), |(sign, length)| (Token::Sign(sign), length)))
}

/// They end with `End`, and their brackets match.
pub(super) fn read<'a>(source: Source<'a>, budget: &crate::Budget) -> Result<Vec<Lexeme<'a>>, Error> {
    let (text, mut lexemes, mut open, mut at) = (source.0, Vec::<Lexeme>::new(), Vec::<usize>::new(), 0);
    loop {
        budget.work(1000)?;
        let mut rest = text[at..].trim_start_matches(is_blank);
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start_matches(is_blank);
        }
        let (start, place) = (text.len() - rest.len(), lexemes.len());
        let (token, length) = next(source, start, rest)?;
        at = start + length;
        match token {
            Token::Sign("(" | "[" | "{") => open.push(place),
            Token::Sign(close @ (")" | "]" | "}")) => {
                let fits = |first: &usize| {
                    matches!(
                        (&lexemes[*first].token, close),
                        (Token::Sign("("), ")") | (Token::Sign("["), "]") | (Token::Sign("{"), "}")
                    )
                };
                let first = open.pop().filter(fits);
                lexemes[first.ok_or_else(|| source.error("notation", start, "this bracket closes nothing", ""))?].end =
                    place;
            }
            _ => {}
        }
        lexemes.push(Lexeme { token, span: start..at, end: place });
        if rest.is_empty() {
            return match open.pop() {
                Some(first) => {
                    Err(source.error("notation", lexemes[first].span.start, "this bracket is never closed", ""))
                }
                None => Ok(lexemes),
            };
        }
    }
}
