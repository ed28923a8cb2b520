"""Exact mathematics, with evidence that an independent checker can replay.

>>> import jacobian
>>> result = jacobian.integer.gcd(84, 30, verify=True)
>>> result.value, result.verified
(6, True)

Each domain of the catalog is an attribute of this module, and `describe` finds a capability by intent.
"""

from . import _native, workspace
from ._calls import catalog, describe, export, invoke, replay
from ._domains import Domain, domains
from ._result import JacobianError, NoConclusion, Result

__version__: str = _native.VERSION
__all__ = ["JacobianError", "NoConclusion", "Result", "catalog", "describe", "export", "invoke", "replay", "workspace"]


def __getattr__(name: str) -> Domain:
    if name not in domains():
        raise AttributeError(f"jacobian has no domain {name!r}. It has: {', '.join(domains())}")
    return domains()[name]


def __dir__() -> list[str]:
    return [*__all__, *domains()]
