//! The relations on graphs, and the sentences that state them.

use jacobian_values::Integer;
use jacobian_values::graph::{Graph, Network};

use super::*;
use crate::{AnyRelation, Checker, Method, Only, Relation, Statement, Truth};

pub static RELATIONS: &[&dyn AnyRelation] = &[
    &EXPLICIT,
    &FROM_DEGREES,
    &COMPLEMENT,
    &LINE_GRAPH,
    &PRODUCT,
    &UNION,
    &JOIN,
    &SUBGRAPH,
    &PROPERTIES,
    &DISTANCES,
    &DIAMETER,
    &RADIUS,
    &GIRTH,
    &COMPONENTS,
    &K_CORE,
    &TRIANGLE_COUNT,
    &SPANNING_TREE_COUNT,
    &MATCHING_NUMBER,
    &VERTEX_CONNECTIVITY,
    &EDGE_CONNECTIVITY,
    &MAX_FLOW,
    &CONNECTED,
    &BIPARTITE,
    &EULERIAN,
    &PLANAR,
    &PATHS,
];

const ONE: &str = "This graph only.";
const TWO: &str = "These two graphs only.";

pub static EXPLICIT: Relation<Spelling, Spelt, ()> = Relation {
    statement: Statement {
        id: "graph.explicit",
        version: 1,
        claim: "The input is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(constructions::explicit),
};

pub static FROM_DEGREES: Relation<Degrees, Realised, ()> = Relation {
    statement: Statement {
        id: "graph.from_degrees",
        version: 1,
        claim: "A simple graph with the degrees {degrees}{ out and in ?in_degrees}, or null if there is none: {value}.",
        scope: "These degrees only.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(degrees::realised),
};

pub static COMPLEMENT: Relation<Loopless, Only<Graph>, ()> = Relation {
    statement: Statement {
        id: "graph.complement",
        version: 1,
        claim: "The complement of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(constructions::complement),
};

pub static LINE_GRAPH: Relation<OneGraph, Only<Graph>, ()> = Relation {
    statement: Statement {
        id: "graph.line_graph",
        version: 1,
        claim: "The line graph of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(constructions::line_graph),
};

pub static PRODUCT: Relation<Factors, Only<Graph>, ()> = Relation {
    statement: Statement {
        id: "graph.product",
        version: 1,
        claim: "The {kind} product of {left} and {right} is {value}.",
        scope: TWO,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(constructions::product),
};

pub static UNION: Relation<Summands, Only<Graph>, ()> = Relation {
    statement: Statement {
        id: "graph.union",
        version: 1,
        claim: "The {kind} union of {left} and {right} is {value}.",
        scope: TWO,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(constructions::union),
};

pub static JOIN: Relation<TwoGraphs, Only<Graph>, ()> = Relation {
    statement: Statement {
        id: "graph.join",
        version: 1,
        claim: "The join of {left} and {right} is {value}.",
        scope: TWO,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(constructions::join),
};

pub static SUBGRAPH: Relation<Selection, Only<Network>, ()> = Relation {
    statement: Statement {
        id: "graph.subgraph",
        version: 1,
        claim: "In {graph}, the vertices {vertices} induce {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(constructions::subgraph),
};

pub static PROPERTIES: Relation<Lengths, Properties, PropertyProofs> = Relation {
    statement: Statement {
        id: "graph.properties",
        version: 1,
        claim: "{graph} has the invariants that the output lists.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(properties::properties),
};

pub static DISTANCES: Relation<DistanceQuery, Distances, AllFromSource> = Relation {
    statement: Statement {
        id: "graph.distances",
        version: 1,
        claim: "In {graph}, the distance{ from ?source}{ to ?target} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(distances::distances),
};

pub static DIAMETER: Relation<Lengths, Diameter, Pivots> = Relation {
    statement: Statement {
        id: "graph.diameter",
        version: 1,
        claim: "The diameter of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(|input, answer, pivots, budget| {
        eccentricity::diameter(&input.graph, answer, pivots, budget)
    }),
};

pub static RADIUS: Relation<Lengths, Radius, Pivots> = Relation {
    statement: Statement {
        id: "graph.radius",
        version: 1,
        claim: "The radius of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(|input, answer, pivots, budget| eccentricity::radius(&input.graph, answer, pivots, budget)),
};

pub static GIRTH: Relation<AnyGraph, Girth, ()> = Relation {
    statement: Statement {
        id: "graph.girth",
        version: 1,
        claim: "The girth of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(|input, answer, (), budget| cycles::girth(&input.graph, answer, budget)),
};

pub static COMPONENTS: Relation<Connection, Components, Ranks> = Relation {
    statement: Statement {
        id: "graph.components",
        version: 1,
        claim: "{graph} has the{ ?how} connected components {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|input, answer, ranks, budget| {
        components::components(&input.graph, input.is_strong(), answer, ranks, budget)
    }),
};

pub static K_CORE: Relation<CoreQuery, Core, Peeling> = Relation {
    statement: Statement {
        id: "graph.k_core",
        version: 1,
        claim: "The {k}-core of {graph} has the vertices {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|input, answer, peeling, budget| {
        components::core(&input.graph, input.k, answer, peeling, budget)
    }),
};

pub static TRIANGLE_COUNT: Relation<SingleEdges, Only<Integer>, ()> = Relation {
    statement: Statement {
        id: "graph.triangle_count",
        version: 1,
        claim: "The number of cycles of length 3 in {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(|input, answer, (), budget| cycles::triangles(&input.graph, &answer.value, budget)),
};

pub static SPANNING_TREE_COUNT: Relation<TreeQuery, Only<Integer>, TreeProof> = Relation {
    statement: Statement {
        id: "graph.spanning_tree_count",
        version: 1,
        claim: "The number of spanning trees of {graph}{ with the root ?root} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(counting::spanning_trees),
};

pub static MATCHING_NUMBER: Relation<AnyGraph, Matching, ()> = Relation {
    statement: Statement {
        id: "graph.matching_number",
        version: 1,
        claim: "The matching number of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(flow::matching),
};

pub static VERTEX_CONNECTIVITY: Relation<AnyGraph, VertexCut, Fans> = Relation {
    statement: Statement {
        id: "graph.vertex_connectivity",
        version: 1,
        claim: "The vertex connectivity of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(connectivity::vertex_connectivity),
};

pub static EDGE_CONNECTIVITY: Relation<AnyGraph, EdgeCut, Fans> = Relation {
    statement: Statement {
        id: "graph.edge_connectivity",
        version: 1,
        claim: "The edge connectivity of {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(connectivity::edge_connectivity),
};

pub static MAX_FLOW: Relation<FlowQuery, Flow, ()> = Relation {
    statement: Statement {
        id: "graph.max_flow",
        version: 1,
        claim: "The maximum flow from {source} to {target} in {graph} is {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(flow::max_flow),
};

pub static CONNECTED: Relation<Connection, Connected, ()> = Relation {
    statement: Statement {
        id: "graph.connected",
        version: 1,
        claim: "{graph} is{ ?how} connected.",
        scope: ONE,
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Witness },
    },
    checker: Checker::Plain(components::connected),
};

pub static BIPARTITE: Relation<AnyGraph, Bipartite, ()> = Relation {
    statement: Statement {
        id: "graph.bipartite",
        version: 1,
        claim: "{graph} is bipartite.",
        scope: ONE,
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Witness },
    },
    checker: Checker::Plain(|input, answer, (), _| cycles::bipartite(&input.graph, answer)),
};

pub static EULERIAN: Relation<AnyGraph, Eulerian, ()> = Relation {
    statement: Statement {
        id: "graph.eulerian",
        version: 1,
        claim: "{graph} has a closed walk that takes each edge once.",
        scope: ONE,
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Witness },
    },
    checker: Checker::Plain(|input, answer, (), budget| cycles::eulerian(&input.graph, answer, budget)),
};

pub static PLANAR: Relation<AnyGraph, Planar, ()> = Relation {
    statement: Statement {
        id: "graph.planar",
        version: 1,
        claim: "{graph} is planar.",
        scope: ONE,
        truth: Truth::Decides { if_true: Method::Witness, if_false: Method::Witness },
    },
    checker: Checker::Plain(|input, answer, (), budget| planarity::planar(&input.graph, answer, budget)),
};

pub static PATHS: Relation<PathQuery, Paths, ()> = Relation {
    statement: Statement {
        id: "graph.paths",
        version: 1,
        claim: "In {graph}, the number of paths from {source} to {target}{ of length at most ?max_length} is {count}. In order{ after the first ?offset}, they begin {value}.",
        scope: ONE,
        truth: Truth::Confirms(Method::Exhaustion),
    },
    checker: Checker::Plain(counting::paths),
};
