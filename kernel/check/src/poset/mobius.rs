//! The Möbius function, as the inverse of the matrix of the order.

use jacobian_values::graph::{Label, Poset};
use jacobian_values::{Budget, Error, Integer, Json, Reader, Stop, Value, fields};
use serde_json::json;

use super::{element, reached};
use crate::graph::{Carried, Ends};
use crate::{Checked, Only, Refusal, require};

fields! {
    pub struct Interval {
        /// Pairs [lower, upper], "a < b < d, a < c", {"elements", "relations"}, a directed graph, or "boolean(3)".
        poset: Poset,
        /// Only the values from this element.
        lower: Option<Label>,
        /// Beside `lower`, only the value up to this element.
        upper: Option<Label>,
    } => Interval::settle;

    /// For a single value, all the nonzero values from its lower element.
    pub struct Row { row: Option<Vec<Carried>> }
}

impl Interval {
    fn settle(&mut self) -> Result<(), Error> {
        if self.lower.is_none() && self.upper.is_some() {
            return Err(Error::new("missing_field", "`upper` needs `lower`", "Leave both out for the whole function."));
        }
        for (name, label) in [("lower", &self.lower), ("upper", &self.upper)] {
            label.as_ref().map(|label| self.poset.require_vertex(label)).transpose().map_err(|error| error.at(name))?;
        }
        Ok(())
    }
}

pub enum MobiusValue {
    One(Integer),
    /// The nonzero values, in the order of the elements.
    Table(Vec<Carried>),
}

impl Value for MobiusValue {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json.is_array() {
            true => Vec::read(json, reader).map(MobiusValue::Table),
            false => Integer::read(json, reader).map(MobiusValue::One),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        match self {
            MobiusValue::One(value) => value.write(budget),
            MobiusValue::Table(table) => table.write(budget),
        }
    }

    fn schema() -> Json {
        json!({"type": ["string", "array"], "items": {}})
    }
}

pub(super) fn mobius(input: &Interval, answer: &Only<MobiusValue>, Row { row }: &Row, budget: &Budget) -> Checked {
    match (&answer.value, &input.upper, row) {
        (MobiusValue::Table(table), None, None) => require_inverse(input, table, budget),
        (MobiusValue::One(value), Some(upper), Some(row)) => {
            require_inverse(input, row, budget)?;
            let listed = row.iter().find(|Carried(ends, _)| ends.1 == *upper);
            require(value == listed.map_or(&Integer::ZERO, |entry| entry.1.numerator()), "the row has another value")
        }
        _ => Err(Refusal::wrong("the answer is of another shape")),
    }
}

/// For each x, the values at (x, z) over all z <= y add up to 1 if y is x, and otherwise to 0. This triangular
/// system has one solution, so it also fixes every value that is left out as zero.
fn require_inverse(Interval { poset, lower, .. }: &Interval, table: &[Carried], budget: &Budget) -> Checked {
    let mut entries = Vec::with_capacity(table.len());
    for Carried(Ends(from, to), value) in table {
        budget.work(50)?;
        require(value.is_integer() && !value.is_zero(), "a value is zero or a fraction")?;
        require(lower.as_ref().is_none_or(|lower| lower == from), "a value starts at another element")?;
        entries.push(((element(poset, from)?, element(poset, to)?), value.numerator()));
    }
    require(entries.is_sorted_by(|left, right| left.0 < right.0), "the values are out of order")?;
    let rows: Vec<_> = entries.chunk_by(|left, right| left.0.0 == right.0.0).collect();
    require(rows.len() == if lower.is_some() { 1 } else { poset.order() }, "an element has no values")?;
    let mut sums = vec![Integer::ZERO; 64];
    for targets in Vec::from_iter(poset.vertices()).chunks(64) {
        let above = reached(poset, targets, true, budget)?;
        for row in &rows {
            let (own, mut is_touched) = (row[0].0.0.wrapping_sub(targets[0]), false);
            if own < 64 {
                sums[own as usize] -= 1;
            }
            for ((_, between), value) in *row {
                let mut uppers = above[*between as usize];
                budget.work(2 + uppers.count_ones() as usize * (10 + value.bits() as usize / 64))?;
                while uppers != 0 {
                    sums[uppers.trailing_zeros() as usize] += *value;
                    (uppers, is_touched) = (uppers & (uppers - 1), true);
                }
            }
            let is_balanced = own >= 64 && !is_touched || sums.iter().all(|sum| *sum == Integer::ZERO);
            require(is_balanced, "the values do not add up")?;
        }
    }
    Ok(())
}
