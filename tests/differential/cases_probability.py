"""Finite distributions and Gaussian moments, against SymPy."""

from sympy import QQ, Rational, Symbol, factorial, prod, ring, stats

X = Symbol("x")


def density(variable, *condition):
    masses = stats.density(variable, *condition).dict
    return [[str(outcome), str(masses[outcome])] for outcome in sorted(masses) if masses[outcome]]


def random_variable(rng, name):
    """As we take it, and as SymPy does."""
    n, p = rng.randint(1, 4), Rational(rng.randint(1, 4), 5)
    weights = {Rational(rng.randint(-6, 6), rng.randint(1, 2)): rng.randint(1, 5) for _ in range(n + 1)}
    masses = {outcome: Rational(weight, sum(weights.values())) for outcome, weight in weights.items()}
    good = rng.randint(1, 6)
    return rng.choice(
        [
            lambda: ([[str(outcome), str(mass)] for outcome, mass in masses.items()], stats.FiniteRV(name, masses)),
            lambda: (f"binomial({n}, {p})", stats.Binomial(name, n, p)),
            lambda: (f"hypergeometric(7, {good}, {n})", stats.Hypergeometric(name, 7, good, n)),
            lambda: (f"d{n + 1}", stats.Die(name, n + 1)),
        ]
    )()


def finite(rng):
    (ours, theirs), (other, second) = random_variable(rng, "a"), random_variable(rng, "b")
    formula, bound, order = X**2 * rng.randint(1, 2) + X * rng.randint(-3, 3), rng.randint(0, 6), rng.randint(0, 4)
    image, mapped, event = formula.subs(X, theirs), {"map": str(formula)}, {"event": f"{formula} <= {bound}"}
    name, fields, peer = rng.choice(
        [
            ("event_probability", event, lambda: str(stats.P(image <= bound))),
            ("conditional", event, lambda: density(theirs, image <= bound) if stats.P(image <= bound) else None),
            ("pushforward", mapped, lambda: density(image)),
            ("expectation", mapped, lambda: str(stats.E(image))),
            ("variance", {}, lambda: str(stats.variance(theirs))),
            ("moment", {"order": order}, lambda: str(stats.moment(theirs, order))),
            ("moment", {"order": order, "central": True}, lambda: str(stats.cmoment(theirs, order))),
            ("convolution", {"right": other}, lambda: density(theirs + second)),
        ]
    )
    payload = {"left" if name == "convolution" else "distribution": ours, **fields}
    return f"probability.compute.{name}", payload, lambda output: output["value"] == peer()


def gaussian(rng):
    """The moments are the derivatives at 0 of exp(mean.t + t.covariance.t / 2)."""
    polynomials, *names = ring("x,y,z", QQ)
    mean, order = [rng.randint(-1, 1) for _ in names], rng.randint(1, 2)
    rows = [[QQ(rng.randint(-2, 2), 2) for _ in range(2)] for _ in names]
    covariance = [[u[0] * v[0] + u[1] * v[1] for v in rows] for u in rows]
    polynomial = polynomials(sum(rng.randint(-5, 5) * prod(rng.choices(names, k=rng.randint(0, 3))) for _ in range(3)))
    exponent = polynomials(sum(m * t for m, t in zip(mean, names, strict=True)))
    exponent += sum(names[i] * names[j] * covariance[i][j] for i in range(3) for j in range(3)) / 2
    series = polynomials.one
    for k in range(3 * order, 0, -1):
        series = 1 + series * exponent / k
    terms = (polynomial**order).items()
    expected = sum(own * series.get(powers, 0) * int(prod(map(factorial, powers))) for powers, own in terms)
    payload = {
        "polynomial": str(polynomial),
        "order": order,
        "variables": ["x", "y", "z"],
        "mean": mean,
        "covariance": [[str(entry) for entry in row] for row in covariance],
    }
    return "probability.compute.gaussian_moment", payload, lambda output: output["value"] == str(expected)


def probability(rng):
    """One case for both, since SymPy is slow."""
    return (gaussian if rng.random() < 0.3 else finite)(rng)


CASES = [probability]
