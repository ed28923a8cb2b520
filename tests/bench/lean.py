"""Times `lean.check` on a running server beside a cold `lean` run. Run it with `tests/bench/run lean`."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from client import Server

TARGET = 5


def statements() -> dict[str, str]:
    """With fresh numbers, so that nothing can be remembered."""
    k = random.randrange(2, 1000)
    return {
        "commutativity": f"∀ a b : Nat, a + b + {k} = {k} + b + a",
        "inequalities": f"∀ x y : Int, x < y → 2 * y ≤ {k} → 2 * x + 2 ≤ {k}",
        "remainders": f"∀ n : Nat, n % {2 * k} = 1 → n % 2 = 1",
    }


def warm(server: Server, statement: str) -> float:
    line = server.invocation("lean.check", {"statement": statement, "proof": "by omega"}, "VERIFY")
    started = time.perf_counter()
    reply = server.exchange(line)
    seconds = time.perf_counter() - started
    if server.result(reply).get("assurance", {}).get("level") != "VERIFIED":
        sys.exit(f"unexpected reply: {reply[:1000]!r}")
    return seconds


def cold(lean: Path, statement: str) -> float:
    """Without Std, which is the quickest way to run Lean."""
    started = time.perf_counter()
    subprocess.run([lean, "--stdin"], input=f"theorem t : {statement} := by omega".encode(), check=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--pause", type=float, default=1.0, help="seconds between a reply and the next call")
    options = parser.parse_args()
    lean = Path(Path(os.environ["JACOBIAN_PROVER_DIR"], "lean/toolchain").read_text(), "bin/lean")
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in statements()}
    with (
        tempfile.TemporaryDirectory() as state,
        closing(Server([os.environ["JACOBIAN_BINARY"], "mcp", "--state-dir", state])) as server,
    ):
        print(f"The first call, which starts Lean: {1000 * warm(server, '0 < 1'):.0f} ms\n")
        time.sleep(options.pause)
        for _ in range(options.rounds):
            for name, statement in statements().items():
                peer = cold(lean, statement)
                # This call has a spare worker started, and the pause is all the time that it gets.
                warm(server, "0 < 1")
                time.sleep(options.pause)
                times[name].append((warm(server, statement), peer))
                time.sleep(options.pause)
    print(f"| `omega` proof | `lean.check` | Cold `lean` | Ratio (target {TARGET}) |\n| --- | --- | --- | --- |")
    for name, pairs in times.items():
        ours, theirs = (statistics.median(column) for column in zip(*pairs, strict=True))
        print(f"| {name} | {1000 * ours:.0f} ms | {1000 * theirs:.0f} ms | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
