// The list of capabilities, by domain or by the kernel's own ranking of a query.

import { byId, html } from "./dom.js";
import { search } from "./kernel.js";
import { fragmentFor } from "./share.js";
import { spaced } from "./text.js";
/** @import { Engine } from "./engine.js" */

export class CatalogList {
  #query = /** @type {HTMLInputElement} */ (byId("query"));
  #list = byId("capabilities");
  #catalog;
  #engine;
  #current = "";

  /**
   * @param {Capability[]} catalog
   * @param {Engine} engine
   */
  constructor(catalog, engine) {
    this.#catalog = catalog;
    this.#engine = engine;
    this.#query.placeholder = `Search ${catalog.length} capabilities`;
    this.#query.addEventListener("input", () => this.#refresh());
    byId("catalog").addEventListener("keydown", (event) => this.#steer(event));
    this.#refresh();
  }

  /** @param {string} id of the capability that is open */
  mark(id) {
    this.#current = id;
    for (const link of this.#list.querySelectorAll("a")) {
      link.ariaCurrent = link.hash === fragmentFor(id) ? "page" : null;
      if (link.ariaCurrent) link.closest("details")?.setAttribute("open", "");
    }
  }

  async #refresh() {
    const query = this.#query.value;
    const entries = query.trim() ? await this.#matches(query.trim()) : this.#domains();
    if (query !== this.#query.value) return;
    this.#list.replaceChildren(...entries);
    this.mark(this.#current);
  }

  #domains() {
    // The whole list is too long to take in, so each domain starts folded.
    return [...Map.groupBy(this.#catalog, ({ domain }) => domain)].map(([domain, members]) => {
      const count = html("span", { class: "count" }, String(members.length));
      const links = members.map(({ capability_id, title }) => html("a", { href: fragmentFor(capability_id) }, title));
      return html("details", {}, html("summary", {}, spaced(domain), count), ...links);
    });
  }

  /** @param {string} query */
  async #matches(query) {
    const ranked = await search(this.#engine, query);
    // The ranking knows whole words only, and a word is typed a letter at a time.
    const words = query.toLowerCase().split(/\s+/);
    const begun = this.#catalog
      .filter(({ capability_id, title }) =>
        words.every((word) => `${capability_id} ${title}`.toLowerCase().includes(word)),
      )
      .map(({ capability_id }) => capability_id);
    const [strong, weak] = [false, true].map((isWeak) =>
      ranked.filter((match) => Boolean(match.weak) === isWeak).map((match) => match.capability_id),
    );
    const exact = begun.filter((id) => id === query);
    const links = [...new Set([...exact, ...strong, ...begun, ...weak])].map((id) => {
      const title = this.#catalog.find(({ capability_id }) => capability_id === id)?.title;
      const note = weak.includes(id) && !begun.includes(id) ? `${id} · weak match` : id;
      return html("a", { href: fragmentFor(id) }, title, html("small", {}, note));
    });
    return links.length > 0
      ? links
      : [html("p", { class: "help", role: "status" }, "Nothing matches. Try other words.")];
  }

  /** @param {KeyboardEvent} event */
  async #steer(event) {
    if (event.key === "Enter" && event.target === this.#query) {
      await this.#refresh();
      this.#list.querySelector("a")?.click();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      /** @type {NodeListOf<HTMLElement>} */
      const stops = byId("catalog").querySelectorAll("input, summary, nav > a, [open] > a");
      const at = [...stops].findIndex((stop) => stop === event.target);
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    }
  }
}
