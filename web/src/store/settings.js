/** Small values that belong to no one encounter or fight. */
import { reading, writing } from "./database.js";

/** @typedef {"place" | "party" | "fights_started"} Setting */

/** What could not be stored still lasts for the visit. */
const held = new Map();

/**
 * @param {Setting} key
 * @returns {Promise<any>}
 */
export async function readSetting(key) {
  return held.has(key) ? held.get(key) : reading((database) => database.get("settings", key), undefined);
}

/**
 * @param {Setting} key
 * @param {unknown} value
 */
export async function writeSetting(key, value) {
  held.set(key, value);
  const outcome = await writing(["settings"], (transaction) =>
    transaction.objectStore("settings").put(value, key),
  );
  if (outcome !== "failed" && held.get(key) === value) held.delete(key);
}

/** How many fights this device has begun; it passes the party's die from player to player. */
export async function fightsStarted() {
  const count = await readSetting("fights_started");
  return Number.isSafeInteger(count) && count >= 0 ? count : 0;
}
