import { builtin } from "./builtins.js";

/**
 * One command to run, or the settings of a server whose calls to take.
 * @typedef {{module: WebAssembly.Module, interrupted: Int32Array} & ({words: string[]} | {settings: string})} Assignment
 */

/**
 * What a server's Worker says.
 * @typedef {{progress: [stage: string, elapsed: number, allowed: number]} | {reply: string, bytes: number}} Report
 */

/** @param {Assignment} workerData */
export function startWorker(workerData) {
  const { Worker } = builtin("node:worker_threads");
  // The stack has room for the deepest nesting that a request may have. A Worker writes to the descriptors
  // itself, so its streams are not joined to this thread's.
  const options = { workerData, resourceLimits: { stackSizeMb: 16 }, stdout: true, stderr: true };
  return new Worker(new URL("worker.js", import.meta.url), options);
}
