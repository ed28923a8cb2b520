"""Random inputs of a given size. A sweep seeds `rng` before each."""

import itertools
import math
import random
from collections.abc import Callable
from typing import Any

Json = Any
# The usual size of a capability's input, and the payload for a size.
Row = tuple[int, Callable[[int], Json]]

rng = random.Random()


def rows(prefix: str, names: str, usual: int, make: Callable[[int], Json]) -> dict[str, Row]:
    return {f"{prefix}.{name}": (usual, make) for name in names.split()}


def number(digits: int) -> str:
    return rng.choice("123456789") + "".join(rng.choices("0123456789", k=digits - 1))


def near(n: int) -> int:
    """So that no size is a round number."""
    return n + rng.randrange(n // 20 + 1)


def prime(digits: int) -> int:
    while True:
        n = rng.randrange(10 ** (digits - 1), 10**digits) | 1
        if all(pow(base, n - 1, n) == 1 for base in (2, 3, 5, 7)):
            return n


def smooth(factors: int) -> str:
    return str(math.prod(prime(6) for _ in range(factors)))


def entries(count: int, bound: int = 99) -> list[int]:
    return rng.choices(range(-bound, bound + 1), k=count)


def matrix(height: int, width: int = 0, bound: int = 99) -> list[list[int]]:
    return [entries(width or height, bound) for _ in range(height)]


def univariate(degree: int, name: str = "x") -> str:
    return " + ".join(f"({rng.randrange(-99, 100) or 1})*{name}^{power}" for power in range(degree + 1))


def multivariate(terms: int, degree: int = 9, names: str = "xyzw") -> str:
    monomials = ("*".join(f"{name}^{rng.randrange(degree + 1)}" for name in names) for _ in range(terms))
    return " + ".join(f"({rng.randrange(-99, 100) or 1})*{monomial}" for monomial in monomials)


def triangular_map(n: int) -> list[str]:
    return [f"x{i} + {rng.randrange(1, 9)}*x{n - 1}^2" if i < n - 1 else f"x{i}" for i in range(n)]


def edges(order: int, degree: int = 6) -> list[list[int]]:
    """Of a connected graph with about that mean degree."""
    found = {(rng.randrange(v), v) for v in range(1, order)}
    while len(found) < min(order * degree // 2, math.comb(order, 2)):
        u, v = sorted(rng.sample(range(order), 2))
        found.add((u, v))
    return [list(edge) for edge in rng.sample(sorted(found), len(found))]


def graph(order: int, degree: int = 6) -> Json:
    return {"vertices": order, "edges": edges(order, degree)}


def weighted(order: int) -> Json:
    return {"vertices": order, "edges": [[u, v, rng.randrange(1, 100)] for u, v in edges(order)]}


def permutation(degree: int) -> list[int]:
    return rng.sample(range(degree), degree)


def isomorphic(order: int) -> Json:
    left, image = graph(order), permutation(order)
    right = {"vertices": order, "edges": [[image[u], image[v]] for u, v in left["edges"]]}
    return {"left": left, "right": right, "mapping": image}


def cycles(degree: int, length: int) -> str:
    """A permutation whose cycles all have that length."""
    points = [str(point + 1) for point in permutation(degree)]
    return "".join(f"({','.join(points[at : at + length])})" for at in range(0, degree - length + 1, length))


def points(count: int, dimension: int = 2, bound: int = 10**6) -> list[list[int]]:
    return matrix(count, dimension, bound)


def polygon(corners: int) -> list[list[int]]:
    """Simple, since both of its chains run from left to right."""
    half = corners // 2
    return [[x, -rng.randrange(1, 10**6)] for x in range(half)] + [
        [x, rng.randrange(1, 10**6)] for x in reversed(range(half))
    ]


def long_points(count: int, digits: int) -> list[list[str]]:
    return [[f"{number(digits)}/{number(digits)}" for _ in range(2)] for _ in range(count)]


def faces(count: int) -> list[list[int]]:
    return [rng.sample(range(math.isqrt(count) * 2 + 3), 3) for _ in range(count)]


def distribution(outcomes: int) -> list[list[Json]]:
    weights = [rng.randrange(1, 100) for _ in range(outcomes)]
    total = sum(weights)
    return [[outcome, f"{weight}/{total}"] for outcome, weight in enumerate(weights)]


def clauses(variables: int, count: int) -> list[list[int]]:
    """All true when every variable is."""
    chosen = (rng.sample(range(1, variables + 1), 3) for _ in range(count))
    return [[a, rng.choice((b, -b)), rng.choice((c, -c))] for a, b, c in chosen]


def linear(variables: int, low: int = 1) -> str:
    return " + ".join(f"{rng.randrange(low, 100)}*x{i}" for i in range(variables))


def pairs(count: int) -> list[tuple[int, int]]:
    return list(itertools.pairwise(range(1, count + 1)))
