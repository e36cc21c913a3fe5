/** The creatures that the referee has added to the library. */
import { newId } from "../parts/chance.js";
import { listRecords, loadRecord, removeRecord, writeRecord } from "./records.js";
import { FORMAT } from "./shapes.js";

/** @typedef {import("./shapes.js").CreatureRecord} CreatureRecord */

/** @returns {Promise<CreatureRecord[]>} */
export function listCreatures() {
  return listRecords("creatures");
}

/**
 * Add a creature, or replace the one with this id.
 * @param {{id?: string, name: string, combatant: Record<string, any>, armour: string}} creature
 * @returns {Promise<CreatureRecord>}
 */
export async function putCreature(creature) {
  const id = creature.id ?? newId();
  const stored = await loadRecord("creatures", id);
  const record = { ...creature, id, format: FORMAT, updated: Date.now(), stamp: stored?.record.stamp };
  const outcome = await writeRecord("creatures", record);
  return outcome === "conflict" ? putCreature({ ...creature, id: newId() }) : record;
}

/** @param {string} id */
export function removeCreature(id) {
  return removeRecord("creatures", id);
}
