import { signal } from "../ui.js";

/** @typedef {{title: string, text: string, mild?: boolean, action?: import("../parts/toasts.js").Action}} Report */

/** What the referee should know about the link or file last opened or saved. It stays until dismissed. */
export const report = signal(/** @type {Report | null} */ (null));

/**
 * @typedef {object} Question
 * @property {import("./merge/plan.js").Dispute[]} disputes
 * @property {(choices: import("./merge/plan.js").Choice[] | null) => void} answer null calls the restore off
 */

/** The choices that a restore is waiting for. */
export const question = signal(/** @type {Question | null} */ (null));
