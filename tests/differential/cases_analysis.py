"""Real constants against Arb's balls, and ranges of polynomials against Arb's roots of their derivatives."""

from fractions import Fraction

from flint import arb, ctx, fmpq, fmpq_poly

CIRCULAR = ["sin", "cos", "tan", "cot", "sec", "csc", "asin", "acos", "atan"]
FUNCTIONS = ["sqrt", "exp", "log", *CIRCULAR, *(f"{name}h" for name in CIRCULAR)]
OPERATORS = {"+": arb.__add__, "-": arb.__sub__, "*": arb.__mul__, "/": arb.__truediv__, "^": arb.__pow__}
BITS = 2500


def exact(text):
    return fmpq(*Fraction(text).as_integer_ratio())


def constant(random, depth):
    """A text and its ball. No part is near zero or huge, so none is at the edge of a domain by accident."""
    while True:
        if depth == 0:
            fraction = f"({random.randint(-50, 99)}/{random.choice([1, 7, 53, 10**12])})"
            choices = [("pi", arb.pi()), ("e", arb.const_e()), *[(fraction, arb(exact(fraction[1:-1])))] * 5]
            text, ball = random.choice(choices)
        elif random.random() < 0.6:
            name, (text, ball) = random.choice(FUNCTIONS), constant(random, depth - 1)
            text, ball = f"{name}({text})", getattr(ball, name)()
        else:
            sign, (left, first) = random.choice(list(OPERATORS)), constant(random, depth - 1)
            right, second = constant(random, depth // 2)
            text, ball = (
                f"({left} {sign} {right})",
                OPERATORS[sign](first, second if sign != "^" or first > 0 else arb.nan()),
            )
        if 1e-30 < abs(ball) < 1e30 and not abs(ball).contains(1) and ball.rel_accuracy_bits() > BITS - 600:
            return text, ball


def enclosure(random):
    digits = random.choice([0, 3, 15, 30, 60, 200])
    with ctx.workprec(BITS):
        text, ball = constant(random, random.randint(1, 3))

    def agrees(output):
        low, high = map(exact, output["value"])
        with ctx.workprec(BITS):
            inside = ball.overlaps(arb(low)) if low == high else arb(low) < ball < arb(high)
        return inside and (high - low) * 10**digits <= 1

    return "analysis.compute.enclosure", {"expression": text, "digits": digits}, agrees


def inequality(random):
    """Against a fraction that shares many digits with the constant, and may lie on either side."""
    sign, scale = random.choice(["<", "<=", ">", ">="]), 10 ** random.randint(0, 100)
    with ctx.workprec(BITS):
        text, ball = constant(random, 2)
        near = fmpq((ball * scale).mid().floor().unique_fmpz() * 1009 + random.randint(1, 1008), 1009 * scale)
        expected = ball < arb(near) if "<" in sign else ball > arb(near)
    payload = {"inequality": f"{text} {sign} {near}"}
    return "analysis.decide.inequality", payload, lambda output: output["value"] == expected


def polynomial_range(random):
    """A sum of polynomials in one variable each, whose range is the sum of theirs."""
    terms, box, ends = [], {}, [arb(0), arb(0)]
    with ctx.workprec(200):
        for name in "xy"[: random.randint(1, 2)]:
            coefficients = [random.randint(-9, 9) for _ in range(random.randint(2, 5))] + [random.choice([-2, 1])]
            terms += [f"({coefficient})*{name}^{power}" for power, coefficient in enumerate(coefficients)]
            low, high = sorted(fmpq(random.randint(-9, 9), random.randint(1, 5)) for _ in range(2))
            box[name] = [str(low), str(high)]
            turns = [root.real for root, _ in fmpq_poly(coefficients).derivative().complex_roots() if root.imag == 0]
            points = [arb(low), arb(high), *(turn for turn in turns if arb(low) < turn < arb(high))]
            values = [sum(c * x**power for power, c in enumerate(coefficients)).mid() for x in points]
            ends = [ends[0] + min(values), ends[1] + max(values)]

    def agrees(output):
        with ctx.workprec(200):
            gaps = [ends[0] - exact(output["value"][0]), exact(output["value"][1]) - ends[1]]
            return all(-1e-40 < gap < 1e-6 for gap in gaps)

    return "analysis.compute.range", {"polynomial": " + ".join(terms), "intervals": box}, agrees


CASES = [enclosure, inequality, polynomial_range]
