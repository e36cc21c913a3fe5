/** Finding some of the fights. Each record holds a picture, so reading hundreds of them is slow. */
import { ifUnread, reading } from "./database.js";
import { heldRecords, listRecords, reachableRecords } from "./records.js";
import { isSound } from "./shapes.js";

/** @typedef {import("./shapes.js").FightRecord} FightRecord */

/**
 * Whether what an index gave can be used as it is. If not, the whole list sets aside the damaged and adds the held.
 * @param {unknown[]} records
 */
function isPlain(records) {
  return heldRecords().length === 0 && records.every((record) => isSound("fights", record));
}

/**
 * The latest fights, and how many there are in all.
 * @param {number} count
 * @returns {Promise<{records: FightRecord[], total: number}>}
 */
export async function latestFights(count) {
  const found = await reading(async (database) => {
    const { store } = database.transaction("fights");
    const [total, ids] = await Promise.all([store.count(), store.index("updated").getAllKeys()]);
    // The index leaves out a record that has no date.
    if (ids.length < total) return null;
    const latest = ids.reverse().slice(0, count);
    return { records: await Promise.all(latest.map((id) => store.get(id))), total };
  });
  if (found && isPlain(found.records)) return found;
  const all = await listRecords("fights");
  return { records: all.slice(0, count), total: all.length };
}

/**
 * The fights that were opened from links, the latest first.
 * @param {string} [link] only those from this one
 * @returns {Promise<FightRecord[]>}
 */
export async function linkedFights(link) {
  const found = await reading((database) => database.getAllFromIndex("fights", "link", link)).catch(
    ifUnread(null),
  );
  if (found && isPlain(found)) return found.sort((a, b) => b.updated - a.updated);
  return (await reachableRecords("fights")).filter(
    (record) => record.link && (link ?? record.link) === record.link,
  );
}
