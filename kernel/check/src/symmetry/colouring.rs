//! Colour refinement, as the canonical form defines it.
//!
//! The checks need one fact about this file: no colour, mark or target depends on how the vertices are numbered.
//! Vertices that get one signature by chance stay together, which can cost time and nothing else.

use std::cmp::Ordering;

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

type Colour = u32;

pub(super) struct Colouring<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    colours: Vec<Colour>,
    classes: Vec<Class>,
    /// Each change of colour in order, as the vertex and the colour that it lost.
    changes: Vec<(Vertex, Colour)>,
    /// A stack of colours to split later. Each entry has the height below it, so popping overwrites nothing.
    agenda: Vec<(Colour, usize)>,
    height: usize,
    /// Zero between rounds.
    signatures: Vec<u64>,
}

struct Class {
    size: usize,
    /// Where in `changes` it got its vertices. It only loses them afterwards.
    first_change: usize,
}

/// A state to return to.
#[derive(Clone, Copy)]
pub(super) struct Saved {
    classes: usize,
    changes: usize,
    agenda: usize,
    height: usize,
}

fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (word ^ word >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl<'a> Colouring<'a> {
    /// The root of the tree: one colour, refined.
    pub fn new(graph: &'a Graph, budget: &'a Budget) -> Result<Self, Stop> {
        let order = graph.order();
        budget.allocate(order as u64, 100)?;
        let mut root = Colouring {
            graph,
            budget,
            colours: vec![0; order],
            classes: vec![Class { size: order, first_change: 0 }],
            changes: graph.vertices().map(|vertex| (vertex, 0)).collect(),
            agenda: Vec::new(),
            height: 0,
            signatures: vec![0; order],
        };
        root.refine(None, &mut Vec::new())?;
        Ok(root)
    }

    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    pub fn size(&self, colour: Colour) -> usize {
        self.classes[colour as usize].size
    }

    pub fn members(&self, colour: Colour) -> Result<Vec<Vertex>, Stop> {
        let end = self.classes.get(colour as usize + 1).map_or(self.changes.len(), |next| next.first_change);
        let given = &self.changes[self.classes[colour as usize].first_change..end];
        self.budget.work(2 * given.len())?;
        Ok(given.iter().map(|change| change.0).filter(|vertex| self.colours[*vertex as usize] == colour).collect())
    }

    /// The colour whose vertices give this node's children. At a leaf each vertex has a colour of its own.
    pub fn target(&self) -> Option<Colour> {
        Some(self.agenda[self.height.checked_sub(1)?].0)
    }

    pub fn save(&self) -> Saved {
        Saved {
            classes: self.classes.len(),
            changes: self.changes.len(),
            agenda: self.agenda.len(),
            height: self.height,
        }
    }

    pub fn restore(&mut self, saved: Saved) {
        for (vertex, lost) in self.changes.drain(saved.changes..).rev() {
            self.colours[vertex as usize] = lost;
            self.classes[lost as usize].size += 1;
        }
        self.classes.truncate(saved.classes);
        self.agenda.truncate(saved.agenda);
        self.height = saved.height;
    }

    /// Goes to the child that gives `vertex` a new colour, and returns its trace.
    pub fn descend(&mut self, vertex: Vertex) -> Result<Vec<u64>, Stop> {
        let mut trace = Vec::new();
        self.recolour(&[vertex]);
        self.refine(None, &mut trace)?;
        Ok(trace)
    }

    /// Compares that child's trace with `other`. Unless they are equal it stops halfway, and must be restored.
    pub fn descend_beside(&mut self, vertex: Vertex, other: &[u64]) -> Result<Ordering, Stop> {
        let mut trace = Vec::new();
        self.recolour(&[vertex]);
        self.refine(Some(other), &mut trace)?;
        Ok(trace.as_slice().cmp(other))
    }

    fn recolour(&mut self, vertices: &[Vertex]) {
        let new = self.classes.len() as Colour;
        self.classes.push(Class { size: vertices.len(), first_change: self.changes.len() });
        for &vertex in vertices {
            let lost = std::mem::replace(&mut self.colours[vertex as usize], new);
            self.classes[lost as usize].size -= 1;
            self.changes.push((vertex, lost));
        }
    }

    /// Runs rounds from the newest colour until one makes no colour, or every vertex has its own.
    fn refine(&mut self, other: Option<&[u64]>, trace: &mut Vec<u64>) -> Result<(), Stop> {
        let first_new = self.classes.len() - 1;
        let (mut senders, mut involved) = (first_new, Vec::new());
        while senders < self.classes.len() && self.classes.len() < self.colours.len() {
            let reached = self.sign(senders)?;
            senders = self.classes.len();
            let sum = self.split(reached, &mut involved)?;
            let mark = (self.classes.len() as u64) << 32 | sum >> 32;
            trace.push(mark);
            if other.is_some_and(|other| other.get(trace.len() - 1) != Some(&mark)) {
                return Ok(());
            }
        }
        involved.extend(first_new as Colour..self.classes.len() as Colour);
        self.budget.work(40 * involved.len())?;
        let mut by_size: Vec<_> =
            involved.iter().map(|&colour| (self.size(colour) as u64) << 32 | u64::from(colour)).collect();
        by_size.retain(|entry| entry >> 32 > 1);
        by_size.arrange();
        by_size.dedup();
        for entry in by_size {
            self.agenda.push((entry as Colour, self.height));
            self.height = self.agenda.len();
        }
        while self.target().is_some_and(|colour| self.size(colour) == 1) {
            self.height = self.agenda[self.height - 1].1;
        }
        Ok(())
    }

    /// Each vertex of a colour from `senders` on adds a positive weight to the signature of each neighbour. The
    /// weight depends on that colour, and on whether the edge leads out, leads in or is a loop.
    fn sign(&mut self, senders: usize) -> Result<Vec<Vertex>, Stop> {
        let mut reached = Vec::new();
        for &(sender, _) in &self.changes[self.classes[senders].first_change..] {
            let colour = u64::from(self.colours[sender as usize]);
            let weights = [0, 1, 2].map(|kind| (scramble(3 * colour + kind) >> 34) + 1);
            let inward = if self.graph.is_directed() { self.graph.in_neighbours(sender) } else { &[] };
            for (neighbours, weight) in [(self.graph.neighbours(sender), weights[0]), (inward, weights[1])] {
                self.budget.work(10 + 3 * neighbours.len())?;
                for &neighbour in neighbours {
                    let signature = &mut self.signatures[neighbour as usize];
                    if *signature == 0 {
                        reached.push(neighbour);
                    }
                    *signature += if neighbour == sender { weights[2] } else { weight };
                }
            }
        }
        Ok(reached)
    }

    /// Splits each class by signature. The first of its largest parts keeps the colour, and the others get new ones
    /// in order of old colour and signature. Returns a sum over all colours and signatures.
    fn split(&mut self, reached: Vec<Vertex>, involved: &mut Vec<Colour>) -> Result<u64, Stop> {
        self.budget.work(60 * reached.len())?;
        let signed = |&vertex: &Vertex| (self.colours[vertex as usize], self.signatures[vertex as usize], vertex);
        let mut signed: Vec<_> = reached.iter().map(signed).collect();
        signed.arrange_by_key(|&(colour, signature, _)| (colour, signature));
        for class in signed.chunk_by(|a, b| a.0 == b.0) {
            let colour = class[0].0;
            let parts = class.chunk_by(|a, b| a.1 == b.1);
            let unreached = self.size(colour) - class.len();
            let largest = parts.clone().map(<[_]>::len).fold(unreached, usize::max);
            let mut is_kept = unreached == largest;
            if !is_kept && unreached > 0 {
                let mut members = self.members(colour)?;
                members.retain(|vertex| self.signatures[*vertex as usize] == 0);
                self.recolour(&members);
            }
            for part in parts {
                if !is_kept && part.len() == largest {
                    is_kept = true;
                    involved.push(colour);
                } else {
                    self.recolour(&part.iter().map(|entry| entry.2).collect::<Vec<_>>());
                }
            }
        }
        let mut sum = 0u64;
        for (colour, signature, vertex) in signed {
            sum = sum.wrapping_add(scramble(signature ^ u64::from(colour) << 40));
            self.signatures[vertex as usize] = 0;
        }
        Ok(sum)
    }
}
