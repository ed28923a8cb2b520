"""Polynomials in one variable, and lattices."""

from flint import fmpq, fmpq_poly, fmpz_mat, fmpz_mod_poly_ctx, fmpz_poly

PRIMES = [2, 3, 5, 7, 101, 65537, 2**26 - 5, 2**26 + 15, 2**61 - 1, 2**64 - 59, 2**127 - 1]


def factor(random):
    degree, bits = random.choice([1, 1, 2, 3, 5, 12, 30]), random.choice([1, 1, 3, 10, 70, 300])
    density = random.choice([0.2, 1, 1])
    lower = [random.randint(-(2**bits), 2**bits) * (random.random() < density) for _ in range(degree)]
    plain = fmpz_poly([*lower, random.choice([1, -1, random.randint(1, 2**bits)])])
    shape = random.randrange(12)
    if shape == 0:
        return fmpz_poly.cyclotomic(random.randint(1, 60))
    if shape == 1:
        return fmpz_poly.swinnerton_dyer(random.randint(1, 4))(fmpz_poly([random.randint(-2, 2), random.randint(1, 3)]))
    return plain(fmpz_poly([0, 1]) ** random.randint(2, 6)) if shape == 2 and degree < 12 else plain


def product(random, most=4):
    whole = fmpz_poly([random.choice([0] + 20 * [1, -6, 35])])
    for _ in range(random.randint(0, most)):
        whole *= factor(random) ** random.choice([1, 1, 1, 1, 2, 3])
    return whole


def text(polynomial):
    terms = [f"({value})*x^{exponent}" for exponent, value in enumerate(polynomial.coeffs()) if value != 0]
    return " + ".join(terms) or "0"


def read(written):
    """The coefficients of a polynomial as Jacobian prints it."""
    terms = {}
    for term in written.replace(" - ", " + -").split(" + "):
        number, variable, exponent = term.partition("x")
        number = number.rstrip("*")
        terms[int(exponent[1:] or 1) if variable else 0] = fmpq(number + "1" if number in ("", "-") else number)
    return fmpq_poly([terms.get(exponent, 0) for exponent in range(max(terms) + 1)])


def in_some_ring(random, **given):
    """The payload, the peer's polynomials, and a function that brings a result of the peer's to Q[x]."""
    if random.random() < 0.6:
        given = {name: fmpq_poly(side) / random.choice([1, 1, 1, 6, 2**70]) for name, side in given.items()}
        return {name: text(side) for name, side in given.items()}, list(given.values()), fmpq_poly
    prime = random.choice(PRIMES)
    ring = fmpz_mod_poly_ctx(prime)
    payload = {name: text(side) for name, side in given.items()} | {"modulus": str(prime)}
    return payload, [ring(side) for side in given.values()], lambda found: fmpq_poly([*map(int, ring(found).coeffs())])


def gcd(random):
    common = product(random, 2)
    payload, [left, right], lift = in_some_ring(
        random, left=common * product(random, 2), right=common * product(random, 2)
    )
    return "polynomial.compute.gcd", payload, lambda output: read(output["value"]) == lift(left.gcd(right))


def resultant(random):
    payload, [left, right], lift = in_some_ring(random, left=product(random, 2), right=product(random, 2))
    expected = left.resultant(right)
    return "polynomial.compute.resultant", payload, lambda output: read(output["value"]) == lift(expected)


def discriminant(random):
    payload, [whole], lift = in_some_ring(random, polynomial=product(random, 2))
    expected = whole.discriminant() if whole.degree() > 0 else 0
    return "polynomial.compute.discriminant", payload, lambda output: read(output["value"]) == lift(expected)


def same_factors(output, whole, method, lift):
    def monic(pairs):
        return sorted((str(part / part[part.degree()]), int(multiplicity)) for part, multiplicity in pairs)

    expected = getattr(whole, method)()[1] if whole.degree() > 0 else []
    ours = monic((read(part), multiplicity) for part, multiplicity in output["value"])
    return ours == monic((lift(part), multiplicity) for part, multiplicity in expected)


def square_free(random):
    payload, [whole], lift = in_some_ring(random, polynomial=product(random))
    return "polynomial.compute.square_free", payload, lambda out: same_factors(out, whole, "factor_squarefree", lift)


def factorization(random):
    payload, [whole], lift = in_some_ring(random, polynomial=product(random))
    return "polynomial.compute.factorization", payload, lambda output: same_factors(output, whole, "factor", lift)


def reduced_basis(random):
    height, width = random.randint(1, 14), random.randint(1, 14)
    sizes = random.choice([[2], [20], [400], [2, 300], [1, 30, 90, 700]])
    by_row, by_column = ([random.choice(sizes) for _ in range(count)] for count in (height, width))
    size = random.choice([lambda i, _: by_row[i], lambda _, j: by_column[j], lambda i, j: by_row[i] * (j <= i)])
    rows = [[random.getrandbits(size(i, j)) * random.choice([1, -1]) for j in range(width)] for i in range(height)]

    def lattice(generators):
        return [row for row in fmpz_mat(generators).hnf().tolist() if any(row)] if generators else []

    def agrees(output):
        basis = [[int(entry) for entry in row] for row in output["value"]]
        return lattice(basis) == lattice(rows) and len(basis) == fmpz_mat(rows).rank()

    return "lattice.compute.reduced_basis", {"matrix": [[str(entry) for entry in row] for row in rows]}, agrees


CASES = [gcd, resultant, discriminant, square_free, factorization, reduced_basis]
