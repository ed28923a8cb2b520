//! The orbits of the automorphisms found so far, and which of them a node has dealt with.

use jacobian_values::graph::Vertex;

pub(super) struct Orbits {
    entries: Vec<Entry>,
    /// Counts the nodes, so that starting one clears nothing.
    node: u32,
    /// The vertices in the orbits that this node has seen.
    pub seen: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    link: Vertex,
    size: u32,
    seen_at: u32,
}

impl Orbits {
    pub fn new(order: usize) -> Self {
        let entries = (0..order as Vertex).map(|link| Entry { link, size: 1, seen_at: 0 }).collect();
        Orbits { entries, node: 0, seen: 0 }
    }

    pub fn find(&mut self, vertex: Vertex) -> usize {
        let mut at = vertex as usize;
        while self.entries[at].link as usize != at {
            self.entries[at].link = self.entries[self.entries[at].link as usize].link;
            at = self.entries[at].link as usize;
        }
        at
    }

    pub fn size(&mut self, vertex: Vertex) -> u32 {
        let root = self.find(vertex);
        self.entries[root].size
    }

    pub fn start_node(&mut self) {
        (self.node, self.seen) = (self.node + 1, 0);
    }

    pub fn is_seen(&mut self, vertex: Vertex) -> bool {
        let root = self.find(vertex);
        self.entries[root].seen_at == self.node
    }

    /// Whether the orbit is new to this node.
    pub fn see(&mut self, vertex: Vertex) -> bool {
        let root = self.find(vertex);
        let is_new = std::mem::replace(&mut self.entries[root].seen_at, self.node) != self.node;
        self.seen += if is_new { self.entries[root].size as usize } else { 0 };
        is_new
    }

    pub fn merge_cycles(&mut self, cycles: &[Vec<Vertex>]) {
        for pair in cycles.iter().flat_map(|cycle| cycle.windows(2)) {
            if self.is_seen(pair[0]) || self.is_seen(pair[1]) {
                self.see(pair[0]);
                self.see(pair[1]);
            }
            let (mut kept, mut merged) = (self.find(pair[0]), self.find(pair[1]));
            if self.entries[kept].size < self.entries[merged].size {
                (kept, merged) = (merged, kept);
            }
            if kept != merged {
                self.entries[merged].link = kept as Vertex;
                self.entries[kept].size += self.entries[merged].size;
            }
        }
    }
}
