// The files that the wasm kernel reads and writes. Everything here blocks, since wasm cannot wait.

import { builtin } from "./builtins.js";

const fs = builtin("node:fs");
const { dirname, resolve } = builtin("node:path");

export const absolute = resolve;
export const exists = fs.existsSync;

/**
 * The names in a folder. That of a folder ends in a slash.
 * @param {string} folder
 */
export const list = (folder) =>
  fs.readdirSync(folder, { withFileTypes: true }).map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));

/** @param {unknown} error */
export const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/** @param {number} milliseconds */
export const pause = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/**
 * Whoever shares a pipe or a terminal with this process may have made it non-blocking.
 * @param {() => number} transfer
 */
export function patiently(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      // This is how a pipe ends on Windows.
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      pause(1);
    }
  }
}

/**
 * At most `limit` bytes of a file, or of standard input for `-`.
 * @param {string} path
 * @param {number} limit
 */
export function read(path, limit) {
  const descriptor = path === "-" ? 0 : fs.openSync(path, "r");
  const pieces = [];
  try {
    for (let left = limit; left > 0; ) {
      const piece = Buffer.allocUnsafe(Math.min(left, 1 << 16));
      const length = patiently(() => fs.readSync(descriptor, piece));
      if (length === 0) break;
      pieces.push(piece.subarray(0, length));
      left -= length;
    }
  } finally {
    if (path !== "-") fs.closeSync(descriptor);
  }
  return Buffer.concat(pieces);
}

/**
 * @param {number} descriptor
 * @param {string} text
 */
export function write(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += patiently(() => fs.writeSync(descriptor, bytes, done));
}

/**
 * Makes a file beside `path`, has it filled, and renames it, so that a reader sees all of it or none.
 * @param {string} path
 * @param {number} mode
 * @param {(descriptor: number) => void} fill
 * @param {(temporary: string, path: string) => void} place
 */
export function publish(path, mode, fill, place = fs.renameSync) {
  const temporary = `${path}.${Math.random().toString(36).slice(2)}.tmp`;
  const descriptor = fs.openSync(temporary, "wx", mode);
  try {
    try {
      fill(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    place(temporary, path);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** @param {string} path */
const isLink = (path) => fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();

/**
 * Where a path leads, even if nothing is there yet.
 * @param {string} path
 * @returns {string}
 */
function followLinks(path) {
  return isLink(path) ? followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path))) : path;
}

/**
 * Keeps the file's mode, its owner and any link to it.
 * @param {string} path
 * @param {string} content
 * @param {boolean} isPrivate Whether a new file is for its owner alone, and missing folders are made.
 */
export function replace(path, content, isPrivate) {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  // A device such as /dev/stdout stays a device.
  if (old && !old.isFile()) return fs.writeFileSync(path, content);
  if (old && !(old.mode & 0o222)) throw new Error("it is read-only");
  const target = followLinks(path);
  if (isPrivate) fs.mkdirSync(dirname(target), { recursive: true });
  publish(target, old || isPrivate ? 0o600 : 0o666, (descriptor) => {
    if (old && process.getuid?.() === 0) fs.fchownSync(descriptor, old.uid, old.gid);
    if (old) fs.fchmodSync(descriptor, old.mode & 0o7777);
    fs.writeFileSync(descriptor, content);
    fs.fsyncSync(descriptor);
  });
}

/**
 * Removes a file, or only empties it if `path` is a link.
 * @param {string} path
 */
export function remove(path) {
  if (isLink(path)) replace(path, "", false);
  else fs.unlinkSync(path);
}
