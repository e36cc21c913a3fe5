import { until } from "../parts/signals.js";
import { signal } from "../ui.js";
import { viewKey, workspace } from "../workspace/workspace.js";

/** @typedef {{title: string, text: string, mild?: boolean, action?: import("../parts/toasts.js").Action}} Report */

/** What the referee should know about the link or file last opened or saved. It stays until dismissed. */
export const report = signal(/** @type {Report | null} */ (null));

/**
 * A report that also goes when the referee leaves the view that it is shown over.
 * @param {Report} told
 */
export async function reportOverView(told) {
  const view = viewKey(workspace.value);
  report.value = told;
  await until(() => report.value !== told || viewKey(workspace.value) !== view);
  if (report.value === told) report.value = null;
}

/**
 * @typedef {object} Question
 * @property {import("./merge/plan.js").Dispute[]} disputes
 * @property {(choices: import("./merge/plan.js").Choice[] | null) => void} answer null calls the restore off
 */

/** The choices that a restore is waiting for. */
export const question = signal(/** @type {Question | null} */ (null));
