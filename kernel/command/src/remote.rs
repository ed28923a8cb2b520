//! `jacobian token`, and the subjects of a shared server.

use std::path::{Path, PathBuf};

use jacobian_values::{Problem, shortened};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::options::{Command, Token};
use crate::session::Session;
use crate::{Exit, render};

/// What is known of a token, which is never the token itself.
#[derive(Serialize, Deserialize)]
pub struct Grant {
    /// The start of its hash.
    pub id: String,
    pub subject: String,
    pub created: String,
}

pub trait Tokens {
    /// Gives the new token.
    fn add(&self, subject: &str) -> Result<(String, Grant), Problem>;

    fn list(&self) -> Result<Vec<Grant>, Problem>;

    /// Revokes those that `is_meant` picks, and gives them.
    fn revoke(&self, is_meant: &dyn Fn(&Grant) -> bool) -> Result<Vec<Grant>, Problem>;
}

/// A subject's own state folder. No two names give one folder, on any file system.
pub fn subject_folder(state: &Path, subject: &str) -> Result<PathBuf, Problem> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let fits = subject.len() <= 64
        && subject.starts_with(is_plain)
        && subject.ends_with(is_plain)
        && subject.chars().all(|c| is_plain(c) || "._@-".contains(c));
    fits.then(|| state.join("subjects").join(subject)).ok_or_else(|| {
        let fix = "Use up to 64 lower-case letters and digits, with . _ @ or - between them.";
        Problem::new("invalid_argument", format!("{:?} cannot name a subject", shortened(subject, 80)), fix)
    })
}

impl Session<'_> {
    /// The folder that `--subject` stands for.
    pub fn subject_state(&self, subject: &str, command: &Command) -> Result<PathBuf, Problem> {
        use Command::{Doctor, Init, Mcp, Setup};
        let folder = subject_folder(&self.state, subject)?;
        if matches!(command, Init | Setup(_) | Doctor | Mcp { http: Some(_), .. } | Command::Token(_)) {
            return Err(Problem::new("invalid_argument", "this command takes no --subject", ""));
        }
        let unknown =
            || Problem::new("unknown_subject", format!("{subject} has no store in {}", self.state.display()), "");
        self.system.exists(&folder).then_some(folder).ok_or_else(unknown)
    }
}

fn rows(grants: &[Grant], verb: &str) -> String {
    let row = |grant: &Grant| (format!("{verb}{}", grant.subject), format!("{}  {}", grant.id, grant.created));
    render::printable(&render::table(&grants.iter().map(row).collect::<Vec<_>>(), ""))
}

pub(crate) fn token(session: &Session, command: Token) -> Result<Exit, Problem> {
    let tokens = session.system.tokens(&session.state)?;
    match command {
        Token::Add { name } => {
            subject_folder(&session.state, &name)?;
            let (token, Grant { id, subject, .. }) = tokens.add(&name)?;
            session.show(&json!({"token": token, "id": id, "subject": subject}), |_| format!("{token}\n"))
        }
        Token::List => {
            let grants = tokens.list()?;
            let none = "There are no tokens. `jacobian token add SUBJECT` makes one.\n";
            session
                .show(&json!({"tokens": grants}), |_| if grants.is_empty() { none.into() } else { rows(&grants, "") })
        }
        Token::Revoke { name } => match &tokens.revoke(&|grant| grant.id == name || grant.subject == name)?[..] {
            // The name is not repeated, since it may be a token.
            [] => Err(Problem::new("unknown_token", "no token has that subject or id", "See `jacobian token list`.")),
            revoked => session.show(&json!({"revoked": revoked}), |_| rows(revoked, "Revoked ")),
        },
    }
}
