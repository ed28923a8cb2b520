"""Plane geometry, against SymPy."""

from itertools import combinations

from sympy import Circle, Line, Matrix, Point, Polygon, Rational, Segment, convex_hull


def points(random, count):
    """Distinct points of a small grid, where many are collinear, moved and scaled."""
    side, unit = random.choice([2, 2, 3, 40]), random.choice([1, 1, Rational(1, 3), Rational(10**20, 7)])
    shift = random.choice([0, 0, Rational(1, 2), 10**18])
    cells = random.sample(range((2 * side + 1) ** 2), count)
    return [Point([(part - side) * unit + shift for part in divmod(cell, 2 * side + 1)]) for cell in cells]


def text(given):
    return [str(number) for number in given] if isinstance(given, Point) else [text(point) for point in given]


def having(value):
    return lambda output: output["value"] == value


def two_pairs(random):
    pool = points(random, 5)
    left, right = random.sample(pool, 2), random.sample(pool, 2)
    return left, right, {"left": text(left), "right": text(right)}


def orientation(random):
    a, b, c = points(random, 3)
    determinant = Matrix([[1, *point] for point in (a, b, c)]).det()
    sign = bool(determinant > 0) - bool(determinant < 0)
    return "geometry.compute.orientation", {"points": text([a, b, c])}, having(str(sign))


def collinear_or_concyclic(random):
    given = points(random, random.randint(2, 4))
    if random.random() < 0.5:
        return "geometry.decide.collinear", {"points": text(given)}, having(Point.is_collinear(*given))
    return "geometry.decide.concyclic", {"points": text(given)}, having(Point.is_concyclic(*given))


def circumcircle(random):
    given, value = points(random, 3), None
    if not Point.is_collinear(*given):
        circle = Circle(*given)
        value = {"center": text(circle.center), "squared_radius": str(circle.radius**2)}
    return "geometry.compute.circumcircle", {"points": text(given)}, having(value)


def distance_or_midpoint(random):
    a, b = points(random, 2)
    if random.random() < 0.5:
        return "geometry.compute.centroid", {"points": text([a, b])}, having(text(a.midpoint(b)))
    return "geometry.compute.squared_distance", {"left": text(a), "right": text(b)}, having(str(a.distance(b) ** 2))


def lines(random):
    left, right, payload = two_pairs(random)
    left, right = Line(*left), Line(*right)
    if random.random() < 0.5:
        payload["left"] = f"{left.equation()} = 0"
    question = random.choice(["parallel", "perpendicular", None, None])
    if question:
        return f"geometry.decide.{question}", payload, having(getattr(left, f"is_{question}")(right))
    [common] = left.intersection(right) or [None]
    expected = {"value": None, "status": "parallel" if common is None else "coincident"}
    if isinstance(common, Point):
        expected = {"value": text(common), "status": "crossing"}
    return "geometry.compute.line_intersection", payload, lambda output: output == expected


def segments(random):
    left, right, payload = two_pairs(random)
    common = Segment(*left).intersection(Segment(*right))
    ends = sorted(common[0].points, key=tuple) if common and isinstance(common[0], Segment) else common
    return "geometry.compute.segment_intersection", payload, having(text(ends))


def projection(random):
    point, *ends = points(random, 3)
    payload = {"point": text(point), "line": text(ends)}
    return "geometry.compute.projection", payload, having(text(Line(*ends).projection(point)))


def hull(random):
    given = points(random, random.randint(2, 12))
    found = convex_hull(*given)
    corners = list(found.args)
    start = corners.index(min(corners, key=tuple))
    return "geometry.compute.convex_hull", {"points": text(given)}, having(text(corners[start:] + corners[:start]))


def polygon(random):
    point, *corners = points(random, random.randint(4, 6))
    edges = [Segment(*ends) for ends in zip(corners, corners[1:] + corners[:1], strict=True)]
    payload, question = {"polygon": text(corners)}, random.choice(["simple", "area", "location"])
    is_simple = all(
        one.intersection(other) == list(set(one.points) & set(other.points)) for one, other in combinations(edges, 2)
    )
    if question == "simple" or not is_simple:
        return "geometry.decide.simple_polygon", payload, having(is_simple)
    figure = Polygon(*corners)
    if question == "area":
        name, area = random.choice([("signed_area", figure.area), ("polygon_area", abs(figure.area))])
        return f"geometry.compute.{name}", payload, having(str(area))
    place = "inside" if figure.encloses_point(point) else "outside"
    place = "boundary" if any(edge.contains(point) for edge in edges) else place
    return "geometry.compute.point_location", {**payload, "point": text(point)}, having(place)


def flats(random):
    """By duality, the lines through a point are the coefficient vectors in a plane."""
    rows = [Matrix([*point, 1]) for point in points(random, random.randint(1, 6))]
    normals = [one.cross(other) for one, other in combinations(rows, 2)]
    expected = {tuple(at for at, row in enumerate(rows) if row.dot(normal) == 0) for normal in normals}
    payload = {"lines": [[str(number) for number in row] for row in rows]}
    return "geometry.compute.flats", payload, having(sorted(map(list, expected)))


def geometry(random):
    """One case for them all, since SymPy takes many times as long as the other peers."""
    kinds = [orientation, collinear_or_concyclic, circumcircle, distance_or_midpoint, lines, segments, projection]
    return random.choice([*kinds, hull, polygon, flats])(random)


CASES = [geometry]
