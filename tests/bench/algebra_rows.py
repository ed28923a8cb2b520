"""The algebra benchmark's rows: a fresh random input, and the same job for each peer, from text to text."""

import random
import re
from collections.abc import Callable
from typing import Any

import flint
from pari_peer import pari
from table import Job

Rows = list[list[str]]


def matrix(rows: int, columns: int) -> Rows:
    return [[str(random.randrange(-512, 512)) for _ in range(columns)] for _ in range(rows)]


def flint_matrix(rows: Rows) -> Any:
    return flint.fmpz_mat([list(map(int, row)) for row in rows])


def pari_matrix(rows: Rows) -> Any:
    return pari("[" + ";".join(",".join(row) for row in rows) + "]")


def printed(result: Any) -> list[str]:
    return list(map(str, result.entries()))


def on_matrix(capability: str, rows: Rows, in_flint: Callable[[Any], object], in_pari: Callable[[Any], object]) -> Job:
    peers = {"FLINT": lambda: in_flint(flint_matrix(rows)), "PARI": lambda: str(in_pari(pari_matrix(rows)))}
    return Job(f"matrix.compute.{capability}", {"matrix": rows}, peers)


def determinant(size: int) -> Job:
    return on_matrix("determinant", matrix(size, size), lambda a: str(a.det()), lambda a: a.matdet())


def solution() -> Job:
    rows, column = matrix(500, 500), matrix(500, 1)
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: printed(flint_matrix(rows).solve(flint_matrix(column))),
        "PARI": lambda: str(pari_matrix(rows).matsolve(pari_matrix(column))),
    }
    return Job("linear.compute.solution", {"matrix": rows, "rhs": [entry for [entry] in column]}, peers)


def kernel() -> Job:
    product = flint_matrix(matrix(300, 150)) * flint_matrix(matrix(150, 300))
    rows = [list(map(str, row)) for row in product.tolist()]
    return on_matrix("kernel", rows, lambda a: printed(a.nullspace()[0]), lambda a: a.matker(1))


def polynomial(degree: int, bits: int) -> Any:
    return flint.fmpz_poly([random.randrange(-(2 ** (bits - 1)), 2 ** (bits - 1)) or 1 for _ in range(degree + 1)])


def text(given: Any) -> str:
    return " + ".join(f"{c}*x^{k}" for k, c in reversed(list(enumerate(given.coeffs()))) if c).replace("+ -", "- ")


def flint_polynomial(written: str) -> Any:
    """python-flint has no parser for one variable, and this is quicker than its general one."""
    terms = re.findall(r"(-?\d+)\*x\^(\d+)", written.replace("- ", "-"))
    coefficients = [0] * (int(terms[0][1]) + 1)
    for coefficient, exponent in terms:
        coefficients[int(exponent)] = int(coefficient)
    return flint.fmpz_poly(coefficients)


def on_pair(name: str, pari_name: str, first: Any, second: Any) -> Job:
    left, right = text(first), text(second)
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: str(getattr(flint_polynomial(left), name)(flint_polynomial(right))),
        "PARI": lambda: str(getattr(pari(left), pari_name)(pari(right))),
    }
    return Job(f"polynomial.compute.{name}", {"left": left, "right": right}, peers)


def gcd() -> Job:
    common = polynomial(1000, 55)
    return on_pair("gcd", "gcd", common * polynomial(1000, 55), common * polynomial(1000, 55))


def factorization(given: Any) -> Job:
    written = text(given)
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: str(flint_polynomial(written).factor()),
        "PARI": lambda: str(pari(written).factor()),
    }
    return Job("polynomial.compute.factorization", {"polynomial": written}, peers)


def expansion() -> Job:
    def in_flint() -> str:
        x, y, z, t = flint.fmpz_mpoly_ctx.get(("x", "y", "z", "t"), "lex").gens()
        f = (1 + x + y + z + t) ** 20
        return str(f * (f + 1))

    written = "(1+x+y+z+t)^20 * ((1+x+y+z+t)^20 + 1)"
    return Job("polynomial.compute.normal_form", {"polynomial": written}, {"FLINT": in_flint})


def prime(low: int, high: int) -> int:
    return int(pari(random.randrange(low, high)).nextprime())


def semiprime() -> Job:
    n = str(prime(4 * 10**24, 10**25) * prime(4 * 10**24, 10**25))
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: str(flint.fmpz(n).factor()),
        "PARI": lambda: str(pari(n).factor()),
    }
    return Job("integer.compute.factorization", {"n": n}, peers)


def certified_prime() -> Job:
    n = str(prime(10**99, 10**100))
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: str(flint.fmpz(n).is_prime()),
        "PARI": lambda: str(pari(f"isprime({n})")),
    }
    return Job("integer.decide.prime", {"n": n}, peers)


# The peers prove primality here, so Jacobian is timed finding its certificate and checking it too.
TIMED_VERIFIED = {"Certify a 100-digit prime"}

ROWS: dict[str, Callable[[], Job]] = {
    "Determinant, 200×200": lambda: determinant(200),
    "Determinant, 500×500": lambda: determinant(500),
    "Solve, 500×500": solution,
    "Kernel, 300×300 of rank 150": kernel,
    "Characteristic polynomial, 200×200": lambda: on_matrix(
        "characteristic_polynomial", matrix(200, 200), lambda a: str(a.charpoly()), lambda a: a.charpoly()
    ),
    "Hermite form, 200×200": lambda: on_matrix(
        "hermite_form", matrix(200, 200), lambda a: printed(a.hnf()), lambda a: a.mathnfmod(abs(a.matdet()))
    ),
    "Inverse, 200×200": lambda: on_matrix("inverse", matrix(200, 200), lambda a: printed(a.inv()), lambda a: a**-1),
    "Polynomial gcd, degree 2,000, 120-bit": gcd,
    "Resultant, degree 300, 30-bit": lambda: on_pair(
        "resultant", "polresultant", polynomial(300, 30), polynomial(300, 30)
    ),
    "Factor a product of three of degree 100": lambda: factorization(
        polynomial(100, 10) * polynomial(100, 10) * polynomial(100, 10)
    ),
    "Factor Swinnerton-Dyer, degree 128": lambda: factorization(flint.fmpz_poly.swinnerton_dyer(7)),
    "Expand f·(f+1), f = (1+x+y+z+t)^20": expansion,
    "Factor a 50-digit semiprime": semiprime,
    "Certify a 100-digit prime": certified_prime,
}
