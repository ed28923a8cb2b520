"""Simplicial complexes, and their boundary matrices for the peers."""

from itertools import combinations, pairwise, permutations, product
from random import Random

Facets = list[list[int]]
# The height, the width, and the nonzero entries by row and column.
Sparse = tuple[int, int, dict[tuple[int, int], int]]


def boundary_maps(facets: Facets) -> list[Sparse]:
    """From dimension 1, with a column for each face."""
    faces = [
        sorted({face for facet in facets for face in combinations(sorted(facet), size)})
        for size in range(1, max(map(len, facets)) + 1)
    ]
    maps = []
    for lower, upper in pairwise(faces):
        rows, entries = {face: at for at, face in enumerate(lower)}, {}
        for column, face in enumerate(upper):
            for at in range(len(face)):
                entries[rows[face[:at] + face[at + 1 :]], column] = -1 if at % 2 else 1
        maps.append((len(lower), len(upper), entries))
    return maps


def shuffled(facets: Facets, random: Random) -> Facets:
    vertices = sorted({vertex for facet in facets for vertex in facet})
    names = dict(zip(vertices, random.sample(vertices, len(vertices)), strict=True))
    return [[names[vertex] for vertex in facet] for facet in facets]


def scattered(vertices: int, count: int, dimension: int, random: Random) -> Facets:
    return [random.sample(range(vertices), dimension + 1) for _ in range(count)]


def moore_space(order: int, first: int) -> Facets:
    """A disc whose rim runs `order` times around the triangle 0, 1, 2. Its other vertices count from `first`."""
    facets = []
    for at in range(3 * order):
        here, there = first + 1 + at, first + 1 + (at + 1) % (3 * order)
        facets += [[at % 3, (at + 1) % 3, here], [(at + 1) % 3, here, there], [here, there, first]]
    return facets


def twisted_torus(side: int, dimension: int = 2) -> Facets:
    """A grid of cubes cut into simplices, whose ends are glued by x -> -x. In dimension 2 it is the Klein bottle."""

    def vertex(place: list[int]) -> int:
        if place[0] == side:
            place = [-number for number in place]
        return sum(number % side * side**axis for axis, number in enumerate(place))

    axes = range(dimension)
    return [
        [vertex([corner[axis] + (axis in order[:steps]) for axis in axes]) for steps in range(len(axes) + 1)]
        for corner in product(range(side), repeat=len(axes))
        for order in permutations(axes)
    ]


def chessboard(rows: int, columns: int) -> Facets:
    """The ways to place rooks that do not attack each other."""
    return [[row * columns + at for row, at in enumerate(rooks)] for rooks in permutations(range(columns), rows)]
