//! Spanning trees, and paths between two vertices.

use jacobian_values::graph::{Graph, Label, Network, Vertex};
use jacobian_values::{Budget, Error, Integer, Matrix, fields};
use num_traits::{One, Zero};

use super::inputs::named;
use super::lemmas::{Way, known, reaches_all};
use super::metric::steps;
use crate::matrix::{Divisor, require_determinant};
use crate::{Checked, Only, require};

fields! {
    pub struct TreeQuery {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
        /// In a directed graph, count only the trees that lead away from this vertex.
        root: Option<Label>,
    } => TreeQuery::settle;

    pub struct TreeProof { divisor: Option<Divisor> }

    pub struct PathQuery {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
        source: Label,
        target: Label,
        /// The most edges that a path may have.
        max_length: Option<u32>,
        /// How many paths to pass over. Send `next_offset` here to go on.
        offset: Option<u32>,
        /// The most paths to list. By default 20.
        limit: Option<u32>,
    } => PathQuery::settle;

    pub struct Paths {
        /// In lexicographic order of the graph's vertices.
        value: Vec<Vec<Label>>,
        /// Of all the paths, listed or not.
        count: Integer,
        next_offset: Option<Integer>,
    }
}

impl TreeQuery {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.drop_weights();
        self.root.iter().try_for_each(|root| named(&self.graph, root, "root").map(drop))
    }
}

impl PathQuery {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.drop_weights();
        self.graph.require_single_edges().map_err(|error| error.at("graph"))?;
        named(&self.graph, &self.source, "source")?;
        named(&self.graph, &self.target, "target")?;
        self.offset.take_if(|offset| *offset == 0);
        self.limit.get_or_insert(20);
        Ok(())
    }

    /// The places of the paths to list.
    pub fn page(&self) -> std::ops::Range<u64> {
        let offset = u64::from(self.offset.unwrap_or(0));
        offset..offset + u64::from(self.limit.unwrap_or(0))
    }
}

/// Kirchhoff and Tutte: let each row of the Laplacian hold a vertex's arcs in. Then each cofactor of that row counts the
/// trees that lead away from it. So with a first column that marks the roots, the determinant counts the trees of
/// all of them.
pub(super) fn spanning_trees(
    TreeQuery { graph, root }: &TreeQuery,
    Only { value }: &Only<Integer>,
    TreeProof { divisor }: &TreeProof,
    budget: &Budget,
) -> Checked {
    let order = graph.order();
    if order == 0 || !reaches_all(graph, 0, Way::Either, budget)? {
        return require(value.is_zero(), "a graph that is not connected has no spanning tree");
    }
    let root = root.as_ref().map(|root| known(graph, root)).transpose()?.or((!graph.is_directed()).then_some(0));
    let entry = |row: usize, column: usize| match (row as Vertex, column as Vertex) {
        (vertex, 0) => Integer::from(root.is_none_or(|root| root == vertex)),
        (to, from) if from == to => graph.in_neighbours(to).iter().filter(|other| **other != to).count().into(),
        (to, from) => -Integer::from(graph.edges_between(from, to).len()),
    };
    require_determinant(&Matrix::from_fn(order, order, budget, entry)?, value, divisor, budget)
}

pub(super) fn paths(
    input: &PathQuery,
    Paths { value, count, next_offset }: &Paths,
    (): &(),
    budget: &Budget,
) -> Checked {
    let (graph, page) = (&input.graph, input.page());
    let (source, target) = (known(graph, &input.source)?, known(graph, &input.target)?);
    let longest = input.max_length.map_or(graph.order(), |length| length as usize);
    let summed = if input.max_length.is_none() { acyclic_count(graph, source, target, budget)? } else { None };
    let (mut found, mut listed) = (0, value.iter());
    walk(graph, [source, target], longest, budget, &mut |path| {
        if page.contains(&found) {
            require(listed.next() == Some(&graph.labels_of(path.to_vec())), "a path is wrong or missing")?;
        }
        found += 1;
        Ok(summed.is_none() || found < page.end)
    })?;
    require(listed.next().is_none(), "too many paths are listed")?;
    require(*count == summed.unwrap_or(found.into()), "the count is wrong")?;
    require(*next_offset == Some(page.end.into()).filter(|end| end < count), "the next offset is wrong")
}

/// Shows each path in lexicographic order, for as long as `visit` says to go on.
///
/// A vertex from which the walk found no way to the target stays closed, since all its ways lead into the current
/// path. It opens when a vertex that was then on the path is left, unless that one is a dead end too.
fn walk(
    graph: &Graph,
    [source, target]: [Vertex; 2],
    longest: usize,
    budget: &Budget,
    visit: &mut dyn FnMut(&[Vertex]) -> Checked<bool>,
) -> Checked {
    let remaining = steps(graph, target, Way::Backward, budget)?;
    let mut is_closed: Vec<_> = remaining.iter().map(|steps| *steps == u32::MAX).collect();
    let (mut path, mut closed, start) = (Vec::new(), Vec::new(), [source]);
    // The choices left at each depth, how many vertices were closed before, and whether a way may have been seen.
    let mut choices = vec![(start.iter(), 0, false)];
    while let Some((left, _, has_way)) = choices.last_mut() {
        budget.work(10)?;
        match left.next() {
            Some(next) if is_closed[*next as usize] => {}
            Some(&next) if next == target || path.len() + remaining[next as usize] as usize > longest => {
                *has_way = true;
                path.push(next);
                if next == target && path.len() - 1 <= longest && !visit(&path)? {
                    break;
                }
                path.pop();
            }
            Some(&next) => {
                choices.push((graph.neighbours(next).iter(), closed.len(), false));
                is_closed[next as usize] = true;
                closed.push(next);
                path.push(next);
            }
            None => {
                path.pop();
                if let (Some((_, before, true)), Some(parent)) = (choices.pop(), choices.last_mut()) {
                    parent.2 = true;
                    closed.drain(before..).for_each(|vertex| is_closed[vertex as usize] = false);
                }
            }
        }
    }
    Ok(())
}

/// If no cycle leads to the target, every walk to it is a path, and its count is the sum of its predecessors'.
fn acyclic_count(graph: &Graph, source: Vertex, target: Vertex, budget: &Budget) -> Checked<Option<Integer>> {
    let mut waiting: Vec<_> = graph.vertices().map(|vertex| graph.in_neighbours(vertex).len()).collect();
    let mut ready: Vec<_> = graph.vertices().filter(|vertex| waiting[*vertex as usize] == 0).collect();
    let mut counts = vec![Integer::zero(); graph.order()];
    counts[source as usize] = Integer::one();
    let mut total = None;
    while let Some(vertex) = ready.pop() {
        let count = std::mem::take(&mut counts[vertex as usize]);
        for &next in graph.neighbours(vertex) {
            budget.work(30 + count.bits() as usize / 32)?;
            counts[next as usize] += &count;
            waiting[next as usize] -= 1;
            ready.extend((waiting[next as usize] == 0).then_some(next));
        }
        total = total.or((vertex == target).then_some(count));
    }
    Ok(total)
}
