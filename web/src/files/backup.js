/** Everything on this device as one file, and taking such a file in. */
import { newId } from "../parts/random.js";
import { toastDeletion } from "../parts/toasts.js";
import { campaigns, campaignsSettled } from "../store/campaigns.js";
import { ReadFailed } from "../store/database.js";
import { listDamaged, listRecords, loadRecord, putDamaged, reachableRecords } from "../store/records.js";
import { fightsStarted, raiseFightsStarted, readSetting } from "../store/settings.js";
import { FORMAT, isObject, same } from "../store/shapes.js";
import { listed, t } from "../words.js";
import { isRefusal } from "../workspace/python-copy.js";
import { workspace } from "../workspace/workspace.js";
import { backupText } from "./backup-text.js";
import { FILE_FORMAT, isKnownFormat, packed, unpacked } from "./entries.js";
import { firstCampaign } from "./first-campaign.js";
import { KIND_NAMES, KINDS } from "./merge/compare.js";
import { fewOf } from "./merge/differences.js";
import { Outgoing } from "./outgoing.js";
import { mergeIn, tallyOf, tellOf } from "./restore.js";

/** @typedef {import("../store/records.js").Kind} Kind */
/** @typedef {import("../store/records.js").Loaded} Loaded */
/** @typedef {import("./merge/plan.js").Incoming} Incoming */

/** Every release's backups have these. A kind that came later may be absent. */
const FIRST_KINDS = ["encounters", "fights", "creatures"];

/** A backup's `text`, the lists that it `lacks` some or all of, and the campaigns that are `saved` in it. */
export async function makeBackup() {
  await Promise.all([workspace.value.draft.settled(), campaignsSettled()]);
  const outgoing = await Outgoing.begin();
  const lacks = /** @type {string[]} */ ([]);
  const lists = /** @type {Record<string, BlobPart[]>} */ ({});
  const saved = /** @type {{id: string, updated: number}[]} */ ([]);

  /** @param {string} list */
  const lacking = (list) => (/** @type {unknown} */ error) => {
    if (!(error instanceof ReadFailed)) throw error;
    if (!lacks.includes(list)) lacks.push(list);
    return null;
  };

  for (const kind of KIND_NAMES) {
    lists[kind] = [];
    for (const record of (await listRecords(kind).catch(lacking(kind))) ?? (await recordsInMemory(kind))) {
      const loaded =
        kind === "fights" ? await fightWith(record.id).catch(lacking(kind)) : { record, steps: [] };
      if (!loaded) continue;
      const text = JSON.stringify(outgoing.entryFor(kind, loaded, lacks.length === 0));
      // The browser may keep a blob on disk, and fights are what make a backup large.
      lists[kind].push(kind === "fights" ? new Blob([text]) : text);
      if (kind === "campaigns") saved.push(record);
    }
  }
  const unmigrated = await readSetting("unmigrated");
  const party = unmigrated ? { party: (await readSetting("party")) ?? null } : {};
  const head = { format: FILE_FORMAT, kind: "backup", made: Date.now(), lacks, ...party };
  const started = await fightsStarted();
  lists.damaged = ((await listDamaged().catch(lacking("damaged"))) ?? []).map((each) => JSON.stringify(each));
  await outgoing.noteDescents();
  return { text: backupText({ ...head, fights_started: started }, lists), lacks, saved };
}

/**
 * What can be saved while the store cannot be read: what waits to be stored, and what is on screen.
 * @param {Kind} kind
 */
async function recordsInMemory(kind) {
  const { draft, fight } = workspace.value;
  const encounter = {
    id: draft.id.value ?? "",
    format: FORMAT,
    updated: Date.now(),
    encounter: draft.encounter.value,
  };
  const shown = {
    encounters: encounter.id ? [encounter] : [],
    fights: fight?.begun ? [fight.record] : [],
    creatures: [],
    campaigns: campaigns.value ?? [],
  }[kind];
  return [...new Map([...shown, ...(await reachableRecords(kind))].map((each) => [each.id, each])).values()];
}

/** @param {string} id */
async function fightWith(id) {
  const open = workspace.value.fight;
  const onScreen = open?.record.id === id && open.begun && { record: open.record, steps: open.steps };
  return loadRecord("fights", id).catch((error) => onScreen || Promise.reject(error));
}

/** @param {unknown} lacks a backup's */
export function namesOfLists(lacks) {
  return listed(listOf(lacks).map((list) => t(`saved.list.${KIND_NAMES.includes(list) ? list : "damaged"}`)));
}

/** @param {unknown} value */
function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/** @param {Record<string, any>} backup as it was parsed, and not yet checked */
export async function restoreBackup(backup) {
  if (backup.format > FILE_FORMAT) throw new Error(t("saved.backup_later"));
  if (!isKnownFormat(backup.format) || !FIRST_KINDS.every((kind) => Array.isArray(backup[kind]))) {
    throw new Error(t("saved.backup_broken"));
  }
  const damaged = listOf(backup.damaged).filter(isObject);
  const file = /** @type {Record<Kind, Incoming[]>} */ ({});
  for (const kind of KIND_NAMES) {
    file[kind] = [];
    for (const entry of listOf(backup[kind])) {
      const incoming = unpacked(kind, entry);
      if (incoming) file[kind].push(incoming);
      else damaged.push({ kind, record: entry });
    }
  }
  // A backup from before campaigns has a `party` instead.
  if ("party" in backup) {
    const first = await campaignOfParty(backup.party, file).catch((error) => {
      if (!isRefusal(error)) throw error;
      damaged.push({ kind: "campaigns", record: backup.party });
    });
    if (first) file.campaigns.push({ record: { ...first, format: FORMAT }, steps: [] });
  }
  const plan = await mergeIn(file, { keepsDeletions: true });
  if (!plan) return;
  damaged.push(...plan.refused.map(({ kind, copy }) => ({ kind, record: packed(kind, copy) })));
  await setAllAside(damaged);
  await raiseFightsStarted(backup.fights_started);
  const tally = tallyOf(plan);
  const sentences = [
    t(tally.updated ? "saved.restored_updated" : "saved.restored", tally),
    damaged.length > 0 && t("saved.restored_damaged", { count: damaged.length }),
    listOf(backup.lacks).length > 0 && t("saved.restored_lacking", { lists: namesOfLists(backup.lacks) }),
  ];
  tellOf(plan, sentences.filter(Boolean).join(" "));
  offerDeleted(plan.deleted, file);
}

/**
 * A backup is also the way back to what was deleted by mistake.
 * @param {import("./merge/plan.js").Plan["deleted"]} deleted
 * @param {Record<Kind, Incoming[]>} file
 */
function offerDeleted(deleted, file) {
  // A room that was only opened is deleted without the referee's knowing.
  const missed = deleted.filter(({ kind, copy }) => kind !== "fights" || copy.record.played);
  if (missed.length === 0) return;
  async function bringBack() {
    const plan = await mergeIn(file);
    if (plan) tellOf(plan, t("saved.restored", tallyOf(plan)));
  }
  const names = fewOf(missed.map(({ kind, copy }) => KINDS[kind].nameOf(copy.record))).join(" · ");
  toastDeletion(t("merge.left_deleted", { names }), bringBack, t("merge.bring_back"));
}

/**
 * @param {unknown} party
 * @param {Record<Kind, Incoming[]>} file
 */
function campaignOfParty(party, { fights, encounters }) {
  const records = (/** @type {Loaded[]} */ all) => all.map(({ record }) => record);
  const load = async (/** @type {string} */ id) => fights.find(({ record }) => record.id === id) ?? null;
  return firstCampaign({ party, fights: records(fights), encounters: records(encounters) }, load);
}

/** @param {Record<string, any>[]} damaged */
async function setAllAside(damaged) {
  const alreadyAside = await listDamaged();
  for (const { kind, record, steps } of damaged) {
    if (alreadyAside.some((each) => same(each.record, record))) continue;
    await putDamaged({ id: newId(), kind, record, steps: listOf(steps), found: Date.now() });
  }
}
