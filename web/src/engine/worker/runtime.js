/** Loads Pyodide, adding what it lacks: an early start, progress, and an error where it would hang. */
import { restoreMemory } from "./memory.js";
import { checked, gunzipped, siteUrl } from "./site.js";
import { guardAgainstWasmGc } from "./wasm-gc-guard.js";

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>} Options
 */

const WASM_PAGE = 65536;

/**
 * Pyodide would fetch its first script, then its second, and only then compile its WebAssembly. A runtime
 * begins all three as it is made, and hands Pyodide the results. A worker can have only one.
 */
export class Runtime {
  #index;
  #onProgress;
  #received = 0;
  #scripts;
  #compiled;

  /**
   * @param {import("./site.js").Index} index
   * @param {(share: number) => void} [onProgress]
   */
  constructor(index, onProgress) {
    this.#index = index;
    this.#onProgress = onProgress;
    guardAgainstWasmGc();
    const wasm = this.#download(`${index.pyodide}pyodide.asm.wasm`);
    this.#compiled = WebAssembly.compileStreaming(wasm.then(typedAsWasm));
    this.#scripts = Promise.all([
      import(siteUrl(`${index.pyodide}pyodide.mjs`)),
      import(siteUrl(`${index.pyodide}pyodide.asm.mjs`)),
    ]);
    // A failure is reported by `load`.
    for (const begun of [this.#compiled, this.#scripts]) begun.catch(() => {});
  }

  /**
   * @param {Options} options
   * @param {import("./memory.js").Memory} [memory] An image's. It has the whole standard library in it.
   * @returns {Promise<Pyodide>}
   */
  async load(options, memory) {
    const library = memory ? null : this.#download(this.#index.library).then(gunzipped);
    const bytes = memory?.bytes instanceof Blob ? memory.bytes.arrayBuffer() : memory?.bytes;
    const folder = siteUrl(this.#index.pyodide);
    const places = { indexURL: folder, packageBaseUrl: folder, stdLibURL: siteUrl(this.#index.library) };
    const plainFetch = self.fetch;
    self.fetch = async (resource, init) => {
      if (String(resource) === places.stdLibURL) return new Response(await library);
      return String(resource).endsWith("pyodide.asm.wasm") ? new Response() : plainFetch(resource, init);
    };
    const loading = this.#scripts.then(([{ loadPyodide }, { default: createModule }]) =>
      loadPyodide({
        ...options,
        ...places,
        lockFileContents: this.#index.lock,
        _loadSnapshot: memory?.header,
        /** @param {unknown} settings */
        async createPyodideModule(settings) {
          const module = await createModule(settings);
          if (memory && bytes) restoreMemory(memory.spans, await bytes, module.HEAPU8);
          return module;
        },
      }),
    );
    // Pyodide only logs a failed download or instantiation, and then waits for ever.
    const [pyodide] = await Promise.all([
      loading,
      library,
      bytes,
      this.#compiled,
      this.#instance(memory?.size),
    ]);
    return pyodide;
  }

  /**
   * Answer Pyodide's request for an instance with one of the compiled module.
   * @param {number} memoryBytes The memory is grown to this, since an image's may be larger than a new one.
   */
  #instance(memoryBytes = 0) {
    /** @param {WebAssembly.Imports} [imports] */
    const instantiate = async (imports) => {
      const module = await this.#compiled;
      const instance = await WebAssembly.instantiate(module, imports);
      const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
      const lacking = memoryBytes - memory.buffer.byteLength;
      if (lacking > 0) memory.grow(Math.ceil(lacking / WASM_PAGE));
      return { module, instance };
    };
    return new Promise((resolve) => {
      WebAssembly.instantiateStreaming = (_, imports) => {
        const made = instantiate(imports);
        resolve(made);
        return made;
      };
    });
  }

  /** @param {string} path One of the index's large files. */
  async #download(path) {
    const response = checked(await fetch(siteUrl(path)));
    // A download that breaks off fails for its other reader too.
    if (this.#onProgress) this.#count(response.clone()).catch(() => {});
    return response;
  }

  /** @param {Response} response */
  async #count(response) {
    const total = Object.values(this.#index.sizes).reduce((sum, size) => sum + size);
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      this.#received += part.value.length;
      this.#onProgress?.(Math.min(1, this.#received / total));
    }
  }
}

/**
 * Some hosts do not know the type. A right response is left alone, so that the browser may cache its code.
 * @param {Response} response
 */
function typedAsWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  if (response.headers.get("Content-Type") === headers["Content-Type"]) return response;
  return new Response(response.body, { headers });
}
