"""The catalog as functions, such as `jacobian.integer.gcd`."""

import inspect
from functools import cache, cached_property
from typing import Any

from . import _native
from ._calls import describe, invoke
from ._result import Result

_PREFIXES = {"compute": "", "decide": "is_"}


class Function:
    """Stands for one capability. Its docstring and signature come from the catalog."""

    def __init__(self, capability_id: str, name: str) -> None:
        self.capability_id, self.__name__ = capability_id, name
        self._view = describe(capability_id, view="CONTRACT")
        fields = self._view["input_schema"]["properties"]
        notes = [f"{name}: {field.get('description', field.get('x-kind', ''))}" for name, field in fields.items()]
        self.__doc__ = "\n".join([self._view["title"], "", self._view["description"], "", *notes])

    @cached_property
    def __signature__(self) -> inspect.Signature:
        schema, parameter = self._view["input_schema"], inspect.Parameter
        fields = [
            parameter(
                name, parameter.POSITIONAL_OR_KEYWORD, default=parameter.empty if name in schema["required"] else None
            )
            for name in schema["properties"]
        ]
        options = [
            parameter("verify", parameter.KEYWORD_ONLY, default=False),
            parameter("timeout", parameter.KEYWORD_ONLY, default=None),
        ]
        return inspect.Signature([*fields, *options], return_annotation=Result)

    def __call__(self, *values: object, verify: bool = False, timeout: float | None = None, **fields: Any) -> Result:
        names = list(self._view["input_schema"]["properties"])
        if len(values) > len(names) or any(name in fields for name in names[: len(values)]):
            raise TypeError(f"{self.__name__} takes each of these once: {', '.join(names)}")
        return invoke(
            self.capability_id, dict(zip(names, values, strict=False), **fields), verify=verify, timeout=timeout
        )

    def __repr__(self) -> str:
        return f"<{self.capability_id}: {self._view['title']}>"


class Domain:
    """The capabilities whose ids start with one word."""

    def __init__(self, name: str, ids: dict[str, str]) -> None:
        self._name, self._ids = name, ids

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._ids:
            raise AttributeError(f"jacobian.{self._name} has no {name!r}. It has: {', '.join(self._ids)}")
        function = self.__dict__[name] = Function(self._ids[name], name)
        return function

    def __dir__(self) -> list[str]:
        return list(self._ids)

    def __repr__(self) -> str:
        return f"<jacobian.{self._name}: {', '.join(self._ids)}>"


def _function_name(words: list[str]) -> str:
    match words:
        case [noun, "verify"]:
            return f"verify_{noun}"
        case [verb, noun]:
            return _PREFIXES.get(verb, f"{verb}_") + noun
        case _:
            return "_".join(words)


@cache
def domains() -> dict[str, Domain]:
    ids: dict[str, dict[str, str]] = {}
    for capability_id in _native.capability_ids():
        domain, *words = capability_id.split(".")
        ids.setdefault(domain, {})[_function_name(words)] = capability_id
    return {domain: Domain(domain, functions) for domain, functions in ids.items()}
