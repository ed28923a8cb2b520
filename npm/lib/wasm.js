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

function compile() {
  // Later versions of Node compile a function only when it is first called, without being told.
  if (parseInt(process.versions.node) < 20) builtin("node:v8").setFlagsFromString("--wasm-lazy-compilation");
  return new WebAssembly.Module(builtin("node:fs").readFileSync(new URL("../dist/jacobian_bg.wasm", import.meta.url)));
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
