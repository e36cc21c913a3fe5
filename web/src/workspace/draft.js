import { formData } from "../encounter/form-data.js";
import { newId, newSeed } from "../parts/random.js";
import { storageTrouble } from "../store/database.js";
import { keepWrite } from "../store/keep.js";
import { loadRecord } from "../store/records.js";
import { FORMAT, fitsForm, same, timeAfter } from "../store/shapes.js";
import { readNote, writeNote } from "../store/tab-notes.js";
import { withBothEdits } from "../store/three-way.js";
import { signal } from "../ui.js";
import { EditHistory } from "./edit-history.js";

/** @typedef {import("../store/shapes.js").EncounterRecord} EncounterRecord */
/** @typedef {import("../store/tab-notes.js").Note} Note */

/** The encounter in the form. An example or an empty form joins the saved list only once it is edited. */
export class Draft {
  /** Its record, as this tab last read or wrote it. */
  #record = /** @type {EncounterRecord | undefined} */ (undefined);
  #unwritten = false;
  /** Settles once all that has been typed is stored. Null when it is. */
  writing = /** @type {Promise<void> | null} */ (null);
  history = new EditHistory(this);
  /** Set if it is a campaign's. */
  room = /** @type {import("../store/place.js").RoomPlace | null} */ (null);
  /** Whether it is a room that has been fought. */
  done = false;
  /** What the write that is under way is storing. */
  #sent = /** @type {unknown} */ (undefined);

  /**
   * @param {Py.WrittenEncounter} encounter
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
    draft.#record = loaded.record;
    return draft;
  }

  /**
   * As `load`, together with any edit that a reload kept from reaching the database.
   * @param {string} id
   */
  static async recover(id) {
    const note = readNote("edit");
    const stored = await Draft.load(id);
    if (note?.id !== id || !fitsForm(note.typed) || same(note.typed, stored?.encounter.value)) return stored;
    const record = stored ? stored.#record : undefined;
    const joined = record && withUnstoredEdit(note, record.encounter, record.updated);
    const draft = stored && joined ? stored : new Draft(note.typed);
    await draft.edit(() => joined ?? note.typed);
    return draft;
  }

  /**
   * Change the encounter and store it.
   * @param {(encounter: Py.WrittenEncounter) => Py.WrittenEncounter} change
   */
  edit(change) {
    this.origin = "own";
    const before = this.encounter.value;
    this.encounter.value = change(before);
    this.history.note(before, this.encounter.value);
    // A reload may cut the write off, so the tab first notes what was typed.
    const { name, ...note } = this.note();
    writeNote(name, { ...note, sent: this.#sent });
    this.#unwritten = true;
    this.writing ??= this.#storeAll(name);
    return this.writing;
  }

  /**
   * Keys typed during a write go out together in the next.
   * @param {Note} note
   */
  async #storeAll(note) {
    while (this.#unwritten) {
      this.#unwritten = false;
      this.#sent = readNote(note)?.typed;
      await this.store();
    }
    this.#sent = undefined;
    this.writing = null;
    if (!storageTrouble.value) writeNote(note, null);
    await this.follow();
  }

  /** @returns {UnstoredEdit<unknown> & {name: Note, [owner: string]: unknown}} the latest edit, and whose it is */
  note() {
    this.id.value ??= newId();
    const [typed, base] = [this.encounter.value, this.#record?.encounter];
    return { name: "edit", id: this.id.value, made: timeAfter(this.#record), typed, base };
  }

  async store() {
    const base = this.#record;
    const record = {
      id: /** @type {string} */ (this.id.value),
      format: FORMAT,
      stamp: base?.stamp,
      updated: timeAfter(base),
      encounter: this.encounter.value,
    };
    this.#record = { ...record, ...(await keepWrite({ kind: "encounters", record, base })) };
    this.id.value = this.#record.id;
  }

  settled() {
    return this.writing;
  }

  /**
   * Whether a side is a campaign's party, which is not edited here.
   * @param {Py.WrittenSide} _side
   */
  holdsParty(_side) {
    return false;
  }

  /**
   * Go into a fight. `claim` is told the fight's id before anything happens in it.
   * @param {(custom: {app_dice?: boolean}, claim?: (fight: string) => Promise<unknown>) => Promise<void>} start
   * @returns {Promise<void>}
   */
  enter(start) {
    return start({});
  }

  /** Take up what another tab has stored, unless there is an edit here that it would replace. */
  async follow() {
    const before = this.encounter.value;
    if (!this.id.value || this.writing) return;
    // If it cannot be read now, the next edit is joined to whatever is stored by then.
    const loaded = await loadRecord("encounters", this.id.value).catch(() => null);
    if (!loaded || loaded.record.stamp === this.#record?.stamp || this.encounter.value !== before) return;
    this.#record = loaded.record;
    this.encounter.value = loaded.record.encounter;
  }
}

/**
 * @template T
 * @typedef {object} UnstoredEdit
 * @property {T} typed
 * @property {T} [base] what was stored when it was typed
 * @property {T} [sent] what was then on its way to the store, and may have got there since
 * @property {number} made
 */

/**
 * What is stored, with the edit in a tab's note. Null if another tab has since changed the same thing.
 * @template T
 * @param {UnstoredEdit<T>} note
 * @param {T} stored
 * @param {number} updated when `stored` was written
 * @returns {T | null}
 */
export function withUnstoredEdit({ typed, base, sent, made }, stored, updated) {
  // Against `base`, a key that was stored and then rubbed out would pass for another tab's, and come back.
  if (same(stored, sent)) return typed;
  return (
    withBothEdits(base ?? /** @type {T} */ ({}), typed, stored) ??
    (sent && withBothEdits(sent, typed, stored)) ??
    (made >= updated ? typed : null)
  );
}
