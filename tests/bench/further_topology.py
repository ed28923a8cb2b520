"""Times homology beside the Smith forms and ranks of FLINT, PARI and SymPy.

The peers are handed the boundary maps, and each is stopped after 60 s, or JACOBIAN_PEER_SECONDS.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from complexes import Facets, Sparse, boundary_maps, chessboard, scattered, shuffled, twisted_torus
from flint import fmpz_mat, nmod_mat
from pari_peer import pari
from sympy import GF, QQ
from sympy.polys.matrices import DomainMatrix
from table import Job, option_parser, print_table
from time_limit import limited

random = Random()


def filled(matrix: Any, sparse: Sparse) -> Any:
    for place, entry in sparse[2].items():
        matrix[place] = entry
    return matrix


def in_pari(sparse: Sparse) -> Any:
    pari.allocatemem(1 << 32, silent=True)
    return filled(pari.matrix(*sparse[:2]), sparse)


def in_sympy(sparse: Sparse, domain: Any) -> Any:
    return DomainMatrix.from_dok({place: domain(entry) for place, entry in sparse[2].items()}, sparse[:2], domain)


def homology(facets: Facets) -> Job:
    """SymPy is left out, since its Smith form recurses once for each row."""
    facets = shuffled(facets, random)
    maps = boundary_maps(facets)
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: [filled(fmpz_mat(*own[:2]), own).snf() for own in maps],
        "PARI": lambda: [in_pari(own).matsnf() for own in maps],
    }
    return Job("topology.compute.homology", {"facets": facets}, limited(peers))


def betti_numbers(facets: Facets, prime: int | None) -> Job:
    facets = shuffled(facets, random)
    maps = boundary_maps(facets)

    def blank(height: int, width: int) -> Any:
        return nmod_mat(height, width, prime) if prime else fmpz_mat(height, width)

    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: [filled(blank(*own[:2]), own).rank() for own in maps],
        "PARI": lambda: [(in_pari(own) * pari.Mod(1, prime) if prime else in_pari(own)).matrank() for own in maps],
        "SymPy": lambda: [in_sympy(own, GF(prime) if prime else QQ).rank() for own in maps],
    }
    return Job("topology.compute.betti_numbers", {"facets": facets, "modulus": prime}, limited(peers))


def threshold() -> Facets:
    """A random 2-complex at the density where its homology changes, which leaves the widest core."""
    return scattered(148, 9700, 2, random)


ROWS: dict[str, Callable[[], Job]] = {
    "Homology, Klein bottle, 600 faces": lambda: homology(twisted_torus(10)),
    "Homology, Klein bottle, 20,000 faces": lambda: homology(twisted_torus(58)),
    "Homology, flat 3-manifold, 26,000 faces": lambda: homology(twisted_torus(10, 3)),
    "Homology, 5 by 7 chessboard complex, 9,000 faces": lambda: homology(chessboard(5, 7)),
    "Homology, random 2-complex, 20,000 faces": lambda: homology(threshold()),
    "Betti numbers, Klein bottle, 20,000 faces": lambda: betti_numbers(twisted_torus(58), None),
    "Betti numbers, random 2-complex, 20,000 faces": lambda: betti_numbers(threshold(), None),
    "Betti numbers modulo 2, random 2-complex, 20,000 faces": lambda: betti_numbers(threshold(), 2),
}

if __name__ == "__main__":
    parser = option_parser(__doc__)
    parser.set_defaults(inputs=1)
    print_table(ROWS, [], parser.parse_args())
