/** Working out what a file would change here, before anything is written. */
import { newId } from "../../parts/random.js";
import { readDescents } from "../../store/descents.js";
import { listRecords, loadRecord } from "../../store/records.js";
import { isRefusal } from "../../workspace/python-copy.js";
import { areIdentical, compare, copyOf, KIND_NAMES, KINDS, merged } from "./compare.js";
import { firstId } from "./copies.js";
import { descends, isDescent, union } from "./descent.js";

/** @typedef {import("../../store/records.js").Kind} Kind */
/** @typedef {import("../../store/records.js").Loaded} Loaded */
/** @typedef {import("./copies.js").Copy} Copy */
/** @typedef {import("./compare.js").Comparison} Comparison */
/** @typedef {Loaded & {descent?: unknown}} Incoming */
/** @typedef {"ours" | "theirs" | "both"} Choice */
/** @typedef {{comparison: Comparison, parts: string[]}} Dispute parts of one record that take one choice */

/**
 * @typedef {object} Change
 * @property {Kind} kind
 * @property {string} id
 * @property {Copy | null} before null if it is added
 * @property {Copy | null} after null if it is deleted
 */

/** The stored records of one kind, indexed by what an incoming one is matched on. */
class Shelf {
  /** @type {Map<string, any[]>} */
  #index = new Map();
  /** @type {Map<string, import("./descent.js").Descent>} */
  #deleted = new Map();
  /** Every fight of one example has the same seed, so each would otherwise be loaded again and again. */
  unmatched = /** @type {Map<object, Copy | null>} */ (new Map());

  /**
   * @param {Kind} kind
   * @param {any[]} records the latest first
   * @param {Map<string, import("../../store/descents.js").DescentRow>} descents
   */
  constructor(kind, records, descents) {
    this.kind = kind;
    this.records = records;
    this.descents = descents;
    const stored = new Set(records.map(({ id }) => id));
    for (const { id, descent, deleted } of descents.values()) {
      if (!deleted || stored.has(id) || !isDescent(descent)) continue;
      for (const each of idsOf({ id }, descent)) this.#deleted.set(each, descent);
    }
    for (const record of records) {
      for (const label of [...idsOf(record, descents.get(record.id)?.descent), this.#keyOf(record)]) {
        if (!this.#index.has(label)) this.#index.set(label, []);
        this.#index.get(label)?.push(record);
      }
    }
  }

  /** @param {any} record */
  #keyOf(record) {
    return JSON.stringify([KINDS[this.kind].key(record)]);
  }

  /** @param {Incoming} incoming */
  relativesOf({ record, descent }) {
    const found = new Set(idsOf(record, descent).flatMap((id) => this.#index.get(id) ?? []));
    return [...found].sort((a, b) => b.updated - a.updated);
  }

  /**
   * Whether it was deleted here, and the file has nothing of it that this device had not seen.
   * @param {Copy} theirs
   */
  hasDeleted({ record, descent }) {
    const ours = idsOf(record, descent).flatMap((id) => this.#deleted.get(id) ?? []);
    return ours.some((seen) => Object.keys(descent.parts).every((name) => descends(seen, descent, name)));
  }

  /** @param {Incoming} incoming */
  lookalikesOf({ record }) {
    return this.#index.get(this.#keyOf(record)) ?? [];
  }
}

/**
 * @param {{id: string}} record
 * @param {unknown} descent
 */
function idsOf(record, descent) {
  return union([firstId(record)], isDescent(descent) ? descent.ids : []);
}

/** @param {any} record */
const isIdleRoom = (record) => Boolean(record.room) && !record.played;

export class Plan {
  /** @type {Map<string, Change>} */
  changes = new Map();
  /** The descents to be stored. They may be news even of a record that stays as it is. */
  descents = /** @type {Map<string, import("../../store/descents.js").DescentRow>} */ (new Map());
  /** The same as they were, for an undo. */
  earlierDescents = /** @type {Plan["descents"]} */ (new Map());
  /** @type {Dispute[]} */
  disputes = [];
  /** Where each of the file's records now stands, by kind and by its id in the file. */
  places = /** @type {Map<string, string>} */ (new Map());
  known = 0;
  /** The file's campaigns and encounters that have moved on here. */
  older = /** @type {{kind: Kind, copy: Copy}[]} */ ([]);
  /** The file's records that were left out, since they were deleted here. */
  deleted = /** @type {{kind: Kind, copy: Copy}[]} */ ([]);
  #keepsDeletions = false;
  /** Those that would have replaced a record, but that Python refuses. */
  refused = /** @type {{kind: Kind, copy: Copy}[]} */ ([]);
  /** @type {Set<string>} */
  #playedHere = new Set();
  /** The fights that will have been played once the plan is carried out. */
  #played = new Set();
  #isPlayed = (/** @type {string} */ id) => this.#played.has(id);
  /** The stored records that one of the file's has been matched with, or will be by its id. */
  #matched = new Set();
  #disputed = new Set();

  /**
   * @param {Partial<Record<Kind, Incoming[]>>} file
   * @param {{keepsDeletions?: boolean}} [options] a record that is opened by itself is wanted, deleted or not
   */
  static async for(file, { keepsDeletions = false } = {}) {
    const plan = new Plan();
    plan.#keepsDeletions = keepsDeletions;
    await plan.#make(file);
    return plan;
  }

  /** @param {Partial<Record<Kind, Incoming[]>>} file */
  async #make(file) {
    const brought = new Map(file.fights?.map(({ record }) => [record.id, record.played]));
    const playedThere = (/** @type {string} */ id) => brought.get(id) ?? this.#playedHere.has(id);
    for (const kind of KIND_NAMES) {
      // Descents are read first: one that is older than its record is harmless, and a newer one is not.
      const descents = await readDescents(kind);
      const shelf = new Shelf(kind, file[kind] || kind === "fights" ? await listRecords(kind) : [], descents);
      if (kind === "fights") {
        this.#playedHere = new Set(shelf.records.flatMap(({ id, played }) => (played ? [id] : [])));
        this.#played = new Set(this.#playedHere);
      }
      await this.#takeIn(
        shelf,
        (file[kind] ?? []).map((each) => this.#arrival(kind, each, playedThere)),
      );
    }
  }

  /**
   * @param {Kind} kind
   * @param {Incoming} incoming
   * @param {import("./copies.js").IsPlayed} isPlayed on the device that it came from
   * @returns {Copy}
   */
  #arrival(kind, incoming, isPlayed) {
    const copy = { ...copyOf(kind, incoming, incoming, isPlayed), untracked: !isDescent(incoming.descent) };
    if (kind !== "campaigns") return copy;
    // A fight that it names may have another id here. That is no change, so the descent is noted first.
    const here = (/** @type {string} */ key, /** @type {unknown} */ id) =>
      key === "fight" ? (this.places.get(`fights/${id}`) ?? id) : id;
    const record = JSON.parse(JSON.stringify(copy.record), here);
    const isLocked = Boolean(copy.parts.party.value.fighting);
    return { ...copy, record, parts: KINDS.campaigns.parts({ record, steps: [] }, () => isLocked) };
  }

  /**
   * Records are matched by id first, then by descent, and last by what they hold. Those that come in
   * together are never matched with each other.
   * @param {Shelf} shelf
   * @param {Copy[]} arrivals
   */
  async #takeIn(shelf, arrivals) {
    const { kind } = shelf;
    const stored = new Set(shelf.records.map(({ id }) => id));
    const isHere = (/** @type {Copy} */ { record }) => stored.has(record.id);
    this.#matched = new Set(arrivals.filter(isHere).map(({ record }) => record.id));
    this.#disputed = new Set();
    let left = [...arrivals.filter(isHere), ...arrivals.filter((each) => !isHere(each))];
    for (const match of [
      (/** @type {Copy} */ theirs) => this.#matchRelative(shelf, theirs, isHere(theirs)),
      (/** @type {Copy} */ theirs) => this.#matchLookalike(shelf, theirs, areIdentical),
      (/** @type {Copy} */ theirs) => this.#matchLookalike(shelf, theirs, KINDS[kind].isSame),
    ]) {
      const unmatched = [];
      for (const theirs of left) if (!(await match(theirs))) unmatched.push(theirs);
      left = unmatched;
    }
    for (const theirs of left) {
      const isTaken = isHere(theirs) || this.changes.has(`${kind}/${theirs.record.id}`);
      if (this.#keepsDeletions && shelf.hasDeleted(theirs)) this.deleted.push({ kind, copy: theirs });
      else this.#add(kind, theirs, isTaken ? newId() : theirs.record.id);
    }
  }

  /**
   * The last release left several versions of one record side by side. The one that is in use takes the news.
   * @param {Shelf} shelf
   * @param {Copy} theirs
   * @param {boolean} isHere whether a stored record has its very id
   */
  async #matchRelative(shelf, theirs, isHere) {
    const isOwn = (/** @type {string} */ id) => id === theirs.record.id || !this.#matched.has(id);
    const comparisons = [];
    for (const record of shelf.relativesOf(theirs)) {
      if (this.#disputed.has(record.id) || (isHere && !isOwn(record.id))) continue;
      const ours = await this.#load(shelf, record);
      const comparison = ours && (await compare(shelf.kind, ours, theirs));
      if (comparison && (isOwn(record.id) || comparison.disputed.length === 0)) comparisons.push(comparison);
    }
    let [best] = comparisons;
    for (const each of comparisons.length > 1 ? comparisons.toReversed() : []) {
      if (each.disputed.length === 0 && !(await merged(each, this.#isPlayed)).changed) best = each;
    }
    if (best) await this.#take(best);
    return Boolean(best);
  }

  /**
   * @param {Shelf} shelf
   * @param {Copy} theirs
   * @param {((ours: Copy, theirs: Copy) => boolean | Promise<boolean>) | undefined} isSame
   */
  async #matchLookalike(shelf, theirs, isSame) {
    if (!isSame || (shelf.kind === "fights" && isIdleRoom(theirs.record))) return false;
    for (const record of shelf.lookalikesOf(theirs)) {
      if (this.#matched.has(record.id)) continue;
      if (!shelf.unmatched.has(record)) shelf.unmatched.set(record, await this.#load(shelf, record));
      const ours = shelf.unmatched.get(record);
      if (!ours || !(await isSame(ours, theirs))) continue;
      // Every device opens the same example, and each goes on to play it in its own way.
      if (shelf.kind === "fights" && !record.played) this.known += 1;
      else await this.#take(await compare(shelf.kind, ours, theirs));
      return true;
    }
    return false;
  }

  /**
   * A stored record, as the plan so far leaves it. Null if it had to be set aside.
   * @param {Shelf} shelf
   * @param {any} record
   */
  async #load({ kind, descents }, record) {
    const key = `${kind}/${record.id}`;
    const planned = this.changes.get(key)?.after;
    if (planned) return planned;
    const loaded = kind === "fights" ? await loadRecord(kind, record.id) : { record, steps: [] };
    const known = this.descents.get(key) ?? descents.get(record.id);
    return loaded && copyOf(kind, loaded, known, (id) => this.#playedHere.has(id));
  }

  /** @param {Comparison} comparison */
  async #take(comparison) {
    const { kind, ours, theirs, values, disputed } = comparison;
    const { id } = ours.record;
    const replaces =
      disputed.length > 0 ||
      Object.entries(values).some(([name, value]) => value !== ours.parts[name]?.value);
    if (replaces && !(await isAccepted(kind, theirs))) return void this.refused.push({ kind, copy: theirs });
    this.#matched.add(id);
    this.#place(kind, theirs, id);
    if (disputed.length > 0) {
      this.#disputed.add(id);
      return void this.disputes.push(...disputed.map((parts) => ({ comparison, parts })));
    }
    const changed = await this.#merge(comparison, []);
    const hasCopies = kind === "campaigns" || kind === "encounters";
    if (!changed && hasCopies && !areIdentical(ours, theirs)) this.older.push({ kind, copy: theirs });
  }

  /**
   * @param {Comparison} comparison
   * @param {string[]} taken the disputed parts that are taken from the file
   */
  async #merge(comparison, taken) {
    const { kind, ours } = comparison;
    const { id } = ours.record;
    const key = `${kind}/${id}`;
    const after = await merged(comparison, this.#isPlayed, taken);
    if (!this.descents.has(key)) this.earlierDescents.set(key, { kind, id, descent: ours.descent });
    this.descents.set(key, { kind, id, descent: after.descent });
    const earlier = this.changes.get(key);
    if (after.changed || earlier) this.changes.set(key, { kind, id, before: earlier?.before ?? ours, after });
    if (!after.changed) this.known += 1;
    return after.changed;
  }

  /**
   * @param {Kind} kind
   * @param {Copy} theirs
   * @param {string} id
   */
  #place(kind, theirs, id) {
    this.places.set(`${kind}/${theirs.record.id}`, id);
    if (kind === "fights" && theirs.record.played) this.#played.add(id);
  }

  /**
   * @param {Kind} kind
   * @param {Copy} theirs
   * @param {string} id
   */
  #add(kind, theirs, id) {
    const after = { ...theirs, record: { ...theirs.record, id } };
    this.changes.set(`${kind}/${id}`, { kind, id, before: null, after });
    this.descents.set(`${kind}/${id}`, {
      kind,
      id,
      descent: id === theirs.record.id ? theirs.descent : undefined,
    });
    if (!this.places.has(`${kind}/${theirs.record.id}`)) this.#place(kind, theirs, id);
  }

  /** @param {Choice[]} choices one for each dispute */
  async finish(choices) {
    for (const comparison of new Set(this.disputes.map((each) => each.comparison))) {
      const { kind, theirs } = comparison;
      const partsWith = (/** @type {Choice} */ choice) =>
        this.disputes.flatMap((each, n) =>
          each.comparison === comparison && choices[n] === choice ? each.parts : [],
        );
      await this.#merge(comparison, partsWith("theirs"));
      if (partsWith("both").length > 0)
        this.#add(kind, { ...theirs, record: KINDS[kind].asCopy(theirs.record) }, newId());
    }
    await this.#tidyFights();
  }

  /** A room that was only opened holds the party as it was, so it stays only while its campaign names it. */
  async #tidyFights() {
    const changes = [...this.changes.values()];
    const lockOf = (/** @type {Copy | null} */ copy) => copy?.record.campaign?.fighting?.fight;
    const locks = new Set(changes.map(({ after }) => lockOf(after)));
    for (const { kind, id, before, after } of changes) {
      const freed = lockOf(before);
      const idle =
        freed && !locks.has(freed) && !this.#isPlayed(freed) && (await loadRecord("fights", freed));
      if (idle) {
        const gone = copyOf("fights", idle, undefined, this.#isPlayed);
        this.changes.set(`fights/${freed}`, { kind: "fights", id: freed, before: gone, after: null });
      }
      if (kind !== "fights" || !after?.record.room) continue;
      const { room } = after.record;
      after.record = {
        ...after.record,
        room: { ...room, campaign: this.places.get(`campaigns/${room.campaign}`) ?? room.campaign },
      };
      if (!before && isIdleRoom(after.record) && !locks.has(id)) this.changes.delete(`fights/${id}`);
    }
  }
}

/**
 * @param {Kind} kind
 * @param {Loaded} theirs
 */
async function isAccepted(kind, theirs) {
  try {
    await KINDS[kind].check?.(theirs);
    return true;
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}
