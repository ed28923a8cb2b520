// The table of a binary operation on 0, …, n − 1.

import { html } from "./dom.js";
import { coloured, figure } from "./figure.js";
import { isGrid } from "./values.js";

const LARGEST_ORDER = 32;

/**
 * @param {unknown} value
 * @returns {value is (string | number)[][]}
 */
export function isOperation(value) {
  if (!isGrid(value) || value.length !== value[0].length) return false;
  return value.every((row) => row.every((entry) => /^\d+$/.test(String(entry)) && Number(entry) < value.length));
}

/** @param {(string | number)[][]} rows */
export function drawOperation(rows) {
  const caption = `An operation on ${rows.length} elements: row ∗ column.`;
  if (rows.length > LARGEST_ORDER) return figure(`${caption} It is too large to draw.`);
  const heads = rows.map((_, column) => html("th", { scope: "col" }, String(column)));
  const cell = (/** @type {string | number} */ entry) => coloured(html("td", {}, String(Number(entry))), Number(entry));
  const body = rows.map((row, at) => html("tr", {}, html("th", { scope: "row" }, String(at)), ...row.map(cell)));
  return figure(caption, html("table", { class: "operation" }, html("tr", {}, html("th", {}, "∗"), ...heads), ...body));
}
