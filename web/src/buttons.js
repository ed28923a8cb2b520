// The buttons that take a result off the page.

import { copyButton, reportingButton, save } from "./dom.js";
import { saveEvidence } from "./kernel.js";
/** @import { Engine } from "./engine.js" */

/**
 * @param {Engine} engine the one that holds the record
 * @param {string} name of the file, without its endings
 * @param {string} recordUri
 */
export function evidenceButton(engine, name, recordUri) {
  return reportingButton("Save evidence", "Saved", () => saveEvidence(engine, name, recordUri));
}

/**
 * @param {Engine} engine
 * @param {string} id
 * @param {Result} result
 */
export function resultButtons(engine, id, result) {
  const [{ record_uri }, value] = [result.assurance, result.output?.value];
  return [
    record_uri && evidenceButton(engine, id, record_uri),
    typeof value === "string" && value.includes("\n") && copyButton("Copy text", () => value),
    reportingButton("Save result", "Saved", () => save(`${id}.json`, JSON.stringify(result))),
    copyButton("Copy result", () => JSON.stringify(result)),
  ];
}
