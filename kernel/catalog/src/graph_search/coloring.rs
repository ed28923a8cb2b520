use jacobian_check::Only;
use jacobian_check::graph::UndirectedGraph;
use jacobian_check::graph_search::coloring::{
    self as check, Colored, Coloring, ColoringOrNone, Crowded, EdgeColored, EdgeObstacle, Obstacle, Palette, Refuted,
};
use jacobian_compute::graph_search::coloring::{self as compute, Colorer, colors_in};
use jacobian_compute::graph_search::{Progress, edge_coloring};
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::{Graph, Label};
use jacobian_values::{Error, Json, Value, fields};

use super::{Goal, branches, concluded};
use crate::sat::{SEARCH_PROVIDER, Searching, proof};

fn labelled(graph: &Graph, colors: Vec<u32>) -> Coloring {
    Coloring(graph.vertices().zip(colors).map(|(vertex, color)| (graph.label(vertex), color.into())).collect())
}

fn obstacle(found: compute::Obstacle) -> Obstacle {
    let mut obstacle = Obstacle::default();
    match found {
        compute::Obstacle::Clique(clique) => obstacle.clique = Some(clique),
        compute::Obstacle::Crowded { independence, tree } => {
            obstacle.crowded = Some(Crowded { independence: independence as u32, branches: branches(tree) });
        }
        compute::Obstacle::Refuted { order, refutation } => {
            obstacle.refuted = refutation.map(|refutation| Refuted { order, proof: proof(refutation) });
        }
    }
    obstacle
}

pub(super) static CHROMATIC_NUMBER: Entry<UndirectedGraph, (), Colored, Obstacle> = Entry {
    listing: Listing {
        id: "graph.compute.chromatic_number",
        title: "Chromatic number of a graph",
        description: "The fewest colours for the vertices so that neighbours differ, with such a colouring and a \
            proof that fewer fail. Out of time, it gives its best colouring and bounds.",
        tags: "vertex colouring, coloring, minimum colors, chi, fewest colours, Brooks, four colour theorem",
        paraphrases: "how many colors are needed so that adjacent nodes differ; smallest number of independent sets \
            covering the vertices; chi(G); fewest time slots for conflicting exams; optimal vertex coloring",
        provider: SEARCH_PROVIDER,
        examples: &[
            Example { payload: r#"{"graph": "groetzsch"}"#, value: r#""4""# },
            Example { payload: r#"{"graph": [["a", "b"], ["b", "c"], ["c", "a"], ["c", "d"]]}"#, value: r#""3""# },
        ],
    },
    relation: &check::CHROMATIC_NUMBER,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| {
        let (solver, mut progress) = (Searching::new(job), Progress::default());
        let ended = Colorer::new(graph, &solver, job.certify, job.budget)?.fewest_colors(&mut progress);
        let best = progress.best.map(|colors| {
            let used = colors_in(&colors);
            (used, Colored { value: used.into(), coloring: labelled(graph, colors) })
        });
        concluded(ended.map(|found| job.certify.then(|| obstacle(found))), best, (Goal::Least, progress.bound))
    },
};

pub(super) static CHROMATIC_INDEX: Entry<UndirectedGraph, (), EdgeColored, EdgeObstacle> = Entry {
    listing: Listing {
        id: "graph.compute.chromatic_index",
        title: "Chromatic index of a graph",
        description: "The fewest colours for the edges so that edges that meet differ, with the matching of each \
            colour and a proof that fewer fail. Out of time, it gives its best colouring and bounds.",
        tags: "edge colouring, edge coloring, edge chromatic number, Vizing, class one, class two, snark",
        paraphrases: "how many colors are needed so that links sharing a node differ; split the edges into the fewest \
            matchings; chi prime of G; minimum rounds to schedule all games; Tait coloring",
        provider: SEARCH_PROVIDER,
        examples: &[
            Example { payload: r#"{"graph": "petersen"}"#, value: r#""4""# },
            Example { payload: r#"{"graph": "complete(5)"}"#, value: r#""5""# },
        ],
    },
    relation: &check::CHROMATIC_INDEX,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| {
        let mut progress = Progress::default();
        let ended = edge_coloring::fewest_colors(graph, &Searching::new(job), job.certify, &mut progress, job.budget);
        let best = progress.best.map(|colors| {
            let mut matchings = vec![Vec::new(); colors_in(&colors)];
            graph
                .edges()
                .iter()
                .zip(colors)
                .for_each(|((u, v), c)| matchings[c as usize].push(graph.labels_of([*u, *v])));
            (matchings.len(), EdgeColored { value: matchings.len().into(), matchings })
        });
        let certificate = |found| match found {
            edge_coloring::EdgeObstacle::Degree => EdgeObstacle::default(),
            edge_coloring::EdgeObstacle::Overfull(vertices) => EdgeObstacle { overfull: Some(vertices), line: None },
            edge_coloring::EdgeObstacle::Line(found) => EdgeObstacle { overfull: None, line: Some(obstacle(found)) },
        };
        concluded(ended.map(|found| job.certify.then(|| certificate(found))), best, (Goal::Least, progress.bound))
    },
};

pub(super) static SEARCH: Entry<Palette, (), ColoringOrNone, Obstacle> = Entry {
    listing: Listing {
        id: "graph.search.coloring",
        title: "Colour a graph with a given number of colours",
        description: "A proper colouring of the vertices with at most `colors` colours, or null with a proof that \
            there is none. Without `colors` it gives a greedy one.",
        tags: "k-colourable, k-colorable, 3-coloring, vertex coloring, map",
        paraphrases: "can the nodes be painted with k colors so that no neighbors match; is a graph three-colorable; \
            assign one of k labels to each vertex with adjacent ones different; greedy coloring",
        provider: SEARCH_PROVIDER,
        examples: &[
            Example { payload: r#"{"graph": "cycle(4)", "colors": 2}"#, value: r#"{"0": 0, "1": 1, "2": 0, "3": 1}"# },
            Example { payload: r#"{"graph": "groetzsch", "colors": 3}"#, value: "null" },
        ],
    },
    relation: &check::COLORABLE,
    source: Source::Producer,
    produce: |Palette { graph, colors }, (), job| {
        let (solver, colors) = (Searching::new(job), colors.map_or(usize::MAX, |colors| colors as usize));
        Ok(match Colorer::new(graph, &solver, job.certify, job.budget)?.with_colors(colors)? {
            Ok(found) => Finding::certified(Only { value: Some(labelled(graph, found)) }, Obstacle::default()),
            Err(found) => Finding::Answer(Only { value: None }, job.certify.then(|| obstacle(found))),
        })
    },
};

fields! {
    pub(super) struct Given {
        /// An object from vertex to colour, a list of colours in the order of the vertices, or a list of colour classes.
        coloring: Json,
    }
}

pub(super) static VERIFY: Entry<Palette, Given, ColoringOrNone, Obstacle> = Entry {
    listing: Listing {
        id: "graph.coloring.verify",
        title: "Check a colouring of a graph",
        description: "Checks that your own colouring gives neighbours different colours, and uses at most `colors` \
            if that is given. Colours are numbers or names.",
        tags: "proper vertex coloring, valid, witness",
        paraphrases: "confirm that my color assignment is proper; validate that no edge joins two nodes of the same \
            color; does my coloring have a conflict or monochromatic edge; is it legal",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"graph": "path(3)", "coloring": ["red", "blue", "red"], "colors": 2}"#,
            value: r#"{"0": "red", "1": "blue", "2": "red"}"#,
        }],
    },
    relation: &check::COLORABLE,
    source: Source::Caller,
    produce: |Palette { graph, .. }, Given { coloring }, job| {
        let read = || match coloring {
            Json::Object(_) => Coloring::read(coloring, &job.reader),
            _ if coloring[0].is_array() => {
                let classes = (0..).zip(Vec::<Vec<Label>>::read(coloring, &job.reader)?);
                Ok(Coloring(
                    classes
                        .flat_map(|(color, class)| class.into_iter().map(move |v| (v, Label::from(color))))
                        .collect(),
                ))
            }
            _ => match Vec::<Label>::read(coloring, &job.reader)? {
                colors if colors.len() == graph.order() => {
                    Ok(Coloring(graph.labels_of(graph.vertices()).into_iter().zip(colors).collect()))
                }
                colors => {
                    let message = format!("there are {} colours for {} vertices", colors.len(), graph.order());
                    Err(Error::invalid(message, "Give one for each vertex."))
                }
            },
        };
        let coloring = read().map_err(|error| error.at("coloring"))?;
        let mut listed = std::collections::HashSet::new();
        if let Some((vertex, _)) = coloring.0.iter().find(|(vertex, _)| !listed.insert(vertex)) {
            return Err(Error::invalid(format!("{} is in two classes", vertex.quoted()), "").at("coloring"));
        }
        Ok(Finding::certified(Only { value: Some(coloring) }, Obstacle::default()))
    },
};
