/** Python's copy of a fight. What is stored is the truth: this can be lost and rebuilt at any time. */
import { engine } from "../engine/client.js";
import { newId } from "../parts/random.js";
import { batches } from "../store/steps.js";
import { language } from "../words.js";

/** Failures that opening the fight again will cure. */
const FORGOTTEN = ["fight.not_open", "engine.restarted"];

/** @param {unknown} error */
function keyOf(error) {
  return /** @type {{key?: string}} */ (error).key ?? "";
}

/**
 * Whether Python refused the input, as opposed to failing itself.
 * @param {unknown} error
 */
export function isRefusal(error) {
  return keyOf(error) !== "" && !keyOf(error).startsWith("engine.");
}

export class PythonCopy {
  /** The name that Python knows it by. It outlasts a change of the record's id. */
  id = newId();
  /** The language that it answers in, until it is opened again. */
  lang = language.peek();
  /** The interpreter that holds it, if any does. */
  #generation = /** @type {number | null} */ (null);

  get isOpen() {
    return this.#generation === engine.status.generation && this.lang === language.peek();
  }

  forget() {
    this.#generation = null;
  }

  /** @param {object} beginning an encounter and a seed */
  start(beginning) {
    return this.#make(() => this.call("fight.start", beginning));
  }

  /**
   * @param {object} save a fight file, less its steps
   * @param {import("../store/shapes.js").Step[]} steps
   * @param {boolean} [checked] whether this release has opened or played them before
   */
  open(save, steps, checked = false) {
    return this.#make(async () => {
      let sent = 0;
      for (const batch of batches(steps)) {
        await this.call("fight.load", { from: sent, steps: batch });
        sent += batch.length;
      }
      return this.call("fight.open", { save, loaded: true, checked });
    });
  }

  /** @param {() => Promise<Py.Update>} send */
  async #make(send) {
    const { generation } = engine.status;
    this.forget();
    this.lang = language.peek();
    const update = await send();
    this.#generation = generation;
    return update;
  }

  /**
   * @template {keyof Py.Replies} Op
   * @param {Op} op
   * @param {object} args
   */
  call(op, args) {
    return engine.call(op, { ...args, id: this.id, lang: this.lang });
  }

  /**
   * A step that died with its worker was never stored, so it is safe to send once more.
   * @template T
   * @param {() => Promise<T>} work
   */
  async persist(work) {
    try {
      return await work();
    } catch (error) {
      if (!FORGOTTEN.includes(keyOf(error))) throw error;
      this.forget();
      return work();
    }
  }
}
