"""Times counting functions and sequences beside FLINT and PARI, from text to text.

SymPy is left out: it is far behind both on the partition, Bernoulli and Fibonacci numbers.
"""

import random
from collections.abc import Callable
from functools import partial

from flint import fmpq, fmpz, fmpz_mod_poly_ctx, fmpz_poly
from pari_peer import pari
from table import Job, option_parser, print_table


def near(size: int) -> int:
    """Even, and fresh each time, since the peers keep some answers."""
    return size + 2 * random.randrange(size // 200 + 1)


def counted(name: str, sizes: list[int], in_flint: Callable[..., object], in_pari: str | None) -> Job:
    arguments = [near(size) for size in sizes]
    peers: dict[str, Callable[[], object]] = {"FLINT": lambda: str(in_flint(*arguments))}
    if in_pari:
        peers["PARI"] = lambda: str(pari(in_pari.format(*arguments)))
    return Job(f"combinatorics.compute.{name}", dict(zip("nk", arguments, strict=False)), peers)


def partitions(n: int) -> object:
    return fmpz(n).partitions_p()


def fibonacci_as_a_recurrence() -> Job:
    n = near(10**7)
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: str(fmpz.fib_ui(n)),
        "PARI": lambda: str(pari.fibonacci(n)),
    }
    return Job("sequence.compute.recurrence_term", {"coefficients": [1, 1], "initial": [0, 1], "n": n}, peers)


def padovan() -> Job:
    n = near(10**7)
    return Job(
        "sequence.compute.recurrence_term",
        {"coefficients": [0, 1, 1], "initial": [1, 1, 1], "n": n},
        {"PARI": lambda: str(pari(f"subst(lift(Mod(x, x^3 - x - 1)^{n}), x, 1)"))},
    )


def residue_of_a_far_term() -> Job:
    order, prime, n = 500, 10**9 + 7, near(10**18)
    coefficients, initial = ([random.randrange(prime) for _ in range(order)] for _ in range(2))

    def in_flint() -> str:
        ring = fmpz_mod_poly_ctx(prime)
        weights = ring([0, 1]).pow_mod(n, ring([-weight for weight in coefficients[::-1]] + [1])).coeffs()
        return str(sum(weight * term for weight, term in zip(weights, initial, strict=False)))

    payload = {"coefficients": coefficients, "initial": initial, "n": str(n), "modulus": prime}
    return Job("sequence.compute.recurrence_term", payload, {"FLINT": in_flint})


def cyclotomic() -> Job:
    n = 3 * 5 * 7 * 11 * int(pari.nextprime(random.randrange(150, 250)))
    peers: dict[str, Callable[[], object]] = {
        "FLINT": lambda: str(fmpz_poly.cyclotomic(n)),
        "PARI": lambda: str(pari.polcyclo(n)),
    }
    return Job("polynomial.compute.cyclotomic", {"n": n}, peers)


ROWS: dict[str, Callable[[], Job]] = {
    "Partition number of 10^6": partial(counted, "partition_number", [10**6], partitions, "numbpart({})"),
    "Partition number of 10^9": partial(counted, "partition_number", [10**9], partitions, None),
    "Bernoulli number 10,000": partial(counted, "bernoulli", [10**4], fmpq.bernoulli, "bernfrac({})"),
    "Term 10^7 of Fibonacci's recurrence": fibonacci_as_a_recurrence,
    "Term 10^7 of a recurrence of order 3": padovan,
    "Term 10^18 of a recurrence of order 500, modulo a prime": residue_of_a_far_term,
    "Factorial of 10^5": partial(counted, "factorial", [10**5], fmpz.fac_ui, "{}!"),
    "10^6 choose 400,000": partial(counted, "binomial", [10**6, 400_000], fmpz.bin_uiui, "binomial({}, {})"),
    "Bell number 3,000": partial(counted, "bell", [3000], fmpz.bell_number, None),
    "Stirling, first kind, 3,000 and 1,000": partial(counted, "stirling_first", [3000, 1000], fmpz.stirling_s1, None),
    "Stirling, second kind, 3,000 and 1,000": partial(counted, "stirling_second", [3000, 1000], fmpz.stirling_s2, None),
    "Cyclotomic polynomial of degree near 100,000": cyclotomic,
}


if __name__ == "__main__":
    print_table(ROWS, (), option_parser(__doc__).parse_args())
