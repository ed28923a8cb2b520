// A list of planar points as a polygon. Floating point only places them on the screen.

import { svg } from "./dom.js";
import { figure, fitted, picture } from "./figure.js";
import { grouped, shortened } from "./text.js";
import { isGrid } from "./values.js";

const [MOST_POINTS, MOST_LABELS] = [2000, 12];

/** @param {string | number} rational */
function approximate(rational) {
  const [, numerator, denominator = 1] = /^(-?\d+(?:\.\d+)?)(?:\/(\d+))?$/.exec(String(rational)) ?? [];
  return Number(numerator) / Number(denominator);
}

/**
 * @param {unknown} value
 * @returns {value is (string | number)[][]}
 */
export function isPlanar(value) {
  return (
    isGrid(value) && value[0].length === 2 && value.every((point) => point.map(approximate).every(Number.isFinite))
  );
}

/**
 * @param {(string | number)[][]} corners
 * @param {(string | number)[][]} others points to show as dots
 */
export function drawPolygon(corners, others) {
  const caption = `A polygon through ${grouped(corners.length)} points, in the order given.`;
  if (corners.length + others.length > MOST_POINTS) return figure(`${caption} It is too large to draw.`);
  const places = fitted([...corners, ...others].map((point) => point.map(approximate)));
  const outline = places.slice(0, corners.length);
  const [middleX, middleY] = [0, 1].map((axis) => outline.reduce((sum, at) => sum + at[axis], 0) / outline.length);
  const label = (/** @type {number[]} */ [x, y], /** @type {number} */ at) => {
    const text = shortened(`(${corners[at].join(", ").replaceAll("-", "−")})`, 20);
    const outwards = Math.atan2(y - middleY, x - middleX);
    const place = { x: x + Math.cos(outwards) * (12 + 3 * text.length), y: y + Math.sin(outwards) * 18 };
    return svg("text", { class: "coordinates", ...place }, text);
  };
  return picture(caption, [
    svg("polygon", { points: outline.join(" ") }),
    ...places.map(([cx, cy], at) => svg("circle", { class: at < corners.length ? "corner" : "dot", cx, cy, r: 3.5 })),
    ...(corners.length <= MOST_LABELS ? outline.map(label) : []),
  ]);
}
