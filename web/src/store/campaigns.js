/** The campaigns on this device. Each change is made to the latest version, so two tabs never fork one. */
import { newId } from "../parts/random.js";
import { onChange } from "../parts/signals.js";
import { signal } from "../ui.js";
import { t } from "../words.js";
import { storageTrouble } from "./database.js";
import { inTurn, writesDone } from "./queue.js";
import { lastChange, listRecords, loadRecord, writeInThisTurn, writeRecord } from "./records.js";
import { FORMAT, timeAfter } from "./shapes.js";

/** @typedef {import("./shapes.js").CampaignRecord} CampaignRecord */

/** The latest first. Null until they have been read. */
export const campaigns = signal(/** @type {CampaignRecord[] | null} */ (null));

/** Set when a read failed, so that all are read again once the store answers. */
let outdated = false;

/** Changes that are still being worked out, and so have not joined the queue of writes. */
const revisions = /** @type {Set<Promise<unknown>>} */ (new Set());

/** Resolves once every change so far is stored. */
export const campaignsSettled = () => Promise.allSettled(revisions).then(writesDone);

/** Rejects if they have never been read and cannot be now. */
export function loadCampaigns() {
  return inTurn(async () => campaigns.value ?? readAll());
}

/** Have `campaigns` filled now, or as soon as the store can be read. */
export function wantCampaigns() {
  loadCampaigns().catch(() => {});
}

async function readAll() {
  outdated = true;
  const all = await listRecords("campaigns");
  outdated = false;
  campaigns.value = all;
  return all;
}

/** @param {string | null} id */
export function campaignWith(id) {
  return campaigns.value?.find((each) => each.id === id) ?? null;
}

/** @param {string} id */
async function readAgain(id) {
  const record = (await loadRecord("campaigns", id))?.record;
  if (record?.stamp !== campaignWith(id)?.stamp) put(id, record);
  return record;
}

/**
 * @param {string} id
 * @param {CampaignRecord} [record]
 */
function put(id, record) {
  const others = campaigns.value?.filter((each) => each.id !== id);
  if (others)
    campaigns.value = [...others, ...(record ? [record] : [])].sort((a, b) => b.updated - a.updated);
}

/** @param {() => Promise<unknown>} read */
function refresh(read) {
  inTurn(read).catch(() => {
    outdated = true;
  });
}

onChange(lastChange, ({ kind, id }) => kind === "campaigns" && refresh(() => readAgain(id)));
onChange(storageTrouble, (trouble) => !trouble && outdated && refresh(readAll));

/**
 * @param {string} id
 * @param {(record: CampaignRecord) => Partial<CampaignRecord> | null} change it is called again if another
 *   tab gets in first. With null, nothing is written
 * @returns {Promise<CampaignRecord>}
 */
export function changeCampaign(id, change) {
  return inTurn(async () => {
    for (let base = campaignWith(id) ?? (await readAgain(id)); base; base = await readAgain(id)) {
      const fields = change(base);
      if (!fields) return base;
      const record = { ...base, ...fields, updated: timeAfter(base) };
      const outcome = await writeInThisTurn({ kind: "campaigns", record, base });
      if (outcome === "conflict") continue;
      put(id, { ...record, ...outcome });
      return { ...record, ...outcome };
    }
    throw new Error(t("campaign.gone"));
  });
}

/**
 * As `changeCampaign`, for a change that Python works out. No write waits for it, and it is worked out
 * again if the campaign changes meanwhile.
 * @param {string} id
 * @param {(record: CampaignRecord) => Promise<Partial<CampaignRecord>>} revise
 */
export function reviseCampaign(id, revise) {
  async function attempt() {
    let record = await changeCampaign(id, () => null);
    for (let crossed = true; crossed; ) {
      const { stamp } = record;
      const fields = await revise(record);
      record = await changeCampaign(id, (latest) => {
        crossed = latest.stamp !== stamp;
        return crossed ? null : fields;
      });
    }
    return record;
  }

  const done = attempt().finally(() => revisions.delete(done));
  revisions.add(done);
  return done;
}

/**
 * @param {Py.Campaign} campaign
 * @param {string} [id] one that is taken already stays as it is
 */
export async function addCampaign(campaign, id = newId()) {
  const record = /** @type {CampaignRecord} */ ({ id, format: FORMAT, updated: Date.now(), campaign });
  await writeRecord({ kind: "campaigns", record });
  await writesDone();
  return id;
}

/** @param {CampaignRecord} record */
export function nameOfCampaign({ campaign }) {
  return campaign.name.trim() || t("campaign.untitled");
}

/** @param {number} [when] */
export function dateOf(when = Date.now()) {
  return new Date(when).toLocaleDateString("sv");
}
