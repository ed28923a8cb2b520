"""Cliques beside igraph, and the check of CaDiCaL's DRAT proofs beside rate."""

import base64
import os
import random
import subprocess
import tempfile
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

from discrete_graphs import dense, on_graph, sparse
from table import Job

SCRATCH = tempfile.TemporaryDirectory()


def pigeonhole(holes: int) -> str:
    """DIMACS text, with its variables and clauses in a fresh order."""
    variables = random.sample(range(1, holes * (holes + 1) + 1), holes * (holes + 1))
    pigeons = [variables[start : start + holes] for start in range(0, len(variables), holes)]
    apart = [[-first[hole], -second[hole]] for first, second in combinations(pigeons, 2) for hole in range(holes)]
    clauses = random.sample(pigeons + apart, len(pigeons + apart))
    return f"p cnf {len(variables)} {len(clauses)}\n" + "".join(f"{' '.join(map(str, c))} 0\n" for c in clauses)


def refuted(cnf: str, *options: str) -> tuple[Path, Path]:
    """The files of the formula and of CaDiCaL's proof."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    formula, proof = folder / "formula.cnf", folder / "proof"
    formula.write_text(cnf)
    cadical = Path(os.environ["JACOBIAN_PROVER_DIR"], "cadical/bin/cadical")
    if subprocess.run([cadical, "-q", *options, formula, proof], capture_output=True, check=False).returncode != 20:
        raise RuntimeError("CaDiCaL found no refutation")
    return formula, proof


def proof_payload(cnf: str, proof: Path, kind: str) -> dict[str, object]:
    return {"cnf": cnf, "proof": {"base64": base64.b64encode(proof.read_bytes()).decode()}, "format": kind}


def check_drat(holes: int) -> Job:
    cnf = pigeonhole(holes)
    formula, proof = refuted(cnf)
    # The same deletion rule as ours.
    command = [os.environ["JACOBIAN_RATE"], "--skip-unit-deletions", str(formula), str(proof)]
    peers: dict[str, Callable[[], object]] = {"rate": lambda: subprocess.run(command, capture_output=True, check=True)}
    return Job("sat.proof.verify", proof_payload(cnf, proof, "drat"), peers)


def check_lrat(holes: int) -> Job:
    cnf = pigeonhole(holes)
    peers: dict[str, Callable[[], object]] = {"CaDiCaL's search": lambda: refuted(cnf, "--lrat")}
    return Job("sat.proof.verify", proof_payload(cnf, refuted(cnf, "--lrat")[1], "lrat"), peers)


DRAT, LRAT = "Check DRAT, pigeonhole 10 into 9", "Check LRAT, pigeonhole 10 into 9"
TIMED_VERIFIED = [DRAT, LRAT]

ROWS: dict[str, Callable[[], Job]] = {
    "Clique number, G(200, 1/2)": lambda: on_graph(
        "compute.clique_number", dense(200, 0.5), lambda graph: graph.clique_number()
    ),
    DRAT: lambda: check_drat(9),
}

MORE_ROWS: dict[str, Callable[[], Job]] = {
    LRAT: lambda: check_lrat(9),
    "Clique number, 20,000 vertices and 200,000 edges": lambda: on_graph(
        "compute.clique_number", sparse(20_000, 200_000), lambda graph: graph.clique_number()
    ),
    "Independence number, G(70, 1/5)": lambda: on_graph(
        "compute.independence_number", dense(70, 0.2), lambda graph: graph.independence_number()
    ),
}
