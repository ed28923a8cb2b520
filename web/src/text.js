/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {string} text
 * @param {number} limit
 */
export function shortened(text, limit) {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} name such as `polynomial_map` or `PROOF_KERNEL` */
export function spaced(name) {
  return name.toLowerCase().replaceAll("_", " ");
}
