/** Python with rules_core in it: restored from an image where there is one, installed by micropip otherwise. */
import { readImage, readInstalled, sitePackages, writeInstalled } from "./image.js";
import { Runtime } from "./runtime.js";
import { readIndex, readWheel } from "./site.js";

/** @typedef {(step: string, progress: number, fast: boolean) => void} Report */

/** Any other package is seldom wanted, and is installed when it is. */
const IN_IMAGE = ["roundcaller", "icepool"];
const DOWNLOAD_SHARE = 0.6;
/** The page draws each report, and so takes time from the start. */
const PROGRESS_EVERY_MS = 200;
const MISSING_MODULE = /^ModuleNotFoundError: .*?'(\w+)/m;

/** A package could not be had from the site. The interpreter is none the worse. */
export class InstallError extends Error {}

export class Interpreter {
  #pyodide;
  #wheels;
  /** @type {((request: string) => string) | undefined} */
  #handle;
  /** @type {Set<string>} */
  #present = new Set();
  fromImage = false;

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
  static async start({ needed, fast, stored }, report) {
    const index = await readIndex();
    /** @type {import("./image.js").Image | undefined} */
    let image;
    let downloaded = 0;
    let loaded = false;
    /** @type {number | undefined} */
    let timer;
    function reportDownload() {
      timer = undefined;
      if (!loaded) report(downloaded < 1 ? "download" : "start", downloaded * DOWNLOAD_SHARE, !!image);
    }
    /** @param {number} share */
    function onProgress(share) {
      downloaded = share;
      if (share === 1) reportDownload();
      else if (!timer) timer = setTimeout(reportDownload, PROGRESS_EVERY_MS);
    }

    // Where the browser has the runtime, counting its bytes would only slow the start.
    const runtime = new Runtime(index, stored ? undefined : onProgress);
    if (fast) image = await readImage(index);
    reportDownload();
    const [pyodide, wheels] = await Promise.all([
      runtime.load({}, image?.memory),
      image ? undefined : download(index.wheels, "roundcaller", true),
    ]);
    loaded = true;
    report("install", 0.8, !!image);
    const interpreter = new Interpreter(pyodide, index.wheels);
    if (image) interpreter.#restore(image.installed);
    if (wheels) await interpreter.#install("roundcaller", wheels);
    for (const name of needed) await interpreter.need(name);
    report("install", 0.9, !!image);
    pyodide.pyimport(index.firstModule).destroy();
    // The collector has been off since Python began. What has been imported stays, so it need never be searched.
    const collector = pyodide.pyimport("gc");
    collector.freeze();
    collector.enable();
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
      const missing = MISSING_MODULE.exec(String(error))?.[1];
      const name = Object.keys(this.#wheels).find((each) => moduleOf(each) === missing);
      if (!name || this.#present.has(name)) throw error;
      await this.need(name);
      return this.call(request);
    }
  }

  /** @param {string} name */
  async need(name) {
    if (this.#present.has(name)) return;
    if (!Object.hasOwn(this.#wheels, name)) throw new InstallError(`The site has no package called ${name}.`);
    await this.#install(name, download(this.#wheels, name, !this.#present.has("micropip")));
  }

  /** The files for an image. */
  async installed() {
    for (const name of IN_IMAGE) await this.need(name);
    return readInstalled(this.#pyodide, ["rules_core", ...IN_IMAGE]);
  }

  /** @param {import("./messages.js").Installed} installed */
  #restore(installed) {
    writeInstalled(this.#pyodide, installed);
    this.#present = new Set(IN_IMAGE);
    this.fromImage = true;
  }

  /**
   * @param {string} name
   * @param {Uint8Array[] | Promise<Uint8Array[]>} downloading
   */
  async #install(name, downloading) {
    const pyodide = this.#pyodide;
    const path = `/tmp/${/[^/]+\.whl/.exec(this.#wheels[name])}`;
    try {
      const [wheel, micropip] = await downloading;
      if (micropip) pyodide.unpackArchive(micropip, "wheel", { extractDir: sitePackages(pyodide) });
      this.#present.add("micropip");
      pyodide.FS.writeFile(path, wheel);
      await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
      pyodide.FS.unlink(path);
    } catch (error) {
      throw new InstallError(String(error));
    }
    this.#present.add(name);
  }
}

/**
 * A package's wheel, then micropip's if that is wanted too.
 * @param {Record<string, string>} wheels
 * @param {string} name
 * @param {boolean} withMicropip
 */
function download(wheels, name, withMicropip) {
  const names = withMicropip ? [name, "micropip"] : [name];
  return Promise.all(names.map((each) => readWheel(wheels[each])));
}

/** The top-level module of a package such as "charset-normalizer" or "ruamel.yaml". @param {string} name */
function moduleOf(name) {
  return name.split(".")[0].replaceAll("-", "_");
}
