//! The greatest leaf of a connected graph's search tree, with the automorphisms that show it to be so.
//!
//! A pass takes one path as its trunk and climbs back up, looking below each sibling for a leaf like the trunk's. It
//! notes the shallowest node that beats the trunk, and the next pass goes through that one. So each whole pass
//! settles a longer start of the path, and the last is a certificate as it stands.

use std::cell::OnceCell;
use std::cmp::Ordering;

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::guess::{Cycles, Guesser};
use super::orbits::Orbits;
use super::partition::{Node, Partition};

const NESTING_LIMIT: usize = 200;

/// A path from a node at `depth`, with the automorphisms that prune its siblings and the depth that each is for.
#[derive(Default)]
pub struct Branch {
    pub depth: usize,
    pub path: Vec<Vertex>,
    pub automorphisms: Vec<(usize, Cycles)>,
}

pub(super) struct Solved {
    /// The vertices in canonical order.
    pub leaf: Vec<Vertex>,
    pub form: Vec<u64>,
    pub orbit_sizes: Vec<u32>,
    pub orbits: Orbits,
    pub branches: Vec<Branch>,
}

/// A path from the root to a leaf, which other paths are matched against.
struct Goal {
    path: Vec<Vertex>,
    traces: Vec<Vec<u64>>,
    leaf: Vec<Vertex>,
    form: OnceCell<Vec<u64>>,
    is_trunk: bool,
}

/// A node that beats the trunk by its last trace, or at `depth` past its path by its form.
struct Challenger {
    depth: usize,
    path: Vec<Vertex>,
    trace: Vec<u64>,
}

struct Search<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    partition: Partition<'a>,
    guesser: Guesser,
    /// The way to the present node: each vertex, and the node that it left.
    path: Vec<Vertex>,
    nodes: Vec<Node>,
    challenger: Option<Challenger>,
    branches: Vec<Branch>,
    nesting: usize,
    /// A better trunk dismisses the root's other children sooner, so a beaten one stops before a batch this large.
    patience: usize,
}

/// What the way back up one path has found.
struct Climb {
    orbits: Orbits,
    orbit_sizes: Vec<u32>,
    automorphisms: Vec<(usize, Cycles)>,
    /// Off the goal's path, a leaf of its own to find automorphisms with.
    own: Option<Goal>,
}

impl Climb {
    fn new(order: usize) -> Self {
        Climb { orbits: Orbits::new(order), orbit_sizes: Vec::new(), automorphisms: Vec::new(), own: None }
    }
}

pub(super) fn solve(graph: &Graph, budget: &Budget) -> Result<Solved, Stop> {
    let mut search = Search {
        graph,
        budget,
        partition: Partition::root(graph, budget)?,
        guesser: Guesser::new(graph.order()),
        path: Vec::new(),
        nodes: Vec::new(),
        challenger: None,
        branches: Vec::new(),
        nesting: 0,
        patience: 512,
    };
    loop {
        let start = search.challenger.take().map_or(Vec::new(), |challenger| challenger.path);
        let trunk = search.reach_leaf(&start, Vec::new(), true)?;
        let mut climb = Climb::new(graph.order());
        search.branches = vec![Branch::default()];
        for (depth, &vertex) in trunk.path.iter().enumerate().rev() {
            search.back_to(depth);
            search.try_siblings(&[vertex], &trunk, None, &mut climb)?;
        }
        if search.challenger.is_none() {
            let form = trunk.form.into_inner().map_or_else(|| form(graph, &trunk.leaf, budget), Ok)?;
            let Climb { orbits, orbit_sizes, automorphisms, .. } = climb;
            search.branches[0] = Branch { depth: 0, path: trunk.path, automorphisms };
            return Ok(Solved { leaf: trunk.leaf, form, orbit_sizes, orbits, branches: search.branches });
        }
    }
}

/// The edges between the places in `leaf`, sorted.
fn form(graph: &Graph, leaf: &[Vertex], budget: &Budget) -> Result<Vec<u64>, Stop> {
    budget.allocate(graph.size() as u64, 16)?;
    let (mut ends, mut total) = (vec![(0, 0); leaf.len()], 0);
    for (place, &vertex) in (0u64..).zip(leaf) {
        ends[vertex as usize] = (place << 32, total);
        total += graph.neighbours(vertex).len();
    }
    let mut edges = vec![0; total];
    for (place, &to) in (0u64..).zip(leaf) {
        budget.work(10 + 5 * graph.in_neighbours(to).len())?;
        for &from in graph.in_neighbours(to) {
            let (row, next) = &mut ends[from as usize];
            edges[*next] = *row | place;
            *next += 1;
        }
    }
    Ok(edges)
}

impl Search<'_> {
    fn back_to(&mut self, depth: usize) {
        if let Some(&node) = self.nodes.get(depth) {
            self.partition.back_to(node);
            self.nodes.truncate(depth);
            self.path.truncate(depth);
        }
    }

    fn single_out(&mut self, vertex: Vertex) {
        self.path.push(vertex);
        self.nodes.push(self.partition.node());
        self.partition.single_out(vertex);
    }

    fn leaf(&self) -> Vec<Vertex> {
        (0..self.graph.order()).map(|cell| self.partition.members(cell)[0]).collect()
    }

    /// Goes on through `start`, and then any way. `traces` are those of the way here.
    fn reach_leaf(&mut self, start: &[Vertex], mut traces: Vec<Vec<u64>>, is_trunk: bool) -> Result<Goal, Stop> {
        let mut start = start.iter().copied();
        while let Some(cell) = self.partition.target() {
            self.single_out(start.next().unwrap_or(self.partition.members(cell)[0]));
            self.partition.finish()?;
            traces.push(self.partition.trace.clone());
        }
        self.budget.work(5 * self.graph.order() + 30 * traces.len())?;
        Ok(Goal { path: self.path.clone(), traces, leaf: self.leaf(), form: OnceCell::new(), is_trunk })
    }

    /// Moves to the child if its trace is the goal's.
    fn enter(&mut self, vertex: Vertex, goal: &Goal) -> Result<bool, Stop> {
        let depth = self.path.len();
        self.single_out(vertex);
        match self.partition.compare(&goal.traces[depth])? {
            Ordering::Equal => return self.partition.finish().map(|()| true),
            Ordering::Greater if goal.is_trunk => {
                let is_best = match &self.challenger {
                    Some(other) if other.depth == depth => self.partition.compare(&other.trace)?.is_gt(),
                    other => other.as_ref().is_none_or(|other| depth < other.depth),
                };
                if is_best {
                    self.partition.finish()?;
                    let trace = self.partition.trace.clone();
                    self.challenger = Some(Challenger { depth, path: self.path.clone(), trace });
                }
            }
            _ => {}
        }
        self.back_to(depth);
        Ok(false)
    }

    /// The goal's own vertex comes first, since an automorphism then tends to move few vertices.
    fn enter_any(&mut self, cell: usize, goal: &Goal) -> Result<bool, Stop> {
        let own = goal.path[self.path.len()];
        let first = if self.partition.cell_of(own) == cell { own } else { self.partition.members(cell)[0] };
        if self.enter(first, goal)? {
            return Ok(true);
        }
        for vertex in self.partition.members(cell).to_vec() {
            if vertex != first && self.enter(vertex, goal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn challenge_by_form(&mut self, trunk: &Goal) -> Result<(), Stop> {
        let depth = self.path.len();
        let best = match (&self.challenger, trunk.form.get()) {
            (Some(other), _) if other.depth < depth => return Ok(()),
            (Some(other), _) => &other.trace,
            (None, Some(form)) => form,
            (None, None) => {
                let form = form(self.graph, &trunk.leaf, self.budget)?;
                trunk.form.get_or_init(|| form)
            }
        };
        let trace = form(self.graph, &self.leaf(), self.budget)?;
        if trace > *best {
            self.challenger = Some(Challenger { depth, path: self.path.clone(), trace });
        }
        Ok(())
    }

    /// Searches below the node just entered, for an automorphism that takes the goal's path into it. The two paths
    /// forked at a node with `fork` cells. A search for the trunk that finds none leaves its branches.
    fn explore(&mut self, goal: &Goal, fork: usize) -> Result<Option<Cycles>, Stop> {
        if self.nesting == NESTING_LIMIT {
            return Err(Stop::Limit("the search for automorphisms branches more than 200 times on one path"));
        }
        let (top, slot) = (self.path.len(), self.branches.len());
        if let Some(cycles) = self.dive(goal, fork)? {
            return Ok(Some(cycles));
        }
        let path = self.path[top - 1..].to_vec();
        self.branches.extend(goal.is_trunk.then(Branch::default));
        let mut automorphisms = Vec::new();
        if path.len() > 1 {
            self.budget.allocate(self.graph.order() as u64, 40)?;
            self.budget.work(self.graph.order())?;
            let mut climb = Climb::new(self.graph.order());
            for step in (1..path.len()).rev() {
                self.back_to(top + step - 1);
                self.nesting += 1;
                let found = self.try_siblings(&path[step..], goal, Some(fork), &mut climb)?;
                self.nesting -= 1;
                if found.is_some() {
                    self.branches.truncate(slot);
                    return Ok(found);
                }
            }
            automorphisms = climb.automorphisms;
        }
        if goal.is_trunk {
            self.branches[slot] = Branch { depth: top - 1, path, automorphisms };
        }
        Ok(None)
    }

    /// Follows the goal's traces as far as one path can.
    fn dive(&mut self, goal: &Goal, fork: usize) -> Result<Option<Cycles>, Stop> {
        let (mut single, mut guessed) = (fork, 0);
        loop {
            let (cells, target) = (&self.partition.cells, self.partition.target());
            single += cells[single..].iter().take_while(|cell| cell.len == 1).count();
            // Doubling keeps the failed guesses within a constant factor.
            if single == cells.len() && (single - fork >= 2 * guessed || target.is_none()) {
                guessed = single - fork;
                if let Some(cycles) = self.guesser.guess(self.graph, &self.partition, &goal.leaf, fork, self.budget)? {
                    return Ok(Some(cycles));
                }
            }
            match target {
                Some(cell) if self.enter_any(cell, goal)? => {}
                None if goal.is_trunk => return self.challenge_by_form(goal).map(|()| None),
                _ => return Ok(None),
            }
        }
    }

    /// Tries one child from each orbit but that of `below[0]`, where `below` is the path that was just left. Without a
    /// `fork` this node is on the goal's own path.
    fn try_siblings(
        &mut self,
        below: &[Vertex],
        goal: &Goal,
        fork: Option<usize>,
        climb: &mut Climb,
    ) -> Result<Option<Cycles>, Stop> {
        let (depth, here, cell) = (self.path.len(), self.partition.cells.len(), self.partition.cell_of(below[0]));
        climb.orbits.start_node();
        climb.orbits.see(below[0]);
        // One sibling often joins up the whole cell, which can be huge, so they are listed in growing batches.
        let mut batch = 1;
        while climb.orbits.seen < self.partition.members(cell).len() {
            if depth == 0 && batch >= self.patience && self.challenger.as_ref().is_some_and(|best| best.depth == 0) {
                self.patience = batch.saturating_mul(8);
                break;
            }
            let members = self.partition.members(cell).iter().copied();
            let mut scanned = 0;
            let unseen = members.inspect(|_| scanned += 1).filter(|&vertex| !climb.orbits.is_seen(vertex));
            let unseen: Vec<_> = unseen.take(batch).collect();
            self.budget.work(5 * scanned)?;
            batch = batch.saturating_mul(8);
            for vertex in unseen {
                if !climb.orbits.see(vertex) || !self.enter(vertex, goal)? {
                    continue;
                }
                if fork.is_some() && climb.own.is_none() {
                    self.back_to(depth);
                    climb.own = Some(self.reach_leaf(below, goal.traces[..depth].to_vec(), false)?);
                    self.back_to(depth);
                    self.enter(vertex, goal)?;
                }
                let automorphism = self.explore(climb.own.as_ref().unwrap_or(goal), here)?;
                self.back_to(depth);
                if let Some(cycles) = automorphism {
                    climb.orbits.merge_cycles(&cycles);
                    climb.automorphisms.push((depth, cycles));
                } else if let Some(fork) = fork {
                    self.enter(vertex, goal)?;
                    if let Some(cycles) = self.explore(goal, fork)? {
                        return Ok(Some(cycles));
                    }
                    self.back_to(depth);
                }
            }
        }
        climb.orbit_sizes.push(climb.orbits.size(below[0]));
        Ok(None)
    }
}
