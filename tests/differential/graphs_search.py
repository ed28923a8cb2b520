"""NP-hard invariants. Where igraph has no function for one, it tests each subset or lists the independent sets."""

from functools import cache
from itertools import combinations

import igraph
import networkx


def in_igraph(graph):
    return igraph.Graph(len(graph), list(graph.edges), graph.is_directed())


def has_value(expected):
    return lambda output: output["value"] == (expected if isinstance(expected, bool) else str(expected))


def chromatic_number(peer):
    classes = [frozenset(vertices) for vertices in peer.maximal_independent_vertex_sets()]
    largest = max(map(len, classes), default=0)

    @cache
    def covers(left, colors):
        if not left or len(left) > colors * largest:
            return not left
        return any(covers(left - chosen, colors - 1) for chosen in classes if min(left) in chosen)

    return next(colors for colors in range(peer.vcount() + 1) if covers(frozenset(range(peer.vcount())), colors))


def largest_induced(peer, holds):
    sizes = range(peer.vcount(), 0, -1)
    subsets = (subset for size in sizes for subset in combinations(range(peer.vcount()), size))
    return next((len(subset) for subset in subsets if holds(peer.induced_subgraph(subset))), 0)


def domination_number(graph):
    subsets = (subset for size in range(len(graph) + 1) for subset in combinations(graph, size))
    return next(len(subset) for subset in subsets if networkx.is_dominating_set(graph, subset))


def optima(graph, _):
    peer = in_igraph(graph)
    line = peer.linegraph()
    colors = chromatic_number(peer)
    expected = {
        "clique_number": peer.clique_number(),
        "independence_number": peer.independence_number(),
        "chromatic_number": colors,
        "chromatic_index": chromatic_number(line),
        "domination_number": domination_number(graph),
        "largest_induced_forest": largest_induced(peer, igraph.Graph.is_acyclic),
        "largest_induced_tree": largest_induced(peer, igraph.Graph.is_tree),
        "largest_induced_bipartite": largest_induced(peer, igraph.Graph.is_bipartite),
        "smallest_maximal_matching": min(map(len, line.maximal_independent_vertex_sets()), default=0),
    }
    for name, value in expected.items():
        yield f"graph.compute.{name}", {"graph": graph}, has_value(value)
    yield "graph.search.coloring", {"graph": graph, "colors": 3}, lambda got: (got["value"] is None) == (colors > 3)


def tours(graph, random):
    arcs = networkx.DiGraph(graph)
    arcs.remove_edges_from([arc for arc in arcs.edges if random.random() < 0.3])
    yield "graph.compute.domination_number", {"graph": arcs}, has_value(domination_number(arcs))
    for given, shortest in [(graph, 3), (arcs, 2)]:
        for name, is_closed, least in [("hamiltonian", True, shortest), ("traceable", False, 1)]:
            exists = len(given) >= least and in_igraph(given).subisomorphic_vf2(
                igraph.Graph.Ring(len(given), directed=given.is_directed(), circular=is_closed)
            )
            yield f"graph.decide.{name}", {"graph": given}, has_value(exists)


CASES = [optima, tours]
