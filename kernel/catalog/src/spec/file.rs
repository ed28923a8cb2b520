//! A claims file: `# comments`, `let f(n) = …` and `claim NAME: …`. A statement goes on until the next begins.

use std::collections::HashSet;

use jacobian_check::claim::Linked;
use jacobian_values::claim::Role;
use jacobian_values::{Digest, Error, Reader, shortened};

const MAX_STATEMENTS: usize = 1000;
const MAX_LENGTH: usize = 1 << 20;

pub struct ClaimsFile {
    pub claims: Vec<Named>,
    /// Of the text without a byte order mark and with plain line ends, so that a checkout cannot change it.
    pub digest: Digest,
}

pub struct Named {
    pub name: String,
    /// With the definitions that it uses. A hole, written `?`, has none.
    pub claim: Option<Linked>,
}

struct Statement {
    line: usize,
    indent: usize,
    is_claim: bool,
    name: String,
    /// A claim's has spaces in place of `claim NAME:`, so that messages have the file's columns.
    text: String,
}

pub fn plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Without its comment. A `#` between quotes starts none.
fn code(line: &str) -> &str {
    let mut quote = None;
    let starts_comment = |c: char| {
        if ['"', '\''].contains(&c) && quote.is_none_or(|open| open == c) {
            quote = quote.xor(Some(c));
        }
        c == '#' && quote.is_none()
    };
    line[..line.find(starts_comment).unwrap_or(line.len())].trim_end()
}

fn refusal(line: usize, message: &str, fix: &str) -> Error {
    Error::new("claims_file", format!("line {}: {message}", line + 1), fix)
}

fn statements(text: &str) -> Result<Vec<Statement>, Error> {
    const FORM: &str = "Write: claim euler: forall n in naturals: is_prime(n^2 + n + 41)";
    let mut statements = Vec::<Statement>::new();
    for (line, text) in text.split('\n').map(code).enumerate() {
        let (start, last) = (text.trim_start(), statements.last_mut());
        let (indent, (keyword, rest)) =
            (text.len() - start.len(), start.split_once(char::is_whitespace).unwrap_or((start, "")));
        let (is_claim, name, text) = match (keyword, last) {
            ("claim" | "claim:", _) => {
                let (name, body) = rest.split_once(':').map_or(("", ""), |(name, body)| (name.trim(), body));
                let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
                if !is_plain || !(1..=80).contains(&name.len()) {
                    return Err(refusal(
                        line,
                        "a claim needs a name of letters, digits, - and _, and then a colon",
                        FORM,
                    ));
                }
                (true, name, " ".repeat(text.len() - body.len()) + body)
            }
            // A `let` that is indented further, or that a colon leaves room for, is inside the statement before it.
            ("let", last)
                if last.as_ref().is_none_or(|last| {
                    indent <= last.indent && !last.text.trim_end().ends_with(':') && !last.text.trim().is_empty()
                }) =>
            {
                (false, words(rest).next().unwrap_or_default(), text.to_owned())
            }
            (_, Some(last)) => {
                last.text.extend(["\n", text]);
                continue;
            }
            ("", None) => continue,
            (_, None) => return Err(refusal(line, &format!("`{}` begins no statement", shortened(keyword, 40)), FORM)),
        };
        // Names become parts of file names and of Lean's names.
        let folded = |name: &str| if is_claim { name.to_ascii_lowercase().replace('-', "_") } else { name.to_owned() };
        if statements.len() == MAX_STATEMENTS {
            return Err(Error::new("limit", "the file has more than the limit of 1,000 statements", "Split it."));
        } else if let Some(earlier) =
            statements.iter().find(|earlier| earlier.is_claim == is_claim && folded(&earlier.name) == folded(name))
        {
            return Err(refusal(
                line,
                &format!("line {} has the name `{}` too", earlier.line + 1, earlier.name),
                "Rename one.",
            ));
        }
        statements.push(Statement { line, indent, is_claim, name: name.to_owned(), text });
    }
    Ok(statements)
}

/// The last statement after the definitions that it needs, each on its own line of the file.
fn assembled(statements: &[Statement]) -> String {
    let mut needed = Vec::from_iter(statements.last());
    let mut names = HashSet::<&str>::from_iter(needed.iter().flat_map(|statement| words(&statement.text)));
    for definition in statements.iter().rev().skip(1).filter(|statement| !statement.is_claim) {
        if names.contains(definition.name.as_str()) {
            names.extend(words(&definition.text));
            needed.push(definition);
        }
    }
    let (mut text, mut line) = (String::new(), 0);
    for statement in needed.into_iter().rev() {
        let own = statement.text.trim_end().trim_end_matches(';');
        text.extend([&*"\n".repeat(statement.line - line), own, if statement.is_claim { "" } else { ";" }]);
        line = statement.line + own.matches('\n').count();
    }
    text
}

impl ClaimsFile {
    pub fn read(text: &str, reader: &Reader) -> Result<ClaimsFile, Error> {
        if text.len() > MAX_LENGTH {
            return Err(Error::new("limit", "the file is longer than the limit of 1 MiB", "Split it."));
        }
        let (text, mut claims) = (plain_lines(text), Vec::new());
        let statements = statements(&text)?;
        for (place, Statement { line, is_claim, name, text, .. }) in statements.iter().enumerate() {
            reader.budget.poll()?;
            let source = assembled(&statements[..=place]) + if *is_claim { "" } else { " true" };
            let read = (text.trim() != "?").then(|| Linked::read(&source, Role::Claim, reader)).transpose();
            let claim = read.map_err(|error| match error {
                Error::Invalid(problem) if !problem.message.contains(", at line ") => {
                    refusal(*line, &problem.message, &problem.fix)
                }
                other => other,
            })?;
            claims.extend(is_claim.then(|| Named { name: name.clone(), claim }));
        }
        if claims.is_empty() {
            return Err(Error::new(
                "claims_file",
                "the file has no claim",
                "Write a line such as: claim small: forall n in 1..9: n < 10",
            ));
        }
        Ok(ClaimsFile { claims, digest: Digest::of(text.as_bytes()) })
    }
}
