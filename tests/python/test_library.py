import doctest
import inspect
import json
import multiprocessing
import os
import signal
import subprocess
import threading
import time
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import jacobian
import networkx
import numpy
import pytest
import sympy

DOCS = Path(__file__).parents[2] / "docs"
MAP = json.loads((DOCS / "counterexample.json").read_text())["map"]
HOLES = range(1, 16)
ENDLESS = [[15 * pigeon + hole for hole in HOLES] for pigeon in range(16)] + [
    [-15 * first - hole, -15 * second - hole] for hole in HOLES for first, second in combinations(range(16), 2)
]


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("JACOBIAN_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"


def command(*arguments, state):
    line = [os.environ["JACOBIAN_BINARY"], *arguments, "--json", "--state-dir", state]
    return json.loads(subprocess.run(line, capture_output=True, check=False).stdout)


def test_the_counterexample_verifies_and_replays_in_another_process(tmp_path):
    assert not Path(jacobian.__file__).is_relative_to(DOCS.parent)
    keller = jacobian.polynomial_map.is_keller(MAP, verify=True)
    assert (keller.verified, keller.value, keller.output["determinant"]) == (True, True, -2)
    points = [(0, 0, Fraction(-1, 4)), (1, Fraction(-3, 2), "13/2"), (-1, Decimal("1.5"), sympy.Rational(13, 2))]
    collision = jacobian.polynomial_map.verify_collision(MAP, points)
    assert (collision.conclusion, collision.level, collision.value) == ("FALSE", "VERIFIED", [Fraction(-1, 4), 0, 0])
    file = tmp_path / "evidence.json"
    file.write_text(jacobian.export(collision))
    assert command("replay", file, state=tmp_path)["claim_digest"] == collision.claim_digest
    assert jacobian.replay(file).verified
    assert not jacobian.replay(file.read_text().replace("13/2", "6")).verified


def test_every_capability_is_a_function_and_agrees_with_the_command(tmp_path):
    domains = [getattr(jacobian, name) for name in dir(jacobian) if name not in jacobian.__all__]
    functions = {
        getattr(domain, name).capability_id: getattr(domain, name) for domain in domains for name in dir(domain)
    }
    for capability in jacobian.catalog():
        name, payload = capability["capability_id"], capability["payload"]
        assert set(payload) <= set(inspect.signature(functions[name]).parameters)
        for flags in ([], ["--verify"]):
            ours = functions[name](**payload, verify=bool(flags))
            theirs = command("invoke", name, json.dumps(payload), *flags, state=tmp_path)
            assert (ours.result_uri, ours.claim_digest) == (theirs["result_uri"], theirs.get("claim_digest"))


def test_workspaces_outlive_the_process_with_their_evidence(state):
    result = jacobian.integer.gcd(561, 1105, verify=True)
    assert jacobian.knowledge.search("1105").value[0]["uri"] == result.result_uri
    assert not state.exists()
    head = jacobian.workspace.open("carmichael", "Do two share a factor?")["revision_id"]
    finding = {"client_ref": "a", "kind": "EXAMPLE", "title": "17 divides both", "artifact_uris": [result]}
    assert jacobian.workspace.write("carmichael", head, findings=[finding])["refs"] == {"a": "card:2"}
    with pytest.raises(jacobian.JacobianError, match="but the head is"):
        jacobian.workspace.write("carmichael", head, scratch=["late"])
    resume = jacobian.workspace.query("carmichael")
    assert resume == command("workspace", "query", "carmichael", state=state)
    assert resume["recent"][0]["evidence"][0]["assurance"] == "VERIFIED"
    assert command("export", result.result_uri, state=state)["claim_digest"] == result.claim_digest
    assert jacobian.knowledge.search("divides", kind="NOTE").value[0]["id"] == "card:2"
    assert "### card:2 17 divides both" in jacobian.workspace.markdown("carmichael")


def test_integers_of_any_length_cross_both_ways():
    assert jacobian.integer.gcd(6 * 7**20_000, -4 * 7**20_000).value == 2 * 7**20_000
    assert jacobian.polynomial_map.image(["x"], [Fraction(1, 7**20_000)]).value == [Fraction(1, 7**20_000)]
    assert "…" in repr(jacobian.integer.gcd(7**20_000, 0))


def test_sympy_expressions():
    x, y, ab = sympy.symbols("x y ab")
    assert jacobian.polynomial.verify_identity(1 / (x - 1) - 1 / (x + 1), 2 / (x**2 - 1))
    assert sympy.sympify(jacobian.polynomial.normal_form((x / 2 + y) ** 3).value) == sympy.expand((x / 2 + y) ** 3)
    assert jacobian.polynomial.gcd(sympy.Poly(ab**2 - 1), ab / 3 + sympy.Rational(1, 3)) == "ab + 1"
    assert jacobian.polynomial_map.jacobian([x * y, y], variables=[y, x]).output["determinant"] == "-y"
    inexact = [x * sympy.E, x + sympy.I, 0.1 * x, sympy.Symbol("x+y"), sympy.Symbol("A", commutative=False)]
    for expression in [*inexact, sympy.Poly(x + 1, modulus=2), x - sympy.Symbol("x", real=True)]:
        with pytest.raises(TypeError):
            jacobian.polynomial.normal_form(expression)
    with pytest.raises(jacobian.JacobianError, match="function"):
        jacobian.polynomial.normal_form(sympy.sin(x + 1))


def test_arrays_matrices_and_graphs():
    assert jacobian.integer.gcd(numpy.uint64(2**63), numpy.int8(-12)) == 4
    assert jacobian.sat.is_satisfiable(numpy.array([[1, 2], [-1, -2]]), verify=True).verified
    assert jacobian.artifact.put(sympy.eye(2)).value == [[1, 0], [0, 1]]
    graph = networkx.DiGraph([("a", 2), (2, (0, 1))])
    expected = {"vertices": ["a", 2, "(0, 1)"], "edges": [["a", 2], [2, "(0, 1)"]], "directed": True}
    assert jacobian.artifact.put(graph).value == expected
    for floats in (0.5, numpy.ones(2), numpy.float32(1)):
        with pytest.raises(TypeError, match="floating-point"):
            jacobian.artifact.put(floats)


def test_networkx_weights_capacities_and_parallel_edges_are_sent():
    roads = networkx.Graph([("a", "b", {"weight": 0.1}), ("b", "c", {})])
    assert jacobian.graph.diameter(roads, verify=True) == Fraction(11, 10)
    assert jacobian.graph.diameter({"edges": roads, "weighted": False}) == 2
    pipes = networkx.MultiDiGraph([(0, 1, {"capacity": 2}), (0, 1, {"capacity": 3})])
    assert jacobian.graph.max_flow(pipes, source=0, target=1) == 5
    priced = networkx.DiGraph([(0, 1, {"capacity": 2, "weight": 9})])
    with pytest.raises(TypeError, match="both a capacity and a weight"):
        jacobian.graph.max_flow(priced, source=0, target=1)
    assert jacobian.graph.max_flow({"edges": priced, "weighted": False}, source=0, target=1) == 1
    pipes.add_edge(1, 0)
    with pytest.raises(TypeError, match="no capacity"):
        jacobian.graph.max_flow(pipes, source=0, target=1)


def test_results_chain_and_verify_later():
    first = jacobian.integer.gcd(84, 30)
    assert (first.level, int(first), first["output"]) == ("COMPUTED", 6, {"value": "6"})
    assert jacobian.integer.gcd(first, 4) == 2
    assert jacobian.result.verify(first).verified
    with pytest.raises(jacobian.JacobianError, match="Verify first"):
        jacobian.export(first)


def test_unknown_cannot_pass_for_an_answer():
    result = jacobian.sat.is_satisfiable(ENDLESS, timeout=0.05)
    assert (result.conclusion, result.value) == ("UNKNOWN", None)
    for use in (bool, list, lambda result: result == 0):
        with pytest.raises(jacobian.NoConclusion, match="time limit"):
            use(result)


def test_errors_say_what_to_change():
    with pytest.raises(jacobian.JacobianError, match="Close it") as raised:
        jacobian.invoke("integer.compute.gcd", {"left": "(1"}, right=2)
    assert (raised.value.code, raised.value.path) == ("notation", "/left")
    with pytest.raises(jacobian.JacobianError, match="2 GiB"):
        jacobian.polynomial.normal_form("(x+y+z)^100000")
    with pytest.raises(AttributeError, match="It has: .*gcd"):
        _ = jacobian.integer.hcf
    with pytest.raises(TypeError, match="once"):
        jacobian.integer.gcd(1, 2, left=3)
    endless = []
    endless.append(endless)
    with pytest.raises(ValueError, match="200 levels"):
        jacobian.artifact.put(endless)


def test_ctrl_c_stops_a_call_that_leaves_other_threads_running():
    # A background job starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        jacobian.sat.is_satisfiable(ENDLESS)
    time.sleep(0.5)
    before = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - before < 0.05, "the interrupted call is still running"


def large_determinant(seed):
    return jacobian.matrix.determinant(numpy.random.default_rng(seed).integers(-99, 99, (150, 150)), verify=True).value


def test_a_forked_child_can_compute():
    expected = large_determinant(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(large_determinant, (1,)).get(timeout=60) == expected


def test_a_notebook_shows_text_as_text():
    html = jacobian.artifact.put([["<script>alert(1)</script>", 2]])._repr_html_()
    assert "<script>" not in html and "&lt;script&gt;" in html
    assert ">VERIFIED</span>" in jacobian.integer.gcd(4, 6, verify=True)._repr_html_()


def test_the_examples_in_the_docs_run():
    for outcome in (doctest.testmod(jacobian), doctest.testfile(str(DOCS / "python.md"), module_relative=False)):
        assert outcome.attempted and not outcome.failed
