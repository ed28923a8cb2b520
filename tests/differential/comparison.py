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


def option_parser(description, count):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--count", type=int, default=count)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--calls", help="use this build of the `calls` example in place of the server")
    return parser


def compare(cases, options):
    failed = 0
    with tempfile.TemporaryDirectory() as state:
        command = [options.calls] if options.calls else [os.environ["JACOBIAN_BINARY"], "mcp", "--state-dir", state]
        with closing((Process if options.calls else Server)(command)) as program:
            for index in range(options.count):
                capability, payload, agrees = cases[index % len(cases)](random.Random(f"{options.seed} {index}"))
                result = program.result(program.exchange(program.invocation(capability, payload, "VERIFY")))
                if result.get("assurance", {}).get("level") != "VERIFIED" or not agrees(result["output"]):
                    failed += 1
                    print(f"{index}: {capability} {str(payload)[:1500]}\n  {str(result)[:1500]}")
    print(f"{options.count - failed} passed, {failed} failed")
    sys.exit(failed > 0)
