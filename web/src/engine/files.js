/** Handing a file to Python. */
import { base64Of } from "../parts/files.js";
import { EngineError, engine } from "./client.js";

/**
 * Call an operation that takes a file as `base64`. The library for old code pages is installed only for a
 * file that turns out to need it.
 * @param {string} op
 * @param {Blob} file
 */
export async function callWithFile(op, file) {
  const base64 = await base64Of(file);
  try {
    return await engine.call(op, { base64 });
  } catch (error) {
    if (!(error instanceof EngineError) || error.key !== "error.encoding") throw error;
    await engine.need("charset-normalizer");
    return engine.call(op, { base64 });
  }
}
