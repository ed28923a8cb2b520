// Finds what is worth drawing in a result, by the kind, name and shape of each field.

import { drawDistribution } from "./bars.js";
import { drawGraph, isGraph } from "./graph.js";
import { drawGeometry, drawPlane, isPlanar } from "./plane.js";
import { drawOperation, isOperation } from "./table.js";
import { shortened, spaced } from "./text.js";
import { fieldSchema, holdsWitness, isObject } from "./values.js";

const MOST_DRAWINGS = 4;

/**
 * @param {JsonObject} fields
 * @param {Schema} schema
 * @param {string} subject
 * @param {string} title the name of these fields together
 * @returns {[string, Element | undefined][]} each drawing after the name of its field
 */
function namedDrawings(fields, schema, subject, title = "", depth = 0) {
  const { value: answer, ...named } = fields;
  const beside = "value" in fields ? { [subject]: answer, ...named } : named;
  if (isGraph(fields)) {
    const marks = Object.entries(beside).filter(([name]) => name !== "vertices" && name !== "edges");
    return [[title, drawGraph(fields, Object.fromEntries(marks), schema["x-kind"] === "poset")]];
  }
  const hasPoset = fieldSchema(schema, "poset")["x-kind"] === "poset" && "poset" in fields;
  /** @type {[string, Element | undefined][]} */
  const drawings = [];
  for (const [name, value] of Object.entries(fields)) {
    const [own, called] = [fieldSchema(schema, name), name === "value" ? spaced(subject) : name];
    const words = `${own["x-kind"]} ${name === "value" ? subject : name}`;
    // A matrix or a factorization can have these shapes too, so shape alone counts only where nothing else is known.
    const isBare = name === "value" && subject === "";
    if ((isBare || /\b(table|operation|countermodel)\b/.test(words)) && isOperation(value)) {
      drawings.push([called, drawOperation(value)]);
    } else if (holdsWitness(name, subject) && isObject(value)) {
      // A user named these variables, so none marks anything in another.
      for (const [variable, graph] of Object.entries(value)) {
        if (isGraph(graph)) drawings.push([variable, drawGraph(graph, {}, false)]);
      }
    } else if (own["x-kind"] === "distribution" && isPlanar(value)) {
      drawings.push([called, drawDistribution(value)]);
    } else if ((isBare || /polygon|hull/.test(words)) && isPlanar(value) && value.length >= 3) {
      const dots = name !== "points" && isPlanar(fields.points) ? fields.points : [];
      drawings.push([called, drawPlane({ corners: value, dots })]);
    } else if (isObject(value) && depth < 2 && !(hasPoset && name === "value" && value.directed)) {
      // A directed graph made from a poset says no more than its Hasse diagram.
      const inner = isGraph(value) ? { ...beside, ...value } : value;
      drawings.push(...namedDrawings(inner, own, subject, called, depth + 1));
    }
    if (drawings.length >= MOST_DRAWINGS) break;
  }
  return drawings.slice(0, MOST_DRAWINGS);
}

/**
 * @param {JsonObject} fields a call's input and output together
 * @param {Schema} schema of those fields
 * @param {string} subject what the field `value` holds, such as `coloring`, if that is known
 * @param {string} [domain] of the capability
 */
export function drawingsOf(fields, schema, subject, domain) {
  if (domain === "geometry") return [drawGeometry(fields, schema, subject)];
  const drawings = namedDrawings(fields, schema, subject);
  return drawings.map(([name, drawing]) => {
    if (name && drawings.length > 1) drawing?.querySelector("figcaption")?.prepend(`${shortened(name, 40)} · `);
    return drawing;
  });
}
