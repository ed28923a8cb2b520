"""Sends seeded cases through the server, and fails unless each is verified and its peer agrees."""

import argparse
import os
import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "bench"))

from client import Process, Server


def option_parser(description, count=None):
    parser = argparse.ArgumentParser(description=description)
    if count:
        parser.add_argument("--count", type=int, default=count)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--calls", help="use this build of the `calls` example in place of the server")
    return parser


def verdicts(calls, options):
    """Whether each call passed. A call is a capability's id, a payload, and a function that judges the `output`."""
    passed = []
    with tempfile.TemporaryDirectory() as state:
        command = [options.calls] if options.calls else [os.environ["JACOBIAN_BINARY"], "mcp", "--state-dir", state]
        with closing((Process if options.calls else Server)(command)) as program:
            for index, (capability, payload, agrees) in enumerate(calls):
                result = program.result(program.exchange(program.invocation(capability, payload, "VERIFY")))
                passed.append(result.get("assurance", {}).get("level") == "VERIFIED" and bool(agrees(result["output"])))
                if not passed[-1]:
                    print(f"{index}: {capability} {str(payload)[:1500]}\n  {str(result)[:1500]}", flush=True)
    return passed


def conclude(passed):
    print(f"{sum(passed)} passed, {passed.count(False)} failed")
    sys.exit(not passed or not all(passed))


def compare(cases, options):
    """Takes the cases in turn, each with a seed of its own."""
    calls = (cases[index % len(cases)](random.Random(f"{options.seed} {index}")) for index in range(options.count))
    conclude(verdicts(calls, options))
