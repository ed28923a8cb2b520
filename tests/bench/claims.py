"""Times the search of true claims beside the same loops in Python. `tests/bench/run claims` runs it."""

import random
import subprocess
from collections.abc import Callable, Iterator

import networkx
import sympy
from sympy.core.cache import clear_cache
from table import Job, option_parser, print_table


def job(claim: str, peer: str, holds: Callable[[], bool]) -> Job:
    def loop() -> None:
        clear_cache()
        if not holds():
            raise AssertionError(claim)

    return Job("claim.verify", {"claim": claim}, {peer: loop})


def polynomial_congruence() -> Job:
    k = random.randrange(1, 100)
    claim = f"forall a, b in 1..1000: (a*b*(a^2 - b^2) + {6 * k}*a) % 6 == 0"
    numbers = range(1, 1001)
    return job(
        claim, "Python", lambda: all((a * b * (a**2 - b**2) + 6 * k * a) % 6 == 0 for a in numbers for b in numbers)
    )


def fifth_powers() -> Job:
    low = random.randrange(10**6)
    claim = f"forall n in {low}..{low + 10**6}: (n^5 - n) % 30 == 0"
    return job(claim, "Python", lambda: all((n**5 - n) % 30 == 0 for n in range(low, low + 10**6 + 1)))


def goldbach() -> Job:
    top = 50_000 + random.randrange(1000)
    claim = f"forall n in 2..{top}: exists p in 2..n: is_prime(p) and is_prime(2n - p)"

    def is_a_sum(n: int) -> bool:
        return any(sympy.isprime(p) and sympy.isprime(2 * n - p) for p in range(2, n + 1))

    return job(claim, "SymPy", lambda: all(is_a_sum(n) for n in range(2, top + 1)))


def prime_values() -> Job:
    low = 10**6 + random.randrange(10**6)
    claim = f"forall n in {low}..{low + 10**5} where is_prime(n^2 + 1): n % 2 == 0"
    numbers = range(low, low + 10**5 + 1)
    return job(claim, "SymPy", lambda: all(n % 2 == 0 for n in numbers if sympy.isprime(n**2 + 1)))


def divisor_sums() -> Job:
    low = 2 + random.randrange(10**6)
    claim = f"forall n in {low}..{low + 20_000}: euler_totient(n) + divisor_sum(n) >= 2n"
    numbers = range(low, low + 20_001)
    return job(claim, "SymPy", lambda: all(sympy.totient(n) + sympy.divisor_sigma(n) >= 2 * n for n in numbers))


def graphs_on_eight() -> Iterator[networkx.Graph]:
    """NetworkX cannot list them, so nauty does."""
    lines = subprocess.run(["geng", "-q", "8"], capture_output=True, check=True).stdout.split()
    return map(networkx.from_graph6_bytes, lines)


def ramsey() -> Job:
    def largest_clique(graph: networkx.Graph) -> int:
        return max(map(len, networkx.find_cliques(graph)))

    def holds(graph: networkx.Graph) -> bool:
        return largest_clique(graph) + largest_clique(networkx.complement(graph)) <= 9

    claim = "forall g in graphs(8): clique_number(g) + independence_number(g) <= 9"
    return job(claim, "NetworkX", lambda: all(map(holds, graphs_on_eight())))


def distances() -> Job:
    def holds(graph: networkx.Graph) -> bool:
        return not networkx.is_connected(graph) or networkx.diameter(graph) <= 2 * networkx.radius(graph)

    claim = "forall g in graphs(8) where is_connected(g): diameter(g) <= 2*radius(g)"
    return job(claim, "NetworkX", lambda: all(map(holds, graphs_on_eight())))


ROWS = {
    "A congruence in two variables, 10^6 cases": polynomial_congruence,
    "n^5 - n modulo 30, 10^6 cases": fifth_powers,
    "Goldbach up to 10^5": goldbach,
    "Primes n^2 + 1 near 10^12, 10^5 cases": prime_values,
    "Totient and divisor sum, 20,000 cases": divisor_sums,
    "Cliques and independent sets, graphs on 8 vertices": ramsey,
    "Diameter and radius, graphs on 8 vertices": distances,
}

if __name__ == "__main__":
    print_table(ROWS, (), option_parser(__doc__).parse_args())
