// What the claims of a file come to, a row for each.

import { evidenceButton } from "./buttons.js";
import { html } from "./dom.js";
import { grouped, shortened } from "./text.js";
import { omission } from "./typeset.js";
import { isObject, showWitness } from "./values.js";
import { badge } from "./verdict.js";
/** @import { Engine } from "./engine.js" */

const MOST_ROWS = 200;

/** @param {Capability} capability */
export function reportsOnClaims({ domain, output_schema }) {
  return domain === "spec" && output_schema.properties?.value.items?.properties?.status !== undefined;
}

/**
 * @param {ClaimRow[]} rows
 * @param {Engine} engine
 */
export function claimsTable(rows, engine) {
  const line = (/** @type {string | undefined} */ text) => text && html("p", { class: "help" }, shortened(text, 600));
  const row = (/** @type {ClaimRow} */ { file, name, status, witness, scope, proof, note, record_uri }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("code", {}, shortened(name, 80)), line(file)),
      html("td", {}, badge(status), record_uri && badge("VERIFIED")),
      html(
        "td",
        {},
        isObject(witness) && showWitness(witness),
        ...[scope, proof && `Proof: ${proof}.`, note].map(line),
        record_uri && evidenceButton(engine, name, record_uri),
      ),
    );
  const heads = ["Claim", "Status", "How"].map((title) => html("th", { scope: "col" }, title));
  return [
    html("table", { class: "claims" }, html("tr", {}, ...heads), ...rows.slice(0, MOST_ROWS).map(row)),
    rows.length > MOST_ROWS && omission(`and ${grouped(rows.length - MOST_ROWS)} more`),
  ];
}
