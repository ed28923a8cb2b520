"""Weakens each condition of the checkers in turn, and lists those that no test misses.

A survivor needs a forgery in kernel/check/tests/forgeries, or else a line in explained.tsv.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from mutants import Site
from scratch import HERE, build, mutate
from suite import ACCEPTED, FORGERIES, NOTICED, Suite

# The file, the function, the condition and the change.
Key = tuple[str, ...]


def keys(sites: list[Site]) -> dict[int, Key]:
    seen: Counter[Key] = Counter()
    found: dict[int, Key] = {}
    for site in sites:
        for number, change in enumerate(site.changes, site.number):
            seen[key := (site.file, site.function, site.condition, change)] += 1
            found[number] = (*key[:2], site.condition + (f" #{seen[key]}" if seen[key] > 1 else ""), change)
    return found


def explanations() -> set[Key]:
    rows = (line.split("\t") for line in (HERE / "explained.tsv").read_text().splitlines()[1:])
    return {(*row[:3], change) for row in rows for change in row[3].split()}


def forge(program: str, seeds: Path, seconds: int, wanted: dict[int, Key]) -> set[int]:
    """Adds what the search finds to the tables, and gives the mutants that accept it."""
    killed: set[int] = set()
    command = [program, str(seeds), str(seconds), *map(str, wanted)]
    for line in subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines():
        mutants, forgery = line.split("\t")
        killed.update(json.loads(mutants))
        domain = json.loads(forgery)["relation"].split(".")[0]
        table = FORGERIES / f"{domain}.jsonl"
        lines = {forgery, *(table.read_text().splitlines() if table.exists() else [])}
        table.write_text("".join(f"{each}\n" for each in sorted(lines)))
    return killed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scratch", type=Path, required=True, help="for the mutated copy and its build")
    parser.add_argument("--forge", type=int, metavar="SECONDS", help="search this long for the missing forgeries")
    parser.add_argument("--jobs", type=int, default=2, help="tests to run at once")
    options = parser.parse_args()
    started, scratch = time.monotonic(), options.scratch.resolve()
    mutants, explained = keys(mutate(scratch / "tree")), explanations()
    programs, searcher = build(scratch / "tree")
    suite = Suite(programs, scratch / "runs", options.jobs)
    kills = suite.kills(list(mutants))
    verdicts = {n: kills[n] or ("explained" if key in explained else "open") for n, key in mutants.items()}
    (scratch / "verdicts.json").write_text(json.dumps([[n, verdicts[n], *key] for n, key in mutants.items()]))
    (scratch / "seeds").write_text("".join(f"{seed}\n" for seed in sorted(suite.seeds, key=len)))
    if options.forge is not None:
        wanted = {number: key for number, key in mutants.items() if verdicts[number] in ("open", NOTICED)}
        verdicts |= dict.fromkeys(forge(searcher, scratch / "seeds", options.forge, wanted), ACCEPTED)
    for number, key in mutants.items():
        if verdicts[number] == "open":
            print(*key, sep="\t")
    for key in sorted(explained - {key for number, key in mutants.items() if verdicts[number] != ACCEPTED}):
        print("explained, but no survivor:", *key, file=sys.stderr)
    counts = ", ".join(f"{count} {name}" for name, count in Counter(verdicts.values()).most_common())
    print(f"{len(mutants)} mutants in {time.monotonic() - started:.0f} s: {counts}", file=sys.stderr)
    return int("open" in verdicts.values())


if __name__ == "__main__":
    sys.exit(main())
