// Where a graph's vertices go. The same graph always gets the same picture.

const ROUNDS = 80;
/** About how many pairs of vertices are looked at in all, which a small graph spends on several starts. */
const WORK = 400_000;

/**
 * @param {number[][]} neighbours
 * @param {number} source
 */
function distancesFrom(neighbours, source) {
  const distances = neighbours.map((_, vertex) => (vertex === source ? 0 : Infinity));
  const queue = [source];
  for (const vertex of queue) {
    for (const next of neighbours[vertex]) {
      if (distances[next] !== Infinity) continue;
      distances[next] = distances[vertex] + 1;
      queue.push(next);
    }
  }
  return distances;
}

/**
 * Stress majorization: each vertex in turn moves to where its distances best match the wanted ones.
 * @param {number[][]} places
 * @param {number[][]} wanted
 */
function relax(places, wanted) {
  let stress = 0;
  for (let round = 0; round < ROUNDS; round++) {
    stress = 0;
    places.forEach(([x, y], vertex) => {
      let [sumX, sumY, total] = [0, 0, 0];
      for (let other = 0; other < places.length; other++) {
        if (other === vertex) continue;
        const dx = x - places[other][0];
        const dy = y - places[other][1];
        const weight = 1 / wanted[vertex][other] ** 2;
        const stretch = wanted[vertex][other] / (Math.sqrt(dx * dx + dy * dy) || 1);
        sumX += weight * (places[other][0] + dx * stretch);
        sumY += weight * (places[other][1] + dy * stretch);
        total += weight;
        stress += (1 / stretch - 1) ** 2;
      }
      places[vertex] = [sumX / total, sumY / total];
    });
  }
  return stress;
}

/**
 * How often an edge runs through a vertex that is not one of its ends, where it reads as two edges.
 * @param {number[][]} places
 * @param {number[][]} edges
 */
function overlaps(places, edges) {
  const apart = (/** @type {number} */ one, /** @type {number} */ other) =>
    Math.hypot(places[one][0] - places[other][0], places[one][1] - places[other][1]);
  const crossed = (/** @type {number[]} */ [from, to]) =>
    places.filter((_, at) => at !== from && at !== to && apart(from, at) + apart(at, to) < 1.03 * apart(from, to));
  return edges.flatMap(crossed).length;
}

/**
 * @param {number} order
 * @param {number[][]} edges
 * @returns {number[][]}
 */
export function layOut(order, edges) {
  if (order === 1) return [[0, 0]];
  /** @type {number[][]} */
  const neighbours = Array.from({ length: order }, () => []);
  for (const [from, to] of edges) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const distances = neighbours.map((_, source) => distancesFrom(neighbours, source));
  const diameter = distances.flat().reduce((most, next) => (next < Infinity ? Math.max(most, next) : most), 1);
  // Components stand a little further apart than the widest is wide.
  const wanted = distances.map((row) => row.map((distance) => Math.min(distance, diameter + 1)));
  const starts = Math.min(24, Math.ceil(WORK / (ROUNDS * order * order)));
  const attempts = Array.from({ length: starts }, (_, start) => {
    // The first start is a circle in the vertices' order, and the others scatter them around it.
    const angles = wanted.map((_, vertex) => (2 * Math.PI * vertex) / order + start * vertex * vertex);
    const places = angles.map((angle) => [(diameter * Math.sin(angle)) / 2, (diameter * Math.cos(angle)) / 2]);
    return { places, cost: relax(places, wanted) + 2 * overlaps(places, edges) };
  });
  return attempts.reduce((best, next) => (next.cost < 0.999 * best.cost ? next : best)).places;
}
