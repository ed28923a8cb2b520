// Between a payload and what stands in the fields of a form. As on the command line, a field is JSON where it is
// that, and otherwise text for the kernel's notation.

import { isScalar, isUntyped } from "./values.js";

const NOTATIONS = ["integer", "rational", "polynomial", "rational_function"];

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * How many levels of lists stand above the notation, for a field that is typed in it.
 * @param {Schema} schema
 * @returns {number | undefined}
 */
export function listDepth(schema) {
  const kind = schema["x-kind"];
  if (kind) return NOTATIONS.includes(kind) ? 0 : { variables: 1, matrix: 2 }[kind];
  const inner = schema.type === "array" && schema.items ? listDepth(schema.items) : undefined;
  return inner === undefined ? undefined : inner + 1;
}

/**
 * @param {string} text
 * @param {Schema} schema
 * @returns {string} JSON text
 */
export function fieldJson(text, schema) {
  const trimmed = text.trim();
  if (schema.type === "string") return JSON.stringify(text);
  if (schema["x-kind"] === "bytes") return trimmed.startsWith("{") && isJson(trimmed) ? trimmed : JSON.stringify(text);
  if (isUntyped(schema) && isJson(trimmed)) return trimmed;
  if (/^(-?[1-9]\d{0,14}|0|true|false)$/.test(trimmed) || (/^["{]/.test(trimmed) && isJson(trimmed))) return trimmed;
  // The kernel refuses a JSON number that may have been rounded, but reads the same digits exactly as notation.
  const isExact = () => !/\d[.eE]|\d{16}/.test(trimmed.replace(/"[^"]*"/g, ""));
  return trimmed.startsWith("[") && isJson(trimmed) && isExact() ? trimmed : JSON.stringify(trimmed);
}

/**
 * @param {Texts} texts
 * @param {Schema} schema
 * @returns {string} JSON text, without the fields that are blank
 */
export function payloadJson(texts, { properties = {} }) {
  const given = Object.entries(properties).filter(([name]) => texts[name]?.trim());
  return `{${given.map(([name, schema]) => `${JSON.stringify(name)}: ${fieldJson(texts[name], schema)}`).join(", ")}}`;
}

/**
 * @param {Json} value
 * @param {(scalar: string | number) => string} spell
 * @returns {string}
 */
function written(value, spell, separator = ", ") {
  if (Array.isArray(value)) return `[${value.map((item) => written(item, spell)).join(separator)}]`;
  return isScalar(value) ? spell(value) : JSON.stringify(value);
}

/**
 * @param {Json} value
 * @param {Schema} schema
 */
function fieldText(value, schema) {
  if (typeof value === "string" && value.trim() && fieldJson(value, schema) === JSON.stringify(value)) return value;
  const isPlain =
    listDepth(schema) !== undefined && schema["x-kind"] !== "matrix" && !/[{]/.test(JSON.stringify(value));
  const spell = isPlain ? String : JSON.stringify;
  const isTall = schema["x-kind"] === "matrix" || written(value, spell).length > 44;
  const isFlat = Array.isArray(value) && value.every((item) => isScalar(item) && String(item).length < 12);
  return written(value, spell, isTall && !isFlat ? ",\n " : ", ");
}

/**
 * @param {JsonObject} payload
 * @param {Schema} schema
 * @returns {Texts}
 */
export function fieldTexts(payload, { properties = {} }) {
  return Object.fromEntries(Object.entries(payload).map(([name, value]) => [name, fieldText(value, properties[name])]));
}
