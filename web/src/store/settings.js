/** Small values that belong to no one encounter or fight. */

import { ifUnread, reading, writing } from "./database.js";
import { inTurn } from "./queue.js";

/** @typedef {"place" | "party" | "unmigrated" | "fights_started" | "summary" | "backed_up" | "restore"} Setting */

/** @typedef {(stored: any) => boolean} Replaces */

/** What could not be stored lasts for the visit, and is stored when it can be. */
const held = /** @type {Map<Setting, {value: unknown, replaces: Replaces}>} */ (new Map());

/**
 * Every setting has a default, so one that cannot be read counts as unset.
 * @param {Setting} key
 * @returns {Promise<any>}
 */
export async function readSetting(key) {
  return held.has(key)
    ? held.get(key)?.value
    : reading((database) => database.get("settings", key)).catch(ifUnread(undefined));
}

/**
 * @param {Setting} key
 * @param {unknown} value
 * @param {Replaces} [replaces] whether it should take the place of what is stored, which may have been out of
 *   reach when this value was worked out
 */
export async function writeSetting(key, value, replaces = () => true) {
  const entry = { value, replaces };
  held.set(key, entry);
  const outcome = await inTurn(() =>
    writing(["settings"], async (transaction) => {
      const store = transaction.objectStore("settings");
      if (replaces(await store.get(key))) await store.put(value, key);
    }),
  );
  if (outcome !== "failed" && held.get(key) === entry) held.delete(key);
}

/** @returns {Promise<boolean>} whether none is held any more */
export async function storeHeldSettings() {
  for (const [key, { value, replaces }] of held) await writeSetting(key, value, replaces);
  return held.size === 0;
}

/** How many fights this device has begun; it passes the party's die from player to player. */
export async function fightsStarted() {
  const count = await readSetting("fights_started");
  return Number.isSafeInteger(count) && count >= 0 ? count : 0;
}

/** @param {number} count */
export async function raiseFightsStarted(count) {
  if (count > (await fightsStarted()))
    await writeSetting("fights_started", count, (stored) => !(stored > count));
}
