// Points, polygons, segments, lines and circles in the plane. Floating point only places them on the screen.

import { svg } from "./dom.js";
import { approximate, figure, fitted, picture } from "./figure.js";
import { splitList } from "./notation.js";
import { grouped, shortened } from "./text.js";
import { fieldSchema, isGrid, isObject } from "./values.js";

const [MOST_POINTS, MOST_LABELS] = [2000, 12];

/**
 * @typedef {(string | number)[]} Point
 * @typedef {object} Scene
 * @property {Point[]} corners of the polygon
 * @property {Point[]} dots
 * @property {Point[]} [found] the points of the answer
 * @property {Point[][]} [segments]
 * @property {Point[][]} [foundSegments]
 * @property {number[][]} [lines] each as a, b and c in ax + by + c = 0
 * @property {{center: Point, radius: number}} [circle]
 */

/**
 * @param {unknown} value
 * @returns {value is Point[]}
 */
export function isPlanar(value) {
  return (
    isGrid(value) && value[0].length === 2 && value.every((point) => point.map(approximate).every(Number.isFinite))
  );
}

/** @param {string} equation as the kernel writes a line, such as `2*x - y = -1` */
function lineCoefficients(equation) {
  const coefficients = [0, 0, 0];
  equation.split("=").forEach((side, at) => {
    for (const [, sign, size, name] of side.replace(/[ *]/g, "").matchAll(/([-+]?)(?=\w)([\d/]*)([xy]?)/g)) {
      coefficients[name ? "xy".indexOf(name) : 2] += approximate(size || 1) * (sign === "-" ? -1 : 1) * (at ? -1 : 1);
    }
  });
  return coefficients;
}

/**
 * Everything in a call of plane geometry, in one picture.
 * @param {JsonObject} fields
 * @param {Schema} schema
 * @param {string} subject
 */
export function drawGeometry(fields, schema, subject) {
  /** @type {Required<Omit<Scene, "circle">> & Scene} */
  const scene = { corners: [], dots: [], found: [], segments: [], foundSegments: [], lines: [] };
  for (const [name, given] of Object.entries(fields)) {
    const kind = fieldSchema(schema, name)["x-kind"];
    // The kernel writes a list of points as one text.
    const value = kind === "matrix" && typeof given === "string" ? splitList(given, 2) : given;
    const alone = [isObject(value) ? value.center : value];
    if (kind === "line") {
      scene.lines.push(lineCoefficients(String(value)));
    } else if (isPlanar(alone) && (kind === "point" || isObject(value))) {
      (name === "value" || name === "circle" ? scene.found : scene.dots).push(alone[0]);
      if (isObject(value)) scene.circle = { center: alone[0], radius: Math.sqrt(approximate(value.squared_radius)) };
    } else if (name === "edges" && Array.isArray(value) && value.every(isPlanar)) {
      scene.foundSegments.push(...value);
    } else if (!isPlanar(value)) {
      // A picture that lacks a part of the input would mislead.
      if (kind === "matrix" || (kind === "point" && value !== null)) return undefined;
    } else if (name === "polygon" || (name === "value" && subject === "convex_hull")) {
      scene.corners = value;
    } else if (name === "points") {
      scene.dots = scene.dots.concat(value);
    } else {
      (name === "value" ? scene.found : scene.dots).push(...value.slice(0, 2));
      if (value.length === 2) (name === "value" ? scene.foundSegments : scene.segments).push(value);
    }
  }
  const isDrawable = [scene.circle?.radius ?? 0, ...scene.lines.flat()].every(Number.isFinite);
  const isEmpty = scene.corners.length + scene.dots.length + scene.lines.length === 0;
  return isDrawable && !isEmpty ? drawPlane(scene) : undefined;
}

/** @param {Scene} scene */
function captionOf({ corners, dots, found = [], foundSegments = [] }) {
  const polygon = corners.length > 0 && `A polygon through ${grouped(corners.length)} points, in order.`;
  const answer = found.length + foundSegments.length > 0 && "The answer is in red.";
  return [polygon || (dots.length > 0 ? `Points: ${grouped(dots.length)}.` : "Lines."), answer]
    .filter(Boolean)
    .join(" ");
}

/** @param {Scene} scene */
export function drawPlane(scene) {
  const { corners, dots, found = [], segments = [], foundSegments = [], lines = [], circle } = scene;
  const [caption, points] = [captionOf(scene), [...dots, ...corners, ...found]];
  if (points.length > MOST_POINTS) return figure(`${caption} It is too large to draw.`);
  const plain = (/** @type {Point} */ point) => point.map(approximate);
  // Each line is shown where it comes nearest to what is shown before it.
  let near = points.length > 0 ? plain(points[points.length - 1]) : [0, 0];
  const feet = lines.map(([a, b, c]) => {
    const away = (a * near[0] + b * near[1] + c) / (a * a + b * b);
    return (near = [near[0] - a * away, near[1] - b * away]);
  });
  const box = circle ? [-1, 1].map((side) => plain(circle.center).map((at) => at + side * circle.radius)) : [];
  const onScreen = fitted([...points.map(plain), ...feet, ...box], lines.length > 0 ? 0.5 : 1);
  const place = (/** @type {Point} */ point) => onScreen(plain(point));

  const line = (/** @type {number[]} */ [a, b], /** @type {number} */ at) => {
    const [[x, y], reach] = [onScreen(feet[at]), 1000 / Math.hypot(a, b)];
    return svg("path", { class: "stroke", d: `M${x - b * reach} ${y - a * reach}l${2 * b * reach} ${2 * a * reach}` });
  };
  const segment = (/** @type {string} */ kind) => (/** @type {Point[]} */ ends) =>
    svg("path", { class: kind, d: `M${ends.map(place).join("L")}` });
  const dot = (/** @type {string} */ kind) => (/** @type {Point} */ point) =>
    svg("circle", { class: kind, cx: place(point)[0], cy: place(point)[1], r: kind === "found" ? 4.5 : 3.5 });
  const distinct = [...new Map(points.map((point) => [String(point), point])).values()];
  const labelled = [distinct, corners, found].find(({ length }) => length <= MOST_LABELS) ?? [];
  const middle = [0, 1].map((axis) => distinct.reduce((sum, point) => sum + place(point)[axis], 0) / distinct.length);
  const label = (/** @type {Point} */ point) => {
    const [[x, y], text] = [place(point), shortened(`(${point.join(", ").replaceAll("-", "−")})`, 20)];
    const outwards = Math.atan2(y - middle[1], x - middle[0]);
    const beside = { x: x + Math.cos(outwards) * (12 + 3 * text.length), y: y + Math.sin(outwards) * 18 };
    return svg("text", { class: "coordinates", ...beside }, text);
  };
  const [cx, cy] = circle ? place(circle.center) : [];
  return picture(caption, [
    corners.length > 0 && svg("polygon", { points: corners.map(place).join(" ") }),
    lines.length > 0 && svg("svg", { class: "clipped" }, ...lines.map(line)),
    circle && svg("circle", { class: "stroke answered", cx, cy, r: onScreen(box[1])[0] - cx }),
    ...segments.map(segment("stroke")),
    ...foundSegments.map(segment("stroke answered")),
    ...dots.map(dot("dot")),
    ...corners.map(dot("corner")),
    ...found.map(dot("found")),
    ...labelled.map(label),
  ]);
}
