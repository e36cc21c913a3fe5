/** The creatures that the referee has added to the library, one at a time or by the book. */

import { newId } from "../parts/random.js";
import { t } from "../words.js";
import { writing } from "./database.js";
import { inTurn } from "./queue.js";
import { announce, listRecords, loadRecord, removeRecord, writeRecord } from "./records.js";
import { FORMAT, same } from "./shapes.js";

/** @typedef {import("./shapes.js").CreatureRecord} CreatureRecord */
/** @typedef {import("./shapes.js").Creature & {id?: string}} Creature */

/** @returns {Promise<CreatureRecord[]>} */
export function listEveryCreature() {
  return listRecords("creatures");
}

/** Those that belong to no book. */
export async function listCreatures() {
  return (await listEveryCreature()).filter((record) => !record.book);
}

/**
 * Sort creatures that are pasted or added again against their shelf. One with a stored one's name and other
 * numbers takes its id, and so replaces it. A book may have several of one name, so equals are paired first.
 * @param {CreatureRecord[]} shelf the latest first
 * @param {Creature[]} creatures
 * @returns {{added: Creature[], updated: Creature[], replaced: CreatureRecord[]}}
 */
export function sortAgainst(shelf, creatures) {
  const keyOf = (/** @type {Creature} */ { name, armour }) => `${armour} ${name.toLowerCase()}`;
  const unpaired = /** @type {Map<string, CreatureRecord[]>} */ (new Map());
  for (const record of shelf) unpaired.set(keyOf(record), [...(unpaired.get(keyOf(record)) ?? []), record]);
  const changed = creatures.filter((creature) => {
    const namesakes = unpaired.get(keyOf(creature)) ?? [];
    const equal = namesakes.findIndex(({ combatant }) => same(combatant, creature.combatant));
    if (equal >= 0) namesakes.splice(equal, 1);
    return equal < 0;
  });
  const pairs = changed.map((creature) => ({ creature, old: unpaired.get(keyOf(creature))?.shift() }));
  return {
    added: pairs.flatMap(({ creature, old }) => (old ? [] : [creature])),
    updated: pairs.flatMap(({ creature, old }) => (old ? [{ ...creature, id: old.id }] : [])),
    replaced: pairs.flatMap(({ old }) => old ?? []),
  };
}

/**
 * Add a creature, or replace the one with this id.
 * @param {Creature} creature
 * @returns {Promise<CreatureRecord>}
 */
export async function putCreature(creature) {
  const id = creature.id ?? newId();
  const stored = creature.id ? await loadRecord("creatures", id) : null;
  const record = { ...creature, id, format: FORMAT, updated: Date.now(), stamp: stored?.record.stamp };
  const outcome = await writeRecord({ kind: "creatures", record });
  return outcome === "conflict" ? putCreature({ ...creature, id: newId() }) : record;
}

/** @param {string} id */
export function removeCreature(id) {
  return removeRecord("creatures", id);
}

/**
 * Add all of these, or none.
 * @param {Creature[]} creatures
 */
export function putCreatures(creatures) {
  const kept = { format: FORMAT, updated: Date.now(), stamp: newId() };
  return changeAll((store) => creatures.map((each) => store.put({ id: newId(), ...each, ...kept })));
}

/** @param {string[]} ids */
export function removeCreatures(ids) {
  return changeAll((store) => ids.map((id) => store.delete(id)));
}

/** @param {(store: import("idb").IDBPObjectStore<unknown, string[], "creatures", "readwrite">) => Promise<unknown>[]} change */
async function changeAll(change) {
  const outcome = await inTurn(() =>
    writing(["creatures"], (transaction) => Promise.all(change(transaction.objectStore("creatures")))),
  );
  if (outcome === "failed") throw new Error(t("library.not_stored"));
  announce("creatures", "");
}
