/** Merging a file's records into the store in one step, and asking where that takes a choice. */
import { newId } from "../parts/random.js";
import { toast, toastError } from "../parts/toasts.js";
import { campaignsSettled } from "../store/campaigns.js";
import { ifUnread } from "../store/database.js";
import { writeTogether } from "../store/descents.js";
import { keep, keepHeld } from "../store/keep.js";
import { heldRecords, loadRecord } from "../store/records.js";
import { t } from "../words.js";
import { chooseCampaign, close, settled, workspace } from "../workspace/workspace.js";
import { KINDS } from "./merge/compare.js";
import { firstId } from "./merge/copies.js";
import { fewOf } from "./merge/differences.js";
import { Plan } from "./merge/plan.js";
import { question } from "./reports.js";
import { notStored, offerUndo } from "./undo-restore.js";

/**
 * @param {Parameters<typeof Plan.for>[0]} file
 * @param {Parameters<typeof Plan.for>[1]} [options]
 * @returns {Promise<Plan | null>} as it was carried out. Null if the referee would not choose
 */
export async function mergeIn(file, options) {
  await Promise.all([settled(), campaignsSettled()]);
  await keepHeld();
  if (heldRecords().length > 0) throw notStored();
  const plan = await Plan.for(file, options);
  const choices = plan.disputes.length > 0 ? await ask(plan.disputes) : [];
  if (!choices) return null;
  await plan.finish(choices);
  const changes = [...plan.changes.values()];
  const outcome = await writeTogether(
    [...plan.descents.values()],
    changes.map(({ kind, id, before, after }) => ({ kind, id, over: before?.record.stamp, by: after })),
  );
  if (outcome === "failed") throw notStored();
  // Another tab has changed one of them meanwhile.
  if (outcome === "conflict") return mergeIn(file, options);
  for (const { id, after } of changes) if (!after) close(id);
  await campaignsSettled();
  followCampaign(plan);
  return plan;
}

/**
 * Undo a deletion. A restore may have brought a version of the record back meanwhile.
 * @param {import("../store/records.js").Kind} kind
 * @param {import("../store/records.js").Loaded} deleted
 */
export async function putBackDeleted(kind, deleted) {
  const taken = await loadRecord(kind, deleted.record.id).catch(ifUnread(null));
  await (taken ? mergeIn({ [kind]: [deleted] }) : keep(kind, deleted.record, deleted.steps));
}

/**
 * @param {Plan["disputes"]} disputes
 * @returns {Promise<import("./merge/plan.js").Choice[] | null>}
 */
function ask(disputes) {
  question.value?.answer(null);
  return new Promise((resolve) => {
    question.value = {
      disputes,
      answer(choices) {
        question.value = null;
        resolve(choices);
      },
    };
  });
}

/**
 * Leave the referee on the version that took the news, or with no campaign in hand, on the file's first.
 * @param {Plan} plan
 */
function followCampaign({ places }) {
  const { campaign } = workspace.value;
  const ids = [...places].flatMap(([key, id]) => (key.startsWith("campaigns/") ? [id] : []));
  const next = ids.find((id) => !campaign || firstId({ id }) === firstId({ id: campaign }));
  if (next && !ids.includes(campaign ?? "")) chooseCampaign(next);
}

/** @param {Plan} plan */
export function tallyOf({ changes, known }) {
  const all = [...changes.values()];
  const added = all.filter(({ before }) => !before).length;
  return { added, updated: all.filter(({ before, after }) => before && after).length, known };
}

/**
 * Say what a merge came to. If it replaced anything, a notice names that and offers Undo.
 * @param {Plan} plan
 * @param {string} text
 */
export function tellOf(plan, text) {
  const changes = [...plan.changes.values()];
  const names = changes.flatMap(({ kind, before, after }) =>
    before && after ? [KINDS[kind].nameOf(after.record)] : [],
  );
  if (names.length === 0) {
    const action = { label: t("merge.add_older"), run: () => addAsCopies(plan.older).catch(toastError) };
    return plan.older.length > 0 ? toast(`${text} ${t("merge.older")}`, { action }) : toast(text);
  }
  offerUndo(plan, text, fewOf([...new Set(names)]).join(" · "));
}

/**
 * The way back to an earlier backup, such as for a room that was deleted since.
 * @param {Plan["older"]} older
 */
async function addAsCopies(older) {
  for (const { kind, copy } of older) await keep(kind, { ...KINDS[kind].asCopy(copy.record), id: newId() });
  toast(t("merge.copies_added", { count: older.length }));
}
