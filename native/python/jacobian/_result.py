"""A result, as Python values."""

import operator
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from html import escape
from typing import Any

from ._native import Answer

_SHOWN_CHARACTERS = 600
_SHOWN_CELLS = 400
_COLORS = {"VERIFIED": "#1a7f37", "COMPUTED": "#0969da", "HEURISTIC": "#6e7781"}


class JacobianError(ValueError):
    """The call could not run. The message says what to change."""

    def __init__(self, problem: dict[str, str]) -> None:
        super().__init__(problem)
        self.code = problem["code"]
        self.path = problem.get("path", "")

    def __str__(self) -> str:
        return str(self.args[0]["text"])


class NoConclusion(ArithmeticError):
    """An UNKNOWN result was used as if it were an answer."""


class Result:
    """An answer with its claim and assurance. It compares, tests, indexes and iterates as its `value` does."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        assurance = answer.json("assurance")
        self.claim: str = answer.json("claim") or ""
        self.conclusion: str = answer.json("conclusion")
        self.level: str = assurance["level"]
        self.verified: bool = self.level == "VERIFIED"
        self.scope: str = answer.json("scope") or ""
        self.obligations: list[str] = answer.json("obligations") or []
        self.diagnostics: list[dict[str, str]] = answer.json("diagnostics") or []
        self.claim_digest: str | None = answer.json("claim_digest")
        self.record_uri: str | None = assurance.get("record_uri")
        self.result_uri: str | None = answer.json("result_uri")

    @cached_property
    def json(self) -> dict[str, Any]:
        """What MCP returns. `result["name"]` is short for `result.json["name"]`."""
        whole: dict[str, Any] = self._answer.json()
        return whole

    @cached_property
    def output(self) -> dict[str, Any]:
        """Every output field, with numbers as `int` and `Fraction`, and polynomials as text."""
        return self._answer.output(Fraction) or {"value": None}

    @property
    def value(self) -> Any:
        """The main answer: `None` where none exists or none was found."""
        return self.output["value"]

    def _settled(self) -> Any:
        """A timeout must not pass for "no" in an `if`."""
        if self.conclusion == "UNKNOWN":
            raise NoConclusion(" ".join(["The conclusion is UNKNOWN.", *self._notes()]))
        return self.value

    def __bool__(self) -> bool:
        return bool(self._settled())

    def __eq__(self, other: object) -> bool:
        return bool(self._settled() == (other._settled() if isinstance(other, Result) else other))

    def __index__(self) -> int:
        return operator.index(self._settled())

    def __iter__(self) -> Iterator[Any]:
        items: Iterator[Any] = iter(self._settled())
        return items

    def __len__(self) -> int:
        return len(self._settled())

    def __getitem__(self, key: str | int | slice) -> Any:
        return self.json[key] if isinstance(key, str) else self._settled()[key]

    def _notes(self) -> list[str]:
        return [self.scope, *self.obligations, *(f"{note['message']}." for note in self.diagnostics)]

    def _fields(self) -> list[tuple[str, Any]]:
        return [field for field in (self._answer.json("output") or {}).items() if field[1] is not None]

    def __repr__(self) -> str:
        fields = "".join(f"\n  {name}: {_plain(value)}" for name, value in self._fields())
        notes = "" if self.verified else f"\n  {' '.join(self._notes()).strip()}"
        return f"{self.claim}\n{self.conclusion} · {self.level}{fields}{notes}".strip()

    def _repr_html_(self) -> str:
        badge = "padding: .1em .6em; border-radius: 1em; font-weight: 600; font-size: .85em"
        rows = "".join(f"<tr><th>{escape(name)}</th><td>{_cell(value)}</td></tr>" for name, value in self._fields())
        return (
            f"<div><p>{escape(self.claim)}</p>"
            f'<p><span style="{badge}; border: 1px solid">{self.conclusion}</span> '
            f'<span style="{badge}; color: white; background: {_COLORS[self.level]}">{self.level}</span></p>'
            f"<table>{rows}</table><p><small>{escape(' '.join(self._notes()))}</small></p></div>"
        )


def _plain(value: Any) -> str:
    """From the JSON form, since Python refuses to print an integer of many digits."""
    if isinstance(value, list):
        text = "["
        for item in value:
            if len(text) > _SHOWN_CHARACTERS:
                break
            text += f"{_plain(item)}, "
        text = text.removesuffix(", ") + "]"
    else:
        text = str(value)
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"


def _cell(value: Any) -> str:
    is_table = isinstance(value, list) and value and all(isinstance(row, list) for row in value)
    if is_table and sum(map(len, value)) <= _SHOWN_CELLS:
        rows = ("".join(f"<td>{_cell(entry)}</td>" for entry in row) for row in value)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    return f"<code>{escape(_plain(value))}</code>"
