// One call as a link, a command and MCP JSON.

/** Little takes a longer link, and Linux takes no argument past 128 KiB. */
const LONGEST_SHARED = 100_000;

/** @param {Texts} texts */
export function isShareable(texts) {
  return Object.values(texts).reduce((length, text) => length + text.length, 0) <= LONGEST_SHARED;
}

/**
 * The part after `#`, which a browser sends to no server. With a mode, the call runs when the link is opened.
 * @param {string} id
 * @param {Mode} [mode]
 * @param {Texts} texts
 */
export function fragmentFor(id, mode, texts = {}) {
  const given = Object.entries(texts).filter(([, text]) => text.trim());
  const query = mode || given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  return `#${id}${mode ? `/${mode.toLowerCase()}` : ""}${query}`;
}

/**
 * @param {string} fragment
 * @returns {{name: string, mode?: Mode, texts?: Texts}}
 */
export function readFragment(fragment) {
  const [, name, mode, query] = /^#?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(fragment) ?? [];
  const modes = /** @type {Mode[]} */ (["EXPLORE", "VERIFY"]);
  const texts = query || mode ? Object.fromEntries(new URLSearchParams(query)) : undefined;
  return { name, mode: modes.find((known) => known === mode.toUpperCase()), texts };
}

/**
 * For a POSIX shell.
 * @param {Call} call
 */
export function commandFor({ id, payload, mode, seconds }) {
  const flags = (mode === "VERIFY" ? " --verify" : "") + (seconds === undefined ? "" : ` --timeout ${seconds}`);
  return `jacobian invoke ${id} '${payload.replaceAll("'", String.raw`'\''`)}'${flags}`;
}

/**
 * The `params` of a `tools/call` request.
 * @param {Call} call
 */
export function mcpFor({ id, payload, mode, seconds }) {
  const limit = seconds === undefined ? "" : `, "timeout_seconds": ${seconds}`;
  return `{"name": "capability_invoke", "arguments": {"capability_id": "${id}", "mode": "${mode}"${limit}, "payload": ${payload}}}`;
}
