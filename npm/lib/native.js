// Finds and runs the native binary.

import { spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { isatty } from "node:tty";

export const PLATFORM = `${process.platform}-${process.arch}`;
export const PROGRAM = process.platform === "win32" ? "jacobian.exe" : "jacobian";

const COULD_NOT_RUN = 2;
const require = createRequire(import.meta.url);

/** The binary in this package, or else in this platform's own, if it runs here and has this version. */
export function findBinary() {
  const expected = `jacobian ${require("../package.json").version}`;
  for (const name of [`../dist/${PLATFORM}/${PROGRAM}`, `jacobian-${PLATFORM}/${PROGRAM}`]) {
    try {
      const binary = require.resolve(name);
      // With too old a C library it would exit with 1, which callers read as FALSE.
      const { stdout } = spawnSync(binary, ["--version"], { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
      if (stdout?.trim() === expected) return binary;
    } catch {
      // This one is not installed.
    }
  }
  return undefined;
}

/**
 * @param {string} binary
 * @param {string[]} words
 */
export function runBinary(binary, words) {
  const child = spawn(binary, words, { stdio: "inherit" });
  // A terminal interrupts both processes, and a second interrupt would end the child without its result.
  const sharesTerminal = [0, 1, 2].some(isatty);
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => (signal === "SIGINT" && sharesTerminal) || child.kill(signal));
  }
  child.on("error", (error) => {
    console.error(`error: cannot run ${binary}: ${error.message}`);
    process.exit(COULD_NOT_RUN);
  });
  child.on("exit", (status, signal) => {
    process.exitCode = status ?? COULD_NOT_RUN;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}
