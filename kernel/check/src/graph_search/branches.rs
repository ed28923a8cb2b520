//! A branch tree that bounds the size of cliques.
//!
//! A node has candidates, and shows that no clique among them has more than `room` vertices. Each of its branches names
//! a candidate, shows that the candidates joined to it have room for one less, and then drops it. Those that are left
//! must split into at most `room` sets without an edge, since a clique meets each such set once.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Bytes, fields};

use super::membership;
use crate::{Checked, Refusal, require};

fields! {
    pub struct Branches {
        /// The first candidates. The sets without an edge are filled greedily in this order.
        order: Vec<u32>,
        /// Whether each vertex has a tree of its own, whose candidates are its earlier neighbours.
        is_split: bool,
        /// In the order of a walk, 1 more than a candidate's place to enter a branch, and 0 to end a node. Each number
        /// is written seven bits a byte, low bits first.
        steps: Bytes,
    }
}

impl Branches {
    /// No clique among the vertices of `order` is larger than `most`. With `is_complement`, no independent set is.
    pub(super) fn bound(&self, graph: &Graph, is_complement: bool, most: usize, budget: &Budget) -> Checked {
        membership(graph.order(), &self.order)?;
        let steps = &mut &self.steps.0[..];
        if !self.is_split {
            return Matrix::of(graph, &self.order, is_complement, budget)?.walk(most, steps, budget);
        }
        require(!is_complement && most > 0, "only a tree for nonempty cliques can be split")?;
        let mut places = vec![usize::MAX; graph.order()];
        self.order.iter().enumerate().for_each(|(place, vertex)| places[*vertex as usize] = place);
        // Every clique has a last vertex.
        for (place, vertex) in self.order.iter().enumerate() {
            budget.work(20 + 10 * graph.neighbours(*vertex).len())?;
            let around = graph.neighbours(*vertex).iter().map(|other| places[*other as usize] as Vertex);
            let mut earlier: Vec<_> = around.filter(|other| (*other as usize) < place).collect();
            if earlier.len() >= most {
                earlier.arrange();
                earlier.iter_mut().for_each(|other| *other = self.order[*other as usize]);
                Matrix::of(graph, &earlier, false, budget)?.walk(most - 1, steps, budget)?;
            }
        }
        Ok(())
    }
}

/// Which candidates are joined, as rows of bits.
struct Matrix {
    size: usize,
    words: usize,
    rows: Vec<u64>,
}

impl Matrix {
    fn of(graph: &Graph, vertices: &[Vertex], is_complement: bool, budget: &Budget) -> Checked<Self> {
        let (size, words) = (vertices.len(), vertices.len() / 64 + 1);
        budget.allocate(size as u64 * words as u64, 24)?;
        let mut rows = vec![0; size * words];
        for (i, u) in vertices.iter().enumerate() {
            budget.work(20 * i)?;
            for (j, v) in vertices[..i].iter().enumerate() {
                let is_joined = u64::from(graph.has_edge(*u, *v) != is_complement);
                rows[i * words + j / 64] |= is_joined << (j % 64);
                rows[j * words + i / 64] |= is_joined << (i % 64);
            }
        }
        Ok(Matrix { size, words, rows })
    }

    fn row(&self, place: usize) -> &[u64] {
        &self.rows[place * self.words..][..self.words]
    }

    fn walk(&self, most: usize, steps: &mut &[u8], budget: &Budget) -> Checked {
        let words = self.words;
        // The candidates of each open node, from the root.
        let mut open = vec![u64::MAX; words];
        open[words - 1] = (1 << (self.size % 64)) - 1;
        let mut available = vec![0; words];
        while let Some(start) = open.len().checked_sub(words) {
            let room = most.checked_sub(start / words);
            let room = room.ok_or_else(|| Refusal::wrong("the branches lead to a larger clique"))?;
            if let Some(place) = next_step(steps)?.checked_sub(1) {
                budget.work(20 + words)?;
                let is_candidate = place < self.size && open[start + place / 64] >> (place % 64) & 1 == 1;
                require(is_candidate, "a branch is on no candidate")?;
                open[start + place / 64] ^= 1 << (place % 64);
                open.extend_from_within(start..);
                open[start + words..].iter_mut().zip(self.row(place)).for_each(|(word, row)| *word &= row);
            } else {
                let left = &mut open[start..];
                let count: usize = left.iter().map(|word| word.count_ones() as usize).sum();
                if count > room {
                    budget.work(count * (4 + words))?;
                    (0..room).for_each(|_| self.remove_unjoined_set(left, &mut available));
                    require(
                        left.iter().all(|word| *word == 0),
                        "the candidates left at a node may hold a larger clique",
                    )?;
                }
                open.truncate(start);
            }
        }
        Ok(())
    }

    fn remove_unjoined_set(&self, left: &mut [u64], available: &mut [u64]) {
        available.copy_from_slice(left);
        for word in 0..self.words {
            while available[word] != 0 {
                let bit = available[word].trailing_zeros() as usize;
                left[word] ^= 1 << bit;
                available[word] ^= 1 << bit;
                available.iter_mut().zip(self.row(64 * word + bit)).for_each(|(word, row)| *word &= !row);
            }
        }
    }
}

fn next_step(steps: &mut &[u8]) -> Checked<usize> {
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let Some(byte) = steps.split_off_first() else { break };
        number |= usize::from(byte & 0x7f) << shift;
        if *byte < 0x80 {
            return Ok(number);
        }
    }
    Err(Refusal::wrong("the branch tree is cut short"))
}
