"""The inputs for graphs, posets, groups, geometry, topology, polytopes and probability."""

from draw import (
    Json,
    Row,
    cycles,
    distribution,
    edges,
    faces,
    graph,
    isomorphic,
    linear,
    long_points,
    matrix,
    multivariate,
    near,
    points,
    polygon,
    rng,
    rows,
    weighted,
)


def degrees(order: int) -> Json:
    counts = [0] * order
    for u, v in edges(order):
        counts[u] += 1
        counts[v] += 1
    return {"degrees": counts}


def poset(size: int) -> Json:
    return {"elements": list(range(size)), "relations": edges(size, 4)}


def lines(digits: int) -> Json:
    return {"left": long_points(2, digits), "right": long_points(2, digits)}


def generators(degree: int) -> list[str]:
    return [cycles(degree, 2), cycles(degree, 3)]


def linear_program(n: int) -> Json:
    limits = [f"{linear(n)} <= {rng.randrange(1000, 9999)}" for _ in range(n)]
    return {"maximize": linear(n), "subject_to": limits + [f"x{i} >= 0" for i in range(n)]}


def on_circle(count: int) -> Json:
    return {"points": [[f"{1 - t * t}/{1 + t * t}", f"{2 * t}/{1 + t * t}"] for t in range(count)]}


def half_spaces(count: int) -> list[str]:
    return [f"({a})*x + ({b})*y + ({c})*z + ({d})*w <= 1000" for a, b, c, d in matrix(count, 4)]


def one(order: int, degree: int = 6) -> Json:
    return {"graph": graph(order, degree)}


def two(order: int) -> Json:
    return {"left": graph(order), "right": graph(order)}


ROWS: dict[str, Row] = {
    **rows("graph.construct", "explicit line_graph", 1_000, one),
    "graph.construct.from_degrees": (1_000, degrees),
    "graph.construct.complement": (50, one),
    **rows("graph.construct", "product join", 20, two),
    "graph.construct.union": (1_000, two),
    "graph.construct.subgraph": (1_000, lambda n: {**one(n), "vertices": rng.sample(range(n), n // 2)}),
    "graph.compute.properties": (100, one),
    **rows("graph.compute", "distances max_flow", 1_000, lambda n: {"graph": weighted(n), "source": 0, "target": 9}),
    **rows("graph.compute", "diameter radius girth components triangle_count matching_number", 1_000, one),
    **rows("graph.compute", "canonical_form automorphism_count orbits residue", 1_000, one),
    **rows("graph.compute", "vertex_connectivity edge_connectivity", 300, lambda n: one(n, 24)),
    "graph.compute.k_core": (1_000, lambda n: {**one(n), "k": 3}),
    "graph.compute.spanning_tree_count": (50, one),
    **rows("graph.decide", "connected bipartite", 1_000, one),
    "graph.decide.eulerian": (1_000, lambda n: {"graph": f"circulant({near(n)}, 1, 7, 31)"}),
    "graph.decide.planar": (1_000, lambda n: one(n, 3)),
    "graph.enumerate.paths": (2, lambda n: {**one(n + 2, 3), "source": 0, "target": 1}),
    **rows("graph.compute", "chromatic_number chromatic_index independence_number", 10, one),
    **rows("graph.compute", "domination_number smallest_maximal_matching", 4, lambda n: one(n, 4)),
    **rows("graph.compute", "largest_induced_forest largest_induced_tree", 4, lambda n: one(n, 4)),
    "graph.compute.largest_induced_bipartite": (4, lambda n: one(n, 4)),
    "graph.compute.clique_number": (30, lambda n: one(n, n // 2)),
    "graph.search.coloring": (100, lambda n: {**one(n), "colors": 5}),
    "graph.coloring.verify": (1_000, lambda n: {**one(n), "coloring": list(range(n)), "colors": n}),
    **rows("graph.decide", "hamiltonian traceable", 20, lambda n: one(n, 10)),
    "graph.decide.isomorphic": (1_000, lambda n: {k: v for k, v in isomorphic(n).items() if k != "mapping"}),
    "graph.isomorphism.verify": (1_000, isomorphic),
    "graph.enumerate.nonisomorphic": (100, lambda n: {"order": 8, "connected": True, "limit": n}),
    **rows("poset.construct", "transitive_closure incomparability_graph", 50, lambda n: {"poset": poset(n)}),
    **rows("poset", "construct.hasse_diagram compute.width compute.height", 300, lambda n: {"poset": poset(n)}),
    "poset.compute.mobius_function": (300, lambda n: {"poset": poset(n), "lower": 0, "upper": n - 1}),
    "poset.compute.linear_extension_count": (3, lambda n: {"poset": poset(n)}),
    **rows("group.compute", "order orbits", 10, lambda n: {"generators": generators(n)}),
    "group.decide.member": (10, lambda n: {"generators": generators(n), "element": cycles(n, 5)}),
    "group.compute.stabilizer": (10, lambda n: {"generators": generators(n), "point": 1}),
    **rows("geometry.compute", "orientation circumcircle", 300, lambda n: {"points": long_points(3, n)}),
    "geometry.decide.collinear": (3_000, lambda n: {"points": [[f"{x}/7", 3 * x + 1] for x in range(n)]}),
    "geometry.decide.concyclic": (1_000, on_circle),
    "geometry.compute.squared_distance": (300, lambda n: dict(zip(("left", "right"), long_points(2, n), strict=True))),
    **rows("geometry.compute", "centroid convex_hull", 3_000, lambda n: {"points": points(n)}),
    **rows("geometry", "decide.parallel decide.perpendicular", 300, lines),
    **rows("geometry.compute", "line_intersection segment_intersection", 300, lines),
    "geometry.compute.projection": (300, lambda n: {"point": long_points(1, n)[0], "line": long_points(2, n)}),
    **rows("geometry.compute", "polygon_area signed_area", 3_000, lambda n: {"polygon": polygon(n)}),
    "geometry.decide.simple_polygon": (3_000, lambda n: {"polygon": polygon(n)}),
    "geometry.compute.point_location": (3_000, lambda n: {"point": ["7/2", 0], "polygon": polygon(n)}),
    "geometry.compute.flats": (20, lambda n: {"lines": [f"x + {i}*y + {rng.randrange(30)}*z" for i in range(n)]}),
    **rows("topology.compute", "homology betti_numbers", 1_000, lambda n: {"facets": faces(n)}),
    "topology.compute.chain_complex": (30, lambda n: {"facets": faces(n)}),
    "topology.compute.boundary_matrix": (30, lambda n: {"facets": faces(n), "dimension": 2}),
    "polytope.decide.member": (100, lambda n: {"generators": points(n, 8, 999), "point": [1] * 8}),
    **rows("polytope.compute", "facets volume", 30, lambda n: {"generators": points(n, 4, 999)}),
    "polytope.compute.vertices": (30, lambda n: {"inequalities": half_spaces(n)}),
    "optimization.compute.linear_optimum": (10, linear_program),
    **rows(
        "probability.compute",
        "event_probability conditional",
        1_000,
        lambda n: {"distribution": distribution(n), "event": "x^2 > 3*x + 500"},
    ),
    "probability.compute.pushforward": (1_000, lambda n: {"distribution": distribution(n), "map": "x^2 - 70*x"}),
    **rows("probability.compute", "expectation variance", 1_000, lambda n: {"distribution": distribution(n)}),
    "probability.compute.moment": (1_000, lambda n: {"distribution": distribution(n), "order": 5, "central": True}),
    "probability.compute.convolution": (100, lambda n: {"left": distribution(n), "right": distribution(n)}),
    "probability.compute.convolution_power": (20, lambda n: {"distribution": distribution(6), "n": n}),
    "probability.compute.gaussian_moment": (5, lambda n: {"polynomial": multivariate(n, 3), "order": 3}),
    "probability.compute.reliability": (4, lambda n: {**one(n, 3), "probability": "9/10"}),
    "probability.compute.reliability_polynomial": (4, lambda n: one(n, 3)),
}
