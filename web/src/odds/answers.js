/** Short questions to Python. */
import { useEffect, useState } from "../ui.js";

/** @template T @typedef {{value?: T | null, error?: unknown}} Answer */

/**
 * The answer to a question, asked again when `inputs` change. The old answer stays, `stale`, until the new one comes.
 * @template T
 * @param {() => Promise<T> | null} question
 * @param {unknown[]} inputs
 * @returns {Answer<T> & {stale: boolean}}
 */
export function useAnswer(question, inputs) {
  const [answer, setAnswer] = useState(/** @type {Answer<T> & {to: unknown[]}} */ ({ to: [] }));
  useEffect(() => {
    let wanted = true;
    Promise.resolve(question()).then(
      (value) => wanted && setAnswer({ to: inputs, value }),
      (error) => wanted && setAnswer({ to: inputs, error }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return { ...answer, stale: inputs.some((input, index) => input !== answer.to[index]) };
}
