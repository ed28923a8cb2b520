use jacobian_check::symmetry::{self as check, Census, Counts, Selection, graph_from_rows};
use jacobian_compute::symmetry::census::Family;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Error, Integer, Stop};

/// There are 165,091,172,592 graphs on one vertex more.
const MAX_UNFILTERED_ORDER: usize = 11;

pub static NONISOMORPHIC: Entry<Selection, (), Census, Counts> = Entry {
    listing: Listing {
        id: "graph.enumerate.nonisomorphic",
        title: "All graphs of an order, up to isomorphism",
        description: "Counts the simple graphs that pass every filter, and lists one page of them in graph6, fewest \
            edges first. The graph with no vertices is not connected. \
            Without filters 10 vertices are in reach, and with tight ones up to 32.",
        tags: "generate, list, count, how many, non-isomorphic, unlabelled, trees, cubic, regular, connected, geng, \
            nauty, unlabeled, census",
        paraphrases: "how many essentially different graphs on n nodes are there; catalogue every distinct network of \
            a given size; list all unlabeled trees or regular graphs; one from each isomorphism class",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"order": 4, "connected": true}"#, value: r#"["Cs", "Cq", "C{", "Cr", "C}", "C~"]"# },
            Example { payload: r#"{"order": 6, "degree": 3, "offset": 1, "limit": 1}"#, value: r#"["Es\\o"]"# },
        ],
    },
    relation: &check::CENSUS,
    source: Source::Producer,
    produce: |selection, (), job| {
        let check::Family { order, connected, bipartite, triangle_free, min_edges, max_edges, min_degree, max_degree } =
            selection.family();
        let family =
            Family { order, connected, bipartite, triangle_free, min_edges, max_edges, min_degree, max_degree };
        let is_filtered =
            bipartite || triangle_free || min_edges.max(min_degree) > 0 || max_edges.min(max_degree) < usize::MAX;
        if order > MAX_UNFILTERED_ORDER && !is_filtered {
            return Err(Stop::Limit("past 11 vertices there are too many graphs to generate without a filter").into());
        }
        let (counts, places) = (family.counts(job.budget)?, selection.places());
        let graph6 = |rows: &Vec<u32>| Ok(graph_from_rows(rows, job.budget)?.to_graph6());
        let value =
            family.page(&counts, places.clone(), job.budget)?.iter().map(graph6).collect::<Result<_, Error>>()?;
        let count: u64 = counts.iter().sum();
        let census =
            Census { value, count: count.into(), next_offset: (places.end < count).then(|| places.end.into()) };
        Ok(Finding::certified(census, Counts { by_edges: counts.into_iter().map(Integer::from).collect() }))
    },
};
