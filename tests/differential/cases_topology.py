"""Homology, against PARI's Smith form and FLINT's rank of boundary matrices that are built here."""

from itertools import chain

import flint
from complexes import boundary_maps, moore_space, scattered, shuffled, twisted_torus
from cypari import pari


def posed(random):
    vertices = random.randint(5, 9)
    facets = scattered(vertices, random.randint(1, 25), random.randint(1, 3), random)
    if random.random() < 0.6:
        facets = facets[:3] + (twisted_torus(3) if random.random() < 0.3 else [])
        for disc in range(random.randint(1, 2)):
            facets += moore_space(random.choice([2, 2, 3, 4]), 20 * disc + 20)
    return shuffled(facets, random)


def boundary_matrices(facets):
    return [
        [[entries.get((row, column), 0) for column in range(width)] for row in range(height)]
        for height, width, entries in boundary_maps(facets)
    ]


def betti_numbers(matrices, ranks):
    counts, ranks = [len(matrices[0]), *(len(rows[0]) for rows in matrices)], [0, *ranks, 0]
    return [str(count - ranks[at] - ranks[at + 1]) for at, count in enumerate(counts)]


def over_the_integers(facets, matrices):
    forms = [pari.matrix(len(rows), len(rows[0]), list(chain(*rows))).matsnf() for rows in matrices]
    factors = [sorted(int(factor) for factor in form if factor) for form in forms]
    torsion = [[str(factor) for factor in own if factor > 1] for own in [*factors, []]]
    expected = [betti_numbers(matrices, map(len, factors)), torsion]
    return (
        "topology.compute.homology",
        {"facets": facets},
        lambda output: [output["betti_numbers"], output["torsion"]] == expected,
    )


def topology(random):
    facets = posed(random)
    matrices, modulus = boundary_matrices(facets), random.choice([None, 2, 3, 2**61 - 1])
    question = random.choice(["homology", "homology", "betti", "matrix"])
    if question == "homology":
        return over_the_integers(facets, matrices)
    if question == "matrix":
        at = random.randrange(len(matrices))
        payload, rows = {"facets": facets, "dimension": at + 1}, [list(map(str, row)) for row in matrices[at]]
        return "topology.compute.boundary_matrix", payload, lambda output: output["value"] == rows
    ranks = [(flint.nmod_mat(rows, modulus) if modulus else flint.fmpz_mat(rows)).rank() for rows in matrices]
    payload = {"facets": facets, "modulus": modulus and str(modulus)}
    return "topology.compute.betti_numbers", payload, lambda output: output["value"] == betti_numbers(matrices, ranks)


CASES = [topology]
