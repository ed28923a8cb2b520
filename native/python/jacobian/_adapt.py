"""Other libraries' objects as payload values. None of those libraries is imported unless the caller has done so."""

import numbers
import re
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from ._result import Result


def adapt(given: Any) -> object:
    """One step towards `int`, `str`, lists and dictionaries."""
    sympy, networkx = sys.modules.get("sympy"), sys.modules.get("networkx")
    if isinstance(given, Result):
        return given.result_uri or given._settled()
    if isinstance(given, numbers.Integral):
        return int(given)
    if isinstance(given, numbers.Rational):
        return {"num": given.numerator, "den": given.denominator}
    if isinstance(given, Decimal):
        return str(given)
    if isinstance(given, numbers.Complex):
        raise TypeError(f"{given!r} is a floating-point number. Send an int, a Fraction, or text such as '0.1'")
    if hasattr(given, "tolist"):
        return given.tolist()
    if sympy and isinstance(given, sympy.Basic):
        return _from_sympy(given, sympy)
    if networkx and isinstance(given, networkx.Graph):
        return _from_networkx(given)
    if isinstance(given, Mapping):
        if networkx and given.get("weighted") is False and isinstance(given.get("edges"), networkx.Graph):
            return {**given, "edges": _from_networkx(given["edges"], is_weighted=False)}
        return dict(given)
    if isinstance(given, bytearray):
        return bytes(given)
    if isinstance(given, Iterable):
        return list(given)
    raise TypeError(f"Jacobian cannot read a {type(given).__name__}")


def _from_sympy(given: Any, sympy: Any) -> object:
    if isinstance(given, sympy.Tuple):
        return list(given)
    if isinstance(given, sympy.Poly):
        if given.domain.is_FiniteField:
            raise TypeError("Send this Poly's as_expr(), and its modulus as `modulus`")
        return given.as_expr()
    if isinstance(given, sympy.Equality):
        return given.lhs - given.rhs
    # In text, E, I and a Float would pass for variables and for an exact decimal.
    for atom in given.atoms():
        is_variable = atom.is_Symbol and atom.is_commutative and re.fullmatch(r"[^\W\d_]\w*", str(atom))
        if not (atom.is_Rational or is_variable):
            raise TypeError(f"{atom} is neither a rational number nor a plainly named variable")
    symbols = sorted(given.free_symbols, key=str)
    if len(set(map(str, symbols))) < len(symbols):
        raise TypeError("Two different symbols have one name")
    # In text, a name such as ab could be a product.
    if not given.is_Symbol and any(re.search(r".[^\W\d_]", str(name)) for name in symbols) and given.is_polynomial():
        terms = [{"coefficient": value, "exponents": powers} for powers, value in sympy.Poly(given, *symbols).terms()]
        return {"variables": symbols, "terms": terms}
    return str(given)


def _from_networkx(graph: Any, *, is_weighted: bool = True) -> object:
    def label(vertex: object) -> object:
        return vertex if isinstance(vertex, numbers.Integral) else str(vertex)

    vertices = [label(vertex) for vertex in graph]
    if len(set(map(str, vertices))) < len(vertices):
        raise TypeError("Two different vertices print alike")
    edges = [[label(start), label(end)] for start, end in graph.edges()]
    attributes = [given for _, _, given in graph.edges(data=True) if is_weighted]
    names = [name for name in ("capacity", "weight") if any(name in given for given in attributes)]
    if len(names) > 1:
        raise TypeError(
            "The edges have both a capacity and a weight. Send a copy of the graph with only the one you mean, "
            'or {"edges": graph, "weighted": False} to drop both'
        )
    name = names[0] if names else None
    # NetworkX takes a missing weight as 1, but a missing capacity as infinite.
    for edge, given in zip(edges, attributes if name else [], strict=False):
        if name == "capacity" and name not in given:
            raise TypeError(f"The edge {edge} has no capacity, while others have. Give each a finite one")
        weight = given.get(name, 1)
        edge.append(weight if isinstance(weight, numbers.Rational) else str(weight))
    kinds = {"multigraph": True} if graph.is_multigraph() else {}
    return {"vertices": vertices, "edges": edges, "directed": graph.is_directed(), **kinds}
