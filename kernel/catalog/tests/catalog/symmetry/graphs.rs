//! Graphs that are hard for refinement, and brute force to compare with.

use std::collections::BTreeSet;

use fastrand::Rng;
use jacobian_values::Json;
use serde_json::json;

#[derive(Clone)]
pub struct Edges {
    pub order: u32,
    pub edges: BTreeSet<(u32, u32)>,
    is_directed: bool,
}

fn pairs(order: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..order).flat_map(move |from| (0..order).map(move |to| (from, to)))
}

fn permutation(order: u32, random: &mut Rng) -> Vec<u32> {
    let mut images: Vec<_> = (0..order).collect();
    random.shuffle(&mut images);
    images
}

impl Edges {
    fn new(order: u32, edges: impl IntoIterator<Item = (u32, u32)>, is_directed: bool) -> Self {
        let edges = edges.into_iter().map(|(u, v)| if is_directed || u <= v { (u, v) } else { (v, u) }).collect();
        Edges { order, edges, is_directed }
    }

    pub fn undirected(order: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Edges::new(order, edges, false)
    }

    pub fn json(&self) -> Json {
        json!({"vertices": self.order, "edges": self.edges, "directed": self.is_directed})
    }

    pub fn random(order: u32, is_directed: bool, has_loops: bool, random: &mut Rng) -> Self {
        let density = random.u8(1..10);
        Edges::new(order, pairs(order).filter(|(u, v)| (has_loops || u != v) && random.u8(..12) < density), is_directed)
    }

    /// A cycle and a perfect matching.
    pub fn random_cubic(order: u32, random: &mut Rng) -> Self {
        loop {
            let mut graph = Edges::cycle(order);
            graph
                .edges
                .extend(permutation(order, random).chunks(2).map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1]))));
            if graph.edges.len() as u32 == order / 2 * 3 {
                return graph;
            }
        }
    }

    pub fn random_circulant(order: u32, random: &mut Rng) -> Self {
        let is_jump: Vec<_> = (0..order).map(|_| random.u8(..4) == 0).collect();
        Edges::new(order, pairs(order).filter(|(u, v)| is_jump[((order + v - u) % order) as usize]), random.bool())
    }

    pub fn random_permutations(order: u32, random: &mut Rng) -> Self {
        Edges::new(order, (0..2).flat_map(|_| (0..).zip(permutation(order, random))), true)
    }

    pub fn cycle(order: u32) -> Self {
        Edges::undirected(order, (0..order).map(|vertex| (vertex, (vertex + 1) % order)))
    }

    fn on_torus(steps: &[(u32, u32)]) -> Self {
        let step = |u: u32, v: u32| ((4 + v / 4 - u / 4) % 4, (4 + v % 4 - u % 4) % 4);
        Edges::undirected(16, pairs(16).filter(|&(u, v)| steps.contains(&step(u, v))))
    }

    pub fn shrikhande() -> Self {
        Edges::on_torus(&[(0, 1), (1, 0), (1, 1)])
    }

    pub fn rook() -> Self {
        Edges::on_torus(&[(0, 1), (1, 0), (0, 2), (2, 0)])
    }

    /// Points and lines over the field of a prime `q`.
    pub fn projective_plane(q: u32) -> Self {
        let points: Vec<_> =
            pairs(q).map(|(x, y)| [1, x, y]).chain((0..q).map(|x| [0, 1, x])).chain([[0, 0, 1]]).collect();
        let count = points.len() as u32;
        let meets =
            |&(u, v): &(u32, u32)| (0..3).map(|i| points[u as usize][i] * points[v as usize][i]).sum::<u32>() % q == 0;
        Edges::undirected(2 * count, pairs(count).filter(meets).map(|(point, line)| (point, count + line)))
    }

    pub fn union(parts: impl Iterator<Item = Edges>) -> Self {
        parts.fold(Edges::undirected(0, []), |mut all, part| {
            all.edges.extend(part.edges.iter().map(|(u, v)| (u + all.order, v + all.order)));
            all.order += part.order;
            all
        })
    }

    pub fn cone(&self) -> Self {
        Edges::undirected(self.order + 1, self.edges.iter().copied().chain((0..self.order).map(|u| (u, self.order))))
    }

    pub fn complement(&self) -> Self {
        Edges::undirected(self.order, pairs(self.order).filter(|edge| edge.0 < edge.1 && !self.edges.contains(edge)))
    }

    /// The complement, with a long tail from a hub to keep it sparse. The group is the same.
    pub fn hidden_join(&self) -> Self {
        let mut graph = self.complement().cone();
        graph.edges.extend((self.order..2 * self.order).map(|vertex| (vertex, vertex + 1)));
        graph.order += self.order;
        graph
    }

    /// Cai, Fürer and Immerman's graph over a cubic one, with the first edges twisted. Each vertex becomes its four
    /// even sets of edges, and a pair of ends for each edge.
    pub fn cfi(&self, twists: usize) -> Self {
        let (mut edges, mut used) = (Vec::new(), vec![0; self.order as usize]);
        for (index, &(u, v)) in self.edges.iter().enumerate() {
            let [one, other] = [u, v].map(|vertex| {
                let slot = used[vertex as usize];
                used[vertex as usize] += 1;
                let ends = 10 * vertex + 4 + 2 * slot;
                edges.extend((0..).zip([0, 3, 5, 6]).map(|(at, set)| (10 * vertex + at, ends + (set >> slot & 1))));
                ends
            });
            edges.extend([0, 1].map(|bit| (one + bit, other + (bit ^ u32::from(index < twists)))));
        }
        Edges::undirected(10 * self.order, edges)
    }

    fn mapped(&self, images: &[u32]) -> Self {
        Edges::new(
            self.order,
            self.edges.iter().map(|&(u, v)| (images[u as usize], images[v as usize])),
            self.is_directed,
        )
    }

    pub fn shuffled(&self, random: &mut Rng) -> Self {
        self.mapped(&permutation(self.order, random))
    }

    pub fn isomorphisms(&self, other: &Edges) -> Vec<Vec<u32>> {
        let mut all = vec![Vec::new()];
        for vertex in 0..self.order {
            let longer = |images: &Vec<u32>, at: usize| [&images[..at], &[vertex], &images[at..]].concat();
            all = all.iter().flat_map(|images| (0..=images.len()).map(move |at| longer(images, at))).collect();
        }
        all.retain(|images| self.mapped(images).edges == other.edges);
        all
    }
}
