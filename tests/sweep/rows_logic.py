"""The inputs for claims, SAT, SMT, Lean, universal algebra and the store."""

from draw import Json, Row, clauses, entries, matrix, near, pairs, rng, rows

EULER = "forall n in naturals: is_prime(n^2 + n + 41)"
ASSOCIATIVE = "(x*y)*z = x*(y*z)"


def claims_file(count: int) -> str:
    return "\n".join(f"claim c{i}: forall n in 0..{near(100)}: (n^3 + {6 * i} - n) % 6 == 0" for i in range(count))


def constraints(count: int) -> Json:
    groups = ([f"v{v}" for v in rng.sample(range(4 * count), 5)] for _ in range(count))
    return {"constraints": [f"exactly(2, {', '.join(group)})" for group in groups]}


def unit_chain(length: int) -> Json:
    cnf = [[1], *([-a, b] for a, b in pairs(length)), [-length]]
    steps = [f"{length + 1 + a} {b} 0 {length + a if a > 1 else 1} {b} 0" for a, b in pairs(length)]
    return {"cnf": cnf, "proof": "\n".join([*steps, f"{2 * length + 1} 0 {2 * length} {length + 1} 0"])}


def rising_cycle(length: int) -> str:
    declarations = [f"(declare-const x{i} Real)" for i in range(length)]
    return "\n".join(declarations + [f"(assert (< x{i} x{(i + 1) % length}))" for i in range(length)])


def refuted_cycle(length: int) -> Json:
    atoms = [f"(< x{i} x{(i + 1) % length})" for i in range(length)]
    negations, names = " ".join(f"(not {atom})" for atom in atoms), " ".join(f"a{i}" for i in range(length))
    steps = [f"(assume a{i} {atom})" for i, atom in enumerate(atoms)]
    steps.append(f"(step sum (cl {negations}) :rule la_generic :args ({'1 ' * length}))")
    steps.append(f"(step end (cl) :rule resolution :premises (sum {names}))")
    return {"smtlib": rising_cycle(length), "proof": "\n".join(steps)}


def statement(terms: int) -> str:
    summands = [f"{rng.randrange(1, 9)} * {rng.choice('ab')}" for _ in range(terms)]
    return f"∀ a b : Nat, {' + '.join(summands)} = {' + '.join(reversed(summands))}"


def cyclic_table(order: int) -> Json:
    return {"table": [[(a + b) % order for b in range(order)] for a in range(order)], "laws": [ASSOCIATIVE]}


def long_law(length: int) -> str:
    return f"{'(' * length}x{'*y)' * length} = x"


ROWS: dict[str, Row] = {
    "expression.evaluate": (1_000, lambda n: {"expression": f"sum([1/k for k in 1..{near(n)}])"}),
    "witness.find": (10_000, lambda n: {"claim": f"forall n in naturals: n^2 % {near(n) * 3 + 1} != 1 or n < {n}"}),
    **rows("witness", "verify shrink", 100, lambda n: {"claim": EULER, "witness": {"n": f"41*10^{n}"}}),
    "evaluate.batch": (300, lambda n: {"claim": EULER, "candidates": [{"n": abs(k)} for k in entries(n, 10**6)]}),
    "claim.verify": (
        30_000,
        lambda n: {"claim": f"forall n in 1..{near(n)}: gcd(n, 2*n + 1) == 1 and n^3 % 3 == n % 3"},
    ),
    "claim.proof.verify": (
        3,
        lambda n: {"claim": f"forall n in integers: ({'2*n + ' * n}1) % 2 == 1", "proof": "by omega"},
    ),
    **rows(
        "claim",
        "validate split",
        100,
        lambda n: {"claim": "forall n in 1..9: " + " and ".join(f"n != {10 + k}" for k in range(n))},
    ),
    "coverage.verify": (
        3_000,
        lambda n: {"universe": f"0..{n - 1}", "parts": [list(range(r, n, 7)) for r in range(7)], "exactly_once": True},
    ),
    "spec.check": (10, lambda n: {"claims": claims_file(n)}),
    "spec.goals": (1, lambda n: {"claims": "\n".join(f"claim c{i}: forall n in 0..9: n + {i} >= 0" for i in range(n))}),
    "spec.prove": (10, lambda n: {"claims": claims_file(n), "proofs": ""}),
    "spec.report": (3, lambda n: {"files": [{"name": f"{i}.claims", "claims": claims_file(3)} for i in range(n)]}),
    "spec.draft": (1, lambda _: {"template": "graphs"}),
    "sat.decide.satisfiable": (500, lambda n: {"cnf": clauses(n, 3 * n)}),
    **rows("sat", "decide.consistent construct.cnf", 100, constraints),
    "sat.model.verify": (3_000, lambda n: {"cnf": clauses(n, 4 * n), "model": [True] * n}),
    "sat.proof.verify": (5_000, unit_chain),
    "smt.decide.satisfiable": (20, lambda n: {"smtlib": rising_cycle(n)}),
    "smt.proof.verify": (200, refuted_cycle),
    "lean.check": (3, lambda n: {"statement": statement(n), "proof": "by omega"}),
    "lean.proof_edit.verify": (
        3,
        lambda n: {"statement": statement(n), "proof": "by intro a b; sorry", "edit": {"old": "sorry", "new": "omega"}},
    ),
    **rows("lean", "compute.statement search.premises", 2, lambda n: {"statement": statement(n)}),
    "lean.decide.same_statement": (3, lambda n: {"left": statement(n), "right": statement(n)}),
    "lean.compute.proof_state": (3, lambda n: {"statement": statement(n), "tactics": ["intro a b"]}),
    "lean.search.declarations": (2, lambda n: {"query": "?a + ?b = ?b + ?a", "limit": n}),
    **rows("lean.compute", "declaration dependencies", 1, lambda _: {"name": "Nat.gcd_comm"}),
    "universal_algebra.decide.model": (10, cyclic_table),
    "universal_algebra.search.countermodel": (
        1,
        lambda n: {"laws": [long_law(n + 1)], "target": "x*y = y*x", "max_order": 4},
    ),
    "universal_algebra.enumerate.models": (10, lambda n: {"laws": [ASSOCIATIVE], "order": 4, "limit": n}),
    # The sweep first computes this determinant, and then verifies its result.
    "result.verify": (15, lambda n: {"matrix": matrix(n)}),
    "artifact.put": (10_000, lambda n: {"value": entries(n)}),
    "knowledge.search": (2, lambda n: {"query": "determinant", "limit": n}),
}
