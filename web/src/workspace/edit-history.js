import { same } from "../store/shapes.js";
import { signal } from "../ui.js";

/** @typedef {{encounter: import("../ui.js").Signal<Py.WrittenEncounter>, edit: (change: (encounter: Py.WrittenEncounter) => Py.WrittenEncounter) => unknown}} Editable */

const MOST_STEPS = 500;
/** Typing that goes on after a longer pause is a new step. */
const TYPING_PAUSE_MS = 3000;

/**
 * Undo and redo for a draft, whose `edit` tells it of every change. It holds whole encounters, which share
 * what they have in common. A change from elsewhere, such as another tab, ends the history.
 */
export class EditHistory {
  #draft;
  #steps = signal(
    /** @type {{done: Py.WrittenEncounter[], present: Py.WrittenEncounter | null, undone: Py.WrittenEncounter[]}} */ ({
      done: [],
      present: null,
      undone: [],
    }),
  );
  /** What one tap changes is one step, however many edits it takes. */
  #inOneTap = false;
  /** @type {{box: unknown, at: number} | null} */
  #typed = null;
  /** The box whose keystroke is being handled, if any. The form sets it. */
  typingIn = /** @type {unknown} */ (null);

  /** @param {Editable} draft */
  constructor(draft) {
    this.#draft = draft;
  }

  get canUndo() {
    return this.#stepsAt(this.#draft.encounter.value).done.length > 0;
  }

  get canRedo() {
    return this.#stepsAt(this.#draft.encounter.value).undone.length > 0;
  }

  /** @param {Py.WrittenEncounter} encounter */
  #stepsAt(encounter) {
    const steps = this.#steps.value;
    return same(steps.present, encounter) ? steps : { done: [], undone: [] };
  }

  /**
   * @param {Py.WrittenEncounter} before
   * @param {Py.WrittenEncounter} after
   */
  note(before, after) {
    if (after === this.#steps.value.present || same(before, after)) return;
    const { done } = this.#stepsAt(before);
    const [box, at] = [this.typingIn, performance.now()];
    const typingOn = this.#typed !== null && box === this.#typed.box && at - this.#typed.at < TYPING_PAUSE_MS;
    const goesOn = done.length > 0 && (this.#inOneTap || typingOn);
    const earlier = goesOn ? done : [...done, before].slice(-MOST_STEPS);
    // A letter typed and rubbed out again is no step.
    const cameBack = same(earlier.at(-1), after);
    this.#steps.value = { done: cameBack ? earlier.slice(0, -1) : earlier, present: after, undone: [] };
    this.#typed = box && !cameBack ? { box, at } : null;
    this.#inOneTap = !cameBack;
    queueMicrotask(() => {
      this.#inOneTap = false;
    });
  }

  /** Whatever is typed next begins a new step. */
  endTyping() {
    this.#typed = null;
  }

  undo() {
    const now = this.#draft.encounter.value;
    const { done, undone } = this.#stepsAt(now);
    this.#goTo(done.slice(0, -1), done.at(-1), [...undone, now]);
  }

  redo() {
    const now = this.#draft.encounter.value;
    const { done, undone } = this.#stepsAt(now);
    this.#goTo([...done, now], undone.at(-1), undone.slice(0, -1));
  }

  /**
   * @param {Py.WrittenEncounter[]} done
   * @param {Py.WrittenEncounter | undefined} present
   * @param {Py.WrittenEncounter[]} undone
   */
  #goTo(done, present, undone) {
    if (!present) return;
    this.endTyping();
    this.#steps.value = { done, present, undone };
    this.#draft.edit(() => present);
  }
}
