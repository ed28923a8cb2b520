//! Largest and smallest sets of vertices or edges.

use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Budget, Integer, fields};

use super::cores::{Cores, Problem, flood};
use super::{Branches, has_size, named};
use crate::graph::{OneGraph, UndirectedGraph};
use crate::{Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

fields! {
    pub struct Clique {
        value: Integer,
        /// A largest one.
        clique: Vec<Label>,
    }

    pub struct VertexSet {
        value: Integer,
        /// The vertices of a best one.
        set: Vec<Label>,
    }

    pub struct Matching {
        value: Integer,
        /// The edges of a smallest one.
        matching: Vec<Vec<Label>>,
    }

    pub struct BranchesOrCores { branches: Option<Branches>, cores: Option<Cores> }
}

const fn statement(id: &'static str, claim: &'static str) -> Statement {
    Statement { id, version: 1, claim, scope: "This graph only.", truth: Truth::Confirms(Method::Certificate) }
}

pub static CLIQUE_NUMBER: Relation<UndirectedGraph, Clique, Branches> = Relation {
    statement: statement("graph.clique_number", "The clique number of {graph} is {value}."),
    checker: Checker::Plain(|UndirectedGraph { graph }, Clique { value, clique }, branches, budget| {
        has_size(value, clique.len())?;
        all_joined(graph, &named(graph, clique)?.0, budget)?;
        require(branches.order.len() == graph.order(), "the branch tree leaves out a vertex")?;
        branches.bound(graph, false, clique.len(), budget)
    }),
};

pub(super) fn all_joined(graph: &Graph, vertices: &[Vertex], budget: &Budget) -> Checked {
    for (index, u) in vertices.iter().enumerate() {
        budget.work(20 * index)?;
        require(vertices[..index].iter().all(|v| graph.has_edge(*u, *v)), "two vertices of the clique are not joined")?;
    }
    Ok(())
}

/// The vertices of the answer, and for each vertex of the graph whether it is one of them.
fn chosen(graph: &Graph, VertexSet { value, set }: &VertexSet, budget: &Budget) -> Checked<Vec<bool>> {
    budget.work(50 * graph.order() + 20 * graph.size())?;
    has_size(value, set.len())?;
    Ok(named(graph, set)?.1)
}

fn induced_edges<'a>(graph: &'a Graph, is_in: &'a [bool]) -> impl Iterator<Item = &'a (Vertex, Vertex)> {
    graph.edges().iter().filter(|(u, v)| is_in[*u as usize] && is_in[*v as usize])
}

/// The number of components that the set induces, and each vertex's distance from the first of its component.
fn components(graph: &Graph, is_in: &[bool]) -> (usize, Vec<u32>) {
    let (mut count, mut distances) = (0, vec![0; graph.order()]);
    let mut is_closed: Vec<_> = is_in.iter().map(|is_in| !is_in).collect();
    for start in graph.vertices() {
        if !is_closed[start as usize] {
            count += 1;
            flood(graph, start, &mut is_closed).into_iter().for_each(|(vertex, far)| distances[vertex as usize] = far);
        }
    }
    (count, distances)
}

pub static INDEPENDENCE_NUMBER: Relation<UndirectedGraph, VertexSet, BranchesOrCores> = Relation {
    statement: statement("graph.independence_number", "The independence number of {graph} is {value}."),
    checker: Checker::Plain(|UndirectedGraph { graph }, answer, BranchesOrCores { branches, cores }, budget| {
        let is_in = chosen(graph, answer, budget)?;
        require(induced_edges(graph, &is_in).next().is_none(), "two vertices of the set are joined")?;
        match (branches, cores) {
            (Some(branches), _) => {
                require(branches.order.len() == graph.order(), "the branch tree leaves out a vertex")?;
                branches.bound(graph, true, answer.set.len(), budget)
            }
            (_, Some(cores)) => cores.bound(Problem::Independent, graph, graph.order() - answer.set.len(), budget),
            _ => Err(Refusal::wrong("nothing shows that no set is larger")),
        }
    }),
};

pub static DOMINATION_NUMBER: Relation<OneGraph, VertexSet, Cores> = Relation {
    statement: statement("graph.domination_number", "The domination number of {graph} is {value}."),
    checker: Checker::Plain(|OneGraph { graph }, answer, cores, budget| {
        let is_in = chosen(graph, answer, budget)?;
        let is_dominated = |v: Vertex| graph.in_neighbours(v).iter().chain([&v]).any(|u| is_in[*u as usize]);
        require(graph.vertices().all(is_dominated), "a vertex is not dominated")?;
        cores.bound(Problem::Dominating, graph, answer.set.len(), budget)
    }),
};

pub static INDUCED_FOREST: Relation<UndirectedGraph, VertexSet, Cores> = Relation {
    statement: statement("graph.largest_induced_forest", "The largest induced forest of {graph} has order {value}."),
    checker: Checker::Plain(|input, answer, cores, budget| {
        acyclic(Problem::Forest, &input.graph, answer, cores, budget)
    }),
};

pub static INDUCED_TREE: Relation<UndirectedGraph, VertexSet, Cores> = Relation {
    statement: statement("graph.largest_induced_tree", "The largest induced tree of {graph} has order {value}."),
    checker: Checker::Plain(|input, answer, cores, budget| acyclic(Problem::Tree, &input.graph, answer, cores, budget)),
};

/// A component with one edge fewer than vertices is a tree, and none has fewer.
fn acyclic(problem: Problem, graph: &Graph, answer: &VertexSet, cores: &Cores, budget: &Budget) -> Checked {
    let is_in = chosen(graph, answer, budget)?;
    let (count, _) = components(graph, &is_in);
    require(induced_edges(graph, &is_in).count() + count == answer.set.len(), "the set holds a cycle")?;
    require(problem == Problem::Forest || count <= 1, "the set is not connected")?;
    cores.bound(problem, graph, graph.order() - answer.set.len(), budget)
}

pub static INDUCED_BIPARTITE: Relation<UndirectedGraph, VertexSet, Cores> = Relation {
    statement: statement(
        "graph.largest_induced_bipartite",
        "The largest induced bipartite subgraph of {graph} has order {value}.",
    ),
    checker: Checker::Plain(|UndirectedGraph { graph }, answer, cores, budget| {
        let is_in = chosen(graph, answer, budget)?;
        let side = components(graph, &is_in).1;
        let crosses = |(u, v): &(Vertex, Vertex)| side[*u as usize] % 2 != side[*v as usize] % 2;
        require(induced_edges(graph, &is_in).all(crosses), "the set holds an odd cycle")?;
        cores.bound(Problem::Bipartite, graph, graph.order() - answer.set.len(), budget)
    }),
};

pub static MAXIMAL_MATCHING: Relation<UndirectedGraph, Matching, Cores> = Relation {
    statement: statement(
        "graph.smallest_maximal_matching",
        "The smallest maximal matching of {graph} has size {value}.",
    ),
    checker: Checker::Plain(|UndirectedGraph { graph }, Matching { value, matching }, cores, budget| {
        budget.work(100 * matching.len() + 10 * graph.size())?;
        has_size(value, matching.len())?;
        matching.iter().try_for_each(|ends| edge(graph, ends).map(drop))?;
        let (_, is_matched) = named(graph, &matching.concat())?;
        let is_blocked = |(u, v): &(Vertex, Vertex)| is_matched[*u as usize] || is_matched[*v as usize];
        require(graph.edges().iter().all(is_blocked), "another edge could join the matching")?;
        // A smaller matching has at most this many vertices, less one.
        cores.bound(Problem::MaximalMatching, graph, (2 * matching.len()).saturating_sub(1), budget)
    }),
};

pub(super) fn edge(graph: &Graph, ends: &[Label]) -> Checked<(Vertex, Vertex)> {
    match graph.vertices_of(ends).as_deref() {
        Some(&[u, v]) if graph.has_edge(u, v) => Ok((u, v)),
        _ => Err(Refusal::wrong("a listed edge is not in the graph")),
    }
}
