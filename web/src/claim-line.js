// The box that a claim is typed in. A copy of the text behind it shows the keywords, and the place of a mistake.

import { html, prose } from "./dom.js";
import { capitalised, shortened } from "./text.js";

const KEYWORD = /(\b(?:forall|exists|in|where|for|let|and|or|not|implies|iff|if|then|else)\b|[∀∃∈∧∨¬])/;
const LONGEST_HIGHLIGHTED = 5000;
/** How the kernel's messages end where they name a place. Columns count code points, from 1. */
const PLACE = /, at (?:line (\d+), )?column (\d+)(?=: `)/;

/** @param {string} text */
function highlighted(text) {
  if (text.length > LONGEST_HIGHLIGHTED) return [text];
  return text.split(KEYWORD).map((piece, index) => (index % 2 ? html("span", {}, piece) : piece));
}

/**
 * @param {string} text
 * @param {string} message
 * @returns {number} the offset of the mistake, or -1
 */
function mistakeIn(text, message) {
  const [, line = 1, column] = PLACE.exec(message) ?? [];
  if (column === undefined) {
    const [, name] = /`(\w+)`/.exec(message) ?? [];
    return name ? text.search(new RegExp(`\\b${name}\\b`)) : -1;
  }
  const lines = text.split("\n").slice(0, Number(line));
  const last = [...(lines.pop() ?? "")].slice(0, Number(column) - 1).join("");
  return [...lines, last].join("\n").length;
}

export class ClaimLine {
  #box;
  #copy = html("div", { class: "copy", "aria-hidden": "true" });
  problem = html("div", { id: "claim-problem", class: "problem", role: "status" });

  /** @param {string} placeholder */
  constructor(placeholder) {
    const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
    const labels = { placeholder, "aria-label": "Claim", "aria-describedby": this.problem.id };
    this.#box = html("textarea", { rows: 1, enterkeyhint: "go", ...plain, ...labels });
    this.#box.addEventListener("input", () => this.#show());
    this.#box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#box.form?.requestSubmit();
    });
    this.node = html("div", { class: "line" }, html("div", {}, this.#copy, this.#box));
    this.#show();
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    // Setting even the same text would move the caret, and forget what can be undone.
    if (text !== this.text) this.#box.value = text;
    this.#show();
  }

  /** @param {Problem} problem */
  complain({ message, fix }, { goThere = false } = {}) {
    const [at, place] = [mistakeIn(this.text, message), PLACE.exec(message)];
    const said = place ? message.slice(0, place.index + place[0].length) : message;
    this.#show(at);
    this.#box.setAttribute("aria-invalid", "true");
    this.problem.append(html("p", {}, ...prose(`${capitalised(shortened(said, 400))}.`)));
    if (fix) this.problem.append(html("p", { class: "help" }, ...prose(shortened(fix, 400))));
    if (!goThere) return;
    this.#box.focus();
    if (at >= 0) this.#box.setSelectionRange(at, at);
  }

  #show(mistake = -1) {
    const { text } = this;
    this.#box.setAttribute("aria-invalid", "false");
    this.problem.replaceChildren();
    // The copy gives the box its height, so it has room for a last line that is empty, or for the placeholder.
    if (!text) return this.#copy.replaceChildren(html("span", { class: "room" }, this.#box.placeholder));
    if (mistake < 0) return this.#copy.replaceChildren(...highlighted(`${text} `));
    const [, wrong, rest] = /^(\w+|.)(.*)$/su.exec(`${text.slice(mistake)} `) ?? [];
    this.#copy.replaceChildren(...highlighted(text.slice(0, mistake)), html("mark", {}, wrong), ...highlighted(rest));
  }
}
