//! Graphs with given degrees.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Error, Integer, fields};

use super::lemmas::{degrees, wrong};
use crate::{Checked, require};

fields! {
    pub struct Degrees {
        /// Of the vertices from 0 on, in any order. Beside `in_degrees`, the out-degrees.
        degrees: Vec<u32>,
        /// Asks for a directed graph.
        in_degrees: Option<Vec<u32>>,
    } => Degrees::settle;

    /// These vertices need more ends of edges than a simple graph can give them.
    pub struct Inequality { vertices: Vec<u32>, needed: Integer, possible: Integer }

    pub struct Realised {
        value: Option<Graph>,
        /// If the sums rule a graph out: the odd sum of the degrees, or the unequal sums out and in.
        sums: Option<Vec<Integer>>,
        /// Otherwise, if there is no graph: the inequality of Erdős and Gallai, or of Fulkerson, that fails.
        violated: Option<Inequality>,
    }
}

impl Degrees {
    fn settle(&mut self) -> Result<(), Error> {
        if self.in_degrees.as_ref().is_some_and(|in_degrees| in_degrees.len() != self.degrees.len()) {
            return Err(Error::invalid("there is not one for each of `degrees`", "").at("in_degrees"));
        }
        Ok(())
    }
}

pub(super) fn realised(
    Degrees { degrees: out, in_degrees }: &Degrees,
    answer: &Realised,
    (): &(),
    budget: &Budget,
) -> Checked {
    budget.work(out.len() * 20)?;
    let sum = |degrees: &[u32]| degrees.iter().map(|degree| u64::from(*degree)).sum::<u64>();
    match answer {
        Realised { value: Some(graph), sums: None, violated: None } => {
            require(graph.is_directed() == in_degrees.is_some(), "the graph is of another kind")?;
            require(graph.first_loop().is_none(), "the graph has a loop")?;
            require(graph.vertices().all(|vertex| graph.label(vertex) == vertex.into()), "the vertices are others")?;
            let counts = |row: fn(&Graph, Vertex) -> &[Vertex]| {
                graph.vertices().map(move |vertex| row(graph, vertex).len() as u32)
            };
            let fits = match in_degrees {
                None => degrees(graph) == *out,
                Some(into) => {
                    counts(Graph::neighbours).eq(out.clone()) && counts(Graph::in_neighbours).eq(into.clone())
                }
            };
            require(fits, "the graph has other degrees")
        }
        Realised { value: None, sums: Some(sums), violated: None } => {
            let found: Vec<Integer> = [out].into_iter().chain(in_degrees).map(|list| sum(list).into()).collect();
            require(*sums == found, "the sums are wrong")?;
            require(
                in_degrees.as_ref().map_or(sum(out) % 2 == 1, |into| sum(into) != sum(out)),
                "the sums allow a graph",
            )
        }
        // An edge from the k vertices ends at one of them, which takes at most k - 1, or at another, which takes at
        // most k. No vertex takes more than its degree.
        Realised { value: None, sums: None, violated: Some(Inequality { vertices, needed, possible }) } => {
            let is_listed = vertices.is_sorted_by(|a, b| a < b) && vertices.iter().all(|at| (*at as usize) < out.len());
            require(is_listed, "the vertices are not a rising list")?;
            let (k, into) = (vertices.len() as u32, in_degrees.as_ref().unwrap_or(out));
            let taken = |(vertex, degree): (u32, &u32)| match (vertices.binary_search(&vertex).is_ok(), in_degrees) {
                (true, None) => k - 1,
                (is_inside, _) => (k - u32::from(is_inside)).min(*degree),
            };
            let wanted = sum(&Vec::from_iter(vertices.iter().map(|vertex| out[*vertex as usize])));
            let available = sum(&Vec::from_iter((0..).zip(into).map(taken)));
            require(*needed == wanted.into() && *possible == available.into(), "the inequality's sides are wrong")?;
            require(wanted > available, "the inequality holds")
        }
        _ => Err(wrong("the answer lacks its witness")),
    }
}
