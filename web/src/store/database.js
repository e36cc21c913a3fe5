/** The browser's database: its layout, and what happens when it cannot be used. See docs/storage.md. */

import { openDB } from "idb";
import { signal } from "../ui.js";
import { t } from "../words.js";
import { isSound } from "./shapes.js";

/** @typedef {import("idb").IDBPDatabase} Database */
/** @typedef {import("idb").IDBPTransaction<unknown, string[], "readwrite">} Transaction */

const NAME = "roundcaller";
const VERSION = 3;

/** Some releases of Safari never answer an `open`. */
const OPEN_TIMEOUT_MS = 3000;
/** Safari fails an `open` as it wakes, and drops the connection of a tab that slept. */
const RETRY_PAUSE_MS = 250;
/** Once storage is known to be in trouble, no tap waits longer than this for it to open. */
const BRIEF_WAIT_MS = 100;

/** Why work is being held in memory instead of stored, if it is. */
export const storageTrouble = signal(/** @type {"full" | "blocked" | null} */ (null));

/** @type {Promise<Database> | null} */
let connection = null;

/**
 * The browser makes all of this happen or none, so an update that is cut off leaves the old layout whole.
 * @type {NonNullable<import("idb").OpenDBCallbacks<unknown>["upgrade"]>}
 */
function upgrade(database, from, _to, transaction) {
  if (from < 1) {
    for (const name of ["encounters", "fights", "creatures", "damaged"]) {
      database.createObjectStore(name, { keyPath: "id" });
    }
    database.createObjectStore("steps", { keyPath: ["fight", "index"] });
    database.createObjectStore("settings");
  }
  if (from < 2) {
    database.createObjectStore("campaigns", { keyPath: "id" });
    for (const field of ["updated", "link"]) transaction.objectStore("fights").createIndex(field, field);
  }
  // Making a campaign of the old party takes Python, so it is left for `files/first-campaign.js`.
  if (from === 1) transaction.objectStore("settings").put(Date.now(), "unmigrated");
  database.createObjectStore("descents", { keyPath: ["kind", "id"] });
  if (from > 0) for (const kind of ["campaigns", "encounters", "creatures"]) keepOriginals(transaction, kind);
}

/**
 * Note records as the update finds them, so that a backup from before it is known for their ancestor.
 * A fight's steps show that by themselves, and copying whole books would hold up the start.
 * @param {import("idb").IDBPTransaction<unknown, string[], "versionchange">} transaction
 * @param {string} kind
 */
async function keepOriginals(transaction, kind) {
  try {
    const records = await transaction.objectStore(kind).getAll();
    const originals = records.filter((record) => isSound(kind, record) && !record.book);
    await Promise.all(
      originals.map((original) =>
        transaction.objectStore("descents").put({ kind, id: original.id, original }),
      ),
    );
  } catch {
    // The update has failed as a whole, which opening the database reports.
  }
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {Promise<Database>} opening
 * @param {number} ms
 */
function within(opening, ms) {
  const late = pause(ms).then(() => Promise.reject(new Error("IndexedDB did not open")));
  return Promise.race([opening, late]);
}

/** The connection, opened if need be. One that fails to open is forgotten. */
function connect() {
  if (connection) return connection;
  const opening = openDB(NAME, VERSION, { upgrade, blocking: () => drop(attempt, opening) });
  const attempt = within(opening, OPEN_TIMEOUT_MS);
  attempt.catch(() => drop(attempt, opening));
  connection = attempt;
  return attempt;
}

/**
 * @param {Promise<Database>} attempt
 * @param {Promise<Database>} [opening] which may yet succeed, though it was given up
 */
function drop(attempt, opening = attempt) {
  if (connection === attempt) connection = null;
  opening.then(
    (database) => database.close(),
    () => {},
  );
}

/**
 * @template T
 * @param {(database: Database) => Promise<T>} work
 */
async function tryOnce(work) {
  const attempt = connect();
  const database = await (storageTrouble.peek() ? within(attempt, BRIEF_WAIT_MS) : attempt);
  try {
    return await work(database);
  } catch (error) {
    drop(attempt);
    throw error;
  }
}

/**
 * A first failure earns one more try, on a fresh connection. Further tries are left to `catch-up.js`.
 * @template T
 * @param {(database: Database) => Promise<T>} work
 */
async function withDatabase(work) {
  if (storageTrouble.peek()) return tryOnce(work);
  return tryOnce(work).catch(() => pause(RETRY_PAUSE_MS).then(() => tryOnce(work)));
}

/** The store could not be read. That says nothing about what it holds. */
export class ReadFailed extends Error {}

/**
 * Read something. When storage is out of reach, raise the warning and reject with `ReadFailed`.
 * @template T
 * @param {(database: Database) => Promise<T>} work
 */
export async function reading(work) {
  try {
    return await withDatabase(work);
  } catch (cause) {
    storageTrouble.value ??= "blocked";
    throw new ReadFailed(t("app.unread"), { cause });
  }
}

/**
 * For `.catch` where work must go on without the store. Any other failure is passed on.
 * @template T
 * @param {T} instead
 */
export function ifUnread(instead) {
  return (/** @type {unknown} */ error) => (error instanceof ReadFailed ? instead : Promise.reject(error));
}

/**
 * Make changes in one transaction: all of them are stored, or none is and the warning is raised.
 * @template T
 * @param {string[]} stores
 * @param {(transaction: Transaction) => Promise<T>} work
 * @returns {Promise<T | "failed">}
 */
export async function writing(stores, work) {
  try {
    return await withDatabase((database) => completely(database.transaction(stores, "readwrite"), work));
  } catch (error) {
    storageTrouble.value = error instanceof Error && error.name === "QuotaExceededError" ? "full" : "blocked";
    return "failed";
  }
}

/**
 * @template T
 * @param {Transaction} transaction
 * @param {(transaction: Transaction) => Promise<T>} work
 */
async function completely(transaction, work) {
  try {
    const [result] = await Promise.all([work(transaction), transaction.done]);
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It had aborted itself.
    }
    throw transaction.error ?? error;
  }
}
