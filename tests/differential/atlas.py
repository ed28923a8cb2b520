"""Compares verified answers with NetworkX's and igraph's on all graphs of up to 7 vertices. `tests/run graphs` runs it.

Each module named `graphs_*.py` here has `CASES`, a list of functions. One takes a NetworkX graph on the vertices 0 to
n - 1 and a seeded `random.Random`, and yields calls: a capability's id, a payload, and a function that says whether
the peer agrees with the result's `output`. A payload may hold NetworkX graphs. A module may also have `OTHER_CASES`,
which take only the `random.Random` and run once.
"""

import argparse
import importlib
import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import networkx

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "bench"))

from client import Process, Server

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


def compare(options, worker):
    passed = failed = 0
    with tempfile.TemporaryDirectory() as state:
        command = [options.calls] if options.calls else [os.environ["JACOBIAN_BINARY"], "mcp", "--state-dir", state]
        with closing((Process if options.calls else Server)(command)) as program:
            for capability, fields, agrees in calls(options, worker):
                payload = {name: as_json(value) for name, value in fields.items()}
                result = program.result(program.exchange(program.invocation(capability, payload, "VERIFY")))
                if result.get("assurance", {}).get("level") == "VERIFIED" and agrees(result["output"]):
                    passed += 1
                else:
                    failed += 1
                    print(f"{capability} {str(payload)[:1500]}\n  {str(result)[:1500]}", flush=True)
    return passed, failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""], help="only the cases whose module or name holds such a word")
    parser.add_argument("--order", type=int, default=7, help="stop at graphs with this many vertices")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--calls", help="use this build of the `calls` example in place of the server")
    with ProcessPoolExecutor(WORKERS) as pool:
        passed, failed = map(sum, zip(*pool.map(partial(compare, parser.parse_args()), range(WORKERS)), strict=True))
    print(f"{passed} passed, {failed} failed")
    sys.exit(failed > 0 or passed == 0)


if __name__ == "__main__":
    main()
