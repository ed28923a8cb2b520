// `import` runs every lazy getter of a built-in module, and so loads much that is never used. `require` does not.

import { createRequire } from "node:module";

/**
 * @type {{
 *   (name: "node:child_process"): typeof import("node:child_process"),
 *   (name: "node:fs"): typeof import("node:fs"),
 *   (name: "node:os"): typeof import("node:os"),
 *   (name: "node:path"): typeof import("node:path"),
 *   (name: "node:tty"): typeof import("node:tty"),
 *   (name: "node:url"): typeof import("node:url"),
 *   (name: "node:v8"): typeof import("node:v8"),
 *   (name: "node:worker_threads"): typeof import("node:worker_threads"),
 * }}
 */
export const builtin = createRequire(import.meta.url);
