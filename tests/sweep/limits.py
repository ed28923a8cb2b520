"""Gives every capability absurd inputs over MCP, and cancels each call that is slow.

Times are the server's processor time, so other load on the machine does not count.
"""

import argparse
import collections
import json
import os
import re
import resource
import select
import sys
import tempfile
import time
from pathlib import Path

from absurd import absurd_inputs
from client import Json, Server
from timing import catalog

# The contract: 100 ms, or the one big-number operation in hand, which takes under a second.
PROMPT_SECONDS = 0.1
ALLOWED_SECONDS = 1.0
ALLOWED_BYTES = 2 << 30
ADDRESS_SPACE = 12 << 30
FILLING_BYTES = 40 << 20


class Watched:
    def __init__(self, binary: str) -> None:
        self.server = Server([binary, "mcp"], os.environ)
        self.folder = Path(f"/proc/{self.server.process.pid}")
        resource.prlimit(self.server.process.pid, resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))

    def peak_bytes(self) -> int:
        return int((self.folder / "status").read_text().split("VmHWM:")[1].split()[0]) * 1024

    def has_output(self, seconds: float) -> bool:
        assert self.server.process.stdout
        return bool(select.select([self.server.process.stdout], [], [], seconds)[0])

    def is_running(self) -> bool:
        try:
            return any((task / "stat").read_text().rsplit(") ")[-1][0] == "R" for task in self.folder.glob("task/*"))
        except (FileNotFoundError, ProcessLookupError):
            return True

    def reply(self, request: int) -> Json:
        assert self.server.process.stdout
        while line := self.server.process.stdout.readline():
            if (message := json.loads(line)).get("id") == request:
                return message
        raise ConnectionError

    def cancel(self) -> float:
        """The time that the work went on, or a time past the allowance if it has not stopped."""
        notice = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": self.server.requests}}
        start = self.server.cpu_seconds()
        self.server.send(json.dumps(notice).encode() + b"\n")
        quiet = 0
        while quiet < 3 and self.server.cpu_seconds() - start < 2 * ALLOWED_SECONDS:
            time.sleep(0.01)
            quiet = 0 if self.is_running() else quiet + 1
        return self.server.cpu_seconds() - start

    def trial(self, arguments: Json, patience: float) -> tuple[str, str]:
        """The outcome's kind, in capitals if it breaks the contract, and its detail."""
        self.server.send(self.server.tool_call("capability.invoke", arguments))
        start, began, peak = self.server.cpu_seconds(), time.monotonic(), self.peak_bytes()
        # A prover's time is not the server's, so the wall clock has its say too.
        while not self.has_output(0.005):
            if self.server.cpu_seconds() - start > patience or time.monotonic() - began > 20 * patience:
                # A call that is filling memory goes on, to show that the limit stops it.
                if peak + FILLING_BYTES < (peak := self.peak_bytes()) < ALLOWED_BYTES:
                    start, began = self.server.cpu_seconds(), time.monotonic()
                    continue
                after = self.cancel()
                kind = "stopped" if after < PROMPT_SECONDS else "stopped late" if after < ALLOWED_SECONDS else "RAN ON"
                outcome = kind, f"{after:.2f} s after the cancellation"
                break
        else:
            reply = json.dumps(self.reply(self.server.requests))
            outcome = ("FAULT", reply[:300]) if "internal_fault" in reply else ("answered", "")
        if self.peak_bytes() > ALLOWED_BYTES:
            return "TOO MUCH MEMORY", f"{self.peak_bytes() >> 20} MiB"
        if outcome[0] != "RAN ON":
            self.server.send(self.server.request("ping", {}))
            self.reply(self.server.requests)
        return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a pattern for capability ids")
    parser.add_argument("--patience", type=float, default=0.2, help="seconds before the cancellation")
    parser.add_argument("--binary", default=os.environ["JACOBIAN_BINARY"])
    options = parser.parse_args()
    sys.set_int_max_str_digits(0)
    counts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as state:
        os.environ["JACOBIAN_STATE_DIR"] = state
        watched = Watched(options.binary)
        for capability in catalog(options.binary, dict(os.environ)):
            name, mode = capability["capability_id"], capability["modes"][-1]
            if not re.search(options.only, name):
                continue
            for description, payload in absurd_inputs(capability):
                try:
                    arguments = {"capability_id": name, "payload": payload, "mode": mode}
                    kind, detail = watched.trial(arguments, options.patience)
                except (ConnectionError, OSError, IndexError):
                    kind, detail = "DIED", ""
                counts[kind] += 1
                if kind not in ("answered", "stopped"):
                    print(f"{kind:16}{name}, {description}: {detail}", flush=True)
                if kind.isupper() or watched.peak_bytes() > 3 * FILLING_BYTES:
                    watched.server.close()
                    watched = Watched(options.binary)
        watched.server.close()
    print(", ".join(f"{count} {kind}" for kind, count in counts.most_common()))
    sys.exit(any(kind.isupper() for kind in counts))


if __name__ == "__main__":
    main()
