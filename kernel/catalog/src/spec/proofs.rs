//! A file of Lean proofs. Only its proofs and helper lemmas are read: the statements of claims are always ours.

use std::collections::HashSet;

use jacobian_check::claim::goals;
use jacobian_values::{Json, shortened};
use serde_json::json;

use super::file::{ClaimsFile, Named, plain_lines, words};

pub const HEADER: &str = "-- claims sha256";

/// What a claim's proof must show, each with the name of its theorem.
pub fn named_goals(Named { name, claim }: &Named) -> Option<Vec<(String, String)>> {
    let name = name.replace('-', "_");
    let named =
        |(place, goal)| (if place == 0 { format!("claim_{name}") } else { format!("defined_{place}_{name}") }, goal);
    Some(goals(claim.as_ref()?).ok()?.into_iter().enumerate().map(named).collect())
}

pub struct Proofs(Vec<Theorem>);

struct Theorem {
    name: String,
    statement: String,
    proof: String,
}

pub enum Unusable {
    Stale,
    Refused(String),
}

/// With spaces in their place, since Lean reads columns.
fn without_comments(text: &str) -> String {
    let (mut code, mut rest, mut depth, mut in_line) = (String::new(), text, 0usize, false);
    while let Some(first) = rest.chars().next() {
        let mark = ["/-", "-/", "--"]
            .into_iter()
            .find(|mark| !in_line && rest.starts_with(mark) && (*mark == "/-" || (*mark == "-/") == (depth > 0)));
        match mark {
            Some("/-") => depth += 1,
            Some("-/") => depth -= 1,
            Some(_) => in_line = true,
            None => in_line &= first != '\n',
        }
        let taken = mark.unwrap_or(&rest[..first.len_utf8()]);
        code += if mark.is_some() {
            "  "
        } else if first != '\n' && (in_line || depth > 0) {
            " "
        } else {
            taken
        };
        rest = &rest[taken.len()..];
    }
    code
}

/// At the first `sign` outside all brackets.
fn split_outside<'a>(text: &'a str, sign: &str) -> Option<(&'a str, &'a str)> {
    let mut depth = 0;
    let (at, _) = text.char_indices().find(|(at, c)| {
        depth += i32::from("([{⟨⦃".contains(*c)) - i32::from(")]}⟩⦄".contains(*c));
        depth == 0 && text[*at..].starts_with(sign)
    })?;
    Some((&text[..at], &text[at + sign.len()..]))
}

fn theorem(text: &str, ours: &[(String, String)]) -> Result<Theorem, String> {
    let name = text.trim_start().split(|c: char| c.is_whitespace() || ":({[".contains(c)).next().unwrap_or_default();
    let lacks = |sign: &str| format!("the theorem `{}` has no `{sign}`", shortened(name, 60));
    let (head, proof) = split_outside(&text.trim_start()[name.len()..], ":=").ok_or_else(|| lacks(":="))?;
    let (binders, stated) = split_outside(head, ":").ok_or_else(|| lacks(":"))?;
    let (binders, proof) = (binders.trim(), proof.trim_end());
    let own = ours.iter().find(|(known, _)| known == name).map(|(_, statement)| statement.clone());
    let statement =
        own.unwrap_or_else(|| if binders.is_empty() { stated.to_owned() } else { format!("∀ {binders}, {stated}") });
    let proof = match binders.is_empty() || proof.is_empty() {
        // The first line keeps its column, so that tactics on later lines still line up with it.
        true if !proof.starts_with('\n')
            && proof.contains('\n')
            && proof.lines().next().is_some_and(|line| line.trim() != "by") =>
        {
            " ".repeat(text[..text.trim_end().len() - proof.len()].chars().rev().take_while(|c| *c != '\n').count() + 7)
                + proof
        }
        true => proof.to_owned(),
        false => format!("fun {binders} => {proof}"),
    };
    Ok(Theorem { name: name.to_owned(), statement, proof })
}

impl Proofs {
    pub fn read(text: &str, file: &ClaimsFile) -> Result<Proofs, Unusable> {
        let text = plain_lines(text);
        let code = without_comments(&text);
        if let Some(hole) = words(&code).find(|word| ["sorry", "admit", "sorryAx"].contains(word)) {
            return Err(Unusable::Refused(format!("it holds `{hole}`. Leave a missing proof empty")));
        }
        match text.lines().find_map(|line| line.trim().strip_prefix(HEADER)) {
            None => return Err(Unusable::Refused(format!("it lacks the line `{HEADER} …` of the goals file"))),
            Some(digest) if digest.trim() != file.digest.hex() => return Err(Unusable::Stale),
            Some(_) => {}
        }
        let mut blocks = vec![String::new()];
        for line in code.split('\n') {
            match line.trim_start().split_once([' ', '\t']) {
                Some(("theorem" | "lemma", rest)) => blocks.push(format!(" {rest}")),
                _ => blocks.last_mut().expect("one at least").extend(["\n", line]),
            }
        }
        if let Some(word) = words(&blocks[0]).next() {
            return Err(Unusable::Refused(format!("it may hold only theorems, but has `{}`", shortened(word, 40))));
        }
        let ours: Vec<_> = file.claims.iter().filter_map(named_goals).flatten().collect();
        let theorems = blocks[1..]
            .iter()
            .take(2001)
            .map(|block| theorem(block, &ours))
            .collect::<Result<Vec<_>, _>>()
            .map_err(Unusable::Refused)?;
        let is_repeated = |(place, theorem): &(usize, &Theorem)| {
            theorems[..*place].iter().any(|earlier| earlier.name == theorem.name)
        };
        match theorems.iter().enumerate().find(is_repeated) {
            _ if theorems.len() > 2000 => {
                Err(Unusable::Refused("it has more than the limit of 2,000 theorems".to_owned()))
            }
            Some((_, theorem)) => {
                Err(Unusable::Refused(format!("it has two theorems named `{}`", shortened(&theorem.name, 60))))
            }
            None => Ok(Proofs(theorems)),
        }
    }

    /// The payload of claim.proof.verify, or the name of a theorem whose proof is missing.
    pub fn payload(&self, claim: &str, goals: &[(String, String)]) -> Result<Json, String> {
        let wanted: Vec<_> = goals.iter().map(|(name, _)| name.as_str()).collect();
        if let Some(missing) = wanted.iter().find(|name| self.0.iter().all(|theorem| theorem.name != **name)) {
            return Err((*missing).to_owned());
        }
        let (mut used, mut lemmas) = (HashSet::<&str>::from_iter(wanted.iter().copied()), Vec::new());
        for Theorem { name, statement, proof } in self.0.iter().rev() {
            if used.contains(&name.as_str()) || used.contains(&name.trim_end_matches('\'')) {
                if proof.is_empty() {
                    return Err(name.clone());
                }
                used.extend(words(proof));
                lemmas.insert(0, json!({"name": name, "statement": statement, "proof": proof}));
            }
        }
        let proof = if let [only] = wanted[..] { only.to_owned() } else { format!("⟨{}⟩", wanted.join(", ")) };
        Ok(json!({"claim": claim, "proof": proof, "lemmas": lemmas}))
    }
}
