"""Finding, installing and stopping cvc5."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BINARY, WHEEL, verdict
from problems import app, declare, names

PIGEONS = names("p", 30)
ENDLESS = "".join(declare(PIGEONS, "Int") + [f"(assert (< 0 {p} 30))" for p in PIGEONS])
ENDLESS += app("assert", app("distinct", *PIGEONS))


def descendants(server):
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    return [child for task in tasks for child in (task / "children").read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def solving(server, **arguments):
    """Starts an endless call, and gives its processes: cvc5 and what watches over it."""
    server.decide("(assert true)")
    call = {"capability_id": "smt.decide.satisfiable", "payload": {"smtlib": ENDLESS}, **arguments}
    server.send(server.tool_call("capability.invoke", call))
    eventually(lambda: len(descendants(server)) == 2)
    return descendants(server)


def test_a_timeout_leaves_no_process(start):
    server = start()
    processes = solving(server, timeout_seconds=1.5)
    result = server.result(server.process.stdout.readline())
    assert (result["execution"]["status"], result["conclusion"]) == ("TIMEOUT", "UNKNOWN")
    assert not any(map(is_running, processes))


def test_a_cancellation_leaves_no_process(start):
    server = start()
    processes = solving(server)
    notice = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": server.requests}}
    server.send(json.dumps(notice).encode() + b"\n")
    eventually(lambda: not any(map(is_running, processes)))


def test_the_server_s_death_leaves_no_process(start):
    server = start()
    processes = solving(server)
    server.close()
    eventually(lambda: not any(map(is_running, processes)))


def with_command(start, folder, banner, body):
    """A server whose only cvc5 is a command that runs `body`."""
    command = folder / "cvc5"
    command.write_text(f'#!/bin/sh\n[ "$1" != --version ] || {{ echo "{banner}"; exit; }}\n{body}\n')
    command.chmod(0o755)
    return start(PATH=str(folder), JACOBIAN_PROVER_DIR=str(folder / "none"))


def test_only_a_recent_command_is_used(start, tmp_path):
    real = f'exec "{BINARY}" --serve-cvc5-library "{WHEEL}"'
    assert verdict(with_command(start, tmp_path, "cvc5 1.10.0 [git]", real).decide("(assert false)")) == "FALSE"
    result = with_command(start, tmp_path, "This is cvc5 version 1.0.3", real).decide("(assert false)")
    assert (result["conclusion"], result["diagnostics"][0]["code"]) == ("UNKNOWN", "prover_missing")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("kill -s SEGV $$", "cvc5 failed"),
        ("echo unknown", "it said: unknown"),
        ("echo 'sat ((define-fun v0 () Int 0))'", "assertion 1 is false"),
        ("echo 'unsat (error) ((assume a false))'", "does not assert"),
        ("echo 'unsat (error) ((step t (cl) :rule hole))'", "hole"),
        ("echo 'unsat (error) ((step t (cl) :rule lia_generic))'", "lia_generic"),
    ],
)
def test_a_solver_that_fails_or_lies_settles_nothing(start, tmp_path, body, said):
    result = with_command(start, tmp_path, "cvc5 1.5.0", body).decide("(declare-const x Int) (assert (> x 0))")
    assert (result["conclusion"], verdict(result)) == ("UNKNOWN", None)
    assert said in result["diagnostics"][0]["message"]


def install(folder):
    environment = {**os.environ, "PATH": str(folder), "JACOBIAN_PROVER_DIR": str(folder / "provers")}
    command = [BINARY, "prover", "install", "cvc5"]
    return subprocess.run(command, env=environment, text=True, capture_output=True, check=False)


def test_without_an_installer_the_command_to_run_is_given(tmp_path):
    ended = install(tmp_path)
    assert ended.returncode == 2
    assert f'pip install --no-deps --only-binary :all: --target "{tmp_path}/provers/cvc5"' in ended.stderr


def test_a_failed_install_keeps_the_one_before(tmp_path):
    (tmp_path / "provers/cvc5/earlier").mkdir(parents=True)
    (tmp_path / "pip").write_text("#!/bin/sh\n")
    (tmp_path / "pip").chmod(0o755)
    assert "could not install cvc5" in install(tmp_path).stderr
    assert [path.name for path in (tmp_path / "provers").rglob("*")] == ["cvc5", "earlier"]
