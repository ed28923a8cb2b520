// Notation as MathML.

import { html, mathml } from "./dom.js";
import { outermost, parse } from "./notation.js";
import { grouped, shortened } from "./text.js";
/** @import { Tree } from "./notation.js" */

/** A number with more digits is shown as text, which can wrap. */
const LONGEST_NUMBER = 48;

/** @param {Child[]} parts */
export function formula(...parts) {
  return mathml("math", { displaystyle: "true" }, ...parts);
}

/**
 * @param {string} symbol
 * @param {Attributes} attributes
 */
export function operator(symbol, attributes = {}) {
  return mathml("mo", attributes, symbol);
}

/**
 * @param {string} brackets the opening and the closing one
 * @param {Element[]} items
 */
export function fenced([open, close], items) {
  const separated = items.flatMap((item, index) => (index > 0 ? [operator(","), item] : [item]));
  const stretchy = String(items.some((item) => item.matches("mfrac, mtable, :has(mfrac, mtable)")));
  return mathml("mrow", {}, operator(open, { stretchy }), ...separated, operator(close, { stretchy }));
}

/** @param {Element[][]} rows */
export function matrix(rows) {
  const row = (/** @type {Element[]} */ cells) => mathml("mtr", {}, ...cells.map((cell) => mathml("mtd", {}, cell)));
  return fenced("()", [mathml("mtable", {}, ...rows.map(row))]);
}

/** @param {Tree} tree */
function unbracketed(tree) {
  return tree.type === "brackets" ? tree.inner : tree;
}

/**
 * @param {Tree} tree
 * @returns {boolean}
 */
function needsDotBefore(tree) {
  if (tree.type === "power") return needsDotBefore(tree.left);
  return tree.type === "factorial" ? needsDotBefore(tree.inner) : tree.type === "number";
}

/**
 * @param {{sign: string, term: Tree}} signed
 * @param {number} index
 */
function signedTerm({ sign, term }, index) {
  const shown = sign && operator(sign === "-" ? "−" : sign, { form: index === 0 ? "prefix" : "infix" });
  return mathml("mrow", {}, shown, laidOut(term));
}

/**
 * @param {Tree} tree
 * @returns {Element}
 */
function laidOut(tree) {
  switch (tree.type) {
    case "number":
      return mathml("mn", {}, tree.text);
    case "name": {
      const [letter, index] = [mathml("mi", {}, tree.text[0]), tree.text.slice(1).replace("_", "")];
      return index ? mathml("msub", {}, letter, mathml("mn", {}, index)) : letter;
    }
    case "sum":
      return mathml("mrow", {}, ...tree.terms.map(signedTerm));
    case "product": {
      const times = (/** @type {Tree} */ factor) => operator(needsDotBefore(factor) ? "⋅" : "\u2062");
      return mathml(
        "mrow",
        {},
        ...tree.factors.flatMap((factor, index) => [index > 0 && times(factor), laidOut(factor)]),
      );
    }
    case "fraction":
      return mathml("mfrac", {}, laidOut(unbracketed(tree.left)), laidOut(unbracketed(tree.right)));
    case "power":
      return mathml("msup", {}, laidOut(tree.left), laidOut(unbracketed(tree.right)));
    case "brackets":
      return fenced("()", [laidOut(tree.inner)]);
    case "factorial":
      return mathml("mrow", {}, laidOut(tree.inner), operator("!"));
  }
}

/**
 * One unbreakable piece of MathML, such as a matrix's entry.
 * @param {Json} value
 * @param {number} limit in characters
 */
export function expression(value, limit = 400) {
  const text = String(value);
  const tree = text.length <= limit ? parse(text) : undefined;
  return tree ? laidOut(tree) : mathml("mtext", {}, shortened(text, Math.min(limit, 40)));
}

/** @param {string} what */
export function omission(what) {
  return html("span", { class: "omission" }, what);
}

/**
 * @param {string} text
 * @param {number} limit in characters
 */
export function verbatim(text, limit) {
  const digits = /^-?\d{20,}$/.test(text) && text.length - Number(text.startsWith("-"));
  const shown = text.length > limit ? `${text.slice(0, limit - 20)} … ${text.slice(-20)}` : text;
  const size = digits ? `${grouped(digits)} digits` : text.length > limit && `${grouped(text.length)} characters`;
  return html("span", { class: "flow" }, html("span", { class: "verbatim" }, shown), size && omission(size));
}

/**
 * Browsers break no lines inside MathML, so each term of a sum is a formula of its own.
 * @param {string} text
 * @param {number} limit in characters
 */
export function typeset(text, limit) {
  if (text.length > LONGEST_NUMBER && /^-?\d+(\/\d+)?$/.test(text)) return verbatim(text, limit);
  const end = text.length > limit ? (outermost(text.slice(0, limit), "+-").at(-1) ?? 0) : text.length;
  const tree = parse(text.slice(0, end));
  if (!tree) return verbatim(text, limit);
  const terms = tree.type === "sum" ? tree.terms.map(signedTerm) : [laidOut(tree)];
  const rest = end < text.length && omission(`and ${grouped(text.length - end)} more characters`);
  return html("span", { class: "flow" }, ...terms.map((term) => formula(term)), rest);
}
