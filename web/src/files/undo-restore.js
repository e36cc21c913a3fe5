/** Taking a restore back. The offer is stored, so it stands through a reload until a record is worked on. */
import { onChange } from "../parts/signals.js";
import { toast, toastError } from "../parts/toasts.js";
import { campaignsSettled } from "../store/campaigns.js";
import { storageTrouble } from "../store/database.js";
import { writeTogether } from "../store/descents.js";
import { lastChange, loadRecord } from "../store/records.js";
import { readSetting, writeSetting } from "../store/settings.js";
import { t } from "../words.js";
import { chooseCampaign, close, settled, workspace } from "../workspace/workspace.js";
import { report } from "./reports.js";

/**
 * @typedef {object} Restored one record that a restore added, replaced or deleted
 * @property {import("../store/records.js").Kind} kind
 * @property {string} id
 * @property {import("../store/records.js").Loaded | null} before
 * @property {number} [updated] as the restore left it
 * @property {number} [renamed]
 */

/**
 * @typedef {object} Restore
 * @property {string} title
 * @property {string} text
 * @property {Restored[]} changes
 * @property {import("../store/descents.js").DescentRow[]} descents as they were before it
 */

export function notStored() {
  return new Error(t(storageTrouble.value === "full" ? "merge.no_room" : "merge.not_stored"));
}

/**
 * @param {import("./merge/plan.js").Plan} plan one that has just been carried out
 * @param {string} title
 * @param {string} text
 */
export function offerUndo(plan, title, text) {
  const changes = [...plan.changes.values()].map(({ kind, id, before, after }) => ({
    kind,
    id,
    before: before && { record: before.record, steps: before.steps },
    updated: after?.record.updated,
    renamed: after?.record.renamed,
  }));
  const restore = { title, text, changes, descents: [...plan.earlierDescents.values()] };
  // Showing it drops any earlier offer from the store, so it comes first.
  show(restore);
  writeSetting("restore", restore);
}

/** The offer that was standing when the page was last closed. */
export async function offerEarlierUndo() {
  const restore = await readSetting("restore");
  if (!Array.isArray(restore?.changes) || report.value) return;
  if (await reversalOf(restore.changes)) show(restore);
  else await writeSetting("restore", null);
}

/** @param {Restore} restore */
function show(restore) {
  const action = { label: t("app.undo"), run: () => undo(restore).catch(toastError) };
  const told = { title: restore.title, text: restore.text, mild: true, action };
  report.value = told;
  const stopWatching = onChange(lastChange, async ({ kind, id }) => {
    const touched = restore.changes.filter((each) => each.kind === kind && (each.id === id || !id));
    if (!(await reversalOf(touched).catch(() => true)) && report.value === told) report.value = null;
  });
  const stop = onChange(report, () => {
    stop();
    stopWatching();
    writeSetting("restore", null);
  });
}

/**
 * The writes that take changes back. Null if one of the records has been worked on since.
 * @param {Restored[]} changes
 */
async function reversalOf(changes) {
  const writes = [];
  for (const { kind, id, before, updated, renamed } of changes) {
    /** @type {(import("../store/shapes.js").Kept & {renamed?: number}) | undefined} */
    const now = (await loadRecord(kind, id))?.record;
    // Opening a fight of an older format gives it a new stamp, but no new date.
    if (now?.updated !== updated || now?.renamed !== renamed) return null;
    writes.push({ kind, id, over: now?.stamp, by: before });
  }
  return writes;
}

/** @param {Restore} restore */
async function undo({ changes, descents }) {
  report.value = null;
  await Promise.all([settled(), campaignsSettled()]);
  const writes = await reversalOf(changes);
  const outcome = writes ? await writeTogether(descents, writes) : "conflict";
  if (outcome !== "stored") throw outcome === "failed" ? notStored() : new Error(t("merge.cannot_undo"));
  for (const { id, before } of changes) {
    if (!before) close(id);
    if (!before && id === workspace.value.campaign) chooseCampaign(null);
  }
  toast(t("merge.undone"));
}
