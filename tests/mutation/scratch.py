"""A copy of the tree with every mutant compiled in."""

import hashlib
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mutants import Finder, Site, rewritten

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SOURCE = "kernel/check/src/"
GATE_CALL = b"AssertUnwindSafe(|| relation.check(evidence, self, budget))"
OBSERVED = b"AssertUnwindSafe(|| crate::switch::observed(evidence, budget, &|b| relation.check(evidence, self, b)))"
PACKAGES = ["-p", "jacobian-check", "-p", "jacobian-runtime", "-p", "jacobian-catalog"]


def write(path: Path, content: bytes) -> None:
    """Leaves an equal file alone, so that cargo does not build it again."""
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def cargo(tree: Path, *arguments: str) -> Iterator[dict[str, Any]]:
    command = ["cargo", *arguments, "--message-format=json", "--target-dir", str(tree.parent / "target")]
    run = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
    if not run.stdout:
        raise SystemExit(run.stderr)
    return map(json.loads, run.stdout.splitlines())


def errors(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    said = (message["message"] for message in messages if message["reason"] == "compiler-message")
    return [message for message in said if message["level"] == "error" and message["spans"]]


def mutate(tree: Path) -> list[Site]:
    """Gives the sites that compile. The finder knows no types, so the compiler strikes out the others."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    files = {name: (ROOT / name).read_bytes() for name in names if (ROOT / name).is_file()}
    files[SOURCE + "switch.rs"] = (HERE / "switch.rs").read_bytes()
    files["kernel/check/examples/forge.rs"] = (HERE / "forge.rs").read_bytes()
    assert GATE_CALL in files[SOURCE + "gate.rs"], "the gate calls its checker in another way"
    files[SOURCE + "gate.rs"] = files[SOURCE + "gate.rs"].replace(GATE_CALL, OBSERVED)
    files[SOURCE + "lib.rs"] = b"#![allow(unused)]\n" + files[SOURCE + "lib.rs"] + b"pub mod switch;\n"
    for stale in [path for path in tree.rglob("*") if path.is_file() and str(path.relative_to(tree)) not in files]:
        stale.unlink()
    mutated = [name for name in names if name in files and name.startswith(SOURCE) and "/tests/" not in name]
    sources = {name.removeprefix(SOURCE): files.pop(name) for name in mutated}
    for name, content in files.items():
        write(tree / name, content)
    sites = Finder(sources).sites()
    for number, site in enumerate(sites):
        site.number = 2 * number + 1
    # Remembered, since trying them again would have everything built again.
    digest = hashlib.sha256(b"".join([*sources.values(), (HERE / "mutants.py").read_bytes()])).hexdigest()
    compiling = tree.parent / f"sites-{digest}.json"
    if compiling.exists():
        numbers = set(json.loads(compiling.read_text()))
        sites = [site for site in sites if site.number in numbers]
    while True:
        spans = {}
        for file, source in sources.items():
            content, spans[SOURCE + file] = rewritten(source, [site for site in sites if site.file == file])
            write(tree / SOURCE / file, content)
        found = errors(list(cargo(tree, "check", "-p", "jacobian-check")))
        struck = set()
        for error in found:
            for at in error["spans"]:
                holders = [
                    (end - start, site.number)
                    for start, end, site in spans.get(at["file_name"], [])
                    if start <= at["byte_start"] and at["byte_end"] <= end
                ]
                if holders and at["is_primary"]:
                    struck.add(min(holders)[1])
        if not found:
            compiling.write_text(json.dumps([site.number for site in sites]))
            return sites
        if not struck:
            raise SystemExit("".join(error["rendered"] for error in found))
        # A call that cannot be dropped spoils the types around it.
        struck = {site.number for site in sites if site.changes == ["dropped"]} & struck or struck
        sites = [site for site in sites if site.number not in struck]


def build(tree: Path) -> tuple[list[tuple[str, str]], str]:
    """Gives each test program with its package's folder, and the program that searches for forgeries."""
    messages = list(cargo(tree, "build", *PACKAGES, "--tests", "--example", "forge", "--keep-going"))
    if not messages[-1].get("success"):
        raise SystemExit("".join(error["rendered"] for error in errors(messages)))
    programs = [message for message in messages if message.get("executable")]
    tests = [(own["executable"], str(Path(own["manifest_path"]).parent)) for own in programs if own["profile"]["test"]]
    return tests, next(own["executable"] for own in programs if own["target"]["name"] == "forge")
