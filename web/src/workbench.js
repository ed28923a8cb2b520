// One capability: its form, its examples, and the result of the last call.

import { resultButtons } from "./buttons.js";
import { claimsTable, reportsOnClaims } from "./claims-table.js";
import { button, copyButton, html, prose } from "./dom.js";
import { Field } from "./field.js";
import { inputOf, invoke } from "./kernel.js";
import { fieldTexts, payloadJson } from "./payload.js";
import { commandFor, fragmentFor, isShareable, mcpFor } from "./share.js";
import { capitalised, shortened } from "./text.js";
import { notice, resultCard, showProgress } from "./verdict.js";
/** @import { Engine } from "./engine.js" */

/** @type {Record<Mode, string>} */
const MODE_HINTS = { EXPLORE: "Compute or search", VERIFY: "Also run the independent checker" };

/** @type {Map<string, Texts>} What each form held when it was left. */
const drafts = new Map();

export class Workbench {
  #capability;
  #catalog;
  #engine;
  /** @type {Map<string, Field>} */
  #fields = new Map();
  #seconds;
  /** @type {Mode} That of the last call, and so the one that is shared. */
  #mode;
  #outcome = html("div", { class: "outcome", "aria-live": "polite" });
  #command = html("code");

  /**
   * @param {Capability} capability
   * @param {Capability[]} catalog
   * @param {Engine} engine
   * @param {{mode?: Mode, texts?: Texts}} link
   */
  constructor(capability, catalog, engine, { mode, texts }) {
    const { input_schema: schema, limits, modes } = capability;
    this.#capability = capability;
    this.#catalog = catalog;
    this.#engine = engine;
    this.#mode = mode ?? modes[modes.length - 1];
    this.#seconds = html("input", { type: "number", min: 0, step: "any", placeholder: limits.default_seconds });
    for (const [name, own] of Object.entries(schema.properties ?? {})) {
      const rules = { required: schema.required?.includes(name) ?? false, fileLimit: limits.request_bytes };
      this.#fields.set(name, new Field(name, own, rules));
    }
    this.title = capability.title;
    const answers = html("div", { class: "answers" }, this.#outcome, this.#sharing());
    this.node = html("div", { class: "workbench" }, this.#heading(), this.#form(), answers);
    this.#fill(texts ?? drafts.get(capability.capability_id) ?? fieldTexts(capability.examples[0].payload, schema));
    const unknown = Object.keys(texts ?? {}).find((name) => !this.#fields.has(name));
    if (unknown !== undefined) this.#outcome.replaceChildren(notice(`The link has an unknown field, \`${unknown}\`.`));
    else if (mode) this.#run(mode);
  }

  leave() {
    drafts.set(this.#capability.capability_id, this.#texts());
    this.#engine.stop();
  }

  #heading() {
    const { capability_id, title, description, related, unavailable } = this.#capability;
    const links = related.map((id) => html("a", { href: fragmentFor(id) }, id.slice(id.indexOf(".") + 1)));
    return html(
      "header",
      {},
      html("p", { class: "id" }, capability_id),
      html("h1", {}, title),
      html("p", { class: "lead" }, ...prose(description)),
      unavailable && html("p", {}, "A browser cannot run this, since it needs an outside prover."),
      links.length > 0 && html("p", { class: "related" }, "Related:", ...links),
    );
  }

  #form() {
    const { examples, input_schema, modes } = this.#capability;
    const starts = examples.map(({ payload }, index) => {
      const texts = fieldTexts(payload, input_schema);
      const title = shortened(Object.values(texts).join("; "), 200);
      return button(`Example ${index + 1}`, () => this.#fill(texts), { class: "chip", title });
    });
    const strongest = modes[modes.length - 1];
    const actions = modes.map((mode) => {
      const attributes = { class: mode === strongest && "primary", title: MODE_HINTS[mode] };
      return button(capitalised(mode.toLowerCase()), () => this.#run(mode), attributes);
    });
    const form = html(
      "form",
      { class: "card" },
      html(
        "header",
        {},
        ...starts,
        button("Clear", () => this.#fill({}), { class: "link" }),
      ),
      ...[...this.#fields.values()].map((field) => field.node),
      html("footer", {}, ...actions, html("label", { class: "limit" }, "Time limit", this.#seconds, "s")),
    );
    form.addEventListener("input", () => this.#edited());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#run(strongest);
    });
    form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.#run(strongest);
    });
    return form;
  }

  #sharing() {
    const ifShareable = (/** @type {string} */ form, /** @type {() => string} */ text) => () => {
      if (!isShareable(this.#texts())) throw new Error(`Too large for a ${form}`);
      return text();
    };
    const link = ifShareable("link", () => new URL(this.#fragment(), location.href).href);
    const command = ifShareable("command", () => commandFor(this.#call()));
    return html(
      "section",
      { class: "sharing" },
      html("h2", {}, "Take this call with you"),
      html("pre", { tabindex: 0 }, this.#command),
      html(
        "div",
        { class: "actions" },
        copyButton("Copy link", link),
        copyButton("Copy command", command),
        copyButton("Copy MCP JSON", () => mcpFor(this.#call())),
      ),
    );
  }

  #texts() {
    return Object.fromEntries([...this.#fields].map(([name, field]) => [name, field.text]));
  }

  #fragment() {
    const texts = this.#texts();
    const id = this.#capability.capability_id;
    return isShareable(texts) ? fragmentFor(id, this.#mode, texts) : fragmentFor(id);
  }

  /** @returns {Call} */
  #call() {
    const { capability_id: id, input_schema } = this.#capability;
    const seconds = this.#seconds.value ? this.#seconds.valueAsNumber : undefined;
    return { id, payload: payloadJson(this.#texts(), input_schema), mode: this.#mode, seconds };
  }

  /** @param {Texts} texts */
  #fill(texts) {
    this.#fields.forEach((field, name) => (field.text = texts[name] ?? ""));
    this.#engine.stop();
    const hints = this.#capability.modes.map((mode) =>
      html("p", {}, html("strong", {}, capitalised(mode.toLowerCase())), ` to ${MODE_HINTS[mode].toLowerCase()}.`),
    );
    this.#outcome.replaceChildren(html("div", { class: "empty" }, ...hints));
    this.#edited();
  }

  /** A verdict must not seem to be about an input that has since changed. */
  #edited(isStale = true) {
    this.#outcome.classList.toggle("stale", isStale);
    this.#command.textContent = isShareable(this.#texts())
      ? shortened(commandFor(this.#call()), 2000)
      : `jacobian invoke ${this.#capability.capability_id} FIELD=@FILE …`;
  }

  /** @param {Mode} mode */
  async #run(mode) {
    const { limits } = this.#capability;
    this.#engine.stop();
    this.#mode = mode;
    this.#edited(false);
    this.#fields.forEach((field) => field.complain(""));
    history.replaceState(null, "", this.#fragment());
    const call = this.#call();
    const work = (/** @type {(stage: string) => void} */ onStage) => this.#answer(call, onStage);
    const finished = showProgress(
      this.#outcome,
      () => this.#engine.stop(),
      work,
      call.seconds ?? limits.default_seconds,
    );
    this.#revealOutcome();
    await finished;
    this.#revealOutcome();
  }

  #revealOutcome() {
    const { top } = this.#outcome.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) this.#outcome.scrollIntoView({ block: "nearest" });
  }

  /**
   * An example that cites a stored result says in its description which capability's first example stores it.
   * @param {Call} call
   */
  async #storeCitedExample({ payload }) {
    const { examples, description } = this.#capability;
    const cited = JSON.stringify(examples).match(/artifact:\/\/sha256\/\w+/g) ?? [];
    if (!cited.some((uri) => payload.includes(uri))) return;
    for (const earlier of this.#catalog.filter(({ capability_id }) => description.includes(capability_id))) {
      const first = JSON.stringify(earlier.examples[0].payload);
      await invoke(this.#engine, { id: earlier.capability_id, payload: first, mode: earlier.default_mode });
    }
  }

  /**
   * @param {Call} call
   * @param {(stage: string) => void} onStage
   */
  async #answer(call, onStage) {
    await this.#storeCitedExample(call);
    const reply = await invoke(this.#engine, call, onStage);
    if ("error" in reply) return this.#refusal(reply.error);
    const rows = /** @type {ClaimRow[] | null | undefined} */ (reply.output?.value);
    const answer = rows && reportsOnClaims(this.#capability) ? claimsTable(rows, this.#engine) : undefined;
    const footer = resultButtons(this.#engine, call.id, reply);
    const input = await inputOf(this.#engine, reply);
    return resultCard(reply, { capability: this.#capability, input, answer, footer });
  }

  /** @param {Problem} problem */
  #refusal({ message, path = "", fix }) {
    this.#fields.get(path.split("/")[1])?.complain(capitalised(message));
    const place = path && html("code", {}, path.slice(1));
    const heading = html("header", {}, html("strong", {}, "The call could not run"), place);
    return html("article", { class: "card refusal" }, heading, notice(message, fix));
  }
}
