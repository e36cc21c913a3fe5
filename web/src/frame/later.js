/** Every module delays the first picture of a saved fight, so those that it does not need come after it. */

import { laterParts } from "../parts/later-parts.js";
import { toastError } from "../parts/toasts.js";

/** @typedef {typeof import("./on-demand.js")} Parts */

/**
 * Do something with those modules, once they are here. A failure is shown.
 * @param {(parts: Parts) => unknown} [use]
 */
export async function later(use) {
  try {
    // With no wait when they are loaded, so that Safari still counts a file picker as part of the tap.
    const parts = laterParts.value ?? (await import("./on-demand.js"));
    laterParts.value = parts;
    await use?.(parts);
  } catch (error) {
    toastError(error);
  }
}

export const backUp = () => later((parts) => parts.downloadBackup());
