"""Loads the HTTP server on loopback, alone and beside a subject whose searches time out.

Run it with `tests/bench/run remote`. The clients share the machine with the server.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit

from client import Json

REVISION = "2026-07-28"
META = {"io.modelcontextprotocol/protocolVersion": REVISION, "io.modelcontextprotocol/clientCapabilities": {}}
HOLES = range(1, 16)
PIGEONHOLE = [[15 * pigeon + hole for hole in HOLES] for pigeon in range(16)] + [
    [-15 * first - hole, -15 * second - hole] for hole in HOLES for first, second in combinations(range(16), 2)
]


def verified_gcd() -> Json:
    pair = {"left": random.randrange(10**9), "right": random.randrange(10**9)}
    return {"capability_id": "integer.compute.gcd", "payload": pair, "mode": "VERIFY"}


def endless_search() -> Json:
    return {"capability_id": "sat.decide.satisfiable", "payload": {"cnf": PIGEONHOLE}, "timeout_seconds": 2}


@dataclass
class Load:
    """Clients that each keep one connection, and send a call as soon as the last is answered."""

    arguments: Callable[[], Json]
    wanted: bytes
    times: list[float] = field(default_factory=list)
    failures: int = 0

    async def client(self, port: int, token: str, deadline: float) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        head = (
            f"POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"
            f"MCP-Protocol-Version: {REVISION}\r\nMcp-Method: tools/call\r\nMcp-Name: capability_invoke\r\n"
        )
        while time.perf_counter() < deadline:
            params = {"name": "capability_invoke", "arguments": self.arguments(), "_meta": META}
            body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
            started = time.perf_counter()
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            headers = await reader.readuntil(b"\r\n\r\n")
            reply = await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
            self.times.append(time.perf_counter() - started)
            self.failures += not headers.startswith(b"HTTP/1.1 200") or self.wanted not in reply
        writer.close()


async def measure(title: str, port: int, tokens: list[str], heavy: list[str], seconds: float) -> int:
    """Takes one token for each client, prints a row, and gives the number of failed calls."""
    calls, searches = Load(verified_gcd, b'"level":"VERIFIED"'), Load(endless_search, b'"status":"TIMEOUT"')
    deadline = time.perf_counter() + seconds
    clients = [(calls, token) for token in tokens] + [(searches, token) for token in heavy]
    await asyncio.gather(*(load.client(port, token, deadline) for load, token in clients))
    percentiles, failures = statistics.quantiles(calls.times, n=100), calls.failures + searches.failures
    median, tail = (f"{1000 * percentiles[rank - 1]:.2f} ms" for rank in (50, 99))
    print(f"| {title} | {len(calls.times) / seconds:,.0f} | {median} | {tail} | {failures} | {len(searches.times)} |")
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="the length of the run beside the searches")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder:
        command, log = [os.environ["JACOBIAN_BINARY"], "--state-dir", folder], Path(folder, "log")
        heavy, *team = (
            subprocess.check_output([*command, "token", "add", name], text=True).strip() for name in "habcd"
        )
        with log.open("w") as errors, subprocess.Popen([*command, "mcp", "--http", "0"], stderr=errors) as server:
            try:
                while "\n" not in log.read_text() and server.poll() is None:
                    time.sleep(0.01)
                port = urlsplit(json.loads(log.read_text().splitlines()[0])["url"]).port or 0
                print("| Verified, stored calls | A second | Median | 99th percentile | Failed | Searches |")
                print("| --- " + "| ---: " * 5 + "|")
                runs = [
                    ("1 client", team[:1], [], seconds / 12),
                    ("1 client, beside 8 that search", team[:1], [heavy] * 8, seconds / 12),
                    ("64 clients of 4 subjects", team * 16, [], seconds / 6),
                    ("64 clients, beside 8 that search", team * 16, [heavy] * 8, seconds),
                ]
                failures = sum(asyncio.run(measure(run[0], port, *run[1:])) for run in runs)
            finally:
                server.terminate()
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
