import os
import subprocess
from pathlib import Path

import pytest
from client import Server

BINARY = os.environ["JACOBIAN_BINARY"]
WHEEL = Path(os.environ["JACOBIAN_PROVER_DIR"]) / "cvc5"


class Jacobian(Server):
    def __init__(self, state, **environment):
        self.state = state
        super().__init__([BINARY, "mcp", "--state-dir", str(state)], {**os.environ, **environment})

    def call(self, capability, payload, **arguments):
        arguments = {"capability_id": capability, "payload": payload, "mode": "VERIFY", **arguments}
        return self.result(self.exchange(self.tool_call("capability.invoke", arguments)))

    def decide(self, smtlib, **arguments):
        return self.call("smt.decide.satisfiable", {"smtlib": smtlib}, **arguments)

    def check(self, smtlib, proof):
        return self.call("smt.proof.verify", {"smtlib": smtlib, "proof": proof})


def verdict(result):
    """TRUE or FALSE if it is verified."""
    return result["conclusion"] if result["assurance"]["level"] == "VERIFIED" else None


def cvc5_proof(smtlib):
    """What cvc5 prints for the file itself, with the options that the manual gives."""
    options = ["incremental false", "produce-proofs true", "proof-format-mode alethe"]
    options += ["proof-granularity dsl-rewrite", "symmetry-breaker false"]
    script = "".join(f"(set-option :{option})" for option in options) + smtlib + "(get-proof)"
    command = [BINARY, "--serve-cvc5-library", WHEEL]
    return subprocess.run(command, input=script, text=True, capture_output=True, check=True).stdout


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Jacobian(tmp_path_factory.mktemp("state"))
    yield running
    running.close()


@pytest.fixture
def start(tmp_path):
    """Starts a server of the test's own, with these environment variables."""
    started = []

    def starting(**environment):
        started.append(Jacobian(tmp_path / "state", **environment))
        return started[-1]

    yield starting
    for running in started:
        running.close()
