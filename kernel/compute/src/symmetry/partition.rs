//! An ordered partition that refines in place. Its cells and traces are those that the canonical form defines.

use std::cmp::Ordering;

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

/// A run of `elements`.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    start: u32,
    pub len: u32,
    /// The cell that it split from.
    pub parent: u32,
    /// How many vertices at its end have a signature in this round.
    reached: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    signature: u64,
    cell: u32,
    position: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cells: usize,
    waiting: usize,
    next: Option<usize>,
}

pub(super) struct Partition<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    elements: Vec<Vertex>,
    slots: Vec<Slot>,
    pub cells: Vec<Cell>,
    /// Linked lists of the cells to branch on, which share their tails.
    waiting: Vec<(u32, Option<usize>)>,
    next: Option<usize>,
    /// Of the refinement in hand: its trace, its first cell, the first cell yet to send, and old cells that it reached.
    pub trace: Vec<u64>,
    first_new: usize,
    first_unsent: usize,
    involved: Vec<u64>,
    reached: Vec<Vertex>,
    reached_cells: Vec<u32>,
    sorted: Vec<(u64, Vertex)>,
}

fn hash(word: u64) -> u64 {
    let spread = word.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl<'a> Partition<'a> {
    pub fn root(graph: &'a Graph, budget: &'a Budget) -> Result<Self, Stop> {
        budget.allocate(graph.order() as u64, 120)?;
        let mut root = Partition {
            graph,
            budget,
            elements: graph.vertices().collect(),
            slots: graph.vertices().map(|position| Slot { signature: 0, cell: 0, position }).collect(),
            cells: vec![Cell { start: 0, len: graph.order() as u32, parent: 0, reached: 0 }],
            waiting: Vec::new(),
            next: None,
            trace: Vec::new(),
            first_new: 0,
            first_unsent: 0,
            involved: Vec::new(),
            reached: vec![0; graph.order() + 1],
            reached_cells: Vec::new(),
            sorted: Vec::new(),
        };
        root.finish()?;
        Ok(root)
    }

    pub fn cell_of(&self, vertex: Vertex) -> usize {
        self.slots[vertex as usize].cell as usize
    }

    pub fn members(&self, cell: usize) -> &[Vertex] {
        let Cell { start, len, .. } = self.cells[cell];
        &self.elements[start as usize..(start + len) as usize]
    }

    /// The cell to branch on, unless this is a leaf.
    pub fn target(&self) -> Option<usize> {
        self.next.map(|entry| self.waiting[entry].0 as usize)
    }

    pub fn node(&self) -> Node {
        Node { cells: self.cells.len(), waiting: self.waiting.len(), next: self.next }
    }

    pub fn back_to(&mut self, node: Node) {
        for index in (node.cells..self.cells.len()).rev() {
            let Cell { start, len, parent, .. } = self.cells[index];
            for &vertex in &self.elements[start as usize..(start + len) as usize] {
                self.slots[vertex as usize].cell = parent;
            }
            let parent = &mut self.cells[parent as usize];
            (parent.start, parent.len) = (parent.start.min(start), parent.len + len);
        }
        self.cells.truncate(node.cells);
        self.waiting.truncate(node.waiting);
        self.next = node.next;
    }

    /// Gives the vertex a cell of its own, and starts a refinement.
    pub fn single_out(&mut self, vertex: Vertex) {
        let parent = self.cell_of(vertex);
        self.cells[parent].len -= 1;
        let last = self.cells[parent].start + self.cells[parent].len;
        self.move_to(vertex, last);
        (self.first_new, self.first_unsent) = (self.cells.len(), self.cells.len());
        self.add_cell(parent as u32, last, 1);
        self.trace.clear();
        self.involved.clear();
    }

    /// Refines for as long as the trace agrees with `other`.
    pub fn compare(&mut self, other: &[u64]) -> Result<Ordering, Stop> {
        let mut agreed = 0;
        while (agreed < self.trace.len() || self.round()?) && other.get(agreed) == Some(&self.trace[agreed]) {
            agreed += 1;
        }
        Ok(self.trace.get(agreed).cmp(&other.get(agreed)))
    }

    /// Refines to the end, and chooses the next cells to branch on.
    pub fn finish(&mut self) -> Result<(), Stop> {
        while self.round()? {}
        self.involved.extend(self.first_new as u64..self.cells.len() as u64);
        self.budget.work(10 * self.involved.len())?;
        self.involved.retain_mut(|entry| {
            let len = self.cells[*entry as usize].len;
            *entry |= u64::from(len) << 32;
            len > 1
        });
        self.involved.sort_unstable();
        self.involved.dedup();
        for entry in self.involved.drain(..) {
            self.waiting.push((entry as u32, self.next));
            self.next = Some(self.waiting.len() - 1);
        }
        while let Some((cell, below)) = self.next.map(|entry| self.waiting[entry])
            && self.cells[cell as usize].len == 1
        {
            self.next = below;
        }
        Ok(())
    }

    fn move_to(&mut self, vertex: Vertex, position: u32) {
        let old = std::mem::replace(&mut self.slots[vertex as usize].position, position);
        let displaced = std::mem::replace(&mut self.elements[position as usize], vertex);
        self.elements[old as usize] = displaced;
        self.slots[displaced as usize].position = old;
    }

    fn add_cell(&mut self, parent: u32, start: u32, len: u32) {
        for &vertex in &self.elements[start as usize..(start + len) as usize] {
            self.slots[vertex as usize].cell = self.cells.len() as u32;
        }
        self.cells.push(Cell { start, len, parent, reached: 0 });
    }

    /// Adds a mark to the trace, unless the refinement is over.
    fn round(&mut self) -> Result<bool, Stop> {
        if self.first_unsent == self.cells.len() || self.cells.len() == self.elements.len() {
            return Ok(false);
        }
        let count = self.send()?;
        self.budget.work(30 * count)?;
        let mut sum = 0u64;
        for index in 0..count {
            let vertex = self.reached[index];
            let slot = &mut self.slots[vertex as usize];
            sum = sum.wrapping_add(hash(slot.signature ^ u64::from(slot.cell) << 40));
            let cell = &mut self.cells[slot.cell as usize];
            if cell.len == 1 {
                slot.signature = 0;
                continue;
            }
            if cell.reached == 0 {
                self.reached_cells.push(slot.cell);
            }
            cell.reached += 1;
            let position = cell.start + cell.len - cell.reached;
            self.move_to(vertex, position);
        }
        self.reached_cells.sort_unstable();
        for index in 0..self.reached_cells.len() {
            self.split(self.reached_cells[index]);
        }
        self.reached_cells.clear();
        self.trace.push((self.cells.len() as u64) << 32 | sum >> 32);
        Ok(true)
    }

    /// Returns how many vertices got a signature.
    fn send(&mut self) -> Result<usize, Stop> {
        let mut count = 0;
        let (slots, reached) = (self.slots.as_mut_slice(), self.reached.as_mut_slice());
        let mut send = |sender: Vertex, neighbours: &[Vertex], weight: u64, loop_weight: u64| {
            for &neighbour in neighbours {
                let signature = &mut slots[neighbour as usize].signature;
                reached[count] = neighbour;
                count += usize::from(*signature == 0);
                *signature += if neighbour == sender { loop_weight } else { weight };
            }
            self.budget.work(5 + 2 * neighbours.len())
        };
        for (index, Cell { start, len, .. }) in self.cells.iter().enumerate().skip(self.first_unsent) {
            let weight = |kind: u64| (hash(3 * index as u64 + kind) >> 34) + 1;
            for &sender in &self.elements[*start as usize..(start + len) as usize] {
                send(sender, self.graph.neighbours(sender), weight(0), weight(2))?;
                if self.graph.is_directed() {
                    send(sender, self.graph.in_neighbours(sender), weight(1), weight(2))?;
                }
            }
        }
        self.first_unsent = self.cells.len();
        Ok(count)
    }

    fn split(&mut self, cell: u32) {
        let Cell { start, len, parent, reached } = self.cells[cell as usize];
        let (unreached, mut sorted) = (len - reached, std::mem::take(&mut self.sorted));
        let tail = &mut self.elements[(start + unreached) as usize..(start + len) as usize];
        sorted.clear();
        sorted.extend(tail.iter().map(|&vertex| (std::mem::take(&mut self.slots[vertex as usize].signature), vertex)));
        if sorted.iter().any(|entry| entry.0 != sorted[0].0) {
            sorted.arrange_by_key(|entry| entry.0);
            for ((element, &(_, vertex)), position) in tail.iter_mut().zip(&sorted).zip(start + unreached..) {
                (*element, self.slots[vertex as usize].position) = (vertex, position);
            }
        }
        let lens = std::iter::once(unreached).chain(sorted.chunk_by(|a, b| a.0 == b.0).map(|part| part.len() as u32));
        let (mut largest, mut start) = (lens.clone().max(), start);
        for (part, len) in lens.enumerate() {
            if largest.take_if(|largest| *largest == len).is_some() {
                self.cells[cell as usize] = Cell { start, len, parent, reached: 0 };
                self.involved.extend((part > 0 && len > 1).then_some(u64::from(cell)));
            } else if len > 0 {
                self.add_cell(cell, start, len);
            }
            start += len;
        }
        self.sorted = sorted;
    }
}
