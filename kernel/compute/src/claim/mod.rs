//! Evaluating claims quickly, and searching them for a case that settles them.

mod classes;
mod columns;
mod machine;
mod memo;
mod random;
mod search;
mod smaller;
mod space;
mod walk;
mod words;

pub use classes::Classes;
pub use machine::{Calls, Machine};
pub use memo::Memo;
pub use search::{Extent, Search, Tally, USUAL_WORK};
pub use smaller::smaller;
pub use words::Shortcut;
