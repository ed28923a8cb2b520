// A JSON value as mathematics, by its kind and shape. However large it is, only so much reaches the page.

import { html, mathml } from "./dom.js";
import { grouped, shortened, spaced } from "./text.js";
import { expression, fenced, formula, matrix, omission, operator, typeset, verbatim } from "./typeset.js";

/** About how many characters of one value are shown. */
const ROOM = 3000;
const MATRIX_SIDE = 12;
const DEEPEST_LIST = 6;

/** @typedef {{left: number, depth: number}} Room */

/**
 * @param {unknown} value
 * @returns {value is JsonObject}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} value
 * @returns {value is string | number}
 */
export function isScalar(value) {
  return typeof value === "string" || typeof value === "number";
}

/**
 * @param {unknown} value
 * @returns {value is (string | number)[][]}
 */
export function isGrid(value) {
  if (!Array.isArray(value) || !(value[0]?.length > 0)) return false;
  return value.every((row) => Array.isArray(row) && row.length === value[0].length && row.every(isScalar));
}

/**
 * Whether the schema allows anything, so that only the value's shape can tell what it is.
 * @param {Schema} schema
 */
export function isUntyped(schema) {
  return !schema.type && !schema["x-kind"];
}

/**
 * @param {Schema} schema of an object
 * @param {string} name
 * @returns {Schema}
 */
export function fieldSchema({ properties = {}, additionalProperties }, name) {
  if (Object.hasOwn(properties, name)) return properties[name];
  return typeof additionalProperties === "object" ? additionalProperties : {};
}

/**
 * Shows the items in turn while there is room, and then says how many are left.
 * @template T
 * @param {T[]} items
 * @param {Room} room
 * @param {(item: T, index: number) => Element} show
 */
function whileRoom(items, room, show) {
  const shown = [];
  for (const [index, item] of items.entries()) {
    if (room.left <= 0) return [...shown, omission(`and ${grouped(items.length - index)} more`)];
    room.left -= 8;
    shown.push(show(item, index));
  }
  return shown;
}

/**
 * @param {(string | number)[][]} rows
 * @param {Room} room
 */
function showMatrix(rows, room) {
  const [height, width] = [rows.length, rows[0].length];
  const limit = Math.max(24, Math.floor((2 * ROOM) / (Math.min(height, MATRIX_SIDE) * Math.min(width, MATRIX_SIDE))));
  const cells = rows.slice(0, MATRIX_SIDE).map((row) => {
    const shown = row.slice(0, MATRIX_SIDE).map((entry) => expression(entry, limit));
    return width > MATRIX_SIDE ? [...shown, operator("⋯")] : shown;
  });
  if (height > MATRIX_SIDE) cells.push(cells[0].map((_, column) => operator(column < MATRIX_SIDE ? "⋮" : "⋱")));
  room.left -= 8 * cells.length * cells[0].length;
  const size = Math.max(height, width) > MATRIX_SIDE && omission(`${grouped(height)} × ${grouped(width)}`);
  return html("span", { class: width > 5 ? "flow wide" : "flow" }, formula(matrix(cells)), size);
}

/** @param {Element[]} items */
function withCommas(items) {
  const separated = items.map((item, index) => html("span", {}, item, index < items.length - 1 && ","));
  return html("span", { class: "flow commas" }, ...separated);
}

/** @param {string[]} parts the whole text, a bracket, the two ends, and a bracket */
function showInterval([, open, low, high, close]) {
  const end = (/** @type {string} */ text) => expression(text.replace("-infinity", "−∞").replace("infinity", "∞"));
  return formula(fenced(open + close, [end(low), end(high)]));
}

/** @param {Json} literal */
function showLiteral(literal) {
  const variable = expression(`x${Math.abs(Number(literal))}`);
  return Number(literal) < 0 ? mathml("mrow", {}, operator("¬"), variable) : variable;
}

/**
 * @param {Json[][]} clauses
 * @param {Room} room
 */
function showClauses(clauses, room) {
  const clause = (/** @type {Json[]} */ literals, /** @type {number} */ index) => {
    const shown = literals.slice(0, MATRIX_SIDE).map(showLiteral);
    if (literals.length > MATRIX_SIDE) shown.push(operator("⋯"));
    room.left -= 8 * shown.length;
    const disjunction = mathml("mrow", {}, ...shown.flatMap((literal, at) => [at > 0 && operator("∨"), literal]));
    return formula(index > 0 && operator("∧", { form: "infix" }), fenced("()", [disjunction]));
  };
  return html("span", { class: "flow" }, ...whileRoom(clauses, room, clause));
}

/**
 * @param {Json[]} items
 * @param {Schema} schema
 * @param {Room} room
 */
function showList(items, schema, room) {
  const [kind, each] = [schema["x-kind"], schema.items ?? {}];
  if (items.length === 0) return html("span", { class: "word" }, "empty");
  if (kind === "cnf" && items.every((item) => Array.isArray(item) && item.every(Number.isInteger))) {
    return showClauses(/** @type {Json[][]} */ (items), room);
  }
  if (kind === "model" && items.every(Number.isInteger)) {
    return withCommas(whileRoom(items, room, (item) => formula(showLiteral(item))));
  }
  const isPairs = items.length > 2 && Array.isArray(items[0]) && items[0].length === 2;
  const isMatrix = kind === "matrix" || (isUntyped(schema) && !isPairs) || each.items?.["x-kind"] === "polynomial";
  if (isMatrix && isGrid(items)) return showMatrix(items, room);
  const isText = (each.type === "string" && kind !== "variables") || each["x-kind"] === "vertex";
  if (items.length <= MATRIX_SIDE && items.every(isScalar) && items.join().length <= 60 && !isText) {
    room.left -= 8 * items.length;
    return formula(
      fenced(
        "[]",
        items.map((item) => expression(item)),
      ),
    );
  }
  const inner = kind === "variables" ? {} : each;
  const isShort = (/** @type {Json} */ item) =>
    isScalar(item) ? String(item).length <= 16 : Array.isArray(item) && item.length <= 4 && item.every(isScalar);
  const shown = whileRoom(items, room, (item) => showIn(item, inner, room));
  if (!items.slice(0, shown.length).every(isShort)) return html("span", { class: "stack" }, ...shown);
  const list = withCommas(shown);
  // Without brackets, lists that stand side by side would read as one.
  if (room.depth > 1) {
    list.firstElementChild?.prepend("[");
    list.lastElementChild?.append("]");
  }
  return list;
}

/**
 * @param {JsonObject} fields
 * @param {Schema} schema
 * @param {Room} room
 */
function showObject(fields, schema, room) {
  const row = (/** @type {string} */ name) => {
    const content = showIn(fields[name], fieldSchema(schema, name), room);
    return html("div", {}, html("dt", {}, shortened(name, 40)), html("dd", {}, content));
  };
  return html("dl", { class: "fields" }, ...whileRoom(Object.keys(fields), room, row));
}

/**
 * @param {Json} value
 * @param {Schema} schema
 * @param {Room} room
 * @returns {Element}
 */
function showIn(value, schema, room) {
  if (isScalar(value)) {
    const [text, limit] = [String(value), Math.min(Math.max(room.left, 120), ROOM / 2)];
    room.left -= Math.min(text.length, limit);
    const interval = schema["x-kind"] === "interval" && text.length <= 120 && /^([[(])(.*), (.*)([\])])$/.exec(text);
    if (interval) return showInterval(interval);
    if (text === "infinity") return html("span", { class: "word" }, text);
    const isText = schema["x-kind"]
      ? ["bytes", "claim", "cnf", "expression", "graph", "vertex"].includes(schema["x-kind"])
      : [schema.type].flat()[0] === "string";
    return isText ? verbatim(text, limit) : typeset(text, limit);
  }
  if (value === null || typeof value === "boolean") return html("span", { class: "word" }, String(value ?? "none"));
  if (room.depth >= DEEPEST_LIST) return omission("…");
  room.depth++;
  const shown = Array.isArray(value) ? showList(value, schema, room) : showObject(value, schema, room);
  room.depth--;
  return shown;
}

/**
 * @param {Json} value
 * @param {Schema} schema
 */
export function showValue(value, schema = {}) {
  return showIn(value, schema, { left: ROOM, depth: 0 });
}

/**
 * Pairs of a factor and its multiplicity, as a product.
 * @param {(string | number)[][]} pairs
 */
function showFactors(pairs) {
  const room = { left: ROOM, depth: 0 };
  const power = (/** @type {(string | number)[]} */ [factor, multiplicity], /** @type {number} */ index) => {
    const base = /^\w+$/.test(String(factor)) ? factor : `(${factor})`;
    const shown = showIn(String(multiplicity) === "1" ? base : `${base}^${multiplicity}`, {}, room);
    return html("span", { class: "flow" }, index > 0 && formula(operator("⋅", { form: "infix" })), shown);
  };
  return html("span", { class: "flow" }, ...whileRoom(pairs, room, power));
}

/**
 * @param {JsonObject} graph
 * @param {Json[]} edges
 * @param {Room} room
 */
function describeGraph({ vertices }, edges, room) {
  const order = Array.isArray(vertices) ? vertices.length : Number(vertices);
  const opening = `the graph of order ${order} with ${edges.length > 0 ? "the" : "no"} edges `;
  const edge = (/** @type {Json} */ ends) => html("span", {}, shortened([ends].flat().slice(0, 2).join("–"), 40));
  return html("span", { class: "graph" }, opening, withCommas(whileRoom(edges, room, edge)));
}

/**
 * @param {string} name of a field
 * @param {string} subject what the field `value` holds
 */
export function holdsWitness(name, subject) {
  return name === "value" ? subject === "counterexample" : name === "witness";
}

/**
 * A value for each variable of a claim, as equations.
 * @param {JsonObject} witness
 */
export function showWitness(witness) {
  const room = { left: ROOM, depth: 0 };
  const equation = (/** @type {[string, Json]} */ [name, value]) => {
    const shown =
      isObject(value) && Array.isArray(value.edges) ? describeGraph(value, value.edges, room) : showIn(value, {}, room);
    return html("div", {}, formula(expression(name), operator("=", { form: "infix" })), shown);
  };
  const equations = whileRoom(Object.entries(witness), room, equation);
  return html("div", { class: "witness" }, ...equations, equations.length === 0 && omission("no variables"));
}

/**
 * An input or an output, with the whole room for each field.
 * @param {JsonObject} fields
 * @param {Schema} schema
 * @param {string} subject what the field `value` holds, such as `factorization`
 */
export function showFields(fields, schema = {}, subject = "") {
  const row = (/** @type {[string, Json]} */ [name, value]) => {
    const isProduct = name === "value" && /factorization|square_free/.test(subject) && isGrid(value);
    let content;
    if (holdsWitness(name, subject) && isObject(value)) content = showWitness(value);
    else if (isProduct && value[0].length === 2) content = showFactors(value);
    else content = showValue(value, fieldSchema(schema, name));
    return html("div", { "data-field": name }, html("dt", {}, spaced(name)), html("dd", {}, content));
  };
  return html("dl", { class: "fields" }, ...Object.entries(fields).map(row));
}
