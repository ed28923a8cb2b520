"""Times workspaces and search, small beside large, over standard input. Run it with `tests/bench/run workspace`."""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from client import Json, Server

KINDS = ["CLAIM", "ASSUMPTION", "GOAL", "FINDING", "OPEN_QUESTION"]
WORDS = [f"{start}{end}" for start in ("lattice", "prime", "graph", "ideal", "knot") for end in range(200)]


class Workspace:
    """In a store of its own, with a tenth of its cards tried and failed, and some of them stale."""

    def __init__(self, server: Server, cards: int) -> None:
        self.server = server
        self.head = self.call("workspace.open", {"name": "w", "problem": "A problem."})["revision_id"]
        for first in range(2, cards + 1, 5000):
            numbers = range(first, min(first + 5000, cards + 1))
            findings = [self.finding(number, first) for number in numbers]
            attempts = [
                {"target_ref": f"n{number}", "method": text(4), "outcome": "FAILED"} for number in numbers[::10]
            ]
            self.write({"findings": findings, "attempts": attempts})
        marks = [{"target_ref": f"card:{number}", "state": "RETRACTED"} for number in range(2, 7)]
        self.write({"marks": marks, "focus": {"active_ref": f"card:{cards}", "pinned_refs": ["card:7", "card:8"]}})

    @staticmethod
    def finding(number: int, first: int) -> Json:
        support = random.randrange(1, number)
        link = f"card:{support}" if support < first else f"n{support}"
        kind = random.choice(KINDS)
        return {"client_ref": f"n{number}", "kind": kind, "title": text(5), "body": text(20), "dependency_refs": [link]}

    def call(self, tool: str, arguments: Json) -> Json:
        reply = self.server.result(self.server.exchange(self.server.tool_call(tool, arguments)))
        if "error" in reply:
            sys.exit(reply["error"]["text"])
        return reply

    def write(self, batch: Json) -> None:
        self.head = self.call("workspace.write", {"workspace_id": "w", "base_revision": self.head, **batch})[
            "revision_id"
        ]

    def query(self, view: str) -> Json:
        return self.call("workspace.query", {"workspace_id": "w", "view": view})

    def invoke(self, capability: str, payload: Json) -> Json:
        return self.call("capability.invoke", {"capability_id": capability, "payload": payload})

    def search(self, kind: str, query: str) -> Json:
        return self.invoke("knowledge.search", {"query": query, "kind": kind})


def text(words: int) -> str:
    return " ".join(random.choices(WORDS, k=words))


def medians(spaces: list[Workspace], work: Callable[[Workspace], object], rounds: int) -> list[float]:
    """In milliseconds. The workspaces take turns, so that noise falls on both."""
    times: list[list[float]] = [[] for _ in spaces]
    for _ in range(rounds):
        for space, own in zip(spaces, times, strict=True):
            started = time.perf_counter()
            work(space)
            own.append(time.perf_counter() - started)
    return [1000 * statistics.median(own) for own in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=100_000, help="the cards of the large workspace")
    parser.add_argument("--results", type=int, default=100_000, help="the results in its store")
    options = parser.parse_args()
    sizes = [100, options.cards]
    with tempfile.TemporaryDirectory() as folder, ExitStack() as servers:
        spaces = []
        for index, size in enumerate(sizes):
            command = [os.environ["JACOBIAN_BINARY"], "mcp", "--state-dir", f"{folder}/{index}"]
            spaces.append(Workspace(servers.enter_context(closing(Server(command))), size))
            for left in range(options.results if index else size):
                spaces[-1].invoke("integer.compute.gcd", {"left": left, "right": 360})
        rows: list[tuple[str, Callable[[Workspace], object], int]] = [
            ("RESUME", lambda space: space.query("RESUME"), 1000),
            ("FRONTIER", lambda space: space.query("FRONTIER"), 300),
            ("Write one finding", lambda space: space.write({"findings": [{"title": text(5)}]}), 50),
            ("Search the notes", lambda space: space.search("NOTE", text(2)), 10),
            ("Search the results, first time", lambda space: space.search("RESULT", "gcd 77"), 1),
            ("Search the results", lambda space: space.search("RESULT", "gcd 77"), 10),
        ]
        print(f"| Measure | {sizes[0]:,} | {sizes[1]:,} | Ratio |\n| --- | ---: | ---: | ---: |")
        for title, work, rounds in rows:
            small, large = medians(spaces, work, rounds)
            print(f"| {title} | {small:.2f} ms | {large:.2f} ms | {large / small:.2f} |")
        print("\nThe target for RESUME is a ratio of at most 3.")


if __name__ == "__main__":
    main()
