// Everything on the page is made here, from elements and text nodes. No text is ever read as markup.

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function mathml(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), attributes, children);
}

/**
 * The catalog's prose, which marks code with backticks.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((piece, index) => (index % 2 ? html("code", {}, piece) : piece));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

/**
 * A button that says for a moment how its action went.
 * @param {string} label
 * @param {string} done
 * @param {() => unknown} action
 */
export function reportingButton(label, done, action) {
  const node = button(label, report, { class: "small", "aria-live": "polite" });
  async function report() {
    try {
      await action();
      node.textContent = done;
    } catch (error) {
      node.textContent = error instanceof Error ? error.message : String(error);
    }
    setTimeout(() => (node.textContent = label), node.textContent === done ? 1500 : 6000);
  }
  return node;
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  return reportingButton(label, "Copied", () => {
    if (!navigator.clipboard) throw new Error("Copying needs HTTPS or localhost");
    return navigator.clipboard.writeText(text());
  });
}

/**
 * A button that opens the browser's file picker.
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 * @param {Attributes} attributes
 */
export function fileButton(label, take, { multiple, ...attributes } = {}) {
  const picker = html("input", { type: "file", hidden: true, multiple });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // So that choosing the same file again is a change too.
    picker.value = "";
    if (files.length > 0) take(files);
  });
  return html(
    "span",
    {},
    picker,
    button(label, () => picker.click(), attributes),
  );
}

/**
 * @param {string} name
 * @param {string} json
 */
export function save(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
