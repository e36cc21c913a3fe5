/** Loads Pyodide, adding what it lacks: progress, and an error where it would hang. */
import { checked, gunzipped, siteUrl } from "./site.js";
import { guardAgainstWasmGc } from "./wasm-gc-guard.js";

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {(share: number) => void} OnProgress
 */

/** @type {Promise<typeof import("pyodide")> | undefined} */
let scripts;

/**
 * Pyodide would import its second script only after the first had run.
 * @param {import("./site.js").Index} index
 */
export function importRuntime(index) {
  if (!scripts) {
    guardAgainstWasmGc();
    scripts = import(siteUrl(`${index.pyodide}pyodide.mjs`));
    import(siteUrl(`${index.pyodide}pyodide.asm.mjs`)).catch(() => {}); // Pyodide's own import fails too.
  }
  return scripts;
}

/**
 * @param {import("./site.js").Index} index
 * @param {Parameters<typeof import("pyodide").loadPyodide>[0]} options
 * @param {OnProgress} [onProgress]
 * @returns {Promise<Pyodide>}
 */
export async function loadRuntime(index, options, onProgress) {
  if (options?._loadSnapshot instanceof Uint8Array) makeRoomFor(options._loadSnapshot.length);
  const failure = Promise.race([watchDownloads(index.sizes, onProgress), watchCompilation()]);
  const { loadPyodide } = await importRuntime(index);
  const folder = siteUrl(index.pyodide);
  const places = { indexURL: folder, packageBaseUrl: folder, stdLibURL: siteUrl(index.library) };
  return Promise.race([loadPyodide({ ...options, ...places, lockFileContents: index.lock }), failure]);
}

const WASM_PAGE = 65536;

/**
 * Pyodide copies a snapshot into a memory of its starting size, and fails if Python had outgrown that.
 * So the memory is grown as soon as it exists.
 * @param {number} length the snapshot's, in bytes
 */
function makeRoomFor(length) {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiateStreaming(source, imports);
    const { memory } = made.instance.exports;
    if (memory instanceof WebAssembly.Memory && memory.buffer.byteLength < length)
      memory.grow(Math.ceil((length - memory.buffer.byteLength) / WASM_PAGE));
    return made;
  };
}

/**
 * Rejects when one of the large downloads fails. Pyodide only logs that, and waits for ever.
 * @param {Record<string, number>} sizes
 * @param {OnProgress} [onProgress]
 * @returns {Promise<never>}
 */
function watchDownloads(sizes, onProgress) {
  const large = new Set(Object.keys(sizes).map(siteUrl));
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const plainFetch = self.fetch;
  let received = 0;

  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      received += part.value.length;
      onProgress?.(Math.min(1, received / total));
    }
  }

  return new Promise((_, reject) => {
    self.fetch = async (resource, options) => {
      const url = String(resource);
      if (!large.has(url)) return plainFetch(resource, options);
      try {
        const response = checked(await plainFetch(url, options));
        if (onProgress) count(response.clone()).catch(reject);
        return url.endsWith(".wasm") ? typedAsWasm(response) : gunzipped(response);
      } catch (error) {
        reject(error);
        throw error;
      }
    };
  });
}

/**
 * Rejects when what the host sent is not the runtime, such as a captive portal's page.
 * @returns {Promise<never>}
 */
function watchCompilation() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      instance.catch(reject);
      return instance;
    };
  });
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
