"""Seeded problems: their refutations verify, and do so no longer once damaged or moved."""

import itertools
import os
import random
import re

import pytest
from conftest import cvc5_proof, verdict
from problems import FAMILIES, Problem

COUNT = 300
FIRST_SEED = int(os.environ.get("JACOBIAN_SMT_SEED", "0"))


@pytest.fixture(scope="module")
def refuted(server):
    """Each problem that is not shown satisfiable, with its proof if that verified."""
    found = []
    for problem in map(Problem, itertools.count(FIRST_SEED)):
        result = server.decide(problem.text(), include_certificate=True, timeout_seconds=10)
        if verdict(result) != "TRUE":
            assert result["execution"]["status"] != "ERROR", (problem.seed, result["diagnostics"])
            found.append((problem, result["certificate"]["proof"] if verdict(result) else None))
        if len(found) == COUNT:
            return found


def verified(refuted):
    return [(problem, proof) for problem, proof in refuted if proof]


def test_nearly_all_verify_in_each_logic(refuted):
    for logic in FAMILIES:
        proofs = [proof for problem, proof in refuted if problem.logic == logic]
        assert len(proofs) > COUNT / 4
        assert sum(map(bool, proofs)) >= 0.95 * len(proofs), logic


def first_literal(step):
    """Where it starts and ends."""
    start, depth = step.index("(cl ") + 4, 0
    for end in range(start, len(step)):
        if depth == 0 and step[end] in " )":
            return start, end
        depth += {"(": 1, ")": -1}.get(step[end], 0)
    raise ValueError(step)


def negated(step):
    start, end = first_literal(step)
    return f"{step[:start]}(not {step[start:end]}){step[end:]}"


# Which steps, and what becomes of one.
DAMAGES = [
    (r"\(cl ", negated),
    (r"^\(step", lambda _: ""),
    (r"^\(step", lambda step: re.sub(r":rule \w+", ":rule hole", step)),
    (r"\(cl .*:rule (?!resolution)", lambda step: step.replace(" :rule", " :rule equiv_neg2) ;")),
    (r":rule (and|or|symm|implies|poly_simp_rel) ", lambda step: re.sub(r":premises \(.*?\)", "", step)),
    (r":rule la_generic", lambda step: re.sub(r":args \(.*?\)", lambda old: re.sub(r"\d+(/\d+)?", "0", old[0]), step)),
]


def test_no_damaged_proof_verifies(server, refuted):
    for problem, proof in verified(refuted):
        rng, lines = random.Random(problem.seed), proof.splitlines()
        for pattern, damage in DAMAGES:
            places = [
                place for place, line in enumerate(lines) if re.search(pattern, line) and "equiv_neg2" not in line
            ]
            for place in rng.sample(places, min(1, len(places))):
                damaged = "\n".join([*lines[:place], damage(lines[place]), *lines[place + 1 :]])
                assert server.check(problem.text(), damaged)["conclusion"] == "UNKNOWN", (problem.seed, lines[place])


def test_no_proof_verifies_for_a_satisfiable_problem(server, refuted):
    for problem, proof in verified(refuted):
        kept = problem.assertions[:-1]
        while verdict(server.decide(problem.text(kept))) != "TRUE":
            kept = kept[: len(kept) // 2]
        assert server.check(problem.text(kept), proof)["conclusion"] == "UNKNOWN", problem.seed


def test_the_proof_of_the_file_itself_verifies(server, refuted):
    for problem, _ in verified(refuted)[:80]:
        result = server.check(problem.text(), cvc5_proof(problem.text()))
        assert verdict(result) == "TRUE", (problem.seed, result["diagnostics"])
