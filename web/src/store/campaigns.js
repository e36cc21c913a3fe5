/** The campaigns on this device. Each change is made to the latest version, so two tabs never fork one. */
import { newId } from "../parts/random.js";
import { onChange } from "../parts/signals.js";
import { signal } from "../ui.js";
import { t } from "../words.js";
import { storageTrouble } from "./database.js";
import { lastChange, listRecords, loadRecord, writeRecord } from "./records.js";
import { FORMAT } from "./shapes.js";
import { readNote, writeNote } from "./tab-notes.js";

/** @typedef {import("./shapes.js").Json} Json */
/** @typedef {import("./shapes.js").CampaignRecord} CampaignRecord */

/** The latest first. Null until they have been read. */
export const campaigns = signal(/** @type {CampaignRecord[] | null} */ (null));

let last = /** @type {Promise<unknown>} */ (Promise.resolve());

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = last.then(work);
  last = done.catch(() => {});
  return done;
}

/** Resolves once every change so far is stored. */
export const campaignsSettled = () => last;

export function loadCampaigns() {
  return inTurn(async () => {
    campaigns.value ??= await listRecords("campaigns");
    return campaigns.value;
  });
}

/** @param {string | null} id */
export function campaignWith(id) {
  return campaigns.value?.find((each) => each.id === id) ?? null;
}

/** @param {string} id */
async function readAgain(id) {
  const record = /** @type {CampaignRecord | undefined} */ ((await loadRecord("campaigns", id))?.record);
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

onChange(lastChange, ({ kind, id }) => kind === "campaigns" && inTurn(() => readAgain(id)));

/**
 * @param {string} id
 * @param {(record: CampaignRecord) => Partial<CampaignRecord> | Promise<Partial<CampaignRecord>>} change
 *   it is called again if another tab gets in first
 * @returns {Promise<CampaignRecord>}
 */
export function changeCampaign(id, change) {
  return inTurn(async () => {
    let before = campaignWith(id) ?? (await readAgain(id));
    while (before) {
      const record = { ...before, ...(await change(before)), updated: Date.now() };
      const outcome = await writeRecord("campaigns", record);
      if (outcome !== "conflict") {
        put(id, { ...record, ...outcome });
        return { ...record, ...outcome };
      }
      before = await readAgain(id);
    }
    throw new Error(t("campaign.gone"));
  });
}

/** @typedef {"room" | "party"} Typed */
const latestNotes = /** @type {Map<Typed, Json>} */ (new Map());

/**
 * As `changeCampaign`, for what is typed. Until it is stored there is a `note` of it, in case of a reload.
 * @param {Typed} name
 * @param {string} id
 * @param {Json} note
 * @param {Parameters<typeof changeCampaign>[1]} change it must give all that has been typed by its turn
 */
export async function typeInto(name, id, note, change) {
  latestNotes.set(name, note);
  writeNote(name, { ...note, campaign: id, made: Date.now() });
  await changeCampaign(id, change);
  if (latestNotes.get(name) === note && !storageTrouble.value) writeNote(name, null);
}

/**
 * The note of something typed that a reload kept from reaching this record.
 * @param {Typed} name
 * @param {CampaignRecord} record
 * @returns {Json | null}
 */
export function typedButLost(name, { id, updated }) {
  const note = readNote(name);
  return note?.campaign === id && note.made >= updated ? note : null;
}

/**
 * @param {Json} campaign
 * @param {string} [id] one that is taken already stays as it is
 */
export async function addCampaign(campaign, id = newId()) {
  await writeRecord(
    "campaigns",
    /** @type {CampaignRecord} */ ({ id, format: FORMAT, updated: Date.now(), campaign }),
  );
  await inTurn(() => readAgain(id));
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
