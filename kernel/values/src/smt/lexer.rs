//! The tokens of SMT-LIB, which Alethe shares.

use crate::{Budget, Error, Problem, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    /// A symbol, a number, a reserved word or a `:keyword`.
    Word(&'a str),
    /// A symbol without its bars.
    Quoted(&'a str),
    /// A string without its quotes. One that holds a doubled quote comes as two.
    Text(&'a str),
    End,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    budget: &'a Budget,
}

fn ends_word(character: char) -> bool {
    matches!(character, '(' | ')' | ';' | '|' | '"' | '\u{feff}') || character.is_whitespace()
}

/// Appends a symbol, between bars if it could be taken for anything else.
pub fn spell_name(name: &str, text: &mut String) {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"~!@$%^&*_-+=<>.?/".contains(&byte))
        && !["let", "as", "lambda", "forall", "exists", "match", "par", "rare-list"].contains(&name);
    text.extend(if is_plain { ["", name, ""] } else { ["|", name, "|"] });
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, budget: &'a Budget) -> Self {
        Lexer { text, at: 0, budget }
    }

    /// What is left, after any spaces and comments.
    #[inline]
    pub fn rest(&mut self) -> &'a str {
        let bytes = self.text.as_bytes();
        self.at += usize::from(bytes.get(self.at) == Some(&b' '));
        match bytes.get(self.at) {
            Some(b'!'..=b':' | b'<'..=b'~') => &self.text[self.at..],
            _ => self.rest_after_blanks(),
        }
    }

    fn rest_after_blanks(&mut self) -> &'a str {
        loop {
            let rest = &self.text[self.at..];
            self.at += match rest.chars().next() {
                Some(';') => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                Some(blank) if blank.is_whitespace() || blank == '\u{feff}' => blank.len_utf8(),
                _ => return rest,
            };
        }
    }

    pub fn token(&mut self) -> Result<Token<'a>, Error> {
        self.budget.work(100)?;
        let rest = self.rest();
        let (token, length) = match rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'(') => (Token::Open, 1),
            Some(b')') => (Token::Close, 1),
            Some(mark @ (b'|' | b'"')) => {
                let unclosed = || self.error(&format!("a {} is never closed", *mark as char), "");
                let (inside, _) = rest[1..].split_once(*mark as char).ok_or_else(unclosed)?;
                (if *mark == b'|' { Token::Quoted(inside) } else { Token::Text(inside) }, inside.len() + 2)
            }
            Some(_) => {
                let usual = rest.bytes().take_while(|byte| matches!(byte, b'*'..=b':' | b'<'..=b'z')).count();
                let length = rest[usual..].find(ends_word).map_or(rest.len(), |more| usual + more);
                (Token::Word(&rest[..length]), length)
            }
        };
        self.at += length;
        Ok(token)
    }

    /// Takes this parenthesis if it comes next.
    pub fn takes(&mut self, parenthesis: char) -> bool {
        let is_next = self.rest().starts_with(parenthesis);
        self.at += usize::from(is_next);
        is_next
    }

    /// Takes this word if it comes next.
    pub fn takes_word(&mut self, word: &str) -> bool {
        let is_next = self.rest().strip_prefix(word).is_some_and(|after| after.chars().next().is_none_or(ends_word));
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    pub fn expect(&mut self, parenthesis: char) -> Result<(), Error> {
        if self.takes(parenthesis) {
            return Ok(());
        }
        let found = self.token()?;
        Err(self.unexpected(&format!("`{parenthesis}`"), found))
    }

    pub fn name(&mut self) -> Result<&'a str, Error> {
        match self.token()? {
            Token::Word(name) if !name.starts_with(|first: char| first.is_ascii_digit() || first == ':') => Ok(name),
            Token::Quoted(name) => Ok(name),
            other => Err(self.unexpected("a name", other)),
        }
    }

    /// Passes the `)` that closes the list in hand.
    pub fn leave(&mut self) -> Result<(), Error> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.token()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::End => return Err(self.unexpected("`)`", Token::End)),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn unexpected(&self, expected: &str, found: Token) -> Error {
        let (found, fix) = match found {
            Token::Open => ("`(`".to_owned(), "Check the parentheses."),
            Token::Close => ("`)`".to_owned(), "Check the parentheses."),
            Token::End => ("the end".to_owned(), "A parenthesis may be missing, or the text cut short."),
            Token::Text(_) => ("a string".to_owned(), ""),
            Token::Word(word) | Token::Quoted(word) => (format!("`{}`", shortened(word, 40)), ""),
        };
        self.error(&format!("expected {expected}, found {found}"), fix)
    }

    /// `message` has `{}` where the name goes.
    pub fn error_about(&self, name: &str, message: &str, fix: &str) -> Error {
        self.error(&message.replace("{}", &format!("`{}`", shortened(name, 40))), fix)
    }

    pub fn error(&self, message: &str, fix: &str) -> Error {
        self.locate(Error::invalid(message, fix))
    }

    pub fn locate(&self, error: Error) -> Error {
        let Error::Invalid(problem) = error else { return error };
        let line = 1 + self.text.as_bytes()[..self.at].iter().filter(|byte| **byte == b'\n').count();
        Problem { message: format!("line {line}: {}", problem.message), ..*problem }.into()
    }
}
