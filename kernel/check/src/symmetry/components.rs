//! A graph's canonical form and automorphisms, from those of its components.
//!
//! An isomorphism takes components to components. So the components' forms in sorted order are canonical, and the group
//! is made of each component's own and of every permutation of equal components. A graph and its complement have the
//! same isomorphisms, so the sparser of the two stands for both, and a join falls apart as a union does.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Integer, Stop};

use super::tree::{Branch, Greatest, Orbits, greatest};
use crate::integer::product_of;
use crate::{Checked, require};

/// One list of branches for each component, by least vertex. They number its vertices from 0 in increasing order.
pub type Forest = Vec<Vec<Branch>>;

/// The components, smallest first and then by form.
pub(super) struct Components(Vec<Component>);

struct Component {
    vertices: Vec<Vertex>,
    leaf: Greatest,
}

impl Component {
    fn form(&self) -> (usize, &[u64]) {
        (self.vertices.len(), &self.leaf.edges)
    }
}

impl Components {
    pub fn of(graph: &Graph, forest: &Forest, budget: &Budget) -> Checked<Self> {
        budget.allocate(graph.order() as u64, 100)?;
        let complement = complement_if_dense(graph, budget)?;
        let graph = complement.as_ref().unwrap_or(graph);
        let mut linked = Orbits::new(graph.order());
        for from in graph.vertices() {
            budget.work(10 + 10 * graph.neighbours(from).len())?;
            graph.neighbours(from).iter().for_each(|&to| linked.join(from, to));
        }
        let sets = linked.sets();
        require(sets.len() == forest.len(), "the certificate does not have one tree for each component")?;
        let (mut components, mut places) = (Vec::new(), vec![0; graph.order()]);
        for (vertices, branches) in sets.into_iter().zip(forest) {
            (0..).zip(&vertices).for_each(|(place, &vertex)| places[vertex as usize] = place);
            let leaf = if vertices.len() == graph.order() {
                greatest(graph, branches, budget)?
            } else {
                greatest(&renumbered(graph, &vertices, &places, budget)?, branches, budget)?
            };
            components.push(Component { vertices, leaf });
        }
        components.arrange_by(|one, other| one.form().cmp(&other.form()));
        Ok(Components(components))
    }

    /// The number of each vertex in the canonical form.
    pub fn numbers(&self) -> Vec<Vertex> {
        let mut numbers = vec![0; self.order()];
        let mut start = 0;
        for Component { vertices, leaf } in &self.0 {
            vertices.iter().zip(&leaf.numbers).for_each(|(&vertex, number)| numbers[vertex as usize] = start + number);
            start += vertices.len() as Vertex;
        }
        numbers
    }

    /// True for isomorphic graphs, and otherwise only for graphs with different numbers of edges.
    pub fn has_form_of(&self, other: &Components) -> bool {
        self.0.iter().map(Component::form).eq(other.0.iter().map(Component::form))
    }

    pub fn automorphism_count(&self, budget: &Budget) -> Result<Integer, Stop> {
        let mut factors: Vec<_> = self.0.iter().flat_map(|component| &component.leaf.factors).copied().collect();
        self.classes().for_each(|equal| factors.extend(2..=equal.len()));
        product_of(&factors, &|factor| Ok((*factor).into()), budget)
    }

    /// Each in increasing order, and all by their least vertices.
    pub fn orbits(&self) -> Vec<Vec<Vertex>> {
        let mut orbits = Orbits::new(self.order());
        for equal in self.classes() {
            // The first vertex seen with each number stands for all that have it.
            let mut by_number = vec![None; equal[0].vertices.len()];
            for Component { vertices, leaf } in equal {
                for (place, &vertex) in vertices.iter().enumerate() {
                    orbits.join(vertex, vertices[leaf.orbits.root(place as Vertex)]);
                    orbits.join(vertex, *by_number[leaf.numbers[place] as usize].get_or_insert(vertex));
                }
            }
        }
        orbits.sets()
    }

    fn order(&self) -> usize {
        self.0.iter().map(|component| component.vertices.len()).sum()
    }

    fn classes(&self) -> impl Iterator<Item = &[Component]> {
        self.0.chunk_by(|one, other| one.form() == other.form())
    }
}

/// Loops do not count as edges here, and stay as they are.
fn complement_if_dense(graph: &Graph, budget: &Budget) -> Checked<Option<Graph>> {
    let (order, is_directed) = (graph.order() as u64, graph.is_directed());
    let arcs = graph.edges().iter().filter(|(from, to)| from != to).count() as u64 * if is_directed { 1 } else { 2 };
    if 2 * arcs <= order * order.saturating_sub(1) {
        return Ok(None);
    }
    let mut edges = Vec::new();
    for from in graph.vertices() {
        budget.work(20 * graph.order())?;
        let ends = graph.vertices().skip(if is_directed { 0 } else { from as usize });
        edges.extend(ends.filter(|&to| graph.has_edge(from, to) == (from == to)).map(|to| (from, to)));
    }
    Ok(Some(Graph::new(graph.order(), edges, is_directed, budget)?))
}

fn renumbered(graph: &Graph, component: &[Vertex], places: &[Vertex], budget: &Budget) -> Checked<Graph> {
    let mut edges = Vec::new();
    for &from in component {
        let ends = graph.neighbours(from).iter().filter(|&&to| graph.is_directed() || from <= to);
        edges.extend(ends.map(|&to| (places[from as usize], places[to as usize])));
    }
    Ok(Graph::new(component.len(), edges, graph.is_directed(), budget)?)
}
