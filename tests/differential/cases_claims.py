"""Expressions of the claim language, beside the same ones in Python."""

import itertools
import math
from fractions import Fraction


def arithmetic(random):
    def term(depth):
        if depth == 0:
            value = Fraction(random.randint(-(2 ** random.choice([3, 31, 63, 70])), 2**31), random.choice([1, 1, 6]))
            return f"({value})", value
        (left, a), (right, b) = term(depth - 1), term(random.randrange(depth))
        forms = [
            (f"({left} + {right})", a + b),
            (f"({left} - {right})", a - b),
            (f"({left}*{right})", a * b),
            (f"(-{left}^2)", -(a**2)),
            (f"floor({left})", Fraction(math.floor(a))),
            (f"ceil({left})", Fraction(math.ceil(a))),
            (f"max(abs({left}), {right})", max(abs(a), b)),
            (f"(if {left} < {right} then 1 else denominator({left}))", Fraction(1 if a < b else a.denominator)),
        ]
        if b:
            forms += [(f"({left}/{right})", a / b), (f"({left} % {right})", a % abs(b))]
            forms += [(f"({left} // {right})", Fraction(a // b)), (f"{right}^-2", b**-2)]
        return random.choice(forms)

    text, value = term(4)
    return "expression.evaluate", {"expression": text}, lambda output: Fraction(output["value"]) == value


def collections(random):
    a, b = ([random.randint(-9, 9) for _ in range(random.randint(1, size))] for size in (50, 4))
    n = len(b)
    text, value = random.choice(
        [
            (
                "[sum(a), product(a), min(a), gcd(a), lcm(b)]",
                [sum(a), math.prod(a), min(a), math.gcd(*a), math.lcm(*b)],
            ),
            ("concat(sorted(a), reversed(b), set(a))", sorted(a) + b[::-1] + sorted(set(a))),
            ("[union(a, b), intersection(a, b)]", [sorted({*a, *b}), sorted({*a} & {*b})]),
            ("[difference(a, b), [count(a, b[-1])]]", [sorted({*a} - {*b}), [a.count(b[-1])]]),
            ("[i*j for i in a, j in i..9 where j in b]", [i * j for i in a for j in range(i, 10) if j in b]),
            ("permutations(len(b))", list(itertools.permutations(range(n)))),
            ("matrices(1, 2, b)", [[row] for row in itertools.product(sorted(set(b)), repeat=2)]),
            (
                "sorted([sum(s) for s in subsets(b)])",
                sorted(sum(s) for size in range(n + 1) for s in itertools.combinations(set(b), size)),
            ),
        ]
    )

    def written(item):
        return str(item) if isinstance(item, int) else [written(part) for part in item]

    payload = {"expression": f"let a = {a}; let b = {b}; {text}"}
    return "expression.evaluate", payload, lambda output: output["value"] == written(value)


CASES = [arithmetic, collections]
