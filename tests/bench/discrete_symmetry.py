"""Isomorphism and automorphisms beside igraph's bliss, and generation beside nauty's geng."""

import json
import random
import subprocess
from collections.abc import Callable
from typing import Any

import igraph
from table import Job


def shuffled(graph: Any) -> dict[str, Any]:
    images = random.sample(range(graph.vcount()), graph.vcount())
    return {"vertices": graph.vcount(), "edges": [(images[u], images[v]) for u, v in graph.get_edgelist()]}


def in_igraph(given: dict[str, Any]) -> Any:
    return igraph.Graph(given["vertices"], given["edges"])


def isomorphism(left: Any, right: Any = None) -> Job:
    payload = {"left": shuffled(left), "right": shuffled(left if right is None else right)}
    text = json.dumps(payload)

    def with_bliss() -> str:
        one, other = map(in_igraph, json.loads(text).values())
        return json.dumps(one.isomorphic_bliss(other, return_mapping_12=True))

    return Job("graph.decide.isomorphic", payload, {"igraph (bliss)": with_bliss})


def automorphisms(graph: Any) -> Job:
    given = shuffled(graph)
    text = json.dumps(given)
    peers: dict[str, Callable[[], object]] = {
        "igraph (bliss)": lambda: in_igraph(json.loads(text)).count_automorphisms()
    }
    return Job("graph.compute.automorphism_count", {"graph": given}, peers)


def census(order: int, *options: str, **filters: object) -> Job:
    def with_geng() -> object:
        return subprocess.run(["geng", "-u", *options, str(order)], capture_output=True, check=True)

    return Job("graph.enumerate.nonisomorphic", {"order": order, **filters}, {"nauty": with_geng})


def regular(order: int, degree: int) -> Any:
    return igraph.Graph.K_Regular(order, degree)


def cfi(base: Any, twists: int) -> Any:
    """Cai, Fürer and Immerman's graph over a cubic one, with the first edges twisted."""
    edges, used = [], [0] * base.vcount()
    for index, pair in enumerate(base.get_edgelist()):
        ends = [10 * vertex + 4 + 2 * used[vertex] for vertex in pair]
        for vertex, end in zip(pair, ends, strict=True):
            edges += [(10 * vertex + at, end + (even >> used[vertex] & 1)) for at, even in enumerate([0, 3, 5, 6])]
            used[vertex] += 1
        edges += [(ends[0] + bit, ends[1] + (bit ^ (index < twists))) for bit in range(2)]
    return igraph.Graph(10 * base.vcount(), edges)


def cfi_twins(order: int) -> Job:
    base = regular(order, 3)
    return isomorphism(cfi(base, 0), cfi(base, 1))


def paley(prime: int) -> Any:
    squares = {root * root % prime for root in range(1, prime)}
    return igraph.Graph([(u, v) for v in range(prime) for u in range(v) if v - u in squares])


ROWS: dict[str, Callable[[], Job]] = {
    "Isomorphism, 4-regular on 5,000 vertices": lambda: isomorphism(regular(5000, 4)),
    "Count the graphs on 9 vertices": lambda: census(9),
}

MORE_ROWS: dict[str, Callable[[], Job]] = {
    "Non-isomorphism, 4-regular on 5,000 vertices": lambda: isomorphism(regular(5000, 4), regular(5000, 4)),
    "Non-isomorphism, CFI twins on 2,000 vertices": lambda: cfi_twins(200),
    "Automorphisms, K_100": lambda: automorphisms(igraph.Graph.Full(100)),
    "Automorphisms, 12-cube": lambda: automorphisms(igraph.Graph.Lattice([2] * 12, circular=False)),
    "Automorphisms, Paley graph on 401 vertices": lambda: automorphisms(paley(401)),
    "Automorphisms, 100 Petersen graphs": lambda: automorphisms(igraph.Graph.Famous("Petersen") * 100),
    "Automorphisms, tree on 10,000 vertices": lambda: automorphisms(igraph.Graph.Tree_Game(10_000)),
    "Count the triangle-free graphs on 11 vertices": lambda: census(11, "-t", triangle_free=True),
    "Count the cubic graphs on 14 vertices": lambda: census(14, "-d3", "-D3", min_degree=3, max_degree=3),
}
