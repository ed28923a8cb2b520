"""The four operations that every front end has."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._adapt import adapt
from ._result import JacobianError, Result

# cvc5's library runs in a second interpreter, which can be killed. That one imports nothing but the native module.
_HOST = "import sys; sys.path.insert(0, sys.argv[1]); import _native; _native.serve_cvc5(sys.argv[2])"
_native.set_cvc5_host(sys.executable or "python3", ["-I", "-S", "-c", _HOST, str(Path(_native.__file__).parent)])


def accepted(answer: _native.Answer) -> _native.Answer:
    if error := answer.json("error"):
        raise JacobianError(error)
    return answer


def catalog() -> list[dict[str, Any]]:
    """Every capability, with its schemas and examples."""
    capabilities: list[dict[str, Any]] = _native.catalog().json("capabilities")
    return capabilities


def describe(query: str | None = None, **arguments: object) -> dict[str, Any]:
    """Finds capabilities by intent, or describes the one whose id is `query`. Takes the MCP tool's arguments."""
    subject = "capability_id" if query in _native.capability_ids() else "query"
    found: dict[str, Any] = accepted(_native.describe({subject: query, **arguments}, adapt)).json()
    return found


def invoke(
    capability_id: str,
    payload: Mapping[str, object] | None = None,
    /,
    *,
    verify: bool = False,
    mode: str | None = None,
    timeout: float | None = None,
    **fields: object,
) -> Result:
    """Runs a capability on the fields in `payload` and the keywords. With `verify`, its checker runs too.

    `timeout` is in seconds, 50 by default. Raises `JacobianError` if the call cannot run.
    """
    given = {**(payload or {}), **fields}
    arguments: dict[str, object] = {
        "capability_id": capability_id,
        # The native side reads a plain dictionary itself, and would miss a graph's "weighted".
        "payload": {name: adapt(field) if isinstance(field, dict) else field for name, field in given.items()},
        "mode": "VERIFY" if verify else mode,
        "view": "FULL",
        "timeout_seconds": None if timeout is None else str(timeout),
    }
    answer = accepted(_native.invoke(arguments, adapt))
    if answer.json("execution")["status"] == "ERROR":
        problem = answer.json("diagnostics")[-1]
        raise JacobianError({**problem, "text": f"{problem['message']}. {problem['fix']}"})
    return Result(answer)


def export(record: Result | str) -> str:
    """The text of the evidence file for a verified result, or for its `record_uri`."""
    uri = record if isinstance(record, str) else record.record_uri or record.result_uri or ""
    file: str = accepted(_native.export(uri)).json("file")
    return file


def replay(evidence: str | bytes | os.PathLike[str]) -> Result:
    """Checks an evidence file, given as its content or as a `Path`. It holds if the result is `verified`."""
    if isinstance(evidence, os.PathLike):
        evidence = Path(evidence).read_bytes()
    return Result(_native.replay(evidence.encode() if isinstance(evidence, str) else evidence))
