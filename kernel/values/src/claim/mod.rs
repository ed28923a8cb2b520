//! The claim language: its programs, the values that they compute with, and the elementary operations on those.

mod arithmetic;
mod conversion;
mod datum;
mod elementary;
mod print;
mod syntax;
mod truths;

pub use datum::{Datum, Items, MAX_ITEMS, is_undecided, undefined};
pub use elementary::{ELEMENTARY, elementary, is_elementary, may_give_truth};
pub use syntax::{Comparator, Domain, Function, HORIZON, Op, Operator, Prefix, Program, Site, Term};

pub use crate::notation::claim::{Role, parse};
