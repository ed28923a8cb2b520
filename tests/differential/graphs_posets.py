"""Posets and network reliability, against NetworkX."""

import itertools
import math
from fractions import Fraction

import networkx as nx


def pairs(edges):
    return sorted(map(tuple, edges))


def poset_calls(dag):
    closure, poset = nx.transitive_closure_dag(dag), {"poset": dag}
    apart = nx.complement(closure.to_undirected())
    for name, peer in [("transitive_closure", closure), ("hasse_diagram", nx.transitive_reduction(dag))]:
        yield (
            f"poset.construct.{name}",
            poset,
            lambda found, peer=peer: pairs(found["value"]["edges"]) == pairs(peer.edges),
        )
    yield (
        "poset.construct.incomparability_graph",
        poset,
        lambda found: pairs(map(sorted, found["value"]["edges"])) == pairs(map(sorted, apart.edges)),
    )
    counts = {"width": nx.max_weight_clique(apart, None)[1], "height": len(nx.dag_longest_path(dag))}
    if len(dag) < 8:
        counts["linear_extension_count"] = sum(1 for _ in nx.all_topological_sorts(dag))
        # Hall's theorem: the chains between two elements, counted with signs.
        hall = {
            (x, y): sum((-1) ** len(path) for path in nx.all_simple_edge_paths(closure, x, y)) for x, y in closure.edges
        }
        table = {(x, x, "1") for x in dag} | {(*ends, str(value)) for ends, value in hall.items() if value}
        yield "poset.compute.mobius_function", poset, lambda found: set(map(tuple, found["value"])) == table
    for name, count in counts.items():
        yield f"poset.compute.{name}", poset, lambda found, count=count: found["value"] == str(count)


def posets(rng):
    for order in [*range(1, 8)] * 8 + [20, 30, 40]:
        names, density = rng.sample(range(100), order), rng.uniform(1, 4) / order
        dag = nx.DiGraph()
        dag.add_nodes_from(sorted(names))
        dag.add_edges_from(pair for pair in itertools.combinations(names, 2) if rng.random() < density)
        yield from poset_calls(dag)


def reliability(rng):
    for _ in range(30):
        graph = nx.gnm_random_graph(rng.randint(2, 6), rng.randint(1, 8), rng.randrange(10**9))
        chances = {edge: Fraction(rng.randint(0, 7), 7) for edge in graph.edges}
        nx.set_edge_attributes(graph, chances, "weight")
        terminals, total = rng.sample(list(graph), rng.randint(2, len(graph))), Fraction(0)
        for state in itertools.product([False, True], repeat=len(chances)):
            working = nx.create_empty_copy(graph)
            working.add_edges_from(itertools.compress(chances, state))
            if nx.node_connected_component(working, terminals[0]) >= set(terminals):
                total += math.prod(p if works else 1 - p for p, works in zip(chances.values(), state, strict=True))
        payload = {"graph": graph, "terminals": terminals}
        yield "probability.compute.reliability", payload, lambda found, total=total: found["value"] == str(total)


OTHER_CASES = [posets, reliability]
