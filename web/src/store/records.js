/** Encounters, fights, creatures and campaigns in the database. A fight's steps are rows of their own, so a tap writes only its own. */

import { newId } from "../parts/random.js";
import { signal } from "../ui.js";
import { ifUnread, reading, storageTrouble, writing } from "./database.js";
import { inTurn } from "./queue.js";
import { isSound } from "./shapes.js";

/** @typedef {import("./shapes.js").Records} Records */
/** @typedef {keyof Records} Kind */
/** @typedef {import("./shapes.js").Step} Step */
/** @template [Shape=any] @typedef {{record: Shape, steps: Step[]}} Loaded With no `Shape`, for code that serves every kind. */
/** @typedef {{id: string, kind: Kind, record: any, steps: any[], found: number}} Damaged */

/**
 * @typedef {object} Write
 * @property {Kind} kind
 * @property {any} record
 * @property {Step[]} [steps] all of a fight's steps
 * @property {number} [from] how many of them are stored already
 * @property {any} [base] the version that was edited, for joining these edits to another tab's
 */

/** @typedef {Write & Loaded & {over: string | undefined, from: number}} Unstored `over` is the stamp that it replaces */

/** Records that could not be written. They are listed, opened and backed up like the rest. */
const held = /** @type {Map<string, Unstored>} */ (new Map());

/** Damaged records that could not be moved to their own store. They are listed with those that were. */
const unmoved = /** @type {Map<string, Damaged>} */ (new Map());

/** The latest change to any record; `elsewhere` when whatever has it open did not make it, and must follow. */
export const lastChange = signal({ kind: "", id: "", elsewhere: false });

/** How many records were set aside during this visit. */
export const newlyDamaged = signal(0);

const otherTabs = new BroadcastChannel("roundcaller-store");
otherTabs.addEventListener("message", (event) => {
  lastChange.value = { ...event.data, elsewhere: true };
});

/**
 * @param {string} kind
 * @param {string} id
 */
export function announce(kind, id, { elsewhere = false } = {}) {
  lastChange.value = { kind, id, elsewhere };
  otherTabs.postMessage({ kind, id });
}

/**
 * @param {string} id
 * @param {number} [from]
 */
function stepsOf(id, from = 0) {
  return IDBKeyRange.bound([id, from], [id, Number.POSITIVE_INFINITY]);
}

/**
 * Every sound record of a kind, the latest first. The others are set aside. Rejects if the store cannot be read.
 * @template {Kind} K
 * @param {K} kind
 * @returns {Promise<Records[K][]>}
 */
export async function listRecords(kind) {
  const sound = [];
  for (const record of await reading((database) => database.getAll(kind))) {
    if (isSound(kind, record)) sound.push(record);
    else await setAside(kind, record.id, { record });
  }
  return withHeld(kind, sound);
}

/**
 * As `listRecords`, but while the store cannot be read it gives only those in memory. It is for opening
 * a link or a file, which must work where storage is blocked.
 * @template {Kind} K
 * @param {K} kind
 * @returns {Promise<Records[K][]>}
 */
export function reachableRecords(kind) {
  return listRecords(kind).catch(ifUnread(withHeld(kind, [])));
}

/**
 * @param {Kind} kind
 * @param {any[]} stored
 * @returns {any[]}
 */
function withHeld(kind, stored) {
  const inMemory = heldRecords().flatMap((entry) => (entry.kind === kind ? [entry.record] : []));
  const records = new Map([...stored, ...inMemory].map((record) => [record.id, record]));
  return [...records.values()].sort((a, b) => b.updated - a.updated);
}

/**
 * A record with its steps, or null if it is missing or had to be set aside. Rejects if the store cannot be read.
 * @template {Kind} K
 * @param {K} kind
 * @param {string} id
 * @returns {Promise<Loaded<Records[K]> | null>}
 */
export async function loadRecord(kind, id) {
  const entry = held.get(`${kind}/${id}`);
  if (entry) return entry;
  const [record, rows] = await reading((database) => {
    const transaction = database.transaction([kind, "steps"]);
    const steps = kind === "fights" ? transaction.objectStore("steps").getAll(stepsOf(id)) : [];
    return Promise.all([transaction.objectStore(kind).get(id), steps]);
  });
  if (!record) return null;
  const whole =
    rows.length === (record.length ?? 0) && rows.every((row, index) => row.index === index && row.step);
  if (!whole || !isSound(kind, record)) {
    await setAside(kind, id, { record, steps: rows });
    return null;
  }
  return { record, steps: rows.map(({ step }) => ({ step })) };
}

/**
 * Store a record, unless the stored one has changed since `record.stamp` was given.
 * @param {Write} write
 */
export function writeRecord(write) {
  return inTurn(() => writeInThisTurn(write));
}

/**
 * As `writeRecord`, for work that has its turn in the queue already.
 * @param {Write} write
 * @returns {Promise<{stamp: string} | "conflict">} its new stamp, even if it is only held for now
 */
export async function writeInThisTurn({ kind, record, steps = [], from = 0, base }) {
  const before = held.get(`${kind}/${record.id}`);
  if (before && before.record.stamp !== record.stamp) return "conflict";
  const stamp = newId();
  const outcome = await store({
    kind,
    record: { ...record, stamp },
    steps,
    over: before ? before.over : record.stamp,
    from: Math.min(from, before?.from ?? from),
    base: before ? before.base : base,
  });
  if (outcome === "conflict") return outcome;
  announce(kind, record.id);
  return { stamp };
}

/** @param {Unstored} unstored */
async function store(unstored) {
  const { kind, record, steps, over, from } = unstored;
  const outcome = await writing([kind, "steps"], async (transaction) => {
    const stored = await transaction.objectStore(kind).get(record.id);
    if (stored && stored.stamp !== over) return "conflict";
    if (kind === "fights") await putSteps(transaction, record.id, steps, stored ? from : 0);
    await transaction.objectStore(kind).put(record);
    return "stored";
  });
  if (outcome === "failed") held.set(`${kind}/${record.id}`, unstored);
  else held.delete(`${kind}/${record.id}`);
  if (held.size === 0) storageTrouble.value = null;
  return outcome;
}

/**
 * Store how a fight is drawn. The fight itself is the same, so no other tab need know.
 * @param {import("./shapes.js").FightRecord} record
 */
export function writePicture({ id, stamp, view, tail }) {
  return inTurn(() =>
    writing(["fights"], async (transaction) => {
      const stored = await transaction.objectStore("fights").get(id);
      if (stored && stored.stamp === stamp)
        await transaction.objectStore("fights").put({ ...stored, view, tail });
    }),
  );
}

/** What is only in memory. */
export function heldRecords() {
  return [...held.values()];
}

/**
 * Try again to store what is held.
 * @returns {Promise<Unstored[]>} those that another tab has changed meanwhile; they are held no longer
 */
export function storeHeldRecords() {
  return inTurn(async () => {
    const crossed = [];
    for (const unstored of heldRecords()) {
      const outcome = await store(unstored);
      if (outcome === "failed") break;
      if (outcome === "conflict") crossed.push(unstored);
      else announce(unstored.kind, unstored.record.id);
    }
    return crossed;
  });
}

/**
 * @param {import("./database.js").Transaction} transaction
 * @param {string} fight
 * @param {Step[]} steps
 * @param {number} from
 */
export function putSteps(transaction, fight, steps, from) {
  const store = transaction.objectStore("steps");
  const cleared = store.delete(stepsOf(fight, from));
  const added = steps
    .slice(from)
    .map(async (step, offset) => store.put({ ...step, fight, index: from + offset }));
  return Promise.all([cleared, ...added]);
}

/**
 * @param {Kind} kind
 * @param {string} id
 */
export async function removeRecord(kind, id) {
  await inTurn(() => {
    held.delete(`${kind}/${id}`);
    return writing([kind, "steps", "descents"], async (transaction) => {
      const descents = transaction.objectStore("descents");
      const row = await descents.get([kind, id]);
      if (row) await descents.put({ ...row, deleted: true });
      await deleteIn(transaction, kind, id);
    });
  });
  announce(kind, id);
}

/**
 * @param {import("./database.js").Transaction} transaction
 * @param {Kind} kind
 * @param {string} id
 */
export async function deleteIn(transaction, kind, id) {
  await transaction.objectStore(kind).delete(id);
  if (kind === "fights") await putSteps(transaction, id, [], 0);
}

/**
 * Move a record that cannot be read out of the way, exactly as it is. This is part of a read, so it
 * takes no turn in the queue.
 * @param {Kind} kind
 * @param {string} id
 * @param {{record: unknown, steps?: unknown[]}} [found] what was read, in case it cannot be moved
 */
export async function setAside(kind, id, found) {
  const moved = await writing([kind, "steps", "damaged"], async (transaction) => {
    const record = await transaction.objectStore(kind).get(id);
    if (!record) return false;
    const steps = kind === "fights" ? await transaction.objectStore("steps").getAll(stepsOf(id)) : [];
    await transaction.objectStore("damaged").put({ id: newId(), kind, record, steps, found: Date.now() });
    await deleteIn(transaction, kind, id);
    return true;
  });
  unmoved.delete(`${kind}/${id}`);
  if (moved === "failed" && found)
    unmoved.set(`${kind}/${id}`, { id, kind, steps: [], ...found, found: Date.now() });
  if (moved !== true) return;
  newlyDamaged.value = newlyDamaged.value + 1;
  announce(kind, id);
}

/** @returns {Promise<Damaged[]>} */
export async function listDamaged() {
  return [...(await reading((database) => database.getAll("damaged"))), ...unmoved.values()];
}

/** @param {Damaged} damaged */
export async function putDamaged(damaged) {
  await inTurn(() => writing(["damaged"], (transaction) => transaction.objectStore("damaged").put(damaged)));
  announce("damaged", damaged.id);
}

/** @param {string} id */
export async function removeDamaged(id) {
  await inTurn(() => writing(["damaged"], (transaction) => transaction.objectStore("damaged").delete(id)));
  announce("damaged", id);
}
