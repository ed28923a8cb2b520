"""The library starts cvc5 from an interpreter, with no `jacobian` command at hand."""

from fractions import Fraction
from pathlib import Path

import jacobian


def decide(smtlib, **arguments):
    return jacobian.invoke("smt.decide.satisfiable", {"smtlib": smtlib}, **arguments)


def test_cvc5_answers_from_another_process(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "_native.py").write_text("raise SystemExit(1)")
    third = "(declare-const x Real) (assert (= (* 3 x) 1))"
    found, refuted = decide(third, mode="VERIFY"), decide(f"{third} (assert (> x 1))", mode="VERIFY")
    assert (found.verified, found.output["model"]) == (True, {"x": Fraction(1, 3)})
    assert (refuted.verified, refuted.value) == (True, False)
    assert "libcvc5" not in Path("/proc/self/maps").read_text()
