"""Compares verified enumerations with those of nauty's geng, which must be on PATH. `tests/run nauty` runs it."""

import random
import subprocess
import sys

from comparison import conclude, option_parser, verdicts

SWITCHES = {"connected": "-c", "bipartite": "-b", "triangle_free": "-t"}
BOUNDS = {"min_degree": "-d", "max_degree": "-D"}

# Longer lists are compared by their length alone.
LISTED = 20_000


def geng(order, filters):
    low, high = filters.get("min_edges", 0), filters.get("max_edges", order * (order - 1) // 2)
    if filters.get("trees"):
        filters, high = filters | {"connected": True}, min(high, order - 1)
    options = [switch for name, switch in SWITCHES.items() if filters.get(name)]
    options += [f"{option}{filters[name]}" for name, option in BOUNDS.items() if name in filters]
    # geng reads an upper bound of 0 after a positive lower one as no bound.
    if low > high:
        return []
    run = subprocess.run(
        ["geng", "-q", *options, str(order), f"{low}:{high}"], capture_output=True, text=True, check=False
    )
    if run.returncode != 0 and "impossible" not in run.stderr:
        sys.exit(run.stderr)
    return run.stdout.split()


def nauty_forms(graphs):
    text = "".join(f"{graph}\n" for graph in graphs)
    return sorted(
        subprocess.run(["labelg", "-q"], input=text, capture_output=True, text=True, check=True).stdout.split()
    )


def families(seed):
    for order in range(1, 10):
        for name in [None, "trees", *SWITCHES]:
            yield order, {name: True} if name else {}
    yield 14, {"trees": True}
    yield 12, {"min_degree": 3, "max_degree": 3}
    yield 11, {"min_degree": 4, "max_degree": 4, "connected": True}
    yield 11, {"connected": True, "max_edges": 11}
    yield 10, {"triangle_free": True}
    yield 10, {"min_edges": 38}
    yield 10, {"min_degree": 6, "max_degree": 8, "min_edges": 32, "max_edges": 37}
    yield 18, {"max_degree": 2}
    seeded = random.Random(seed)
    for _ in range(200):
        order = seeded.randint(2, 8)
        filters = {name: True for name in ["trees", *SWITCHES] if seeded.random() < 0.2}
        pairs = order * (order - 1) // 2
        for names, end in [(("min_edges", "max_edges"), pairs), (("min_degree", "max_degree"), order - 1)]:
            bounds = seeded.randint(0, end // 2), seeded.randint(end // 3, end)
            filters |= {name: bound for name, bound in zip(names, bounds, strict=True) if seeded.random() < 0.4}
        yield order, filters


def enumeration(order, filters):
    theirs = geng(order, filters)
    is_listed = len(theirs) <= LISTED

    def agrees(output):
        return int(output["count"]) == len(theirs) and (
            not is_listed or nauty_forms(output["value"]) == nauty_forms(theirs)
        )

    return "graph.enumerate.nonisomorphic", {"order": order, **filters, "limit": LISTED if is_listed else 0}, agrees


def main():
    options = option_parser(__doc__).parse_args()
    conclude(verdicts((enumeration(*family) for family in families(options.seed)), options))


if __name__ == "__main__":
    main()
