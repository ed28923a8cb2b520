// Where the elements of a poset go in its Hasse diagram.

/**
 * @param {number} order
 * @param {number[][]} relations pairs of a lower and an upper element, which generate the order
 */
export function hasseDiagram(order, relations) {
  const below = Array.from({ length: order }, () => /** @type {Set<number>} */ (new Set()));
  for (const [lower, upper] of relations) if (lower !== upper) below[upper].add(lower);
  // A set's loop also visits what is added during it.
  for (const lowers of below) for (const lower of lowers) below[lower].forEach((next) => lowers.add(next));
  const covered = below.map((lowers) => [...lowers].filter((low) => ![...lowers].some((mid) => below[mid].has(low))));

  const [levels, across] = [below.map(() => 0), below.map(() => 0)];
  const upwards = [...below.keys()].sort((one, other) => below[one].size - below[other].size);
  for (const at of upwards) levels[at] = Math.max(-1, ...covered[at].map((lower) => levels[lower])) + 1;
  const rows = [...Map.groupBy(upwards, (at) => levels[at])]
    .sort(([one], [other]) => one - other)
    .map(([, row]) => row);
  const pull = (/** @type {number} */ at) =>
    covered[at].reduce((sum, lower) => sum + across[lower] / covered[at].length, 0);
  for (const row of rows) {
    row
      .sort((one, other) => pull(one) - pull(other))
      .forEach((at, place) => (across[at] = place - (row.length - 1) / 2));
  }
  const [height, width] = [Math.max(1, rows.length - 1), Math.max(2, ...rows.map((row) => row.length)) - 1];
  return {
    edges: covered.flatMap((lowers, upper) => lowers.map((lower) => [lower, upper])),
    points: levels.map((level, at) => [across[at] * Math.min(1.5, (1.8 * height) / width), level]),
    isCrowded: height > 8 || width > 15,
  };
}
