//! Names that may be bound for a while.

use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub struct Scope {
    current: FxHashMap<Box<str>, usize>,
    /// Each binding in force, with the one that it hides.
    trail: Vec<(Box<str>, Option<usize>)>,
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<usize> {
        self.current.get(name).copied()
    }

    /// For good.
    pub fn define(&mut self, name: &str, value: usize) {
        self.current.insert(name.into(), value);
    }

    /// Until [`Scope::unwind`] passes it.
    pub fn bind(&mut self, name: &str, value: usize) {
        self.trail.push((name.into(), self.current.insert(name.into(), value)));
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn unwind(&mut self, mark: usize) {
        for (name, hidden) in self.trail.drain(mark..).rev() {
            match hidden {
                Some(value) => self.current.insert(name, value),
                None => self.current.remove(&name),
            };
        }
    }
}
