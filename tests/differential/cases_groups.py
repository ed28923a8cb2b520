"""Permutation groups, against SymPy."""

from sympy.combinatorics import Permutation, PermutationGroup


def written(permutation):
    return "".join(f"({','.join(str(point + 1) for point in cycle)})" for cycle in permutation.cyclic_form) or "()"


def read(text, degree):
    cycles = [[int(point) - 1 for point in cycle.split(",")] for cycle in text[1:-1].split(")(") if cycle]
    return Permutation(cycles, size=degree)


def random_group(random):
    """Two random permutations nearly always give a giant, so these keep blocks, and some are powers."""
    blocks, size = random.choice([(1, 14), *[(random.randint(1, 3), random.randint(1, 4))] * 15])
    generators = []
    for _ in range(random.randint(1, 3)):
        order = random.sample(range(blocks), blocks) if random.random() < 0.5 else range(blocks)
        images = [block * size + point for block in order for point in random.sample(range(size), size)]
        generators.append(Permutation(images) ** random.choice([1, 1, 2, 3, 6]))
    return PermutationGroup(generators), {"generators": list(map(written, generators))}


def question(random):
    group, payload = random_group(random)
    kind, points = random.choice(["order", "member", "orbits", "stabilizer"]), range(group.degree)
    if kind == "order":
        return "group.compute.order", payload, lambda output: output["value"] == str(group.order())
    if kind == "member":
        element = group.coset_unrank(random.randrange(group.order())) if not group.is_trivial else group.identity
        if random.random() < 0.5:
            element *= Permutation(random.sample(points, len(points)))
        payload["element"] = written(element)
        return "group.decide.member", payload, lambda output: output["value"] == group.contains(element)
    if kind == "orbits":
        expected = sorted(sorted(point + 1 for point in orbit) for orbit in group.orbits())
        payload["points"] = [point + 1 for point in points]
        return "group.compute.orbits", payload, lambda output: output["value"] == expected
    point = random.choice(points)

    def agrees(output):
        ours = PermutationGroup([group.identity, *(read(text, group.degree) for text in output["value"])])
        theirs = group.stabilizer(point)
        return ours.is_subgroup(theirs) and ours.order() == theirs.order() == int(output["order"])

    return "group.compute.stabilizer", {**payload, "point": point + 1}, agrees


CASES = [question]
