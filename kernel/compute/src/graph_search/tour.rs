//! Hamiltonian cycles and paths: covers by cycles, with a cut added for each cycle until one is a tour.

use jacobian_values::cnf::Literal;
use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::Adjacency;
use super::tour_building::{by_rotation, cycle_cover, cycles, patch};
use crate::sat::{Answer, Solver};
use crate::sets::Sets;

pub enum Tour {
    Found(Vec<Vertex>),
    TooSmall,
    /// Vertices with too few successors.
    Crowded(Vec<Vertex>),
    /// No cover by cycles crosses all of these.
    Cuts(Vec<Vec<Vertex>>),
}

/// A path is a tour through one more vertex, the last, which is joined to all the others.
pub fn find(graph: &Graph, is_path: bool, solver: &dyn Solver, budget: &Budget) -> Result<Tour, Stop> {
    if !is_path && graph.order() < 3 - usize::from(graph.is_directed()) {
        return Ok(Tour::TooSmall);
    }
    let hub = graph.order() as Vertex;
    budget.work(50 * (graph.order() + graph.size()))?;
    let mut arcs: Adjacency = graph.vertices().map(|vertex| graph.neighbours(vertex).to_vec()).collect();
    (0..).zip(&mut arcs).for_each(|(vertex, ends)| ends.retain(|end| *end != vertex));
    if is_path {
        arcs.iter_mut().for_each(|ends| ends.push(hub));
        arcs.push(graph.vertices().collect());
    }
    let mut tour = search(graph, &arcs, solver, budget)?;
    if let Tour::Found(vertices) = &mut tour {
        let start = vertices.iter().position(|vertex| *vertex == if is_path { hub } else { 0 });
        vertices.rotate_left(start.unwrap_or_default());
        vertices.retain(|vertex| *vertex != hub);
    }
    Ok(tour)
}

fn search(graph: &Graph, arcs: &Adjacency, solver: &dyn Solver, budget: &Budget) -> Result<Tour, Stop> {
    let is_symmetric = !graph.is_directed();
    let mut next = match cycle_cover(arcs, budget)? {
        Ok(next) => next,
        Err(crowded) => return Ok(Tour::Crowded(crowded)),
    };
    let mut cuts = separated_parts(graph, arcs.len() > graph.order());
    if cuts.is_empty() {
        patch(arcs, is_symmetric, &mut next, budget)?;
        if let Ok([tour]) = <[_; 1]>::try_from(cycles(&next)) {
            return Ok(Tour::Found(tour));
        }
        if is_symmetric && let Some(tour) = by_rotation(arcs, budget)? {
            return Ok(Tour::Found(tour));
        }
    }
    budget.allocate(graph.size() as u64, 2000)?;
    let mut formula = solver.incremental(budget);
    let all: Vec<_> = (0..).zip(arcs).flat_map(|(from, ends)| ends.iter().map(move |to| (from, *to))).collect();
    let variables = formula.fresh(all.len())?;
    let mut choices = vec![Vec::new(); 2 * arcs.len()];
    for (&(from, to), variable) in all.iter().zip(&variables) {
        choices[2 * from as usize].push(*variable);
        choices[2 * to as usize + 1].push(*variable);
        if let (true, Ok(back)) = (from < to && arcs.len() > 2, all.binary_search(&(to, from))) {
            formula.add(&[-variable, -variables[back]])?;
        }
    }
    choices.iter().try_for_each(|choices| formula.exactly_one(choices))?;
    let mut stated = 0;
    loop {
        for cut in &cuts[std::mem::replace(&mut stated, cuts.len())..] {
            budget.work(10 * all.len())?;
            let mut is_in = vec![false; arcs.len()];
            cut.iter().for_each(|vertex| is_in[*vertex as usize] = true);
            for sides in [(true, false), (false, true)] {
                let crossing =
                    all.iter().zip(&variables).filter(|((u, v), _)| (is_in[*u as usize], is_in[*v as usize]) == sides);
                formula.add(&crossing.map(|(_, variable)| *variable).collect::<Vec<Literal>>())?;
            }
        }
        let Answer::Model(is_used) = formula.solve(&[])? else { return Ok(Tour::Cuts(cuts)) };
        all.iter().zip(is_used).filter(|(_, is_used)| *is_used).for_each(|((from, to), _)| next[*from as usize] = *to);
        patch(arcs, is_symmetric, &mut next, budget)?;
        match <[_; 1]>::try_from(cycles(&next)) {
            Ok([tour]) => return Ok(Tour::Found(tour)),
            Err(several) => cuts.extend(several),
        }
    }
}

/// Sets that show at once that there is no tour, since it would have to leave each for the same vertex or for none.
fn separated_parts(graph: &Graph, has_hub: bool) -> Vec<Vec<Vertex>> {
    let mut sets = Sets::new(graph.order());
    graph.edges().iter().for_each(|(u, v)| _ = sets.join(*u, *v));
    let mut parts = sets.groups(graph.vertices());
    if parts.len() > 1 {
        parts.truncate(2);
        return parts;
    }
    for onward in [Graph::neighbours, Graph::in_neighbours].into_iter().filter(|_| graph.is_directed() && !has_hub) {
        let (mut reached, mut is_reached) = (vec![0], vec![false; graph.order()]);
        is_reached[0] = true;
        for index in 0.. {
            let Some(vertex) = reached.get(index) else { break };
            reached.extend(
                onward(graph, *vertex).iter().filter(|v| !std::mem::replace(&mut is_reached[**v as usize], true)),
            );
        }
        if reached.len() < graph.order() {
            return vec![reached];
        }
    }
    Vec::new()
}
