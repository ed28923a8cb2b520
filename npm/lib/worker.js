// A Worker's entry point.

import { parentPort, workerData } from "node:worker_threads";

import { Calculator, initSync, runCommand } from "#bindings";

/** @type {import("./threads.js").Assignment} */
const assignment = workerData;
const { memory } = initSync({ module: assignment.module });

if ("words" in assignment) {
  process.exitCode = runCommand(assignment.words).status;
} else {
  const calculator = new Calculator(assignment.settings);
  parentPort?.on("message", (job) => {
    parentPort?.postMessage({ reply: calculator.invoke(job), bytes: memory.buffer.byteLength });
  });
}
