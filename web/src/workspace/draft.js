import { formData } from "../encounter/form-data.js";
import { newId, newSeed } from "../parts/random.js";
import { storageTrouble } from "../store/database.js";
import { keep } from "../store/keep.js";
import { loadRecord } from "../store/records.js";
import { FORMAT, fitsForm, same } from "../store/shapes.js";
import { readNote, writeNote } from "../store/tab-notes.js";
import { signal } from "../ui.js";
import { EditHistory } from "./edit-history.js";

/** @typedef {import("../store/shapes.js").Json} Json */

/** The encounter in the form. An example or an empty form joins the saved list only once it is edited. */
export class Draft {
  /** @type {string | undefined} */
  #stamp;
  #updated = 0;
  #unwritten = false;
  /** @type {Promise<void> | null} */
  #writing = null;
  history = new EditHistory(this);
  /** Set if it is a campaign's. */
  room = /** @type {import("../store/place.js").RoomPlace | null} */ (null);
  /** Whether it is a room that has been fought. */
  done = false;

  /**
   * @param {Json} encounter
   * @param {import("../store/shapes.js").Origin} [origin]
   */
  constructor(encounter, origin = "own") {
    this.key = newId();
    this.encounter = signal(encounter);
    this.origin = origin;
    /** The seed of its next fight. An example comes with one that shows its rules at work. */
    this.seed = formData.examples.find((example) => same(example.encounter, encounter))?.seed ?? newSeed();
    /** How often a fight could not start from it; after the first, the form points out what is missing. */
    this.refusals = signal(0);
    /** The id of its record, once it has one. */
    this.id = signal(/** @type {string | null} */ (null));
  }

  /** @param {string} id */
  static async load(id) {
    const loaded = await loadRecord("encounters", id);
    if (!loaded) return null;
    const draft = new Draft(loaded.record.encounter);
    draft.id.value = id;
    draft.#stamp = loaded.record.stamp;
    draft.#updated = loaded.record.updated;
    return draft;
  }

  /**
   * As `load`, together with any edit that a reload kept from reaching the database.
   * @param {string} id
   */
  static async recover(id) {
    const note = readNote("edit");
    const stored = await Draft.load(id);
    if (note?.id !== id || !fitsForm(note.encounter) || same(note.encounter, stored?.encounter.value))
      return stored;
    const draft = stored && stored.#updated <= note.made ? stored : new Draft(note.encounter);
    await draft.edit(() => note.encounter);
    return draft;
  }

  /**
   * Change the encounter and store it.
   * @param {(encounter: Json) => Json} change
   */
  edit(change) {
    this.origin = "own";
    const before = this.encounter.value;
    this.encounter.value = change(before);
    this.history.note(before, this.encounter.value);
    if (!this.id.value) this.id.value = newId();
    writeNote("edit", { id: this.id.value, made: Date.now(), encounter: this.encounter.value });
    this.#unwritten = true;
    this.#writing ??= this.#write();
    return this.#writing;
  }

  settled() {
    return this.#writing;
  }

  /**
   * Whether a side is a campaign's party, which is not edited here.
   * @param {Json} _side
   */
  holdsParty(_side) {
    return false;
  }

  /**
   * Go into a fight. `claim` is told the fight's id before anything happens in it.
   * @param {(custom: Json, claim?: (fight: string) => Promise<unknown>) => Promise<void>} start
   * @returns {Promise<void>}
   */
  enter(start) {
    return start({});
  }

  /** Keys typed during a write go out together in the next. */
  async #write() {
    while (this.#unwritten) {
      this.#unwritten = false;
      const id = /** @type {string} */ (this.id.value);
      const record = {
        id,
        format: FORMAT,
        stamp: this.#stamp,
        updated: Date.now(),
        encounter: this.encounter.value,
      };
      const kept = await keep("encounters", record);
      this.#stamp = kept.stamp;
      this.id.value = kept.id;
    }
    this.#writing = null;
    if (!storageTrouble.value) writeNote("edit", null);
  }

  /** Take up what another tab has stored, unless there is an edit here that it would replace. */
  async follow() {
    const before = this.encounter.value;
    if (!this.id.value || this.#writing) return;
    const loaded = await loadRecord("encounters", this.id.value);
    if (!loaded || loaded.record.stamp === this.#stamp || this.encounter.value !== before) return;
    this.#stamp = loaded.record.stamp;
    this.encounter.value = loaded.record.encounter;
  }
}
