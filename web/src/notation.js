// Reads the notation in order to show it. What a text means is for the kernel alone to say.

/**
 * @typedef {{type: "number" | "name", text: string}
 *   | {type: "sum", terms: {sign: string, term: Tree}[]}
 *   | {type: "product", factors: Tree[]}
 *   | {type: "fraction" | "power", left: Tree, right: Tree}
 *   | {type: "brackets" | "factorial", inner: Tree}} Tree
 */

const TOKEN = /\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|[A-Za-zΑ-ω][\wΑ-ω]*|\*\*|\S/g;

/** Deeper nesting is unreadable when typeset, and slow to lay out. */
const DEEPEST = 16;

class Parser {
  #tokens;
  #depth = 0;

  /** @param {string} text */
  constructor(text) {
    this.#tokens = (text.replaceAll("−", "-").match(TOKEN) ?? []).reverse();
  }

  whole() {
    const tree = this.#sum();
    if (this.#tokens.length > 0) throw new SyntaxError();
    return tree;
  }

  /** @param {string[]} wanted */
  #take(...wanted) {
    return wanted.includes(this.#tokens.at(-1) ?? "") ? this.#tokens.pop() : undefined;
  }

  /** @param {() => Tree} rule */
  #nested(rule) {
    if (++this.#depth > DEEPEST) throw new SyntaxError();
    const tree = rule();
    this.#depth--;
    return tree;
  }

  /** @returns {Tree} */
  #sum() {
    const terms = [{ sign: this.#take("+", "-") ?? "", term: this.#product() }];
    for (let sign; (sign = this.#take("+", "-"));) terms.push({ sign, term: this.#product() });
    return terms.length === 1 && !terms[0].sign ? terms[0].term : { type: "sum", terms };
  }

  /** @returns {Tree} */
  #product() {
    let factors = [this.#power()];
    let divisions = 0;
    const joined = () => /** @type {Tree} */ (factors.length === 1 ? factors[0] : { type: "product", factors });
    for (let divided = false; ;) {
      if (this.#take("*")) {
        factors.push(this.#signed());
        divided = false;
      } else if (this.#take("/")) {
        if (++divisions > DEEPEST) throw new SyntaxError();
        factors = [{ type: "fraction", left: joined(), right: this.#signed() }];
        divided = true;
      } else if (!divided && /^[A-Za-zΑ-ω(]/.test(this.#tokens.at(-1) ?? "")) {
        factors.push(this.#power());
      } else {
        return joined();
      }
    }
  }

  /** @returns {Tree} */
  #signed() {
    if (!this.#take("-")) return this.#power();
    return { type: "brackets", inner: { type: "sum", terms: [{ sign: "-", term: this.#power() }] } };
  }

  /** @returns {Tree} */
  #power() {
    let left = this.#atom();
    if (this.#take("!")) left = { type: "factorial", inner: left };
    return this.#take("^", "**") ? { type: "power", left, right: this.#nested(() => this.#signed()) } : left;
  }

  /** @returns {Tree} */
  #atom() {
    const text = this.#tokens.pop() ?? "";
    if (/^\d/.test(text)) return { type: "number", text };
    // A longer word is more likely prose or a function than a variable.
    if (/^[A-Za-zΑ-ω](_?\d+)?$/.test(text)) return { type: "name", text };
    if (text !== "(") throw new SyntaxError();
    const inner = this.#nested(() => this.#sum());
    if (!this.#take(")")) throw new SyntaxError();
    return { type: "brackets", inner };
  }
}

/**
 * @param {string} text
 * @returns {Tree | undefined} nothing for a text that is better shown as it is
 */
export function parse(text) {
  try {
    return new Parser(text).whole();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/**
 * Where a text has one of these characters outside all brackets.
 * @param {string} text
 * @param {string} characters
 */
export function outermost(text, characters) {
  const places = [];
  for (let at = 0, depth = 0; at < text.length; at++) {
    if (")]".includes(text[at])) depth--;
    if (depth === 0 && characters.includes(text[at])) places.push(at);
    if ("([".includes(text[at])) depth++;
  }
  return places;
}

/**
 * A list typed as text, such as `(1, -3/2)` or `[[x, 1], [0, y]]`.
 * @param {string} text
 * @param {number} depth how many levels of lists to read
 * @returns {Json}
 */
export function splitList(text, depth) {
  text = text.trim();
  if (depth === 0) return text;
  const [open, close] = outermost(text, "()[]");
  const inner = open === 0 && close === text.length - 1 ? text.slice(1, -1) : text;
  const commas = outermost(inner, ",");
  return [-1, ...commas].map((start, index) => splitList(inner.slice(start + 1, commas[index]), depth - 1));
}
