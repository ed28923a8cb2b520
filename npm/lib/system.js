// What the wasm kernel asks of this process and this thread.

import { builtin } from "./builtins.js";
import { patiently } from "./files.js";

const { parentPort, workerData } = builtin("node:worker_threads");

export const platform = () => process.platform;
export const homeFolder = () => builtin("node:os").homedir();
export const seconds = () => process.uptime();

/** @param {string} name */
export const variable = (name) => process.env[name];

/** @param {number} descriptor */
export const isTerminal = (descriptor) => builtin("node:tty").isatty(descriptor);

/** A terminal gives one line for each read, and nothing at the end of its input. */
export function readLine() {
  const line = Buffer.alloc(4096);
  const length = patiently(() => builtin("node:fs").readSync(0, line));
  return line.toString("utf8", 0, length);
}

export function ownCommand() {
  return [process.execPath, builtin("node:url").fileURLToPath(new URL("../bin/jacobian-wasm.js", import.meta.url))];
}

/**
 * Gives the JSON of a `Transcript`.
 * @param {string} launch The JSON of a `Launch`.
 * @param {string} input
 * @param {number} seconds
 */
export function run(launch, input, seconds) {
  const { program, arguments: words, variables } = JSON.parse(launch);
  const { error, stdout, stderr } = builtin("node:child_process").spawnSync(program, words, {
    input,
    env: { ...process.env, ...variables },
    encoding: "utf8",
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
  });
  // A program that has ended without reading tells why on its other pipes.
  if (error && /** @type {NodeJS.ErrnoException} */ (error).code !== "EPIPE") throw error;
  return JSON.stringify({ output: stdout, errors: stderr });
}

/** Only the main thread hears signals. */
export function catchInterrupts() {
  parentPort?.postMessage("catch interrupts");
}

export function isInterrupted() {
  return Boolean(workerData?.interrupted && Atomics.load(workerData.interrupted, 0));
}

/**
 * @param {string} stage
 * @param {number} elapsed
 * @param {number} allowed
 */
export function reportProgress(stage, elapsed, allowed) {
  parentPort?.postMessage({ progress: [stage, elapsed, allowed] });
}
