"""Times convex hulls beside SymPy, from text to text. FLINT and PARI have none.

SymPy is stopped after 60 s, or JACOBIAN_PEER_SECONDS. If SciPy is installed, its Qhull has a row of its own, as a
reference that works in doubles and is not exact.
"""

import json
import random
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from sympy import Point, convex_hull
from table import Job, option_parser, print_table
from time_limit import limited


def square(count: int) -> list[list[int]]:
    return [[random.randint(-(10**9), 10**9) for _ in range(2)] for _ in range(count)]


def beside_sympy(points: list[list[int]] | list[list[str]]) -> Job:
    text = json.dumps(points)
    peers = limited({"SymPy": lambda: str(convex_hull(*map(Point, json.loads(text))))})
    return Job("geometry.compute.convex_hull", {"points": points}, peers)


def beside_qhull(points: list[list[int]]) -> Job:
    text, hull = json.dumps(points), import_module("scipy.spatial").ConvexHull

    def in_qhull() -> str:
        given = json.loads(text)
        return json.dumps([given[at] for at in hull(given).vertices])

    return Job("geometry.compute.convex_hull", {"points": points}, {"Qhull": in_qhull})


ROWS: dict[str, Callable[[], Job]] = {
    "Hull of 1,000 points": lambda: beside_sympy(square(1000)),
    "Hull of 10^6 points": lambda: beside_sympy(square(10**6)),
    "Hull of 10^6 decimal points": lambda: beside_sympy([[str(x / 10**9), str(y / 10**9)] for x, y in square(10**6)]),
    "Hull of 10^6 points of a parabola": lambda: beside_sympy([[x, x * x] for x in random.sample(range(10**7), 10**6)]),
}
if find_spec("scipy"):
    ROWS["Hull of 10^6 points, beside doubles"] = lambda: beside_qhull(square(10**6))

if __name__ == "__main__":
    parser = option_parser(__doc__)
    parser.set_defaults(inputs=1)
    print_table(ROWS, [], parser.parse_args())
