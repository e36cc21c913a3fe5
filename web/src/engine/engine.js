import { signal } from "../ui.js";
import { EngineError, engineError } from "./error.js";
import { Watchdog } from "./watchdog.js";

/**
 * @typedef {object} Status
 * @property {"loading" | "ready" | "failed"} state
 * @property {number} progress From 0 to 1.
 * @property {string} step While loading, what is being done; after a failure, "error" or "hung".
 * @property {number} generation Rises whenever a new interpreter replaces one, which knows no open fight.
 * @property {boolean} fast Whether the interpreter comes from a stored image.
 * @property {boolean} [downloadsKept] Whether a service worker that is installed now will find what Python downloaded.
 * @property {string} [detail] The browser's own words for a failure.
 *
 * @typedef {import("./worker/messages.js").Request} Message
 * @typedef {{message: Message, resolve: (result: any) => void, reject: (error: Error) => void}} Request
 */

const SILENT_SECONDS = 60;

/** One Python interpreter in a worker. Requests are answered in the order they were made. */
export class Engine {
  #status = signal(
    /** @type {Status} */ ({ state: "loading", progress: 0, step: "download", generation: 0, fast: false }),
  );
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Request[]} */
  #queue = [];
  /** @type {Request | null} */
  #running = null;
  /** @type {Set<string>} */
  #needed = new Set();
  #stopped = false;
  #trustsImage = true;
  #keepsDownloads;
  #watchdog = new Watchdog(SILENT_SECONDS, () => this.#lost("hung", ""));

  /**
   * @param {object} [options]
   * @param {Worker} [options.worker] One that is running already, and has been told nothing.
   * @param {boolean} [options.keepsDownloads] Whether to leave a first visit's downloads for the service worker.
   */
  constructor({ worker, keepsDownloads = false } = {}) {
    this.#keepsDownloads = keepsDownloads;
    this.#start(worker);
  }

  /** A component or an effect that reads this follows it. */
  get status() {
    return this.#status.value;
  }

  /**
   * Ask Python. Waits for as long as Python is not up, through a failed start and its retry too.
   * @template {keyof Py.Replies} Op
   * @param {Op} op
   * @param {object} [args]
   * @returns {Promise<Py.Replies[Op]>}
   */
  async call(op, args = {}) {
    const request = JSON.stringify({ lang: document.documentElement.lang, ...args, op });
    const reply = JSON.parse(await this.#send({ type: "call", request }));
    if ("error" in reply) throw new EngineError(reply.error);
    return reply.ok;
  }

  /**
   * Install an optional package from the site. It is installed again after a restart.
   * @param {string} name
   */
  async need(name) {
    await this.#send({ type: "need", name });
    this.#needed.add(name);
  }

  /**
   * The files that micropip has installed, for making an image.
   * @returns {Promise<import("./worker/messages.js").Installed>}
   */
  installed() {
    return this.#send({ type: "installed" });
  }

  retry() {
    if (this.status.state === "failed" && !this.#stopped) this.#restart();
  }

  /** End the worker for good. Unanswered requests reject with the key "engine.stopped". */
  stop() {
    this.#stopped = true;
    this.#end("engine.stopped");
    for (const request of this.#queue.splice(0)) request.reject(engineError("engine.stopped"));
  }

  /** @param {Message} message */
  #send(message) {
    if (this.#stopped) return Promise.reject(engineError("engine.stopped"));
    return new Promise((resolve, reject) => {
      this.#queue.push({ message, resolve, reject });
      this.#next();
    });
  }

  /** One request at a time, so that a crash takes only the request that was running. */
  #next() {
    if (this.#running || this.status.state !== "ready") return;
    this.#running = this.#queue.shift() ?? null;
    if (!this.#running) return;
    this.#watchdog.reset();
    this.#worker?.postMessage(this.#running.message);
  }

  #start(worker = new Worker("src/engine/worker/main.js", { type: "module" })) {
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#lost("error", event.message ?? "");
    };
    const controller = navigator.serviceWorker?.controller;
    const files = { keep: this.#keepsDownloads && controller === null, stored: Boolean(controller) };
    worker.postMessage({ type: "start", needed: [...this.#needed], fast: this.#trustsImage, ...files });
    this.#worker = worker;
    this.#watchdog.reset();
  }

  #restart() {
    this.#start();
    const generation = this.status.generation + 1;
    this.#update({ state: "loading", progress: 0, step: "download", generation, fast: false });
  }

  /** @param {import("./worker/messages.js").FromWorker} message */
  #receive(message) {
    // This one may come while a request is running, so it leaves the watchdog alone.
    if (message.type === "downloads-kept") return this.#update({ downloadsKept: true });
    this.#watchdog.stop();
    switch (message.type) {
      case "progress":
        this.#watchdog.reset();
        this.#update({ step: message.step, progress: message.progress, fast: message.fast });
        break;
      case "ready":
        this.#update({ state: "ready", step: "ready", progress: 1 });
        break;
      case "reply":
        this.#running?.resolve(message.reply);
        this.#running = null;
        break;
      case "fault":
        this.#running?.reject(engineError(message.key, message.detail));
        this.#running = null;
        break;
      case "dead":
        this.#lost("error", message.detail);
        break;
    }
    this.#next();
  }

  /**
   * A worker that had been working is replaced at once, and so is one that came from an image, which may be
   * the cause. A plain start that failed waits for a retry.
   * @param {"error" | "hung"} step
   * @param {string} detail
   */
  #lost(step, detail) {
    this.#end("engine.restarted");
    if (this.status.fast) this.#trustsImage = false;
    if (this.status.state === "ready" || this.status.fast) this.#restart();
    else this.#update({ state: "failed", step, detail });
  }

  /** @param {string} key Why the running request gets no answer. */
  #end(key) {
    this.#watchdog.stop();
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = null;
    this.#running?.reject(engineError(key));
    this.#running = null;
  }

  /** @param {Partial<Status>} change */
  #update(change) {
    this.#status.value = { ...this.status, ...change };
  }
}
