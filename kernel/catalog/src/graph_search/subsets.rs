use jacobian_check::graph::{OneGraph, UndirectedGraph};
use jacobian_check::graph_search::Branches;
use jacobian_check::graph_search::cores::{self, Core, Cores, Separation};
use jacobian_check::graph_search::subsets::{self as check, BranchesOrCores, Clique, Matching, VertexSet};
use jacobian_compute::graph_search::Progress;
use jacobian_compute::graph_search::clique::Search;
use jacobian_compute::graph_search::subsets::{Problem, cheapest};
use jacobian_runtime::{Entry, Example, Finding, Job, Listing, Provider, Source};
use jacobian_values::Error;
use jacobian_values::graph::{Graph, Vertex};

use super::{Goal, branches, concluded, refute};
use crate::sat::{SEARCH_PROVIDER, Searching};

pub(super) static CLIQUE_NUMBER: Entry<UndirectedGraph, (), Clique, Branches> = Entry {
    listing: Listing {
        id: "graph.compute.clique_number",
        title: "Clique number of a graph",
        description: "The most vertices that are all joined, with such a clique and a branch tree that rules out a \
            larger one. Out of time, it gives its best clique and bounds.",
        tags: "maximum clique, largest complete subgraph, omega, Ramsey, mutually adjacent",
        paraphrases: "biggest group of nodes all linked to one another; largest set of people who all know each \
            other; pairwise adjacent vertices; omega(G); max clique, largest K_n inside a network",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"graph": "paley(17)"}"#, value: r#""3""# }],
    },
    relation: &check::CLIQUE_NUMBER,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| {
        let (search, mut progress) = (search(u64::MAX, job), Progress::default());
        let ended = search.clique(graph, &mut progress).map(|tree| tree.filter(|_| job.certify).map(branches));
        let best = progress.best.map(|found| vertex_set(graph, found));
        let best = best.map(|(size, VertexSet { value, set })| (size, Clique { value, clique: set }));
        concluded(ended.map_err(Error::from), best, (Goal::Most, progress.bound))
    },
};

fn search<'a>(patience: u64, job: &Job<'a>) -> Search<'a> {
    Search { certify: job.certify, patience, budget: job.budget }
}

fn vertex_set(graph: &Graph, mut vertices: Vec<Vertex>) -> (usize, VertexSet) {
    vertices.sort_unstable();
    (vertices.len(), VertexSet { value: vertices.len().into(), set: graph.labels_of(vertices) })
}

pub(super) static INDEPENDENCE_NUMBER: Entry<UndirectedGraph, (), VertexSet, BranchesOrCores> = Entry {
    listing: Listing {
        id: "graph.compute.independence_number",
        title: "Independence number of a graph",
        description: "The most vertices with no edge among them, with such a set and a proof that none is larger. \
            The other vertices are a smallest vertex cover. Out of time, it gives its best set and bounds.",
        tags: "maximum independent set, stable set, stability number, alpha, minimum vertex cover, coclique, pairwise \
            nonadjacent",
        paraphrases: "largest set of nodes no two of which are adjacent; biggest group of mutual strangers; alpha(G); \
            MIS or anticlique; fewest vertices touching every edge; most non-attacking pieces",
        provider: SEARCH_PROVIDER,
        examples: &[Example { payload: r#"{"graph": "petersen"}"#, value: r#""4""# }],
    },
    relation: &check::INDEPENDENCE_NUMBER,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| {
        // Branching wins on small or dense graphs, and cores on large sparse ones.
        let is_sparse = graph.size() < (graph.order() * graph.order() / 50).max(3 * graph.order());
        if !is_sparse || graph.order() <= 1000 {
            let (all, mut progress) = (Vec::from_iter(graph.vertices()), Progress::default());
            let ended =
                search(if is_sparse { 200_000 } else { u64::MAX }, job).independent_set(graph, &all, &mut progress);
            if !matches!(ended, Ok(None)) {
                let certificate = |tree| BranchesOrCores { branches: Some(branches(tree)), cores: None };
                let ended = ended.map(|tree| tree.filter(|_| job.certify).map(certificate)).map_err(Error::from);
                return concluded(ended, progress.best.map(|set| vertex_set(graph, set)), (Goal::Most, progress.bound));
            }
        }
        best_set(Problem::Independent, graph, job, |cores| BranchesOrCores { branches: None, cores: Some(cores) })
    },
};

fn minimize(
    problem: Problem,
    graph: &Graph,
    progress: &mut Progress<Vec<bool>>,
    job: &Job,
) -> Result<Option<Cores>, Error> {
    let bound = cheapest(problem, graph, &Searching::new(job), progress, job.budget)?;
    if !job.certify {
        return Ok(None);
    }
    let separations =
        bound.separations.into_iter().map(|s| Separation { from: s.from, to: s.to, separator: s.separator });
    let mut cores = Cores {
        cores: bound.cores.into_iter().map(|core| Core { terms: core.terms, successors: core.successors }).collect(),
        cycles: bound.cycles,
        separations: separations.collect(),
        proof: None,
    };
    let problem = match problem {
        Problem::Independent => cores::Problem::Independent,
        Problem::Forest => cores::Problem::Forest,
        Problem::Tree => cores::Problem::Tree,
        Problem::Bipartite => cores::Problem::Bipartite,
        Problem::Dominating => cores::Problem::Dominating,
        Problem::MaximalMatching => cores::Problem::MaximalMatching,
    };
    cores.proof = refute(cores.formula(problem, graph, job.budget), job)?;
    Ok(Some(cores))
}

fn best_set<C>(
    problem: Problem,
    graph: &Graph,
    job: &Job,
    wrap: fn(Cores) -> C,
) -> Result<Finding<VertexSet, C>, Error> {
    let mut progress = Progress::default();
    let ended = minimize(problem, graph, &mut progress, job).map(|cores| cores.map(wrap));
    let members_cost = problem == Problem::Dominating;
    let members =
        |model: Vec<bool>| graph.vertices().filter(|vertex| model[*vertex as usize] == members_cost).collect();
    let bound = if members_cost { (Goal::Least, progress.bound) } else { (Goal::Most, graph.order() - progress.bound) };
    concluded(ended, progress.best.map(|model| vertex_set(graph, members(model))), bound)
}

pub(super) static DOMINATION_NUMBER: Entry<OneGraph, (), VertexSet, Cores> = Entry {
    listing: Listing {
        id: "graph.compute.domination_number",
        title: "Domination number of a graph",
        description: "The fewest vertices from which an edge or arc leads to every other, with such a set and a proof \
            that none is smaller. Out of time, it gives its best set and bounds.",
        tags: "minimum dominating set, gamma, covering code, guards",
        paraphrases: "fewest nodes so that every node is chosen or next to a chosen one; smallest set whose \
            neighbourhoods cover the network; gamma(G); MDS; place the fewest facilities adjacent to all vertices",
        provider: SEARCH_PROVIDER,
        examples: &[Example { payload: r#"{"graph": "petersen"}"#, value: r#""3""# }],
    },
    relation: &check::DOMINATION_NUMBER,
    source: Source::Producer,
    produce: |OneGraph { graph }, (), job| best_set(Problem::Dominating, graph, job, |cores| cores),
};

pub(super) static INDUCED_FOREST: Entry<UndirectedGraph, (), VertexSet, Cores> = Entry {
    listing: Listing {
        id: "graph.compute.largest_induced_forest",
        title: "Largest induced forest of a graph",
        description: "The most vertices that hold no cycle, with such a set and a proof that none is larger. The \
            other vertices are a smallest feedback vertex set. Out of time, it gives its best set and bounds.",
        tags: "maximum acyclic set, minimum feedback vertex set, decycling number, forest number",
        paraphrases: "biggest set of nodes spanning no cycle; delete the fewest vertices to destroy all cycles; FVS; \
            smallest set of nodes that hits every cycle; maximum induced acyclic subgraph",
        provider: SEARCH_PROVIDER,
        examples: &[Example { payload: r#"{"graph": "petersen"}"#, value: r#""7""# }],
    },
    relation: &check::INDUCED_FOREST,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| best_set(Problem::Forest, graph, job, |cores| cores),
};

pub(super) static INDUCED_TREE: Entry<UndirectedGraph, (), VertexSet, Cores> = Entry {
    listing: Listing {
        id: "graph.compute.largest_induced_tree",
        title: "Largest induced tree of a graph",
        description: "The most vertices that are connected and hold no cycle, with such a set and a proof that none \
            is larger. It is 0 for no vertices. Out of time, it gives its best set and bounds.",
        tags: "maximum induced subtree, tree number",
        paraphrases: "biggest set of nodes whose induced subgraph is connected and acyclic; keep as many vertices as \
            possible so that what remains is a tree; t(G); maximum cycle-free connected vertex subset",
        provider: SEARCH_PROVIDER,
        examples: &[Example { payload: r#"{"graph": "hypercube(3)"}"#, value: r#""5""# }],
    },
    relation: &check::INDUCED_TREE,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| best_set(Problem::Tree, graph, job, |cores| cores),
};

pub(super) static INDUCED_BIPARTITE: Entry<UndirectedGraph, (), VertexSet, Cores> = Entry {
    listing: Listing {
        id: "graph.compute.largest_induced_bipartite",
        title: "Largest induced bipartite subgraph",
        description: "The most vertices that hold no odd cycle, with such a set and a proof that none is larger. Out \
            of time, it gives its best set and bounds.",
        tags: "maximum, odd cycle transversal, bipartite number, vertex bipartization",
        paraphrases: "delete the fewest nodes to make a graph two-colorable; biggest vertex subset with no odd cycle; \
            largest union of two independent sets; OCT; most nodes that can be coloured with two colours",
        provider: SEARCH_PROVIDER,
        examples: &[Example { payload: r#"{"graph": "petersen"}"#, value: r#""7""# }],
    },
    relation: &check::INDUCED_BIPARTITE,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| best_set(Problem::Bipartite, graph, job, |cores| cores),
};

pub(super) static MAXIMAL_MATCHING: Entry<UndirectedGraph, (), Matching, Cores> = Entry {
    listing: Listing {
        id: "graph.compute.smallest_maximal_matching",
        title: "Smallest maximal matching of a graph",
        description: "The fewest disjoint edges that meet every other edge, with such a matching and a proof that \
            none is smaller. Out of time, it gives its best matching and bounds.",
        tags: "minimum maximal matching, saturation number, edge domination number, lower matching number",
        paraphrases: "fewest disjoint edges to which no more can be added; smallest pairing of nodes that cannot be \
            extended; minimum independent edge dominating set; worst case of greedy matching; MMM",
        provider: SEARCH_PROVIDER,
        examples: &[Example { payload: r#"{"graph": "petersen"}"#, value: r#""3""# }],
    },
    relation: &check::MAXIMAL_MATCHING,
    source: Source::Producer,
    produce: |UndirectedGraph { graph }, (), job| {
        let mut progress = Progress::default();
        let ended = minimize(Problem::MaximalMatching, graph, &mut progress, job);
        let best = progress.best.map(|model| {
            let chosen = graph.edges().iter().zip(&model[graph.order()..]).filter(|(_, is_chosen)| **is_chosen);
            let matching: Vec<_> = chosen.map(|((u, v), _)| graph.labels_of([*u, *v])).collect();
            (matching.len(), Matching { value: matching.len().into(), matching })
        });
        concluded(ended, best, (Goal::Least, progress.bound / 2))
    },
};
