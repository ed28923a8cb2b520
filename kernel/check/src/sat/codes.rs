//! Literals as indices into tables.

use jacobian_values::cnf::Cnf;
use rustc_hash::FxHashMap;

/// Twice a variable's index, plus 1 if negated. The memory limit keeps the variables far below 2^31.
pub(super) type Code = u32;

pub(super) struct Codes {
    /// Variables up to this one are their own index. The rest are renumbered, since they may be huge.
    direct: u32,
    renumbered: FxHashMap<i64, u32>,
}

impl Codes {
    pub fn new(cnf: &Cnf) -> Self {
        let highest = cnf.literals().iter().map(|literal| literal.unsigned_abs()).max().unwrap_or(0);
        Codes { direct: highest.min(cnf.literals().len() as u32), renumbered: FxHashMap::default() }
    }

    /// Every code so far is below this.
    pub fn count(&self) -> usize {
        2 * (1 + self.direct as usize + self.renumbered.len())
    }

    #[inline]
    pub fn of(&mut self, literal: i64) -> Code {
        let index = if literal.abs() <= i64::from(self.direct) {
            literal.unsigned_abs() as u32
        } else {
            let fresh = (self.count() / 2) as u32;
            *self.renumbered.entry(literal.abs()).or_insert(fresh)
        };
        2 * index + u32::from(literal < 0)
    }
}
