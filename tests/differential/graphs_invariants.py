"""The invariants that take polynomial time, and the constructions, against NetworkX and igraph."""

import itertools
import math
from fractions import Fraction

import igraph
import networkx as nx


def number(text):
    return math.inf if text == "infinity" else Fraction(text)


def equals(expected):
    return lambda output: (number(output["value"]) if isinstance(output["value"], str) else output["value"]) == expected


def in_igraph(graph):
    places = {vertex: place for place, vertex in enumerate(graph)}
    return igraph.Graph(len(graph), [(places[u], places[v]) for u, v in graph.edges()], graph.is_directed())


def eccentricities(graph):
    rows = [nx.single_source_dijkstra_path_length(graph, vertex) for vertex in graph]
    return [max(row.values()) if len(row) == len(graph) else math.inf for row in rows] or [0]


def components(graph):
    found = nx.strongly_connected_components(graph) if graph.is_directed() else nx.connected_components(graph)
    return sorted(map(sorted, found))


def girth(graph):
    if not graph.is_directed() and not graph.is_multigraph():
        return nx.girth(graph)
    lengths = dict(nx.all_pairs_shortest_path_length(graph))
    if graph.is_directed():
        return min((lengths[v].get(u, math.inf) + 1 for u, v in graph.edges()), default=math.inf)
    return min(map(len, nx.simple_cycles(graph)), default=math.inf)


def is_eulerian(graph):
    part = graph.subgraph(vertex for vertex, degree in graph.degree if degree)
    return not part or nx.is_eulerian(part)


def spanning_trees(graph):
    """The sum of the Laplacian's principal minors, by elimination in fractions."""

    def rooted(root):
        others = [vertex for vertex in graph if vertex != root]
        into = {v: sum(graph.number_of_edges(u, v) for u in graph if u != v) for v in others}
        rows = [[Fraction(into[v] if u == v else -graph.number_of_edges(u, v)) for u in others] for v in others]
        for at, pivot in enumerate(rows):
            if not pivot[at]:
                return 0
            for row in rows[at + 1 :]:
                row[:] = [entry - row[at] / pivot[at] * above for entry, above in zip(row, pivot, strict=True)]
        return math.prod(row[at] for at, row in enumerate(rows))

    return sum(map(rooted, list(graph)[: None if graph.is_directed() else 1]))


def invariants(graph, random):
    given, peer, plain = {"graph": graph}, in_igraph(graph), nx.Graph(graph)
    plain.remove_edges_from(list(nx.selfloop_edges(plain)))
    parts, reaches, cores = components(graph), eccentricities(graph), peer.coreness()
    k, simple = random.randrange(4), in_igraph(graph).simplify()
    expected = {
        "compute.diameter": max(reaches),
        "compute.radius": min(reaches),
        "compute.girth": girth(graph),
        "compute.components": parts,
        "compute.matching_number": len(nx.max_weight_matching(plain, maxcardinality=True, weight=None)),
        "compute.vertex_connectivity": simple.vertex_connectivity() if len(graph) > 1 else 0,
        "compute.edge_connectivity": in_igraph(graph).simplify(multiple=False).mincut_value() if len(graph) > 1 else 0,
        "decide.connected": len(parts) == 1,
        "decide.bipartite": nx.is_bipartite(plain) and not nx.number_of_selfloops(graph),
        "decide.eulerian": is_eulerian(graph),
        "decide.planar": nx.is_planar(plain),
    }
    if len(graph) < 10:
        expected["compute.spanning_tree_count"] = spanning_trees(graph)
    if not graph.is_multigraph():
        triangles = [cycle for cycle in nx.simple_cycles(graph, 3) if len(cycle) == 3]
        expected["compute.triangle_count"] = len(triangles)
    for name, value in expected.items():
        yield f"graph.{name}", given, equals(value)
    yield "graph.compute.k_core", {**given, "k": k}, equals([vertex for vertex in graph if cores[vertex] >= k])

    def agrees(output):
        found, degrees = output["value"], sorted(peer.degree(), reverse=True)
        named = {name.split(".")[1]: value for name, value in expected.items()}
        return (
            all(equals(named[name])({"value": found[name]}) for name in named.keys() & found.keys())
            and list(map(int, found["degree_sequence"])) == degrees
            and int(found["degeneracy"]) == max(cores, default=0)
            and found["simple"] == peer.is_simple()
        )

    yield "graph.compute.properties", given, agrees


def routes(graph, random):
    lengths = dict(nx.all_pairs_dijkstra_path_length(graph))
    table = [[lengths[u].get(v, math.inf) for v in graph] for u in graph]
    yield (
        "graph.compute.distances",
        {"graph": graph},
        lambda output: [list(map(number, row)) for row in output["value"]] == table,
    )
    if len(graph) < 2:
        return
    source, target = random.sample(list(graph), 2)
    ends, capacities = {"graph": graph, "source": source, "target": target}, nx.DiGraph()
    capacities.add_nodes_from(graph)
    for u, v, weight in graph.to_directed().edges(data="weight", default=1):
        capacities.add_edge(u, v, capacity=weight + capacities.get_edge_data(u, v, {"capacity": 0})["capacity"])
    yield "graph.compute.distances", ends, equals(table[source][target])
    yield "graph.compute.max_flow", ends, equals(nx.maximum_flow_value(capacities, source, target))
    if len(graph) < 10 and not graph.is_multigraph():
        longest, offset = random.choice([None, None, 2, 4]), random.choice([0, 3])
        paths = sorted(nx.all_simple_paths(graph, source, target, longest))
        page = (paths[offset:][:20], str(len(paths)))
        yield (
            "graph.enumerate.paths",
            {**ends, "max_length": longest, "offset": offset},
            lambda output: (output["value"], output["count"]) == page,
        )


def is_graph(expected):
    def agrees(output):
        found = output["value"]
        vertices = range(found["vertices"]) if isinstance(found["vertices"], int) else found["vertices"]
        built = nx.empty_graph(map(str, vertices), type(expected))
        built.add_edges_from((str(u), str(v)) for u, v in found["edges"])
        return nx.utils.graphs_equal(built, nx.relabel_nodes(bare(expected), str))

    return agrees


def bare(graph):
    plain = nx.empty_graph(graph, type(graph))
    plain.add_edges_from(graph.edges())
    return plain


def constructions(graph, random):
    other = nx.gnp_random_graph(random.randrange(4), 0.6, random.randrange(99), graph.is_directed())
    both, kept = {"left": graph, "right": other}, [vertex for vertex in graph if random.random() < 0.6]
    joined, kind = nx.disjoint_union(graph, other), random.choice(["cartesian", "tensor", "strong", "lexicographic"])
    choices = [
        ("complement", {"graph": graph}, nx.complement(graph)),
        ("line_graph", {"graph": graph}, nx.line_graph(graph)),
        ("subgraph", {"graph": graph, "vertices": kept}, graph.subgraph(kept).copy()),
        ("product", {**both, "kind": kind}, getattr(nx, f"{kind}_product")(graph, other)),
        ("union", both, joined.copy()),
        ("union", {**both, "kind": "overlapping"}, nx.compose(graph, other)),
        ("join", both, joined),
    ]
    for u, v in itertools.product(range(len(graph)), range(len(graph), len(joined))):
        joined.add_edges_from([(u, v), (v, u)])
    for name, payload, expected in random.sample(choices, 3):
        yield f"graph.construct.{name}", payload, is_graph(expected)


def six_bit_formats(graph, random):
    kind, write = random.choice([("graph6", nx.to_graph6_bytes), ("sparse6", nx.to_sparse6_bytes)])
    text = write(graph).decode()
    yield (
        "graph.construct.explicit",
        {"graph": text, "format": kind},
        lambda output: is_graph(graph)(output) and text == f">>{kind}<<{output[kind]}\n",
    )


def degree_sequences(random):
    for _ in range(400):
        order = random.randrange(1, 12)
        degrees = [random.randrange(order + (random.random() < 0.05)) for _ in range(order)]
        into = random.sample(degrees, order) if random.random() < 0.5 else None
        exists = nx.is_digraphical(into, degrees) if into else nx.is_graphical(degrees)
        payload = {"degrees": degrees, "in_degrees": into}
        yield (
            "graph.construct.from_degrees",
            payload,
            lambda output, exists=exists: (output["value"] is not None) == exists,
        )


def other_kinds(random):
    """Directed graphs, multigraphs, loops and weights, and graphs of up to 40 vertices."""
    for _ in range(300):
        order, kind = (
            random.choice([2, 4, 6, 8, 9, 20, 40]),
            random.choice([nx.Graph, nx.DiGraph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]),
        )
        graph = nx.empty_graph(min(order, 8) if kind is nx.MultiGraph else order, kind)
        has_loops, scale = random.random() < 0.3, random.choice([None, None, 1, Fraction(1, 6), 10**40])
        for _ in range(random.randrange(len(graph), 5 * len(graph))):
            ends = random.choices(list(graph), k=2) if has_loops else random.sample(list(graph), 2)
            graph.add_edge(*ends, **({"weight": scale * random.randrange(9)} if scale else {}))
        yield from invariants(graph, random)
        yield from routes(graph, random)
        if not (has_loops or scale or graph.is_multigraph()):
            yield from constructions(graph, random)


def named_graphs(_):
    peers = {
        "petersen": nx.petersen_graph(),
        "groetzsch": nx.mycielski_graph(4),
        "mycielski(6)": nx.mycielski_graph(6),
        "cube": nx.cubical_graph(),
        "octahedron": nx.octahedral_graph(),
        "dodecahedron": nx.dodecahedral_graph(),
        "icosahedron": nx.icosahedral_graph(),
        "desargues": nx.desargues_graph(),
        "moebius_kantor": nx.moebius_kantor_graph(),
        "heawood": nx.heawood_graph(),
        "pappus": nx.pappus_graph(),
        "frucht": nx.frucht_graph(),
        "chvatal": nx.chvatal_graph(),
        "hoffman_singleton": nx.hoffman_singleton_graph(),
        "franklin": igraph.Graph.Famous("Franklin").to_networkx(),
        "mcgee": igraph.Graph.Famous("McGee").to_networkx(),
        "tutte_coxeter": igraph.Graph.Famous("Levi").to_networkx(),
        "nauru": nx.LCF_graph(24, [5, -9, 7, -7, 9, -5], 4),
        "shrikhande": nx.cartesian_product(nx.cycle_graph(4), nx.cycle_graph(4)),
        "kneser(7,3)": nx.kneser_graph(7, 3),
        "johnson(6,2)": nx.line_graph(nx.complete_graph(6)),
        "paley(13)": nx.Graph(nx.paley_graph(13)),
        "paley(11)": nx.paley_graph(11),
        "paley(9)": nx.line_graph(nx.complete_bipartite_graph(3, 3)),
        "rook(3,4)": nx.line_graph(nx.complete_bipartite_graph(3, 4)),
        "wheel(7)": nx.wheel_graph(7),
        "star(5)": nx.star_graph(5),
        "turan(8,3)": nx.turan_graph(8, 3),
        "grid(2,3,4)": nx.grid_graph([2, 3, 4]),
        "torus(3,5)": nx.grid_graph([3, 5], periodic=True),
        "hypercube(4)": nx.hypercube_graph(4),
        "prism(6)": nx.circular_ladder_graph(6),
        "circulant(9,[1,3])": nx.circulant_graph(9, [1, 3]),
        "K1,2,3": nx.complete_multipartite_graph(1, 2, 3),
    }
    peers["shrikhande"].add_edges_from(((x, y), ((x + 1) % 4, (y + 1) % 4)) for x, y in peers["shrikhande"])
    for name, peer in peers.items():

        def agrees(output, peer=peer):
            found = output["value"]
            return igraph.Graph(found["vertices"], found["edges"], "directed" in found).isomorphic(in_igraph(peer))

        yield "graph.construct.explicit", {"graph": name}, agrees


CASES = [invariants, routes, constructions, six_bit_formats]
OTHER_CASES = [other_kinds, degree_sequences, named_graphs]
