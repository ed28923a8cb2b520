//! What the claim language knows of a type. Unlike a schema, it is small enough for the replay build.

use crate::erased::{self, Boxed};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Number,
    Truth,
    Polynomial,
    Graph,
    Text,
    Permutation,
    List(&'static Kind),
    Record(&'static [Slot]),
    /// Numbers, labels and lists of them, or a type that is only read.
    Other,
}

/// A field: how it is read, and its value when it is left out.
#[derive(Debug)]
pub struct Slot {
    pub name: &'static str,
    pub kind: Kind,
    pub(crate) read: erased::Read,
    pub(crate) absent: fn() -> Option<Boxed>,
}

impl Slot {
    pub const fn of<T: crate::Value>(name: &'static str) -> Slot {
        Slot { name, kind: T::KIND, read: erased::read::<T>, absent: erased::absent::<T> }
    }

    pub fn is_required(&self) -> bool {
        (self.absent)().is_none()
    }
}

impl Kind {
    pub fn of_field(self, name: &str) -> Option<Kind> {
        let Kind::Record(slots) = self else { return None };
        slots.iter().find(|slot| slot.name == name).map(|slot| slot.kind)
    }
}
