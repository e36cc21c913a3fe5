import { signal } from "../ui.js";

/** What the referee should know about the link or file last opened. It stays until dismissed. */
export const report = signal(/** @type {{title: string, text: string, mild?: boolean} | null} */ (null));
