"""Inputs far past what anyone needs: a row's own, grown, and an example with one field replaced."""

import json
import signal
from collections.abc import Iterator
from typing import NoReturn

from draw import Json
from rows import payload

MOST_BYTES = 8_000_000
INTEGERS = ["10^18", "10^9+7", "3^1000000+2"]
POLYNOMIALS = ["(x+y+z+1)^1000", "x^4000000000 - x - 1", "x^200000 + 3*x^77 - 1", "(3^99999*x + 1)^20 - 2"]
BY_KIND: dict[str, list[Json]] = {
    "integer": INTEGERS,
    "count": [2**53 - 1, 10**9, 10**6],
    "rational": ["3^1000000/(5^600000+1)"],
    "polynomial": POLYNOMIALS,
    "rational_function": [*POLYNOMIALS[1:3], "1/(x^100000 - x - 1)"],
    "matrix": ["hilbert(1500)", "identity(100000)", "hilbert(300)"],
    "graph": ["complete(100000)", "cycle(3000000)", "hypercube(16)", "complete(1500)", "empty(10^7)"],
    "poset": ["boolean(30)", "boolean(14)", "grid(300, 300)"],
    "distribution": ["1000000d6", "binomial(20000, 1/3)", "discrete_uniform(1, 3000000)"],
    "complex": [[list(range(40))], [list(range(18))]],
    "claim": ["forall n in 0..10^18: n >= 0", "forall g in graphs(30): girth(g) != 2", "is_prime(10^99999 + 9)"],
    "expression": ["[n for n in 1..10^12]", "sum([1/k for k in 1..10^7])", "9^9^9^9", "subsets(1..60)"],
    "real_constant": ["exp(exp(exp(100)))", "sin(10^1000000)", "log(3^1000000 + 1)^(1/7)"],
    "inequality": ["sin(1)^2 + cos(1)^2 < 1", "sin(10^1000000) < 0"],
    "constraints": [[f"exactly(2000, {', '.join(f'v{v}' for v in range(5000))})"]],
    "permutation": ["(1,1000000000)", "(1,3000000)"],
    "cnf": [[[2**31 - 1]], [[10**8]]],
    "law": ["a*(b*(c*(d*(f*(g*(h*(i*(j*(k*(l*(m*(n*(o*(p*(q*(r*(s*(t*(u*(v*(w*(x*(y*z))))))))))))))))))))))) = a"],
}


def replacements(schema: Json, example: Json) -> list[Json]:
    if "items" in schema and "x-kind" not in schema and isinstance(example, list):
        return [[item, *example[1:]] for item in replacements(schema["items"], None)]
    return BY_KIND.get(schema.get("x-kind") or ("count" if schema.get("type") == "integer" else ""), [])


def give_up(*_: object) -> NoReturn:
    raise TimeoutError


def grown(name: str) -> dict[int, Json]:
    """A hundred times the usual size, and the largest power of ten that is quick to make and to send."""
    made: dict[int, Json] = {}
    signal.signal(signal.SIGVTALRM, give_up)
    try:
        for times in (10**power for power in range(2, 7)):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.7)
            larger = payload(name, times, 0)
            size = len(json.dumps(larger))
            if size > MOST_BYTES:
                break
            made[times] = larger
            if size > MOST_BYTES // 10:
                break
    except TimeoutError:
        pass
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return {times: made[times] for times in made if times in (100, max(made))}


def absurd_inputs(capability: Json) -> Iterator[tuple[str, Json]]:
    for times, larger in grown(capability["capability_id"]).items():
        yield f"{times} times the usual size", larger
    example = capability["examples"][0]["payload"]
    for field, schema in capability["input_schema"]["properties"].items():
        for value in replacements(schema, example.get(field)):
            yield f"{field}={json.dumps(value)[:50]}", {**example, field: value}
    yield "an unknown field of 1 MB", {**example, "x" * 10**6: 1}
