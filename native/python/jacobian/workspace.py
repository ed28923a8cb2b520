"""Durable notes, in the store that the `jacobian` command and its MCP server use.

Each function takes the arguments of the MCP tool with its name, and gives that tool's reply.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._adapt import adapt
from ._calls import accepted
from ._result import Result

__all__ = ["markdown", "open", "query", "write"]

_Entries = Sequence[Mapping[str, object]]


def _cited(value: Any) -> object:
    """In a note a result stands for its URI, not for its value."""
    return value.result_uri if isinstance(value, Result) else adapt(value)


def _call(tool: str, arguments: dict[str, object]) -> dict[str, Any]:
    reply: dict[str, Any] = accepted(_native.workspace(tool, arguments, _cited)).json()
    return reply


def open(name: str, problem: str | None = None, **arguments: object) -> dict[str, Any]:
    """Makes a workspace for `problem`, or with only `name` finds it again."""
    return _call("open", {"name": name, "problem": problem, **arguments})


def write(
    workspace_id: str,
    base_revision: str,
    *,
    findings: _Entries = (),
    attempts: _Entries = (),
    marks: _Entries = (),
    scratch: _Entries | Sequence[str] = (),
    focus: Mapping[str, object] | None = None,
    **arguments: object,
) -> dict[str, Any]:
    """Appends one revision, if `base_revision` is the head. A finding's `artifact_uris` may hold a `Result`."""
    batch = {"findings": findings, "attempts": attempts, "marks": marks, "scratch": scratch, "focus": focus}
    return _call("write", {"workspace_id": workspace_id, "base_revision": base_revision, **batch, **arguments})


def query(workspace_id: str | None = None, view: str | None = None, **arguments: object) -> dict[str, Any]:
    """Gives the view RESUME, FRONTIER, ATTEMPTS, CONTEXT or STALE. With no workspace, lists them."""
    return _call("query", {"workspace_id": workspace_id, "view": view, **arguments})


def markdown(workspace_id: str) -> str:
    """The whole workspace, for a person."""
    text: str = accepted(_native.markdown(workspace_id)).json("markdown")
    return text
