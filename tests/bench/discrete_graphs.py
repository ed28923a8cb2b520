"""Graph invariants that take polynomial time, beside igraph. Both sides start from the same JSON text."""

import json
import random
from collections.abc import Callable
from typing import Any

import igraph
from table import Job


def as_payload(graph: Any) -> dict[str, Any]:
    return {"vertices": graph.vcount(), "edges": graph.get_edgelist(), "directed": graph.is_directed()}


def from_text(text: str) -> Any:
    given = json.loads(text)
    return igraph.Graph(given["vertices"], given["edges"], given["directed"])


def on_graph(capability: str, graph: Any, in_igraph: Callable[[Any], object], **fields: object) -> Job:
    text = json.dumps(as_payload(graph))
    peers = {"igraph": lambda: json.dumps(in_igraph(from_text(text)))}
    return Job(f"graph.{capability}", {"graph": as_payload(graph), **fields}, dict(peers))


def regular(order: int, degree: int) -> Any:
    return igraph.Graph.K_Regular(order, degree)


def dense(order: int, probability: float) -> Any:
    return igraph.Graph.Erdos_Renyi(order, probability)


def sparse(order: int, size: int) -> Any:
    return igraph.Graph.Erdos_Renyi(order, m=size)


def max_flow(order: int, size: int) -> Job:
    arcs = igraph.Graph.Erdos_Renyi(order, m=size, directed=True).get_edgelist()
    graph = {"vertices": order, "edges": [(u, v, random.randint(1, 1000)) for u, v in arcs], "directed": True}
    text = json.dumps(graph)

    def in_igraph() -> str:
        edges = json.loads(text)["edges"]
        flow = igraph.Graph(order, [edge[:2] for edge in edges], True).maxflow(0, 1, [edge[2] for edge in edges])
        return json.dumps([flow.value, flow.flow, flow.partition[0]])

    return Job("graph.compute.max_flow", {"graph": graph, "source": 0, "target": 1}, {"igraph": in_igraph})


ROWS: dict[str, Callable[[], Job]] = {
    "Diameter, 4-regular on 5,000 vertices": lambda: on_graph(
        "compute.diameter", regular(5000, 4), lambda graph: graph.diameter()
    ),
    "Vertex connectivity, G(150, 1/5)": lambda: on_graph(
        "compute.vertex_connectivity", dense(150, 0.2), lambda graph: graph.vertex_connectivity()
    ),
}

MORE_ROWS: dict[str, Callable[[], Job]] = {
    "Radius, 4-regular on 5,000 vertices": lambda: on_graph(
        "compute.radius", regular(5000, 4), lambda graph: graph.radius()
    ),
    "Diameter, 70 by 70 torus": lambda: on_graph(
        "compute.diameter", igraph.Graph.Lattice([70, 70]), lambda graph: graph.diameter()
    ),
    "Edge connectivity, 6-regular on 2,000 vertices": lambda: on_graph(
        "compute.edge_connectivity", regular(2000, 6), lambda graph: graph.edge_connectivity()
    ),
    "Girth, 3-regular on 100,000 vertices": lambda: on_graph(
        "compute.girth", regular(100_000, 3), lambda graph: graph.girth()
    ),
    "Triangles, G(1000, 1/5)": lambda: on_graph(
        "compute.triangle_count", dense(1000, 0.2), lambda graph: len(graph.list_triangles())
    ),
    "Components, 100,000 vertices and edges": lambda: on_graph(
        "compute.components", sparse(100_000, 100_000), lambda graph: list(graph.connected_components())
    ),
    "Maximum flow, 10,000 vertices and 100,000 arcs": lambda: max_flow(10_000, 100_000),
}
