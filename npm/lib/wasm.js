// Runs the command from wasm.

import { initSync, runCommand } from "#bindings";

import { builtin } from "./builtins.js";
import { serve } from "./server.js";
import { startWorker } from "./threads.js";

const COULD_NOT_RUN = 2;

/** @param {string[]} words */
export function runFromWasm(words) {
  // Node's own status for a crash is 1, which callers read as FALSE.
  process.on("uncaughtException", (error) => {
    console.error(`error: Jacobian crashed: ${error.message}`);
    process.exit(COULD_NOT_RUN);
  });
  const module = compile();
  // Only a guess, since the command is read in wasm. It decides no more than whether an interrupt is heard.
  const mayTakeLong = (words.includes("invoke") || words.includes("replay")) && !words.includes("mcp");
  if (mayTakeLong) runInWorker(module, words);
  else runHere(module, words);
}

/** Leaves each function to be validated and compiled at its first call, so that a larger kernel starts as quickly. */
function compile() {
  const { setFlagsFromString } = builtin("node:v8");
  const bytes = builtin("node:fs").readFileSync(new URL("../dist/jacobian_bg.wasm", import.meta.url));
  const flags = ["wasm-lazy-validation", ...(parseInt(process.versions.node) < 20 ? ["wasm-lazy-compilation"] : [])];
  flags.forEach((flag) => setFlagsFromString(`--${flag}`));
  const module = new WebAssembly.Module(bytes);
  // While a flag differs from its default, Node cannot use its own precompiled code.
  flags.forEach((flag) => setFlagsFromString(`--no-${flag}`));
  return module;
}

/**
 * @param {WebAssembly.Module} module
 * @param {string[]} words
 */
function runHere(module, words) {
  initSync({ module });
  const ending = runCommand(words);
  process.exitCode = ending.status;
  const server = ending.intoServer();
  if (server) serve(server, module);
}

/**
 * Leaves this thread free to hear an interrupt. A second one ends the process.
 * @param {WebAssembly.Module} module
 * @param {string[]} words
 */
function runInWorker(module, words) {
  const interrupted = new Int32Array(new SharedArrayBuffer(4));
  startWorker({ module, words, interrupted })
    .once("message", () => process.once("SIGINT", () => Atomics.store(interrupted, 0, 1)))
    .on("exit", (status) => (process.exitCode = status));
}
