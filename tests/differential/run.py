"""Compares verified answers with FLINT's and PARI's on random inputs. `tests/run differential` runs it.

Each module named `cases_*.py` here has `CASES`, a list of functions. One takes a `random.Random` and returns a
capability's id, a payload, and a function that says whether the peer agrees with the result's `output`.
"""

import argparse
import importlib
import os
import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "bench"))
sys.set_int_max_str_digits(0)

from client import Process, Server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the cases whose module or name holds one of these words")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--calls", help="use this build of the `calls` example in place of the server")
    options = parser.parse_args()
    cases = [case for path in sorted(HERE.glob("cases_*.py")) for case in importlib.import_module(path.stem).CASES]
    words = options.names or [""]
    cases = [case for case in cases if any(word in f"{case.__module__}.{case.__name__}" for word in words)]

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


if __name__ == "__main__":
    main()
