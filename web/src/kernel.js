// The kernel's tools, through an engine.

import { save } from "./dom.js";
/** @import { Engine } from "./engine.js" */

/**
 * @param {Engine} engine
 * @returns {Promise<Capability[]>}
 */
export async function loadCatalog(engine) {
  return JSON.parse(await engine.ask({ kernel: "catalog" })).capabilities;
}

/**
 * @param {Engine} engine
 * @param {string} query
 * @returns {Promise<{capability_id: string, weak?: boolean}[]>}
 */
export async function search(engine, query) {
  const describe = JSON.stringify({ query, limit: 20 });
  return JSON.parse(await engine.ask({ kernel: { describe } })).structuredContent.matches;
}

/**
 * @param {Engine} engine
 * @param {Call} call
 * @param {(stage: string) => void} [onStage]
 * @returns {Promise<Result | {error: Problem}>}
 */
export async function invoke(engine, { id, payload, mode, seconds }, onStage) {
  const text = JSON.stringify({ capability_id: id, payload, mode, view: "FULL", timeout_seconds: seconds });
  return JSON.parse(await engine.ask({ kernel: { invoke: text } }, onStage)).structuredContent;
}

/**
 * A result's input as the kernel read it, unless it is too large to show.
 * @param {Engine} engine
 * @param {Result} result
 * @returns {Promise<JsonObject | undefined>}
 */
export async function inputOf(engine, { result_uri }) {
  return result_uri ? JSON.parse(await engine.ask({ kernel: { input: result_uri } }))?.content : undefined;
}

/**
 * @param {Engine} engine
 * @param {string} id
 * @param {string} recordUri
 */
export async function saveEvidence(engine, id, recordUri) {
  save(`${id}.evidence.json`, await engine.ask({ kernel: { export: recordUri } }));
}
