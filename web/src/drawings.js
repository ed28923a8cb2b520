// Finds what is worth drawing in a result, by the kind, name and shape of each field.

import { drawGraph, isGraph } from "./graph.js";
import { drawPolygon, isPlanar } from "./polygon.js";
import { drawOperation, isOperation } from "./table.js";
import { fieldSchema, isObject } from "./values.js";

const MOST_DRAWINGS = 4;

/**
 * @param {JsonObject} fields a call's input and output together
 * @param {Schema} schema of those fields
 * @param {string} subject what the field `value` holds, such as `coloring`, if that is known
 * @returns {Element[]}
 */
export function drawingsOf(fields, schema, subject, depth = 0) {
  const { value: answer, ...named } = fields;
  const beside = "value" in fields ? { [subject]: answer, ...named } : named;
  if (isGraph(fields)) {
    const marks = Object.entries(beside).filter(([name]) => name !== "vertices" && name !== "edges");
    return [drawGraph(fields, Object.fromEntries(marks))].filter((drawing) => drawing !== undefined);
  }
  /** @type {Element[]} */
  const drawings = [];
  for (const [name, value] of Object.entries(fields)) {
    const own = fieldSchema(schema, name);
    const words = `${own["x-kind"]} ${name === "value" ? subject : name}`;
    // A matrix or a factorization can have these shapes too, so shape alone counts only where nothing else is known.
    const isBare = name === "value" && subject === "";
    if ((isBare || /\b(table|operation|countermodel)\b/.test(words)) && isOperation(value)) {
      drawings.push(drawOperation(value));
    } else if ((isBare || /polygon|hull/.test(words)) && isPlanar(value) && value.length >= 3) {
      drawings.push(drawPolygon(value, name !== "points" && isPlanar(fields.points) ? fields.points : []));
    } else if (isObject(value) && depth < 2) {
      drawings.push(...drawingsOf(isGraph(value) ? { ...beside, ...value } : value, own, subject, depth + 1));
    }
    if (drawings.length >= MOST_DRAWINGS) break;
  }
  return drawings.slice(0, MOST_DRAWINGS);
}
