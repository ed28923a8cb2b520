"""Compares verified polytopes and linear programmes with cddlib's and lrs's. `tests/run polytopes` runs it."""

import re
import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "bench"))

from comparison import compare, option_parser
from polytope_peers import cdd, cdd_programme, linear_text, lrs, parsed, payload, representation


def random_rows(draw, kind):
    """Small ranges give degenerate, repeated, flat, empty and unbounded sets."""
    dimension, size = draw.randint(1, 5), draw.choice([1, 1, 2, 9, 10**12])
    first = (lambda: 1) if kind == "V" else (lambda: draw.randint(-size // 9 if size > 2 else 0, size))
    rows = [[first(), *(draw.randint(-size, size) for _ in range(dimension))] for _ in range(draw.randint(1, 16))]
    if draw.random() < 0.25:
        rows = [[*row, row[0] + 2 * row[-1]] for row in rows] if kind == "V" else [*rows, [-x for x in rows[0]]]
    if kind == "H":
        # cddlib takes a system with no constant term for a cone, and leaves out its apex.
        rows.append([1] + [0] * dimension)
    return rows


def touched(vector, rows):
    """The rows on which a vector is 0. They name a face, whatever the lines and the scale."""
    return tuple(at for at, row in enumerate(rows) if sum(a * b for a, b in zip(vector, row, strict=True)) == 0)


def vector_of(constraint, length):
    terms, bound = re.split(" [<>]?= ", constraint)
    vector = [-Fraction(bound)] + [0] * (length - 1)
    for sign, factor, at in re.findall(r"(-?) ?(?:(\d+)\*)?x(\d+)", terms):
        vector[int(at)] = int(sign + (factor or "1"))
    return vector


def facets(draw):
    rows = random_rows(draw, "V")
    theirs, equations = parsed(cdd(representation("V", rows)))
    faces = sorted(filter(None, (touched(row, rows) for row in theirs)))

    def agrees(output):
        ours = sorted(touched(vector_of(facet, len(rows[0])), rows) for facet in output["value"])
        return ours == faces and len(output.get("equations", [])) == len(equations)

    return "polytope.compute.facets", payload("V", rows), agrees


def vertices(draw):
    rows = random_rows(draw, "H")
    theirs, lines = parsed(cdd(representation("H", rows)))

    def agrees(output):
        if not any(row[0] for row in theirs):
            return output["dimension"] == "-1"
        ours = [[1, *point] for point in output["value"]] + [[0, *ray] for ray in output.get("rays", [])]
        faces = sorted(touched(list(map(Fraction, vector)), rows) for vector in ours)
        return faces == sorted(touched(row, rows) for row in theirs) and len(output.get("lines", [])) == len(lines)

    return "polytope.compute.vertices", payload("H", rows), agrees


def volume(draw):
    rows = random_rows(draw, "V")
    is_flat = parsed(cdd(representation("V", rows)))[1]
    theirs = "0" if is_flat else re.findall(r"Volume= *([\d/]+)", lrs(representation("V", rows, "volume")))[-1]
    return "polytope.compute.volume", payload("V", rows), lambda output: output["value"] == theirs


def member(draw):
    rows = random_rows(draw, "V")
    point = [
        2 * a + 2 * b - draw.choice([0, 1]) * (a + b - c - d)
        for a, b, c, d in zip(*draw.choices(rows, k=4), strict=True)
    ]
    point[-1] += draw.randint(-1, 1)
    theirs, equations = parsed(cdd(representation("V", rows)))
    inside = len(touched(point, equations)) == len(equations)
    inside &= all(sum(a * b for a, b in zip(point, row, strict=True)) >= 0 for row in theirs)
    ours = {**payload("V", rows), "point": [f"{entry}/4" for entry in point[1:]]}
    return "polytope.decide.member", ours, lambda output: output["value"] == inside


def programme(draw):
    rows = random_rows(draw, "H")
    objective = [draw.randint(-3, 3) for _ in rows[0]]
    optimum = re.search(r"optimal_value : +(\S+)", cdd_programme(rows, objective))
    is_empty = not any(row[0] for row in parsed(cdd(representation("H", rows)))[0])
    expected = ("optimal", optimum[1]) if optimum else ("infeasible" if is_empty else "unbounded", None)
    ours = {"maximize": linear_text(objective), "subject_to": payload("H", rows)["inequalities"]}
    return "optimization.compute.linear_optimum", ours, lambda output: (output["status"], output["value"]) == expected


def main():
    compare([facets, vertices, volume, member, programme], option_parser(__doc__, 1000).parse_args())


if __name__ == "__main__":
    main()
