"""Problems whose answers are known."""

import json
import subprocess

import pytest
from conftest import BINARY, cvc5_proof, verdict
from problems import app, declare, names

POINTS = "(declare-sort U 0) (declare-fun f (U) U) (declare-fun marked (U) Bool)" + "".join(declare("abcd", "U"))
FLAGS = "".join(declare("pq", "Bool"))
REALS, INTEGERS = ("".join(declare("wxyz", sort)) for sort in ("Real", "Int"))
MANY = names("n", 14)

UNSATISFIABLE = {
    "periods 3 and 5": f"{POINTS} (assert (= a (f (f (f a))) (f (f (f (f (f a))))))) (assert (distinct a (f a)))",
    "a choice that fails either way": f"""{POINTS} {FLAGS} (assert (distinct a b c)) (assert (= d (ite p a b)))
        (assert (xor p q)) (assert (=> q (= c d))) (assert (=> p (and (marked d) (not (marked a)))))""",
    "a weighted sum": f"""{REALS} (assert (<= (+ (* 2 x) (* 3 y)) 5)) (assert (>= (- x z) (/ 3 2)))
        (assert (= 2 (+ y z))) (assert (< 0.5 y)) (assert (<= 0 z))""",
    "an even sum is not odd": f"{INTEGERS} (assert (= 9 (+ (* 4 x) (* 6 y))))",
    "coins of 3 and 5 miss 7": f"{INTEGERS} (assert (and (<= 0 x) (<= 0 y) (= 7 (+ (* 3 x) (* 5 y)))))",
    "four in three holes": INTEGERS + "".join(f"(assert (<= 1 {x} 3))" for x in "wxyz") + "(assert (distinct w x y z))",
    "a remainder is below its divisor": f"{INTEGERS} (assert (> (div (mod x 3) 3) (div (mod y (- 2)) (- 2))))",
    "false itself": "(assert false)",
    "no symbol at all": "(assert (> (/ 1 3) 0.5))",
    "a long distinct": "".join(declare(MANY, "Int")) + f"(assert {app('distinct', *MANY)}) (assert (<= n3 n11 n3))",
    "a function of integers": f"{INTEGERS} (declare-fun f (Int) Int) (assert (<= x y x)) (assert (< (f x) (f y)))",
    "an integer between reals": "(declare-const n Int) (declare-const x Real) (assert (< 0.2 x (to_real n) 0.9))",
    "definitions": f"""{REALS} (define-fun limit () Real 3.0)
        (define-fun larger ((a Real) (b Real)) Real (ite (> a b) a b))
        (assert (! (< (larger x y) limit) :named small)) (assert (=> small (> (+ x y) (* 2 limit))))""",
}

AWKWARD_NAMES = [
    "v1",
    "v0",
    "n3",
    "@1",
    "@2",
    "@p_1",
    "cl",
    "lambda",
    "rare-list",
    "-1",
    "|2|",
    "|a (b) ;|",
    "λ",
    "div",
]


@pytest.mark.parametrize("name", UNSATISFIABLE)
def test_a_refutation_verifies_for_us_and_for_the_file_itself(server, name):
    smtlib = UNSATISFIABLE[name]
    result = server.decide(smtlib, include_certificate=True)
    assert verdict(result) == "FALSE", result
    assert verdict(server.check(smtlib, result["certificate"]["proof"])) == "TRUE"
    own = server.check(smtlib, cvc5_proof(f"(set-logic ALL) {smtlib} (check-sat)"))
    assert verdict(own) == "TRUE", own


def test_any_names_come_back(server):
    declarations = "".join(declare(AWKWARD_NAMES, "Int"))
    rising = f"{declarations} (assert {app('<', '(- 1)', *AWKWARD_NAMES, len(AWKWARD_NAMES))})"
    result = server.decide(rising)
    assert verdict(result) == "TRUE", result
    assert result["output"]["model"] == {name.strip("|"): str(place) for place, name in enumerate(AWKWARD_NAMES)}
    assert verdict(server.decide(f"{rising} (assert (> v1 0))")) == "FALSE"


def test_let_binds_in_parallel(server):
    result = server.decide(f"{FLAGS} (assert (and p (not q))) (assert (let ((q p) (p q)) (and q (not p))))")
    assert (verdict(result), result["output"]["model"]) == ("TRUE", {"p": True, "q": False})


def test_a_function_comes_back_as_a_table(server):
    smtlib = f"""{POINTS} (declare-fun price (U Bool) Real) (assert (distinct a (f a))) (assert (= a (f (f a))))
        (assert (= (price a true) (- 0.5))) (assert (= (price (f a) (marked b)) 2))"""
    result = server.decide(smtlib)
    assert verdict(result) == "TRUE", result
    model = result["output"]["model"]

    def at(name, *arguments):
        return {tuple(row[:-1]): row[-1] for row in model[name]["table"]}.get(arguments, model[name]["otherwise"])

    a = model["a"]
    assert a.startswith("U!")
    assert at("f", at("f", a)) == a != at("f", a)
    assert (at("price", a, True), at("price", at("f", a), at("marked", model["b"]))) == ("-1/2", "2")


def test_deep_and_shared_terms_reach_cvc5(server):
    doubled = "(let ((x (+ x x))) " * 200 + "(= x 1)" + ")" * 200
    assert verdict(server.decide(f"(declare-const x Int) (assert {doubled})")) == "FALSE"
    deep = "(f " * 3000 + "a" + ")" * 3000
    assert verdict(server.decide(f"{POINTS} (assert (= a (f a))) (assert (distinct a {deep}))")) == "FALSE"


def test_examples_verify_now_or_later_and_replay_without_cvc5(server, tmp_path):
    described = server.exchange(
        server.tool_call("capability.describe", {"capability_id": "smt.decide.satisfiable", "view": "CONTRACT"})
    )
    examples = server.result(described)["examples"]
    assert examples
    for example in examples:
        explored = server.decide(example["payload"]["smtlib"], mode="EXPLORE")
        assert (explored["assurance"]["level"], explored["output"]["value"]) == ("COMPUTED", example["value"])
        later = server.call("result.verify", {"result_uri": explored["result_uri"]})
        assert (verdict(later), later["claim_digest"]) == (explored["conclusion"], explored["claim_digest"])
        file = subprocess.check_output(
            [BINARY, "export", later["assurance"]["record_uri"], "--state-dir", server.state]
        )
        bare = {"JACOBIAN_PROVER_DIR": str(tmp_path), "JACOBIAN_STATE_DIR": str(tmp_path)}
        report = json.loads(subprocess.check_output([BINARY, "replay", "-", "--json"], input=file, env=bare))
        assert report["claim_digest"] == later["claim_digest"]
