//! The greatest leaf of a connected graph's tree of colourings, and with it the graph's automorphisms.
//!
//! A node's children each give one vertex of its target colour a new colour, and refine. A leaf numbers the vertices.
//! Leaves are ordered by the traces on the way to them, and then by the edges as they number them. An isomorphism
//! carries one graph's tree onto the other's, so the greatest leaf's edges are the same exactly for isomorphic graphs.
//!
//! The certificate names a path, the trunk. At each of its nodes, a child is either the trunk's own child moved by the
//! given automorphisms, or shown to hold only lesser leaves. So the trunk ends in a greatest leaf, and no automorphism
//! that fixes the path so far takes the next vertex anywhere else. By the orbit-stabiliser theorem the sizes of these
//! orbits multiply to the order of the group, which the given automorphisms therefore generate.

use std::cmp::Ordering;

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop, fields};

use super::colouring::Colouring;
use super::mapping::Permutation;
use crate::{Checked, Refusal, require};

/// Bounds the stack. The tree of a graph that needs more is far too large to search.
const NESTING_LIMIT: usize = 200;

fields! {
    /// A path down from a node at `depth`, through children whose traces equal the trunk's.
    pub struct Branch {
        depth: u32,
        path: Vec<Vertex>,
        /// Deepest first.
        automorphisms: Vec<Automorphism>,
    }

    /// It fixes the first `depth` vertices on the way from the root.
    pub struct Automorphism { depth: u32, cycles: Vec<Vec<Vertex>> }
}

pub(super) struct Greatest {
    /// The number of each vertex.
    pub numbers: Vec<Vertex>,
    /// Sorted, each as `from << 32 | to`, in both directions if the graph is undirected.
    pub edges: Vec<u64>,
    /// Their product is the number of automorphisms.
    pub factors: Vec<usize>,
    pub orbits: Orbits,
}

/// `branches` is the trunk, and then each other branch in the order in which the way back up meets it.
pub(super) fn greatest(graph: &Graph, branches: &[Branch], budget: &Budget) -> Checked<Greatest> {
    let Some((trunk @ Branch { depth: 0, .. }, branches)) = branches.split_first() else {
        return Err(Refusal::wrong("a component has no trunk"));
    };
    let colouring = Colouring::new(graph, budget)?;
    let permutation = Permutation::identity(graph.order());
    let mut tree = Tree { graph, budget, colouring, permutation, traces: Vec::new(), edges: Vec::new(), branches };
    let mut nodes = Vec::new();
    for &vertex in &trunk.path {
        tree.require_child(vertex)?;
        nodes.push(tree.colouring.save());
        tree.traces.push(tree.colouring.descend(vertex)?);
    }
    require(tree.colouring.target().is_none(), "the trunk does not end in a leaf")?;
    let numbers = tree.colouring.colours().to_vec();
    tree.edges = tree.numbered_edges()?;
    let (mut orbits, mut factors) = (Orbits::new(graph.order()), Vec::new());
    let mut automorphisms = trunk.automorphisms.as_slice();
    for (depth, (node, &vertex)) in nodes.into_iter().zip(&trunk.path).enumerate().rev() {
        tree.colouring.restore(node);
        tree.close(depth, Some(vertex), &mut automorphisms, &mut orbits, 0)?;
        factors.push(orbits.size(vertex));
    }
    require(automorphisms.is_empty() && tree.branches.is_empty(), "a part of the certificate is out of place")?;
    Ok(Greatest { numbers, edges: tree.edges, factors, orbits })
}

struct Tree<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    colouring: Colouring<'a>,
    permutation: Permutation,
    /// Of the trunk and its leaf.
    traces: Vec<Vec<u64>>,
    edges: Vec<u64>,
    /// Those not yet met.
    branches: &'a [Branch],
}

impl Tree<'_> {
    fn require_child(&self, vertex: Vertex) -> Checked {
        let colour = self.colouring.colours().get(vertex as usize).copied();
        require(colour.is_some() && colour == self.colouring.target(), "a path leaves the tree")
    }

    fn numbered_edges(&self) -> Result<Vec<u64>, Stop> {
        self.budget.allocate(self.graph.size() as u64, 16)?;
        let number = |vertex: Vertex| u64::from(self.colouring.colours()[vertex as usize]);
        let mut by_number = vec![0; self.graph.order()];
        self.graph.vertices().for_each(|vertex| by_number[number(vertex) as usize] = vertex);
        let mut edges = Vec::new();
        for from in by_number {
            let (start, neighbours) = (edges.len(), self.graph.neighbours(from));
            self.budget.work(20 + 20 * neighbours.len())?;
            edges.extend(neighbours.iter().map(|&to| number(from) << 32 | number(to)));
            edges[start..].arrange();
        }
        Ok(edges)
    }

    fn compare_child(&mut self, vertex: Vertex, depth: usize) -> Checked<Ordering> {
        // A trace counts colours, so a node that equals the trunk's leaf is a leaf, and `depth` is on the trunk.
        self.require_child(vertex)?;
        Ok(self.colouring.descend_beside(vertex, &self.traces[depth])?)
    }

    /// Shows that all leaves below this node are lesser, but for those below the orbit of `settled`. `orbits` comes
    /// from automorphisms that fix a longer path, and so this one.
    fn close(
        &mut self,
        depth: usize,
        settled: Option<Vertex>,
        automorphisms: &mut &[Automorphism],
        orbits: &mut Orbits,
        nesting: usize,
    ) -> Checked {
        let Some(target) = self.colouring.target() else {
            return require(self.numbered_edges()? < self.edges, "a leaf off the trunk is not lesser");
        };
        while let Some((Automorphism { cycles, .. }, rest)) =
            automorphisms.split_first().filter(|(next, _)| next.depth as usize == depth)
        {
            *automorphisms = rest;
            self.permutation.require_automorphism(cycles, self.graph, self.budget)?;
            let colour = |vertex: Vertex| self.colouring.colours()[vertex as usize];
            for pair in cycles.iter().flat_map(|cycle| cycle.windows(2)) {
                // Each vertex of the path has a colour of its own.
                require(colour(pair[0]) == colour(pair[1]), "an automorphism does not fix its path")?;
                orbits.join(pair[0], pair[1]);
            }
        }
        if settled.is_some_and(|vertex| orbits.size(vertex) == self.colouring.size(target)) {
            return Ok(());
        }
        self.budget.work(self.graph.order() / 8)?;
        let mut is_settled = vec![false; self.graph.order()];
        settled.into_iter().for_each(|vertex| is_settled[orbits.root(vertex)] = true);
        let node = self.colouring.save();
        while let Some((branch, rest)) = self.branches.split_first().filter(|(next, _)| next.depth as usize == depth) {
            self.branches = rest;
            self.follow(branch, nesting + 1)?;
            self.colouring.restore(node);
            is_settled[orbits.root(branch.path[0])] = true;
        }
        for vertex in self.colouring.members(target)? {
            if !std::mem::replace(&mut is_settled[orbits.root(vertex)], true) {
                require(self.compare_child(vertex, depth)?.is_lt(), "a child that is not lesser is passed over")?;
                self.colouring.restore(node);
            }
        }
        Ok(())
    }

    /// Shows that all leaves below the branch's first vertex are lesser.
    fn follow(&mut self, Branch { depth, path, automorphisms }: &Branch, nesting: usize) -> Checked {
        if nesting > NESTING_LIMIT {
            return Err(Stop::Limit("the branches of the certificate are nested more than 200 deep").into());
        }
        require(!path.is_empty(), "a branch is empty")?;
        let mut nodes = Vec::new();
        for (depth, &vertex) in (*depth as usize..).zip(path) {
            require(self.compare_child(vertex, depth)?.is_eq(), "a branch's trace is not the trunk's")?;
            nodes.push(self.colouring.save());
        }
        self.budget.allocate(self.graph.order() as u64, 8)?;
        self.budget.work(self.graph.order())?;
        let (mut orbits, mut automorphisms) = (Orbits::new(self.graph.order()), automorphisms.as_slice());
        for (step, node) in nodes.into_iter().enumerate().rev() {
            self.colouring.restore(node);
            let settled = path.get(step + 1).copied();
            self.close(*depth as usize + step + 1, settled, &mut automorphisms, &mut orbits, nesting)?;
        }
        Ok(())
    }
}

/// Disjoint sets, joined by size.
pub(super) struct Orbits {
    parents: Vec<Vertex>,
    sizes: Vec<u32>,
}

impl Orbits {
    pub fn new(order: usize) -> Self {
        Orbits { parents: (0..order as Vertex).collect(), sizes: vec![1; order] }
    }

    pub fn root(&self, mut vertex: Vertex) -> usize {
        while self.parents[vertex as usize] != vertex {
            vertex = self.parents[vertex as usize];
        }
        vertex as usize
    }

    fn size(&self, vertex: Vertex) -> usize {
        self.sizes[self.root(vertex)] as usize
    }

    pub fn join(&mut self, one: Vertex, other: Vertex) {
        let (one, other) = (self.root(one), self.root(other));
        let (small, large) = if self.sizes[one] < self.sizes[other] { (one, other) } else { (other, one) };
        if small != large {
            self.parents[small] = large as Vertex;
            self.sizes[large] += self.sizes[small];
        }
    }

    /// Each set in increasing order, and the sets by their least vertices.
    pub fn sets(&self) -> Vec<Vec<Vertex>> {
        let (mut sets, mut places) = (Vec::new(), vec![None; self.parents.len()]);
        for vertex in 0..self.parents.len() as Vertex {
            let place = *places[self.root(vertex)].get_or_insert(sets.len());
            if place == sets.len() {
                sets.push(Vec::new());
            }
            sets[place].push(vertex);
        }
        sets
    }
}
