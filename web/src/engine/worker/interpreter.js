/** Python with rules_core in it: restored from an image where there is one, installed by micropip otherwise. */
import { keepDownloads } from "./first-download.js";
import { readImage, readInstalled, writeInstalled } from "./image.js";
import { importRuntime, loadRuntime } from "./runtime.js";
import { readIndex, siteUrl } from "./site.js";

/** @typedef {(step: string, progress: number, fast: boolean) => void} Report */

/** Imported before "ready", so that the first tap is as quick as the rest. */
const FIRST_AREAS = ["setup", "fight"];
const DOWNLOAD_SHARE = 0.6;
const MISSING_MODULE = /^ModuleNotFoundError: .*?'(\w+)'/m;

/** A package could not be had from the site. The interpreter is none the worse. */
export class InstallError extends Error {}

export class Interpreter {
  #pyodide;
  #wheels;
  /** @type {((request: string) => string) | undefined} */
  #handle;
  /** @type {Set<string>} */
  #present = new Set();

  /**
   * @param {import("./runtime.js").Pyodide} pyodide
   * @param {Record<string, string>} wheels
   */
  constructor(pyodide, wheels) {
    this.#pyodide = pyodide;
    this.#wheels = wheels;
  }

  /**
   * @param {import("./messages.js").Start} start
   * @param {Report} report
   */
  static async start({ needed, fast, keep, stored }, report) {
    const index = await readIndex();
    const [image] = await Promise.all([fast ? readImage(index) : undefined, importRuntime(index)]);
    let reported = -1;
    /** @param {number} share */
    function onProgress(share) {
      const percent = Math.floor(share * 100);
      if (percent > reported) report(share < 1 ? "download" : "start", share * DOWNLOAD_SHARE, !!image);
      reported = percent;
    }

    onProgress(0);
    const kept = keep ? keepDownloads() : undefined;
    // Where the service worker has the runtime, counting its bytes would only slow the start.
    const pyodide = await loadRuntime(
      index,
      { _loadSnapshot: image?.memory },
      stored ? undefined : onProgress,
    );
    reported = 100;
    report("install", 0.8, !!image);
    const interpreter = new Interpreter(pyodide, index.wheels);
    if (image) interpreter.#restore(image.installed);
    for (const name of ["roundcaller", ...needed]) await interpreter.need(name);
    report("install", 0.9, !!image);
    for (const area of FIRST_AREAS) pyodide.pyimport(`rules_core.api.${area}`).destroy();
    await kept?.();
    return interpreter;
  }

  /**
   * A request that misses one of the site's optional packages has it installed, and is made again.
   * @param {string} request
   * @returns {Promise<string>}
   */
  async call(request) {
    const handle = this.#handle ?? this.#pyodide.pyimport("rules_core.api").handle;
    this.#handle = handle;
    try {
      return handle(request);
    } catch (error) {
      const name = MISSING_MODULE.exec(String(error))?.[1].replaceAll("_", "-");
      if (!name || !Object.hasOwn(this.#wheels, name) || this.#present.has(name)) throw error;
      await this.need(name);
      return this.call(request);
    }
  }

  /** @param {string} name */
  async need(name) {
    if (this.#present.has(name)) return;
    if (!Object.hasOwn(this.#wheels, name)) throw new InstallError(`The site has no package called ${name}.`);
    try {
      if (!this.#present.has("micropip")) await this.#loadMicropip();
      const micropip = this.#pyodide.pyimport("micropip");
      await micropip.install.callKwargs(siteUrl(this.#wheels[name]), { deps: false });
    } catch (error) {
      throw new InstallError(String(error));
    }
    this.#present.add(name);
  }

  /** The files for an image: every package on the site, the optional ones too. */
  async installed() {
    for (const name of Object.keys(this.#wheels)) await this.need(name);
    return readInstalled(this.#pyodide);
  }

  /** @param {import("./messages.js").Installed} installed */
  #restore(installed) {
    writeInstalled(this.#pyodide, installed);
    this.#present = new Set(Object.keys(this.#wheels));
  }

  async #loadMicropip() {
    /** @type {string[]} */
    const errors = [];
    // loadPackage reports a failure only to this callback.
    await this.#pyodide.loadPackage(siteUrl(this.#wheels.micropip), {
      messageCallback() {},
      errorCallback: (message) => errors.push(message),
    });
    if (errors.length) throw new Error(errors.join(" "));
    this.#present.add("micropip");
  }
}
