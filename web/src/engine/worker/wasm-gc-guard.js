/**
 * From iPadOS 18.3.1, WebKit can crash the tab on the wasm-gc instructions in two small helper modules
 * of Pyodide (WebKit bug 293113). Pyodide has a JavaScript fallback for each, and takes it when the module
 * does not compile. A worker cannot tell an iPad from a Mac, so they are refused in every browser.
 */

const HELPERS = ["trampoline_call", "Jsv_GetError_import"];
const HELPER_BYTES_AT_MOST = 2000;

/** The helpers refused so far. A new Pyodide that changes them shows here. @type {string[]} */
export const refused = [];

/** Call before importing Pyodide, which compiles one helper as it is imported. */
export function guardAgainstWasmGc() {
  const compile = WebAssembly.compile;
  WebAssembly.compile = async (bytes) => compile(admitted(bytes));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => new Module(admitted(bytes)),
  });
}

/** @param {BufferSource} bytes */
function admitted(bytes) {
  if (bytes.byteLength >= HELPER_BYTES_AT_MOST) return bytes;
  const text = new TextDecoder().decode(bytes);
  const helper = HELPERS.find((name) => text.includes(name));
  if (!helper) return bytes;
  refused.push(helper);
  throw new WebAssembly.CompileError(`${helper} uses wasm-gc`);
}
