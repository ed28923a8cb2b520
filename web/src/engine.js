// A Worker that runs the wasm module. Its work cannot be interrupted, so a Stop or a crash replaces it.

export class Stopped extends Error {}

/**
 * @typedef {object} Job
 * @property {object} request
 * @property {(stage: string) => void} [onStage]
 * @property {(answer: string) => void} resolve
 * @property {(error: Error) => void} reject
 */

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job[]} The first is the one in hand. */
  #jobs = [];
  #spawn;
  #module;

  /**
   * @param {() => Worker} spawn
   * @param {Promise<WebAssembly.Module>} module
   */
  constructor(spawn, module) {
    this.#spawn = spawn;
    this.#module = module;
  }

  /**
   * @param {object} request
   * @param {Job["onStage"]} [onStage]
   * @returns {Promise<string>}
   */
  ask(request, onStage) {
    return new Promise((resolve, reject) => {
      if (this.#jobs.push({ request, onStage, resolve, reject }) === 1) this.#sendNext();
    });
  }

  /** Ends the work in hand, if there is any. */
  stop() {
    if (this.#jobs.length > 0) this.#discard(new Stopped());
  }

  async #sendNext() {
    const [job] = this.#jobs;
    if (!job) return;
    const fresh = !this.#worker;
    try {
      // The Worker's script loads while the module compiles.
      const worker = (this.#worker ??= this.#start());
      const module = await this.#module;
      if (fresh) worker.postMessage(module);
      worker.postMessage(job.request);
    } catch (error) {
      this.#discard(new Error(`The WebAssembly module did not load: ${error}`));
    }
  }

  #start() {
    const worker = this.#spawn();
    worker.onmessage = ({ data }) => {
      if ("stage" in data) return this.#jobs[0].onStage?.(data.stage);
      const [job] = this.#jobs.splice(0, 1);
      if ("answer" in data) job.resolve(data.answer);
      else job.reject(new Error(data.failure));
      this.#sendNext();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message ?? "its script did not load";
      this.#discard(new Error(`The Worker crashed (${cause}). The next call gets a new one.`));
    };
    return worker;
  }

  /** @param {Error} reason */
  #discard(reason) {
    if (this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    for (const job of this.#jobs.splice(0)) job.reject(reason);
  }
}
