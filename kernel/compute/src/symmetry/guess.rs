//! An automorphism from a partition that is not yet discrete, as in Darga, Sakallah and Markov's saucy.
//!
//! Once the cells made since two paths forked are single vertices, they say where those vertices go. If leaving all
//! others in place gives an automorphism, the rest of the path need not be walked. In a tree that is nearly all of it.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::partition::Partition;

pub(super) type Cycles = Vec<Vec<Vertex>>;

pub(super) struct Guesser {
    /// The identity between guesses.
    images: Vec<Vertex>,
    stamps: Vec<u64>,
    stamp: u64,
}

impl Guesser {
    pub fn new(order: usize) -> Self {
        Guesser { images: (0..order as Vertex).collect(), stamps: vec![0; order], stamp: 0 }
    }

    /// `leaf` has the vertex of each cell at the end of the other path, and `fork` is the first cell not shared.
    pub fn guess(
        &mut self,
        graph: &Graph,
        partition: &Partition,
        leaf: &[Vertex],
        fork: usize,
        budget: &Budget,
    ) -> Result<Option<Cycles>, Stop> {
        budget.work(20 * (partition.cells.len() - fork))?;
        self.stamp += 1;
        let mut moved = Vec::new();
        for cell in (fork..partition.cells.len()).flat_map(|cell| [cell, partition.cells[cell].parent as usize]) {
            if let &[image] = partition.members(cell)
                && self.images[leaf[cell] as usize] != image
            {
                (self.images[leaf[cell] as usize], self.stamps[image as usize]) = (image, self.stamp);
                moved.push(leaf[cell]);
            }
        }
        // The end of a chain goes back to its start.
        for index in 0..moved.len() {
            let (start, mut end) = (moved[index], moved[index]);
            if self.stamps[start as usize] != self.stamp {
                while self.images[end as usize] != end {
                    end = self.images[end as usize];
                }
                self.images[end as usize] = start;
                moved.push(end);
            }
        }
        let is_automorphism = self.keeps(&moved, |vertex| graph.neighbours(vertex), budget)?
            && (!graph.is_directed() || self.keeps(&moved, |vertex| graph.in_neighbours(vertex), budget)?);
        let mut cycles = Vec::new();
        for mut vertex in moved {
            let mut cycle = Vec::new();
            while self.images[vertex as usize] != vertex {
                cycle.extend(is_automorphism.then_some(vertex));
                vertex = std::mem::replace(&mut self.images[vertex as usize], vertex);
            }
            cycles.extend((!cycle.is_empty()).then_some(cycle));
        }
        Ok(is_automorphism.then_some(cycles))
    }

    fn keeps<'a>(
        &mut self,
        moved: &[Vertex],
        neighbours: impl Fn(Vertex) -> &'a [Vertex],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        for &vertex in moved {
            let (old, new) = (neighbours(vertex), neighbours(self.images[vertex as usize]));
            budget.work(10 + 3 * new.len())?;
            self.stamp += 1;
            new.iter().for_each(|&neighbour| self.stamps[neighbour as usize] = self.stamp);
            let is_kept = |&neighbour: &Vertex| self.stamps[self.images[neighbour as usize] as usize] == self.stamp;
            if old.len() != new.len() || !old.iter().all(is_kept) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
