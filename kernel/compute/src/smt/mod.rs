//! What is said to cvc5, and what is made of its reply.

mod model;
mod query;
mod reply;

pub use query::query;
pub use reply::{Verdict, verdict};
