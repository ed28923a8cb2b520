//! One graph of each class, generated as far as a search needs them and shared by its threads.

use std::sync::{Arc, Mutex};

use jacobian_values::claim::Domain;
use jacobian_values::{Budget, Stop};

use crate::symmetry::census::{Family, Set};

pub struct Classes<'a> {
    known: Mutex<Vec<(Domain, Arc<Listed>)>>,
    /// Whichever thread comes first generates them, so that work is not counted as a search's.
    budget: &'a Budget,
}

pub(super) struct Listed {
    order: usize,
    /// Each vertex's neighbours, graph after graph.
    rows: Vec<Set>,
    is_complete: bool,
}

const ENOUGH: Stop = Stop::Limit("");

impl Listed {
    pub fn len(&self) -> u64 {
        (self.rows.len() / self.order) as u64
    }

    pub fn rows(&self, index: u64) -> &[Set] {
        &self.rows[index as usize * self.order..][..self.order]
    }
}

impl<'a> Classes<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Classes { known: Mutex::default(), budget }
    }

    /// At least the first `wanted`, or all. The order is from 1 to 32.
    pub(super) fn first(&self, wanted: u64, domain: Domain, order: usize) -> Result<Arc<Listed>, Stop> {
        let mut known = self.known.lock().expect("no holder panics");
        let is_this = |(kind, listed): &(Domain, Arc<Listed>)| *kind == domain && listed.order == order;
        if let Some((_, listed)) =
            known.iter().find(|entry| is_this(entry) && (entry.1.is_complete || entry.1.len() >= wanted))
        {
            return Ok(listed.clone());
        }
        known.retain(|entry| !is_this(entry));
        let family = Family {
            order,
            connected: domain != Domain::Graphs,
            bipartite: false,
            triangle_free: false,
            min_edges: 0,
            max_edges: if domain == Domain::Trees { order - 1 } else { order * order },
            min_degree: 0,
            max_degree: order,
        };
        let (mut rows, budget, count) =
            (Vec::new(), self.budget.fork(), (wanted.max(1000) * 4).min(wanted + (1 << 21)));
        budget.allocate(count, 8 * order as u64)?;
        let walked = family.for_each(&budget, |graph| {
            rows.extend_from_slice(&graph.rows()[..order]);
            if rows.len() as u64 >= count * order as u64 { Err(ENOUGH) } else { Ok(()) }
        });
        let is_complete = if walked == Err(ENOUGH) { false } else { walked.map(|()| true)? };
        known.push((domain, Arc::new(Listed { order, rows, is_complete })));
        Ok(known[known.len() - 1].1.clone())
    }
}
