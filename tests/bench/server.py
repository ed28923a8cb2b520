"""Times the server beside the Python package `jacobian`, in one run. Run it with `tests/bench/run server`."""

import argparse
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from client import Json, Server

Request = Callable[[Server], bytes]


def pair() -> Json:
    """Fresh numbers, so that every result is new to a store."""
    return {"left": str(random.randrange(10**9)), "right": str(random.randrange(10**9))}


def identity() -> Json:
    side = {"terms": [{"coefficient": {"num": str(random.randrange(1, 10**9)), "den": "1"}, "exponents": [2]}]}
    return {"variables": ["x"], "left": side, "right": side}


def gcd(mode: str) -> Request:
    return lambda server: server.invocation("integer.compute.gcd", pair(), mode)


@dataclass
class Contender:
    command: list[str]
    starts: int
    calls: int
    small: Request
    verified: Request | None
    environment: dict[str, str] | None = None


@dataclass
class Figures:
    start: float
    small: float
    verified: float | None
    memory: float


def round_trip(server: Server, request: Request, calls: int, wanted: str) -> float:
    times = []
    for _ in range(calls):
        line = request(server)
        started = time.perf_counter()
        reply = server.exchange(line)
        times.append(time.perf_counter() - started)
        if json.loads(reply)["result"].get("isError") or wanted.encode() not in reply:
            sys.exit(f"unexpected reply: {reply[:1000]!r}")
    return statistics.median(times)


def measure(contender: Contender) -> Figures:
    starts = []
    # The first start is not counted: it makes the older peer's store, and compiles Python's bytecode.
    for remaining in reversed(range(contender.starts + 1)):
        started = time.perf_counter()
        with closing(Server(contender.command, contender.environment)) as server:
            server.exchange(server.request("tools/list", {}))
            starts.append(time.perf_counter() - started)
            if remaining == 0:
                memory = server.resident_megabytes()
                small = round_trip(server, contender.small, contender.calls, "output")
                verified = contender.verified and round_trip(server, contender.verified, contender.calls, "VERIFIED")
    return Figures(statistics.median(starts[1:]), small, verified, memory)


def shown(value: float | None, scale: float, unit: str) -> str:
    return (
        "none"
        if value is None
        else f"{value * scale:.3g} {unit}"
        if value * scale < 100
        else f"{value * scale:,.0f} {unit}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", help="the folder of the peers' virtual environments")
    parser.add_argument("--wasm", help="also time this npm launcher, serving from wasm")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        contenders = {
            "0.5.0a0": Contender(
                [f"{options.cache}/peer-0.5.0a0/bin/jacobian-mcp", "--state-dir", f"{folder}/peer"],
                2,
                30,
                gcd("EXPLORE"),
                lambda server: server.invocation("polynomial.identity.verify", identity(), "VERIFY"),
            ),
            "0.23.0": Contender(
                [f"{options.cache}/peer-0.23.0/bin/jacobian-mcp"],
                2,
                3000,
                lambda server: server.tool_call("math.run", {"operation_id": "integer.compute.gcd", "payload": pair()}),
                None,
            ),
        }
        serve = ["mcp", "--state-dir", f"{folder}/ours"]
        contenders["Jacobian"] = Contender(
            [os.environ["JACOBIAN_BINARY"], *serve], 20, 3000, gcd("EXPLORE"), gcd("VERIFY")
        )
        if options.wasm:
            forced = {**os.environ, "JACOBIAN_WASM": "1"}
            contenders["Wasm"] = Contender(
                ["node", options.wasm, *serve], 10, 1000, gcd("EXPLORE"), gcd("VERIFY"), forced
            )
        figures = {name: measure(contender) for name, contender in contenders.items()}

    print("| Measure |", " | ".join(figures), "|")
    print("| --- " + "| ---: " * len(figures) + "|")
    rows = [
        ("Start to first `tools/list` reply", "start", 1000, "ms"),
        ("Small call, round trip", "small", 1000, "ms"),
        ("Small call, verified", "verified", 1000, "ms"),
        ("Memory after start", "memory", 1, "MB"),
    ]
    for title, name, scale, unit in rows:
        print(f"| {title} |", " | ".join(shown(getattr(each, name), scale, unit) for each in figures.values()), "|")
    ours, quicker_start = figures["Jacobian"], min(figures["0.5.0a0"].start, figures["0.23.0"].start)
    print(f"\nStart: {quicker_start / ours.start:.0f} times faster than the quicker peer (target 200).")
    if options.wasm:
        print(f"Start from wasm: {quicker_start / figures['Wasm'].start:.0f} times faster (target 25).")
    print(f"Small call: {figures['0.23.0'].small / ours.small:.1f} times faster than 0.23.0 (target 2).")
    print(f"Verified call: {(ours.verified or 0) / ours.small:.2f} times the unverified one (target under 2).")


if __name__ == "__main__":
    main()
