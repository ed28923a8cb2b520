//! The claims that a workspace's notes still hold.

use jacobian_values::{Error, Json};

use super::book::{Book, Class, Id, PROBLEM};
use crate::Runtime;

impl Runtime {
    /// The cards of the kind `CLAIM` that are active or closed, oldest first.
    pub fn workspace_claims(&self, name_or_id: &str) -> Result<Vec<Json>, Error> {
        self.reading(|snapshot| {
            let (book, mut cards) = (Book::find(snapshot, name_or_id.trim())?, Vec::new());
            for number in PROBLEM..=book.head.count(Class::Card) {
                let card = self.entry(&book, Id(Class::Card, number), usize::MAX)?;
                if card["kind"] == "CLAIM" && (card["state"] == "ACTIVE" || card["state"] == "CLOSED") {
                    cards.push(card);
                }
            }
            Ok(cards)
        })
    }
}
