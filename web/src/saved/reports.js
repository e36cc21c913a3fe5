import { Watched } from "../parts/watched.js";

/** What the referee should know about the link or file last opened. It stays until dismissed. */
export const report = new Watched(/** @type {{title: string, text: string, mild?: boolean} | null} */ (null));
