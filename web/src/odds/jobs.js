/** Long work whose results stream in: a run of fights, or the search for a head count. */
import { signal, useEffect, useMemo } from "../ui.js";
import { ask, playFights } from "./workers.js";

/**
 * @template Result
 * @typedef {object} Progress
 * @property {"running" | "cancelled" | "done" | "failed"} stage
 * @property {Result | null} result what is known so far
 * @property {unknown} [error]
 */

const REPORT_EVERY_MS = 300;
/** The first estimate waits for this many fights, unless they are slow. */
const ENOUGH_TO_SHOW = 60;
const JOBS_KEPT = 12;

/**
 * It works only while something on screen shows it, and takes up where it left off.
 * @template Question, Result
 */
export class Job {
  progress = signal(/** @type {Progress<Result>} */ ({ stage: "running", result: null }));
  /** For a run of fights, how many it has been told to play so far. */
  goal = 0;
  #watchers = 0;
  #abort = new AbortController();
  #turn = Promise.resolve();

  /** @param {Question} question */
  constructor(question) {
    this.question = question;
  }

  /**
   * Work until done or aborted, and say whether it is done.
   * @abstract
   * @param {AbortSignal} _signal
   * @returns {Promise<boolean>}
   */
  work(_signal) {
    throw new TypeError("Each kind of job has work of its own.");
  }

  /** Returns the function to call when it is no longer shown. */
  attend() {
    this.#watchers += 1;
    // Even a finished job runs once more, since the language may have changed.
    if (this.#watchers === 1 && ["running", "done"].includes(this.progress.value.stage)) this.#run();
    return () => {
      this.#watchers -= 1;
      if (this.#watchers === 0) this.#abort.abort();
    };
  }

  cancel() {
    if (this.progress.value.stage !== "running") return;
    this.#abort.abort();
    this.update({ stage: "cancelled" });
  }

  resume() {
    if (this.progress.value.stage === "running") return;
    this.update({ stage: "running" });
    this.#run();
  }

  /** @param {Partial<Progress<Result>>} change */
  update(change) {
    this.progress.value = { ...this.progress.value, ...change };
  }

  #run() {
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.#turn = this.#turn.then(async () => {
      try {
        if (await this.work(signal)) this.update({ stage: "done" });
      } catch (error) {
        this.update({ stage: "failed", error });
      }
    });
  }
}

/**
 * A run of fights. Python says when its forecast is precise enough.
 * @extends {Job<{subject: Py.Subject, seed: number, points: number}, Py.ChartedForecast>}
 */
export class Simulation extends Job {
  /** @type {unknown[]} */
  #tallies = [];
  #played = 0;

  /** @param {AbortSignal} signal */
  async work(signal) {
    const { subject, seed, points } = this.question;
    let due = performance.now() + REPORT_EVERY_MS;

    /** @type {Parameters<typeof playFights>[2]} */
    const take = async (tally, count, askIdle) => {
      this.#tallies.push(tally);
      this.#played += count;
      const first = !this.progress.value.result && this.#played >= ENOUGH_TO_SHOW && due < Infinity;
      if (!first && performance.now() < due) return;
      due = Infinity;
      await this.#report(askIdle);
      due = performance.now() + REPORT_EVERY_MS;
    };

    try {
      let enough = false;
      while (!enough && !signal.aborted) {
        await playFights({ subject, seed, first: this.#played, end: this.goal }, signal, take);
        if (this.#played < this.goal) break;
        this.goal = (await ask("wanted", { tallies: this.#tallies, points })).fights;
        enough = this.goal === this.#played;
      }
      if (this.#played > 0) await this.#report(ask);
      return enough;
    } catch (error) {
      // A batch is missing, so what was played no longer adds up to the start of the run.
      [this.#tallies, this.#played, this.goal] = [[], 0, 0];
      throw error;
    }
  }

  /** @param {typeof ask} askWorker */
  async #report(askWorker) {
    const { subject, seed } = this.question;
    const { tally, forecast } = await askWorker("forecast", {
      subject,
      seed,
      tallies: this.#tallies.splice(0),
    });
    this.#tallies.push(tally);
    this.update({ result: forecast });
  }
}

/**
 * The search for a head count. Python says which fights it wants next, and `done` counts those played.
 * @extends {Job<{subject: Py.Subject, seed: number, group: number, figure: number}, Py.CountStep & {done?: number}>}
 */
export class HeadCount extends Job {
  /** @param {AbortSignal} signal */
  async work(signal) {
    let played = {};
    for (;;) {
      const trials = this.progress.value.result?.trials;
      const result = await ask("head_count", { ...this.question, trials, ...played });
      this.update({ result });
      if (!result.wanted) return true;
      const { count, first, end } = result.wanted;
      /** @type {unknown[]} */
      const tallies = [];
      let done = first;
      await playFights({ ...result.wanted, seed: this.question.seed }, signal, (tally, fights) => {
        tallies.push(tally);
        done += fights;
        this.update({ result: { ...result, done } });
      });
      // Part of a batch is dropped, or where it was cancelled could change the answer.
      if (done < end) return false;
      played = { count, tallies };
    }
  }
}

/** @type {Map<string, Job<unknown, unknown>>} */
const kept = new Map();

/**
 * The job for a question, at work while the component is drawn. The last few are kept, so coming back is free.
 * @template Question
 * @template {Job<Question, unknown>} Kept
 * @param {new (question: Question) => Kept} Kind
 * @param {NoInfer<Question> | null} question
 */
export function useJob(Kind, question) {
  const key = question && JSON.stringify(question);
  const job = useMemo(() => {
    if (!key) return null;
    const found = /** @type {Kept | undefined} */ (kept.get(key)) ?? new Kind(question);
    kept.delete(key);
    kept.set(key, found);
    if (kept.size > JOBS_KEPT) kept.delete([...kept.keys()][0]);
    return found;
  }, [key]);
  useEffect(() => job?.attend(), [job]);
  return job;
}
