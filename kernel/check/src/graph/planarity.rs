//! Planarity, in which directions, loops and parallel edges play no part.

use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Budget, fields};

use super::lemmas::{Way, all_known, flood, underlying, wrong};
use super::{Ends, PerVertex};
use crate::{Checked, require};

fields! {
    pub struct Planar {
        value: bool,
        /// If planar: each vertex's neighbours in clockwise order.
        embedding: Option<PerVertex<Vec<Label>>>,
        /// If not: "K5" or "K3,3".
        obstacle: Option<String>,
        /// The edges of a subdivision of the obstacle.
        subdivision: Option<Vec<Ends>>,
        /// Those of its vertices that have more than two edges.
        branch_vertices: Option<Vec<Label>>,
    }
}

pub(super) fn planar(graph: &Graph, answer: &Planar, budget: &Budget) -> Checked {
    match answer {
        Planar {
            value: true,
            embedding: Some(embedding),
            obstacle: None,
            subdivision: None,
            branch_vertices: None,
        } => embedded(graph, embedding, budget),
        Planar {
            value: false,
            embedding: None,
            obstacle: Some(obstacle),
            subdivision: Some(edges),
            branch_vertices: Some(branches),
        } => subdivided(graph, obstacle, edges, branches, budget),
        _ => Err(wrong("the answer lacks its witness")),
    }
}

/// The cyclic orders put each component that has an edge on a surface where V - E + F = 2 - 2*genus. The sum is twice
/// their number only if every surface is a sphere.
fn embedded(graph: &Graph, embedding: &PerVertex<Vec<Label>>, budget: &Budget) -> Checked {
    let plain = underlying(graph, budget)?;
    // An edge has two darts, and each leads on to the next one around its face.
    let dart =
        |from: Vertex, to: Vertex| Some(2 * *plain.edges_between(from, to).first()? as usize + usize::from(from < to));
    let mut following = vec![None; 2 * plain.size()];
    for (vertex, around) in (0..).zip(embedding.in_order(graph)?) {
        budget.work(20 + around.len() * 100)?;
        let around = all_known(graph, around)?;
        require(around.len() == plain.neighbours(vertex).len(), "a vertex has other neighbours")?;
        for (from, to) in around.iter().zip(around.iter().cycle().skip(1)) {
            let arriving = dart(*from, vertex).ok_or_else(|| wrong("a vertex has other neighbours"))?;
            require(following[arriving].is_none(), "a neighbour is listed twice")?;
            following[arriving] = dart(vertex, *to);
        }
    }
    let mut faces = 0;
    for start in 0..2 * plain.size() {
        let mut dart = start;
        faces += usize::from(following[dart].is_some());
        while let Some(next) = following[dart].take() {
            budget.work(10)?;
            dart = next;
        }
    }
    let (mut is_closed, mut vertices, mut components) = (vec![false; plain.order()], 0, 0);
    for (start, _) in plain.edges() {
        let found = flood(&plain, *start, Way::Forward, &mut is_closed, budget)?;
        (vertices, components) = (vertices + found, components + usize::from(found > 0));
    }
    require(vertices + faces == plain.size() + 2 * components, "the faces do not satisfy Euler's formula")
}

/// With the vertices of degree 2 smoothed away, a simple graph remains. One with 5 vertices of degree 4 is K5, and one
/// with 6 of degree 3 and no triangle is K3,3. Neither is planar, nor is a graph that holds a subdivision of one.
fn subdivided(graph: &Graph, obstacle: &str, edges: &[Ends], branches: &[Label], budget: &Budget) -> Checked {
    let listed: Vec<_> = edges.iter().map(|ends| ends.edge(graph)).collect::<Checked<_>>()?;
    let part = Graph::new(graph.order(), listed, false, budget)?;
    require(part.size() == edges.len() && part.first_loop().is_none(), "an edge is a loop or is listed twice")?;
    let degree = |vertex: Vertex| part.neighbours(vertex).len();
    let corners: Vec<_> = part.vertices().filter(|vertex| !matches!(degree(*vertex), 0 | 2)).collect();
    require(*branches == graph.labels_of(corners.clone()), "the branch vertices are others")?;
    let is_regular = |wanted: usize| corners.iter().all(|corner| degree(*corner) == wanted);
    let fits = matches!((obstacle, corners.len()), ("K5", 5)) && is_regular(4)
        || matches!((obstacle, corners.len()), ("K3,3", 6)) && is_regular(3);
    require(fits, "the degrees are not the obstacle's")?;
    let (mut joined, mut walked) = (vec![0u8; corners.len()], 0);
    for (start, &corner) in corners.iter().enumerate() {
        for &first in part.neighbours(corner) {
            let (mut previous, mut at) = (corner, first);
            walked += 1;
            while let [one, other] = *part.neighbours(at) {
                budget.work(10)?;
                (previous, at, walked) = (at, if one == previous { other } else { one }, walked + 1);
            }
            let end = corners.partition_point(|corner| *corner < at);
            require(end != start && joined[start] >> end & 1 == 0, "two paths join the same branch vertices")?;
            joined[start] |= 1 << end;
        }
    }
    require(walked == 2 * part.size(), "some edges are on no path")?;
    let has_triangle =
        joined.iter().any(|row| (0..corners.len()).any(|end| row >> end & 1 == 1 && row & joined[end] != 0));
    require(obstacle == "K5" || !has_triangle, "the paths form a prism")
}
