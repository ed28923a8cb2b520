// Evidence files, dropped or chosen, through the checker.

import { fileButton, html } from "./dom.js";
import { shortened } from "./text.js";
import { resultCard, showProgress } from "./verdict.js";
/** @import { Engine } from "./engine.js" */

/**
 * @param {Problem} problem
 * @returns {Problem}
 */
function explained(problem) {
  if (problem.code === "evidence_refused") {
    const fix = "Refused evidence says nothing about the claim, either way.";
    return { ...problem, message: `The evidence is refused: ${problem.message}`, fix };
  }
  if (problem.code !== "checker_unavailable" || !/\blean\b/i.test(problem.message)) return problem;
  const message = "This evidence needs Lean, which a browser cannot run, so nothing was checked.";
  return { ...problem, message, fix: "Run `jacobian replay FILE` on a machine that has Lean." };
}

/**
 * @param {Engine} engine
 * @param {File} file
 * @param {(stage: string) => void} onStage
 */
async function replayed(engine, file, onStage) {
  /** @type {Result} */
  const report = JSON.parse(await engine.ask({ replay: file }, onStage));
  return resultCard({ ...report, diagnostics: report.diagnostics?.map(explained) });
}

/**
 * Takes files that are dropped anywhere on the page.
 * @param {Engine} engine
 * @param {() => void} reveal brings the view onto the page
 * @param {Child} footnote
 * @returns {View}
 */
export function replayView(engine, reveal, footnote) {
  const reports = html("div", { class: "reports", "aria-live": "polite" });
  const replayAll = (/** @type {File[]} */ files) => {
    engine.stop();
    reveal();
    const report = (/** @type {File} */ file) => {
      const place = html("div");
      showProgress(
        place,
        () => engine.stop(),
        (onStage) => replayed(engine, file, onStage),
      );
      return html("section", {}, html("h2", {}, shortened(file.name, 120)), place);
    };
    reports.replaceChildren(...files.map(report));
  };

  const hover = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // A field of a form takes its own files.
    hover(!event.defaultPrevented);
    event.preventDefault();
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    replayAll([...event.dataTransfer.files]);
  });

  const node = html(
    "div",
    { class: "replay" },
    html("h1", {}, "Replay evidence"),
    html(
      "p",
      { class: "lead" },
      "An evidence file holds a claim and all that it takes to check it. The checker ignores the verdict that the " +
        "file states, and runs again here. The file never leaves this browser.",
    ),
    html(
      "div",
      { class: "dropzone" },
      html("strong", {}, "Drop an evidence file here"),
      fileButton("Choose a file", replayAll, { class: "primary", multiple: true }),
      html("span", {}, "To make one: ", html("code", {}, "jacobian export RECORD_URI")),
    ),
    reports,
    html("p", { class: "footnote" }, footnote),
  );
  return { title: "Replay evidence", node };
}
