"""Times every capability, exploring and verifying: on its example, at the usual size and at ten times that."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile

from client import Json
from interfaces import CommandLine, Interface, Library, Mcp
from rows import ROWS, payload

SIZES = {"example": 0, "usual": 1, "tenfold": 10}


def catalog(binary: str, environment: dict[str, str]) -> list[Json]:
    listed = subprocess.run([binary, "init", "--json"], capture_output=True, check=True, env=environment).stdout
    capabilities: list[Json] = json.loads(listed)["capabilities"]
    if unmatched := set(ROWS) ^ {capability["capability_id"] for capability in capabilities}:
        sys.exit(f"The rows and the catalog differ in: {', '.join(sorted(unmatched))}")
    return capabilities


def shortfall(result: Json, mode: str) -> str:
    if "error" in result:
        return str(result["error"]["message"])[:100]
    if result["execution"]["status"] != "COMPLETED":
        return str(result["execution"]["status"])
    return "not verified" if mode == "VERIFY" and result["assurance"]["level"] != "VERIFIED" else ""


def measure(interface: Interface, capability: Json, size: str, mode: str, options: argparse.Namespace) -> Json:
    name = capability["capability_id"]
    given = payload(name, SIZES[size], options.seed) if SIZES[size] else capability["examples"][0]["payload"]
    if name == "result.verify":
        matrix = given if SIZES[size] else {"matrix": [[2]]}
        given = {"result_uri": interface.call("matrix.compute.determinant", matrix, "EXPLORE", 50)[1]["result_uri"]}
    seconds, result = interface.call(name, given, mode, options.timeout)
    return {
        "ms": seconds * 1e3,
        "bytes": len(json.dumps(given)) + len(json.dumps(result)),
        "why": shortfall(result, mode),
    }


def open_interface(name: str, options: argparse.Namespace) -> Interface:
    environment = dict(os.environ)
    if name == "python":
        return Library(options.processor)
    if name == "command":
        return CommandLine(options.binary, environment, options.processor)
    return Mcp(["node", options.launcher] if name == "wasm" else [options.binary], environment, options.processor)


def sweep(name: str, capabilities: list[Json], options: argparse.Namespace) -> None:
    interface = open_interface(name, options)
    columns: dict[str, list[float]] = {}
    for capability in capabilities:
        cells, notes = [], set()
        for size in options.sizes:
            for mode in ("EXPLORE", "VERIFY"):
                if mode not in capability["modes"]:
                    cells.append(f"{'':>9}")
                    continue
                timed = measure(interface, capability, size, mode, options)
                cells.append(f"{timed['ms']:9.2f}")
                if timed["why"]:
                    notes.add(f"{size}: {timed['why']}")
                else:
                    columns.setdefault(f"{size} {mode.lower()}", []).append(timed["ms"])
        line = f"{name:8}{capability['capability_id']:48}{''.join(cells)}{timed['bytes'] // 1000:7} KB"
        print(line, *sorted(notes), sep="  ", flush=True)
    for column, times in columns.items():
        slow = sum(time > 1000 for time in times)
        print(f"{name}, {column}: {len(times)} answered, median {statistics.median(times):.2f} ms, {slow} over 1 s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interfaces", nargs="+", choices=["mcp", "command", "python", "wasm"])
    parser.add_argument("--only", default="", help="a pattern for capability ids")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--processor", action="store_true", help="count processor time, without any prover's")
    parser.add_argument("--binary", default=os.environ["JACOBIAN_BINARY"])
    parser.add_argument("--launcher", default="npm/bin/jacobian-wasm.js")
    options = parser.parse_args()
    sys.set_int_max_str_digits(0)
    with tempfile.TemporaryDirectory() as state:
        os.environ.update(JACOBIAN_STATE_DIR=state, RAYON_NUM_THREADS="1")
        listed = catalog(options.binary, dict(os.environ))
        chosen = [capability for capability in listed if re.search(options.only, capability["capability_id"])]
        for name in options.interfaces:
            os.environ["JACOBIAN_STATE_DIR"] = os.path.join(state, name)
            sweep(name, chosen, options)


if __name__ == "__main__":
    main()
