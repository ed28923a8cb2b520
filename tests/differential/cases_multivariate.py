"""Polynomials in several variables, Gröbner bases and real roots."""

from fractions import Fraction

from cypari import pari
from flint import fmpq, fmpq_mpoly_ctx, fmpz_mod_mpoly_ctx, fmpz_mpoly_ctx, fmpz_mpoly_vec, fmpz_poly

PRIMES = [2, 3, 101, 32003, 2**61 - 1, 2**64 - 59, 2**127 - 1]


def some_ring(random, most=4):
    """The peer's ring, and the payload's fields that name it."""
    names = tuple("wxyz"[-random.randint(2, most) :])
    if random.random() < 0.6:
        return fmpq_mpoly_ctx.get(names, "lex"), {}
    prime = random.choice(PRIMES)
    return fmpz_mod_mpoly_ctx.get(names, modulus=prime, ordering="lex"), {"modulus": str(prime)}


def draw(random, ring, terms, degree, bits=None):
    bits = bits or random.choice([2, 2, 20, 45, 100])
    monomials = [tuple(random.randint(0, degree) for _ in ring.names()) for _ in range(random.randint(1, terms))]
    # Built by arithmetic, since the peer's constructor keeps coefficients that are multiples of the modulus.
    whole = sum(ring.from_dict({monomial: 1}) * random.randint(-(2**bits), 2**bits) for monomial in monomials)
    return whole / random.choice([1, 1, 6]) if isinstance(ring, fmpq_mpoly_ctx) else whole


def read(written, ring):
    """A polynomial as Jacobian prints it."""
    terms = {}
    for term in written.replace(" - ", " + -").split(" + "):
        coefficient, exponents = fmpq(-1 if term.startswith("-") else 1), dict.fromkeys(ring.names(), 0)
        for factor in term.lstrip("-").split("*"):
            name, _, exponent = factor.partition("^")
            if name in exponents:
                exponents[name] = int(exponent or 1)
            else:
                coefficient *= fmpq(factor)
        terms[tuple(exponents.values())] = coefficient if coefficient.q > 1 else coefficient.p
    return ring.from_dict(terms)


def giving(name, payload, expected):
    return f"polynomial.compute.{name}", payload, lambda output: read(output["value"], expected.context()) == expected


def expansion(random):
    ring, fields = some_ring(random)
    left, right = draw(random, ring, 80, random.choice([3, 9, 200])), draw(random, ring, 4, 2)
    power = random.randint(0, 9)
    return giving("normal_form", {"polynomial": f"({left})*({right})^{power}"} | fields, left * right**power)


def substitution(random):
    ring, fields = some_ring(random)
    whole, images = draw(random, ring, 6, 3), [draw(random, ring, 3, 1) for _ in ring.names()]
    payload = {"polynomial": str(whole), "substitutions": dict(zip(ring.names(), map(str, images), strict=True))}
    return giving("substitution", payload | fields, whole.compose(*images))


def division(random):
    ring, fields = some_ring(random)
    left, right = draw(random, ring, 12, 5), draw(random, ring, 4, 2) * ring.gen(0) + 1
    left = left * right if random.random() < 0.3 else left
    return giving("division", {"left": str(left), "right": str(right)} | fields, divmod(left, right)[0])


def gcd(random):
    ring, fields = some_ring(random)
    common, left, right = (draw(random, ring, 8, 3) for _ in range(3))
    left, right = left * common, right * common
    return giving("gcd", {"left": str(left), "right": str(right)} | fields, left.gcd(right))


def square_free(random):
    ring, fields = some_ring(random, 3)
    whole = ring.gen(0) + ring.gen(1)
    for _ in range(random.randint(1, 3)):
        whole *= (draw(random, ring, 2, 2) * ring.gen(1) + 1) ** random.randint(1, 3)
    expected = {}
    for factor, multiplicity in whole.factor_squarefree()[1]:
        expected[multiplicity] = expected.get(multiplicity, 1) * factor / factor.leading_coefficient()

    def agrees(output):
        found = {int(multiplicity): read(factor, ring) for factor, multiplicity in output["value"]}
        return {key: factor / factor.leading_coefficient() for key, factor in found.items()} == expected

    return "polynomial.compute.square_free", {"polynomial": str(whole)} | fields, agrees


def resultant(random):
    ring, fields = some_ring(random, 3)
    left, right, name = draw(random, ring, 6, 3), draw(random, ring, 6, 3), random.choice(ring.names())
    payload = {"left": str(left), "right": str(right), "variable": name}
    return giving("resultant", payload | fields, left.resultant(right, name))


def discriminant(random):
    ring = fmpq_mpoly_ctx.get(("x", "y", "z"), "lex")
    whole = draw(random, ring, 6, 3) + ring.gen(1) ** random.randint(4, 5) * ring.gen(0)
    return giving("discriminant", {"polynomial": str(whole), "variable": "y"}, whole.discriminant("y"))


def groebner_basis(random):
    order, peers_order = random.choice([("lex", "lex"), ("grlex", "deglex"), ("grevlex", "degrevlex")])
    names, degree = random.choice([(("x", "y"), 3), (("x", "y", "z"), 1)])
    ring, field = fmpz_mpoly_ctx.get(names, peers_order), fmpq_mpoly_ctx.get(names, peers_order)
    generators = [draw(random, ring, 3, degree, 2) * ring.gen(0) + ring.gen(1) for _ in range(random.randint(1, 3))]
    basis = [
        field.from_dict(each.to_dict()) for each in fmpz_mpoly_vec(generators, ring).buchberger_naive().autoreduction()
    ]
    expected = sorted(str(each / each.leading_coefficient()) for each in basis)
    payload = {"generators": [*map(str, generators)], "order": order, "variables": names}

    def agrees(output):
        return sorted(str(read(each, field)) for each in output["value"]) == expected

    return "polynomial.compute.groebner_basis", payload, agrees


def real_roots(random):
    whole = fmpz_poly([1])
    for _ in range(random.randint(1, 6)):
        size = 2 ** random.choice([2, 2, 10, 60])
        lower = [random.randint(-size, size) for _ in range(random.choice([1, 1, 2, 9]))]
        whole *= fmpz_poly([*lower, random.randint(1, 9)]) ** random.choice([1, 1, 2])
    ends = sorted(Fraction(random.randint(-9, 9), random.randint(1, 3)) for _ in range(2))
    interval = random.choice([["-oo", "+oo"], [*map(str, ends)]])

    def count(low, high):
        return int(pari(f"polsturm({whole}, [{low}, {high}])"))

    def agrees(output):
        return len(output["value"]) == count(*interval) and all(count(*each) == 1 for each in output["value"])

    return "polynomial.compute.real_roots", {"polynomial": str(whole), "interval": interval}, agrees


def interpolation(random):
    places = {Fraction(random.randint(-40, 40), random.randint(1, 4)) for _ in range(random.randint(1, 20))}
    points = [[str(place), str(Fraction(random.randint(-99, 99), random.randint(1, 3)))] for place in sorted(places)]
    places, values = (", ".join(column) for column in zip(*points, strict=True))
    expected = pari(f"polinterpolate([{places}], [{values}])")
    return "polynomial.compute.interpolation", {"points": points}, lambda output: pari(output["value"]) == expected


CASES = [
    expansion,
    substitution,
    division,
    gcd,
    square_free,
    resultant,
    discriminant,
    groebner_basis,
    real_roots,
    interpolation,
]
