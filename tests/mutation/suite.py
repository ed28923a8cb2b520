"""Runs the tests: once to learn which mutants each could notice, and then with those turned on."""

import hashlib
import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from scratch import ROOT

FORGERIES = ROOT / "kernel/check/tests/forgeries"
ACCEPTED, NOTICED = "killed by an accepted forgery", "killed otherwise"

# These three save time, and can only make a killed mutant pass for a survivor. A slower test only supplies seeds.
CPU_SECONDS = 2
TRIALS_IN_A_TEST = 25
TESTS_FOR_A_MUTANT = 4
# Bytes of evidence that the search starts from.
LONGEST_SEED = 2500


def sampled(seeds: list[str]) -> list[str]:
    """A few for each relation, if a test has very many. They come sorted, and begin with their relation."""
    groups = [list(group) for _, group in groupby(seeds, key=lambda seed: seed.split(",")[0])]
    most = 4 if len(seeds) > 300 else 40
    return [seed for group in groups for seed in random.sample(group, min(most, len(group)))]


@dataclass(frozen=True)
class Test:
    program: str
    folder: str
    name: str

    @property
    def is_table(self) -> bool:
        return self.name == "each_in_the_tables_is_refused_for_its_reason"

    def status(self, variables: dict[str, str]) -> int:
        """Negative if it ran out of time."""
        limits = (
            f"ulimit -c 0 -v 8000000 -t {600 if self.is_table else CPU_SECONDS * (1 + 4 * ('MUTANT' in variables))}"
        )
        command = ["bash", "-c", f'{limits}; exec "$@"', "-", self.program, "--exact", self.name]
        environment = os.environ | variables | {"RUST_BACKTRACE": "0"}
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=False).returncode


class Suite:
    """What each run showed is kept in `runs`, so a second pass repeats only what a change could alter."""

    def __init__(self, programs: list[tuple[str, str]], runs: Path, jobs: int) -> None:
        runs.mkdir(exist_ok=True)
        self.runs, self.pool = runs, ThreadPoolExecutor(jobs)
        self.tables = b"".join(table.read_bytes() for table in sorted(FORGERIES.iterdir()))
        tests = [
            Test(program, folder, line.removesuffix(": test"))
            for program, folder in programs
            for line in subprocess.check_output([program, "--list", "--format=terse"], text=True).splitlines()
        ]
        baselines = dict(zip(tests, self.pool.map(self.baseline, tests), strict=True))
        self.seeds = {seed for baseline in baselines.values() for seed in sampled(baseline["seeds"])}
        self.quick = {test: baseline for test, baseline in baselines.items() if baseline["status"] == 0}
        for test in (test for test in tests if baselines[test]["status"] > 0):
            print(f"{test.name} fails with no mutant on, and is left out", file=sys.stderr)

    def kept(self, test: Test, mutant: int) -> Path:
        identity = f"{test.program} {os.stat(test.program).st_mtime} {test.name} {mutant}".encode()
        return self.runs / hashlib.sha256(identity + (self.tables if test.is_table else b"")).hexdigest()

    def baseline(self, test: Test) -> Any:
        kept = self.kept(test, 0)
        if not kept.exists():
            log, started = kept.with_suffix(".log"), time.monotonic()
            log.touch()
            trials = 10**6 if test.is_table else TRIALS_IN_A_TEST
            status = test.status({"MUTATION_LOG": str(log), "MUTATION_TRIALS": str(trials)})
            lines = sorted({line.partition(" ")[::2] for line in log.read_text(errors="replace").split("\n")[:-1]})
            log.unlink()
            seeds = [rest for kind, rest in lines if kind == "evidence" and len(rest) <= LONGEST_SEED]
            effects = {rest: kind for kind, rest in reversed(lines) if kind != "evidence"}
            run = {"status": status, "seconds": time.monotonic() - started, "seeds": seeds, "effects": effects}
            kept.write_text(json.dumps(run))
        return json.loads(kept.read_text())

    def fails(self, test: Test, mutant: int) -> bool:
        kept = self.kept(test, mutant)
        if not kept.exists():
            kept.write_text(str(test.status({"MUTANT": str(mutant)})))
        return kept.read_text() != "0"

    def kill(self, mutant: int) -> str | None:
        """Only a test in which the mutant changes an outcome can fail. The table fails whenever one is accepted."""
        effects = {test: run["effects"].get(str(mutant)) for test, run in self.quick.items()}
        if any(test.is_table and effect == "accepts" for test, effect in effects.items()):
            return ACCEPTED
        able = sorted(filter(effects.get, effects), key=lambda test: (effects[test], self.quick[test]["seconds"]))
        for test in able[:TESTS_FOR_A_MUTANT]:
            if self.fails(test, mutant):
                return ACCEPTED if effects[test] == "accepts" else NOTICED
        return None

    def kills(self, mutants: list[int]) -> dict[int, str | None]:
        return dict(zip(mutants, self.pool.map(self.kill, mutants), strict=True))
