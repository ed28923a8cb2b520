// The front door: one line to state a claim, and its verdict.

import { resultButtons } from "./buttons.js";
import { ClaimLine } from "./claim-line.js";
import { decide, readClaim } from "./decide.js";
import { button, copyButton, html } from "./dom.js";
import { drawingsOf } from "./drawings.js";
import { EXAMPLE_CLAIMS, languageReference } from "./language.js";
import { commandFor, fragmentFor, isShareable } from "./share.js";
import { isObject, showWitness } from "./values.js";
import { resultCard, showProgress } from "./verdict.js";
/** @import { Engine } from "./engine.js" */

/** So long a pause in the typing, in milliseconds, has the claim read. */
const PAUSE = 400;

/**
 * The case that settles a claim. The badges say all else.
 * @param {Result} result
 */
function settlingCase({ claim = "", conclusion, output = {} }) {
  const witness = output.witness ?? output.value;
  if (!isObject(witness)) return [];
  const title = html("h3", {}, conclusion === "TRUE" ? "Example" : "Counterexample");
  const bound = (/** @type {string} */ name) => claim.indexOf(` ${name} in `);
  const inOrder = Object.fromEntries(Object.entries(witness).sort(([one], [other]) => bound(one) - bound(other)));
  return [html("div", {}, title, showWitness(inOrder)), ...drawingsOf({ witness: inOrder }, {}, "")];
}

export class ClaimEditor {
  #line = new ClaimLine(EXAMPLE_CLAIMS[0].claim);
  #outcome = html("div", { class: "outcome", "aria-live": "polite" });
  #reader;
  #runner;
  /** The claim of the verdict that is shown. */
  #decided = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /**
   * @param {Engine} reader reads claims as they are typed
   * @param {Engine} runner is for the editor alone, so that nothing else ends it and loses its evidence
   */
  constructor(reader, runner) {
    this.#reader = reader;
    this.#runner = runner;
    const check = html("button", { class: "primary" }, "Check");
    const form = html("form", {}, html("div", { class: "entry" }, this.#line.node, check), this.#line.problem);
    form.addEventListener("input", () => this.#edited());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run(this.#line.text.trim() ? this.#line.text : EXAMPLE_CLAIMS[0].claim);
    });
    const starts = EXAMPLE_CLAIMS.map(({ name, claim }) =>
      button(name, () => this.run(claim), { class: "chip", title: claim }),
    );
    const examples = html("div", { class: "examples", role: "group", "aria-label": "Example claims" }, ...starts);
    this.node = html("section", { class: "editor" }, form, examples, this.#outcome, languageReference());
  }

  stop() {
    this.#runner.stop();
  }

  /** @param {string} claim */
  run(claim) {
    const address = isShareable({ claim }) ? fragmentFor("claim", "VERIFY", { claim }) : fragmentFor("claim");
    this.stop();
    clearTimeout(this.#pause);
    this.#line.text = this.#decided = claim;
    this.#outcome.classList.remove("stale");
    history.replaceState(null, "", address);
    const work = (/** @type {(stage: string) => void} */ onStage) => this.#verdict(claim, address, onStage);
    showProgress(this.#outcome, () => this.stop(), work);
  }

  #edited() {
    const claim = this.#line.text;
    this.#outcome.classList.toggle("stale", claim !== this.#decided);
    clearTimeout(this.#pause);
    if (!claim.trim()) return;
    this.#pause = setTimeout(async () => {
      // A kernel that fails is reported when the claim is run.
      const reading = await readClaim(this.#reader, claim).catch(() => ({}));
      if ("error" in reading && claim === this.#line.text) this.#line.complain(reading.error);
    }, PAUSE);
  }

  /**
   * @param {string} claim
   * @param {string} address
   * @param {(stage: string) => void} onStage
   */
  async #verdict(claim, address, onStage) {
    const { call, reply } = await decide(this.#runner, claim, onStage);
    if ("error" in reply) {
      if (claim === this.#line.text) this.#line.complain(reply.error, { goThere: true });
      return html("div");
    }
    const sharing = [
      copyButton("Copy link", () => new URL(address, location.href).href),
      copyButton("Copy command", () => commandFor(call)),
      html("a", { class: "options", href: fragmentFor(call.id, undefined, { claim }) }, "More options"),
    ];
    const footer = [...resultButtons(this.#runner, call.id, reply), ...(isShareable({ claim }) ? sharing : [])];
    return resultCard(reply, { answer: settlingCase(reply), footer });
  }
}
