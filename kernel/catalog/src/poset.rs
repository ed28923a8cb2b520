//! Finite partial orders.

use jacobian_check::Only;
use jacobian_check::graph::{Carried, Ends};
use jacobian_check::poset::{self as check, Diagram, Height, Interval, MobiusValue, OnePoset, Row, Side, Width};
use jacobian_compute::poset::{self as compute, Dilworth};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::{Edge, Graph, Label, Poset, Vertex};
use jacobian_values::{Budget, Error, Integer};

use crate::plainly;
use crate::synonyms::Synonyms;

const NAMES: &[(&str, &str)] = &[("covers", "poset"), ("relations", "poset"), ("graph", "poset")];

pub static CAPABILITIES: &[&dyn Capability] = &[
    &Synonyms(&TRANSITIVE_CLOSURE, NAMES),
    &Synonyms(&HASSE_DIAGRAM, NAMES),
    &Synonyms(&INCOMPARABILITY_GRAPH, NAMES),
    &Synonyms(&WIDTH, NAMES),
    &Synonyms(&HEIGHT, NAMES),
    &Synonyms(&MOBIUS_FUNCTION, NAMES),
    &Synonyms(&LINEAR_EXTENSION_COUNT, NAMES),
];

fn on_elements(poset: &Poset, edges: Vec<Edge>, is_directed: bool, budget: &Budget) -> Result<Graph, Error> {
    Graph::labelled(poset.labels_of(poset.vertices()), edges, is_directed, budget)
}

fn labelled(poset: &Poset, parts: Vec<Vec<Vertex>>) -> Vec<Vec<Label>> {
    parts.into_iter().map(|part| poset.labels_of(part)).collect()
}

static TRANSITIVE_CLOSURE: Entry<OnePoset, (), Only<Graph>, ()> = Entry {
    listing: Listing {
        id: "poset.construct.transitive_closure",
        title: "Partial order from its covers: the transitive closure",
        description: "The directed graph with an edge from each element to each that is strictly above it. A poset is \
            given by its covers or any relations that generate it, or is named: chain(n) and antichain(n) on 0 to \
            n - 1, divisors(n), boolean(n) with subsets as binary numbers, or grid(a, b, …), a product of chains \
            numbered row by row. A cycle is an error.",
        tags: "partially ordered set, order relation, comparable pairs, reachability, DAG, directed acyclic",
        paraphrases: "add every relation implied by transitivity; all pairs with a below b; which nodes can reach \
            which in a dependency graph; all ancestors and descendants; Warshall's algorithm",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"poset": "a < b < c"}"#,
            value: r#"{"vertices": ["a", "b", "c"], "edges": [["a", "b"], ["a", "c"], ["b", "c"]], "directed": true}"#,
        }],
    },
    relation: &check::TRANSITIVE_CLOSURE,
    source: Source::Producer,
    produce: |OnePoset { poset }, (), job| {
        plainly(on_elements(poset, compute::relations(poset, job.budget)?, true, job.budget)?)
    },
};

static HASSE_DIAGRAM: Entry<OnePoset, (), Diagram, ()> = Entry {
    listing: Listing {
        id: "poset.construct.hasse_diagram",
        title: "Hasse diagram of a poset",
        description: "The covers as a directed graph, with the minimal and maximal elements. It has `ranks` exactly \
            if the poset is graded, which means that all its maximal chains are equally long.",
        tags: "partial order, transitive reduction, cover relation, rank, graded, ranked, DAG",
        paraphrases: "remove the edges implied by transitivity; immediate successors and predecessors in an ordering; \
            covering graph; keep only direct dependencies; minimal and maximal elements",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"poset": [[1, 2], [2, 4], [1, 4], [1, 3]]}"#,
                value: r#"{"vertices": [1, 2, 3, 4], "edges": [[1, 2], [1, 3], [2, 4]], "directed": true}"#,
            },
            Example {
                payload: r#"{"poset": "divisors(6)"}"#,
                value: r#"{"vertices": [1, 2, 3, 6], "edges": [[1, 2], [1, 3], [2, 6], [3, 6]], "directed": true}"#,
            },
        ],
    },
    relation: &check::HASSE_DIAGRAM,
    source: Source::Producer,
    produce: |OnePoset { poset }, (), job| {
        let value = on_elements(poset, compute::covers(poset, job.budget)?, true, job.budget)?;
        let depths = compute::depths(poset);
        let (levels, depth) = (compute::levels(&depths), |element: Vertex| depths[element as usize]);
        let minimal = poset.labels_of(levels.first().into_iter().flatten().copied());
        let maximal = poset.labels_of(poset.vertices().filter(|element| poset.neighbours(*element).is_empty()));
        let is_graded = levels.last().map_or(0, Vec::len) == maximal.len()
            && value.edges().iter().all(|&(lower, upper)| depth(lower) + 1 == depth(upper));
        let ranks = is_graded.then(|| labelled(poset, levels));
        Ok(Finding::certified(Diagram { value, minimal, maximal, ranks }, ()))
    },
};

static INCOMPARABILITY_GRAPH: Entry<OnePoset, (), Only<Graph>, ()> = Entry {
    listing: Listing {
        id: "poset.construct.incomparability_graph",
        title: "Incomparable pairs of a poset",
        description: "The undirected graph that joins two elements if neither is below the other. Its complement is \
            the comparability graph.",
        tags: "partial order, cocomparability, concurrent",
        paraphrases: "which elements cannot be compared in an ordering; pairs where neither comes before the other; \
            tasks with no precedence either way; join the unrelated elements; co-comparability graph",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"poset": {"elements": [1, 2, 3], "relations": [[1, 2]]}}"#,
            value: r#"{"vertices": [1, 2, 3], "edges": [[1, 3], [2, 3]]}"#,
        }],
    },
    relation: &check::INCOMPARABILITY_GRAPH,
    source: Source::Producer,
    produce: |OnePoset { poset }, (), job| {
        plainly(on_elements(poset, compute::incomparable_pairs(poset, job.budget)?, false, job.budget)?)
    },
};

static WIDTH: Entry<OnePoset, (), Width, ()> = Entry {
    listing: Listing {
        id: "poset.compute.width",
        title: "Width of a poset",
        description: "The size of a largest antichain, with one, and with a partition into as many chains.",
        tags: "partial order, Dilworth, maximum antichain, minimum chain cover or decomposition, Sperner, DAG",
        paraphrases: "largest set of mutually incomparable elements; fewest chains that cover an ordered set; \
            Dilworth number; most tasks with no dependency among them; biggest family with no set containing \
            another",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"poset": "boolean(4)"}"#, value: r#""6""# },
            Example { payload: r#"{"poset": [[1, 3], [2, 3], [3, 4], [3, 5]]}"#, value: r#""2""# },
        ],
    },
    relation: &check::WIDTH,
    source: Source::Producer,
    produce: |OnePoset { poset }, (), job| {
        let Dilworth { antichain, chains } = compute::width(poset, job.budget)?;
        let (antichain, chains) = (poset.labels_of(antichain), labelled(poset, chains));
        Ok(Finding::certified(Width { value: antichain.len().into(), antichain, chains }, ()))
    },
};

static HEIGHT: Entry<OnePoset, (), Height, ()> = Entry {
    listing: Listing {
        id: "poset.compute.height",
        title: "Height of a poset",
        description: "The number of elements in a longest chain, with one, and with a partition into as many \
            antichains. Read in turn, those give a linear extension.",
        tags: "partial order, Mirsky, longest chain, levels, topological sort, DAG",
        paraphrases: "largest totally ordered subset; most elements that are pairwise comparable; longest sequence of \
            prerequisites or dependencies; fewest antichains or layers covering an order; depth",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"poset": "divisors(12)"}"#, value: r#""4""# },
            Example { payload: r#"{"poset": [[1, 2], [2, 3], [1, 4]]}"#, value: r#""3""# },
        ],
    },
    relation: &check::HEIGHT,
    source: Source::Producer,
    produce: |OnePoset { poset }, (), _| {
        let depths = compute::depths(poset);
        let chain = poset.labels_of(compute::longest_chain(poset, &depths));
        let antichains = labelled(poset, compute::levels(&depths));
        Ok(Finding::certified(Height { value: chain.len().into(), chain, antichains }, ()))
    },
};

static MOBIUS_FUNCTION: Entry<Interval, (), Only<MobiusValue>, Row> = Entry {
    listing: Listing {
        id: "poset.compute.mobius_function",
        title: "Möbius function of a poset",
        description: "With `lower` and `upper` one value, which is 0 unless lower <= upper. Otherwise the nonzero \
            values as [lower, upper, value]: all of them, or those from `lower`.",
        tags: "partial order, Mobius, Moebius inversion, incidence algebra, lattice, interval",
        paraphrases: "mu(x, y) on an interval of an ordered set; inverse of the zeta matrix of a partial order; \
            coefficients for generalized inclusion-exclusion; Rota's Moebius function of a lattice",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"poset": "divisors(30)", "lower": 1, "upper": 30}"#, value: r#""-1""# },
            Example {
                payload: r#"{"poset": [[1, 2], [2, 3]]}"#,
                value: r#"[[1, 1, "1"], [1, 2, "-1"], [2, 2, "1"], [2, 3, "-1"], [3, 3, "1"]]"#,
            },
        ],
    },
    relation: &check::MOBIUS_FUNCTION,
    source: Source::Producer,
    produce: |Interval { poset, lower, upper }, (), job| {
        let lowers = match lower {
            Some(lower) => vec![poset.require_vertex(lower)?],
            None => poset.vertices().collect(),
        };
        let entry =
            |((from, to), value): (Edge, Integer)| Carried(Ends(poset.label(from), poset.label(to)), value.into());
        let table: Vec<_> = compute::mobius(poset, &lowers, job.budget)?.into_iter().map(entry).collect();
        let Some(upper) = upper else {
            return Ok(Finding::certified(Only { value: MobiusValue::Table(table) }, Row { row: None }));
        };
        let value = table.iter().find(|Carried(ends, _)| ends.1 == *upper).map(|entry| entry.1.numerator().clone());
        let row = job.certify.then_some(Row { row: Some(table) });
        Ok(Finding::Answer(Only { value: MobiusValue::One(value.unwrap_or_default()) }, row))
    },
};

static LINEAR_EXTENSION_COUNT: Entry<OnePoset, (), Only<Integer>, Side> = Entry {
    listing: Listing {
        id: "poset.compute.linear_extension_count",
        title: "Number of linear extensions of a poset",
        description: "The ways to list all elements so that each comes after those below it. The empty poset has 1. \
            The work grows with the number of down-sets, unless the poset falls apart as a rooted tree does.",
        tags: "partial order, count topological sorts or orderings, schedules, standard Young tableaux, DAG",
        paraphrases: "how many ways to order tasks while respecting prerequisites; count the total orders compatible \
            with a partial order; number of rankings consistent with precedence constraints; e(P)",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"poset": "grid(3, 3)"}"#, value: r#""42""# },
            Example { payload: r#"{"poset": [[1, 2], [3, 2], [3, 4]]}"#, value: r#""5""# },
        ],
    },
    relation: &check::LINEAR_EXTENSION_COUNT,
    source: Source::Producer,
    produce: |OnePoset { poset }, (), job| {
        let (value, from_top) = compute::linear_extension_count(poset, job.budget)?;
        Ok(Finding::certified(Only { value }, Side { from_top }))
    },
};
