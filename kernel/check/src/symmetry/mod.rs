//! Isomorphism, automorphisms and canonical forms of graphs, and their enumeration up to isomorphism.

mod census;
mod colouring;
mod components;
mod mapping;
mod orderly;
mod tree;

use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Arrange, Budget, Error, Integer, fields};

use crate::graph::OneGraph;
use crate::{Checked, Checker, Method, Only, Refusal, Relation, Statement, Truth, require};
pub use census::{CENSUS, Census, Counts, Selection, graph_from_rows};
use components::Components;
pub use components::Forest;
pub use mapping::Mapping;
use mapping::{images, require_isomorphism};
pub use orderly::{Family, MAX_ORDER};
pub use tree::{Automorphism, Branch};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] =
    &[&ISOMORPHIC, &CANONICAL_FORM, &AUTOMORPHISM_COUNT, &ORBITS, &CENSUS];

/// Past this order a canonical form has no `graph6`, whose length grows as the square.
pub const MAX_GRAPH6_ORDER: usize = 100;

fields! {
    pub struct GraphPair {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        left: Graph,
        /// Another graph, directed only if the left one is.
        right: Graph,
    } => of_one_kind;

    pub struct Isomorphism {
        value: bool,
        /// Each vertex of the left graph, paired with its image in the right one.
        mapping: Option<Mapping>,
    }

    pub struct MaybeForests { left: Option<Forest>, right: Option<Forest> }

    pub struct CanonicalForm {
        value: Graph,
        /// Each vertex, paired with its number in the form.
        mapping: Mapping,
        /// The form as one string, up to 100 vertices. It is sparse6 if there are loops, and digraph6 if directed.
        graph6: Option<String>,
    }

    pub struct Trees { components: Forest }
}

fn of_one_kind(GraphPair { left, right }: &mut GraphPair) -> Result<(), Error> {
    if left.is_directed() == right.is_directed() {
        return Ok(());
    }
    let fix = "Give both with \"directed\": true, or both with \"directed\": false.";
    Err(Error::invalid("one graph is directed and the other is not", fix))
}

pub static ISOMORPHIC: Relation<GraphPair, Isomorphism, MaybeForests> = Relation {
    statement: Statement {
        id: "graph.isomorphic",
        version: 1,
        claim: "There is an isomorphism from {left} to {right}.",
        scope: "These two graphs only.",
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Certificate },
    },
    checker: Checker::Plain(isomorphic),
};

fn isomorphic(
    GraphPair { left, right }: &GraphPair,
    Isomorphism { value, mapping }: &Isomorphism,
    forests: &MaybeForests,
    budget: &Budget,
) -> Checked {
    match (value, mapping, &forests.left, &forests.right) {
        (true, Some(mapping), None, None) => require_isomorphism(left, right, &images(left, right, mapping)?, budget),
        (false, None, None, None) => require(degrees(left) != degrees(right), "the graphs have the same degrees"),
        (false, None, Some(left_forest), Some(right_forest)) => {
            let (left, right) =
                (Components::of(left, left_forest, budget)?, Components::of(right, right_forest, budget)?);
            require(!left.has_form_of(&right), "the graphs have the same canonical form")
        }
        _ => Err(Refusal::wrong("true needs a mapping alone, and false both graphs' trees or neither")),
    }
}

fn degrees(graph: &Graph) -> Vec<u64> {
    let both =
        |vertex: Vertex| (graph.neighbours(vertex).len() as u64) << 32 | graph.in_neighbours(vertex).len() as u64;
    let mut degrees: Vec<_> = graph.vertices().map(both).collect();
    degrees.arrange();
    degrees
}

pub static CANONICAL_FORM: Relation<OneGraph, CanonicalForm, Trees> = Relation {
    statement: Statement {
        id: "graph.canonical_form",
        version: 1,
        claim: "The canonical form of {graph} is {value}.",
        scope: "This graph only. Two graphs have the same form under version 1 of this relation exactly when they are \
            isomorphic. Other programs choose other forms.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|OneGraph { graph }, CanonicalForm { value, mapping, graph6 }, trees, budget| {
        let numbers = Components::of(graph, &trees.components, budget)?.numbers();
        let edges = graph.edges().iter().map(|&(from, to)| (numbers[from as usize], numbers[to as usize]));
        let form = Graph::new(graph.order(), edges, graph.is_directed(), budget)?;
        require(*value == form, "the answer is not the canonical form")?;
        require_isomorphism(graph, value, &images(graph, value, mapping)?, budget)?;
        let text = (form.order() <= MAX_GRAPH6_ORDER).then(|| form.to_graph6());
        require(*graph6 == text, "graph6 is not that of the form")
    }),
};

pub static AUTOMORPHISM_COUNT: Relation<OneGraph, Only<Integer>, Trees> = Relation {
    statement: Statement {
        id: "graph.automorphism_count",
        version: 1,
        claim: "The automorphism group of {graph} has order {value}.",
        scope: "This graph only.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|OneGraph { graph }, Only { value }, trees, budget| {
        let count = Components::of(graph, &trees.components, budget)?.automorphism_count(budget)?;
        require(*value == count, "the answer is not the order of the group")
    }),
};

pub static ORBITS: Relation<OneGraph, Only<Vec<Vec<Label>>>, Trees> = Relation {
    statement: Statement {
        id: "graph.orbits",
        version: 1,
        claim: "The orbits of the vertices of {graph} under its automorphisms are {value,}.",
        scope: "This graph only.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|OneGraph { graph }, Only { value }, trees, budget| {
        let orbits = Components::of(graph, &trees.components, budget)?.orbits();
        let orbits: Vec<_> = orbits.into_iter().map(|orbit| graph.labels_of(orbit)).collect();
        require(*value == orbits, "the answer is not the orbits, in the order of the vertices")
    }),
};
