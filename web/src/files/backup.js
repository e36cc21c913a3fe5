/** Everything on this device as one file, and merging such a file back in. */

import { newId } from "../parts/random.js";
import { ifUnread } from "../store/database.js";
import { listDamaged, loadRecord, putDamaged, reachableRecords } from "../store/records.js";
import { fightsStarted, raiseFightsStarted, readSetting } from "../store/settings.js";
import { FORMAT, isObject, isSound, same } from "../store/shapes.js";
import { heldStep, saveOf } from "../store/steps.js";
import { t } from "../words.js";
import { chooseCampaign, workspace } from "../workspace/workspace.js";
import { firstCampaign, setPartyAside } from "./first-campaign.js";
import { LIKENESS, Shelf } from "./merging.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {import("../store/records.js").Kind} Kind */
/** @typedef {import("../store/records.js").Loaded} Loaded */

const KINDS = /** @type {Kind[]} */ (Object.keys(LIKENESS));
/** Every release's backups have these. A kind that came later may be absent. */
const FIRST_KINDS = ["encounters", "fights", "creatures"];

/**
 * A record as it stands in a backup: a fight holds its whole fight file, and nothing that can be drawn again.
 * @param {Kind} kind
 * @param {Loaded} loaded
 */
export function packed(kind, { record, steps }) {
  const { stamp: _stamp, view: _view, tail: _tail, ...entry } = record;
  return kind === "fights" ? { ...entry, save: saveOf(record, steps) } : entry;
}

/**
 * @param {Kind} kind
 * @param {any} entry
 * @returns {Loaded | null} null if it is not sound
 */
export function unpacked(kind, entry) {
  if (kind !== "fights") return isSound(kind, entry) ? { record: entry, steps: [] } : null;
  const { steps, ...save } = entry?.save ?? {};
  if (!Array.isArray(steps)) return null;
  const record = { ...entry, save, length: steps.length, view: null };
  return isSound(kind, record) ? { record, steps: steps.map(heldStep) } : null;
}

export async function makeBackup() {
  /** @type {Json} */
  const backup = { format: FORMAT, kind: "backup", made: Date.now() };
  for (const kind of KINDS) {
    backup[kind] = [];
    for (const record of await reachableRecords(kind)) {
      const loaded = kind === "fights" ? await loadRecord(kind, record.id) : { record, steps: [] };
      if (loaded) backup[kind].push(packed(kind, loaded));
    }
  }
  backup.damaged = await listDamaged().catch(ifUnread([]));
  if (await readSetting("unmigrated")) backup.party = (await readSetting("party")) ?? null;
  backup.fights_started = await fightsStarted();
  return backup;
}

/**
 * A campaign whose party is in a fight, after that fight has been taken in under another id.
 * @param {Loaded} incoming
 * @param {Map<string, string>} moved
 */
export function withFightMoved(incoming, moved) {
  const { campaign } = incoming.record;
  const fight = moved.get(campaign.fighting?.fight);
  if (!fight) return incoming;
  const record = { ...incoming.record, campaign: { ...campaign, fighting: { ...campaign.fighting, fight } } };
  return { ...incoming, record };
}

/**
 * A backup from before campaigns has a `party` instead.
 * @param {Json} backup
 * @param {Map<string, string>} moved
 */
async function campaignsIn(backup, moved) {
  if (!("party" in backup)) return listOf(backup.campaigns);
  const sound = (/** @type {Kind} */ kind) => listOf(backup[kind]).filter((entry) => unpacked(kind, entry));
  const kept = { party: backup.party, fights: sound("fights"), encounters: sound("encounters") };
  const first = await firstCampaign(kept, moved).catch((error) => setPartyAside(error, backup.party));
  return [...listOf(backup.campaigns), ...(first ? [{ ...first, format: FORMAT, updated: Date.now() }] : [])];
}

/** @param {unknown} value */
function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * @param {Json} backup
 * @returns {Promise<{added: number, known: number, renamed: number, damaged: number, beside: string}>}
 *   `beside` is the id of a campaign that was kept as another version of one that is here
 */
export async function restoreBackup(backup) {
  if (backup.format > FORMAT) throw new Error(t("saved.backup_later"));
  if (backup.format !== FORMAT || !FIRST_KINDS.every((kind) => Array.isArray(backup[kind]))) {
    throw new Error(t("saved.backup_broken"));
  }
  const tally = { added: 0, known: 0, renamed: 0, damaged: 0, beside: "" };
  const damaged = listOf(backup.damaged).filter(isObject);
  /** @type {Map<string, string>} */
  const moved = new Map();
  for (const kind of KINDS) {
    const shelf = await Shelf.read(kind);
    for (const entry of kind === "campaigns" ? await campaignsIn(backup, moved) : listOf(backup[kind])) {
      const incoming = unpacked(kind, entry);
      if (!incoming) {
        damaged.push({ kind, record: entry, steps: [] });
        continue;
      }
      const { id, outcome } = await shelf.merge(
        kind === "campaigns" ? withFightMoved(incoming, moved) : incoming,
      );
      tally[outcome] += 1;
      if (kind === "fights") moved.set(entry.id, id);
      if (kind === "campaigns" && outcome === "added" && id !== incoming.record.id) tally.beside = id;
      if (kind === "campaigns" && !workspace.value.campaign) chooseCampaign(id);
    }
  }
  const alreadyAside = await listDamaged();
  for (const { kind, record, steps } of damaged) {
    tally.damaged += 1;
    if (alreadyAside.some((each) => same(each.record, record))) continue;
    await putDamaged({ id: newId(), kind, record, steps: listOf(steps), found: Date.now() });
  }
  await raiseFightsStarted(backup.fights_started);
  return tally;
}
