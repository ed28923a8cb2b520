// A result as a person reads it. Green is kept for VERIFIED, which only a checker's report holds.

import { button, html } from "./dom.js";
import { drawingsOf } from "./drawings.js";
import { Stopped } from "./engine.js";
import { capitalised, shortened, spaced } from "./text.js";
import { fieldSchema, isUntyped, showFields } from "./values.js";

const MEANINGS = {
  TRUE: "The claim holds.",
  FALSE: "The claim fails.",
  UNKNOWN: "Nothing is concluded, either way.",
  VERIFIED: "An independent checker accepted the evidence.",
  COMPUTED: "Computed exactly, but not independently checked.",
  HEURISTIC: "Nothing was checked.",
  REFUTED: "The claim has a counterexample.",
  TESTED: "No counterexample was found, which proves nothing.",
  PROVEN: "The claim holds in every case.",
};

/** Only where raising it cannot change the meaning, as it would in `2^3^2` or `2^0.5`. */
const PLAIN_EXPONENT = /(?<!\^−?\w+)\^(−?\d+)(?![\w^!]|\.\d)/;

/** @type {Result} */
const NO_VERDICT = { conclusion: "UNKNOWN", assurance: { level: "HEURISTIC" } };

/** @param {keyof typeof MEANINGS} word */
export function badge(word) {
  return html("span", { class: `badge ${word.toLowerCase()}`, title: MEANINGS[word] }, word);
}

/** @param {Result} result */
export function badges({ conclusion, assurance }) {
  return html("span", { class: "badges" }, badge(conclusion), badge(assurance.level));
}

/**
 * The checker's own sentence, with exponents raised and signs in their proper glyphs.
 * @param {string} claim
 */
export function claimInWords(claim) {
  // Quoted text must stay as it is.
  if (claim.includes('"')) return html("p", { class: "claim" }, claim);
  const signed = claim.replaceAll(" -> ", " ↦ ").replace(/(?<=^|[ ([^])-(?=[ \w(])/g, "−");
  const pieces = signed.replace(/(?<=[\w)])\*(?=[\w(])/g, "·").split(PLAIN_EXPONENT);
  return html("p", { class: "claim" }, ...pieces.map((piece, index) => (index % 2 ? html("sup", {}, piece) : piece)));
}

/**
 * @param {string} message
 * @param {string} [fix]
 */
export function notice(message, fix) {
  const said = html("p", {}, shortened(capitalised(message), 2000));
  return html("div", { class: "notice" }, said, fix && html("p", { class: "fix" }, shortened(fix, 2000)));
}

/** @param {Result} result */
function summary({ assurance, execution }) {
  const how = assurance.method ? `Checked by ${spaced(assurance.method)}` : MEANINGS[assurance.level].slice(0, -1);
  if (!execution) return how;
  const { runtime_ms } = execution;
  return `${how} · ${runtime_ms < 1000 ? `${runtime_ms || "under 1"} ms` : `${(runtime_ms / 1000).toFixed(1)} s`}`;
}

/**
 * @param {Result} result
 * @param {Child} input
 */
function particulars({ assurance, claim_digest, result_uri }, input) {
  const facts = { checker: assurance.checker, "claim digest": claim_digest, result: result_uri };
  const rows = Object.entries(facts).flatMap(([name, text]) =>
    text ? [html("div", {}, html("dt", {}, name), html("dd", {}, html("code", {}, text)))] : [],
  );
  const title = input ? "The input as read, and digests" : "Checker and digests";
  return (
    rows.length > 0 && html("details", {}, html("summary", {}, title), input, html("dl", { class: "fields" }, ...rows))
  );
}

/**
 * What a result's `value` is, such as `factorization`. Empty for a value about which nothing is claimed.
 * @param {Result} result
 * @param {Capability} [capability]
 */
function subjectOf({ assurance, claim_digest }, capability) {
  if (capability?.domain === "witness") return "counterexample";
  const isOwn = capability && !isUntyped(fieldSchema(capability.output_schema, "value"));
  const id = isOwn ? capability.capability_id : (assurance.checker?.split("@")[0] ?? (claim_digest && "value"));
  return /(\w+?)(\.verify)?$/.exec(id ?? "")?.[1] ?? "";
}

/**
 * @param {Result} result
 * @param {Capability} [capability]
 * @param {JsonObject} [input]
 */
function drawnAndTypeset(result, capability, input) {
  const { output = {} } = result;
  if (result.conclusion === "UNKNOWN" && Object.values(output).every((value) => value === null)) return [];
  const subject = subjectOf(result, capability);
  const schema = { properties: { ...capability?.input_schema.properties, ...capability?.output_schema.properties } };
  return [
    ...drawingsOf({ ...input, ...output }, schema, subject, capability?.domain),
    showFields(output, capability?.output_schema, subject),
  ];
}

/**
 * @param {Result} result
 * @param {{capability?: Capability, input?: JsonObject, answer?: Child[], footer?: Child[]}} about
 */
export function resultCard(result, { capability, input, answer, footer = [] } = {}) {
  const { claim, scope, obligations = [], diagnostics = [] } = result;
  const shown = answer ?? drawnAndTypeset(result, capability, input);
  return html(
    "article",
    { class: `card result ${result.assurance.level.toLowerCase()}` },
    html("header", {}, badges(result), html("span", { class: "summary" }, summary(result))),
    claim && html("section", {}, html("h3", {}, "Claim"), claimInWords(claim), html("p", { class: "scope" }, scope)),
    ...diagnostics.map(({ message, fix }) => notice(message, fix)),
    ...obligations.map((obligation) => notice(obligation)),
    shown.length > 0 && html("section", { class: "answer" }, ...shown),
    particulars(result, input && showFields(input, capability?.input_schema)),
    footer.some(Boolean) && html("footer", {}, ...footer),
  );
}

/**
 * For work that ended with no report.
 * @param {unknown} error
 */
export function failureCard(error) {
  const cause = error instanceof Error ? error.message : String(error);
  const message = error instanceof Stopped ? "Stopped before it finished." : cause;
  return resultCard({ ...NO_VERDICT, diagnostics: [{ code: "unfinished", message }] });
}

/**
 * Shows the stage and the time of work in hand until its card takes the place.
 * @param {HTMLElement} place
 * @param {() => void} stop
 * @param {(onStage: (stage: string) => void) => Promise<Element>} work
 * @param {number} [allowed] in seconds
 */
export async function showProgress(place, stop, work, allowed) {
  const [stage, clock] = [html("strong", {}, "Working"), html("span", { class: "summary", "aria-hidden": "true" })];
  const bar = html("progress", { max: allowed, "aria-label": "Time used" });
  const stopButton = button("Stop", stop, { class: "stop", "aria-keyshortcuts": "Escape" });
  const card = html("div", { class: "card progress" }, html("header", {}, stage, clock, stopButton), bar);
  const started = performance.now();
  const timer = setInterval(() => {
    const seconds = (performance.now() - started) / 1000;
    clock.textContent = `${seconds.toFixed(1)} s${allowed ? ` of ${allowed} s` : ""}`;
    if (allowed) bar.value = seconds;
  }, 100);
  const onKey = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && stop();
  addEventListener("keydown", onKey);
  place.replaceChildren(card);
  const outcome = await work((name) => (stage.textContent = capitalised(name))).catch(failureCard);
  clearInterval(timer);
  removeEventListener("keydown", onKey);
  // Later work may have taken the place, and then this card is in no page.
  card.replaceWith(outcome);
}
