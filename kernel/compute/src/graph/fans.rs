//! Disjoint paths from one vertex to a set of goals. A search touches only what it visits, so short paths cost little.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::NONE;
use super::search::Direction;

pub(super) struct Fan<'a> {
    pub start: Vertex,
    pub direction: Direction,
    pub is_goal: &'a [bool],
    pub wanted: usize,
}

/// The place of each step's end in its start's row.
pub(super) type Steps<'a> = Option<&'a mut Vec<u32>>;

/// Paths that share only their start. Each vertex has an entrance and an exit, between which one path may pass.
pub(super) struct VertexFans<'a> {
    graph: &'a Graph,
    /// Where the path through each vertex comes from.
    previous: Vec<Vertex>,
    /// The exit from which the search came to each entrance, and the entrance from which it came to each exit.
    entered_from: Vec<Vertex>,
    left_from: Vec<Vertex>,
    entrances: Vec<Vertex>,
    exits: Vec<Vertex>,
    used: Vec<Vertex>,
    ends: Vec<Vertex>,
}

impl<'a> VertexFans<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let ([previous, entered_from, left_from], [entrances, exits, used, ends]) =
            ([(); 3].map(|()| vec![NONE; graph.order()]), Default::default());
        VertexFans { graph, previous, entered_from, left_from, entrances, exits, used, ends }
    }

    /// If there are too few paths, as many vertices as there are paths, which meet them all.
    pub fn find(&mut self, fan: &Fan, steps: Steps, budget: &Budget) -> Result<Option<Vec<Vertex>>, Stop> {
        self.used.drain(..).for_each(|vertex| self.previous[vertex as usize] = NONE);
        self.ends.clear();
        self.take_short_paths(fan, budget)?;
        while self.ends.len() < fan.wanted {
            let Some(end) = self.search(fan, budget)? else {
                let is_stuck = |vertex: &Vertex| self.left_from[*vertex as usize] == NONE;
                return Ok(Some(self.entrances.iter().copied().filter(is_stuck).collect()));
            };
            self.augment(fan.start, end);
        }
        if let Some(steps) = steps {
            for &end in &self.ends {
                let (first, mut at) = (steps.len(), end);
                while at != fan.start {
                    let from = self.previous[at as usize];
                    steps.push(fan.direction.row(self.graph, from).partition_point(|other| *other < at) as u32);
                    at = from;
                }
                steps[first..].reverse();
            }
        }
        Ok(None)
    }

    fn take(&mut self, from: Vertex, to: Vertex) {
        self.previous[to as usize] = from;
        self.used.push(to);
    }

    /// In a dense graph, paths of one or two edges nearly always suffice.
    fn take_short_paths(&mut self, fan: &Fan, budget: &Budget) -> Result<(), Stop> {
        let (graph, start) = (self.graph, fan.start);
        let row = fan.direction.row(graph, start);
        budget.work(20 + 2 * row.len())?;
        for &next in row {
            if fan.is_goal[next as usize] && self.previous[next as usize] == NONE && self.ends.len() < fan.wanted {
                self.take(start, next);
                self.ends.push(next);
            }
        }
        // The goals before the last one taken are mostly taken too, so each row is read from there on first.
        let mut last = 0;
        for &middle in row {
            if self.ends.len() == fan.wanted {
                break;
            }
            if middle != start && self.previous[middle as usize] == NONE {
                let onward = fan.direction.row(graph, middle);
                let (early, late) = onward.split_at(onward.partition_point(|end| *end < last));
                budget.work(20 + onward.len() / 4)?;
                let is_free = |end: &&Vertex| fan.is_goal[**end as usize] && self.previous[**end as usize] == NONE;
                if let Some(&end) = late.iter().find(is_free).or_else(|| early.iter().find(is_free)) {
                    self.take(start, middle);
                    self.take(middle, end);
                    self.ends.push(end);
                    last = end;
                }
            }
        }
        Ok(())
    }

    /// A free goal that one more path can reach, if the others make way.
    fn search(&mut self, fan: &Fan, budget: &Budget) -> Result<Option<Vertex>, Stop> {
        self.entrances.drain(..).for_each(|vertex| self.entered_from[vertex as usize] = NONE);
        self.exits.drain(..).for_each(|vertex| self.left_from[vertex as usize] = NONE);
        self.left_from[fan.start as usize] = fan.start;
        self.exits.push(fan.start);
        let mut done = 0;
        while let Some(&vertex) = self.exits.get(done) {
            done += 1;
            let row = fan.direction.row(self.graph, vertex);
            budget.work(10 + 3 * row.len())?;
            // Going back through a vertex frees it.
            let back = (self.previous[vertex as usize] != NONE).then_some(&vertex);
            for &next in row.iter().chain(back) {
                if next == fan.start || self.entered_from[next as usize] != NONE {
                    continue;
                }
                self.entered_from[next as usize] = vertex;
                self.entrances.push(next);
                let exit = match self.previous[next as usize] {
                    NONE if fan.is_goal[next as usize] => return Ok(Some(next)),
                    NONE => next,
                    previous => previous,
                };
                if self.left_from[exit as usize] == NONE {
                    self.left_from[exit as usize] = next;
                    self.exits.push(exit);
                }
            }
        }
        Ok(None)
    }

    fn augment(&mut self, start: Vertex, end: Vertex) {
        self.ends.push(end);
        let mut entrance = end;
        while entrance != start {
            let exit = self.entered_from[entrance as usize];
            self.take(if exit == entrance { NONE } else { exit }, entrance);
            entrance = self.left_from[exit as usize];
        }
    }
}

/// Paths that share no edge.
pub(super) struct EdgeFans<'a> {
    graph: &'a Graph,
    /// The end at which a path enters each edge.
    tails: Vec<Vertex>,
    used: Vec<u32>,
    /// The vertex and the edge by which the search came to each vertex.
    arrivals: Vec<(Vertex, u32)>,
    reached: Vec<Vertex>,
}

impl<'a> EdgeFans<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let (tails, arrivals) = (vec![NONE; graph.size()], vec![(NONE, NONE); graph.order()]);
        EdgeFans { graph, tails, used: Vec::new(), arrivals, reached: Vec::new() }
    }

    /// If there are too few paths, their number, and the start's side of a cut with that many edges.
    pub fn find(&mut self, fan: &Fan, steps: Steps, budget: &Budget) -> Result<Option<(usize, Vec<Vertex>)>, Stop> {
        self.used.drain(..).for_each(|edge| self.tails[edge as usize] = NONE);
        for found in self.take_short_paths(fan, budget)?..fan.wanted {
            let Some(mut at) = self.search(fan, budget)? else { return Ok(Some((found, self.reached.clone()))) };
            while at != fan.start {
                let (from, edge) = self.arrivals[at as usize];
                self.take(if self.tails[edge as usize] == at { NONE } else { from }, edge);
                at = from;
            }
        }
        if let Some(steps) = steps {
            let mut first_step = 0;
            for _ in 0..fan.wanted {
                let mut at = fan.start;
                while !fan.is_goal[at as usize] {
                    let (edges, skipped) =
                        (fan.direction.edges(self.graph, at), if at == fan.start { first_step } else { 0 });
                    let step = (skipped..edges.len()).find(|step| self.tails[edges[*step] as usize] == at);
                    let step = step.expect("as many paths leave a vertex as enter it");
                    budget.work(10 + step - skipped)?;
                    first_step = if at == fan.start { step } else { first_step };
                    self.tails[edges[step] as usize] = NONE;
                    steps.push(step as u32);
                    at = fan.direction.row(self.graph, at)[step];
                }
            }
        }
        Ok(None)
    }

    fn take(&mut self, tail: Vertex, edge: u32) {
        self.tails[edge as usize] = tail;
        self.used.push(edge);
    }

    fn take_short_paths(&mut self, fan: &Fan, budget: &Budget) -> Result<usize, Stop> {
        let (graph, mut found) = (self.graph, 0);
        let arcs = |vertex| fan.direction.row(graph, vertex).iter().zip(fan.direction.edges(graph, vertex));
        budget.work(20 + 2 * arcs(fan.start).len())?;
        for (_, edge) in arcs(fan.start).filter(|(end, _)| fan.is_goal[**end as usize]).take(fan.wanted) {
            self.take(fan.start, *edge);
            found += 1;
        }
        for (&middle, edge) in arcs(fan.start).filter(|(end, _)| !fan.is_goal[**end as usize] && **end != fan.start) {
            if found == fan.wanted {
                break;
            }
            budget.work(20 + arcs(middle).len() / 4)?;
            let is_free =
                |(end, edge): &(&Vertex, &u32)| fan.is_goal[**end as usize] && self.tails[**edge as usize] == NONE;
            if let Some((_, onward)) = arcs(middle).find(is_free) {
                self.take(fan.start, *edge);
                self.take(middle, *onward);
                found += 1;
            }
        }
        Ok(found)
    }

    fn search(&mut self, fan: &Fan, budget: &Budget) -> Result<Option<Vertex>, Stop> {
        self.reached.drain(..).for_each(|vertex| self.arrivals[vertex as usize].0 = NONE);
        self.arrivals[fan.start as usize].0 = fan.start;
        self.reached.push(fan.start);
        let (graph, mut done) = (self.graph, 0);
        let directions = [fan.direction, fan.direction.reversed()];
        while let Some(&vertex) = self.reached.get(done) {
            done += 1;
            for &direction in &directions[..1 + usize::from(graph.is_directed())] {
                let row = direction.row(graph, vertex);
                budget.work(10 + 3 * row.len())?;
                for (&next, &edge) in row.iter().zip(direction.edges(graph, vertex)) {
                    // An arc can be taken backwards only to undo a path.
                    let is_open = || match self.tails[edge as usize] {
                        NONE => direction == fan.direction,
                        tail => tail == next,
                    };
                    if self.arrivals[next as usize].0 == NONE && is_open() {
                        self.arrivals[next as usize] = (vertex, edge);
                        self.reached.push(next);
                        if fan.is_goal[next as usize] {
                            return Ok(Some(next));
                        }
                    }
                }
            }
        }
        Ok(None)
    }
}
