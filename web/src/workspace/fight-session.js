import { engine } from "../engine/client.js";
import { newId } from "../parts/random.js";
import { keep } from "../store/keep.js";
import { loadRecord, writePicture, writeRecord } from "../store/records.js";
import { FORMAT, same } from "../store/shapes.js";
import { heldStep } from "../store/steps.js";
import { signal } from "../ui.js";
import { language } from "../words.js";
import { fightFile, namedSave } from "./fight-file.js";
import { PythonCopy } from "./python-copy.js";
import { TAIL_LINES, ToldLines } from "./told-lines.js";

/** @typedef {import("../store/shapes.js").FightRecord} FightRecord */
/** @typedef {import("../store/shapes.js").Step} Step */

/**
 * How a fight begins: from an encounter and a seed, or from a whole fight file.
 * @typedef {{encounter: Py.WrittenEncounter, seed: number, roller?: number, app_dice?: boolean} | {save: Py.FightFile}} Beginning
 */

/** @typedef {{round: number, last: number, stop: () => void}} Progress */

const RELEASE = document.documentElement.dataset.release;

/** One open fight. Requests wait in a queue, and each step is stored before it is drawn and before the next is sent. */
export class FightSession {
  /** Settles once the fight has begun and is stored. */
  ready = Promise.resolve();
  /** How many taps are not yet played and stored. */
  tapsWaiting = 0;
  /** Set while a tap is played in slices. */
  progress = signal(/** @type {Progress | null} */ (null));
  #queue = Promise.resolve();
  #python = new PythonCopy();
  /** The fight's name as Python has it, for links, exports and the players' view. */
  #nameInPython = "";
  id = this.#python.id;

  /**
   * @param {FightRecord} record
   * @param {Step[]} steps
   */
  constructor(record, steps) {
    this.record = record;
    this.steps = steps;
    this.told = new ToldLines(record.tail?.lines);
    this.shown = signal(this.#picture());
  }

  /** @param {string} id */
  static async load(id) {
    const loaded = await loadRecord("fights", id);
    return loaded && new FightSession(loaded.record, loaded.steps);
  }

  /**
   * A new fight, which takes taps at once though its beginning may still be on its way.
   * @param {Partial<Omit<FightRecord, "save">> & {save?: Partial<FightRecord["save"]>}} facts
   * @param {Beginning | Promise<Beginning>} beginning
   */
  static begin(facts, beginning) {
    const blank = { name: "", source: null, link: null, roller: 0, save: {}, length: 0, played: false };
    const record = { id: newId(), format: FORMAT, updated: Date.now(), view: null, ...blank, ...facts };
    const session = new FightSession(/** @type {FightRecord} */ (record), []);
    session.ready = session.#enqueue(async () => session.#begin(await beginning));
    return session;
  }

  get begun() {
    return this.steps.length > 0;
  }

  get played() {
    return this.record.played;
  }

  get save() {
    return fightFile(this.record, this.steps);
  }

  /** @param {object} command */
  send = (command) => {
    this.tapsWaiting += 1;
    return this.#enqueue(() => this.#play(command)).finally(() => {
      this.tapsWaiting -= 1;
    });
  };

  /**
   * @template {keyof Py.Replies} Op
   * @param {Op} op
   * @param {object} [args]
   */
  ask = (op, args = {}) => this.#enqueue(() => this.#withPython(() => this.#python.call(op, args)));

  /** Have Python read the fight now, and draw it in the current language. */
  warm() {
    return this.#enqueue(() => this.#withPython(async () => {}));
  }

  /** @param {string} name */
  async rename(name) {
    const change = async () => {
      this.record = { ...this.record, name, renamed: Date.now() };
      await this.#store(this.steps.length);
      this.#draw();
    };
    // With Python still loading, the queue would hold the new name back.
    await (engine.status.state === "ready" ? this.#enqueue(change) : change());
  }

  /** Resolves once the taps so far are stored. Without Python none is on its way to the store. */
  async settled() {
    if (engine.status.state === "ready") await this.#queue;
  }

  /** Take up what another tab has stored. */
  follow() {
    return this.#enqueue(async () => {
      if (!(await this.#reload())) return;
      if (this.#inOurLanguage()) this.#draw();
      else await this.#withPython(async () => {});
    });
  }

  /** @returns {Promise<boolean>} whether the store held something newer */
  async #reload() {
    const loaded = await loadRecord("fights", this.record.id);
    if (!loaded || loaded.record.stamp === this.record.stamp) return false;
    this.record = loaded.record;
    this.steps = loaded.steps;
    this.told = new ToldLines(this.record.tail?.lines);
    this.#python.forget();
    return true;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #enqueue(work) {
    const done = this.#queue.then(work);
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async #withPython(work) {
    await this.ready;
    return this.#python.persist(async () => {
      if (!this.#python.isOpen || this.#nameInPython !== this.record.name) await this.#reopen();
      return work();
    });
  }

  /** @param {Beginning} beginning */
  async #begin(beginning) {
    const resumed = "save" in beginning;
    /** @type {Partial<Py.FightFile> & Pick<Py.FightFile, "kind" | "encounter" | "seed">} */
    const file = resumed
      ? beginning.save
      : { kind: "fight", encounter: beginning.encounter, seed: beginning.seed };
    const { steps = [], ...save } = file;
    const own = this.record.origin === "own";
    const held = Array.isArray(steps) ? steps.map(heldStep) : [];
    await this.#python.persist(async () => {
      const update = await (resumed
        ? this.#python.open(save, held)
        : this.#python.start({ ...beginning, own }));
      const roller = resumed ? 0 : (beginning.roller ?? 0);
      const { format, revision, position } = update;
      this.record = {
        ...this.record,
        save: { format, revision, position, ...save },
        played: resumed,
        roller,
      };
      await this.#take(update, held);
    });
    await this.#store(0);
    this.#draw();
  }

  /** @returns {Promise<void>} */
  async #reopen() {
    const before = this.record;
    const update = await this.#python.open(namedSave(before), this.steps, before.tail?.release === RELEASE);
    this.#nameInPython = before.name;
    this.told = new ToldLines();
    await this.#take(update);
    const { view, tail } = this.record;
    if (update.steps.length > 0) {
      // Python has brought the steps up to date. If another session got there first, that is no clash.
      const outcome = await writeRecord({ kind: "fights", record: this.record, steps: this.steps });
      if (outcome !== "conflict") this.record = { ...this.record, ...outcome };
      else if (await this.#reload()) return this.#reopen();
    } else if (!same([view, tail], [before.view, before.tail])) await writePicture(this.record);
    this.#draw();
  }

  /**
   * Python may play a long command a slice at a time. Each is stored, and the fight is drawn after the last.
   * @param {object} command
   */
  async #play(command) {
    /** @type {object | undefined} */
    let next = command;
    let stopped = false;
    const stop = () => {
      stopped = true;
    };
    try {
      while (next && !stopped) {
        const { from, more } = await this.#withPython(async () => {
          const update = await this.#python.call("fight.do", { command: next });
          await this.#take(update).catch((error) => {
            // Python has taken a step that the store will not get.
            this.#python.forget();
            throw error;
          });
          return update;
        });
        this.record = { ...this.record, updated: Date.now() };
        await this.#store(from);
        next = more?.command;
        if (more) this.progress.value = { round: this.record.round, last: more.last_round, stop };
      }
    } finally {
      this.progress.value = null;
      this.#draw();
    }
  }

  /**
   * Nothing here changes unless all of it does, so that Python may fail at any point.
   * @param {Py.Update} update
   * @param {Step[]} [earlier] the steps that it follows
   */
  async #take(update, earlier = this.steps) {
    const { view, position, length, format } = update;
    const { count, latest, kept } = update.log;
    const told = this.told.before(kept);
    const first = Math.max(0, count - TAIL_LINES);
    await told.learn(first, count, this.#tell);
    const tail = {
      release: RELEASE,
      lang: this.#python.lang,
      count,
      latest,
      lines: told.within(first, count),
    };
    const save = { ...this.record.save, position, format };
    const played = this.record.played || length > 1;
    this.told = told;
    this.steps = earlier.slice(0, update.from).concat(update.steps.map(heldStep));
    this.record = {
      ...this.record,
      save,
      length,
      played,
      view,
      tail,
      round: view.round,
      over: Boolean(view.over),
    };
  }

  /** @type {import("./told-lines.js").Tell} */
  #tell = (first, end) => this.#python.call("fight.lines", { first, end });

  /** @type {NonNullable<import("../fight/log-window.js").Lines["fetch"]>} */
  #fetch = (first, end) =>
    this.#enqueue(async () => {
      await this.#withPython(() => {
        const count = this.record.tail?.count ?? 0;
        this.told.trim([first, end], [count - TAIL_LINES, count]);
        return this.told.learn(first, Math.min(end, count), this.#tell);
      });
      this.#draw();
    });

  /** @param {number} from */
  async #store(from) {
    const kept = await keep("fights", this.record, this.steps, from);
    this.record = { ...this.record, ...kept };
  }

  /** The stored picture may be another tab's, or an earlier release's. */
  #inOurLanguage() {
    return !this.begun || this.record.tail?.lang === language.peek();
  }

  #draw() {
    this.shown.value = this.#picture();
  }

  #picture() {
    const { told } = this;
    const { name, tail } = this.record;
    const view = this.#inOurLanguage() ? this.record.view : null;
    const { count, latest } = (view && tail) || { count: 0, latest: 0 };
    return {
      view: view && name ? { ...view, name } : view,
      log: { count, within: told.within.bind(told), fetch: this.#fetch },
      latest: told.within(latest, count),
      fresh: this.#python.isOpen,
    };
  }
}
