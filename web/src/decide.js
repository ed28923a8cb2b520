// The calls that decide a claim. The verdict is always the whole result of one of them.

import { Stopped } from "./engine.js";
import { invoke } from "./kernel.js";
/** @import { Engine } from "./engine.js" */

/** In a claim's canonical text, a domain with no end. A wrong guess costs time or a verdict, and never changes one. */
const ENDLESS = /\b(naturals|integers|rationals|primes)\b|\.\.(?![\w(-])/;

/**
 * @param {string} id
 * @param {string} claim
 * @param {Mode} mode
 * @returns {Call}
 */
function claimCall(id, claim, mode = "VERIFY") {
  return { id, payload: `{"claim": ${JSON.stringify(claim)}}`, mode };
}

/**
 * @param {Engine} engine
 * @param {string} claim
 */
export function readClaim(engine, claim) {
  return invoke(engine, claimCall("claim.validate", claim, "EXPLORE"));
}

/**
 * Whether trying every case may decide what this search left open.
 * @param {Result} search
 * @param {string} canonical
 */
function mayBeExhausted({ conclusion, execution, scope = "" }, canonical) {
  if (conclusion !== "UNKNOWN" || execution?.status !== "COMPLETED" || scope.includes("undecided")) return false;
  return scope.startsWith("Tried all") || !ENDLESS.test(canonical);
}

/**
 * Looks for a counterexample where the claim begins with `forall`, and else, or then, tries every case.
 * @param {Engine} engine
 * @param {string} claim
 * @param {(stage: string) => void} onStage
 */
export async function decide(engine, claim, onStage) {
  const attempt = async (/** @type {string} */ id, /** @type {string} */ stage) => {
    const call = claimCall(id, claim);
    onStage(stage);
    return { call, reply: await invoke(engine, call, (name) => name === "checking" && onStage(name)) };
  };
  const reading = await readClaim(engine, claim);
  const { value: canonical, variables } = ("output" in reading && reading.output) || {};
  // A claim that cannot be read is refused there too.
  if (!Array.isArray(variables) || variables.length === 0) return attempt("claim.verify", "deciding");
  const search = await attempt("witness.find", "looking for a counterexample");
  if ("error" in search.reply || !mayBeExhausted(search.reply, String(canonical))) return search;
  return attempt("claim.verify", "trying every case").catch((error) => {
    if (error instanceof Stopped) return search;
    throw error;
  });
}
