const TICK_MS = 1000;

/**
 * Barks after a stretch of silence. It counts ticks instead of reading the clock,
 * so that the hours a tablet spends asleep are not held against the worker.
 */
export class Watchdog {
  /** @type {number | undefined} */
  #timer;
  #seconds;
  #bark;

  /**
   * @param {number} seconds
   * @param {() => void} bark
   */
  constructor(seconds, bark) {
    this.#seconds = seconds;
    this.#bark = bark;
  }

  /** Start counting afresh. */
  reset() {
    this.stop();
    let ticks = 0;
    this.#timer = setInterval(() => {
      ticks += 1;
      if (ticks < this.#seconds) return;
      this.stop();
      this.#bark();
    }, TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
  }
}
