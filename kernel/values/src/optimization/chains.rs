//! Constraints as people type them: `0 <= x <= 4`, `x, y ≥ 0`, `x1, ..., x5 >= 0`, several to a line.

use super::{Constraint, Linear, Sense};
use crate::{Error, Reader, Value, notation, shortened};

/// A spelling stands before any that it begins with.
const SIGNS: [(Sense, &str); 3] = [
    (Sense::AtMost, "<= =< ≤ ⩽ ≦ \\leqslant \\leq \\le"),
    (Sense::AtLeast, ">= => ≥ ⩾ ≧ \\geqslant \\geq \\ge"),
    (Sense::Equal, "== ="),
];

/// Sides, with a sign between each two. A side is a list of names, or one expression.
#[derive(Default)]
struct Chain {
    sides: Vec<Vec<String>>,
    senses: Vec<Sense>,
}

pub(super) fn read(text: &str, reader: &Reader, constraints: &mut Vec<Constraint>) -> Result<(), Error> {
    reader.budget.work(text.len().saturating_mul(5))?;
    let before = constraints.len();
    let text = text.trim_matches(is_blank);
    let inner =
        [('[', ']'), ('{', '}')].iter().find_map(|(open, close)| text.strip_prefix(*open)?.strip_suffix(*close));
    let mut rest = inner.unwrap_or(text).trim_matches(is_blank);
    while let Some((item, after)) = quoted(rest) {
        read(item, reader, constraints)?;
        rest = after.trim_start_matches(|c| is_blank(c) || matches!(c, ',' | ';'));
    }
    if rest.contains(['\'', '"', '′', '″', '’']) {
        return Err(ambiguous(rest, "has a prime or a stray quote", "Name variables as x, x1 or x_new."));
    }
    for line in rest.split(['\n', '\r', ';']).flat_map(|line| line.split(" and ")) {
        for Chain { sides, senses } in chains(line, reader)? {
            let side = |text: &String| Linear::read(&text.as_str().into(), reader);
            let sides = sides.iter().map(|list| list.iter().map(side).collect()).collect::<Result<Vec<Vec<_>>, _>>()?;
            for (pair, sense) in sides.windows(2).zip(senses) {
                reader.budget.allocate(pair[0].len() as u64 * pair[1].len() as u64, 300)?;
                for (left, right) in pair[0].iter().flat_map(|left| pair[1].iter().map(move |right| (left, right))) {
                    let (function, sense) = match left.names.is_empty() && !right.names.is_empty() {
                        true => (right.minus(left, reader.budget)?, sense.reversed()),
                        false => (left.minus(right, reader.budget)?, sense),
                    };
                    constraints.push(Constraint { function, sense, has_default_names: false });
                }
            }
        }
    }
    if constraints.len() == before && inner.is_none() { Err(no_sign()) } else { Ok(()) }
}

fn is_blank(c: char) -> bool {
    notation::characters::is_blank(c) || c == '$'
}

/// The first item of a list, if it is wholly in quotes, and what follows it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|c| matches!(c, '\'' | '"'))?;
    let (item, after) = text[1..].split_once(quote)?;
    after.trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| ",;\r\n".contains(c)).then_some((item, after))
}

pub(super) fn no_sign() -> Error {
    let fix = "Write constraints such as \"x + 2*y <= 4\", or {\"matrix\": A, \"rhs\": b} for A*x <= b. Variables are \
        real and free unless constrained: none can be required to be an integer.";
    Error::invalid("this constraint has no <=, >= or =", fix)
}

fn ambiguous(text: &str, why: &str, fix: &str) -> Error {
    Error::new("ambiguous", format!("`{}` {why}", shortened(text.trim(), 60)), fix)
}

/// The chains of a line. A name between commas joins the list that it stands beside.
fn chains(line: &str, reader: &Reader) -> Result<Vec<Chain>, Error> {
    let (mut chains, mut names) = (Vec::<Chain>::new(), Vec::new());
    let is_name = |text: &String| notation::name(text).is_some();
    let ends_in_name = |chain: &Chain| chain.sides.last().is_some_and(|side| is_name(&side[0]));
    let unclear =
        || ambiguous(line, "has a comma with two readings", "Write 0 <= x <= 1, 0 <= y <= 1, or 0 <= x; y <= 1.");
    refuse_comma_in_number(line)?;
    for piece in line.split(',').filter(|piece| !piece.chars().all(is_blank)) {
        let mut chain = chain(piece, reader)?;
        if chain.senses.is_empty() {
            names.append(&mut chain.sides[0]);
            continue;
        }
        let begins_with_name = is_name(&chain.sides[0][0]);
        if let Some(open) = chains.last_mut().filter(|last| ends_in_name(last)) {
            let is_box = begins_with_name && open.senses == chain.senses[..1] && is_number(&open.sides[0][0], reader)?;
            if is_box && !names.is_empty() {
                open.sides[1].extend(names.drain(..).chain(chain.sides.remove(0)));
                open.sides.extend(chain.sides);
                open.senses.extend(chain.senses);
                continue;
            }
            // `0 <= x, x <= 1` and `0 <= x, y <= x` name x again, so it heads no list.
            if (is_box && !chain.sides[..2].contains(&open.sides[1])) || (begins_with_name && !names.is_empty()) {
                return Err(unclear());
            }
            open.sides.last_mut().expect("a chain has sides").append(&mut names);
        }
        chain.sides[0].splice(..0, names.drain(..));
        chains.push(chain);
    }
    if !names.is_empty() {
        let open = chains.last_mut().filter(|last| ends_in_name(last)).ok_or_else(no_sign)?;
        open.sides.last_mut().expect("a chain has sides").append(&mut names);
    }
    for side in chains.iter_mut().flat_map(|chain| &mut chain.sides).filter(|side| side.len() > 1) {
        *side = without_dots(side, reader)?;
        if !side.iter().all(is_name) {
            let fix = "List only names, as in x, y >= 0, and give each other constraint its own sign.";
            return Err(ambiguous(line, "has a part with no <=, >= or =", fix));
        }
    }
    Ok(chains)
}

fn is_number(side: &str, reader: &Reader) -> Result<bool, Error> {
    Ok(Linear::read(&side.into(), reader)?.names.is_empty())
}

fn refuse_comma_in_number(line: &str) -> Result<(), Error> {
    for (at, _) in line.match_indices(',') {
        let stem = line[..at].trim_end_matches(|c: char| c.is_ascii_digit());
        let follows_number = stem.len() < at && !stem.ends_with(|c: char| c.is_alphabetic() || c == '_');
        if follows_number && line[at + 1..].starts_with(|c: char| c.is_ascii_digit()) {
            let fix = "Write 1000 for a thousand and 0.5 for a half. Between constraints, put a space after it.";
            return Err(ambiguous(line, "has a comma between digits", fix));
        }
    }
    Ok(())
}

/// `x1, ..., x4` in full.
fn without_dots(list: &[String], reader: &Reader) -> Result<Vec<String>, Error> {
    let numbered = |text: Option<&String>| {
        let name = notation::name(text?)?;
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = name[stem.len()..].parse::<u32>().ok()?;
        (format!("{stem}{number}") == name).then(|| (stem.to_owned(), number))
    };
    let mut names = Vec::<String>::new();
    for (at, item) in list.iter().enumerate() {
        if !["...", "…", "\\dots", "\\ldots"].contains(&item.as_str()) {
            names.push(item.clone());
            continue;
        }
        let earlier = numbered(names.iter().nth_back(1));
        match (numbered(names.last()), numbered(list.get(at + 1))) {
            (Some((stem, first)), Some((same, last)))
                if stem == same
                    && first < last
                    && earlier.is_none_or(|(other, number)| other != stem || first.checked_sub(1) == Some(number)) =>
            {
                reader.budget.allocate((last - first).into(), 1000)?;
                names.extend((first + 1..last).map(|number| format!("{stem}{number}")));
            }
            _ => return Err(ambiguous(&list.join(", "), "leaves out names that are not clear", "Write x1, ..., x5.")),
        }
    }
    Ok(names)
}

fn chain(piece: &str, reader: &Reader) -> Result<Chain, Error> {
    let implication = || {
        let fix = "An implication is not linear: solve its cases apart. In a chain, write >=.";
        ambiguous(piece, "reads as an implication", fix)
    };
    let (mut chain, mut start) = (Chain::default(), 0);
    let mut side = |text: &str| chain.sides.push(vec![text.trim_matches(is_blank).to_owned()]);
    for (at, first) in piece.match_indices(|c: char| matches!(c, '<' | '>' | '=' | '!' | '\\') || !c.is_ascii()) {
        if at < start {
            continue;
        }
        let rest = &piece[at..];
        let mut spellings = SIGNS.iter().flat_map(|(sense, all)| all.split(' ').map(move |sign| (*sense, sign)));
        if let Some((sense, sign)) = spellings.find(|(_, sign)| rest.starts_with(sign) && !rest.starts_with("\\left")) {
            side(&piece[start..at]);
            chain.senses.push(sense);
            start = at + sign.len();
        } else if ["!=", "≠", "<>", "\\ne"].iter().any(|sign| rest.starts_with(sign)) {
            let fix = "Solve the cases <= and >= apart.";
            return Err(Error::new("not_linear", "\"not equal\" is not a linear constraint", fix));
        } else if matches!(first, "⇒" | "⟹" | "→") || (first == ">" && piece[..at].ends_with(['=', '-'])) {
            return Err(implication());
        } else if matches!(first, "<" | ">") {
            let message = format!("`{}` is a strict inequality, which is not supported", shortened(piece.trim(), 60));
            let fix = format!("Write {first}=. To ask whether it can be strict, add a margin t to it and maximise t.");
            return Err(Error::new("strict_inequality", message, fix));
        }
    }
    side(&piece[start..]);
    if chain.senses.len() > 1 && piece.contains("=>") {
        return Err(implication());
    }
    // `x >= 0 y >= 0` and `x <= 4 y >= 0` lack a comma.
    let splits = |side: &Vec<String>| {
        let halves = side[0].split_once(char::is_whitespace);
        halves.is_some_and(|(number, rest)| {
            number.ends_with(|c: char| c.is_ascii_digit()) && rest.trim_start().starts_with(char::is_alphabetic)
        })
    };
    let runs_on =
        chain.sides[..chain.senses.len()].iter().skip(1).any(splits) && !is_number(&chain.sides[0][0], reader)?;
    if runs_on || (chain.senses.contains(&Sense::AtMost) && chain.senses.contains(&Sense::AtLeast)) {
        return Err(ambiguous(piece, "could be a chain or two constraints", "Put a comma between constraints."));
    }
    Ok(chain)
}
