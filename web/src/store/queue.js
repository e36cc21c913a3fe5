/** The one queue that every write waits in, so that none overtakes another. */

let last = /** @type {Promise<unknown>} */ (Promise.resolve());

/**
 * @template T
 * @param {() => Promise<T>} write it must not wait for Python, nor for another turn in this queue
 */
export function inTurn(write) {
  const done = last.then(write);
  last = done.catch(() => {});
  return done;
}

/** Resolves once every write so far has had its turn. */
export const writesDone = () => last;
