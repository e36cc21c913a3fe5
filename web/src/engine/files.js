/** Handing a file to Python. */
import { base64Of } from "../parts/files.js";
import { engine } from "./client.js";

/**
 * Call an operation that takes a file as `base64`.
 * @template {keyof Py.Replies} Op
 * @param {Op} op
 * @param {Blob} file
 */
export async function callWithFile(op, file) {
  return engine.call(op, { base64: await base64Of(file) });
}
