"""Times a table of tasks beside their peers, in one run."""

import argparse
import os
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Container, Mapping
from contextlib import closing
from dataclasses import dataclass

from client import Json, Process, Server

Start = Callable[[], Process]


@dataclass
class Job:
    capability: str
    payload: Json
    peers: dict[str, Callable[[], object]]


def own_cpu_seconds() -> float:
    """With that of finished children, since some peers are programs."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    started = clock()
    work()
    return clock() - started


def time_ours(program: Process, job: Job, mode: str, by_cpu: bool) -> tuple[float, bool]:
    """From writing the request to having read the reply's last byte, and whether it was verified."""
    line = program.invocation(job.capability, job.payload, mode)
    clock = program.cpu_seconds if by_cpu else time.perf_counter
    started = clock()
    reply = program.exchange(line)
    taken = clock() - started
    result = program.result(reply)
    if result.get("conclusion", "UNKNOWN") == "UNKNOWN":
        sys.exit(f"{job.capability} gave no answer: {str(result)[:2000]}")
    return taken, result["assurance"]["level"] == "VERIFIED"


def time_peers(jobs: list[Job], by_cpu: bool) -> tuple[float, str]:
    """The fastest peer's median. A peer that is far behind on the first input is not run on the rest."""
    clock = own_cpu_seconds if by_cpu else time.perf_counter
    times = {peer: [seconds(work, clock)] for peer, work in jobs[0].peers.items()}
    best = min(first for [first] in times.values())
    for peer in [peer for peer, [first] in times.items() if first < 3 * best]:
        times[peer] += [seconds(job.peers[peer], clock) for job in jobs[1:]]
    return min((statistics.median(taken), peer) for peer, taken in times.items())


def median_of(start: Start, jobs: list[Job], mode: str, by_cpu: bool) -> tuple[float, bool]:
    with closing(start()) as program:
        program.exchange(program.invocation("integer.compute.gcd", {"left": 4, "right": 6}, mode))
        runs = [time_ours(program, job, mode, by_cpu) for job in jobs]
    return statistics.median(taken for taken, _ in runs), all(verified for _, verified in runs)


def milliseconds(taken: float) -> str:
    return f"{taken * 1000:,.1f}" if taken < 0.1 else f"{taken * 1000:,.0f}"


def option_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("rows", nargs="*", help="only the rows whose names hold one of these words")
    parser.add_argument("--inputs", type=int, default=5, help="fresh inputs for each row")
    parser.add_argument("--calls", help="time this build of the `calls` example, by CPU time, on one thread")
    parser.add_argument("--no-verify", action="store_true", help="leave out the verified column")
    parser.add_argument("--wasm", help="also time this npm launcher, serving from wasm")
    return parser


def print_table(
    rows: Mapping[str, Callable[[], Job]], timed_verified: Container[str], options: argparse.Namespace
) -> None:
    """Each row makes a fresh job. The peers of the rows in `timed_verified` check their answers, so ours does too."""
    with tempfile.TemporaryDirectory() as folder:
        one_thread = {**os.environ, "RAYON_NUM_THREADS": "1"}

        def server(command: list[str], environment: dict[str, str]) -> Start:
            # A new store each time, since storing a result again would be quicker.
            return lambda: Server([*command, "mcp", "--state-dir", tempfile.mkdtemp(dir=folder)], environment)

        others: dict[str, Start] = {}
        if options.calls:
            ours: Start = lambda: Process([options.calls], one_thread)
        else:
            ours = server([os.environ["JACOBIAN_BINARY"]], one_thread)
            others["All threads"] = server([os.environ["JACOBIAN_BINARY"]], dict(os.environ))
        if options.wasm:
            others["Wasm"] = server(["node", options.wasm], {**os.environ, "JACOBIAN_WASM": "1"})
        print(" | ".join(["| Task", "Fastest peer", "Jacobian", "Ratio", "Verified", *others]), "|")
        print("| --- " + "| ---: " * (4 + len(others)) + "|")

        ratios, by_cpu = [], bool(options.calls)
        for name, make in rows.items():
            if options.rows and not any(word.lower() in name.lower() for word in options.rows):
                continue
            jobs = [make() for _ in range(options.inputs)]
            mode = "VERIFY" if name in timed_verified else "EXPLORE"
            (theirs, peer), (own, _) = time_peers(jobs, by_cpu), median_of(ours, jobs, mode, by_cpu)
            ratios.append(theirs / own)
            checked = "skipped"
            if not options.no_verify:
                taken, verified = median_of(ours, jobs[:3], "VERIFY", by_cpu)
                checked = milliseconds(taken) if verified else "open obligation"
            cells = [milliseconds(median_of(start, jobs, mode, False)[0]) for start in others.values()]
            row = [name, f"{peer} {milliseconds(theirs)}", milliseconds(own), f"{ratios[-1]:.2f}", checked, *cells]
            print("|", " | ".join(row), "|", flush=True)
        mean = statistics.geometric_mean(ratios)
        print(f"\nTimes are in milliseconds. Geometric mean {mean:.2f}, lowest ratio {min(ratios):.2f}.")
