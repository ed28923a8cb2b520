// A graph, with the colouring, walk, vertices and edges that the fields beside it pick out.

import { svg } from "./dom.js";
import { coloured, figure, fitted, picture } from "./figure.js";
import { hasseDiagram } from "./hasse.js";
import { layOut } from "./layout.js";
import { grouped, shortened, spaced } from "./text.js";
import { isGrid, isObject, isScalar } from "./values.js";

const [MOST_VERTICES, MOST_EDGES] = [150, 2000];

/** A list of degrees or distances can look like a list of vertices, so the name must say what it is. */
const WALK = /(^|_)(path|cycle|walk|trail|circuit|tour|chain)$/;
const VERTEX_SET = /(^|_)(set|subset|clique|cover|cut|separator|core|side|barrier|vertices|antichain)$/;
const PARTITION = /^(parts|components|orbits|chains|antichains)$/;

/** @typedef {{vertices: number | (string | number)[], edges: Json[][], directed?: Json}} Graph */

/**
 * @param {unknown} value
 * @returns {value is Graph}
 */
export function isGraph(value) {
  if (!isObject(value) || !Array.isArray(value.edges) || !value.edges.every(Array.isArray)) return false;
  const { vertices } = value;
  return Array.isArray(vertices) ? vertices.every(isScalar) : Number.isInteger(vertices) && Number(vertices) >= 0;
}

/**
 * What the fields beside a graph pick out in it. A field that does not fit the graph picks out nothing.
 * @param {string[]} labels
 * @param {number[][]} edges
 * @param {(from: number, to: number) => string} key
 * @param {JsonObject} beside
 */
function marksOf(labels, edges, key, beside) {
  const [indices, known] = [new Map(labels.map((label, at) => [label, at])), new Set(edges.map(([a, b]) => key(a, b)))];
  const indexOf = (/** @type {Json} */ label) => (isScalar(label) ? (indices.get(String(label)) ?? -1) : -1);
  const marks = { colours: /** @type {number[]} */ ([]), vertices: new Set(), edges: new Set(), legend: [""] };
  const markEdges = (/** @type {string} */ name, /** @type {number[][]} */ pairs) => {
    if (!pairs.every(([from, to]) => known.has(key(from, to)))) return;
    pairs.forEach(([from, to]) => marks.edges.add(key(from, to)));
    marks.legend.push(`Thick edges: ${spaced(name)}.`);
  };
  for (const [name, value] of Object.entries(beside)) {
    if (/^colou?ring$/.test(name)) {
      const given = isObject(value) ? labels.map((label) => value[label]) : value;
      if (!Array.isArray(given) || given.length !== labels.length || !given.every(isScalar)) continue;
      const palette = [...new Set(given.map(String))];
      marks.colours = given.map((colour) => palette.indexOf(String(colour)));
      marks.legend.push(`Colours: ${palette.length}.`);
    } else if (PARTITION.test(name) && Array.isArray(value) && value.every(Array.isArray)) {
      const colours = labels.map(() => -1);
      value.forEach((part, colour) => part.map(indexOf).forEach((vertex) => (colours[vertex] = colour)));
      if (colours.includes(-1)) continue;
      marks.colours = colours;
      marks.legend.push(`Colours: ${spaced(name)}.`);
    } else if (isGrid(value) && value[0].length === 2 && !["paths", "distances"].includes(name)) {
      markEdges(
        name,
        value.map((pair) => pair.map(indexOf)),
      );
    } else if (Array.isArray(value) && value.length > 0 && value.every((label) => indexOf(label) >= 0)) {
      const listed = value.map(indexOf);
      if (WALK.test(name)) {
        if (name.endsWith("cycle") && listed[0] !== listed.at(-1)) listed.push(listed[0]);
        markEdges(
          name,
          listed.slice(1).map((to, at) => [listed[at], to]),
        );
      } else if (VERTEX_SET.test(name)) {
        listed.forEach((vertex) => marks.vertices.add(vertex));
        marks.legend.push(`Ringed vertices: ${spaced(name)}.`);
      }
    }
  }
  return marks;
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} radius of a vertex
 * @param {boolean} directed
 */
function edgePath([x, y], [toX, toY], radius, directed) {
  const length = Math.hypot(toX - x, toY - y);
  if (length === 0) return `M${x} ${y}c${-3 * radius} ${-3.5 * radius} ${3 * radius} ${-3.5 * radius} 0 0`;
  if (!directed) return `M${x} ${y}L${toX} ${toY}`;
  const [alongX, alongY] = [(toX - x) / length, (toY - y) / length];
  const back = (/** @type {number} */ by, /** @type {number} */ aside) =>
    `${toX - alongX * by - alongY * aside} ${toY - alongY * by + alongX * aside}`;
  return `M${x} ${y}L${back(radius + 2, 0)}M${back(radius + 10, 4.5)}L${back(radius + 2, 0)}L${back(radius + 10, -4.5)}`;
}

/**
 * An edge that ran straight through a third vertex would read as two edges, so it bends around.
 * @param {number[][]} places
 * @param {number[]} edge
 * @param {number} radius of a vertex
 */
function detour(places, [from, to], radius) {
  const [[x, y], [toX, toY]] = [places[from], places[to]];
  const length = Math.hypot(toX - x, toY - y);
  const [alongX, alongY] = [(toX - x) / length, (toY - y) / length];
  const isInTheWay = (/** @type {number[]} */ [otherX, otherY], /** @type {number} */ at) => {
    const [along, aside] = [
      (otherX - x) * alongX + (otherY - y) * alongY,
      (otherX - x) * alongY - (otherY - y) * alongX,
    ];
    return at !== from && at !== to && along > 0 && along < length && Math.abs(aside) < radius / 2;
  };
  const bend = `${(x + toX) / 2 - 5 * radius * alongY} ${(y + toY) / 2 + 5 * radius * alongX}`;
  return places.some(isInTheWay) ? `M${x} ${y}Q${bend} ${toX} ${toY}` : undefined;
}

/**
 * @param {Graph} graph
 * @param {JsonObject} beside
 * @param {boolean} isPoset whether to draw the Hasse diagram of the order that the arcs generate
 */
export function drawGraph({ vertices, edges: given, directed }, beside, isPoset) {
  const order = Array.isArray(vertices) ? vertices.length : vertices;
  const size = isPoset
    ? `Elements: ${grouped(order)}, each above those that it covers.`
    : `Vertices: ${grouped(order)}. Edges: ${grouped(given.length)}.`;
  if (order > MOST_VERTICES || given.length > MOST_EDGES) return figure(`${size} This graph is too large to draw.`);
  const labels = Array.from({ length: order }, (_, at) => String(Array.isArray(vertices) ? vertices[at] : at));
  const pairs = given.map(([from, to]) => [from, to].map((end) => labels.indexOf(String(end))));
  if (order === 0 || pairs.flat().includes(-1)) return undefined;
  const { edges, points, isCrowded } = isPoset
    ? hasseDiagram(order, pairs)
    : { edges: pairs, points: layOut(order, pairs), isCrowded: order > 30 };

  const key = (/** @type {number} */ from, /** @type {number} */ to) =>
    String(directed === true || from < to ? [from, to] : [to, from]);
  const marks = marksOf(labels, edges, key, beside);
  const [places, radius] = [points.map(fitted(points)), isCrowded ? 5 : 12];
  const edge = (/** @type {number[]} */ [from, to]) => {
    const bent = isPoset ? detour(places, [from, to], radius) : undefined;
    const d = bent ?? edgePath(places[from], places[to], radius, directed === true && !isPoset);
    return svg("path", { class: marks.edges.has(key(from, to)) ? "edge marked" : "edge", d });
  };
  const vertex = (/** @type {number[]} */ [x, y], /** @type {number} */ at) => {
    const node = svg(
      "g",
      { class: marks.vertices.has(at) ? "vertex marked" : "vertex" },
      svg("title", {}, shortened(labels[at], 200)),
      marks.vertices.has(at) && svg("circle", { class: "ring", cx: x, cy: y, r: radius + 4.5 }),
      svg("circle", { cx: x, cy: y, r: radius }),
      !isCrowded && svg("text", { x, y }, shortened(labels[at], 3)),
    );
    return marks.colours.length > 0 ? coloured(node, marks.colours[at]) : node;
  };
  return picture(size + marks.legend.join(" "), [...edges.map(edge), ...places.map(vertex)]);
}
