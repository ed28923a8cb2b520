//! Components, connectedness and cores.

use jacobian_values::graph::{Graph, Label, Network};
use jacobian_values::{Budget, Error, Integer, fields};

use super::inputs::choice;
use super::lemmas::{Way, all_known, flood, labelled_members, places, reaches_all, small, wrong};
use super::{Ends, Packed, PerVertex};
use crate::{Checked, require};

fields! {
    pub struct Connection {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
        /// For a directed graph: "strongly", the default, or "weakly" to ignore the directions.
        how: Option<String>,
    } => Connection::settle;

    pub struct Components {
        /// In the order of the graph's vertices.
        value: Vec<Vec<Label>>,
        count: Integer,
    }

    /// One for each component. No edge leads to a lower one.
    pub struct Ranks { ranks: Packed }

    pub struct Connected {
        value: bool,
        /// If connected: a spanning tree or, if strongly, edges that lead from every vertex to every other.
        spanning_edges: Option<Vec<Ends>>,
        /// If not: some of the vertices, with no edge out to the rest.
        side: Option<Vec<Label>>,
    }

    pub struct CoreQuery {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
        /// The least degree. By default the largest whose core has a vertex.
        k: Option<u32>,
    } => CoreQuery::settle;

    pub struct Core {
        value: Vec<Label>,
        k: Integer,
        /// The largest k whose core has a vertex.
        degeneracy: Integer,
        /// For each vertex, the largest k whose core has it.
        core_numbers: PerVertex<Integer>,
    }

    pub struct Peeling { ordering: Packed }
}

impl Connection {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.drop_weights();
        choice(&mut self.how, &["strongly", "weakly"], "how")?;
        self.how.take_if(|_| !self.graph.is_directed());
        Ok(())
    }

    pub fn is_strong(&self) -> bool {
        self.how.as_deref() == Some("strongly")
    }
}

impl CoreQuery {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.drop_weights();
        Ok(())
    }
}

fn ways(is_strong: bool) -> &'static [Way] {
    if is_strong { &[Way::Forward, Way::Backward] } else { &[Way::Either] }
}

/// Each part is connected by itself. No closed walk meets two parts, as ranks rise along every edge between them.
pub(super) fn components(
    graph: &Graph,
    is_strong: bool,
    Components { value, count }: &Components,
    Ranks { ranks: Packed(ranks) }: &Ranks,
    budget: &Budget,
) -> Checked {
    require(small(count)? == value.len(), "the count is wrong")?;
    let (mut part_of, mut is_closed) = (vec![usize::MAX; graph.order()], vec![true; graph.order()]);
    let mut previous = None;
    for (index, part) in value.iter().enumerate() {
        let part = all_known(graph, part)?;
        require(part.is_sorted() && previous < part.first().copied(), "the components are not in order")?;
        previous = Some(part[0]);
        for vertex in &part {
            require(
                std::mem::replace(&mut part_of[*vertex as usize], index) == usize::MAX,
                "a vertex is listed twice",
            )?;
        }
        for way in ways(is_strong) {
            part.iter().for_each(|vertex| is_closed[*vertex as usize] = false);
            require(
                flood(graph, part[0], *way, &mut is_closed, budget)? == part.len(),
                "a component is not connected",
            )?;
        }
    }
    require(!part_of.contains(&usize::MAX), "a vertex is in no component")?;
    let rises = |from: usize, to: usize| is_strong && ranks.len() == value.len() && ranks[from] < ranks[to];
    let mut parts = graph.edges().iter().map(|&(u, v)| (part_of[u as usize], part_of[v as usize]));
    require(parts.all(|(from, to)| from == to || rises(from, to)), "an edge may join two components")
}

/// A graph with no vertices has no component, so it is not connected.
pub(super) fn connected(input: &Connection, answer: &Connected, (): &(), budget: &Budget) -> Checked {
    let (graph, is_strong) = (&input.graph, input.is_strong());
    match answer {
        Connected { value: true, spanning_edges: Some(edges), side: None } => {
            require(graph.order() > 0, "the graph has no vertex")?;
            require(is_strong || edges.len() == graph.order() - 1, "the edges are no tree")?;
            let edges: Vec<_> = edges.iter().map(|ends| ends.edge(graph)).collect::<Checked<_>>()?;
            let spanning = Graph::new(graph.order(), edges, is_strong, budget)?;
            for way in ways(is_strong) {
                require(reaches_all(&spanning, 0, *way, budget)?, "the edges do not connect the graph")?;
            }
            Ok(())
        }
        Connected { value: false, spanning_edges: None, side: Some(side) } => {
            let is_inside = labelled_members(graph, side)?;
            require(graph.order() == 0 || (1..graph.order()).contains(&side.len()), "a side is empty")?;
            let mut sides = graph.edges().iter().map(|&(u, v)| (is_inside[u as usize], is_inside[v as usize]));
            require(sides.all(|(from, to)| from == to || is_strong && to), "an edge leaves the side")
        }
        _ => Err(wrong("the answer lacks its witness")),
    }
}

/// The vertices numbered at least k have degree at least k among themselves, so they lie in the k-core. Conversely,
/// the k-core's first vertex in the ordering has k edges to itself and later vertices, so its number is at least k,
/// and so are all later numbers.
pub(super) fn core(
    graph: &Graph,
    asked: Option<u32>,
    Core { value, k, degeneracy, core_numbers }: &Core,
    Peeling { ordering }: &Peeling,
    budget: &Budget,
) -> Checked {
    budget.work(graph.order() * 20 + graph.size() * 10)?;
    let numbers: Vec<_> = core_numbers.in_order(graph)?.into_iter().map(small).collect::<Checked<_>>()?;
    let places = places(graph, ordering)?;
    require(
        ordering.0.is_sorted_by_key(|vertex| numbers[*vertex as usize]),
        "the core numbers fall along the ordering",
    )?;
    let (mut as_deep, mut later) = (vec![0; graph.order()], vec![0; graph.order()]);
    for (u, v) in graph.edges().iter().flat_map(|&(u, v)| [(u as usize, v as usize), (v as usize, u as usize)]) {
        as_deep[u] += usize::from(numbers[v] >= numbers[u]);
        later[u] += usize::from(places[v] >= places[u]);
    }
    require(numbers.iter().zip(as_deep).all(|(number, degree)| *number <= degree), "a core number is too high")?;
    require(numbers.iter().zip(later).all(|(number, degree)| *number >= degree), "a core number may be too low")?;
    let (deepest, k) = (numbers.iter().copied().max().unwrap_or(0), small(k)?);
    require(small(degeneracy)? == deepest, "the degeneracy is wrong")?;
    require(k == asked.map_or(deepest, |asked| asked as usize), "the answer is for another k")?;
    let kept = graph.vertices().filter(|vertex| numbers[*vertex as usize] >= k);
    require(*value == graph.labels_of(kept), "the core's vertices are wrong")
}
