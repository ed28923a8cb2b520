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
MODES = ("EXPLORE", "VERIFY")
PROVERS = ("lean", "cvc5")


def catalog(binary: str, environment: dict[str, str]) -> list[Json]:
    listed = subprocess.run([binary, "init", "--json"], capture_output=True, check=True, env=environment).stdout
    capabilities: list[Json] = json.loads(listed)["capabilities"]
    if unmatched := set(ROWS) ^ {capability["capability_id"] for capability in capabilities}:
        sys.exit(f"The rows and the catalog differ in: {', '.join(sorted(unmatched))}")
    return capabilities


def shortfall(result: Json, must_verify: bool) -> str:
    if "error" in result:
        return str(result["error"]["message"])[:100]
    if result["execution"]["status"] != "COMPLETED":
        return str(result["execution"]["status"])
    return "not verified" if must_verify and result["assurance"]["level"] != "VERIFIED" else ""


def measure(
    interface: Interface, capability: Json, size: str, mode: str, options: argparse.Namespace
) -> tuple[float, str]:
    """The call's milliseconds, and what is wrong with its result."""
    name = capability["capability_id"]
    given = payload(name, SIZES[size], options.seed) if SIZES[size] else capability["examples"][0]["payload"]
    if name == "result.verify":
        matrix = given if SIZES[size] else {"matrix": [[2]]}
        given = {"result_uri": interface.call("matrix.compute.determinant", matrix, "EXPLORE", 50)[1]["result_uri"]}
    seconds, result = interface.call(name, given, mode, options.timeout)
    return seconds * 1e3, shortfall(result, mode == "VERIFY" and bool(capability.get("checker")))


def open_interface(name: str, options: argparse.Namespace) -> Interface:
    environment = dict(os.environ)
    if name == "python":
        return Library(options.processor)
    if name == "command":
        return CommandLine(options.binary, environment, options.processor)
    return Mcp(["node", options.launcher] if name == "wasm" else [options.binary], environment, options.processor)


def sweep(name: str, capabilities: list[Json], options: argparse.Namespace) -> bool:
    """Whether every call was answered, and verified where that was asked."""
    interface, is_whole = open_interface(name, options), True
    columns: dict[tuple[str, str], list[float]] = {(size, mode): [] for size in options.sizes for mode in MODES}
    print(f"{name:48}", *(f"{size:>8} {mode[0]}" for size, mode in columns))
    for capability in capabilities:
        if name == "wasm" and capability["provider"] in PROVERS:
            print(f"{capability['capability_id']:48} needs the native build")
            continue
        cells, notes = [], []
        for (size, mode), times in columns.items():
            if mode not in capability["modes"]:
                cells.append(" " * 10)
                continue
            milliseconds, why = measure(interface, capability, size, mode, options)
            cells.append(f"{milliseconds:10.2f}")
            times.append(milliseconds)
            notes += [f"{size} {mode}: {why}"] if why else []
        is_whole &= not notes
        print(f"{capability['capability_id']:48}", *cells, *notes, flush=True)
    print(f"{'Median':48}", *(f"{statistics.median(times or [0]):10.2f}" for times in columns.values()))
    print(f"{'Calls over a second':48}", *(f"{sum(time > 1e3 for time in times):10}" for times in columns.values()))
    return is_whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interfaces", nargs="+", choices=["mcp", "command", "python", "wasm"])
    parser.add_argument("--only", default="", help="a pattern for capability ids")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=50)
    parser.add_argument("--processor", action="store_true", help="count processor time, without any prover's")
    parser.add_argument("--binary", default=os.environ["JACOBIAN_BINARY"])
    parser.add_argument("--launcher", default="npm/bin/jacobian-wasm.js")
    options = parser.parse_args()
    sys.set_int_max_str_digits(0)
    with tempfile.TemporaryDirectory() as state:
        os.environ.update(JACOBIAN_STATE_DIR=state, RAYON_NUM_THREADS="1")
        listed = catalog(options.binary, dict(os.environ))
        chosen = [capability for capability in listed if re.search(options.only, capability["capability_id"])]
        wholes = []
        for name in options.interfaces:
            os.environ["JACOBIAN_STATE_DIR"] = os.path.join(state, name)
            wholes.append(sweep(name, chosen, options))
    sys.exit(not all(wholes))


if __name__ == "__main__":
    main()
