"""Compares verified answers with NetworkX's and igraph's on all graphs of up to 7 vertices. `tests/run graphs` runs it.

Each module named `graphs_*.py` here has `CASES`, a list of functions. One takes a NetworkX graph on the vertices 0 to
n - 1 and a seeded `random.Random`, and yields calls: a capability's id, a payload, and a function that says whether
the peer agrees with the result's `output`. A payload may hold NetworkX graphs. A module may also have `OTHER_CASES`,
which take only the `random.Random` and run once.
"""

import importlib
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import networkx
from comparison import conclude, option_parser, verdicts

HERE = Path(__file__).parent
WORKERS = 2


def as_json(given):
    if not isinstance(given, networkx.Graph):
        return given
    edges = [[u, v] if weight is None else [u, v, str(weight)] for u, v, weight in given.edges(data="weight")]
    return {
        "vertices": list(given),
        "edges": edges,
        "directed": given.is_directed(),
        "multigraph": given.is_multigraph(),
    }


def calls(options, worker):
    modules = [importlib.import_module(path.stem) for path in sorted(HERE.glob("graphs_*.py"))]

    def chosen(kind):
        cases = [case for module in modules for case in getattr(module, kind, [])]
        return [case for case in cases if any(word in f"{case.__module__}.{case.__name__}" for word in options.names)]

    for index, graph in list(enumerate(networkx.graph_atlas_g()))[worker::WORKERS]:
        for case in chosen("CASES") if len(graph) <= options.order else []:
            yield from case(graph.copy(), random.Random(f"{options.seed} {index}"))
    for case in chosen("OTHER_CASES")[worker::WORKERS]:
        yield from case(random.Random(options.seed))


def share(options, worker):
    written = (
        (capability, {name: as_json(value) for name, value in fields.items()}, agrees)
        for capability, fields, agrees in calls(options, worker)
    )
    return verdicts(written, options)


def main():
    parser = option_parser(__doc__)
    parser.add_argument("names", nargs="*", default=[""], help="only the cases whose module or name holds such a word")
    parser.add_argument("--order", type=int, default=7, help="stop at graphs with this many vertices")
    with ProcessPoolExecutor(WORKERS) as pool:
        shares = list(pool.map(partial(share, parser.parse_args()), range(WORKERS)))
    conclude([passed for own in shares for passed in own])


if __name__ == "__main__":
    main()
