"""Counting functions, sequences and cyclotomic polynomials, against FLINT and PARI."""

from itertools import product
from math import factorial, prod

from cases_integers import case, number, signed
from cypari import pari
from flint import fmpq, fmpq_poly, fmpz, fmpz_mod_poly_ctx

OF_AN_INDEX = {
    "factorial": (12, fmpz.fac_ui),
    "double_factorial": (11, lambda n: prod(range(n, 0, -2))),
    "catalan": (12, lambda n: fmpz.bin_uiui(2 * n, n) // (n + 1)),
    "bell": (8, fmpz.bell_number),
    "bernoulli": (9, fmpq.bernoulli),
    "motzkin": (8, lambda n: pari(f"polcoef((1 + x + x^2)^{n + 1}, {n}) / {n + 1}")),
    "derangements": (9, lambda n: pari(f"{n}! * sum(j = 0, {n}, (-1)^j / j!)")),
    "partition_number": (13, lambda n: fmpz(n).partitions_p()),
}


def of_an_index(random):
    name = random.choice(list(OF_AN_INDEX))
    bits, peer = OF_AN_INDEX[name]
    n = number(random, bits)
    return case(f"combinatorics.compute.{name}", {"n": n}, peer(n))


def golden(random):
    n = signed(random, 15)
    name, value = random.choice([("fibonacci", f"fibonacci({n})"), ("lucas", f"fibonacci({n}-1) + fibonacci({n}+1)")])
    return case(f"combinatorics.compute.{name}", {"n": n}, pari(value))


def long_products(random):
    """Mostly small, and now and then large enough for the transform and for the checkers' enclosures."""
    name, largest = random.choice([("factorial", 40_000), ("bernoulli", 5000), ("partition_number", 300_000)])
    n = random.randrange(largest if random.random() < 0.1 else 50)
    return case(f"combinatorics.compute.{name}", {"n": n}, OF_AN_INDEX[name][1](n))


def of_two_indices(random):
    n = number(random, 8)
    k = random.randint(0, n + 1)
    top, sizes = signed(random, random.choice([12, 80])), [number(random, 8) for _ in range(random.randint(0, 6))]
    name, payload, value = random.choice(
        [
            ("stirling_first", {"n": n, "k": k}, abs(fmpz.stirling_s1(n, k))),
            ("stirling_second", {"n": n, "k": k}, fmpz.stirling_s2(n, k)),
            ("binomial", {"n": top, "k": k}, pari.binomial(top, k)),
            ("multinomial", {"k": sizes}, factorial(sum(sizes)) // prod(map(factorial, sizes))),
        ]
    )
    return case(f"combinatorics.compute.{name}", payload, value)


def lists(random):
    n, k, largest = random.randint(1, 18), random.randint(1, 4), random.randint(1, 9)
    if random.random() < 0.5:
        name, sums = "compositions", [list(parts) for parts in product(range(1, largest + 1), repeat=k)]
        payload = {"n": n, "k": k, "max_part": largest}
    else:
        name, sums = "partitions", [[int(part) for part in parts][::-1] for parts in pari.partitions(n, largest)]
        payload = {"n": n, "max_part": largest}
    sums = sorted((parts for parts in sums if sum(parts) == n), reverse=True)
    return case(f"combinatorics.enumerate.{name}", payload, sums, count=len(sums))


def fractions(random, count):
    return [fmpq(signed(random, 8), random.choice([1, 1, 1, 2, 7])) for _ in range(count)]


def recurrence_term(random):
    order, modulus = random.randint(1, 12), random.choice([None, 3 * 5 ** random.randint(0, 40)])
    coefficients, initial, n = fractions(random, order), fractions(random, order), number(random, 70 if modulus else 7)
    one = f"Mod(1, {modulus})" if modulus else "1"
    power = f"lift(Mod({one} * x, {one} * (x^{order} - Pol({coefficients})))^{n})"
    value = pari(f"lift({one} * Vecrev({power}, {order}) * {initial}~)")
    payload = {"coefficients": coefficients, "initial": initial, "n": n, "modulus": modulus}
    return case("sequence.compute.recurrence_term", payload, value)


def series_coefficients(random):
    above, below = fractions(random, random.randint(1, 6)), [*fractions(random, random.randint(0, 6)), fmpq(3, 2)]
    function = f"({pari(f'Pol({above})')})/({pari(f'Pol({below})')})"
    count = random.randint(0, 30)
    value = list(pari(f"my(s = {function} + O(x^40)); vector({count}, i, polcoef(s, i - 1))"))
    return case("sequence.compute.series_coefficients", {"function": function, "count": count}, value)


def fitted_recurrence(random):
    order, prime = random.randint(1, 10), int(pari.nextprime(number(random, 61)))
    weights, terms = ([random.randrange(prime) for _ in range(order)] for _ in range(2))
    while len(terms) < 2 * order + 3:
        terms.append(sum(weight * term for weight, term in zip(weights, reversed(terms), strict=False)) % prime)
    value = [-coefficient for coefficient in fmpz_mod_poly_ctx(prime).minpoly(terms).coeffs()[-2::-1]]
    value = value if any(terms) else []
    return case("sequence.search.recurrence", {"terms": terms, "modulus": prime}, value)


def differences(random):
    terms, order = fractions(random, random.randint(0, 20)), random.randint(0, 8)
    multiplied = fmpq_poly(terms) * fmpq_poly([1, -1]) ** order
    value = [multiplied[place] for place in range(order, len(terms))]
    return case("sequence.compute.differences", {"terms": terms, "order": order}, value)


def cyclotomic(random):
    n = 1 + number(random, 11)
    return case("polynomial.compute.cyclotomic", {"n": n}, pari.polcyclo(n))


CASES = [
    of_an_index,
    golden,
    long_products,
    of_two_indices,
    lists,
    recurrence_term,
    series_coefficients,
    fitted_recurrence,
    differences,
    cyclotomic,
]
