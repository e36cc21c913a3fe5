/** The lines of a fight's log that Python has put into words. Only those wanted lately are kept. */

/**
 * The end of the log, which is stored with the view so that both can be drawn before Python is up.
 * @typedef {object} Tail
 * @property {string} [release] the one that drew them, and so has checked the steps
 * @property {string} lang that of these lines, and of the view
 * @property {number} count of the lines in force
 * @property {number} latest the number of the last step's first line
 * @property {Py.LogLine[]} lines
 */

/** @typedef {(first: number, end: number) => Promise<Py.LogLine[]>} Tell */

/** Enough to fill a tall screen. */
export const TAIL_LINES = 40;
const MOST_KEPT = 1000;

export class ToldLines {
  /** @type {Map<number, Py.LogLine>} */
  #lines = new Map();

  /** @param {Py.LogLine[]} [lines] */
  constructor(lines = []) {
    this.#add(lines);
  }

  /** @param {Py.LogLine[]} lines */
  #add(lines) {
    for (const line of lines) this.#lines.set(line.n, line);
  }

  /**
   * The last unbroken run that is known between two numbers.
   * @param {number} first
   * @param {number} end
   */
  within(first, end) {
    const run = [];
    for (let n = end - 1; n >= first; n--) {
      const line = this.#lines.get(n);
      if (line) run.push(line);
      else if (run.length > 0) break;
    }
    return run.reverse();
  }

  /**
   * Come to know all between two numbers.
   * @param {number} first
   * @param {number} end
   * @param {Tell} tell
   */
  async learn(first, end, tell) {
    let [from, to] = [first, end];
    while (from < to && this.#lines.has(from)) from += 1;
    while (from < to && this.#lines.has(to - 1)) to -= 1;
    if (from < to) this.#add(await tell(from, to));
  }

  /**
   * Forget all that is far from the given stretches, if much is known.
   * @param {number[][]} stretches
   */
  trim(...stretches) {
    if (this.#lines.size <= MOST_KEPT) return;
    for (const n of this.#lines.keys()) {
      if (!stretches.some(([first, end]) => n >= first && n < end)) this.#lines.delete(n);
    }
  }

  /**
   * Those that still hold when a step, an undo or a changed line has rewritten the log from `end` on.
   * @param {number} end
   */
  before(end) {
    return new ToldLines([...this.#lines.values()].filter(({ n }) => n < end && n >= end - MOST_KEPT));
  }
}
