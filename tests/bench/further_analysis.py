"""Times real constants and permutation groups beside Arb, PARI and SymPy."""

import itertools
import os
import random
from collections.abc import Callable
from functools import partial

import flint
from pari_peer import pari
from table import Job, option_parser, print_table

# Otherwise SymPy would call FLINT.
os.environ["SYMPY_GROUND_TYPES"] = "python"

import sympy
from sympy.combinatorics import Permutation, PermutationGroup

Images = list[int]


def constant(template: str, in_arb: Callable[[flint.arb], flint.arb], digits: int) -> Job:
    """Each program keeps the constants that it has computed, so every input has a new n."""
    n = random.randrange(160, 1000)
    text = template.replace("N", str(n))

    def with_arb() -> str:
        with flint.ctx.workdps(digits + 5):
            return str(in_arb(flint.arb(n)).str(digits))

    peers: dict[str, Callable[[], object]] = {
        "FLINT": with_arb,
        "PARI": lambda: pari(f"localprec({digits}); Str({text.replace('pi', 'Pi')})"),
    }
    if digits <= 10_000:
        peers["SymPy"] = lambda: sympy.sstr(sympy.sympify(text).evalf(digits))
    return Job("analysis.compute.enclosure", {"expression": text, "digits": digits}, peers)


def cube_turns(size: int) -> list[Images]:
    """Quarter turns of every layer but a middle one, on the stickers."""
    steps = range(1 - size, size, 2)
    stickers = [
        (*pair[:axis], side, *pair[axis:])
        for pair in itertools.product(steps, steps)
        for axis in range(3)
        for side in (size, -size)
    ]
    number = {sticker: index for index, sticker in enumerate(stickers)}

    def turned(sticker: tuple[int, ...], axis: int, layer: int) -> int:
        moved, first, second = list(sticker), (axis + 1) % 3, (axis + 2) % 3
        if max(1 - size, min(size - 1, sticker[axis])) == layer:
            moved[first], moved[second] = sticker[second], -sticker[first]
        return number[tuple(moved)]

    return [[turned(sticker, axis, layer) for sticker in stickers] for axis in range(3) for layer in steps if layer]


def cycle(points: range, degree: int) -> Images:
    return list(Permutation([list(points)], size=degree).array_form)


def group(generators: list[Images], is_giant: bool = False) -> Job:
    """With the points renamed at random. PARI's groups must be weakly supersolvable, so SymPy is the only peer."""
    renaming = Permutation(random.sample(range(len(generators[0])), len(generators[0])))
    cycles = [(Permutation(images) ^ renaming).cyclic_form for images in generators]
    texts = ["".join(str(tuple(one)) for one in each) for each in cycles]

    def with_sympy() -> str:
        made = PermutationGroup([Permutation(each, size=renaming.size) for each in cycles])
        # Without this question, SymPy builds a stabiliser chain and takes far longer.
        if is_giant and not (made.is_symmetric or made.is_alternating):
            raise AssertionError("SymPy saw no giant")
        return str(made.order())

    return Job("group.compute.order", {"generators": texts}, {"SymPy": with_sympy})


def ramanujan(n: flint.arb) -> flint.arb:
    return (flint.arb.pi() * n.sqrt()).exp()


ROWS: dict[str, Callable[[], Job]] = {
    "exp(pi*sqrt(n)), 10,000 digits": partial(constant, "exp(pi*sqrt(N))", ramanujan, 10_000),
    "exp(pi*sqrt(n)), 100,000 digits": partial(constant, "exp(pi*sqrt(N))", ramanujan, 100_000),
    "sin(sqrt(n + 1/3)), 10,000 digits": partial(
        constant, "sin(sqrt(N+1/3))", lambda n: ((3 * n + 1) / 3).sqrt().sin(), 10_000
    ),
    "log(pi + n), 10,000 digits": partial(constant, "log(pi+N)", lambda n: (flint.arb.pi() + n).log(), 10_000),
    "Order of the Rubik's cube group": lambda: group(cube_turns(3)),
    "Order of the 4×4×4 cube's group": lambda: group(cube_turns(4)),
    "Order of S_100": lambda: group([cycle(range(2), 100), cycle(range(100), 100)], is_giant=True),
    "Order of A_100": lambda: group([cycle(range(3), 100), cycle(range(1, 100), 100)], is_giant=True),
}


if __name__ == "__main__":
    print_table(ROWS, (), option_parser(__doc__).parse_args())
