"""Linear algebra, against FLINT, and against PARI for the adjugate and the Smith form."""

from fractions import Fraction

import flint
from cypari import pari

PRIMES = [2, 3, 11, 65537, 16777213, 10**9 + 7, 2**61 - 1, 2**64 - 59, 2**127 - 1]


def integers(random, height, width):
    """Dense, sparse or of low rank, with small or long entries."""
    size, density = 2 ** random.choice([1, 1, 4, 10, 10, 24, 40, 70, 200]), random.choice([1, 1, 1, 0.4, 0.15])

    def block(rows, columns):
        entries = [random.randint(-size, size) * (random.random() < density) for _ in range(rows * columns)]
        return flint.fmpz_mat(rows, columns, entries)

    inner = random.choice([0, 0, 0, height, max(1, height - 1), random.randint(1, height)])
    return block(height, inner) * block(inner, width) if inner else block(height, width)


def order(random):
    return random.randint(1, random.choice([4, 8, 14, 14, 24]))


def text(matrix):
    return [[str(entry) for entry in row] for row in matrix.tolist()]


def operand(random, height, width, modulus):
    """The rows as text, and the peer's matrix over Q or modulo the prime."""
    whole = integers(random, height, width)
    if modulus:
        return text(whole), flint.fmpz_mod_mat(whole, flint.fmpz_mod_ctx(modulus))
    below = random.choice([1, 1, 1, 6, 100])
    matrix = flint.fmpq_mat(height, width, [flint.fmpq(entry, random.randint(1, below)) for entry in whole.entries()])
    return text(matrix), matrix


def posed(random, square):
    height, modulus = order(random), random.choice(PRIMES) if random.random() < 0.35 else None
    rows, matrix = operand(random, height, height if square else order(random), modulus)
    return {"matrix": rows, "modulus": modulus and str(modulus)}, matrix, modulus


def determinant(random):
    payload, matrix, _ = posed(random, True)
    return "matrix.compute.determinant", payload, lambda output: output["value"] == str(matrix.det())


def rank(random):
    payload, matrix, _ = posed(random, False)
    return "matrix.compute.rank", payload, lambda output: output["value"] == str(matrix.rank())


def rref(random):
    payload, matrix, _ = posed(random, False)
    return "matrix.compute.rref", payload, lambda output: output["value"] == text(matrix.rref()[0])


def peer_matrix(rows, modulus):
    if modulus:
        return flint.fmpz_mod_mat([list(map(int, row)) for row in rows], flint.fmpz_mod_ctx(modulus))
    return flint.fmpq_mat([[flint.fmpq(*Fraction(entry).as_integer_ratio()) for entry in row] for row in rows])


def kernel(random):
    payload, matrix, modulus = posed(random, False)

    def agrees(output):
        if not output["value"]:
            return matrix.rank() == matrix.ncols()
        basis = peer_matrix(output["value"], modulus)
        independent = basis.rank() == basis.nrows() == matrix.ncols() - matrix.rank()
        return independent and (matrix * basis.transpose()).rank() == 0

    return "matrix.compute.kernel", payload, agrees


def inverse(random):
    payload, matrix, _ = posed(random, True)
    expected = text(matrix.inv()) if matrix.det() != 0 else None
    return "matrix.compute.inverse", payload, lambda output: output["value"] == expected


def in_pari(rows):
    return pari.matrix(len(rows), len(rows[0]), [pari(entry) for row in rows for entry in row])


def adjugate(random):
    size = random.randint(1, 11)
    rows, _ = operand(random, size, size, None)
    expected = in_pari(rows).matadjoint()
    return "matrix.compute.adjugate", {"matrix": rows}, lambda output: in_pari(output["value"]) == expected


def product(random):
    payload, left, modulus = posed(random, False)
    rows, right = operand(random, left.ncols(), order(random), modulus)
    payload = {"left": payload["matrix"], "right": rows, "modulus": payload["modulus"]}
    return "matrix.compute.product", payload, lambda output: output["value"] == text(left * right)


def power(random):
    (payload, matrix, _), exponent = posed(random, True), random.randint(0, 5)
    expected = text(matrix**exponent)
    return "matrix.compute.power", {**payload, "exponent": exponent}, lambda output: output["value"] == expected


def polynomial_case(name, method, random):
    payload, matrix, _ = posed(random, True)
    expected = pari.Polrev([pari(str(coefficient)) for coefficient in getattr(matrix, method)().coeffs()])
    return f"matrix.compute.{name}", payload, lambda output: pari(output["value"]) == expected


def characteristic_polynomial(random):
    return polynomial_case("characteristic_polynomial", "charpoly", random)


def minimal_polynomial(random):
    return polynomial_case("minimal_polynomial", "minpoly", random)


def solution(random):
    payload, matrix, modulus = posed(random, False)
    side = operand(random, matrix.nrows(), 1, modulus)[1]
    if random.random() < 0.5:
        side = matrix * operand(random, matrix.ncols(), 1, modulus)[1]

    def agrees(output):
        if output["value"] is None:
            both = [row + entry for row, entry in zip(text(matrix), text(side), strict=True)]
            return peer_matrix(both, modulus).rank() > matrix.rank()
        return matrix * peer_matrix([output["value"]], modulus).transpose() == side

    return "linear.compute.solution", {**payload, "rhs": text(side)}, agrees


def hermite_form(random):
    matrix = integers(random, order(random), order(random))
    payload = {"matrix": text(matrix), "transform": random.random() < 0.3}
    return "matrix.compute.hermite_form", payload, lambda output: output["value"] == text(matrix.hnf())


def smith_form(random):
    rows = text(integers(random, random.randint(1, 12), random.randint(1, 12)))
    expected = [str(factor) for factor in reversed(list(in_pari(rows).matsnf())) if factor != 0]
    payload = {"matrix": rows, "transform": random.random() < 0.3}
    return "matrix.compute.smith_form", payload, lambda output: output["value"] == expected


CASES = [determinant, rank, rref, kernel, inverse, adjugate, product, power, solution, hermite_form, smith_form]
CASES += [characteristic_polynomial, minimal_polynomial]
