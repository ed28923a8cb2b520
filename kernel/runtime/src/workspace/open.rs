//! `workspace.open`, and the keys that make a repeated call harmless.

use jacobian_values::{Digest, Error, Json, Object, shortened};

use super::batch::mentions;
use super::book::{BRANCH, Book, Card, Class, PROBLEM, card_id};
use super::fields::{self, NAME, TEXT};
use super::write::summary;
use crate::Runtime;
use crate::knowledge::stems;

/// An `idempotency_key`, with the digest of what was asked under it.
pub(super) struct Repeat(Option<(String, Digest)>);

impl Repeat {
    pub fn new(tool: &str, key: Option<String>, asked: Digest) -> Self {
        Repeat(key.map(|key| (Digest::of(format!("{tool} {key}").as_bytes()).hex(), asked)))
    }

    pub fn first_reply(&self, book: &Book) -> Result<Option<Json>, Error> {
        let Some((key, asked)) = &self.0 else { return Ok(None) };
        match book.get::<(Digest, Json)>("key", key)? {
            // Giving the first reply would drop these notes without a word.
            Some((first, _)) if first != *asked => {
                let message = "this `idempotency_key` was used for other content, so nothing was written";
                Err(Error::new("key_reused", message, "Choose a new key."))
            }
            first => Ok(first.map(|(_, reply)| reply)),
        }
    }

    pub fn remember(&self, book: &mut Book, reply: &Json) {
        self.0.iter().for_each(|(key, asked)| book.set("key", key, &(asked, reply)));
    }
}

fn reply(book: &Book, created: bool) -> Json {
    let mut reply = book.head.reply();
    reply["name"] = book.head.name.as_str().into();
    reply["branch_id"] = BRANCH.into();
    reply["problem_card_id"] = card_id(PROBLEM).into();
    reply["created"] = created.into();
    reply
}

impl Runtime {
    pub(super) fn open_workspace(&self, arguments: Object) -> Result<Json, Error> {
        let mut arguments = fields::read(arguments, &["name", "problem", "branch_id", "idempotency_key"])?;
        arguments.branch()?;
        let name = arguments.needed("name", NAME)?.split_whitespace().collect::<Vec<_>>().join(" ");
        let key = arguments.within("idempotency_key", NAME)?;
        let Some(problem) = arguments.within("problem", TEXT)? else {
            return self.reading(|snapshot| Ok(reply(&Book::find(snapshot, &name)?, false)));
        };
        let repeat = Repeat::new("open", key, Digest::of(problem.as_bytes()));
        self.changing(|snapshot| {
            if let Some(book) = Book::lookup(snapshot, &name)? {
                let stated = book.card(PROBLEM)?.body;
                if stated != problem {
                    let message = format!("the workspace {name:?} has another problem: {:?}", shortened(&stated, 200));
                    return Err(Error::new(
                        "name_taken",
                        message,
                        "Send only `name` to open it, or choose a new name.",
                    ));
                }
                return Ok((repeat.first_reply(&book)?.unwrap_or_else(|| reply(&book, false)), book.changes));
            }
            let mut book = Book::new(snapshot, &name);
            let card = Card { kind: "PROBLEM".into(), title: name.clone(), body: problem.clone(), ..Card::default() };
            book.append(Class::Card, &card, |id| summary(id, "", &stems(&[&name, &problem])));
            self.keep_mentioned(&mut book, mentions(&problem))?;
            book.commit();
            let reply = reply(&book, true);
            repeat.remember(&mut book, &reply);
            Ok((reply, book.changes))
        })
    }
}
