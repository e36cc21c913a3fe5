/**
 * Python's memory, as an image holds it. Copying those megabytes is much of a return visit, so they are
 * kept in a Blob, which the database hands over as it is, and go from there straight into the new memory.
 */
import { mayBeWebKit } from "./wasm-gc-guard.js";

/**
 * @typedef {object} Memory
 * @property {Uint8Array} header Pyodide's snapshot, less the memory that ends it.
 * @property {number} size In bytes.
 * @property {[start: number, end: number][]} spans The parts that are in use.
 * @property {Blob | ArrayBuffer} bytes Those parts, end to end. WebKit stores no Blob in a private window.
 */

const BLOCK = 1 << 20;

/**
 * @param {import("./runtime.js").Pyodide} pyodide One that was loaded with `_makeSnapshot`.
 * @returns {Promise<Memory>}
 */
export async function takeMemory(pyodide) {
  const snapshot = /** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot());
  const size = Reflect.get(pyodide, "_module").HEAP8.length;
  const memory = snapshot.subarray(-size);
  /** @type {Memory["spans"]} */
  const spans = [];
  // A whole block of zeros is stack or heap that was never used, and is zeros in a new memory too.
  for (let start = 0; start < size; start += BLOCK) {
    const end = Math.min(start + BLOCK, size);
    if (memory.subarray(start, end).some((byte) => byte !== 0)) spans.push([start, end]);
  }
  const blob = new Blob(spans.map((span) => memory.subarray(...span)));
  const bytes = mayBeWebKit() ? await blob.arrayBuffer() : blob;
  return { header: snapshot.slice(0, -size), size, spans, bytes };
}

/**
 * @param {Memory["spans"]} spans
 * @param {ArrayBuffer} bytes
 * @param {Uint8Array} memory
 */
export function restoreMemory(spans, bytes, memory) {
  let offset = 0;
  for (const [start, end] of spans) {
    memory.set(new Uint8Array(bytes, offset, end - start), start);
    offset += end - start;
  }
}
