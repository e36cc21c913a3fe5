/** When each campaign was last saved to a file from this device. */
import { signal } from "../ui.js";
import { readSetting, writeSetting } from "./settings.js";
import { isObject } from "./shapes.js";

/** @typedef {Record<string, {at: number, updated: number}>} Backups `updated` is that of the record in the file. */

/** By the campaign's id. Null until `readBackups` has been called. */
export const backups = signal(/** @type {Backups | null} */ (null));

export async function readBackups() {
  const stored = await readSetting("backed_up");
  backups.value = /** @type {Backups} */ (isObject(stored) ? stored : {});
  return backups.value;
}

/** @param {{id: string, updated: number}[]} records the campaigns that are whole in a file just handed over */
export async function noteBackup(records) {
  const noted = Object.fromEntries(records.map(({ id, updated }) => [id, { at: Date.now(), updated }]));
  backups.value = { ...(await readBackups()), ...noted };
  await writeSetting("backed_up", backups.value);
}
