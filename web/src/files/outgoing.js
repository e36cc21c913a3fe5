/** Records on their way into a file. Each takes its descent along, and the store notes the same. */
import { ifUnread } from "../store/database.js";
import { readDescents, writeTogether } from "../store/descents.js";
import { heldRecords } from "../store/records.js";
import { same } from "../store/shapes.js";
import { packed } from "./entries.js";
import { copyOf, KIND_NAMES } from "./merge/compare.js";

/** @typedef {import("../store/descents.js").DescentRow} DescentRow */

export class Outgoing {
  /** @type {Map<string, Map<string, DescentRow> | null>} */
  #known = new Map();
  /** @type {DescentRow[]} */
  #news = [];
  #played = new Set();

  /** To be called before the records are read: a descent that is newer than its record would mislead. */
  static async begin() {
    const outgoing = new Outgoing();
    for (const kind of KIND_NAMES) outgoing.#known.set(kind, await readDescents(kind).catch(ifUnread(null)));
    return outgoing;
  }

  /**
   * Fights must come before the campaigns that name them.
   * @param {import("../store/records.js").Kind} kind
   * @param {import("../store/records.js").Loaded} loaded
   * @param {boolean} [tracked] false if a read has failed, so that its changes cannot be told
   */
  entryFor(kind, loaded, tracked = true) {
    const { id, played } = loaded.record;
    if (played) this.#played.add(id);
    const known = this.#known.get(kind);
    if (!known || !tracked) return packed(kind, loaded);
    const copy = copyOf(kind, loaded, known.get(id), (fight) => this.#played.has(fight));
    // What is only in memory may be lost, and must then be news when it comes back in the file.
    const isStored = !heldRecords().some(({ record }) => record.id === id);
    if (isStored && !same(copy.descent, known.get(id)?.descent))
      this.#news.push({ kind, id, descent: copy.descent });
    return packed(kind, copy);
  }

  /** If this write fails, a later restore may have to ask where it could have known. Nothing is lost. */
  async noteDescents() {
    if (this.#news.length > 0 && heldRecords().length === 0) await writeTogether(this.#news);
  }
}
