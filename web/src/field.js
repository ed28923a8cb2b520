// One field of a form, made from its schema.

import { fileButton, html, prose } from "./dom.js";
import { splitList } from "./notation.js";
import { fieldJson, listDepth } from "./payload.js";
import { grouped, spaced } from "./text.js";
import { isUntyped, showValue } from "./values.js";

/** A text box that holds more than this makes the page slow, so a larger file is kept beside it. */
const LONGEST_EDITED = 100_000;
const LONGEST_PREVIEWED = 2000;

/** @type {Record<string, string>} */
const PLACEHOLDERS = {
  integer: "97 or 2^127 - 1",
  rational: "-3/4",
  polynomial: "(x + y)^3 - 1/2",
  rational_function: "1/(x - 1)",
  variables: "x, y, z",
  matrix: "[[1, 2], [3, 4]]",
  interval: "(0, 1]",
  graph: "petersen, or a-b, b-c, or [[0, 1], [1, 2]]",
  cnf: "[[1, -2], [2]], or DIMACS text",
  claim: "forall n in 1..9: n^2 >= n",
  expression: "sum([1/k for k in 1..10])",
  point: "(1, -3/2)",
  line: "y = 2*x + 1",
  poset: "a < b < d, a < c",
  distribution: "2d6, or binomial(5, 1/2)",
};

/** @type {Record<string, string>} For the fields that have no kind, by name. */
const NAMED_PLACEHOLDERS = {
  witness: '{"n": 40}',
  candidates: '[{"n": 1}, {"n": 40}]',
  counterexamples: '{"euler": {"n": 40}}',
  claims: "let f(n) = n^2 + n + 41\nclaim euler: forall n in naturals: is_prime(f(n))",
  proofs: "The Lean file that spec.goals begins",
};

/**
 * @param {Schema} schema
 * @returns {string}
 */
function kindInWords(schema) {
  if (schema["x-kind"] === "variables") return "list of names";
  if (schema["x-kind"]) return spaced(schema["x-kind"]);
  if (schema.items && isUntyped(schema.items)) return "JSON list";
  if (schema.items) return `list of ${kindInWords(schema.items).replace(/^\w+/, (word) => word.replace(/s?$/, "s"))}`;
  return isUntyped(schema) ? "any JSON" : [schema.type].flat().join(" or ").replace("string", "text");
}

/** @param {Uint8Array} bytes */
function utf8(bytes) {
  try {
    // UTF-16 without its mark is valid UTF-8, full of zero bytes.
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {File} file
 * @param {Schema} schema
 * @param {number} limit in bytes
 */
async function fileText(file, schema, limit) {
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${limit >> 20} MiB.`);
  const text = utf8(new Uint8Array(await file.arrayBuffer()));
  if (text !== undefined) return text;
  if (schema["x-kind"] === "bytes") return JSON.stringify({ base64: await base64(file) });
  throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, uncompressed.`);
}

export class Field {
  #schema;
  #control;
  #preview = html("div", { class: "preview", "aria-hidden": "true" });
  #problem = html("p", { class: "problem", role: "alert" });
  /** A text too long for the box. Typing replaces it. */
  #held = "";

  /**
   * @param {string} name
   * @param {Schema} schema
   * @param {{required: boolean, fileLimit: number}} rules
   */
  constructor(name, schema, { required, fileLimit }) {
    const id = `field-${name}`;
    const choices = schema.enum ?? (schema.type === "boolean" ? ["true", "false"] : undefined);
    const shared = { id, name, "aria-required": String(required), "aria-describedby": `${id}-help` };
    this.#schema = schema;
    this.#control = choices
      ? html("select", shared, html("option"), ...choices.map((choice) => html("option", {}, choice)))
      : html("textarea", { ...shared, rows: 1, spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
    this.#control.addEventListener("input", () => this.#changed(""));
    const isSmall = ["integer", "rational", "variables"].includes(schema["x-kind"] ?? "") || schema.type === "integer";
    const load = (/** @type {File[]} */ [file]) => this.#load(file, fileLimit);
    this.#control.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    this.#control.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      load([...event.dataTransfer.files]);
    };
    const notes = [kindInWords(schema), !required && "optional"];
    this.node = html(
      "div",
      { class: "field" },
      html(
        "div",
        { class: "heading" },
        html("label", { for: id }, name),
        html("span", { class: "kind" }, notes.filter((note) => note && note !== name).join(", ")),
        (required || name === "proofs") && !choices && !isSmall && fileButton("Load a file", load, { class: "link" }),
      ),
      this.#control,
      this.#preview,
      html(
        "div",
        { id: `${id}-help` },
        this.#problem,
        schema.description && html("p", { class: "help" }, ...prose(schema.description)),
      ),
    );
  }

  get text() {
    return this.#held || this.#control.value;
  }

  set text(text) {
    const isLong = text.length > LONGEST_EDITED;
    this.#control.value = isLong ? "" : text;
    this.#changed(isLong ? text : "");
  }

  /** @param {string} message empty to withdraw the complaint */
  complain(message) {
    this.#problem.textContent = message;
    this.#control.setAttribute("aria-invalid", String(message !== ""));
  }

  /**
   * @param {File} file
   * @param {number} limit in bytes
   */
  async #load(file, limit) {
    try {
      this.text = await fileText(file, this.#schema, limit);
      this.node.dispatchEvent(new Event("input", { bubbles: true }));
    } catch (error) {
      this.complain(error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {string} held */
  #changed(held) {
    this.#held = held;
    const usual = PLACEHOLDERS[this.#schema["x-kind"] ?? ""] ?? NAMED_PLACEHOLDERS[this.#control.name] ?? "";
    this.#control.setAttribute("placeholder", held ? `${grouped(held.length)} characters are loaded.` : usual);
    this.complain("");
    this.#preview.replaceChildren(this.#typeset() ?? "");
  }

  /** Only where it shows more than the text does. */
  #typeset() {
    const [text, depth, kind] = [this.text, listDepth(this.#schema), this.#schema["x-kind"]];
    if (text.length > LONGEST_PREVIEWED) return;
    // Rows and clauses as text have rules of their own, which only the kernel knows.
    const isWorthIt = kind === "cnf" || kind === "matrix" ? /^\s*\[\s*\[/.test(text) : /[*/^]/.test(text);
    const json = isWorthIt && JSON.parse(fieldJson(text, this.#schema));
    if (!isWorthIt || (depth === undefined && !(kind === "cnf" && Array.isArray(json)))) return;
    const shown = showValue(typeof json === "string" ? splitList(json, depth ?? 0) : json, this.#schema);
    return shown.querySelector(".verbatim, mtext") ? undefined : shown;
  }
}
