//! Terms and propositions of Lean, with the types that each number can take.

use jacobian_values::Error;

/// Bytes. Definitions are written out where they are used.
pub(super) const TEXT_LIMIT: usize = 100_000;

pub(super) const TYPES: [&str; 3] = ["Nat", "Int", "Rat"];
pub(super) const NAT: usize = 0;
pub(super) const INT: usize = 1;
pub(super) const RAT: usize = 2;

#[derive(Clone)]
pub(super) enum Piece {
    /// In each of the types that can hold it, as a term that needs no brackets.
    Number([Option<String>; 3]),
    Proposition(String),
}

pub(super) type Made<T = Piece> = Result<T, Error>;

pub(super) fn uncovered(what: &str) -> Error {
    Error::new("not_translatable", format!("the translation into Lean does not cover {what}"), "")
}

/// A term of one type, with its casts to the wider ones.
pub(super) fn number(kind: usize, term: &str) -> Piece {
    let cast = |to: usize| {
        (to >= kind).then(|| if to == kind { term.to_owned() } else { format!("({term} : {})", TYPES[to]) })
    };
    Piece::Number([NAT, INT, RAT].map(cast))
}

/// As `number`, for a term whose type Lean cannot tell by itself.
pub(super) fn typed(kind: usize, term: &str) -> Piece {
    number(kind, &format!("({term} : {})", TYPES[kind]))
}

/// With its type, which it may show already. A piece that begins with a bracket ends with the matching one.
pub(super) fn ascribed(kind: usize, term: &str) -> String {
    let (ending, inside) =
        (format!(" : {})", TYPES[kind]), term.strip_prefix('(').and_then(|term| term.strip_suffix(')')));
    if term.ends_with(&ending) { term.to_owned() } else { format!("({}{ending}", inside.unwrap_or(term)) }
}

impl Piece {
    pub fn of(&self, kind: usize) -> Option<&str> {
        if let Piece::Number(terms) = self { terms[kind].as_deref() } else { None }
    }

    pub fn integer(&self) -> Made<&str> {
        self.of(INT).ok_or_else(|| uncovered("a fraction or a truth value where it expects an integer"))
    }

    /// The narrower of `Int` and `Rat` that holds both, and the two terms in it.
    pub fn beside<'a>(&'a self, other: &'a Piece) -> Made<(usize, &'a str, &'a str)> {
        let both = |kind: usize| Some((kind, self.of(kind)?, other.of(kind)?));
        both(INT).or_else(|| both(RAT)).ok_or_else(|| uncovered("arithmetic on truth values"))
    }

    /// In each type from `least` on that holds both.
    pub fn ring(&self, least: usize, other: &Piece, write: &dyn Fn(&str, &str) -> String) -> Made {
        let (_, left, right) = self.beside(other)?;
        if left.len() + right.len() > TEXT_LIMIT {
            return Err(uncovered("so long a claim"));
        }
        Ok(Piece::Number(
            [NAT, INT, RAT].map(|kind| Some(write(self.of(kind).filter(|_| kind >= least)?, other.of(kind)?))),
        ))
    }

    pub fn compared(&self, sign: &str, other: &Piece) -> Made<String> {
        let (kind, left, right) = self.beside(other)?;
        // A lone numeral or variable takes the type of the other side.
        let right = if right.contains('(') { &ascribed(kind, right) } else { right };
        Ok(format!("{} {sign} {right}", ascribed(kind, left)))
    }
}

pub(super) fn literal(digits: &str) -> Piece {
    Piece::Number([NAT, INT, RAT].map(|_| Some(digits.to_owned())))
}

pub(super) fn choice(condition: &str, yes: &Piece, no: &Piece) -> Made {
    let (kind, yes, no) = yes.beside(no)?;
    Ok(typed(kind, &format!("if {condition} then {} else {}", ascribed(kind, yes), ascribed(kind, no))))
}

pub(super) fn divides(left: &Piece, right: &Piece) -> Made<String> {
    left.integer().and(right.integer()).and_then(|_| left.compared("∣", right))
}
