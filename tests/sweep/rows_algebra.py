"""The inputs for integers, sequences, matrices, polynomials and analysis."""

import math

from draw import (
    Json,
    Row,
    entries,
    matrix,
    multivariate,
    near,
    number,
    prime,
    rng,
    rows,
    smooth,
    triangular_map,
    univariate,
)


def with_common_factor(degree: int) -> Json:
    common = univariate(degree // 2)
    return {side: f"({common})*({univariate(degree // 2)})" for side in ("left", "right")}


def solved_system(n: int) -> Json:
    left, solution = matrix(n), entries(n)
    rhs = [sum(a * x for a, x in zip(row, solution, strict=True)) for row in left]
    return {"matrix": left, "rhs": rhs, "solution": solution}


def square_of_sum(terms: int) -> Json:
    a, b = multivariate(terms), multivariate(terms)
    return {"left": f"({a} + {b})^2", "right": f"({a})^2 + 2*({a})*({b}) + ({b})^2"}


def recurrent(order: int) -> Json:
    modulus, terms, coefficients = 10**9 + 7, entries(order), entries(order)
    for _ in range(order + 10):
        terms.append(sum(c * t for c, t in zip(coefficients, terms[-order:], strict=True)) % modulus)
    return {"terms": terms, "modulus": modulus}


def congruences(count: int) -> Json:
    moduli = list({prime(9) for _ in range(count)})
    return {"residues": [rng.randrange(modulus) for modulus in moduli], "moduli": moduli}


def chain(n: int) -> list[str]:
    return [f"x{i}^2 - {rng.randrange(1, 9)}*x{i + 1} + {rng.randrange(1, 9)}*x{i}" for i in range(n)]


def inverse_pair(n: int) -> Json:
    forward = triangular_map(n)
    return {"map": forward, "inverse": [component.replace("+", "-") for component in forward]}


def squares(n: int) -> list[str]:
    return [f"x{i}^2 + x{(i + 1) % n}^2" for i in range(n)]


def prime_residue(digits: int) -> Json:
    modulus = prime(digits)
    return {"n": str(pow(rng.randrange(modulus), 2, modulus)), "modulus": str(modulus)}


def logarithm(bits: int) -> Json:
    modulus = prime(math.ceil(bits * 0.3))
    return {"base": 3, "target": str(pow(3, rng.randrange(modulus), modulus)), "modulus": str(modulus)}


ROWS: dict[str, Row] = {
    **rows("integer.compute", "gcd lcm extended_gcd", 10_000, lambda n: {"left": number(n), "right": number(n)}),
    "integer.decide.prime": (20, lambda n: {"n": str(prime(n))}),
    **rows("integer.compute", "factorization divisor_count divisor_sum", 10, lambda n: {"n": smooth(n)}),
    **rows("integer.compute", "euler_totient mobius radical", 10, lambda n: {"n": smooth(n)}),
    **rows("integer.decide", "squarefree powerful perfect", 10, lambda n: {"n": smooth(n)}),
    "integer.compute.divisors": (10_000, lambda n: {"n": smooth(n.bit_length() - 1)}),
    "integer.compute.root": (10_000, lambda n: {"n": number(n), "k": 7}),
    "integer.compute.valuation": (2_000, lambda n: {"n": f"{near(n)}!", "base": 6}),
    "integer.compute.digits": (10_000, lambda n: {"n": number(n), "base": 7}),
    **rows("integer.decide", "square perfect_power", 2_000, lambda n: {"n": number(n) + "1"}),
    **rows("integer.compute", "next_prime previous_prime", 15, lambda n: {"n": number(n)}),
    "integer.compute.nth_prime": (10**6, lambda n: {"n": near(n)}),
    "integer.compute.prime_count": (10**8, lambda n: {"n": near(n)}),
    "integer.compute.primorial": (10_000, lambda n: {"n": near(n)}),
    "rational.compute.continued_fraction": (3_000, lambda n: {"value": f"{number(n)}/{number(n)}"}),
    **rows("modular.compute", "inverse jacobi_symbol", 3_000, lambda n: {"n": number(n), "modulus": number(n) + "1"}),
    "modular.compute.power": (300, lambda n: {"base": number(n), "exponent": number(n), "modulus": number(n)}),
    "modular.compute.order": (5, lambda n: {"n": 2, "modulus": smooth(n)}),
    "modular.compute.primitive_root": (4, lambda n: {"modulus": str(prime(n))}),
    "modular.compute.square_root": (20, prime_residue),
    "modular.compute.quadratic_residues": (10_000, lambda n: {"modulus": near(n)}),
    "modular.compute.discrete_logarithm": (4, logarithm),
    "modular.compute.chinese_remainder": (300, congruences),
    **rows("combinatorics.compute", "factorial double_factorial catalan", 10_000, lambda n: {"n": near(n)}),
    **rows("combinatorics.compute", "motzkin derangements", 3_000, lambda n: {"n": near(n)}),
    **rows("combinatorics.compute", "fibonacci lucas partition_number", 100_000, lambda n: {"n": near(n)}),
    **rows("combinatorics.compute", "bell bernoulli", 500, lambda n: {"n": near(n) // 2 * 2}),
    **rows("combinatorics.compute", "stirling_first stirling_second", 300, lambda n: {"n": near(n), "k": n // 3}),
    "combinatorics.compute.binomial": (30_000, lambda n: {"n": near(n), "k": n // 3}),
    "combinatorics.compute.multinomial": (100, lambda n: {"k": [rng.randrange(100) for _ in range(n)]}),
    **rows("combinatorics.enumerate", "partitions compositions", 50, lambda n: {"n": n, "offset": n * n, "limit": n}),
    "sequence.compute.recurrence_term": (
        10_000,
        lambda n: {"coefficients": entries(5, 3), "initial": entries(5), "n": near(n)},
    ),
    "sequence.search.recurrence": (50, recurrent),
    "sequence.compute.series_coefficients": (200, lambda n: {"function": "(1 + x)/(1 - 3*x + x^5)", "count": n}),
    "sequence.compute.differences": (5_000, lambda n: {"terms": entries(n), "order": 5}),
    **rows("matrix.compute", "determinant rank inverse adjugate trace", 15, lambda n: {"matrix": matrix(n)}),
    **rows("matrix.compute", "characteristic_polynomial minimal_polynomial", 15, lambda n: {"matrix": matrix(n)}),
    **rows("matrix.compute", "kernel rref hermite_form smith_form", 12, lambda n: {"matrix": matrix(n, n + n // 4)}),
    "matrix.compute.product": (30, lambda n: {"left": matrix(n), "right": matrix(n)}),
    "matrix.compute.power": (10, lambda n: {"matrix": matrix(n), "exponent": 21}),
    "linear.compute.solution": (30, lambda n: {"matrix": matrix(n), "rhs": entries(n)}),
    "linear.solution.verify": (30, solved_system),
    "lattice.compute.reduced_basis": (6, lambda n: {"matrix": matrix(n, n, 10**6)}),
    "polynomial.identity.verify": (30, square_of_sum),
    "polynomial.compute.normal_form": (50, lambda n: {"polynomial": f"({multivariate(n)})*({multivariate(n)})"}),
    **rows("polynomial.compute", "primitive_part", 1_000, lambda n: {"polynomial": multivariate(n, 30)}),
    **rows(
        "polynomial.compute",
        "derivative antiderivative",
        1_000,
        lambda n: {"polynomial": multivariate(n, 30), "variable": "y"},
    ),
    "polynomial.compute.value": (
        1_000,
        lambda n: {"polynomial": multivariate(n, 30), "point": ["2/3", 5, "-7/11", "1/2"]},
    ),
    "polynomial.compute.substitution": (
        30,
        lambda n: {"polynomial": multivariate(n), "substitutions": {"x": "y + 2*z - 1", "y": "w - 3"}},
    ),
    "polynomial.compute.division": (100, lambda n: {"left": univariate(2 * n), "right": univariate(n)}),
    "polynomial.compute.partial_fractions": (
        5,
        lambda n: {"left": univariate(n), "right": "*".join(f"(x^2 + {i}*x + {i * i + 1})" for i in range(n))},
    ),
    "polynomial.compute.interpolation": (30, lambda n: {"points": [[x, rng.randrange(999)] for x in range(n)]}),
    "polynomial.compute.real_roots": (50, lambda n: {"polynomial": univariate(n)}),
    "polynomial.decide.positive": (20, lambda n: {"polynomial": f"({univariate(n)})^2 + 1"}),
    "polynomial.compute.groebner_basis": (4, lambda n: {"generators": chain(n)}),
    "polynomial.decide.ideal_member": (4, lambda n: {"generators": chain(n), "polynomial": "x0^9 - x1"}),
    "polynomial.compute.syzygy_degree": (
        1,
        lambda n: {"polynomial": "x*y*z*" + "*".join(f"(x + {i + 1}*y + {(i + 1) ** 2}*z)" for i in range(n))},
    ),
    "polynomial.search.rational_solution": (
        3,
        lambda n: {"equations": [f"x{i}*x{i + 1} = {(i + 1) * (i + 2)}" for i in range(n)] + ["x0 = 1"]},
    ),
    "polynomial.solution.verify": (
        30,
        lambda n: {"equations": [f"{square} = 2" for square in squares(n)], "point": [1] * n},
    ),
    "polynomial.compute.gcd": (300, with_common_factor),
    "polynomial.compute.resultant": (30, lambda n: {"left": univariate(n), "right": univariate(n)}),
    "polynomial.compute.discriminant": (30, lambda n: {"polynomial": univariate(n)}),
    "polynomial.compute.square_free": (50, lambda n: {"polynomial": f"({univariate(n)})^2*({univariate(n)})"}),
    "polynomial.compute.factorization": (20, lambda n: {"polynomial": f"({univariate(n)})*({univariate(n)})"}),
    "polynomial.compute.cyclotomic": (3_000, lambda n: {"n": near(n) | 1}),
    "polynomial_map.compute.image": (30, lambda n: {"map": squares(n), "point": entries(n)}),
    **rows("polynomial_map", "compute.jacobian decide.keller", 4, lambda n: {"map": triangular_map(n)}),
    "polynomial_map.search.inverse": (4, lambda n: {"map": triangular_map(n)}),
    "polynomial_map.compute.composition": (20, lambda n: {"left": squares(n), "right": triangular_map(n)}),
    "polynomial_map.search.collision": (3, lambda n: {"map": squares(n)}),
    "polynomial_map.collision.verify": (30, lambda n: {"map": squares(n), "points": [[1] * n, [-1] * n]}),
    "polynomial_map.inverse.verify": (20, inverse_pair),
    "analysis.compute.enclosure": (1_000, lambda n: {"expression": "sin(7/3) + log(11)*exp(sqrt(5))", "digits": n}),
    "analysis.decide.inequality": (
        30,
        lambda n: {"inequality": " + ".join(f"sqrt({rng.randrange(999)})" for _ in range(n)) + " < 10^6*pi"},
    ),
    "analysis.compute.range": (
        3,
        lambda n: {"polynomial": multivariate(n, 4, "xy"), "intervals": {"x": [0, 1], "y": [-1, 1]}},
    ),
}
