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
export function picture(caption, shapes) {
  return figure(
    caption,
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": caption }, ...shapes),
  );
}

/**
 * Centres the points in a picture, at one scale for both axes and with y upwards.
 * @param {number[][]} points
 */
export function fitted(points) {
  const [across, up] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, extent: high - low };
  });
  const fit = Math.min((WIDTH - 2 * MARGIN) / across.extent, (HEIGHT - 2 * MARGIN) / up.extent);
  const scale = Number.isFinite(fit) ? fit : 1;
  return points.map(([x, y]) => [WIDTH / 2 + (x - across.middle) * scale, HEIGHT / 2 - (y - up.middle) * scale]);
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
