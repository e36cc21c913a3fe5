/**
 * From iPadOS 18.3.1, WebKit can crash the tab on the wasm-gc instructions in two small helper modules
 * of Pyodide (WebKit bug 293113). Pyodide has a JavaScript fallback for each, and takes it when the module
 * does not compile. A worker cannot tell an iPad from a Mac, so they are refused in all of WebKit. Other
 * engines keep them, because the fallbacks slow every call of a built-in.
 */

const HELPERS = ["trampoline_call", "Jsv_GetError_import"];
const HELPER_BYTES_AT_MOST = 2000;

/** The helpers refused so far. A new Pyodide that changes them shows here. @type {string[]} */
export const refused = [];

/** Call before importing Pyodide, which compiles one helper as it is imported. */
export function guardAgainstWasmGc() {
  if (!mayBeWebKit()) return;
  const compile = WebAssembly.compile;
  WebAssembly.compile = async (bytes) => compile(admitted(bytes));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => new Module(admitted(bytes)),
  });
}

/** Every browser on an iPad is WebKit, and may borrow another's name, so the engine itself is asked too. */
export function mayBeWebKit() {
  const isJavaScriptCore = "line" in new Error();
  return isJavaScriptCore || !/\b(Headless)?(Chrome|Firefox)\/\d/.test(navigator.userAgent);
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
