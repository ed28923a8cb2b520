// The files of the launcher's store. wasm/src/launcher/store.rs says how processes share them.

import { builtin } from "./builtins.js";
import { codeOf, pause, publish } from "./files.js";

const fs = builtin("node:fs");
const { dirname, join } = builtin("node:path");

/** How long to wait while another process prunes. */
const PATIENCE_MILLISECONDS = 30_000;

/**
 * Results may hold unpublished work.
 * @param {string} path
 */
export function makePrivateFolder(path) {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/**
 * Stores an artifact, or mends it. Once this returns it has reached the operating system, and so survives a kill.
 * @param {string} path
 * @param {Uint8Array} content
 */
export function keep(path, content) {
  const size = fs.statSync(path, { throwIfNoEntry: false })?.size;
  if (size === content.length && fs.readFileSync(path).equals(content)) return;
  if (!fs.existsSync(dirname(path))) makePrivateFolder(dirname(path));
  publish(path, 0o666, (descriptor) => fs.writeFileSync(descriptor, content));
}

/**
 * Makes a file whole and on the disk, unless it exists. Of the processes that race for a name, one gets true.
 * @param {string} path
 * @param {Uint8Array} content
 */
export function claim(path, content) {
  /** @param {number} descriptor */
  function fill(descriptor) {
    fs.writeFileSync(descriptor, content);
    fs.fsyncSync(descriptor);
  }
  makePrivateFolder(dirname(path));
  try {
    publish(path, 0o666, fill, (temporary) => {
      fs.linkSync(temporary, path);
      fs.unlinkSync(temporary);
    });
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
  // Windows cannot open a folder, and does not need to.
  if (process.platform !== "win32") {
    const folder = fs.openSync(dirname(path), "r");
    try {
      fs.fsyncSync(folder);
    } finally {
      fs.closeSync(folder);
    }
  }
  return true;
}

/** @param {string} folder */
const namesIn = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);

/**
 * Each artifact's hexadecimal digest, a space and its size, oldest first.
 * @param {string} folder
 */
export function listArtifacts(folder) {
  const found = [];
  for (const start of namesIn(folder).filter((name) => /^[0-9a-f]{2}$/.test(name))) {
    for (const rest of namesIn(join(folder, start)).filter((name) => /^[0-9a-f]{62}$/.test(name))) {
      const status = fs.statSync(join(folder, start, rest), { throwIfNoEntry: false });
      if (status) found.push({ line: `${start}${rest} ${status.size}`, time: status.mtimeMs });
    }
  }
  return found.sort((left, right) => left.time - right.time).map(({ line }) => line);
}

/** @param {string} path */
export function discard(path) {
  fs.rmSync(path, { force: true });
}

/**
 * Gives the file that says this process is pruning.
 * @param {string} folder
 */
export function beginPruning(folder) {
  const marker = join(folder, `${process.pid}-${Math.random().toString(36).slice(2)}`);
  makePrivateFolder(folder);
  fs.writeFileSync(marker, "");
  return marker;
}

/** @param {string} marker */
export function endPruning(marker) {
  fs.renameSync(marker, `${marker}.done`);
}

/** @param {string} marker */
function isPruning(marker) {
  try {
    return /^\d+-\w*$/.test(marker) && process.kill(parseInt(marker), 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/**
 * Waits until nothing prunes, and gives a text that changes with each pruning.
 * @param {string} folder
 */
export function prunings(folder) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; ; pause(10)) {
    const markers = namesIn(folder);
    const busy = markers.find(isPruning);
    if (!busy) return markers.join();
    if (Date.now() > deadline) throw new Error(`it is being pruned. If it is not, remove ${join(folder, busy)}`);
  }
}
