/** Where each record came from, kept beside it, and the all-or-nothing write that a restore ends in. */
import { newId } from "../parts/random.js";
import { reading, writing } from "./database.js";
import { inTurn } from "./queue.js";
import { announce, deleteIn, putSteps } from "./records.js";

/** @typedef {import("./records.js").Kind} Kind */

/**
 * A row has a `descent` once its record has been in a backup or a restore. Until then, one from before
 * descents were kept has `original`, the record as the update found it. The row outlives its record, as `deleted`,
 * so that another device's backup does not bring that back.
 * @typedef {{kind: Kind, id: string, descent?: unknown, original?: any, deleted?: boolean}} DescentRow
 */

/**
 * @typedef {object} Replacement
 * @property {Kind} kind
 * @property {string} id
 * @property {string} [over] the stamp of the stored record, if there is one
 * @property {import("./records.js").Loaded | null} by null deletes it
 */

/**
 * @param {Kind} kind
 * @returns {Promise<Map<string, DescentRow>>} by id
 */
export async function readDescents(kind) {
  const rows = await reading((database) =>
    database.getAll("descents", IDBKeyRange.bound([kind], [kind, []])),
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/**
 * Store all of these or none. Nothing is held in memory if that fails.
 * @param {DescentRow[]} descents
 * @param {Replacement[]} [replacements]
 * @returns {Promise<"stored" | "conflict" | "failed">} "conflict" if one of the records has changed meanwhile
 */
export async function writeTogether(descents, replacements = []) {
  const kinds = new Set(replacements.map(({ kind }) => kind));
  const outcome = await inTurn(() =>
    writing([...kinds, "steps", "descents"], async (transaction) => {
      const stored = await Promise.all(
        replacements.map(({ kind, id }) => transaction.objectStore(kind).get(id)),
      );
      if (replacements.some(({ over }, n) => stored[n]?.stamp !== over)) return "conflict";
      await Promise.all(descents.map(async (row) => transaction.objectStore("descents").put(row)));
      for (const { kind, id, by } of replacements) {
        if (by && kind === "fights") await putSteps(transaction, id, by.steps, 0);
        if (by) await transaction.objectStore(kind).put({ ...by.record, stamp: newId() });
        else await deleteIn(transaction, kind, id);
      }
      return "stored";
    }),
  );
  if (outcome !== "stored") return outcome;
  // The library reads all its creatures again at each announcement.
  if (kinds.has("creatures")) announce("creatures", "");
  for (const { kind, id } of replacements) if (kind !== "creatures") announce(kind, id, { elsewhere: true });
  return outcome;
}
