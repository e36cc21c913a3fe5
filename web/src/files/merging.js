/** Taking in records from outside, without replacing or doubling any that is stored. */
import { newId } from "../parts/random.js";
import { lastChange, listRecords, loadRecord, writeRecord } from "../store/records.js";
import { same, sameButForName } from "../store/shapes.js";
import { plainStep } from "../store/steps.js";
import { PythonCopy } from "../workspace/python-copy.js";

/** @typedef {import("../store/shapes.js").Json} Json */
/** @typedef {import("../store/records.js").Kind} Kind */
/** @typedef {import("../store/records.js").Loaded} Loaded */

/**
 * @typedef {object} Likeness
 * @property {(record: Json) => unknown} key a quick test: records whose keys differ are not compared
 * @property {(stored: Loaded, incoming: Loaded) => boolean | Promise<boolean>} covers whether the stored
 *   record already holds all that the incoming one does
 * @property {(stored: Json, incoming: Json) => Json | null} [news] fields to take from a covered record
 */

/**
 * Every kind that a backup holds, in the order in which it is restored.
 * @type {Record<Kind, Likeness>}
 */
export const LIKENESS = {
  encounters: { key: ({ encounter }) => encounter.name, covers: sameIn("encounter") },
  fights: { key: ({ save }) => save.seed, covers: fightCovers, news: laterName },
  creatures: { key: ({ name }) => name, covers: sameIn("combatant", "armour", "book") },
  campaigns: { key: () => "", covers: campaignCovers },
};

const scratch = new PythonCopy();

/**
 * @param {string[]} fields
 * @returns {Likeness["covers"]}
 */
function sameIn(...fields) {
  return (stored, incoming) => fields.every((field) => same(stored.record[field], incoming.record[field]));
}

/**
 * The id that a record first had. Its other versions are kept under that and a suffix.
 * @param {Json} record
 */
function firstId({ id }) {
  return id?.split("@")[0];
}

/**
 * A duplicate differs from its original only by name, so a name may differ only between versions of one record.
 * @param {Json} stored
 * @param {Json} incoming
 */
function goesByOneName(stored, incoming) {
  const name = incoming.name || incoming.save.encounter.name;
  if (firstId(stored) === firstId(incoming) || same(name, stored.name || stored.save.encounter.name))
    return true;
  // A fight file has no id, and may have been saved before the fight was renamed.
  return !incoming.id && same(name, stored.save.encounter.name);
}

/** @type {Likeness["covers"]} */
async function fightCovers(stored, incoming) {
  const [ours, theirs] = [stored.record.save, incoming.record.save];
  if (!goesByOneName(stored.record, incoming.record) || !sameButForName(ours.encounter, theirs.encounter))
    return false;
  const stepsOf =
    ours.format === theirs.format
      ? (/** @type {Loaded} */ { steps }) => steps.map(plainStep)
      : inPresentFormat;
  const [here, brought] = [await stepsOf(stored), await stepsOf(incoming)];
  return brought.slice(0, theirs.position).every((step, index) => same(step, here[index]));
}

/**
 * A fight's steps as this release would store them. One is rewritten when it is first opened after an update.
 * @param {Loaded} fight
 * @returns {Promise<unknown[]>}
 */
async function inPresentFormat({ record, steps }) {
  // One that Python refuses is compared as it is.
  const update = await scratch.open(record.save, steps).catch(() => null);
  return update?.steps.length ? update.steps : steps.map(plainStep);
}

/**
 * The same campaign, or an earlier point of it whose rooms are all as they were.
 * @type {Likeness["covers"]}
 */
function campaignCovers(stored, incoming) {
  const [ours, theirs] = [stored.record.campaign, incoming.record.campaign];
  if (firstId(stored.record) !== firstId(incoming.record)) return same(ours, theirs);
  const moved = ours.journal.length > theirs.journal.length;
  /** @param {Json} room */
  const isHere = ({ id, encounter, done }) =>
    ours.rooms.some(
      (/** @type {Json} */ room) => room.id === id && same(room.encounter, encounter) && (room.done || !done),
    );
  return (
    (!theirs.name || theirs.name === ours.name) &&
    same(theirs.journal, ours.journal.slice(0, theirs.journal.length)) &&
    (moved || !theirs.fighting || same(theirs.fighting, ours.fighting)) &&
    theirs.rooms.every(isHere)
  );
}

/** @type {NonNullable<Likeness["news"]>} */
function laterName(stored, incoming) {
  // Earlier releases did not note when a name was given.
  const when = (/** @type {Json} */ { name, renamed }) => Number(renamed) || (name ? 1 : 0);
  const later = incoming.name !== stored.name && when(incoming) > when(stored);
  return later ? { name: incoming.name, renamed: when(incoming) } : null;
}

/** What was stored of one kind when a merge began. What comes in together is never compared with itself. */
export class Shelf {
  /** @type {Map<string | undefined, string[]>} */
  #idsByKey = new Map();
  /** @type {Map<string, Loaded | null>} */
  #loaded = new Map();

  /**
   * @param {Kind} kind
   * @param {Json[]} records
   */
  constructor(kind, records) {
    this.kind = kind;
    for (const record of records) {
      const key = this.#keyOf(record);
      this.#idsByKey.set(key, [...(this.#idsByKey.get(key) ?? []), record.id]);
    }
  }

  /** @param {Kind} kind */
  static async read(kind) {
    return new Shelf(kind, await listRecords(kind));
  }

  /** @param {Json} record */
  #keyOf(record) {
    return JSON.stringify(LIKENESS[this.kind].key(record));
  }

  /**
   * The stored records that hold all that this one does: its own versions first, then the latest.
   * @param {Loaded} incoming
   */
  async *holders(incoming) {
    const { record } = incoming;
    const nearness = (/** @type {string} */ id) =>
      Number(id === record.id) + Number(firstId({ id }) === firstId(record));
    const ids = this.#idsByKey.get(this.#keyOf(record)) ?? [];
    for (const id of ids.toSorted((a, b) => nearness(b) - nearness(a))) {
      if (!this.#loaded.has(id)) this.#loaded.set(id, await loadRecord(this.kind, id));
      const stored = this.#loaded.get(id);
      if (stored && (await LIKENESS[this.kind].covers(stored, incoming))) yield stored;
    }
  }

  /**
   * Add a record unless it is here. A different version of a stored one is kept beside it.
   * @param {Loaded} incoming
   * @returns {Promise<{id: string, outcome: "added" | "known" | "renamed"}>} where it now stands
   */
  async merge(incoming) {
    const { value: holder } = await this.holders(incoming).next();
    if (!holder) return { id: await this.#add(incoming), outcome: "added" };
    const { id } = holder.record;
    return { id, outcome: (await this.#takeNews(holder, incoming)) ? "renamed" : "known" };
  }

  /** @param {Loaded} incoming */
  async #add({ record, steps }) {
    let { id } = record;
    // No stored record has a new stamp, so none is written over.
    while (
      (await writeRecord({ kind: this.kind, record: { ...record, id, stamp: newId() }, steps })) ===
      "conflict"
    )
      id = `${firstId(record)}@${newId()}`;
    return id;
  }

  /**
   * @param {Loaded} holder
   * @param {Loaded} incoming
   */
  async #takeNews({ record, steps }, incoming) {
    const news = LIKENESS[this.kind].news?.(record, incoming.record);
    if (!news) return false;
    const outcome = await writeRecord({
      kind: this.kind,
      record: { ...record, ...news },
      steps,
      from: steps.length,
    });
    this.#loaded.delete(record.id);
    // If it is open here, it must follow as it would follow another tab.
    lastChange.value = { kind: this.kind, id: record.id, elsewhere: true };
    return outcome !== "conflict";
  }
}

/**
 * Merge one record.
 * @param {Kind} kind
 * @param {Loaded} incoming
 * @returns {Promise<string>} the id of the record that now holds it
 */
export async function mergeRecord(kind, incoming) {
  return (await (await Shelf.read(kind)).merge(incoming)).id;
}
