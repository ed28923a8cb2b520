// What the drawings share.

import { html, svg } from "./dom.js";

const [WIDTH, HEIGHT, MARGIN] = [520, 320, 44];

/**
 * @param {string} caption
 * @param {Child} content
 */
export function figure(caption, content = undefined) {
  return html("figure", {}, content, html("figcaption", {}, caption));
}

/**
 * @param {string} caption
 * @param {Child[]} shapes
 */
export function picture(caption, shapes, height = HEIGHT) {
  return figure(
    caption,
    svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": caption }, ...shapes),
  );
}

/**
 * The map that centres these points in a picture, at one scale for both axes and with y upwards.
 * @param {number[][]} points
 * @param {number} share of the picture that they fill
 * @returns {(point: number[]) => number[]}
 */
export function fitted(points, share = 1) {
  const [across, up] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, extent: high - low };
  });
  const fit = Math.min((WIDTH - 2 * MARGIN) / across.extent, (HEIGHT - 2 * MARGIN) / up.extent);
  const scale = Number.isFinite(fit) ? share * fit : 1;
  return ([x, y]) => [WIDTH / 2 + (x - across.middle) * scale, HEIGHT / 2 - (y - up.middle) * scale];
}

/** @param {Json} rational */
export function approximate(rational) {
  const [, sign, above = "", below = "1"] = /^(-?)(\d+(?:\.\d+)?)(?:\/(\d+))?$/.exec(String(rational)) ?? [];
  // A float holds about 300 digits, so both terms lose as many of their last ones as it takes.
  const excess = Math.max(0, below.length - 200);
  const leading = (/** @type {string} */ digits) => Number(digits.slice(0, Math.max(0, digits.length - excess)));
  return above ? ((sign ? -1 : 1) * leading(above)) / leading(below) : NaN;
}

/**
 * Gives a node the colour with this number. Steps of the golden angle keep the first few far apart.
 * @template {HTMLElement | SVGElement} T
 * @param {T} node
 * @param {number} colour
 */
export function coloured(node, colour) {
  node.classList.add("coloured");
  node.style.setProperty("--hue", String((265 + colour * 137.5) % 360));
  return node;
}
