"""Isomorphism, automorphisms and canonical forms, against igraph's bliss and NetworkX's atlas."""

import igraph
import networkx


def in_igraph(graph):
    return igraph.Graph(len(graph), list(graph.edges), graph.is_directed())


def shuffled(graph, random):
    images = random.sample(range(len(graph)), len(graph))
    copy = networkx.empty_graph(len(graph), type(graph))
    copy.add_edges_from((images[u], images[v]) for u, v in graph.edges)
    return copy


def with_arcs_and_loops(graph, random):
    arcs = networkx.empty_graph(len(graph), networkx.DiGraph)
    for u, v in graph.edges:
        arcs.add_edges_from(random.choice([[(u, v)], [(u, v), (v, u)], [(u, v), (v, u)]]))
    arcs.add_edges_from((vertex, vertex) for vertex in graph if random.random() < 0.2)
    return arcs


def bliss_input(graph):
    """Loops become colours, which mean the same to every version of bliss."""
    return in_igraph(graph).simplify(), [int(graph.has_edge(vertex, vertex)) for vertex in range(len(graph))]


def group_order(graph):
    plain, colours = bliss_input(graph)
    order = str(plain.count_automorphisms(color=colours))
    return "graph.compute.automorphism_count", {"graph": graph}, lambda output: output["value"] == order


def orbits(graph):
    plain, colours = bliss_input(graph)
    moves = networkx.empty_graph(len(graph))
    moves.add_edges_from(move for images in plain.automorphism_group(color=colours) for move in enumerate(images))
    expected = sorted(map(sorted, networkx.connected_components(moves)))
    return "graph.compute.orbits", {"graph": graph}, lambda output: output["value"] == expected


def isomorphic(left, right):
    (one, colours), (other, other_colours) = bliss_input(left), bliss_input(right)
    expected = one.isomorphic_bliss(other, color1=colours, color2=other_colours)
    return "graph.decide.isomorphic", {"left": left, "right": right}, lambda output: output["value"] == expected


def switched(graph, random):
    """With the same degrees, so that they do not settle the question."""
    copy = graph.copy()
    for _ in range(10 if graph.size() > 1 else 0):
        (a, b), (c, d) = random.sample(list(copy.edges), 2)
        if len({a, b, c, d}) == 4 and not copy.has_edge(a, d) and not copy.has_edge(c, b):
            copy.remove_edges_from([(a, b), (c, d)])
            copy.add_edges_from([(a, d), (c, b)])
            break
    return copy


def symmetries(graph, random):
    for given in [graph, with_arcs_and_loops(graph, random)]:
        yield group_order(given)
        yield orbits(given)
        yield isomorphic(given, shuffled(switched(given, random), random))


def canonical_form(graph, random):
    forms = []

    def agrees(output):
        forms.append(output["value"])
        form = igraph.Graph(output["value"]["vertices"], output["value"]["edges"])
        return forms[0] == forms[-1] and form.isomorphic(in_igraph(graph))

    for given in [graph, shuffled(graph, random)]:
        yield "graph.compute.canonical_form", {"graph": given}, agrees


def larger_graphs(random):
    def seed():
        return random.getrandbits(32)

    for _ in range(10):
        small = networkx.random_regular_graph(3, 10, seed())
        for graph in [
            networkx.random_labeled_tree(300, seed=seed()),
            networkx.gnm_random_graph(200, 130, seed()),
            networkx.random_regular_graph(4, 100, seed()),
            networkx.circulant_graph(60, random.sample(range(1, 30), 3)),
            networkx.line_graph(networkx.gnp_random_graph(9, 0.8, seed())),
            networkx.cartesian_product(small, networkx.cycle_graph(5)),
            networkx.lexicographic_product(small, networkx.path_graph(3)),
            networkx.complement(networkx.disjoint_union_all([small, small, switched(small, random)])),
        ]:
            given = shuffled(networkx.convert_node_labels_to_integers(graph), random)
            yield from symmetries(given, random)
            yield from canonical_form(given, random)


def enumeration(_random):
    def form(graph):
        plain = in_igraph(graph)
        return sorted(plain.permute_vertices(plain.canonical_permutation()).get_edgelist())

    for order in range(8):
        atlas = sorted(form(graph) for graph in networkx.graph_atlas_g() if len(graph) == order)

        def agrees(output, atlas=atlas):
            return sorted(form(networkx.from_graph6_bytes(text.encode())) for text in output["value"]) == atlas

        yield "graph.enumerate.nonisomorphic", {"order": order, "limit": 2000}, agrees


CASES = [symmetries, canonical_form]
OTHER_CASES = [larger_graphs, enumeration]
