//! Distances, and the paths between two vertices.

use jacobian_check::graph::{self as check, *};
use jacobian_compute::graph as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Integer, Stop, Value};
use serde_json::json;

use super::vertex;

pub static DISTANCES: Entry<DistanceQuery, (), Distances, AllFromSource> = Entry {
    listing: Listing {
        id: "graph.compute.distances",
        title: "Shortest paths and distances in a graph",
        description: "The distance from source to target with a shortest path, the distances from a source alone, or \
            the matrix of all pairs. Weights are exact lengths, which may be negative in a directed graph; without \
            them each edge counts 1. What cannot be reached is at \"infinity\".",
        tags: "shortest route, Dijkstra, Bellman Ford, Floyd Warshall, breadth-first search, BFS, geodesic, distance \
            matrix, how far apart, geodesics",
        paraphrases: "quickest or cheapest way from one node to another; fewest hops or steps between two vertices; \
            minimum weight route in a road network; all-pairs shortest paths, APSP; single source, SSSP",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"graph": [["a", "b", 4], ["b", "c", "1/2"], ["a", "c", 5]], "source": "a", "target": "c"}"#,
                value: r#""9/2""#,
            },
            Example {
                payload: r#"{"graph": "a->b, c->b", "source": "a"}"#,
                value: r#"{"a": "0", "b": "1", "c": "infinity"}"#,
            },
            Example {
                payload: r#"{"graph": "path(3)"}"#,
                value: r#"[["0", "1", "2"], ["1", "0", "1"], ["2", "1", "0"]]"#,
            },
        ],
    },
    relation: &check::DISTANCES,
    source: Source::Producer,
    produce: |DistanceQuery { graph, source, target, .. }, (), job| {
        let [source, target] = [source, target].map(|end| end.as_ref().map(|end| vertex(graph, end)));
        let sources = source.map_or(graph.vertices().collect(), |source| vec![source]);
        let mut found = compute::shortest_paths(graph, &sources, target, job.budget)?;
        let path = found.first_mut().and_then(|first| first.path.take()).map(|path| graph.labels_of(path));
        let mut rows = found.into_iter().map(|row| Vec::from_iter(row.distances.into_iter().map(Length)));
        let mut distances = Vec::new();
        let value = match (source, target) {
            (None, _) => Measured::Table(rows.collect()),
            (_, None) => Measured::Row(PerVertex::new(graph, rows.flatten())),
            (_, Some(target)) => {
                distances = rows.next().unwrap_or_default();
                Measured::One(distances[target as usize].clone())
            }
        };
        let vertices = source.is_none().then(|| graph.labels_of(sources));
        Ok(Finding::Answer(Distances { value, path, vertices }, job.certify.then_some(AllFromSource { distances })))
    },
};

pub static DIAMETER: Entry<Lengths, (), Diameter, Pivots> = Entry {
    listing: Listing {
        id: "graph.compute.diameter",
        title: "Diameter of a graph",
        description: "The greatest distance from one vertex to another, with two vertices that far apart. Weights \
            are lengths. It is \"infinity\" if some vertex cannot reach another, and 0 with fewer than two vertices.",
        tags: "longest shortest path, maximum eccentricity, degrees of separation",
        paraphrases: "how far apart are the two farthest nodes; largest distance between any pair of vertices; \
            worst-case number of hops across a network; diam(G); most distant pair",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""2""# },
            Example { payload: r#"{"graph": {"vertices": 3, "edges": [[0, 1]]}}"#, value: r#""infinity""# },
            Example { payload: r#"{"graph": [["a", "b", 4], ["b", "c", "1/2"], ["a", "c", 5]]}"#, value: r#""9/2""# },
        ],
    },
    relation: &check::DIAMETER,
    source: Source::Producer,
    produce: |input, (), job| super::certified(diameter(&input.graph, job.budget)),
};

pub static RADIUS: Entry<Lengths, (), Radius, Pivots> = Entry {
    listing: Listing {
        id: "graph.compute.radius",
        title: "Radius of a graph",
        description: "The least distance within which one vertex reaches all, with such a vertex. Weights are \
            lengths. It is \"infinity\" if no vertex reaches all, and 0 with fewer than two vertices.",
        tags: "center, centre, minimum eccentricity",
        paraphrases: "most central node of a network; vertex whose farthest vertex is as near as possible; smallest \
            worst-case distance to all other nodes; rad(G); minimax location, Jordan center",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"graph": "path(7)"}"#, value: r#""3""# },
            Example { payload: r#"{"graph": "a->c, b->c"}"#, value: r#""infinity""# },
        ],
    },
    relation: &check::RADIUS,
    source: Source::Producer,
    produce: |input, (), job| super::certified(radius(&input.graph, job.budget)),
};

pub static PATHS: Entry<PathQuery, (), Paths, ()> = Entry {
    listing: Listing {
        id: "graph.enumerate.paths",
        title: "All simple paths between two vertices",
        description: "Counts the paths from source to target that repeat no vertex, and lists one page of them. A \
            vertex has one path to itself. In an acyclic directed graph any number can be counted; elsewhere each \
            path is walked, and an interrupted count is a lower bound.",
        tags: "list routes, how many ways, self-avoiding walks, count paths in a DAG",
        paraphrases: "every route from one node to another without revisiting a node; how many different routes lead \
            from A to B; enumerate loopless s-t paths; number of elementary paths in a network",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"graph": "cycle(5)", "source": 0, "target": 2}"#,
                value: "[[0, 1, 2], [0, 4, 3, 2]]",
            },
            Example {
                payload: r#"{"graph": "K5", "source": 0, "target": 4, "max_length": 2, "offset": 1, "limit": 2}"#,
                value: "[[0, 2, 4], [0, 3, 4]]",
            },
        ],
    },
    relation: &check::PATHS,
    source: Source::Producer,
    produce: |input, (), job| {
        let (graph, page, mut list) = (&input.graph, input.page(), compute::PathList::default());
        let ends = [&input.source, &input.target].map(|end| vertex(graph, end));
        let outcome = compute::list_paths(graph, ends, input.max_length, page.clone(), &mut list, job.budget);
        let value: Vec<_> = list.page.into_iter().map(|path| graph.labels_of(path)).collect();
        match outcome {
            Ok(()) => {
                let next_offset = Some(Integer::from(page.end)).filter(|end| *end < list.count);
                Ok(Finding::certified(Paths { value, count: list.count, next_offset }, ()))
            }
            Err(stopped @ Stop::Timeout) if !value.is_empty() => {
                let best = json!({"value": value.write(&Budget::unlimited())?, "lower_bound": list.count.to_string()});
                let obligation = format!("Count the paths beyond the first {}.", list.count);
                Ok(Finding::Partial { best, obligation, stopped })
            }
            Err(stop) => Err(stop.into()),
        }
    },
};

pub fn diameter(graph: &Graph, budget: &Budget) -> Result<(Diameter, Pivots), Stop> {
    let compute::Extreme { value, ends, pivots } = compute::diameter(graph, budget)?;
    let ends = Ends::list(graph, ends).pop();
    Ok((Diameter { value: Length(value), ends }, Pivots { pivots: Packed(pivots) }))
}

pub fn radius(graph: &Graph, budget: &Budget) -> Result<(Radius, Pivots), Stop> {
    let compute::Extreme { value, ends, pivots } = compute::radius(graph, budget)?;
    let center = ends.map(|(center, _)| graph.label(center));
    Ok((Radius { value: Length(value), center }, Pivots { pivots: Packed(pivots) }))
}
