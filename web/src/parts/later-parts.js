import { signal } from "../ui.js";

/** The views and dialogs that `frame/later.js` loads after the first picture. Null until then. */
export const laterParts = signal(/** @type {typeof import("../frame/on-demand.js") | null} */ (null));
