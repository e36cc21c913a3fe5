import { useLayoutEffect, useState } from "../ui.js";

/**
 * A value that lives outside any component and tells its watchers when it is replaced.
 * @template T
 */
export class Watched {
  /** @type {Set<(value: T) => void>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    if (value === this.value) return;
    this.value = value;
    for (const watcher of [...this.#watchers]) watcher(value);
  }

  /**
   * @param {(value: T) => void} watcher
   * @returns {() => void} stops watching
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }
}

/**
 * The current value; the component is drawn again whenever it changes.
 * @template T
 * @param {Watched<T>} watched
 * @returns {T}
 */
export function useWatched(watched) {
  const [, redraw] = useState({});
  const drawn = watched.value;
  useLayoutEffect(() => {
    if (watched.value !== drawn) redraw({});
    return watched.watch(() => redraw({}));
  }, [watched]);
  return drawn;
}
