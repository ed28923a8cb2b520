//! Maximum matchings, by Edmonds's blossoms from a greedy start.

use jacobian_values::graph::{Edge, Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::NONE;
use super::cores::degrees;
use super::search::Direction;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    Even,
    Odd,
    /// In a tree that held no augmenting path. No later path can enter it.
    Spent,
}

struct Matcher<'a> {
    graph: &'a Graph,
    mates: Vec<Vertex>,
    states: Vec<State>,
    /// The next vertex towards the root, along an unmatched edge.
    links: Vec<Vertex>,
    /// A union-find forest, whose roots are the blossoms' bases.
    bases: Vec<Vertex>,
    climbs: Vec<u64>,
    climb: u64,
    tree: Vec<Vertex>,
    evens: Vec<Vertex>,
}

/// The matching, and a Tutte-Berge barrier: the odd vertices of the trees that held no augmenting path.
pub fn maximum_matching(graph: &Graph, budget: &Budget) -> Result<(Vec<Edge>, Vec<Vertex>), Stop> {
    let order = graph.order();
    let mut matcher = Matcher {
        graph,
        mates: greedy(graph, budget)?,
        states: vec![State::Outside; order],
        links: vec![NONE; order],
        bases: graph.vertices().collect(),
        climbs: vec![0; order],
        climb: 0,
        tree: Vec::new(),
        evens: Vec::new(),
    };
    let mut barrier = Vec::new();
    for root in graph.vertices() {
        if matcher.mates[root as usize] != NONE {
            continue;
        }
        let is_spent = !matcher.augment(root, budget)?;
        for vertex in matcher.tree.drain(..) {
            let state = std::mem::replace(
                &mut matcher.states[vertex as usize],
                if is_spent { State::Spent } else { State::Outside },
            );
            barrier.extend((is_spent && state == State::Odd).then_some(vertex));
            matcher.bases[vertex as usize] = vertex;
        }
    }
    barrier.sort_unstable();
    let pairs = (0..).zip(matcher.mates).filter(|(vertex, mate)| vertex < mate && *mate != NONE);
    Ok((pairs.map(|(u, v)| if graph.has_edge(u, v) { (u, v) } else { (v, u) }).collect(), barrier))
}

/// Karp and Sipser: a vertex with one free neighbour takes it, and only otherwise is a choice made.
fn greedy(graph: &Graph, budget: &Budget) -> Result<Vec<Vertex>, Stop> {
    let (mut mates, mut free) = (vec![NONE; graph.order()], degrees(graph));
    let mut pending: Vec<_> = graph.vertices().rev().collect();
    pending.extend(graph.vertices().filter(|vertex| free[*vertex as usize] == 1));
    let others = |vertex| {
        Direction::Any.rows(graph, vertex).into_iter().flatten().copied().filter(move |other| *other != vertex)
    };
    while let Some(vertex) = pending.pop() {
        if mates[vertex as usize] != NONE {
            continue;
        }
        let mate =
            others(vertex).filter(|other| mates[*other as usize] == NONE).min_by_key(|other| free[*other as usize]);
        let Some(mate) = mate else { continue };
        (mates[vertex as usize], mates[mate as usize]) = (mate, vertex);
        for other in others(vertex).chain(others(mate)) {
            budget.work(10)?;
            free[other as usize] -= 1;
            pending.extend((free[other as usize] == 1).then_some(other));
        }
    }
    Ok(mates)
}

impl Matcher<'_> {
    fn base(&mut self, mut vertex: Vertex) -> Vertex {
        while self.bases[vertex as usize] != vertex {
            self.bases[vertex as usize] = self.bases[self.bases[vertex as usize] as usize];
            vertex = self.bases[vertex as usize];
        }
        vertex
    }

    fn enter(&mut self, vertex: Vertex, state: State) {
        if std::mem::replace(&mut self.states[vertex as usize], state) == State::Outside {
            self.tree.push(vertex);
        }
        self.evens.extend((state == State::Even).then_some(vertex));
    }

    /// Grows an alternating tree, and says whether it held an augmenting path.
    fn augment(&mut self, root: Vertex, budget: &Budget) -> Result<bool, Stop> {
        self.evens.clear();
        self.enter(root, State::Even);
        let mut done = 0;
        while let Some(&vertex) = self.evens.get(done) {
            done += 1;
            for &next in Direction::Any.rows(self.graph, vertex).into_iter().flatten() {
                budget.work(10)?;
                match (self.states[next as usize], self.mates[next as usize]) {
                    (State::Outside, NONE) => {
                        self.links[next as usize] = vertex;
                        self.flip(next);
                        return Ok(true);
                    }
                    (State::Outside, mate) => {
                        self.links[next as usize] = vertex;
                        self.enter(next, State::Odd);
                        self.enter(mate, State::Even);
                    }
                    (State::Even, _) if self.base(vertex) != self.base(next) => {
                        let base = self.common_base(vertex, next);
                        let inside = [self.relink(vertex, next, base), self.relink(next, vertex, base)].concat();
                        budget.work(10 * inside.len())?;
                        for member in inside {
                            let inner_base = self.base(member);
                            self.bases[inner_base as usize] = base;
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(false)
    }

    fn flip(&mut self, mut odd: Vertex) {
        while odd != NONE {
            let even = self.links[odd as usize];
            self.mates[odd as usize] = even;
            odd = std::mem::replace(&mut self.mates[even as usize], odd);
        }
    }

    /// The two climb in turn, so neither goes far past the answer.
    fn common_base(&mut self, mut one: Vertex, mut other: Vertex) -> Vertex {
        self.climb += 1;
        loop {
            if one != NONE {
                let base = self.base(one);
                if std::mem::replace(&mut self.climbs[base as usize], self.climb) == self.climb {
                    return base;
                }
                one = self.links.get(self.mates[base as usize] as usize).copied().unwrap_or(NONE);
            }
            std::mem::swap(&mut one, &mut other);
        }
    }

    /// Lets the way from `even` up to `base` be taken the other way round the blossom, and gives its vertices.
    fn relink(&mut self, mut even: Vertex, mut across: Vertex, base: Vertex) -> Vec<Vertex> {
        let mut passed = Vec::new();
        while self.base(even) != base {
            self.links[even as usize] = across;
            across = self.mates[even as usize];
            if self.states[across as usize] == State::Odd {
                self.enter(across, State::Even);
            }
            passed.extend([even, across]);
            even = self.links[across as usize];
        }
        passed
    }
}
