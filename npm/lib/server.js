// Joins the MCP server in wasm to the standard streams, and runs each of its calls in a Worker.

import { startWorker } from "./threads.js";

/** Further calls wait for one of these to end. */
const CONCURRENT_CALLS = 16;
const IDLE_WORKERS = 2;

/** A Worker takes about this long to start, so calls wait as long for a busy one before another is started. */
const PATIENCE_MILLISECONDS = 50;

/** Wasm never gives memory back, so a Worker that has grown past this is not used again. */
const LARGEST_IDLE_BYTES = 256 << 20;

/** How long running calls get once the input has ended, as in the native server. */
const GRACE_MILLISECONDS = 3000;

/**
 * @param {import("#bindings").Server} server
 * @param {WebAssembly.Module} module
 */
export function serve(server, module) {
  /** @type {Map<number, import("node:worker_threads").Worker>} */
  const workers = new Map();
  /** @type {number[]} */
  let idle = [];
  let inputHasEnded = false;
  const interrupted = new Int32Array(new SharedArrayBuffer(4));
  /** @type {NodeJS.Timeout | undefined} */
  let hiring;

  function hire() {
    const worker = startWorker({ module, interrupted, settings: server.settings });
    const id = worker.threadId;
    workers.set(id, worker);
    worker.on("message", (/** @type {import("./threads.js").Report} */ report) => {
      if (!workers.has(id)) return;
      if ("progress" in report) {
        server.progress(id, ...report.progress);
      } else {
        server.finish(id, report.reply);
        release(id, report.bytes);
        hiring?.refresh();
      }
      advance();
    });
    worker.on("error", (error) => {
      console.error(`A call crashed: ${error.message}`);
      server.finish(id, undefined);
      dismiss(id);
      advance();
    });
    return id;
  }

  /**
   * @param {number} id
   * @param {number} bytes
   */
  function release(id, bytes) {
    const isWanted = idle.length < IDLE_WORKERS || server.hasJob();
    if (isWanted && bytes <= LARGEST_IDLE_BYTES) idle.push(id);
    else dismiss(id);
  }

  /** @param {number} id */
  function dismiss(id) {
    workers.get(id)?.terminate();
    workers.delete(id);
    idle = idle.filter((other) => other !== id);
  }

  /** Does whatever the server now wants. */
  function advance() {
    for (let line; (line = server.takeLine()) !== undefined; ) process.stdout.write(`${line}\n`);
    server.takeCancelled().forEach(dismiss);
    while (server.hasJob() && (idle.length > 0 || workers.size === 0)) {
      const id = idle.pop() ?? hire();
      const job = server.takeJob(id);
      if (job === undefined) release(id, 0);
      else workers.get(id)?.postMessage(job);
    }
    if (inputHasEnded) idle.forEach(dismiss);
    if (server.hasJob()) hiring ??= setTimeout(relieve, PATIENCE_MILLISECONDS).unref();
  }

  /** No call has ended for a while, so those that wait get another Worker. */
  function relieve() {
    hiring = undefined;
    if (server.hasJob() && workers.size < CONCURRENT_CALLS) idle.push(hire());
    advance();
  }

  // The client has gone.
  process.stdout.on("error", () => process.exit());
  process.stdin.on("data", (bytes) => {
    server.receive(bytes);
    advance();
  });
  process.stdin.on("end", () => {
    inputHasEnded = true;
    server.receive(Buffer.from("\n"));
    advance();
    // Every call then has its reply, and the process ends with its last Worker.
    setTimeout(() => Atomics.store(interrupted, 0, 1), GRACE_MILLISECONDS).unref();
  });
}
