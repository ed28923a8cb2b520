"""Times posets and probability beside NetworkX, FLINT and Graphillion, from text to text.

Graphillion works in floating point, and we exactly. It gets its breadth-first order, its quickest on grids.
"""

import json
import math
import random
from collections.abc import Callable
from functools import partial

import networkx as nx
from flint import fmpq, fmpz_mpoly, fmpz_mpoly_ctx, fmpz_poly
from graphillion import GraphSet
from table import Job, option_parser, print_table

Edges = list[tuple[int, int]]


def random_order(order: int, size: int) -> Edges:
    names = random.sample(range(order), order)
    return [(names[a], names[b]) for a, b in {tuple(sorted(random.sample(range(order), 2))) for _ in range(size)}]


def on_poset(capability: str, peer: Callable[[nx.DiGraph], object], order: int, size: int) -> Job:
    edges = random_order(order, size)
    return Job(f"poset.{capability}", {"poset": edges}, {"NetworkX": lambda: json.dumps(peer(nx.DiGraph(edges)))})


def width(dag: nx.DiGraph) -> int:
    split = nx.Graph((lower, ~upper) for lower, upper in nx.transitive_closure_dag(dag).edges)
    return len(dag) - len(nx.bipartite.hopcroft_karp_matching(split, [end for end in split if end >= 0])) // 2


def covers(dag: nx.DiGraph) -> object:
    return list(nx.transitive_reduction(dag).edges)


def extensions(dag: nx.DiGraph) -> int:
    return sum(1 for _ in nx.all_topological_sorts(dag))


def weights(count: int) -> list[int]:
    return [random.randint(1, 1000) for _ in range(count)]


def listed(shares: list[int]) -> list[tuple[int, str]]:
    total = sum(shares)
    return [(outcome, str(fmpq(share, total))) for outcome, share in enumerate(shares)]


def generating(distribution: list[tuple[int, str]]) -> fmpz_poly:
    masses = [fmpq(mass) for _, mass in distribution]
    common = math.lcm(*(int(mass.q) for mass in masses))
    return fmpz_poly([(mass * common).p for mass in masses])


def convolution() -> Job:
    left, right = listed(weights(20_000)), listed(weights(20_000))
    peer = lambda: json.dumps(listed((generating(left) * generating(right)).coeffs()))
    return Job("probability.compute.convolution", {"left": left, "right": right}, {"FLINT": peer})


def convolution_power() -> Job:
    die = listed(weights(6))
    peer = lambda: json.dumps(listed((generating(die) ** 300).coeffs()))
    return Job("probability.compute.convolution_power", {"distribution": die, "n": 300}, {"FLINT": peer})


def gaussian_moment() -> Job:
    names = fmpz_mpoly_ctx.get(tuple("abcd")).gens()
    polynomial: fmpz_mpoly = sum(random.randint(1, 9) * x * y for x in (1, *names) for y in names)

    def in_flint() -> str:
        moments = [0 if k % 2 else math.prod(range(k - 1, 0, -2)) for k in range(25)]
        return str(sum(own * math.prod(moments[k] for k in powers) for powers, own in (polynomial**12).terms()))

    return Job("probability.compute.gaussian_moment", {"polynomial": str(polynomial), "order": 12}, {"FLINT": in_flint})


def reliability(make: Callable[[], nx.Graph], corners_only: bool) -> Job:
    graph = nx.convert_node_labels_to_integers(make())
    tenths = {edge: random.randint(1, 9) for edge in graph.edges}
    terminals = [0, len(graph) - 1] if corners_only else list(graph)

    def in_graphillion() -> str:
        GraphSet.set_universe(list(tenths), traversal="bfs")
        return str(GraphSet.reliability({edge: own / 10 for edge, own in tenths.items()}, terminals))

    payload = {"graph": [[*edge, f"0.{own}"] for edge, own in tenths.items()], "terminals": terminals}
    return Job("probability.compute.reliability", payload, {"Graphillion": in_graphillion})


ROWS: dict[str, Callable[[], Job]] = {
    "Width, 2,000 elements": partial(on_poset, "compute.width", width, 2000, 8000),
    "Hasse diagram, 2,000 elements": partial(on_poset, "construct.hasse_diagram", covers, 2000, 20_000),
    "Linear extensions, 12 elements": partial(on_poset, "compute.linear_extension_count", extensions, 12, 24),
    "Convolution, 20,000 outcomes each": convolution,
    "Sum of 300 loaded dice": convolution_power,
    "Gaussian moment of order 12, quadratic in 4 variables": gaussian_moment,
    "Reliability, 6 by 6 grid": partial(reliability, lambda: nx.grid_2d_graph(6, 6), False),
    "Reliability, 10 by 10 grid": partial(reliability, lambda: nx.grid_2d_graph(10, 10), False),
    "Reliability between corners, 9 by 9 grid": partial(reliability, lambda: nx.grid_2d_graph(9, 9), True),
    "Reliability, cubic on 30 vertices": partial(reliability, lambda: nx.random_regular_graph(3, 30), False),
}

if __name__ == "__main__":
    print_table(ROWS, (), option_parser(__doc__).parse_args())
