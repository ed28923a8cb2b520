// The claim editor, and below it the counterexample to the Jacobian conjecture as two ordinary calls. Each value and
// verdict shown is the kernel's.

import { evidenceButton } from "./buttons.js";
import { html, mathml, svg } from "./dom.js";
import { invoke } from "./kernel.js";
import { fragmentFor } from "./share.js";
import { expression, fenced, formula, matrix, operator } from "./typeset.js";
import { badge, badges, claimInWords, failureCard } from "./verdict.js";
/** @import { ClaimEditor } from "./editor.js" */
/** @import { Engine } from "./engine.js" */

const POINTS = [
  ["0", "0", "-1/4"],
  ["1", "-3/2", "13/2"],
  ["-1", "3/2", "13/2"],
];

/** @param {Json} point */
function tuple(point) {
  return fenced(
    "()",
    [point].flat().map((coordinate) => expression(coordinate)),
  );
}

/** @param {JsonObject} output */
function showDeterminant({ determinant }) {
  const jacobian = mathml("msub", {}, expression("J"), expression("F"));
  return formula(operator("det", { lspace: 0, rspace: "0.17em" }), jacobian, operator("="), expression(determinant));
}

/** @param {JsonObject} output */
function showCollision({ value, points }) {
  const curves = [16, 50, 84].map((y) => svg("path", { d: `M4 ${y}C50 ${y} 44 50 92 50` }));
  return html(
    "div",
    { class: "collision" },
    html("div", {}, .../** @type {Json[]} */ (points).map((point) => mathml("math", {}, tuple(point)))),
    svg(
      "svg",
      { viewBox: "0 0 100 100", role: "img", "aria-label": "are each sent to" },
      ...curves,
      svg("path", { d: "M85 45L92 50L85 55" }),
    ),
    mathml("math", {}, tuple(value)),
  );
}

/**
 * @param {Engine} engine
 * @param {object} step
 * @param {string} step.claim in short, since the checker's own sentence spells out the whole map
 * @param {string} step.id
 * @param {Promise<JsonObject>} step.payload
 * @param {(output: JsonObject) => Element} step.show
 */
function startStep(engine, { claim, id, payload, show }) {
  const heading = html("h3", {}, claim);
  const waiting = html("p", { class: "summary waiting" }, "Checking…");
  const card = html("article", { class: "step", "aria-live": "polite" }, html("header", {}, heading), waiting);
  const check = async () => {
    const fields = await payload;
    const result = await invoke(engine, { id, payload: JSON.stringify(fields), mode: "VERIFY" });
    if ("error" in result) throw new Error(result.error.message);
    const { record_uri } = result.assurance;
    if (!record_uri) throw new Error(result.diagnostics?.[0].message ?? "The check did not finish.");
    const lines = Object.entries(fields).map(([name, list]) => {
      const items = /** @type {Json[]} */ (list).map((item) => (Array.isArray(item) ? `(${item.join(", ")})` : item));
      return [name, `[${items.join(",\n ")}]`];
    });
    card.replaceChildren(
      html("header", {}, heading, badges(result)),
      html("div", { class: "shown" }, show(result.output ?? {})),
      html("details", {}, html("summary", {}, "The claim in the checker's words"), claimInWords(result.claim ?? "")),
      html(
        "footer",
        {},
        html(
          "a",
          { class: "button small", href: fragmentFor(id, "VERIFY", Object.fromEntries(lines)) },
          "Change the input",
        ),
        evidenceButton(engine, id, record_uri),
        html("span", { class: "summary" }, `${result.execution?.runtime_ms || "under 1"} ms`),
      ),
    );
    performance.mark("result");
  };
  return { card, ended: check().catch((error) => waiting.replaceWith(failureCard(error))) };
}

function legend() {
  /** @type {[Parameters<typeof badge>[0], string][]} */
  const levels = [
    ["VERIFIED", "A small, independent checker accepted the evidence. Anyone can replay it."],
    ["COMPUTED", "An exact algorithm gave the answer, and no checker has seen it yet."],
    ["UNKNOWN", "A search that finds nothing, a timeout or refused evidence proves nothing."],
  ];
  return html(
    "ul",
    { class: "legend" },
    ...levels.map(([word, text]) => html("li", {}, badge(word), html("p", {}, text))),
  );
}

/**
 * @param {Engine} engine
 * @param {ClaimEditor} editor
 * @returns {View & {checked: Promise<unknown>}}
 */
export function landingView(engine, editor) {
  /** @type {Promise<{map: string[]}>} */
  const counterexample = fetch("counterexample.json").then((response) => response.json());
  const definition = html("div", { class: "definition", tabindex: 0, role: "group", "aria-label": "The map F" });
  counterexample.then(({ map }) => {
    const name = formula(expression("F"), tuple(["x", "y", "z"]), operator("=", { form: "infix" }));
    definition.append(name, formula(matrix(map.map((component) => [expression(component)]))));
  });
  const steps = [
    {
      claim: "The Jacobian determinant of F is a nonzero constant",
      id: "polynomial_map.decide.keller",
      payload: counterexample,
      show: showDeterminant,
    },
    {
      claim: "F is injective",
      id: "polynomial_map.collision.verify",
      payload: counterexample.then(({ map }) => ({ map, points: POINTS })),
      show: showCollision,
    },
  ].map((step) => startStep(engine, step));
  const node = html(
    "div",
    { class: "landing" },
    html("h1", {}, "State a claim. ", html("span", {}, "Have it checked.")),
    editor.node,
    html("h2", {}, "The Jacobian conjecture is false"),
    html(
      "p",
      { class: "lead" },
      "It says that a polynomial map with a nonzero constant Jacobian determinant has an " +
        "inverse. Here is a counterexample, checked in your browser as this page loads.",
    ),
    html("section", { class: "card proof" }, definition, ...steps.map(({ card }) => card)),
    legend(),
  );
  const checked = Promise.all(steps.map(({ ended }) => ended));
  return { title: "Mathematics with evidence", node, leave: () => editor.stop(), checked };
}
