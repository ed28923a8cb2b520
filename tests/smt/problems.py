"""Seeded SMT-LIB problems. Each family gives declarations and assertions, and most of them are unsatisfiable."""

import itertools
import random


def app(*items):
    return "(" + " ".join(map(str, items)) + ")"


def declare(names, sort):
    return [app("declare-const", name, sort) for name in names]


def numeral(value):
    return app("-", -value) if value < 0 else str(value)


def names(prefix, count):
    return [f"{prefix}{index}" for index in range(count)]


class Terms:
    """Random terms of one logic, over a few symbols."""

    def __init__(self, rng, logic):
        self.rng, self.logic = rng, logic
        self.sort = {"QF_UF": "U", "QF_LRA": "Real", "QF_LIA": "Int"}[logic]
        self.variables, self.flags = names("x", rng.randint(2, 4)), names("p", rng.randint(1, 3))
        self.declarations = declare(self.variables, self.sort) + declare(self.flags, "Bool")
        if logic == "QF_UF":
            functions = ["(declare-fun f (U) U)", "(declare-fun g (U U) U)", "(declare-fun h (Bool U) U)"]
            self.declarations = ["(declare-sort U 0)", *functions, "(declare-fun r (U) Bool)", *self.declarations]

    def constant(self):
        rng = self.rng
        if self.logic == "QF_LIA" or rng.random() < 0.6:
            return numeral(rng.randint(-6, 9))
        return rng.choice([f"{rng.randint(0, 5)}.{rng.choice([0, 25, 5])}", app("/", numeral(rng.randint(-7, 7)), 3)])

    def term(self, depth):
        rng = self.rng
        if depth <= 0 or rng.random() < 0.2:
            return self.constant() if self.sort != "U" and rng.random() < 0.25 else rng.choice(self.variables)

        def part():
            return self.term(depth - 1)

        shapes = [lambda: app("ite", self.formula(depth - 1), part(), part())]
        if self.logic == "QF_UF":
            shapes += [lambda: app("f", part())] * 3 + [lambda: app("g", part(), part())]
            shapes += [lambda: app("h", self.formula(depth - 1), part())]
        else:
            shapes += [lambda: app(rng.choice("++-"), *[part() for _ in range(rng.randint(2, 3))])] * 3
            shapes += [lambda: app("*", *rng.sample([self.constant(), part()], 2))] * 2 + [lambda: app("-", part())]
        if self.logic == "QF_LIA":
            shapes += [lambda: app(rng.choice(["div", "mod"]), part(), numeral(rng.choice([1, 2, 2, 3, 5, -2, -3])))]
            shapes += [lambda: app("abs", part())]
        if self.logic == "QF_LRA":
            shapes += [lambda: app("/", part(), numeral(rng.choice([2, 3, -4])))]
        return rng.choice(shapes)()

    def atom(self, depth):
        rng = self.rng
        if rng.random() < 0.15:
            return rng.choice([*self.flags * 4, "true", "false"])
        if self.logic == "QF_UF" and rng.random() < 0.25:
            return app("r", self.term(depth))
        relations = ["=", "=", "distinct"] + ([] if self.logic == "QF_UF" else ["<", "<=", ">", ">="])
        return app(rng.choice(relations), *[self.term(depth) for _ in range(rng.choice([2, 2, 2, 3]))])

    def formula(self, depth):
        rng = self.rng
        if depth <= 0 or rng.random() < 0.3:
            return self.atom(depth)
        if rng.random() < 0.12:
            bindings = app(app(rng.choice(self.variables), self.term(1)), app(rng.choice(self.flags), self.atom(1)))
            return app("let", bindings, self.formula(depth - 1))
        operator = rng.choice(["not", "not", "and", "and", "or", "or", "=>", "xor", "=", "distinct", "ite"])
        count = {"not": 1, "ite": 3}.get(operator, rng.choice([2, 2, 2, 3]))
        return app(operator, *[self.formula(depth - 1) for _ in range(count)])


def tangle(rng, logic):
    terms = Terms(rng, logic)
    return terms.declarations, [terms.formula(rng.choice([1, 2, 2])) for _ in range(rng.randint(6, 14))]


def clauses(rng, logic):
    terms = Terms(rng, logic)
    atoms = [terms.atom(1) for _ in range(rng.randint(6, 10))]

    def clause():
        return app("or", *[atom if rng.random() < 0.5 else app("not", atom) for atom in rng.sample(atoms, 3)])

    return terms.declarations, [clause() for _ in range(4 * len(atoms))]


def substitution(rng, logic):
    """A defined predicate holds of one term and fails of an equal one."""
    terms = Terms(rng, logic)
    definition = app("define-fun", "holds", app(app("x0", terms.sort)), "Bool", terms.formula(2))
    left, right = terms.term(1), terms.term(1)
    facts = [app("!", app("=", left, right), ":named", "same"), app("holds", left), app("not", app("holds", right))]
    return [*terms.declarations, definition], facts


def cycles(rng, _):
    def iterated(count):
        return "(f " * count + "a" + ")" * count

    periods = rng.choice([(2, 3), (3, 5), (4, 7), (5, 8), (7, 9)])
    facts = [app("=", iterated(period), "a") for period in periods] + [
        app("distinct", iterated(rng.randint(1, 4)), "a")
    ]
    return ["(declare-sort U 0)", "(declare-fun f (U) U)", "(declare-const a U)"], facts


def diamonds(rng, _):
    count = rng.randint(2, 6)
    x, y, z = (names(prefix, count + 1) for prefix in "xyz")
    ways = [[app("and", app("=", x[i], by[i]), app("=", by[i], x[i + 1])) for by in (y, z)] for i in range(count)]
    facts = [app("or", *pair) for pair in ways] + [app("not", app("=", x[0], x[count]))]
    return ["(declare-sort U 0)", *declare(x + y + z, "U")], facts


def exclusive_ring(rng, _):
    flags = names("p", rng.choice([3, 5, 7, 9]))
    return declare(flags, "Bool"), [app("xor", *pair) for pair in zip(flags, flags[1:] + flags[:1], strict=True)]


def pigeonholes(rng, logic):
    count = rng.randint(2, 4)
    pigeons, holes = names("pigeon", count + 1), names("hole", count)
    if logic == "QF_LIA":
        first = rng.randint(-5, 5)
        seats = [app("<=", numeral(first), pigeon, numeral(first + count - 1)) for pigeon in pigeons]
        return declare(pigeons, "Int"), [*seats, app("distinct", *pigeons)]
    seats = [app("or", *[app("=", pigeon, hole) for hole in holes]) for pigeon in pigeons]
    return ["(declare-sort U 0)", *declare(pigeons + holes, "U")], [*seats, app("distinct", *pigeons)]


def scheduling(rng, logic):
    lengths = {start: rng.randint(1, 9) for start in names("start", rng.randint(2, 4))}
    ends = {start: app("+", start, length) for start, length in lengths.items()}
    facts = [app("and", app(">=", start, 0), app("<", end, sum(lengths.values()))) for start, end in ends.items()]
    facts += [app("or", app("<=", ends[a], b), app("<=", ends[b], a)) for a, b in itertools.combinations(ends, 2)]
    return declare(lengths, "Int" if logic == "QF_LIA" else "Real"), facts


def combination(weights, variables):
    return app("+", *[app("*", numeral(weight), name) for weight, name in zip(weights, variables, strict=True)])


def farkas(rng, logic):
    variables = names("x", rng.randint(2, 6))
    rows = [[rng.randint(-9, 9) for _ in range(len(variables) + 1)] for _ in range(rng.randint(2, 7))]
    weights = [rng.randint(1, 4) for _ in rows]
    total = [
        sum(weight * entry for weight, entry in zip(weights, column, strict=True)) for column in zip(*rows, strict=True)
    ]
    relations = [rng.choice(["<=", "<=", "<", "="]) for _ in rows] + [">"]
    facts = [
        app(relation, combination(row[:-1], variables), numeral(row[-1]))
        for relation, row in zip(relations, [*rows, total], strict=True)
    ]
    return declare(variables, "Int" if logic == "QF_LIA" else "Real"), facts


def parity(rng, _):
    variables, modulus = names("x", rng.randint(2, 4)), rng.randint(2, 6)
    multiple = combination([modulus * rng.randint(1, 5) for _ in variables], variables)
    remainder = rng.randint(1, modulus - 1)
    clash = rng.choice(
        [
            app("=", app("mod", "y", modulus), remainder),
            app("=", "y", app("+", app("*", modulus, "z"), remainder)),
            app("distinct", "y", app("*", modulus, app("div", "y", modulus))),
        ]
    )
    return declare([*variables, "y", "z"], "Int"), [app("=", "y", multiple), clash]


def coins(rng, _):
    a, b = rng.choice([(2, 5), (3, 4), (3, 5), (3, 7), (4, 5), (4, 7), (5, 6), (5, 7)])
    return declare("xy", "Int"), ["(>= x 0)", "(>= y 0)", app("=", combination([a, b], "xy"), a * b - a - b)]


FAMILIES = {
    "QF_UF": [tangle, tangle, clauses, substitution, cycles, diamonds, exclusive_ring, pigeonholes],
    "QF_LRA": [tangle, tangle, clauses, substitution, scheduling, farkas],
    "QF_LIA": [tangle, tangle, clauses, substitution, scheduling, farkas, parity, coins, pigeonholes],
}


class Problem:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.seed, self.logic = seed, list(FAMILIES)[seed % 3]
        family = rng.choice(FAMILIES[self.logic])
        self.family = family.__name__
        self.declarations, self.assertions = family(rng, self.logic)
        rng.shuffle(self.assertions)

    def text(self, assertions=None):
        facts = [app("assert", fact) for fact in (self.assertions if assertions is None else assertions)]
        return "\n".join([app("set-logic", self.logic), *self.declarations, *facts, "(check-sat)\n"])
