"""Times polytopes and linear programmes beside lrs and cddlib. Run it with `tests/bench/run polytopes`."""

import random
from collections.abc import Callable
from itertools import combinations, permutations, product

from polytope_peers import Rows, cdd, cdd_programme, linear_text, lrs, payload, representation
from table import Job, option_parser, print_table


def conversion(kind: str, given: Rows) -> Job:
    rows = random.sample(given, len(given))
    text = representation(kind, rows)
    capability = "polytope.compute.facets" if kind == "V" else "polytope.compute.vertices"
    return Job(capability, payload(kind, rows), {"lrs": lambda: lrs(text), "cddlib": lambda: cdd(text)})


def volume(rows: Rows) -> Job:
    return Job("polytope.compute.volume", payload("V", rows), {"lrs": lambda: lrs(representation("V", rows, "volume"))})


def programme(rows: Rows) -> Job:
    """The objective is a sum of the rows' normals, so there is an optimum."""
    weights = [random.randint(0, 9) for _ in rows]
    objective = [-sum(a * b for a, b in zip(weights, column, strict=True)) for column in zip(*rows, strict=True)]
    text = representation("H", rows, f"maximize {' '.join(map(str, objective))}\nlponly")
    ours = {"maximize": linear_text(objective), "subject_to": payload("H", rows)["inequalities"]}
    peers: dict[str, Callable[[], object]] = {
        "lrs": lambda: lrs(text),
        "cddlib": lambda: cdd_programme(rows, objective),
    }
    return Job("optimization.compute.linear_optimum", ours, peers)


def entries(count: int, size: int) -> list[int]:
    return [random.randint(-size, size) for _ in range(count)]


def scattered(count: int, dimension: int) -> Rows:
    return [[1, *entries(dimension, 1000)] for _ in range(count)]


def halfspaces(count: int, dimension: int) -> Rows:
    return [[random.randint(500, 1000), *entries(dimension, 100)] for _ in range(count)]


def cube(dimension: int) -> Rows:
    return [[1, *signs] for signs in product((-1, 1), repeat=dimension)]


def birkhoff(order: int) -> Rows:
    """Permutation matrices without their last row and column."""
    cells = list(product(range(order - 1), repeat=2))
    return [[1, *(int(image[row] == column) for row, column in cells)] for image in permutations(range(order))]


def cuts(order: int) -> Rows:
    pairs = list(combinations(range(order), 2))
    return [[1, *((side >> a ^ side >> b) & 1 for a, b in pairs)] for side in range(2 ** (order - 1))]


def transport(order: int) -> Rows:
    cells = list(product(range(order), repeat=2))
    supplies = [[random.randint(50, 99), *(-(cell[0] == at) for cell in cells)] for at in range(order)]
    demands = [[-random.randint(10, 49), *(int(cell[1] == at) for cell in cells)] for at in range(order)]
    return supplies + demands + [[0, *(int(cell == own) for cell in cells)] for own in cells]


ROWS: dict[str, Callable[[], Job]] = {
    "Programme, dense, 100 by 200": lambda: programme(halfspaces(200, 100)),
    "Programme, transport, 20 by 20": lambda: programme(transport(20)),
    "Facets, 2,000 points in 3 dimensions": lambda: conversion("V", scattered(2000, 3)),
    "Facets, 100 points in 6 dimensions": lambda: conversion("V", scattered(100, 6)),
    "Facets, 40 corners of the 10-cube": lambda: conversion("V", random.sample(cube(10), 40)),
    "Facets, cyclic, 24 points in 8 dimensions": lambda: conversion("V", [[t**k for k in range(9)] for t in range(24)]),
    "Facets, 10-cube": lambda: conversion("V", cube(10)),
    "Facets, Birkhoff of order 5": lambda: conversion("V", birkhoff(5)),
    "Facets, permutohedron of order 6": lambda: conversion("V", [[1, *order[1:]] for order in permutations(range(6))]),
    "Facets, cuts of 6 points": lambda: conversion("V", cuts(6)),
    "Vertices, 50 halfspaces in 7 dimensions": lambda: conversion("H", halfspaces(50, 7)),
    "Vertices, cross-polytope in 9 dimensions": lambda: conversion("H", cube(9)),
    "Volume, 100 points in 5 dimensions": lambda: volume(scattered(100, 5)),
    "Volume, 7-cube": lambda: volume(cube(7)),
}

if __name__ == "__main__":
    print_table(ROWS, [], option_parser(__doc__).parse_args())
